// Dungeon generation: grows a plan of rooms from doorway to doorway, starts again if it runs into a dead end,
// and only then copies anything. The plan is in the start room's axes, where rooms joined at right angles
// have tight boxes.
#include "base/limits.h"
#include "base/memory.h"
#include "scene/scene.h"

#include <scoria/level.h>

#define TOUCHING 0.01f // metres that boxes may always overlap: rounding must not part flush rooms

enum { MOST_ROOMS = 1000, MOST_ATTEMPTS = 64 };

SC_TYPE(sc_doorway,
        "Where a prefab room joins another. Put it at the room's edge, with its front facing out", //
        SC_PROP(kind, "It joins only a doorway of the same kind"),                                 //
        SC_FIELD(joined, "The doorway on its other side"));

// A doorway of a room that can be copied.
typedef struct entrance {
    sc_entity room;
    sc_bounds bounds; // of the room, in its own axes
    sc_pose pose;     // likewise
    sc_name kind;
    uint32_t number; // among the room's doorways
} entrance;

// A doorway of a planned room.
typedef struct opening {
    uint32_t room, number;
    sc_pose pose;
    sc_name kind;
} opening;

typedef struct planned_room {
    sc_entity original, copy;
    sc_pose pose;
    sc_bounds bounds;
    uint32_t depth;    // how many rooms lie between it and the start
    uint32_t entrance; // the number of its doorway that joins `from`
    opening from;
} planned_room;

typedef SC_ARRAY(entrance) entrance_list;

typedef struct planner {
    sc_world *world;
    const sc_rooms_desc *desc;
    sc_random random;
    entrance_list entrances, last_entrances;
    SC_ARRAY(planned_room) rooms;
    SC_ARRAY(opening) open, blocked;
} planner;

static sc_pose pose_within(const sc_world *world, sc_entity room, sc_entity member) {
    return sc_pose_to_local(sc_pose_of(world, room), sc_pose_of(world, member));
}

static sc_entity doorway_of(const sc_world *world, sc_entity room, uint32_t number) {
    SC_FAMILY(world, member, room) {
        if (sc_has(world, member, sc_doorway) && number-- == 0) return member;
    }
    return SC_NO_ENTITY;
}

static sc_bounds own_bounds(const sc_world *world, sc_entity room) {
    return sc_family_bounds_from(world, room, sc_pose_of(world, room));
}

static bool check_room(const sc_world *world, sc_entity room, sc_error *error) {
    if (!sc_exists(world, room)) return sc_fail(error, "one of the rooms does not exist");
    if (!doorway_of(world, room, 0).generation)
        return sc_fail(error, "room \"%s\" has no doorway", sc_name_of(world, room));
    return !sc_bounds_are_empty(own_bounds(world, room)) ||
           sc_fail(error, "room \"%s\" has no mesh", sc_name_of(world, room));
}

static bool list_entrances(const sc_world *world, sc_entity room, entrance_list *list, sc_error *error) {
    if (!check_room(world, room, error)) return false;
    entrance way = {.room = room, .bounds = own_bounds(world, room)};
    for (sc_entity doorway; (doorway = doorway_of(world, room, way.number)).generation; way.number++) {
        way.pose = pose_within(world, room, doorway);
        way.kind = sc_read(world, doorway, sc_doorway)->kind;
        SC_PUSH(*list, way);
    }
    return true;
}

static void add_room(planner *plan, planned_room room) {
    uint32_t number = 0;
    SC_FAMILY(plan->world, member, room.original) {
        const sc_doorway *doorway = sc_read(plan->world, member, sc_doorway);
        if (!doorway) continue;
        sc_pose pose = sc_pose_to_world(room.pose, pose_within(plan->world, room.original, member));
        if (number != room.entrance)
            SC_PUSH(plan->open, (opening){plan->rooms.count, number, pose, doorway->kind});
        number++;
    }
    SC_PUSH(plan->rooms, room);
}

static bool try_entrance(planner *plan, opening from, const entrance *way) {
    if (!sc_same_name(from.kind, way->kind)) return false;
    float turn = sc_yaw_faced(from.pose.rotation) + SC_PI - sc_yaw_faced(way->pose.rotation);
    sc_pose pose = {.rotation = sc_quat_about(SC_UP, turn)};
    pose.position = sc_minus(from.pose.position, sc_rotate(pose.rotation, way->pose.position));

    // Only the sides give way, since a room may be no more than a flat floor.
    sc_bounds bounds = sc_bounds_placed(way->bounds, sc_affine_from(pose, sc_splat(1)));
    float slack = plan->desc->overlap + TOUCHING;
    sc_bounds core = {sc_plus(bounds.min, sc_v3(slack, slack, 0)),
                      sc_minus(bounds.max, sc_v3(slack, slack, 0))};
    SC_ITEMS(other, plan->rooms) {
        if (sc_bounds_overlap(core, other->bounds)) return false;
    }
    uint32_t depth = plan->rooms.items[from.room].depth + 1;
    add_room(plan, (planned_room){way->room, SC_NO_ENTITY, pose, bounds, depth, way->number, from});
    return true;
}

