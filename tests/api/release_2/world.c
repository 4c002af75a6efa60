// The hierarchy, durations and warnings.
#include "checks.h"

static void use_hierarchy(sc_world *world) {
    sc_entity cart = sc_spawn_at(world, sc_v3(1, 0, 0)), wheel = sc_spawn_at(world, sc_v3(2, 0, 0));
    sc_add(world, cart, sc_light);
    sc_attach(world, wheel, cart);
    CHECK(sc_same(sc_nearest_with(world, wheel, &sc_light_type), cart));
    CHECK(sc_is_within(world, wheel, cart) && !sc_is_within(world, cart, wheel));

    sc_scale_family(world, cart, sc_splat(3));
    CHECK(sc_pose_of(world, wheel).position.x == 4 && sc_read(world, wheel, sc_transform)->scale.z == 3);

    CHECK(!sc_in_prefab(world, wheel));
    sc_make_prefab(world, cart);
    CHECK(sc_in_prefab(world, wheel));
}

static void use_warnings(sc_world *world) {
    sc_entity door = sc_spawn(world);
    sc_set_name(world, door, "Door");
    sc_warn_about(world, door, "property", "oak", "no wood is called \"%s\"", "oka");
    const char *message = sc_world_warnings(world)->items[0].message;
    CHECK(strstr(message, "Door") && strstr(message, "oka") && strstr(message, "oak"));
}

void use_world(void) {
    sc_world *world = sc_world_create(&(sc_world_desc){.parts = SC_PARTS(&sc_level_part)});
    use_hierarchy(world);
    use_warnings(world);
    CHECK(sc_ticks_in(1.5f) == 90 && sc_ticks_in(-1) == 0);
    CHECK(sc_random_in_cone(sc_world_random(world), SC_UP, 60).z >= 0.499f);
    sc_world_destroy(world);
}
