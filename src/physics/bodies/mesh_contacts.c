// The narrow phase between a convex shape and a triangle mesh. It sorts the nearby triangles into patches
// (see mesh_patch.h), and gives each patch on which the shape lies squarely up to four points. What is left,
// such as a ledge that the shape tips over, is met one triangle at a time.
#include "collide/mesh.h"
#include "physics/bodies/state.h"

// The ground within a patch is taken to go on as it is under the shape, so the faster a shape moves along it,
// the flatter a patch must be.
#define WIDEST_PATCH 0.35f     // radians from its normal
#define UNFORESEEN_RISE 0.015f // m in a tick
#define UNFORESEEN_SHARE 0.1f  // or this share of a thin body's half thickness

// In the same way, the points of a slow shape share one manifold even if their normals differ a little.
#define WIDEST_MANIFOLD 0.12f // radians
#define MISLED_GAP 0.002f     // m in a tick

#define LEAST_ANGLE 0.02f    // radians: normals this alike always count as one
#define FLAT_PATCH 0.999999f // the cosine within which a patch is one plane, but for rounding
#define DEEPEST 0.02f        // m: past this depth, the patch's normal may not be the shortest way out
#define DEEPEST_SHARE 0.25f  // or past this share of a thin body's half thickness
#define TOUCHING 0.0005f     // m: a point this much farther off than the deepest may bear weight too
#define EYE_SHARE 0.4f // of its half thickness: a body whose centre is this far under a floor still comes up

enum { MOST_PATCHES = 12 }; // with one mesh

typedef struct mesh_search {
    const sc_obstacle_search *near;
    sc_mesh_patch_query query;
    sc_mat3 to_world; // the mesh's axes
    sc_shape shape;   // in those axes, at the origin
    sc_shape inner;   // its inner sphere
    float deepest;    // m: see DEEPEST
} mesh_search;

