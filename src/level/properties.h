// Applies an object's custom properties to its entity.
#pragma once

#include "level/keys.h"
#include "level/notes.h"

// The text of the property with exactly this key, or NULL.
const char *sc_property_text(const sc_property *properties, const char *key);

// Whether the object is parented to an instance in Blender, and so is not among the objects of its
// collection.
bool sc_is_outside_collection(const sc_world *world, sc_entity entity);

typedef struct sc_field_set {
    const sc_field *field;
    const sc_property *by;
} sc_field_set;

// To start one, fill in the world, also that of the keys, the file and the finder.
typedef struct sc_setter {
    sc_world *world;
    const char *file; // for warnings
    sc_keys keys;
    sc_finder *finder; // for fields that name an object
    sc_arena texts;

    // Of the object at hand.
    SC_ARRAY(const sc_type *) switched_off;
    SC_ARRAY(sc_field_set) fields_set;
    bool shares_collider; // it is an instance, whose collider properties are for the meshes in it
} sc_setter;

// `entity` may be SC_WORLD_ENTITY, for the scene's. An error names the object, the property and the value.
// An instance's properties override those of the object inside it, so apply them after that object's.
bool sc_apply_properties(sc_setter *setter, sc_entity entity, const sc_property *properties, sc_error *error);

// Whether any of the properties adds a component or wiring.
bool sc_carries_components(sc_setter *setter, const sc_property *properties);

void sc_setter_release(sc_setter *setter);
