// The time scale, lock-on, shots, acoustics, and what presenters can draw and rumble.
#include "checks.h"

static int retargets, ended_shots;

static void make_level(sc_library *library) {
    const sc_node nodes[] = {{"Floor", .mesh = sc_asset_named(SC_BOX_MESH), .scale = {20, 20, 1}}};
    sc_library_add_model(library, "floor", &(sc_model){.nodes = nodes, .node_count = 1});
}

static void start(sc_world *world) {
    sc_entity player = sc_find_player(world, 1), post = sc_spawn_at(world, sc_v3(0, 3, 2));
    *sc_add(world, player, sc_lock_on) =
        (sc_lock_on){.range = 10, .only = sc_intern(world, "*"), .marker = true, .target = post};
    sc_add(world, player, sc_camera)->shoulder = 0.5f;
    *sc_add(world, post, sc_trail) =
        (sc_trail){.base = {0, 0, 1}, .tip = {0, 0, 2}, .seconds = 1, .image = {{0}}};
    sc_acoustics *acoustics = sc_singleton(world, sc_acoustics);
    CHECK(acoustics->muffle == 1 && acoustics->reverb == 1 && acoustics->doppler == 0);

    const sc_shot_control controls[] = {SC_SHOT_FREE, SC_SHOT_STILL, SC_SHOT_SCREEN};
    *sc_add(world, post, sc_shot) = (sc_shot){.fov = 40,
                                              .seconds = 2 * SC_TICK,
                                              .path = SC_NO_ENTITY,
                                              .look_at = player,
                                              .personal = false,
                                              .control = controls[1],
                                              .live = true};

    sc_set_time_scale(world, 0.5f);
    sc_slow_time(world, 0, 2 * SC_TICK);
    CHECK(sc_time_scale(world) == 0);
}

static void present(const sc_world *world, sc_stage *stage) {
    CHECK(sc_scaled_now(world) == (sc_now(world) - 1) / 2);
    SC_CUES(stage, change, sc_retarget)
        retargets += sc_has(world, change->entity, sc_player) && sc_has(world, change->other, sc_shot);
    SC_CUES(stage, end, sc_shot_end) ended_shots += !sc_read(world, end->entity, sc_shot)->live;
    sc_draw_mesh(stage, &(sc_mesh_style){.material = {{0}}, .color = SC_WHITE}, SC_NO_POSE);
    sc_draw_line(stage, &(sc_line_style){.width = 0.1f, .image = {{0}}}, sc_splat(0), SC_UP);
    sc_draw_trail(stage, sc_find_player(world, 1), NULL, NULL);
    sc_rumble(stage, 1, 0.5f, 0.1f);
}

void use_feel(void) {
    const sc_game game = {.title = "API",
                          .level = "floor",
                          .make_assets = make_level,
                          .start = start,
                          .presenters = SC_PRESENTERS(present)};
    char *arguments[] = {"api", "play", "--headless", "--ticks", "8", "--size", "64x64", NULL};
    CHECK(sc_run(&game, (int)SC_COUNT(arguments) - 1, arguments) == 0);
    CHECK(retargets == 1 && ended_shots == 1);
}
