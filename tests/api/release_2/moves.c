// Crouching, ladders and water.
#include "checks.h"

static sc_entity add_box(sc_world *world, sc_vec3 center, sc_vec3 half_size) {
    sc_entity box = sc_spawn_at(world, center);
    sc_add(world, box, sc_collider)->half_size = half_size;
    return box;
}

void use_moves(void) {
    sc_world *world = sc_world_create(&(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part)});
    add_box(world, sc_v3(0, 0, -1), sc_v3(50, 50, 1));
    sc_entity pool = add_box(world, sc_v3(20, 0, 2), sc_v3(5, 5, 2));
    *sc_add(world, pool, sc_water) = (sc_water){.density = 1000, .drag = 1, .current = {0, 1, 0}};
    sc_entity rungs = add_box(world, sc_v3(0, 1, 5), sc_v3(0.4f, 0.1f, 5));
    *sc_add(world, rungs, sc_ladder) = (sc_ladder){.speed = 2};

    sc_entity diver = sc_spawn_at(world, sc_v3(20, 0, 1)), climber = sc_spawn_at(world, sc_splat(0)),
              sneak = sc_spawn_at(world, sc_v3(-9, 0, 0));
    sc_add(world, diver, sc_character)->swim_pace = 0.5f;
    sc_add(world, climber, sc_character)->wish = sc_v3(0, 5, 0);
    sc_get(world, climber, sc_character)->climb_pace = 0.5f;
    sc_character *low = sc_add(world, sneak, sc_character);
    low->crouch = low->crouch_pace = 1;
    low->wants_crouch = true;
    for (int tick = 0; tick < 60; tick++) sc_tick(world);

    const sc_character *character = sc_read(world, diver, sc_character);
    CHECK(character->swimming && sc_same(character->water, pool));
    CHECK(sc_abs(sc_water_depth(world, sc_v3(20, 0, 1)) - 3) < 1e-4f);
    character = sc_read(world, climber, sc_character);
    CHECK(character->climbing && sc_same(character->ladder, rungs));
    character = sc_read(world, sneak, sc_character);
    CHECK(character->crouching && sc_character_height(character) == 1);
    CHECK(!((sc_agent){.chase = {0}}).jumps);
    sc_world_destroy(world);
}
