// How water looks: the material of its surface, and the view from under it. Both need the scene's depth.
#pragma once

#include "stage/draw/batches.h"

// What one view has to do with water.
typedef struct sc_water_view {
    bool sees_water;
    const sc_gpu_material *around; // of the water that the eye is in, or NULL
    float depth;                   // of the eye, in metres
} sc_water_view;

sc_water_view sc_look_for_water(const sc_world *world, const sc_objects *objects,
                                const sc_projection *projection);

// Tints all that an open pass has drawn, for an eye that is in water. `light` is what a white surface there
// shows.
void sc_draw_underwater(const sc_water_view *view, const sc_draw_context *context, sc_vec3 light);
