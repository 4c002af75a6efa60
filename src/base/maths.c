// Directions, quaternions and matrices: the functions that are too long to be inline in maths.h.
#include <scoria/base.h>

sc_vec3 sc_perpendicular(sc_vec3 direction) {
    sc_vec3 d = direction;
    return sc_normalized(sc_abs(d.x) > sc_abs(d.z) ? sc_v3(-d.y, d.x, 0) : sc_v3(0, -d.z, d.y));
}

sc_vec3 sc_heading(float yaw, float pitch) {
    float level = sc_cos(pitch);
    return sc_v3(-sc_sin(yaw) * level, sc_cos(yaw) * level, sc_sin(pitch));
}

float sc_yaw_of(sc_vec3 direction) { return sc_atan2(-direction.x, direction.y); }
float sc_pitch_of(sc_vec3 direction) { return sc_atan2(direction.z, sc_length(sc_flat(direction))); }

static sc_quat weighted_sum(sc_quat a, float of_a, sc_quat b, float of_b) {
    return (sc_quat){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                     a.w * of_a + b.w * of_b};
}

sc_quat sc_quat_normalized(sc_quat q) {
    float length = sc_sqrt(sc_quat_dot(q, q));
    if (!(length > 1e-18f)) return SC_NO_ROTATION;
    float scale = 1 / length;
    return (sc_quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

sc_quat sc_quat_about(sc_vec3 axis, float angle) {
    sc_vec3 v = sc_scaled(axis, sc_sin(angle / 2));
    return (sc_quat){v.x, v.y, v.z, sc_cos(angle / 2)};
}

sc_quat sc_quat_between(sc_vec3 from, sc_vec3 to) {
    sc_vec3 halfway = sc_plus(from, to);
    if (sc_length_squared(halfway) < 1e-8f) return sc_quat_about(sc_perpendicular(from), SC_PI);
    sc_vec3 axis = sc_cross(from, halfway);
    return sc_quat_normalized((sc_quat){axis.x, axis.y, axis.z, sc_length_squared(halfway) / 2});
}

sc_quat sc_slerp(sc_quat a, sc_quat b, float t) {
    float cosine = sc_quat_dot(a, b), side = cosine < 0 ? -1 : 1;
    float of_a = 1 - t, of_b = t;
    if (cosine * side < 0.9995f) { // any nearer, and the chord is as good as the arc
        float angle = sc_acos(cosine * side);
        of_a = sc_sin(angle * of_a);
        of_b = sc_sin(angle * of_b);
    }
    return sc_quat_normalized(weighted_sum(a, of_a, b, of_b * side));
}

sc_quat sc_quat_from_euler(sc_vec3 angles) {
    sc_quat x = sc_quat_about(sc_v3(1, 0, 0), angles.x), y = sc_quat_about(sc_v3(0, 1, 0), angles.y);
    return sc_quat_times(sc_quat_about(SC_UP, angles.z), sc_quat_times(y, x));
}

sc_vec3 sc_quat_to_euler(sc_quat q) {
    sc_mat3 m = sc_mat3_from_quat(q);
    float level = sc_length(sc_flat(m.x)), y = sc_atan2(-m.x.z, level);
    // With X turned straight up or down, the first and last turns share an axis: give it all to the first.
    if (level < 3e-4f) return sc_v3(sc_atan2(-m.z.y, m.y.y), y, 0);
    return sc_v3(sc_atan2(m.y.z, m.z.z), y, sc_atan2(m.x.y, m.x.x));
}

sc_quat sc_facing(float yaw) { return sc_quat_about(SC_UP, yaw - SC_PI); }
float sc_yaw_faced(sc_quat rotation) { return sc_yaw_of(sc_rotate(rotation, sc_v3(0, -1, 0))); }

sc_mat3 sc_mat3_inverse(sc_mat3 m) {
    float scale = 1 / sc_mat3_determinant(m);
    if (!sc_is_finite(scale)) scale = 0;
    return sc_mat3_transposed((sc_mat3){sc_scaled(sc_cross(m.y, m.z), scale),
                                        sc_scaled(sc_cross(m.z, m.x), scale),
                                        sc_scaled(sc_cross(m.x, m.y), scale)});
}

// Each candidate is the quaternion times one of its own parts. A large part keeps the precision.
sc_quat sc_quat_from_mat3(sc_mat3 m) {
    float xy = m.x.y + m.y.x, xz = m.x.z + m.z.x, yz = m.y.z + m.z.y;
    float wx = m.y.z - m.z.y, wy = m.z.x - m.x.z, wz = m.x.y - m.y.x;
    if (m.z.z < 0) {
        if (m.x.x > m.y.y) return sc_quat_normalized((sc_quat){1 + m.x.x - m.y.y - m.z.z, xy, xz, wx});
        return sc_quat_normalized((sc_quat){xy, 1 - m.x.x + m.y.y - m.z.z, yz, wy});
    }
    if (m.x.x < -m.y.y) return sc_quat_normalized((sc_quat){xz, yz, 1 - m.x.x - m.y.y + m.z.z, wz});
    return sc_quat_normalized((sc_quat){wx, wy, wz, 1 + m.x.x + m.y.y + m.z.z});
}

sc_affine sc_affine_inverse(sc_affine a) {
    sc_mat3 inverse = sc_mat3_inverse(a.linear);
    return (sc_affine){inverse, sc_negated(sc_mat3_apply(inverse, a.position))};
}

sc_bounds sc_bounds_placed(sc_bounds bounds, sc_affine placement) {
    if (sc_bounds_are_empty(bounds)) return bounds;
    sc_mat3 m = placement.linear, reach = {sc_vec3_abs(m.x), sc_vec3_abs(m.y), sc_vec3_abs(m.z)};
    return sc_bounds_around(sc_affine_apply(placement, sc_bounds_center(bounds)),
                            sc_mat3_apply(reach, sc_bounds_half_size(bounds)));
}
