// Menu navigation by pointer, touch, keyboard and pad: focus, dragging, scrolling, typing and key repeat.
#include "stage/ui/menu_input.h"

static const float PRESSED_FROM = 0.6f, PRESSED_UNTIL = 0.4f;  // of a stick's tilt
static const float REPEAT_DELAY = 0.4f, REPEAT_PERIOD = 0.08f; // seconds

// In seconds. A menu that appears unasked takes no input at first, since the player may still be hammering on
// `fire` or `jump`. Each such press prolongs the wait, up to a limit.
static const float UNASKED_DELAY = 0.5f, HAMMERING_GAP = 0.4f, LONGEST_DELAY = 2;
static const float ANSWER_TIME = 0.25f;  // a menu that follows a choice or Esc this soon was asked for
static const float DOUBLE_CLICK = 0.35f; // such a menu ignores only the pointer, for this long

typedef enum intent { NOTHING, UP, DOWN, LEFT, RIGHT, SCROLL_UP, SCROLL_DOWN, CHOOSE, BACK, POINT } intent;

static const struct {
    intent means;
    const char *inputs[4];
} meanings[] = {
    {UP, {"Up", "W", "Pad Up", "Left Stick Up"}},
    {DOWN, {"Down", "S", "Pad Down", "Left Stick Down"}},
    {LEFT, {"Left", "A", "Pad Left", "Left Stick Left"}},
    {RIGHT, {"Right", "D", "Pad Right", "Left Stick Right"}},
    {SCROLL_UP, {"Wheel Up", "Page Up", "Right Stick Up"}},
    {SCROLL_DOWN, {"Wheel Down", "Page Down", "Right Stick Down"}},
    {CHOOSE, {"Enter", "Keypad Enter", "Space", "Pad South"}},
    {BACK, {"Escape", "Pad East"}},
    {POINT, {"Mouse Left"}},
};

static intent intent_of(sc_input input) {
    const char *name = sc_input_name(input);
    for (size_t i = 0; name && i < SC_COUNT(meanings); i++) {
        for (size_t j = 0; j < SC_COUNT(meanings[i].inputs) && meanings[i].inputs[j]; j++) {
            if (strcmp(meanings[i].inputs[j], name) == 0) return meanings[i].means;
        }
    }
    return NOTHING;
}

// A modeless menu leaves the game what it walks, jumps and looks with.
static bool is_for_moving(sc_input input) {
    return (input >= SC_KEY_A && input < SC_KEY_1) || input == SC_KEY_SPACE || input >= SC_LEFT_STICK_LEFT;
}

static bool is_click(sc_input input) { return input >= SC_MOUSE_LEFT && input <= SC_MOUSE_FORWARD; }
static bool is_on_mouse(sc_input input) { return input >= SC_MOUSE_LEFT && !sc_is_pad_input(input); }

void sc_menu_input_release(sc_menu_input *input) {
    sc_menu_layout_release(&input->page);
    SC_RELEASE(input->actions);
    sc_map_release(&input->old_focuses);
}

static void add_action(sc_menu_input *input, sc_menu_action_kind kind, float amount) {
    SC_PUSH(input->actions, (sc_menu_action){kind, input->focus, amount});
    if (kind == SC_MENU_ACTION_CHOOSE || kind == SC_MENU_ACTION_BACK) input->asked_for = ANSWER_TIME;
}

// ---- Typing

// With a pad, the keyboard on the screen is a menu like any other.
static bool is_typing(const sc_menu_input *input) { return input->editor.menu && !input->editor.by_pad; }

void sc_menu_input_stop_typing(sc_menu_input *input, bool keep) {
    if (keep) input->finished = input->editor;
    input->editor.menu = 0;
}

// Letters come as text events, so most keys do nothing here. Returns whether the key repeats.
static bool press_while_typing(sc_menu_input *input, sc_input pressed) {
    if (*input->editor.composition && !sc_is_pad_input(pressed)) return false; // it is the input method's
    if (sc_text_editor_press(&input->editor, pressed)) return true;
    intent wish = is_for_moving(pressed) ? NOTHING : intent_of(pressed);
    if (pressed == SC_KEY_TAB) wish = DOWN;
    if (wish == UP || wish == DOWN || wish == CHOOSE || wish == BACK)
        sc_menu_input_stop_typing(input, wish != BACK);
    if (wish == UP || wish == DOWN) {
        input->focus = sc_menu_layout_step_down(&input->page, input->focus, wish == UP ? -1 : 1);
        input->reveal = true;
    }
    return false;
}

