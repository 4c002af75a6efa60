// Weapons: cooldown, wind-up and ammunition, and melee, hitscan and projectile attacks.
#include "animation/ragdoll.h"
#include "gameplay/parts.h"

#define FOLLOW_THROUGH 0.3f // seconds after a strike for which a player still faces that way

SC_TYPE(sc_weapon,
        "Attacks at a player's button, by itself, or on `attack`. It goes on the wielder or a child", //
        SC_PROP(kind, "How it strikes", .choices = SC_CHOICES("melee", "hitscan", "projectile")),
        SC_PROP(damage, "Of each blow or shot", .initial = {10}, .range = {0, 1e30}),
        SC_PROP(knockback, "The push that it gives, in m/s"),
        SC_PROP(range, "Metres from its wielder's surface; 0 is 2 for melee and otherwise 100",
                .range = {0, 1e5}),
        SC_PROP(arc, "Degrees that a melee attack covers", .initial = {120}, .range = {0, 360}),
        SC_PROP(spread, "Degrees by which a shot may stray", .range = {0, 180}),
        SC_PROP(pellets, "Shots in one attack", .initial = {1}, .range = {1, 1000}),
        SC_PROP(cooldown, "Seconds from one attack to the next", .initial = {0.5},
                .range = {0, SC_MOST_SECONDS}),
        SC_PROP(windup, "Seconds from the start of an attack until it strikes",
                .range = {0, SC_MOST_SECONDS}),
        SC_PROP(ammo, "Attacks left; -1 is endless", .initial = {-1}, .range = {-1, 1e9}),
        SC_PROP(max_ammo, "The most that pick-ups fill it to; -1 is any number", .initial = {-1},
                .range = {-1, 1e9}),
        SC_PROP(projectile, "The prefab that it throws"),
        SC_PROP(speed, "Of what it throws, in m/s", .initial = {20}, .range = {0, 1e5}),
        SC_PROP(button, "The action with which a player attacks", .initial_text = "fire"),
        SC_PROP(target,
                "A name or pattern: it attacks the nearest such thing with health, when in range and sight"),
        SC_FIELD(cooldown_left, "Ticks until it can attack"), SC_FIELD(windup_left, "Ticks until it strikes"),
        SC_FIELD(direction, "Of the latest attack"), SC_FIELD(foe, "The nearest of its targets"));

SC_TYPE(sc_fire, "An attack begins", //
        SC_FIELD(entity, "The weapon"), SC_FIELD(other, "Its wielder"), SC_FIELD(origin, "Where from"),
        SC_FIELD(direction, "Which way"));

// The arc lies in the ground plane, so that it is no harder to hit what is short or tall.
static bool is_in_arc(const sc_weapon *weapon, sc_vec3 offset) {
    sc_vec3 ahead = sc_normalized(sc_flat(weapon->direction)), toward = sc_normalized(sc_flat(offset));
    if (sc_vec3_equal(toward, sc_splat(0)) || weapon->arc >= 360) return true;
    return sc_dot(ahead, toward) >= sc_cos(sc_radians(weapon->arc / 2));
}

static void swing(sc_world *world, const sc_weapon *weapon, sc_blow *blow, sc_vec3 origin, float range) {
    sc_touches victims;
    sc_find_victims(&victims, world, blow, origin, range);
    SC_ITEMS(victim, victims) {
        sc_vec3 offset = sc_minus(victim->point, origin);
        if (is_in_arc(weapon, offset)) sc_land_blow(world, blow, victim, sc_normalized(sc_flat(offset)));
    }
    sc_release_touches(&victims);
}

static void strike(sc_world *world, sc_entity entity, const sc_weapon *weapon) {
    sc_entity wielder = sc_wielder_of(world, entity);
    sc_blow blow = {wielder, wielder, weapon->kind == SC_WEAPON_MELEE ? "melee" : "shot", weapon->damage,
                    weapon->knockback};
    sc_vec3 origin = sc_origin_of_attack(world, entity);
    float range = sc_range_of(world, entity);
    if (weapon->kind == SC_WEAPON_MELEE) {
        swing(world, weapon, &blow, origin, range);
        return;
    }
    sc_query_filter filter = sc_filter_for(&blow);
    for (int32_t i = 0; i < weapon->pellets; i++) {
        sc_vec3 direction = sc_random_in_cone(sc_world_random(world), weapon->direction, weapon->spread);
        sc_query_hit hit;
        if (weapon->kind == SC_WEAPON_PROJECTILE) {
            sc_throw_projectile(world, entity, origin, direction);
        } else if (sc_raycast(world, (sc_ray){origin, direction, range}, &filter, &hit)) {
            sc_land_blow(world, &blow, &hit, direction);
        }
    }
}

