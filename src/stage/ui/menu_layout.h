// The layout of a menu in one frame: its rows and their rectangles.
#pragma once

#include "base/memory.h"
#include "stage/ui/rect.h"

#include <scoria/stage/ui.h>

// In the menu layout's units.
enum { SC_MENU_ROW_HEIGHT = 46, SC_MENU_ROW_GAP = 6, SC_MENU_ROW_INDENT = 16, SC_MENU_PADDING = 24 };

enum { SC_LEAST_TARGET = 44 }; // dp: the least width and height of what a finger must hit

typedef enum sc_menu_row_kind {
    SC_MENU_ROW_TEXT,
    SC_MENU_ROW_BUTTON,
    SC_MENU_ROW_TOGGLE,
    SC_MENU_ROW_SLIDER
} sc_menu_row_kind;

typedef struct sc_menu_row {
    sc_menu_row_kind kind;
    const char *label, *value; // good only until the frame ends. The value may be NULL
    float share;               // of the way along a slider; 0 or 1 for a toggle
    float height;              // in pixels

    sc_ui_rect rect;  // empty while it is scrolled out of sight
    sc_ui_rect track; // along which a slider's knob runs
} sc_menu_row;

typedef struct sc_menu_layout {
    uint64_t id; // 0 if there is no menu
    sc_menu style;
    bool goes_back; // the menu has called sc_menu_back
    SC_ARRAY(sc_menu_row) rows;

    sc_ui_rect area;  // the safe area
    float unit;       // pixels: a point, or more in a small window, so that the menu stays legible
    float width;      // of a row
    float row_height; // of one that can be chosen
    float title_height;

    sc_ui_rect panel, title;
    uint32_t first, end;    // the rows in sight
    sc_ui_rect rail, thumb; // of the scroll bar; empty if all rows fit
} sc_menu_layout;

// Empties the layout, and sets its sizes. `point` is sc_point_size, and `dp` is sc_touch_unit.
void sc_menu_layout_begin(sc_menu_layout *page, const sc_menu *style, sc_ui_rect area, float point, float dp);

// Places the panel and its rows, scrolled to about row `first`, or further to bring row `wanted` into sight
// unless that is SC_ABSENT.
void sc_menu_layout_arrange(sc_menu_layout *page, int32_t first, uint32_t wanted);

// The nearest row that can be chosen, going by `step` from this one and round the ends; or SC_ABSENT.
uint32_t sc_menu_layout_next_choice(const sc_menu_layout *page, uint32_t row, int32_t step);
