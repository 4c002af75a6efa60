// Immediate-mode menus. Each call adds a widget, and collects what the player has done to that widget.
#include "stage/ui/ui.h"
#include "stage/ui/widgets.h"

static const float WIDE_CARD_HEIGHT = 84; // in the menu layout's units

// ---- Menus and grids

sc_ui_rect sc_menu_view_rect(sc_stage *stage, const sc_menu *menu) {
    return sc_view_rect(stage, menu->player ? sc_player_view(stage, menu->player) : NULL);
}

void sc_begin_menu_of_kind(sc_stage *stage, const sc_menu *menu, sc_menu_kind kind) {
    sc_ui *ui = sc_ui_of(stage);
    bool is_remote = menu->player && !sc_is_local_player(stage, menu->player);
    if (!is_remote) ui->kind = kind;
    sc_menu_layout *page = ui->building = is_remote ? &ui->unseen_page : &ui->page;
    sc_ui_rect area = sc_ui_rect_intersection(sc_safe_area(stage), sc_menu_view_rect(stage, menu));
    sc_menu_layout_begin(page, menu, area, sc_point_size(stage), sc_touch_unit(stage));
    page->id += 2 * (uint64_t)menu->player;
    page->is_speech = kind == SC_MENU_SPEECH;
    if (!menu->title || !*menu->title) return;
    page->style.title = sc_arena_text(&ui->texts, menu->title);
    sc_text_layout_desc layout = sc_menu_title_layout(stage, page);
    page->title_height = sc_measure_text(stage, &layout, menu->title).y;
}

void sc_begin_menu(sc_stage *stage, const sc_menu *menu) {
    sc_begin_menu_of_kind(stage, menu, SC_MENU_PLAIN);
}

static sc_ui *ui_in_menu(const sc_stage *stage) {
    sc_ui *ui = sc_ui_of(stage);
    SC_ASSERT(ui->building, "call sc_begin_menu before the widgets of a menu");
    return ui;
}

void sc_begin_grid(sc_stage *stage, uint32_t columns, uint32_t rows) {
    SC_ASSERT(columns > 0, "a grid needs at least one column");
    sc_menu_layout_set_grid(ui_in_menu(stage)->building, columns, rows);
}

void sc_end_grid(sc_stage *stage) { sc_begin_grid(stage, 1, 0); }

// ---- What the player has done

static bool is_on_screen(const sc_ui *ui) { return ui->building->id == ui->menu.page.id; }

static bool is_last_widget(const sc_ui *ui, uint32_t widget) {
    return is_on_screen(ui) && widget != SC_ABSENT && widget + 1 == ui->building->widgets.count;
}

// The action that chose the widget which has just been added, or NULL.
static const sc_menu_action *choice_of_last(const sc_ui *ui) {
    SC_ITEMS(action, ui->menu.actions) {
        if (is_last_widget(ui, action->widget) && action->kind == SC_MENU_ACTION_CHOOSE) return action;
    }
    return NULL;
}

bool sc_menu_has_focus(sc_stage *stage) {
    const sc_ui *ui = ui_in_menu(stage);
    return is_last_widget(ui, ui->menu.focus);
}

bool sc_menu_back(sc_stage *stage) {
    sc_ui *ui = ui_in_menu(stage);
    ui->building->goes_back = true;
    SC_ITEMS(action, ui->menu.actions) {
        if (is_on_screen(ui) && action->kind == SC_MENU_ACTION_BACK) return true;
    }
    return false;
}

// ---- Widgets

static const char *keep_text(sc_ui *ui, const char *text) {
    return text ? sc_arena_text(&ui->texts, text) : NULL;
}

static sc_widget *add_widget(sc_ui *ui, sc_widget widget) {
    widget.label = keep_text(ui, widget.label ? widget.label : "");
    widget.value = keep_text(ui, widget.value);
    widget.card.image = keep_text(ui, widget.card.image);
    widget.height = sc_given_or(widget.height, ui->building->row_height);
    return sc_menu_layout_add(ui->building, &widget);
}

bool sc_menu_option(sc_stage *stage, const char *label, const char *value) {
    sc_ui *ui = ui_in_menu(stage);
    add_widget(ui, (sc_widget){SC_WIDGET_BUTTON, .label = label, value});
    return choice_of_last(ui) != NULL;
}

bool sc_menu_button(sc_stage *stage, const char *label) { return sc_menu_option(stage, label, NULL); }

bool sc_menu_card(sc_stage *stage, const sc_card *card) {
    sc_ui *ui = ui_in_menu(stage);
    const sc_menu_layout *page = ui->building;
    float height =
        page->columns > 1 ? sc_menu_layout_column_width(page, page->columns) : WIDE_CARD_HEIGHT * page->unit;
    const char *value = card->count ? sc_arena_format(&ui->texts, "%d", card->count) : card->value;
    add_widget(ui, (sc_widget){SC_WIDGET_CARD, card->label, value, .card = *card, .height = height});
    return choice_of_last(ui) != NULL;
}

bool sc_menu_toggle(sc_stage *stage, const char *label, bool *value) {
    sc_ui *ui = ui_in_menu(stage);
    sc_widget *widget = add_widget(ui, (sc_widget){SC_WIDGET_TOGGLE, .label = label});
    bool before = *value;
    SC_ITEMS(action, ui->menu.actions) {
        if (!is_last_widget(ui, action->widget)) continue;
        if (action->kind == SC_MENU_ACTION_CHOOSE) *value = !*value;
        if (action->kind == SC_MENU_ACTION_STEP) *value = action->amount > 0;
    }
    widget->share = *value;
    return *value != before;
}

