// The inside of the effects, which their files share.
#pragma once

#include "base/memory.h"
#include "stage/colors.h"
#include "stage/effects/extent.h"
#include "stage/effects/particle.h"
#include "stage/paint.h"
#include "stage/subsystem.h"

// What is remembered of an entity that has been shown as a sprite.
typedef struct sc_flipbook {
    sc_entity entity;
    uint32_t frame, frames;
    double started;
    uint64_t shown_in; // the number of the last frame
} sc_flipbook;

// It is painted after the presenters, when its tint and the views are settled.
typedef struct sc_worn_sprite {
    sc_sprite sprite;
    sc_entity entity;
    double age;
} sc_worn_sprite;

typedef struct sc_loose_sprite {
    sc_sprite sprite;
    sc_vec3 position;
    double started;
} sc_loose_sprite;

// What is remembered of an entity that streams particles, so that a trail has no gaps.
typedef struct sc_nozzle {
    sc_entity entity;
    sc_vec3 before, now;
    uint32_t teleports;
    uint64_t used_in;
} sc_nozzle;

typedef struct sc_laid_decal {
    sc_decal decal;
    sc_entity surface;
    sc_pose pose; // in the surface's axes; the decal faces its own +Z
    uint32_t splash;
    double laid;
} sc_laid_decal;

typedef struct sc_effects {
    // Their clock follows the ticks, so they stand still in a pause and keep pace with a replay.
    uint64_t ticks, frames;
    double now, before; // seconds, in this frame and in the last
    sc_random random;

    SC_ARRAY(sc_flipbook) flipbooks; // by entity index
    SC_ARRAY(sc_worn_sprite) worn_sprites;
    SC_ARRAY(sc_loose_sprite) loose_sprites;
    SC_ARRAY(sc_nozzle) nozzles; // by entity index
    SC_ARRAY(sc_particle) particles;
    uint32_t next_to_replace;
    SC_ARRAY(sc_laid_decal) decals; // the oldest first
} sc_effects;

static inline sc_effects *sc_effects_of(const sc_stage *stage) {
    return sc_subsystem_data(stage, &sc_effects_subsystem);
}

// After the presenters, each of these paints the components and all that was added before.
void sc_paint_sprites(sc_stage *stage);
void sc_paint_particles(sc_stage *stage);
void sc_paint_decals(sc_stage *stage);

// The view that what can face only one way is turned to.
sc_view sc_main_view(const sc_stage *stage);

// Like sc_stain, but it passes through `ignored`.
bool sc_stain_past(sc_stage *stage, const sc_decal *decal, sc_vec3 position, sc_vec3 direction,
                   sc_entity ignored);
