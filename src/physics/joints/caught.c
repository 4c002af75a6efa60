// Finds the bodies that a mover drags by a joint, and that are caught on something. Bodies move after movers,
// so one that is caught shows it by the last tick: its joint is stretched, or it has been pulled into a wall.
#include "physics/joints/state.h"
#include "physics/kinematic.h"

#define STRETCHED 0.05f // m of a joint's error, which no load gives it that is free to follow
#define SUNK 0.015f     // m: contacts let no body that is free to give way this deep into a wall
#define RELIEF 0.5f     // of those limits: a mover that waits goes on only then, so it does not stutter
#define NUDGE 0.1f      // of a mover's step: enough to tell whether the step stretches a joint or slackens it
#define FURTHER 1e-6f   // m: more than rounding

// The joint's error with its body where the last tick left it, and its anchor at that pose.
static float error_at(const sc_joint *joint, sc_pose body, sc_pose anchor) {
    bool is_a = joint->memory.anchor == SC_END_A;
    return sc_joint_error(joint, sc_pose_to_world(is_a ? anchor : body, joint->frame_a),
                          sc_pose_to_world(is_a ? body : anchor, joint->frame_b));
}

void sc_list_taut_joints(const sc_world *world, sc_taut_joints *list) {
    list->count = 0;
    SC_EACH(world, entity, &sc_joint_type) {
        const sc_joint *joint = sc_read(world, entity, sc_joint);
        if (!joint->memory.anchor || !joint->placed) continue;
        bool is_a = joint->memory.anchor == SC_END_A;
        sc_entity base = sc_joint_base(world, entity, joint), body = is_a ? base : joint->a;
        const sc_body_record *record = sc_body_record_at(sc_bodies_of(world), body.index);
        if (!record || !sc_same(record->memory.entity, body)) continue;
        float error = error_at(joint, record->memory.pose, joint->memory.anchor_pose);
        bool is_slack = joint->kind == SC_JOINT_SPRING || (joint->kind == SC_JOINT_ROPE && error == 0);
        if (!is_slack)
            SC_PUSH(*list, (sc_taut_joint){entity, is_a ? joint->a : base, body, record->memory.pose, error});
    }
}

typedef struct wall_search {
    const sc_proxy *part; // of the body
    sc_vec3 pull;
    float depth;
    bool found;
} wall_search;

static bool note_wall(void *context, const sc_proxy *wall) {
    wall_search *search = context;
    sc_shape_hit hit;
    search->found |= sc_layers_meet(search->part->filter, wall->filter) &&
                     sc_shape_closest(&search->part->shape, &wall->shape, 0, &hit) &&
                     -hit.distance > search->depth && sc_dot(hit.normal, search->pull) < -FURTHER;
    return !search->found;
}

// Whether the body is deeper than that in a fixed solid, which the pull would take it further into.
static bool is_pulled_into_wall(const sc_world *world, sc_entity body, sc_vec3 pull, float depth) {
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    wall_search search = {.pull = pull, .depth = depth};
    SC_FAMILY(world, member, body) {
        search.part = sc_proxy_of(scene, member.index);
        if (!search.part || search.part->role != SC_ROLE_BODY) continue;
        sc_broad_phase_query(scene, search.part->bounds, SC_ROLE_STATIC, search.part->filter.mask, note_wall,
                             &search);
    }
    return search.found;
}

sc_entity sc_find_caught_body(const sc_world *world, const sc_taut_joints *list, sc_entity root,
                              bool is_waiting) {
    const float share = is_waiting ? RELIEF : 1;
    SC_ITEMS(one, *list) {
        if (!sc_is_within(world, one->anchor, root)) continue;
        const sc_joint *joint = sc_read(world, one->joint, sc_joint);
        const sc_pose from = joint->memory.anchor_pose, to = sc_pose_of(world, one->anchor);
        const sc_pose nudged = {sc_vec3_lerp(from.position, to.position, NUDGE),
                                sc_slerp(from.rotation, to.rotation, NUDGE)};
        const bool stretches = error_at(joint, one->body_pose, nudged) > one->error + FURTHER;
        if (stretches && one->error > share * STRETCHED) return one->body;

        const sc_vec3 center = one->body_pose.position;
        const sc_vec3 pull = sc_minus(sc_to_world(to, sc_to_local(from, center)), center);
        if (is_pulled_into_wall(world, one->body, pull, share * SUNK)) return one->body;
    }
    return SC_NO_ENTITY;
}