bool sc_menu_slider(sc_stage *stage, const char *label, float *value, float low, float high, float step) {
    SC_ASSERT(low < high && step > 0, "the slider \"%s\" needs low < high, and a step above 0", label);
    sc_ui *ui = ui_in_menu(stage);
    sc_widget *widget = add_widget(ui, (sc_widget){SC_WIDGET_SLIDER, .label = label});
    float before = *value;
    SC_ITEMS(action, ui->menu.actions) {
        bool slides = action->kind == SC_MENU_ACTION_SLIDE;
        if (!is_last_widget(ui, action->widget) || !(slides || action->kind == SC_MENU_ACTION_STEP)) continue;
        float wanted = slides ? sc_lerp(low, high, action->amount) : *value + action->amount * step;
        *value = sc_clamp(low + (float)sc_round((wanted - low) / step) * step, low, high);
    }
    widget->share = sc_clamp((*value - low) / (high - low), 0, 1);
    widget->value = sc_arena_format(&ui->texts, "%.5g", sc_abs(*value) < step / 1000 ? 0 : *value);
    return *value != before;
}

void sc_menu_text(sc_stage *stage, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = sc_format_list(format, arguments);
    va_end(arguments);

    sc_ui *ui = ui_in_menu(stage);
    sc_text_layout_desc layout = sc_menu_text_layout(stage, ui->building, ui->building->columns);
    float height = sc_measure_text(stage, &layout, text).y + layout.height * 0.6f;
    add_widget(ui, (sc_widget){SC_WIDGET_TEXT, text, .height = height});
    free(text);
}

// ---- Text fields

static bool is_editing_last(const sc_ui *ui, const sc_text_editor *editor) {
    return editor->menu == ui->building->id && editor->widget + 1 == ui->building->widgets.count;
}

const char *sc_menu_field(sc_stage *stage, const char *label, const char *text, uint32_t most_letters) {
    SC_ASSERT(most_letters >= 1 && most_letters <= SC_MOST_LETTERS,
              "the field \"%s\" must take 1 to %d letters", label, SC_MOST_LETTERS);
    sc_ui *ui = ui_in_menu(stage);
    sc_text_editor *editor = &ui->menu.editor;
    sc_widget *widget = add_widget(ui, (sc_widget){SC_WIDGET_FIELD, .label = label, text ? text : ""});
    const char *typed =
        is_editing_last(ui, &ui->menu.finished) ? keep_text(ui, ui->menu.finished.text) : NULL;
    if (typed) widget->value = typed;

    const sc_menu_action *choice = choice_of_last(ui);
    if (choice) {
        *editor = (sc_text_editor){ui->building->id, choice->widget, choice->amount > 0,
                                   .most_letters = most_letters};
        sc_text_editor_insert(editor, widget->value);
        ui->typing_count++;
        ui->small_letters = false;
    }
    if (is_editing_last(ui, editor)) widget->value = NULL;
    return typed;
}

// The keyboard on the screen, for a pad. It takes the place of the field's menu.
static void show_keyboard(sc_stage *stage, const char *label) {
    static const char *const keys[] = {"1234567890QWERTYUIOPASDFGHJKL'ZXCVBNM-.:",
                                       "1234567890qwertyuiopasdfghjkl@zxcvbnm_./"};
    sc_ui *ui = sc_ui_of(stage);
    sc_text_editor *editor = &ui->menu.editor;
    sc_begin_menu(stage, &(sc_menu){.width = 620, .player = ui->page.style.player});
    ui->page.id = sc_scramble(editor->menu) | 1;
    add_widget(ui, (sc_widget){SC_WIDGET_FIELD, .label = label});
    bool is_done = choice_of_last(ui);
    if (!is_on_screen(ui)) sc_map_set(&ui->menu.old_focuses, ui->page.id, 1 + 10); // on Q

    sc_begin_grid(stage, 10, 0);
    for (const char *key = keys[ui->small_letters]; *key; key++) {
        const char letter[] = {*key, '\0'};
        if (sc_menu_button(stage, letter)) sc_text_editor_insert(editor, letter);
    }
    sc_begin_grid(stage, 4, 0);
    if (sc_menu_button(stage, ui->small_letters ? "ABC" : "abc")) ui->small_letters = !ui->small_letters;
    if (sc_menu_button(stage, "Space")) sc_text_editor_insert(editor, " ");
    if (sc_menu_button(stage, "Delete")) sc_text_editor_press(editor, SC_KEY_BACKSPACE);
    is_done |= sc_menu_button(stage, "Done");
    if (sc_menu_back(stage) || is_done) sc_menu_input_stop_typing(&ui->menu, is_done);
}

void sc_finish_fields(sc_stage *stage) {
    sc_ui *ui = sc_ui_of(stage);
    const sc_text_editor *editor = &ui->menu.editor;
    ui->menu.finished.menu = 0;
    if (!editor->menu) return;
    bool is_there = editor->menu == ui->page.id && editor->widget < ui->page.widgets.count &&
                    ui->page.widgets.items[editor->widget].kind == SC_WIDGET_FIELD;
    if (!is_there) {
        sc_menu_input_stop_typing(&ui->menu, false);
    } else if (editor->by_pad) {
        show_keyboard(stage, ui->page.widgets.items[editor->widget].label);
    }
}