#define EACH_BATCH(batch, query)                                                                             \
    for (sc_mesh_patch_batch *batch = (query).scratch->batches.items + (query).first_batch,                  \
                             *batch##_end = (query).scratch->batches.items + (query).scratch->batches.count; \
         batch < batch##_end; batch++)

static sc_triangle triangle_in(const sc_mesh_patch_batch *batch, size_t slot) {
    return (sc_triangle){{sc_slot_of(&batch->corners[0], slot), sc_slot_of(&batch->corners[1], slot),
                          sc_slot_of(&batch->corners[2], slot)}};
}

static float top_of(const sc_triangle *triangle, sc_vec3 direction) {
    const sc_vec3 *corners = triangle->corners;
    return sc_max(sc_dot(corners[0], direction),
                  sc_max(sc_dot(corners[1], direction), sc_dot(corners[2], direction)));
}

// The cosine of the angle at which `slide` rises by `rise`, at most `widest`.
static float cosine_allowed(float rise, float slide, float widest) {
    float angle = rise < widest * slide ? sc_max(rise / slide, LEAST_ANGLE) : widest;
    return 1 - angle * angle / 2;
}

// ---- One triangle at a time

// An early out, since a shape misses many of the triangles near it. It tries the axis from the triangle's
// nearest edge to the shape.
static bool plainly_misses(const mesh_search *search, const sc_triangle *triangle) {
    sc_vec3 way = sc_splat(SC_FASTEST_BODY);
    for (int i = 0; i < 3; i++) {
        sc_vec3 start = triangle->corners[i], edge = sc_minus(triangle->corners[(i + 1) % 3], start);
        float share = -sc_dot(start, edge) / sc_max(sc_length_squared(edge), 1e-12f);
        sc_vec3 point = sc_along(start, edge, sc_clamp(share, 0, 1));
        if (sc_length_squared(point) < sc_length_squared(way)) way = point;
    }
    way = sc_normalized(way);
    float room = -top_of(triangle, sc_negated(way)) - sc_max(sc_dot(search->query.travel, way), 0);
    return room - search->query.margin >
           sc_extent_along(&search->shape, sc_unrotate(search->shape.pose.rotation, way));
}

static void collide_with_members(const mesh_search *search) {
    sc_affine placing = {.linear = search->to_world, .position = search->near->collider->shape.pose.position};
    EACH_BATCH(batch, search->query) {
        SC_BITS(slot, batch->members) {
            sc_triangle triangle = triangle_in(batch, slot);
            if (plainly_misses(search, &triangle)) continue;
            for (int i = 0; i < 3; i++) triangle.corners[i] = sc_affine_apply(placing, triangle.corners[i]);
            sc_shape part = sc_triangle_shape(SC_NO_POSE, triangle);
            sc_collide_with_part(search->near, &part);
        }
    }
}

// ---- Patches

// Returns false if no triangle is left to make one.
static bool next_patch(const mesh_search *search, sc_mesh_patch *ground) {
    const sc_mesh_patch_query *query = &search->query;
    if (!SC_KERNEL(sc_seed_patch)(query, ground)) return false;
    float rise = sc_min(UNFORESEEN_RISE, UNFORESEEN_SHARE * search->inner.radius);
    float widest = cosine_allowed(rise, sc_length(sc_on_plane(query->travel, ground->normal)), WIDEST_PATCH);
    SC_KERNEL(sc_grow_patch)(query, widest, search->deepest / 2, ground);
    return true;
}

// Whether the ground could push along this normal, and not only its rim or an internal edge.
static bool lies_within(const sc_mesh_patch *ground, sc_vec3 normal) {
    return 1 - sc_dot(normal, ground->normal) <=
           1.1f * (1 - ground->least_cosine) + sc_square(LEAST_ANGLE) / 2;
}

// ---- Manifolds

typedef struct patch_point {
    sc_contact_point point; // once the shape has moved by the lead
    sc_vec3 normal;
} patch_point;

// Adds a candidate with these points, of which the first is the deepest.
static void add_candidate(const mesh_search *search, const sc_mesh_patch *ground, sc_vec3 lead,
                          sc_vec3 normal, const patch_point *points, uint32_t count) {
    const sc_obstacle_search *near = search->near;
    sc_vec3 position = near->collider->shape.pose.position;
    SC_RESIZE(near->scratch->candidates, near->scratch->candidates.count + 1);
    sc_contact_candidate *candidate = &SC_LAST(near->scratch->candidates);
    candidate->proxy = near->proxy;
    candidate->travel = near->travel;
    candidate->margin = near->margin;
    candidate->patch = ground->number;
    candidate->manifold.normal = sc_mat3_apply(search->to_world, normal);
    candidate->manifold.count = count;
    for (uint32_t i = 0; i < count; i++) {
        candidate->manifold.points[i] =
            (sc_contact_point){sc_plus(position, sc_mat3_apply(search->to_world, points[i].point.anchor)),
                               points[i].point.gap - sc_dot(lead, points[i].normal)};
    }
    candidate->toi = (sc_time_of_impact){.lead = sc_mat3_apply(search->to_world, lead),
                                         .normal = candidate->manifold.normal,
                                         .gap = points[0].point.gap,
                                         .on_face = true};
    sc_vec3 touched = sc_plus(candidate->manifold.points[0].anchor, candidate->toi.lead);
    candidate->part = sc_sphere_shape(sc_along(touched, candidate->toi.normal, -candidate->toi.gap), 0);
}

// Points whose normals are alike share a manifold, and those that touch have most say in its normal.
static void add_candidates(const mesh_search *search, const sc_mesh_patch *ground, sc_vec3 lead,
                           patch_point *points, uint32_t count) {
    float slide = sc_length(sc_on_plane(search->query.travel, ground->normal));
    float widest = cosine_allowed(MISLED_GAP, slide, search->query.hull ? WIDEST_MANIFOLD : LEAST_ANGLE);
    for (uint32_t alike; count > 0; points += alike, count -= alike) {
        for (uint32_t i = 1; i < count; i++) {
            if (points[i].point.gap < points[0].point.gap) SC_SWAP(points[0], points[i]);
        }
        sc_vec3 sum = {0};
        float touching = sc_max(points[0].point.gap, 0);
        alike = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (i > 0 && sc_dot(points[i].normal, points[0].normal) < widest) continue;
            sum = sc_along(sum, points[i].normal, 1 / (sc_max(points[i].point.gap - touching, 0) + TOUCHING));
            SC_SWAP(points[alike], points[i]);
            alike++;
        }
        if (search->query.hull) {
            add_candidate(search, ground, lead, sc_normalized(sum), points, alike);
        } else {
            add_candidate(search, ground, lead, points[0].normal, points, 1);
        }
    }
}

