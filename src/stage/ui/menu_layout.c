// Lays out a menu. Menus and lists scroll by whole rows, so nothing has to be clipped.
#include "stage/ui/menu_layout.h"

#include "base/text.h"

// In the menu layout's units.
static const float USUAL_WIDTH = 440;
static const float SCREEN_MARGIN = 20;
static const float RAIL_WIDTH = 6;
static const float LIST_RAIL = 9, MENU_RAIL = 16; // from the rows to the middle of each kind of scroll bar
static const float VALUE_WIDTH = 58;              // kept for the number beside a slider

static const float TRACK_SHARE = 0.36f, FIELD_SHARE = 0.6f; // of a widget's width

static const float LEGIBLE_UNIT = 0.6f; // pixels, which makes the letters 13 high
static const float TOUCH_UNIT = 0.75f;  // dp, which makes them 17 high

enum { LEAST_LIST_ROWS = 2 }; // rather than show fewer, the whole menu scrolls

void sc_menu_layout_release(sc_menu_layout *page) {
    SC_RELEASE(page->widgets);
    SC_RELEASE(page->blocks);
}

void sc_menu_layout_clear(sc_menu_layout *page) {
    *page = (sc_menu_layout){.widgets = page->widgets, .blocks = page->blocks, .columns = 1};
    page->widgets.count = page->blocks.count = 0;
}

// A menu that is too wide shrinks as a whole, but on a touch screen it only gets narrower.
void sc_menu_layout_begin(sc_menu_layout *page, const sc_menu *style, sc_ui_rect area, float point,
                          float dp) {
    float width = style->width > 0 ? style->width : USUAL_WIDTH;
    float unit = sc_min(sc_max(point, LEGIBLE_UNIT), area.size.x / (width + 2 * SCREEN_MARGIN));
    unit = sc_max(unit, TOUCH_UNIT * dp);
    if (dp > 0) width = sc_min(width, area.size.x / unit - 2 * SCREEN_MARGIN);
    sc_menu_layout_clear(page);
    page->id = sc_name_for(style->title ? style->title : "").hash | 1;
    page->style = *style;
    page->area = area;
    page->unit = unit;
    page->width = (width - 2 * SC_MENU_PADDING) * unit;
    page->row_height = sc_max(SC_MENU_ROW_HEIGHT * unit, SC_LEAST_TARGET * dp - SC_MENU_ROW_GAP * unit);
}

// ---- Filling

static float gap_of(const sc_menu_layout *page) { return SC_MENU_ROW_GAP * page->unit; }

void sc_menu_layout_set_grid(sc_menu_layout *page, uint32_t columns, uint32_t list_rows) {
    page->columns = columns;
    page->list_rows = list_rows;
    page->grid_begin = page->widgets.count;
}

float sc_menu_layout_column_width(const sc_menu_layout *page, uint32_t columns) {
    return (page->width + gap_of(page)) / (float)columns - gap_of(page);
}

sc_widget *sc_menu_layout_add(sc_menu_layout *page, const sc_widget *widget) {
    uint32_t index = page->widgets.count, place = index - page->grid_begin;
    if (page->list_rows ? place == 0 : place % page->columns == 0) {
        SC_PUSH(page->blocks, (sc_menu_block){.begin = index,
                                              .columns = page->columns,
                                              .most_rows = SC_MAX(page->list_rows, 1)});
    }
    sc_menu_block *block = &SC_LAST(page->blocks);
    block->end = index + 1;
    block->row_height = sc_max(block->row_height, widget->height);
    block->scroll.count = (index - block->begin) / block->columns + 1;
    block->scroll.shown = SC_MIN(block->scroll.count, block->most_rows);
    SC_PUSH(page->widgets, *widget);
    SC_LAST(page->widgets).block = page->blocks.count - 1;
    return &SC_LAST(page->widgets);
}

// ---- Moving the focus

static const sc_menu_block *block_of(const sc_menu_layout *page, uint32_t widget) {
    return &page->blocks.items[page->widgets.items[widget].block];
}

static uint32_t column_of(const sc_menu_layout *page, uint32_t widget) {
    return (widget - block_of(page, widget)->begin) % block_of(page, widget)->columns;
}

// A row is known by its first widget.
static uint32_t row_of(const sc_menu_layout *page, uint32_t widget) {
    return widget - column_of(page, widget);
}

// As a share of the menu's width.
static float left_edge_of(const sc_menu_layout *page, uint32_t widget) {
    return (float)column_of(page, widget) / (float)block_of(page, widget)->columns;
}

