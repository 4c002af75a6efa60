// Automatic doors: tells navigation which triggers are wired to open or remove something when they are
// entered.
#include "gameplay/wiring/wiring.h"

#include <scoria/level.h>
#include <scoria/physics.h>

typedef struct door_search {
    const sc_world *world;
    sc_automatic_door wired;
    bool removes; // the action takes its target away, and does not move it
    sc_door_visitor *visit;
    void *context;
} door_search;

static void report(door_search *search, sc_entity door) {
    search->wired.door = door;
    search->visit(search->context, &search->wired);
}

// An instance passes `open` on to its movers, as a doorway does to its two leaves.
static void visit_target(void *context, sc_entity target) {
    door_search *search = context;
    if (search->removes || sc_has(search->world, target, sc_mover)) {
        report(search, target);
    } else if (sc_has(search->world, target, sc_instance)) {
        SC_FAMILY(search->world, member, target) {
            if (sc_has(search->world, member, sc_mover)) report(search, member);
        }
    }
}

void sc_find_automatic_doors(const sc_world *world, sc_door_visitor *visit, void *context) {
    SC_EACH(world, trigger, &sc_trigger_type, &sc_wiring_type) {
        sc_list links = sc_read(world, trigger, sc_wiring)->links;
        for (uint32_t i = 0; i < links.count; i++) {
            const sc_link *link = &sc_list_read(world, links, sc_link)[i];
            if (!sc_name_is(link->event, "enter") && !sc_name_is(link->event, "occupied")) continue;
            bool removes = sc_name_is(link->action, "disable") || sc_name_is(link->action, "destroy");
            if (!removes && !sc_name_is(link->action, "open") && !sc_name_is(link->action, "toggle"))
                continue;
            door_search search = {
                world, {.trigger = trigger, .delay = (float)link->delay * SC_TICK}, removes, visit, context};
            sc_visit_targets(world, link->target, trigger, SC_NO_ENTITY, visit_target, &search);
        }
    }
}
