// The narrow phase between a body's collider and what it cannot push: static colliders, kinematic movers and
// characters.
#include "collide/mesh.h"
#include "physics/bodies/state.h"

#define SAME_NORMAL 0.9998f // the cosine of about 1°, within which triangles share a manifold
#define SUNK_SHARE \
    0.25f // of its half thickness: a collider deeper than this is in danger of slipping through

enum { MOST_MANIFOLDS = 12 }; // with one mesh

// The search for one collider's contacts with one obstacle, relative to its body's centre of mass.
typedef struct search {
    const sc_shape_proxy *collider;
    sc_body_scratch *scratch;
    const sc_proxy *proxy;
    sc_pose pose;   // of the obstacle as the tick began
    sc_vec3 travel; // of the collider, relative to the obstacle
    float margin;
    sc_mat3 to_collider; // into the collider's own axes; only against a mesh
} search;

static sc_pose pose_before_moving(const sc_proxy *proxy) {
    sc_pose pose = proxy->shape.pose;
    if (!sc_is_moving(proxy)) return pose;
    return (sc_pose){sc_along(pose.position, proxy->velocity, -SC_TICK),
                     sc_quat_times(sc_rotation_from_vector(sc_scaled(proxy->spin, -SC_TICK)), pose.rotation)};
}

sc_vec3 sc_carried_by(const sc_proxy *proxy, sc_vec3 point) {
    if (!sc_is_moving(proxy)) return sc_splat(0);
    sc_vec3 shift = sc_scaled(proxy->velocity, SC_TICK);
    sc_vec3 arm = sc_plus(sc_minus(point, proxy->shape.pose.position), shift);
    return sc_plus(shift,
                   sc_minus(sc_rotate(sc_rotation_from_vector(sc_scaled(proxy->spin, SC_TICK)), arm), arm));
}

float sc_travel_of(const sc_proxy *proxy) {
    sc_vec3 middle = sc_minus(sc_bounds_center(proxy->bounds), proxy->shape.pose.position);
    float reach = sc_length(sc_plus(sc_vec3_abs(middle), sc_bounds_half_size(proxy->bounds)));
    return (sc_length(proxy->velocity) + sc_length(proxy->spin) * reach) * SC_TICK;
}

static void collide_with_part(const search *near, const sc_shape *part) {
    const sc_shape *shape = &near->collider->shape;
    sc_contact_candidate candidate;
    if (!sc_find_time_of_impact(shape, near->travel, part, near->margin, &candidate.toi)) return;
    candidate.margin = near->margin + sc_abs(sc_dot(near->travel, candidate.toi.normal));
    sc_build_manifold(shape, part, &candidate.toi, candidate.margin, &candidate.manifold);
    if (candidate.manifold.count == 0) return;
    candidate.proxy = near->proxy;
    candidate.part = *part;
    candidate.travel = near->travel;
    SC_PUSH(near->scratch->candidates, candidate);
}

// Whether this normal, of length 1, is a separating axis between the triangle and the collider's whole path.
static inline bool passes_clear(const search *near, const sc_vec3 corners[3], sc_vec3 normal) {
    const sc_shape *shape = &near->collider->shape;
    float top =
        sc_max(sc_dot(corners[0], normal), sc_max(sc_dot(corners[1], normal), sc_dot(corners[2], normal)));
    float room =
        sc_dot(shape->pose.position, normal) + sc_min(sc_dot(near->travel, normal), 0) - top - near->margin;
    return room > sc_extent_along(shape, sc_mat3_apply(near->to_collider, sc_negated(normal)));
}

// An early out, since a collider misses most triangles whose AABBs it touches. It tries two separating axes:
// from the triangle's nearest edge to the collider, and the triangle's normal.
static bool plainly_misses(const search *near, const sc_vec3 corners[3]) {
    sc_vec3 center = near->collider->shape.pose.position, ways[3], edges[3];
    float squares[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        edges[i] = sc_minus(corners[(i + 1) % 3], corners[i]);
        ways[i] = sc_minus(center, corners[i]);
        float share = sc_dot(ways[i], edges[i]) / sc_max(sc_length_squared(edges[i]), 1e-12f);
        ways[i] = sc_along(ways[i], edges[i], -sc_clamp(share, 0, 1));
        squares[i] = sc_length_squared(ways[i]);
    }
    int nearest = squares[1] < squares[0];
    nearest = squares[2] < squares[nearest] ? 2 : nearest;
    if (passes_clear(near, corners, sc_normalized(ways[nearest]))) return true;
    sc_vec3 normal = sc_normalized(sc_cross(edges[0], edges[1]));
    return passes_clear(near, corners, sc_scaled(normal, sc_dot(normal, ways[0]) < 0 ? -1 : 1));
}

