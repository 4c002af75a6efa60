// What every other module stands on: maths, random numbers, names and errors.
#pragma once

#include <scoria/base/error.h>
#include <scoria/base/maths.h>
#include <scoria/base/name.h>
#include <scoria/base/random.h>

#define SC_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// The engine's version, such as "1.2.0".
const char *sc_version(void);
