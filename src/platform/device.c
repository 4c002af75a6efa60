// The names of inputs, which bindings and settings files use: they must never change.
#include "platform/device.h"

#include "base/text.h"

// clang-format off
static const char *const names[SC_INPUT_COUNT] = {
    [SC_KEY_A] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "Enter", "Escape", "Backspace", "Tab", "Space", "Minus", "Equals", "Left Bracket", "Right Bracket",
    "Backslash", "Hash", "Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash", "Caps Lock",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Print Screen", "Scroll Lock", "Pause", "Insert", "Home", "Page Up", "Delete", "End", "Page Down",
    "Right", "Left", "Down", "Up",
    "Num Lock", "Keypad Divide", "Keypad Multiply", "Keypad Minus", "Keypad Plus", "Keypad Enter",
    "Keypad 1", "Keypad 2", "Keypad 3", "Keypad 4", "Keypad 5", "Keypad 6", "Keypad 7", "Keypad 8",
    "Keypad 9", "Keypad 0", "Keypad Period", "Angle Bracket", "Menu",
    [224] = "Left Ctrl", "Left Shift", "Left Alt", "Left Super",
    "Right Ctrl", "Right Shift", "Right Alt", "Right Super",

    [SC_MOUSE_LEFT] = "Mouse Left", "Mouse Middle", "Mouse Right", "Mouse Back", "Mouse Forward",
    "Wheel Up", "Wheel Down",

    [SC_PAD_SOUTH] = "Pad South", "Pad East", "Pad West", "Pad North", "Pad Back", "Pad Guide", "Pad Start",
    "Left Stick Click", "Right Stick Click", "Left Shoulder", "Right Shoulder",
    "Pad Up", "Pad Down", "Pad Left", "Pad Right", "Left Trigger", "Right Trigger",
    "Left Stick Left", "Left Stick Right", "Left Stick Up", "Left Stick Down",
    "Right Stick Left", "Right Stick Right", "Right Stick Up", "Right Stick Down",
};
// clang-format on

const char *sc_input_name(sc_input input) { return names[input]; }

sc_input sc_input_named(const char *name) {
    for (sc_input input = 0; input < SC_INPUT_COUNT; input++) {
        if (names[input] && sc_equal_ignoring_case(names[input], name)) return input;
    }
    return SC_NO_INPUT;
}
