// The snippets of the world module.
#include "yard.h"

#include "scoria/world/event.h.1"
#include "scoria/world/type.h.1"

struct fire {
    float heat;
};
SC_TYPE(fire, "Burns", SC_FIELD(heat, "Health a second"));
struct spark {
    float age;
};
SC_TYPE(spark, "Ages", SC_FIELD(age, "Seconds"));

#include "scoria/world.h.1"

static const sc_type *const TYPES[] = {&pad_type, &fire_type, &spark_type, NULL}, *const EVENTS[] = {
                                                                                      &alarm_type, NULL};
static const sc_system SYSTEMS[] = {{.run = burn}, {0}};
static const sc_part GAME = {.types = TYPES, .events = EVENTS, .systems = SYSTEMS};

TEST(a_fire_burns_and_a_pad_has_its_default) {
    sc_world *world = open_yard(&GAME, EMPTY("Pad", "pad"));
    sc_add(world, named(&yard, "Player"), fire)->heat = 30;
    run(&yard, 60);
    assert_near(health_of(&yard, "Player"), 70, 0.01);
    assert_near(sc_read(world, named(&yard, "Pad"), pad)->launch, 12, 0);
}

TEST(components_are_added_looked_up_and_looped_over) {
    sc_world *world = open_bare_yard(&GAME);
#include "scoria/world/entity.h.1"
    sc_add(world, jar, spark);
#include "scoria/world/entity.h.2"
    assert_near(sc_read(world, jar, spark)->age, SC_TICK, 0);

    run(&yard, 1);
    const sc_entity targets[] = {jar, named(&yard, "Player"), named(&yard, "Floor")};
    uint32_t count = SC_COUNT(targets);
    float total = 0;
#include "scoria/world/storage.h.1"
    assert_near(total, 110, 0);
}

TEST(an_alarm_is_heard) {
    sc_world *world = open_yard(&GAME, EMPTY("Guard", ""));
    sc_entity guard = named(&yard, "Guard"), thief = named(&yard, "Player");
    void (*hunt)(sc_world *, sc_entity) = note;
#include "scoria/world/event.h.2"
    run(&yard, 1);
#include "scoria/world/event.h.3"
    assert_noted("Player");
}

static float shot_yaw;
static void shoot(sc_world *world, float yaw) {
    sc_vec3 eye = {0}, aim = sc_heading(sc_radians(yaw), 0);
#include "docs/debugging.md.1"
#include "scoria/world/debug.h.1"
    shot_yaw = yaw;
}

static void shoot_on_a_press(sc_world *world){
#include "scoria/world/command.h.1"
}

TEST(a_press_shoots_where_the_player_looks) {
    static const sc_system systems[] = {{.run = shoot_on_a_press}, {0}};
    static const sc_part game = {.systems = systems};
    open_bare_yard(&game);
    look(&yard, 30, 0);
    press(&yard, "fire");
    assert_near(shot_yaw, 30, 0);
}

TEST(a_copy_of_a_prefab_is_carried) {
    sc_world *world = open_yard(NULL, EMPTY("Torch", "prefab"));
    sc_entity player = named(&yard, "Player");
    sc_pose pose = {{1, 0, 1}, SC_NO_ROTATION};
#include "scoria/world/transform.h.1"
    walk(&yard, 0);
    run(&yard, 30);
    assert_near(sc_distance(sc_pose_of(world, torch).position, position_of(&yard, "Player")), sqrt(2), 0.01);
}

TEST(a_snapshot_goes_back) {
    sc_world *world = open_bare_yard(NULL);
    uint64_t hash = sc_world_hash(world);
#include "scoria/world/snapshot.h.1"
    assert_true(sc_world_hash(world) == hash);
    sc_snapshot_destroy(before);
}

static sc_world *make_world(const char *level) {
    assert_string_equal(level, "level.glb");
    sc_world *world = sc_world_create(&(sc_world_desc){0});
    sc_mark_start(world);
    return world;
}

TEST(a_save_goes_on_in_another_world) {
    sc_world *world = make_world("level.glb");
    sc_tick(world);
    sc_error error;
#include "scoria/world/save.h.1"
    assert_true(sc_world_hash(loaded) == sc_world_hash(world));
    sc_world_destroy(loaded);
    sc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_fire_burns_and_a_pad_has_its_default),
        YARD_TEST(components_are_added_looked_up_and_looped_over),
        YARD_TEST(an_alarm_is_heard),
        YARD_TEST(a_press_shoots_where_the_player_looks),
        YARD_TEST(a_copy_of_a_prefab_is_carried),
        YARD_TEST(a_snapshot_goes_back),
        cmocka_unit_test(a_save_goes_on_in_another_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
