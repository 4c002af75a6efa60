// The SIMD kernel that finds where a polytope or a sphere is nearest to a patch, with a triangle in each
// lane. It lists points by feature and then by triangle, an order that is the same at any width.
#include "physics/bodies/lanes.h"
#include "physics/bodies/mesh_patch.h"

#define ROUNDING 1e-5f     // m: a point this far outside a triangle is still over it, so that none is missed
#define UNDER_CHORD 1e-4f  // m: an edge must sag this much between its ends to be nearer than they are
#define UPRIGHT_FACE 1e-4f // the cosine that stands in for a face parallel to the patch's normal
#define STEEPER 0.1f       // radians: an edge must rise this much more than the ground to be left out
#define TINY 1e-24f        // m²: keeps a division finite

enum { MOST_SEEN = 16 };

SC_INLINE sc_vec3 lane_of(sc_wide3 values, size_t lane) {
    return sc_v3(values.x[lane], values.y[lane], values.z[lane]);
}

typedef struct point_search {
    const sc_mesh_patch_query *query;
    sc_vec3 normal, lead;
    float reach;
    float steep; // the sine of a slope that the ground cannot match, however the shape turns in this tick
} point_search;

// As many of a patch's triangles as fit in a vector.
typedef struct member_lanes {
    sc_mesh_patch_batch *batch;
    uint32_t first; // triangle: its batch × SC_BATCH + `lane`
    uint32_t lane, members;
} member_lanes;

// Steps to the next lanes that hold any members, starting with `first`.
SC_INLINE bool find_members(const point_search *search, member_lanes *lanes) {
    const sc_mesh_patch_batches *batches = &search->query->scratch->batches;
    for (; lanes->first < batches->count * SC_BATCH; lanes->first += SC_LANES) {
        lanes->batch = &batches->items[lanes->first / SC_BATCH];
        lanes->lane = lanes->first % SC_BATCH;
        lanes->members = lanes->batch->members >> lanes->lane & SC_ALL_LANES;
        if (lanes->members) return true;
    }
    return false;
}

#define EACH_MEMBER_LANES(lanes, search)                                          \
    for (member_lanes lanes = {.first = (search)->query->first_batch * SC_BATCH}; \
         find_members(search, &lanes); (lanes).first += SC_LANES)

SC_INLINE void add_point(const point_search *search, sc_vec3 anchor, float gap,
                         sc_mesh_patch_feature feature) {
    SC_PUSH(search->query->scratch->points, (sc_contact_point){anchor, gap});
    SC_PUSH(search->query->scratch->features, feature);
}

SC_INLINE sc_mesh_patch_feature feature_at(member_lanes lanes, uint64_t bit, sc_mesh_patch_feature_kind kind,
                                           uint32_t edge) {
    return (sc_mesh_patch_feature){lanes.first + (uint32_t)bit, (uint16_t)kind, (uint16_t)edge};
}

// Where the shape sees a corner once it has moved.
SC_INLINE sc_wide3 corner_of(const point_search *search, member_lanes lanes, int corner) {
    return sc_wide3_minus(sc_load_lanes(&lanes.batch->corners[corner], lanes.lane),
                          sc_wide3_splat(search->lead));
}

SC_INLINE void raise_sides(const point_search *search, member_lanes lanes) {
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        sc_wide3 start = corner_of(search, lanes, i), end = corner_of(search, lanes, (i + 1) % 3);
        sc_wide3 inward = sc_wide3_cross(sc_wide3_splat(search->normal), sc_wide3_minus(end, start));
        sc_wide size = sc_wide_abs(inward.x) + sc_wide_abs(inward.y) + sc_wide_abs(inward.z);
        sc_store_lanes(&lanes.batch->sides[i], lanes.lane, inward);
        sc_wide_store(lanes.batch->side_offsets[i] + lanes.lane,
                      sc_wide3_dot(inward, start) - ROUNDING * size);
    }
}

// Positive on the inner side of an edge.
SC_INLINE sc_wide depth_within(member_lanes lanes, int side, sc_vec3 point) {
    return sc_lanes_along(sc_load_lanes(&lanes.batch->sides[side], lanes.lane), point) -
           sc_wide_load(lanes.batch->side_offsets[side] + lanes.lane);
}

