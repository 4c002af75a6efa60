// Works the menu that is on the screen. Each event is judged at once against the page that the player is
// looking at, so any number may come between two frames; the rows of the next frame collect the outcome.
#pragma once

#include "base/hash.h"
#include "platform/device.h"
#include "stage/ui/page.h"

typedef enum sc_gesture_kind {
    SC_GESTURE_CHOOSE,
    SC_GESTURE_STEP,  // `amount` is -1 for left and 1 for right
    SC_GESTURE_SLIDE, // `amount` is the share of the way along
    SC_GESTURE_BACK,
} sc_gesture_kind;

typedef struct sc_gesture {
    sc_gesture_kind kind;
    uint32_t row;
    float amount;
} sc_gesture;

// What the pointer is doing while its button is down.
typedef enum sc_grip { SC_GRIP_NONE, SC_GRIP_ROW, SC_GRIP_KNOB, SC_GRIP_LIST, SC_GRIP_THUMB } sc_grip;

// Starts as {0}.
typedef struct sc_menu_input {
    sc_page page;
    SC_ARRAY(sc_gesture) gestures; // on that page
    float age;                     // seconds since there was no menu

    uint32_t focus;     // the row that the keys act on, or SC_ABSENT
    bool reveal;        // it is to be scrolled into sight
    int32_t first;      // the row that is to be at the top
    sc_map old_focuses; // by page, for coming back to one

    sc_vec2 cursor;
    sc_grip grip;
    float grip_y; // where the list was taken hold of, or last moved

    uint32_t down[SC_INPUT_COUNT]; // a bit for each pad
    sc_input repeating;
    float repeat_in; // seconds
} sc_menu_input;

void sc_menu_input_release(sc_menu_input *input);

// Returns whether the event is the menu's, and so not the game's. It must see all events, menu or no menu.
bool sc_menu_input_handle(sc_menu_input *input, const sc_device_event *event);

// Once a frame, before the rows: repeats a direction that is being held.
void sc_menu_input_advance(sc_menu_input *input, float seconds);

// At the end of a frame: lays out the page and takes it, leaving an empty one in its place.
void sc_menu_input_show(sc_menu_input *input, sc_page *page);
