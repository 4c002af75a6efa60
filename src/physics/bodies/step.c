// A tick of the rigid bodies: waking, broad phase, narrow phase, joints, solver, integration with CCD, hit
// events, and sleeping by islands.
#include "physics/joints/joints.h"
#include "physics/vehicles/vehicles.h"

enum { SLEEP_INTERVAL = 4 }; // ticks between searches for islands, which only one thread can do

static bool wants_hit(const sc_world *world, const sc_proxy *proxy, const sc_proxy *other) {
    return proxy->role == SC_ROLE_BODY &&
           (sc_read(world, proxy->owner, sc_body)->hit_layers & other->filter.layers);
}

static void send_hit(const sc_bodies *bodies, uint32_t slot, const sc_contact *contact) {
    sc_world *world = bodies->world;
    const sc_proxy *mine = sc_proxy_of(bodies->scene, sc_without_piece(contact->collider));
    const sc_proxy *theirs = sc_proxy_of(bodies->scene, sc_without_piece(contact->other));
    sc_vec3 velocity = bodies->solver.bodies.items[slot].velocity.linear;
    sc_vec3 point =
        sc_plus(sc_along(bodies->awake.items[slot].center, velocity, contact->hit_time), contact->hit_anchor);

    bool for_me = wants_hit(world, mine, theirs);
    bool for_them = theirs->role == SC_ROLE_BODY ? wants_hit(world, theirs, mine) : for_me;
    if (for_me)
        sc_send(world, sc_hit, mine->owner, theirs->owner, point, sc_negated(contact->normal),
                contact->hit_speed);
    if (for_them)
        sc_send(world, sc_hit, theirs->owner, mine->owner, point, contact->normal, contact->hit_speed);
}

// Two entities may meet in several contacts at once. Only the fastest sends a hit.
static bool is_outdone(const sc_bodies *bodies, const sc_contacts *contacts, const sc_contact *contact) {
    sc_entity owner = sc_proxy_of(bodies->scene, sc_without_piece(contact->other))->owner;
    SC_ITEMS(rival, *contacts) {
        bool is_faster = rival->hit_speed > contact->hit_speed ||
                         (rival->hit_speed == contact->hit_speed && rival < contact);
        if (is_faster && sc_same(sc_proxy_of(bodies->scene, sc_without_piece(rival->other))->owner, owner))
            return true;
    }
    return false;
}

static void send_hits(const sc_bodies *bodies, uint32_t slot) {
    const sc_contacts *contacts = &bodies->awake.items[slot].record->contacts;
    SC_ITEMS(contact, *contacts) {
        if (contact->hit_speed > 0 && !is_outdone(bodies, contacts, contact)) send_hit(bodies, slot, contact);
    }
}

static void simulate(sc_bodies *bodies) {
    uint64_t stamp = sc_static_proxy_stamp(bodies->scene);
    bodies->level_changed = stamp != bodies->level_stamp;
    bodies->level_stamp = stamp;

    sc_find_wheel_contacts(bodies);
    sc_find_contacts(bodies);
    sc_load_joints(bodies);
    sc_solve(&bodies->solver, sc_world_pool(bodies->world));
    sc_store_wheel_forces(bodies);
    if (bodies->solver.joints) {
        sc_store_joints(bodies);
        sc_clamp_machines(bodies);
    }
    sc_integrate_bodies(bodies);

    bool any_still = false;
    for (uint32_t slot = 0; slot < bodies->awake.count; slot++) {
        if (bodies->solver.bodies.items[slot].has_hits) send_hits(bodies, slot);
        any_still |= bodies->awake.items[slot].is_still;
    }
    if (any_still && sc_scaled_now(bodies->world) % SLEEP_INTERVAL == 0) sc_sleep_islands(bodies);
}

void sc_step_bodies(sc_world *world) {
    sc_bodies *bodies = sc_bodies_of(world);
    bodies->scene = sc_physics_scene_of(world);
    sc_update_colliders(world);
    sc_sync_bodies(bodies);
    sc_sync_joints(bodies);
    if (bodies->count > 0) {
        sc_wake_near_obstacles(bodies);
        sc_load_bodies(bodies);
        if (sc_wake_touched(bodies)) sc_load_bodies(bodies);
        if (bodies->awake.count > 0) simulate(bodies);
    }
    sc_end_joints_tick(bodies);
    bodies->change_mark = sc_take_change_mark(world);
}
