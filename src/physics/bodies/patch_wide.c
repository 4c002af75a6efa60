// The SIMD kernels of patches, with a triangle in each lane: gathering those near a shape, and finding where
// a polytope or a sphere is nearest to them.
#include "physics/bodies/patch.h"

#include "collide/bvh_traversal.h"

#define ROUNDING 1e-5f     // m: a point this far outside a triangle is still over it, so that none is missed
#define IN_THE_PLANE 1e-4f // m: an eye this near a triangle's plane sees its front
#define UNDER_CHORD 1e-4f  // m: an edge must sag this much between its ends to be nearer than they are
#define UPRIGHT_FACE 1e-4f // the cosine that stands in for a face parallel to the patch's normal
#define NO_AREA 1e-24f     // m⁴

enum { ALL_LANES = (1 << SC_LANES) - 1 };

// ---- Gathering

typedef struct triangle_lanes {
    sc_wide3 corners[3], normal;
    sc_wide offset;
} triangle_lanes;

SC_INLINE sc_wide along(sc_wide3 points, sc_vec3 direction) {
    return points.x * direction.x + points.y * direction.y + points.z * direction.z;
}

SC_INLINE void store_rows(sc_vec3_batch *batch, uint32_t lane, sc_wide3 values) {
    sc_wide_store(batch->rows[0] + lane, values.x);
    sc_wide_store(batch->rows[1] + lane, values.y);
    sc_wide_store(batch->rows[2] + lane, values.z);
}

SC_INLINE sc_wide3 load_rows(const sc_vec3_batch *batch, uint32_t lane) {
    return sc_wide3_load((const float *)batch, (int)lane);
}

SC_INLINE sc_vec3 lane_of(sc_wide3 values, size_t lane) {
    return sc_v3(values.x[lane], values.y[lane], values.z[lane]);
}

// Gives the triangles their planes, facing the eye. Returns which have an area.
SC_INLINE sc_mask face_the_eye(triangle_lanes *triangles, sc_vec3 eye) {
    sc_wide3 *corners = triangles->corners, second = corners[1], third = corners[2];
    sc_wide3 area = sc_wide3_cross(sc_wide3_minus(second, corners[0]), sc_wide3_minus(third, corners[0]));
    sc_wide squared = sc_wide3_dot(area, area), scale = 1 / sc_wide_sqrt(squared + NO_AREA);
    sc_mask is_behind = (along(area, eye) - sc_wide3_dot(area, corners[0])) * scale < -IN_THE_PLANE;
    triangles->normal = sc_wide3_scaled(area, sc_wide_select(is_behind, -scale, scale));
    triangles->offset = sc_wide3_dot(triangles->normal, corners[0]);
    corners[1] = sc_wide3_select(is_behind, third, second);
    corners[2] = sc_wide3_select(is_behind, second, third);
    return squared > NO_AREA;
}

// How much nearer to each plane the tick's travel brings the shape.
SC_INLINE sc_wide approach(const sc_patch_query *query, sc_wide3 normal) {
    return sc_wide_max(-along(normal, query->travel), sc_wide_splat(0));
}

// The separating axis test, for the axes of the shape's box and the triangles' normals.
SC_INLINE sc_mask box_may_reach(const sc_patch_query *query, const triangle_lanes *triangles,
                                sc_wide *clearance) {
    const sc_vec3 axes[3] = {query->axes.x, query->axes.y, query->axes.z};
    sc_mask reaches = ~(sc_mask){0};
    *clearance = -triangles->offset - query->ball;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        if (query->ball > 0) break;
        float low = sc_axis(query->box.min, i), high = sc_axis(query->box.max, i);
        float travel = sc_dot(query->travel, axes[i]);
        sc_wide a = along(triangles->corners[0], axes[i]), b = along(triangles->corners[1], axes[i]);
        sc_wide c = along(triangles->corners[2], axes[i]), facing = along(triangles->normal, axes[i]);
        reaches &= sc_wide_min(a, sc_wide_min(b, c)) < high + sc_max(travel, 0) + query->margin;
        reaches &= sc_wide_max(a, sc_wide_max(b, c)) > low + sc_min(travel, 0) - query->margin;
        *clearance += sc_wide_min(facing * low, facing * high);
    }
    return reaches & (*clearance - approach(query, triangles->normal) < query->margin);
}

