// Ragdolls. Going limp spawns a body for each limb of the rig's plan, where and as fast as the pose has it,
// and stops the clips. While it is limp, the bodies make the stored pose, and the character follows the first
// of them. Getting up destroys the bodies, and fades from their last pose to the clips.
#include "animation/ragdoll.h"

#include "animation/animation.h"
#include "base/text.h"
#include "physics/limp.h"
#include "physics/validate.h"

#include <scoria/physics.h>

#define USUAL_MASS 80.0f    // kg, of what is no character
#define FASTEST_CLIP 8.0f   // m/s that a limb takes over from a clip: more is a jump between two keys
#define FASTEST_SPIN 720.0f // degrees/s, likewise
#define TOPPLING 90.0f      // degrees/s that the pelvis starts with, so that a figure cannot stay balanced
#define JOINT_FRICTION \
    0.06f              // of the torque that holds a limb out level: enough to stop a swing in a second or two
#define SPIN_DRAG 1.5f // per second: a capsule would otherwise roll for ever
#define FRICTION 0.6f
#define TOUCHING 0.01f // m: limbs that start as near as this never collide with each other

SC_TYPE(sc_ragdoll, "Lets a character's skeleton fall as jointed bodies", //
        SC_PROP(limp, "It is a ragdoll now; clearing this has it get up"),
        SC_PROP(on_death, "It goes limp as it dies", .initial = {true}),
        SC_PROP(recovery, "Seconds in which it blends back into its clips", .initial = {0.5},
                .range = {0, 1e3}));

SC_DECLARE_TYPE(sc_pose);

typedef struct sc_limb {
    sc_entity body;
    uint32_t slot, parent;
    sc_pose bone;  // in the body's axes
    sc_quat above; // the bone's parent node, in the axes of the parent limb's body
    sc_pose local; // the bone against its parent node, as last seen
} sc_limb;
SC_TYPE(sc_limb, "One body of a ragdoll", //
        SC_FIELD(body, "Its entity"), SC_FIELD(slot, "Its bone's number in the rig"),
        SC_FIELD(parent, "The limb that it hangs from"),
        SC_FIELD(bone, "In the body's axes", .record = &sc_pose_type),
        SC_FIELD(above, "The bone's parent, in the parent limb's axes"),
        SC_FIELD(local, "The bone against its parent", .record = &sc_pose_type));

typedef struct sc_ragdoll_state {
    sc_entity holder; // of the sc_ragdoll
    sc_asset model;
    sc_list limbs;
    sc_pose base;     // the first limb's parent node, in model space
    float base_scale; // likewise
    sc_pose carried;  // where the character was last put
    uint32_t teleports;
    bool at_rest;
    bool rising;
    float weight; // of the limp pose, while it is rising
} sc_ragdoll_state;
SC_TYPE(sc_ragdoll_state, "A ragdoll that is limp or getting up", //
        SC_FIELD(holder, "What has the property"), SC_FIELD(model, "Whose bones they are"),
        SC_FIELD_LIST(limbs, sc_limb, "The first is the pelvis", .record = &sc_limb_type),
        SC_FIELD(base, "The pelvis's parent, in the model", .record = &sc_pose_type),
        SC_FIELD(base_scale, "Its scale"),
        SC_FIELD(carried, "Where the character was last put", .record = &sc_pose_type),
        SC_FIELD(teleports, "The character's count of them"),
        SC_FIELD(at_rest, "Its pose has stopped changing"), SC_FIELD(rising, "It is getting up"),
        SC_FIELD(weight, "How much of the limp pose still shows"));

static sc_entity find_animated(const sc_world *world, sc_entity entity) {
    SC_FAMILY(world, member, entity) {
        if (sc_has(world, member, sc_animation)) return member;
    }
    return SC_NO_ENTITY;
}

sc_entity sc_animated_by_ragdoll(sc_world *world, sc_entity entity) {
    sc_entity animated = find_animated(world, entity);
    if (animated.generation) return animated;
    sc_add(world, entity, sc_animation)->speed = 0;
    return entity;
}

