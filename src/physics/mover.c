// Moves each mover along its route, and the characters that it carries or pushes. If one of them has nowhere
// to go, or a body that it waits for, all is put back as it was, and the mover waits.
#include "base/sort.h"
#include "physics/character/character.h"
#include "physics/route.h"
#include "physics/scene/state.h"
#include "physics/systems.h"

#define SQUEEZE 0.03f      // m: a body that is free to give way is never this deep in what pushes it,
#define SQUEEZE_SHARE 0.1f // nor by this share of its own width
#define RELIEF 0.25f       // of that depth: a mover that waits goes on only then, so it does not stutter
#define DEEPER 0.0005f     // m: more than rounding

enum { MOST_STAGES = 64 };

// A solid that goes with the mover, and where it was.
typedef struct piece {
    sc_entity entity, owner;
    sc_pose before;
    sc_bounds bounds;
} piece;

// A character that the mover may touch, as it was.
typedef struct bystander {
    sc_entity entity;
    sc_character character;
    sc_transform transform;
} bystander;

// Scratch memory.
typedef struct movers {
    SC_ARRAY(uint32_t) moving; // the indices of solids that have a velocity
    SC_ARRAY(piece) pieces;
    SC_ARRAY(uint64_t) nearby;
    SC_ARRAY(bystander) bystanders;
} movers;

static void list_pieces(sc_world *world, movers *all, sc_entity mover) {
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    all->pieces.count = 0;
    SC_FAMILY(world, member, mover) {
        const sc_proxy *solid = sc_proxy_of(scene, member.index);
        if (solid && solid->role == SC_ROLE_MOVER)
            SC_PUSH(all->pieces, (piece){member, solid->owner, solid->shape.pose, solid->bounds});
    }
}

static void place(sc_world *world, const movers *all, sc_entity entity, sc_mover *mover) {
    sc_place_on_route(world, entity, mover);
    SC_ITEMS(part, all->pieces) {
        sc_scene_follow(sc_scene_to_change(world), world, part->entity.index,
                        sc_read(world, part->entity, sc_transform));
    }
}

