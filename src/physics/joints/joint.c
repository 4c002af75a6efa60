// The joint component: checking it in a level, placing it between its ends, and breaking it.
#include "physics/joints/state.h"
#include "physics/validate.h"
#include "world/save/patch.h"

#include <scoria/level.h>

SC_DECLARE_TYPE(sc_pose);

#define ANY_POSITION .range = {-SC_NO_LIMIT, SC_NO_LIMIT}
#define ANY_LOAD .range = {0, 1e15}
#define ANY_RESULT .range = {-SC_HUGE, SC_HUGE}

// clang-format off
SC_TYPE(sc_joint_memory, "What a joint keeps from one tick to the next",
    SC_FIELD_ARRAY(impulses, "Of its rows in the last sub-step"),
    SC_FIELD(span, "The length of a rope or spring as placed"),
    SC_FIELD(paid_out, "What a winch has added to a rope"),
    SC_FIELD(start_frames, "A hash of its frames, if they are those of the level's start"),
    SC_FIELD(anchor_pose, "Where the end that is no body was", .record = &sc_pose_type),
    SC_FIELD(anchor_teleports, "That end's count of teleports"),
    SC_FIELD(anchor, "Which end that is: 1 for a, 2 for b, or 0"),
    SC_FIELD(bodies, "Which ends were bodies as it was placed, likewise"),
    SC_FIELD(is_spawned, "Its entity was made only for it"));

SC_TYPE(sc_joint, "Holds a body to another, or to the level. Put it on an empty at the pivot, with Z as the axis",
    SC_PROP(kind, "A hinge turns about Z and a slider moves along it. A rope or spring runs to a's origin",
            .choices = SC_CHOICES("hinge", "slider", "ball", "fixed", "rope", "spring")),
    SC_PROP(a, "The body that it holds"),
    SC_PROP(b, "What it holds that to; none is the level"),
    SC_PROP(min, "The lower limit, in degrees or metres from the pose as placed", .initial = {-SC_NO_LIMIT}, ANY_POSITION),
    SC_PROP(max, "The upper limit, likewise", .initial = {SC_NO_LIMIT}, ANY_POSITION),
    SC_PROP(cone, "How far a ball's Z may lean, in degrees", .initial = {180}, .range = {0, 180}),
    SC_PROP(length, "Of a rope, or of a spring at rest, in metres; 0 is as placed", .range = {0, SC_NO_LIMIT}),
    SC_PROP(motor, "The speed that it drives at, in degrees or metres a second", .range = {-1e5, 1e5}),
    SC_PROP(strength, "The most N·m or N that the motor uses; 0 is five times the weight of what is joined", ANY_LOAD),
    SC_PROP(stiffness, "Of a spring toward the pose as placed, in N·m per radian or N per metre", ANY_LOAD),
    SC_PROP(damping, "In N·m per radian/s, or N per m/s", ANY_LOAD),
    SC_PROP(friction, "It does not move under less than so many N·m or N", ANY_LOAD),
    SC_PROP(breaks, "Above so many N it sends `snap` and is gone; 0 is never", ANY_LOAD),
    SC_PROP(running, "While this is false, the motor holds still", .initial = {true}),
    SC_PROP(collide, "Its two ends collide with each other"),
    SC_FIELD(placed, "It has its frames"),
    SC_FIELD(frame_a, "The pivot in a's axes", .record = &sc_pose_type),
    SC_FIELD(frame_b, "The pivot in b's axes", .record = &sc_pose_type),
    SC_FIELD(position, "In degrees or metres from the pose as placed", ANY_RESULT),
    SC_FIELD(force, "On a, in N", ANY_RESULT),
    SC_FIELD(torque, "On a about the pivot, in N·m", ANY_RESULT),
    SC_FIELD(memory, "The solver's own", .record = &sc_joint_memory_type));

SC_TYPE(sc_snap, "A joint has broken",
    SC_FIELD(entity, "The joint"), SC_FIELD(other, "Its a"), SC_FIELD(point, "Where"));
// clang-format on

// ---- The ends

