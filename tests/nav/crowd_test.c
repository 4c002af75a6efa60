// Many agents: doorways, corridors, ledges, priority, attack slots, the budget, and determinism.
#include "field.h"
#include "nav/crowd/crowd.h"

#include <scoria/world/snapshot.h>

TEST(sixty_share_a_doorway_and_come_to_rest) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        field level = open_field(seed, 1);
        add_divided_room(&level, seed % 2 ? 1 : 1.6f);
        sc_entity prey = add_person(&level, "Prey", 0, 16), wolves[60];
        add_squad(&level, "Prey", 10, 6, -10, wolves);
        for (int second = 0; second < 24; second++) {
            run(&level, 1);
            assert_between(closest_pair(&level, wolves, 60), 0.72, 1.2);
        }
        for (int i = 0; i < 60; i++) assert_between(place_of(&level, wolves[i]).y, 1, 20);
        assert_true(most_motion(&level, wolves, 60, 1) == 0);
        assert_vec3_near(place_of(&level, prey), sc_v3(0, 16, 0), 0.02);

        // They set off again when it goes.
        sc_teleport(level.world, prey, (sc_pose){at(&level, 0, -18, 0), SC_NO_ROTATION});
        run(&level, 22);
        for (int i = 0; i < 60; i++) assert_between(place_of(&level, wolves[i]).y, -20, -1);
        close_field(&level);
    }
}

TEST(two_pass_head_on_without_slowing) {
    field level = open_field(1, 1);
    add_floor(&level, 10, 10);
    sc_entity pair[] = {add_person(&level, "A", 0, -8), add_person(&level, "B", 0, 8)};
    sc_go_to(level.world, pair[0], at(&level, 0, 8, 0));
    sc_go_to(level.world, pair[1], at(&level, 0, -8, 0));
    for (int tick = 0; tick < 210; tick++) {
        sc_tick(level.world);
        assert_true(closest_pair(&level, pair, 2) > 0.77f);
    }
    assert_vec3_near(place_of(&level, pair[0]), sc_v3(0, 8, 0), 0.06);
    assert_vec3_near(place_of(&level, pair[1]), sc_v3(0, -8, 0), 0.06);
    close_field(&level);
}

TEST(columns_pass_in_a_corridor_and_on_a_bridge) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        field level = open_field(seed, 1);
        int abreast = seed % 2 ? 2 : 3, each = 5 * abreast;
        (seed % 3 ? add_room : add_floor)(&level, abreast == 2 ? 1 : 1.8f, 30);
        add_marker(&level, "North", 0, 24, 0);
        add_marker(&level, "South", 0, -24, 0);
        sc_entity agents[30];
        add_squad(&level, "North", abreast, 5, -15, agents);
        add_squad(&level, "South", abreast, 5, 10, agents + each);
        for (int step = 0; step < (abreast == 2 ? 300 : 120); step++) {
            run(&level, 0.1f);
            assert_true(closest_pair(&level, agents, 2 * each) > 0.45f);
        }
        for (int i = 0; i < 2 * each; i++) {
            assert_between(place_of(&level, agents[i]).y * (i < each ? 1 : -1), 15, 30);
            assert_near(place_of(&level, agents[i]).z, 0, 0.03);
        }
        close_field(&level);
    }
}

TEST(a_higher_priority_pushes_a_lower_and_never_the_reverse) {
    for (int priority = -1; priority <= 1; priority += 2) {
        field level = open_field(2, 1);
        add_room(&level, 0.55f, 10);
        sc_entity walker = add_person(&level, "Walker", 0, -6), stander = add_person(&level, "Stander", 0, 0);
        sc_go_to(level.world, walker, at(&level, 0, 6, 0));
        sc_add(level.world, stander, sc_agent)->priority = priority;
        run(&level, 8);
        assert_near(place_of(&level, stander).y, priority > 0 ? 0 : 6.8, priority > 0 ? 0.001 : 0.3);
        assert_int_equal(sc_read(level.world, walker, sc_agent)->status,
                         priority > 0 ? SC_AGENT_CROWDED_OUT : SC_AGENT_ARRIVED);
        close_field(&level);
    }
}

TEST(those_spawned_on_one_spot_come_apart) {
    field level = open_field(3, 1);
    add_floor(&level, 10, 10);
    sc_entity agents[80];
    for (int i = 0; i < 80; i++) agents[i] = add_chaser(&level, "Nobody", 0, 0);
    run(&level, 10);
    assert_between(closest_pair(&level, agents, 80), 0.72, 0.9);
    assert_true(most_motion(&level, agents, 80, 1) == 0);
    close_field(&level);
}

// ---- Slots

