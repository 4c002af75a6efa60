// Hit-tests clicks and fingers against the HUD's panels, and holds down the actions of the pressed ones.
#include "stage/ui/hud_input.h"

static const uint32_t MOUSE = 1u << SC_MOST_FINGERS; // its bit among the pointers

void sc_hud_input_release(sc_hud_input *input) {
    SC_RELEASE(input->hotspots);
    SC_RELEASE(input->clicks);
    SC_RELEASE(input->holds);
}

// ---- Hit tests

// A press goes to the topmost action under it, so an icon on a button does not get in its way.
static const sc_hud_hotspot *hotspot_at(const sc_hud_input *input, sc_vec2 point) {
    const sc_hud_hotspot *hit = NULL;
    SC_ITEMS(hotspot, input->hotspots) {
        if (sc_ui_rect_contains(hotspot->rect, point) && (!hit || hotspot->action)) hit = hotspot;
    }
    return hit;
}

static sc_vec2 nearest_point(sc_ui_rect rect, sc_vec2 point) {
    sc_vec2 last = sc_ui_rect_point(rect, sc_v2(1, 1));
    return sc_v2(sc_clamp(point.x, rect.corner.x, last.x - 1), sc_clamp(point.y, rect.corner.y, last.y - 1));
}

// Moves the point onto the nearest button or action that it hits when small ones are enlarged, if any.
static bool snap_to_target(const sc_hud_input *input, sc_vec2 *point, float least_side) {
    sc_vec2 aim = *point;
    float nearest = SC_HUGE;
    SC_ITEMS(hotspot, input->hotspots) {
        sc_ui_rect rect = hotspot->rect;
        sc_ui_rect target = sc_ui_rect_inset(rect, sc_min(rect.size.x - least_side, 0) / 2,
                                             sc_min(rect.size.y - least_side, 0) / 2);
        if (!(hotspot->action || hotspot->is_button) || !sc_ui_rect_contains(target, aim)) continue;
        sc_vec2 on_panel = nearest_point(rect, aim);
        float distance = sc_vec2_length(sc_vec2_minus(on_panel, aim));
        if (distance > nearest) continue;
        nearest = distance;
        *point = on_panel;
    }
    return nearest < SC_HUGE;
}

// ---- Presses

static sc_hud_hold *hold_for(sc_hud_input *input, const sc_hud_hotspot *hotspot) {
    SC_ITEMS(hold, input->holds) {
        if (hold->action == hotspot->action && hold->player == hotspot->player) return hold;
    }
    SC_PUSH(input->holds, (sc_hud_hold){.action = hotspot->action, .player = hotspot->player});
    return &SC_LAST(input->holds);
}

static void press(sc_hud_input *input, const sc_hud_hotspot *hotspot, sc_vec2 point, uint32_t pointer) {
    SC_PUSH(input->clicks, point);
    if (!hotspot->action) return;
    sc_hud_hold *hold = hold_for(input, hotspot);
    hold->pointers |= pointer;
    hold->waiting = true;
}

static void let_go(sc_hud_input *input, uint32_t pointers) {
    SC_ITEMS(hold, input->holds) hold->pointers &= ~pointers;
    input->fingers &= ~pointers;
    if (pointers & MOUSE) input->holding = false;
}

bool sc_hud_input_handle(sc_hud_input *input, const sc_device_event *event) {
    if (event->kind == SC_DEVICE_CURSOR) {
        input->cursor = event->point;
        input->has_cursor = true;
    }
    if (event->kind == SC_DEVICE_FOCUS_LOST) let_go(input, UINT32_MAX);
    if (event->kind != SC_DEVICE_INPUT || event->input < SC_MOUSE_LEFT || event->input > SC_MOUSE_FORWARD)
        return false;

    bool is_left = event->input == SC_MOUSE_LEFT;
    if (is_left && event->value == 0) let_go(input, MOUSE);
    const sc_hud_hotspot *hit =
        event->value > 0 && input->has_cursor ? hotspot_at(input, input->cursor) : NULL;
    if (hit && is_left) {
        press(input, hit, input->cursor, MOUSE);
        input->holding = true;
    }
    return hit != NULL;
}

bool sc_hud_input_handle_finger(sc_hud_input *input, const sc_device_event *event, float least_side,
                                bool looking) {
    uint32_t finger = 1u << event->finger;
    if (event->kind != SC_DEVICE_FINGER_DOWN) {
        bool is_ours = input->fingers & finger;
        if (event->kind == SC_DEVICE_FINGER_UP) let_go(input, finger);
        return is_ours;
    }
    sc_vec2 point = event->point;
    if (!snap_to_target(input, &point, least_side) && looking) return false;
    const sc_hud_hotspot *hit = hotspot_at(input, point);
    if (!hit) return false;
    press(input, hit, point, finger);
    input->fingers |= finger;
    return true;
}

bool sc_hud_input_clicked(sc_hud_input *input, sc_ui_rect rect, bool take) {
    SC_ITEMS(click, input->clicks) {
        if (!sc_ui_rect_contains(rect, *click)) continue;
        if (take) *click = input->clicks.items[--input->clicks.count];
        return true;
    }
    return false;
}

// A press and its release each get a tick of their own, as a key's do.
void sc_hud_take_input(sc_hud_input *input, sc_tick_input *inputs) {
    uint32_t kept = 0;
    SC_ITEMS(hold, input->holds) {
        if (hold->given) {
            hold->given = hold->pointers && !hold->waiting;
        } else {
            hold->given = true;
            hold->waiting = false;
        }
        sc_input_set_control(sc_input_of(inputs, hold->player), hold->action, hold->given);
        if (hold->given || hold->waiting) input->holds.items[kept++] = *hold;
    }
    input->holds.count = kept;
}
