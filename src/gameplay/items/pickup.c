// Pickups: health, ammunition, and things such as keys that only need collecting.
#include "gameplay/parts.h"

#include <scoria/internal/events.h>

SC_TYPE(sc_pickup, "A visible trigger that a player collects, if it has use for what this holds", //
        SC_PROP(health, "How much it heals", .range = {0, 1e30}),
        SC_PROP(ammo, "How much ammunition it gives", .range = {0, 1e9}),
        SC_PROP(weapon, "A name or pattern: which of the player's weapons get that", .initial_text = "*"));
SC_TYPE(sc_collect, "A pick-up is collected", //
        SC_FIELD(entity, "The pick-up"), SC_FIELD(other, "The player"));

typedef struct sc_collected {
    sc_entity player;
} sc_collected;
SC_TYPE(sc_collected, "A collected pick-up, kept disabled until every system has seen its event", //
        SC_FIELD(player, "Who collected it"));

enum { MOST_AMMO = 1000000000 };
enum { MOST_OCCUPANTS = 64 }; // players that are offered one pickup again: more than fit on it

static bool give_ammo(sc_world *world, const sc_pickup *pickup, sc_entity player) {
    bool taken = false;
    SC_FAMILY(world, member, player) {
        sc_weapon *weapon = sc_get(world, member, sc_weapon);
        if (!weapon || !sc_matches(sc_text(world, pickup->weapon), sc_name_of(world, member))) continue;

        int32_t room = (weapon->max_ammo < 0 ? MOST_AMMO : weapon->max_ammo) - weapon->ammo;
        if (weapon->ammo < 0 || room <= 0) continue;
        weapon->ammo += SC_MIN(pickup->ammo, room);
        taken = true;
    }
    return taken;
}

static void offer(sc_world *world, sc_entity entity, sc_entity player) {
    const sc_pickup *pickup = sc_read(world, entity, sc_pickup);
    if (!pickup || sc_has(world, entity, sc_collected) || !sc_is_living_player(world, player)) return;

    bool healed = sc_give_health(world, (sc_heal){player, entity, pickup->health}) > 0;
    bool loaded = pickup->ammo > 0 && give_ammo(world, pickup, player);
    if (!healed && !loaded && (pickup->health > 0 || pickup->ammo > 0)) return;
    sc_send(world, sc_collect, entity, player);
    sc_add(world, entity, sc_collected)->player = player;
    sc_set_enabled(world, entity, false);
}

static void destroy_collected(sc_world *world) {
    SC_EACH_EVEN_DISABLED(world, entity, &sc_collected_type) {
        if (!sc_has_unseen_event(world, &sc_collect_type, entity)) {
            sc_destroy(world, entity);
        } else if (sc_is_enabled(world, entity)) {
            sc_set_enabled(world, entity, false);
        }
    }
}

// A pickup that a player had no use for is offered again for as long as the player stands on it.
void sc_run_pickups(sc_world *world) {
    destroy_collected(world);
    SC_EVENTS(world, enter, sc_enter) offer(world, enter->entity, enter->other);
    SC_EACH(world, entity, &sc_pickup_type) {
        sc_entity occupants[MOST_OCCUPANTS];
        uint32_t count = sc_trigger_occupants(world, entity, occupants, MOST_OCCUPANTS);
        for (uint32_t i = 0; i < SC_MIN(count, MOST_OCCUPANTS); i++) offer(world, entity, occupants[i]);
    }
}