static bool is_choice(const sc_menu_layout *page, uint32_t widget) {
    return page->widgets.items[widget].kind != SC_WIDGET_TEXT;
}

uint32_t sc_menu_layout_first_choice(const sc_menu_layout *page) {
    for (uint32_t i = 0; i < page->widgets.count; i++) {
        if (is_choice(page, i)) return i;
    }
    return SC_ABSENT;
}

static uint32_t next_choice(const sc_menu_layout *page, uint32_t from, int32_t step, bool in_same_row) {
    uint32_t count = page->widgets.count, next = from;
    do {
        next = (next + count + (uint32_t)step) % count;
    } while (next != from &&
             !(is_choice(page, next) && (row_of(page, next) == row_of(page, from)) == in_same_row));
    return next;
}

uint32_t sc_menu_layout_step_across(const sc_menu_layout *page, uint32_t from, int32_t step) {
    return next_choice(page, from, step, true);
}

uint32_t sc_menu_layout_step_down(const sc_menu_layout *page, uint32_t from, int32_t step) {
    uint32_t best = next_choice(page, from, step, false), row = row_of(page, best);
    float edge = left_edge_of(page, from);
    for (uint32_t i = row; i < page->widgets.count && row_of(page, i) == row; i++) {
        if (is_choice(page, i) &&
            sc_abs(left_edge_of(page, i) - edge) < sc_abs(left_edge_of(page, best) - edge))
            best = i;
    }
    return best;
}

// ---- What is in sight

// Of the blocks from `first` to before `end`.
static float height_of(const sc_menu_layout *page, uint32_t first, uint32_t end) {
    float height = 0;
    for (uint32_t i = first; i < end; i++)
        height +=
            (page->blocks.items[i].row_height + gap_of(page)) * (float)page->blocks.items[i].scroll.shown;
    return sc_max(height - gap_of(page), 0);
}

// Lists give up rows so that the rest of the menu stays in sight.
static void shorten_lists(sc_menu_layout *page, float room) {
    for (uint32_t i = 0; i < page->blocks.count; i++) {
        uint32_t *shown = &page->blocks.items[i].scroll.shown;
        while (*shown > LEAST_LIST_ROWS && height_of(page, 0, page->blocks.count) > room) --*shown;
        while (*shown > 1 && height_of(page, i, i + 1) > room) --*shown;
    }
}

static void scroll_list(sc_menu_block *list, int32_t first, uint32_t wanted) {
    int32_t shown = (int32_t)list->scroll.shown;
    if (wanted >= list->begin && wanted < list->end) {
        int32_t row = (int32_t)((wanted - list->begin) / list->columns);
        first = SC_MAX(SC_MIN(first, row), row - shown + 1);
    }
    list->scroll.first = SC_MAX(SC_MIN(first, (int32_t)list->scroll.count - shown), 0);
}

// The earliest block from which all up to `last` fit.
static uint32_t first_to_show(const sc_menu_layout *page, uint32_t last, float room) {
    uint32_t first = last;
    while (first > 0 && height_of(page, first - 1, last + 1) <= room) first--;
    return first;
}

static bool is_text(const sc_menu_layout *page, uint32_t block) {
    return !is_choice(page, page->blocks.items[block].begin);
}

// The text round a block comes along with it, as far as there is room.
static uint32_t first_to_reveal(const sc_menu_layout *page, uint32_t first, uint32_t wanted, float room) {
    uint32_t top = wanted, bottom = wanted;
    while (top > 0 && is_text(page, top - 1)) top--;
    while (bottom + 1 < page->blocks.count && is_text(page, bottom + 1)) bottom++;
    uint32_t earliest = first_to_show(page, bottom, room);
    return SC_MAX(SC_MIN(first, top), SC_MIN(earliest, wanted));
}

static void scroll_menu(sc_menu_layout *page, int32_t asked, uint32_t wanted, float room) {
    uint32_t count = page->blocks.count, first = (uint32_t)SC_MAX(asked, 0);
    if (count == 0) return;
    if (wanted < page->widgets.count)
        first = first_to_reveal(page, first, page->widgets.items[wanted].block, room);
    uint32_t latest = first_to_show(page, count - 1, room);
    first = SC_MIN(first, latest);
    uint32_t end = first + 1;
    while (end < count && height_of(page, first, end + 1) <= room) end++;
    page->scroll =
        (sc_menu_scroll){(int32_t)first, end - first, count, .pitch = page->row_height + gap_of(page)};
}

