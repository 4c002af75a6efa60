// One line of UTF-8 text with a caret: what a text field holds while the player types in it.
#pragma once

#include "platform/device.h"

enum { SC_MOST_LETTERS = 255, SC_TEXT_BYTES = 4 * SC_MOST_LETTERS + 1 };

// {0} is closed.
typedef struct sc_text_editor {
    uint64_t menu; // the field's, and its place there
    uint32_t widget;
    bool by_pad; // letters come from the keyboard on the screen

    uint32_t most_letters; // code points
    uint32_t caret;        // bytes
    char text[SC_TEXT_BYTES];
    char composition[128]; // what an input method has not yet settled, which is shown at the caret
} sc_text_editor;

// Inserts at the caret as much as fits, less control characters and bytes that are not UTF-8.
void sc_text_editor_insert(sc_text_editor *editor, const char *text);

// Takes one of the text events.
void sc_text_editor_handle(sc_text_editor *editor, const sc_device_event *event);

// Moves the caret or deletes a letter, if that is what the key does. Returns whether it is.
bool sc_text_editor_press(sc_text_editor *editor, sc_input key);

// The offset of the next letter, or with a step of -1 the previous one. It stops at the ends.
uint32_t sc_step_letter(const char *text, uint32_t offset, int32_t step);
