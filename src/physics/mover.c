// Movers: kinematic doors, lifts and platforms. Each tick moves a mover along its route, with the characters
// that it carries or pushes. If one of them has nowhere to go, or a body that the mover waits for, the move
// is undone and the mover waits.
#include "base/sort.h"
#include "physics/character/character.h"
#include "physics/scene/state.h"
#include "physics/systems.h"
#include "physics/validate.h"

#include <scoria/level.h>

#define ARRIVED 1e-3f // of a tick's progress: what is left of the way after adding up rounded steps

void sc_open_mover(sc_world *world, sc_entity mover) {
    if (sc_has(world, mover, sc_mover)) sc_get(world, mover, sc_mover)->open = true;
}

void sc_close_mover(sc_world *world, sc_entity mover) {
    if (sc_has(world, mover, sc_mover)) sc_get(world, mover, sc_mover)->open = false;
}

void sc_toggle_mover(sc_world *world, sc_entity mover) {
    if (sc_has(world, mover, sc_mover)) sc_get(world, mover, sc_mover)->open ^= true;
}

static const sc_parent *carrier_of(const sc_world *world, sc_entity entity) {
    const sc_parent *parent = sc_read(world, entity, sc_parent);
    return parent && !parent->loose ? parent : NULL;
}

sc_pose sc_mover_local_pose(const sc_world *world, sc_entity entity) {
    const sc_parent *carrier = carrier_of(world, entity);
    return carrier ? (sc_pose){carrier->position, carrier->rotation} : sc_pose_of(world, entity);
}

static bool goes_round(const sc_world *world, const sc_mover *mover) {
    const sc_curve *curve = sc_read(world, mover->curve, sc_curve);
    return curve && curve->closed;
}

// The distance along the curve at which it is nearest to the point. Each pass refines the best of the last.
static float nearest_on_curve(const sc_world *world, sc_entity curve, sc_vec3 point) {
    const int passes = 3, samples = 64; // to each side
    float length = sc_curve_length(world, curve), best = length / 2, spacing = length / 2 / (float)samples;
    for (int pass = 0; pass < passes; pass++) {
        float middle = best, least = SC_HUGE;
        for (int i = -samples; i <= samples; i++) {
            float along = middle + (float)i * spacing;
            float distance = sc_distance(sc_curve_point(world, curve, along), point);
            if (distance >= least) continue;
            least = distance;
            best = along;
        }
        spacing /= (float)samples;
    }
    return best;
}

// Puts the entity and its children where the mover's progress and angle say.
static void place_on_route(sc_world *world, sc_entity entity, sc_mover *mover) {
    const sc_parent *carrier = carrier_of(world, entity);
    sc_pose frame = carrier ? sc_pose_of(world, carrier->entity) : SC_NO_POSE;

    sc_pose pose = mover->home;
    float length = sc_curve_length(world, mover->curve);
    if (length > 0)
        pose.position = sc_to_local(
            frame, sc_curve_point(world, mover->curve, mover->curve_start + mover->progress * length));
    pose.position = sc_to_world(pose, sc_scaled(mover->offset, mover->progress));
    float turned = mover->turn * mover->progress + mover->angle;
    if (turned != 0) pose.rotation = sc_quat_times(pose.rotation, sc_quat_about(SC_UP, sc_radians(turned)));
    mover->placed = pose;

    if (carrier) {
        sc_parent *parent = sc_get(world, entity, sc_parent);
        parent->position = pose.position;
        parent->rotation = pose.rotation;
        pose = sc_pose_to_world(frame, pose);
    }
    sc_transform *transform = sc_get(world, entity, sc_transform);
    transform->position = pose.position;
    transform->rotation = pose.rotation;
    sc_place_children(world, entity);
}

static void start(sc_world *world, sc_entity entity, sc_mover *mover) {
    mover->started = true;
    mover->home = mover->placed = sc_mover_local_pose(world, entity);
    mover->open |= mover->loop;
    float length = sc_curve_length(world, mover->curve);
    if (length == 0) return;

    float nearest = nearest_on_curve(world, mover->curve, sc_pose_of(world, entity).position);
    if (goes_round(world, mover))
        mover->curve_start = nearest;
    else if (mover->loop)
        mover->progress = sc_clamp(nearest / length, 0, 1);
    place_on_route(world, entity, mover);
    sc_teleport(world, entity, sc_pose_of(world, entity));
    mover->placed = sc_mover_local_pose(world, entity);
}

void sc_reroute_mover(sc_world *world, sc_entity entity, const sc_world *level) {
    sc_mover *mover = sc_get(world, entity, sc_mover);
    mover->home = sc_mover_local_pose(level, entity);
    bool has_circuit = goes_round(level, mover) && sc_curve_length(level, mover->curve) > 0;
    if (has_circuit)
        mover->curve_start = nearest_on_curve(level, mover->curve, sc_pose_of(level, entity).position);
    place_on_route(world, entity, mover);
}

