#include "world/save/entity_keys.h"

#include "world/save/derived.h"
#include "world/serialize.h"

SC_TAG(sc_derived, "Made from a level object's data as the level loaded");

// Ranks count up from these. A path's hash is all but certain to be larger than any.
static const uint64_t FIRST_WITHOUT_PATH = 1, FIRST_SPAWNED = (uint64_t)1 << 32,
                      FIRST_STALE = (uint64_t)2 << 32;

// ---- The start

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

void sc_return_to_start(sc_world *world, const sc_bytes *start) {
    bool read = sc_deserialize_ecs(world, &(sc_reader){.next = start->items, .left = start->count});
    SC_ASSERT(read, "an sc_parent was changed by hand before sc_mark_start");
}

sc_world *sc_copy_start(const sc_world *world) {
    sc_world *start = sc_world_create(&(sc_world_desc){
        .types = world->types.items, .events = world->event_types.items, .library = world->library});
    SC_ITEMS(text, world->names.texts) sc_intern(start, *text);
    sc_return_to_start(start, &world->start);
    return start;
}

const sc_baseline *sc_baseline_of(const sc_world *world) {
    if (world->scratch->baseline) return world->scratch->baseline;
    sc_baseline *start = world->scratch->baseline = SC_NEW(sc_baseline, 1);
    start->world = sc_copy_start(world);
    start->keys = keys_at_start(start->world);
    start->hash = sc_hash_bytes(0, world->start.items, world->start.count);
    for (uint32_t index = 0; index < start->world->generations.count; index++) {
        if (start->keys[index]) sc_map_set(&start->indices, start->keys[index], index);
        if (start->world->generations.items[index]) start->end = index + 1;
    }
    return start;
}

void sc_forget_baseline(sc_world *world) {
    sc_baseline *start = world->scratch->baseline;
    if (!start) return;
    sc_world_destroy(start->world);
    sc_map_release(&start->indices);
    free(start->keys);
    free(start);
    world->scratch->baseline = NULL;
}

// ---- Keys

bool sc_was_spawned(uint64_t key) { return key >> 32 == FIRST_SPAWNED >> 32; }

sc_entity_keys sc_entity_keys_of(const sc_world *world, const sc_baseline *start) {
    sc_entity_keys table = {.world = (sc_world *)world, .start = start};
    for (uint32_t page = 0; page < world->alive.count; page++) {
        SC_BITS(bit, world->alive.items[page]) {
            uint32_t index = page * SC_PAGE + (uint32_t)bit;
            sc_entity entity = {index, world->generations.items[index]};
            if (!sc_lives(start->world, entity)) SC_PUSH(table.spawned, entity);
        }
    }
    return table;
}

void sc_entity_keys_release(sc_entity_keys *table) { SC_RELEASE(table->spawned); }

static uint32_t rank_of(const sc_entity_keys *table, sc_entity spawned) {
    uint32_t low = 0, high = table->spawned.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (table->spawned.items[middle].index < spawned.index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Index 0 is the world's own for ever, so with any odd generation above 1 it is a handle that never lives.
static sc_entity stale_handle(uint64_t number) { return (sc_entity){0, (uint32_t)number | 3}; }

static uint64_t word_for(sc_entity entity) { return (uint64_t)entity.generation << 32 | entity.index; }

uint64_t sc_key_of(const sc_entity_keys *table, sc_entity entity) {
    if (!table->start) return word_for(entity);
    if (entity.generation % 2 == 0) return 0;
    if (sc_lives(table->start->world, entity)) return table->start->keys[entity.index];
    if (sc_lives(table->world, entity)) return FIRST_SPAWNED + rank_of(table, entity);
    return FIRST_STALE + (entity.index ? stale_handle(sc_scramble(word_for(entity))) : entity).generation;
}

sc_entity sc_entity_of(const sc_entity_keys *table, uint64_t key) {
    if (!table->start || !key) return (sc_entity){(uint32_t)key, (uint32_t)(key >> 32)};
    if (sc_was_spawned(key) && (uint32_t)key < table->spawned.count)
        return table->spawned.items[(uint32_t)key];
    uint32_t index = sc_map_get(&table->start->indices, key);
    if (index != SC_ABSENT) return sc_entity_at(table->start->world, index);
    return stale_handle(key >> 32 == FIRST_STALE >> 32 ? key : sc_scramble(key));
}
