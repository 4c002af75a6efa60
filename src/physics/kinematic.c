// Kinematic motion: takes a family of colliders along its path for a tick, with the characters that it
// carries or pushes. It stops short at a body that cannot give way. If a character has nowhere to go, the
// whole move is undone.
#include "physics/kinematic.h"
#include "base/sort.h"
#include "physics/character/character.h"
#include "physics/character/controller.h"
#include "physics/scene/state.h"

#define SHORTEST_JUMP 0.05f // m: a smaller gap in a path is taken for motion
#define JUMP_SHARE 0.9f     // of a tick's travel: with more than this in one short moment, the path has a gap

enum { MOST_SUBSTEPS = 64, JUMP_HALVINGS = 4, FIRST_SCRATCH = 1024 };

SC_TAG(sc_keyframed, "A clip moves it, so its colliders are kinematic. The engine adds this");

// A collider that goes with the family, and where it was.
typedef struct kinematic_part {
    sc_entity entity, owner;
    sc_pose before;
    sc_bounds bounds;
} kinematic_part;

// A character that the family may touch, as it was before the move.
typedef struct saved_character {
    sc_entity entity;
    sc_character character;
    sc_transform transform;
} saved_character;

// None of this is state.
typedef struct kinematics {
    sc_world *world;
    void (*drive_keyframed)(sc_world *world);
    SC_ARRAY(uint32_t) moving; // the indices of proxies that have a velocity
    sc_taut_joints taut;
    bool knows_taut; // in this tick

    // For one move.
    const sc_kinematic_path *path;
    SC_ARRAY(kinematic_part) parts;
    sc_words nearby;
    SC_ARRAY(saved_character) characters;
} kinematics;

static kinematics *kinematics_of(const sc_world *world) { return sc_store_of(world, &sc_kinematics_store); }

// NULL if the collider has gone, as when a clip has scaled it to nothing.
static const sc_proxy *proxy_of(const kinematics *all, const kinematic_part *part) {
    return sc_proxy_of(sc_physics_scene_of(all->world), part->entity.index);
}

static void list_parts(kinematics *all) {
    const sc_physics_scene *scene = sc_physics_scene_of(all->world);
    all->parts.count = 0;
    SC_FAMILY(all->world, member, all->path->root) {
        const sc_proxy *proxy = sc_proxy_of(scene, member.index);
        if (proxy && proxy->role == SC_ROLE_MOVER)
            SC_PUSH(all->parts, (kinematic_part){member, proxy->owner, proxy->shape.pose, proxy->bounds});
    }
}

static void place(const kinematics *all, float share) {
    all->path->place(all->path->context, share);
    SC_ITEMS(part, all->parts) {
        sc_scene_follow(sc_scene_to_change(all->world), all->world, part->entity.index,
                        sc_read(all->world, part->entity, sc_transform));
    }
}

// The farthest that turning has taken any point of a part.
static float swing_of(const kinematic_part *part, const sc_proxy *proxy) {
    float arm = sc_distance(sc_bounds_center(proxy->bounds), proxy->shape.pose.position) +
                sc_length(sc_bounds_half_size(proxy->bounds));
    return arm * sc_length(sc_turn_between(part->before.rotation, proxy->shape.pose.rotation));
}

static float travel_of(const kinematic_part *part, const sc_proxy *proxy) {
    return sc_distance(part->before.position, proxy->shape.pose.position) + swing_of(part, proxy);
}

static float farthest_travel(const kinematics *all) {
    float farthest = 0;
    SC_ITEMS(part, all->parts) {
        const sc_proxy *proxy = proxy_of(all, part);
        if (proxy) farthest = sc_max(farthest, travel_of(part, proxy));
    }
    return farthest;
}

static bool has_changed(const kinematics *all) {
    SC_ITEMS(part, all->parts) {
        const sc_proxy *proxy = proxy_of(all, part);
        if (proxy && (!sc_same_pose(part->before, proxy->shape.pose) ||
                      !sc_vec3_equal(part->bounds.max, proxy->bounds.max)))
            return true;
    }
    return false;
}

