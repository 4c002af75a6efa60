// The neighbour grid: a spatial hash of every character, which agents search for local avoidance.
#pragma once

#include "base/cpu.h"
#include "base/memory.h"
#include "base/thread_pool.h"

#include <scoria/collide.h>

#define SC_NOT_AN_AGENT INT32_MAX // a rank that nobody pushes, and that makes way for nobody

// What an agent would do if it were alone.
typedef struct sc_crowd_intent {
    sc_vec2 wish, heading;
    float top_speed;  // the most that the agent may be pushed at
    float sidestep;   // m/s to the left, as last worked out
    bool looks_ahead; // the sidestep is worked out anew in this tick
} sc_crowd_intent;

typedef struct sc_crowd_neighbour {
    sc_vec3 feet;
    float radius, height;
    sc_vec2 velocity;
    sc_vec2 preferred; // the velocity that it would take if it had room
    sc_vec2 heading;   // along its route; zero if it only strolls
    int32_t rank;      // from its priority and its slot
    float remaining;   // m to its goal: between equal ranks, the nearer has right of way
    uint32_t group;    // the same for agents with one goal
    uint32_t index;    // of its entity
    sc_layer_filter filter;
    bool resting;
    bool hindered;          // it moves far slower than it wishes
    sc_crowd_intent intent; // set for agents, and read only by the agent itself
} sc_crowd_neighbour;

// Starts as {0}. Fill `added`, then sort.
typedef struct sc_crowd_grid {
    SC_ARRAY(sc_crowd_neighbour) added;
    SC_ARRAY(sc_crowd_neighbour) sorted; // by cell, so that neighbours are near in memory too
    SC_ARRAY(float) xs, ys;              // of `sorted`, padded by a group for vector loads
    SC_ARRAY(uint32_t) places;           // in `sorted`, of each that was added
    SC_ARRAY(uint32_t) numbers;          // in `added`, of each that is sorted
    SC_ARRAY(uint32_t) starts;           // of each cell in `sorted`
    uint32_t side;                       // in cells; a power of two
    float widest;                        // the largest radius
} sc_crowd_grid;

void sc_crowd_grid_sort(sc_crowd_grid *grid, sc_pool *pool);

// Finds the indices in `sorted` of the characters within reach of a place, seen from above, and returns how
// many. If more than `capacity` are in reach, the reach is reduced.
uint32_t sc_crowd_grid_find(const sc_crowd_grid *grid, sc_vec2 place, float reach, uint32_t *found,
                            uint32_t capacity);

void sc_crowd_grid_release(sc_crowd_grid *grid);

// ---- For neighbours.c and neighbours_wide.c

#define SC_CROWD_GRID_CELL 2.0f // m

// Characters are tested this many at a time. Few rows hold more, so the loop's end is well predicted.
enum { SC_CROWD_GRID_GROUP = 16 };

static inline uint32_t sc_crowd_grid_cell(const sc_crowd_grid *grid, float coordinate) {
    return (uint32_t)sc_floor(coordinate / SC_CROWD_GRID_CELL) & (grid->side - 1);
}

// Like sc_crowd_grid_find, but simply stops when `found` is full.
SC_DECLARE_KERNEL(uint32_t, sc_crowd_grid_scan, const sc_crowd_grid *grid, sc_vec2 place, float reach,
                  uint32_t *found, uint32_t capacity);
