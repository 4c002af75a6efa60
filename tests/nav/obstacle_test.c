// What stops an agent and what does not: narrow gaps, loose bodies, automatic doors and corpses.
#include "field.h"

static float time_to_cross(field *level, sc_entity wolf, float limit) {
    return time_to_reach(level, wolf, at(level, 4, 3, 0), 1.5f, limit);
}

static sc_entity add_hunt(field *level) {
    add_person(level, "Prey", 4, 3);
    return add_chaser(level, "Prey", 4, -4);
}

TEST(a_gap_ten_centimetres_wider_is_passed_at_any_angle) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        field level = open_field(seed, 1);
        float radius = 0.3f + 0.11f * (float)(seed % 4), depth = seed % 3 ? 0.05f : 1;
        add_floor(&level, 6, 6);
        add_block(&level, sc_v3(-7, -depth, 0), sc_v3(-radius - 0.05f, depth, 3));
        add_block(&level, sc_v3(radius + 0.05f, -depth, 0), sc_v3(7, depth, 3));
        sc_entity wolf = add_hunt(&level);
        sc_get(level.world, wolf, sc_character)->radius = radius;
        assert_between(time_to_cross(&level, wolf, 4), 1.5, 3.5);
        close_field(&level);
    }
}

TEST(a_light_box_is_pushed_out_of_a_doorway_and_a_heavy_one_is_not) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        field level = open_field(seed, 1);
        add_divided_room(&level, 1.2f);
        sc_entity box = add_block(&level, sc_v3(-0.3f, -0.3f, 0), sc_v3(0.3f, 0.3f, 0.6f));
        sc_add(level.world, box, sc_body)->mass = (const float[]){1, 40, 500}[seed % 3];
        sc_entity wolf = add_hunt(&level);
        bool is_heavy = seed % 3 == 2;
        assert_int_equal(time_to_cross(&level, wolf, is_heavy ? 2 : 6) < 6, !is_heavy);
        assert_int_equal(sc_read(level.world, wolf, sc_agent)->status == SC_AGENT_OUT_OF_REACH, is_heavy);
        close_field(&level);
    }
}

TEST(a_light_box_is_gone_round_where_there_is_room) {
    field level = open_field(1, 1);
    add_floor(&level, 8, 8);
    sc_entity box = add_block(&level, sc_v3(3.7f, -0.3f, 0), sc_v3(4.3f, 0.3f, 0.6f));
    sc_add(level.world, box, sc_body)->mass = 1;
    assert_between(time_to_cross(&level, add_hunt(&level), 3), 1, 2);
    assert_vec3_near(place_of(&level, box), sc_v3(4, 0, 0.3f), 0.02);
    close_field(&level);
}

TEST(a_light_plank_is_still_a_bridge) {
    field level = open_field(2, 1);
    add_block(&level, sc_v3(-3, -5, -1), sc_v3(3, -1, 0));
    add_block(&level, sc_v3(-3, 1, -1), sc_v3(3, 5, 0));
    sc_add(level.world, add_block(&level, sc_v3(-0.7f, -2, 0), sc_v3(0.7f, 2, 0.05f)), sc_body)->mass = 5;
    assert_true(route_between(&level, sc_v3(0, -4, 0), sc_v3(0, 4, 0), 0.4f).reached);
    close_field(&level);
}

TEST(a_door_is_a_way_only_for_those_that_it_opens_for) {
    const struct {
        float from_y, to_y; // of the sensor
        const char *by;
        bool passes;
    } cases[] = {{-2, 2, "*", true},
                 {-2.5f, -1.5f, "*", true},
                 {-0.5f, 0.5f, "Wo*", true},
                 {-2, 2, "Prey", false},
                 {0.3f, 2, "*", false}};
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        field level = open_field(i, 1);
        add_divided_room(&level, 2);
        sc_entity door = add_block(&level, sc_v3(-1, -0.1f, 0), sc_v3(1, 0.1f, 3));
        sc_set_name(level.world, door, "Door");
        sc_add(level.world, door, sc_mover)->offset = sc_v3(0, 0, 3);
        sc_entity sensor = add_block(&level, sc_v3(-1, cases[i].from_y, 0), sc_v3(1, cases[i].to_y, 2));
        sc_add(level.world, sensor, sc_trigger)->by = sc_intern(level.world, cases[i].by);
        sc_error error;
        assert_true(sc_wire(level.world, sensor, "enter", "Door: open", &error));
        sc_entity wolf = add_hunt(&level);
        assert_int_equal(time_to_cross(&level, wolf, cases[i].passes ? 5 : 1) < 5, cases[i].passes);
        assert_int_equal(sc_read(level.world, wolf, sc_agent)->status == SC_AGENT_OUT_OF_REACH,
                         !cases[i].passes);
        close_field(&level);
    }
}

TEST(a_corpse_blocks_nobody_and_stays_where_it_fell) {
    for (int is_agent = 0; is_agent < 2; is_agent++) {
        field level = open_field(3, 1);
        add_divided_room(&level, 1.1f);
        sc_entity corpse = add_person(&level, "Orc", 0, 0);
        sc_add(level.world, corpse, sc_health)->linger = 100;
        sc_hurt(level.world, (sc_damage){.entity = corpse, .amount = 100});
        add_person(&level, "Prey", 0, 6);
        sc_entity walker = is_agent ? add_chaser(&level, "Prey", 0, -3) : add_person(&level, "Hero", 0, -3);
        sc_get(level.world, walker, sc_character)->wish = sc_rotate(level.pose.rotation, sc_v3(0, 5, 0));
        assert_between(time_to_reach(&level, walker, at(&level, 0, 3, 0), 0.5f, 3), 1, 1.5);
        assert_vec3_near(place_of(&level, corpse), sc_splat(0), 0.02);
        close_field(&level);
    }
}

TEST(wide_and_tall_monsters_reach_their_prey) {
    const sc_vec2 sizes[] = {{2, 6}, {3.5f, 7}, {0.6f, 10}}; // radius and height
    for (size_t i = 0; i < SC_COUNT(sizes); i++) {
        field level = open_field(i, 1);
        add_floor(&level, 14, 14);
        sc_entity prey = add_person(&level, "Prey", 0, 0), giant = add_chaser(&level, "Prey", 0, 8);
        sc_add(level.world, prey, sc_health);
        sc_get(level.world, giant, sc_character)->radius = sizes[i].x;
        sc_get(level.world, giant, sc_character)->height = sizes[i].y;
        sc_add(level.world, giant, sc_weapon)->target = sc_intern(level.world, "Prey");
        run(&level, 2.5f);
        assert_true(sc_read(level.world, prey, sc_health)->current < 100);
        close_field(&level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_ten_centimetres_wider_is_passed_at_any_angle),
        cmocka_unit_test(a_light_box_is_pushed_out_of_a_doorway_and_a_heavy_one_is_not),
        cmocka_unit_test(a_light_box_is_gone_round_where_there_is_room),
        cmocka_unit_test(a_light_plank_is_still_a_bridge),
        cmocka_unit_test(a_door_is_a_way_only_for_those_that_it_opens_for),
        cmocka_unit_test(a_corpse_blocks_nobody_and_stays_where_it_fell),
        cmocka_unit_test(wide_and_tall_monsters_reach_their_prey),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
