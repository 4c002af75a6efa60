// The snippets of the modules that need no running world: base, collide, asset and level.
#include "yard.h"

static bool load_nothing(const char *path, sc_error *error) { return sc_fail(error, "%s: not found", path); }

TEST(an_error_says_why) {
    const char *path = "nothing.txt";
#define load load_nothing
#include "scoria/base/error.h.1"
#undef load
    assert_string_equal(error.message, "nothing.txt: not found");
}

TEST(places_lie_where_the_maths_says) {
    sc_vec3 camp = {1, 2, 3}, position = camp;
    float yaw = 90;
#include "scoria/base.h.1"
#include "scoria/base/maths.h.1"
    assert_near(sc_distance(place, camp), 3, 1e-5);
    assert_vec3_near(ahead, sc_v3(-1, 2, 3), 1e-5);
}

TEST(a_draw_is_in_its_range) {
#include "scoria/base/random.h.1"
    assert_between(delay, 1, 3);
}

TEST(a_ball_lands_on_the_table) {
    {
#include "scoria/collide.h.1"
        assert_true(lands);
        assert_near(hit.distance, 4.4, 1e-4);
    }
#include "docs/collision.md.1"
    assert_near(hit.distance, 4.4, 1e-4);
    assert_vec3_near(hit.normal, SC_UP, 1e-4);
}

TEST(a_hull_hides_what_is_behind_it) {
    const sc_vec3 points[] = {{-1, 0, -1}, {1, 0, -1}, {0, 0, 2}, {0, 1, 0}}, eye = {0, -5, 0},
                  enemy = {0, 5, 0};
    uint32_t count = SC_COUNT(points);
    sc_pose pose = SC_NO_POSE;
#include "scoria/collide/shape.h.1"
    sc_shape wall = shape;
#include "scoria/collide/query.h.1"
    assert_true(hidden);
    assert_near(hit.distance, 5, 1e-3);
    sc_hull_destroy(rock);
}

TEST(a_model_made_in_code_is_a_level) {
    sc_error error;
#include "scoria/asset.h.1"
#include "scoria/level.h.1"
    assert_string_equal(sc_name_of(world, sc_find_player(world, 1)), "Player");
    sc_world_destroy(world);
    sc_library_destroy(library);
}

TEST(a_library_takes_meshes_models_and_tiles) {
    sc_library *library = sc_library_create();
    sc_error error;
#include "scoria/asset/mesh.h.1"
    sc_asset box = sc_asset_named(SC_BOX_MESH), wheel = sc_asset_named("ball");
#include "scoria/asset/model.h.1"
#include "scoria/level/tiles.h.1"
    assert_near(sc_library_model(library, sc_asset_named("cart"))->bounds.max.x, 1.5, 0.01);
    assert_vec3_near(sc_library_model(library, cellar)->bounds.max, sc_v3(5, 3, 3), 1e-5);
    sc_library_destroy(library);
}

#include "docs/tiles.md.1"

TEST(a_picture_becomes_a_mirrored_arena) {
    const uint8_t pixels[] = {0, 0, 0, 255, 255, 128, 0, 255, 0, 0, 255, 255};
    sc_library *library = sc_library_create();
    sc_library_add_image(library, "arena.png", &(sc_image){.width = 3, .height = 1, .pixels = pixels});
    make_assets(library);
    assert_vec3_near(sc_library_model(library, sc_asset_named("arena"))->bounds.max, sc_v3(12, 2, 3), 1e-5);
    sc_library_destroy(library);
}

TEST(a_ball_is_seen_and_lit) {
    sc_world *world = open_bare_yard(NULL);
    sc_vec3 position = {0, 5, 1};
#include "scoria/scene.h.1"
    assert_vec3_near(sc_family_bounds(world, ball).max, sc_v3(0.5f, 5.5f, 1.5f), 0.01);
}

TEST(a_finder_searches_by_pattern) {
    sc_world *world = open_yard(NULL, EMPTY("Door", ""), EMPTY("Door.001", ""), EMPTY("Button", ""));
    sc_entity button = named(&yard, "Button");
#include "scoria/level/finder.h.1"
    assert_int_equal(doors.count, 2);
}

#define ROOM(title, x, text)                                                            \
    {.name = title, .position = {x, 50, 0}, .properties = text},                        \
        {.name = "Slab", .size = {4, 4, 1}, .parent = title}, {                         \
        .name = "Way", .position = {0, -2, 0}, .properties = "doorway", .parent = title \
    }

TEST(rooms_are_joined) {
    sc_world *world =
        open_yard(NULL, ROOM("Entrance", 0, ""), ROOM("Hall", 10, "prefab"), ROOM("Bend", 20, "prefab"),
                  ROOM("Cross", 30, "prefab"), ROOM("Lair", 40, "prefab"), EMPTY("Rubble", "prefab"));
    const char *const through[] = {"Hall", "Bend", "Cross"};
    for (size_t i = 0; i < SC_COUNT(through); i++) { // each gets a way out on its far side
        sc_entity room = named(&yard, through[i]);
        sc_entity way = sc_spawn_at(world, sc_plus(sc_pose_of(world, room).position, sc_v3(0, 2, 0)));
        sc_get(world, way, sc_transform)->rotation = sc_quat_about(SC_UP, SC_PI);
        sc_add(world, way, sc_doorway);
        sc_attach(world, way, room);
    }
    sc_error error;
#include "scoria/level/rooms.h.1"
    assert_int_equal(sc_count(world, &sc_doorway_type), 1 + 2 * 10 + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_says_why),
        cmocka_unit_test(places_lie_where_the_maths_says),
        cmocka_unit_test(a_draw_is_in_its_range),
        cmocka_unit_test(a_ball_lands_on_the_table),
        cmocka_unit_test(a_hull_hides_what_is_behind_it),
        cmocka_unit_test(a_model_made_in_code_is_a_level),
        cmocka_unit_test(a_library_takes_meshes_models_and_tiles),
        cmocka_unit_test(a_picture_becomes_a_mirrored_arena),
        YARD_TEST(a_ball_is_seen_and_lit),
        YARD_TEST(a_finder_searches_by_pattern),
        YARD_TEST(rooms_are_joined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