// A part of a body stands for the body, and so does a collection instance that holds just one.
static sc_entity end_for(const sc_world *world, sc_entity named) {
    sc_entity body = sc_nearest_with(world, named, &sc_body_type);
    if (body.generation || !sc_has(world, named, sc_instance)) return body.generation ? body : named;
    SC_FAMILY(world, member, named) {
        if (!sc_has(world, member, sc_body)) continue;
        if (body.generation) return named;
        body = member;
    }
    return body.generation ? body : named;
}

static bool check_ends(const sc_world *world, const sc_joint *joint, sc_error *error) {
    sc_entity a = end_for(world, joint->a), b = end_for(world, joint->b);
    if (!a.generation) return sc_fail(error, "a joint needs joint.a, the name of a body");
    if (sc_same(a, b))
        return sc_fail(error, "joint.a = %s and joint.b = %s are one body", sc_name_of(world, joint->a),
                       sc_name_of(world, joint->b));
    if (sc_has(world, a, sc_body) || sc_has(world, b, sc_body)) return true;
    return sc_fail(error, "joint.a = %s: that is no body; give it the property `body`",
                   sc_name_of(world, joint->a));
}

bool sc_prepare_joint(sc_world *world, sc_entity entity, sc_error *error) {
    const sc_joint *joint = sc_read(world, entity, sc_joint);
    return !joint || check_ends(world, joint, error) ||
           sc_fail_in(error, "object \"%s\"", sc_name_of(world, entity));
}

sc_entity sc_joint_base(const sc_world *world, sc_entity entity, const sc_joint *joint) {
    if (joint->b.generation) return joint->b;
    return sc_same(entity, joint->a) || sc_has(world, entity, sc_body) ? SC_NO_ENTITY : entity;
}

sc_pose sc_joint_pivot(const sc_world *world, sc_entity entity, int end) {
    const sc_joint *joint = sc_read(world, entity, sc_joint);
    if (!joint->placed) return sc_pose_of(world, entity);
    return sc_pose_to_world(sc_pose_of(world, end ? sc_joint_base(world, entity, joint) : joint->a),
                            end ? joint->frame_b : joint->frame_a);
}

float sc_joint_error(const sc_joint *joint, sc_pose on_a, sc_pose on_b) {
    const float lever = 0.4f; // m, at which an angle counts as a distance
    sc_pose a = sc_pose_to_local(on_b, on_a);
    float lean = 2 * sc_length(sc_v3(a.rotation.x, a.rotation.y, 0)), turn = lean + 2 * sc_abs(a.rotation.z);
    if (joint->kind == SC_JOINT_SLIDER) a.position.z -= sc_clamp(a.position.z, joint->min, joint->max);
    float gap = sc_length(a.position);
    switch (joint->kind) {
    case SC_JOINT_HINGE: return sc_max(gap, lever * lean);
    case SC_JOINT_SLIDER:
    case SC_JOINT_FIXED: return sc_max(gap, lever * turn);
    case SC_JOINT_BALL: return gap;
    case SC_JOINT_ROPE: return sc_max(gap - sc_tether_length(joint), 0);
    default: return 0;
    }
}

// ---- Placing

static sc_pose frame_in(sc_pose end, sc_pose pivot) {
    sc_pose frame = sc_pose_to_local(end, pivot);
    return (sc_pose){frame.position, sc_quat_normalized(frame.rotation)};
}

// Sets the frames from where the joint and its ends are in `scene`, which may be a level's start.
static void take_frames(const sc_world *scene, sc_entity entity, sc_entity base, sc_joint *joint) {
    sc_pose pivot = sc_pose_of(scene, entity), a = sc_pose_of(scene, joint->a);
    joint->frame_a = sc_is_tether(joint->kind) ? SC_NO_POSE : frame_in(a, pivot);
    joint->frame_b = sc_same(base, entity) ? SC_NO_POSE : frame_in(sc_pose_of(scene, base), pivot);
    joint->memory.span = sc_is_tether(joint->kind) ? sc_distance(a.position, pivot.position) : 0;
}

static uint32_t hash_frames(const sc_joint *joint) {
    const sc_pose frames[] = {joint->frame_a, joint->frame_b, {.position.x = joint->memory.span}};
    return (uint32_t)sc_hash_bytes(0, frames, sizeof frames);
}

