#include "world/save/entity_keys.h"

// Ranks count up from these. A path's hash is all but certain to be larger than either.
static const uint64_t FIRST_WITHOUT_PATH = 1, FIRST_SPAWNED = (uint64_t)1 << 32;

bool sc_was_spawned(uint64_t key) { return key >> 32 == FIRST_SPAWNED >> 32; }

void sc_entity_keys_add(sc_entity_keys *table, sc_entity entity, uint64_t key) {
    SC_EXTEND(table->keys, entity.index + 1);
    table->keys.items[entity.index] = key;
    sc_map_set(&table->indices, key, entity.index);
}

sc_entity_keys sc_entity_keys_of(const sc_world *world, const sc_world *start) {
    sc_entity_keys table = {.world = (sc_world *)world};
    uint64_t without_path = FIRST_WITHOUT_PATH, spawned = FIRST_SPAWNED;
    for (uint32_t index = 0; index < world->generations.count; index++) {
        sc_entity original = sc_entity_at(start, index), entity = sc_entity_at(world, index);
        const sc_label *label = sc_read(start, original, sc_label);
        uint64_t key = label ? label->path.hash : 0;
        if (original.generation && !key) key = without_path++;
        if (entity.generation)
            sc_entity_keys_add(&table, entity, sc_same(entity, original) ? key : spawned++);
    }
    return table;
}

void sc_entity_keys_release(sc_entity_keys *table) {
    SC_RELEASE(table->keys);
    sc_map_release(&table->indices);
}

uint64_t sc_key_of(const sc_entity_keys *table, sc_entity entity) {
    if (table->keys.count == 0) return (uint64_t)entity.generation << 32 | entity.index;
    bool is_listed = entity.index < table->keys.count && sc_lives(table->world, entity);
    return is_listed ? table->keys.items[entity.index] : 0;
}

sc_entity sc_entity_of(const sc_entity_keys *table, uint64_t key) {
    if (table->keys.count == 0) return (sc_entity){(uint32_t)key, (uint32_t)(key >> 32)};
    return sc_entity_at(table->world, sc_map_get(&table->indices, key));
}
