// Bodies that touch form an island, which falls asleep and wakes as one. Its contacts are kept meanwhile.
#include "base/hash.h"
#include "physics/bodies/state.h"

// Less than the margin that joins an island, so that two which lie close do not keep waking each other.
#define WAKING_MARGIN (SC_CONTACT_MARGIN / 4)

enum { WAKING_GRAIN = 64 };

_Static_assert(sizeof(sc_body) == 18 * 4 + 8, "it is hashed as bytes, so it must have no padding");

uint64_t sc_settings_hash(const sc_body *body) { return sc_hash_bytes(0, body, sizeof *body); }

void sc_wake_island(sc_bodies *bodies, sc_rigid *rigid) {
    while (rigid && rigid->memory.next_asleep != SC_ABSENT) {
        sc_body_memory *memory = &rigid->memory;
        rigid = sc_rigid_at(bodies, memory->next_asleep);
        memory->next_asleep = SC_ABSENT;
        memory->still_ticks = memory->calm_ticks = 0;
        bodies->pages.items[memory->entity.index / SC_PAGE].awake |= sc_bit_of(memory->entity.index);
        sc_tree_remove(bodies->sleepers, memory->entity.index);
    }
}

// A search among the sleepers, for those that a piece or a mover's part disturbs; without either, for all.
typedef struct alarm {
    const sc_bodies *bodies;
    sc_indices *woken;
    const sc_piece *piece;
    const sc_proxy *mover;
} alarm;

static bool is_touched_by_piece(const sc_proxy *solid, const sc_piece *piece) {
    sc_piece sleeper = {.shape = solid->shape, .center = solid->shape.pose.position};
    sleeper.shape.pose.position = sc_splat(0);
    sc_meeting meeting;
    sc_manifold manifold;
    return sc_layers_meet(piece->filter, solid->filter) &&
           sc_pieces_touch(piece, &sleeper, WAKING_MARGIN, &meeting, &manifold);
}

static bool is_touched_by_mover(const sc_proxy *solid, const sc_proxy *mover) {
    sc_shape_hit closest;
    return sc_layers_meet(mover->filter, solid->filter) &&
           sc_shape_closest(&solid->shape, &mover->shape, WAKING_MARGIN + sc_travel_of(mover), &closest);
}

static bool note_sleeper(void *context, uint32_t index) {
    const alarm *cause = context;
    bool disturbed = !cause->piece && !cause->mover;
    SC_ITEMS(collider, sc_rigid_at(cause->bodies, index)->colliders) {
        if (disturbed) break;
        const sc_proxy *solid = sc_proxy_of(cause->bodies->scene, *collider);
        disturbed = cause->piece ? is_touched_by_piece(solid, cause->piece)
                                 : is_touched_by_mover(solid, cause->mover);
    }
    if (disturbed) SC_PUSH(*cause->woken, index);
    return true;
}

static void search_sleepers(alarm cause, sc_bounds box) {
    if (!sc_bounds_are_empty(box))
        sc_tree_query(cause.bodies->sleepers, box, SC_ALL_LAYERS, note_sleeper, &cause);
}

static bool wake_noted(sc_bodies *bodies) {
    bool any = false;
    for (uint32_t worker = 0; worker < sc_pool_size(sc_world_pool(bodies->world)); worker++) {
        sc_indices *woken = &bodies->workbenches[worker].woken;
        SC_ITEMS(index, *woken) sc_wake_island(bodies, sc_rigid_at(bodies, *index));
        any |= woken->count > 0;
        woken->count = 0;
    }
    return any;
}

static bool note_mover(void *context, const sc_proxy *solid) {
    sc_bodies *bodies = context;
    if (!sc_is_moving(solid)) return true;
    float travel = sc_travel_of(solid);
    bodies->mover_travel = sc_max(bodies->mover_travel, travel);
    search_sleepers((alarm){bodies, &bodies->workbenches[0].woken, .mover = solid},
                    sc_bounds_grown(solid->bounds, travel));
    return true;
}