// A sphere hardly fills its box, so its axis runs from the triangles' centroids instead.
SC_INLINE sc_mask ball_may_reach(const sc_patch_query *query, const triangle_lanes *triangles) {
    const sc_wide3 *corners = triangles->corners;
    sc_wide3 away = sc_wide3_plus(corners[0], sc_wide3_plus(corners[1], corners[2]));
    sc_wide nearest =
        sc_wide_min(sc_wide3_dot(corners[0], away),
                    sc_wide_min(sc_wide3_dot(corners[1], away), sc_wide3_dot(corners[2], away)));
    nearest -= sc_wide_max(along(away, query->travel), sc_wide_splat(0));
    return nearest <= (query->ball + query->margin) * sc_wide_sqrt(sc_wide3_dot(away, away));
}

// Idle slots hold zeros, since whatever else they held might be slow to compute with.
SC_INLINE void append_triangle(sc_patch_batches *batches, uint32_t slot, const triangle_lanes *triangles,
                               sc_wide clearance, uint32_t lane) {
    if (slot == 0) {
        SC_RESIZE(*batches, batches->count + 1);
        memset(&SC_LAST(*batches), 0, offsetof(sc_patch_batch, sides));
        memset(SC_LAST(*batches).patches, 0, sizeof SC_LAST(*batches).patches);
    }
    sc_patch_batch *batch = &SC_LAST(*batches);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const sc_wide3 *corner = &triangles->corners[i];
        sc_set_slot(&batch->corners[i], slot, sc_v3(corner->x[lane], corner->y[lane], corner->z[lane]));
    }
    const sc_wide3 *normal = &triangles->normal;
    sc_set_slot(&batch->normal, slot, sc_v3(normal->x[lane], normal->y[lane], normal->z[lane]));
    batch->offset[slot] = triangles->offset[lane];
    batch->clearance[slot] = clearance[lane];
    batch->open = (2u << slot) - 1;
}

SC_INLINE void place_vertices(sc_patch_query *query) {
    sc_mat3 rows = sc_mat3_transposed(query->axes);
    for (uint32_t first = 0; first < query->hull->vertex_count; first += SC_LANES) {
        sc_wide3 own = load_rows(&query->hull->vertex_batches[first / SC_BATCH], first % SC_BATCH);
        store_rows(&query->vertices[first / SC_BATCH], first % SC_BATCH,
                   (sc_wide3){along(own, rows.x), along(own, rows.y), along(own, rows.z)});
    }
    memset(query->is_near, 0, query->hull->vertex_count);
}

// Replaces the clearance of the box by that of the hull, and drops the triangles that it does not reach.
SC_INLINE void measure_hull(sc_patch_query *query, sc_patch_batch *batch, uint32_t lane) {
    uint32_t open = batch->open >> lane & ALL_LANES, reached = 0;
    if (!open) return;
    sc_wide3 normal = load_rows(&batch->normal, lane);
    sc_wide offset = sc_wide_load(batch->offset + lane), lowest = sc_wide_splat(SC_HUGE);
    sc_wide within = offset + approach(query, normal) + query->margin;
    for (uint32_t vertex = 0; vertex < query->hull->vertex_count; vertex++) {
        sc_wide height = along(normal, sc_patch_vertex(query, vertex));
        uint32_t near = sc_mask_bits(height < within) & open;
        lowest = sc_wide_min(lowest, height);
        query->is_near[vertex] |= near != 0;
        reached |= near;
    }
    sc_wide_store(batch->clearance + lane, lowest - offset);
    batch->open &= ~((open & ~reached) << lane);
}

