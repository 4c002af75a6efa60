// The window, and the devices that report through it. Each platform implements this in one file.
//
//     sc_window *window = sc_window_open(&(sc_window_desc){"Title", 1280, 720}, &error);
//     for (sc_device_event event; sc_window_poll(window, &event);) ...
#pragma once

#include "platform/device.h"

typedef struct sc_window sc_window;

typedef enum sc_window_graphics { SC_WINDOW_VULKAN, SC_WINDOW_GLES, SC_WINDOW_D3D11 } sc_window_graphics;

typedef struct sc_window_desc {
    const char *title;
    uint32_t width, height;
    sc_window_graphics graphics;
} sc_window_desc;

// For SC_WINDOW_GLES, an OpenGL ES 3 context is then current on this thread.
sc_window *sc_window_open(const sc_window_desc *desc, sc_error *error);
void sc_window_close(sc_window *window);

// The size is in pixels. Both numbers are 0 while the window cannot be seen.
void sc_window_size(const sc_window *window, uint32_t *width, uint32_t *height);

bool sc_window_poll(sc_window *window, sc_device_event *event); // false when none is waiting
void sc_window_wait(sc_window *window, double seconds);         // returns early when an event comes

// Seconds between the display's refreshes, if the caller must pace the frames itself; otherwise 0. That is so
// for Vulkan on Wayland, where waiting for a refresh lasts for as long as the window is covered.
double sc_window_frame_interval(const sc_window *window);

// A locked pointer is hidden, stays in the window, and reports only how far it moves.
void sc_window_lock_pointer(sc_window *window, bool locked);
bool sc_window_pointer_is_locked(const sc_window *window);

// Turns on the system's text input for a field: the keyboard's layout, input methods, and a phone's keyboard.
// NULL turns it off.
void sc_window_set_typing(sc_window *window, const sc_typing *typing);

void sc_window_copy_text(sc_window *window, const char *text); // to the clipboard. Desktops only

// Scales a new window as the user has scaled the desktop, where the system leaves that to the program.
void sc_window_scale_to_display(sc_window *window);

void sc_window_set_fullscreen(sc_window *window, bool fullscreen);
bool sc_window_is_fullscreen(const sc_window *window); // or is about to be, after the call above

// What is printed on a key of this player's keyboard, such as "Z" for SC_KEY_W on a French one.
// The text lasts until the next call.
const char *sc_window_key_label(const sc_window *window, sc_input key);

// Whether the player last used a touch screen, where buttons on the screen stand in for keys.
bool sc_window_is_touched(const sc_window *window);

sc_screen_fit sc_window_screen_fit(const sc_window *window);

// Shakes a pad with a strength from 0 to 1, in place of what it was doing. Not every pad can.
void sc_window_rumble(sc_window *window, uint32_t pad, float strength, float seconds);

// ---- Vulkan

// The instance extensions that a surface needs. They last as long as the window.
const char *const *sc_window_vulkan_extensions(const sc_window *window, uint32_t *count);

// `instance` is a VkInstance, and `surface` points at a VkSurfaceKHR, which the caller destroys.
bool sc_window_vulkan_surface(sc_window *window, void *instance, void *surface, sc_error *error);

// ---- OpenGL ES

void sc_window_swap(sc_window *window);

// ---- Direct3D

void *sc_window_hwnd(const sc_window *window); // NULL except on Windows
