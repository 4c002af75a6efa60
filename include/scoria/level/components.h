// What the loader records about a level and its objects: where each came from, and its wiring as typed.
#pragma once

#include <scoria/scene.h>

// ---- Where it came from

// The node that an entity was made from. Joints that carry nothing do not become entities.
typedef struct sc_source {
    sc_asset model;
    uint32_t node;
    sc_entity root; // what sc_spawn_model returned; none in the level itself
} sc_source;
SC_DECLARE_TYPE(sc_source);

// Marks a collection instance, a prefab or a spawned model: names are looked for below it first.
SC_DECLARE_TYPE(sc_instance);

// Also marks an instance whose collection has one object at its root, with components. That object gets the
// instance's properties, and answers to its name.
SC_DECLARE_TYPE(sc_wrapper);

// What holds for the whole level. It is on SC_WORLD_ENTITY.
typedef struct sc_level {
    sc_color ambient;   // its alpha is 0 unless the level sets it
    float fog;          // density, per metre
    sc_color fog_color; // likewise
    float gravity;      // m/s², downward
    sc_asset music;
    sc_asset model;
    sc_vec3 lowest, highest; // the corners of its meshes' bounds; zero without any

    // A sky of the level's own, like Blender's world. It lights the level, unless `ambient` is set.
    sc_asset sky;       // an equirectangular panorama, with +X in its middle
    sc_color sky_color; // multiplies the panorama, or is the whole sky; its alpha is 0 while unset
    float sky_peak;     // for HDR: a pixel of linear value v stands for v × sky_peak ^ v (1)
} sc_level;
SC_DECLARE_TYPE(sc_level);

// ---- Wiring as it was typed, for the gameplay to read: on.enter = "Door: open"

// One `on.EVENT` property.
typedef struct sc_on_text {
    sc_name event; // in lower case
    sc_name text;
} sc_on_text;
SC_DECLARE_TYPE(sc_on_text);

// All that an object has, until sc_gameplay_part has read them.
typedef struct sc_on {
    sc_list texts; // of sc_on_text
} sc_on;
SC_DECLARE_TYPE(sc_on);
