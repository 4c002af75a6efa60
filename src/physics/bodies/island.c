// Islands and sleeping. Bodies that touch or are joined form an island, which falls asleep and wakes as one.
// A sleeping island keeps its contacts.
#include "base/hash.h"
#include "physics/bodies/state.h"
#include "physics/joints/solver.h"

// Less than the margin that joins an island, so that two which lie close do not keep waking each other.
#define WAKING_MARGIN (SC_CONTACT_MARGIN / 4)

enum { WAKING_GRAIN = 64 };

_Static_assert(sizeof(sc_body) == 24 * 4 + 8, "it is hashed as bytes, so it must have no padding");

uint64_t sc_body_settings_hash(const sc_body *body) { return sc_hash_bytes(0, body, sizeof *body); }

void sc_mark_asleep(sc_bodies *bodies, const sc_body_record *record) {
    uint32_t index = record->memory.entity.index;
    sc_body_page *page = &bodies->pages.items[index / SC_PAGE];
    page->awake &= ~sc_bit_of(index);
    page->sleepers_changed = sc_change_time(bodies->world);
    sc_aabb_tree_set(bodies->sleepers, index, record->memory.bounds, SC_ALL_LAYERS);
}

void sc_wake_island(sc_bodies *bodies, sc_body_record *record) {
    while (record && record->memory.next_asleep != SC_ABSENT) {
        sc_body_memory *memory = &record->memory;
        record = sc_body_record_at(bodies, memory->next_asleep);
        memory->next_asleep = SC_ABSENT;
        memory->still_ticks = memory->calm_ticks = 0;
        sc_body_page *page = &bodies->pages.items[memory->entity.index / SC_PAGE];
        page->awake |= sc_bit_of(memory->entity.index);
        page->sleepers_changed = sc_change_time(bodies->world);
        sc_aabb_tree_remove(bodies->sleepers, memory->entity.index);
    }
}

// A search for the sleeping bodies that an awake collider or a mover disturbs. With neither, it finds all.
typedef struct wake_query {
    const sc_bodies *bodies;
    sc_entity_indices *woken;
    const sc_shape_proxy *collider;
    const sc_proxy *mover;
} wake_query;

static bool is_touched_by_body(const sc_proxy *proxy, const sc_shape_proxy *collider) {
    if (!sc_layers_meet(collider->filter, proxy->filter)) return false;
    for (uint32_t piece = 0; piece < sc_piece_count(&proxy->shape); piece++) {
        sc_shape_proxy sleeper = {.shape = sc_piece_of(&proxy->shape, piece),
                                  .center = proxy->shape.pose.position};
        sleeper.shape.pose.position = sc_splat(0);
        sc_time_of_impact toi;
        sc_manifold manifold;
        if (sc_collide_shape_proxies(collider, &sleeper, WAKING_MARGIN, &toi, &manifold)) return true;
    }
    return false;
}

static bool is_touched_by_mover(const sc_proxy *proxy, const sc_proxy *mover) {
    sc_shape_hit closest;
    return sc_layers_meet(mover->filter, proxy->filter) &&
           sc_shape_closest(&proxy->shape, &mover->shape, WAKING_MARGIN + sc_travel_of(mover), &closest);
}

static bool note_sleeper(void *context, uint32_t index) {
    const wake_query *cause = context;
    bool disturbed = !cause->collider && !cause->mover;
    SC_ITEMS(collider, sc_body_record_at(cause->bodies, index)->colliders) {
        if (disturbed) break;
        const sc_proxy *proxy = sc_proxy_of(cause->bodies->scene, *collider);
        disturbed = cause->collider ? is_touched_by_body(proxy, cause->collider)
                                    : is_touched_by_mover(proxy, cause->mover);
    }
    if (disturbed) SC_PUSH(*cause->woken, index);
    return true;
}

static void search_sleepers(wake_query cause, sc_bounds box) {
    if (!sc_bounds_are_empty(box))
        sc_aabb_tree_query(cause.bodies->sleepers, box, SC_ALL_LAYERS, note_sleeper, &cause);
}

static bool wake_noted(sc_bodies *bodies) {
    bool any = false;
    for (uint32_t worker = 0; worker < sc_pool_size(sc_world_pool(bodies->world)); worker++) {
        sc_entity_indices *woken = &bodies->scratches[worker].woken;
        SC_ITEMS(index, *woken) sc_wake_island(bodies, sc_body_record_at(bodies, *index));
        any |= woken->count > 0;
        woken->count = 0;
    }
    return any;
}

static bool note_mover(void *context, const sc_proxy *proxy) {
    sc_bodies *bodies = context;
    if (!sc_is_moving(proxy)) return true;
    float travel = sc_travel_of(proxy);
    bodies->mover_travel = sc_max(bodies->mover_travel, travel);
    search_sleepers((wake_query){bodies, &bodies->scratches[0].woken, .mover = proxy},
                    sc_bounds_grown(proxy->bounds, travel));
    return true;
}

