// Encounters: steps through the phases of a fight, and tells when it is won.
#include <scoria/gameplay/encounter.h>

#include "gameplay/parts.h"

SC_TYPE(sc_encounter,
        "A fight whose phases are its children. Sends `clear` when the boss and foes are dead", //
        SC_PROP(boss, "Whose health the phases watch, if not this object's"),
        SC_PROP(foes, "A name or pattern: who else must die"),
        SC_PROP(running, "If not, it waits for `start`", .initial = {true}),
        SC_PROP(loop, "The first phase follows the last"), SC_FIELD(phase, "The present phase"),
        SC_FIELD(number, "Its number"), SC_FIELD(elapsed, "Ticks in it"));

SC_TYPE(sc_phase, "A stage of its parent's encounter. Sends `begin` and `end`", //
        SC_PROP(number, "Phases follow in order of this", .initial = {1}),
        SC_PROP(after, "It begins this many seconds after the phase before it",
                .range = {0, SC_MOST_SECONDS}),
        SC_PROP(health, "It begins when the boss is down to this fraction of its health", .range = {0, 1}));

SC_TYPE(sc_begin, "A phase begins; on the scene, the level does", //
        SC_FIELD(entity, "The phase"), SC_FIELD(other, "The boss"), SC_FIELD(number, "The phase's number"));
SC_TYPE(sc_end, "A phase ends", //
        SC_FIELD(entity, "The phase"), SC_FIELD(other, "The boss"), SC_FIELD(number, "The phase's number"));
SC_TYPE(sc_clear, "All the enemies of an encounter, or of a last wave, are dead", //
        SC_FIELD(entity, "The encounter or the waves"));

// Foes are looked for by name, which takes a pass over everything with health.
enum { TICKS_BETWEEN_SEARCHES = 10 };

static sc_entity boss_of(const sc_encounter *encounter, sc_entity entity) {
    return encounter->boss.generation ? encounter->boss : entity;
}

// Phases go by number, and those of one number by index.
static int64_t rank_of(const sc_world *world, sc_entity phase) {
    return (int64_t)sc_read(world, phase, sc_phase)->number * ((int64_t)1 << 32) + phase.index;
}

static sc_entity first_phase_above(const sc_world *world, sc_entity entity, int64_t rank) {
    sc_entity first = SC_NO_ENTITY;
    SC_CHILDREN(world, child, entity) {
        if (!sc_has(world, child, sc_phase) || rank_of(world, child) <= rank) continue;
        if (!first.generation || rank_of(world, child) < rank_of(world, first)) first = child;
    }
    return first;
}

static sc_entity next_phase(const sc_world *world, sc_entity entity, const sc_encounter *encounter) {
    if (!encounter->phase.generation) return first_phase_above(world, entity, INT64_MIN);
    int64_t rank = (int64_t)encounter->number * ((int64_t)1 << 32) + encounter->phase.index;
    sc_entity next = first_phase_above(world, entity, rank);
    return next.generation || !encounter->loop ? next : first_phase_above(world, entity, INT64_MIN);
}

static bool is_due(const sc_world *world, const sc_phase *phase, const sc_encounter *encounter,
                   sc_entity boss) {
    if (phase->after == 0 && phase->health == 0) return true;
    if (phase->after > 0 && encounter->elapsed >= sc_ticks_in(phase->after)) return true;
    const sc_health *health = sc_read(world, boss, sc_health);
    return phase->health > 0 && health && health->started && health->current <= phase->health * health->max;
}

void sc_enter_phase(sc_world *world, sc_entity entity, sc_entity phase) {
    sc_encounter *encounter = sc_get(world, entity, sc_encounter);
    sc_entity boss = boss_of(encounter, entity);
    if (encounter->phase.generation) sc_send(world, sc_end, encounter->phase, boss, encounter->number);

    encounter->phase = phase;
    encounter->number = phase.generation ? sc_read(world, phase, sc_phase)->number : 0;
    encounter->elapsed = 0;
    if (phase.generation) sc_send(world, sc_begin, phase, boss, encounter->number);
}

void sc_advance_encounter(sc_world *world, sc_entity entity) {
    sc_entity next = next_phase(world, entity, sc_read(world, entity, sc_encounter));
    if (next.generation) sc_enter_phase(world, entity, next);
}

// A disabled foe counts, because it may be waiting for a later phase.
static bool foes_remain(const sc_world *world, sc_name foes) {
    const char *pattern = sc_text(world, foes);
    SC_EACH_EVEN_DISABLED(world, entity, &sc_health_type) {
        if (sc_read(world, entity, sc_health)->dead) continue;
        if (sc_matches(pattern, sc_name_of(world, entity)) && !sc_in_prefab(world, entity)) return true;
    }
    return false;
}

static bool is_won(const sc_world *world, const sc_encounter *encounter, sc_entity entity) {
    const sc_health *health = sc_read(world, boss_of(encounter, entity), sc_health);
    if (health && !health->dead) return false;
    if (!encounter->foes.hash)
        return health || (encounter->boss.generation && !sc_exists(world, encounter->boss));
    return encounter->elapsed % TICKS_BETWEEN_SEARCHES == 0 && !foes_remain(world, encounter->foes);
}

void sc_run_encounters(sc_world *world) {
    SC_EACH(world, entity, &sc_encounter_type) {
        if (!sc_read(world, entity, sc_encounter)->running) continue;
        sc_encounter *encounter = sc_get(world, entity, sc_encounter);
        encounter->elapsed++;
        if (is_won(world, encounter, entity)) {
            encounter->running = false;
            sc_enter_phase(world, entity, SC_NO_ENTITY);
            sc_send(world, sc_clear, entity);
            continue;
        }
        sc_entity next = next_phase(world, entity, encounter);
        const sc_phase *phase = sc_read(world, next, sc_phase);
        if (phase && is_due(world, phase, encounter, boss_of(encounter, entity)))
            sc_enter_phase(world, entity, next);
    }
}
