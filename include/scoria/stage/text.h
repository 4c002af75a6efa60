// Plain text on the screen, for this frame.
//
//     sc_draw_text(stage, &(sc_text_style){.anchor = {0.5f, 0.5f}, .size = 48}, "You win");
#pragma once

#include <scoria/stage/presenter.h>

// Lengths are in points, of which the screen's shorter side has 720, whatever its size in pixels.
typedef struct sc_text_style {
    // A place in the screen's safe area, and the same place on the text: {0, 0} is top left, and {1, 1}
    // bottom right.
    sc_vec2 anchor;
    sc_vec2 position; // from there, rightward and downward
    float size;       // the height of a line; 0 is 24. A phone enlarges small text
    float width;      // lines are broken to fit; 0 is the width of the screen
    sc_color color;   // {0} is the theme's (ui.h)
    const char *font; // a TrueType file among the game's assets; NULL is the theme's
    int32_t player;   // shown in this player's part of a split screen, if they are local
} sc_text_style;

// The text is UTF-8, and may hold line breaks.
void sc_draw_text(sc_stage *stage, const sc_text_style *style, const char *format, ...) SC_PRINTF(3);
