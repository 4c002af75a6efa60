// The projection of a camera or a light, perspective or orthographic, and its frustum.
#pragma once

#include "base/wide.h"

#include <scoria/stage/camera.h>

typedef struct sc_projection {
    sc_vec3 eye, right, up, forward;
    sc_vec2 spread; // half the picture's size: at 1 m from the eye, or everywhere if orthographic
    float near;     // metres. In perspective there is no far limit
    bool orthographic;
} sc_projection;

// Stored as columns.
typedef struct sc_mat4 {
    sc_vec4 x, y, z, w;
} sc_mat4;

typedef struct sc_sphere {
    sc_vec3 center;
    float radius;
} sc_sphere;

// The four side planes of a frustum, one in each SIMD lane. A point p is inside a plane if dot(inward, p -
// eye) + margin >= 0.
typedef struct sc_frustum {
    sc_vec3 eye;
    sc_wide3 inward;
    sc_wide margin;
} sc_frustum;

#define SC_USUAL_FOV 70.0f            // degrees
#define SC_ORTHOGRAPHIC_DEPTH 2000.0f // metres from `near` to the far limit

sc_projection sc_projection_of_view(const sc_view *view, float aspect);

// The same, but an upright screen does not narrow the view: its `fov` or `height` then spans its width.
sc_projection sc_projection_on_screen(const sc_view *view, float aspect, float screen_aspect);

// A projection that looks along `forward`, with any roll. The caller fills in its spread.
sc_projection sc_projection_along(sc_vec3 eye, sc_vec3 forward);

// Takes points that are relative to `origin` to clip space.
sc_mat4 sc_projection_matrix(const sc_projection *projection, sc_vec3 origin);

sc_frustum sc_projection_frustum(const sc_projection *projection);

// A point in view space: rightward, upward and ahead, in metres.
static inline sc_vec3 sc_projection_local(const sc_projection *projection, sc_vec3 point) {
    sc_vec3 offset = sc_minus(point, projection->eye);
    return sc_v3(sc_dot(offset, projection->right), sc_dot(offset, projection->up),
                 sc_dot(offset, projection->forward));
}

static inline bool sc_frustum_touches(const sc_frustum *frustum, sc_sphere sphere) {
    sc_vec3 offset = sc_minus(sphere.center, frustum->eye);
    sc_wide within = frustum->inward.x * offset.x + frustum->inward.y * offset.y +
                     frustum->inward.z * offset.z + frustum->margin;
    return sc_mask_bits(within >= -sphere.radius) == 0xF;
}
