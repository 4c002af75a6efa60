// Duplicating a button and its door in Blender gives Button.001 and Door.001, but the new button still opens
// the old door. This file finds such mistakes: X.001 aims at Y, while Y.001 exists and nothing aims at it.
#include "gameplay/wiring/wiring.h"

#include "base/text.h"
#include "gameplay/objects.h"

// Where the ".001" of a duplicate begins, or else the end of the name.
static const char *suffix_of(const char *name) {
    const char *dot = strrchr(name, '.');
    bool numbered = dot && strlen(dot + 1) >= 3 && !dot[1 + strspn(dot + 1, "0123456789")];
    return numbered ? dot : name + strlen(name);
}

// The indices of all entities that some link aims at. It is filled only when a link looks wrong.
typedef struct aimed_at {
    sc_map entities, searches;
    bool filled;
} aimed_at;

static void note_entity(void *context, sc_entity entity) {
    sc_map_set(&((aimed_at *)context)->entities, entity.index, 1);
}

static void note_target(const sc_world *world, sc_entity sender, sc_target target, aimed_at *aimed) {
    if (target.aim == SC_AIM_SELF) return;
    if (target.aim == SC_AIM_PATTERN) {
        uint64_t search = sc_hash_word(target.name.hash, target.entity.index);
        if (sc_map_get(&aimed->searches, search) != SC_ABSENT) return;
        sc_map_set(&aimed->searches, search, 1);
    }
    sc_visit_targets(world, target, sender, SC_NO_ENTITY, note_entity, aimed);
}

static bool is_aimed_at(const sc_world *world, sc_entity entity, aimed_at *aimed) {
    if (!aimed->filled) {
        SC_EACH_EVEN_DISABLED(world, sender, &sc_wiring_type) {
            sc_list links = sc_read(world, sender, sc_wiring)->links;
            for (uint32_t i = 0; i < links.count; i++) {
                note_target(world, sender, sc_list_read(world, links, sc_link)[i].target, aimed);
                note_target(world, sender, sc_list_read(world, links, sc_link)[i].object, aimed);
            }
        }
        aimed->filled = true;
    }
    return sc_map_get(&aimed->entities, entity.index) != SC_ABSENT;
}

// The object with one name's stem and another's suffix, or none.
static sc_entity find_renumbered(sc_finder *finder, sc_entity asker, const char *stem, const char *suffix) {
    char *name = sc_format("%.*s%s", (int)(suffix_of(stem) - stem), stem, suffix_of(suffix));
    sc_found found = sc_finder_find(finder, asker, name);
    free(name);
    return found.count ? found.items[0] : SC_NO_ENTITY;
}

static bool aims_at(const sc_world *world, sc_entity sender, sc_entity object) {
    const sc_wiring *wiring = sc_read(world, sender, sc_wiring);
    for (uint32_t i = 0; wiring && i < wiring->links.count; i++) {
        const sc_link *link = &sc_list_read(world, wiring->links, sc_link)[i];
        if (sc_same(link->target.entity, object) || sc_same(link->object.entity, object)) return true;
    }
    return false;
}

static void check(sc_world *world, sc_finder *finder, sc_entity sender, sc_name event, sc_target target,
                  aimed_at *aimed) {
    if (target.aim != SC_AIM_OBJECT || !target.entity.generation) return;
    const char *own = sc_name_of(world, sender), *named = sc_text(world, target.name);
    if (strcmp(suffix_of(named), suffix_of(own)) >= 0) return; // a duplicate's number is the higher one

    // X.002 aimed at Y.001 is the same slip, if X.001 aims there too.
    if (*suffix_of(named) && !aims_at(world, find_renumbered(finder, sender, own, named), target.entity))
        return;

    sc_entity twin = find_renumbered(finder, sender, named, own);
    if (!twin.generation || is_aimed_at(world, twin, aimed)) return;
    sc_warn_about(
        world, sender, "wiring", NULL,
        "on.%s: it aims at \"%s\", and nothing aims at \"%.*s%s\"; was it duplicated with its old target?",
        sc_text(world, event), named, (int)(suffix_of(named) - named), named, suffix_of(own));
    note_entity(aimed, twin); // one slip, one warning
}

void sc_warn_of_duplicates(sc_world *world, sc_finder *finder, const sc_entity *entities, uint32_t count) {
    aimed_at aimed = {0};
    for (uint32_t i = 0; i < count; i++) {
        const sc_wiring *wiring = sc_read(world, entities[i], sc_wiring);
        for (uint32_t k = 0; wiring && k < wiring->links.count; k++) {
            const sc_link *link = &sc_list_read(world, wiring->links, sc_link)[k];
            check(world, finder, entities[i], link->event, link->target, &aimed);
            check(world, finder, entities[i], link->event, link->object, &aimed);
        }
    }
    sc_map_release(&aimed.entities);
    sc_map_release(&aimed.searches);
}
