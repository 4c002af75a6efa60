// The narrow phase: turns the broad phase's pairs into contacts for each awake body, and lists them for the
// solver. Pairs of bodies are handled here; the level, movers and characters are in level_contacts.c.
#include "base/sort.h"
#include "physics/joints/joints.h"

#define SAME_FACE 0.9999f // the cosine of about 1°

enum { CONTACT_GRAIN = 64, LIST_GRAIN = 256 };

sc_contact *sc_add_contact(const sc_bodies *bodies, const sc_shape_proxy *collider,
                           const sc_manifold *manifold, uint32_t other, float other_friction,
                           float other_restitution) {
    sc_contacts *contacts = &bodies->awake.items[collider->slot].record->contacts;
    SC_RESIZE(*contacts, contacts->count + 1);
    sc_contact *contact = &SC_LAST(*contacts);
    contact->collider = collider->index;
    contact->other = other;
    contact->count = manifold->count;

    contact->normal = manifold->normal;
    contact->friction = sc_sqrt(collider->friction * other_friction);
    contact->restitution = sc_max(collider->restitution, other_restitution);
    contact->hit_speed = 0;
    for (uint32_t i = 0; i < manifold->count; i++) contact->points[i] = manifold->points[i];
    sc_clear_unused_point(contact);
    return contact;
}

sc_contact *sc_keep_contact(const sc_bodies *bodies, const sc_shape_proxy *collider, const sc_contact *old) {
    sc_contacts *contacts = &bodies->awake.items[collider->slot].record->contacts;
    SC_PUSH(*contacts, *old);
    SC_LAST(*contacts).hit_speed = 0;
    SC_LAST(*contacts).is_impact = false;
    return &SC_LAST(*contacts);
}

static uint32_t nearest_point(const sc_contact *contact, sc_vec3 anchor) {
    uint32_t nearest = 0;
    float least = SC_HUGE;
    for (uint32_t i = 0; i < contact->count; i++) {
        float squared = sc_length_squared(sc_minus(contact->points[i].anchor, anchor));
        nearest = squared < least ? i : nearest;
        least = sc_min(squared, least);
    }
    return nearest;
}

// Each old point hands its impulse to the nearest new one, so the total impulse is kept.
static void inherit_impulses(sc_contact *contact, const sc_contact *old) {
    sc_forget_impulses(contact);
    if (!old || sc_dot(old->normal, contact->normal) < SC_SAME_SIDE) return;
    contact->friction_impulse = old->friction_impulse;
    if (contact->count > 1) contact->twist_impulse = old->twist_impulse;
    for (uint32_t i = 0; i < old->count; i++) {
        contact->impulses[contact->count > 1 ? nearest_point(contact, old->points[i].anchor) : 0] +=
            old->impulses[i];
    }
}

void sc_flag_impact(sc_contact *contact, sc_vec3 travel, float swing) {
    float closing = swing - sc_dot(travel, contact->normal);
    contact->is_impact =
        closing > sc_max(contact->points[0].gap, SC_IMPACT_SPEED * SC_TICK) && !sc_is_pressing(contact);
}

static const sc_contact *previous_contact(const sc_contacts *previous, uint32_t collider, uint32_t other) {
    SC_ITEMS(old, *previous) {
        if (old->other == other && old->collider == collider) return old;
    }
    return NULL;
}

// The position of the other's shape, relative to the first collider's centre of mass.
static sc_vec3 seen_from(const sc_shape_proxy *collider, const sc_shape_proxy *other) {
    return sc_plus(other->shape.pose.position, sc_minus(other->center, collider->center));
}

// `toi` and `manifold` are relative to the first collider's centre of mass.
bool sc_collide_shape_proxies(const sc_shape_proxy *collider, const sc_shape_proxy *other, float margin,
                              sc_time_of_impact *toi, sc_manifold *manifold) {
    sc_shape placed = other->shape;
    placed.pose.position = seen_from(collider, other);
    sc_vec3 travel = sc_minus(collider->travel, other->travel);
    margin += collider->swing + other->swing;
    if (!sc_find_time_of_impact(&collider->shape, travel, &placed, margin, toi)) return false;
    sc_build_manifold(&collider->shape, &placed, toi, margin + sc_abs(sc_dot(travel, toi->normal)), manifold);
    return manifold->count > 0;
}

