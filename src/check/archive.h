// All that the bots have reached, and how: the archive of Go-Explore (Ecoffet et al., 2021).
//
// A cell is a box of space to stand in, and an edge says that a bot got from one cell to another. A state is
// a set of completed objectives. A node is a cell in a state, and keeps the best way there: the last of a
// chain of segments, each of which holds the inputs of one attempt.
#pragma once

#include "check/bot.h"

#include <scoria/world/snapshot.h>

#define SC_CHECK_CELL_WIDTH 1.0f  // m
#define SC_CHECK_CELL_HEIGHT 0.6f // m

typedef struct sc_bot_attempt {
    sc_bot_outcome outcome;
    sc_bot_inputs inputs;
    sc_snapshot *snapshot; // of its end, if that seemed to be a new node
} sc_bot_attempt;

typedef struct sc_check_segment {
    uint32_t parent; // or SC_ABSENT
    uint32_t tick;   // at its end
    sc_bot_inputs inputs;
    sc_snapshot *snapshot; // of its end, if one is kept
} sc_check_segment;

typedef struct sc_check_cell {
    sc_vec3 feet;
    sc_entity ground;
    uint32_t first_node; // the others follow by `next_here`
    uint32_t visits, escape_visits;
    bool way_out;  // the spawn is here, or an attempt from here got back there or finished
    bool intended; // an attempt that ended here met something marked `intended`
    bool safe;     // a way out can be reached; see sc_archive_find_safe_cells
} sc_check_cell;

typedef struct sc_check_node {
    uint32_t cell, state, next_here;
    uint32_t segment;
    float health;
    uint32_t visits;
} sc_check_node;

typedef struct sc_check_state {
    sc_objective_flags flags;
    uint32_t progress; // how many objectives are complete
    uint32_t first_node;
} sc_check_state;

typedef struct sc_check_edge {
    uint32_t from, to; // cells
} sc_check_edge;

// An attempt that fell out of the world.
typedef struct sc_check_fall {
    uint32_t segment;
    sc_vec3 ledge;
    sc_entity ground;
} sc_check_fall;

typedef struct sc_check_archive {
    sc_objectives objectives;
    sc_entity player;
    bool respawns;
    sc_snapshot *start;

    SC_ARRAY(sc_check_segment) segments;
    SC_ARRAY(sc_check_cell) cells;
    SC_ARRAY(sc_check_node) nodes;
    SC_ARRAY(sc_check_state) states;
    SC_ARRAY(sc_check_edge) edges;
    SC_ARRAY(sc_check_fall) falls;
    sc_map cell_numbers, node_numbers, state_numbers, edge_numbers, fall_numbers;
    sc_map killers; // the entities that have killed a bot outright

    sc_objective_flags achieved; // in any state
    uint32_t solution;           // a segment, or SC_ABSENT
    size_t snapshot_bytes;
    sc_coverage coverage;
} sc_check_archive;

sc_check_archive sc_archive_for(const sc_check_desc *desc);
void sc_archive_release(sc_check_archive *archive);

// These return an index, or SC_ABSENT.
uint32_t sc_archive_cell_at(const sc_check_archive *archive, sc_vec3 feet, sc_entity platform);
uint32_t sc_archive_node_at(const sc_check_archive *archive, uint32_t cell, uint32_t state);

bool sc_archive_has_node(const sc_check_archive *archive, const sc_bot_outcome *outcome);
bool sc_archive_is_killer(const sc_check_archive *archive, sc_entity entity);

// Falls are kept one to a grid square. Returns the index of the one `east` and `north` squares from the
// point's, or SC_ABSENT.
uint32_t sc_archive_fall_near(const sc_check_archive *archive, sc_vec3 point, int32_t east, int32_t north);

// Records an attempt that began in `cell` at the end of `segment`, or for SC_ABSENT at the start, and
// releases the attempt.
void sc_archive_add(sc_check_archive *archive, uint32_t segment, uint32_t cell, sc_bot_attempt *attempt);

// Takes ownership of the snapshot, and keeps it for as long as there is room.
void sc_archive_keep_snapshot(sc_check_archive *archive, uint32_t segment, sc_snapshot *snapshot);

// Restores the world to the end of the segment. Returns how many ticks had to be replayed.
uint32_t sc_archive_return_to(const sc_check_archive *archive, uint32_t segment, sc_world *world);

// All inputs from the start to the end of the segment, and a last one that releases every control.
sc_bot_inputs sc_archive_script_to(const sc_check_archive *archive, uint32_t segment);

// Sets `safe` in each cell from which a way out can be reached. A cell that has not been visited counts as
// safe.
void sc_archive_find_safe_cells(sc_check_archive *archive);
