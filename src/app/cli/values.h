// Components and events as JSON, by their field tables. What one direction writes, the other reads.
#pragma once

#include "app/cli/json.h"
#include "world/input.h"

struct json_t;

// What traces and scripts call SC_WORLD_ENTITY.
#define SC_SCENE_NAME "Scene"

// Writes an entity's name in quotes; "#12" for one of that index without a name; null for none.
void sc_json_entity(sc_bytes *out, const sc_world *world, sc_entity entity);

void sc_json_value(sc_bytes *out, const sc_world *world, const sc_field *field, const void *value);
void sc_json_record(sc_bytes *out, const sc_world *world, const sc_type *type, const void *record);

// Writes an event like a record, with its "type" first.
void sc_json_event(sc_bytes *out, const sc_world *world, const sc_type *type, const void *event);

// Reads a number, or an array of `count` of them if that is above 1.
bool sc_floats_from_json(const struct json_t *json, float *numbers, uint32_t count, sc_error *error);

bool sc_whole_from_json(const struct json_t *json, double low, double high, int64_t *whole, sc_error *error);

// Whether the JSON is an event of this world. It changes nothing, and does not look for entities.
bool sc_check_json_event(const sc_world *world, struct json_t *json, sc_error *error);

// Adds an event that passed sc_check_json_event to a player's input. Fields left out have their defaults.
// Fails if it names an entity that is not there.
bool sc_add_json_message(sc_player_input *input, sc_world *world, struct json_t *json, sc_error *error);

// The key of an event's field: its name, unless that is "type", which is taken.
const char *sc_event_key(const sc_field *field);
