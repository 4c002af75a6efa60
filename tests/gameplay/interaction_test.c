#include "arena.h"

static const sc_hands *hands(const arena *level) {
    return sc_read(level->world, named(level, "Player"), sc_hands);
}

static void use_toward(arena *level, float yaw) {
    look(level, yaw, 0);
    press(level, "use");
}

TEST(a_button_must_be_looked_at_within_reach_and_in_the_open) {
    const char *const forms[] = {"usable", "usable | collider.shape = none", "usable | trigger"};
    for (size_t i = 0; i < SC_COUNT(forms); i++) {
        arena level = {0};
        load(&level, OBJECTS(FLOOR, PLAYER(""), WALL(1), BOX("Hidden", 0, 2, 1.5f, forms[i]),
                             BOX("Near", -3.35f, 0, 1.5f, forms[i]), BOX("Far", 3.45f, 0, 1.5f, forms[i])));
        for (int yaw = 0; yaw < 360; yaw += 45) {
            use_toward(&level, (float)yaw);
            assert_int_equal(hands(&level)->can_use, yaw == 90);
        }
        assert_int_equal(times_sent(&level, "use", "*"), 1);
        assert_int_equal(times_sent(&level, "use", "Near"), 1);
        unload(&level);
    }
}

TEST(a_mesh_below_a_button_is_part_of_it) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), EMPTY("Lever", "usable"),
                         {"Handle", {0, 2, 1.5f}, {1, 1, 1}, .parent = "Lever"}));
    use_toward(&level, 0);
    assert_true(sc_same(hands(&level)->focus, named(&level, "Lever")));
    assert_int_equal(times_sent(&level, "use", "Lever"), 1);
    unload(&level);
}

TEST(buttons_lock_cool_down_and_ignore_a_held_key) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), BOX("Once", 0, 2, 1.5f, "usable.once | on.use = Slow: unlock"),
                         BOX("Slow", 0, -2, 1.5f, "usable.locked | usable.cooldown = 1"),
                         BOX("Plain", 2, 0, 1.5f, "usable")));
    use_toward(&level, 180);
    assert_true(sc_same(hands(&level)->focus, named(&level, "Slow")) && !hands(&level)->can_use);
    for (int i = 0; i < 3; i++) use_toward(&level, 0);
    for (int i = 0; i < 45; i++) use_toward(&level, 180);
    look(&level, 270, 0);
    sc_set_control(level.world, 1, "use", 1);
    run(&level, 20);
    assert_int_equal(times_sent(&level, "use", "Once"), 1);
    assert_int_equal(times_sent(&level, "use", "Slow"), 2);
    assert_int_equal(times_sent(&level, "use", "Plain"), 1);
    unload(&level);
}

TEST(from_above_the_pointer_or_nearness_chooses) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), BOX("Chest", 2, 0, 0.5f, "usable"),
                         BOX("Urn", -1.5f, 0, 0.5f, "usable"), BOX("Far", 0, 6, 0.5f, "usable")));
    const sc_vec3 cursors[] = {{2, 0, 20}, {0, 6, 20}};
    for (int i = 0; i < 2; i++) {
        sc_set_command(level.world, 1,
                       (sc_command){.pointer_origin = cursors[i], .pointer_direction = {0, 0, -1}});
        press(&level, "use");
    }
    assert_int_equal(times_sent(&level, "use", "Chest"), 1);
    sc_get(level.world, named(&level, "Player"), sc_hands)->nearest = true;
    use_toward(&level, 0);
    assert_int_equal(times_sent(&level, "use", "Urn"), 1);
    assert_int_equal(times_sent(&level, "use", "Far"), 0);
    unload(&level);
}

