// Solids that a clip moves act as movers.
#include "arena.h"

// Adds "Slab", a box whose clip takes it from one place to another in two seconds.
static sc_entity add_slab(arena *level, sc_vec3 size, sc_vec3 from, sc_vec3 to, const char *loop) {
    const float times[] = {0, 2}, places[] = {from.x, from.y, from.z, to.x, to.y, to.z};
    const sc_channel channel = {0, SC_CHANNEL_POSITION, SC_INTERPOLATION_LINEAR, 2, 3, times, places};
    const sc_clip clip = {"Slide", &channel, 1, .end = 2};
    const sc_node node = {.name = "Slab",
                          .position = from,
                          .scale = size,
                          .mesh = sc_asset_named(SC_BOX_MESH),
                          .properties = SC_PROPERTIES({"animation.loop", loop})};
    sc_asset model = sc_library_add_model(level->library, "slab.glb",
                                          &(sc_model){&node, 1, .clips = &clip, .clip_count = 1});
    assert_true(sc_spawn_model(level->world, model, SC_NO_POSE, &level->error).generation);
    return sc_find(level->world, "Slab");
}

static sc_entity add_box(arena *level, sc_vec3 center, sc_vec3 half_size) {
    sc_entity box = sc_spawn_at(level->world, center);
    sc_add(level->world, box, sc_collider)->half_size = half_size;
    return box;
}

TEST(it_pushes_a_player_or_a_crate_to_the_wall_and_waits_until_they_go) {
    for (int crate = 0; crate < 2; crate++) {
        arena level = {0};
        load(&level, OBJECTS(FLOOR, {"Player", {0, crate ? 9 : 0, 0}, .properties = "player"}));
        add_box(&level, sc_v3(2.1f, 0, 2), sc_v3(0.1f, 4, 2));
        sc_entity victim =
            crate ? add_box(&level, sc_v3(0, 0, 0.4f), sc_splat(0.4f)) : sc_find(level.world, "Player");
        if (crate) sc_add(level.world, victim, sc_body);
        sc_entity slab = add_slab(&level, sc_v3(0.2f, 4, 3), sc_v3(-1, 0, 1.5f), sc_v3(3, 0, 1.5f), "false");
        run(&level, 180);
        assert_near(sc_pose_of(level.world, victim).position.x, 1.6, 0.01);
        assert_near(position_of(&level, "Slab").x, 1.1, 0.04);
        assert_true(sc_read(level.world, slab, sc_animation)->blocked);
        assert_near(tick_sent(&level, "crush", "Slab", 1), 64, 3);
        assert_int_equal(tick_sent(&level, "crush", "Slab", 2), 0);
        assert_int_equal(tick_sent(&level, "played", "Slab", 1), 0);

        sc_teleport(level.world, victim, (sc_pose){{-9, 0, 0.5f}, SC_NO_ROTATION});
        run(&level, 60);
        assert_near(position_of(&level, "Slab").x, 3, 1e-5);
        assert_near(tick_sent(&level, "played", "Slab", 1), 237, 2);
        unload(&level);
    }
}

TEST(it_carries_its_riders_but_not_back_to_where_its_clip_starts_over) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, {"Player", {0, 0, 1}, .properties = "player"}));
    add_slab(&level, sc_v3(6, 6, 1), sc_v3(0, 0, 0.5f), sc_v3(0.8f, 0, 0.5f), "true");
    sc_entity crate = add_box(&level, sc_v3(0, 2, 1.25f), sc_splat(0.25f));
    sc_add(level.world, crate, sc_body);
    run(&level, 100);
    assert_near(position_of(&level, "Player").x, position_of(&level, "Slab").x, 1e-4);
    run(&level, 80);
    assert_near(position_of(&level, "Slab").x, 0.4, 1e-3);
    assert_vec3_near(position_of(&level, "Player"), sc_v3(1.2f, 0, 1), 0.02);
    assert_vec3_near(sc_pose_of(level.world, crate).position, sc_v3(1.2f, 2, 1.25f), 0.05);
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_pushes_a_player_or_a_crate_to_the_wall_and_waits_until_they_go),
        cmocka_unit_test(it_carries_its_riders_but_not_back_to_where_its_clip_starts_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
