// The layout of a menu in one frame. A menu is a column of blocks. A block is a row of widgets, or a list:
// several rows that scroll by themselves.
#pragma once

#include "base/memory.h"
#include "stage/ui/rect.h"

#include <scoria/stage/ui.h>

// In the menu layout's units.
enum { SC_MENU_ROW_HEIGHT = 46, SC_MENU_ROW_GAP = 6, SC_MENU_ROW_INDENT = 16, SC_MENU_PADDING = 24 };

enum { SC_LEAST_TARGET = 44 }; // dp: the least width and height of what a finger must hit

typedef enum sc_widget_kind {
    SC_WIDGET_TEXT,
    SC_WIDGET_BUTTON,
    SC_WIDGET_TOGGLE,
    SC_WIDGET_SLIDER,
    SC_WIDGET_FIELD,
    SC_WIDGET_CARD,
} sc_widget_kind;

// Its texts are good only until the frame ends.
typedef struct sc_widget {
    sc_widget_kind kind;
    const char *label, *value; // the value may be NULL
    float share;               // of the way along a slider; 0 or 1 for a toggle
    sc_card card;
    float height; // in pixels

    uint32_t block;
    sc_ui_rect rect;  // empty while it is scrolled out of sight
    sc_ui_rect track; // along which a slider's knob runs, or the box of a text field
} sc_widget;

// Which of a menu's blocks, or of a list's rows, are in sight.
typedef struct sc_menu_scroll {
    int32_t first; // input may take it out of range, until the next frame is arranged
    uint32_t shown, count;
    float pitch;            // pixels that a drag must go to scroll by one
    sc_ui_rect area;        // that they cover
    sc_ui_rect rail, thumb; // of the scroll bar; empty if all are in sight
} sc_menu_scroll;

typedef struct sc_menu_block {
    uint32_t begin, end; // its widgets
    uint32_t columns;
    uint32_t most_rows; // in sight
    float row_height;
    sc_menu_scroll scroll;
} sc_menu_block;

typedef struct sc_menu_layout {
    uint64_t id; // 0 if there is no menu
    sc_menu style;
    bool goes_back; // the menu has called sc_menu_back
    bool is_speech; // a dialogue box: its title is small, and its text starts at the left
    SC_ARRAY(sc_widget) widgets;
    SC_ARRAY(sc_menu_block) blocks;

    // The grid that is being filled, which is one column unless a game asks for more.
    uint32_t columns, list_rows;
    uint32_t grid_begin; // its first widget

    sc_ui_rect area;  // the safe area
    float unit;       // pixels: a point, or more in a small window, so that the menu stays legible
    float width;      // of a row
    float row_height; // of one that can be chosen
    float title_height;

    sc_ui_rect panel, title;
    sc_menu_scroll scroll;
} sc_menu_layout;

void sc_menu_layout_release(sc_menu_layout *page);
void sc_menu_layout_clear(sc_menu_layout *page); // leaves no menu, and keeps the memory

// Empties the layout, and sets its sizes. `point` is sc_point_size, and `dp` is sc_touch_unit.
void sc_menu_layout_begin(sc_menu_layout *page, const sc_menu *style, sc_ui_rect area, float point, float dp);

// The widgets that are added next fill so many columns. Unless `list_rows` is 0, they are a list.
void sc_menu_layout_set_grid(sc_menu_layout *page, uint32_t columns, uint32_t list_rows);
float sc_menu_layout_column_width(const sc_menu_layout *page, uint32_t columns);
sc_widget *sc_menu_layout_add(sc_menu_layout *page, const sc_widget *widget);

// Places the panel and its widgets. It scrolls as far as `before`, the same menu's last layout or NULL, or
// further to bring the widget `wanted` into sight unless that is SC_ABSENT.
void sc_menu_layout_arrange(sc_menu_layout *page, const sc_menu_layout *before, uint32_t wanted);

// ---- Moving the focus. A step is -1 or 1, and goes round the ends. Text is passed over

uint32_t sc_menu_layout_first_choice(const sc_menu_layout *page); // or SC_ABSENT

// The nearest widget in the row above or below, and the next in the same row. Either may be `from` itself.
uint32_t sc_menu_layout_step_down(const sc_menu_layout *page, uint32_t from, int32_t step);
uint32_t sc_menu_layout_step_across(const sc_menu_layout *page, uint32_t from, int32_t step);
