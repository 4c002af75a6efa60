// Progress: named numbers that outlast levels, and objects that wait for one.
#include <scoria/gameplay/flow.h>

#include "gameplay/parts.h"

SC_TYPE(sc_fact, "One piece of progress", //
        SC_FIELD(name, "What it is called"), SC_FIELD(value, "Its number"));
SC_TYPE(sc_progress, "What the player has achieved", //
        SC_FIELD_LIST(facts, sc_fact, "In the order first set", .record = &sc_fact_type),
        SC_FIELD(revision, "Grows with each change"));

SC_TYPE(sc_memory, "Sends `recall` once something is remembered, in this level or an earlier one", //
        SC_PROP(of, "The name that the action `remember` is given"),
        SC_FIELD(recalled, "It has sent `recall`"));
SC_TYPE(sc_recall, "What a memory waits for is part of the progress", SC_FIELD(entity, "The memory"));

static sc_fact *fact_named(const sc_world *world, const char *name) {
    const sc_progress *progress = sc_read(world, SC_WORLD_ENTITY, sc_progress);
    const sc_name wanted = sc_asset_named(name).name;
    for (uint32_t i = 0; progress && i < progress->facts.count; i++) {
        sc_fact *fact = &sc_list_get(world, progress->facts, sc_fact)[i];
        if (sc_same_name(fact->name, wanted)) return fact;
    }
    return NULL;
}

float sc_progress_of(const sc_world *world, const char *name) {
    const sc_fact *fact = fact_named(world, name);
    return fact ? fact->value : 0;
}

void sc_set_progress(sc_world *world, const char *name, float value) {
    SC_ASSERT(sc_is_finite(value), "the progress \"%s\" must be a finite number", name);
    if (sc_progress_of(world, name) == value) return;

    sc_progress *progress = sc_singleton(world, sc_progress);
    sc_fact *fact = fact_named(world, name);
    if (!fact) fact = sc_list_push(world, &progress->facts, sc_fact);
    *fact = (sc_fact){sc_intern(world, name), value};
    progress->revision++;
}

void sc_run_memories(sc_world *world) {
    SC_EACH(world, entity, &sc_memory_type) {
        const sc_memory *memory = sc_read(world, entity, sc_memory);
        if (memory->recalled || sc_progress_of(world, sc_text(world, memory->of)) == 0) continue;
        sc_get(world, entity, sc_memory)->recalled = true;
        sc_send(world, sc_recall, entity);
    }
}
