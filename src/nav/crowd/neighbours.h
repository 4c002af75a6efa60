// Every character as agents see one another in a tick, sorted into a grid that wraps round.
#pragma once

#include "base/cpu.h"
#include "base/memory.h"
#include "base/thread_pool.h"

#include <scoria/collide.h>

#define SC_NOT_AN_AGENT INT32_MAX // as a rank: nobody pushes it, and it makes way for nobody

// What an agent would do if it were alone.
typedef struct sc_intent {
    sc_vec2 wish, heading;
    float top_speed;  // that it may be pushed at
    float sidestep;   // as it last worked that out
    bool looks_ahead; // in this tick, and so works it out anew
} sc_intent;

typedef struct sc_bystander {
    sc_vec3 feet;
    float radius, height;
    sc_vec2 velocity;
    sc_vec2 urge;    // where it would go if it had room
    sc_vec2 heading; // along its route; zero if it only strolls
    int32_t rank;    // from its priority and its slot
    float remaining; // of two of one rank, the one that is nearer its goal has right of way
    uint32_t party;  // the same for those with one goal
    uint32_t index;  // of its entity
    sc_layer_filter filter;
    bool resting;
    bool hindered;    // it has lately made far less way than it wished
    sc_intent intent; // of an agent; only it reads this
} sc_bystander;

// Starts as {0}. Fill `added`, then sort.
typedef struct sc_bystanders {
    SC_ARRAY(sc_bystander) added;
    SC_ARRAY(sc_bystander) sorted; // by cell, so that neighbours are near in memory too
    SC_ARRAY(float) xs, ys;        // of those, and a group more for a vector to read
    SC_ARRAY(uint32_t) places;     // in `sorted`, of each that was added
    SC_ARRAY(uint32_t) numbers;    // in `added`, of each that is sorted
    SC_ARRAY(uint32_t) starts;     // of each cell in `sorted`
    uint32_t side;                 // in cells; a power of two
    float widest;                  // radius
} sc_bystanders;

void sc_sort_bystanders(sc_bystanders *grid, sc_pool *pool);

// Finds in `sorted` those whose middle is within reach of a place, seen from above, and returns how many. Of
// more than `capacity`, it keeps the nearer.
uint32_t sc_find_bystanders(const sc_bystanders *grid, sc_vec2 place, float reach, uint32_t *found,
                            uint32_t capacity);

void sc_bystanders_release(sc_bystanders *grid);

// ---- Between its files

#define SC_BYSTANDER_CELL 2.0f // m

// They are searched this many at a time. Few rows hold more, so the processor foresees where the loop ends.
enum { SC_BYSTANDER_GROUP = 16 };

static inline uint32_t sc_wrapped_cell(const sc_bystanders *grid, float coordinate) {
    return (uint32_t)sc_floor(coordinate / SC_BYSTANDER_CELL) & (grid->side - 1);
}

// It stops when `found` is full.
SC_DECLARE_KERNEL(uint32_t, sc_find_within, const sc_bystanders *grid, sc_vec2 place, float reach,
                  uint32_t *found, uint32_t capacity);
