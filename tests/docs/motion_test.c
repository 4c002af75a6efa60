// The snippets of physics and navigation.
#include "yard.h"

TEST(a_guard_walks_up_to_a_wall) {
    sc_world *world = open_bare_yard(NULL);
    sc_destroy(world, named(&yard, "Player"));
#include "scoria/physics.h.1"
    run(&yard, 240);
    assert_near(sc_pose_of(world, guard).position.y, 4.8 - sc_read(world, guard, sc_character)->radius, 0.01);
}

TEST(a_wish_holds) {
    sc_world *world = open_bare_yard(NULL);
    sc_destroy(world, named(&yard, "Player"));
#include "docs/characters.md.1"
    run(&yard, 120);
    assert_near(sc_pose_of(world, guard).position.y, 4, 0.3);
}

TEST(a_wolf_jumps_at_a_wall) {
    sc_world *world = open_yard(NULL, PERSON("Wolf", 3, 0, ""), WALL(2));
    sc_entity entity = named(&yard, "Wolf");
    sc_vec3 toward_prey = {0, 1, 0};
    for (int tick = 0; tick < 60; tick++) {
#include "scoria/physics/character.h.1"
        run(&yard, 1);
    }
    assert_int_equal(times_sent(&yard, "jump", "Wolf"), 1);
}

#define WHEEL(x, y) \
    { "Wheel", {x, y, -0.2f}, {0.2f, 0.6f, 0.6f}, "wheel", "Kart" }

TEST(a_kart_drives_to_a_gate) {
    sc_world *world = open_yard(NULL, {"Kart", {9, 0, 0.5f}, {0, 0, 0}, .properties = "vehicle.speed = 8"},
                                {"Chassis", {0, 0, 0}, {1, 2, 0.4f}, "", "Kart"}, WHEEL(-0.6f, -1),
                                WHEEL(0.6f, -1), WHEEL(-0.6f, 1), WHEEL(0.6f, 1));
    sc_entity kart = named(&yard, "Kart");
    sc_vec3 next_gate = {25, 5, 0.5f};
    for (int tick = 0; tick < 300 && sc_distance(position_of(&yard, "Kart"), next_gate) > 1; tick++) {
        if (tick < 60) {
#include "scoria/physics/vehicle.h.1"
        } else {
#include "docs/vehicles.md.1"
        }
        run(&yard, 1);
    }
    assert_vec3_near(position_of(&yard, "Kart"), next_gate, 1);
}

TEST(an_impulse_is_mass_times_velocity) {
    sc_world *world = open_bare_yard(NULL);
    {
#include "docs/bodies.md.1"
        assert_vec3_near(sc_read(world, crate, sc_body)->velocity, sc_v3(0, 5, 0), 1e-4);
    }
    sc_vec3 corner = {1, 1, 6};
#include "scoria/physics/body.h.1"
    assert_vec3_near(sc_read(world, crate, sc_body)->velocity, sc_v3(0, 5, 0), 1e-4);
}

#include "docs/bodies.md.2"

SC_TAG(vase, "Breaks");
static void break_vases(sc_world *world){
#include "docs/bodies.md.3"
}

TEST(a_marble_rolls_and_a_vase_breaks) {
    static const sc_type *const types[] = {&vase_type, NULL};
    static const sc_system systems[] = {{.run = roll}, {.run = break_vases}, {0}};
    static const sc_part game = {.types = types, .systems = systems};
    load_yard(&game, OBJECTS(FLOOR, BOX("Marble", 0, 0, 0.5f, "player | body | collider.shape = sphere"),
                             BOX("Vase", 5, 0, 3, "body | vase"), BOX("Jug", -5, 0, 0.6f, "body | vase")));
    walk(&yard, 0);
    run(&yard, 60);
    assert_near(position_of(&yard, "Marble").y, 5 / 1.4 / 2, 0.2); // a rolling ball has 1.4 times its inertia
    assert_true(is_gone(&yard, "Vase") && !is_gone(&yard, "Jug"));
}

TEST(a_ray_passes_its_shooter_and_meets_a_ball) {
    sc_world *world = open_bare_yard(NULL);
    sc_vec3 position = {0, 5, 1}, eye = {0, -2, 1}, aim = {0, 10, 1};
    sc_entity shooter = named(&yard, "Player");
    void (*hurt)(sc_world *, sc_entity) = note;
#include "scoria/physics/collider.h.1"
    run(&yard, 1);
    {
#include "docs/physics.md.1"
        assert_true(sc_same(noted, ball));
    }
#include "scoria/physics/query.h.1"
    assert_near(hit.distance, 6.75, 0.01);
}

TEST(a_door_opens) {
    sc_world *world = open_yard(NULL, BOX("Door", 0, 5, 1, ""));
    sc_entity entity = named(&yard, "Door");
#include "scoria/physics/mover.h.1"
    run(&yard, 300);
    assert_near(position_of(&yard, "Door").z, 4, 1e-4);
}

SC_TAG(lava, "Burns");

TEST(lava_burns_who_enters) {
    static const sc_type *const types[] = {&lava_type, NULL};
    static const sc_part game = {.types = types};
    sc_world *world = open_yard(&game, ZONE("Lava", 0, "lava"));
    void (*burn)(sc_world *, sc_entity) = note;
    run(&yard, 1);
#include "scoria/physics/trigger.h.1"
    assert_noted("Player");
}

TEST(water_splashes_who_enters) {
    sc_world *world = open_yard(NULL, ZONE("Pool", 0, "water"));
    void (*splash)(sc_world *, sc_entity) = note;
    run(&yard, 1);
#include "scoria/physics/water.h.1"
    assert_noted("Player");
}

TEST(a_wolf_takes_a_slot) {
    sc_world *world = open_bare_yard(NULL);
    sc_vec3 den = {0, 10, 0};
#include "scoria/nav.h.1"
    run(&yard, 300);
    assert_near(sc_length(sc_pose_of(world, wolf).position), 1.5, 0.3);
}

static void salute_on_arriving(sc_world *world) {
    void (*salute)(sc_world *, sc_entity) = note;
    sc_entity guard = sc_find(world, "Guard");
    sc_vec3 gate = {5, 5, 0};
#include "scoria/nav/agent.h.1"
}

TEST(a_guard_salutes_at_the_gate) {
    static const sc_system systems[] = {{.run = salute_on_arriving}, {0}};
    static const sc_part game = {.systems = systems};
    open_yard(&game, PERSON("Guard", 5, 0, ""));
    run(&yard, 300);
    assert_noted("Guard");
}

TEST(a_route_in_the_open_is_straight) {
    sc_world *world = open_bare_yard(NULL);
    sc_vec3 gate = {1, 1, 0}, tower = {4, 5, 0};
#include "scoria/nav/route.h.1"
    assert_near(route.length, 5, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_guard_walks_up_to_a_wall),
        YARD_TEST(a_wish_holds),
        YARD_TEST(a_wolf_jumps_at_a_wall),
        YARD_TEST(a_kart_drives_to_a_gate),
        YARD_TEST(an_impulse_is_mass_times_velocity),
        YARD_TEST(a_marble_rolls_and_a_vase_breaks),
        YARD_TEST(a_ray_passes_its_shooter_and_meets_a_ball),
        YARD_TEST(a_door_opens),
        YARD_TEST(lava_burns_who_enters),
        YARD_TEST(water_splashes_who_enters),
        YARD_TEST(a_wolf_takes_a_slot),
        YARD_TEST(a_guard_salutes_at_the_gate),
        YARD_TEST(a_route_in_the_open_is_straight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
