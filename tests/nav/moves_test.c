// Agents and routes that crouch, climb ladders, swim, and find jumps and drops.
#include "field.h"

#include <scoria/world/snapshot.h>

enum { SEEDS = 4 };

#define IN_EACH_FIELD(level)                      \
    for (uint64_t seed = 0; seed < SEEDS; seed++) \
        for (field level = open_field(seed, 1); level.world; close_field(&level), level.world = NULL)

static sc_character *character_of(field *level, sc_entity agent) {
    return sc_get(level->world, agent, sc_character);
}

static sc_entity add_agent(field *level, float x, float y, float z) {
    sc_entity agent = add_marker(level, "Wolf", x, y, z);
    sc_add(level->world, agent, sc_character);
    sc_add(level->world, agent, sc_agent);
    return agent;
}

// Whether the agent gets there in time. Its status, or the route that a query finds for it, must agree.
static bool gets_to(field *level, sc_entity agent, sc_vec3 goal, float seconds) {
    run(level, 0.1f);
    goal = at(level, goal.x, goal.y, goal.z);
    const sc_route_desc desc = {sc_pose_of(level->world, agent).position, goal, character_of(level, agent)};
    bool is_reached = sc_find_route(level->world, &desc, NULL, 0).reached;
    sc_go_to(level->world, agent, goal);
    bool arrives = time_to_reach(level, agent, goal, 0.3f, seconds) <= seconds;
    const sc_agent *state = sc_read(level->world, agent, sc_agent);
    assert_int_equal(arrives, state->jumps ? state->status != SC_AGENT_OUT_OF_REACH : is_reached);
    return arrives;
}

TEST(crawls_under_a_roof_that_it_fits_under_and_stands_up_again) {
    IN_EACH_FIELD(level) {
        add_floor(&level, 3, 20);
        add_block(&level, sc_v3(-4, -2, 1.2f), sc_v3(4, 2, 4));
        sc_entity agent = add_agent(&level, 0, -6, 0);
        assert_false(gets_to(&level, agent, sc_v3(0, 6, 0), 2));
        character_of(&level, agent)->crouch = 1.3f;
        assert_false(gets_to(&level, agent, sc_v3(1, 6, 0), 2));
        character_of(&level, agent)->crouch = 1;
        assert_true(gets_to(&level, agent, sc_v3(0, 6, 0), 5));
        assert_false(character_of(&level, agent)->crouching);
    }
}

static void add_tower(field *level) {
    add_floor(level, 10, 10);
    add_block(level, sc_v3(-10, 2, 0), sc_v3(10, 10, 5));
    sc_add(level->world, add_block(level, sc_v3(2.7f, 1.85f, 0), sc_v3(3.3f, 2, 5.8f)), sc_ladder);
}

TEST(goes_up_and_down_a_ladder_unless_it_cannot_climb) {
    IN_EACH_FIELD(level) {
        add_tower(&level);
        sc_entity agent = add_agent(&level, -3, -3, 0);
        assert_true(gets_to(&level, agent, sc_v3(-3, 6, 5), 7));
        assert_true(gets_to(&level, agent, sc_v3(-3, -3, 0), 7));
        character_of(&level, agent)->climb_pace = 0;
        assert_false(gets_to(&level, agent, sc_v3(-3, 6, 5), 7));
    }
}

TEST(does_not_climb_a_ladder_that_it_only_walks_up_to) {
    IN_EACH_FIELD(level) {
        add_tower(&level);
        sc_entity agent = add_agent(&level, 3, -3, 0);
        sc_go_to(level.world, agent, at(&level, 3, 1.6f, 0));
        run(&level, 3);
        assert_near(place_of(&level, agent).z, 0, 0.01);
    }
}

static void add_moat(field *level, float depth, float far_bank) {
    add_block(level, sc_v3(-4, -10, -depth), sc_v3(4, -3, 0.3f));
    add_block(level, sc_v3(-4, -3, -depth - 1), sc_v3(4, 3, -depth));
    add_block(level, sc_v3(-4, 3, -depth), sc_v3(4, 10, far_bank));
    sc_add(level->world, add_block(level, sc_v3(-4, -3, -depth), sc_v3(4, 3, 0)), sc_water);
}

