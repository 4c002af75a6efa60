// The calls that make a menu. Each adds a row to this frame's page, and collects what was done to that row.
#include "stage/ui/brush.h"
#include "stage/ui/menu_paint.h"
#include "stage/ui/state.h"

void sc_begin_menu(sc_stage *stage, const sc_menu *menu) {
    sc_ui *ui = sc_ui_of(stage);
    sc_page *page = &ui->page;
    sc_page_begin(page, menu, sc_screen_pixels(stage), sc_point_size(stage));
    if (!menu->title || !*menu->title) return;
    page->style.title = sc_arena_text(&ui->texts, menu->title);
    sc_text_layout_desc lettering = sc_title_lettering(stage, page);
    page->title_height = sc_measure_text(stage, &lettering, menu->title).y;
}

static sc_ui *ui_in_menu(const sc_stage *stage) {
    sc_ui *ui = sc_ui_of(stage);
    SC_ASSERT(ui->page.id, "call sc_begin_menu before the rows of a menu");
    return ui;
}

static sc_row *add_row(sc_ui *ui, sc_row_kind kind, const char *label) {
    SC_PUSH(ui->page.rows,
            (sc_row){kind, sc_arena_text(&ui->texts, label), .height = SC_ROW_HEIGHT * ui->page.unit});
    return &SC_LAST(ui->page.rows);
}

// Whether it was made on the row that has just been added.
static bool is_for_last_row(const sc_ui *ui, const sc_gesture *gesture) {
    return ui->page.id == ui->menu.page.id && gesture->row == ui->page.rows.count - 1;
}

bool sc_menu_option(sc_stage *stage, const char *label, const char *value) {
    sc_ui *ui = ui_in_menu(stage);
    add_row(ui, SC_ROW_BUTTON, label)->value = value ? sc_arena_text(&ui->texts, value) : NULL;
    SC_ITEMS(gesture, ui->menu.gestures) {
        if (is_for_last_row(ui, gesture) && gesture->kind == SC_GESTURE_CHOOSE) return true;
    }
    return false;
}

bool sc_menu_button(sc_stage *stage, const char *label) { return sc_menu_option(stage, label, NULL); }

bool sc_menu_toggle(sc_stage *stage, const char *label, bool *value) {
    sc_ui *ui = ui_in_menu(stage);
    sc_row *row = add_row(ui, SC_ROW_TOGGLE, label);
    bool before = *value;
    SC_ITEMS(gesture, ui->menu.gestures) {
        if (!is_for_last_row(ui, gesture)) continue;
        if (gesture->kind == SC_GESTURE_CHOOSE) *value = !*value;
        if (gesture->kind == SC_GESTURE_STEP) *value = gesture->amount > 0;
    }
    row->share = *value;
    return *value != before;
}

bool sc_menu_slider(sc_stage *stage, const char *label, float *value, float low, float high, float step) {
    SC_ASSERT(low < high && step > 0, "the slider \"%s\" needs low < high, and a step above 0", label);
    sc_ui *ui = ui_in_menu(stage);
    sc_row *row = add_row(ui, SC_ROW_SLIDER, label);
    float before = *value;
    SC_ITEMS(gesture, ui->menu.gestures) {
        bool slides = gesture->kind == SC_GESTURE_SLIDE;
        if (!is_for_last_row(ui, gesture) || !(slides || gesture->kind == SC_GESTURE_STEP)) continue;
        float wanted = slides ? sc_lerp(low, high, gesture->amount) : *value + gesture->amount * step;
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
    sc_text_layout_desc lettering = sc_paragraph_lettering(stage, &ui->page);
    add_row(ui, SC_ROW_TEXT, text)->height =
        sc_measure_text(stage, &lettering, text).y + lettering.height * 0.6f;
    free(text);
}

bool sc_menu_back(sc_stage *stage) {
    sc_ui *ui = ui_in_menu(stage);
    ui->page.goes_back = true;
    SC_ITEMS(gesture, ui->menu.gestures) {
        if (ui->page.id == ui->menu.page.id && gesture->kind == SC_GESTURE_BACK) return true;
    }
    return false;
}
