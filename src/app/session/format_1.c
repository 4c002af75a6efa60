// Makes up for what a save in format 1 does not say, when it is loaded by name: which links were the level's,
// and which deaths the wiring had yet to hear of.
#include "app/session/session.h"

#include "gameplay/wiring/wiring.h"
#include "world/save/patch.h"
#include "world/store.h"

static bool same_target(sc_target a, sc_target b) { return a.aim == b.aim && sc_same_name(a.name, b.name); }

static bool same_clause(const sc_link *a, const sc_link *b) {
    return sc_same_name(a->event, b->event) && sc_same_name(a->action, b->action) &&
           same_target(a->target, b->target) && same_target(a->object, b->object) && a->number == b->number &&
           sc_same_name(a->text, b->text) && a->delay == b->delay;
}

// Once a link has fired, the save holds all the links of its sender. If those begin as the level's do, any
// further ones may come from sc_wire, and stay. Otherwise the level has changed, and its links replace them.
static void take_levels_links(sc_world *world, sc_entity sender, const sc_world *level) {
    const sc_list wanted = sc_read(level, sender, sc_wiring)->links;
    const sc_link *patched = sc_list_read(level, wanted, sc_link);
    sc_list *links = &sc_get(world, sender, sc_wiring)->links;
    bool is_unpatched = links->count >= wanted.count;
    for (uint32_t i = 0; is_unpatched && i < wanted.count; i++)
        is_unpatched = same_clause(&sc_list_read(world, *links, sc_link)[i], &patched[i]);
    if (is_unpatched) return;

    links->count = 0;
    for (uint32_t i = 0; i < wanted.count; i++) *sc_list_push(world, links, sc_link) = patched[i];
}

// Whether a link of the entity that waits for its death fired in the last tick.
static bool has_wiring_heard(const sc_world *world, sc_entity entity) {
    const sc_wiring *wiring = sc_read(world, entity, sc_wiring);
    for (uint32_t i = 0; wiring && i < wiring->links.count; i++) {
        const sc_link *link = &sc_list_read(world, wiring->links, sc_link)[i];
        if (sc_name_is(link->event, "death") && link->last_tick != sc_now(world)) return false;
    }
    return true;
}

// A death of the last tick is sent again if its wires have not fired. The killer is not known.
static void repeat_unheard_deaths(sc_world *world) {
    SC_EACH(world, entity, &sc_health_type, &sc_wiring_type) {
        const sc_health *health = sc_read(world, entity, sc_health);
        if (health->dead && health->dead_for <= 1 && !has_wiring_heard(world, entity))
            sc_send(world, sc_death, entity, SC_NO_ENTITY);
    }
    sc_backdate_events(world, sc_run_wiring);
}

static void resume(void *data, sc_world *world, const sc_patch *patch) {
    (void)data;
    if (patch->old_level) return;
    repeat_unheard_deaths(world);
    SC_EACH_EVEN_DISABLED(world, sender, &sc_wiring_type) {
        if (sc_has(patch->level, sender, sc_wiring)) take_levels_links(world, sender, patch->level);
    }
}

static const sc_store store = {.name = "format 1", .resume = resume};
const sc_part sc_format_1_part = {.name = "format 1", .stores = SC_STORES(&store)};
