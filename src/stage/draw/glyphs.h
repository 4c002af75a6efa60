// TrueType fonts, and an atlas of the glyphs in use, each drawn at the size it is shown.
#pragma once

#include "stage/draw/assets.h"

typedef struct sc_font sc_font;

// Lengths are in pixels. `corner` is from the pen, on the baseline.
typedef struct sc_glyph {
    sc_vec2 corner, size;
    sc_vec4 uvs;
} sc_glyph;

// Starts as {0}.
typedef struct sc_glyphs {
    sc_gfx_texture atlas;
    sc_map places;
    SC_ARRAY(sc_glyph) all;
    uint32_t x, y, shelf_height; // where the next one goes
    bool full;
} sc_glyphs;

// No font gives the built-in one, as does a missing or damaged font after a warning.
const sc_font *sc_font_of(sc_gpu_assets *assets, sc_asset font);

// For a line that is `height` high: where its baseline is, and how far the pen moves past a letter.
float sc_font_baseline(const sc_font *font, float height);
float sc_font_advance(const sc_font *font, float height, uint32_t codepoint, uint32_t next_codepoint);

// The glyph's size is zero if it is blank, or if the atlas has no room in this frame.
sc_glyph sc_glyph_of(sc_glyphs *glyphs, sc_gfx *gfx, const sc_font *font, float height, uint32_t codepoint);

void sc_glyphs_clear(sc_glyphs *glyphs); // between frames
void sc_glyphs_release(sc_glyphs *glyphs);
