// Fields as bytes that stay readable when their struct changes:
//
//     field:  its name, then a section of values
//     value:  u8 sc_kind, then the number or vector; or the text of a name, asset or enum value;
//             or an entity's key; or for a record, a section of fields
#pragma once

#include "world/save/entity_keys.h"

// `owner` is the struct that holds the field.
void sc_write_field(sc_bytes *out, const sc_entity_keys *table, const sc_field *field, const void *owner);
void sc_write_fields(sc_bytes *out, const sc_entity_keys *table, const sc_type *type, const void *owner);

// Reads fields to the reader's end. One that the type no longer has is skipped. Numbers, vectors, arrays
// and lists convert among their own; any other change of kind leaves the field alone, with a warning.
void sc_read_fields(sc_reader *in, const sc_entity_keys *table, const sc_type *type, void *owner);
