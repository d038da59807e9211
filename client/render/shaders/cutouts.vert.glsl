#version 330
#include :shaders:quad.glsl
#include :shaders:view.glsl
#include :shaders:cutouts.glsl
#include :shaders:figure.glsl

const float SOFT = 1.0, RIDING = 2.0;

in vec4 in_place;   // x, y, opacity, whiteness
in vec4 in_axes;
in vec4 in_patch;   // Where the piece is in the picture.
in vec3 in_corner;  // Its top left in texels from the origin, and its give.
in vec4 in_fill;
in vec4 in_first;
in vec4 in_second;
in vec4 in_third;
in vec4 in_outline;

out vec2 point;         // In the drawing's units.
flat out vec4 limits;   // The patch's outermost texels.
flat out vec2 origin;   // The texel of the drawing's origin.
flat out vec4 style;    // bend, pixels a unit, half the outline's width in pixels, opacity
flat out vec3 fill;
flat out vec3 first;
flat out vec3 second;
flat out vec3 third;
flat out vec3 outline;

void main() {
    Part part = posed();
    vec2 place = in_place.xy + mat2(in_axes) * part.origin;
    mat2 axes = mat2(in_axes) * part.axes;
    float px = max(sqrt(abs(determinant(axes))) * unit_px, 0.25);
    // A small drawing gets a bolder outline, or it would be lost against the ground.
    float outline_px = in_outline.a * clamp(0.64, px, 1.4 * px);
    float unused = max(REACH_UNITS - (outline_px + 0.6) / px, 0.0);
    vec2 least = in_corner.xy / TEXELS_A_UNIT + unused, most = (in_corner.xy + in_patch.zw) / TEXELS_A_UNIT - unused;
    float bend = in_corner.z == SOFT ? part.bend : 0.0;
    float ride = in_corner.z == RIDING ? twist(part.bend, length(least + most) / 2.0) : 0.0;

    // The quad must hold the piece both straight and turned as far as any of it is.
    float furthest = length(max(abs(least), abs(most))), angle = twist(bend, furthest);
    vec2 middle = twisted((least + most) / 2.0, angle), half_size = (most - least) / 2.0;
    half_size = half_size * abs(cos(angle)) + half_size.yx * abs(sin(angle));
    float bulge = furthest * (1.0 - cos(angle / 2.0));
    point = mix(min(least, middle - half_size) - bulge, max(most, middle + half_size) + bulge, quad_corner());

    gl_Position = vec4((place + axes * twisted(point, ride)) * to_clip.xy + to_clip.zw, 0.0, 1.0);
    limits = vec4(in_patch.xy + 0.5, in_patch.xy + in_patch.zw - 0.5);
    origin = in_patch.xy - in_corner.xy;

    style = vec4(bend, px, outline_px, in_place.z * in_fill.a);
    float whiteness = int(in_joint.x) == FACE ? 0.0 : in_place.w;  // The eyes show through a flash.
    fill = mix(in_fill.rgb, vec3(1.0), whiteness);
    first = mix(in_first.rgb, vec3(1.0), whiteness);
    second = mix(in_second.rgb, vec3(1.0), whiteness);
    third = mix(in_third.rgb, vec3(1.0), whiteness);
    outline = in_outline.rgb;
}