void sc_wake_near_obstacles(sc_bodies *bodies) {
    const sc_bounds everywhere = {sc_splat(-SC_HUGE), sc_splat(SC_HUGE)};
    const alarm for_all = {bodies, .woken = &bodies->workbenches[0].woken};

    float gravity = sc_gravity(bodies->world);
    if (gravity != bodies->gravity) search_sleepers(for_all, everywhere);
    bodies->gravity = gravity;

    bodies->mover_travel = 0;
    sc_broad_phase_query(bodies->scene, everywhere, SC_ROLE_MOVER, SC_ALL_LAYERS, note_mover, bodies);

    if (sc_tree_count(bodies->sleepers) == 0) return;
    sc_proxy_changes changes = sc_proxy_changes_of(bodies->scene);
    SC_ITEMS(change, changes) {
        // A mover that is on its way has been dealt with above, unless it jumped.
        const sc_proxy *solid = sc_proxy_of(bodies->scene, change->index);
        if (solid && sc_is_moving(solid) &&
            sc_bounds_contain(sc_bounds_grown(change->after, 2 * sc_travel_of(solid)), change->before)) {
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
        alarm cause = {bodies, &bodies->workbenches[worker].woken, .piece = &bodies->pieces.items[i]};
        search_sleepers(cause, bodies->neighbours.boxes.items[i]);
    }
}

bool sc_wake_touched(sc_bodies *bodies) {
    if (sc_tree_count(bodies->sleepers) == 0) return false;
    sc_pool_run(sc_world_pool(bodies->world), bodies->pieces.count, WAKING_GRAIN, note_touched, bodies);
    return wake_noted(bodies);
}

// Union-find with path halving. An island goes by its lowest slot.
static uint32_t island_of(sc_awake *awake, uint32_t slot) {
    while (awake[slot].island != slot) slot = awake[slot].island = awake[awake[slot].island].island;
    return slot;
}

// Leaves `is_still` set on the first body of each island that is still as a whole.
static void find_islands(sc_bodies *bodies) {
    sc_awake *awake = bodies->awake.items;
    for (uint32_t slot = 0; slot < bodies->awake.count; slot++) awake[slot].island = slot;
    SC_ITEMS(link, bodies->solver.contacts) {
        if (link->other_slot >= bodies->awake.count) continue;
        uint32_t a = island_of(awake, link->slot), b = island_of(awake, link->other_slot);
        awake[SC_MAX(a, b)].island = SC_MIN(a, b);
        awake[SC_MIN(a, b)].is_still &= awake[SC_MAX(a, b)].is_still;
    }
}

static void fall_asleep(sc_bodies *bodies, const sc_awake *awake, sc_body_memory *first) {
    sc_body_memory *memory = &awake->rigid->memory;
    uint32_t index = memory->entity.index;
    memory->next_asleep = first->next_asleep;
    first->next_asleep = index;

    sc_body *body = sc_get(bodies->world, memory->entity, sc_body);
    body->velocity = body->spin = sc_splat(0);
    body->asleep = true;
    memory->settings_hash = sc_settings_hash(body);

    memory->bounds = (sc_bounds){awake->center, awake->center};
    for (uint32_t i = 0; i < awake->piece_count; i++) {
        memory->bounds =
            sc_bounds_union(memory->bounds, bodies->neighbours.boxes.items[awake->first_piece + i]);
    }
    sc_tree_set(bodies->sleepers, index, memory->bounds, SC_ALL_LAYERS);
    bodies->pages.items[index / SC_PAGE].awake &= ~sc_bit_of(index);
}

void sc_rest_islands(sc_bodies *bodies) {
    find_islands(bodies);
    for (uint32_t slot = 0; slot < bodies->awake.count; slot++) {
        const sc_awake *first = &bodies->awake.items[island_of(bodies->awake.items, slot)];
        if (first->is_still) fall_asleep(bodies, &bodies->awake.items[slot], &first->rigid->memory);
    }
}