// ---- Scrolling. A list is known by its block, and SC_ABSENT stands for the whole menu

static sc_menu_scroll *scroll_of(sc_menu_input *input, uint32_t list) {
    return list < input->page.blocks.count ? &input->page.blocks.items[list].scroll : &input->page.scroll;
}

static uint32_t list_under_cursor(const sc_menu_input *input) {
    for (uint32_t i = 0; i < input->page.blocks.count; i++) {
        const sc_menu_scroll *scroll = &input->page.blocks.items[i].scroll;
        sc_ui_rect area = scroll->area;
        area.size.x = scroll->rail.corner.x + 1.5f * scroll->rail.size.x - area.corner.x;
        if (scroll->rail.size.y > 0 && sc_ui_rect_contains(area, input->cursor)) return i;
    }
    return SC_ABSENT;
}

// Keys scroll the list that has the focus, or else the first one.
static uint32_t list_for_keys(const sc_menu_input *input) {
    uint32_t list = SC_ABSENT;
    for (uint32_t i = 0; i < input->page.blocks.count; i++) {
        const sc_menu_block *block = &input->page.blocks.items[i];
        bool has_focus = input->focus >= block->begin && input->focus < block->end;
        if (block->scroll.rail.size.y > 0 && (has_focus || list == SC_ABSENT)) list = i;
    }
    return list;
}

// A list that has reached its end passes the scrolling on to the menu.
static void scroll_by(sc_menu_input *input, uint32_t list, int32_t rows) {
    sc_menu_scroll *scroll = scroll_of(input, list);
    bool at_end = rows < 0 ? scroll->first <= 0 : scroll->first >= (int32_t)(scroll->count - scroll->shown);
    (at_end ? &input->page.scroll : scroll)->first += rows;
}

// ---- The pointer, or a finger

static uint32_t widget_under_cursor(const sc_menu_input *input) {
    float slack = SC_MENU_ROW_GAP * input->page.unit / 2;
    for (uint32_t i = 0; i < input->page.widgets.count; i++) {
        const sc_widget *widget = &input->page.widgets.items[i];
        if (widget->kind == SC_WIDGET_TEXT || widget->rect.size.y == 0) continue;
        if (sc_ui_rect_contains(sc_ui_rect_inset(widget->rect, -slack, -slack), input->cursor)) return i;
    }
    return SC_ABSENT;
}

static void hover(sc_menu_input *input) {
    uint32_t widget = widget_under_cursor(input);
    if (widget != SC_ABSENT && !is_typing(input)) input->focus = widget;
}

static void drag_knob(sc_menu_input *input) {
    sc_ui_rect track = input->page.widgets.items[input->focus].track;
    if (track.size.x <= 0) return;
    add_action(input, SC_MENU_ACTION_SLIDE,
               sc_clamp((input->cursor.x - track.corner.x) / track.size.x, 0, 1));
}

static void drag_thumb(sc_menu_input *input) {
    sc_menu_scroll *scroll = scroll_of(input, input->drag_list);
    float top = input->cursor.y - scroll->thumb.size.y / 2 - scroll->rail.corner.y;
    scroll->first = sc_round(top / sc_max(scroll->rail.size.y, 1) * (float)scroll->count);
}

// Scrolls by dragging. Once it has scrolled, releasing the pointer chooses nothing.
static void drag_list(sc_menu_input *input) {
    const sc_menu_scroll *scroll = scroll_of(input, input->drag_list);
    if (scroll->rail.size.y == 0) return;
    int32_t rows = sc_to_int((input->cursor.y - input->drag_y) / scroll->pitch);
    if (rows == 0) return;
    scroll_by(input, input->drag_list, -rows);
    input->drag_y += (float)rows * scroll->pitch;
    input->drag = SC_MENU_DRAG_LIST;
}

static void move_pointer(sc_menu_input *input) {
    switch (input->drag) {
    case SC_MENU_DRAG_NONE: hover(input); break;
    case SC_MENU_DRAG_KNOB: drag_knob(input); break;
    case SC_MENU_DRAG_THUMB: drag_thumb(input); break;
    default: drag_list(input);
    }
}

