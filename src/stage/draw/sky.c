// Chooses the sky gradient, ambient light and fog of a view, and the daylight of a level with no lamps.
#include "stage/colors.h"
#include "stage/draw/lighting.h"

#include <scoria/level.h>

typedef struct sky {
    sc_color zenith, horizon, ground;
    sc_color above, below; // the ambient light
} sky;

static const sky day = {
    .zenith = {0.13f, 0.30f, 0.68f, 1},
    .horizon = {0.60f, 0.71f, 0.83f, 1},
    .ground = {0.17f, 0.22f, 0.29f, 1},
    .above = {0.29f, 0.34f, 0.44f, 1},
    .below = {0.11f, 0.09f, 0.07f, 1},
};

// About as bright as the world of a new Blender file, so that lamps look as they do there.
static const sky night = {
    .zenith = {0.008f, 0.014f, 0.04f, 1},
    .horizon = {0.05f, 0.06f, 0.10f, 1},
    .ground = {0.012f, 0.014f, 0.022f, 1},
    .above = {0.046f, 0.051f, 0.066f, 1},
    .below = {0.03f, 0.028f, 0.028f, 1},
};

static const sc_vec3 DAYLIGHT = {2.1f, 1.84f, 1.42f};
static const sc_vec3 TO_DAYLIGHT = {0.66f, -0.36f, 0.66f};
static const float DAY_STRENGTH = 2.5f;  // a sun this strong brings the full day's sky
static const float HEADLIGHT = 0.26f;    // from the eye, so that rooms have depth where no sun reaches
static const float SHADOW_DEPTH = 0.76f; // the rest of daylight goes everywhere, as if it had bounced
static const float HAZE = 0.0012f;       // per metre
static const float GROUND_SHARE = 0.5f;  // of a level's ambient light that comes from below

bool sc_needs_daylight(const sc_world *world) {
    SC_EACH_EVEN_DISABLED(world, entity, &sc_light_type) {
        if (!sc_in_prefab(world, entity)) return false;
    }
    const sc_level *level = sc_read(world, SC_WORLD_ENTITY, sc_level);
    return !level || level->ambient.a == 0;
}

void sc_describe_sky(sc_view_uniforms *view, const sc_world *world, const sc_placed_lamp *sun,
                     bool daylight) {
    const sc_level *level = sc_read(world, SC_WORLD_ENTITY, sc_level);
    bool has_sun = sc_length(sun->light) > 0;
    view->sun_light = !has_sun && daylight ? DAYLIGHT : sun->light;
    view->to_sun = has_sun ? sc_negated(sun->direction) : sc_normalized(TO_DAYLIGHT);
    view->sun_shadows = has_sun ? 1 : daylight ? SHADOW_DEPTH : 0;
    view->headlight = daylight ? HEADLIGHT : 0;

    // The sky is as bright as the sun or the level's ambient light would have it.
    bool has_ambient = level && level->ambient.a != 0;
    float daytime = daylight ? 1 : sc_length(sun->light) / sc_length(sc_splat(DAY_STRENGTH));
    if (has_ambient) daytime = sc_max(daytime, sc_square(level->ambient.g / day.above.g));
    daytime = sc_min(daytime, 1);
    view->zenith = sc_mixed(night.zenith, day.zenith, daytime);
    view->horizon = sc_mixed(night.horizon, day.horizon, daytime);
    view->ground = sc_mixed(night.ground, day.ground, daytime);
    view->ambient_above = has_ambient ? level->ambient : sc_mixed(night.above, day.above, daytime);
    view->ambient_below = has_ambient ? sc_mixed((sc_color){0}, level->ambient, GROUND_SHARE)
                                      : sc_mixed(night.below, day.below, daytime);

    view->fog = level && level->fog > 0 ? level->fog : daylight ? HAZE : 0;
    view->fog_color = sc_rgb(level && level->fog_color.a != 0 ? level->fog_color : view->horizon);
}
