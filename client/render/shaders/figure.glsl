// Where each part of a wizard goes, in its own units, as if it faced right with its feet at the origin.

const int LOOSE = 0, ROBE = 1, HOOD = 2, FACE = 3, HAT = 4, HAND = 5, STAFF = 6;  // As in figure.py.
const float WAIST = -14.0, NECK = -22.0, MID_HEAD = -39.0;  // From the feet. As in stance.py and figure.py.
const float BROW = -15.5;  // From the middle of the head.
// A hat or a robe that swings is partly slanted, which keeps its brim or its hem level, and partly bent.
const float SLANT = 0.55, BEND = 0.45;

// The limbs of a `Stance`, in its order.
in vec4 in_body;           // lift, lean, stretch, nod
in vec4 in_cloth;          // hem, trail, the hat's lift, the hat's tilt
in vec4 in_gaze_and_hand;
in vec3 in_staff;          // grip, angle
in vec4 in_joint;          // As `Joint` in cutouts.py.

struct Part {
    vec2 origin;
    mat2 axes;
    float bend;
};

mat2 turning(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

Part swinging(vec2 origin, mat2 axes, float swing) {
    return Part(origin, mat2(axes[0], axes[1] - axes[0] * SLANT * swing), BEND * swing);
}

Part posed() {
    int joint = int(in_joint.x);
    if (joint == LOOSE) return Part(vec2(0.0), mat2(1.0), 0.0);

    // The body leans about its waist, and grows thinner as it stretches.
    float lift = in_body.x, lean = in_body.y, stretch = in_body.z, nod = in_body.w;
    mat2 body = turning(lean) * mat2(pow(stretch, -0.7), 0.0, 0.0, stretch);
    vec2 feet = vec2(0.0, stretch * WAIST - lift) - body[1] * WAIST;
    if (joint == ROBE) return swinging(feet + body[1] * NECK, body, in_cloth.x);
    if (joint == HAND) return Part(feet + body * in_gaze_and_hand.zw, body, 0.0);
    if (joint == STAFF) return Part(feet + body * in_staff.xy, turning(in_staff.z + lean), 0.0);

    mat2 head = body * turning(nod);
    vec2 middle = feet + body[1] * MID_HEAD, gaze = in_gaze_and_hand.xy;
    if (joint == HOOD) return Part(middle, head, 0.0);
    if (joint == FACE) return Part(middle + head * (in_joint.yz * gaze + vec2(0.0, in_joint.w)), head, 0.0);

    float trail = in_cloth.y, hat_lift = in_cloth.z, hat_tilt = in_cloth.w;
    vec2 brim = vec2(0.5 * hat_lift * hat_tilt - 0.6 * gaze.x, BROW - hat_lift + min(gaze.y, 0.0) * 1.8);
    return swinging(middle + head * brim, head * turning(hat_tilt + 0.1 * trail), trail);
}
