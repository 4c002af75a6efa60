// Area lamps, glass, and a sky of the level's own.
#include "checks.h"

void use_sky(void) {
    sc_library *library = sc_library_create();
    sc_material glass = sc_plain_material((sc_color){1, 1, 1, 1});
    CHECK(glass.transmission == 0 && !glass.retroreflective);
    glass.transmission = 1;
    CHECK(sc_library_material(library, sc_library_add_material(library, "glass", &glass))->transmission == 1);

    sc_world *world =
        sc_world_create(&(sc_world_desc){.parts = SC_PARTS(&sc_level_part), .library = library});
    sc_light *panel = sc_add(world, sc_spawn(world), sc_light);
    CHECK(panel->size.x == 1 && panel->kind != SC_LAMP_RECTANGLE && panel->kind != SC_LAMP_DISC);
    const sc_level *level = sc_singleton(world, sc_level);
    CHECK(!level->sky.name.hash && level->sky_color.a == 0 && level->sky_peak == 1);
    sc_world_destroy(world);
    sc_library_destroy(library);
}
