// Chooses the sky, ambient light and fog of a level, and the daylight of one with no lamps.
#include "base/hash.h"
#include "stage/light/sources.h"

#include <scoria/level.h>

typedef struct palette {
    sc_vec3 zenith, horizon, ground;
    sc_hemispheres light;
} palette;

static const palette day = {
    .zenith = {0.13f, 0.30f, 0.68f},
    .horizon = {0.60f, 0.71f, 0.83f},
    .ground = {0.17f, 0.22f, 0.29f},
    .light = {{0.29f, 0.34f, 0.44f}, {0.11f, 0.09f, 0.07f}},
};

// About as bright as the world of a new Blender file, so that lamps look as they do there.
static const palette night = {
    .zenith = {0.008f, 0.014f, 0.04f},
    .horizon = {0.05f, 0.06f, 0.10f},
    .ground = {0.012f, 0.014f, 0.022f},
    .light = {{0.046f, 0.051f, 0.066f}, {0.03f, 0.028f, 0.028f}},
};

static const sc_vec3 DAYLIGHT = {2.1f, 1.84f, 1.42f};
static const sc_vec3 TO_DAYLIGHT = {0.66f, -0.36f, 0.66f};
static const float DAY_STRENGTH = 2.5f; // a sun this strong brings the full day's sky
static const float HAZE = 0.0012f;      // per metre
static const float GROUND_SHARE = 0.5f; // of a level's ambient light that comes from below

// These three keep the rooms of a level with no lamps readable.
static const float HEADLIGHT = 0.26f;    // from the eye, so that rooms have depth
static const float SHADOW_DEPTH = 0.76f; // the rest of the sun's light goes everywhere
static const float INDOOR_SHARE = 0.6f;  // of the sky's light, likewise

static const float OWN_INDOOR_SHARE = 0.25f; // the same, under a sky of the level's own

bool sc_needs_daylight(const sc_world *world) {
    SC_EACH_EVEN_DISABLED(world, entity, &sc_light_type) {
        if (!sc_in_prefab(world, entity)) return false;
    }
    const sc_level *level = sc_read(world, SC_WORLD_ENTITY, sc_level);
    return !level || level->ambient.a == 0;
}

static sc_hemispheres share_of(sc_hemispheres light, float share) {
    return (sc_hemispheres){sc_scaled(light.above, share), sc_scaled(light.below, share)};
}

static sc_vec3 rgb(sc_color color) { return sc_v3(color.r, color.g, color.b); }

static sc_placed_lamp default_sun(void) {
    sc_placed_lamp sun;
    sc_quat rotation = sc_quat_between(sc_v3(0, 1, 0), sc_negated(sc_normalized(TO_DAYLIGHT)));
    sc_place_lamp(&sun, &(sc_light){.kind = SC_LAMP_SUN}, (sc_pose){.rotation = rotation});
    return sun;
}

static sc_hemispheres ambient_of(const sc_level *level) {
    return (sc_hemispheres){rgb(level->ambient), sc_scaled(rgb(level->ambient), GROUND_SHARE)};
}

// `panorama` is NULL for a sky of one colour.
static sc_sky own_sky(const sc_level *level, const sc_placed_lamp *sun, bool has_no_lamps,
                      const sc_panorama *panorama) {
    bool has_sun = sc_peak_of(sun->light) > 0, has_ambient = level->ambient.a != 0;
    sc_sky sky = {
        .is_own = true,
        .panorama = panorama,
        .tint = level->sky_color.a != 0 ? rgb(level->sky_color) : sc_splat(1),
        .light_share = has_ambient    ? 0
                       : has_no_lamps ? 1 - OWN_INDOOR_SHARE
                                      : 1,
        .sun = has_sun ? *sun : default_sun(),
        .sun_shadows = has_sun,
        .fog = level->fog,
    };
    sky.zenith = panorama ? sc_times(sky.tint, panorama->light.above) : sky.tint;
    sky.horizon = panorama ? sc_times(sky.tint, panorama->horizon) : sky.tint;
    sky.ground = panorama ? sc_times(sky.tint, panorama->light.below) : sky.tint;
    sky.fog_color = level->fog_color.a != 0 ? rgb(level->fog_color) : sky.horizon;
    sc_hemispheres light = {sky.zenith, sky.ground};
    sky.light = share_of(light, sky.light_share);
    sky.ambient = has_ambient ? ambient_of(level) : share_of(light, 1 - sky.light_share);
    return sky;
}

