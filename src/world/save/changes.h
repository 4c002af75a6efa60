// How a world differs from its start, by name. This is the lasting part of a save, so what play never touched
// follows the level and the code as they are when the save is loaded.
//
//     changes:       u32 tick, u32 paused, u64 random state, then entities to the end
//     entity:        u64 key, u8 0 if it is gone, 1 if it differs, or 2 if it is listed whole;
//                    then a section of components
//     component:     its tag, u8 whether it is there, then a section of the fields that differ
//
//     start values:  entities, as the start had them: the fields that play changed, the whole transform and
//                    parent of each entity that it changed, and the prefabs whole
//     slots:         for each spawned entity, the u64 key of the start's entity whose index it took, or 0;
//                    then its index less the start's `end`, as i32
#pragma once

#include "world/save/entity_keys.h"

// `start_values` may be NULL.
void sc_write_changes(sc_bytes *changes, sc_bytes *start_values, const sc_entity_keys *now);
void sc_write_slots(sc_bytes *out, const sc_entity_keys *now);

// Both apply to the table's world, which is at its start, and return false for bytes that make no sense.
// `slots` is NULL for format 1, which has none.
bool sc_apply_changes(sc_reader in, const sc_reader *slots, sc_entity_keys *table);
bool sc_apply_start_values(sc_reader in, const sc_entity_keys *table);

// A line of text for each field, component and entity that differs.
void sc_describe_changes(sc_bytes *text, const sc_entity_keys *now, const sc_entity_keys *before);
