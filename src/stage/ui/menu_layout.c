// Lays out a menu. One that is too long scrolls by whole rows, so nothing has to be clipped.
#include "stage/ui/menu_layout.h"

#include "base/text.h"

// In the menu layout's units.
static const float USUAL_WIDTH = 440;
static const float SCREEN_MARGIN = 20;
static const float RAIL_WIDTH = 6;
static const float TRACK_SHARE = 0.36f; // of a row
static const float VALUE_WIDTH = 58;    // kept for the number beside a slider

static const float LEGIBLE_UNIT = 0.6f; // pixels, which makes the letters 13 high
static const float TOUCH_UNIT = 0.75f;  // dp, which makes them 17 high

// A menu that is too wide shrinks as a whole, but on a touch screen it only gets narrower.
void sc_menu_layout_begin(sc_menu_layout *page, const sc_menu *style, sc_ui_rect area, float point,
                          float dp) {
    float width = style->width > 0 ? style->width : USUAL_WIDTH;
    float unit = sc_min(sc_max(point, LEGIBLE_UNIT), area.size.x / (width + 2 * SCREEN_MARGIN));
    unit = sc_max(unit, TOUCH_UNIT * dp);
    if (dp > 0) width = sc_min(width, area.size.x / unit - 2 * SCREEN_MARGIN);
    *page = (sc_menu_layout){
        .id = sc_name_for(style->title ? style->title : "").hash | 1,
        .style = *style,
        .rows = page->rows,
        .area = area,
        .unit = unit,
        .width = (width - 2 * SC_MENU_PADDING) * unit,
        .row_height = sc_max(SC_MENU_ROW_HEIGHT * unit, SC_LEAST_TARGET * dp - SC_MENU_ROW_GAP * unit),
    };
    page->rows.count = 0;
}

uint32_t sc_menu_layout_next_choice(const sc_menu_layout *page, uint32_t row, int32_t step) {
    uint32_t count = page->rows.count;
    for (uint32_t tried = 0; tried < count; tried++) {
        row = (row + count + (uint32_t)step) % count;
        if (page->rows.items[row].kind != SC_MENU_ROW_TEXT) return row;
    }
    return SC_ABSENT;
}

// ---- Which rows are in sight

static float height_of(const sc_menu_layout *page, uint32_t first, uint32_t end) {
    float height = 0;
    for (uint32_t i = first; i < end; i++)
        height += page->rows.items[i].height + (i > first ? SC_MENU_ROW_GAP * page->unit : 0);
    return height;
}

// The earliest row from which all up to `last` fit.
static uint32_t first_to_show(const sc_menu_layout *page, uint32_t last, float room) {
    uint32_t first = last;
    while (first > 0 && height_of(page, first - 1, last + 1) <= room) first--;
    return first;
}

// The text round a row comes along with it, as far as there is room.
static uint32_t first_to_reveal(const sc_menu_layout *page, uint32_t first, uint32_t wanted, float room) {
    uint32_t top = wanted, bottom = wanted;
    while (top > 0 && page->rows.items[top - 1].kind == SC_MENU_ROW_TEXT) top--;
    while (bottom + 1 < page->rows.count && page->rows.items[bottom + 1].kind == SC_MENU_ROW_TEXT) bottom++;
    uint32_t earliest = first_to_show(page, bottom, room);
    return SC_MAX(SC_MIN(first, top), SC_MIN(earliest, wanted));
}

static void choose_rows(sc_menu_layout *page, int32_t first, uint32_t wanted, float room) {
    uint32_t count = page->rows.count;
    if (count == 0) return;
    page->first = (uint32_t)SC_MAX(first, 0);
    if (wanted < count) page->first = first_to_reveal(page, page->first, wanted, room);
    uint32_t latest = first_to_show(page, count - 1, room);
    page->first = SC_MIN(page->first, latest);
    page->end = page->first + 1;
    while (page->end < count && height_of(page, page->first, page->end + 1) <= room) page->end++;
}

// ---- Where they lie

static void place_rows(sc_menu_layout *page, sc_vec2 corner) {
    for (uint32_t i = page->first; i < page->end; i++) {
        sc_menu_row *row = &page->rows.items[i];
        row->rect = sc_ui_rect_at(corner, sc_v2(0, 0), sc_v2(page->width, row->height));
        sc_ui_rect inside = sc_ui_rect_inset(row->rect, (SC_MENU_ROW_INDENT + VALUE_WIDTH) * page->unit, 0);
        row->track = sc_ui_rect_within(inside, sc_v2(1, 0), sc_v2(page->width * TRACK_SHARE, row->height));
        corner.y += row->height + SC_MENU_ROW_GAP * page->unit;
    }
}

static void place_scroll_bar(sc_menu_layout *page, sc_ui_rect list) {
    sc_vec2 beside = sc_v2(list.corner.x + list.size.x + SC_MENU_PADDING * page->unit / 2, list.corner.y);
    page->rail = sc_ui_rect_at(beside, sc_v2(0.5f, 0), sc_v2(RAIL_WIDTH * page->unit, list.size.y));
    float count = (float)page->rows.count, seen = (float)(page->end - page->first);
    page->thumb = sc_ui_rect_within(page->rail, sc_v2(0, (float)page->first / (count - seen)),
                                    sc_v2(page->rail.size.x, list.size.y * seen / count));
}

void sc_menu_layout_arrange(sc_menu_layout *page, int32_t first, uint32_t wanted) {
    float padding = SC_MENU_PADDING * page->unit, margin = SCREEN_MARGIN * page->unit;
    sc_ui_rect screen = sc_ui_rect_inset(page->area, margin, margin);
    float heading = page->title_height > 0 ? page->title_height + padding * 0.75f : 0;
    float room = screen.size.y - 2 * padding - heading;
    choose_rows(page, first, wanted, room);

    bool scrolls = page->end - page->first < page->rows.count;
    float height = scrolls ? sc_max(room, 0) : height_of(page, page->first, page->end);
    sc_vec2 anchor = sc_v2((page->style.side.x + 1) / 2, (page->style.side.y + 1) / 2);
    page->panel =
        sc_ui_rect_within(screen, anchor, sc_v2(page->width + 2 * padding, heading + height + 2 * padding));

    sc_ui_rect inside = sc_ui_rect_inset(page->panel, padding, padding);
    sc_ui_rect list = sc_ui_rect_within(inside, sc_v2(0, 1), sc_v2(page->width, height));
    page->title = sc_ui_rect_within(inside, sc_v2(0, 0), sc_v2(page->width, page->title_height));
    place_rows(page, list.corner);
    if (scrolls) place_scroll_bar(page, list);
}
