// Seats: players who join and leave, and finding a place beside another player for one who arrives.
#include "gameplay/flow/seats.h"

#include "gameplay/parts.h"

#include <scoria/internal/seats.h>

static const float ELBOW_ROOM = 0.4f;   // metres between two players who are put side by side
static const float DEEPEST_FLOOR = 3;   // metres below the other player, who may be in the middle of a jump
static const float LEVEL_ENOUGH = 0.7f; // the least upward part of a floor's normal: 45 degrees
static const float ABOVE_FLOOR = 0.3f;  // metres of bumps that do not count as being in the way
enum { RINGS = 3, PLACES_A_RING = 8 };

typedef struct sc_seats {
    uint32_t taken, left;
} sc_seats;
SC_TYPE(sc_seats, "What players' joining and leaving has changed", //
        SC_FIELD(taken, "A bit for each seat that was last taken, from player 1"),
        SC_FIELD(left, "A bit for each seat that was last left"));

SC_TYPE(sc_join_request, "A player asks to join or to leave", //
        SC_FIELD(player, "Which, from 1", .initial = {2}), SC_FIELD(leaves, "It leaves"));
SC_TYPE(sc_join, "A player has come into the game", //
        SC_FIELD(entity, "The player"), SC_FIELD(player, "Its index"));
SC_TYPE(sc_depart, "A player has left the game", //
        SC_FIELD(entity, "The player"), SC_FIELD(player, "Its index"));

// The player with the lowest index, other than `except`. The living come before the dead.
static sc_entity leader_of(const sc_world *world, sc_entity except) {
    sc_entity leader = SC_NO_ENTITY;
    int64_t best = INT64_MAX;
    SC_EACH(world, entity, &sc_player_type) {
        int64_t rank = sc_read(world, entity, sc_player)->index;
        if (!sc_is_alive(world, entity)) rank += INT32_MAX;
        if (rank >= best || sc_same(entity, except)) continue;
        leader = entity;
        best = rank;
    }
    return leader;
}

// ---- A place beside another player

// The upright cylinder that a player needs.
typedef struct figure {
    sc_entity entity;
    float radius, height;
} figure;

static figure figure_of(const sc_world *world, sc_entity entity) {
    const sc_character *character = sc_read(world, entity, sc_character);
    if (character) return (figure){entity, character->radius, character->height};
    sc_bounds bounds = sc_family_bounds(world, entity);
    sc_vec3 half = sc_bounds_are_empty(bounds) ? sc_splat(1) : sc_bounds_half_size(bounds);
    return (figure){entity, sc_max(half.x, half.y), 2 * half.z};
}

static sc_vec3 feet_of(const sc_world *world, sc_entity player) {
    return sc_along(sc_pose_of(world, player).position, SC_DOWN, sc_read(world, player, sc_player)->lift);
}

// Players are left out, since the physics has yet to hear of those that were just moved.
static bool is_in_the_way(void *context, const sc_world *world, sc_entity collider) {
    (void)context;
    if (sc_nearest_with(world, collider, &sc_player_type).generation) return false;
    return !sc_has(world, collider, sc_trigger) || sc_has(world, collider, sc_exit) ||
           sc_has(world, collider, sc_hazard);
}

static bool has_room(const sc_world *world, figure who, sc_vec3 feet) {
    SC_EACH(world, other, &sc_player_type) {
        if (sc_same(other, who.entity)) continue;
        if (sc_distance(feet_of(world, other), feet) < who.radius + figure_of(world, other).radius)
            return false;
    }
    sc_vec3 half = sc_v3(who.radius, who.radius, sc_max(who.height - ABOVE_FLOOR, 0) / 2);
    sc_shape box = sc_box_shape((sc_pose){sc_along(feet, SC_UP, ABOVE_FLOOR + half.z), SC_NO_ROTATION}, half);
    const sc_query_filter filter = {.roles = SC_ROLES_SOLID | SC_ROLE_TRIGGER, .accept = is_in_the_way};
    return sc_overlap(world, &box, &filter, NULL, 0) == 0;
}

