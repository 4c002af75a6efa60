// The random number generator, SplitMix64 (Steele, Lea and Flood, 2014), and its distributions.
#include "base/hash.h"

#include <scoria/base.h>

sc_random sc_random_seeded(uint64_t seed) { return (sc_random){sc_scramble(seed)}; }

sc_random sc_random_keyed(sc_random random, uint64_t key) {
    return sc_random_seeded(random.state ^ sc_scramble(key + SC_GOLDEN_RATIO));
}

uint64_t sc_random_bits(sc_random *random) { return sc_scramble(random->state += SC_GOLDEN_RATIO); }

uint32_t sc_random_below(sc_random *random, uint32_t limit) {
    return (uint32_t)((sc_random_bits(random) >> 32) * limit >> 32);
}

float sc_random_range(sc_random *random, float low, float high) {
    return sc_lerp(low, high, (float)(sc_random_bits(random) >> 40) * 0x1p-24f);
}

bool sc_random_chance(sc_random *random, float probability) {
    return sc_random_range(random, 0, 1) < probability;
}

sc_vec3 sc_random_within(sc_random *random, sc_bounds bounds) {
    float x = sc_random_range(random, bounds.min.x, bounds.max.x);
    float y = sc_random_range(random, bounds.min.y, bounds.max.y);
    return sc_v3(x, y, sc_random_range(random, bounds.min.z, bounds.max.z));
}

// Bands of equal height on a sphere have equal area.
sc_vec3 sc_random_direction(sc_random *random) {
    float yaw = sc_random_range(random, -SC_PI, SC_PI);
    return sc_heading(yaw, sc_asin(sc_random_range(random, -1, 1)));
}

sc_vec3 sc_random_in_cone(sc_random *random, sc_vec3 axis, float degrees) {
    if (degrees <= 0) return axis;
    float along = sc_random_range(random, sc_cos(sc_radians(degrees)), 1);
    float around = sc_random_range(random, 0, 2 * SC_PI);
    sc_vec3 aside = sc_rotate(sc_quat_about(axis, around), sc_perpendicular(axis));
    return sc_along(sc_scaled(axis, along), aside, sc_sqrt(sc_max(1 - along * along, 0)));
}

sc_quat sc_random_rotation(sc_random *random) {
    sc_quat roll = sc_quat_about(SC_UP, sc_random_range(random, -SC_PI, SC_PI));
    return sc_quat_times(sc_quat_between(SC_UP, sc_random_direction(random)), roll);
}
