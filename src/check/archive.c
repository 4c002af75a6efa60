// The bots' archive: records attempts as a graph of cells and nodes, and restores the world to any node.
#include "check/archive.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>

#define SNAPSHOT_ROOM ((size_t)256 << 20) // bytes. The arrays that hold them may take twice that
#define FALL_SQUARE 2.0f                  // m
#define HOME_RADIUS 1.0f                  // m from the spawn that count as being back
enum { QUICKER_BY = 30 };                 // ticks that a new way to a node must save

sc_check_archive sc_archive_for(const sc_check_desc *desc) {
    const sc_world *world = desc->worlds[0];
    sc_check_archive archive = {
        .objectives = sc_list_objectives(desc),
        .player = sc_find_player(world, 1),
        .start = sc_snapshot_create(),
        .solution = SC_ABSENT,
    };
    archive.respawns = sc_has(world, archive.player, sc_respawn);
    sc_snapshot_take(archive.start, world);
    return archive;
}

void sc_archive_release(sc_check_archive *archive) {
    SC_ITEMS(segment, archive->segments) {
        SC_RELEASE(segment->inputs);
        sc_snapshot_destroy(segment->snapshot);
    }
    SC_RELEASE(archive->segments);
    SC_RELEASE(archive->cells);
    SC_RELEASE(archive->nodes);
    SC_RELEASE(archive->states);
    SC_RELEASE(archive->edges);
    SC_RELEASE(archive->falls);
    sc_map_release(&archive->cell_numbers);
    sc_map_release(&archive->node_numbers);
    sc_map_release(&archive->state_numbers);
    sc_map_release(&archive->edge_numbers);
    sc_map_release(&archive->fall_numbers);
    sc_map_release(&archive->killers);
    sc_snapshot_destroy(archive->start);
    sc_objectives_release(&archive->objectives);
}

// ---- Looking up

static uint64_t pair(uint32_t a, uint32_t b) { return (uint64_t)a << 32 | b; }

static uint64_t cell_key(sc_vec3 feet, sc_entity platform) {
    const int32_t cell[] = {sc_floor(feet.x / SC_CHECK_CELL_WIDTH), sc_floor(feet.y / SC_CHECK_CELL_WIDTH),
                            sc_round(feet.z / SC_CHECK_CELL_HEIGHT), (int32_t)platform.index};
    return sc_hash_bytes(0, cell, sizeof cell);
}

static uint64_t fall_key(sc_vec3 point, int32_t east, int32_t north) {
    return pair((uint32_t)(sc_floor(point.x / FALL_SQUARE) + east),
                (uint32_t)(sc_floor(point.y / FALL_SQUARE) + north));
}

uint32_t sc_archive_cell_at(const sc_check_archive *archive, sc_vec3 feet, sc_entity platform) {
    return sc_map_get(&archive->cell_numbers, cell_key(feet, platform));
}

uint32_t sc_archive_node_at(const sc_check_archive *archive, uint32_t cell, uint32_t state) {
    return sc_map_get(&archive->node_numbers, pair(cell, state));
}

static uint64_t state_key(const sc_objective_flags *flags) { return sc_hash_bytes(0, flags, sizeof *flags); }

bool sc_archive_has_node(const sc_check_archive *archive, const sc_bot_outcome *outcome) {
    uint32_t state = sc_map_get(&archive->state_numbers, state_key(&outcome->flags));
    return sc_archive_node_at(archive, sc_archive_cell_at(archive, outcome->feet, outcome->platform),
                              state) != SC_ABSENT;
}

bool sc_archive_is_killer(const sc_check_archive *archive, sc_entity entity) {
    return sc_map_get(&archive->killers, pair(entity.index, entity.generation)) != SC_ABSENT;
}

uint32_t sc_archive_fall_near(const sc_check_archive *archive, sc_vec3 point, int32_t east, int32_t north) {
    return sc_map_get(&archive->fall_numbers, fall_key(point, east, north));
}

// ---- Adding

// The key's number, which is `next` if it had none.
static uint32_t number_for(sc_map *numbers, uint64_t key, uint32_t next) {
    uint32_t number = sc_map_get(numbers, key);
    if (number != SC_ABSENT) return number;
    sc_map_set(numbers, key, next);
    return next;
}

static uint32_t add_segment(sc_check_archive *archive, sc_check_segment *segment) {
    SC_PUSH(archive->segments, *segment);
    segment->inputs = (sc_bot_inputs){0};
    return archive->segments.count - 1;
}

