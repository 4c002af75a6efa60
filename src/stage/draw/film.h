// The pictures that a frame passes through: light is gathered in one, and developed into the screen's.
#pragma once

#include "stage/draw/pipelines.h"

#include <scoria/stage/look.h>

enum { SC_GLOW_LEVELS = 5 };

typedef struct sc_film_format {
    uint32_t screen_width, screen_height;
    uint32_t pixel_size; // how many of the screen's pixels one of the picture's is wide
    bool multisampled;
} sc_film_format;

// Starts as {0}.
typedef struct sc_film {
    sc_film_format format;
    uint32_t width, height; // of the picture
    sc_gfx_texture samples, depth, picture;
    sc_gfx_texture glow[SC_GLOW_LEVELS]; // each half the size of the one before
    sc_gfx_texture screen;
} sc_film;

// Makes new pictures if the screen's size or the look calls for them.
void sc_film_fit(sc_film *film, sc_gfx *gfx, uint32_t width, uint32_t height, const sc_look *look);

// The pass in which a view is drawn.
sc_gfx_pass sc_film_pass(const sc_film *film, bool is_first);

// Leaves a pass open on the screen, for what is drawn over the picture.
void sc_film_develop(const sc_film *film, sc_gfx *gfx, const sc_pipelines *pipelines, const sc_look *look);
