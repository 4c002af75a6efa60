// Ragdolls inside the engine: the plan of bodies and joints for a rig (ragdoll_plan.c), and one that is limp
// or getting up (ragdoll.c).
#pragma once

#include "animation/state.h"

enum { SC_MOST_LIMBS = 20 }; // few enough for the joint solver's fast path

// One body of a ragdoll, with the joint to its parent. All is in model space, at rest.
typedef struct sc_limb_plan {
    uint32_t slot;             // of the bone that it drives
    uint32_t parent;           // an earlier limb, or SC_ABSENT for the first
    sc_pose pose;              // of its capsule, which lies along Z
    float radius, half_length; // the second includes the first
    float mass;                // as a share of the whole
    float load;                // the moment about its joint of its mass and its descendants', likewise

    // The joint's frame on this limb, and on the parent. Z is a hinge's axis, or the middle of a ball's cone.
    bool is_hinge;
    sc_quat frame, parents_frame;
    float min, max, cone; // degrees
} sc_limb_plan;

typedef struct sc_ragdoll_plan {
    sc_limb_plan limbs[SC_MOST_LIMBS];
    uint32_t count; // 0 if the rig has no meshes on one skeleton
} sc_ragdoll_plan;

const sc_ragdoll_plan *sc_plan_ragdoll(sc_rig *rig);

// The nearest rotation and the position of a placement.
sc_pose sc_rigid_part(sc_affine placement);

// On the animated entity, from when it goes limp until it has got up.
SC_DECLARE_TYPE(sc_ragdoll_state);

// Whether a ragdoll has the whole of the entity's pose, so that its clips stand still.
bool sc_is_limp(const sc_world *world, sc_entity animated);

// Whether a character follows a limp ragdoll, its own or a child's.
bool sc_is_down(const sc_world *world, sc_entity character);

// Starts and ends ragdolls as their components ask, and stores the poses of those that are limp.
void sc_run_ragdolls(sc_world *world);

// Blends the pose in which a ragdoll lay into that of the clips.
void sc_apply_recovery(const sc_pose_edit *edit);

// The first entity with an animation in the family of one with a ragdoll. If there is none, it gets one.
sc_entity sc_animated_by_ragdoll(sc_world *world, sc_entity entity);
