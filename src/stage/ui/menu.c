// Immediate-mode menus: the calls that build one, and its painting.
#include "stage/ui/ui.h"
#include "stage/ui/widgets.h"

// ---- Text styles

// In the menu layout's units.
static const float TITLE_SIZE = 42, BARE_TITLE_SIZE = 64, LABEL_SIZE = 23, PARAGRAPH_SIZE = 20;
static const float TRACK_HEIGHT = 6, KNOB_SIDE = 18;
static const sc_vec2 SWITCH_SIZE = {48, 26};

static const sc_color SHADE = {0, 0, 0, 0.5f}; // over the picture behind a menu

static sc_text_layout_desc centered_layout(sc_stage *stage, const sc_menu_layout *page, float size) {
    sc_text_layout_desc layout = sc_theme_text_layout(stage, size * page->unit);
    layout.width = page->width;
    layout.align = 0.5f;
    layout.shadow = page->style.bare;
    return layout;
}

static sc_text_layout_desc title_layout(sc_stage *stage, const sc_menu_layout *page) {
    return centered_layout(stage, page, page->style.bare ? BARE_TITLE_SIZE : TITLE_SIZE);
}

static sc_text_layout_desc paragraph_layout(sc_stage *stage, const sc_menu_layout *page) {
    sc_text_layout_desc layout = centered_layout(stage, page, PARAGRAPH_SIZE);
    if (!page->style.bare) layout.color = sc_faded(layout.color, 0.75f);
    return layout;
}

// ---- Rows. Each control paints at the right of `inside`, and returns the width that it took.

static float paint_switch(sc_stage *stage, const sc_menu_row *row, sc_ui_rect inside, float unit) {
    const sc_theme *theme = sc_theme_of(stage);
    float radius = 2 * theme->radius * unit, border = (float)sc_round(3 * unit);
    sc_ui_rect body = sc_ui_rect_within(inside, sc_v2(1, 0.5f), sc_vec2_scaled(SWITCH_SIZE, unit));
    sc_ui_rect slot = sc_ui_rect_inset(body, border, border);
    sc_paint_box(stage, body, radius, row->share > 0 ? theme->accent : sc_faded(theme->text, 0.2f));
    sc_paint_box(stage, sc_ui_rect_within(slot, sc_v2(row->share, 0), sc_v2(slot.size.y, slot.size.y)),
                 radius, theme->text);
    return body.size.x;
}

static float paint_value(sc_stage *stage, const sc_menu_row *row, sc_ui_rect inside, float unit) {
    sc_text_layout_desc layout = sc_theme_text_layout(stage, PARAGRAPH_SIZE * unit);
    layout.align = 1;
    layout.color = sc_theme_of(stage)->accent;
    float width = sc_min(sc_measure_text(stage, &layout, row->value).x, inside.size.x * 0.6f);
    sc_paint_label(stage, layout, sc_ui_rect_within(inside, sc_v2(1, 0), sc_v2(width, inside.size.y)),
                   row->value);
    return width;
}

