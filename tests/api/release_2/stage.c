// What presenters can ask about local players and the light.
#include "checks.h"

static int frames;

static void make_level(sc_library *library) {
    const sc_node nodes[] = {{.name = "Spot"}};
    sc_library_add_model(library, "studio", &(sc_model){.nodes = nodes, .node_count = 1});
}

static void ask_who_is_local(const sc_world *world, sc_stage *stage) {
    (void)world;
    CHECK(sc_is_local_player(stage, 1) && sc_is_local_player(stage, 2));
    CHECK(sc_first_local_player(stage) == 1);
    CHECK(strcmp(sc_player_name(stage, 2), "Player 2") == 0);
    const sc_look *look = sc_look_of(stage);
    CHECK(look->bounced_light && look->ambient_occlusion);
    frames++;
}

void use_stage(void) {
    const sc_game game = {.title = "API",
                          .level = "studio",
                          .make_assets = make_level,
                          .presenters = SC_PRESENTERS(ask_who_is_local)};
    char *arguments[] = {"api", "play", "--headless", "--ticks", "2", "--size", "64x64", NULL};
    CHECK(sc_run(&game, (int)SC_COUNT(arguments) - 1, arguments) == 0 && frames > 0);
}
