// Paints a menu and its widgets.
#include "stage/sprite_sheet.h"
#include "stage/ui/ui.h"
#include "stage/ui/widgets.h"

#include <math.h>

// ---- Text styles

// In the menu layout's units.
static const float TITLE_SIZE = 42, BARE_TITLE_SIZE = 64, LABEL_SIZE = 23, PARAGRAPH_SIZE = 20;
static const float SPEECH_SIZE = 25, CELL_LABEL_SIZE = 17, CARD_PADDING = 8;
static const float TRACK_HEIGHT = 6, KNOB_SIDE = 18;
static const sc_vec2 SWITCH_SIZE = {48, 26};

static const float BLINK_SECONDS = 1; // the period of a caret

static const sc_color SHADE = {0, 0, 0, 0.5f}; // over the picture behind a menu

static sc_text_layout_desc wrapped_layout(sc_stage *stage, const sc_menu_layout *page, float size,
                                          float width) {
    sc_text_layout_desc layout =
        sc_theme_text_layout(stage, (page->is_speech ? SPEECH_SIZE : size) * page->unit);
    layout.width = width;
    layout.align = page->is_speech ? 0 : 0.5f;
    layout.shadow = page->style.bare;
    return layout;
}

sc_text_layout_desc sc_menu_title_layout(sc_stage *stage, const sc_menu_layout *page) {
    sc_text_layout_desc layout =
        wrapped_layout(stage, page, page->style.bare ? BARE_TITLE_SIZE : TITLE_SIZE, page->width);
    if (page->is_speech) layout.color = sc_theme_of(stage)->accent;
    return layout;
}

sc_text_layout_desc sc_menu_text_layout(sc_stage *stage, const sc_menu_layout *page, uint32_t columns) {
    sc_text_layout_desc layout =
        wrapped_layout(stage, page, PARAGRAPH_SIZE, sc_menu_layout_column_width(page, columns));
    if (!page->style.bare && !page->is_speech) layout.color = sc_faded(layout.color, 0.75f);
    return layout;
}

// ---- Rows. Each control paints at the right of `inside`, and returns the width that it took.

static float paint_switch(sc_stage *stage, const sc_widget *row, sc_ui_rect inside, float unit) {
    const sc_theme *theme = sc_theme_of(stage);
    float radius = 2 * theme->radius * unit, border = (float)sc_round(3 * unit);
    sc_ui_rect body = sc_ui_rect_within(inside, sc_v2(1, 0.5f), sc_vec2_scaled(SWITCH_SIZE, unit));
    sc_ui_rect slot = sc_ui_rect_inset(body, border, border);
    sc_paint_box(stage, body, radius, row->share > 0 ? theme->accent : sc_faded(theme->text, 0.2f));
    sc_paint_box(stage, sc_ui_rect_within(slot, sc_v2(row->share, 0), sc_v2(slot.size.y, slot.size.y)),
                 radius, theme->text);
    return body.size.x;
}

static float paint_value(sc_stage *stage, const sc_widget *row, sc_ui_rect inside, float unit) {
    sc_text_layout_desc layout = sc_theme_text_layout(stage, PARAGRAPH_SIZE * unit);
    layout.align = 1;
    layout.color = sc_theme_of(stage)->accent;
    float width = sc_min(sc_measure_text(stage, &layout, row->value).x, inside.size.x * 0.6f);
    sc_paint_label(stage, layout, sc_ui_rect_within(inside, sc_v2(1, 0), sc_v2(width, inside.size.y)),
                   row->value);
    return width;
}

static float paint_slider(sc_stage *stage, const sc_widget *row, sc_ui_rect inside, float unit) {
    const sc_theme *theme = sc_theme_of(stage);
    float radius = 2 * theme->radius * unit;
    sc_ui_rect track =
        sc_ui_rect_within(row->track, SC_CENTER, sc_v2(row->track.size.x, TRACK_HEIGHT * unit));
    sc_vec2 knob = sc_ui_rect_point(track, sc_v2(row->share, 0.5f));
    sc_paint_box(stage, track, radius, sc_faded(theme->text, 0.2f));
    sc_paint_box(stage, (sc_ui_rect){track.corner, {track.size.x * row->share, track.size.y}}, radius,
                 theme->accent);
    sc_paint_box(stage, sc_ui_rect_at(knob, SC_CENTER, sc_v2(KNOB_SIDE * unit, KNOB_SIDE * unit)), radius,
                 theme->text);
    paint_value(stage, row, inside, unit);
    return inside.corner.x + inside.size.x - track.corner.x;
}

