// What a hero does beyond the engine's own walking, attacking and locking on.
#include "delver.h"

#define ROLL_SECONDS 0.5f
#define SAFE_SECONDS 0.4f // of those, in which nothing hurts
#define HIT_STOP 0.05f    // seconds
#define KILL_STOP 0.11f

SC_TYPE(hero, "A player who has a name, and can roll", //
        SC_FIELD(name, "As typed", .initial_text = "Wren"), SC_FIELD(swings, "How often it has attacked"),
        SC_FIELD(roll_left, "Ticks until its roll ends"));
SC_TYPE(christen, "A player has typed a name", //
        SC_FIELD(player, "Who", .initial = {1}), SC_FIELD(name, "The name"));

// knight.glb has a part for each colour, and each player hides the other three.
static const struct {
    const char *name, *hidden;
} LIVERIES[MOST_HEROES] = {
    {"Wren", "Blue, Green, Gold"},
    {"Bram", "Red, Green, Gold"},
    {"Ivy", "Red, Blue, Gold"},
    {"Odo", "Red, Blue, Green"},
};

int32_t player_of(const sc_world *world, sc_entity entity) {
    const sc_player *player = sc_read(world, entity, sc_player);
    return player ? player->index : 0;
}

void greet_heroes(sc_world *world) {
    SC_EACH(world, entity, &sc_player_type) {
        if (sc_has(world, entity, hero)) continue;
        int32_t livery = (player_of(world, entity) - 1) % MOST_HEROES;
        sc_add(world, entity, hero)->name = sc_intern(world, LIVERIES[livery].name);
        sc_add(world, entity, sc_costume)->hide = sc_intern(world, LIVERIES[livery].hidden);
    }
    SC_EVENTS(world, typed, christen) {
        struct hero *hero = sc_get(world, sc_find_player(world, typed->player), hero);
        if (hero && *sc_text(world, typed->name)) hero->name = typed->name;
    }
}

// The clip's root motion does the moving, the way that the hero was walking or else facing.
static void start_roll(sc_world *world, sc_entity entity, sc_character *character) {
    sc_pose pose = sc_pose_of(world, entity);
    if (sc_length(character->wish) > 0) pose.rotation = sc_facing(sc_yaw_of(character->wish));
    sc_set_pose(world, entity, pose);
    sc_play_once(world, entity, "Roll");
    character->ignores_commands = true;
    sc_get(world, entity, hero)->roll_left = sc_ticks_in(ROLL_SECONDS);
    sc_get(world, entity, sc_weapon)->cooldown_left = sc_ticks_in(ROLL_SECONDS);
    sc_get(world, entity, sc_health)->grace_left = sc_ticks_in(SAFE_SECONDS);
}

void dodge(sc_world *world) {
    SC_EACH(world, entity, &hero_type, &sc_character_type) {
        struct hero *hero = sc_get(world, entity, hero);
        sc_character *character = sc_get(world, entity, sc_character);
        bool is_alive = sc_is_alive(world, entity);
        bool is_afoot = character->grounded && !character->crouching && !sc_has(world, entity, sc_seated);
        if (hero->roll_left > 0) {
            if (--hero->roll_left == 0 && is_alive) character->ignores_commands = false;
        } else if (is_alive && is_afoot && sc_pressed(world, player_of(world, entity), "dodge")) {
            start_roll(world, entity, character);
        }
    }
}

// Three swings take turns, and the world stands still for a moment when one lands.
void follow_blows(sc_world *world) {
    static const char *const SWINGS[] = {"Slash", "Sweep", "Chop"};
    SC_EVENTS(world, fire, sc_fire) {
        struct hero *hero = sc_get(world, fire->entity, hero);
        sc_animator *animator = sc_get(world, fire->entity, sc_animator);
        if (hero && animator) animator->attack = sc_intern(world, SWINGS[++hero->swings % SC_COUNT(SWINGS)]);
    }
    SC_EVENTS(world, damage, sc_damage) {
        if (sc_has(world, damage->other, hero) && sc_has(world, damage->entity, sc_agent))
            sc_slow_time(world, 0, sc_is_alive(world, damage->entity) ? HIT_STOP : KILL_STOP);
    }
}
