// Projection matrices and frustums. Depth is reversed, from 1 at the near plane to 0 far away, where floats
// have precision to spare.
#include "stage/draw/projection.h"

static const float NEAR = 0.05f;     // metres: the picture's corners stay within a character's capsule
static const float WIDEST_FOV = 170; // degrees

sc_projection sc_projection_of_view(const sc_view *view, float aspect) {
    float yaw = sc_radians(view->yaw);
    sc_vec3 forward = sc_heading(yaw, sc_radians(view->pitch));
    sc_vec3 level_right = sc_heading(yaw - SC_PI / 2, 0);
    sc_vec3 right = sc_rotate(sc_quat_about(forward, sc_radians(view->roll)), level_right);

    bool orthographic = view->height > 0;
    float fov = view->fov > 0 ? sc_min(view->fov, WIDEST_FOV) : SC_USUAL_FOV;
    float spread = orthographic ? view->height / 2 : sc_tan(sc_radians(fov) / 2);
    return (sc_projection){
        view->position, right,       sc_cross(right, forward), forward, {spread * aspect, spread},
        NEAR,           orthographic};
}

sc_projection sc_projection_on_screen(const sc_view *view, float aspect, float screen_aspect) {
    sc_projection projection = sc_projection_of_view(view, aspect);
    projection.spread = sc_vec2_scaled(projection.spread, 1 / sc_min(sc_max(aspect, screen_aspect), 1));
    return projection;
}

sc_projection sc_projection_along(sc_vec3 eye, sc_vec3 forward) {
    sc_vec3 right = sc_perpendicular(forward);
    return (sc_projection){
        .eye = eye, .right = right, .up = sc_cross(right, forward), .forward = forward, .near = NEAR};
}

// `local` is as from sc_projection_local, and `w` is 1 for a point and 0 for a direction.
static sc_vec4 project(const sc_projection *projection, sc_vec3 local, float w) {
    sc_vec4 clip = {local.x / projection->spread.x, -local.y / projection->spread.y, projection->near * w,
                    local.z};
    if (projection->orthographic) {
        clip.z = w - (local.z - projection->near * w) / SC_ORTHOGRAPHIC_DEPTH;
        clip.w = w;
    }
    return clip;
}

sc_mat4 sc_projection_matrix(const sc_projection *projection, sc_vec3 origin) {
    sc_mat3 axes = sc_mat3_transposed((sc_mat3){projection->right, projection->up, projection->forward});
    return (sc_mat4){project(projection, axes.x, 0), project(projection, axes.y, 0),
                     project(projection, axes.z, 0),
                     project(projection, sc_projection_local(projection, origin), 1)};
}

sc_frustum sc_projection_frustum(const sc_projection *projection) {
    const sc_vec3 across[] = {projection->right, sc_negated(projection->right), projection->up,
                              sc_negated(projection->up)};
    sc_frustum frustum = {.eye = projection->eye};
    for (int side = 0; side < 4; side++) {
        float spread = side < 2 ? projection->spread.x : projection->spread.y;
        sc_vec3 inward =
            sc_normalized(sc_along(across[side], projection->forward, projection->orthographic ? 0 : spread));
        frustum.inward.x[side] = inward.x;
        frustum.inward.y[side] = inward.y;
        frustum.inward.z[side] = inward.z;
        frustum.margin[side] = projection->orthographic ? spread : 0;
    }
    return frustum;
}
