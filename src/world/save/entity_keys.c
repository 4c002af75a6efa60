#include "world/save/entity_keys.h"

#include "world/save/derived.h"

SC_TAG(sc_derived, "Made from a level object's data as the level loaded");

// Ranks count up from these. A path's hash is all but certain to be larger than either.
static const uint64_t FIRST_WITHOUT_PATH = 1, FIRST_SPAWNED = (uint64_t)1 << 32;

bool sc_was_spawned(uint64_t key) { return key >> 32 == FIRST_SPAWNED >> 32; }

void sc_entity_keys_add(sc_entity_keys *table, sc_entity entity, uint64_t key) {
    SC_EXTEND(table->keys, entity.index + 1);
    table->keys.items[entity.index] = key;
    sc_map_set(&table->indices, key, entity.index);
}

static bool is_derived(const sc_world *start, sc_entity entity) {
    return sc_slot_for(start, &sc_derived_type)->storage && sc_has(start, entity, sc_derived);
}

static void add_derived_keys(const sc_world *start, uint64_t *keys) {
    sc_map taken = {0};
    for (uint32_t index = 0; index < start->generations.count; index++) {
        sc_entity entity = sc_entity_at(start, index), owner = entity;
        if (!is_derived(start, entity)) continue;
        while (is_derived(start, owner)) owner = sc_parent_of(start, owner);
        const sc_label *label = sc_read(start, entity, sc_label);
        uint64_t key =
            sc_hash_word(sc_hash_word(SC_GOLDEN_RATIO, keys[owner.index]), label ? label->name.hash : 0);
        while (sc_map_get(&taken, key) != SC_ABSENT) key = sc_hash_word(key, 1); // a namesake
        sc_map_set(&taken, key, index);
        keys[index] = key;
    }
    sc_map_release(&taken);
}

// The key of each entity of the start, by index. The caller frees them.
static uint64_t *keys_at_start(const sc_world *start) {
    uint64_t *keys = SC_NEW(uint64_t, start->generations.count), without_path = FIRST_WITHOUT_PATH;
    for (uint32_t index = 0; index < start->generations.count; index++) {
        sc_entity entity = sc_entity_at(start, index);
        if (!entity.generation || is_derived(start, entity)) continue;
        const sc_label *label = sc_read(start, entity, sc_label);
        keys[index] = label && label->path.hash ? label->path.hash : without_path++;
    }
    add_derived_keys(start, keys);
    return keys;
}

sc_entity_keys sc_entity_keys_of(const sc_world *world, const sc_world *start) {
    sc_entity_keys table = {.world = (sc_world *)world};
    uint64_t *start_keys = keys_at_start(start), spawned = FIRST_SPAWNED;
    for (uint32_t index = 0; index < world->generations.count; index++) {
        sc_entity original = sc_entity_at(start, index), entity = sc_entity_at(world, index);
        if (entity.generation)
            sc_entity_keys_add(&table, entity, sc_same(entity, original) ? start_keys[index] : spawned++);
    }
    free(start_keys);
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