void sc_wake_near_obstacles(sc_bodies *bodies) {
    const sc_bounds everywhere = {sc_splat(-SC_HUGE), sc_splat(SC_HUGE)};
    const wake_query for_all = {bodies, .woken = &bodies->scratches[0].woken};

    float gravity = sc_gravity(bodies->world);
    if (gravity != bodies->gravity) search_sleepers(for_all, everywhere);
    bodies->gravity = gravity;

    bodies->mover_travel = 0;
    sc_broad_phase_query(bodies->scene, everywhere, SC_ROLE_MOVER, SC_ALL_LAYERS, note_mover, bodies);

    if (sc_aabb_tree_count(bodies->sleepers) == 0) return;
    sc_proxy_changes changes = sc_proxy_changes_of(bodies->scene);
    SC_ITEMS(change, changes) {
        // A moving mover has been dealt with above, unless it jumped.
        const sc_proxy *proxy = sc_proxy_of(bodies->scene, change->index);
        if (proxy && sc_is_moving(proxy) &&
            sc_bounds_contain(sc_bounds_grown(change->after, 2 * sc_travel_of(proxy)), change->before)) {
            continue;
        }
        search_sleepers(for_all, change->before);
        search_sleepers(for_all, change->after);
    }
    wake_noted(bodies);
}

static void note_touched(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const sc_bodies *bodies = context;
    for (uint32_t i = begin; i < end; i++) {
        wake_query cause = {bodies, &bodies->scratches[worker].woken, .collider = &bodies->proxies.items[i]};
        search_sleepers(cause, bodies->broad_phase.boxes.items[i]);
    }
}

bool sc_wake_touched(sc_bodies *bodies) {
    if (sc_aabb_tree_count(bodies->sleepers) == 0) return false;
    sc_pool_run(sc_world_pool(bodies->world), bodies->proxies.count, WAKING_GRAIN, note_touched, bodies);
    return wake_noted(bodies);
}

// Union-find with path halving. An island goes by its lowest slot.
static uint32_t island_of(sc_awake_body *awake, uint32_t slot) {
    while (awake[slot].island != slot) slot = awake[slot].island = awake[awake[slot].island].island;
    return slot;
}

static void unite(sc_bodies *bodies, uint32_t slot, uint32_t other_slot) {
    if (SC_MAX(slot, other_slot) >= bodies->awake.count) return;
    sc_awake_body *awake = bodies->awake.items;
    uint32_t a = island_of(awake, slot), b = island_of(awake, other_slot);
    awake[SC_MAX(a, b)].island = SC_MIN(a, b);
    awake[SC_MIN(a, b)].is_still &= awake[SC_MAX(a, b)].is_still;
}

// Leaves `is_still` set on the first body of each island that is still as a whole.
static void find_islands(sc_bodies *bodies) {
    sc_awake_body *awake = bodies->awake.items;
    for (uint32_t slot = 0; slot < bodies->awake.count; slot++) awake[slot].island = slot;
    SC_ITEMS(link, bodies->solver.contacts) unite(bodies, link->slot, link->other_slot);
    SC_ITEMS(link, bodies->wheel_links) unite(bodies, link->slot, link->other_slot);
    if (!bodies->solver.joints) return;
    SC_ITEMS(joint, bodies->solver.joints->joints) unite(bodies, joint->slot, joint->other_slot);
}

static void fall_asleep(sc_bodies *bodies, const sc_awake_body *awake, sc_body_memory *first) {
    sc_body_memory *memory = &awake->record->memory;
    uint32_t index = memory->entity.index;
    memory->next_asleep = first->next_asleep;
    first->next_asleep = index;

    sc_body *body = sc_get(bodies->world, memory->entity, sc_body);
    body->velocity = body->spin = sc_splat(0);
    body->asleep = true;
    memory->settings_hash = sc_body_settings_hash(body);

    memory->bounds = (sc_bounds){awake->center, awake->center};
    for (uint32_t i = 0; i < awake->proxy_count; i++) {
        memory->bounds =
            sc_bounds_union(memory->bounds, bodies->broad_phase.boxes.items[awake->first_proxy + i]);
    }
    sc_mark_asleep(bodies, awake->record);
}

void sc_sleep_islands(sc_bodies *bodies) {
    find_islands(bodies);
    for (uint32_t slot = 0; slot < bodies->awake.count; slot++) {
        const sc_awake_body *first = &bodies->awake.items[island_of(bodies->awake.items, slot)];
        if (first->is_still) fall_asleep(bodies, &bodies->awake.items[slot], &first->record->memory);
    }
}
