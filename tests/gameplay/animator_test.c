// The animator's choice of clips, its blends, and attacking on the move.
#include "figures.h"

#include "animation/animation.h"

static void add_figure_with(arena *level, const char *names) {
    const sc_channel hold = FIGURE_TURN(FIGURE_HEAD, 0.5f, 1, 0, 0, 0, 0, 0);
    sc_listed items[64];
    sc_clip clips[64];
    uint32_t count = 0;
    SC_LISTED(name, names) {
        items[count] = name;
        clips[count] = (sc_clip){items[count].text, &hold, 1, .end = 0.5f};
        count++;
    }
    level->library = sc_library_create();
    add_figure(level->library, (figure_desc){"figure", .clips = clips, .clip_count = count});
}

TEST(the_defaults_find_the_usual_packs_clips) {
    const char *patterns =
        "*idle*, *walk*, *run*, *back*, *left*, *jump*, *fall*, *land*, *crouch*, *sneak*, "
        "*swim*, *sit*, *attack*, *hit*, *death*";
    const struct {
        const char *decoys, *wanted; // "-" where none is wanted
    } packs[] = {
        {"Block_Attack, Block_Hit, 2H_Melee_Idle, Death_A_Pose, Dodge_Left, Dodge_Backward, Jump_Start, Lie_Idle, "
         "Sit_Chair_Down, Sit_Floor_Idle, Unarmed_Melee_Attack_Kick, Jump_Full_Long",
         "Idle, Walking_A, Running_A, Walking_Backwards, Running_Strafe_Left, Jump_Idle, -, Jump_Land, -, -, -, "
         "Sit_Chair_Idle, 1H_Melee_Attack_Chop, Hit_A, Death_A"},
        {"static, sit, attack-kick-left, attack-melee-left, holding-left, wheelchair-move-back, wheelchair-move-left",
         "idle, walk, sprint, -, -, jump, fall, -, crouch, -, -, drive, attack-melee-right, -, die"},
        {"Falling Back Death Pose, Left Turn, Run To Stop, Crouch To Stand, Treading Water, Jump Attack",
         "Breathing Idle, Walking, Running, Running Backward, Left Strafe, Jumping, Falling Idle, Hard Landing, "
         "Crouching Idle, Crouched Walking, Swimming, Sitting, Sword And Shield Slash, Hit Reaction, Dying"},
        {"Rig|Jump_Start, Rig|Sprint_Loop, Rig|Swim_Idle_Loop, Rig|Idle_Torch_Loop, Rig|Punch_Jab",
         "Rig|Idle_Loop, Rig|Walk_Loop, Rig|Jog_Fwd_Loop, -, -, Rig|Jump_Loop, -, Rig|Jump_Land, Rig|Crouch_Idle_Loop, "
         "Rig|Crouch_Fwd_Loop, Rig|Swim_Fwd_Loop, Rig|Driving_Loop, Rig|Sword_Attack, Rig|Hit_Head, Rig|Death01"},
    };
    for (size_t i = 0; i < SC_COUNT(packs); i++) {
        char names[1024];
        snprintf(names, sizeof names, "%s, %s", packs[i].decoys, packs[i].wanted);
        arena level = {0};
        add_figure_with(&level, names);
        sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("animator")));
        sc_listed wanted = {.rest = packs[i].wanted};
        SC_LISTED(pattern, patterns) {
            const sc_rig_clip *clip = sc_rig_usual_clip(sc_rig_of(level.world, hero), level.world,
                                                        sc_intern(level.world, pattern.text));
            assert_true(sc_next_listed(&wanted));
            assert_string_equal(clip ? clip->source->name : "-", wanted.text);
        }
        unload(&level);
    }
}

static void assert_shows(arena *level, int ticks, sc_activity activity, const char *clip) {
    run(level, ticks);
    assert_string_equal(playing(level, named(level, "Player")), clip);
    assert_int_equal(sc_read(level->world, named(level, "Player"), sc_animator)->activity, activity);
}

