// Ragdolls: taking over from a pose, the killing blow, limits, rest, getting up, and snapshots.
#include "figures.h"

#define FAR_PLAYER \
    { "Player", {-20, 0, 0}, .properties = "player" }
#define DUMMY(more) PERSON("Dummy", 0, 0, "costume.model = figure | animator | ragdoll | " more)

static sc_vec3 mean_velocity(const sc_world *world, float *mass) {
    sc_vec3 momentum = {0};
    *mass = 0;
    SC_EACH(world, entity, &sc_body_type) {
        const sc_body *body = sc_read(world, entity, sc_body);
        momentum = sc_along(momentum, body->velocity, body->mass);
        *mass += body->mass;
    }
    return sc_scaled(momentum, 1 / *mass);
}

static bool is_asleep(const arena *level, sc_entity entity) {
    return sc_read(level->world, sc_ragdoll_limb(level->world, entity, "Hips"), sc_body)->asleep;
}

static void read_bones(const arena *level, sc_entity entity, sc_vec3 *bones) {
    for (int i = FIGURE_HIPS; i < FIGURE_BONES; i++)
        bones[i] = bone_pose(level, entity, FIGURE[i].name).position;
}

TEST(it_takes_over_the_pose_and_the_speed) {
    arena level = {0};
    sc_entity hero = load_with_figure(
        &level, OBJECTS(FLOOR, HERO("animator | costume.scale = 1.5 | character.mass = 60")));
    walk(&level, 90);
    run(&level, 38);
    sc_vec3 before[FIGURE_BONES], after[FIGURE_BONES];
    read_bones(&level, hero, before);
    sc_push_ragdoll(level.world, hero, sc_splat(0), sc_splat(0));
    read_bones(&level, hero, after);
    for (int i = FIGURE_HIPS; i < FIGURE_BONES; i++) assert_vec3_near(after[i], before[i], 1e-4);

    float mass;
    assert_vec3_near(mean_velocity(level.world, &mass), sc_v3(-5, 0, 0), 0.3);
    assert_near(mass, 60, 1e-3);
    assert_int_equal(sc_count(level.world, &sc_body_type), 11);
    assert_true(sc_same(sc_ragdoll_limb(level.world, hero, "Hand.L"),
                        sc_ragdoll_limb(level.world, hero, "Forearm.L")));

    // The run swings its thighs at 320 degrees a second, in opposite directions.
    float left = sc_read(level.world, sc_ragdoll_limb(level.world, hero, "Thigh.L"), sc_body)->spin.y;
    float right = sc_read(level.world, sc_ragdoll_limb(level.world, hero, "Thigh.R"), sc_body)->spin.y;
    assert_near(sc_abs(left - right), 640, 10);
    unload(&level);
}

TEST(the_killing_blow_gives_its_momentum_where_it_strikes) {
    arena level = {0};
    load_with_figure(&level, OBJECTS(FLOOR, FAR_PLAYER, DUMMY("health")));
    sc_entity dummy = named(&level, "Dummy");
    sc_wire(level.world, dummy, "death", "self: recover after 1", &level.error);
    run(&level, 10);
    sc_get(level.world, dummy, sc_character)->response =
        1000; // it coasts in the tick before its death is seen
    sc_hurt(level.world, (sc_damage){dummy, .amount = 999, .position = {0, 0, 1.7f}, .knockback = {4, 0, 0}});
    run(&level, 1);
    float mass;
    assert_vec3_near(mean_velocity(level.world, &mass), sc_v3(4, 0, 0), 0.4);
    assert_true(sc_read(level.world, sc_ragdoll_limb(level.world, dummy, "Head"), sc_body)->velocity.x >
                2 * sc_read(level.world, sc_ragdoll_limb(level.world, dummy, "Shin.L"), sc_body)->velocity.x);
    run(&level, 300);
    assert_true(is_asleep(&level, dummy));
    assert_true(bone_pose(&level, dummy, "Head").position.x > bone_pose(&level, dummy, "Hips").position.x);

    sc_vec3 lay = position_of(&level, "Dummy");
    sc_blast(level.world,
             (sc_explode){.position = sc_plus(lay, sc_v3(0, -1, 0.1f)), .radius = 5, .knockback = 10});
    run(&level, 60);
    assert_true(position_of(&level, "Dummy").y > lay.y + 2);
    run(&level, 300);
    assert_true(is_gone(&level, "Dummy"));
    assert_int_equal(sc_count(level.world, &sc_body_type) + sc_count(level.world, &sc_joint_type), 0);
    assert_no_warnings(&level);
    unload(&level);
}

