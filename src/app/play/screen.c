#include "app/play/screen.h"

#include "base/memory.h"
#include "platform/system.h"
#include "stage/paint.h"
#include "stage/sound/sound.h"

static const sc_size_option USUAL_SIZE = {1280, 720};
static const double HIDDEN_FRAME = 0.1; // seconds between frames that nobody sees

typedef struct back_end {
    const char *option, *name;
    sc_window_graphics graphics;
} back_end;

static const back_end BACK_ENDS[] = {
    [SC_GFX_VULKAN] = {"vulkan", "Vulkan", SC_WINDOW_VULKAN},
    [SC_GFX_GLES] = {"gles", "OpenGL ES", SC_WINDOW_GLES},
    [SC_GFX_D3D11] = {"d3d11", "Direct3D 11", SC_WINDOW_D3D11},
};

#ifdef _WIN32
static const sc_gfx_api FALLBACK = SC_GFX_D3D11;
#else
static const sc_gfx_api FALLBACK = SC_GFX_GLES;
#endif

static bool create_surface(void *window, void *instance, void *surface, sc_error *error) {
    return sc_window_vulkan_surface(window, instance, surface, error);
}

static void swap(void *window) { sc_window_swap(window); }

static bool open_with(sc_screen *screen, sc_gfx_api api, const sc_game *game, const sc_options *options,
                      sc_error *error) {
    *screen = (sc_screen){.size = options->size.width ? options->size : USUAL_SIZE};
    sc_gfx_window target = {.create_vulkan_surface = create_surface, .gl_swap = swap};
    if (options->screenshot) screen->quality = SC_QUALITY_HIGH; // the same on a slow machine as on a fast one
    if (!options->headless) {
        const sc_window_desc desc = {game->title, screen->size.width, screen->size.height,
                                     BACK_ENDS[api].graphics};
        target.context = screen->window = sc_window_open(&desc, error);
        if (!screen->window) return false;
        if (!options->size.width) sc_window_scale_to_display(screen->window);
        target.uses_mailbox = sc_window_frame_interval(screen->window) > 0;
        target.hwnd = sc_window_hwnd(screen->window);
        target.vulkan_extensions =
            sc_window_vulkan_extensions(screen->window, &target.vulkan_extension_count);
        sc_window_size(screen->window, &screen->size.width, &screen->size.height);
    }
    const sc_stage_desc desc = {
        .gfx = {api, screen->window ? &target : NULL, .validate = getenv("SCORIA_VALIDATE") != NULL},
        .width = screen->size.width,
        .height = screen->size.height,
        .presenters = game->presenters,
        .shaders = game->shaders,
    };
    screen->stage = sc_stage_create(&desc, error);
    if (!screen->stage) sc_screen_close(screen);
    if (screen->window) sc_stage_open_sound(screen->stage, false); // a game runs without a sound card too
    return screen->stage != NULL;
}

// Mesa's software Vulkan is there even where the graphics card is too old for Vulkan 1.3.
static bool passes_over_a_gpu(const sc_screen *screen) {
    if (!screen->window || !sc_gfx_info_of(sc_stage_gfx(screen->stage)).in_software) return false;
    sc_gfx *other = sc_gfx_create(&(sc_gfx_desc){.api = FALLBACK}, &(sc_error){0});
    bool has_gpu = other && !sc_gfx_info_of(other).in_software;
    sc_gfx_destroy(other);
    return has_gpu;
}

bool sc_screen_open(sc_screen *screen, const sc_game *game, const sc_options *options, sc_error *error) {
    for (sc_gfx_api api = 0; options->renderer && api < SC_COUNT(BACK_ENDS); api++) {
        if (strcmp(options->renderer, BACK_ENDS[api].option) == 0)
            return open_with(screen, api, game, options, error);
    }
    if (open_with(screen, SC_GFX_VULKAN, game, options, error)) {
        if (!passes_over_a_gpu(screen)) return true;
        sc_screen_close(screen);
        sc_fail(error, "the graphics card has no Vulkan 1.3");
    }
    sc_error second; // the first error says best what to do
    if (!open_with(screen, FALLBACK, game, options, &second)) return false;
    fprintf(stderr, "warning: drawing with %s, because: %s\n", BACK_ENDS[FALLBACK].name, error->message);
    return true;
}

