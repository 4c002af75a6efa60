// Joints (constraints) hold bodies to each other, to the level or to a mover: doors, chains, bridges, wheels.
//
//     sc_pose pivot = {edge, SC_NO_ROTATION};
//     sc_entity hinge = sc_spawn_joint(world, SC_JOINT_HINGE, door, SC_NO_ENTITY, pivot);
//     sc_get(world, hinge, sc_joint)->min = 0;
//     sc_get(world, hinge, sc_joint)->max = 100;
//
// A joint is an entity of its own, whose transform is the pivot and whose Z is the axis. Write to its fields
// at any time. It rests while it or either end is disabled, and ends when either end is destroyed.
#pragma once

#include <scoria/internal/joint.h>
#include <scoria/world.h>

// What a joint lets `a` do against `b`.
typedef enum sc_joint_kind {
    SC_JOINT_HINGE,  // turn about Z
    SC_JOINT_SLIDER, // move along Z
    SC_JOINT_BALL,   // turn any way about the pivot
    SC_JOINT_FIXED,  // nothing
    SC_JOINT_ROPE,   // anything that keeps its origin within `length` of the pivot, which is on `b`
    SC_JOINT_SPRING, // anything, while its origin is drawn toward `length` from the pivot
} sc_joint_kind;

#define SC_NO_LIMIT 1e6f // the default of a joint's `max`; that of `min` is its negative

// A joint's settings, and what it did in the last tick. A hinge and a ball count in degrees counter-clockwise
// about Z and in N·m. The other kinds count in metres and N.
typedef struct sc_joint {
    sc_joint_kind kind;
    sc_entity a, b; // one must be a body. With no `b`, the joint holds `a` to the level

    float min, max; // limits of `position`. For a ball, of its twist
    float cone;     // degrees by which a ball's Z may lean; 180 is no limit
    float length;   // of a rope, or of a spring at rest; 0 is as placed

    float motor;     // the speed that it drives at, per second. On a rope, a winch that pays it out
    float strength;  // the most that the motor uses; 0 is enough for five times the weight of what is joined
    float stiffness; // of a spring toward the pose as placed, per radian or metre; 0 is none, or soft
    float damping;   // per radian/s or m/s
    float friction;  // it does not move under less than this
    float breaks;    // it snaps when `force` is longer than this; 0 is never

    bool running; // while this is false, the motor holds still
    bool collide; // the two ends collide with each other

    // The pivot in each end's own axes. Unless `placed` is set, the next tick takes them from where the three
    // entities are. So clear it after changing `kind`, `a` or `b`.
    bool placed;
    sc_pose frame_a, frame_b;

    // Results.
    float position;        // of `a` against `b`, from the pose as placed. It counts whole turns of a hinge
    sc_vec3 force, torque; // on `a` at the pivot, in world axes, in N and N·m

    // The engine's own.
    sc_joint_memory memory;
} sc_joint;
SC_DECLARE_TYPE(sc_joint);

// Spawns a joint at `pivot`, in world space, and places it with the two ends as they are now.
// If you give the entity no name, it is destroyed when the joint ends.
sc_entity sc_spawn_joint(sc_world *world, sc_joint_kind kind, sc_entity a, sc_entity b, sc_pose pivot);

// Sends sc_snap, and removes the component. It does nothing to an entity that is no joint.
void sc_break_joint(sc_world *world, sc_entity joint);

// A joint has broken.
typedef struct sc_snap {
    sc_entity entity, other; // the joint, and its `a`
    sc_vec3 point;
} sc_snap;
SC_DECLARE_TYPE(sc_snap);
