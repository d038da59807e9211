// As in view.py.
layout(std140) uniform View {
    vec4 to_clip;
    float unit_px;
};