TEST(crosses_water_of_any_depth_to_a_bank_that_it_can_get_onto) {
    const float depths[] = {0.6f, 1.2f, 2, 9};
    for (size_t i = 0; i < SC_COUNT(depths); i++) {
        IN_EACH_FIELD(level) {
            float bank = seed == 3 ? 0.8f : 0.5f;
            add_moat(&level, depths[i], bank);
            sc_entity agent = add_agent(&level, 0, -6, 0.3f);
            assert_int_equal(gets_to(&level, agent, sc_v3(0, 6, bank), 7), bank == 0.5f);
            assert_true(gets_to(&level, agent, sc_v3(0, -6, 0.3f), 7));
        }
    }
}

TEST(swims_straight_across_a_current_and_holds_its_place_in_it) {
    IN_EACH_FIELD(level) {
        add_moat(&level, 4, 0.3f);
        sc_entity agent = add_agent(&level, 0, -6, 0.3f);
        const sc_character *swimmer = character_of(&level, agent);
        const float speed = 0.7f * swimmer->speed * swimmer->swim_pace;
        SC_EACH(level.world, river, &sc_water_type) sc_get(level.world, river, sc_water)->current.x = speed;
        sc_go_to(level.world, agent, at(&level, 0, 6, 0.3f));
        for (int i = 0; i < 80; i++) {
            run(&level, 0.1f);
            assert_near(place_of(&level, agent).x, 0, 0.75); // heedless, it is carried twice as far
        }
        assert_near(place_of(&level, agent).y, 6, 0.3);

        sc_go_to(level.world, agent, at(&level, -1, 0, -1.3f));
        run(&level, 10);
        assert_int_equal(sc_read(level.world, agent, sc_agent)->status, SC_AGENT_ARRIVED);
        assert_near(place_of(&level, agent).x, -1, 0.4);
        assert_near(place_of(&level, agent).y, 0, 0.4);
    }
}

TEST(leaves_water_by_a_ladder_and_keeps_out_if_it_cannot_swim) {
    IN_EACH_FIELD(level) {
        add_moat(&level, 4, 3);
        sc_add(level.world, add_block(&level, sc_v3(1.7f, 2.85f, -0.5f), sc_v3(2.3f, 3, 3)), sc_ladder);
        sc_entity agent = add_agent(&level, 0, -6, 0.3f);
        assert_true(gets_to(&level, agent, sc_v3(0, 6, 3), 9));
        assert_true(gets_to(&level, agent, sc_v3(0, -6, 0.3f), 9));
        character_of(&level, agent)->swim_pace = 0;
        assert_false(gets_to(&level, agent, sc_v3(0, 6, 3), 3));
        assert_near(place_of(&level, agent).z, 0.3, 0.01);
    }
}

// At 5 m/s, a jump of 1.1 m carries 4.7 m, of which a radius at each end is spent on staying clear of the
// edges.
TEST(an_agent_that_jumps_makes_each_jump_that_it_plans_and_plans_those_well_within_its_reach) {
    sc_random random = sc_random_seeded(18);
    for (uint64_t seed = 0; seed < 40; seed++) {
        field level = open_field(seed, 1);
        float gap = sc_random_chance(&random, 0.3f) ? 0 : sc_random_range(&random, 1, 6);
        float rise = sc_random_range(&random, gap > 0 ? -2 : 0.4f, 1.5f), upward = sc_sqrt(2 * 9.81f * 1.1f);
        float reach = 5 * (upward + sc_sqrt(sc_max(upward * upward - 2 * 9.81f * rise, 0))) / 9.81f;
        add_block(&level, sc_v3(-3, -6, -9), sc_v3(3, 0, 0));
        add_block(&level, sc_v3(-3, gap, -9), sc_v3(3, gap + 6, rise));
        sc_entity agent = add_agent(&level, 1, -3, 0);
        sc_vec3 goal = {-1, gap + 3, rise};
        assert_false(gets_to(&level, agent, goal, 0.5f));
        sc_get(level.world, agent, sc_agent)->jumps = true;
        sc_stop_going(level.world, agent);
        bool arrives = gets_to(&level, agent, goal, 4);
        if (rise < 1 && gap < reach - 1.3f) assert_true(arrives);
        if (rise > 1.1f || gap > reach) assert_false(arrives);
        assert_true(place_of(&level, agent).z > sc_min(rise, 0) - 0.1f);
        close_field(&level);
    }
}