// Only a new impact can be one with a crack; the two may go on pressing as they did.
static void ride_over_crack(const sc_shape_proxy *collider, const sc_shape_proxy *other,
                            const sc_contact *old, sc_time_of_impact *toi, sc_manifold *manifold) {
    if (sc_is_round(&collider->shape) && sc_is_round(&other->shape)) return;
    if (old && sc_is_pressing(old) && sc_dot(old->normal, toi->normal) > SAME_FACE) return;
    sc_vec3 travel = sc_minus(collider->travel, other->travel);
    float swing = collider->swing + other->swing;
    if (swing - sc_dot(travel, toi->normal) < manifold->points[0].gap) return;
    sc_shape placed = other->shape;
    placed.pose.position = seen_from(collider, other);
    if (sc_smooth_crack(&collider->shape, travel, &placed, manifold->points[0].anchor, toi))
        sc_build_manifold(&collider->shape, &placed, toi, SC_CONTACT_MARGIN + swing, manifold);
}

// Returns NULL if the two do not touch.
static sc_contact *renew_contact(const sc_bodies *bodies, const sc_shape_proxy *collider,
                                 const sc_shape_proxy *other, const sc_contact *old) {
    sc_time_of_impact toi;
    sc_manifold manifold;
    if (!sc_collide_shape_proxies(collider, other, SC_CONTACT_MARGIN, &toi, &manifold)) return NULL;
    ride_over_crack(collider, other, old, &toi, &manifold);
    if (manifold.count == 0) return NULL;
    sc_contact *contact =
        sc_add_contact(bodies, collider, &manifold, other->index, other->friction, other->restitution);
    contact->other_role = SC_ROLE_BODY;
    contact->offset = sc_plus(sc_minus(collider->center, other->center), toi.lead);
    inherit_impulses(contact, old);
    sc_flag_impact(contact, sc_minus(collider->travel, other->travel), collider->swing + other->swing);
    return contact;
}

static void collide_pair(const sc_bodies *bodies, const sc_shape_proxy *collider, const sc_shape_proxy *other,
                         const sc_body_scratch *scratch) {
    const sc_contact *old = previous_contact(&scratch->previous, collider->index, other->index);
    bool keeps = scratch->may_keep && collider->is_calm && other->is_calm;
    sc_contact *contact =
        keeps ? sc_keep_contact(bodies, collider, old) : renew_contact(bodies, collider, other, old);
    if (!contact) return;
    contact->other_slot = other->slot;
    bool has_high_ratio =
        sc_max(collider->mass, other->mass) > SC_HIGH_MASS_RATIO * sc_min(collider->mass, other->mass);
    bodies->awake.items[collider->slot].has_high_ratio |= has_high_ratio;
}

// Calm colliders cannot gain contacts with each other, so their pairs come from the last tick's contacts.
static void recall_calm_pairs(const sc_bodies *bodies, const sc_shape_proxy *collider, uint32_t least,
                              sc_body_scratch *scratch) {
    SC_ITEMS(old, scratch->previous) {
        uint32_t index = sc_without_piece(old->other);
        if (old->collider != collider->index || index >= bodies->proxy_numbers.count) continue;
        uint32_t number = bodies->proxy_numbers.items[index] + (old->other >> SC_PIECE_SHIFT);
        if (number < least || number >= bodies->proxies.count) continue;
        const sc_shape_proxy *other = &bodies->proxies.items[number];
        if (other->index == old->other && other->is_calm) SC_PUSH(scratch->found, number);
    }
}

static void collide_with_bodies(const sc_bodies *bodies, uint32_t number, sc_body_scratch *scratch) {
    const sc_shape_proxy *collider = &bodies->proxies.items[number];
    const sc_awake_body *awake = &bodies->awake.items[collider->slot];
    const sc_body_memory *body = &awake->record->memory;
    scratch->found.count = 0;
    uint32_t least = awake->first_proxy + awake->proxy_count;
    bool keeps = scratch->may_keep && collider->is_calm;
    if (keeps) recall_calm_pairs(bodies, collider, least, scratch);
    SC_KERNEL(sc_body_broad_phase_pairs)
    (&bodies->broad_phase, number, least, keeps ? SC_RESTLESS_BOXES : SC_ALL_BOXES, &scratch->found);
    sc_sort_found_pairs(scratch);
    SC_ITEMS(found, scratch->found) {
        const sc_shape_proxy *other = &bodies->proxies.items[*found];
        if (body->joints_hash &&
            sc_are_joined(bodies, body->entity.index, bodies->owners.items[sc_without_piece(other->index)]))
            continue;
        if (sc_layers_meet(collider->filter, other->filter)) collide_pair(bodies, collider, other, scratch);
    }
}