static void place(sc_world *world, sc_entity entity) {
    sc_joint *joint = sc_get(world, entity, sc_joint);
    sc_error error = {0};
    bool has_lost_end = joint->a.generation && !sc_exists(world, joint->a);
    if (!has_lost_end && !check_ends(world, joint, &error))
        sc_warn(sc_world_warnings(world), "physics", sc_name_of(world, entity), "\"%s\" (entity %u): %s",
                sc_name_of(world, entity), entity.index, error.message);
    joint->a = end_for(world, joint->a);
    joint->b = end_for(world, joint->b);
    joint->placed = true;
    joint->position = 0;
    joint->memory = (sc_joint_memory){.is_spawned = joint->memory.is_spawned};
    joint->memory.bodies = (uint8_t)((sc_has(world, joint->a, sc_body) ? SC_END_A : 0) |
                                     (sc_has(world, joint->b, sc_body) ? SC_END_B : 0));
    sc_entity base = sc_joint_base(world, entity, joint);
    take_frames(world, entity, base, joint);
    if (sc_scaled_now(world) <= 1) joint->memory.start_frames = hash_frames(joint);

    // A pivot on the level stays there, also if it was parented to a body.
    sc_parent *parent = sc_get(world, entity, sc_parent);
    if (parent && sc_same(base, entity) && sc_nearest_with(world, entity, &sc_body_type).generation)
        parent->loose = true;
}

void sc_place_joints(sc_world *world) {
    if (!sc_any_changed(sc_storage_of(world, &sc_joint_type), sc_bodies_of(world)->change_mark)) return;
    SC_EACH(world, entity, &sc_joint_type) {
        if (!sc_read(world, entity, sc_joint)->placed) place(world, entity);
    }
}

sc_entity sc_spawn_joint(sc_world *world, sc_joint_kind kind, sc_entity a, sc_entity b, sc_pose pivot) {
    sc_entity entity = sc_spawn(world);
    sc_set_pose(world, entity, pivot);
    sc_joint *joint = sc_add(world, entity, sc_joint);
    joint->kind = kind;
    joint->a = a;
    joint->b = b;
    joint->memory.is_spawned = true;
    place(world, entity);
    return entity;
}

// ---- A patched level

static bool have_near_frames(const sc_joint *one, const sc_joint *other) {
    const float rounding = 1e-3f, same_rotation = 0.999999f; // m; and the cosine of half of 0.16°
    float shift = sc_distance(one->frame_a.position, other->frame_a.position) +
                  sc_distance(one->frame_b.position, other->frame_b.position) +
                  sc_abs(one->memory.span - other->memory.span);
    float turn = sc_quat_dot(one->frame_a.rotation, other->frame_a.rotation) *
                 sc_quat_dot(one->frame_b.rotation, other->frame_b.rotation);
    return shift < rounding && sc_abs(turn) > same_rotation;
}

// The save holds the ends and the frames that placing gave a joint, which would hide the level's changes. A
// joint that was placed later than the first tick, or placed again, is the game's, and stays as it was saved.
void sc_resume_joints(sc_world *world, const sc_patch *patch) {
    SC_EACH_EVEN_DISABLED(world, entity, &sc_joint_type) {
        sc_joint *joint = sc_get(world, entity, sc_joint), patched = *joint;
        const sc_joint *start = sc_read(patch->level, entity, sc_joint);
        if (!start || !joint->placed || joint->memory.start_frames != hash_frames(joint)) continue;
        patched.a = end_for(patch->level, start->a);
        patched.b = end_for(patch->level, start->b);
        take_frames(patch->level, entity, sc_joint_base(patch->level, entity, &patched), &patched);
        patched.memory.start_frames = hash_frames(&patched);
        if (!sc_same(joint->a, patched.a) || !sc_same(joint->b, patched.b) ||
            !have_near_frames(joint, &patched))
            *joint = patched;
    }
}

// ---- Ending

void sc_end_joint(sc_world *world, sc_entity entity) {
    if (sc_read(world, entity, sc_joint)->memory.is_spawned && !sc_has(world, entity, sc_label))
        sc_destroy(world, entity);
    else
        sc_remove(world, entity, sc_joint);
}

void sc_break_joint(sc_world *world, sc_entity joint) {
    if (!sc_has(world, joint, sc_joint)) return;
    sc_send(world, sc_snap, joint, sc_read(world, joint, sc_joint)->a,
            sc_joint_pivot(world, joint, 1).position);
    sc_end_joint(world, joint);
}
