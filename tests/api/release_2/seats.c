// Players who join and leave.
#include "checks.h"

void use_seats(void) {
    const sc_game game = {.max_players = SC_MOST_PLAYERS};
    sc_world *world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_gameplay_part)});
    sc_add(world, sc_spawn_at(world, sc_splat(0)), sc_player);

    sc_send(world, sc_join_request, .player = game.max_players);
    sc_tick(world);
    sc_entity guest = SC_NO_ENTITY;
    SC_EVENTS(world, join, sc_join) {
        sc_give_health(world, (sc_heal){.entity = join->entity, .amount = 50});
        guest = sc_find_player(world, join->player);
    }
    CHECK(sc_exists(world, guest));

    sc_send(world, sc_join_request, .player = game.max_players, .leaves = true);
    sc_tick(world);
    uint32_t departures = 0;
    SC_EVENTS(world, depart, sc_depart) departures += sc_same(depart->entity, guest) && depart->player == 8;
    CHECK(departures == 1 && !sc_is_enabled(world, guest));
    sc_world_destroy(world);
}
