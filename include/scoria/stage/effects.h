// Sprites, particles and decals. Each is a component, which a level can give to an object, and also
// something that a presenter can show. The simulation never sees them.
//
//     SC_CUES(stage, death, sc_death) {
//         sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_BLOOD}, sc_cue_position(death), SC_UP);
//         sc_stain(stage, &(sc_decal){.size = 1.5f}, sc_cue_position(death), sc_v3(0, 0, -1));
//     }
//
// In all of these, a field left at 0 has its default.
#pragma once

#include <scoria/stage/presenter.h>

// Like sc_asset_named, and the stage can then say its name if it is missing.
sc_asset sc_stage_asset(sc_stage *stage, const char *name);

// ---- Sprites

// How a sprite turns.
typedef enum sc_sprite_facing {
    SC_SPRITE_UPRIGHT,   // it stands on its feet and turns to the camera, leaning back from one above it
    SC_SPRITE_BILLBOARD, // it faces the camera squarely, about its middle
    SC_SPRITE_UNTURNED,  // it stands on its feet and faces the entity's front
} sc_sprite_facing;

// How it covers what is behind it: wholly where it is half opaque or more, by its alpha, or as light.
typedef enum sc_sprite_blending { SC_SPRITE_CUT_OUT, SC_SPRITE_BLENDED, SC_SPRITE_ADDED } sc_sprite_blending;

// An image that is shown in place of the entity's mesh.
typedef struct sc_sprite {
    sc_asset image;
    uint32_t columns, rows; // if the image is a sheet; frames count from 0, row by row

    // It plays `frames` frames from `frame` on, and starts again whenever either changes.
    uint32_t frame, frames;
    float fps; // (10)
    bool once; // it stops at the last

    // With 4 or 8, say, each next row shows the same frames from further round toward the entity's left.
    uint32_t directions;

    float height;   // metres; the default is that of the character, or of the mesh, or the entity's scale
    sc_vec3 offset; // in the world's axes
    sc_color color; // multiplies the image; above 1 it glows
    sc_sprite_facing facing;
    sc_sprite_blending blending;
    bool unlit, pixelated, mirrored;
} sc_sprite;
SC_DECLARE_TYPE(sc_sprite);

// Shows the entity as this sprite in this frame, in place of its own. sc_tint and sc_flash apply.
void sc_draw_sprite(sc_stage *stage, sc_entity entity, const sc_sprite *sprite);

// Plays a sprite's frames once at a place, such as an explosion's.
void sc_play_sprite(sc_stage *stage, const sc_sprite *sprite, sc_vec3 position);

// ---- Particles

// Ready-made looks, each with its own defaults.
typedef enum sc_particles_kind {
    SC_PARTICLES_SPARKS,
    SC_PARTICLES_FIRE,
    SC_PARTICLES_SMOKE,
    SC_PARTICLES_DUST,
    SC_PARTICLES_BLOOD,
    SC_PARTICLES_DEBRIS,
    SC_PARTICLES_GLITTER,
    SC_PARTICLES_FIREBALL,
    SC_PARTICLES_DOTS, // no speed, gravity or drag, so it can be made into anything
} sc_particles_kind;

// The defaults are those of the kind. As a component, it streams along the entity's +Z while that is
// enabled and visible.
typedef struct sc_particles {
    sc_particles_kind kind;
    uint32_t count; // in a burst
    float rate;     // each second, in a stream
    bool idle;      // the component has no stream, and waits for the action `burst`

    float scale;   // multiplies `radius`, `speed`, the sizes and `gravity` (1)
    float radius;  // metres from the source within which they start
    float spread;  // degrees by which they may stray from the direction
    float speed;   // m/s, at most
    float gravity; // m/s² downward
    float drag;    // the rate at which they slow down, per second
    float seconds; // that each lasts, at most

    float size, end_size;      // metres across
    sc_color color, end_color; // above 1 they glow. With only `color` given, they keep it
    sc_asset image;
    uint32_t columns, rows; // each plays this sheet once in its life
} sc_particles;
SC_DECLARE_TYPE(sc_particles);

// A zero direction is every direction.
void sc_burst(sc_stage *stage, const sc_particles *particles, sc_vec3 position, sc_vec3 direction);

// This frame's part of a stream from the entity, beside any from its component: a trail, say.
void sc_spray(sc_stage *stage, sc_entity entity, const sc_particles *particles);

// ---- Decals

// A flat mark. As a component, it lies in the entity's XY plane.
typedef struct sc_decal {
    sc_asset image; // the default is a splash
    sc_color color; // the default is white for an image, and blood red for the splash
    float size;     // metres across (1)
    bool unlit, pixelated;

    // For sc_stain.
    float spreading; // seconds that it takes to grow to its size
    float seconds;   // until it has faded; by default it stays until a thousand newer ones are there
} sc_decal;
SC_DECLARE_TYPE(sc_decal);

// Marks the first floor, wall or mover within 3 m along the direction, and goes with that from then on.
// It shrinks so as not to hang over an edge. Returns false if there is nothing to mark.
bool sc_stain(sc_stage *stage, const sc_decal *decal, sc_vec3 position, sc_vec3 direction);
