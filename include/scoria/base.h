// What every other module stands on: maths, random numbers, names and errors.
//
//     sc_random random = sc_random_seeded(7);
//     sc_vec3 place = sc_along(camp, sc_random_direction(&random), 3);
#pragma once

#include <scoria/base/error.h>
#include <scoria/base/maths.h>
#include <scoria/base/name.h>
#include <scoria/base/random.h>

// How many items an array has.
#define SC_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// The engine's version, such as "1.2.0".
const char *sc_version(void);
