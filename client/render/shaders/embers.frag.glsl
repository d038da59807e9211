#version 330

in vec2 offset;
flat in vec3 colour;

out vec4 pixel;

void main() {
    float near = max(1.0 - dot(offset, offset), 0.0);
    pixel = vec4(colour * near * near, 0.0);
}
