// Measures curves, which are runs of straight pieces.
#include <scoria/scene.h>

SC_TYPE(sc_curve, "A route. The add-on writes it for each Blender curve",
        SC_FIELD_LIST(points, sc_vec3, "X, Y and Z of each point in turn, in its own axes", .property = true,
                      .range = {-1e6, 1e6}),
        SC_PROP(closed, "The last point leads back to the first"));

typedef struct route {
    const sc_vec3 *points;
    uint32_t point_count, piece_count;
    sc_vec3 scale;
    bool closed;
} route;

static route route_of(const sc_world *world, sc_entity entity) {
    const sc_curve *curve = sc_read(world, entity, sc_curve);
    if (!curve || curve->points.count == 0) return (route){0};
    const sc_transform *transform = sc_read(world, entity, sc_transform);
    return (route){
        .points = sc_list_read(world, curve->points, sc_vec3),
        .point_count = curve->points.count,
        .piece_count = curve->points.count - !curve->closed,
        .scale = transform ? transform->scale : sc_splat(1),
        .closed = curve->closed,
    };
}

static sc_vec3 corner(const route *curve, uint32_t i) {
    return sc_times(curve->points[i == curve->point_count ? 0 : i], curve->scale);
}

float sc_curve_length(const sc_world *world, sc_entity entity) {
    route curve = route_of(world, entity);
    float length = 0;
    for (uint32_t i = 0; i < curve.piece_count; i++)
        length += sc_distance(corner(&curve, i), corner(&curve, i + 1));
    return length;
}

sc_vec3 sc_curve_point(const sc_world *world, sc_entity entity, float distance) {
    route curve = route_of(world, entity);
    sc_pose pose = sc_pose_of(world, entity);
    if (curve.point_count == 0) return pose.position;

    float lap = curve.closed ? sc_curve_length(world, entity) : 0;
    distance = lap > 0 ? sc_wrap(distance, lap) : sc_max(distance, 0);
    for (uint32_t i = 0; i < curve.piece_count; i++) {
        sc_vec3 from = corner(&curve, i), to = corner(&curve, i + 1);
        float length = sc_distance(from, to);
        if (distance < length) return sc_to_world(pose, sc_vec3_lerp(from, to, distance / length));
        distance -= length;
    }
    return sc_to_world(pose, corner(&curve, curve.piece_count));
}
