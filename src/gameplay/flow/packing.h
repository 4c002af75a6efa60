// A component as bytes that another world can read, even after a patch has changed the game's structs.
//
//     field:  its name, u8 sc_kind, then a section of values
//     value:  a section of fields for a record; the text of a name or an asset; a 0 for an entity, since a
//             handle means nothing in another world; or else its bytes, and for an enum also its name
#pragma once

#include "base/bytes.h"

#include <scoria/world.h>

void sc_pack_fields(sc_bytes *out, const sc_world *world, const sc_type *type, const void *value);

// A field that the bytes lack, or hold as another kind, keeps its value. So does a handle.
void sc_unpack_fields(sc_reader in, sc_world *world, const sc_type *type, void *value);