bool sc_is_limp(const sc_world *world, sc_entity animated) {
    const sc_ragdoll_state *state = sc_read(world, animated, sc_ragdoll_state);
    return state && !state->rising;
}

bool sc_is_down(const sc_world *world, sc_entity character) { return sc_has(world, character, sc_limp_part); }

// The character that it is part of, or else itself.
static sc_entity carrier_of(const sc_world *world, sc_entity animated) {
    sc_entity character = sc_nearest_with(world, animated, &sc_character_type);
    return character.generation ? character : animated;
}

static uint32_t teleports_of(const sc_world *world, sc_entity entity) {
    const sc_transform *transform = sc_read(world, entity, sc_transform);
    return transform ? transform->teleports : 0;
}

static const sc_limb *limbs_of(const sc_world *world, sc_entity animated, uint32_t *count) {
    const sc_ragdoll_state *state = sc_read(world, animated, sc_ragdoll_state);
    *count = state ? SC_MIN(state->limbs.count, (uint32_t)SC_MOST_LIMBS) : 0;
    return state ? sc_list_read(world, state->limbs, sc_limb) : NULL;
}

// ---- Going limp

typedef struct takeover {
    sc_pose_edit edit;
    const sc_ragdoll_plan *plan;
    float scale;
    sc_character character;        // a copy; zero but for its mass and layers if there is none
    sc_pose before[SC_MOST_LIMBS]; // each body a tick ago, as far as the pose moved it
    sc_limb limbs[SC_MOST_LIMBS];
} takeover;

static sc_pose in_world(const takeover *job, sc_affine placement) {
    return sc_rigid_part(sc_affine_times(job->edit.to_world, placement));
}

// A limb's body in the axes of its bone, in metres.
static sc_pose body_on_bone(const takeover *job, uint32_t index) {
    const sc_limb_plan *limb = &job->plan->limbs[index];
    sc_pose pose =
        sc_pose_to_local(sc_rigid_part(sc_rig_node_at(job->edit.rig, limb->slot)->placement), limb->pose);
    return (sc_pose){sc_scaled(pose.position, job->scale), pose.rotation};
}

static sc_pose body_pose(const takeover *job, uint32_t index) {
    sc_pose bone = in_world(job, job->edit.pose->model_space.items[job->plan->limbs[index].slot]);
    return sc_pose_to_world(bone, body_on_bone(job, index));
}

// In degrees/s, for a turn that is small enough to be its own sine.
static sc_vec3 spin_between(sc_quat before, sc_quat now) {
    sc_quat turn = sc_quat_times(now, sc_quat_inverse(before));
    return sc_scaled(sc_v3(turn.x, turn.y, turn.z), sc_degrees(turn.w < 0 ? -2 : 2) / SC_TICK);
}

static sc_entity spawn_body(const takeover *job, uint32_t index) {
    sc_world *world = job->edit.world;
    const sc_limb_plan *plan = &job->plan->limbs[index];
    sc_pose pose = body_pose(job, index), before = job->before[index];
    sc_entity entity = sc_spawn(world);
    sc_set_pose(world, entity, pose);
    sc_attach(world, entity, job->edit.entity);
    sc_get(world, entity, sc_parent)->loose = true;
    *sc_add(world, entity, sc_limp_part) = (sc_limp_part){job->edit.entity, .number = index};

    sc_collider *collider = sc_add(world, entity, sc_collider);
    collider->shape = SC_COLLIDER_CAPSULE;
    collider->half_size = sc_scaled(sc_v3(plan->radius, plan->radius, plan->half_length), job->scale);
    collider->friction = FRICTION;
    collider->layers = job->character.layers;
    collider->mask = job->character.mask;

    sc_body *body = sc_add(world, entity, sc_body);
    body->mass = plan->mass * job->character.mass;
    body->gravity = job->character.gravity;
    body->spin_drag = SPIN_DRAG;
    body->hit_layers = 0;
    body->velocity =
        sc_plus(sc_plus(job->character.velocity, job->character.memory.carried),
                sc_limited(sc_scaled(sc_minus(pose.position, before.position), 1 / SC_TICK), FASTEST_CLIP));
    body->spin = sc_limited(spin_between(before.rotation, pose.rotation), FASTEST_SPIN);
    sc_vec3 left = sc_normalized(sc_mat3_apply(job->edit.to_world.linear, job->edit.rig->anatomy.left));
    if (index == 0) body->spin = sc_along(body->spin, left, -TOPPLING);
    return entity;
}