void SC_THIS_KERNEL(sc_gather_patch_triangles)(sc_patch_query *query, const sc_triangle_mesh *mesh,
                                               sc_vec3 origin, sc_bounds region) {
    sc_patch_batches *batches = &query->scratch->batches;
    query->first_batch = batches->count;
    uint32_t count = 0;
    sc_traversal_stack stack;
    sc_traversal traversal = sc_traverse_mesh(mesh, stack);
    for (uint32_t last; sc_next_leaf_within(&traversal, region, NULL, &last);) {
        const sc_triangle_batch *leaf = &mesh->batches[last / SC_BATCH];
        const sc_batch_bounds bounds = sc_batch_bounds_of(leaf);
        uint32_t slots = sc_boxes_touching(bounds.sides, region) & sc_slots_up_to(last);
        for (uint32_t lane = 0; slots >> lane; lane += SC_LANES) {
            triangle_lanes triangles;
#pragma GCC unroll 3
            for (int i = 0; i < 3; i++)
                triangles.corners[i] = sc_wide3_minus(
                    sc_wide3_load((const float *)leaf->corners[i], (int)lane), sc_wide3_splat(origin));
            sc_wide clearance;
            sc_mask near = face_the_eye(&triangles, query->eye);
            near &= box_may_reach(query, &triangles, &clearance);
            if (query->ball > 0) near &= ball_may_reach(query, &triangles);
            SC_BITS(bit, sc_mask_bits(near) & slots >> lane)
                append_triangle(batches, count++ % SC_BATCH, &triangles, clearance, (uint32_t)bit);
        }
    }
    if (!query->hull || count == 0) return;
    place_vertices(query);
    for (sc_patch_batch *batch = batches->items + query->first_batch; batch <= &SC_LAST(*batches); batch++) {
        for (uint32_t lane = 0; lane < SC_BATCH; lane += SC_LANES) measure_hull(query, batch, lane);
    }
}

// ---- Points. They are listed by feature and then by triangle, an order that is the same at any width

typedef struct point_search {
    const sc_patch_query *query;
    sc_vec3 normal, lead;
    float reach;
} point_search;

// As many of a patch's triangles as fit in a vector.
typedef struct member_lanes {
    sc_patch_batch *batch;
    uint32_t first; // triangle: its batch × SC_BATCH + `lane`
    uint32_t lane, members;
} member_lanes;

// Steps to the next lanes that hold any members, starting with `first`.
SC_INLINE bool find_members(const point_search *search, member_lanes *lanes) {
    const sc_patch_batches *batches = &search->query->scratch->batches;
    for (; lanes->first < batches->count * SC_BATCH; lanes->first += SC_LANES) {
        lanes->batch = &batches->items[lanes->first / SC_BATCH];
        lanes->lane = lanes->first % SC_BATCH;
        lanes->members = lanes->batch->members >> lanes->lane & ALL_LANES;
        if (lanes->members) return true;
    }
    return false;
}

#define EACH_MEMBER_LANES(lanes, search)                                          \
    for (member_lanes lanes = {.first = (search)->query->first_batch * SC_BATCH}; \
         find_members(search, &lanes); (lanes).first += SC_LANES)

SC_INLINE void add_point(const point_search *search, sc_vec3 anchor, float gap, sc_patch_feature feature) {
    SC_PUSH(search->query->scratch->points, (sc_contact_point){anchor, gap});
    SC_PUSH(search->query->scratch->features, feature);
}

SC_INLINE sc_patch_feature feature_at(member_lanes lanes, uint64_t bit, sc_patch_feature_kind kind,
                                      uint32_t edge) {
    return (sc_patch_feature){lanes.first + (uint32_t)bit, (uint16_t)kind, (uint16_t)edge};
}

// Where the shape sees a corner once it has moved.
SC_INLINE sc_wide3 corner_of(const point_search *search, member_lanes lanes, int corner) {
    return sc_wide3_minus(load_rows(&lanes.batch->corners[corner], lanes.lane), sc_wide3_splat(search->lead));
}

SC_INLINE void raise_sides(const point_search *search, member_lanes lanes) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        sc_wide3 start = corner_of(search, lanes, i), end = corner_of(search, lanes, (i + 1) % 3);
        sc_wide3 inward = sc_wide3_cross(sc_wide3_splat(search->normal), sc_wide3_minus(end, start));
        sc_wide size = sc_wide_abs(inward.x) + sc_wide_abs(inward.y) + sc_wide_abs(inward.z);
        store_rows(&lanes.batch->sides[i], lanes.lane, inward);
        sc_wide_store(lanes.batch->side_offsets[i] + lanes.lane,
                      sc_wide3_dot(inward, start) - ROUNDING * size);
    }
}

// Positive on the inner side of an edge.
SC_INLINE sc_wide depth_within(member_lanes lanes, int side, sc_vec3 point) {
    return along(load_rows(&lanes.batch->sides[side], lanes.lane), point) -
           sc_wide_load(lanes.batch->side_offsets[side] + lanes.lane);
}

SC_INLINE sc_wide gap_under(const point_search *search, member_lanes lanes, sc_vec3 point) {
    return along(load_rows(&lanes.batch->normal, lanes.lane), sc_plus(point, search->lead)) -
           sc_wide_load(lanes.batch->offset + lanes.lane);
}

