// Kinematic motion: moves a family of colliders through a tick, with the characters that it carries or
// pushes, and only as far as it crushes nothing. Movers (mover.c) and the solids that clips move share it.
#pragma once

#include "physics/scene/scene.h"
#include "world/store.h"

// Marks an object that a clip moves, which makes its colliders and those below it kinematic.
SC_DECLARE_TYPE(sc_keyframed);

// Where a family goes in this tick.
typedef struct sc_kinematic_path {
    sc_entity root;
    void (*place)(void *context, float share); // sets the family's transforms, for 0 to 1 of the tick
    void *context;
    bool is_waiting; // it was blocked in the last tick
    bool may_jump;   // the path may have a gap, as where a clip starts over. Nothing is pushed across that
} sc_kinematic_path;

typedef struct sc_kinematic_move {
    float share;       // of the tick, at which the family was left
    sc_entity crushed; // what it has begun or goes on to wait for, or none
    sc_entity crusher; // the owner of the collider that would do it
} sc_kinematic_move;

sc_kinematic_move sc_move_kinematic(sc_world *world, const sc_kinematic_path *path);

// Sets what moves the keyframed solids. It is called in each tick, just after the movers have moved.
void sc_set_keyframe_driver(sc_world *world, void (*drive)(sc_world *world));

// ---- For the physics alone

extern const sc_store sc_kinematics_store;

// Forgets the last tick's kinematic velocities.
void sc_begin_kinematics(sc_world *world);
void sc_drive_keyframed(sc_world *world);

// The rotation between two orientations, as an axis times an angle in radians.
static inline sc_vec3 sc_turn_between(sc_quat from, sc_quat to) {
    sc_quat turn = sc_quat_times(to, sc_quat_inverse(from));
    sc_vec3 axis = sc_scaled(sc_v3(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    return sc_scaled(sc_normalized(axis), 2 * sc_atan2(sc_length(axis), sc_abs(turn.w)));
}

// How much of a kinematic collider's move the bodies near it allow.
typedef struct sc_jam {
    float share;    // 1 if all can give way
    sc_entity body; // otherwise the one that cannot
} sc_jam;

// `proxy` is at the end of a move from `before`, in which no point of it went farther than `travel`.
sc_jam sc_find_jam(const sc_world *world, const sc_proxy *proxy, sc_pose before, float travel,
                   bool is_waiting, sc_words *scratch);

// A joint between a body and something that is no body, which is not slack.
typedef struct sc_taut_joint {
    sc_entity joint, anchor, body;
    sc_pose body_pose;
    float error; // metres
} sc_taut_joint;
typedef SC_ARRAY(sc_taut_joint) sc_taut_joints;

void sc_list_taut_joints(const sc_world *world, sc_taut_joints *list);

// With the family of `root` at the end of its move: a body that is caught and would be pulled on, or none.
sc_entity sc_find_caught_body(const sc_world *world, const sc_taut_joints *list, sc_entity root,
                              bool is_waiting);
