// Touch buttons, the pause key, and a restart.
#include "checks.h"

static int frames;

static void make_level(sc_library *library) {
    const sc_node nodes[] = {{.name = "Spot"}};
    sc_library_add_model(library, "studio", &(sc_model){.nodes = nodes, .node_count = 1});
}

static void restart(sc_world *world) {
    sc_restart(world);
    CHECK(sc_read(world, SC_WORLD_ENTITY, sc_flow)->as_entered);
}

static void style_buttons(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_style_touch_button(stage, "jump", &(sc_touch_button){.hidden = true});
    sc_style_touch_button(stage, "fire", &(sc_touch_button){.color = sc_hex_color(0xF0483C)});
    CHECK(strcmp(sc_pause_key(stage, 1), "Esc") == 0);
    frames++;
}

void use_touch(void) {
    const sc_game game = {.title = "API",
                          .level = "studio",
                          .make_assets = make_level,
                          .systems = SC_SYSTEMS({.run = restart}),
                          .presenters = SC_PRESENTERS(style_buttons)};
    char *arguments[] = {"api", "play", "--headless", "--ticks", "2", "--size", "64x64", NULL};
    CHECK(sc_run(&game, (int)SC_COUNT(arguments) - 1, arguments) == 0 && frames > 0);
}