// In radians, about the axis that it points along.
static sc_vec3 turn_between(sc_quat from, sc_quat to) {
    sc_quat turn = sc_quat_times(to, sc_quat_inverse(from));
    sc_vec3 axis = sc_scaled(sc_v3(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    return sc_scaled(sc_normalized(axis), 2 * sc_atan2(sc_length(axis), sc_abs(turn.w)));
}

// ---- Characters in the way

static bool note_nearby(void *context, const sc_proxy *solid) {
    movers *all = context;
    SC_PUSH(all->nearby, solid->entity.index);
    return true;
}

// With the pieces at the end of their move, lists who is near their way. Returns the number of stages in
// which no piece moves by more than half of anyone's radius, and so none can pass through them.
static int32_t list_bystanders(sc_world *world, movers *all) {
    const float riding_height = 0.1f; // m: enough to take in whoever stands on it
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    sc_bounds way = SC_NO_BOUNDS;
    float farthest = 0, thinnest = SC_HUGE;
    SC_ITEMS(part, all->pieces) {
        const sc_proxy *solid = sc_proxy_of(scene, part->entity.index);
        if (!solid) continue;
        sc_pose after = solid->shape.pose;
        float arm = sc_distance(sc_bounds_center(solid->bounds), after.position) +
                    sc_length(sc_bounds_half_size(solid->bounds));
        float swing = arm * sc_length(turn_between(part->before.rotation, after.rotation));
        farthest = sc_max(farthest, sc_distance(part->before.position, after.position) + swing);
        way = sc_bounds_union(
            way, sc_bounds_grown(sc_bounds_union(part->bounds, solid->bounds), swing + riding_height));
    }

    all->nearby.count = 0;
    if (!sc_bounds_are_empty(way))
        sc_broad_phase_query(scene, way, SC_ROLE_CHARACTER, SC_ALL_LAYERS, note_nearby, all);
    if (all->nearby.count == 0) return 0;
    SC_RESERVE(all->nearby, 2 * all->nearby.count);
    sc_sort_words(all->nearby.items, all->nearby.count, all->nearby.items + all->nearby.count);
    SC_ITEMS(index, all->nearby) {
        sc_entity entity = sc_entity_at(world, (uint32_t)*index);
        if (sc_has(world, entity, sc_parent) && !sc_read(world, entity, sc_parent)->loose) continue;
        SC_PUSH(all->bystanders, (bystander){entity, *sc_read(world, entity, sc_character),
                                             *sc_read(world, entity, sc_transform)});
        thinnest = sc_min(thinnest, SC_LAST(all->bystanders).character.radius);
    }
    return sc_ceil(sc_clamp(2 * farthest / thinnest, 1, MOST_STAGES));
}

// Returns the character that has nowhere to go, or none. A mover among the children is an owner of its own.
static sc_entity clear_the_way(sc_world *world, const movers *all) {
    sc_entity owner = SC_NO_ENTITY;
    SC_ITEMS(part, all->pieces) {
        if (sc_same(part->owner, owner)) continue;
        owner = part->owner;
        SC_ITEMS(one, all->bystanders) {
            if (!sc_make_way(world, one->entity, owner)) return one->entity;
        }
    }
    return SC_NO_ENTITY;
}

// Goes over the tick's move again, in stages, with the characters making way.
static sc_entity move_among_characters(sc_world *world, movers *all, sc_entity entity,
                                       const sc_mover *before) {
    int32_t stages = list_bystanders(world, all);
    int32_t first = 1;
    SC_ITEMS(one, all->bystanders) {
        if (sc_is_newly_placed(&one->character, &one->transform)) first = 0; // for it to find its ground
    }
    for (int32_t stage = first; stage <= stages; stage++) {
        sc_mover partway = sc_advanced(world, *before, SC_TICK * ((float)stage / (float)stages));
        place(world, all, entity, &partway);
        sc_entity crushed = clear_the_way(world, all);
        if (crushed.generation) return crushed;
    }
    return SC_NO_ENTITY;
}

// ---- Bodies in the way

typedef struct squeezing {
    const sc_proxy *solid; // at the end of its move
    sc_shape before;
    float share; // of the depth at which a body counts as squeezed
    sc_entity crushed;
} squeezing;

static bool note_if_squeezed(void *context, const sc_proxy *body) {
    squeezing *press = context;
    sc_vec3 half = sc_bounds_half_size(body->bounds);
    float depth = press->share * sc_min(SQUEEZE, SQUEEZE_SHARE * 2 * sc_min(half.x, sc_min(half.y, half.z)));
    sc_shape_hit before, after;
    if (!sc_layers_meet(press->solid->filter, body->filter) ||
        !sc_shape_closest(&body->shape, &press->before, 0, &before) || before.distance > -depth)
        return true;
    bool presses_on = sc_shape_closest(&body->shape, &press->solid->shape, 0, &after) &&
                      after.distance < before.distance - DEEPER;
    if (presses_on && (!press->crushed.generation || body->owner.index < press->crushed.index))
        press->crushed = body->owner;
    return true;
}

// Bodies give way after movers have moved. So it is one that has failed to, and would be pressed on, that
// stops a mover.
static sc_entity squeezed_body(const sc_physics_scene *scene, const movers *all, bool is_waiting) {
    squeezing press = {.share = is_waiting ? RELIEF : 1};
    SC_ITEMS(part, all->pieces) {
        press.solid = sc_proxy_of(scene, part->entity.index);
        if (!press.solid) continue;
        press.before = press.solid->shape;
        press.before.pose = part->before;
        sc_broad_phase_query(scene, part->bounds, SC_ROLE_BODY, press.solid->filter.mask, note_if_squeezed,
                             &press);
    }
    return press.crushed;
}

// ---- A tick

static void wait_for(sc_world *world, const movers *all, sc_entity entity, sc_mover *mover,
                     sc_entity crushed) {
    place(world, all, entity, mover);
    SC_ITEMS(one, all->bystanders) {
        *sc_get(world, one->entity, sc_character) = one->character;
        *sc_get(world, one->entity, sc_transform) = one->transform;
    }
    if (!mover->blocked) sc_send(world, sc_crush, entity, crushed);
    mover->blocked = true;
}

// It adds, because a door on a lift is moved by both.
static void add_velocities(sc_physics_scene *scene, movers *all) {
    SC_ITEMS(part, all->pieces) {
        sc_proxy *solid = &scene->entries.items[part->entity.index].solid;
        sc_pose after = solid->shape.pose;
        solid->velocity =
            sc_along(solid->velocity, sc_minus(after.position, part->before.position), 1 / SC_TICK);
        solid->spin = sc_along(solid->spin, turn_between(part->before.rotation, after.rotation), 1 / SC_TICK);
        SC_PUSH(all->moving, part->entity.index);
    }
}

static void announce_arrival(sc_world *world, sc_entity entity, const sc_mover *before,
                             const sc_mover *after) {
    float end = before->open ? 1 : 0;
    bool went_on = before->open != after->open || (after->progress > before->progress) != before->open;
    bool travels = before->turn != 0 || before->curve.generation || sc_length_squared(before->offset) > 0;
    if (!travels || before->progress == end || (after->progress != end && !(before->loop && went_on))) return;
    if (before->open)
        sc_send(world, sc_opened, entity);
    else
        sc_send(world, sc_closed, entity);
}

static void step_mover(sc_world *world, movers *all, sc_entity entity) {
    sc_mover *mover = sc_get(world, entity, sc_mover);
    sc_repair_fields(world, entity, &sc_mover_type, mover);
    if (!sc_is_valid_pose(sc_pose_of(world, entity))) {
        sc_warn_of_value(world, entity, "the transform's position or rotation",
                         "the mover is back on its route");
        sc_place_on_route(world, entity, mover);
    }
    sc_anchor_route(world, entity, mover);

    list_pieces(world, all, entity);
    sc_mover after = sc_advanced(world, *mover, SC_TICK);
    place(world, all, entity, &after);
    all->bystanders.count = 0;
    sc_entity crushed = mover->waits_for_bodies
                            ? squeezed_body(sc_physics_scene_of(world), all, mover->blocked)
                            : SC_NO_ENTITY;
    if (!crushed.generation) crushed = move_among_characters(world, all, entity, mover);
    if (crushed.generation) {
        wait_for(world, all, entity, mover, crushed);
        return;
    }
    add_velocities(sc_scene_to_change(world), all);
    announce_arrival(world, entity, mover, &after);
    *mover = after;
    mover->blocked = false;
}

static bool is_at_rest(const sc_mover *mover) {
    return mover->started && !mover->loop && !mover->blocked && mover->spin == 0 &&
           mover->progress == (mover->open ? 1 : 0);
}

void sc_step_movers(sc_world *world) {
    movers *all = sc_store_of(world, &sc_movers_store);
    sc_physics_scene *scene = sc_scene_to_change(world);
    SC_ITEMS(index, all->moving) {
        sc_proxy *solid = &scene->entries.items[*index].solid;
        solid->velocity = solid->spin = sc_splat(0);
    }
    all->moving.count = 0;

    SC_EACH(world, entity, &sc_mover_type, &sc_transform_type) {
        if (!is_at_rest(sc_read(world, entity, sc_mover))) step_mover(world, all, entity);
    }
}

// ---- The store

static void *create(sc_world *world) {
    (void)world;
    return SC_NEW(movers, 1);
}

static void destroy(void *data) {
    movers *all = data;
    SC_RELEASE(all->moving);
    SC_RELEASE(all->pieces);
    SC_RELEASE(all->nearby);
    SC_RELEASE(all->bystanders);
    free(all);
}

const sc_store sc_movers_store = {.name = "movers", .create = create, .destroy = destroy};