static sc_menu_drag drag_under_cursor(sc_menu_input *input) {
    float slack = SC_MENU_ROW_INDENT * input->page.unit; // a wider target, for touch
    uint32_t index = widget_under_cursor(input);
    if (index == SC_ABSENT) {
        sc_ui_rect rail = sc_ui_rect_inset(scroll_of(input, input->drag_list)->rail, -slack, 0);
        return sc_ui_rect_contains(rail, input->cursor) ? SC_MENU_DRAG_THUMB : SC_MENU_DRAG_LIST;
    }
    const sc_widget *widget = &input->page.widgets.items[index];
    bool on_track = sc_ui_rect_contains(sc_ui_rect_inset(widget->track, -slack, 0), input->cursor);
    return widget->kind == SC_WIDGET_SLIDER && on_track ? SC_MENU_DRAG_KNOB : SC_MENU_DRAG_WIDGET;
}

static void press_pointer(sc_menu_input *input) {
    if (is_typing(input) && widget_under_cursor(input) == input->focus) return;
    if (is_typing(input)) sc_menu_input_stop_typing(input, true);
    hover(input);
    input->drag_list = list_under_cursor(input);
    input->drag = drag_under_cursor(input);
    input->drag_y = input->cursor.y;
    move_pointer(input);
}

static void release_pointer(sc_menu_input *input) {
    if (input->drag == SC_MENU_DRAG_WIDGET && widget_under_cursor(input) == input->focus)
        add_action(input, SC_MENU_ACTION_CHOOSE, 0);
    input->drag = SC_MENU_DRAG_NONE;
}

// ---- Keys and pads

static void set_focus(sc_menu_input *input, uint32_t widget) {
    input->focus = widget;
    input->reveal = true;
    input->drag = SC_MENU_DRAG_NONE;
}

static void step_down(sc_menu_input *input, int32_t step) {
    if (input->focus == SC_ABSENT) {
        scroll_by(input, list_for_keys(input), step);
    } else {
        set_focus(input, sc_menu_layout_step_down(&input->page, input->focus, step));
    }
}

// A slider, or a widget that has its row to itself, changes its value.
static void step_across(sc_menu_input *input, int32_t step) {
    if (input->focus == SC_ABSENT) return;
    uint32_t next = sc_menu_layout_step_across(&input->page, input->focus, step);
    if (next == input->focus || input->page.widgets.items[input->focus].kind == SC_WIDGET_SLIDER) {
        add_action(input, SC_MENU_ACTION_STEP, (float)step);
    } else {
        set_focus(input, next);
    }
}

// Returns whether the input repeats while it is held.
static bool press(sc_menu_input *input, sc_input pressed) {
    if (is_typing(input) && pressed != SC_MOUSE_LEFT) return press_while_typing(input, pressed);
    intent wish = intent_of(pressed);
    uint32_t list = is_on_mouse(pressed) ? list_under_cursor(input) : list_for_keys(input);
    switch (wish) {
    case UP: step_down(input, -1); break;
    case DOWN: step_down(input, 1); break;
    case LEFT: step_across(input, -1); break;
    case RIGHT: step_across(input, 1); break;
    case SCROLL_UP: scroll_by(input, list, -1); break;
    case SCROLL_DOWN: scroll_by(input, list, 1); break;
    case CHOOSE: add_action(input, SC_MENU_ACTION_CHOOSE, sc_is_pad_input(pressed)); break;
    case BACK: add_action(input, SC_MENU_ACTION_BACK, 0); break;
    case POINT: press_pointer(input); break;
    case NOTHING: break;
    }
    return wish <= SCROLL_DOWN;
}

// Whether the menu has a use for the input, which the game then does not get.
static bool takes(const sc_menu_input *input, sc_input pressed) {
    const sc_menu_layout *page = &input->page;
    if (is_typing(input) && pressed <= SC_MOUSE_LEFT) return true;
    intent wish = intent_of(pressed);
    if (wish == BACK && !page->goes_back && !is_typing(input))
        return pressed != SC_KEY_ESCAPE && !page->style.modeless;
    if (wish == NOTHING && !is_click(pressed)) return false;
    if (!page->style.modeless) return true;
    return is_on_mouse(pressed) ? sc_ui_rect_contains(page->panel, input->cursor) : !is_for_moving(pressed);
}

