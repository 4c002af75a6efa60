// Inverse kinematics: the analytic solver for a limb of two bones, and the components that reach and look.
#include "animation/animation.h"

#include <scoria/physics.h>

#define STRAIGHT 0.01f    // of a limb's length: a joint nearer than this to its line shows no way to bend
#define OUT_OF_SIGHT 45.f // degrees beyond its limit at which a head gives up, and looks ahead again

#define WEIGHT SC_PROP(weight, "How much it shows", .initial = {1}, .range = {0, 1})

SC_TYPE(sc_look_ik, "Turns the head, or another bone, toward a target", //
        SC_PROP(target, "What it looks at"), SC_PROP(bone, "The bone that turns; empty is the head"),
        SC_PROP(limit, "Degrees by which it may turn", .initial = {70}, .range = {0, 180}),
        SC_PROP(range, "Metres beyond which it ignores the target; 0 is no limit", .range = {0, 1e6}), WEIGHT,
        SC_FIELD(turn, "Its yaw and pitch from the clip's, in degrees"));

SC_TYPE(sc_limb_ik, "Bends an arm or a leg of the nearest animation, so that it reaches a target", //
        SC_PROP(bone, "The hand or foot"), SC_PROP(target, "What it reaches; empty is this object"),
        SC_PROP(pole, "What the elbow or knee points toward; empty keeps the clip's way"), WEIGHT,
        SC_FIELD(blend, "How far it has faded in"));

static sc_vec3 position_of(const sc_pose_edit *edit, uint32_t slot) {
    return edit->pose->model_space.items[slot].position;
}

static uint32_t parent_of(const sc_pose_edit *edit, uint32_t slot) {
    return slot == SC_ABSENT ? SC_ABSENT : edit->rig->nodes.items[slot].parent;
}

// ---- Two bones

sc_vec3 sc_present_pole(const sc_pose_edit *edit, uint32_t end, sc_vec3 otherwise) {
    uint32_t middle = parent_of(edit, end);
    sc_vec3 top = position_of(edit, parent_of(edit, middle)), joint = position_of(edit, middle);
    sc_vec3 line = sc_minus(position_of(edit, end), top);
    sc_vec3 bend = sc_on_plane(sc_minus(joint, top), sc_normalized(line));
    if (sc_length(bend) < STRAIGHT * sc_length(line)) bend = otherwise;
    return sc_along(joint, sc_normalized(bend), sc_length(line));
}

// The turn that takes the direction `from` to `to`, and then `side` as near to `new_side` as it can.
static sc_quat turn_between(sc_vec3 from, sc_vec3 side, sc_vec3 to, sc_vec3 new_side) {
    from = sc_normalized(from);
    to = sc_normalized(to);
    sc_quat swing = sc_quat_between(from, to);
    side = sc_rotate(swing, side);
    float twist = sc_atan2(sc_dot(sc_cross(side, new_side), to), sc_dot(sc_on_plane(side, to), new_side));
    return sc_quat_times(sc_quat_about(to, twist), swing);
}

// The law of cosines places the middle joint in the plane of the target and the pole. The upper bone also
// twists, to carry the joint's hinge into that plane.
void sc_solve_two_bones(const sc_pose_edit *edit, uint32_t end, sc_vec3 target, sc_vec3 pole) {
    uint32_t lower = parent_of(edit, end), upper = parent_of(edit, lower);
    sc_vec3 top = position_of(edit, upper), joint = position_of(edit, lower), tip = position_of(edit, end);
    float a = sc_distance(top, joint), b = sc_distance(joint, tip);
    float reach = sc_clamp(sc_distance(top, target), sc_abs(a - b), a + b);
    sc_vec3 way = sc_normalized(sc_minus(target, top));
    if (a <= 0 || b <= 0 || reach <= 0 || sc_length_squared(way) == 0) return;

    sc_vec3 bend = sc_normalized(sc_on_plane(sc_minus(pole, top), way));
    if (sc_length_squared(bend) == 0) bend = sc_perpendicular(way);
    float along = (a * a - b * b + reach * reach) / (2 * reach);
    sc_vec3 new_joint = sc_along(sc_along(top, way, along), bend, sc_sqrt(sc_max(a * a - along * along, 0)));

    sc_vec3 hinge = sc_cross(sc_minus(sc_present_pole(edit, end, bend), top), sc_minus(tip, top));
    sc_quat first = turn_between(sc_minus(joint, top), hinge, sc_minus(new_joint, top), sc_cross(bend, way));
    sc_quat second = sc_quat_between(sc_normalized(sc_rotate(first, sc_minus(tip, joint))),
                                     sc_normalized(sc_minus(sc_along(top, way, reach), new_joint)));
    sc_turn_node(edit, upper, first);
    sc_turn_node(edit, lower, second);
    sc_turn_node(edit, end, sc_quat_inverse(sc_quat_times(second, first)));
}

static uint32_t find_bone(const sc_pose_edit *edit, sc_name name) {
    uint32_t slot = sc_rig_find_node(edit->rig, name);
    if (slot == SC_ABSENT)
        sc_warn_of_bone(edit->world, edit->entity, edit->rig, sc_text(edit->world, name), SC_NAME_NEEDED);
    return slot;
}