// The limits count from the rest pose. A cone is widened to where the clip has the limb, so that it does not
// jerk.
static void spawn_joint(const takeover *job, uint32_t index) {
    const float widest = 140; // degrees
    sc_world *world = job->edit.world;
    const sc_limb_plan *plan = &job->plan->limbs[index], *parent = &job->plan->limbs[plan->parent];
    sc_entity a = job->limbs[index].body, b = job->limbs[plan->parent].body;
    sc_entity entity = sc_spawn_joint(world, plan->is_hinge ? SC_JOINT_HINGE : SC_JOINT_BALL, a, b,
                                      in_world(job, job->edit.pose->model_space.items[plan->slot]));
    sc_joint *joint = sc_get(world, entity, sc_joint);
    joint->frame_a.rotation = sc_quat_times(sc_quat_inverse(plan->pose.rotation), plan->frame);
    joint->frame_b.rotation = sc_quat_times(sc_quat_inverse(parent->pose.rotation), plan->parents_frame);
    joint->min = plan->min;
    joint->max = plan->max;
    joint->friction = JOINT_FRICTION * plan->load * job->scale * job->character.mass * 9.81f;
    if (plan->is_hinge) return;
    sc_vec3 z_of_a = sc_rotate(sc_quat_times(sc_pose_of(world, a).rotation, joint->frame_a.rotation), SC_UP);
    sc_vec3 z_of_b = sc_rotate(sc_quat_times(sc_pose_of(world, b).rotation, joint->frame_b.rotation), SC_UP);
    joint->cone = sc_clamp(sc_degrees(sc_acos(sc_dot(z_of_a, z_of_b))), plan->cone, widest);
}

static sc_shape capsule_of(const sc_limb_plan *limb, sc_pose pose, float scale) {
    float half = (limb->half_length - limb->radius) * scale;
    return sc_capsule_shape(sc_to_world(pose, sc_v3(0, 0, -half)), sc_to_world(pose, sc_v3(0, 0, half)),
                            limb->radius * scale);
}

static bool limbs_touch(const takeover *job, uint32_t i, uint32_t k) {
    const sc_limb_plan *a = &job->plan->limbs[i], *b = &job->plan->limbs[k];
    const sc_shape shapes[] = {
        capsule_of(a, sc_pose_of(job->edit.world, job->limbs[i].body), job->scale),
        capsule_of(b, sc_pose_of(job->edit.world, job->limbs[k].body), job->scale),
        capsule_of(a, a->pose, 1),
        capsule_of(b, b->pose, 1),
    };
    sc_shape_hit hit;
    return sc_shape_closest(&shapes[0], &shapes[1], TOUCHING, &hit) ||
           sc_shape_closest(&shapes[2], &shapes[3], 0, &hit);
}

static void spawn_limbs(takeover *job) {
    const sc_pose_edit *edit = &job->edit;
    for (uint32_t i = 0; i < job->plan->count; i++) {
        const sc_limb_plan *plan = &job->plan->limbs[i];
        sc_limb *limb = &job->limbs[i];
        *limb = (sc_limb){spawn_body(job, i), plan->slot,
                          plan->parent,       sc_pose_to_local(body_on_bone(job, i), SC_NO_POSE),
                          SC_NO_ROTATION,     edit->pose->blended.locals.items[plan->slot].pose};
        if (i == 0) continue;
        limb->above =
            sc_quat_times(sc_quat_inverse(sc_pose_of(edit->world, job->limbs[plan->parent].body).rotation),
                          in_world(job, sc_parent_space(edit->pose, edit->rig, plan->slot)).rotation);
        spawn_joint(job, i);
        for (uint32_t k = 0; k < i; k++) {
            if (limbs_touch(job, i, k)) sc_get(edit->world, limb->body, sc_limp_part)->overlaps |= 1u << k;
        }
    }
}