static bool drop_to_floor(const sc_world *world, figure who, sc_vec3 *feet) {
    sc_ray down = {sc_along(*feet, SC_UP, who.height / 2), SC_DOWN, who.height / 2 + DEEPEST_FLOOR};
    sc_query_hit floor;
    if (!sc_raycast(world, down, &(sc_query_filter){.accept = is_in_the_way}, &floor)) return false;
    *feet = floor.point;
    return floor.normal.z >= LEVEL_ENOUGH &&
           !sc_nearest_with(world, floor.entity, &sc_hazard_type).generation;
}

// Tries rings of places round `center`, which must be in sight of it: to the sides first, and in front last.
static bool find_place(const sc_world *world, figure who, sc_pose center, bool needs_floor, sc_vec3 *place) {
    static const float TURNS[PLACES_A_RING] = {-90, 90, -135, 135, 180, -45, 45, 0}; // degrees
    const sc_vec3 up = sc_scaled(SC_UP, who.height / 2);
    for (int ring = 1; ring <= RINGS; ring++) {
        for (int i = 0; i < PLACES_A_RING; i++) {
            sc_vec3 way = sc_heading(sc_yaw_faced(center.rotation) + sc_radians(TURNS[i]), 0);
            sc_vec3 feet = sc_along(center.position, way, (float)ring * (2 * who.radius + ELBOW_ROOM));
            if (!sc_in_sight(world, sc_plus(center.position, up), sc_plus(feet, up), who.entity, who.entity))
                continue;
            if ((needs_floor && !drop_to_floor(world, who, &feet)) || !has_room(world, who, feet)) continue;
            *place = feet;
            return true;
        }
    }
    return false;
}

// The player's spawn goes beside the leader's too, which may be a checkpoint.
static void put_beside(sc_world *world, sc_entity entity, sc_entity leader) {
    const sc_player lead = *sc_read(world, leader, sc_player);
    const sc_pose here = {feet_of(world, leader),
                          sc_facing(sc_yaw_faced(sc_pose_of(world, leader).rotation))};
    const sc_pose home = {sc_along(lead.spawn, SC_DOWN, lead.lift), lead.spawn_rotation};
    const figure who = figure_of(world, entity);

    sc_vec3 spawn = home.position, place = here.position;
    bool has_home = find_place(world, who, home, true, &spawn);
    if (!find_place(world, who, here, true, &place)) {
        if (has_home) place = spawn;
        if (!has_home) find_place(world, who, here, false, &place);
    }
    sc_player *player = sc_get(world, entity, sc_player);
    player->spawn = sc_along(spawn, SC_UP, player->lift);
    player->spawn_rotation = home.rotation;
    sc_teleport(world, entity, (sc_pose){sc_along(place, SC_UP, player->lift), here.rotation});
}

static void look_like(sc_world *world, int32_t player, sc_entity leader) {
    sc_command command = sc_command_of(world, player);
    command.yaw = sc_degrees(sc_yaw_faced(sc_pose_of(world, leader).rotation));
    command.pitch = sc_command_of(world, sc_read(world, leader, sc_player)->index).pitch;
    sc_set_command(world, player, command);
}

void sc_gather_players(sc_world *world) {
    if (sc_count(world, &sc_player_type) < 2) return;
    sc_update_colliders(world);
    const sc_entity leader = leader_of(world, SC_NO_ENTITY);
    SC_EACH(world, entity, &sc_player_type) {
        if (sc_same(entity, leader)) continue;
        put_beside(world, entity, leader);
        look_like(world, sc_read(world, entity, sc_player)->index, leader);
    }
}

// ---- Taking and leaving seats

static sc_entity occupant_of(const sc_world *world, int32_t player) {
    SC_EACH_EVEN_DISABLED(world, entity, &sc_player_type) {
        if (sc_read(world, entity, sc_player)->index == player && !sc_in_prefab(world, entity)) return entity;
    }
    return SC_NO_ENTITY;
}