// The normal where one of the hull's edges crosses the nearest edge of a triangle.
static sc_vec3 normal_across(const sc_mesh_patch_query *query, sc_mesh_patch_feature feature,
                             sc_vec3 anchor) {
    const sc_mesh_patch_batch *batch = &query->scratch->batches.items[feature.triangle / SC_BATCH];
    uint32_t slot = feature.triangle % SC_BATCH, nearest = 0;
    float least = SC_HUGE;
    for (uint32_t i = 0; i < 3; i++) {
        float depth = sc_dot(sc_slot_of(&batch->sides[i], slot), anchor) - batch->side_offsets[i][slot];
        nearest = depth < least ? i : nearest;
        least = sc_min(depth, least);
    }
    const uint16_t *ends = query->hull->edges[feature.edge].vertices;
    sc_vec3 across =
        sc_cross(sc_minus(sc_mesh_patch_vertex(query, ends[1]), sc_mesh_patch_vertex(query, ends[0])),
                 sc_minus(sc_slot_of(&batch->corners[(nearest + 1) % 3], slot),
                          sc_slot_of(&batch->corners[nearest], slot)));
    return sc_normalized(sc_dot(across, sc_slot_of(&batch->normal, slot)) < 0 ? sc_negated(across) : across);
}

// The normal against the face of the hull on which the anchor lies.
static sc_vec3 normal_against_face(const sc_mesh_patch_query *query, sc_vec3 anchor) {
    sc_vec3 local = sc_mat3_apply(sc_mat3_transposed(query->axes), anchor);
    return sc_negated(sc_mat3_apply(query->axes, sc_hull_face_toward(query->hull, local)->normal));
}

// Returns false unless the polytope lies squarely on the patch, with all that touches pushing as the ground
// would. A point that is still apart takes the normal of its triangle if it would not; or that of the deepest
// point, if the triangle is too low to be run into.
static bool rest_polytope(const mesh_search *search, const sc_mesh_patch *ground, sc_vec3 lead) {
    const sc_mesh_patch_query *query = &search->query;
    const sc_mesh_patch_scratch *scratch = query->scratch;
    float slack = sc_manifold_slack(-sc_dot(query->travel, ground->normal), search->near->collider->swing);
    uint32_t picked[SC_MOST_POINTS];
    uint32_t count =
        sc_reduce_points(scratch->points.items, scratch->points.count, ground->normal, slack, picked);

    patch_point points[SC_MOST_POINTS];
    for (uint32_t i = 0; i < count; i++) {
        sc_mesh_patch_feature feature = scratch->features.items[picked[i]];
        const sc_mesh_patch_batch *batch = &scratch->batches.items[feature.triangle / SC_BATCH];
        sc_vec3 of_triangle = sc_slot_of(&batch->normal, feature.triangle % SC_BATCH);
        sc_contact_point point = scratch->points.items[picked[i]];
        sc_vec3 normal = feature.kind == SC_OVER_FACE   ? of_triangle
                         : feature.kind == SC_OVER_EDGE ? normal_across(query, feature, point.anchor)
                                                        : normal_against_face(query, point.anchor);
        bool is_square = lies_within(ground, normal);
        points[i] = (patch_point){point, is_square ? normal : of_triangle};
        if (point.gap < sc_max(points[0].point.gap, 0) + TOUCHING) {
            if (!is_square || point.gap < -search->deepest) return false;
            continue;
        }
        sc_triangle triangle = triangle_in(batch, feature.triangle % SC_BATCH);
        float level = sc_dot(sc_plus(points[0].point.anchor, lead), points[0].normal) - points[0].point.gap;
        if (top_of(&triangle, points[0].normal) < level + TOUCHING) points[i].normal = points[0].normal;
    }
    add_candidates(search, ground, lead, points, count);
    return true;
}

