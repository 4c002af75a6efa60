// window.h for the desktop: the window, keyboard, mouse and gamepads, through SDL.
#include "platform/window.h"

#include "base/text.h"

#include <SDL.h>
#include <SDL_vulkan.h>

#ifdef _WIN32
#include <SDL_syswm.h>
#endif

struct sc_window {
    SDL_Window *handle;
    SDL_GLContext context;
    SC_ARRAY(const char *) vulkan_extensions;
    SDL_GameController *pads[SC_MOST_PADS];
    SC_ARRAY(sc_device_event) events; // one of SDL's can make several of ours
    uint32_t next_event;
    uint32_t typing; // the serial of the open text field, or 0
    char *text;      // of the last text event
};

// ---- Opening

// Without a display, SDL falls back on a driver that shows nothing, and the game would run unseen.
static bool start_video(sc_error *error) {
    if (SDL_Init(SDL_INIT_VIDEO) == 0 && strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0 &&
        strcmp(SDL_GetCurrentVideoDriver(), "dummy") != 0) {
        return true;
    }
    return sc_fail(error, "there is no display to open a window on. Run this in a desktop session, where "
                          "DISPLAY or WAYLAND_DISPLAY is set, or use --headless");
}

static bool open_for_vulkan(sc_window *window, const sc_window_desc *desc, Uint32 flags, sc_error *error) {
    window->handle = SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      (int)desc->width, (int)desc->height, flags | SDL_WINDOW_VULKAN);
    unsigned count = 0;
    if (!window->handle || !SDL_Vulkan_GetInstanceExtensions(window->handle, &count, NULL)) {
        return sc_fail(error,
                       "cannot open a window for Vulkan (%s). Install your GPU's Vulkan driver; on Debian, "
                       "mesa-vulkan-drivers",
                       SDL_GetError());
    }
    SC_RESIZE(window->vulkan_extensions, count);
    SDL_Vulkan_GetInstanceExtensions(window->handle, &count, window->vulkan_extensions.items);
    return true;
}

static bool open_for_gles(sc_window *window, const sc_window_desc *desc, Uint32 flags, sc_error *error) {
    SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    window->handle = SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      (int)desc->width, (int)desc->height, flags | SDL_WINDOW_OPENGL);
    if (window->handle) window->context = SDL_GL_CreateContext(window->handle);
    if (!window->context) return sc_fail(error, "cannot open a window for OpenGL ES 3 (%s)", SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    return true;
}

static bool open_for_d3d11(sc_window *window, const sc_window_desc *desc, Uint32 flags, sc_error *error) {
    window->handle = SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      (int)desc->width, (int)desc->height, flags);
    return window->handle || sc_fail(error, "cannot open a window (%s)", SDL_GetError());
}

sc_window *sc_window_open(const sc_window_desc *desc, sc_error *error) {
    const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR,
                "0"); // or the whole desktop loses its compositor
    sc_window *window = SC_NEW(sc_window, 1);
    bool opened = start_video(error) &&
                  (desc->graphics == SC_WINDOW_VULKAN ? open_for_vulkan(window, desc, flags, error)
                   : desc->graphics == SC_WINDOW_GLES ? open_for_gles(window, desc, flags, error)
                                                      : open_for_d3d11(window, desc, flags, error));
    if (!opened) {
        sc_window_close(window);
        return NULL;
    }
#ifdef _WIN32
    SDL_LoadObject("XInput1_4.dll"); // for good: Wine's has a thread that crashes once SDL_Quit unloads it
#endif
    SDL_StopTextInput();                                         // or an input method would take the keys
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"); // buttons go by their place, like keys
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);                  // if it fails, there are just no pads
    return window;
}

void sc_window_close(sc_window *window) {
    if (!window) return;
    if (window->context) SDL_GL_DeleteContext(window->context);
    if (window->handle) SDL_DestroyWindow(window->handle);
    SDL_Quit();
    SC_RELEASE(window->vulkan_extensions);
    SC_RELEASE(window->events);
    free(window->text);
    free(window);
}

// ---- The window

void sc_window_size(const sc_window *window, uint32_t *width, uint32_t *height) {
    int across = 0, down = 0;
    if (!(SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN))) {
        SDL_GetWindowSizeInPixels(window->handle, &across, &down);
    }
    *width = (uint32_t)across;
    *height = (uint32_t)down;
}

double sc_window_frame_interval(const sc_window *window) {
    const int USUAL_RATE = 60; // for a display that does not say
    if (window->context || strcmp(SDL_GetCurrentVideoDriver(), "wayland") != 0) return 0;
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_RATE);
}

void sc_window_lock_pointer(sc_window *window, bool locked) {
    if (locked != sc_window_pointer_is_locked(window)) SDL_SetRelativeMouseMode(locked);
}

bool sc_window_pointer_is_locked(const sc_window *window) {
    (void)window;
    return SDL_GetRelativeMouseMode();
}

