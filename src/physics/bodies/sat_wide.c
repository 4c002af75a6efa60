// The separating axis test (SAT) between two convex hulls, after Gregorius, "The Separating Axis Test between
// Convex Polyhedra" (GDC 2013). Bounds rule out most faces and edges, and the rest are tried in SIMD lanes.
#include "physics/bodies/lanes.h"
#include "physics/bodies/manifold.h"

#define FACE_BIAS 0.0005f    // m: a face wins over an axis that is better by less, so that normals hold still
#define PARALLEL_EDGES 1e-5f // a squared sine, below which the cross product of two edges is noise

enum { MOST_EDGES = 3 * SC_MOST_HULL_VERTICES };

// A hull, and how it sees the other.
typedef struct side {
    const sc_hull *hull;
    sc_affine to_other;
    const sc_hull_face *face; // the one that the other is farthest in front of
    float gap;                // by how much
    sc_hull_face front;       // see front_of
} side;

SC_INLINE sc_wide3 vertices_from(const sc_hull *hull, uint32_t first) {
    return sc_load_lanes(&hull->vertex_batches[first / SC_BATCH], first % SC_BATCH);
}

// A face's plane in the other hull's space.
SC_INLINE sc_hull_face seen_by_other(const side *mine, const sc_hull_face *face) {
    sc_vec3 normal = sc_mat3_apply(mine->to_other.linear, face->normal);
    return (sc_hull_face){.normal = normal, .offset = face->offset + sc_dot(normal, mine->to_other.position)};
}

SC_INLINE float lowest_along(const sc_hull *hull, sc_vec3 direction) {
    sc_wide lowest = sc_wide_splat(SC_HUGE);
    for (uint32_t first = 0; first < hull->vertex_count; first += SC_LANES)
        lowest = sc_wide_min(lowest, sc_lanes_along(vertices_from(hull, first), direction));
    return sc_least_lane(lowest);
}

SC_INLINE float gap_over(const side *mine, const sc_hull_face *face, const sc_hull *other) {
    sc_hull_face plane = seen_by_other(mine, face);
    return lowest_along(other, plane.normal) - plane.offset;
}

// The plane that touches a hull and looks toward the other's centre.
SC_INLINE sc_hull_face front_of(const side *mine, const side *other) {
    sc_vec3 center = sc_affine_apply(other->to_other, other->hull->center);
    sc_vec3 normal = sc_normalized(sc_minus(center, mine->hull->center));
    return (sc_hull_face){.normal = normal, .offset = -lowest_along(mine->hull, sc_negated(normal))};
}

// Starts with the face toward the other hull. No face is farther from that hull than from its inner sphere,
// which rules out most of the rest.
SC_INLINE void try_faces(side *mine, const side *other, float reach) {
    const sc_hull *hull = mine->hull;
    sc_vec3 center = sc_affine_apply(other->to_other, other->hull->center);
    mine->face = sc_hull_face_toward(hull, center);
    mine->gap = gap_over(mine, mine->face, other->hull);
    if (mine->gap > reach) return;

    const sc_hull_face *rivals[2 * SC_MOST_HULL_VERTICES];
    uint32_t count = 0;
    for (const sc_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        rivals[count] = face;
        count += sc_dot(face->normal, center) - face->offset - other->hull->inner_radius > mine->gap;
    }
    for (uint32_t i = 0; i < count; i++) {
        const sc_hull_face *face = rivals[i];
        float gap = gap_over(mine, face, other->hull);
        mine->face = gap > mine->gap ? face : mine->face;
        mine->gap = sc_max(gap, mine->gap);
    }
}