static uint32_t add_cell(sc_check_archive *archive, const sc_bot_outcome *outcome) {
    uint32_t count = archive->cells.count;
    uint32_t cell = number_for(&archive->cell_numbers, cell_key(outcome->feet, outcome->platform), count);
    if (cell == count) {
        sc_vec3 from_home = count ? sc_minus(outcome->feet, archive->cells.items[0].feet) : sc_splat(0);
        bool is_home = sc_length(from_home) < HOME_RADIUS && sc_abs(from_home.z) < SC_CHECK_CELL_HEIGHT / 2;
        SC_PUSH(archive->cells,
                (sc_check_cell){outcome->feet, outcome->ground, SC_ABSENT, .way_out = is_home});
    }
    archive->cells.items[cell].intended |= outcome->intended;
    return cell;
}

static uint32_t add_state(sc_check_archive *archive, const sc_objective_flags *flags) {
    uint32_t count = archive->states.count;
    uint32_t state = number_for(&archive->state_numbers, state_key(flags), count);
    if (state == count)
        SC_PUSH(archive->states,
                (sc_check_state){*flags, sc_count_objectives_done(flags), archive->nodes.count});
    return state;
}

static void add_edge(sc_check_archive *archive, uint32_t from, uint32_t to) {
    uint32_t count = archive->edges.count;
    if (number_for(&archive->edge_numbers, pair(from, to), count) == count)
        SC_PUSH(archive->edges, (sc_check_edge){from, to});
}

static void add_node(sc_check_archive *archive, uint32_t from, const sc_bot_outcome *outcome,
                     sc_check_segment *segment) {
    uint32_t cell = add_cell(archive, outcome), state = add_state(archive, &outcome->flags);
    if (from != SC_ABSENT) add_edge(archive, from, cell);
    if (outcome->reversible) add_edge(archive, cell, from);

    uint32_t nodes = archive->nodes.count;
    uint32_t number = number_for(&archive->node_numbers, pair(cell, state), nodes);
    if (number == nodes) {
        uint32_t *first = &archive->cells.items[cell].first_node;
        SC_PUSH(archive->nodes,
                (sc_check_node){cell, state, *first, add_segment(archive, segment), outcome->health, 0});
        *first = number;
        return;
    }
    sc_check_node *node = &archive->nodes.items[number];
    bool quicker = outcome->tick + QUICKER_BY < archive->segments.items[node->segment].tick;
    if (outcome->health > node->health || (outcome->health == node->health && quicker)) {
        node->segment = add_segment(archive, segment);
        node->health = outcome->health;
    }
}

static void add_fall(sc_check_archive *archive, const sc_bot_outcome *outcome, sc_check_segment *segment) {
    uint32_t count = archive->falls.count;
    uint32_t number = number_for(&archive->fall_numbers, fall_key(outcome->ledge, 0, 0), count);
    if (number < count && archive->segments.items[archive->falls.items[number].segment].tick <= segment->tick)
        return;
    SC_EXTEND(archive->falls, number + 1);
    archive->falls.items[number] =
        (sc_check_fall){add_segment(archive, segment), outcome->ledge, outcome->ground};
}

void sc_archive_add(sc_check_archive *archive, uint32_t segment, uint32_t cell, sc_bot_attempt *attempt) {
    const sc_bot_outcome *outcome = &attempt->outcome;
    if (outcome->killer.generation)
        sc_map_set(&archive->killers, pair(outcome->killer.index, outcome->killer.generation), 0);
    for (size_t i = 0; i < SC_COUNT(outcome->flags.bits); i++)
        archive->achieved.bits[i] |= outcome->flags.bits[i];
    sc_bot_ending ending = outcome->ending;
    if (cell != SC_ABSENT)
        archive->cells.items[cell].way_out |= ending == SC_BOT_FINISHED || ending == SC_BOT_FELL ||
                                              (ending == SC_BOT_DIED && archive->respawns);

    sc_check_segment next = {segment, outcome->tick, attempt->inputs, NULL};
    uint32_t number = archive->segments.count;
    if (ending == SC_BOT_AT_REST) add_node(archive, cell, outcome, &next);
    if (ending == SC_BOT_FELL && !outcome->intended) add_fall(archive, outcome, &next);
    if (ending == SC_BOT_FINISHED &&
        (archive->solution == SC_ABSENT || next.tick < archive->segments.items[archive->solution].tick))
        archive->solution = add_segment(archive, &next);

    if (attempt->snapshot && number < archive->segments.count) {
        sc_archive_keep_snapshot(archive, number, attempt->snapshot);
    } else {
        sc_snapshot_destroy(attempt->snapshot);
    }
    SC_RELEASE(next.inputs);
}