void sc_screen_close(sc_screen *screen) {
    if (screen->stage) sc_stage_destroy(screen->stage);
    sc_window_close(screen->window);
    *screen = (sc_screen){0};
}

bool sc_screen_poll(sc_screen *screen, sc_device_event *event) {
    return screen->window && sc_window_poll(screen->window, event);
}

static void follow_frame_rate(sc_screen *screen, double now) {
    if (screen->quality == SC_QUALITY_AUTOMATIC && screen->pacer.started)
        sc_governor_note_frame(&screen->governor, now - screen->pacer.clock);
    float pixels = (float)screen->size.width * (float)screen->size.height;
    sc_detail detail =
        sc_detail_for(screen->quality, &screen->governor, pixels, sc_window_is_touched(screen->window));
    sc_stage_limit_quality(screen->stage, detail.scale, detail.anti_aliasing);
}

static void wait_for_refresh(sc_screen *screen) {
    double interval = sc_window_frame_interval(screen->window);
    if (interval == 0) return;
    screen->next_refresh = SC_MAX(screen->next_refresh + interval, sc_clock());
    sc_sleep_until(screen->next_refresh);
}

sc_pace sc_screen_begin_frame(sc_screen *screen, double speed) {
    SC_ASSERT(!sc_gfx_info_of(sc_stage_gfx(screen->stage)).lost, "the graphics device was lost");
    if (!screen->window) return (sc_pace){.ticks = 1, .fraction = 1, .seconds = SC_TICK};

    sc_size_option size;
    sc_window_size(screen->window, &size.width, &size.height);
    if (size.width != screen->size.width || size.height != screen->size.height) {
        screen->size = size;
        sc_stage_resize(screen->stage, size.width, size.height);
    }
    sc_stage_fit(screen->stage, sc_window_screen_fit(screen->window));
    bool hidden = size.width == 0 || size.height == 0;
    if (hidden) sc_window_wait(screen->window, screen->stays_awake ? SC_TICK : HIDDEN_FRAME);
    wait_for_refresh(screen);
    double now = sc_clock();
    if (!hidden) follow_frame_rate(screen, now);
    return sc_pace_frame(&screen->pacer, now, hidden ? 0 : speed);
}

float sc_screen_light_seconds(const sc_screen *screen, const sc_options *options, float seconds,
                              bool is_last) {
    const float share = 0.1f, least = 0.002f, most = 0.015f, at_first = 3;
    if (options->screenshot && is_last) return SC_HUGE;
    if (!screen->window) return 0;
    return sc_clamp(share * seconds, least, most) *
           (sc_stage_light_progress(screen->stage) < 1 ? at_first : 1);
}

void sc_draw_problem(sc_stage *stage, const sc_error *problem) {
    float margin = 14 * sc_point_size(stage), width = sc_screen_pixels(stage).x;
    const sc_text_layout_desc lettering = {
        .height = 24 * sc_point_size(stage), .width = width - 2 * margin, .color = SC_WHITE};
    float height = sc_measure_text(stage, &lettering, problem->message).y + 2 * margin;
    sc_paint_rect(stage, &(sc_canvas_rect){.size = {width, height}, .color = {0.3f, 0.01f, 0.01f, 0.9f}});
    sc_paint_text(stage, &lettering, sc_v2(margin, margin), problem->message);
}

bool sc_screen_finish(sc_screen *screen, const sc_options *options, sc_error *error) {
    return !options->screenshot || sc_stage_save_screenshot(screen->stage, options->screenshot, error);
}
