// A lens is how a camera or a light sees: its projection, and what lies within it.
#pragma once

#include "base/wide.h"

#include <scoria/stage/camera.h>

typedef struct sc_lens {
    sc_vec3 eye, right, up, forward;
    sc_vec2 spread; // half the picture's size: at 1 m from the eye, or everywhere if orthographic
    float near;     // metres. In perspective there is no far limit
    bool orthographic;
} sc_lens;

// Stored as columns.
typedef struct sc_mat4 {
    sc_vec4 x, y, z, w;
} sc_mat4;

typedef struct sc_sphere {
    sc_vec3 center;
    float radius;
} sc_sphere;

// The four sides of a lens's view, a lane each. A point p is within one if dot(inward, p - eye) + margin >=
// 0.
typedef struct sc_frustum {
    sc_vec3 eye;
    sc_wide3 inward;
    sc_wide margin;
} sc_frustum;

#define SC_ORTHOGRAPHIC_DEPTH 2000.0f // metres from `near` to the far limit

sc_lens sc_lens_of_view(const sc_view *view, float aspect);

// With any roll, and with the rest of the lens left to fill in.
sc_lens sc_lens_along(sc_vec3 eye, sc_vec3 forward);

// Takes points that are relative to `origin` to clip space.
sc_mat4 sc_lens_matrix(const sc_lens *lens, sc_vec3 origin);

sc_frustum sc_lens_frustum(const sc_lens *lens);

// A point as the lens sees it: rightward, upward and ahead, in metres.
static inline sc_vec3 sc_lens_local(const sc_lens *lens, sc_vec3 point) {
    sc_vec3 offset = sc_minus(point, lens->eye);
    return sc_v3(sc_dot(offset, lens->right), sc_dot(offset, lens->up), sc_dot(offset, lens->forward));
}

static inline bool sc_frustum_touches(const sc_frustum *frustum, sc_sphere sphere) {
    sc_vec3 offset = sc_minus(sphere.center, frustum->eye);
    sc_wide within = frustum->inward.x * offset.x + frustum->inward.y * offset.y +
                     frustum->inward.z * offset.z + frustum->margin;
    return sc_mask_bits(within >= -sphere.radius) == 0xF;
}
