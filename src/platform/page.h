// The functions that the program imports from its web page. web/library.js defines them.
#pragma once

#include "platform/device.h"

// An sc_device_event that has the name of its input.
typedef struct sc_page_event {
    sc_device_event_kind kind;
    uint32_t pad; // or finger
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
bool sc_page_is_fullscreen(void);
bool sc_page_is_touched(void);
void sc_page_random(void *bytes, uint32_t size); // from crypto.getRandomValues
void sc_page_rumble(uint32_t pad, float strength, float seconds);
void sc_page_screen_fit(sc_screen_fit *fit);
void sc_page_key_label(const char *key, char *label, uint32_t size); // empty if the browser has not told

// Lays an input element over the box, whose corner and size are four floats. A serial of 0 takes it away.
void sc_page_set_typing(uint32_t serial, const char *label, const char *text, uint32_t most_letters,
                        const float *box);
void sc_page_typed_text(char *text, uint32_t size); // what that element holds

// An online game. Packets of more than `most` bytes are dropped, and the texts are empty if there are none.
void sc_page_relay_url(char *url, uint32_t size);   // from game.json
void sc_page_invitation(char *code, uint32_t size); // from the page's address
void sc_page_copy_invitation(void);
bool sc_page_open_link(const char *url);
void sc_page_close_link(void);
void sc_page_send_packet(const void *packet, uint32_t size);
uint32_t sc_page_receive_packet(void *packet, uint32_t most);

// Shows a notice that the player can dismiss, or takes it away.
void sc_page_notify(const char *notice, bool shown);

// Calls `frame` for each that the browser shows, from the next on, until it returns false.
void sc_page_start_frames(bool (*frame)(void *context), void *context);

// Parses text with JSON.parse into nodes from malloc. Returns NULL if the text is not JSON.
struct sc_json_node *sc_page_parse_json(const char *text);