static float pixels_per_point(const sc_window *window) {
    int points, pixels;
    SDL_GetWindowSize(window->handle, &points, NULL);
    SDL_GetWindowSizeInPixels(window->handle, &pixels, NULL);
    return (float)SC_MAX(pixels, 1) / (float)SC_MAX(points, 1);
}

// An input method puts its candidates beside the rectangle.
void sc_window_set_typing(sc_window *window, const sc_typing *typing) {
    if (window->typing == (typing ? typing->serial : 0)) return;
    window->typing = typing ? typing->serial : 0;
    SDL_StopTextInput();
    if (!typing) return;
    float scale = 1 / pixels_per_point(window);
    sc_vec2 corner = sc_vec2_scaled(typing->corner, scale), size = sc_vec2_scaled(typing->size, scale);
    SDL_SetTextInputRect(&(SDL_Rect){(int)corner.x, (int)corner.y, (int)size.x, (int)size.y});
    SDL_StartTextInput();
}

void sc_window_copy_text(sc_window *window, const char *text) {
    (void)window;
    SDL_SetClipboardText(text);
}

// Only Windows does so, for a program whose manifest asks for real pixels.
void sc_window_scale_to_display(sc_window *window) {
    SDL_Window *handle = window->handle;
    const float USUAL_DPI = 96, MOST_OF_THE_DESKTOP = 0.9f; // leaves room for the title bar
    int display = SDL_GetWindowDisplayIndex(handle), width, height;
    float dpi;
    SDL_Rect room;
    if (strcmp(SDL_GetCurrentVideoDriver(), "windows") != 0 ||
        SDL_GetDisplayDPI(display, NULL, &dpi, NULL) != 0 ||
        SDL_GetDisplayUsableBounds(display, &room) != 0) {
        return;
    }
    SDL_GetWindowSize(handle, &width, &height);
    float fitting = MOST_OF_THE_DESKTOP * sc_min((float)room.w / (float)width, (float)room.h / (float)height);
    float scale = sc_min(dpi / USUAL_DPI, fitting);
    SDL_SetWindowSize(handle, (int)((float)width * scale), (int)((float)height * scale));
    SDL_SetWindowPosition(handle, SDL_WINDOWPOS_CENTERED_DISPLAY(display),
                          SDL_WINDOWPOS_CENTERED_DISPLAY(display));
}

void sc_window_set_fullscreen(sc_window *window, bool fullscreen) {
    SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

bool sc_window_is_fullscreen(const sc_window *window) {
    return (SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN) != 0;
}

const char *sc_window_key_label(const sc_window *window, sc_input key) {
    (void)window;
    return SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)key));
}

sc_screen_fit sc_window_screen_fit(const sc_window *window) {
    (void)window;
    return (sc_screen_fit){0};
}

bool sc_window_is_touched(const sc_window *window) {
    (void)window;
    return false; // SDL makes a mouse of a finger
}

void sc_window_rumble(sc_window *window, uint32_t pad, float strength, float seconds) {
    Uint16 level = (Uint16)(strength * UINT16_MAX);
    if (window->pads[pad])
        SDL_GameControllerRumble(window->pads[pad], level, level, (Uint32)sc_ceil(seconds * 1000));
}

const char *const *sc_window_vulkan_extensions(const sc_window *window, uint32_t *count) {
    *count = window->vulkan_extensions.count;
    return window->vulkan_extensions.items;
}

bool sc_window_vulkan_surface(sc_window *window, void *instance, void *surface, sc_error *error) {
    return SDL_Vulkan_CreateSurface(window->handle, instance, surface) ||
           sc_fail(error, "Vulkan cannot draw to the window (%s)", SDL_GetError());
}

void sc_window_swap(sc_window *window) { SDL_GL_SwapWindow(window->handle); }

void *sc_window_hwnd(const sc_window *window) {
#ifdef _WIN32
    SDL_SysWMinfo info = {0};
    SDL_VERSION(&info.version);
    return SDL_GetWindowWMInfo(window->handle, &info) ? info.info.win.window : NULL;
#else
    (void)window;
    return NULL;
#endif
}

// ---- Events

static void report(sc_window *window, sc_device_event event) { SC_PUSH(window->events, event); }

static void report_input(sc_window *window, uint32_t pad, sc_input input, float value) {
    report(window, (sc_device_event){SC_DEVICE_INPUT, .input = input, .pad = pad, .value = value});
}

static void report_cursor(sc_window *window, int x, int y) {
    sc_vec2 point = sc_vec2_scaled(sc_v2((float)x, (float)y), pixels_per_point(window));
    report(window, (sc_device_event){SC_DEVICE_CURSOR, .point = point});
}

static void report_text(sc_window *window, sc_device_event_kind kind, const char *text) {
    free(window->text);
    window->text = sc_format("%s", text);
    report(window, (sc_device_event){kind, .text = window->text});
}