// Lists the edges that come within `reach` of both the other hull's best face and its front. No others can be
// nearest to it.
SC_INLINE uint32_t find_near_edges(const sc_hull *hull, const side *other, float reach, uint16_t *edges) {
    sc_hull_face face = seen_by_other(other, other->face), front = seen_by_other(other, &other->front);
    int32_t beyond[SC_MOST_HULL_VERTICES + 1]; // a bit for each of the two planes
    for (uint32_t first = 0; first < hull->vertex_count; first += SC_LANES) {
        sc_wide3 vertices = vertices_from(hull, first);
        sc_mask bits = ((sc_lanes_along(vertices, face.normal) > face.offset + reach) & 1) |
                       ((sc_lanes_along(vertices, front.normal) > front.offset + reach) & 2);
        memcpy(beyond + first, &bits, sizeof bits);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < hull->edge_count; i++) {
        const uint16_t *ends = hull->edges[i].vertices;
        edges[count] = (uint16_t)i;
        count += (beyond[ends[0]] & beyond[ends[1]]) == 0;
    }
    return count;
}

typedef struct edge {
    sc_vec3 start, span, normals[2];
} edge;

SC_INLINE edge edge_of(const sc_hull *hull, uint32_t number) {
    const sc_hull_edge *ends = &hull->edges[number];
    sc_vec3 start = hull->vertices[ends->vertices[0]];
    return (edge){start,
                  sc_minus(hull->vertices[ends->vertices[1]], start),
                  {hull->faces[ends->faces[0]].normal, hull->faces[ends->faces[1]].normal}};
}

typedef struct edge_batch {
    sc_vec3_batch start, span, normals[2];
} edge_batch;

SC_INLINE void fill_edge_batches(const sc_hull *hull, const uint16_t *edges, uint32_t count,
                                 edge_batch *batches) {
    if (count > 0) batches[(count - 1) / SC_BATCH] = (edge_batch){0};
    for (uint32_t i = 0; i < count; i++) {
        edge each = edge_of(hull, edges[i]);
        sc_set_slot(&batches[i / SC_BATCH].start, i % SC_BATCH, each.start);
        sc_set_slot(&batches[i / SC_BATCH].span, i % SC_BATCH, each.span);
        sc_set_slot(&batches[i / SC_BATCH].normals[0], i % SC_BATCH, each.normals[0]);
        sc_set_slot(&batches[i / SC_BATCH].normals[1], i % SC_BATCH, each.normals[1]);
    }
}

// The axes across one edge and the edges in the lanes.
typedef struct cross_axes {
    sc_wide3 normal;
    sc_wide gap; // -SC_HUGE where the two give no axis
} cross_axes;

// Two edges give an axis only if their arcs on the Gauss map cross, so that each hull is outermost there.
SC_INLINE cross_axes axes_across(const edge *mine, const edge_batch *batch, uint32_t lane) {
    sc_wide3 span = sc_load_lanes(&batch->span, lane);
    sc_wide my_first = sc_lanes_along(span, mine->normals[0]),
            my_second = sc_lanes_along(span, mine->normals[1]);
    sc_wide first = sc_lanes_along(sc_load_lanes(&batch->normals[0], lane), mine->span);
    sc_wide second = sc_lanes_along(sc_load_lanes(&batch->normals[1], lane), mine->span);
    sc_mask crosses = (my_first * my_second < 0) & (first * second < 0) & (my_first * first > 0);

    sc_wide3 axis = sc_wide3_cross(sc_wide3_splat(mine->span), span);
    sc_wide squared = sc_wide3_dot(axis, axis);
    crosses &= squared > PARALLEL_EDGES * sc_length_squared(mine->span) * sc_wide3_dot(span, span);
    sc_wide scale = 1 / sc_wide_sqrt(sc_wide_select(crosses, squared, sc_wide_splat(1)));
    sc_mask is_reversed = sc_lanes_along(axis, sc_plus(mine->normals[0], mine->normals[1])) > 0;
    sc_wide3 normal = sc_wide3_scaled(axis, sc_wide_select(is_reversed, -scale, scale));
    sc_wide3 apart = sc_wide3_minus(sc_wide3_splat(mine->start), sc_load_lanes(&batch->start, lane));
    return (cross_axes){normal,
                        sc_wide_select(crosses, sc_wide3_dot(apart, normal), sc_wide_splat(-SC_HUGE))};
}

