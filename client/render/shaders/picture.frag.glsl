#version 330
#define RENDERED 0

uniform sampler2D picture;
uniform vec3 corners_px;  // half size, and the corners' radius

in vec2 uv;

out vec4 pixel;

void main() {
#if RENDERED
    vec2 past = abs(uv * 2.0 - 1.0) * corners_px.xy - corners_px.xy + corners_px.z;
    float covered = clamp(0.5 + corners_px.z - length(max(past, 0.0)), 0.0, 1.0);
    pixel = vec4(texture(picture, vec2(uv.x, 1.0 - uv.y)).rgb, 1.0) * covered;
#else
    pixel = texture(picture, uv);
#endif
}
