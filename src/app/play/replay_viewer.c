// Watching a recording: pause, step, seek and rewind.
#include "app/play/screen.h"
#include "app/session/replay.h"
#include "stage/paint.h"

enum { JUMP_TICKS = 5 * SC_TICKS_PER_SECOND };
static const float SLOWEST = 0.125f, FASTEST = 8;

// The bar, in points from the bottom corners of the screen.
static const float BAR_MARGIN = 40, BAR_RISE = 64, BAR_HEIGHT = 8, BAR_REACH = 20;

typedef struct viewer {
    sc_replay_run *showing;
    sc_replay *replay;
    sc_screen screen;
    bool paused, rewinding, dragging, quitting;
    float speed;
    sc_vec2 cursor; // in pixels
    int64_t goal;   // the position to show in this frame
} viewer;

// ---- Devices

// The whole bar, in pixels.
static sc_canvas_rect bar_of(const sc_stage *stage) {
    sc_vec2 screen = sc_screen_pixels(stage);
    float point = sc_point_size(stage);
    return (sc_canvas_rect){
        .corner = {BAR_MARGIN * point, screen.y - BAR_RISE * point},
        .size = {sc_max(screen.x - 2 * BAR_MARGIN * point, 1), BAR_HEIGHT * point},
        .color = {0, 0, 0, 0.6f},
        .radius = BAR_HEIGHT / 2 * point,
    };
}

static bool cursor_is_on_bar(const viewer *view) {
    const sc_stage *stage = view->screen.stage;
    return sc_abs(view->cursor.y - bar_of(stage).corner.y) < BAR_REACH * sc_point_size(stage);
}

static void handle_press(viewer *view, sc_input input) {
    switch (input) {
    case SC_KEY_SPACE: view->paused = !view->paused; break;
    case SC_KEY_LEFT: view->goal -= JUMP_TICKS; break;
    case SC_KEY_RIGHT: view->goal += JUMP_TICKS; break;
    case SC_KEY_HOME: view->goal = 0; break;
    case SC_KEY_END: view->goal = sc_replay_length(view->replay); break;
    case SC_KEY_DOWN: view->speed = sc_max(view->speed / 2, SLOWEST); break;
    case SC_KEY_UP: view->speed = sc_min(view->speed * 2, FASTEST); break;
    case SC_KEY_ESCAPE: view->quitting = true; break;
    case SC_KEY_COMMA:
    case SC_KEY_PERIOD:
        view->goal += input == SC_KEY_COMMA ? -1 : 1;
        view->paused = true;
        break;
    case SC_MOUSE_LEFT: view->dragging = cursor_is_on_bar(view); break;
    default: break;
    }
}

static void handle_event(viewer *view, const sc_device_event *event) {
    if (event->kind == SC_DEVICE_QUIT) view->quitting = true;
    if (event->kind == SC_DEVICE_FOCUS_LOST) view->rewinding = view->dragging = false;
    if (event->kind == SC_DEVICE_CURSOR) view->cursor = event->point;
    if (event->kind == SC_DEVICE_INPUT) {
        if (event->input == SC_KEY_R) view->rewinding = event->value > 0;
        if (event->input == SC_MOUSE_LEFT) view->dragging = false;
        if (event->value > 0) handle_press(view, event->input);
    }
    if (view->dragging) {
        const sc_canvas_rect bar = bar_of(view->screen.stage);
        float share = (view->cursor.x - bar.corner.x) / bar.size.x;
        view->goal = sc_round(share * (float)sc_replay_length(view->replay));
    }
}

// ---- Drawing

static void draw_bar(sc_stage *stage, float share) {
    sc_canvas_rect bar = bar_of(stage);
    sc_paint_rect(stage, &bar);
    bar.size.x = sc_max(bar.size.x * share, bar.size.y);
    bar.color = (sc_color){1, 0.3f, 0.04f, 1};
    sc_paint_rect(stage, &bar);
}