// Where the first edge passes the other, if that is within both.
static void find_crossing(const edge *mine, const edge *other, sc_time_of_impact *toi) {
    sc_vec3 axis = sc_cross(mine->span, other->span), apart = sc_minus(mine->start, other->start);
    float my_share = sc_dot(sc_cross(other->span, apart), axis) / sc_length_squared(axis);
    float other_share = sc_dot(sc_cross(mine->span, apart), axis) / sc_length_squared(axis);
    toi->point = sc_along(mine->start, mine->span, my_share);
    toi->has_point = sc_min(my_share, other_share) >= 0 && sc_max(my_share, other_share) <= 1;
}

// Takes any axis across two edges that separates better than `best`. It works in the second hull's space.
SC_INLINE void try_near_edges(const side *a, const side *b, float reach, sc_time_of_impact *best) {
    uint16_t mine[MOST_EDGES], others[MOST_EDGES];
    float near = sc_max(reach, -best->gap + FACE_BIAS);
    uint32_t other_count = find_near_edges(b->hull, a, near, others);
    uint32_t my_count = other_count > 0 ? find_near_edges(a->hull, b, near, mine) : 0;
    edge_batch batches[MOST_EDGES / SC_BATCH + 1];
    fill_edge_batches(b->hull, others, other_count, batches);

    sc_mat3 turn = a->to_other.linear;
    for (uint32_t i = 0; i < my_count; i++) {
        edge own = edge_of(a->hull, mine[i]);
        edge placed = {sc_affine_apply(a->to_other, own.start),
                       sc_mat3_apply(turn, own.span),
                       {sc_mat3_apply(turn, own.normals[0]), sc_mat3_apply(turn, own.normals[1])}};
        for (uint32_t first = 0; first < other_count; first += SC_LANES) {
            cross_axes axes = axes_across(&placed, &batches[first / SC_BATCH], first % SC_BATCH);
            SC_BITS(lane, sc_mask_bits(axes.gap > best->gap)) {
                if (axes.gap[lane] <= best->gap) continue;
                best->gap = axes.gap[lane];
                best->normal = sc_v3(axes.normal.x[lane], axes.normal.y[lane], axes.normal.z[lane]);
                if (best->gap > reach) return;
                edge other = edge_of(b->hull, others[first + lane]);
                find_crossing(&placed, &other, best);
            }
        }
    }
}

void SC_THIS_KERNEL(sc_separate_hulls)(const sc_shape *shape, const sc_shape *other, float reach,
                                       sc_time_of_impact *toi) {
    sc_hull_storage storages[2];
    sc_pose pose = sc_pose_to_local(other->pose, shape->pose);
    sc_mat3 turn = sc_mat3_from_quat(pose.rotation), back = sc_mat3_transposed(turn);
    side a = {sc_shape_as_hull(shape, &storages[0]), .to_other = {turn, pose.position}};
    side b = {sc_shape_as_hull(other, &storages[1]),
              .to_other = {back, sc_negated(sc_mat3_apply(back, pose.position))}};
    toi->gap = SC_HUGE;
    b.front = front_of(&b, &a);
    if (gap_over(&b, &b.front, a.hull) > reach) return;
    try_faces(&b, &a, reach);
    if (b.gap > reach) return;
    try_faces(&a, &b, reach);
    if (a.gap > reach) return;

    a.front = front_of(&a, &b);
    toi->has_point = false;
    toi->on_face = a.gap <= b.gap + FACE_BIAS;
    toi->gap = toi->on_face ? b.gap : a.gap;
    toi->normal = toi->on_face ? b.face->normal : sc_negated(sc_mat3_apply(turn, a.face->normal));

    sc_time_of_impact across = {.gap = toi->gap + FACE_BIAS};
    try_near_edges(&a, &b, reach, &across);
    if (across.gap > toi->gap + FACE_BIAS) {
        across.lead = toi->lead;
        across.point = sc_to_world(other->pose, across.point);
        *toi = across;
    }
    toi->normal = sc_rotate(other->pose.rotation, toi->normal);
}