// A sphere rests on the nearest point, and on the faces and ridges that rise in front of that.
static bool rest_sphere(const mesh_search *search, const sc_mesh_patch *ground, sc_vec3 lead) {
    const sc_mesh_patch_scratch *scratch = search->query.scratch;
    const sc_contact_point *deepest = scratch->points.items;
    SC_ITEMS(point, scratch->points) deepest = point->gap < deepest->gap ? point : deepest;
    float to_normal = -1 / search->query.ball;
    patch_point points[SC_MOST_POINTS] = {{*deepest, sc_scaled(deepest->anchor, to_normal)}};
    if (!lies_within(ground, points[0].normal) || deepest->gap < -search->deepest) return false;
    if (ground->least_cosine >
        FLAT_PATCH) { // so its rim does not deflect a sphere that comes from the next tile
        points[0] =
            (patch_point){{sc_scaled(ground->normal, -search->query.ball), deepest->gap}, ground->normal};
        add_candidate(search, ground, lead, ground->normal, points, 1);
        return true;
    }

    uint32_t count = 1;
    for (uint32_t i = 0; i < scratch->points.count && count < SC_MOST_POINTS; i++) {
        patch_point other = {scratch->points.items[i], sc_scaled(scratch->points.items[i].anchor, to_normal)};
        float cosine = sc_dot(other.normal, points[0].normal);
        float proud = search->query.ball + deepest->gap - (search->query.ball + other.point.gap) * cosine;
        bool rises = scratch->features.items[i].kind == SC_OVER_FACE || proud > TOUCHING;
        if (rises && &scratch->points.items[i] != deepest && lies_within(ground, other.normal))
            points[count++] = other;
    }
    add_candidates(search, ground, lead, points, count);
    return true;
}

// Returns false if the patch's triangles must be met one at a time.
static bool rest_on_patch(const mesh_search *search, const sc_mesh_patch *ground) {
    const sc_mesh_patch_query *query = &search->query;
    if (!query->hull && query->ball == 0) return false;
    sc_vec3 lead = sc_scaled(query->travel, ground->time < 1 ? ground->time : 0);
    float reach = query->margin + sc_abs(sc_dot(query->travel, ground->normal));
    SC_KERNEL(sc_find_patch_points)(query, ground, lead, reach);
    if (query->scratch->points.count == 0) return false;
    return query->hull ? rest_polytope(search, ground, lead) : rest_sphere(search, ground, lead);
}

// ---- Depenetration

// Whether the triangle cuts deep through the shape, right under its middle.
static bool cuts_through(const mesh_search *search, const sc_mesh_patch *ground,
                         const sc_mesh_patch_batch *batch, size_t slot) {
    sc_convex_feature face = {.count = 3, .normal = ground->normal};
    for (int i = 0; i < 3; i++) face.corners[i] = sc_slot_of(&batch->corners[i], slot);
    sc_vec3 middle = search->inner.pose.position, normal = sc_slot_of(&batch->normal, slot);
    if (!sc_is_over_face(middle, &face)) return false;
    float height = sc_dot(middle, normal) - batch->offset[slot];
    sc_shape under = sc_sphere_shape(sc_along(middle, normal, -height - search->deepest), 0);
    return height < search->inner.radius - search->deepest || sc_shape_overlaps(&under, &search->shape);
}

