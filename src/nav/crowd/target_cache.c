// Matches names against patterns, a page of entities at a time, and only where names have changed.
#include "nav/crowd/target_cache.h"

sc_mortality sc_mortality_of(const sc_world *world) {
    const sc_type *health = sc_find_type(world, "health");
    const sc_field *dead = health ? sc_find_field(health, "dead") : NULL;
    if (!dead || dead->kind != SC_KIND_BOOL) return (sc_mortality){0};
    return (sc_mortality){sc_storage_of(world, health), dead->offset};
}

static void match_changed_names(sc_roster *roster, sc_world *world, const char *pattern) {
    const sc_storage *labels = sc_storage_of(world, &sc_label_type);
    if (!sc_any_changed(labels, roster->mark)) return;
    SC_EXTEND(roster->named, sc_page_count(world));
    for (uint32_t page = 0; page < roster->named.count; page++) {
        if (!sc_page_changed(labels, page, roster->mark)) continue;
        roster->named.items[page] = 0;
        SC_BITS(bit, sc_page_members(labels, page)) {
            sc_entity entity = sc_entity_at(world, page * SC_PAGE + (uint32_t)bit);
            if (sc_matches(pattern, sc_name_of(world, entity)))
                roster->named.items[page] |= (uint64_t)1 << bit;
        }
    }
    roster->mark = sc_take_change_mark(world);
}

void sc_call_roster(sc_rosters *rosters, sc_world *world, sc_mortality mortality, sc_name pattern) {
    uint32_t place = sc_map_get(&rosters->places, pattern.hash);
    if (place == SC_ABSENT) {
        place = rosters->all.count;
        sc_map_set(&rosters->places, pattern.hash, place);
        SC_PUSH(rosters->all, (sc_roster){0});
    }
    sc_roster *roster = &rosters->all.items[place];
    if (roster->round == rosters->round) return;
    roster->round = rosters->round;
    match_changed_names(roster, world, sc_text(world, pattern));

    roster->living.count = 0;
    for (uint32_t page = 0; page < roster->named.count; page++) {
        SC_BITS(bit, roster->named.items[page]) {
            sc_entity entity = sc_entity_at(world, page * SC_PAGE + (uint32_t)bit);
            const sc_transform *transform = sc_read(world, entity, sc_transform);
            if (!transform || sc_has_died(mortality, entity)) continue;
            SC_PUSH(roster->living, (sc_candidate){entity, transform->position});
        }
    }
}

void sc_rosters_release(sc_rosters *rosters) {
    SC_ITEMS(roster, rosters->all) {
        SC_RELEASE(roster->named);
        SC_RELEASE(roster->living);
    }
    SC_RELEASE(rosters->all);
    sc_map_release(&rosters->places);
}
