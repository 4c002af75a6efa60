// Fingers on a touch screen. Each one that comes down on the HUD presses a panel. Of the others, the newest
// stands in for the mouse: it points and clicks, or turns the view while the pointer is locked.
#include "app/play/play.h"
#include "stage/ui/host.h"

static const float COUNTS_PER_DP = 3; // of a mouse, so that a swipe across a phone is about a quarter turn

static void click(sc_playing *play, float value) {
    sc_handle_event(play, &(sc_device_event){SC_DEVICE_INPUT, SC_MOUSE_LEFT, .value = value});
}

static void point_at(sc_playing *play, sc_vec2 point) {
    sc_handle_event(play, &(sc_device_event){SC_DEVICE_CURSOR, .point = point});
}

static bool is_looking(const sc_playing *play) { return sc_window_pointer_is_locked(play->screen.window); }

static void put_down(sc_playing *play, const sc_device_event *event) {
    SC_PUSH(play->fingers, (sc_finger){event->finger, event->point});
    if (is_looking(play)) return;
    if (play->fingers.count > 1) { // an older finger gives up its click, without choosing a row
        if (sc_ui_has_menu(play->screen.stage)) sc_ui_cancel_drag(play->screen.stage);
        click(play, 0);
    }
    point_at(play, event->point);
    click(play, 1);
}

static void move(sc_playing *play, sc_finger *finger, sc_vec2 point) {
    sc_vec2 way = sc_vec2_minus(point, finger->point);
    finger->point = point;
    if (finger != &SC_LAST(play->fingers)) return;
    if (is_looking(play)) {
        float counts = COUNTS_PER_DP / sc_max(sc_window_screen_fit(play->screen.window).dp, 0.01f);
        sc_handle_event(play, &(sc_device_event){SC_DEVICE_LOOK, .point = sc_vec2_scaled(way, counts)});
    } else {
        point_at(play, point);
    }
}

// In the world, the click passes back to the finger before: a thumb that is still on the ground walks on.
static void lift(sc_playing *play, sc_finger *finger) {
    size_t newer = (size_t)(&SC_LAST(play->fingers) - finger);
    memmove(finger, finger + 1, newer * sizeof *finger);
    play->fingers.count--;
    if (newer > 0) return;
    if (play->fingers.count == 0 || sc_ui_has_menu(play->screen.stage) || is_looking(play)) {
        click(play, 0);
    } else {
        point_at(play, SC_LAST(play->fingers).point);
    }
}

void sc_handle_finger(sc_playing *play, const sc_device_event *event) {
    if (sc_ui_handle_finger(play->screen.stage, event, is_looking(play))) return;
    if (event->kind == SC_DEVICE_FINGER_DOWN) {
        put_down(play, event);
        return;
    }
    SC_ITEMS(finger, play->fingers) {
        if (finger->number != event->finger) continue;
        if (event->kind == SC_DEVICE_FINGER_MOVE) {
            move(play, finger, event->point);
        } else {
            lift(play, finger);
        }
        return;
    }
}
