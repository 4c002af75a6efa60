// Colour arithmetic, and the defaults of fields that a game leaves at 0.
#pragma once

#include <scoria/base.h>

// For a field whose 0 stands for a default.
static inline float sc_given_or(float value, float usual) { return value != 0 ? value : usual; }

// {0} stands for a default wherever games give a colour.
static inline sc_color sc_color_or(sc_color color, sc_color usual) {
    return color.r == 0 && color.g == 0 && color.b == 0 && color.a == 0 ? usual : color;
}

static inline sc_color sc_faded(sc_color color, float opacity) {
    return (sc_color){color.r, color.g, color.b, color.a * opacity};
}

static inline sc_color sc_tinted(sc_color a, sc_color b) {
    return (sc_color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

static inline sc_color sc_mixed(sc_color a, sc_color b, float t) {
    return (sc_color){sc_lerp(a.r, b.r, t), sc_lerp(a.g, b.g, t), sc_lerp(a.b, b.b, t), sc_lerp(a.a, b.a, t)};
}
