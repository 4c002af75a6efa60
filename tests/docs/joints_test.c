// The snippets of joints.
#include "yard.h"

TEST(a_door_swings_to_its_limit) {
    sc_world *world = open_yard(NULL, BOX("Door", 5, 0, 1, "body.mass = 25 | body.spin = 0, 0, 400"));
    sc_entity door = named(&yard, "Door");
    sc_vec3 edge = {4.5f, 0, 1};
#include "scoria/physics/joint.h.1"
    float widest = 0;
    for (int tick = 0; tick < 60; tick++) {
        run(&yard, 1);
        widest = sc_max(widest, sc_read(world, hinge, sc_joint)->position);
    }
    assert_near(widest, 100, 0.5);
}

static void break_overloaded(sc_world *world){
#include "docs/joints.md.2"
}

TEST(friction_stops_a_door_and_a_bending_load_breaks_its_hinge) {
    sc_world *world = open_yard(NULL, BOX("Door", 5, 0, 1, "body.mass = 25"));
    sc_entity door = named(&yard, "Door");
    sc_vec3 edge = {4.5f, 0, 1};
#include "docs/joints.md.1"
    sc_apply_impulse(world, door, sc_v3(0, 20, 0), sc_body_center(world, door));
    run(&yard, 90);
    break_overloaded(world);
    assert_near(sc_read(world, hinge, sc_joint)->position, sc_degrees(10 * 10 / (2 * 25 * 5 / 12.0f) / 20),
                0.5);
    sc_get(world, door, sc_body)->mass = 200;
    run(&yard, 2);
    break_overloaded(world);
    assert_false(sc_exists(world, hinge));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_door_swings_to_its_limit),
        YARD_TEST(friction_stops_a_door_and_a_bending_load_breaks_its_hinge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
