// Seeded random numbers, the same on every platform.
//
//     sc_random random = sc_random_seeded(42);
//     float delay = sc_random_range(&random, 1, 3);
//
// C does not fix the order in which arguments are evaluated, so draw once per statement. The functions
// that return vectors are here for that reason.
#pragma once

#include <scoria/base/maths.h>

// A generator. Copying it copies its future. A seed gives the same numbers in every release.
typedef struct sc_random {
    // The engine's own.
    uint64_t state;
} sc_random;

// Any seed will do, 0 included.
sc_random sc_random_seeded(uint64_t seed);

// An independent generator for `key`, such as an entity's index. It leaves `random` as it is, so the
// result does not depend on who else draws, or in which order.
sc_random sc_random_keyed(sc_random random, uint64_t key);

// Each draws evenly, and moves the generator on. A direction has length 1.
uint64_t sc_random_bits(sc_random *random);
uint32_t sc_random_below(sc_random *random, uint32_t limit); // 0 to limit - 1
float sc_random_range(sc_random *random, float low, float high);
bool sc_random_chance(sc_random *random, float probability);
sc_vec3 sc_random_within(sc_random *random, sc_bounds bounds);
sc_vec3 sc_random_direction(sc_random *random);
sc_vec3 sc_random_in_cone(sc_random *random, sc_vec3 axis, float degrees); // a direction near a unit axis
sc_quat sc_random_rotation(sc_random *random);
