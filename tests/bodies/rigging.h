// Machines for the tests of joints, and ways to measure them.
#pragma once

#include "yard.h"

#define LINK_LENGTH 0.25f

static inline sc_joint *joint_of(sc_world *world, sc_entity entity) {
    return sc_get(world, entity, sc_joint);
}

// A pivot whose axis is the world's Y.
static inline sc_pose along_y(sc_vec3 position) {
    return (sc_pose){position, sc_quat_between(SC_UP, sc_v3(0, 1, 0))};
}

sc_entity add_weight(sc_world *world, sc_vec3 position, float mass); // a ball 0.2 m across

// Links of 1 kg, but for the last, from a point on the level.
typedef struct chain {
    sc_entity top;         // the first joint
    sc_entity first, load; // the first and the last link
} chain;
chain add_chain(sc_world *world, sc_joint_kind kind, sc_vec3 from, sc_vec3 direction, int links, float load);

// Planks 0.5 m apart along Y from the origin, with a ball joint at each corner. Returns the middle one.
sc_entity add_bridge(sc_world *world, int planks, float mass);

// A level square of weights, hung by its first and last rows.
void add_net(sc_world *world, int side);

float energy_of(const sc_world *world);
float widest_gap(const sc_world *world); // between the two pivots of any hinge, ball or fixed joint
