// The navmesh tile builder: turns the collider shapes around a tile into triangles, and runs the later steps.
#include "nav/mesh/tile_builder.h"
#include "base/sort.h"
#include "collide/compound.h"
#include "collide/mesh.h"

enum { DENSE_PRICE = 1000 }; // at which the surcharge doubles a price
enum { BALL_SECTORS = 12, BALL_BANDS = 6 };

// Slack in the cosine of the slope limit, so that rounding does not decide whether a triangle is walkable.
#define SLOPE_TOLERANCE 1e-4f

// ---- Triangles

typedef struct collector {
    sc_tile_builder *builder;
    sc_pose pose; // of the shape, from the builder's origin, since floats are coarse far from the world's
    uint32_t source;
    float least_level; // the normal's z on the steepest ground
} collector;

// The AABB of a long diagonal triangle may cover a heightfield that the triangle itself misses.
static sc_bounds bounds_within(const sc_vec3 *corners, float side) {
    sc_clip_polygon part = {{corners[0], corners[1], corners[2]}, 3}, strip;
    sc_bounds bounds = sc_clip_polygon_bounds(&part);
    if (bounds.min.x >= 0 && bounds.min.y >= 0 && bounds.max.x <= side && bounds.max.y <= side) return bounds;
    sc_clip_polygon_slice(&part, 0, 0, side, &strip);
    sc_clip_polygon_slice(&strip, 1, 0, side, &part);
    return sc_clip_polygon_bounds(&part);
}

static bool add_triangle(void *context, const sc_triangle *triangle, uint32_t index) {
    (void)index;
    const collector *collect = context;
    sc_triangle placed;
    for (int i = 0; i < 3; i++) placed.corners[i] = sc_to_world(collect->pose, triangle->corners[i]);
    sc_bounds bounds = sc_triangle_bounds(&placed);
    float size = (float)collect->builder->side * SC_NAV_SAMPLE;
    if (bounds.max.x < 0 || bounds.max.y < 0 || bounds.min.x >= size || bounds.min.y >= size) return true;
    sc_vec3 normal = sc_triangle_normal(&placed);
    if (sc_length_squared(normal) == 0) return true;

    sc_nav_triangle added = {.source = collect->source};
    added.facing = (normal.z >= collect->least_level) - (normal.z <= -collect->least_level);
    for (int i = 0; i < 3; i++) {
        added.corners[i] = sc_times(placed.corners[i], sc_v3(1 / SC_NAV_SAMPLE, 1 / SC_NAV_SAMPLE, 1));
    }
    added.bounds = bounds_within(added.corners, (float)collect->builder->side);
    if (!sc_bounds_are_empty(added.bounds)) SC_PUSH(collect->builder->triangles, added);
    return true;
}

