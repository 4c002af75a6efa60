// The target cache: matches names against patterns, only in pages of entities where names have changed.
#include "nav/crowd/target_cache.h"

static void match_changed_names(sc_target_list *list, sc_world *world, sc_name name) {
    const sc_storage *labels = sc_storage_of(world, &sc_label_type);
    if (!sc_any_changed(labels, list->mark)) return;
    const char *pattern = sc_text(world, name);
    bool is_plain = !strchr(pattern, '*');
    SC_EXTEND(list->named, sc_page_count(world));
    for (uint32_t page = 0; page < list->named.count; page++) {
        if (!sc_page_changed(labels, page, list->mark)) continue;
        list->named.items[page] = 0;
        SC_BITS(bit, sc_page_members(labels, page)) {
            const sc_label *label = (const sc_label *)sc_page_values(labels, page) + bit;
            if (is_plain && !sc_same_name(label->name, name)) continue;
            sc_entity entity = sc_entity_at(world, page * SC_PAGE + (uint32_t)bit);
            if (sc_matches(pattern, sc_name_of(world, entity)))
                list->named.items[page] |= sc_bit_of((uint32_t)bit);
        }
    }
    list->mark = sc_take_change_mark(world);
}

void sc_target_cache_update(sc_target_cache *targets, sc_world *world, sc_mortality mortality,
                            sc_name pattern) {
    uint32_t place = sc_map_get(&targets->places, pattern.hash);
    if (place == SC_ABSENT) {
        place = targets->all.count;
        sc_map_set(&targets->places, pattern.hash, place);
        SC_PUSH(targets->all, (sc_target_list){0});
    }
    sc_target_list *list = &targets->all.items[place];
    if (list->round == targets->round) return;
    list->round = targets->round;
    match_changed_names(list, world, pattern);

    list->living.count = 0;
    for (uint32_t page = 0; page < list->named.count; page++) {
        SC_BITS(bit, list->named.items[page]) {
            sc_entity entity = sc_entity_at(world, page * SC_PAGE + (uint32_t)bit);
            const sc_transform *transform = sc_read(world, entity, sc_transform);
            if (!transform || sc_has_died(mortality, entity)) continue;
            SC_PUSH(list->living, (sc_target_candidate){entity, transform->position});
        }
    }
}

void sc_target_cache_release(sc_target_cache *targets) {
    SC_ITEMS(list, targets->all) {
        SC_RELEASE(list->named);
        SC_RELEASE(list->living);
    }
    SC_RELEASE(targets->all);
    sc_map_release(&targets->places);
}