// A wrist bone between the forearm and the hand is too short to reach with, so the limb ends at the wrist.
static uint32_t end_of_limb(const sc_pose_edit *edit, uint32_t hand) {
    const float shortest = 0.4f; // of the bone above it
    uint32_t wrist = parent_of(edit, hand), elbow = parent_of(edit, wrist);
    if (parent_of(edit, elbow) == SC_ABSENT) return hand;
    float length = sc_distance(position_of(edit, hand), position_of(edit, wrist));
    return length < shortest * sc_distance(position_of(edit, wrist), position_of(edit, elbow)) ? wrist : hand;
}

static void reach(const sc_pose_edit *edit, sc_entity holder) {
    sc_world *world = edit->world;
    sc_limb_ik *ik = sc_get(world, holder, sc_limb_ik);
    sc_entity target = ik->target.generation ? ik->target : holder;
    bool has_target = sc_is_enabled(world, holder) && sc_is_enabled(world, target);
    ik->blend = sc_approach(ik->blend, has_target ? sc_clamp(ik->weight, 0, 1) : 0, edit->fade_step);
    uint32_t hand = ik->blend > 0 && sc_exists(world, target) ? find_bone(edit, ik->bone) : SC_ABSENT;
    if (hand == SC_ABSENT) return;
    if (parent_of(edit, parent_of(edit, hand)) == SC_ABSENT) {
        sc_warn_of_limb(world, edit->entity, edit->rig, sc_text(world, ik->bone));
        return;
    }

    uint32_t end = end_of_limb(edit, hand);
    sc_vec3 pole = sc_present_pole(edit, end, sc_negated(sc_rig_anatomy(edit->rig)->forward));
    if (sc_exists(world, ik->pole))
        pole = sc_vec3_lerp(pole, sc_affine_apply(edit->to_model, sc_pose_of(world, ik->pole).position),
                            ik->blend);
    sc_vec3 goal = sc_affine_apply(edit->to_model, sc_pose_of(world, target).position);
    sc_vec3 offset = sc_minus(goal, position_of(edit, hand));
    sc_solve_two_bones(edit, end, sc_along(position_of(edit, end), offset, ik->blend), pole);
}

void sc_apply_limb_ik(const sc_pose_edit *edit) {
    SC_FAMILY(edit->world, member, edit->entity) {
        if (sc_has(edit->world, member, sc_limb_ik) &&
            sc_same(sc_nearest_with(edit->world, member, &sc_animation_type), edit->entity))
            reach(edit, member);
    }
}

// ---- Looking

// The yaw and pitch, in degrees, that would turn a bone from `facing` to its target.
static sc_vec2 wanted_turn(const sc_pose_edit *edit, const sc_look_ik *ik, uint32_t slot, sc_vec3 facing) {
    if (!sc_is_enabled(edit->world, ik->target)) return sc_v2(0, 0);
    sc_vec3 way = sc_minus(sc_affine_apply(edit->to_model, sc_eye_of(edit->world, ik->target)),
                           position_of(edit, slot));
    if (ik->range > 0 && sc_length(sc_mat3_apply(edit->to_world.linear, way)) > ik->range) return sc_v2(0, 0);

    float yaw = sc_wrap(sc_yaw_of(way) - sc_yaw_of(facing) + SC_PI, 2 * SC_PI) - SC_PI;
    sc_vec2 turn = {sc_degrees(yaw), sc_degrees(sc_pitch_of(way) - sc_pitch_of(facing))};
    float angle = sc_vec2_length(turn);
    if (!(sc_abs(turn.x) <= ik->limit + OUT_OF_SIGHT)) return sc_v2(0, 0);
    return sc_vec2_scaled(turn, sc_clamp(ik->weight, 0, 1) * (angle > ik->limit ? ik->limit / angle : 1));
}

// A bone faces the way that, at rest, is the front of the model.
void sc_apply_look_ik(const sc_pose_edit *edit) {
    sc_look_ik *ik = sc_get(edit->world, edit->entity, sc_look_ik);
    if (!ik) return;
    const sc_anatomy *anatomy = sc_rig_anatomy(edit->rig);
    uint32_t slot = ik->bone.hash ? find_bone(edit, ik->bone) : anatomy->head;
    if (slot == SC_ABSENT) return;
    sc_vec3 front =
        sc_mat3_apply(sc_mat3_inverse(sc_rig_node_at(edit->rig, slot)->placement.linear), anatomy->forward);
    sc_vec3 facing = sc_normalized(sc_mat3_apply(edit->pose->model_space.items[slot].linear, front));

    const float settled = 0.05f; // degrees
    sc_vec2 wanted = wanted_turn(edit, ik, slot, facing), left = sc_vec2_minus(wanted, ik->turn);
    bool arrives = edit->fade_step >= 1 || !(sc_vec2_length(left) > settled);
    ik->turn = arrives ? wanted : sc_vec2_plus(ik->turn, sc_vec2_scaled(left, edit->fade_step));
    if (ik->turn.x == 0 && ik->turn.y == 0) return;
    sc_quat nod = sc_quat_about(sc_cross(sc_heading(sc_yaw_of(facing), 0), SC_UP), sc_radians(ik->turn.y));
    sc_turn_node(edit, slot, sc_quat_times(sc_quat_about(SC_UP, sc_radians(ik->turn.x)), nod));
}