static sc_sky default_sky(const sc_level *level, const sc_placed_lamp *sun, bool daylight) {
    bool has_sun = sc_peak_of(sun->light) > 0, has_ambient = level && level->ambient.a != 0;
    sc_sky sky = {
        .sun = has_sun ? *sun : default_sun(),
        .sun_shadows = has_sun    ? 1
                       : daylight ? SHADOW_DEPTH
                                  : 0,
        .headlight = daylight ? HEADLIGHT : 0,
        .fog = level && level->fog > 0 ? level->fog
               : daylight              ? HAZE
                                       : 0,
    };
    if (!has_sun && daylight) sky.sun.light = DAYLIGHT;

    // The sky is as bright as the sun or the level's ambient light would have it.
    float daytime = daylight ? 1 : sc_length(sun->light) / sc_length(sc_splat(DAY_STRENGTH));
    if (has_ambient) daytime = sc_max(daytime, sc_square(level->ambient.g / day.light.above.y));
    daytime = sc_min(daytime, 1);
    sky.zenith = sc_vec3_lerp(night.zenith, day.zenith, daytime);
    sky.horizon = sc_vec3_lerp(night.horizon, day.horizon, daytime);
    sky.ground = sc_vec3_lerp(night.ground, day.ground, daytime);
    sky.fog_color = level && level->fog_color.a != 0 ? rgb(level->fog_color) : sky.horizon;

    if (has_ambient) {
        sky.ambient = ambient_of(level);
        return sky;
    }
    sc_hemispheres light = {sc_vec3_lerp(night.light.above, day.light.above, daytime),
                            sc_vec3_lerp(night.light.below, day.light.below, daytime)};
    sky.ambient = share_of(light, daylight ? INDOOR_SHARE : 0);
    sky.light = share_of(light, daylight ? 1 - INDOOR_SHARE : 1);
    return sky;
}

sc_sky sc_sky_of(const sc_world *world, const sc_placed_lamp *sun, bool daylight, sc_panorama *panorama) {
    const sc_level *level = sc_read(world, SC_WORLD_ENTITY, sc_level);
    if (!level) return default_sky(NULL, sun, daylight);
    sc_panorama_read(panorama, sc_world_library(world), level->sky, sc_max(level->sky_peak, 1));
    if (!panorama->fine && level->sky_color.a == 0) return default_sky(level, sun, daylight);
    return own_sky(level, sun, daylight, panorama->fine ? panorama : NULL);
}

sc_vec3 sc_sky_light_from(const sc_sky *sky, sc_vec3 direction) {
    if (!sky->panorama) return direction.z > 0 ? sky->light.above : sky->light.below;
    return sc_times(sc_scaled(sky->tint, sky->light_share),
                    sc_panorama_in(sky->panorama->coarse, SC_COARSE_SKY_ROWS, direction));
}

sc_vec3 sc_sky_seen_in(const sc_sky *sky, sc_vec3 direction) {
    if (sky->panorama)
        return sc_times(sky->tint, sc_panorama_in(sky->panorama->fine, SC_FINE_SKY_ROWS, direction));
    float low = sc_square(1 - sc_abs(direction.z));
    return sc_vec3_lerp(direction.z > 0 ? sky->zenith : sky->ground, sky->horizon, low * low);
}

uint64_t sc_sky_hash(const sc_sky *sky) {
    return sc_hash_bytes(sky->panorama ? sky->panorama->hash : 0, &sky->light, sizeof sky->light);
}