// A frame is drawn a little behind the last step of each clip, so a clip that stands still must have none.
static void stop_clips(sc_world *world, sc_entity animated) {
    sc_list playbacks = sc_get(world, animated, sc_animation)->playbacks;
    for (uint32_t i = 0; i < playbacks.count; i++) sc_list_get(world, playbacks, sc_playback)[i].step = 0;
    const sc_clip_layers *layers = sc_get(world, animated, sc_clip_layers);
    for (uint32_t i = 0; layers && i < layers->items.count; i++)
        sc_list_get(world, layers->items, sc_clip_layer)[i].playback.step = 0;
}

// A model that is no character's may be solid, in its rest pose.
static void release_carrier(takeover *job, sc_entity carrier) {
    sc_world *world = job->edit.world;
    sc_character *character = sc_get(world, carrier, sc_character);
    if (character) {
        job->character = *character;
        if (!(character->mass > 0)) job->character.mass = USUAL_MASS;
        character->velocity = character->push = character->memory.carried = sc_splat(0);
        character->grounded = false;
        *sc_add(world, carrier, sc_limp_part) = (sc_limp_part){.ragdoll = job->edit.entity};
    } else {
        job->character = (sc_character){.mass = USUAL_MASS, .gravity = 1, .layers = 1, .mask = SC_ALL_LAYERS};
        sc_make_children_unsolid(world, carrier);
        sc_remove(world, carrier, sc_collider);
    }
}

static void go_limp(sc_world *world, sc_entity holder, sc_entity animated) {
    sc_rig *rig = sc_rig_of(world, animated);
    const sc_ragdoll_plan *plan = rig ? sc_plan_ragdoll(rig) : NULL;
    if (!plan || plan->count == 0) {
        sc_warn_about(world, holder, "animation", NULL,
                      "ragdoll: it has no model whose meshes hang on one skeleton");
        sc_get(world, holder, sc_ragdoll)->limp = false;
        return;
    }
    sc_entity carrier = carrier_of(world, animated);
    sc_place_children(world, carrier);
    takeover job = {sc_begin_pose_edit(world, animated, rig), .plan = plan};
    job.scale = sc_read(world, animated, sc_animation)->staging.scale;
    sc_evaluate_pose(job.edit.pose, rig, world, animated, 1);
    for (uint32_t i = 0; i < plan->count; i++) job.before[i] = body_pose(&job, i);
    sc_evaluate_pose(job.edit.pose, rig, world, animated, 0);
    release_carrier(&job, carrier);
    spawn_limbs(&job);
    stop_clips(world, animated);

    sc_remove(world, animated, sc_ragdoll_state);
    sc_ragdoll_state *state = sc_add(world, animated, sc_ragdoll_state);
    sc_affine base = sc_parent_space(job.edit.pose, rig, plan->limbs[0].slot);
    *state = (sc_ragdoll_state){holder,
                                {rig->model_name},
                                .base = sc_rigid_part(base),
                                sc_length(base.linear.x),
                                sc_pose_of(world, carrier),
                                .teleports = teleports_of(world, carrier)};
    memcpy(sc_list_append(world, &state->limbs, sizeof(sc_limb), plan->count), job.limbs,
           plan->count * sizeof(sc_limb));
}

// ---- While it is limp

