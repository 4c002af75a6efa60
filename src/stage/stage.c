// The stage's life: ticks, frames, and the order in which its subsystems and the game's presenters run.
#include "stage/sound/sound.h"
#include "stage/state.h"
#include "world/input.h"
#include "world/time_scale.h"

static const sc_stage_subsystem *const subsystems[] = {
    &sc_flash_subsystem,   &sc_skin_subsystem,   &sc_camera_subsystem, &sc_sound_subsystem,
    &sc_effects_subsystem, &sc_rumble_subsystem, &sc_ui_subsystem,
};

// A shader's clock starts again after this many seconds, while a float still tells frames apart.
static const double SHADER_PERIOD = 3600;

// Without a GPU, this many rows of pixels are about as many as leave a game playable.
static const uint32_t SOFTWARE_RESOLUTION = 360;

#define CALL_SUBSYSTEMS(stage, function, ...)                                                             \
    for (size_t i_ = 0; i_ < SC_COUNT(subsystems); i_++) {                                                \
        if (subsystems[i_]->function) subsystems[i_]->function((stage)->subsystem_data[i_], __VA_ARGS__); \
    }

sc_stage *sc_stage_create(const sc_stage_desc *desc, sc_error *error) {
    sc_gfx *gfx = sc_gfx_create(&desc->gfx, error);
    if (!gfx) return NULL;
    uint32_t largest = sc_gfx_info_of(gfx).largest_texture;
    if (SC_MAX(desc->width, desc->height) > largest) {
        sc_fail(error, "the graphics device cannot draw more than %u pixels along a side", largest);
        sc_gfx_destroy(gfx);
        return NULL;
    }

    sc_stage *stage = SC_NEW(sc_stage, 1);
    sc_renderer_start(&stage->renderer, gfx, desc->shaders);
    if (desc->gfx.window && sc_gfx_info_of(gfx).in_software) {
        stage->renderer.look.anti_aliasing = false;
        stage->renderer.look.resolution = SOFTWARE_RESOLUTION;
    }
    sc_stage_resize(stage, desc->width, desc->height);
    for (const sc_presenter *presenter = desc->presenters; presenter && *presenter; presenter++) {
        SC_PUSH(stage->presenters, *presenter);
    }
    stage->subsystem_data = SC_NEW(void *, SC_COUNT(subsystems));
    for (size_t i = 0; i < SC_COUNT(subsystems); i++)
        stage->subsystem_data[i] = sc_allocate(1, subsystems[i]->size);
    CALL_SUBSYSTEMS(stage, start, stage)
    return stage;
}

void sc_stage_destroy(sc_stage *stage) {
    if (!stage) return;
    for (size_t i = SC_COUNT(subsystems); i-- > 0;) {
        if (subsystems[i]->release) subsystems[i]->release(stage->subsystem_data[i]);
        free(stage->subsystem_data[i]);
    }
    sc_renderer_release(&stage->renderer);
    sc_gfx_destroy(stage->renderer.gfx);
    SC_RELEASE(stage->presenters);
    SC_RELEASE(stage->local_players);
    sc_cues_release(&stage->cues);
    free(stage->subsystem_data);
    free(stage);
}

// From here on every tick counts as new, whatever its number.
static void forget_ticks(sc_stage *stage) {
    sc_cues_release(&stage->cues);
    stage->latest_tick = stage->drawn_tick = sc_now(stage->world);
    stage->shown_tick = stage->latest_tick;
    stage->repeating = stage->rolling_back = false;
}

void sc_stage_reset(sc_stage *stage, sc_world *world) {
    stage->world = world;
    forget_ticks(stage);
    sc_canvas_clear(&stage->renderer.canvas); // its textures go with the old library
    sc_renderer_change_world(&stage->renderer, world);
    CALL_SUBSYSTEMS(stage, reset, stage, true)
}

void sc_stage_rewind(sc_stage *stage) {
    forget_ticks(stage);
    sc_renderer_rewind(&stage->renderer, stage->world);
    CALL_SUBSYSTEMS(stage, reset, stage, false)
}

// The renderer sits out the ticks that run again, and then eases from what it shows to how they came out.
static void finish_rollback(sc_stage *stage) {
    stage->rolling_back = false;
    stage->shown_tick = sc_now(stage->world);
    sc_renderer_correct(&stage->renderer, stage->world);
}

void sc_stage_roll_back(sc_stage *stage) {
    stage->rolling_back = true;
    if (sc_now(stage->world) >= stage->shown_tick) finish_rollback(stage);
}

void sc_stage_tick(sc_stage *stage) {
    stage->repeating = sc_now(stage->world) <= stage->latest_tick;
    if (!stage->repeating) stage->latest_tick = sc_now(stage->world);
    sc_cues_gather(stage);
    if (!stage->rolling_back) {
        if (!sc_tick_was_skipped(stage->world)) sc_renderer_follow(&stage->renderer, stage->world);
        stage->shown_tick = sc_now(stage->world);
    } else if (sc_now(stage->world) >= stage->shown_tick) {
        finish_rollback(stage);
    }
    CALL_SUBSYSTEMS(stage, tick, stage)
}

