#include "check/archive.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>

#define SNAPSHOT_ROOM ((size_t)256 << 20) // bytes. The arrays that hold them may take twice that
#define TUMBLE_SQUARE 2.0f                // m
#define HOME_RADIUS 1.0f                  // m from the spawn that count as being back
enum { QUICKER_BY = 30 };                 // ticks that a new way to a place must save

sc_archive sc_archive_for(const sc_check_desc *desc) {
    const sc_world *world = desc->worlds[0];
    sc_archive archive = {
        .things = sc_list_things(desc),
        .player = sc_find_player(world, 1),
        .start = sc_snapshot_create(),
        .solution = SC_ABSENT,
    };
    archive.respawns = sc_has(world, archive.player, sc_respawn);
    sc_snapshot_take(archive.start, world);
    return archive;
}

void sc_archive_release(sc_archive *archive) {
    SC_ITEMS(step, archive->steps) {
        SC_RELEASE(step->inputs);
        sc_snapshot_destroy(step->snapshot);
    }
    SC_RELEASE(archive->steps);
    SC_RELEASE(archive->spots);
    SC_RELEASE(archive->places);
    SC_RELEASE(archive->situations);
    SC_RELEASE(archive->passages);
    SC_RELEASE(archive->tumbles);
    sc_map_release(&archive->spot_numbers);
    sc_map_release(&archive->place_numbers);
    sc_map_release(&archive->situation_numbers);
    sc_map_release(&archive->passage_numbers);
    sc_map_release(&archive->tumble_numbers);
    sc_map_release(&archive->banes);
    sc_snapshot_destroy(archive->start);
    sc_things_release(&archive->things);
}

// ---- Looking up

static uint64_t pair(uint32_t a, uint32_t b) { return (uint64_t)a << 32 | b; }

static uint64_t spot_key(sc_vec3 feet, sc_entity vehicle) {
    const int32_t cell[] = {sc_floor(feet.x / SC_SPOT_WIDTH), sc_floor(feet.y / SC_SPOT_WIDTH),
                            sc_round(feet.z / SC_SPOT_HEIGHT), (int32_t)vehicle.index};
    return sc_hash_bytes(0, cell, sizeof cell);
}

static uint64_t tumble_key(sc_vec3 point, int32_t east, int32_t north) {
    return pair((uint32_t)(sc_floor(point.x / TUMBLE_SQUARE) + east),
                (uint32_t)(sc_floor(point.y / TUMBLE_SQUARE) + north));
}

uint32_t sc_spot_at(const sc_archive *archive, sc_vec3 feet, sc_entity vehicle) {
    return sc_map_get(&archive->spot_numbers, spot_key(feet, vehicle));
}

uint32_t sc_place_at(const sc_archive *archive, uint32_t spot, uint32_t situation) {
    return sc_map_get(&archive->place_numbers, pair(spot, situation));
}

static uint64_t situation_key(const sc_facts *facts) { return sc_hash_bytes(0, facts, sizeof *facts); }

bool sc_is_known_place(const sc_archive *archive, const sc_outcome *outcome) {
    uint32_t situation = sc_map_get(&archive->situation_numbers, situation_key(&outcome->facts));
    return sc_place_at(archive, sc_spot_at(archive, outcome->feet, outcome->vehicle), situation) != SC_ABSENT;
}

bool sc_is_bane(const sc_archive *archive, sc_entity entity) {
    return sc_map_get(&archive->banes, pair(entity.index, entity.generation)) != SC_ABSENT;
}

uint32_t sc_tumble_near(const sc_archive *archive, sc_vec3 point, int32_t east, int32_t north) {
    return sc_map_get(&archive->tumble_numbers, tumble_key(point, east, north));
}

// ---- Adding

// The key's number, which is `next` if it had none.
static uint32_t number_for(sc_map *numbers, uint64_t key, uint32_t next) {
    uint32_t number = sc_map_get(numbers, key);
    if (number != SC_ABSENT) return number;
    sc_map_set(numbers, key, next);
    return next;
}