// Reads the bones' poses from the bodies. A limb that has been destroyed stays as it was.
static void read_limbs(sc_world *world, sc_entity animated, sc_rig *rig) {
    const sc_pose_edit edit = sc_begin_pose_edit(world, animated, rig);
    const sc_ragdoll_state *state = sc_get(world, animated, sc_ragdoll_state);
    sc_limb *limbs = sc_list_get(world, state->limbs, sc_limb);
    uint32_t count = SC_MIN(state->limbs.count, (uint32_t)SC_MOST_LIMBS);
    sc_posed_node nodes[SC_MOST_LIMBS];
    for (uint32_t i = 0; i < count; i++) {
        sc_limb *limb = &limbs[i];
        sc_pose bone = sc_pose_to_world(sc_pose_of(world, limb->body), limb->bone);
        if (i == 0) {
            sc_pose local = sc_pose_to_local(
                state->base,
                sc_rigid_part(sc_affine_times(edit.to_model, sc_affine_from(bone, sc_splat(1)))));
            limb->local = (sc_pose){sc_scaled(local.position, 1 / state->base_scale), local.rotation};
        } else if (limb->parent < i && sc_exists(world, limb->body) &&
                   sc_exists(world, limbs[limb->parent].body)) {
            sc_quat above = sc_quat_times(sc_pose_of(world, limbs[limb->parent].body).rotation, limb->above);
            limb->local.rotation = sc_quat_normalized(sc_quat_times(sc_quat_inverse(above), bone.rotation));
        }
        nodes[i] =
            (sc_posed_node){limb->slot, .position = limb->local.position, .rotation = limb->local.rotation};
    }
    sc_replace_stored_pose(world, animated, rig, nodes, count);
}

// Under the pelvis, and as low as the lowest limb.
static sc_vec3 foot_of(const sc_world *world, const sc_limb *limbs, uint32_t count) {
    sc_vec3 foot = sc_pose_of(world, limbs[0].body).position;
    for (uint32_t i = 0; i < count; i++) {
        const sc_collider *collider = sc_read(world, limbs[i].body, sc_collider);
        if (!collider) continue;
        sc_pose pose = sc_pose_of(world, limbs[i].body);
        float radius = collider->half_size.x, upright = sc_abs(sc_rotate(pose.rotation, SC_UP).z);
        foot.z = sc_min(foot.z, pose.position.z - radius - (collider->half_size.z - radius) * upright);
    }
    return foot;
}

static void carry_character(sc_world *world, sc_entity animated, sc_vec3 foot) {
    sc_entity carrier = carrier_of(world, animated);
    if (!sc_has(world, carrier, sc_character)) return;
    sc_ragdoll_state *state = sc_get(world, animated, sc_ragdoll_state);
    state->carried.position = foot;
    sc_set_pose(world, carrier, state->carried);
    sc_place_children(world, carrier);
}

// What has pushed the character, such as a knockback or a launch pad, pushes the limbs instead.
static void pass_on_push(sc_world *world, sc_entity animated) {
    sc_entity carrier = carrier_of(world, animated);
    const sc_character *pushed = sc_read(world, carrier, sc_character);
    if (!pushed || sc_vec3_equal(pushed->velocity, sc_splat(0))) return;
    uint32_t count;
    const sc_limb *limbs = limbs_of(world, animated, &count);
    for (uint32_t i = 0; i < count; i++) {
        sc_body *body = sc_get(world, limbs[i].body, sc_body);
        if (body) body->velocity = sc_plus(body->velocity, pushed->velocity);
    }
    sc_character *character = sc_get(world, carrier, sc_character);
    character->velocity = character->push = sc_splat(0);
}

// A sleeping ragdoll is read until both of the stored poses are the last one, and then writes nothing.
static void follow_limbs(sc_world *world, sc_entity animated, sc_rig *rig) {
    pass_on_push(world, animated);
    uint32_t count;
    const sc_limb *limbs = limbs_of(world, animated, &count);
    const sc_ragdoll_state *state = sc_read(world, animated, sc_ragdoll_state);
    bool asleep = sc_read(world, limbs[0].body, sc_body)->asleep;
    if (asleep && state->at_rest &&
        sc_same_pose(sc_pose_of(world, carrier_of(world, animated)), state->carried))
        return;

    sc_pose before = limbs[0].local;
    carry_character(world, animated, foot_of(world, limbs, count));
    read_limbs(world, animated, rig);
    bool is_still = sc_same_pose(before, limbs_of(world, animated, &count)->local);
    sc_get(world, animated, sc_ragdoll_state)->at_rest = asleep && is_still;
    sc_follow_rig(world, animated, sc_get(world, animated, sc_animation), rig, true);
}

