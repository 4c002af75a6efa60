// Turns the shapes around a tile into triangles, and cuts polygons.
#include "collide/hull.h"
#include "collide/mesh.h"
#include "nav/mesh/tile_builder.h"

enum { BALL_SECTORS = 12, BALL_BANDS = 6 };

// Flatter triangles than the character's limit, less this, count as ground: rounding must not decide.
#define SLOPE_TOLERANCE 1e-4f

typedef struct collector {
    sc_bakery *bakery;
    sc_pose pose; // of the shape, from the bakery's origin: far from the world's, floats are coarse
    uint32_t feature;
    float least_level; // the normal's z on the steepest ground
} collector;

static bool add_triangle(void *context, const sc_triangle *triangle, uint32_t index) {
    (void)index;
    const collector *collect = context;
    sc_triangle placed;
    for (int i = 0; i < 3; i++) placed.corners[i] = sc_to_world(collect->pose, triangle->corners[i]);
    sc_bounds bounds = sc_triangle_bounds(&placed);
    float size = (float)collect->bakery->side * SC_SAMPLE;
    if (bounds.max.x < 0 || bounds.max.y < 0 || bounds.min.x >= size || bounds.min.y >= size) return true;
    sc_vec3 normal = sc_triangle_normal(&placed);
    if (sc_length_squared(normal) == 0) return true;

    sc_facet facet = {.feature = collect->feature};
    facet.facing = (normal.z >= collect->least_level) - (normal.z <= -collect->least_level);
    for (int i = 0; i < 3; i++) {
        facet.corners[i] = sc_times(placed.corners[i], sc_v3(1 / SC_SAMPLE, 1 / SC_SAMPLE, 1));
    }
    SC_PUSH(collect->bakery->facets, facet);
    return true;
}

static void add_mesh(collector *collect, const sc_feature *feature, sc_bounds box) {
    box.min.z = feature->bounds.min.z;
    box.max.z = feature->bounds.max.z;
    sc_affine to_mesh = sc_affine_from(sc_pose_to_local(feature->shape.pose, SC_NO_POSE), sc_splat(1));
    sc_triangle_mesh_visit(feature->shape.mesh, sc_bounds_grown(sc_bounds_placed(box, to_mesh), SC_SAMPLE),
                           add_triangle, collect);
}

static void add_hull(collector *collect, const sc_shape *shape) {
    sc_hull_storage storage;
    const sc_hull *hull = sc_shape_as_hull(shape, &storage);
    for (const sc_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        const uint16_t *corners = hull->corners + face->first;
        for (uint32_t i = 2; i < face->count; i++) {
            const sc_vec3 *points = hull->vertices;
            add_triangle(collect,
                         &(sc_triangle){{points[corners[0]], points[corners[i - 1]], points[corners[i]]}}, 0);
        }
    }
}

// A point of a sphere or capsule. Its rings run from pole to pole, with the equator twice.
static sc_vec3 ball_point(const sc_shape *shape, int ring, int sector) {
    sc_vec3 half_axis = shape->kind == SC_SHAPE_CAPSULE ? shape->half_axis : sc_splat(0);
    sc_quat tilt =
        sc_length_squared(half_axis) > 0 ? sc_quat_between(SC_UP, sc_normalized(half_axis)) : SC_NO_ROTATION;
    bool upper = ring > BALL_BANDS / 2;
    float pitch = SC_PI * ((float)(ring - upper) / BALL_BANDS - 0.5f);
    sc_vec3 out =
        sc_rotate(tilt, sc_heading(2 * SC_PI * (float)(sector % BALL_SECTORS) / BALL_SECTORS, pitch));
    return sc_along(upper ? half_axis : sc_negated(half_axis), out, shape->radius);
}

static void add_ball(collector *collect, const sc_shape *shape) {
    sc_vec3 points[BALL_BANDS + 2][BALL_SECTORS + 1];
    for (int ring = 0; ring <= BALL_BANDS + 1; ring++) {
        for (int i = 0; i <= BALL_SECTORS; i++) points[ring][i] = ball_point(shape, ring, i);
    }
    for (int ring = 0; ring <= BALL_BANDS; ring++) {
        const sc_vec3 *below = points[ring], *above = points[ring + 1];
        for (int i = 0; i < BALL_SECTORS; i++) {
            add_triangle(collect, &(sc_triangle){{below[i], below[i + 1], above[i + 1]}}, 0);
            add_triangle(collect, &(sc_triangle){{below[i], above[i + 1], above[i]}}, 0);
        }
    }
}

void sc_collect_facets(sc_bakery *bakery, sc_bounds box) {
    bakery->facets.count = 0;
    collector collect = {.bakery = bakery,
                         .least_level = sc_cos(sc_radians(bakery->walker.slope)) - SLOPE_TOLERANCE};
    SC_ITEMS(feature, bakery->features) {
        if (feature->cost > 0) continue;
        const sc_shape *shape = &feature->shape;
        collect.feature = feature->index;
        collect.pose = shape->pose;
        collect.pose.position = sc_minus(shape->pose.position, sc_flat(box.min));
        if (shape->kind == SC_SHAPE_MESH) {
            add_mesh(&collect, feature, box);
        } else if (shape->kind == SC_SHAPE_SPHERE || shape->kind == SC_SHAPE_CAPSULE) {
            add_ball(&collect, shape);
        } else {
            add_hull(&collect, shape);
        }
    }
}

// One step of Sutherland and Hodgman's clipping: keeps what is on the `sign` side of `limit`.
static void cut(const sc_polygon *polygon, int axis, float limit, float sign, sc_polygon *kept) {
    kept->count = 0;
    if (polygon->count == 0) return;
    sc_vec3 from = polygon->corners[polygon->count - 1];
    float from_inside = (sc_axis(from, axis) - limit) * sign;
    for (uint32_t i = 0; i < polygon->count && kept->count + 2 <= SC_COUNT(kept->corners); i++) {
        sc_vec3 to = polygon->corners[i];
        float to_inside = (sc_axis(to, axis) - limit) * sign;
        if ((from_inside < 0) != (to_inside < 0)) {
            kept->corners[kept->count++] = sc_vec3_lerp(from, to, from_inside / (from_inside - to_inside));
        }
        if (to_inside >= 0) kept->corners[kept->count++] = to;
        from = to;
        from_inside = to_inside;
    }
}

void sc_polygon_slice(const sc_polygon *polygon, int axis, float low, float high, sc_polygon *slice) {
    sc_polygon half;
    cut(polygon, axis, low, 1, &half);
    cut(&half, axis, high, -1, slice);
}
