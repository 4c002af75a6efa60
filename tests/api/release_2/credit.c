// Kill credit in a call to an action.
#include "checks.h"

void use_credit(void) {
    sc_world *world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_gameplay_part)});
    sc_entity orc = sc_spawn(world), trap = sc_spawn(world), hero = sc_spawn(world);
    sc_add(world, orc, sc_health)->knockback_resistance = 1;
    sc_act(world, "kill", (sc_call){.target = orc, .sender = trap, .instigator = hero}, 0);
    sc_tick(world);
    uint32_t kills = 0;
    SC_EVENTS(world, death, sc_death) kills += sc_same(death->other, hero);
    CHECK(kills == 1);
    sc_world_destroy(world);
}
