#version 330

flat in vec4 colour;
in vec3 edges_px;

out vec4 pixel;

void main() {
    pixel = colour * clamp(min(edges_px.x, min(edges_px.y, edges_px.z)) + 0.25, 0.0, 1.0);
}