// The text starts further on, or ends sooner, where the box is too short for it.
static void paint_typed_text(sc_stage *stage, const sc_text_editor *editor, sc_text_layout_desc layout,
                             sc_ui_rect rect) {
    char *whole = sc_format("%.*s%s%s", (int)editor->caret, editor->text, editor->composition,
                            editor->text + editor->caret);
    uint32_t caret = editor->caret + (uint32_t)strlen(editor->composition), start = 0;
    char *before = sc_format("%.*s", (int)caret, whole);
    while (start < caret && sc_measure_text(stage, &layout, before + start).x > rect.size.x)
        start = sc_step_letter(before, start, 1);
    for (uint32_t end = (uint32_t)strlen(whole);
         end > caret && sc_measure_text(stage, &layout, whole + start).x > rect.size.x;) {
        end = sc_step_letter(whole, end, -1);
        whole[end] = '\0';
    }
    sc_paint_label(stage, layout, rect, whole + start);

    float x = sc_measure_text(stage, &layout, before + start).x, stroke = sc_max(layout.height / 12, 1);
    float unsettled = sc_min(sc_measure_text(stage, &layout, editor->composition).x, x);
    sc_vec2 foot = sc_v2(rect.corner.x + x, rect.corner.y + (rect.size.y + layout.height) / 2);
    sc_color accent = sc_theme_of(stage)->accent;
    sc_paint_box(stage, sc_ui_rect_at(foot, sc_v2(1, 1), sc_v2(unsettled, stroke)), 0, accent);
    if (fmod(sc_stage_seconds(stage), BLINK_SECONDS) < 0.7 * BLINK_SECONDS)
        sc_paint_box(stage, sc_ui_rect_at(foot, sc_v2(0, 1), sc_v2(stroke, layout.height)), 0, accent);
    free(before);
    free(whole);
}

// A field with no value shows the editor's text.
static float paint_field(sc_stage *stage, const sc_widget *row, float unit) {
    const sc_theme *theme = sc_theme_of(stage);
    sc_paint_box(stage, row->track, theme->radius * unit / 2, sc_faded(SHADE, 0.8f));
    sc_paint_rim(stage, row->track, theme->radius * unit / 2, unit, sc_faded(theme->text, 0.25f));
    sc_text_layout_desc layout = sc_theme_text_layout(stage, LABEL_SIZE * unit);
    sc_ui_rect inside = sc_ui_rect_inset(row->track, SC_MENU_ROW_INDENT * unit / 2, 0);
    if (row->value) {
        sc_paint_label(stage, layout, inside, row->value);
    } else {
        paint_typed_text(stage, &sc_ui_of(stage)->menu.editor, layout, inside);
    }
    return row->track.size.x;
}

static void paint_row(sc_stage *stage, const sc_widget *row, float unit) {
    float indent = sc_min(SC_MENU_ROW_INDENT * unit, row->rect.size.x / 10);
    sc_ui_rect inside = sc_ui_rect_inset(row->rect, indent, 0);
    sc_text_layout_desc layout = sc_theme_text_layout(stage, LABEL_SIZE * unit);
    float taken = 0;
    if (row->kind == SC_WIDGET_TOGGLE) {
        taken = paint_switch(stage, row, inside, unit);
    } else if (row->kind == SC_WIDGET_SLIDER) {
        taken = paint_slider(stage, row, inside, unit);
    } else if (row->kind == SC_WIDGET_FIELD) {
        taken = paint_field(stage, row, unit);
    } else if (row->value) {
        taken = paint_value(stage, row, inside, unit);
    } else {
        layout.align = 0.5f;
    }
    if (taken > 0) inside.size.x = sc_max(inside.size.x - taken - indent, 0);
    sc_paint_label(stage, layout, inside, row->label);
}

// ---- Cards

// Paints the image as large as fits, at an anchor of the room, and returns its width.
static float paint_card_image(sc_stage *stage, const sc_card *card, sc_ui_rect room, sc_vec2 anchor) {
    if (!card->image) return 0;
    sc_asset image = sc_stage_asset(stage, card->image);
    sc_sprite_sheet sheet = {sc_image_size(stage, image), card->columns, card->rows, card->pixelated};
    sc_vec2 cell = sc_sprite_sheet_cell_size(sheet);
    sc_ui_rect rect = sc_ui_rect_within(
        room, anchor, sc_vec2_scaled(cell, sc_min(room.size.x / cell.x, room.size.y / cell.y)));
    sc_paint_rect(stage,
                  &(sc_canvas_rect){rect.corner, rect.size, SC_WHITE, image,
                                    sc_sprite_sheet_cell(sheet, card->frame), .unfiltered = card->pixelated});
    return rect.size.x;
}

// In a grid: the image over the label, with the value in the corner.
static void paint_square_card(sc_stage *stage, const sc_widget *widget, sc_ui_rect inside, float unit) {
    sc_text_layout_desc layout = sc_theme_text_layout(stage, CELL_LABEL_SIZE * unit);
    sc_vec2 line = sc_v2(inside.size.x, layout.height);
    sc_ui_rect room = inside;
    if (*widget->label) room.size.y = sc_max(room.size.y - line.y, 0);
    paint_card_image(stage, &widget->card, room, SC_CENTER);
    layout.align = 0.5f;
    sc_paint_label(stage, layout, sc_ui_rect_within(inside, sc_v2(0, widget->card.image ? 1 : 0.5f), line),
                   widget->label);
    layout.height = line.y = LABEL_SIZE * unit;
    layout.align = 1;
    layout.shadow = true;
    if (widget->value) sc_paint_label(stage, layout, (sc_ui_rect){inside.corner, line}, widget->value);
}