// The copy is made from the level's start, so it has none of the wounds or loot of the player it resembles.
static sc_entity copy_first_player(sc_world *world, int32_t player) {
    const sc_world *start = sc_world_at_start(world);
    if (!start || !leader_of(start, SC_NO_ENTITY).generation) start = world;
    const sc_entity original = leader_of(start, SC_NO_ENTITY), leader = leader_of(world, SC_NO_ENTITY);
    if (!original.generation) return SC_NO_ENTITY;

    sc_update_colliders(world);
    sc_entity copy = sc_instantiate_from(world, start, original, sc_pose_of(start, original));
    sc_get(world, copy, sc_player)->index = player;
    if (leader.generation) put_beside(world, copy, leader);
    return copy;
}

void sc_give_first_view(sc_world *world, int32_t player) {
    if (sc_has_command(world, player)) return;
    sc_entity leader = leader_of(world, SC_NO_ENTITY);
    if (leader.generation) look_like(world, player, leader);
}

static uint32_t bit_of(int32_t player) { return 1u << (player - 1); }

bool sc_has_left(const sc_world *world, int32_t player) {
    const sc_seats *seats = sc_read(world, SC_WORLD_ENTITY, sc_seats);
    return seats && player >= 1 && player <= SC_MOST_PLAYERS && seats->left & bit_of(player);
}

static sc_entity take_seat(sc_world *world, int32_t player) {
    sc_seats *seats = sc_singleton(world, sc_seats);
    seats->taken |= bit_of(player);
    seats->left &= ~bit_of(player);
    sc_give_first_view(world, player);
    sc_entity entity = occupant_of(world, player);
    if (!entity.generation) return copy_first_player(world, player);
    sc_set_enabled(world, entity, true);
    return entity;
}

// Returns the entity that has left, or none if the seat was empty.
static sc_entity leave_seat(sc_world *world, int32_t player) {
    sc_seats *seats = sc_singleton(world, sc_seats);
    seats->left |= bit_of(player);
    seats->taken &= ~bit_of(player);
    sc_entity entity = sc_find_player(world, player);
    if (!entity.generation) return entity;

    // An item must stay in play, since it may be a key. Over a pit it goes to the player's spawn.
    sc_put_down(world, entity);
    sc_entity item = sc_item_of(world, entity);
    if (item.generation) {
        sc_release_item(world, item);
        sc_stand_item(world, item, (sc_pose){sc_read(world, entity, sc_player)->spawn, SC_NO_ROTATION});
    }
    // Others may need its place in a vehicle. With no room to get out, the player comes back at its spawn.
    if (sc_has(world, entity, sc_seated) && !sc_get_out(world, entity)) {
        const sc_player *rider = sc_read(world, entity, sc_player);
        sc_teleport(world, entity, (sc_pose){rider->spawn, rider->spawn_rotation});
        sc_remove(world, entity, sc_seated);
    }
    sc_let_go_of_controls(world, player);
    sc_set_enabled(world, entity, false);
    return entity;
}

void sc_vacate_seats(sc_world *world) {
    for (int32_t player = 2; player <= SC_MOST_PLAYERS; player++) leave_seat(world, player);
}

void sc_run_join_requests(sc_world *world) {
    SC_EVENTS(world, request, sc_join_request) {
        const int32_t player = request->player;
        if (player < 1 || player > SC_MOST_PLAYERS) {
            sc_warn(sc_world_warnings(world), "player", "", "player %d cannot join: the seats are 1 to %d",
                    player, SC_MOST_PLAYERS);
            continue;
        }
        sc_entity entity = request->leaves ? leave_seat(world, player) : take_seat(world, player);
        if (entity.generation && request->leaves) sc_send(world, sc_depart, entity, player);
        if (entity.generation && !request->leaves) sc_send(world, sc_join, entity, player);
    }
}

void sc_carry_over_seats(sc_world *to, const sc_world *from, bool all) {
    const sc_seats *kept = sc_read(from, SC_WORLD_ENTITY, sc_seats);
    const sc_seats seats = kept ? *kept : (sc_seats){0};
    for (int32_t player = 1; player <= SC_MOST_PLAYERS; player++) {
        bool lacks_seat =
            all && sc_find_player(from, player).generation && !occupant_of(to, player).generation;
        if (seats.taken & bit_of(player) || lacks_seat) take_seat(to, player);
    }
    for (int32_t player = 1; player <= SC_MOST_PLAYERS; player++) {
        if (seats.left & bit_of(player)) leave_seat(to, player);
    }
}
