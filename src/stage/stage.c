// The stage's life: ticks, frames, and the order in which its crews and the game's presenters run.
#include "stage/sound/sound.h"
#include "stage/state.h"

#include <scoria/gameplay.h>

static const sc_crew *const crews[] = {
    &sc_flash_crew, &sc_skin_crew, &sc_camera_crew, &sc_sound_crew, &sc_effects_crew, &sc_ui_crew,
};

static const sc_type *const types[] = {
    &sc_camera_type, &sc_sound_type,   &sc_sprite_type, &sc_particles_type,
    &sc_decal_type,  &sc_caption_type, &sc_gauge_type,  NULL,
};

static const sc_action actions[] = {
    {"play", "Plays the named file, or else the target's `sound`, once", .takes = SC_TAKES_TEXT,
     .optional = true, .is_file = true},
    {"burst", "Throws particles of the named kind, or else the target's own, from its middle",
     .takes = SC_TAKES_TEXT, .optional = true},
    {"stain", "Spreads a pool of blood, so many metres across, under the target", .takes = SC_TAKES_NUMBER,
     .optional = true, .usual = 1.5f},
    {0},
};

const sc_part sc_stage_part = {
    .name = "stage", .types = types, .actions = actions, .prepare = sc_prepare_cameras};

// A shader's clock starts again after this many seconds, while a float still tells frames apart.
static const double SHADER_PERIOD = 3600;

// Without a GPU, this many rows of pixels are about as many as leave a game playable.
static const uint32_t SOFTWARE_RESOLUTION = 360;

#define CALL_CREWS(stage, function, ...)                                                   \
    for (size_t i_ = 0; i_ < SC_COUNT(crews); i_++) {                                      \
        if (crews[i_]->function) crews[i_]->function((stage)->crew_data[i_], __VA_ARGS__); \
    }

sc_stage *sc_stage_create(const sc_stage_desc *desc, sc_error *error) {
    sc_gfx *gfx = sc_gfx_create(&desc->gfx, error);
    if (!gfx) return NULL;
    uint32_t largest = sc_gfx_facts_of(gfx).largest_texture;
    if (SC_MAX(desc->width, desc->height) > largest) {
        sc_fail(error, "the graphics device cannot draw more than %u pixels along a side", largest);
        sc_gfx_destroy(gfx);
        return NULL;
    }

    sc_stage *stage = SC_NEW(sc_stage, 1);
    sc_renderer_start(&stage->renderer, gfx, desc->shaders);
    if (desc->gfx.window && sc_gfx_facts_of(gfx).in_software) {
        stage->renderer.look.anti_aliasing = false;
        stage->renderer.look.resolution = SOFTWARE_RESOLUTION;
    }
    sc_stage_resize(stage, desc->width, desc->height);
    for (const sc_presenter *presenter = desc->presenters; presenter && *presenter; presenter++) {
        SC_PUSH(stage->presenters, *presenter);
    }
    stage->crew_data = SC_NEW(void *, SC_COUNT(crews));
    for (size_t i = 0; i < SC_COUNT(crews); i++) stage->crew_data[i] = sc_allocate(1, crews[i]->size);
    CALL_CREWS(stage, start, stage)
    return stage;
}

void sc_stage_destroy(sc_stage *stage) {
    if (!stage) return;
    for (size_t i = SC_COUNT(crews); i-- > 0;) {
        if (crews[i]->release) crews[i]->release(stage->crew_data[i]);
        free(stage->crew_data[i]);
    }
    sc_renderer_release(&stage->renderer);
    sc_gfx_destroy(stage->renderer.gfx);
    SC_RELEASE(stage->presenters);
    SC_RELEASE(stage->cues);
    free(stage->crew_data);
    free(stage);
}

void sc_stage_reset(sc_stage *stage, sc_world *world) {
    stage->world = world;
    stage->cues.count = 0;
    sc_renderer_change_world(&stage->renderer, world);
    CALL_CREWS(stage, reset, stage, true)
}

void sc_stage_rewind(sc_stage *stage) {
    stage->cues.count = 0;
    sc_renderer_rewind(&stage->renderer, stage->world);
    CALL_CREWS(stage, reset, stage, false)
}

void sc_stage_tick(sc_stage *stage) {
    sc_keep_cues(stage);
    sc_renderer_follow(&stage->renderer, stage->world);
    CALL_CREWS(stage, tick, stage)
}

void sc_stage_resize(sc_stage *stage, uint32_t width, uint32_t height) {
    uint32_t largest = sc_gfx_facts_of(stage->renderer.gfx).largest_texture;
    stage->width = SC_MIN(width, largest);
    stage->height = SC_MIN(height, largest);
}

void sc_stage_draw(sc_stage *stage, const sc_frame *frame) {
    SC_ASSERT(stage->world, "the stage has no world to draw");
    stage->frame = *frame;
    stage->seconds += frame->seconds;
    sc_renderer_begin_frame(&stage->renderer, frame->fraction);

    CALL_CREWS(stage, before_presenters, stage)
    SC_ITEMS(presenter, stage->presenters) {
        (*presenter)(stage->world, stage);
    }
    CALL_CREWS(stage, after_presenters, stage)
    if (frame->overlay) frame->overlay(frame->context, stage);
    CALL_CREWS(stage, after_overlay, stage)

    sc_renderer_draw(&stage->renderer, stage->width, stage->height,
                     (float)fmod(stage->seconds, SHADER_PERIOD));
    stage->cues.count = 0;
    stage->frame = (sc_frame){.fraction = frame->fraction, .seconds = frame->seconds};
}

// ---- What presenters and crews may ask

void *sc_crew_data(const sc_stage *stage, const sc_crew *crew) {
    size_t i = 0;
    while (i < SC_COUNT(crews) && crews[i] != crew) i++;
    SC_ASSERT(i < SC_COUNT(crews), "the crew is not in the stage's list");
    return stage->crew_data[i];
}

const sc_world *sc_stage_world(const sc_stage *stage) { return stage->world; }
sc_warnings *sc_stage_warnings(const sc_stage *stage) { return sc_world_warnings(stage->world); }
const sc_frame *sc_stage_frame(const sc_stage *stage) { return &stage->frame; }
double sc_stage_seconds(const sc_stage *stage) { return stage->seconds; }
float sc_frame_seconds(const sc_stage *stage) { return stage->frame.seconds; }

sc_look *sc_look_of(sc_stage *stage) { return &stage->renderer.look; }
sc_gfx *sc_stage_gfx(const sc_stage *stage) { return stage->renderer.gfx; }