// Whether nearly all of the tick's travel lies in one short moment, which is found by halving. The family is
// at the end of its path before and after.
static bool jumps(const kinematics *all) {
    float whole = farthest_travel(all), early = 0, late = 1, travel_early = 0, travel_late = whole;
    if (whole < SHORTEST_JUMP) return false;
    for (int i = 0; i < JUMP_HALVINGS && travel_late - travel_early > JUMP_SHARE * whole; i++) {
        float middle = (early + late) / 2;
        place(all, middle);
        float travel = farthest_travel(all);
        if (travel - travel_early > travel_late - travel) {
            late = middle;
            travel_late = travel;
        } else {
            early = middle;
            travel_early = travel;
        }
    }
    place(all, 1);
    return travel_late - travel_early > JUMP_SHARE * whole;
}

// ---- Characters in the way

static bool note_nearby(void *context, const sc_proxy *proxy) {
    kinematics *all = context;
    SC_PUSH(all->nearby, proxy->entity.index);
    return true;
}

// With the family at the end of its move, lists the characters near its path.
static void list_characters(kinematics *all) {
    const float riding_height = 0.1f; // m: enough to take in whoever stands on it
    sc_world *world = all->world;
    sc_bounds way = SC_NO_BOUNDS;
    SC_ITEMS(part, all->parts) {
        const sc_proxy *proxy = proxy_of(all, part);
        if (!proxy) continue;
        sc_bounds ends = sc_bounds_union(part->bounds, proxy->bounds);
        way = sc_bounds_union(way, sc_bounds_grown(ends, swing_of(part, proxy) + riding_height));
    }

    all->nearby.count = all->characters.count = 0;
    if (!sc_bounds_are_empty(way))
        sc_broad_phase_query(sc_physics_scene_of(world), way, SC_ROLE_CHARACTER, SC_ALL_LAYERS, note_nearby,
                             all);
    if (all->nearby.count == 0) return;
    SC_RESERVE(all->nearby, 2 * all->nearby.count);
    sc_sort_words(all->nearby.items, all->nearby.count, all->nearby.items + all->nearby.count);
    SC_ITEMS(index, all->nearby) {
        sc_entity entity = sc_entity_at(world, (uint32_t)*index);
        if (sc_has(world, entity, sc_parent) && !sc_read(world, entity, sc_parent)->loose) continue;
        if (sc_has(world, entity, sc_seated)) continue;
        SC_PUSH(all->characters, (saved_character){entity, *sc_read(world, entity, sc_character),
                                                   *sc_read(world, entity, sc_transform)});
    }
}

// After a jump, those who stood on the family stay where they are.
static void leave_riders_behind(kinematics *all) {
    list_characters(all);
    SC_ITEMS(one, all->characters) {
        const sc_proxy *ground = sc_ground_of(sc_physics_scene_of(all->world), &one->character);
        if (ground && ground->role == SC_ROLE_MOVER &&
            sc_is_within(all->world, ground->entity, all->path->root))
            sc_get(all->world, one->entity, sc_character)->memory.ground_pose = ground->shape.pose;
    }
}

// Returns false if a character has nowhere to go. A mover among the children is an owner of its own.
static bool clear_the_way(const kinematics *all, sc_kinematic_move *move) {
    sc_entity owner = SC_NO_ENTITY;
    SC_ITEMS(part, all->parts) {
        if (sc_same(part->owner, owner)) continue;
        owner = part->owner;
        SC_ITEMS(one, all->characters) {
            if (sc_make_way(all->world, one->entity, owner)) continue;
            *move = (sc_kinematic_move){0, one->entity, owner};
            return false;
        }
    }
    return true;
}

static void undo(const kinematics *all) {
    place(all, 0);
    SC_ITEMS(one, all->characters) {
        *sc_get(all->world, one->entity, sc_character) = one->character;
        *sc_get(all->world, one->entity, sc_transform) = one->transform;
    }
}

// Repeats the move in sub-steps, with the characters making way. In none does a collider move by more than
// half of anyone's radius, so none can pass through them.
static void move_among_characters(kinematics *all, sc_kinematic_move *move) {
    list_characters(all);
    if (all->characters.count == 0) return;
    float thinnest = SC_HUGE, share = move->share;
    int32_t first = 1;
    SC_ITEMS(one, all->characters) {
        thinnest = sc_min(thinnest, one->character.radius);
        if (sc_is_newly_placed(&one->character, &one->transform)) first = 0; // for it to find its ground
    }
    int32_t substeps = sc_ceil(sc_clamp(2 * farthest_travel(all) / thinnest, 1, MOST_SUBSTEPS));
    for (int32_t substep = first; substep <= substeps; substep++) {
        place(all, share * ((float)substep / (float)substeps));
        if (clear_the_way(all, move)) continue;
        undo(all);
        return;
    }
}