static bool is_ready(const sc_weapon *weapon) {
    return weapon->cooldown_left == 0 && weapon->windup_left == 0 && weapon->ammo != 0;
}

static bool is_driven_by_game(const sc_world *world, sc_entity weapon) {
    const sc_character *character = sc_read(world, sc_wielder_of(world, weapon), sc_character);
    return character && character->ignores_commands;
}

// A player who faces its motion faces its attack instead while that lasts, unless it strikes all round. One
// that the game drives, as in a dodge, turns only as an attack starts, and is otherwise the game's to turn.
static void face_attack(sc_world *world, sc_entity entity, const sc_weapon *weapon) {
    float since_start = weapon->cooldown - (float)weapon->cooldown_left * SC_TICK;
    bool is_all_round = weapon->kind == SC_WEAPON_MELEE && weapon->arc >= 360;
    if (weapon->cooldown_left == 0 || since_start > weapon->windup + FOLLOW_THROUGH || is_all_round) return;

    sc_entity wielder = sc_wielder_of(world, entity);
    const sc_player *player = sc_read(world, wielder, sc_player);
    if (player && player->faces == SC_FACES_MOTION && player->turn > 0 &&
        sc_has(world, wielder, sc_character))
        sc_get(world, wielder, sc_transform)->rotation = sc_facing(sc_yaw_of(weapon->direction));
}

bool sc_attack(sc_world *world, sc_entity weapon, sc_vec3 direction) {
    sc_weapon *state = sc_get(world, weapon, sc_weapon);
    sc_entity wielder = sc_wielder_of(world, weapon);
    if (!state || !is_ready(state) || !sc_is_enabled(world, weapon) || !sc_is_alive(world, wielder) ||
        sc_is_down(world, wielder))
        return false;

    state->direction = sc_normalized(direction);
    if (sc_vec3_equal(state->direction, sc_splat(0))) state->direction = sc_aim_of(world, weapon);
    state->ammo -= state->ammo > 0;
    state->cooldown_left = SC_MAX(sc_ticks_in(state->cooldown), 1u);
    state->windup_left = sc_ticks_in(state->windup);
    sc_send(world, sc_fire, weapon, wielder, sc_origin_of_attack(world, weapon), state->direction);
    if (is_driven_by_game(world, weapon)) face_attack(world, weapon, state);
    if (state->windup_left == 0) strike(world, weapon, state);
    return true;
}

static bool is_button_held(const sc_world *world, sc_entity entity, const sc_weapon *weapon) {
    const sc_player *player = sc_read(world, sc_wielder_of(world, entity), sc_player);
    return player && weapon->button.hash && sc_held(world, player->index, sc_text(world, weapon->button));
}

static void attack_if_wanted(sc_world *world, sc_entity entity, const sc_weapon *weapon) {
    if (is_button_held(world, entity, weapon)) {
        sc_attack(world, entity, sc_splat(0));
    } else if (weapon->target.hash && weapon->foe.generation && sc_can_reach(world, entity, weapon->foe)) {
        sc_vec3 way = sc_minus(sc_middle_of(world, weapon->foe), sc_origin_of_attack(world, entity));
        sc_attack(world, entity, way);
    }
}

static void count_down(sc_world *world, sc_entity entity) {
    sc_weapon *weapon = sc_get(world, entity, sc_weapon);
    weapon->cooldown_left -= weapon->cooldown_left > 0;
    if (weapon->windup_left > 0 && --weapon->windup_left == 0 &&
        sc_is_alive(world, sc_wielder_of(world, entity)))
        strike(world, entity, weapon);
}

void sc_run_weapons(sc_world *world) {
    SC_EACH(world, entity, &sc_weapon_type) {
        const sc_weapon *weapon = sc_read(world, entity, sc_weapon);
        if (weapon->cooldown_left > 0 || weapon->windup_left > 0) count_down(world, entity);
        if (is_ready(weapon)) attack_if_wanted(world, entity, weapon);
        if (weapon->cooldown_left > 0 && !is_driven_by_game(world, entity))
            face_attack(world, entity, weapon);
    }
}
