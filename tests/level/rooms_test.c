// Levels from prefab rooms.
#include "fixture.h"

#include <string.h>

enum { ROOMS = 15 };

// N, E, S and W are doorways on those sides.
static sc_entity add_room(fixture *level, const char *name, const char *text, sc_pose pose) {
    const sc_property *doorway = SC_PROPERTIES({"doorway", "true"});
    const sc_tile *legend = SC_LEGEND({".NESW", .bottom = -1, .top = 0},
                                      {"N", "Way", .properties = doorway, .turn = 180, .offset = {0, 0.5f}},
                                      {"E", "Way", .properties = doorway, .turn = 90, .offset = {0.5f, 0}},
                                      {"S", "Way", .properties = doorway, .offset = {0, -0.5f}},
                                      {"W", "Way", .properties = doorway, .turn = -90, .offset = {-0.5f, 0}});
    sc_asset model =
        sc_library_add_tiles(level->library, name, &(sc_tiles_desc){legend, .text = text}, &level->error);
    sc_entity room = sc_spawn_model(level->world, model, pose, &level->error);
    sc_set_name(level->world, room, name);
    if (strcmp(name, "Start") != 0) sc_make_prefab(level->world, room);
    return room;
}

static fixture generate(uint64_t seed, uint32_t kinds) {
    fixture level = fixture_create();
    const sc_pose aside = {{40, 7, -3}, sc_quat_about(SC_UP, 0.3f)};
    sc_entity rooms[3];
    rooms[0] = add_room(&level, "Nook", "W..", aside);
    rooms[1] = add_room(&level, "Cross", ".N.\nW.E\n.S.", aside);
    rooms[2] = add_room(&level, "Bend", "W....\n.....\n...S.", aside);
    sc_rooms_desc desc = {.rooms = rooms,
                          .room_count = kinds,
                          .count = ROOMS,
                          .seed = seed,
                          .branching = (float)(seed % 3) / 2};
    desc.start = add_room(&level, "Start", ".N.\n...", SC_NO_POSE);
    desc.last = add_room(&level, "Lair", "....\nW...\n....", aside);
    desc.plug = sc_spawn_at(level.world, sc_splat(0));
    sc_add_type(level.world, desc.plug, &fragile_type);
    sc_make_prefab(level.world, desc.plug);
    level.loaded = sc_place_rooms(level.world, &desc, &level.error);
    return level;
}

static void assert_doorways_meet_or_are_plugged(const sc_world *world) {
    uint32_t joined = 0;
    SC_EACH(world, doorway, &sc_doorway_type) {
        sc_entity other = sc_read(world, doorway, sc_doorway)->joined;
        sc_pose here = sc_pose_of(world, doorway);
        uint32_t plugs = 0;
        SC_EACH(world, plug, &fragile_type) {
            sc_pose there = sc_pose_of(world, plug);
            plugs += sc_distance(sc_to_world(here, sc_v3(0, 1, 0)), sc_to_world(there, sc_v3(0, 1, 0))) +
                         sc_distance(here.position, there.position) <
                     0.01f;
        }
        assert_int_equal(plugs, !other.generation);
        if (!other.generation) continue;
        joined++;
        assert_vec3_near(sc_to_world(here, sc_v3(0, -1, 0)),
                         sc_to_world(sc_pose_of(world, other), sc_v3(0, 1, 0)), 1e-3);
    }
    assert_int_equal(joined, 2 * (ROOMS + 1)); // a tree of all the rooms, the start and the last
}

TEST(rooms_join_up_and_never_overlap) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        fixture level = generate(seed, 3);
        assert_true(level.loaded);
        assert_int_equal(sc_count(level.world, &sc_instance_type), ROOMS + 2);
        assert_doorways_meet_or_are_plugged(level.world);
        SC_EACH(level.world, room, &sc_instance_type) {
            sc_bounds inside = sc_bounds_grown(sc_family_bounds(level.world, room), -0.01f);
            SC_EACH(level.world, other, &sc_instance_type) {
                assert_int_equal(sc_bounds_overlap(inside, sc_family_bounds(level.world, other)),
                                 sc_same(room, other));
            }
        }
        fixture_destroy(&level);
    }
}

static uint64_t hash_for(uint64_t seed) {
    fixture level = generate(seed, 3);
    uint64_t hash = sc_world_hash(level.world);
    fixture_destroy(&level);
    return hash;
}

TEST(the_seed_decides_the_level) {
    assert_true(hash_for(1) == hash_for(1));
    assert_true(hash_for(1) != hash_for(4));
}

TEST(rooms_that_cannot_go_on_place_nothing) {
    fixture level = generate(0, 1);
    assert_false(level.loaded);
    assert_contains(level.error.message, "do not fit");
    assert_int_equal(sc_count(level.world, &sc_instance_type), 1);
    fixture_destroy(&level);
}

TEST(rooms_that_come_to_too_much_place_nothing) {
    fixture level = fixture_create();
    sc_entity hall = add_room(&level, "Hall", "W.E", SC_NO_POSE), clutter = sc_spawn(level.world);
    for (int i = 0; i < 5000; i++) sc_attach(level.world, sc_spawn(level.world), clutter);
    const sc_rooms_desc desc = {
        .start = add_room(&level, "Start", ".E", SC_NO_POSE), .rooms = &hall, .room_count = 1, .count = 900};
    sc_attach(level.world, clutter, hall);
    assert_false(sc_place_rooms(level.world, &desc, &level.error));
    assert_contains(level.error.message, "over the limit of 4000000 objects");
    fixture_destroy(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_join_up_and_never_overlap),
        cmocka_unit_test(rooms_that_come_to_too_much_place_nothing),
        cmocka_unit_test(the_seed_decides_the_level),
        cmocka_unit_test(rooms_that_cannot_go_on_place_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
