// Keyboards, mice, gamepads and touch screens, in terms that are the same on every platform.
#pragma once

#include <scoria/base.h>

// Anything that can be pressed or tilted. A key is known by its place, as a usage of the USB keyboard page,
// and named after what a US keyboard prints there. Each direction of a stick is an input of its own.
typedef enum sc_input {
    SC_NO_INPUT = 0,
    SC_KEY_A = 4, // to Z, in order
    SC_KEY_R = 21,
    SC_KEY_W = 26,
    SC_KEY_1 = 30, // to 9, then 0
    SC_KEY_ENTER = 40,
    SC_KEY_ESCAPE,
    SC_KEY_BACKSPACE,
    SC_KEY_TAB,
    SC_KEY_SPACE,
    SC_KEY_COMMA = 54,
    SC_KEY_PERIOD,
    SC_KEY_F1 = 58, // to F12
    SC_KEY_F11 = 68,
    SC_KEY_HOME = 74,
    SC_KEY_DELETE = 76,
    SC_KEY_END,
    SC_KEY_RIGHT = 79,
    SC_KEY_LEFT,
    SC_KEY_DOWN,
    SC_KEY_UP,

    SC_MOUSE_LEFT = 256,
    SC_MOUSE_MIDDLE,
    SC_MOUSE_RIGHT,
    SC_MOUSE_BACK,
    SC_MOUSE_FORWARD,
    SC_WHEEL_UP, // a notch is a press and a release
    SC_WHEEL_DOWN,

    SC_PAD_SOUTH, // A on an Xbox pad, the cross on a PlayStation's
    SC_PAD_EAST,
    SC_PAD_WEST,
    SC_PAD_NORTH,
    SC_PAD_BACK,
    SC_PAD_GUIDE,
    SC_PAD_START,
    SC_PAD_LEFT_STICK_CLICK,
    SC_PAD_RIGHT_STICK_CLICK,
    SC_PAD_LEFT_SHOULDER,
    SC_PAD_RIGHT_SHOULDER,
    SC_PAD_UP,
    SC_PAD_DOWN,
    SC_PAD_LEFT,
    SC_PAD_RIGHT,
    SC_PAD_LEFT_TRIGGER,
    SC_PAD_RIGHT_TRIGGER,
    SC_LEFT_STICK_LEFT,
    SC_LEFT_STICK_RIGHT,
    SC_LEFT_STICK_UP,
    SC_LEFT_STICK_DOWN,
    SC_RIGHT_STICK_LEFT,
    SC_RIGHT_STICK_RIGHT,
    SC_RIGHT_STICK_UP,
    SC_RIGHT_STICK_DOWN,

    SC_INPUT_COUNT
} sc_input;

enum { SC_MOST_PADS = 16, SC_MOST_FINGERS = 16 };

typedef enum sc_device_event_kind {
    SC_DEVICE_INPUT,      // `input` now has `value`, from 0 to 1, with no dead zone. Keys do not repeat
    SC_DEVICE_LOOK,       // the locked pointer moved by `point`, in the mouse's counts; y grows downward
    SC_DEVICE_CURSOR,     // the free pointer is at `point`, in pixels from the top left
    SC_DEVICE_PAD_GONE,   // `pad` was unplugged
    SC_DEVICE_FOCUS_LOST, // from now on, releases go to another window
    SC_DEVICE_QUIT,
    SC_DEVICE_FINGER_DOWN, // `finger` has touched the picture at `point`, in pixels from the top left
    SC_DEVICE_FINGER_MOVE,
    SC_DEVICE_FINGER_UP,

    // These come only while the window is set to typing.
    SC_DEVICE_TEXT,        // `text` was typed or pasted
    SC_DEVICE_COMPOSITION, // an input method has `text` so far, and has not yet settled it
    SC_DEVICE_WHOLE_TEXT,  // a web page does the editing itself, and the field now holds `text`
} sc_device_event_kind;

typedef struct sc_device_event {
    sc_device_event_kind kind;
    sc_input input;
    uint32_t pad; // from 0. A pad that is plugged in takes the lowest free number
    float value;
    sc_vec2 point;
    uint32_t finger;  // from 0. A finger that comes down takes the lowest free number
    const char *text; // UTF-8, good until the next event
} sc_device_event;

// A text field that the player is typing in.
typedef struct sc_typing {
    uint32_t serial; // it differs each time that a field is opened
    const char *label, *text;
    uint32_t most_letters;
    sc_vec2 corner, size; // of its box, in pixels
} sc_typing;

// What the UI must know to fit a screen, besides its size. {0} suits a desktop.
typedef struct sc_screen_fit {
    // The pixels along each edge that lie outside the safe area, under a notch or under touch controls.
    float left, top, right, bottom;

    // While the player plays by touch, the pixels in a density-independent pixel (a CSS pixel). Otherwise 0.
    float dp;
} sc_screen_fit;

static inline bool sc_is_finger_event(const sc_device_event *event) {
    return event->kind >= SC_DEVICE_FINGER_DOWN && event->kind <= SC_DEVICE_FINGER_UP;
}

static inline bool sc_is_pad_input(sc_input input) { return input >= SC_PAD_SOUTH; }

// An input's name, such as "W", "Left Shift", "Mouse Left" or "Pad South"; NULL for a key that has no name.
const char *sc_input_name(sc_input input);
sc_input sc_input_named(const char *name); // in any case; or SC_NO_INPUT
