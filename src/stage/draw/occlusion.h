// Screen-space ambient occlusion (SSAO), at half the picture's size, from a depth pass of its own.
#pragma once

#include "stage/draw/batches.h"

// Starts as {0}.
typedef struct sc_occlusion {
    uint32_t width, height;
    sc_gfx_texture depth, noisy, smooth;
} sc_occlusion;

// Makes the targets for a picture of this size.
void sc_occlusion_fit(sc_occlusion *occlusion, sc_gfx *gfx, uint32_t width, uint32_t height);

// Leaves a view's solid objects in `depth`, which water reads too. `rect` is the view's part of the picture,
// and what the view hides must be hidden in `batches`.
void sc_occlusion_draw_depth(const sc_occlusion *occlusion, sc_draw_context context, sc_batches *batches,
                             const sc_objects *objects, const sc_projection *projection, sc_gfx_rect rect);

// Then leaves in `smooth` how open each point of that view is.
void sc_occlusion_draw(const sc_occlusion *occlusion, sc_draw_context context,
                       const sc_projection *projection, sc_gfx_rect rect);
