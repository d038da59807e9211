// This vertex's corner of a unit square, which has four vertices.
vec2 quad_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
}

vec2 turned(vec2 spoke, float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * spoke;
}