static void move(arena *level, float right, float forward) {
    sc_set_command(level->world, 1, (sc_command){.move = {right, forward}});
}

TEST(each_state_plays_its_clip) {
    arena level = {0};
    add_figure_with(
        &level, "Idle, Walk, Run, Walk_Back, Run_Left, Run_Right, Jump, Fall, Land, Dance, Attack, Shoot");
    sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("animator | weapon.kind = hitscan")));
    assert_shows(&level, 20, SC_ACTIVITY_IDLE, "Idle");
    move(&level, 0, 0.25f);
    assert_shows(&level, 20, SC_ACTIVITY_WALKING, "Walk");
    move(&level, 0, 1);
    assert_shows(&level, 30, SC_ACTIVITY_RUNNING, "Run");
    move(&level, -1, 0);
    assert_shows(&level, 40, SC_ACTIVITY_RUNNING, "Run_Left");
    move(&level, 1, 0);
    assert_shows(&level, 40, SC_ACTIVITY_RUNNING, "Run_Right");
    move(&level, 0, -0.25f);
    assert_shows(&level, 40, SC_ACTIVITY_RUNNING, "Walk_Back");
    move(&level, 0, 0);
    press(&level, "jump");
    assert_shows(&level, 10, SC_ACTIVITY_IN_AIR, "Jump");
    assert_shows(&level, 35, SC_ACTIVITY_FALLING, "Fall");
    assert_shows(&level, 20, SC_ACTIVITY_LANDING, "Land");
    assert_shows(&level, 30, SC_ACTIVITY_IDLE, "Idle");

    sc_act(level.world, "perform", (sc_call){hero, .text = sc_intern(level.world, "Dance")}, 0);
    assert_shows(&level, 50, SC_ACTIVITY_CUSTOM, "Dance");
    press(&level, "fire");
    assert_shows(&level, 10, SC_ACTIVITY_ATTACKING, "Shoot");
    assert_shows(&level, 30, SC_ACTIVITY_CUSTOM, "Dance");
    sc_act(level.world, "perform", (sc_call){.target = hero}, 0);
    assert_shows(&level, 1, SC_ACTIVITY_IDLE, "Idle");
    assert_no_warnings(&level);
    unload(&level);
}

TEST(it_crouches_climbs_swims_and_sits) {
    arena level = {0};
    add_figure_with(&level, "Idle, Run, Crouch_Idle, Crouch_Walk, Climb, Swim, Sit");
    sc_entity hero =
        load_with_figure(&level, OBJECTS(FLOOR, WALL(5), HERO("animator | character.crouch = 1"),
                                         {"Ladder", {0, 4.85f, 2}, {1, 0.3f, 4}, .properties = "ladder"},
                                         {"Pool", {20, 0, 2}, {8, 8, 4}, .properties = "water"},
                                         {"Cart", {-20, 0, 0.5f}, {1, 2, 0.5f}, .properties = "vehicle"}));
    sc_set_control(level.world, 1, "crouch", 1);
    assert_shows(&level, 10, SC_ACTIVITY_CROUCHING, "Crouch_Idle");
    move(&level, 0, 1);
    assert_shows(&level, 10, SC_ACTIVITY_CROUCHING, "Crouch_Walk");
    sc_set_control(level.world, 1, "crouch", 0);
    assert_shows(&level, 75, SC_ACTIVITY_CLIMBING, "Climb");
    move(&level, 0, 0);
    assert_shows(&level, 10, SC_ACTIVITY_CLIMBING, "Climb");
    assert_near(sc_read(level.world, hero, sc_animation)->speed, 0, 0);
    sc_teleport(level.world, hero, (sc_pose){{20, 0, 2}, SC_NO_ROTATION});
    assert_shows(&level, 30, SC_ACTIVITY_SWIMMING, "Swim");
    sc_get_in(level.world, hero, named(&level, "Cart"));
    assert_shows(&level, 5, SC_ACTIVITY_SEATED, "Sit");
    unload(&level);
}

