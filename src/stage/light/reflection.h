// The reflection map: what is seen in every direction from a point near the camera, and how far away it is.
// It is ray traced a row at a time, again whenever the camera has moved on or the light has changed.
#pragma once

#include "stage/light/bounce.h"

enum { SC_REFLECTION_SIDE = 128 }; // texels, of an octahedral map

typedef struct sc_reflection_view {
    sc_vec3 center;
    float scale; // the light that a texel of 1 stands for
    sc_vec3
        light[2]; // the brightness of the indirect light there, toward +X, +Y, +Z and toward their opposites
} sc_reflection_view;

// Starts as {0}.
typedef struct sc_reflection {
    sc_reflection_view traced, shown;
    struct sc_reflection_texels *texels;
    uint32_t rows_left; // to trace
    uint32_t refresh;   // of the probes, when it was begun
    float fade_left;    // seconds
    bool is_shown;
} sc_reflection;

void sc_reflection_release(sc_reflection *reflection);

// Traces a row, or returns false if there is nothing to do. With `is_hasty`, any move starts a new map.
bool sc_reflection_step(sc_reflection *reflection, const sc_bounce *bounce, sc_vec3 focus, bool is_hasty);

// Returns the pixels to show, in sRGB with a nearness in alpha, or NULL if they have not changed.
const uint8_t *sc_fade_reflection(sc_reflection *reflection, float seconds);
