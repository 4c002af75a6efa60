// A mover is a kinematic body: a door, a lift, a moving platform or a turntable. It carries and pushes
// characters and bodies, and its children go with it.
//
//     sc_mover *door = sc_add(world, entity, sc_mover);
//     door->offset = sc_v3(0, 0, 3);
//     sc_open_mover(world, entity);
//
// It starts closed, where it stands. If the game moves it, its whole route moves too.
#pragma once

#include <scoria/world.h>

// A mover's route, and how far along the route it is.
typedef struct sc_mover {
    sc_vec3 offset;  // from closed to open, in its own axes, in metres
    float turn;      // from closed to open, about its Z, in degrees
    sc_entity curve; // if set, its origin travels along this, from the point nearest to it if that is closed
    float seconds;   // from closed to open
    bool loop;       // it goes to and fro from the start, or round and round a closed curve
    float spin;      // it turns for ever about its Z, in degrees/s
    bool waits_for_bodies; // has no effect: every mover waits for a body that has nowhere to go

    bool open;      // where it is heading
    float progress; // from 0, closed, to 1
    bool blocked;   // it is waiting, so as not to crush something

    bool ease;        // it speeds up from each end and slows toward the other, as a pendulum does
    bool faces_along; // its front, -Y, points along its curve
    float swing;      // it swings for ever about its Z, by this many degrees to each side, in `seconds`

    // The engine's own.
    bool started;
    float angle;       // that it has spun, in degrees
    float curve_start; // metres along the curve
    sc_pose home;      // where it is when closed, in its parent's axes if it has one
    sc_pose placed;    // where it last put itself, likewise
    float swing_phase; // in degrees, of a whole swing to and fro
} sc_mover;
SC_DECLARE_TYPE(sc_mover);

// These do nothing to an entity that is no mover.
void sc_open_mover(sc_world *world, sc_entity mover);
void sc_close_mover(sc_world *world, sc_entity mover);
void sc_toggle_mover(sc_world *world, sc_entity mover);

// A mover has got to its open end.
typedef struct sc_opened {
    sc_entity entity;
} sc_opened;
SC_DECLARE_TYPE(sc_opened);

// A mover has got back to its closed end.
typedef struct sc_closed {
    sc_entity entity;
} sc_closed;
SC_DECLARE_TYPE(sc_closed);

// A mover has begun to wait, because going on would crush `other`.
typedef struct sc_crush {
    sc_entity entity, other;
} sc_crush;
SC_DECLARE_TYPE(sc_crush);