static void add_mesh(collector *collect, const sc_nav_shape *source, sc_bounds box) {
    box.min.z = source->extent.bounds.min.z;
    box.max.z = source->extent.bounds.max.z;
    sc_affine to_mesh = sc_affine_from(sc_pose_to_local(source->shape.pose, SC_NO_POSE), sc_splat(1));
    sc_triangle_mesh_visit(source->shape.mesh, sc_bounds_grown(sc_bounds_placed(box, to_mesh), SC_NAV_SAMPLE),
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

static void collect_triangles(sc_tile_builder *builder, sc_bounds box) {
    builder->triangles.count = 0;
    collector collect = {.builder = builder,
                         .least_level = sc_cos(sc_radians(builder->agent_size.slope)) - SLOPE_TOLERANCE};
    SC_ITEMS(source, builder->sources) {
        if (source->cost > 0) continue;
        const sc_shape *shape = &source->shape;
        collect.source = source->index;
        collect.pose = shape->pose;
        collect.pose.position = sc_minus(shape->pose.position, sc_flat(box.min));
        if (shape->kind == SC_SHAPE_MESH) {
            add_mesh(&collect, source, box);
        } else if (shape->kind == SC_SHAPE_SPHERE || shape->kind == SC_SHAPE_CAPSULE) {
            add_ball(&collect, shape);
        } else {
            for (uint32_t i = 0; i < sc_piece_count(shape); i++) {
                sc_shape piece = sc_piece_of(shape, i);
                add_hull(&collect, &piece);
            }
        }
    }
}

// One step of Sutherland and Hodgman's clipping: keeps what is on the `sign` side of `limit`.
static void cut(const sc_clip_polygon *polygon, int axis, float limit, float sign, sc_clip_polygon *kept) {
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

void sc_clip_polygon_slice(const sc_clip_polygon *polygon, int axis, float low, float high,
                           sc_clip_polygon *slice) {
    sc_clip_polygon half;
    cut(polygon, axis, low, 1, &half);
    cut(&half, axis, high, -1, slice);
}

// ---- The pipeline

static sc_bounds reach_of(const sc_tile_builder *builder) {
    float size = (float)builder->side * SC_NAV_SAMPLE;
    sc_vec2 origin = builder->origin;
    return (sc_bounds){{origin.x, origin.y, -SC_HUGE}, {origin.x + size, origin.y + size, SC_HUGE}};
}

sc_bounds sc_tile_builder_begin(sc_tile_builder *builder, const sc_agent_size *agent_size,
                                const sc_nav_tile *tile) {
    builder->agent_size = *agent_size;
    builder->border = sc_nav_tile_border(agent_size);
    builder->side = SC_NAV_TILE_SAMPLES + 2 * builder->border;
    builder->row_words = (builder->side + 63) / 64;
    builder->origin = sc_v2((float)(tile->x * SC_NAV_TILE_SAMPLES - builder->border) * SC_NAV_SAMPLE,
                            (float)(tile->y * SC_NAV_TILE_SAMPLES - builder->border) * SC_NAV_SAMPLE);
    return reach_of(builder);
}

// The costliest area comes first, since it claims its ground first.
static bool comes_before(const void *first, const void *second) {
    const sc_nav_shape *a = first, *b = second;
    return a->cost != b->cost ? a->cost > b->cost : a->index < b->index;
}

// The price counts the work of a whole build, and never the time taken or what a tile has kept, so it is the
// same on every machine. The weights are rough measurements, in nanoseconds.
enum {
    TILE_WORK = 10000,
    TRIANGLE_WORK = 700,
    SPAN_WORK = 25,
    FLOOR_WORK = 50,
    OVERLAP_TEST_WORK = 300,
    LEDGE_WORK = 8000,
    POLYGON_WORK = 400,
    POLYGON_PAIR_WORK = 2
};

// A dense tile pays a surcharge, so that a tick does not take on a second one with the little budget that is
// left.
static int32_t price_of(const sc_tile_builder *builder, const sc_nav_tile *tile) {
    uint64_t polygons = tile->polygons.count;
    uint64_t work = tile->ground.work + (uint64_t)builder->overlap_tests * OVERLAP_TEST_WORK +
                    polygons * (POLYGON_WORK + polygons * POLYGON_PAIR_WORK);
    uint64_t price = SC_MIN(work / 1000, 30000);
    return (int32_t)(price + price * price / DENSE_PRICE);
}

// Finds the floors that an agent can stand on, and returns the work of that.
static uint64_t build_floors(sc_tile_builder *builder, sc_nav_tile *tile) {
    builder->climb = sc_agent_size_climb(&builder->agent_size);
    builder->headroom = sc_agent_size_headroom(&builder->agent_size);
    builder->overlap_tests = 0;
    collect_triangles(builder, reach_of(builder));
    sc_find_open_ground(builder);
    sc_build_heightfield(builder);
    sc_erode_heightfield(builder);
    if (builder->has_water || builder->agent_size.gravity > 0) sc_pick_nav_ledges(builder, tile);
    if (builder->agent_size.crouch > 0) sc_mark_low_floors(builder);
    return TILE_WORK + (uint64_t)builder->triangles.count * TRIANGLE_WORK +
           (uint64_t)builder->spans.count * SPAN_WORK + (uint64_t)builder->floors.count * FLOOR_WORK +
           (uint64_t)builder->overlap_tests * OVERLAP_TEST_WORK + (uint64_t)tile->ledges.count * LEDGE_WORK;
}

void sc_build_nav_tile(sc_tile_builder *builder, sc_nav_tile *tile) {
    sc_nav_shapes *sources = &builder->sources;
    uint64_t ground_stamp = 0;
    bool keeps_ground = tile->ground.stamp != 0;
    builder->has_water = false;
    SC_ITEMS(source, *sources) {
        builder->has_water |= source->is_water != 0;
        keeps_ground |= source->cost > 1;
        if (source->cost == 0 || source->is_water) ground_stamp += sc_nav_shape_stamp(source);
    }
    bool is_kept = ground_stamp && ground_stamp == tile->ground.stamp;
    tile->polygons.count = tile->heights.count = tile->region_count = 0;
    if (!is_kept) tile->ledges.count = 0;
    tile->ground.stamp = keeps_ground ? ground_stamp : 0;
    tile->price = 1;
    if (!ground_stamp) return;

    SC_RESERVE(*sources, 2 * (size_t)sources->count);
    sc_sort(sources->items, sources->count, sizeof(sc_nav_shape), sources->items + sources->count,
            comes_before);
    if (!is_kept) tile->ground.work = build_floors(builder, tile);
    builder->overlap_tests = 0;
    (is_kept ? sc_recut_nav_polygons : sc_build_nav_polygons)(builder, tile);
    sc_locate_nav_ledges(tile);
    tile->price = price_of(builder, tile);
}

void sc_tile_builder_release(sc_tile_builder *builder) {
    SC_RELEASE(builder->busy);
    SC_RELEASE(builder->may_be_rim);
    SC_RELEASE(builder->scratch_mask);
    SC_RELEASE(builder->sources);
    SC_RELEASE(builder->triangles);
    SC_RELEASE(builder->spans);
    SC_RELEASE(builder->lowest_span);
    SC_RELEASE(builder->floors);
    SC_RELEASE(builder->first_floor);
    SC_RELEASE(builder->queue);
    sc_map_release(&builder->ledge_keys);
}
