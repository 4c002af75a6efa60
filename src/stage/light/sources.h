// The sources of light, as both the renderer and the light probes see them: lamps, and the sky.
//
// Light is in Blender's units, in which a sun of strength pi makes a white matt surface 1.
#pragma once

#include "stage/draw/projection.h"

#include <scoria/asset.h>
#include <scoria/scene.h>

static inline float sc_peak_of(sc_vec3 light) { return sc_max(light.x, sc_max(light.y, light.z)); }

// ---- Lamps

// It has no padding, so that it can be hashed. A sun is a lamp that stands very far away and has no falloff.
typedef struct sc_placed_lamp {
    sc_sphere reach;
    sc_vec3 direction;             // in which it shines; up, for a point lamp
    float cone_scale, cone_offset; // the cone lets (cosine × scale + offset) squared through, at most 1
    float falloff;
    uint32_t kind; // an sc_lamp_kind
    uint32_t casts_shadow;
    sc_vec3 light;     // what a sun gives, or any other lamp at 1 m
    sc_vec3 right, up; // from the middle of an area lamp to its edges
} sc_placed_lamp;

static inline bool sc_is_area_lamp(const sc_placed_lamp *lamp) {
    return lamp->kind == SC_LAMP_RECTANGLE || lamp->kind == SC_LAMP_DISC;
}

#define SC_LAMP_CLEARANCE 0.1f // metres: what is nearer to a lamp, such as its bracket, casts no shadow

// Returns false if the lamp gives no light.
bool sc_place_lamp(sc_placed_lamp *lamp, const sc_light *light, sc_pose pose);

// The cosine of the angle from the lamp's direction at which its light ends.
static inline float sc_lamp_least_cosine(const sc_placed_lamp *lamp) {
    return lamp->cone_scale > 0 ? -lamp->cone_offset / lamp->cone_scale : -1;
}

// The share of `light` that falls on a surface if nothing is in the way. shaders/lamps.glsl has the same.
float sc_lamp_share_at(const sc_placed_lamp *lamp, sc_vec3 point, sc_vec3 normal);

// Whether a glowing object is the lamp's own flame or bulb, which casts no shadow from that lamp.
static inline bool sc_is_lamp_housing(sc_sphere glowing, sc_vec3 lamp) {
    const float largest = 1; // metres of radius
    return glowing.radius < largest && sc_distance(glowing.center, lamp) < glowing.radius;
}

// ---- The sky

// Light that is even over the upper half of all directions, and over the lower half.
typedef struct sc_hemispheres {
    sc_vec3 above, below;
} sc_hemispheres;

// What a white matt surface in the open shows of it.
static inline sc_vec3 sc_hemispheres_on(sc_hemispheres light, sc_vec3 normal) {
    return sc_vec3_lerp(light.below, light.above, 0.5f + 0.5f * normal.z);
}

// A level's panorama, shrunk for rays: finely for mirrors, and coarsely for probes, which cast few.
enum { SC_FINE_SKY_ROWS = 128, SC_COARSE_SKY_ROWS = 8 };

// Starts as {0}. It holds radiance, before `level.sky_color` multiplies it.
typedef struct sc_panorama {
    sc_asset image;
    float peak;
    sc_vec3 *fine; // NULL if the image is missing or damaged
    sc_vec3 coarse[2 * SC_COARSE_SKY_ROWS * SC_COARSE_SKY_ROWS];
    sc_hemispheres light;
    sc_vec3 horizon;
    uint64_t hash;
} sc_panorama;

// panorama.c. The first shrinks the image, unless it already holds that one.
void sc_panorama_read(sc_panorama *panorama, const sc_library *library, sc_asset image, float peak);
void sc_panorama_release(sc_panorama *panorama);
sc_vec3 sc_panorama_in(const sc_vec3 *cells, int rows, sc_vec3 direction); // `fine` or `coarse`

typedef struct sc_sky {
    sc_hemispheres light;            // which walls and roofs keep out, and which bounces
    sc_hemispheres ambient;          // which is everywhere, and does not bounce
    sc_vec3 zenith, horizon, ground; // as they are seen
    bool is_own;                     // the level has set it, so no sun is painted on it

    const sc_panorama *panorama; // or NULL
    sc_vec3 tint;                // multiplies the panorama
    float light_share;           // of the panorama that is in `light`

    sc_placed_lamp sun; // the brightest, or the default daylight's; its light is zero if there is none
    float sun_shadows;  // the share of the sun's light that shadows take away
    float headlight;
    sc_vec3 fog_color;
    float fog;
} sc_sky;

// Whether the level has neither lamps nor an ambient light. Ask once, as it starts, so that the sun does not
// come and go with a muzzle flash.
bool sc_needs_daylight(const sc_world *world);

// `sun` is the world's brightest, whose light is zero if it has none. The result may point to `panorama`,
// which the caller keeps from call to call, and releases when the library changes.
sc_sky sc_sky_of(const sc_world *world, const sc_placed_lamp *sun, bool daylight, sc_panorama *panorama);

// The radiance that lights a level from a direction in which a ray meets nothing.
sc_vec3 sc_sky_light_from(const sc_sky *sky, sc_vec3 direction);

// What a mirror shows in that direction, without the sun. shaders/sky.frag has the same.
sc_vec3 sc_sky_seen_in(const sc_sky *sky, sc_vec3 direction);

// Differs for skies that light a level differently, apart from their suns.
uint64_t sc_sky_hash(const sc_sky *sky);
