// Rectangles on the screen, for one frame: images, panels and the glyphs of text. Later ones cover earlier.
#pragma once

#include "stage/draw/quads.h"

// Lengths are in pixels, from the top left.
typedef struct sc_canvas_rect {
    sc_vec2 corner, size;
    sc_color color; // multiplies the image

    // All optional.
    sc_asset image;
    sc_vec4 uvs; // left, top, right and bottom; {0} is the whole image
    bool unfiltered;
    float angle;   // radians, counter-clockwise about its middle
    float radius;  // of its corners
    float outline; // if not 0, only a rim of this width is drawn
} sc_canvas_rect;

typedef struct sc_canvas_batch {
    sc_gfx_binding image;
    uint32_t count;
} sc_canvas_batch;

// Starts as {0}.
typedef struct sc_canvas {
    SC_ARRAY(sc_canvas_instance) instances;
    SC_ARRAY(sc_canvas_batch) runs;
} sc_canvas;

void sc_canvas_release(sc_canvas *canvas);
void sc_canvas_clear(sc_canvas *canvas);

// Adds a rectangle that is drawn with this texture, whatever its `image`.
void sc_canvas_add(sc_canvas *canvas, const sc_canvas_rect *rect, sc_gfx_texture texture);

// Moves all that is on `top` onto the canvas.
void sc_canvas_cover(sc_canvas *canvas, sc_canvas *top);

// Draws the canvas, within an open pass on the screen's target.
void sc_canvas_draw(const sc_canvas *canvas, sc_gfx *gfx, const sc_pipelines *pipelines, sc_vec2 screen_size);