static bool collide_with_triangle(void *context, const sc_triangle *triangle, uint32_t index) {
    (void)index;
    const search *near = context;
    sc_triangle placed;
    for (int i = 0; i < 3; i++) placed.corners[i] = sc_to_world(near->pose, triangle->corners[i]);
    if (plainly_misses(near, placed.corners)) return true;
    sc_shape part = sc_triangle_shape(SC_NO_POSE, placed);
    collide_with_part(near, &part);
    return true;
}

static void collide_with_obstacle(const sc_shape_proxy *collider, const sc_proxy *proxy,
                                  sc_body_scratch *scratch) {
    search near = {collider,
                   scratch,
                   proxy,
                   pose_before_moving(proxy),
                   collider->travel,
                   .margin = SC_CONTACT_MARGIN + collider->swing};
    near.pose.position = sc_minus(near.pose.position, collider->center);
    if (sc_is_moving(proxy)) {
        float size = sc_length(sc_bounds_half_size(sc_shape_bounds(&collider->shape)));
        near.travel = sc_minus(
            near.travel, sc_carried_by(proxy, sc_plus(collider->center, collider->shape.pose.position)));
        near.margin += sc_min(sc_length(proxy->spin) * SC_TICK, 1) * size;
    }
    if (proxy->shape.kind == SC_SHAPE_MESH) {
        sc_bounds box = sc_shape_bounds_from(&collider->shape, near.pose);
        box =
            sc_bounds_grown(sc_bounds_swept(box, sc_unrotate(near.pose.rotation, near.travel)), near.margin);
        near.to_collider = sc_mat3_from_quat(sc_quat_inverse(collider->shape.pose.rotation));
        sc_triangle_mesh_visit(proxy->shape.mesh, box, collide_with_triangle, &near);
    } else {
        sc_shape part = proxy->shape;
        part.pose = near.pose;
        collide_with_part(&near, &part);
    }
}

// The last tick's contact between the same two colliders whose normal is most alike, or NULL.
static sc_contact *continued_by(const sc_contact *contact, const sc_contacts *previous) {
    sc_contact *best = NULL;
    SC_ITEMS(old, *previous) {
        if (old->other != contact->other || old->collider != contact->collider || old->count == 0) continue;
        if (!best || sc_dot(old->normal, contact->normal) > sc_dot(best->normal, contact->normal)) best = old;
    }
    return best;
}

static void note_depth(const sc_bodies *bodies, const sc_shape_proxy *collider, const sc_contact *contact) {
    float depth = -contact->points[0].gap;
    if (depth > 0 && depth > SUNK_SHARE * sc_inner_sphere(&collider->shape).radius) {
        bodies->awake.items[collider->slot].is_sunk = true;
    }
}

static void add_contact(const sc_bodies *bodies, const sc_shape_proxy *collider,
                        const sc_contact_candidate *candidate, sc_body_scratch *scratch) {
    const sc_proxy *proxy = candidate->proxy;
    sc_contact *contact = sc_add_contact(bodies, collider, &candidate->manifold, proxy->entity.index,
                                         proxy->friction, proxy->restitution);
    contact->other_role = proxy->role;
    contact->offset = sc_splat(0);
    contact->other_slot = bodies->solver.dynamic_count;
    sc_contact *old = continued_by(contact, &scratch->previous);
    sc_inherit_impulses(contact, old);
    sc_flag_impact(contact, candidate->travel, collider->swing);
    if (old && sc_is_pressing(contact)) old->count = 0; // its impulses are spent
    bodies->awake.items[collider->slot].on_mover |= sc_is_moving(proxy);
    bodies->awake.items[collider->slot].on_character |= proxy->role == SC_ROLE_CHARACTER;
    note_depth(bodies, collider, contact);
}

