// What the joints' files share: the list of joints that take part, and scratch memory for a tick.
#pragma once

#include "base/hash.h"
#include "physics/joints/joints.h"
#include "physics/joints/solver.h"

// For sc_joint_memory: `bodies` has these bits for the ends that were bodies when it was placed, and `anchor`
// the one for the end whose pose it follows.
enum { SC_END_A = 1, SC_END_B = 2 };

// An enabled joint. An end that is no body is its anchor: the level, a mover, a character or a carried item.
typedef struct sc_joint_link {
    sc_entity entity, ends[2]; // `a`, and the base
    uint16_t row_mask;
    uint8_t bodies; // which ends are bodies that take part
    bool is_active; // both ends take part, and one is a body
} sc_joint_link;

// A body or an anchor that the game has put somewhere else.
typedef struct sc_displaced {
    sc_entity entity;
    sc_pose before;
} sc_displaced;

typedef struct sc_rider {
    sc_entity body;
    sc_vec3 point;
    float mass, landing_speed;
} sc_rider;

typedef struct sc_clamped_motion {
    sc_pose step;
    bool was_stopped;
} sc_clamped_motion;

typedef struct sc_joints {
    SC_ARRAY(sc_joint_link) links; // in order of index
    sc_map joined;                 // the pairs of entity indices that do not collide

    // For one tick.
    SC_ARRAY(sc_displaced) displaced;
    SC_ARRAY(sc_rider) riders;
    sc_words hashes;                     // by entity index
    sc_entity_indices slots;             // likewise; it may be left over from another tick
    SC_ARRAY(sc_clamped_motion) motions; // by slot
    SC_ARRAY(bool) snaps;                // by the solver's joint
    sc_joint_solver solver;
} sc_joints;

// An item that was one of the joint's bodies, and is now attached to something.
bool sc_is_carried_end(const sc_world *world, const sc_joint_link *link, int end);

// teleport.c: deals with the joints that displaced ends have torn. Returns whether it moved or broke any.
bool sc_mend_joints(sc_bodies *bodies);
