// window.h and system.h for a browser. The window is a canvas, and the page in web/ handles input devices.
#include "base/file.h"
#include "base/text.h"
#include "platform/page.h"
#include "platform/system.h"
#include "platform/window.h"

#include <emscripten/emscripten.h>
#include <emscripten/eventloop.h>

// ---- The window

struct sc_window {
    bool wants_pointer;
    char text[1024]; // of the last text event
};

sc_window *sc_window_open(const sc_window_desc *desc, sc_error *error) {
    SC_ASSERT(desc->graphics == SC_WINDOW_GLES, "a page is played with --renderer gles");
    if (sc_page_open_graphics()) return SC_NEW(sc_window, 1);
    sc_fail(error, "this browser does not offer WebGL2");
    return NULL;
}

void sc_window_close(sc_window *window) { free(window); }

void sc_window_size(const sc_window *window, uint32_t *width, uint32_t *height) {
    (void)window;
    sc_page_fit_canvas(width, height);
}

bool sc_window_poll(sc_window *window, sc_device_event *event) {
    for (sc_page_event next; sc_page_next_event(&next);) {
        *event = (sc_device_event){next.kind, sc_input_named(next.input), .value = next.value,
                                   .point = next.point};
        event->text = window->text;
        if (next.kind == SC_DEVICE_WHOLE_TEXT) sc_page_typed_text(window->text, sizeof window->text);
        bool is_finger = sc_is_finger_event(event);
        *(is_finger ? &event->finger : &event->pad) = next.pad;
        bool is_known = next.kind != SC_DEVICE_INPUT || event->input != SC_NO_INPUT;
        if (is_known && next.pad < (is_finger ? SC_MOST_FINGERS : SC_MOST_PADS)) return true;
    }
    return false;
}

// The browser decides when the lock comes. Until then the page reports no cursor, so the view stays still.
void sc_window_lock_pointer(sc_window *window, bool locked) {
    if (locked != window->wants_pointer) sc_page_want_pointer(locked);
    window->wants_pointer = locked;
}

bool sc_window_pointer_is_locked(const sc_window *window) { return window->wants_pointer; }

void sc_window_set_typing(sc_window *window, const sc_typing *typing) {
    (void)window;
    const sc_typing field = typing ? *typing : (sc_typing){0};
    sc_page_set_typing(field.serial, field.label, field.text, field.most_letters,
                       (const float[]){field.corner.x, field.corner.y, field.size.x, field.size.y});
}

void sc_window_scale_to_display(sc_window *window) { (void)window; }

void sc_window_set_fullscreen(sc_window *window, bool fullscreen) {
    (void)window;
    sc_page_want_fullscreen(fullscreen);
}

bool sc_window_is_fullscreen(const sc_window *window) {
    (void)window;
    return sc_page_is_fullscreen();
}

const char *sc_window_key_label(const sc_window *window, sc_input key) {
    (void)window;
    static char label[16];
    sc_page_key_label(sc_input_name(key), label, sizeof label);
    return label;
}

sc_screen_fit sc_window_screen_fit(const sc_window *window) {
    (void)window;
    sc_screen_fit fit;
    sc_page_screen_fit(&fit);
    return fit;
}

bool sc_window_is_touched(const sc_window *window) {
    (void)window;
    return sc_page_is_touched();
}

void sc_window_rumble(sc_window *window, uint32_t pad, float strength, float seconds) {
    (void)window;
    sc_page_rumble(pad, strength, seconds);
}

// The browser paces the frames, and shows each when it ends.
void sc_window_wait(sc_window *window, double seconds) { (void)window, (void)seconds; }
double sc_window_frame_interval(const sc_window *window) { return (void)window, 0; }
void sc_sleep_until(double clock) { (void)clock; }
void sc_window_swap(sc_window *window) { (void)window; }

const char *const *sc_window_vulkan_extensions(const sc_window *window, uint32_t *count) {
    (void)window;
    *count = 0;
    return NULL;
}

void *sc_window_hwnd(const sc_window *window) {
    (void)window;
    return NULL;
}

bool sc_window_vulkan_surface(sc_window *window, void *instance, void *surface, sc_error *error) {
    (void)window, (void)instance, (void)surface;
    return sc_fail(error, "a browser has no Vulkan");
}

// ---- The system. web/page/files.js holds the files, and keeps those in the user's folder

double sc_clock(void) { return emscripten_get_now() / 1000; }

uint64_t sc_system_random(void) {
    uint64_t bits = 0;
    sc_page_random(&bits, sizeof bits);
    return bits;
}

// A browser has no lock that a page can wait for, but a merge is over within one call of its script.
int sc_lock_folder_of(const char *file) {
    (void)file;
    return 0;
}

void sc_unlock_folder(int lock) { (void)lock; }

// An empty file stays behind, which hides any that the page kept under the game's title.
bool sc_move_file(const char *from, const char *to, sc_error *error) {
    sc_bytes contents = {0};
    bool moved = sc_file_read(from, SIZE_MAX, &contents, error) &&
                 sc_file_write(to, contents.items, contents.count, error) &&
                 sc_file_write(from, "", 0, error);
    SC_RELEASE(contents);
    return moved;
}

char *sc_full_path(const char *path) {
    char *absolute = sc_path_beside("/", path), *full = sc_path_normalize(absolute);
    free(absolute);
    return full;
}

char *sc_program_folder(void) { return sc_format("/"); }
char *sc_program_path(void) { return sc_format("/game"); }

// Leaving by an exception keeps the C stack as it is, with all that the callers hold on it.
void sc_run_frames(bool (*frame)(void *context), void *context) {
    sc_page_start_frames(frame, context);
    emscripten_unwind_to_js_event_loop();
}