// Returns the vertex's gap, or SC_HUGE if it is over no triangle.
SC_INLINE float find_vertex_point(const point_search *search, sc_vec3 vertex) {
    EACH_MEMBER_LANES(lanes, search) {
        sc_wide depth =
            sc_wide_min(depth_within(lanes, 0, vertex),
                        sc_wide_min(depth_within(lanes, 1, vertex), depth_within(lanes, 2, vertex)));
        SC_BITS(bit, sc_mask_bits(depth >= 0) & lanes.members) {
            float gap = gap_under(search, lanes, vertex)[bit];
            if (gap < search->reach) add_point(search, vertex, gap, feature_at(lanes, bit, SC_OVER_FACE, 0));
            return gap;
        }
    }
    return SC_HUGE;
}

// Clips one of the hull's edges to each triangle, and keeps the places where it crosses their edges. Most of
// those are no nearer to the ground than the chord between the gaps at its ends, and so can never touch
// first.
SC_INLINE void find_edge_points(const point_search *search, uint32_t edge, const float *vertex_gaps) {
    const uint16_t *ends = search->query->hull->edges[edge].vertices;
    sc_vec3 from = sc_patch_vertex(search->query, ends[0]), to = sc_patch_vertex(search->query, ends[1]);
    bool has_chord = sc_max(vertex_gaps[ends[0]], vertex_gaps[ends[1]]) < SC_HUGE;
    float chord = has_chord ? vertex_gaps[ends[0]] - UNDER_CHORD : SC_HUGE;
    float chord_rise = has_chord ? vertex_gaps[ends[1]] - vertex_gaps[ends[0]] : 0;

    const sc_wide zero = {0}, one = sc_wide_splat(1);
    EACH_MEMBER_LANES(lanes, search) {
        sc_wide entry = zero, exit = one;
        sc_mask outside = {0};
#pragma GCC unroll 3
        for (int side = 0; side < 3; side++) {
            sc_wide start = depth_within(lanes, side, from), end = depth_within(lanes, side, to);
            sc_wide share = start / (start - end);
            outside |= (start < 0) & (end < 0);
            entry = sc_wide_max(entry, sc_wide_select(start < 0, share, zero));
            exit = sc_wide_min(exit, sc_wide_select(end < 0, share, one));
        }
        uint32_t crossed = sc_mask_bits(~outside & (entry <= exit)) & lanes.members;
        if (!crossed) continue;

        sc_wide first_gap = gap_under(search, lanes, from), rise = gap_under(search, lanes, to) - first_gap;
        sc_wide entry_gap = first_gap + rise * entry, exit_gap = first_gap + rise * exit;
        sc_wide reach = sc_wide_splat(search->reach);
        uint32_t enters =
            sc_mask_bits((entry > 0) & (entry_gap < sc_wide_min(chord + chord_rise * entry, reach)));
        uint32_t exits =
            sc_mask_bits((exit < 1) & (exit_gap < sc_wide_min(chord + chord_rise * exit, reach)));
        SC_BITS(bit, crossed & (enters | exits)) {
            sc_patch_feature feature = feature_at(lanes, bit, SC_OVER_EDGE, edge);
            if (enters >> bit & 1)
                add_point(search, sc_vec3_lerp(from, to, entry[bit]), entry_gap[bit], feature);
            if (exits >> bit & 1)
                add_point(search, sc_vec3_lerp(from, to, exit[bit]), exit_gap[bit], feature);
        }
    }
}

// A face's plane, scaled to give how far a ray along the patch's normal goes to meet it.
typedef struct ray_plane {
    sc_vec3 slope;
    float offset;
} ray_plane;

// The planes by which the ray enters the hull come first; returns how many they are.
SC_INLINE uint32_t find_ray_planes(const point_search *search, ray_plane *planes) {
    const sc_hull *hull = search->query->hull;
    uint32_t entering = 0, leaving = hull->face_count;
    for (const sc_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        sc_vec3 normal = sc_mat3_apply(search->query->axes, face->normal);
        float facing = -sc_dot(normal, search->normal);
        float scale = 1 / (facing > 0 ? sc_max(facing, UPRIGHT_FACE) : sc_min(facing, -UPRIGHT_FACE));
        planes[facing > 0 ? entering++ : --leaving] =
            (ray_plane){sc_scaled(normal, scale), face->offset * scale};
    }
    return entering;
}

