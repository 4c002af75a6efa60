// Attachment, enabling and prefabs.
#include "world/toys.h"

static sc_vec3 position_of(const sc_world *world, sc_entity entity) {
    return sc_pose_of(world, entity).position;
}

TEST(children_follow_whichever_was_made_first) {
    sc_world *world = toy_world(NULL, 1);
    sc_entity hand = sc_spawn_at(world, sc_v3(2, 0, 0)), arm = sc_spawn_at(world, sc_v3(1, 0, 0));
    sc_entity ball = sc_spawn_at(world, sc_v3(3, 0, 0)), body = sc_spawn_at(world, sc_splat(0));
    sc_attach(world, hand, arm);
    sc_attach(world, arm, body);
    sc_attach(world, ball, hand);
    sc_get(world, ball, sc_parent)->loose = true;
    sc_tick(world);

    *sc_get(world, body, sc_transform) =
        (sc_transform){.position = {0, 0, 5}, .rotation = sc_quat_about(SC_UP, SC_PI / 2)};
    sc_tick(world);
    assert_vec3_near(position_of(world, hand), sc_v3(0, 2, 5), 1e-5);

    sc_teleport(world, body, SC_NO_POSE);
    assert_vec3_near(position_of(world, hand), sc_v3(2, 0, 0), 1e-5);
    assert_int_equal(sc_read(world, hand, sc_transform)->teleports, 1);
    assert_int_equal(sc_read(world, ball, sc_transform)->teleports, 0);
    assert_vec3_near(position_of(world, ball), sc_v3(3, 0, 0), 0);
    sc_world_destroy(world);
}

enum { MEMBERS = 60 };

static bool descends_from(const int *parents, int member, int ancestor) {
    while (member >= 0 && member != ancestor) member = parents[member];
    return member >= 0;
}

TEST(families_agree_with_a_table_of_parents) {
    sc_world *world = toy_world(NULL, 1);
    sc_random random = sc_random_seeded(1);
    sc_entity entities[MEMBERS] = {0};
    int parents[MEMBERS];
    bool off[MEMBERS];
    for (int step = 0; step < 2000; step++) {
        for (int i = 0; i < MEMBERS; i++) {
            if (sc_exists(world, entities[i])) continue;
            entities[i] = sc_spawn(world);
            parents[i] = -1;
            off[i] = false;
        }
        int a = (int)sc_random_below(&random, MEMBERS), b = (int)sc_random_below(&random, MEMBERS);
        if (!descends_from(parents, b, a)) sc_attach(world, entities[a], entities[parents[a] = b]);
        if (step % 7 == 0) sc_detach(world, entities[b]), parents[b] = -1;
        if (step % 5 == 0) sc_set_enabled(world, entities[b], !(off[b] ^= true));

        int family = 0;
        SC_FAMILY(world, member, entities[a]) family++;
        for (int i = 0; i < MEMBERS; i++) {
            bool enabled = true;
            for (int up = i; up >= 0; up = parents[up]) enabled &= !off[up];
            assert_int_equal(sc_is_enabled(world, entities[i]), enabled);
            family -= descends_from(parents, i, a);
        }
        assert_int_equal(family, 0);

        if (step % 20) continue;
        sc_destroy(world, entities[a]);
        for (int i = 0; i < MEMBERS; i++)
            assert_int_equal(sc_exists(world, entities[i]), !descends_from(parents, i, a));
    }
    sc_world_destroy(world);
}

TEST(a_long_chain_needs_no_deep_stack) {
    sc_world *world = toy_world(NULL, 1);
    sc_entity root = sc_spawn_at(world, sc_splat(0)), last = root;
    for (int i = 0; i < 100000; i++) {
        sc_entity link = sc_spawn_at(world, sc_splat(0));
        sc_attach(world, link, last);
        last = link;
    }
    sc_get(world, root, sc_transform)->position.z = 4;
    sc_tick(world);
    assert_near(position_of(world, last).z, 4, 0);
    sc_destroy(world, root);
    assert_int_equal(sc_count(world, &sc_transform_type), 0);
    sc_world_destroy(world);
}

TEST(a_copy_points_within_itself_and_owns_its_lists) {
    sc_world *world = toy_world(NULL, 1);
    sc_entity outsider = sc_spawn(world), wolf = toy_object(world, "Wolf", sc_v3(9, 0, 0));
    sc_entity cub = toy_object(world, "Cub", sc_v3(10, 0, 0));
    sc_attach(world, cub, wolf);
    struct hunter *original = sc_add(world, wolf, hunter);
    original->prey = outsider;
    *sc_list_push(world, &original->caught, sc_entity) = cub;
    sc_make_prefab(world, wolf);
    assert_int_equal(sc_count(world, &sc_label_type), 0);

    sc_entity copy =
        sc_instantiate(world, sc_find(world, "Wolf"), (sc_pose){{0, 0, 1}, sc_quat_about(SC_UP, SC_PI / 2)});
    sc_entity copied_cub = sc_first_child(world, copy);
    assert_int_equal(sc_count(world, &sc_label_type), 2);
    assert_string_equal(sc_name_of(world, copied_cub), "Cub");
    assert_vec3_near(position_of(world, copied_cub), sc_v3(0, 1, 1), 1e-5);
    const struct hunter *copied = sc_read(world, copy, hunter);
    assert_true(sc_same(copied->prey, outsider));
    assert_true(sc_same(*sc_list_read(world, copied->caught, sc_entity), copied_cub));
    assert_true(sc_same(*sc_list_read(world, original->caught, sc_entity), cub));
    assert_int_equal(sc_read(world, copy, sc_label)->path.hash, 0);
    sc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_follow_whichever_was_made_first),
        cmocka_unit_test(families_agree_with_a_table_of_parents),
        cmocka_unit_test(a_long_chain_needs_no_deep_stack),
        cmocka_unit_test(a_copy_points_within_itself_and_owns_its_lists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
