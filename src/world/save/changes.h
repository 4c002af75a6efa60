// How one world differs from another, by name. Against the start, this is the lasting part of a save.
// So what play never touched follows the level and the code as they are when the save is loaded.
//
//     changes:    u32 tick, u32 paused, u64 random state, then entities to the end
//     entity:     u64 key, u8 whether it exists, then a section of components
//     component:  its tag, u8 whether it is there, then a section of the fields that differ
#pragma once

#include "world/save/entity_keys.h"

void sc_write_changes(sc_bytes *out, const sc_entity_keys *now, const sc_entity_keys *before);

// Applies changes to the table's world, which is at its start. False if they make no sense.
bool sc_apply_changes(sc_reader *in, sc_entity_keys *table);

// A line of text for each field, component and entity that differs.
void sc_describe_changes(sc_bytes *text, const sc_entity_keys *now, const sc_entity_keys *before);
