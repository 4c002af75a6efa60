#include "stage/ui/menu_paint.h"

#include "stage/ui/brush.h"

// In the page's units.
static const float TITLE_SIZE = 42, BARE_TITLE_SIZE = 64, LABEL_SIZE = 23, PARAGRAPH_SIZE = 20;
static const float TRACK_HEIGHT = 6, KNOB_SIDE = 18;
static const sc_vec2 SWITCH_SIZE = {48, 26};

static const sc_color SHADE = {0, 0, 0, 0.5f}; // over the picture behind a menu

static sc_text_layout_desc centered_lettering(sc_stage *stage, const sc_page *page, float size) {
    sc_text_layout_desc lettering = sc_theme_lettering(stage, size * page->unit);
    lettering.width = page->width;
    lettering.align = 0.5f;
    lettering.shadow = page->style.bare;
    return lettering;
}

sc_text_layout_desc sc_title_lettering(sc_stage *stage, const sc_page *page) {
    return centered_lettering(stage, page, page->style.bare ? BARE_TITLE_SIZE : TITLE_SIZE);
}

sc_text_layout_desc sc_paragraph_lettering(sc_stage *stage, const sc_page *page) {
    sc_text_layout_desc lettering = centered_lettering(stage, page, PARAGRAPH_SIZE);
    if (!page->style.bare) lettering.color = sc_faded(lettering.color, 0.75f);
    return lettering;
}

// ---- Rows. Each of these three paints at the right of `inside`, and returns the width that it took.

static float paint_switch(sc_stage *stage, const sc_row *row, sc_rect inside, float unit) {
    const sc_theme *theme = sc_theme_of(stage);
    float radius = 2 * theme->radius * unit, border = (float)sc_round(3 * unit);
    sc_rect body = sc_rect_within(inside, sc_v2(1, 0.5f), sc_vec2_scaled(SWITCH_SIZE, unit));
    sc_rect slot = sc_rect_inset(body, border, border);
    sc_paint_box(stage, body, radius, row->share > 0 ? theme->accent : sc_faded(theme->text, 0.2f));
    sc_paint_box(stage, sc_rect_within(slot, sc_v2(row->share, 0), sc_v2(slot.size.y, slot.size.y)), radius,
                 theme->text);
    return body.size.x;
}

static float paint_value(sc_stage *stage, const sc_row *row, sc_rect inside, float unit) {
    sc_text_layout_desc lettering = sc_theme_lettering(stage, PARAGRAPH_SIZE * unit);
    lettering.align = 1;
    lettering.color = sc_theme_of(stage)->accent;
    float width = sc_min(sc_measure_text(stage, &lettering, row->value).x, inside.size.x * 0.6f);
    sc_paint_label(stage, lettering, sc_rect_within(inside, sc_v2(1, 0), sc_v2(width, inside.size.y)),
                   row->value);
    return width;
}

static float paint_slider(sc_stage *stage, const sc_row *row, sc_rect inside, float unit) {
    const sc_theme *theme = sc_theme_of(stage);
    float radius = 2 * theme->radius * unit;
    sc_rect track = sc_rect_within(row->track, SC_CENTER, sc_v2(row->track.size.x, TRACK_HEIGHT * unit));
    sc_vec2 knob = sc_rect_point(track, sc_v2(row->share, 0.5f));
    sc_paint_box(stage, track, radius, sc_faded(theme->text, 0.2f));
    sc_paint_box(stage, (sc_rect){track.corner, {track.size.x * row->share, track.size.y}}, radius,
                 theme->accent);
    sc_paint_box(stage, sc_rect_at(knob, SC_CENTER, sc_v2(KNOB_SIDE * unit, KNOB_SIDE * unit)), radius,
                 theme->text);
    paint_value(stage, row, inside, unit);
    return inside.corner.x + inside.size.x - track.corner.x;
}

static void paint_plate(sc_stage *stage, const sc_menu_input *input, uint32_t index) {
    const sc_theme *theme = sc_theme_of(stage);
    const sc_page *page = &input->page;
    sc_rect rect = page->rows.items[index].rect;
    float radius = theme->radius * page->unit;
    sc_paint_box(stage, rect, radius, page->style.bare ? theme->panel : sc_faded(theme->text, 0.06f));
    if (index != input->focus) return;
    sc_paint_box(stage, rect, radius, sc_faded(theme->accent, input->grip == SC_GRIP_ROW ? 0.35f : 0.16f));
    sc_paint_rim(stage, rect, radius, 2 * page->unit, theme->accent);
}

static void paint_row(sc_stage *stage, const sc_row *row, float unit) {
    sc_rect inside = sc_rect_inset(row->rect, SC_ROW_INDENT * unit, 0);
    sc_text_layout_desc lettering = sc_theme_lettering(stage, LABEL_SIZE * unit);
    float taken = 0;
    if (row->kind == SC_ROW_TOGGLE) {
        taken = paint_switch(stage, row, inside, unit);
    } else if (row->kind == SC_ROW_SLIDER) {
        taken = paint_slider(stage, row, inside, unit);
    } else if (row->value) {
        taken = paint_value(stage, row, inside, unit);
    } else {
        lettering.align = 0.5f;
    }
    if (taken > 0) inside.size.x = sc_max(inside.size.x - taken - SC_ROW_INDENT * unit, 0);
    sc_paint_label(stage, lettering, inside, row->label);
}

// ---- The page

void sc_paint_menu(sc_stage *stage, const sc_menu_input *input) {
    const sc_theme *theme = sc_theme_of(stage);
    const sc_page *page = &input->page;
    float radius = 2 * theme->radius * page->unit;
    if (!page->style.bare) {
        sc_paint_box(stage, (sc_rect){.size = page->screen}, 0, SHADE);
        sc_paint_box(stage, page->panel, radius, theme->panel);
        sc_paint_rim(stage, page->panel, radius, page->unit, sc_faded(theme->text, 0.12f));
    }
    if (page->title_height > 0)
        sc_paint_label(stage, sc_title_lettering(stage, page), page->title, page->style.title);
    sc_paint_box(stage, page->rail, radius, sc_faded(theme->text, 0.1f));
    sc_paint_box(stage, page->thumb, radius, sc_faded(theme->text, 0.5f));

    for (uint32_t i = page->first; i < page->end; i++) {
        const sc_row *row = &page->rows.items[i];
        if (row->kind == SC_ROW_TEXT) {
            sc_paint_label(stage, sc_paragraph_lettering(stage, page), row->rect, row->label);
        } else {
            paint_plate(stage, input, i);
            paint_row(stage, row, page->unit);
        }
    }
}
