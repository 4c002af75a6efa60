// What the files of the effects subsystem share: particles, sprites, decals, trails and ropes.
#pragma once

#include "base/memory.h"
#include "stage/effects/decal_mesh.h"
#include "stage/paint.h"
#include "stage/subsystem.h"

// ---- The particle atlas: white shapes for particles and decals that have no image

typedef enum sc_particle_shape {
    SC_PARTICLE_SHAPE_GLOW,
    SC_PARTICLE_SHAPE_DISC,
    SC_PARTICLE_SHAPE_CHIP,
    SC_PARTICLE_SHAPE_PUFF,
    SC_PARTICLE_SHAPE_SPLASH
} sc_particle_shape;
enum { SC_SPLASH_COUNT = 4 }; // from SC_PARTICLE_SHAPE_SPLASH on

sc_asset sc_particle_atlas(sc_stage *stage);
sc_vec4 sc_particle_atlas_uvs(uint32_t shape);

// ---- One particle

typedef enum sc_particle_shading {
    SC_PARTICLE_EMISSIVE, // unlit; fades out
    SC_PARTICLE_VAPOUR,   // lit; fades in and out
    SC_PARTICLE_SOLID,    // lit; shrinks away
} sc_particle_shading;

typedef struct sc_particle_kind {
    sc_particles usual;
    sc_particle_shape shape;
    sc_particle_shading shading;
    float streak; // seconds of motion over which a particle is stretched
    float spin;   // radians/s, at most
    bool lands;
} sc_particle_kind;

typedef struct sc_particle {
    const sc_particle_kind *kind;
    sc_vec3 position, velocity;
    float gravity, drag;
    float floor; // the height at which it lands
    float angle, spin;
    float age, seconds;

    float size, end_size;
    sc_color color, end_color;
    sc_asset image;
    uint32_t columns, rows;
} sc_particle;

const sc_particle_kind *sc_particle_kind_of(const sc_particles *particles);

// Returns the style with its kind's defaults filled in, and `scale` applied.
sc_particles sc_complete_particles(const sc_particles *particles);

// Spawns a particle. `style` is from sc_complete_particles. The direction is of length 1, or zero for any.
sc_particle sc_make_particle(const sc_particles *style, sc_vec3 position, sc_vec3 direction,
                             sc_random *random);

// Moves a particle, by a closed form that does not depend on the frame rate. Returns false once it has
// expired.
bool sc_advance_particle(sc_particle *particle, float seconds);

// ---- The subsystem

// The flipbook animation of an entity's sprite.
typedef struct sc_flipbook {
    sc_entity entity;
    uint32_t frame, frames;
    double started;
    uint64_t shown_in; // the number of the last frame
} sc_flipbook;

// An entity's sprite for this frame. It is painted after the presenters, when its tint and the views are
// settled.
typedef struct sc_entity_sprite {
    sc_sprite sprite;
    sc_entity entity;
    double age;
} sc_entity_sprite;

typedef struct sc_one_shot_sprite {
    sc_sprite sprite;
    sc_vec3 position;
    double started;
} sc_one_shot_sprite;

// An emitter keeps its position in the last frame, so that a trail has no gaps.
typedef struct sc_particle_emitter {
    sc_entity entity;
    sc_vec3 before, now;
    uint32_t teleports;
    uint64_t used_in;
} sc_particle_emitter;

typedef struct sc_placed_decal {
    sc_decal decal;
    sc_entity surface;
    sc_pose pose; // in the surface's axes; the decal faces its own +Z
    uint32_t splash;
    double laid;
    sc_decal_mesh mesh;
} sc_placed_decal;

// The mesh of a `decal` component.
typedef struct sc_entity_decal {
    sc_entity entity;
    sc_pose pose; // for which it was made
    sc_decal_mesh mesh;
} sc_entity_decal;

typedef struct sc_trail_sample {
    sc_pose pose;
    double time; // by the effects' clock
} sc_trail_sample;

typedef struct sc_live_trail {
    sc_trail style;
    sc_entity entity;
    sc_name bone;
    uint32_t teleports;
    uint64_t fed_in;                   // the number of the last frame that asked for it
    SC_ARRAY(sc_trail_sample) samples; // the oldest first; never empty
} sc_live_trail;

typedef struct sc_effects {
    // The effects' clock follows the ticks, so effects stand still in a pause and keep pace with a replay.
    uint64_t ticks, frames;
    double now, before; // seconds, in this frame and in the last
    sc_random random;

    SC_ARRAY(sc_flipbook) flipbooks; // by entity index
    SC_ARRAY(sc_entity_sprite) entity_sprites;
    SC_ARRAY(sc_one_shot_sprite) one_shot_sprites;
    SC_ARRAY(sc_particle_emitter) emitters; // by entity index
    SC_ARRAY(sc_particle) particles;
    uint32_t next_to_replace;
    SC_ARRAY(sc_placed_decal) decals;        // the oldest first
    SC_ARRAY(sc_entity_decal) entity_decals; // by entity index
    sc_decal_projector projector;
    SC_ARRAY(sc_live_trail) trails;
} sc_effects;

static inline sc_effects *sc_effects_of(const sc_stage *stage) {
    return sc_subsystem_data(stage, &sc_effects_subsystem);
}

// After the presenters, each of these paints the components and all that was added before.
void sc_paint_sprites(sc_stage *stage);
void sc_paint_particles(sc_stage *stage);
void sc_paint_decals(sc_stage *stage);
void sc_paint_trails(sc_stage *stage);
void sc_paint_ropes(sc_stage *stage);

void sc_release_decals(sc_effects *effects);

// The first view. Effects that can face only one way face this one.
sc_view sc_main_view(const sc_stage *stage);

// Like sc_stain, but the ray passes through `ignored`.
bool sc_stain_past(sc_stage *stage, const sc_decal *decal, sc_vec3 position, sc_vec3 direction,
                   sc_entity ignored);
