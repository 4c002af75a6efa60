// What the name of a custom property means: "Health.Max " is the field `max` of the component `health`.
#pragma once

#include "base/hash.h"
#include "base/memory.h"

#include <scoria/level.h>

typedef enum sc_key_kind {
    SC_KEY_FOREIGN,   // not the engine's, or misspelt
    SC_KEY_COMPONENT, // health
    SC_KEY_FIELD,     // health.max
    SC_KEY_WIRING,    // on.enter
    SC_KEY_ENABLED,
    SC_KEY_VISIBLE,
    SC_KEY_PREFAB,
} sc_key_kind;

// A property that is true or false, and is no component.
typedef struct sc_switch {
    const char *name;
    sc_key_kind kind;
    bool initial;
    const char *help;
} sc_switch;

enum { SC_SWITCH_COUNT = 3 };
extern const sc_switch sc_switches[SC_SWITCH_COUNT];

typedef struct sc_property_key {
    sc_key_kind kind;
    const sc_type *type; // of a component or field
    const sc_field *field;
    const char *event;     // of wiring, in lower case
    const char *complaint; // what to warn of, or NULL
    bool looks_bare;       // it is near the name of a component or switch, with no field
} sc_property_key;

// Remembers keys, since a level uses few, each many times. Starts as {.world = world}.
typedef struct sc_keys {
    const sc_world *world;
    sc_map indices;
    SC_ARRAY(sc_property_key) known;
    SC_ARRAY(const char *) spellings; // all that a key without its dot may have meant, once one is met
    sc_arena arena;
} sc_keys;

sc_property_key sc_keys_read(sc_keys *keys, const char *typed);
void sc_keys_release(sc_keys *keys);

// Whether a level can add the component. The engine's own bookkeeping is not offered, nor is a built-in
// component that a game's hides.
bool sc_is_offered(const sc_world *world, const sc_type *type);

bool sc_is_built_in(const sc_type *type);

// Whether it goes on the Blender scene, and never on an object.
bool sc_is_for_the_scene(const sc_type *type);

// The field that a value given to the bare component was probably meant for, or NULL.
const sc_field *sc_first_property(const sc_type *type);