// Tries the entrances in random order, and joins the first room that fits to the opening.
static bool try_opening(planner *plan, uint32_t index, entrance_list *ways) {
    opening from = plan->open.items[index];
    plan->open.items[index] = SC_LAST(plan->open);
    plan->open.count--;
    for (uint32_t i = 0; i < ways->count; i++) {
        uint32_t pick = i + sc_random_below(&plan->random, ways->count - i);
        SC_SWAP(ways->items[i], ways->items[pick]);
        if (try_entrance(plan, from, &ways->items[i])) return true;
    }
    SC_PUSH(plan->blocked, from);
    return false;
}

// One of the openings farthest from the start, each as likely as another.
static uint32_t deepest_opening(planner *plan) {
    uint32_t chosen = 0, deepest = 0, ties = 0;
    for (uint32_t i = 0; i < plan->open.count; i++) {
        uint32_t depth = plan->rooms.items[plan->open.items[i].room].depth;
        if (depth < deepest) continue;
        ties = depth > deepest ? 1 : ties + 1;
        deepest = depth;
        if (sc_random_below(&plan->random, ties) == 0) chosen = i;
    }
    return chosen;
}

static bool attempt(planner *plan) {
    const sc_rooms_desc *desc = plan->desc;
    plan->rooms.count = plan->open.count = plan->blocked.count = 0;
    add_room(plan, (planned_room){desc->start, desc->start, SC_NO_POSE, own_bounds(plan->world, desc->start),
                                  .entrance = UINT32_MAX});
    while (plan->rooms.count <= desc->count) {
        if (plan->open.count == 0) return false;
        bool branches = sc_random_chance(&plan->random, desc->branching);
        uint32_t index = branches ? sc_random_below(&plan->random, plan->open.count) : deepest_opening(plan);
        try_opening(plan, index, &plan->entrances);
    }
    if (!desc->last.generation) return true;

    SC_ITEMS(blocked, plan->blocked) SC_PUSH(plan->open, *blocked); // it may fit where the others did not
    plan->blocked.count = 0;
    while (plan->open.count > 0) {
        if (try_opening(plan, deepest_opening(plan), &plan->last_entrances)) return true;
    }
    return false;
}

static void place_room(planner *plan, planned_room *room, sc_pose origin) {
    sc_world *world = plan->world;
    room->copy = sc_instantiate(world, room->original, sc_pose_to_world(origin, room->pose));
    sc_entity inner = doorway_of(world, room->copy, room->entrance);
    sc_entity outer = doorway_of(world, plan->rooms.items[room->from.room].copy, room->from.number);
    sc_get(world, inner, sc_doorway)->joined = outer;
    sc_get(world, outer, sc_doorway)->joined = inner;

    sc_level *level = sc_singleton(world, sc_level);
    sc_bounds bounds =
        sc_bounds_union((sc_bounds){level->lowest, level->highest}, sc_family_bounds(world, room->copy));
    level->lowest = bounds.min;
    level->highest = bounds.max;
}

static void build(planner *plan) {
    sc_pose origin = sc_pose_of(plan->world, plan->desc->start);
    for (uint32_t i = 1; i < plan->rooms.count; i++) place_room(plan, &plan->rooms.items[i], origin);
    if (!plan->desc->plug.generation) return;
    SC_ITEMS(blocked, plan->blocked) SC_PUSH(plan->open, *blocked);
    SC_ITEMS(unused, plan->open)
        sc_instantiate(plan->world, plan->desc->plug, sc_pose_to_world(origin, unused->pose));
}

static uint64_t objects_in(const sc_world *world, sc_entity room) {
    uint64_t count = 0;
    SC_FAMILY(world, member, room) count++;
    return count;
}

// Checks the object limit as if every room were the largest, so that planning need not start.
static bool is_within_limits(const planner *plan, sc_error *error) {
    uint64_t objects = 0;
    for (uint32_t i = 0; i < plan->desc->room_count; i++) {
        uint64_t if_all_were_this = plan->desc->count * objects_in(plan->world, plan->desc->rooms[i]);
        objects = SC_MAX(objects, if_all_were_this);
    }
    return objects <= SC_MOST_OBJECTS ||
           sc_fail(error, "the rooms may come to over the limit of %d objects", SC_MOST_OBJECTS);
}

static bool make_plan(planner *plan, sc_error *error) {
    const sc_rooms_desc *desc = plan->desc;
    if (desc->count > MOST_ROOMS)
        return sc_fail(error, "%u rooms is over the limit of %d", desc->count, MOST_ROOMS);
    if (!is_within_limits(plan, error) || !check_room(plan->world, desc->start, error)) return false;
    for (uint32_t i = 0; i < desc->room_count; i++) {
        if (!list_entrances(plan->world, desc->rooms[i], &plan->entrances, error)) return false;
    }
    if (desc->last.generation && !list_entrances(plan->world, desc->last, &plan->last_entrances, error))
        return false;

    for (int i = 0; i < MOST_ATTEMPTS; i++) {
        if (attempt(plan)) return true;
    }
    return sc_fail(
        error, "%u rooms do not fit together; check that each doorway is at its room's edge and faces out",
        desc->count);
}

bool sc_place_rooms(sc_world *world, const sc_rooms_desc *desc, sc_error *error) {
    planner plan = {.world = world, .desc = desc, .random = sc_random_seeded(desc->seed)};
    bool planned = make_plan(&plan, error);
    if (planned) build(&plan);
    SC_RELEASE(plan.entrances);
    SC_RELEASE(plan.last_entrances);
    SC_RELEASE(plan.rooms);
    SC_RELEASE(plan.open);
    SC_RELEASE(plan.blocked);
    return planned;
}