SC_INLINE sc_wide gap_under(const point_search *search, member_lanes lanes, sc_vec3 point) {
    return sc_lanes_along(sc_load_lanes(&lanes.batch->normal, lanes.lane), sc_plus(point, search->lead)) -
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
    sc_vec3 from = sc_mesh_patch_vertex(search->query, ends[0]),
            to = sc_mesh_patch_vertex(search->query, ends[1]);
    float climb = sc_dot(sc_minus(to, from), search->normal);
    bool is_steep = sc_square(climb) > sc_square(search->steep) * sc_length_squared(sc_minus(to, from));
    if (is_steep && vertex_gaps[ends[climb < 0]] < SC_HUGE) return; // its lower end touches first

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
            sc_mesh_patch_feature feature = feature_at(lanes, bit, SC_OVER_EDGE, edge);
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

SC_INLINE uint32_t lanes_at(sc_wide3 points, sc_vec3 point) {
    return sc_mask_bits((points.x == point.x) & (points.y == point.y) & (points.z == point.z));
}

// Casts a ray from each corner up to the hull. About six triangles share a corner, so it skips those that it
// has seen; a copy that is listed all the same is never picked.
SC_INLINE void find_corner_points(const point_search *search) {
    ray_plane planes[2 * SC_MOST_HULL_VERTICES];
    uint32_t entering = find_ray_planes(search, planes);
    sc_vec3 seen[MOST_SEEN];
    uint32_t seen_count = 0;
    for (int i = 0; i < 3; i++) {
        EACH_MEMBER_LANES(lanes, search) {
            sc_wide3 corner = corner_of(search, lanes, i);
            sc_wide entry = sc_wide_splat(-SC_HUGE), exit = sc_wide_splat(search->reach);
            for (uint32_t face = 0; face < entering; face++)
                entry = sc_wide_max(entry, sc_lanes_along(corner, planes[face].slope) - planes[face].offset);
            if (!(sc_mask_bits(entry < exit) & lanes.members)) continue;
            for (uint32_t face = entering; face < search->query->hull->face_count; face++)
                exit = sc_wide_min(exit, sc_lanes_along(corner, planes[face].slope) - planes[face].offset);
            uint32_t hits = sc_mask_bits(entry < exit) & lanes.members;
            for (uint32_t known = 0; known < seen_count; known++) hits &= ~lanes_at(corner, seen[known]);
            for (; hits; hits &= hits - 1) {
                uint32_t bit = (uint32_t)__builtin_ctz(hits);
                hits &= ~lanes_at(corner, lane_of(corner, bit)) | 1u << bit;
                if (seen_count < MOST_SEEN) seen[seen_count++] = lane_of(corner, bit);
                add_point(search, sc_along(lane_of(corner, bit), search->normal, entry[bit]), entry[bit],
                          feature_at(lanes, bit, SC_OVER_CORNER, 0));
            }
        }
    }
}

SC_INLINE void find_polytope_points(const point_search *search) {
    const sc_mesh_patch_query *query = search->query;
    EACH_MEMBER_LANES(lanes, search) raise_sides(search, lanes);
    float vertex_gaps[SC_MOST_HULL_VERTICES];
    for (uint32_t i = 0; i < query->hull->vertex_count; i++)
        vertex_gaps[i] =
            query->is_near[i] ? find_vertex_point(search, sc_mesh_patch_vertex(query, i)) : SC_HUGE;
    for (uint32_t i = 0; i < query->hull->edge_count; i++) {
        const uint16_t *ends = query->hull->edges[i].vertices;
        if (query->is_near[ends[0]] || query->is_near[ends[1]]) find_edge_points(search, i, vertex_gaps);
    }
    find_corner_points(search);
}

// The point of each triangle that is closest to the sphere.
SC_INLINE void find_ball_points(const point_search *search, member_lanes lanes) {
    const sc_wide zero = {0};
    sc_wide3 normal = sc_load_lanes(&lanes.batch->normal, lanes.lane), closest = normal;
    sc_wide least = sc_wide_splat(SC_HUGE);
    sc_mask is_over = ~(sc_mask){0};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        sc_wide3 start = corner_of(search, lanes, i);
        sc_wide3 edge = sc_wide3_minus(corner_of(search, lanes, (i + 1) % 3), start);
        sc_wide share = -sc_wide3_dot(start, edge) / (sc_wide3_dot(edge, edge) + TINY);
        sc_wide3 point = sc_wide3_along(start, edge, sc_wide_clamp(share, zero, sc_wide_splat(1)));
        sc_wide squared = sc_wide3_dot(point, point);
        closest = sc_wide3_select(squared < least, point, closest);
        least = sc_wide_min(squared, least);
        is_over &= sc_wide3_dot(sc_wide3_cross(normal, edge), start) <= 0;
    }
    sc_wide distance = sc_wide_sqrt(least + TINY);
    sc_wide3 toward = sc_wide3_select(is_over, sc_wide3_scaled(normal, sc_wide_splat(-1)),
                                      sc_wide3_scaled(closest, 1 / distance));
    float radius = search->query->ball;
    sc_wide gap = sc_wide_select(is_over, gap_under(search, lanes, sc_splat(0)), distance) - radius;
    SC_BITS(bit, sc_mask_bits(gap < search->reach) & lanes.members) {
        add_point(search, sc_scaled(lane_of(toward, bit), radius), gap[bit],
                  feature_at(lanes, bit, is_over[bit] ? SC_OVER_FACE : SC_OVER_EDGE, 0));
    }
}

void SC_THIS_KERNEL(sc_find_patch_points)(const sc_mesh_patch_query *query, const sc_mesh_patch *patch,
                                          sc_vec3 lead, float reach) {
    float steep = sc_sqrt(2 * (1 - patch->least_cosine)) + query->turn + STEEPER;
    const point_search search = {query, patch->normal, lead, reach, steep};
    query->scratch->points.count = query->scratch->features.count = 0;
    if (query->hull) {
        find_polytope_points(&search);
    } else {
        EACH_MEMBER_LANES(lanes, &search) find_ball_points(&search, lanes);
    }
}
