// All that the bots have reached, and how: the archive of Go-Explore (Ecoffet et al., 2021).
//
// A spot is a cell of space to stand in. A situation is a set of facts. A place is a spot in a situation, and
// remembers the best way there: the last of a chain of steps, each of which is the inputs of one try.
#pragma once

#include "check/pilot.h"

#include <scoria/world/snapshot.h>

#define SC_SPOT_WIDTH 1.0f  // m
#define SC_SPOT_HEIGHT 0.6f // m

typedef struct sc_try {
    sc_outcome outcome;
    sc_bot_inputs inputs;
    sc_snapshot *snapshot; // of its end, if that seemed to be a new place
} sc_try;

typedef struct sc_step {
    uint32_t parent; // or SC_ABSENT
    uint32_t tick;   // at its end
    sc_bot_inputs inputs;
    sc_snapshot *snapshot; // of its end, if one is kept
} sc_step;

typedef struct sc_spot {
    sc_vec3 feet;
    sc_entity ground;
    uint32_t first_place; // the others follow by `next_here`
    uint32_t visits, escape_visits;
    bool way_out;  // the spawn is here, or a try from here got back there or finished
    bool intended; // a try that ended here met a mark
    bool safe;     // a way out can be reached; see sc_find_safe_spots
} sc_spot;

typedef struct sc_place {
    uint32_t spot, situation, next_here;
    uint32_t step;
    float health;
    uint32_t visits;
} sc_place;

typedef struct sc_situation {
    sc_facts facts;
    uint32_t progress; // how many facts hold
    uint32_t first_place;
} sc_situation;

typedef struct sc_passage {
    uint32_t from, to; // spots
} sc_passage;

// A try that fell out of the world.
typedef struct sc_tumble {
    uint32_t step;
    sc_vec3 brink;
    sc_entity ground;
} sc_tumble;

typedef struct sc_archive {
    sc_things things;
    sc_entity player;
    bool respawns;
    sc_snapshot *start;

    SC_ARRAY(sc_step) steps;
    SC_ARRAY(sc_spot) spots;
    SC_ARRAY(sc_place) places;
    SC_ARRAY(sc_situation) situations;
    SC_ARRAY(sc_passage) passages;
    SC_ARRAY(sc_tumble) tumbles;
    sc_map spot_numbers, place_numbers, situation_numbers, passage_numbers, tumble_numbers;
    sc_map banes; // the entities that have killed a bot outright

    sc_facts achieved; // in any situation
    uint32_t solution; // a step, or SC_ABSENT
    size_t snapshot_bytes;
    sc_coverage coverage;
} sc_archive;

sc_archive sc_archive_for(const sc_check_desc *desc);
void sc_archive_release(sc_archive *archive);

// These give a number, or SC_ABSENT.
uint32_t sc_spot_at(const sc_archive *archive, sc_vec3 feet, sc_entity vehicle);
uint32_t sc_place_at(const sc_archive *archive, uint32_t spot, uint32_t situation);

bool sc_is_known_place(const sc_archive *archive, const sc_outcome *outcome);
bool sc_is_bane(const sc_archive *archive, sc_entity entity);

// Tumbles are kept one to a square of this grid: the one `east` and `north` squares from the point's.
uint32_t sc_tumble_near(const sc_archive *archive, sc_vec3 point, int32_t east, int32_t north);

// Enters a try that began at the end of a step in a spot, or for SC_ABSENT at the start, and releases it.
void sc_archive_add(sc_archive *archive, uint32_t step, uint32_t spot, sc_try *attempt);

// Takes the snapshot, and keeps it for as long as there is room.
void sc_keep_snapshot(sc_archive *archive, uint32_t step, sc_snapshot *snapshot);

// Puts the world as it was at the end of the step. Returns the ticks that this took.
uint32_t sc_return_to(const sc_archive *archive, uint32_t step, sc_world *world);

// All inputs from the start to the end of the step, where a last line lets go.
sc_bot_inputs sc_script_to(const sc_archive *archive, uint32_t step);

// Sets `safe` in each spot. One that has not been visited gets the benefit of the doubt.
void sc_find_safe_spots(sc_archive *archive);
