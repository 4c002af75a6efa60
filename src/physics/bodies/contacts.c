// Finds each awake body's contacts for this tick, and lists them for the solver.
#include "base/sort.h"
#include "physics/bodies/state.h"

#define SAME_SIDE 0.9f // the cosine within which a normal continues one of the last tick

enum { CONTACT_GRAIN = 64, LIST_GRAIN = 256 };

sc_contact *sc_add_contact(const sc_bodies *bodies, const sc_piece *piece, const sc_manifold *manifold,
                           uint32_t other, float other_friction, float other_bounce) {
    sc_contacts *contacts = &bodies->awake.items[piece->slot].rigid->contacts;
    SC_RESIZE(*contacts, contacts->count + 1);
    sc_contact *contact = &SC_LAST(*contacts);
    contact->piece = piece->index;
    contact->other = other;
    contact->count = manifold->count;

    contact->normal = manifold->normal;
    contact->friction = sc_sqrt(piece->friction * other_friction);
    contact->bounce = sc_max(piece->bounce, other_bounce);
    contact->hit_speed = 0;
    for (uint32_t i = 0; i < manifold->count; i++) contact->points[i] = manifold->points[i];
    sc_clear_unused_point(contact);
    return contact;
}

sc_contact *sc_keep_contact(const sc_bodies *bodies, const sc_piece *piece, const sc_contact *old) {
    sc_contacts *contacts = &bodies->awake.items[piece->slot].rigid->contacts;
    SC_PUSH(*contacts, *old);
    SC_LAST(*contacts).hit_speed = 0;
    SC_LAST(*contacts).strikes = false;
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

// Each old point hands its impulse to the nearest new one, so the whole load is still borne.
void sc_inherit_impulses(sc_contact *contact, const sc_contact *old) {
    sc_forget_impulses(contact);
    if (!old || sc_dot(old->normal, contact->normal) < SAME_SIDE) return;
    contact->friction_impulse = old->friction_impulse;
    if (contact->count > 1) contact->twist_impulse = old->twist_impulse;
    for (uint32_t i = 0; i < old->count; i++) {
        contact->impulses[contact->count > 1 ? nearest_point(contact, old->points[i].anchor) : 0] +=
            old->impulses[i];
    }
}

void sc_foresee_blow(sc_contact *contact, sc_vec3 travel, float swing) {
    float closing = swing - sc_dot(travel, contact->normal);
    contact->strikes =
        closing > sc_max(contact->points[0].gap, SC_IMPACT_SPEED * SC_TICK) && !sc_is_pressing(contact);
}

static const sc_contact *previous_contact(const sc_contacts *previous, uint32_t piece, uint32_t other) {
    SC_ITEMS(old, *previous) {
        if (old->other == other && old->piece == piece) return old;
    }
    return NULL;
}

// `meeting` and `manifold` are about the first piece's centre of mass.
bool sc_pieces_touch(const sc_piece *piece, const sc_piece *other, float margin, sc_meeting *meeting,
                     sc_manifold *manifold) {
    sc_shape placed = other->shape;
    placed.pose.position = sc_plus(placed.pose.position, sc_minus(other->center, piece->center));
    sc_vec3 travel = sc_minus(piece->travel, other->travel);
    margin += piece->swing + other->swing;
    if (!sc_find_meeting(&piece->shape, travel, &placed, margin, meeting)) return false;
    sc_build_manifold(&piece->shape, &placed, meeting, margin + sc_abs(sc_dot(travel, meeting->normal)),
                      manifold);
    return manifold->count > 0;
}

// Returns NULL if the two do not touch.
static sc_contact *renew_contact(const sc_bodies *bodies, const sc_piece *piece, const sc_piece *other,
                                 const sc_contact *old) {
    sc_meeting meeting;
    sc_manifold manifold;
    if (!sc_pieces_touch(piece, other, SC_CONTACT_MARGIN, &meeting, &manifold)) return NULL;
    sc_contact *contact =
        sc_add_contact(bodies, piece, &manifold, other->index, other->friction, other->bounce);
    contact->other_role = SC_ROLE_BODY;
    contact->offset = sc_plus(sc_minus(piece->center, other->center), meeting.lead);
    sc_inherit_impulses(contact, old);
    sc_foresee_blow(contact, sc_minus(piece->travel, other->travel), piece->swing + other->swing);
    return contact;
}

static void touch_piece(const sc_bodies *bodies, const sc_piece *piece, const sc_piece *other,
                        const sc_workbench *workbench) {
    const sc_contact *old = previous_contact(&workbench->previous, piece->index, other->index);
    bool keeps = workbench->may_keep && piece->is_calm && other->is_calm;
    sc_contact *contact =
        keeps ? sc_keep_contact(bodies, piece, old) : renew_contact(bodies, piece, other, old);
    if (!contact) return;
    contact->other_slot = other->slot;
    bool is_lopsided = sc_max(piece->mass, other->mass) > SC_LOPSIDED * sc_min(piece->mass, other->mass);
    bodies->awake.items[piece->slot].is_lopsided |= is_lopsided;
}

// Among calm pieces there are no new contacts to find, so the old ones say which matter.
static void recall_calm_neighbours(const sc_bodies *bodies, const sc_piece *piece, uint32_t least,
                                   sc_workbench *workbench) {
    SC_ITEMS(old, workbench->previous) {
        if (old->piece != piece->index || old->other >= bodies->piece_numbers.count) continue;
        uint32_t number = bodies->piece_numbers.items[old->other];
        if (number < least || number >= bodies->pieces.count) continue;
        const sc_piece *other = &bodies->pieces.items[number];
        if (other->index == old->other && other->is_calm) SC_PUSH(workbench->found, number);
    }
}

static void touch_bodies(const sc_bodies *bodies, uint32_t number, sc_workbench *workbench) {
    const sc_piece *piece = &bodies->pieces.items[number];
    const sc_awake *awake = &bodies->awake.items[piece->slot];
    workbench->found.count = 0;
    uint32_t least = awake->first_piece + awake->piece_count;
    bool keeps = workbench->may_keep && piece->is_calm;
    if (keeps) recall_calm_neighbours(bodies, piece, least, workbench);
    SC_KERNEL(sc_find_neighbours)
    (&bodies->neighbours, number, least, keeps ? SC_RESTLESS_BOXES : SC_ALL_BOXES, &workbench->found);
    sc_sort_found(workbench);
    SC_ITEMS(found, workbench->found) {
        const sc_piece *other = &bodies->pieces.items[*found];
        if (sc_layers_meet(piece->filter, other->filter)) touch_piece(bodies, piece, other, workbench);
    }
}

void sc_sort_found(sc_workbench *workbench) {
    if (workbench->found.count < 2) return;
    SC_RESERVE(workbench->scratch, workbench->found.count);
    sc_sort_words(workbench->found.items, workbench->found.count, workbench->scratch.items);
}

// It stays short of `end`, beyond which another thread is at work.
static void prefetch_after(const sc_awake *awake, const sc_awake *end) {
    if (end - awake > 2 * SC_PREFETCH_AHEAD)
        sc_prefetch(&awake[2 * SC_PREFETCH_AHEAD].rigid->contacts, sizeof(sc_contacts));
    if (end - awake > SC_PREFETCH_AHEAD) sc_prefetch_contacts(awake[SC_PREFETCH_AHEAD].rigid);
}

static void find_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const sc_bodies *bodies = context;
    sc_workbench *workbench = &bodies->workbenches[worker];
    uint32_t now = sc_now(bodies->world);
    for (sc_awake *awake = bodies->awake.items + begin; awake < bodies->awake.items + end; awake++) {
        prefetch_after(awake, bodies->awake.items + end);
        sc_contacts *contacts = &awake->rigid->contacts;
        SC_RESIZE(workbench->previous, contacts->count);
        memcpy(workbench->previous.items, contacts->items, contacts->count * sizeof *contacts->items);
        contacts->count = 0;
        workbench->may_keep = (now + awake->rigid->memory.entity.index) % SC_CALM_TICKS != 0;
        for (uint32_t piece = awake->first_piece; piece < awake->first_piece + awake->piece_count; piece++) {
            touch_bodies(bodies, piece, workbench);
            sc_touch_obstacles(bodies, piece, workbench);
        }
        awake->contact_count = contacts->count;
    }
}

