// Duplicating a button and its door in Blender gives Button.001 and Door.001, but the new button still opens
// the old door. This finds such slips: X.001 aims at Y, while Y.001 exists and nothing aims at it.
#include "gameplay/wiring.h"

#include "base/text.h"
#include "gameplay/objects.h"

// Where the ".001" of a duplicate begins, or else the end of the name.
static const char *suffix_of(const char *name) {
    const char *dot = strrchr(name, '.');
    bool numbered = dot && strlen(dot + 1) >= 3 && !dot[1 + strspn(dot + 1, "0123456789")];
    return numbered ? dot : name + strlen(name);
}

// The indices of all entities that some link aims at. It is filled only if a suspect turns up.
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

static void check(sc_world *world, sc_finder *finder, sc_entity sender, sc_name event, sc_target target,
                  aimed_at *aimed) {
    if (target.aim != SC_AIM_OBJECT || !target.entity.generation) return;
    const char *own = sc_name_of(world, sender), *named = sc_text(world, target.name);
    if (strcmp(suffix_of(named), suffix_of(own)) >= 0) return; // a duplicate's number is the higher one

    char *twin = sc_format("%.*s%s", (int)(suffix_of(named) - named), named, suffix_of(own));
    sc_found found = sc_finder_find(finder, sender, twin);
    if (found.count && !is_aimed_at(world, found.items[0], aimed)) {
        sc_warn_about(
            world, sender, "wiring", twin,
            "on.%s: it aims at \"%s\", as its original may have done, and nothing aims at that one's duplicate",
            sc_text(world, event), named);
        note_entity(aimed, found.items[0]); // one slip, one warning
    }
    free(twin);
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
