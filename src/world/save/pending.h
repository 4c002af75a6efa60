// What a world holds besides its components, by name: the events that some system has yet to read, and the
// records that stores keep (patch.h).
//
//     events:  u64 next serial, u64 first and u64 end of the last tick's serials, u64 oldest serial kept;
//              a section with, for each system, its i32 phase, its name and the u64 serial it has read up to;
//              then for each event its u64 serial and a record
//     record:  its tag, then a section of fields (fields.h)
#pragma once

#include "world/save/entity_keys.h"

void sc_write_events(sc_bytes *out, const sc_entity_keys *keys);
void sc_clear_events(sc_world *world);
bool sc_read_events(sc_reader in, const sc_entity_keys *keys); // false if they make no sense

void sc_write_kept_records(sc_bytes *out, const sc_entity_keys *keys, bool is_brief);
