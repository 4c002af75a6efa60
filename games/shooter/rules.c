// The rules that the levels cannot state by themselves.
#include "shooter.h"

#include <string.h>

enum { MESSAGE_TICKS = 3 * SC_TICKS_PER_SECOND };
enum { SPARE_BULLETS = 5 }; // the pistol slowly refills to this, so that no fight is hopeless

SC_TYPE(message, "What the player is being told", //
        SC_FIELD(text, "The words"), SC_FIELD(ticks_left, "Until they go"));
SC_TYPE(new_game, "The player wants to start over", SC_FIELD(entity, "The player"));

sc_entity find_gun(const sc_world *world, bool in_hand) {
    SC_CHILDREN(world, child, sc_find_player(world, 1)) {
        if (sc_has(world, child, sc_weapon) && sc_is_enabled(world, child) == in_hand) return child;
    }
    return SC_NO_ENTITY;
}

bool is_shotgun(const sc_world *world, sc_entity gun) {
    return strcmp(sc_name_of(world, gun), "Shotgun") == 0;
}

static void swap_guns(sc_world *world) {
    sc_entity held = find_gun(world, true), other = find_gun(world, false);
    const sc_weapon *gun = sc_read(world, held, sc_weapon), *spare = sc_read(world, other, sc_weapon);
    if (!gun || !spare || spare->ammo == 0) return;

    bool is_spent = gun->ammo == 0 && gun->cooldown_left == 0;
    if (!is_spent && !sc_pressed(world, 1, "swap")) return;
    sc_set_enabled(world, held, false);
    sc_set_enabled(world, other, true);
}

static void refill_pistol(sc_world *world) {
    sc_weapon *pistol = sc_get(world, sc_find(world, "Pistol"), sc_weapon);
    if (pistol && pistol->ammo < SPARE_BULLETS) pistol->ammo++;
}

// A dead foe stays as a sprite, which can be walked over.
static void leave_corpses(sc_world *world) {
    SC_EVENTS(world, death, sc_death) {
        if (!sc_has(world, death->entity, sc_agent)) continue;
        sc_remove(world, death->entity, sc_agent);
        sc_remove(world, death->entity, sc_character);
    }
}

static void start_new_game(sc_world *world) {
    if (sc_state_of(world) != SC_STATE_WON) return;
    SC_EVENTS(world, chosen, new_game) {
        sc_change_level(world, &(sc_level_change){.level = FIRST_LEVEL,
                                                  .afresh = true}); // health and ammunition start afresh
    }
}

static void say(sc_world *world, const sc_call *call) {
    *sc_singleton(world, message) = (struct message){call->text, MESSAGE_TICKS};
}

static void age_message(sc_world *world) {
    struct message *message = sc_singleton(world, message);
    if (message->ticks_left > 0) message->ticks_left--;
}

const sc_part rules_part = {
    .name = "shooter",
    .types = SC_TYPES(&message_type),
    .events = SC_TYPES(&new_game_type),
    .systems = SC_SYSTEMS({.run = swap_guns}, {.run = refill_pistol, .interval = SC_TICKS_PER_SECOND},
                          {.run = leave_corpses}, {.run = start_new_game}, {.run = age_message}),
    .actions = SC_ACTIONS({.name = "say", .help = "Tells the player", .run = say, .takes = SC_TAKES_TEXT}),
};
