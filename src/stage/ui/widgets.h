// The widgets that the HUD and menus are painted with, in the theme's font and colours. Lengths are in
// pixels.
#pragma once

#include "stage/colors.h"
#include "stage/paint.h"
#include "stage/ui/host.h"
#include "stage/ui/rect.h"

#define SC_CENTER ((sc_vec2){0.5f, 0.5f})

sc_ui_rect sc_view_rect(const sc_stage *stage, const sc_view *view); // the whole screen for NULL

void sc_paint_box(sc_stage *stage, sc_ui_rect rect, float radius, sc_color color);
void sc_paint_rim(sc_stage *stage, sc_ui_rect rect, float radius, float width, sc_color color);

// Paints an image whose corners keep their shape, and whose sides stretch only along their length. `border`
// is in the image's pixels, each of which covers `scale` of the screen's.
void sc_paint_nine_slice(sc_stage *stage, const sc_canvas_rect *whole, float border, float scale);

// The bar fills rightward, or upward if it is higher than wide.
void sc_paint_bar(sc_stage *stage, sc_ui_rect rect, float radius, float share, sc_color color);

// The pixels for a line of text that is meant to be so many points high, or more if that is not legible.
float sc_line_height(const sc_stage *stage, float points);

sc_text_layout_desc sc_theme_text_layout(sc_stage *stage, float height);

// Paints text centred in the rectangle's height, and shrinks it if it is too wide.
void sc_paint_label(sc_stage *stage, sc_text_layout_desc layout, sc_ui_rect rect, const char *text);

// A plate with a key and some words, either of which may be missing: a prompt, or the face of a button.
typedef struct sc_badge {
    sc_ui_key key;
    const char *label;
    float height; // of its letters
} sc_badge;

sc_vec2 sc_measure_badge(sc_stage *stage, const sc_badge *badge);
void sc_paint_badge(sc_stage *stage, const sc_badge *badge, sc_ui_rect rect); // without the plate