static float paint_slider(sc_stage *stage, const sc_menu_row *row, sc_ui_rect inside, float unit) {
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

static void paint_row_background(sc_stage *stage, const sc_menu_input *input, uint32_t index) {
    const sc_theme *theme = sc_theme_of(stage);
    const sc_menu_layout *page = &input->page;
    sc_ui_rect rect = page->rows.items[index].rect;
    float radius = theme->radius * page->unit;
    sc_paint_box(stage, rect, radius, page->style.bare ? theme->panel : sc_faded(theme->text, 0.06f));
    if (index != input->focus) return;
    sc_paint_box(stage, rect, radius,
                 sc_faded(theme->accent, input->drag == SC_MENU_DRAG_ROW ? 0.35f : 0.16f));
    sc_paint_rim(stage, rect, radius, 2 * page->unit, theme->accent);
}

static void paint_row(sc_stage *stage, const sc_menu_row *row, float unit) {
    sc_ui_rect inside = sc_ui_rect_inset(row->rect, SC_MENU_ROW_INDENT * unit, 0);
    sc_text_layout_desc layout = sc_theme_text_layout(stage, LABEL_SIZE * unit);
    float taken = 0;
    if (row->kind == SC_MENU_ROW_TOGGLE) {
        taken = paint_switch(stage, row, inside, unit);
    } else if (row->kind == SC_MENU_ROW_SLIDER) {
        taken = paint_slider(stage, row, inside, unit);
    } else if (row->value) {
        taken = paint_value(stage, row, inside, unit);
    } else {
        layout.align = 0.5f;
    }
    if (taken > 0) inside.size.x = sc_max(inside.size.x - taken - SC_MENU_ROW_INDENT * unit, 0);
    sc_paint_label(stage, layout, inside, row->label);
}

// ---- Painting the whole menu

void sc_paint_menu(sc_stage *stage, const sc_menu_input *input) {
    const sc_theme *theme = sc_theme_of(stage);
    const sc_menu_layout *page = &input->page;
    float radius = 2 * theme->radius * page->unit;
    if (!page->style.bare) {
        sc_paint_box(stage, (sc_ui_rect){.size = sc_screen_pixels(stage)}, 0, SHADE);
        sc_paint_box(stage, page->panel, radius, theme->panel);
        sc_paint_rim(stage, page->panel, radius, page->unit, sc_faded(theme->text, 0.12f));
    }
    if (page->title_height > 0)
        sc_paint_label(stage, title_layout(stage, page), page->title, page->style.title);
    sc_paint_box(stage, page->rail, radius, sc_faded(theme->text, 0.1f));
    sc_paint_box(stage, page->thumb, radius, sc_faded(theme->text, 0.5f));

    for (uint32_t i = page->first; i < page->end; i++) {
        const sc_menu_row *row = &page->rows.items[i];
        if (row->kind == SC_MENU_ROW_TEXT) {
            sc_paint_label(stage, paragraph_layout(stage, page), row->rect, row->label);
        } else {
            paint_row_background(stage, input, i);
            paint_row(stage, row, page->unit);
        }
    }
}

// ---- The calls that build a menu. Each adds a row, and collects what the player did to that row

void sc_begin_menu(sc_stage *stage, const sc_menu *menu) {
    sc_ui *ui = sc_ui_of(stage);
    sc_menu_layout *page = &ui->page;
    sc_menu_layout_begin(page, menu, sc_safe_area(stage), sc_point_size(stage), sc_touch_unit(stage));
    if (!menu->title || !*menu->title) return;
    page->style.title = sc_arena_text(&ui->texts, menu->title);
    sc_text_layout_desc layout = title_layout(stage, page);
    page->title_height = sc_measure_text(stage, &layout, menu->title).y;
}

static sc_ui *ui_in_menu(const sc_stage *stage) {
    sc_ui *ui = sc_ui_of(stage);
    SC_ASSERT(ui->page.id, "call sc_begin_menu before the rows of a menu");
    return ui;
}

static sc_menu_row *add_row(sc_ui *ui, sc_menu_row_kind kind, const char *label) {
    SC_PUSH(ui->page.rows,
            (sc_menu_row){kind, sc_arena_text(&ui->texts, label), .height = ui->page.row_height});
    return &SC_LAST(ui->page.rows);
}

// Whether the action was made on the row that has just been added.
static bool is_for_last_row(const sc_ui *ui, const sc_menu_action *action) {
    return ui->page.id == ui->menu.page.id && action->row == ui->page.rows.count - 1;
}

bool sc_menu_option(sc_stage *stage, const char *label, const char *value) {
    sc_ui *ui = ui_in_menu(stage);
    add_row(ui, SC_MENU_ROW_BUTTON, label)->value = value ? sc_arena_text(&ui->texts, value) : NULL;
    SC_ITEMS(action, ui->menu.actions) {
        if (is_for_last_row(ui, action) && action->kind == SC_MENU_ACTION_CHOOSE) return true;
    }
    return false;
}

bool sc_menu_button(sc_stage *stage, const char *label) { return sc_menu_option(stage, label, NULL); }

bool sc_menu_toggle(sc_stage *stage, const char *label, bool *value) {
    sc_ui *ui = ui_in_menu(stage);
    sc_menu_row *row = add_row(ui, SC_MENU_ROW_TOGGLE, label);
    bool before = *value;
    SC_ITEMS(action, ui->menu.actions) {
        if (!is_for_last_row(ui, action)) continue;
        if (action->kind == SC_MENU_ACTION_CHOOSE) *value = !*value;
        if (action->kind == SC_MENU_ACTION_STEP) *value = action->amount > 0;
    }
    row->share = *value;
    return *value != before;
}

bool sc_menu_slider(sc_stage *stage, const char *label, float *value, float low, float high, float step) {
    SC_ASSERT(low < high && step > 0, "the slider \"%s\" needs low < high, and a step above 0", label);
    sc_ui *ui = ui_in_menu(stage);
    sc_menu_row *row = add_row(ui, SC_MENU_ROW_SLIDER, label);
    float before = *value;
    SC_ITEMS(action, ui->menu.actions) {
        bool slides = action->kind == SC_MENU_ACTION_SLIDE;
        if (!is_for_last_row(ui, action) || !(slides || action->kind == SC_MENU_ACTION_STEP)) continue;
        float wanted = slides ? sc_lerp(low, high, action->amount) : *value + action->amount * step;
        *value = sc_clamp(low + (float)sc_round((wanted - low) / step) * step, low, high);
    }
    row->share = sc_clamp((*value - low) / (high - low), 0, 1);
    row->value = sc_arena_format(&ui->texts, "%.5g", sc_abs(*value) < step / 1000 ? 0 : *value);
    return *value != before;
}

void sc_menu_text(sc_stage *stage, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = sc_format_list(format, arguments);
    va_end(arguments);

    sc_ui *ui = ui_in_menu(stage);
    sc_text_layout_desc layout = paragraph_layout(stage, &ui->page);
    add_row(ui, SC_MENU_ROW_TEXT, text)->height =
        sc_measure_text(stage, &layout, text).y + layout.height * 0.6f;
    free(text);
}

bool sc_menu_back(sc_stage *stage) {
    sc_ui *ui = ui_in_menu(stage);
    ui->page.goes_back = true;
    SC_ITEMS(action, ui->menu.actions) {
        if (ui->page.id == ui->menu.page.id && action->kind == SC_MENU_ACTION_BACK) return true;
    }
    return false;
}
