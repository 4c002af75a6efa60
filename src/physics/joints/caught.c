// Finds the bodies that a mover drags by a joint, and that are caught on something. Bodies move after movers,
// so one that is caught shows it by having stretched its joint in the last tick.
#include "physics/joints/state.h"
#include "physics/kinematic.h"

#define STRETCHED 0.05f // m of a joint's error, which no load gives it that is free to follow
#define RELIEF 0.5f     // of that: a mover that waits goes on only then, so it does not stutter
#define FURTHER 1e-5f   // m in a tick: more than rounding

// The joint's error with its body where the last tick left it, and its anchor at that pose.
static float error_at(const sc_joint *joint, sc_pose body, sc_pose anchor) {
    bool is_a = joint->memory.anchor == SC_END_A;
    return sc_joint_error(joint, sc_pose_to_world(is_a ? anchor : body, joint->frame_a),
                          sc_pose_to_world(is_a ? body : anchor, joint->frame_b));
}

void sc_list_stretched_joints(const sc_world *world, sc_stretched_joints *list) {
    list->count = 0;
    SC_EACH(world, entity, &sc_joint_type) {
        const sc_joint *joint = sc_read(world, entity, sc_joint);
        if (!joint->memory.anchor || !joint->placed) continue;
        bool is_a = joint->memory.anchor == SC_END_A;
        sc_entity base = sc_joint_base(world, entity, joint), body = is_a ? base : joint->a;
        const sc_body_record *record = sc_body_record_at(sc_bodies_of(world), body.index);
        if (!record || !sc_same(record->memory.entity, body)) continue;
        float error = error_at(joint, record->memory.pose, joint->memory.anchor_pose);
        if (error > RELIEF * STRETCHED)
            SC_PUSH(*list,
                    (sc_stretched_joint){entity, is_a ? joint->a : base, body, record->memory.pose, error});
    }
}

sc_entity sc_find_caught_body(const sc_world *world, const sc_stretched_joints *list, sc_entity root,
                              bool is_waiting) {
    SC_ITEMS(one, *list) {
        if ((one->error <= STRETCHED && !is_waiting) || !sc_is_within(world, one->anchor, root)) continue;
        const sc_joint *joint = sc_read(world, one->joint, sc_joint);
        if (error_at(joint, one->body_pose, sc_pose_of(world, one->anchor)) > one->error + FURTHER)
            return one->body;
    }
    return SC_NO_ENTITY;
}