// ---- Getting up

static void destroy_limbs(sc_world *world, sc_entity animated) {
    uint32_t count;
    limbs_of(world, animated, &count);
    for (uint32_t i = 0; i < count; i++) {
        sc_entity body = limbs_of(world, animated, &count)[i].body;
        if (sc_has(world, body, sc_limp_part) && sc_has(world, body, sc_body)) sc_destroy(world, body);
    }
    sc_entity carrier = carrier_of(world, animated);
    sc_remove(world, carrier, sc_limp_part);
    sc_character *character = sc_get(world, carrier, sc_character);
    if (character) character->wants_jump = false;
}

// The character stands on the ground under the pelvis, which on stairs is above the lowest limb.
static void get_up(sc_world *world, sc_entity animated, sc_rig *rig) {
    uint32_t count;
    const sc_limb *limbs = limbs_of(world, animated, &count);
    sc_vec3 pelvis = sc_pose_of(world, limbs[0].body).position, foot = foot_of(world, limbs, count);
    sc_vec3 velocity = sc_read(world, limbs[0].body, sc_body)->velocity;
    sc_query_filter filter = {SC_ROLE_STATIC | SC_ROLE_MOVER | SC_ROLE_BODY, .accept = sc_is_not_limp};
    sc_query_hit hit;
    if (sc_raycast(world, (sc_ray){pelvis, SC_DOWN, pelvis.z - foot.z}, &filter, &hit)) foot = hit.point;
    carry_character(world, animated, foot);
    read_limbs(world, animated, rig);
    destroy_limbs(world, animated);

    sc_character *character = sc_get(world, carrier_of(world, animated), sc_character);
    if (character) character->velocity = velocity;
    sc_ragdoll_state *state = sc_get(world, animated, sc_ragdoll_state);
    state->rising = true;
    state->weight = 1;
    sc_stop_layers(world, animated, true);
}

void sc_apply_recovery(const sc_pose_edit *edit) {
    sc_ragdoll_state *state = sc_get(edit->world, edit->entity, sc_ragdoll_state);
    if (!state) return;
    const sc_ragdoll *ragdoll = sc_read(edit->world, state->holder, sc_ragdoll);
    state->weight -= ragdoll && ragdoll->recovery > SC_TICK ? SC_TICK / ragdoll->recovery : 1;
    if (!(state->weight > 0) || !sc_same_name(state->model.name, edit->rig->model_name) ||
        state->teleports != teleports_of(edit->world, carrier_of(edit->world, edit->entity))) {
        sc_remove(edit->world, edit->entity, sc_ragdoll_state);
        return;
    }
    float t = state->weight * state->weight * (3 - 2 * state->weight);
    const sc_limb *limbs = sc_list_read(edit->world, state->limbs, sc_limb);
    for (uint32_t i = 0; i < state->limbs.count; i++) {
        if (limbs[i].slot >= edit->rig->nodes.count) continue;
        sc_pose *local = &edit->pose->blended.locals.items[limbs[i].slot].pose;
        *local = (sc_pose){sc_vec3_lerp(local->position, limbs[i].local.position, t),
                           sc_slerp(local->rotation, limbs[i].local.rotation, t)};
    }
}

// ---- The system

