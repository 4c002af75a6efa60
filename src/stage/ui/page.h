// A page is a menu as one frame shows it: its rows, and where they lie.
#pragma once

#include "base/memory.h"
#include "stage/ui/rect.h"

#include <scoria/stage/ui.h>

// In the page's units.
enum { SC_ROW_HEIGHT = 46, SC_ROW_GAP = 6, SC_ROW_INDENT = 16, SC_PAGE_PADDING = 24 };

typedef enum sc_row_kind { SC_ROW_TEXT, SC_ROW_BUTTON, SC_ROW_TOGGLE, SC_ROW_SLIDER } sc_row_kind;

typedef struct sc_row {
    sc_row_kind kind;
    const char *label, *value; // good only until the frame ends. The value may be NULL
    float share;               // of the way along a slider; 0 or 1 for a toggle
    float height;              // in pixels

    sc_rect rect;  // empty while it is scrolled out of sight
    sc_rect track; // along which a slider's knob runs
} sc_row;

typedef struct sc_page {
    uint64_t id; // 0 if there is no menu
    sc_menu style;
    bool goes_back; // it has asked for sc_menu_back
    SC_ARRAY(sc_row) rows;

    sc_vec2 screen;
    float unit;  // pixels: a point, or more in a small window, so that the menu stays legible
    float width; // of a row
    float title_height;

    sc_rect panel, title;
    uint32_t first, end; // the rows in sight
    sc_rect rail, thumb; // of the scroll bar; empty if all rows fit
} sc_page;

// Empties the page, and sets its unit and width. `point` is sc_point_size.
void sc_page_begin(sc_page *page, const sc_menu *style, sc_vec2 screen, float point);

// Places everything, with the rows from about `first` on in sight. It scrolls further to bring `wanted` in,
// unless that is SC_ABSENT.
void sc_page_lay_out(sc_page *page, int32_t first, uint32_t wanted);

// The nearest row that can be chosen, going by `step` from this one and round the ends; or SC_ABSENT.
uint32_t sc_page_next_choice(const sc_page *page, uint32_t row, int32_t step);
