// Finding water, for the bodies and characters in it and for the navmesh.
#pragma once

#include "physics/scene/scene.h"
#include "world/store.h"

// The water on a vertical line.
typedef struct sc_water_column {
    sc_entity entity; // none if there is no water
    float surface, bottom;
    sc_water water; // with the current in world axes
} sc_water_column;

// Where a vertical line through the point enters and leaves a shape. Returns false if it misses.
bool sc_vertical_extent(const sc_shape *shape, sc_vec3 point, float *top, float *bottom);

// The water with the highest surface that reaches between `low` and `height` metres above it. Thread-safe.
sc_water_column sc_find_water(const sc_world *world, sc_vec3 low, float height, sc_layer_filter filter);

// Gives a level's water that is only a flat surface the depth of the ground under it.
void sc_deepen_flat_water(sc_world *world, sc_entity entity);

// Wakes the bodies in and around each water volume that has come, gone, moved or changed.
void sc_stir_water(sc_world *world);
bool sc_has_water(const sc_world *world); // as of that call
extern const sc_store sc_water_store;