// ---- Where it lies

static void place_scroll_bar(const sc_menu_layout *page, sc_menu_scroll *scroll, sc_ui_rect area,
                             float offset) {
    scroll->area = area;
    if (scroll->shown == scroll->count) return;
    sc_vec2 beside = sc_v2(area.corner.x + area.size.x + offset * page->unit, area.corner.y);
    scroll->rail = sc_ui_rect_at(beside, sc_v2(0.5f, 0), sc_v2(RAIL_WIDTH * page->unit, area.size.y));
    float count = (float)scroll->count, shown = (float)scroll->shown;
    scroll->thumb = sc_ui_rect_within(scroll->rail, sc_v2(0, (float)scroll->first / (count - shown)),
                                      sc_v2(scroll->rail.size.x, area.size.y * shown / count));
}

static void place_widget(const sc_menu_layout *page, sc_widget *widget, sc_vec2 corner, sc_vec2 size) {
    widget->rect = sc_ui_rect_at(corner, sc_v2(0, 0), size);
    bool is_field = widget->kind == SC_WIDGET_FIELD;
    sc_ui_rect inside =
        is_field ? sc_ui_rect_inset(widget->rect, gap_of(page), gap_of(page))
                 : sc_ui_rect_inset(widget->rect, (SC_MENU_ROW_INDENT + VALUE_WIDTH) * page->unit, 0);
    float width = !is_field ? size.x * TRACK_SHARE : *widget->label ? size.x * FIELD_SHARE : inside.size.x;
    widget->track = sc_ui_rect_within(inside, sc_v2(1, 0), sc_v2(width, inside.size.y));
}

static void place_block(sc_menu_layout *page, sc_menu_block *block, sc_ui_rect area) {
    sc_vec2 size = sc_v2(sc_menu_layout_column_width(page, block->columns), block->row_height);
    block->scroll.pitch = size.y + gap_of(page);
    uint32_t first = block->begin + (uint32_t)block->scroll.first * block->columns;
    for (uint32_t i = 0; i < block->scroll.shown * block->columns && first + i < block->end; i++) {
        uint32_t row = i / block->columns, column = i % block->columns;
        sc_vec2 offset = sc_v2((float)column * (size.x + gap_of(page)), (float)row * block->scroll.pitch);
        place_widget(page, &page->widgets.items[first + i], sc_vec2_plus(area.corner, offset), size);
    }
    place_scroll_bar(page, &block->scroll, area, LIST_RAIL);
}

void sc_menu_layout_arrange(sc_menu_layout *page, const sc_menu_layout *before, uint32_t wanted) {
    float padding = SC_MENU_PADDING * page->unit, margin = SCREEN_MARGIN * page->unit;
    sc_ui_rect screen = sc_ui_rect_inset(page->area, margin, margin);
    float heading =
        page->title_height > 0 ? page->title_height + padding * (page->is_speech ? 0.2f : 0.75f) : 0;
    float room = screen.size.y - 2 * padding - heading;
    shorten_lists(page, room);
    for (uint32_t i = 0; i < page->blocks.count; i++) {
        bool was_there = before && i < before->blocks.count;
        scroll_list(&page->blocks.items[i], was_there ? before->blocks.items[i].scroll.first : 0, wanted);
    }
    scroll_menu(page, before ? before->scroll.first : 0, wanted, room);

    uint32_t first = (uint32_t)page->scroll.first, end = first + page->scroll.shown;
    float height = page->scroll.shown < page->scroll.count ? sc_max(room, 0) : height_of(page, first, end);
    sc_vec2 anchor = sc_v2((page->style.side.x + 1) / 2, (page->style.side.y + 1) / 2);
    page->panel =
        sc_ui_rect_within(screen, anchor, sc_v2(page->width + 2 * padding, heading + height + 2 * padding));

    sc_ui_rect inside = sc_ui_rect_inset(page->panel, padding, padding);
    sc_ui_rect area = sc_ui_rect_within(inside, sc_v2(0, 1), sc_v2(page->width, height));
    page->title = sc_ui_rect_within(inside, sc_v2(0, 0), sc_v2(page->width, page->title_height));
    place_scroll_bar(page, &page->scroll, area, MENU_RAIL);
    for (uint32_t i = first; i < end; i++) {
        area.size.y = height_of(page, i, i + 1);
        place_block(page, &page->blocks.items[i], area);
        area.corner.y += area.size.y + gap_of(page);
    }
}
