// The joints' part in a tick of the rigid bodies, in the order in which bodies/step.c calls it. A joint's
// state is all in its component, so sc_joints holds only caches and scratch memory.
#pragma once

#include "physics/bodies/state.h"
#include "physics/limp.h"

// ---- joint.c

bool sc_prepare_joint(sc_world *world, sc_entity entity, sc_error *error); // for a level's object

// Takes the frames of new joints. It is also a system, which runs before anything has moved.
void sc_place_joints(sc_world *world);

// Removes the component, and an entity that was spawned only for it.
void sc_end_joint(sc_world *world, sc_entity entity);

// The entity in whose axes `frame_b` is: `b`, or for the level the joint's own. None stands for the world's.
sc_entity sc_joint_base(const sc_world *world, sc_entity entity, const sc_joint *joint);

// The pivot on `a` (0) or on `b` (1), in world space.
sc_pose sc_joint_pivot(const sc_world *world, sc_entity entity, int end);

// The metres by which the pivots on the two ends are further apart, or more askew, than the joint allows.
float sc_joint_error(const sc_joint *joint, sc_pose on_a, sc_pose on_b);

// After a save from another version of the level: a joint that the level has moved takes its new frames.
void sc_resume_joints(sc_world *world, const struct sc_patch *patch);

// ---- links.c

struct sc_joints *sc_joints_create(void);
void sc_joints_destroy(struct sc_joints *joints);

// Notes that the game has moved a jointed body, or taken it out of the physics, since it was at that pose.
void sc_note_displaced(sc_bodies *bodies, const sc_body_memory *memory);

// Catches up with the joints' components and ends, and wakes the bodies whose joints have changed.
void sc_sync_joints(sc_bodies *bodies);

// Whether a joint keeps the body with this entity index from colliding with another body, or with any proxy.
bool sc_are_joined(const sc_bodies *bodies, uint32_t body, uint32_t other);
bool sc_is_joined_to(const sc_bodies *bodies, uint32_t body, const sc_proxy *proxy);

static inline bool sc_passes_through(const sc_bodies *bodies, const sc_shape_proxy *collider,
                                     const sc_proxy *proxy) {
    const sc_body_memory *body = &bodies->awake.items[collider->slot].record->memory;
    if (proxy->role == SC_ROLE_CHARACTER && (sc_has(bodies->world, body->entity, sc_limp_part) ||
                                             sc_has(bodies->world, proxy->entity, sc_limp_part)))
        return true;
    return body->joints_hash && sc_is_joined_to(bodies, body->entity.index, proxy);
}

// The same from the components, for use before sc_sync_joints. It searches all joints.
bool sc_search_joined(const sc_world *world, sc_entity body, const sc_proxy *proxy);

// ---- step.c

// In this tick a character stands on a jointed body, at a point in world space. It lands at `landing_speed`.
void sc_add_rider(sc_bodies *bodies, sc_entity body, sc_vec3 point, float mass, float landing_speed);

// Hands the joints of the awake bodies to the solver. Call it once the contacts are found.
void sc_load_joints(sc_bodies *bodies);

// Finds the step of each jointed body that CCD allows, such that no joint is torn.
void sc_clamp_machines(sc_bodies *bodies);
bool sc_clamped_step(const sc_bodies *bodies, uint32_t slot, sc_pose *step); // as sc_ccd_clamp

bool sc_share_machine(const sc_bodies *bodies, uint32_t slot, uint32_t other_slot);

// Writes the results to the components.
void sc_store_joints(sc_bodies *bodies);

// Breaks the joints that are overloaded.
void sc_end_joints_tick(sc_bodies *bodies);