// Whether the press was most likely meant for what was there before the menu. Nobody hammers on Esc.
static bool ignores_press(sc_menu_input *input, sc_input pressed, intent wish) {
    if (pressed == SC_KEY_ESCAPE) return false;
    if (input->age >= input->keys_from) return wish == POINT && input->age < input->pointer_from;
    if (wish >= CHOOSE) {
        input->keys_from = input->pointer_from =
            sc_clamp(input->age + HAMMERING_GAP, input->keys_from, LONGEST_DELAY);
    }
    return true;
}

static bool handle_input(sc_menu_input *input, const sc_device_event *event) {
    uint32_t *down = &input->down[event->input], pad = 1u << event->pad;
    bool was_down = *down & pad, is_down = event->value >= (was_down ? PRESSED_UNTIL : PRESSED_FROM);
    *down = is_down ? *down | pad : *down & ~pad;
    if (is_down && (event->input == SC_KEY_ESCAPE || event->input == SC_PAD_START))
        input->asked_for = ANSWER_TIME;
    if (!input->page.id) return false;

    if (event->input == SC_MOUSE_LEFT && !is_down) release_pointer(input);
    if (!takes(input, event->input)) return false;
    if (is_down && !was_down && !ignores_press(input, event->input, intent_of(event->input))) {
        input->repeating = press(input, event->input) ? event->input : SC_NO_INPUT;
        input->repeat_in = REPEAT_DELAY;
    }
    return event->value > 0; // the game hears of every release, so nothing stays held there
}

bool sc_menu_input_handle(sc_menu_input *input, const sc_device_event *event) {
    switch (event->kind) {
    case SC_DEVICE_INPUT: return handle_input(input, event);
    case SC_DEVICE_CURSOR:
        input->cursor = event->point;
        if (input->age >= input->keys_from) move_pointer(input);
        return false;
    case SC_DEVICE_LOOK: return input->page.id != 0;
    case SC_DEVICE_TEXT:
    case SC_DEVICE_COMPOSITION:
    case SC_DEVICE_WHOLE_TEXT:
        if (is_typing(input)) sc_text_editor_handle(&input->editor, event);
        return true;
    default: // the releases will not come
        memset(input->down, 0, sizeof input->down);
        input->drag = SC_MENU_DRAG_NONE;
        return false;
    }
}

// ---- Frames

void sc_menu_input_advance(sc_menu_input *input, float seconds) {
    input->age += seconds;
    input->frame_seconds = seconds;
    input->repeat_in -= seconds;
    if (input->repeating == SC_NO_INPUT || !input->down[input->repeating] || input->repeat_in > 0) return;
    input->repeat_in = REPEAT_PERIOD;
    press(input, input->repeating);
}

static void change_menu(sc_menu_input *input, uint64_t id) {
    if (input->page.id) sc_map_set(&input->old_focuses, input->page.id, input->focus);
    input->focus = sc_map_get(&input->old_focuses, id);
    input->reveal = input->focus != SC_ABSENT;
    input->drag = SC_MENU_DRAG_NONE;
    input->repeating = SC_NO_INPUT;
    if (!id) sc_map_clear(&input->old_focuses);

    bool asked = input->asked_for > 0;
    input->age = input->asked_for = 0;
    input->keys_from = asked ? 0 : UNASKED_DELAY;
    input->pointer_from = asked ? DOUBLE_CLICK : UNASKED_DELAY;
}

void sc_menu_input_show(sc_menu_input *input, sc_menu_layout *page) {
    bool is_new = page->id != input->page.id;
    if (is_new) change_menu(input, page->id);
    input->asked_for = sc_max(input->asked_for - input->frame_seconds, 0);
    if (is_typing(input)) set_focus(input, input->editor.widget);
    if (input->focus >= page->widgets.count || page->widgets.items[input->focus].kind == SC_WIDGET_TEXT) {
        input->focus = sc_menu_layout_first_choice(page);
        if (input->drag == SC_MENU_DRAG_WIDGET || input->drag == SC_MENU_DRAG_KNOB)
            input->drag = SC_MENU_DRAG_NONE;
    }
    sc_menu_layout_arrange(page, is_new ? NULL : &input->page, input->reveal ? input->focus : SC_ABSENT);
    input->reveal = false;
    input->actions.count = 0;

    SC_SWAP(input->page, *page);
    sc_menu_layout_clear(page);
}
