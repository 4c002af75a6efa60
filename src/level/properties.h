// Applies an object's custom properties to its entity.
#pragma once

#include "level/keys.h"

// What the add-on says about objects and scenes, in place of what the exporter drops.
#define SC_NOTE_INSTANCE "scoria.instance" // it is an instance of a collection
#define SC_NOTE_HELPER "scoria.helper"     // it is disabled in renders
#define SC_NOTE_SIZE "scoria.size"         // an empty's display size
#define SC_NOTE_EXPORTED \
    "scoria.exported"              // on the scene: the add-on wrote this file, so every instance is noted
#define SC_NOTE_BARE "scoria.bare" // on the scene, from the importer: Blender wrote no properties or lamps

// The text of the property with exactly this key, or NULL.
const char *sc_property_text(const sc_property *properties, const char *key);

// To start one, fill in the world, also that of the keys, the file and the finder.
typedef struct sc_setter {
    sc_world *world;
    const char *file; // for warnings
    sc_keys keys;
    sc_finder *finder; // for fields that name an object
    sc_arena texts;
} sc_setter;

// `entity` may be SC_WORLD_ENTITY, for the scene's. An error names the object, the property and the value.
// An instance's properties override those of the object inside it, so apply them after that object's.
bool sc_apply_properties(sc_setter *setter, sc_entity entity, const sc_property *properties, sc_error *error);

// Whether any of the properties adds a component or wiring.
bool sc_carries_components(sc_setter *setter, const sc_property *properties);

void sc_setter_release(sc_setter *setter);