// The two clips start on opposite feet, and differ in length. Out of step, their swings of 20 and 40 degrees
// would cancel to 10 at most; in step they give 30. The blended stride is (1.5 m + 2.5 m) / 2.
TEST(a_walk_and_a_run_blend_in_step_and_cover_the_ground) {
    arena level = {0};
    sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("animator.run_speed = 5")));
    sc_add_clip_marker(level.world, hero, "Run", (sc_clip_marker){"step", 0});
    sc_add_clip_marker(level.world, hero, "Walk", (sc_clip_marker){"step", 0.5f});
    move(&level, 0, 0.65f);
    run(&level, 60);
    uint32_t steps = times_sent(&level, "mark", "Player");
    float from = position_of(&level, "Player").y, widest = 0;
    while (position_of(&level, "Player").y < from + 20) {
        run(&level, 1);
        sc_vec3 leg = sc_minus(bone_at(&level, hero, "Foot.L"), bone_at(&level, hero, "Thigh.L"));
        widest = sc_max(widest, sc_degrees(sc_acos(-leg.z / 0.8f)));
        assert_vec3_near(bone_at(&level, hero, "Hips"), sc_v3(0, 0, 1), 1e-3); // though the run travels
    }
    assert_near(widest, 30, 0.5);
    assert_int_equal(times_sent(&level, "mark", "Player") - steps, 10);
    unload(&level);
}

TEST(an_attack_goes_on_unbroken_when_the_legs_set_off) {
    for (int sets_off = 0; sets_off <= 15; sets_off += 15) {
        arena level = {0};
        sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("animator | weapon")));
        if (!sets_off) move(&level, 0, 1);
        run(&level, 20);
        sc_attack(level.world, hero, sc_splat(0));
        float widest = 0;
        for (int tick = 1; tick < 60; tick++) {
            if (tick == sets_off) move(&level, 0, 1);
            assert_shows(&level, 1, SC_ACTIVITY_ATTACKING, "Attack");
            assert_near(sc_clip_time(level.world, hero), tick / 60.0, 1e-4);
            sc_vec3 arm = sc_minus(bone_at(&level, hero, "Hand.R"), bone_at(&level, hero, "Arm.R"));
            if (tick > 10) assert_near(sc_degrees(sc_atan2(-arm.y, -arm.x)), 90 - 3 * abs(tick - 30), 0.1);
            widest = sc_max(widest, sc_abs(bone_at(&level, hero, "Foot.L").y));
        }
        assert_between(widest, 0.45, 0.6);
        assert_shows(&level, 3, SC_ACTIVITY_RUNNING, "Run");
        unload(&level);
    }
}

TEST(with_no_mask_an_attack_takes_the_whole_body) {
    arena level = {0};
    sc_entity hero = load_with_figure(&level, OBJECTS(FLOOR, HERO("animator | weapon")));
    sc_get(level.world, hero, sc_animator)->mask = (sc_name){0};
    move(&level, 0, 1);
    run(&level, 20);
    sc_attack(level.world, hero, sc_splat(0));
    assert_shows(&level, 20, SC_ACTIVITY_ATTACKING, "Attack");
    assert_vec3_near(bone_at(&level, hero, "Foot.L"), sc_v3(0.1f, 0, 0.1f), 1e-4);
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_find_the_usual_packs_clips),
        cmocka_unit_test(each_state_plays_its_clip),
        cmocka_unit_test(it_crouches_climbs_swims_and_sits),
        cmocka_unit_test(a_walk_and_a_run_blend_in_step_and_cover_the_ground),
        cmocka_unit_test(an_attack_goes_on_unbroken_when_the_legs_set_off),
        cmocka_unit_test(with_no_mask_an_attack_takes_the_whole_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