static void assert_holds_together(const arena *level, sc_entity dummy) {
    for (int i = FIGURE_HIPS; i < FIGURE_BONES; i++) {
        sc_vec3 drawn =
            sc_to_world(bone_pose(level, dummy, FIGURE[i].name), sc_minus(FIGURE[i].center, FIGURE[i].joint));
        assert_between(drawn.z, -0.03, 10);
        if (i >= FIGURE_LEFT_ARM && (i - FIGURE_LEFT_ARM) % 3 == 2) continue; // a hand or a foot is no limb
        assert_vec3_near(
            drawn, sc_pose_of(level->world, sc_ragdoll_limb(level->world, dummy, FIGURE[i].name)).position,
            0.08);
    }
    // A knee bends only backward: seen from the thigh, the foot is never in front.
    const char *thighs[] = {"Thigh.L", "Thigh.R"}, *feet[] = {"Foot.L", "Foot.R"};
    for (int side = 0; side < 2; side++) {
        sc_vec3 foot =
            sc_to_local(bone_pose(level, dummy, thighs[side]), bone_pose(level, dummy, feet[side]).position);
        assert_between(foot.y, -0.02, 0.41);
        assert_near(foot.x, 0, 0.02);
    }
}

TEST(however_it_is_thrown_down_stairs_it_holds_together_and_falls_asleep) {
    object objects[16] = {FLOOR, FAR_PLAYER, DUMMY("")};
    objects[2].position = sc_v3(0, -0.2f, 2);
    for (int i = 0; i < 10; i++)
        objects[3 + i] = (object){
            "Step", {0, 0.3f * (float)i - 2, 1 - 0.1f * (float)i}, .size = {6, 4, 2 - 0.2f * (float)i}};
    sc_random random = sc_random_seeded(7);
    for (int trial = 0; trial < 10; trial++) {
        arena level = {0};
        load_with_figure(&level, objects);
        sc_entity dummy = named(&level, "Dummy");
        run(&level, 2);
        sc_vec3 push = trial ? sc_random_within(&random, (sc_bounds){{-3, 0, 0}, {3, 6, 3}}) : sc_splat(0);
        sc_push_ragdoll(level.world, dummy, push, sc_v3(0, 0, sc_random_range(&random, 2, 4)));
        while (!is_asleep(&level, dummy) && sc_now(level.world) < 600) run(&level, 1);
        assert_true(is_asleep(&level, dummy));
        assert_holds_together(&level, dummy);
        assert_between(bone_pose(&level, dummy, "Head").position.z, 0, 2.9);
        unload(&level);
    }
}

TEST(it_gets_up_without_a_jump_and_walks_on) {
    arena level = {0};
    sc_entity hero = load_with_figure(
        &level, OBJECTS(FLOOR, HERO("animator | weapon | ragdoll"),
                        ZONE("Ice", 3, "on.enter = other: collapse; other: recover after 3")));
    walk(&level, 0);
    run(&level, 150);
    assert_between(bone_pose(&level, hero, "Hips").position.z, 0, 0.3);
    assert_near(
        sc_length(sc_flat(sc_minus(bone_pose(&level, hero, "Hips").position, position_of(&level, "Player")))),
        0, 0.01);
    assert_false(sc_attack(level.world, hero, SC_UP));
    assert_int_equal(times_sent(&level, "enter", "Ice"), 1);
    look(&level, 0, 0);
    sc_vec3 before[FIGURE_BONES], after[FIGURE_BONES];
    for (int tick = 0; tick < 120; tick++) {
        read_bones(&level, hero, before);
        run(&level, 1);
        read_bones(&level, hero, after);
        for (int i = FIGURE_HIPS; i < FIGURE_BONES; i++) assert_vec3_near(after[i], before[i], 0.25);
    }
    assert_int_equal(sc_count(level.world, &sc_body_type) + sc_count(level.world, &sc_joint_type), 0);
    assert_vec3_near(bone_at(&level, hero, "Head"), sc_v3(0, 0, 1.55f), 1e-4);
    assert_near(position_of(&level, "Player").z, 0, 0.01);
    float from = position_of(&level, "Player").y;
    walk(&level, 0);
    run(&level, 60);
    assert_near(position_of(&level, "Player").y - from, 4.8, 0.2);
    unload(&level);
}

TEST(the_living_walk_through_it_without_waking_it) {
    arena level = {0};
    load_with_figure(&level,
                     OBJECTS(FLOOR, {"Player", {0, -4, 0}, .properties = "player"}, DUMMY("ragdoll.limp")));
    run(&level, 400);
    walk(&level, 0);
    for (int tick = 0; tick < 100; tick++) {
        run(&level, 1);
        assert_true(is_asleep(&level, named(&level, "Dummy")));
        assert_vec3_near(position_of(&level, "Player"), sc_v3(0, position_of(&level, "Player").y, 0), 1e-3);
    }
    assert_true(position_of(&level, "Player").y > 4);
    unload(&level);
}