// After a teleport or a change of costume, the limbs are made anew, if it is still to be limp. Without its
// pelvis, which has fallen out of the world, the character falls after it.
static void run_limp(sc_world *world, sc_entity animated) {
    const sc_ragdoll_state *state = sc_read(world, animated, sc_ragdoll_state);
    const sc_ragdoll *ragdoll = sc_read(world, state->holder, sc_ragdoll);
    sc_rig *rig = sc_rig_of(world, animated);
    uint32_t count;
    const sc_limb *limbs = limbs_of(world, animated, &count);
    bool has_pelvis = count > 0 && sc_has(world, limbs[0].body, sc_body);
    if (!has_pelvis || !rig || !sc_same_name(rig->model_name, state->model.name) ||
        state->teleports != teleports_of(world, carrier_of(world, animated))) {
        if (!has_pelvis && ragdoll) sc_get(world, state->holder, sc_ragdoll)->limp = false;
        destroy_limbs(world, animated);
        sc_remove(world, animated, sc_ragdoll_state);
    } else if (ragdoll && ragdoll->limp) {
        follow_limbs(world, animated, rig);
    } else {
        get_up(world, animated, rig);
    }
}

static sc_entity start_if_asked(sc_world *world, sc_entity holder) {
    sc_entity animated = sc_animated_by_ragdoll(world, holder);
    if (sc_is_limp(world, animated)) return animated;
    go_limp(world, holder, animated);
    if (sc_is_limp(world, animated)) read_limbs(world, animated, sc_rig_of(world, animated));
    return animated;
}

void sc_run_ragdolls(sc_world *world) {
    SC_EACH(world, animated, &sc_ragdoll_state_type, &sc_animation_type) {
        if (sc_is_limp(world, animated)) run_limp(world, animated);
    }
    SC_EACH(world, holder, &sc_ragdoll_type) {
        if (sc_read(world, holder, sc_ragdoll)->limp) start_if_asked(world, holder);
    }
}

// ---- For games

// Each limb gains speed by how near it is to the point, so that the whole gains the momentum that was asked
// for.
void sc_push_ragdoll(sc_world *world, sc_entity entity, sc_vec3 velocity, sc_vec3 point) {
    if (!sc_exists(world, entity)) return;
    sc_add(world, entity, sc_ragdoll)->limp = true;
    uint32_t count;
    const sc_limb *limbs = limbs_of(world, start_if_asked(world, entity), &count);
    float distances[SC_MOST_LIMBS], masses[SC_MOST_LIMBS], mass = 0, mean_distance = 0, weighted = 0;
    for (uint32_t i = 0; i < count; i++) {
        const sc_body *body = sc_read(world, limbs[i].body, sc_body);
        distances[i] = sc_distance(sc_pose_of(world, limbs[i].body).position, point);
        mass += masses[i] = body ? body->mass : 0;
        mean_distance += masses[i] * distances[i];
    }
    mean_distance = sc_max(mean_distance / mass, TOUCHING);
    for (uint32_t i = 0; i < count; i++) weighted += masses[i] / (mean_distance + distances[i]);
    for (uint32_t i = 0; i < count; i++) {
        sc_body *body = sc_get(world, limbs[i].body, sc_body);
        if (body)
            body->velocity =
                sc_along(body->velocity, velocity, mass / weighted / (mean_distance + distances[i]));
    }
}

sc_entity sc_ragdoll_limb(const sc_world *world, sc_entity entity, const char *bone) {
    sc_entity animated = find_animated(world, entity);
    if (!sc_is_limp(world, animated)) return SC_NO_ENTITY;
    sc_animation_cache *cache = sc_lock_animation_cache(world);
    const sc_rig *rig = sc_rig_of(world, animated);
    uint32_t slot = rig ? sc_rig_find_node(rig, sc_name_for(bone)) : SC_ABSENT, count;
    if (slot == SC_ABSENT) sc_warn_of_bone(world, animated, rig, bone, SC_NAME_ASKED);
    sc_unlock_animation_cache(cache);

    const sc_limb *limbs = limbs_of(world, animated, &count);
    while (slot != SC_ABSENT && count-- > 0) {
        if (count == 0 || sc_rig_is_within(rig, slot, limbs[count].slot)) return limbs[count].body;
    }
    return SC_NO_ENTITY;
}