// Takes note of where a new mover stands, and of any place that the game has since put it.
static void anchor_route(sc_world *world, sc_entity entity, sc_mover *mover) {
    if (!mover->started) start(world, entity, mover);
    sc_pose pose = sc_mover_local_pose(world, entity);
    if (sc_same_pose(pose, mover->placed)) return;
    mover->home = sc_pose_to_world(pose, sc_pose_to_local(mover->placed, mover->home));
    mover->home.rotation = sc_quat_normalized(mover->home.rotation);
    mover->placed = pose;
}

// The mover as it will be after that many seconds, if nothing is in its way.
static sc_mover advanced(const sc_world *world, sc_mover mover, float seconds) {
    mover.angle = sc_wrap(mover.angle + mover.spin * seconds, 360);
    float step = seconds / sc_max(mover.seconds, SC_TICK);
    float left = mover.open ? 1 - mover.progress : mover.progress;
    if (left > step * (1 + ARRIVED)) {
        mover.progress += mover.open ? step : -step;
        return mover;
    }

    // The mover reaches an end. One that loops spends the rest of the time going on, round or back.
    float rest = mover.loop ? sc_clamp(step - left, 0, 1) : 0;
    bool starts_over = mover.loop && goes_round(world, &mover);
    mover.progress = mover.open != starts_over ? 1 - rest : rest;
    if (mover.loop && !starts_over) mover.open = !mover.open;
    return mover;
}

// ---- Moving with characters and bodies in the way

#define SQUEEZE 0.03f      // m: a body that is free to give way is never this deep in what pushes it,
#define SQUEEZE_SHARE 0.1f // nor by this share of its own width
#define RELIEF 0.25f       // of that depth: a mover that waits goes on only then, so it does not stutter
#define DEEPER 0.0005f     // m: more than rounding

enum { MOST_SUBSTEPS = 64 };

// A collider that goes with the mover, and where it was.
typedef struct mover_part {
    sc_entity entity, owner;
    sc_pose before;
    sc_bounds bounds;
} mover_part;

// A character that the mover may touch, as it was before the move.
typedef struct saved_character {
    sc_entity entity;
    sc_character character;
    sc_transform transform;
} saved_character;

// Scratch memory.
typedef struct movers {
    SC_ARRAY(uint32_t) moving; // the indices of proxies that have a velocity
    SC_ARRAY(mover_part) parts;
    sc_words nearby;
    SC_ARRAY(saved_character) characters;
} movers;

static void list_parts(sc_world *world, movers *all, sc_entity mover) {
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    all->parts.count = 0;
    SC_FAMILY(world, member, mover) {
        const sc_proxy *proxy = sc_proxy_of(scene, member.index);
        if (proxy && proxy->role == SC_ROLE_MOVER)
            SC_PUSH(all->parts, (mover_part){member, proxy->owner, proxy->shape.pose, proxy->bounds});
    }
}

static void place(sc_world *world, const movers *all, sc_entity entity, sc_mover *mover) {
    place_on_route(world, entity, mover);
    SC_ITEMS(part, all->parts) {
        sc_scene_follow(sc_scene_to_change(world), world, part->entity.index,
                        sc_read(world, part->entity, sc_transform));
    }
}