static void draw_overlay(void *context, sc_stage *stage) {
    const viewer *view = context;
    uint32_t position = sc_replay_position(view->replay), length = sc_replay_length(view->replay);
    draw_bar(stage, (float)position / (float)SC_MAX(length, 1));

    const char *doing = view->rewinding      ? "Rewinding"
                        : position == length ? "Ended"
                        : view->paused       ? "Paused"
                                             : "Playing";
    uint32_t now = position / SC_TICKS_PER_SECOND, end = length / SC_TICKS_PER_SECOND;
    sc_text_style style = {.anchor = {0, 1}, .position = {BAR_MARGIN, -BAR_RISE - BAR_HEIGHT}, .size = 22};
    sc_draw_text(stage, &style, "%s at %gx      %u:%02u of %u:%02u      Tick %u", doing, view->speed,
                 now / 60, now % 60, end / 60, end % 60, position);
    style = (sc_text_style){.anchor = {0, 1}, .position = {BAR_MARGIN, -24}, .size = 20};
    sc_draw_text(
        stage, &style,
        "Space: pause      , and . : step      Left, Right: 5 s      R: rewind      Up, Down: speed      Esc: quit");

    const sc_divergence *divergence = sc_replay_divergence(view->replay);
    if (!divergence) return;
    sc_error problem;
    sc_fail(&problem, "By tick %u, this differs from what was recorded.", divergence->by);
    sc_draw_problem(stage, &problem);
}

// ---- Playing

// The stage's cues and motion hold only from one tick to the next.
static void tell_stage(viewer *view, bool stepped) {
    sc_stage *stage = view->screen.stage;
    if (view->showing->replaced) {
        sc_stage_reset(stage, sc_replay_world(view->replay));
    } else if (stepped) {
        sc_stage_tick(stage);
    } else {
        sc_stage_rewind(stage);
    }
    view->showing->replaced = false;
    sc_print_warnings(sc_replay_world(view->replay));
}

static bool go_to(viewer *view, uint32_t goal, bool playing, sc_error *error) {
    if (!playing && goal != sc_replay_position(view->replay)) {
        if (!sc_replay_seek(view->replay, goal, error)) return false;
        tell_stage(view, false);
    }
    while (sc_replay_position(view->replay) < goal) {
        if (!sc_replay_step(view->replay, error)) return false;
        tell_stage(view, true);
    }
    return true;
}

static bool open_screen(viewer *view, sc_error *error) {
    sc_screen_close(&view->screen);
    if (!sc_screen_open(&view->screen, view->showing->game, view->showing->options, error)) return false;
    view->showing->replaced = true; // to a new stage
    tell_stage(view, false);
    return true;
}

static bool run_frame(viewer *view, sc_error *error) {
    if (sc_gfx_info_of(sc_stage_gfx(view->screen.stage)).lost && !open_screen(view, error)) return false;
    const sc_options *options = view->showing->options;
    uint32_t position = sc_replay_position(view->replay), last = sc_replay_length(view->replay);
    if (options->ticks) last = SC_MIN(last, options->ticks);

    view->goal = position;
    for (sc_device_event event; sc_screen_poll(&view->screen, &event);) handle_event(view, &event);
    bool playing = !view->paused && !view->rewinding && !view->dragging && view->goal == position;
    sc_pace pace = sc_screen_begin_frame(&view->screen, playing || view->rewinding ? view->speed : 0);
    view->goal += view->rewinding ? -(int64_t)pace.ticks : pace.ticks;
    uint32_t goal = (uint32_t)SC_MIN(SC_MAX(view->goal, 0), last);
    if (!go_to(view, goal, playing, error)) return false;

    if (goal == last && (options->ticks || options->headless)) view->quitting = true;
    const sc_frame frame = {
        playing && goal < last ? pace.fraction : 1, pace.seconds, .overlay = draw_overlay, .context = view,
        .light_seconds = sc_screen_light_seconds(&view->screen, options, pace.seconds, view->quitting)};
    sc_stage_draw(view->screen.stage, &frame);
    return true;
}

bool sc_watch_replay(sc_replay_run *showing, sc_error *error) {
    viewer view = {.showing = showing, .replay = showing->replay, .speed = 1};
    bool fine = open_screen(&view, error);
    while (fine && !view.quitting) fine = run_frame(&view, error);
    fine = fine && sc_screen_finish(&view.screen, showing->options, error);
    sc_screen_close(&view.screen);
    return fine;
}