// A shape that was placed in the ground leaves it along one normal. Each triangle by itself would find its
// own shortest way, and together they would hold the shape fast. Returns false if the shape is not so deep.
static bool lift_out(const mesh_search *search, const sc_mesh_patch *ground) {
    if (ground->clearance > -search->deepest) return false;
    EACH_BATCH(batch, search->query) {
        SC_BITS(slot, batch->members) {
            if (batch->clearance[slot] > -search->deepest || !cuts_through(search, ground, batch, slot))
                continue;
            sc_vec3 normal = sc_slot_of(&batch->normal, slot);
            sc_convex_feature underside;
            sc_support_feature(&search->shape, sc_negated(normal), &underside);
            sc_contact_point corners[SC_MOST_FEATURE_CORNERS];
            for (uint32_t i = 0; i < underside.count; i++) {
                sc_vec3 anchor = sc_along(underside.corners[i], normal, -search->shape.radius);
                corners[i] = (sc_contact_point){anchor, sc_dot(anchor, normal) - batch->offset[slot]};
            }
            uint32_t picked[SC_MOST_POINTS];
            uint32_t count = sc_reduce_points(corners, underside.count, normal, SC_FLAT_SLACK, picked);
            patch_point points[SC_MOST_POINTS] = {0};
            for (uint32_t i = 0; i < count; i++) points[i] = (patch_point){corners[picked[i]], normal};
            add_candidate(search, ground, sc_splat(0), normal, points, count);
            return true;
        }
    }
    return false;
}

// ---- The search

static void begin_search(mesh_search *search, const sc_obstacle_search *near, sc_hull_storage *storage) {
    search->near = near;
    search->to_world = sc_mat3_from_quat(near->pose.rotation);
    sc_mat3 to_mesh = sc_mat3_transposed(search->to_world);
    sc_shape *shape = &search->shape;
    *shape = near->collider->shape;
    sc_quat rotation = sc_quat_times(sc_quat_inverse(near->pose.rotation), shape->pose.rotation);
    shape->pose = SC_NO_POSE;

    sc_mesh_patch_query *query = &search->query;
    query->scratch = &near->scratch->patches;
    query->hull = sc_is_polytope(shape) ? sc_shape_as_hull(shape, storage) : NULL;
    query->box = query->hull ? query->hull->bounds : sc_shape_bounds(shape);
    query->ball = shape->kind == SC_SHAPE_SPHERE ? shape->radius : 0;
    query->axes = sc_mat3_from_quat(rotation);
    query->travel = sc_mat3_apply(to_mesh, near->travel);
    query->margin = near->margin;

    shape->pose.rotation = rotation;
    search->inner = sc_inner_sphere(shape);
    query->turn = (near->margin - SC_CONTACT_MARGIN) / search->inner.radius;
    search->deepest = sc_min(DEEPEST, DEEPEST_SHARE * search->inner.radius);
    query->eye = sc_along(search->inner.pose.position, to_mesh.z, EYE_SHARE * search->inner.radius);
}

void sc_collide_with_mesh(const sc_obstacle_search *near) {
    mesh_search search;
    sc_hull_storage storage;
    begin_search(&search, near, &storage);
    sc_mesh_patch_query *query = &search.query;
    sc_vec3 origin = sc_to_local(near->pose, near->collider->shape.pose.position);
    sc_bounds region =
        query->ball > 0 ? query->box : sc_bounds_placed(query->box, (sc_affine){.linear = query->axes});
    region = sc_bounds_grown(sc_bounds_swept(region, query->travel), query->margin);
    region = (sc_bounds){sc_plus(region.min, origin), sc_plus(region.max, origin)};
    SC_KERNEL(sc_gather_patch_triangles)(query, near->proxy->shape.mesh, origin, region);

    for (uint32_t count = 0; count < MOST_PATCHES; count++) {
        sc_mesh_patch ground;
        if (!next_patch(&search, &ground)) return;
        if (!rest_on_patch(&search, &ground) && !lift_out(&search, &ground)) collide_with_members(&search);
    }
    EACH_BATCH(batch, *query) batch->members = batch->open;
    collide_with_members(&search);
}

float sc_mesh_patch_extent(const sc_mesh_patch_scratch *scratch, const sc_contact_candidate *candidate,
                           const sc_shape *shape, sc_vec3 direction) {
    sc_vec3 in_mesh = sc_unrotate(sc_pose_before_moving(candidate->proxy).rotation, direction);
    float top = -SC_HUGE;
    SC_ITEMS(batch, scratch->batches) {
        for (uint32_t slot = 0; slot < SC_BATCH; slot++) {
            if (batch->patches[slot] != candidate->patch) continue;
            sc_triangle triangle = triangle_in(batch, slot);
            top = sc_max(top, top_of(&triangle, in_mesh));
        }
    }
    return top + sc_dot(shape->pose.position, direction);
}