// The rotation between two orientations, as an axis times an angle in radians.
static sc_vec3 turn_between(sc_quat from, sc_quat to) {
    sc_quat turn = sc_quat_times(to, sc_quat_inverse(from));
    sc_vec3 axis = sc_scaled(sc_v3(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    return sc_scaled(sc_normalized(axis), 2 * sc_atan2(sc_length(axis), sc_abs(turn.w)));
}

// ---- Characters in the way

static bool note_nearby(void *context, const sc_proxy *proxy) {
    movers *all = context;
    SC_PUSH(all->nearby, proxy->entity.index);
    return true;
}

// With the mover at the end of its move, lists the characters near its path. Returns a number of sub-steps in
// which no collider moves by more than half of anyone's radius, and so none can pass through them.
static int32_t list_characters(sc_world *world, movers *all) {
    const float riding_height = 0.1f; // m: enough to take in whoever stands on it
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    sc_bounds way = SC_NO_BOUNDS;
    float farthest = 0, thinnest = SC_HUGE;
    SC_ITEMS(part, all->parts) {
        const sc_proxy *proxy = sc_proxy_of(scene, part->entity.index);
        if (!proxy) continue;
        sc_pose after = proxy->shape.pose;
        float arm = sc_distance(sc_bounds_center(proxy->bounds), after.position) +
                    sc_length(sc_bounds_half_size(proxy->bounds));
        float swing = arm * sc_length(turn_between(part->before.rotation, after.rotation));
        farthest = sc_max(farthest, sc_distance(part->before.position, after.position) + swing);
        way = sc_bounds_union(
            way, sc_bounds_grown(sc_bounds_union(part->bounds, proxy->bounds), swing + riding_height));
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
        SC_PUSH(all->characters, (saved_character){entity, *sc_read(world, entity, sc_character),
                                                   *sc_read(world, entity, sc_transform)});
        thinnest = sc_min(thinnest, SC_LAST(all->characters).character.radius);
    }
    return sc_ceil(sc_clamp(2 * farthest / thinnest, 1, MOST_SUBSTEPS));
}

// Returns the character that has nowhere to go, or none. A mover among the children is an owner of its own.
static sc_entity clear_the_way(sc_world *world, const movers *all) {
    sc_entity owner = SC_NO_ENTITY;
    SC_ITEMS(part, all->parts) {
        if (sc_same(part->owner, owner)) continue;
        owner = part->owner;
        SC_ITEMS(one, all->characters) {
            if (!sc_make_way(world, one->entity, owner)) return one->entity;
        }
    }
    return SC_NO_ENTITY;
}

// Repeats the tick's move in sub-steps, with the characters making way. Returns one that is crushed, or none.
static sc_entity move_among_characters(sc_world *world, movers *all, sc_entity entity,
                                       const sc_mover *before) {
    int32_t substeps = list_characters(world, all);
    int32_t first = 1;
    SC_ITEMS(one, all->characters) {
        if (sc_is_newly_placed(&one->character, &one->transform)) first = 0; // for it to find its ground
    }
    for (int32_t substep = first; substep <= substeps; substep++) {
        sc_mover partway = advanced(world, *before, SC_TICK * ((float)substep / (float)substeps));
        place(world, all, entity, &partway);
        sc_entity crushed = clear_the_way(world, all);
        if (crushed.generation) return crushed;
    }
    return SC_NO_ENTITY;
}

// ---- Bodies in the way

typedef struct squeezing {
    const sc_proxy *proxy; // at the end of its move
    sc_shape before;
    float share; // of the depth at which a body counts as squeezed
    sc_entity crushed;
} squeezing;

static bool note_if_squeezed(void *context, const sc_proxy *body) {
    squeezing *press = context;
    sc_vec3 half = sc_bounds_half_size(body->bounds);
    float depth = press->share * sc_min(SQUEEZE, SQUEEZE_SHARE * 2 * sc_min(half.x, sc_min(half.y, half.z)));
    sc_shape_hit before, after;
    if (!sc_layers_meet(press->proxy->filter, body->filter) ||
        !sc_shape_closest(&body->shape, &press->before, 0, &before) || before.distance > -depth)
        return true;
    bool presses_on = sc_shape_closest(&body->shape, &press->proxy->shape, 0, &after) &&
                      after.distance < before.distance - DEEPER;
    if (presses_on && (!press->crushed.generation || body->owner.index < press->crushed.index))
        press->crushed = body->owner;
    return true;
}

// Returns a body that the mover would crush, or none. Bodies move after movers, so that is a body which
// failed to get out of the way in the last tick, and which this move would press deeper.
static sc_entity squeezed_body(const sc_physics_scene *scene, const movers *all, bool is_waiting) {
    squeezing press = {.share = is_waiting ? RELIEF : 1};
    SC_ITEMS(part, all->parts) {
        press.proxy = sc_proxy_of(scene, part->entity.index);
        if (!press.proxy) continue;
        press.before = press.proxy->shape;
        press.before.pose = part->before;
        sc_broad_phase_query(scene, part->bounds, SC_ROLE_BODY, press.proxy->filter.mask, note_if_squeezed,
                             &press);
    }
    return press.crushed;
}

// ---- A tick

static void wait_for(sc_world *world, const movers *all, sc_entity entity, sc_mover *mover,
                     sc_entity crushed) {
    place(world, all, entity, mover);
    SC_ITEMS(one, all->characters) {
        *sc_get(world, one->entity, sc_character) = one->character;
        *sc_get(world, one->entity, sc_transform) = one->transform;
    }
    if (!mover->blocked) sc_send(world, sc_crush, entity, crushed);
    mover->blocked = true;
}

// Gives the mover's proxies their kinematic velocity. It adds, because a door on a lift is moved by both.
static void add_velocities(sc_physics_scene *scene, movers *all) {
    SC_ITEMS(part, all->parts) {
        sc_proxy *proxy = &scene->entries.items[part->entity.index].proxy;
        sc_pose after = proxy->shape.pose;
        proxy->velocity =
            sc_along(proxy->velocity, sc_minus(after.position, part->before.position), 1 / SC_TICK);
        proxy->spin = sc_along(proxy->spin, turn_between(part->before.rotation, after.rotation), 1 / SC_TICK);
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
        place_on_route(world, entity, mover);
    }
    anchor_route(world, entity, mover);

    list_parts(world, all, entity);
    sc_mover after = advanced(world, *mover, SC_TICK);
    place(world, all, entity, &after);
    all->characters.count = 0;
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
        sc_proxy *proxy = &scene->entries.items[*index].proxy;
        proxy->velocity = proxy->spin = sc_splat(0);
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
    SC_RELEASE(all->parts);
    SC_RELEASE(all->nearby);
    SC_RELEASE(all->characters);
    free(all);
}

const sc_store sc_movers_store = {.name = "movers", .create = create, .destroy = destroy};
