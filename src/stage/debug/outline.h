// Shapes drawn as lines.
#pragma once

#include "stage/paint.h"

#include <scoria/collide.h>

typedef struct sc_debug_pen {
    sc_stage *stage;
    sc_color color;
    bool on_top;    // not hidden by what is in front
    sc_bounds near; // the triangles of a mesh outside this are left out
} sc_debug_pen;

static inline void sc_debug_pen_line(const sc_debug_pen *pen, sc_vec3 from, sc_vec3 to) {
    sc_paint_line(pen->stage, from, to, pen->color, pen->on_top);
}

void sc_debug_pen_loop(const sc_debug_pen *pen, const sc_vec3 *corners, uint32_t count);
void sc_debug_pen_circle(const sc_debug_pen *pen, sc_vec3 center, sc_vec3 axis, float radius);
void sc_debug_pen_arrow(const sc_debug_pen *pen, sc_vec3 from, sc_vec3 to);
void sc_debug_pen_shape(const sc_debug_pen *pen, const sc_shape *shape);