static uint32_t add_step(sc_archive *archive, sc_step *step) {
    SC_PUSH(archive->steps, *step);
    step->inputs = (sc_bot_inputs){0};
    return archive->steps.count - 1;
}

static uint32_t add_spot(sc_archive *archive, const sc_outcome *outcome) {
    uint32_t count = archive->spots.count;
    uint32_t spot = number_for(&archive->spot_numbers, spot_key(outcome->feet, outcome->vehicle), count);
    if (spot == count) {
        sc_vec3 from_home = count ? sc_minus(outcome->feet, archive->spots.items[0].feet) : sc_splat(0);
        bool is_home = sc_length(from_home) < HOME_RADIUS && sc_abs(from_home.z) < SC_SPOT_HEIGHT / 2;
        SC_PUSH(archive->spots, (sc_spot){outcome->feet, outcome->ground, SC_ABSENT, .way_out = is_home});
    }
    archive->spots.items[spot].intended |= outcome->intended;
    return spot;
}

static uint32_t add_situation(sc_archive *archive, const sc_facts *facts) {
    uint32_t count = archive->situations.count;
    uint32_t situation = number_for(&archive->situation_numbers, situation_key(facts), count);
    if (situation == count)
        SC_PUSH(archive->situations, (sc_situation){*facts, sc_count_facts(facts), archive->places.count});
    return situation;
}

static void add_passage(sc_archive *archive, uint32_t from, uint32_t to) {
    uint32_t count = archive->passages.count;
    if (number_for(&archive->passage_numbers, pair(from, to), count) == count)
        SC_PUSH(archive->passages, (sc_passage){from, to});
}

static void add_place(sc_archive *archive, uint32_t from, const sc_outcome *outcome, sc_step *step) {
    uint32_t spot = add_spot(archive, outcome), situation = add_situation(archive, &outcome->facts);
    if (from != SC_ABSENT) add_passage(archive, from, spot);
    if (outcome->reversible) add_passage(archive, spot, from);

    uint32_t places = archive->places.count;
    uint32_t number = number_for(&archive->place_numbers, pair(spot, situation), places);
    if (number == places) {
        uint32_t *first = &archive->spots.items[spot].first_place;
        SC_PUSH(archive->places,
                (sc_place){spot, situation, *first, add_step(archive, step), outcome->health, 0});
        *first = number;
        return;
    }
    sc_place *place = &archive->places.items[number];
    bool quicker = outcome->tick + QUICKER_BY < archive->steps.items[place->step].tick;
    if (outcome->health > place->health || (outcome->health == place->health && quicker)) {
        place->step = add_step(archive, step);
        place->health = outcome->health;
    }
}

static void add_tumble(sc_archive *archive, const sc_outcome *outcome, sc_step *step) {
    uint32_t count = archive->tumbles.count;
    uint32_t number = number_for(&archive->tumble_numbers, tumble_key(outcome->brink, 0, 0), count);
    if (number < count && archive->steps.items[archive->tumbles.items[number].step].tick <= step->tick)
        return;
    SC_EXTEND(archive->tumbles, number + 1);
    archive->tumbles.items[number] = (sc_tumble){add_step(archive, step), outcome->brink, outcome->ground};
}

void sc_archive_add(sc_archive *archive, uint32_t step, uint32_t spot, sc_try *attempt) {
    const sc_outcome *outcome = &attempt->outcome;
    if (outcome->bane.generation)
        sc_map_set(&archive->banes, pair(outcome->bane.index, outcome->bane.generation), 0);
    for (size_t i = 0; i < SC_COUNT(outcome->facts.bits); i++)
        archive->achieved.bits[i] |= outcome->facts.bits[i];
    sc_ending ending = outcome->ending;
    if (spot != SC_ABSENT)
        archive->spots.items[spot].way_out |=
            ending == SC_FINISHED || ending == SC_FELL || (ending == SC_DIED && archive->respawns);

    sc_step next = {step, outcome->tick, attempt->inputs, NULL};
    uint32_t number = archive->steps.count;
    if (ending == SC_AT_REST) add_place(archive, spot, outcome, &next);
    if (ending == SC_FELL && !outcome->intended) add_tumble(archive, outcome, &next);
    if (ending == SC_FINISHED &&
        (archive->solution == SC_ABSENT || next.tick < archive->steps.items[archive->solution].tick))
        archive->solution = add_step(archive, &next);

    if (attempt->snapshot && number < archive->steps.count) {
        sc_keep_snapshot(archive, number, attempt->snapshot);
    } else {
        sc_snapshot_destroy(attempt->snapshot);
    }
    SC_RELEASE(next.inputs);
}

