// The components that only the stage reads: cameras, sprites, particles, decals, trails, sounds and markers.
//
// Saves and snapshots keep them, but they are not in the state hash, so each machine may give them its own
// values. A game's rules must therefore not depend on them.
#pragma once

#include <scoria/world.h>

// These components. sc_level_part includes it.
extern const sc_part sc_stage_part;

// ---- Cameras

// Where a camera is: at the eye, behind the player, or high above.
typedef enum sc_camera_view {
    SC_CAMERA_FIRST_PERSON,
    SC_CAMERA_THIRD_PERSON,
    SC_CAMERA_TOP_DOWN
} sc_camera_view;

// How a player sees the world.
typedef struct sc_camera {
    sc_camera_view view;
    float fov;         // degrees from the bottom of the picture to its top; 0 suits the view
    float distance;    // from the player; likewise
    float yaw, pitch;  // of a top-down view, in degrees
    bool orthographic; // for a top-down view, which then shows as much at the player as it would otherwise
    float tilt;        // degrees of roll while moving sideways at full speed
    float shoulder;    // metres to the right of the player, for a third-person view
} sc_camera;
SC_DECLARE_TYPE(sc_camera);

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

// ---- Particles and decals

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

// A mark that follows the surfaces under it. As a component, it is projected along the entity's -Z.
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

// A ribbon that a moving segment leaves behind it, such as a blade. It narrows toward the tip as it fades.
typedef struct sc_trail {
    sc_vec3 base, tip; // in the entity's or bone's axes, in metres; by default the tip is 1 m along Z
    float seconds;     // until it has faded (0.25)
    sc_color color;    // above 1 it glows (white)
    sc_asset image;    // its right edge is the newest, and its top is at the tip
} sc_trail;
SC_DECLARE_TYPE(sc_trail);

// ---- Sound and markers

// An emitter: a component that plays a sound from where its entity is. The fields are those of sc_sound_desc.
typedef struct sc_sound {
    sc_asset file;
    bool loop; // it repeats while the entity is enabled; otherwise it waits for the action `play`
    float volume, pitch, vary, range;
    sc_name group;
    bool through_walls;
} sc_sound;
SC_DECLARE_TYPE(sc_sound);

// What a level does to positional sounds. It is on SC_WORLD_ENTITY, and each field runs from 0, none, to 1.
typedef struct sc_acoustics {
    float muffle;  // by walls between a sound and the listener (1)
    float reverb;  // of the room round the listener (1)
    float doppler; // the shift in pitch of what comes or goes (0). Above 1 it is exaggerated
} sc_acoustics;
SC_DECLARE_TYPE(sc_acoustics);

// Words, as a component or for one frame. A field left at 0 has its default.
typedef struct sc_caption {
    sc_name text;
    float size; // the height of a line (20)
    sc_color color;
    float range; // metres from the player within which it is seen (25)
    bool through_walls;
} sc_caption;
SC_DECLARE_TYPE(sc_caption);

// A bar. As a component it shows the entity's health, from the first hurt until death.
typedef struct sc_gauge {
    float width; // (56)
    sc_color color;
    float range; // (25)
    bool through_walls;
    bool always;   // the component also shows at full health
    sc_name title; // makes the component a boss's bar: atop the screen, also while its agent has a target
} sc_gauge;
SC_DECLARE_TYPE(sc_gauge);
