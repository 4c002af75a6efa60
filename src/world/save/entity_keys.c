#include "world/save/entity_keys.h"

// Ranks count up from these. A path's hash is all but certain to be larger than either.
static const uint64_t FIRST_WITHOUT_PATH = 1, FIRST_SPAWNED = (uint64_t)1 << 32;

bool sc_was_spawned(uint64_t key) { return key >> 32 == FIRST_SPAWNED >> 32; }

void sc_roster_add(sc_entity_keys *roster, sc_entity entity, uint64_t key) {
    SC_EXTEND(roster->keys, entity.index + 1);
    roster->keys.items[entity.index] = key;
    sc_map_set(&roster->indices, key, entity.index);
}

sc_entity_keys sc_entity_keys_of(const sc_world *world, const sc_world *start) {
    sc_entity_keys roster = {.world = (sc_world *)world};
    uint64_t without_path = FIRST_WITHOUT_PATH, spawned = FIRST_SPAWNED;
    for (uint32_t index = 0; index < world->generations.count; index++) {
        sc_entity original = sc_entity_at(start, index), entity = sc_entity_at(world, index);
        const sc_label *label = sc_read(start, original, sc_label);
        uint64_t key = label ? label->path.hash : 0;
        if (original.generation && !key) key = without_path++;
        if (entity.generation) sc_roster_add(&roster, entity, sc_same(entity, original) ? key : spawned++);
    }
    return roster;
}

void sc_entity_keys_release(sc_entity_keys *roster) {
    SC_RELEASE(roster->keys);
    sc_map_release(&roster->indices);
}

uint64_t sc_key_of(const sc_entity_keys *roster, sc_entity entity) {
    if (roster->keys.count == 0) return (uint64_t)entity.generation << 32 | entity.index;
    bool is_listed = entity.index < roster->keys.count && sc_lives(roster->world, entity);
    return is_listed ? roster->keys.items[entity.index] : 0;
}

sc_entity sc_entity_of(const sc_entity_keys *roster, uint64_t key) {
    if (roster->keys.count == 0) return (sc_entity){(uint32_t)key, (uint32_t)(key >> 32)};
    return sc_entity_at(roster->world, sc_map_get(&roster->indices, key));
}