TEST(a_player_stands_again_after_a_respawn_or_a_fall_out_of_the_world) {
    for (int falls = 0; falls < 2; falls++) {
        arena level = {0};
        sc_entity hero = load_with_figure(
            &level, OBJECTS(FLOOR, HERO("animator | ragdoll | health | respawn.seconds = 2")));
        run(&level, 5);
        if (falls) {
            sc_push_ragdoll(level.world, hero, sc_splat(0), sc_splat(0));
            sc_teleport(level.world, hero, (sc_pose){{60, 0, 0}, SC_NO_ROTATION});
        } else {
            sc_hurt(level.world, (sc_damage){hero, .amount = 999, .knockback = {5, 0, 0}});
        }
        run(&level, 100);
        assert_int_equal(sc_count(level.world, &sc_body_type), 11);
        run(&level, 150);
        assert_int_equal(sc_count(level.world, &sc_body_type), 0);
        assert_vec3_near(bone_pose(&level, hero, "Head").position, sc_v3(0, 0, 1.55f), 0.01);
        unload(&level);
    }
}

TEST(what_has_no_skeleton_warns_and_stays_up) {
    arena level = {0};
    load(&level, OBJECTS(FLOOR, PLAYER("ragdoll.limp")));
    run(&level, 5);
    assert_contains(only_warning(&level, "Player"), "no model");
    unload(&level);
}

TEST(a_model_that_is_no_character_falls_too) {
    arena level = {0};
    load_with_figure(&level,
                     OBJECTS(FLOOR, FAR_PLAYER, EMPTY("Statue", "costume.model = figure | ragdoll.limp")));
    run(&level, 400);
    assert_holds_together(&level, named(&level, "Statue"));
    assert_between(bone_pose(&level, named(&level, "Statue"), "Head").position.z, 0, 0.6);
    unload(&level);
}

TEST(rigid_parts_that_no_clip_moves_fall_and_come_back) {
    arena level = {.library = sc_library_create()};
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    sc_node nodes[] = {{"Trunk", .mesh = box, .position = {0, 0, 3}},
                       {"Head", &nodes[0], {0.2f, 0, 1}, .mesh = box}};
    sc_library_add_model(level.library, "figure", &(sc_model){nodes, .node_count = 2});
    load_with_figure(
        &level, OBJECTS(FLOOR, FAR_PLAYER, PERSON("Dummy", 0, 0, "costume.model = figure | ragdoll.limp")));
    run(&level, 200);
    assert_between(position_of(&level, "Trunk").z, 0.4, 0.6);
    sc_get(level.world, named(&level, "Dummy"), sc_ragdoll)->limp = false;
    run(&level, 60);
    assert_vec3_near(sc_minus(position_of(&level, "Head"), position_of(&level, "Dummy")), sc_v3(0.2f, 0, 4),
                     1e-4);
    assert_no_warnings(&level);
    unload(&level);
}

// A second start with another seed takes the save by name, and not bit for bit.
TEST(snapshots_and_saves_go_on_from_the_middle_of_a_fall) {
    arena levels[3] = {[2].seed = 1};
    for (int i = 0; i < 3; i++) {
        load_with_figure(&levels[i], OBJECTS(FLOOR, FAR_PLAYER, DUMMY("health")));
        sc_mark_start(levels[i].world);
    }
    sc_world *world = levels[0].world;
    sc_entity dummy = named(&levels[0], "Dummy");
    run(&levels[0], 5);
    sc_push_ragdoll(world, dummy, sc_v3(3, 1, 2), SC_UP);
    sc_act(world, "recover", (sc_call){.target = dummy}, 2.5f);
    run(&levels[0], 20);
    sc_snapshot *snapshot = sc_snapshot_create();
    sc_snapshot_take(snapshot, world);
    sc_save *save = sc_save_capture(world, &(sc_origin){0}, &levels[0].error);
    run(&levels[0], 140);
    uint64_t hash = sc_world_hash(world);
    sc_vec3 head = bone_pose(&levels[0], dummy, "Head").position;

    sc_snapshot_restore(snapshot, world);
    for (int i = 0; i < 3; i++) {
        if (i > 0) assert_true(sc_save_restore(save, levels[i].world, &levels[i].error));
        run(&levels[i], 140);
        if (i < 2) assert_int_equal(sc_world_hash(levels[i].world), hash);
        assert_vec3_near(bone_pose(&levels[i], named(&levels[i], "Dummy"), "Head").position, head, 0.1);
        unload(&levels[i]);
    }
    sc_save_close(save);
    sc_snapshot_destroy(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_over_the_pose_and_the_speed),
        cmocka_unit_test(the_killing_blow_gives_its_momentum_where_it_strikes),
        cmocka_unit_test(however_it_is_thrown_down_stairs_it_holds_together_and_falls_asleep),
        cmocka_unit_test(it_gets_up_without_a_jump_and_walks_on),
        cmocka_unit_test(the_living_walk_through_it_without_waking_it),
        cmocka_unit_test(a_player_stands_again_after_a_respawn_or_a_fall_out_of_the_world),
        cmocka_unit_test(what_has_no_skeleton_warns_and_stays_up),
        cmocka_unit_test(a_model_that_is_no_character_falls_too),
        cmocka_unit_test(rigid_parts_that_no_clip_moves_fall_and_come_back),
        cmocka_unit_test(snapshots_and_saves_go_on_from_the_middle_of_a_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
