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

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_door_swings_to_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
