// Jolt's side of the workload on ragdolls.
#pragma once

#include "bodies.h"

// A capsule along its Z, with the joint to its parent. Rotations are quaternions, and angles are radians.
typedef struct peer_limb {
    float position[3], rotation[4], velocity[3], spin[3];
    float radius, half_length, mass, friction, spin_drag;
    uint32_t overlaps; // a bit for each earlier limb of its ragdoll that it passes through

    uint32_t parent; // among the limbs of its ragdoll. The first has none
    bool is_hinge;
    float frames[2][7]; // position and rotation: in the parent's axes, and in its own
    float min, max, cone, joint_friction;
} peer_limb;

typedef struct peer_ragdolls {
    const peer_box *steps;
    uint32_t step_count;
    peer_limb *limbs; // ragdoll by ragdoll
    uint32_t ragdoll_count, limbs_each;
} peer_ragdolls;

typedef struct jolt_ragdolls jolt_ragdolls;

PEER_API jolt_ragdolls *jolt_ragdolls_create(peer_ragdolls input);
PEER_API void jolt_ragdolls_destroy(jolt_ragdolls *ragdolls);
PEER_API bool jolt_ragdolls_run(jolt_ragdolls *ragdolls, uint32_t ticks); // false if Jolt ran out of room
PEER_API void jolt_ragdolls_read(const jolt_ragdolls *ragdolls, peer_limb *limbs); // their poses