TEST(drops_from_a_storey_but_not_from_a_cliff_or_through_a_wall) {
    for (int kind = 0; kind < 3; kind++) {
        IN_EACH_FIELD(level) {
            float height = kind == 1 ? 6 : 3;
            add_floor(&level, 10, 10);
            add_block(&level, sc_v3(-10, -10, height - 0.2f), sc_v3(10, 0, height));
            if (kind == 2) add_block(&level, sc_v3(-11, 0, height), sc_v3(11, 0.05f, height + 3));
            sc_entity agent = add_agent(&level, 0, -3, height);
            sc_get(level.world, agent, sc_agent)->jumps = true;
            assert_int_equal(gets_to(&level, agent, sc_v3(0, -5, 0), 4), kind == 0);
        }
    }
}

// The pack is large enough to share a flow field.
TEST(a_pack_follows_over_all_of_them_alike_after_a_restore_into_a_cold_cache) {
    field levels[2] = {open_field(2, 1), open_field(2, 2)};
    sc_entity pack[12];
    for (field *level = levels; level < levels + 2; level++) {
        add_moat(level, 3, 0.3f);
        add_block(level, sc_v3(-5, 5, 1.5f), sc_v3(5, 7, 5));
        add_block(level, sc_v3(-4, 12, -5), sc_v3(4, 18, 0.3f));
        add_block(level, sc_v3(-4, 18, -5), sc_v3(4, 28, 4));
        sc_add(level->world, add_block(level, sc_v3(-0.4f, 17.9f, 0.3f), sc_v3(0.4f, 18, 4)), sc_ladder);
        add_marker(level, "Prey", 0, 26, 4);
        for (int i = 0; i < 12; i++) {
            pack[i] = add_agent(level, (float)(i % 4) - 1.5f, -9 + (float)(i / 4 % 3), 0.3f);
            character_of(level, pack[i])->crouch = 1;
            sc_get(level->world, pack[i], sc_agent)->jumps = true;
            sc_get(level->world, pack[i], sc_agent)->chase = sc_intern(level->world, "Prey");
        }
    }
    sc_snapshot *snapshot = sc_snapshot_create();
    run(&levels[0], 3);
    sc_snapshot_take(snapshot, levels[0].world);
    sc_snapshot_restore(snapshot, levels[1].world);
    for (int i = 0; i < 2; i++) run(&levels[i], 30);
    assert_int_equal(sc_world_hash(levels[0].world), sc_world_hash(levels[1].world));
    for (int i = 0; i < 12; i++) assert_near(place_of(&levels[0], pack[i]).z, 4, 0.01);
    sc_snapshot_destroy(snapshot);
    for (int i = 0; i < 2; i++) close_field(&levels[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crawls_under_a_roof_that_it_fits_under_and_stands_up_again),
        cmocka_unit_test(goes_up_and_down_a_ladder_unless_it_cannot_climb),
        cmocka_unit_test(does_not_climb_a_ladder_that_it_only_walks_up_to),
        cmocka_unit_test(crosses_water_of_any_depth_to_a_bank_that_it_can_get_onto),
        cmocka_unit_test(swims_straight_across_a_current_and_holds_its_place_in_it),
        cmocka_unit_test(leaves_water_by_a_ladder_and_keeps_out_if_it_cannot_swim),
        cmocka_unit_test(
            an_agent_that_jumps_makes_each_jump_that_it_plans_and_plans_those_well_within_its_reach),
        cmocka_unit_test(drops_from_a_storey_but_not_from_a_cliff_or_through_a_wall),
        cmocka_unit_test(a_pack_follows_over_all_of_them_alike_after_a_restore_into_a_cold_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
