// Measures a ladder's box, and finds the ground at its top.
#include "physics/ladder.h"

#include "collide/mesh.h"

#define FLATNESS 0.6f      // the most depth of a flat ladder, as a share of its width
#define LANDING_BACK 0.3f  // m behind a ladder at which its landing is looked for
#define HANDRAIL 1.5f      // m that a ladder may stand above its landing; past lower ground it leads on
#define LANDING_LEVEL 0.7f // the least z in the normal of a landing

sc_ladder_face sc_ladder_face_for(const sc_proxy *ladder, sc_vec3 way) {
    const sc_shape *shape = &ladder->shape;
    sc_bounds box = shape->kind == SC_SHAPE_BOX ? sc_bounds_around(sc_splat(0), shape->half_size)
                                                : sc_shape_bounds_from(shape, shape->pose);
    sc_vec3 half = sc_bounds_half_size(box);
    sc_mat3 turn = sc_mat3_from_quat(shape->pose.rotation);
    const sc_vec3 axes[] = {turn.x, turn.y, turn.z};

    int up = 2;
    for (int axis = 0; axis < 2; axis++) up = sc_abs(axes[axis].z) > sc_abs(axes[up].z) ? axis : up;
    int deep = (up + 1) % 3, wide = (up + 2) % 3;
    if (sc_axis(half, deep) > sc_axis(half, wide)) SC_SWAP(deep, wide);
    bool is_flat = sc_axis(half, deep) < FLATNESS * sc_axis(half, wide);
    if (!is_flat && sc_abs(sc_dot(way, axes[wide])) > sc_abs(sc_dot(way, axes[deep]))) SC_SWAP(deep, wide);

    sc_vec3 center = sc_to_world(shape->pose, sc_bounds_center(box));
    sc_vec3 toward = sc_scaled(sc_normalized(sc_flat(axes[deep])), sc_dot(way, axes[deep]) < 0 ? -1 : 1);
    float half_height = sc_axis(half, up) * sc_abs(axes[up].z);
    return (sc_ladder_face){
        .center = center,
        .toward = toward,
        .right = sc_cross(toward, SC_UP),
        .lean = sc_scaled(sc_flat(axes[up]), 1 / axes[up].z),
        .half_width = sc_axis(half, wide),
        .half_depth = sc_axis(half, deep),
        .bottom = center.z - half_height,
        .top = center.z + half_height,
        .is_flat = is_flat,
    };
}

bool sc_find_ladder_landing(const sc_world *world, const sc_ladder_face *face, sc_vec3 from, float reach,
                            uint32_t mask, sc_vec3 *landing) {
    reach = sc_min(reach, from.z - (face->top - HANDRAIL));
    float across = sc_dot(sc_minus(sc_ladder_middle(face, sc_min(from.z, face->top)), from), face->toward) +
                   face->half_depth + LANDING_BACK;
    const sc_query_filter filter = {.roles = SC_ROLES_SOLID & ~SC_ROLE_CHARACTER, .mask = mask};
    if (reach <= 0 || (across > 0 && sc_raycast(world, (sc_ray){from, face->toward, across}, &filter, NULL)))
        return false;
    sc_query_hit hit;
    if (!sc_raycast(world, (sc_ray){sc_along(from, face->toward, across), SC_DOWN, reach}, &filter, &hit))
        return false;
    *landing = hit.point;
    return hit.normal.z >= LANDING_LEVEL;
}
