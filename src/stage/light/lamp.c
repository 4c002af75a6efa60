// A lamp's place, reach and light, as KHR_lights_punctual has them; and area lamps, by Lambert's formula.
#include "stage/light/sources.h"

// Blender's exporter multiplies watts by this to get lumens.
static const float LUMENS_PER_WATT = 683;

// A lamp without a range ends where it gives this much, a 300th of what makes white.
static const float FAINTEST_LIGHT = 0.01f;
static const float FARTHEST = 1e5f;       // metres: where a sun stands
static const float SMALLEST_SIDE = 0.05f; // metres: across less, an area lamp's edges cancel in rounding

static float range_of(const sc_light *light, float peak) {
    if (light->range > 0) return light->range;
    return light->falloff > 0 ? sc_min(sc_pow(peak / FAINTEST_LIGHT, 1 / light->falloff), FARTHEST)
                              : FARTHEST;
}

bool sc_place_lamp(sc_placed_lamp *lamp, const sc_light *light, sc_pose pose) {
    sc_vec3 color = sc_v3(light->color.r, light->color.g, light->color.b);
    *lamp = (sc_placed_lamp){
        .direction = light->kind == SC_LAMP_POINT ? SC_UP : sc_rotate(pose.rotation, sc_v3(0, 1, 0)),
        .cone_offset = 1,
        .kind = light->kind,
        .casts_shadow = light->shadow || light->kind == SC_LAMP_SUN,
        .light = sc_scaled(color, light->intensity / LUMENS_PER_WATT),
    };
    if (light->kind == SC_LAMP_SUN) {
        lamp->reach = (sc_sphere){sc_scaled(lamp->direction, -FARTHEST), 100 * FARTHEST};
    } else {
        lamp->reach = (sc_sphere){pose.position, range_of(light, sc_peak_of(lamp->light))};
        lamp->falloff = light->falloff;
    }
    if (light->kind == SC_LAMP_SPOT) {
        float outer = sc_cos(sc_radians(sc_clamp(light->outer_angle, 0.1f, 90)));
        lamp->cone_scale = 1 / sc_max(sc_cos(sc_radians(light->inner_angle)) - outer, 0.001f);
        lamp->cone_offset = -outer * lamp->cone_scale;
    }
    if (sc_is_area_lamp(lamp)) {
        lamp->cone_scale = 1, lamp->cone_offset = 0; // a half space
        lamp->right = sc_rotate(pose.rotation, sc_v3(sc_max(light->size.x, SMALLEST_SIDE) / 2, 0, 0));
        lamp->up = sc_rotate(pose.rotation, sc_v3(0, 0, sc_max(light->size.y, SMALLEST_SIDE) / 2));
        if (!(light->range > 0)) lamp->reach.radius += sc_length(sc_plus(lamp->right, lamp->up));
    }
    return sc_peak_of(lamp->light) > 0 && sc_vec3_is_finite(lamp->reach.center);
}

// Each edge of a polygon adds the angle that it spans, along the normal of its plane through the point. A
// disc is an octagon of the same area. `offset` is from the point to the lamp.
static sc_vec3 area_light_vector(const sc_placed_lamp *lamp, sc_vec3 offset) {
    const float octagon = 1.0539074f, diagonal = 0.70710678f;
    bool is_disc = lamp->kind == SC_LAMP_DISC;
    sc_vec2 corner = is_disc ? sc_v2(octagon, 0) : sc_v2(1, 1),
            turn = is_disc ? sc_v2(diagonal, diagonal) : sc_v2(0, 1);
    sc_vec3 total = sc_splat(0), from = sc_along(sc_along(offset, lamp->right, corner.x), lamp->up, corner.y);
    for (int i = 0; i < (is_disc ? 8 : 4); i++) {
        corner = sc_v2(corner.x * turn.x - corner.y * turn.y, corner.x * turn.y + corner.y * turn.x);
        sc_vec3 to = sc_along(sc_along(offset, lamp->right, corner.x), lamp->up, corner.y);
        sc_vec3 normal = sc_cross(from, sc_minus(to, from));
        float sine = sc_max(sc_length(normal), 1e-12f);
        total = sc_along(total, normal, sc_atan2(sine, sc_dot(from, to)) / sine);
        from = to;
    }
    return sc_scaled(total, 0.5f / ((is_disc ? SC_PI : 4) * sc_length(lamp->right) * sc_length(lamp->up)));
}

float sc_lamp_share_at(const sc_placed_lamp *lamp, sc_vec3 point, sc_vec3 normal) {
    sc_vec3 offset = sc_minus(lamp->reach.center, point);
    float squared = sc_max(sc_length_squared(offset), 1e-4f), facing = sc_dot(offset, normal);
    float left = 1 - sc_square(squared / sc_square(lamp->reach.radius));
    if (facing <= 0 || left <= 0) return 0;

    if (sc_is_area_lamp(lamp)) {
        if (sc_dot(lamp->direction, offset) >= 0) return 0;
        return sc_max(sc_dot(area_light_vector(lamp, offset), normal), 0) * left *
               sc_pow(squared, 1 - lamp->falloff / 2);
    }
    float inverse = 1 / sc_sqrt(squared);
    float cone =
        sc_clamp(lamp->cone_offset - sc_dot(lamp->direction, offset) * inverse * lamp->cone_scale, 0, 1);
    float fallen = lamp->falloff == 2 ? inverse * inverse : sc_pow(inverse, lamp->falloff);
    return facing * inverse * left * cone * cone * fallen;
}