// When the room is used up, about every other snapshot goes. Those steps are then reached by replaying.
void sc_keep_snapshot(sc_archive *archive, uint32_t step, sc_snapshot *snapshot) {
    sc_snapshot **kept = &archive->steps.items[step].snapshot;
    if (*kept) {
        sc_snapshot_destroy(snapshot);
        return;
    }
    *kept = snapshot;
    archive->snapshot_bytes += sc_snapshot_size(snapshot);
    if (archive->snapshot_bytes < SNAPSHOT_ROOM) return;
    bool goes = false;
    SC_ITEMS(old, archive->steps) {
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
static sc_bot_inputs inputs_between(const sc_archive *archive, uint32_t ancestor, uint32_t step) {
    sc_bot_inputs inputs = {0};
    for (; step != ancestor; step = archive->steps.items[step].parent) {
        const sc_bot_inputs *part = &archive->steps.items[step].inputs;
        for (uint32_t i = part->count; i-- > 0;) SC_PUSH(inputs, part->items[i]);
    }
    for (uint32_t i = 0; i < inputs.count / 2; i++)
        SC_SWAP(inputs.items[i], inputs.items[inputs.count - 1 - i]);
    return inputs;
}

uint32_t sc_return_to(const sc_archive *archive, uint32_t step, sc_world *world) {
    const sc_step *steps = archive->steps.items;
    uint32_t kept = step;
    while (kept != SC_ABSENT && !steps[kept].snapshot) kept = steps[kept].parent;
    sc_snapshot_restore(kept == SC_ABSENT ? archive->start : steps[kept].snapshot, world);

    uint32_t ticks = steps[step].tick - sc_now(world);
    sc_bot_inputs inputs = inputs_between(archive, kept, step);
    for (uint32_t next = 0; sc_now(world) < steps[step].tick; sc_tick(world)) {
        if (next < inputs.count && inputs.items[next].tick == sc_now(world) + 1)
            sc_give_input(world, &archive->things.buttons, &inputs.items[next++]);
    }
    SC_RELEASE(inputs);
    return ticks;
}

sc_bot_inputs sc_script_to(const sc_archive *archive, uint32_t step) {
    sc_bot_inputs script = inputs_between(archive, SC_ABSENT, step);
    sc_bot_input last = {.tick = archive->steps.items[step].tick + 1, .yaw = SC_LAST(script).yaw};
    SC_PUSH(script, last);
    return script;
}

// ---- Safety spreads backward along the passages.

void sc_find_safe_spots(sc_archive *archive) {
    sc_spot *spots = archive->spots.items;
    uint32_t *first_into = SC_NEW(uint32_t, archive->spots.count); // lists of passages, counted from 1
    uint32_t *next_into = SC_NEW(uint32_t, archive->passages.count + 1);
    for (uint32_t i = 1; i <= archive->passages.count; i++) {
        uint32_t to = archive->passages.items[i - 1].to;
        next_into[i] = first_into[to];
        first_into[to] = i;
    }
    SC_ARRAY(uint32_t) open = {0};
    for (uint32_t i = 0; i < archive->spots.count; i++) {
        spots[i].safe = spots[i].way_out || spots[i].visits == 0;
        if (spots[i].safe) SC_PUSH(open, i);
    }
    while (open.count > 0) {
        for (uint32_t i = first_into[open.items[--open.count]]; i; i = next_into[i]) {
            uint32_t from = archive->passages.items[i - 1].from;
            if (!spots[from].safe) SC_PUSH(open, from);
            spots[from].safe = true;
        }
    }
    SC_RELEASE(open);
    free(first_into);
    free(next_into);
}
