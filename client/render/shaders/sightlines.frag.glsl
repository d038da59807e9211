#version 330
#include :shaders:frame.glsl
#include :shaders:tiles.glsl
#include :shaders:sight.glsl

flat in vec3 source;

out float run;

void main() {
    float angle = gl_FragCoord.x / float(DIRECTIONS) * TURN;
    run = free_run(source.xy, vec2(cos(angle), sin(angle)), source.z);
}