// In a row of its own: the image at the left, and the label over the value beside it.
static void paint_wide_card(sc_stage *stage, const sc_widget *widget, sc_ui_rect inside, float unit) {
    sc_ui_rect room = {inside.corner, {inside.size.x / 3, inside.size.y}};
    float taken = paint_card_image(stage, &widget->card, room, sc_v2(0, 0.5f));
    taken += (taken > 0 ? SC_MENU_ROW_INDENT : CARD_PADDING) * unit;
    inside.corner.x += taken;
    inside.size.x = sc_max(inside.size.x - taken, 0);
    if (widget->value) inside.size.y /= 2;
    sc_paint_label(stage, sc_theme_text_layout(stage, LABEL_SIZE * unit), inside, widget->label);
    if (!widget->value) return;
    sc_text_layout_desc layout = sc_theme_text_layout(stage, PARAGRAPH_SIZE * unit);
    layout.color = sc_faded(layout.color, 0.65f);
    inside.corner.y += inside.size.y;
    sc_paint_label(stage, layout, inside, widget->value);
}

// ---- The whole menu

static void paint_background(sc_stage *stage, const sc_menu_input *input, uint32_t index) {
    const sc_theme *theme = sc_theme_of(stage);
    const sc_menu_layout *page = &input->page;
    const sc_widget *widget = &page->widgets.items[index];
    float radius = theme->radius * page->unit;
    sc_paint_box(stage, widget->rect, radius, page->style.bare ? theme->panel : sc_faded(theme->text, 0.06f));
    if (widget->card.marked) sc_paint_box(stage, widget->rect, radius, sc_faded(theme->accent, 0.3f));
    if (index != input->focus) return;
    sc_paint_box(stage, widget->rect, radius,
                 sc_faded(theme->accent, input->drag == SC_MENU_DRAG_WIDGET ? 0.35f : 0.16f));
    sc_paint_rim(stage, widget->rect, radius, 2 * page->unit, theme->accent);
}

static void paint_widget(sc_stage *stage, const sc_menu_input *input, uint32_t index) {
    const sc_menu_layout *page = &input->page;
    const sc_widget *widget = &page->widgets.items[index];
    uint32_t columns = page->blocks.items[widget->block].columns;
    if (widget->kind == SC_WIDGET_TEXT) {
        sc_paint_label(stage, sc_menu_text_layout(stage, page, columns), widget->rect, widget->label);
        return;
    }
    paint_background(stage, input, index);
    sc_ui_rect inside = sc_ui_rect_inset(widget->rect, CARD_PADDING * page->unit, CARD_PADDING * page->unit);
    if (widget->kind != SC_WIDGET_CARD) {
        paint_row(stage, widget, page->unit);
    } else if (columns > 1) {
        paint_square_card(stage, widget, inside, page->unit);
    } else {
        paint_wide_card(stage, widget, inside, page->unit);
    }
}

static void paint_scroll_bar(sc_stage *stage, const sc_menu_scroll *scroll, float radius) {
    if (scroll->rail.size.y == 0) return;
    sc_paint_box(stage, scroll->rail, radius, sc_faded(sc_theme_of(stage)->text, 0.1f));
    sc_paint_box(stage, scroll->thumb, radius, sc_faded(sc_theme_of(stage)->text, 0.5f));
}

static void paint_panel(sc_stage *stage, const sc_menu_layout *page, float radius) {
    const sc_theme *theme = sc_theme_of(stage);
    if (!page->style.modeless && !page->is_speech)
        sc_paint_box(stage, sc_menu_view_rect(stage, &page->style), 0, SHADE);
    if (!theme->image) {
        sc_paint_box(stage, page->panel, radius, theme->panel);
        sc_paint_rim(stage, page->panel, radius, page->unit, sc_faded(theme->text, 0.12f));
        return;
    }
    sc_canvas_rect frame = {page->panel.corner, page->panel.size, SC_WHITE,
                            .image = sc_stage_asset(stage, theme->image)};
    sc_paint_nine_slice(stage, &frame, theme->border, page->unit);
}

void sc_paint_menu(sc_stage *stage, const sc_menu_input *input) {
    const sc_menu_layout *page = &input->page;
    float radius = 2 * sc_theme_of(stage)->radius * page->unit;
    if (!page->style.bare) paint_panel(stage, page, radius);
    if (page->title_height > 0)
        sc_paint_label(stage, sc_menu_title_layout(stage, page), page->title, page->style.title);
    paint_scroll_bar(stage, &page->scroll, radius);
    SC_ITEMS(block, page->blocks) paint_scroll_bar(stage, &block->scroll, radius);
    for (uint32_t i = 0; i < page->widgets.count; i++) {
        if (page->widgets.items[i].rect.size.y > 0) paint_widget(stage, input, i);
    }
}
