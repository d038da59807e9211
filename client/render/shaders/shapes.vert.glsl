#version 330
#include :shaders:quad.glsl
#include :shaders:view.glsl
#include :shaders:shapes.glsl

in vec4 in_frame;   // As `FRAME` in shapes.py.
in vec4 in_box;     // centre and half size; a triangle's first corner; in pixels, a text's start and its ink's corner
in vec3 in_style;   // kind, angle, outline width
in vec4 in_detail;
in vec4 in_fill;
in vec4 in_outline;

// From here on lengths are in pixels, so that every edge fades over exactly one.
out vec3 local;     // From the shape's centre; a triangle's distances to its edges; a text's texel.
flat out int kind;
flat out vec4 size; // half size, corner radius, outline width
flat out vec3 detail;
flat out vec4 fill;
flat out vec4 outline;

float px;  // To one of the row's own units.

float beyond(vec2 point, vec2 from, vec2 to) {
    vec2 along = (to - from) / max(distance(from, to), 1e-6);
    return dot(point - from, vec2(along.y, -along.x)) * px;
}

void main() {
    vec2 axis = in_frame.zw + vec2(1.0, 0.0);
    px = unit_px * length(axis);
    kind = int(in_style.x);
    fill = vec4(in_fill.rgb * in_fill.a, in_fill.a);
    outline = vec4(in_outline.rgb * in_outline.a, in_outline.a);
    size = vec4(in_box.zw, in_detail.x, in_style.z) * px;
    detail = vec3(0.0);

    vec2 corner = quad_corner();
    float margin = 1.0 / px;
    vec2 offset = (corner * 2.0 - 1.0) * (in_box.zw + margin);
    float angle = in_style.y;
    vec2 position = in_box.xy + mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * offset;
    local = vec3(offset * px, 0.0);

    if (kind == BOX) {
        detail.x = in_detail.y / max(size.y, 1e-6);
    } else if (kind == NGON) {
        float sector = 6.2831853 / in_detail.x;
        detail = vec3(sector, 1.0 / sector, size.x * cos(sector / 2.0));
    } else if (kind == ARC) {
        detail = vec3(cos(in_detail.y), sin(in_detail.y), in_detail.z * px);
    } else if (kind == GLOW) {
        fill = vec4(fill.rgb * in_detail.y, 0.0);
        detail.x = 1.0 / max(size.x, 1e-6);
    } else if (kind == TEXT) {
        local.xy = in_detail.xy + corner * in_detail.zw;
        vec2 start_px = roundEven(in_frame.xy * px + in_box.xy);  // On a whole pixel, it is sharp.
        position = (start_px + in_box.zw + corner * in_detail.zw) / px - in_frame.xy;
    } else if (kind == TRIANGLE) {
        vec2 a = in_box.xy, b = in_detail.xy, c = in_detail.zw;
        position = mix(min(a, min(b, c)) - margin, max(a, max(b, c)) + margin, corner);
        float winding = beyond(c, a, b) > 0.0 ? -1.0 : 1.0;
        local = winding * vec3(beyond(position, a, b), beyond(position, b, c), beyond(position, c, a));
    }
    position = in_frame.xy + mat2(axis, -axis.y, axis.x) * position;
    gl_Position = vec4(position * to_clip.xy + to_clip.zw, 0.0, 1.0);
}
