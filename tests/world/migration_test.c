// A save made by one version of a game, loaded by a later one whose types and level differ.
#include "world/toys.h"

struct stash {
    int32_t coins;
    uint32_t mood;
    sc_vec2 spot;
    float dropped;
    sc_name motto;
    sc_entity guard;
    int32_t keys[2];
    float lid;
};
SC_TYPE(stash, "", SC_FIELD(coins, ""), SC_FIELD(mood, "", .choices = SC_CHOICES("calm", "angry")),
        SC_FIELD(spot, ""), SC_FIELD(dropped, ""), SC_FIELD(motto, ""), SC_FIELD(guard, ""),
        SC_FIELD_ARRAY(keys, ""), SC_FIELD(lid, ""));

struct later {
    sc_list keys;
    sc_entity guard;
    float added;
    sc_name motto;
    sc_vec3 spot;
    uint32_t mood;
    float coins;
    sc_name lid;
};
SC_TYPE(later, "", SC_FIELD_LIST(keys, int32_t, ""), SC_FIELD(guard, ""), SC_FIELD(added, "", .initial = {4}),
        SC_FIELD(motto, ""), SC_FIELD(spot, "", .initial = {0, 0, 9}),
        SC_FIELD(mood, "", .choices = SC_CHOICES("asleep", "calm", "bored", "angry")), SC_FIELD(coins, ""),
        SC_FIELD(lid, ""));

// The same tag as before, with the later fields.
static const sc_type later_stash = {"stash", "", sizeof(struct later), SC_COUNT(later_fields), later_fields};

static void play_and_save(const char *path) {
    sc_world *world =
        sc_world_create(&(sc_world_desc){.types = SC_TYPES(&stash_type, &score_type, &spark_type)});
    sc_entity chest = toy_object(world, "Chest", sc_v3(1, 0, 0)), jar = toy_object(world, "Jar", sc_splat(0));
    sc_entity shelf = toy_object(world, "Shelf", sc_splat(0)), cup = toy_object(world, "Cup", sc_splat(0));
    toy_object(world, "Wall", sc_v3(0, 5, 0));
    sc_attach(world, cup, shelf);
    sc_add(world, chest, stash);
    sc_add(world, chest, spark);
    sc_mark_start(world);

    sc_destroy(world, jar);
    sc_detach(world, cup);
    sc_destroy(world, shelf);
    sc_entity guard = sc_spawn_at(world, sc_v3(3, 3, 3));
    sc_set_name(world, guard, "Guard");
    sc_attach(world, guard, chest);
    sc_set_enabled(world, chest, false);
    sc_remove(world, chest, spark);
    *sc_get(world, chest, stash) =
        (struct stash){12, 1, {5, 6}, 7, sc_intern(world, "mine"), guard, {8, 9}, 1};
    sc_singleton(world, score)->points = 99;
    sc_set_command(world, 1, (sc_command){.yaw = 45});
    sc_tick(world);
    sc_error error;
    assert_true(sc_save_write(world, &(sc_origin){.game = "Chests"}, path, &error));
    sc_world_destroy(world);
}

static sc_world *later_game(void) {
    sc_world *world =
        sc_world_create(&(sc_world_desc){.types = SC_TYPES(&hunter_type, &later_stash, &spark_type)});
    toy_object(world, "Statue", sc_splat(0));
    toy_object(world, "Wall", sc_v3(0, 8, 0));
    sc_entity cup = toy_object(world, "Cup", sc_splat(0));
    sc_attach(world, cup, toy_object(world, "Shelf", sc_splat(0)));
    toy_object(world, "Jar", sc_splat(0));
    sc_entity chest = toy_object(world, "Chest", sc_v3(1, 0, 0));
    sc_add_type(world, chest, &later_stash);
    sc_add(world, chest, spark);
    sc_add(world, chest, hunter);
    sc_mark_start(world);
    return world;
}

static void expect_later_game_to_load(const char *path) {
    sc_world *world = later_game();
    sc_error error;
    sc_save *save = sc_save_open(path, &error);
    assert_true(save && sc_save_restore(save, world, &error));

    sc_entity chest = sc_find(world, "Chest");
    const struct later *loaded = sc_read_type(world, chest, &later_stash);
    assert_true(loaded->coins == 12 && loaded->mood == 3 && loaded->added == 4);
    assert_vec3_near(loaded->spot, sc_v3(5, 6, 9), 0);
    assert_string_equal(sc_text(world, loaded->motto), "mine");
    assert_true(loaded->keys.count == 2 && sc_list_read(world, loaded->keys, int32_t)[1] == 9);
    assert_int_equal(sc_world_warnings(world)->count, 1);
    assert_contains(sc_world_warnings(world)->items[0].message, "stash.lid");

    assert_string_equal(sc_name_of(world, loaded->guard), "Guard");
    assert_true(sc_same(sc_parent_of(world, loaded->guard), chest) && !sc_is_enabled(world, loaded->guard));
    assert_true(sc_has(world, chest, hunter) && !sc_has(world, chest, spark));
    assert_true(sc_exists(world, sc_find(world, "Statue")) && sc_exists(world, sc_find(world, "Cup")));
    assert_false(sc_exists(world, sc_find(world, "Jar")) || sc_exists(world, sc_find(world, "Shelf")));
    assert_near(sc_pose_of(world, sc_find(world, "Wall")).position.y, 8, 0); // play never moved it
    assert_true(sc_now(world) == 1 && sc_command_of(world, 1).yaw == 45);
    sc_save_close(save);
    sc_world_destroy(world);
}

TEST(a_later_game_loads_it_by_name) {
    play_and_save("chests.save");
    expect_later_game_to_load("chests.save");
}

TEST(format_1_still_loads) { expect_later_game_to_load(SOURCE_ROOT "/tests/formats/1/chests.save"); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_later_game_loads_it_by_name),
        cmocka_unit_test(format_1_still_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
