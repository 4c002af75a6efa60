// Hit-tests clicks against the HUD's panels, and holds down the action of a pressed one.
#include "stage/ui/hud_input.h"

void sc_hud_input_release(sc_hud_input *input) {
    SC_RELEASE(input->hotspots);
    SC_RELEASE(input->clicks);
}

// A press goes to the topmost action under it, so an icon on a button does not get in its way.
static bool press(sc_hud_input *input, sc_input button) {
    const sc_hud_hotspot *hit = NULL;
    SC_ITEMS(hotspot, input->hotspots) {
        if (sc_ui_rect_contains(hotspot->rect, input->cursor) && (!hit || hotspot->action)) hit = hotspot;
    }
    if (!hit || button != SC_MOUSE_LEFT) return hit != NULL;

    SC_PUSH(input->clicks, input->cursor);
    input->holding = true;
    if (hit->action || !input->tapped) input->pressed = *hit;
    input->tapped = input->pressed.action != NULL;
    return true;
}

bool sc_hud_input_handle(sc_hud_input *input, const sc_device_event *event) {
    if (event->kind == SC_DEVICE_CURSOR) {
        input->cursor = event->point;
        input->has_cursor = true;
    }
    bool is_button =
        event->kind == SC_DEVICE_INPUT && event->input >= SC_MOUSE_LEFT && event->input <= SC_MOUSE_FORWARD;
    bool lets_go = is_button && event->input == SC_MOUSE_LEFT && event->value == 0;
    if (lets_go || event->kind == SC_DEVICE_FOCUS_LOST) input->holding = false;
    return is_button && event->value > 0 && input->has_cursor && press(input, event->input);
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
    if (input->given.action) {
        bool goes_on = input->holding && !input->tapped && input->pressed.action;
        sc_input_set_control(sc_input_of(inputs, input->given.player), input->given.action, goes_on);
        if (!goes_on) input->given.action = NULL;
    } else if (input->tapped) {
        input->given = input->pressed;
        input->tapped = false;
        sc_input_set_control(sc_input_of(inputs, input->given.player), input->given.action, 1);
    }
}
