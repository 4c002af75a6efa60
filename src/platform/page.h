// What the program asks of the web page round it. web/library.js has these functions.
#pragma once

#include "platform/device.h"

// An sc_device_event that has the name of its input.
typedef struct sc_page_event {
    sc_device_event_kind kind;
    uint32_t pad;
    float value;
    sc_vec2 point;
    char input[32];
} sc_page_event;

bool sc_page_next_event(sc_page_event *event); // false when none is waiting

bool sc_page_open_graphics(void); // makes the canvas's WebGL2 context current

// Gives the canvas a pixel for each of the screen's.
void sc_page_fit_canvas(uint32_t *width, uint32_t *height);

void sc_page_want_pointer(bool locked);
void sc_page_want_fullscreen(bool fullscreen);
bool sc_page_is_touched(void);
void sc_page_key_label(const char *key, char *label, uint32_t size); // empty if the browser has not told

char *sc_page_full_path(const char *path); // with no "." or ".."; the caller frees it

// Calls `frame` for each that the browser shows, from the next on, until it returns false.
void sc_page_start_frames(bool (*frame)(void *context), void *context);

// Reads the text of a user's file with the browser's JSON parser, and lists what its `member` holds: each key
// and value of an object, or the values of each object in an array. Each is "=" and a text; "" follows
// the last. NULL if the file is damaged or its format is not `format`. The caller frees the list.
char *sc_page_list_json(const char *json, uint32_t format, const char *member);