// Ctrl with Alt is how Windows sends AltGr, which types a letter.
static void translate_key(sc_window *window, const SDL_KeyboardEvent *event) {
    sc_input key = (sc_input)event->keysym.scancode; // SDL's are USB usages too
    if (!event->repeat && key < SC_MOUSE_LEFT) report_input(window, 0, key, event->state);
    bool is_shortcut = (event->keysym.mod & KMOD_CTRL) && !(event->keysym.mod & KMOD_ALT);
    if (!window->typing || !event->state || !is_shortcut || event->keysym.sym != SDLK_v) return;
    char *pasted = SDL_GetClipboardText();
    report_text(window, SC_DEVICE_TEXT, pasted);
    SDL_free(pasted);
}

static void translate_motion(sc_window *window, const SDL_MouseMotionEvent *motion) {
    if (sc_window_pointer_is_locked(window)) {
        report(window,
               (sc_device_event){SC_DEVICE_LOOK, .point = {(float)motion->xrel, (float)motion->yrel}});
    } else {
        report_cursor(window, motion->x, motion->y);
    }
}

static void translate_click(sc_window *window, const SDL_MouseButtonEvent *click) {
    if (click->button > SDL_BUTTON_X2) return;
    if (!sc_window_pointer_is_locked(window)) report_cursor(window, click->x, click->y);
    report_input(window, 0, SC_MOUSE_LEFT + click->button - SDL_BUTTON_LEFT, click->state);
}

static void translate_wheel(sc_window *window, const SDL_MouseWheelEvent *wheel) {
    sc_input input = wheel->y > 0 ? SC_WHEEL_UP : SC_WHEEL_DOWN;
    for (int notch = 0; notch < abs(wheel->y); notch++) {
        report_input(window, 0, input, 1);
        report_input(window, 0, input, 0);
    }
}

// Returns the pad's slot, or SC_MOST_PADS if it has none. NULL finds a free slot.
static uint32_t number_of(const sc_window *window, const SDL_GameController *controller) {
    uint32_t pad = 0;
    while (pad < SC_MOST_PADS && window->pads[pad] != controller) pad++;
    return pad;
}

static void plug_in(sc_window *window, int device) {
    uint32_t pad = number_of(window, NULL);
    bool known = SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    if (pad < SC_MOST_PADS && !known) window->pads[pad] = SDL_GameControllerOpen(device);
}

static void translate_axis(sc_window *window, uint32_t pad, const SDL_ControllerAxisEvent *axis) {
    float tilt = sc_max((float)axis->value / SDL_JOYSTICK_AXIS_MAX, -1);
    if (axis->axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        report_input(window, pad, SC_PAD_LEFT_TRIGGER + axis->axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT, tilt);
    } else {
        sc_input negative = SC_LEFT_STICK_LEFT + 2 * axis->axis;
        report_input(window, pad, negative, sc_max(-tilt, 0));
        report_input(window, pad, negative + 1, sc_max(tilt, 0));
    }
}

static void translate_pad(sc_window *window, SDL_JoystickID id, const SDL_Event *event) {
    SDL_GameController *controller = SDL_GameControllerFromInstanceID(id);
    if (!controller) return;
    uint32_t pad = number_of(window, controller);
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        SDL_GameControllerClose(controller);
        window->pads[pad] = NULL;
        report(window, (sc_device_event){SC_DEVICE_PAD_GONE, .pad = pad});
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        translate_axis(window, pad, &event->caxis);
    } else if (event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
        report_input(window, pad, SC_PAD_SOUTH + event->cbutton.button, event->cbutton.state);
    }
}

static void translate(sc_window *window, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: translate_key(window, &event->key); break;
    case SDL_TEXTINPUT: report_text(window, SC_DEVICE_TEXT, event->text.text); break;
    case SDL_TEXTEDITING: report_text(window, SC_DEVICE_COMPOSITION, event->edit.text); break;
    case SDL_MOUSEMOTION: translate_motion(window, &event->motion); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: translate_click(window, &event->button); break;
    case SDL_MOUSEWHEEL: translate_wheel(window, &event->wheel); break;
    case SDL_CONTROLLERDEVICEADDED: plug_in(window, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: translate_pad(window, event->cdevice.which, event); break;
    case SDL_CONTROLLERAXISMOTION: translate_pad(window, event->caxis.which, event); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: translate_pad(window, event->cbutton.which, event); break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            report(window, (sc_device_event){.kind = SC_DEVICE_FOCUS_LOST});
        }
        break;
    case SDL_QUIT: report(window, (sc_device_event){.kind = SC_DEVICE_QUIT}); break;
    default: break;
    }
}

bool sc_window_poll(sc_window *window, sc_device_event *event) {
    while (window->next_event == window->events.count) {
        window->next_event = window->events.count = 0;
        SDL_Event raw;
        if (!SDL_PollEvent(&raw)) return false;
        translate(window, &raw);
    }
    *event = window->events.items[window->next_event++];
    return true;
}

void sc_window_wait(sc_window *window, double seconds) {
    if (window->next_event == window->events.count) SDL_WaitEventTimeout(NULL, (int)(seconds * 1000));
}