// Casts a ray from each corner up to the hull.
SC_INLINE void find_corner_points(const point_search *search) {
    ray_plane planes[2 * SC_MOST_HULL_VERTICES];
    uint32_t entering = find_ray_planes(search, planes);
    for (int i = 0; i < 3; i++) {
        EACH_MEMBER_LANES(lanes, search) {
            sc_wide3 corner = corner_of(search, lanes, i);
            sc_wide entry = sc_wide_splat(-SC_HUGE), exit = sc_wide_splat(search->reach);
            for (uint32_t face = 0; face < entering; face++)
                entry = sc_wide_max(entry, along(corner, planes[face].slope) - planes[face].offset);
            if (!(sc_mask_bits(entry < exit) & lanes.members)) continue;
            for (uint32_t face = entering; face < search->query->hull->face_count; face++)
                exit = sc_wide_min(exit, along(corner, planes[face].slope) - planes[face].offset);
            SC_BITS(bit, sc_mask_bits(entry < exit) & lanes.members) {
                add_point(search, sc_along(lane_of(corner, bit), search->normal, entry[bit]), entry[bit],
                          feature_at(lanes, bit, SC_OVER_CORNER, 0));
            }
        }
    }
}

SC_INLINE void find_polytope_points(const point_search *search) {
    const sc_patch_query *query = search->query;
    EACH_MEMBER_LANES(lanes, search) raise_sides(search, lanes);
    float vertex_gaps[SC_MOST_HULL_VERTICES];
    for (uint32_t i = 0; i < query->hull->vertex_count; i++)
        vertex_gaps[i] = query->is_near[i] ? find_vertex_point(search, sc_patch_vertex(query, i)) : SC_HUGE;
    for (uint32_t i = 0; i < query->hull->edge_count; i++) {
        const uint16_t *ends = query->hull->edges[i].vertices;
        if (query->is_near[ends[0]] || query->is_near[ends[1]]) find_edge_points(search, i, vertex_gaps);
    }
    find_corner_points(search);
}

// The point of each triangle that is closest to the sphere.
SC_INLINE void find_ball_points(const point_search *search, member_lanes lanes) {
    const sc_wide zero = {0};
    sc_wide3 normal = load_rows(&lanes.batch->normal, lanes.lane), closest = normal;
    sc_wide least = sc_wide_splat(SC_HUGE);
    sc_mask is_over = ~(sc_mask){0};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        sc_wide3 start = corner_of(search, lanes, i);
        sc_wide3 edge = sc_wide3_minus(corner_of(search, lanes, (i + 1) % 3), start);
        sc_wide share = -sc_wide3_dot(start, edge) / (sc_wide3_dot(edge, edge) + NO_AREA);
        sc_wide3 point = sc_wide3_along(start, edge, sc_wide_clamp(share, zero, sc_wide_splat(1)));
        sc_wide squared = sc_wide3_dot(point, point);
        closest = sc_wide3_select(squared < least, point, closest);
        least = sc_wide_min(squared, least);
        is_over &= sc_wide3_dot(sc_wide3_cross(normal, edge), start) <= 0;
    }
    sc_wide distance = sc_wide_sqrt(least + NO_AREA);
    sc_wide3 toward = sc_wide3_select(is_over, sc_wide3_scaled(normal, sc_wide_splat(-1)),
                                      sc_wide3_scaled(closest, 1 / distance));
    float radius = search->query->ball;
    sc_wide gap = sc_wide_select(is_over, gap_under(search, lanes, sc_splat(0)), distance) - radius;
    SC_BITS(bit, sc_mask_bits(gap < search->reach) & lanes.members) {
        add_point(search, sc_scaled(lane_of(toward, bit), radius), gap[bit],
                  feature_at(lanes, bit, is_over[bit] ? SC_OVER_FACE : SC_OVER_EDGE, 0));
    }
}

void SC_THIS_KERNEL(sc_find_patch_points)(const sc_patch_query *query, sc_vec3 normal, sc_vec3 lead,
                                          float reach) {
    const point_search search = {query, normal, lead, reach};
    query->scratch->points.count = query->scratch->features.count = 0;
    if (query->hull) {
        find_polytope_points(&search);
    } else {
        EACH_MEMBER_LANES(lanes, &search) find_ball_points(&search, lanes);
    }
}