TEST(items_go_one_at_a_time_into_sockets_of_their_kind_for_good) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), BOX("Brick", 0, 2, 1.5f, "item.kind = brick"),
                         BOX("Brick.001", -2, 0, 1.5f, "item.kind = brick"),
                         BOX("Altar", 0, -2, 1.5f, "socket.takes = orb"),
                         BOX("Plate", 2, 0, 1.5f, "socket.takes = brick")));
    const struct {
        float yaw;
        bool works;
    } tries[] = {{270, false}, {0, true},    {90, false}, {180, false},
                 {270, true},  {270, false}, {90, true},  {270, false}};
    for (size_t i = 0; i < SC_COUNT(tries); i++) {
        look(&level, tries[i].yaw, 0);
        run(&level, 1);
        assert_int_equal(hands(&level)->can_use, tries[i].works);
        press(&level, "use");
    }
    assert_int_equal(times_sent(&level, "fill", "*"), 1);
    assert_vec3_near(position_of(&level, "Brick"), sc_v3(2, 0, 2.5f), 1e-4);
    assert_true(sc_same(hands(&level)->item, named(&level, "Brick.001")));
    assert_false(sc_can_use(level.world, named(&level, "Altar"), named(&level, "Brick")));
    unload(&level);
}

TEST(a_carried_item_goes_along_and_blocks_nothing_until_it_is_put_down) {
    const char *const forms[] = {"item", "item | body"};
    for (size_t i = 0; i < SC_COUNT(forms); i++) {
        arena level = {0};
        load(&level, OBJECTS(FLOOR, PLAYER(""), BOX("Crate", 0, 1.5f, 0.5f, forms[i]), WALL(6)));
        look(&level, 0, -35);
        press(&level, "use");
        walk(&level, 0);
        run(&level, 120);
        assert_near(position_of(&level, "Player").y, 5.59, 0.03);
        assert_vec3_near(sc_minus(position_of(&level, "Crate"), position_of(&level, "Player")),
                         sc_v3(0.4f, 0.8f, 1.15f), 0.01);

        look(&level, 180, 0);
        run(&level, 20);
        press(&level, "drop");
        run(&level, 30);
        assert_false(hands(&level)->item.generation);
        assert_vec3_near(position_of(&level, "Crate"), sc_v3(0, 5.59f - 0.4f - 0.707f, 0.5f), 0.05);
        sc_query_hit hit;
        assert_true(
            sc_raycast(level.world, sc_ray_between(sc_v3(0, 0, 0.5f), sc_v3(0, 9, 0.5f)), NULL, &hit));
        assert_true(sc_same(hit.entity, named(&level, "Crate")));
        assert_int_equal(sc_has(level.world, hit.entity, sc_body), i == 1);
        unload(&level);
    }
}

TEST(an_item_is_not_put_down_on_a_hazard) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER(""), BOX("Brick", 0, 2, 1.5f, "item"),
                         BOX("Lava", 0, -1.1f, -0.45f, "hazard.rate = 100")));
    use_toward(&level, 0);
    look(&level, 180, 0);
    run(&level, 20);
    press(&level, "drop");
    assert_vec3_near(position_of(&level, "Brick"), sc_v3(0, 0, 0.5f), 0.05);
    unload(&level);
}

TEST(hands_are_free_again_when_the_item_is_destroyed) {
    arena level = {0};
    load(&level,
         OBJECTS(FLOOR, PLAYER(""), BOX("Ice", 0, 2, 1.5f, "item | on.take = self: destroy after 0.1"),
                 BOX("Orb", 0, -2, 1.5f, "item")));
    use_toward(&level, 0);
    run(&level, 10);
    use_toward(&level, 180);
    assert_true(sc_same(hands(&level)->item, named(&level, "Orb")));
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_button_must_be_looked_at_within_reach_and_in_the_open),
        cmocka_unit_test(a_mesh_below_a_button_is_part_of_it),
        cmocka_unit_test(buttons_lock_cool_down_and_ignore_a_held_key),
        cmocka_unit_test(from_above_the_pointer_or_nearness_chooses),
        cmocka_unit_test(items_go_one_at_a_time_into_sockets_of_their_kind_for_good),
        cmocka_unit_test(a_carried_item_goes_along_and_blocks_nothing_until_it_is_put_down),
        cmocka_unit_test(an_item_is_not_put_down_on_a_hazard),
        cmocka_unit_test(hands_are_free_again_when_the_item_is_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