// When the memory budget is used up, every other snapshot is dropped. Those segments are then reached by
// replaying their inputs.
void sc_archive_keep_snapshot(sc_check_archive *archive, uint32_t segment, sc_snapshot *snapshot) {
    sc_snapshot **kept = &archive->segments.items[segment].snapshot;
    if (*kept) {
        sc_snapshot_destroy(snapshot);
        return;
    }
    *kept = snapshot;
    archive->snapshot_bytes += sc_snapshot_size(snapshot);
    if (archive->snapshot_bytes < SNAPSHOT_ROOM) return;
    bool goes = false;
    SC_ITEMS(old, archive->segments) {
        if (!old->snapshot) continue;
        goes = !goes;
        if (!goes) continue;
        archive->snapshot_bytes -= sc_snapshot_size(old->snapshot);
        sc_snapshot_destroy(old->snapshot);
        old->snapshot = NULL;
    }
}

// ---- Going back

// The inputs that lead from the end of `ancestor` to the end of `step`.
static sc_bot_inputs inputs_between(const sc_check_archive *archive, uint32_t ancestor, uint32_t segment) {
    sc_bot_inputs inputs = {0};
    for (; segment != ancestor; segment = archive->segments.items[segment].parent) {
        const sc_bot_inputs *part = &archive->segments.items[segment].inputs;
        for (uint32_t i = part->count; i-- > 0;) SC_PUSH(inputs, part->items[i]);
    }
    for (uint32_t i = 0; i < inputs.count / 2; i++)
        SC_SWAP(inputs.items[i], inputs.items[inputs.count - 1 - i]);
    return inputs;
}

uint32_t sc_archive_return_to(const sc_check_archive *archive, uint32_t segment, sc_world *world) {
    const sc_check_segment *segments = archive->segments.items;
    uint32_t kept = segment;
    while (kept != SC_ABSENT && !segments[kept].snapshot) kept = segments[kept].parent;
    sc_snapshot_restore(kept == SC_ABSENT ? archive->start : segments[kept].snapshot, world);

    uint32_t ticks = segments[segment].tick - sc_now(world);
    sc_bot_inputs inputs = inputs_between(archive, kept, segment);
    for (uint32_t next = 0; sc_now(world) < segments[segment].tick; sc_tick(world)) {
        if (next < inputs.count && inputs.items[next].tick == sc_now(world) + 1)
            sc_bot_apply_input(world, &archive->objectives.buttons, &inputs.items[next++]);
    }
    SC_RELEASE(inputs);
    return ticks;
}

sc_bot_inputs sc_archive_script_to(const sc_check_archive *archive, uint32_t segment) {
    sc_bot_inputs script = inputs_between(archive, SC_ABSENT, segment);
    sc_bot_input last = {.tick = archive->segments.items[segment].tick + 1, .yaw = SC_LAST(script).yaw};
    SC_PUSH(script, last);
    return script;
}

// ---- Safe cells, found by a search backward along the edges

void sc_archive_find_safe_cells(sc_check_archive *archive) {
    sc_check_cell *cells = archive->cells.items;
    uint32_t *first_into = SC_NEW(uint32_t, archive->cells.count); // lists of passages, counted from 1
    uint32_t *next_into = SC_NEW(uint32_t, archive->edges.count + 1);
    for (uint32_t i = 1; i <= archive->edges.count; i++) {
        uint32_t to = archive->edges.items[i - 1].to;
        next_into[i] = first_into[to];
        first_into[to] = i;
    }
    SC_ARRAY(uint32_t) open = {0};
    for (uint32_t i = 0; i < archive->cells.count; i++) {
        cells[i].safe = cells[i].way_out || cells[i].visits == 0;
        if (cells[i].safe) SC_PUSH(open, i);
    }
    while (open.count > 0) {
        for (uint32_t i = first_into[open.items[--open.count]]; i; i = next_into[i]) {
            uint32_t from = archive->edges.items[i - 1].from;
            if (!cells[from].safe) SC_PUSH(open, from);
            cells[from].safe = true;
        }
    }
    SC_RELEASE(open);
    free(first_into);
    free(next_into);
}
