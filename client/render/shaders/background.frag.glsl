#version 330

uniform float square_px;

in vec3 colour;
in vec4 edges_px;

out vec4 pixel;

void main() {
    vec2 nearest = min(edges_px.xy, edges_px.zw);
    float cover = clamp(min(nearest.x, nearest.y), 0.0, 1.0);
    // A darker lip along the bottom gives the square some thickness.
    float lip = clamp(edges_px.w - 0.11 * square_px, 0.0, 1.0);
    pixel = vec4(colour * (0.55 + 0.45 * lip), 1.0) * cover;
}
