// How the picture looks: its settings, colours laid over entities, and a game's own shaders.
//
//     sc_look_of(stage)->pixel_height = 180;
#pragma once

#include <scoria/level.h>
#include <scoria/stage/presenter.h>

// The tint that changes nothing.
#define SC_WHITE ((sc_color){1, 1, 1, 1})

// The settings of the picture.
typedef struct sc_look {
    float exposure;                            // in stops, as in Blender (0)
    float bloom;                               // how much what is brighter than white glows (1)
    bool anti_aliasing, shadows, tone_mapping; // (all true)
    float shadow_distance;                     // how far from the camera the sun's shadows reach (80 m)

    // Unless 0, the world is drawn about this many pixels high, and smoothly enlarged: for a slow device.
    uint32_t resolution;

    // Pixel art, unless 0: the world is drawn about this many pixels high, with unfiltered textures and
    // no anti-aliasing, and scaled up by a whole number.
    uint32_t pixel_height;

    // Light from other surfaces and the sky, with reflections; and the darkening of corners (both true).
    bool bounced_light, ambient_occlusion;
} sc_look;

// The settings, which hold until they are changed.
sc_look *sc_look_of(sc_stage *stage);

// Multiplies the colours of the entity and all below it, by up to 5, in this frame. Alpha lets it fade.
void sc_tint(sc_stage *stage, sc_entity entity, sc_color color);

// Covers the entity and all below it in a colour, which fades over that many seconds.
void sc_flash(sc_stage *stage, sc_entity entity, sc_color color, float seconds);

// Adds a lamp for this frame, such as a muzzle flash. Walls stop its light if it has `shadow`.
void sc_draw_light(sc_stage *stage, const sc_light *light, sc_pose pose);

// A game's material shader. CMake's scoria_add_shader(game lava.glsl) makes `lava_shader`, which then
// draws every material named "lava", or with that as its `shader` property.
typedef struct sc_shader sc_shader;
#define SC_DECLARE_SHADER(name) extern const sc_shader name##_shader
#define SC_SHADERS(...) ((const sc_shader *const[]){__VA_ARGS__, NULL})