void sc_sort_found_pairs(sc_body_scratch *scratch) {
    if (scratch->found.count < 2) return;
    SC_RESERVE(scratch->sorting, scratch->found.count);
    sc_sort_words(scratch->found.items, scratch->found.count, scratch->sorting.items);
}

// Prefetches the contacts of the next bodies, but not beyond `end`, where another thread is at work.
static void prefetch_after(const sc_awake_body *awake, const sc_awake_body *end) {
    if (end - awake > 2 * SC_PREFETCH_AHEAD)
        sc_prefetch(&awake[2 * SC_PREFETCH_AHEAD].record->contacts, sizeof(sc_contacts));
    if (end - awake > SC_PREFETCH_AHEAD) sc_prefetch_contacts(awake[SC_PREFETCH_AHEAD].record);
}

static void find_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const sc_bodies *bodies = context;
    sc_body_scratch *scratch = &bodies->scratches[worker];
    uint32_t now = sc_scaled_now(bodies->world);
    for (sc_awake_body *awake = bodies->awake.items + begin; awake < bodies->awake.items + end; awake++) {
        prefetch_after(awake, bodies->awake.items + end);
        sc_contacts *contacts = &awake->record->contacts;
        SC_RESIZE(scratch->previous, contacts->count);
        memcpy(scratch->previous.items, contacts->items, contacts->count * sizeof *contacts->items);
        contacts->count = 0;
        scratch->may_keep = (now + awake->record->memory.entity.index) % SC_CALM_TICKS != 0;
        for (uint32_t collider = awake->first_proxy; collider < awake->first_proxy + awake->proxy_count;
             collider++) {
            collide_with_bodies(bodies, collider, scratch);
            sc_find_level_contacts(bodies, collider, scratch);
        }
        awake->contact_count = contacts->count;
    }
}

// To the solver, a mover is a kinematic body of infinite mass, with its centre where the touching body's is.
static void add_mover_slots(sc_bodies *bodies, const sc_awake_body *awake) {
    SC_ITEMS(contact, awake->record->contacts) {
        const sc_proxy *proxy = sc_proxy_of(bodies->scene, sc_without_piece(contact->other));
        if (!sc_is_moving(proxy) && !proxy->conveys) continue;
        sc_vec3 belt = sc_conveyor_velocity(bodies->scene, proxy, contact->normal);
        sc_vec3 velocity = sc_along(belt, sc_carried_by(proxy, awake->center), 1 / SC_TICK);
        contact->other_slot = bodies->solver.bodies.count;
        SC_PUSH(bodies->solver.bodies,
                (sc_solver_body){.velocity = {.linear = velocity, .angular = proxy->spin}});
    }
}

static void list_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const sc_bodies *bodies = context;
    for (uint32_t slot = begin; slot < end; slot++) {
        const sc_awake_body *awake = &bodies->awake.items[slot];
        prefetch_after(awake, bodies->awake.items + end);
        uint32_t next = awake->first_contact;
        SC_ITEMS(contact, awake->record->contacts) {
            bodies->solver.contacts.items[next++] =
                (sc_solver_contact){contact, slot, contact->other_slot,
                                    .point_count = (uint8_t)contact->count, .is_impact = contact->is_impact};
        }
    }
}

void sc_find_contacts(sc_bodies *bodies) {
    sc_pool *pool = sc_world_pool(bodies->world);
    sc_body_broad_phase_build(&bodies->broad_phase, pool);
    sc_pool_run(pool, bodies->awake.count, CONTACT_GRAIN, find_range, bodies);

    uint32_t count = 0;
    bool has_high_ratio = false;
    SC_ITEMS(awake, bodies->awake) {
        awake->first_contact = count;
        count += awake->contact_count;
        has_high_ratio |= awake->has_high_ratio;
        if (awake->on_mover) add_mover_slots(bodies, awake);
    }
    SC_RESIZE(bodies->solver.contacts, count);
    sc_pool_run(pool, bodies->awake.count, LIST_GRAIN, list_range, bodies);
    if (has_high_ratio) sc_scale_loaded_masses(bodies);
}