// To the solver, a mover is a body that nothing can push, with its centre where the touching body's is.
static void add_mover_slots(sc_bodies *bodies, const sc_awake *awake) {
    SC_ITEMS(contact, awake->rigid->contacts) {
        const sc_proxy *solid = sc_proxy_of(bodies->scene, contact->other);
        if (!sc_is_moving(solid)) continue;
        sc_vec3 velocity = sc_scaled(sc_carried_by(solid, awake->center), 1 / SC_TICK);
        contact->other_slot = bodies->solver.bodies.count;
        SC_PUSH(bodies->solver.bodies,
                (sc_solver_body){.velocity = {.linear = velocity, .angular = solid->spin}});
    }
}

static void list_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const sc_bodies *bodies = context;
    for (uint32_t slot = begin; slot < end; slot++) {
        const sc_awake *awake = &bodies->awake.items[slot];
        prefetch_after(awake, bodies->awake.items + end);
        uint32_t next = awake->first_contact;
        SC_ITEMS(contact, awake->rigid->contacts) {
            bodies->solver.contacts.items[next++] =
                (sc_solver_contact){contact, slot, contact->other_slot,
                                    .point_count = (uint8_t)contact->count, .strikes = contact->strikes};
        }
    }
}

void sc_find_contacts(sc_bodies *bodies) {
    sc_pool *pool = sc_world_pool(bodies->world);
    sc_arrange_neighbours(&bodies->neighbours, pool);
    sc_pool_run(pool, bodies->awake.count, CONTACT_GRAIN, find_range, bodies);

    uint32_t count = 0;
    bool is_lopsided = false;
    SC_ITEMS(awake, bodies->awake) {
        awake->first_contact = count;
        count += awake->contact_count;
        is_lopsided |= awake->is_lopsided;
        if (awake->on_mover) add_mover_slots(bodies, awake);
    }
    SC_RESIZE(bodies->solver.contacts, count);
    sc_pool_run(pool, bodies->awake.count, LIST_GRAIN, list_range, bodies);
    if (is_lopsided) sc_share_loads(bodies);
}