// ---- A move

// With the family at the end of its path, finds how far the bodies let it go. While it only squeezes one out
// of its way, it is not waiting.
static sc_kinematic_move move_among_bodies(kinematics *all) {
    sc_kinematic_move move = {.share = 1};
    SC_ITEMS(part, all->parts) {
        const sc_proxy *proxy = proxy_of(all, part);
        if (!proxy) continue;
        sc_jam jam = sc_find_jam(all->world, proxy, part->before, travel_of(part, proxy),
                                 all->path->is_waiting, &all->nearby);
        if (jam.share < move.share) move = (sc_kinematic_move){jam.share, jam.body, part->owner};
    }
    if (move.share > 0 && !all->path->is_waiting) move.crushed = SC_NO_ENTITY;
    if (move.share < 1) place(all, move.share);
    return move;
}

static sc_entity caught_body(kinematics *all) {
    if (!all->knows_taut) sc_list_taut_joints(all->world, &all->taut);
    all->knows_taut = true;
    return sc_find_caught_body(all->world, &all->taut, all->path->root, all->path->is_waiting);
}

// Gives the proxies their kinematic velocity. It adds, because a door on a lift is moved by both.
static void add_velocities(kinematics *all) {
    SC_ITEMS(part, all->parts) {
        sc_proxy *proxy = &sc_scene_to_change(all->world)->entries.items[part->entity.index].proxy;
        sc_pose after = proxy->shape.pose;
        if (sc_same_pose(part->before, after)) continue;
        proxy->velocity =
            sc_along(proxy->velocity, sc_minus(after.position, part->before.position), 1 / SC_TICK);
        proxy->spin =
            sc_along(proxy->spin, sc_turn_between(part->before.rotation, after.rotation), 1 / SC_TICK);
        SC_PUSH(all->moving, part->entity.index);
    }
}

sc_kinematic_move sc_move_kinematic(sc_world *world, const sc_kinematic_path *path) {
    kinematics *all = kinematics_of(world);
    all->path = path;
    list_parts(all);
    place(all, 1);
    sc_entity caught = caught_body(all);
    if (caught.generation) {
        place(all, 0);
        return (sc_kinematic_move){0, caught, path->root};
    }
    if (!has_changed(all)) return (sc_kinematic_move){.share = 1};
    if (path->may_jump && jumps(all)) {
        leave_riders_behind(all);
        return (sc_kinematic_move){.share = 1};
    }
    sc_kinematic_move move = move_among_bodies(all);
    if (move.share > 0) move_among_characters(all, &move);
    if (move.share > 0) add_velocities(all);
    return move;
}

void sc_begin_kinematics(sc_world *world) {
    kinematics *all = kinematics_of(world);
    SC_ITEMS(index, all->moving) {
        sc_proxy *proxy = &sc_scene_to_change(world)->entries.items[*index].proxy;
        proxy->velocity = proxy->spin = sc_splat(0);
    }
    all->moving.count = 0;
    all->knows_taut = false;
}

void sc_set_keyframe_driver(sc_world *world, void (*drive)(sc_world *world)) {
    kinematics_of(world)->drive_keyframed = drive;
}

void sc_drive_keyframed(sc_world *world) {
    const kinematics *all = kinematics_of(world);
    if (all->drive_keyframed) all->drive_keyframed(world);
}

// ---- The store

static void *create(sc_world *world) {
    kinematics *all = SC_NEW(kinematics, 1);
    all->world = world;
    SC_RESERVE(all->nearby, FIRST_SCRATCH);
    return all;
}

static void destroy(void *data) {
    kinematics *all = data;
    SC_RELEASE(all->moving);
    SC_RELEASE(all->taut);
    SC_RELEASE(all->parts);
    SC_RELEASE(all->nearby);
    SC_RELEASE(all->characters);
    free(all);
}

const sc_store sc_kinematics_store = {.name = "movers", .create = create, .destroy = destroy};