static int count_holders(const field *level, const sc_entity *agents, int count, sc_entity *holders) {
    uint64_t taken = 0;
    for (int i = 0; i < count; i++) {
        const sc_surround *surround = sc_read(level->world, agents[i], sc_surround);
        if (!surround || surround->slot < 0) continue;
        assert_false(taken >> surround->slot & 1);
        holders[__builtin_popcountll(taken)] = agents[i];
        taken |= (uint64_t)1 << surround->slot;
    }
    return __builtin_popcountll(taken);
}

static void add_pack(field *level, int columns, int rows, float y, sc_entity *agents) {
    add_squad(level, "Prey", columns, rows, y, agents);
    for (int i = 0; i < columns * rows; i++) sc_add(level->world, agents[i], sc_surround);
}

static void assert_in_their_slots(field *level, const sc_entity *holders, int count) {
    for (int i = 0; i < count; i++) {
        sc_vec3 slot;
        assert_true(sc_slot_position(level->world, holders[i], &slot));
        assert_vec3_near(sc_pose_of(level->world, holders[i]).position, slot, 0.25);
    }
    assert_true(most_motion(level, holders, count, 1) == 0);
}

TEST(eight_hold_slots_the_rest_keep_busy_and_one_fills_a_gap) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        field level = open_field(seed, 1);
        add_room(&level, 20, 20);
        add_person(&level, "Prey", 0, 0);
        sc_entity wolves[24], holders[24];
        add_pack(&level, 8, 3, 6, wolves);
        run(&level, 7);
        assert_int_equal(count_holders(&level, wolves, 24, holders), 8);
        assert_in_their_slots(&level, holders, 8);
        for (int i = 0; i < 24; i++) {
            if (sc_read(level.world, wolves[i], sc_surround)->slot >= 0) continue;
            assert_between(sc_length(place_of(&level, wolves[i])), 2, 8);
            assert_between(most_motion(&level, &wolves[i], 1, 2), 0.3, 7);
        }
        sc_destroy(level.world, holders[seed]);
        run(&level, 4);
        assert_int_equal(count_holders(&level, wolves, 24, holders), 8);
        assert_in_their_slots(&level, holders, 8);
        close_field(&level);
    }
}

TEST(slots_are_only_where_an_agent_fits_and_as_many_as_asked_for) {
    const struct {
        float x, y;
        int32_t slots, least, most;
    } cases[] = {{9.55f, 9.55f, 8, 2, 3}, {9.55f, 0, 8, 4, 5}, {5, -5, 3, 3, 3}, {5, -5, 12, 12, 12}};
    for (size_t i = 0; i < 3 * SC_COUNT(cases); i++) {
        size_t which = i % SC_COUNT(cases);
        field level = open_field(i, 1);
        add_room(&level, 10, 10);
        sc_add(level.world, add_person(&level, "Prey", cases[which].x, cases[which].y), sc_slots)->count =
            cases[which].slots;
        sc_entity wolves[15], holders[15];
        add_pack(&level, 5, 3, 0, wolves);
        run(&level, 9);
        int count = count_holders(&level, wolves, 15, holders);
        assert_in_range(count, cases[which].least, cases[which].most);
        assert_in_their_slots(&level, holders, count);
        close_field(&level);
    }
}

TEST(holders_swap_slots_rather_than_cross_the_ring) {
    field level = open_field(5, 1);
    add_room(&level, 20, 20);
    sc_entity prey = add_person(&level, "Prey", 0, 0), wolves[2], holders[2];
    add_pack(&level, 2, 1, 4, wolves);
    run(&level, 3);

    // The target turns up on their other side, and they take the slots that now face them.
    sc_teleport(level.world, prey, (sc_pose){at(&level, 0, 4, 0), SC_NO_ROTATION});
    assert_between(most_motion(&level, wolves, 2, 3), 0.5, 2.2);
    assert_int_equal(count_holders(&level, wolves, 2, holders), 2);
    assert_in_their_slots(&level, holders, 2);
    close_field(&level);
}

TEST(a_pack_behind_a_wall_goes_round_by_the_door) {
    field level = open_field(6, 1);
    add_divided_room(&level, 1.2f);
    sc_entity prey = add_person(&level, "Prey", 8, -4), wolves[12], holders[12];
    add_pack(&level, 4, 3, -10, wolves);
    run(&level, 5);
    sc_teleport(level.world, prey, (sc_pose){at(&level, 8, 0.8f, 0), SC_NO_ROTATION});
    run(&level, 14);
    int north = 0, count = count_holders(&level, wolves, 12, holders);
    for (int i = 0; i < 12; i++) north += place_of(&level, wolves[i]).y > 0;
    assert_int_equal(north, 12);
    assert_in_range(count, 4, 5);
    assert_in_their_slots(&level, holders, count);
    close_field(&level);
}

// ---- The budget, and state

