// The effects' subsystem: their clock, and the wiring actions `burst` and `stain`.
#include "stage/effects/effects.h"
#include "base/text.h"
#include "stage/driver.h"
#include "world/time_scale.h"

#include <scoria/gameplay.h>

static const float SPREADING = 0.8f; // seconds, for a stain that wiring makes

sc_view sc_main_view(const sc_stage *stage) {
    uint32_t count;
    const sc_view *views = sc_stage_views(stage, &count);
    return count > 0 ? views[0] : (sc_view){0};
}

// ---- Actions

// The target may have been destroyed since, by the next action of the same wire.
static sc_vec3 middle_of(const sc_stage *stage, sc_entity entity) {
    const sc_world *world = sc_stage_world(stage);
    SC_EVENTS(world, destroyed, sc_destroyed) {
        if (sc_same(destroyed->entity, entity)) return destroyed->position;
    }
    sc_vec3 lag = sc_minus(sc_pose_of(world, entity).position, sc_shown_pose(stage, entity).position);
    return sc_plus(sc_shown_middle(stage, entity), lag);
}

static bool read_kind(sc_stage *stage, const sc_acted *acted, sc_particles_kind *kind) {
    const sc_world *world = sc_stage_world(stage);
    const char *const *kinds = sc_find_field(&sc_particles_type, "kind")->choices;
    sc_guess guess = {.typed = sc_text(world, acted->text)};
    for (*kind = 0; kinds[*kind]; ++*kind) {
        if (sc_equal_ignoring_case(kinds[*kind], guess.typed)) return true;
        sc_guess_consider(&guess, kinds[*kind]);
    }
    const char *sender = sc_name_of(world, acted->other);
    sc_warn(sc_stage_warnings(stage), "wiring", sender,
            "object \"%s\": burst %s: no such kind of particles; try %s", sender, guess.typed,
            guess.best ? guess.best : "sparks, smoke or blood");
    return false;
}

static void burst(sc_stage *stage, const sc_acted *acted) {
    const sc_world *world = sc_stage_world(stage);
    const sc_particles *own = acted->text.hash ? NULL : sc_read(world, acted->entity, sc_particles);
    sc_particles particles = own ? *own : (sc_particles){0};
    if (acted->text.hash && !read_kind(stage, acted, &particles.kind)) return;
    sc_vec3 direction = own ? sc_rotate(sc_pose_of(world, acted->entity).rotation, SC_UP) : SC_UP;
    sc_burst(stage, &particles, middle_of(stage, acted->entity), direction);
}

static void stain(sc_stage *stage, const sc_acted *acted) {
    sc_decal decal = {.size = sc_abs(acted->number), .spreading = SPREADING};
    sc_stain_past(stage, &decal, middle_of(stage, acted->entity), SC_DOWN, acted->entity);
}

// ---- The subsystem

static void release(void *data) {
    sc_effects *effects = data;
    SC_RELEASE(effects->flipbooks);
    SC_RELEASE(effects->entity_sprites);
    SC_RELEASE(effects->one_shot_sprites);
    SC_RELEASE(effects->emitters);
    SC_RELEASE(effects->particles);
    sc_release_decals(effects);
    SC_ITEMS(trail, effects->trails) SC_RELEASE(trail->samples);
    SC_RELEASE(effects->trails);
}

static void reset(void *data, sc_stage *stage, bool new_world) {
    (void)stage, (void)new_world;
    release(data);
    *(sc_effects *)data = (sc_effects){.random = sc_random_seeded(1)};
}

static void tick(void *data, sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    bool stands = sc_state_of(world) == SC_STATE_PAUSED || sc_tick_was_skipped(world);
    if (!stands && !sc_stage_is_repeating(stage)) ((sc_effects *)data)->ticks++;
    SC_CUES_OF_TICK(stage, acted, sc_acted) {
        if (sc_name_is(acted->action, "burst")) burst(stage, acted);
        if (sc_name_is(acted->action, "stain")) stain(stage, acted);
    }
}

static void begin_frame(void *data, sc_stage *stage) {
    sc_effects *effects = data;
    double shown = ((double)effects->ticks - 1 + sc_stage_frame(stage)->fraction) / SC_TICKS_PER_SECOND;
    effects->frames++;
    effects->before = effects->now;
    effects->now = fmax(effects->now, shown);

    uint32_t kept = 0;
    SC_ITEMS(particle, effects->particles) {
        if (sc_advance_particle(particle, (float)(effects->now - effects->before)))
            effects->particles.items[kept++] = *particle;
    }
    effects->particles.count = kept;
}

static void end_frame(void *data, sc_stage *stage) {
    (void)data;
    sc_paint_decals(stage);
    sc_paint_sprites(stage);
    sc_paint_particles(stage);
    sc_paint_trails(stage);
    sc_paint_ropes(stage);
}

const sc_stage_subsystem sc_effects_subsystem = {
    .size = sizeof(sc_effects),
    .release = release,
    .reset = reset,
    .tick = tick,
    .before_presenters = begin_frame,
    .after_presenters = end_frame,
};
