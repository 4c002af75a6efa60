// The narrow phase between a body's collider and what it cannot push: static colliders, kinematic movers and
// characters.
#include "physics/joints/joints.h"

#define SAME_NORMAL 0.9998f // the cosine of about 1°, within which triangles share a manifold
#define SUNK_SHARE \
    0.25f // of its half thickness: a collider deeper than this is in danger of slipping through

enum { MOST_MANIFOLDS = 12 }; // with one mesh

sc_pose sc_pose_before_moving(const sc_proxy *proxy) {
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

void sc_collide_with_part(const sc_obstacle_search *near, const sc_shape *part) {
    const sc_shape *shape = &near->collider->shape;
    sc_contact_candidate candidate;
    if (!sc_find_time_of_impact(shape, near->travel, part, near->margin, &candidate.toi)) return;
    candidate.margin = near->margin + sc_abs(sc_dot(near->travel, candidate.toi.normal));
    sc_build_manifold(shape, part, &candidate.toi, candidate.margin, &candidate.manifold);
    if (candidate.manifold.count == 0) return;
    candidate.proxy = near->proxy;
    candidate.patch = 0;
    candidate.part = *part;
    candidate.travel = near->travel;
    SC_PUSH(near->scratch->candidates, candidate);
}

static void collide_with_obstacle(const sc_shape_proxy *collider, const sc_proxy *proxy,
                                  sc_body_scratch *scratch) {
    sc_obstacle_search near = {collider,
                               scratch,
                               proxy,
                               sc_pose_before_moving(proxy),
                               collider->travel,
                               SC_CONTACT_MARGIN + collider->swing};
    near.pose.position = sc_minus(near.pose.position, collider->center);
    if (sc_is_moving(proxy)) {
        float size = sc_length(sc_bounds_half_size(sc_shape_bounds(&collider->shape)));
        near.travel = sc_minus(
            near.travel, sc_carried_by(proxy, sc_plus(collider->center, collider->shape.pose.position)));
        near.margin += sc_min(sc_length(proxy->spin) * SC_TICK, 1) * size;
    }
    if (proxy->shape.kind == SC_SHAPE_MESH) {
        sc_collide_with_mesh(&near);
    } else {
        sc_shape part = proxy->shape;
        part.pose = near.pose;
        sc_collide_with_part(&near, &part);
    }
}

// Hands the load on one of the last tick's points to the nearest of the new points with the same obstacle.
// On uneven ground a point may move to another manifold or get another normal, and its impulse stays the same
// vector all the same.
static void pass_load(const sc_contact *old, uint32_t point, float share, sc_contact *contacts,
                      uint32_t count) {
    sc_contact *heir = NULL;
    uint32_t heir_point = 0;
    float least = SC_HUGE;
    for (sc_contact *contact = contacts; contact < contacts + count; contact++) {
        if (sc_dot(contact->normal, old->normal) < SC_SAME_SIDE) continue;
        float unlike = sc_length_squared(sc_minus(contact->normal, old->normal)) *
                       sc_length_squared(old->points[point].anchor);
        for (uint32_t i = 0; i < contact->count; i++) {
            float squared =
                unlike + sc_length_squared(sc_minus(contact->points[i].anchor, old->points[point].anchor));
            heir = squared < least ? contact : heir;
            heir_point = squared < least ? i : heir_point;
            least = sc_min(squared, least);
        }
    }
    if (!heir) return;
    sc_vec3 impulse = sc_along(sc_scaled(old->friction_impulse, share), old->normal, old->impulses[point]);
    heir->impulses[heir_point] += sc_max(sc_dot(impulse, heir->normal), 0);
    if (heir->friction > 0)
        heir->friction_impulse = sc_plus(heir->friction_impulse, sc_on_plane(impulse, heir->normal));
    if (heir->count > 1) heir->twist_impulse += old->twist_impulse * share;
}

// Warm starts the new contacts between a collider and one obstacle.
static void inherit_loads(sc_contact *contacts, uint32_t count, const sc_contacts *previous) {
    SC_ITEMS(old, *previous) {
        if (old->other != contacts->other || old->collider != contacts->collider) continue;
        float load = old->impulses[0] + old->impulses[1] + old->impulses[2] + old->impulses[3];
        for (uint32_t i = 0; i < old->count; i++) {
            if (old->impulses[i] > 0) pass_load(old, i, old->impulses[i] / load, contacts, count);
        }
    }
}

static void note_depth(const sc_bodies *bodies, const sc_shape_proxy *collider, const sc_contact *contact) {
    float depth = -contact->points[0].gap;
    if (depth > 0 && depth > SUNK_SHARE * sc_inner_sphere(&collider->shape).radius) {
        bodies->awake.items[collider->slot].is_sunk = true;
    }
}

static void add_contact(const sc_bodies *bodies, const sc_shape_proxy *collider,
                        const sc_contact_candidate *candidate) {
    const sc_proxy *proxy = candidate->proxy;
    sc_contact *contact = sc_add_contact(bodies, collider, &candidate->manifold, proxy->entity.index,
                                         proxy->friction, proxy->restitution);
    contact->other_role = proxy->role;
    contact->offset = sc_splat(0);
    contact->other_slot = bodies->solver.dynamic_count;
    sc_forget_impulses(contact);
    bodies->awake.items[collider->slot].on_mover |= sc_is_moving(proxy) || proxy->conveys;
    bodies->awake.items[collider->slot].on_character |= proxy->role == SC_ROLE_CHARACTER;
    note_depth(bodies, collider, contact);
}

// A sphere has only one point with any normal; a second would keep it from rolling straight.
static void merge_into(sc_manifold *manifold, const sc_contact_candidate *candidate,
                       const sc_shape_proxy *collider) {
    if (collider->shape.kind != SC_SHAPE_SPHERE) {
        float closing = -sc_dot(candidate->travel, manifold->normal);
        sc_merge_manifolds(manifold, &candidate->manifold, sc_manifold_slack(closing, collider->swing));
    } else if (candidate->manifold.points[0].gap < manifold->points[0].gap) {
        *manifold = candidate->manifold;
    }
}

// Merges the candidates with one obstacle that share a normal, and moves the deepest of what is left to the
// front. Returns how many it keeps.
static uint32_t merge_candidates(const sc_shape_proxy *collider, sc_contact_candidate *candidates,
                                 uint32_t count) {
    uint32_t kept = 0;
    for (const sc_contact_candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        if (candidate->manifold.count == 0) continue;
        sc_contact_candidate *alike = candidates, *shallowest = candidates;
        for (; alike < candidates + kept; alike++) {
            if (sc_dot(alike->manifold.normal, candidate->manifold.normal) > SAME_NORMAL) break;
            if (alike->manifold.points[0].gap > shallowest->manifold.points[0].gap) shallowest = alike;
        }
        if (alike < candidates + kept) {
            merge_into(&alike->manifold, candidate, collider);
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
// One that is seated in a vehicle is no obstacle to any body.
static bool stands_on(const sc_bodies *bodies, const sc_proxy *proxy, const sc_shape_proxy *collider) {
    if (proxy->role != SC_ROLE_CHARACTER) return false;
    if (sc_has(bodies->world, proxy->entity, sc_seated)) return true;
    sc_entity ground = sc_read(bodies->world, proxy->entity, sc_character)->ground;
    const sc_proxy *below = ground.generation ? sc_proxy_of(bodies->scene, ground.index) : NULL;
    return below && sc_same(below->owner, bodies->awake.items[collider->slot].record->memory.entity);
}

static void find_candidates(const sc_bodies *bodies, const sc_shape_proxy *collider, sc_bounds box,
                            sc_body_scratch *scratch) {
    scratch->candidates.count = scratch->patches.batches.count = scratch->patches.patch_count = 0;
    sc_sort_found_pairs(scratch);
    SC_ITEMS(index, scratch->found) {
        const sc_proxy *proxy = sc_proxy_of(bodies->scene, (uint32_t)*index);
        if (!sc_is_moving(proxy) && !sc_bounds_overlap(box, proxy->bounds)) continue;
        if (sc_passes_through(bodies, collider, proxy)) continue;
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
        uint32_t kept = merge_candidates(collider, candidates, count);
        if (kept == 0) continue;
        for (uint32_t i = 0; i < kept; i++) add_contact(bodies, collider, &candidates[i]);
        sc_contact *added = &SC_LAST(bodies->awake.items[collider->slot].record->contacts) - (kept - 1);
        inherit_loads(added, kept, &scratch->previous);
        for (uint32_t i = 0; i < kept; i++) sc_flag_impact(&added[i], candidates->travel, collider->swing);
    }
}

static void keep_contacts(const sc_bodies *bodies, const sc_shape_proxy *collider,
                          const sc_contacts *previous) {
    SC_ITEMS(old, *previous) {
        if (old->collider != collider->index || old->other_role != SC_ROLE_STATIC) continue;
        sc_keep_contact(bodies, collider, old)->other_slot = bodies->solver.dynamic_count;
        bodies->awake.items[collider->slot].on_mover |= sc_proxy_of(bodies->scene, old->other)->conveys;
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
    sc_fix_internal_edges(&collider->shape, &scratch->patches, scratch->candidates.items,
                          scratch->candidates.count);
    add_contacts(bodies, collider, scratch);
}