void sc_stage_resize(sc_stage *stage, uint32_t width, uint32_t height) {
    uint32_t largest = sc_gfx_info_of(stage->renderer.gfx).largest_texture;
    stage->width = SC_MIN(width, largest);
    stage->height = SC_MIN(height, largest);
}

void sc_stage_limit_quality(sc_stage *stage, float scale, bool anti_aliasing) {
    SC_ASSERT(scale > 0 && scale <= 1, "the picture cannot be scaled by %g", scale);
    stage->renderer.targets.least_pixel_size = 1 / scale;
    stage->renderer.targets.forbids_multisampling = !anti_aliasing;
}

void sc_stage_draw(sc_stage *stage, const sc_frame *frame) {
    SC_ASSERT(stage->world, "the stage has no world to draw");
    if (stage->rolling_back) finish_rollback(stage);
    stage->frame = *frame;
    stage->tick_fraction = frame->fraction;
    stage->frame.fraction = sc_scaled_fraction(stage->world, frame->fraction);
    stage->seconds += frame->seconds;
    stage->scaled_seconds += frame->seconds * sc_time_scale(stage->world);
    sc_renderer_begin_frame(&stage->renderer, stage->frame.fraction);

    CALL_SUBSYSTEMS(stage, before_presenters, stage)
    sc_count_presses_after(stage->world, stage->drawn_tick);
    SC_ITEMS(presenter, stage->presenters) {
        (*presenter)(stage->world, stage);
    }
    sc_count_presses_after(stage->world, SC_NO_PAST_PRESSES);
    stage->drawn_tick = stage->latest_tick;
    CALL_SUBSYSTEMS(stage, after_presenters, stage)
    if (frame->overlay) frame->overlay(frame->context, stage);
    CALL_SUBSYSTEMS(stage, after_overlay, stage)

    sc_renderer_draw(&stage->renderer, stage->width, stage->height,
                     (sc_frame_times){(float)fmod(stage->scaled_seconds, SHADER_PERIOD), frame->seconds,
                                      frame->light_seconds});
    stage->cues.queue.count = 0;
    stage->frame = (sc_frame){.fraction = stage->frame.fraction, .seconds = frame->seconds};
}

// ---- Bounced light

float sc_stage_light_progress(const sc_stage *stage) {
    return sc_bounce_progress(&stage->renderer.indirect.bounce);
}

bool sc_stage_load_light(sc_stage *stage, const sc_bytes *file, sc_error *error) {
    return sc_bounce_load(&stage->renderer.indirect.bounce, file, error);
}

bool sc_stage_has_new_light(sc_stage *stage) {
    sc_bounce *bounce = &stage->renderer.indirect.bounce;
    if (!bounce->is_worth_saving || bounce->phase != SC_BOUNCE_IDLE) return false;
    bounce->is_worth_saving = false;
    return true;
}

bool sc_stage_save_light(const sc_stage *stage, sc_bytes *file, sc_error *error) {
    return sc_bounce_save(&stage->renderer.indirect.bounce, false, file, error);
}

// ---- Local players

void sc_stage_set_local_players(sc_stage *stage, const int32_t *players, uint32_t count) {
    SC_ASSERT(players || count == 0, "the list of %u local players is NULL", count);
    stage->has_remote_players = players != NULL;
    stage->local_players.count = 0;
    for (uint32_t i = 0; i < count; i++) SC_PUSH(stage->local_players, players[i]);
}

bool sc_is_local_player(const sc_stage *stage, int32_t player) {
    SC_ITEMS(local, stage->local_players) {
        if (*local == player) return true;
    }
    return !stage->has_remote_players;
}

int32_t sc_first_local_player(const sc_stage *stage) {
    if (!stage->has_remote_players) return 1;
    int32_t first = stage->local_players.count ? INT32_MAX : 0;
    SC_ITEMS(local, stage->local_players) first = SC_MIN(first, *local);
    return first;
}

// ---- What presenters and subsystems may ask

void *sc_subsystem_data(const sc_stage *stage, const sc_stage_subsystem *subsystem) {
    size_t i = 0;
    while (i < SC_COUNT(subsystems) && subsystems[i] != subsystem) i++;
    SC_ASSERT(i < SC_COUNT(subsystems), "the subsystem is not in the stage's list");
    return stage->subsystem_data[i];
}

const sc_world *sc_stage_world(const sc_stage *stage) { return stage->world; }
sc_warnings *sc_stage_warnings(const sc_stage *stage) { return sc_world_warnings(stage->world); }
const sc_frame *sc_stage_frame(const sc_stage *stage) { return &stage->frame; }
bool sc_stage_is_repeating(const sc_stage *stage) { return stage->repeating; }
double sc_stage_seconds(const sc_stage *stage) { return stage->seconds; }
float sc_frame_seconds(const sc_stage *stage) { return stage->frame.seconds; }

sc_look *sc_look_of(sc_stage *stage) { return &stage->renderer.look; }
sc_gfx *sc_stage_gfx(const sc_stage *stage) { return stage->renderer.gfx; }