// Merges the candidates with one obstacle that share a normal, and moves the deepest of what is left to the
// front. Returns how many it keeps.
static uint32_t merge_candidates(sc_contact_candidate *candidates, uint32_t count) {
    uint32_t kept = 0;
    for (const sc_contact_candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        if (candidate->manifold.count == 0) continue;
        sc_contact_candidate *alike = candidates, *shallowest = candidates;
        for (; alike < candidates + kept; alike++) {
            if (sc_dot(alike->manifold.normal, candidate->manifold.normal) > SAME_NORMAL) break;
            if (alike->manifold.points[0].gap > shallowest->manifold.points[0].gap) shallowest = alike;
        }
        if (alike < candidates + kept) {
            sc_merge_manifolds(&alike->manifold, &candidate->manifold);
        } else if (kept < MOST_MANIFOLDS) {
            candidates[kept++].manifold = candidate->manifold;
        } else if (candidate->manifold.points[0].gap < shallowest->manifold.points[0].gap) {
            shallowest->manifold = candidate->manifold;
        }
    }
    return kept;
}

static bool note_proxy(void *context, const sc_proxy *proxy) {
    sc_words *found = context;
    SC_PUSH(*found, proxy->entity.index);
    return true;
}

// A character presses on its ground with its weight alone. As an obstacle, it would pin the body down.
static bool stands_on(const sc_bodies *bodies, const sc_proxy *proxy, const sc_shape_proxy *collider) {
    if (proxy->role != SC_ROLE_CHARACTER) return false;
    sc_entity ground = sc_read(bodies->world, proxy->entity, sc_character)->ground;
    const sc_proxy *below = ground.generation ? sc_proxy_of(bodies->scene, ground.index) : NULL;
    return below && sc_same(below->owner, bodies->awake.items[collider->slot].record->memory.entity);
}

static void find_candidates(const sc_bodies *bodies, const sc_shape_proxy *collider, sc_bounds box,
                            sc_body_scratch *scratch) {
    scratch->candidates.count = 0;
    sc_sort_found_pairs(scratch);
    SC_ITEMS(index, scratch->found) {
        const sc_proxy *proxy = sc_proxy_of(bodies->scene, (uint32_t)*index);
        if (!sc_is_moving(proxy) && !sc_bounds_overlap(box, proxy->bounds)) continue;
        if (sc_layers_meet(collider->filter, proxy->filter) && !stands_on(bodies, proxy, collider)) {
            collide_with_obstacle(collider, proxy, scratch);
        }
    }
}

static void add_contacts(const sc_bodies *bodies, const sc_shape_proxy *collider, sc_body_scratch *scratch) {
    sc_contact_candidate *candidates = scratch->candidates.items,
                         *end = candidates + scratch->candidates.count;
    for (uint32_t count; candidates < end; candidates += count) {
        for (count = 1; candidates + count < end && candidates[count].proxy == candidates->proxy;) count++;
        uint32_t kept = merge_candidates(candidates, count);
        for (uint32_t i = 0; i < kept; i++) add_contact(bodies, collider, &candidates[i], scratch);
    }
}

static void keep_contacts(const sc_bodies *bodies, const sc_shape_proxy *collider,
                          const sc_contacts *previous) {
    SC_ITEMS(old, *previous) {
        if (old->collider != collider->index || old->other_role != SC_ROLE_STATIC) continue;
        sc_keep_contact(bodies, collider, old)->other_slot = bodies->solver.dynamic_count;
        note_depth(bodies, collider, old);
    }
}

void sc_find_level_contacts(const sc_bodies *bodies, uint32_t number, sc_body_scratch *scratch) {
    const sc_shape_proxy *collider = &bodies->proxies.items[number];
    sc_bounds box = sc_bounds_grown(bodies->broad_phase.boxes.items[number], SC_CONTACT_MARGIN / 2);
    scratch->found.count = 0;
    sc_broad_phase_query(bodies->scene, sc_bounds_grown(box, bodies->mover_travel),
                         SC_ROLE_MOVER | SC_ROLE_CHARACTER, collider->filter.mask, note_proxy,
                         &scratch->found);
    if (scratch->found.count == 0 && scratch->may_keep && collider->is_calm && !bodies->level_changed) {
        keep_contacts(bodies, collider, &scratch->previous);
        return;
    }
    sc_broad_phase_query(bodies->scene, box, SC_ROLE_STATIC, collider->filter.mask, note_proxy,
                         &scratch->found);
    find_candidates(bodies, collider, box, scratch);
    sc_fix_internal_edges(&collider->shape, scratch->candidates.items, scratch->candidates.count);
    add_contacts(bodies, collider, scratch);
}
