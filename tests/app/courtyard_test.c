// The built-in level does what it is there to show.
#include "program.h"

static const sc_game game = {.level = SOURCE_ROOT "/src/app/program/courtyard.glb"};
static const double TERRACE = 2.4; // m

#define HEIGHT "entities/Player/transform/position/2"

static outcome walk_north(const char *spawn, uint32_t from, uint32_t ticks) {
    char text[256];
    snprintf(text, sizeof text, "{\"tick\": %u, \"move\": [0, 1]}", from);
    write_text("courtyard.jsonl", text);
    snprintf(text, sizeof text, "sim --input courtyard.jsonl --watch Player,Crate* --spawn %s --ticks %u",
             spawn, ticks);
    outcome result = run_well(&game, text);
    assert_string_equal(result.err, "");
    return result;
}

TEST(the_stairs_lead_to_a_door_that_opens) {
    outcome result = walk_north("0,-11,0", 1, 300);
    assert_between(number_at(result, 300, "entities/Player/transform/position/1"), 11, 13);
    assert_between(number_at(result, 300, HEIGHT), TERRACE - 0.01, TERRACE + 0.4);
    assert_near(number_at(result, 300, "entities/Crate.005/transform/position/2"), 1.8,
                0.02); // the stack stands
}

TEST(the_teal_slopes_can_be_climbed_and_the_red_one_cannot) {
    assert_near(number_at(walk_north("-12.4,-4,0", 1, 150), 150, HEIGHT), TERRACE, 0.02);
    assert_near(number_at(walk_north("-10,0,0", 1, 120), 120, HEIGHT), TERRACE, 0.02);
    assert_near(number_at(walk_north("-7.6,0,0", 1, 120), 120, HEIGHT), TERRACE, 0.02);
    assert_near(number_at(walk_north("-5.2,1,0", 1, 120), 120, HEIGHT), 0, 0.05);
}

TEST(the_lift_reaches_the_terrace) {
    outcome result = walk_north("11.4,4.7,0.2", 165, 220);
    assert_near(number_at(result, 220, HEIGHT), TERRACE, 0.02);
    assert_between(number_at(result, 220, "entities/Player/transform/position/1"), 7, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stairs_lead_to_a_door_that_opens),
        cmocka_unit_test(the_teal_slopes_can_be_climbed_and_the_red_one_cannot),
        cmocka_unit_test(the_lift_reaches_the_terrace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
