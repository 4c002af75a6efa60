// Menu navigation by pointer, touch, keyboard and pad: focus, dragging, scrolling and key repeat.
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

void sc_menu_input_release(sc_menu_input *input) {
    SC_RELEASE(input->page.rows);
    SC_RELEASE(input->actions);
    sc_map_release(&input->old_focuses);
}

static void add_action(sc_menu_input *input, sc_menu_action_kind kind, float amount) {
    SC_PUSH(input->actions, (sc_menu_action){kind, input->focus, amount});
    if (kind == SC_MENU_ACTION_CHOOSE || kind == SC_MENU_ACTION_BACK) input->asked_for = ANSWER_TIME;
}

// ---- The pointer, or a finger

static uint32_t row_under_cursor(const sc_menu_input *input) {
    for (uint32_t i = input->page.first; i < input->page.end; i++) {
        const sc_menu_row *row = &input->page.rows.items[i];
        sc_ui_rect target = sc_ui_rect_inset(row->rect, 0, -SC_MENU_ROW_GAP * input->page.unit / 2);
        if (row->kind != SC_MENU_ROW_TEXT && sc_ui_rect_contains(target, input->cursor)) return i;
    }
    return SC_ABSENT;
}

static void hover(sc_menu_input *input) {
    uint32_t row = row_under_cursor(input);
    if (row != SC_ABSENT) input->focus = row;
}

static void drag_knob(sc_menu_input *input) {
    sc_ui_rect track = input->page.rows.items[input->focus].track;
    if (track.size.x <= 0) return;
    add_action(input, SC_MENU_ACTION_SLIDE,
               sc_clamp((input->cursor.x - track.corner.x) / track.size.x, 0, 1));
}

static void drag_thumb(sc_menu_input *input) {
    const sc_menu_layout *page = &input->page;
    float top = input->cursor.y - page->thumb.size.y / 2 - page->rail.corner.y;
    input->first = sc_round(top / sc_max(page->rail.size.y, 1) * (float)page->rows.count);
}

// Scrolls the list by dragging. Once it has scrolled, releasing the pointer chooses nothing.
static void drag_list(sc_menu_input *input) {
    if (input->page.rail.size.y == 0) return;
    float pitch = input->page.row_height + SC_MENU_ROW_GAP * input->page.unit;
    int32_t rows = sc_to_int((input->cursor.y - input->drag_y) / pitch);
    if (rows == 0) return;
    input->first -= rows;
    input->drag_y += (float)rows * pitch;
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

static sc_menu_drag drag_under_cursor(const sc_menu_input *input) {
    const sc_menu_layout *page = &input->page;
    float slack = SC_MENU_ROW_INDENT * page->unit; // a wider target, for touch
    uint32_t index = row_under_cursor(input);
    if (index == SC_ABSENT) {
        return sc_ui_rect_contains(sc_ui_rect_inset(page->rail, -slack, 0), input->cursor)
                   ? SC_MENU_DRAG_THUMB
                   : SC_MENU_DRAG_LIST;
    }
    const sc_menu_row *row = &page->rows.items[index];
    bool on_track = sc_ui_rect_contains(sc_ui_rect_inset(row->track, -slack, 0), input->cursor);
    return row->kind == SC_MENU_ROW_SLIDER && on_track ? SC_MENU_DRAG_KNOB : SC_MENU_DRAG_ROW;
}

static void press_pointer(sc_menu_input *input) {
    hover(input);
    input->drag = drag_under_cursor(input);
    input->drag_y = input->cursor.y;
    move_pointer(input);
}

static void release_pointer(sc_menu_input *input) {
    if (input->drag == SC_MENU_DRAG_ROW && row_under_cursor(input) == input->focus)
        add_action(input, SC_MENU_ACTION_CHOOSE, 0);
    input->drag = SC_MENU_DRAG_NONE;
}

// ---- Keys and pads

static void move_focus(sc_menu_input *input, int32_t step) {
    input->focus = sc_menu_layout_next_choice(&input->page, input->focus, step);
    input->reveal = true;
    input->drag = SC_MENU_DRAG_NONE;
    if (input->focus == SC_ABSENT) input->first += step;
}

static void act(sc_menu_input *input, intent wish) {
    switch (wish) {
    case UP: move_focus(input, -1); break;
    case DOWN: move_focus(input, 1); break;
    case LEFT: add_action(input, SC_MENU_ACTION_STEP, -1); break;
    case RIGHT: add_action(input, SC_MENU_ACTION_STEP, 1); break;
    case SCROLL_UP: input->first--; break;
    case SCROLL_DOWN: input->first++; break;
    case CHOOSE: add_action(input, SC_MENU_ACTION_CHOOSE, 0); break;
    case BACK: add_action(input, SC_MENU_ACTION_BACK, 0); break;
    case POINT: press_pointer(input); break;
    case NOTHING: break;
    }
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

    intent wish = intent_of(event->input);
    bool is_click = event->input >= SC_MOUSE_LEFT && event->input <= SC_MOUSE_FORWARD;
    if (wish == NOTHING) return is_click && is_down;
    if (event->input == SC_KEY_ESCAPE && !input->page.goes_back) return false;
    if (is_down && !was_down && !ignores_press(input, event->input, wish)) {
        act(input, wish);
        input->repeating = wish <= SCROLL_DOWN ? event->input : SC_NO_INPUT;
        input->repeat_in = REPEAT_DELAY;
    }
    if (wish == POINT && !is_down) release_pointer(input);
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
    act(input, intent_of(input->repeating));
}

static void change_menu(sc_menu_input *input, uint64_t id) {
    if (input->page.id) sc_map_set(&input->old_focuses, input->page.id, input->focus);
    input->focus = sc_map_get(&input->old_focuses, id);
    input->reveal = input->focus != SC_ABSENT;
    input->first = 0;
    input->drag = SC_MENU_DRAG_NONE;
    input->repeating = SC_NO_INPUT;
    if (!id) sc_map_clear(&input->old_focuses);

    bool asked = input->asked_for > 0;
    input->age = input->asked_for = 0;
    input->keys_from = asked ? 0 : UNASKED_DELAY;
    input->pointer_from = asked ? DOUBLE_CLICK : UNASKED_DELAY;
}

void sc_menu_input_show(sc_menu_input *input, sc_menu_layout *page) {
    if (page->id != input->page.id) change_menu(input, page->id);
    input->asked_for = sc_max(input->asked_for - input->frame_seconds, 0);
    uint32_t count = page->rows.count;
    if (input->focus >= count || page->rows.items[input->focus].kind == SC_MENU_ROW_TEXT) {
        input->focus = sc_menu_layout_next_choice(page, count - 1, 1);
        if (input->drag == SC_MENU_DRAG_ROW || input->drag == SC_MENU_DRAG_KNOB)
            input->drag = SC_MENU_DRAG_NONE;
    }
    sc_menu_layout_arrange(page, input->first, input->reveal ? input->focus : SC_ABSENT);
    input->first = (int32_t)page->first;
    input->reveal = false;
    input->actions.count = 0;

    SC_SWAP(input->page, *page);
    *page = (sc_menu_layout){.rows = page->rows};
    page->rows.count = 0;
}
