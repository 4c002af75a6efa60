// Where an entity stands in this frame, and how tall it is.
#pragma once

#include <scoria/stage.h>

typedef struct sc_extent {
    sc_vec3 feet;
    float height, radius; // 0 for an empty
} sc_extent;

// By its character, or else by its meshes and those below it.
sc_extent sc_shown_body(const sc_stage *stage, sc_entity entity);

// The same, but as high as its sprite if it has one.
sc_extent sc_shown_extent(const sc_stage *stage, sc_entity entity);

// For a field whose 0 stands for a default.
static inline float sc_given_or(float value, float usual) { return value != 0 ? value : usual; }