// A forest of posts, so that a search of all of it takes several ticks, with a pen that has no way in.
static void add_forest(field *level) {
    add_room(level, 24, 24);
    for (int x = -21; x < 18; x += 3) {
        for (int y = -21; y < 18; y += 3)
            add_block(level, sc_v3((float)x, (float)y, 0), sc_v3((float)x + 0.5f, (float)y + 0.5f, 2));
    }
    add_block(level, sc_v3(19, 19, 0), sc_v3(24, 19.5f, 4));
    add_block(level, sc_v3(19, 19, 0), sc_v3(19.5f, 24, 4));
}

TEST(asking_for_the_impossible_in_every_tick_keeps_to_the_budget) {
    for (int shared = 0; shared < 2; shared++) {
        field level = open_field(7, 1);
        add_forest(&level);
        sc_entity agents[100];
        add_squad(&level, "", 10, 10, -20, agents);
        const sc_path_planner *planner = &((sc_crowd *)sc_store_of(level.world, &sc_crowd_store))->planner;
        int told = 0;
        for (int tick = 0; tick < 400; tick++) {
            for (int i = 0; i < 100; i++)
                sc_go_to(level.world, agents[i],
                         at(&level, 22, shared ? 22 : 21 + 0.01f * (float)(i + tick % 2), 0));
            uint64_t before = planner->work;
            sc_tick(level.world);
            assert_in_range(planner->work - before, 0, SC_SEARCH_BUDGET + shared * 2 * SC_FLOW_FIELD_BUDGET);
        }
        for (int i = 0; i < 100; i++)
            told += sc_read(level.world, agents[i], sc_agent)->status == SC_AGENT_OUT_OF_REACH;
        assert_int_equal(told, 100);
        close_field(&level);
    }
}

// Fields, long searches, slots, wanderers, a paddle, a crate and a wall that goes, all at once.
static field open_busy_field(uint32_t threads) {
    field level = open_field(8, threads);
    add_forest(&level);
    sc_add(level.world, add_block(&level, sc_v3(-4, 20, 0), sc_v3(4, 20.4f, 1)), sc_mover)->spin = 60;
    sc_add(level.world, add_block(&level, sc_v3(1, -11, 2), sc_v3(2, -10, 3)), sc_body);
    sc_entity wall = add_block(&level, sc_v3(-24, 1, 0), sc_v3(24, 1.4f, 3));
    sc_add(level.world, wall, sc_lifetime)->seconds = 1;
    sc_get(level.world, add_person(&level, "Prey", -10, 22), sc_character)->wish =
        sc_rotate(level.pose.rotation, sc_v3(2, 0, 0));
    sc_entity agents[300];
    add_squad(&level, "Prey", 20, 15, -22, agents);
    for (int i = 0; i < 300; i += 10) {
        sc_add(level.world, agents[i], sc_surround);
        sc_get(level.world, agents[i + 1], sc_agent)->range =
            sc_get(level.world, agents[i + 1], sc_agent)->wander = 3;
        sc_go_to(level.world, agents[i + 2], at(&level, 22, 21 + 0.001f * (float)i, 0));
    }
    return level;
}

TEST(threads_and_restores_change_nothing) {
    enum { TICKS = 150, RUN_ON = 12 };
    field one = open_busy_field(1), many = open_busy_field(3), restored = open_busy_field(1);
    sc_snapshot *snapshot = sc_snapshot_create();
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % RUN_ON == 0) {
            // Its caches come from a future that never happens.
            run(&restored, 0.1f * (float)(tick % 5));
            sc_snapshot_take(snapshot, one.world);
            sc_snapshot_restore(snapshot, restored.world);
        }
        sc_tick(one.world);
        sc_tick(many.world);
        sc_tick(restored.world);
        assert_true(sc_world_hash(one.world) == sc_world_hash(many.world));
        assert_true(sc_world_hash(one.world) == sc_world_hash(restored.world));
    }
    sc_snapshot_destroy(snapshot);
    close_field(&one);
    close_field(&many);
    close_field(&restored);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixty_share_a_doorway_and_come_to_rest),
        cmocka_unit_test(two_pass_head_on_without_slowing),
        cmocka_unit_test(columns_pass_in_a_corridor_and_on_a_bridge),
        cmocka_unit_test(a_higher_priority_pushes_a_lower_and_never_the_reverse),
        cmocka_unit_test(those_spawned_on_one_spot_come_apart),
        cmocka_unit_test(eight_hold_slots_the_rest_keep_busy_and_one_fills_a_gap),
        cmocka_unit_test(slots_are_only_where_an_agent_fits_and_as_many_as_asked_for),
        cmocka_unit_test(holders_swap_slots_rather_than_cross_the_ring),
        cmocka_unit_test(a_pack_behind_a_wall_goes_round_by_the_door),
        cmocka_unit_test(asking_for_the_impossible_in_every_tick_keeps_to_the_budget),
        cmocka_unit_test(threads_and_restores_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
