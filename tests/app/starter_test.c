// The game that `scoria new` makes can be won. A bot walks it, with the game's own rules.
#include "app/program.h"

#include <string.h>

int starter_main(int argc, char **argv);
#define main starter_main
#include "../../starter/game.c" // NOLINT(bugprone-suspicious-include)
#undef main

#define LEVEL SOURCE_ROOT "/starter/assets/level.glb"

// The bot goes to each place in turn.
static const struct stop {
    float x, y;
    enum { GO_ON, JUMP, WAIT_FOR_THE_LIFT, JUMP_AT_THE_TOP } then;
} STOPS[] = {
    {-2, 2, GO_ON},       {-4.6f, 4, JUMP}, {-8, 6.8f, GO_ON},          {-6.8f, 6, JUMP},
    {0, 1, GO_ON},        {0, 16, GO_ON},   {3, 15, WAIT_FOR_THE_LIFT}, {5.9f, 14.2f, JUMP_AT_THE_TOP},
    {9.6f, 12.2f, GO_ON},
};

struct bot {
    uint32_t stop;
};
SC_TYPE(bot, "Plays the game", SC_FIELD(stop, "Where it is going"));

static void drive(sc_world *world) {
    sc_entity player = sc_find(world, "Player");
    struct bot *bot = sc_singleton(world, bot);
    if (bot->stop == SC_COUNT(STOPS)) return;
    const struct stop *stop = &STOPS[bot->stop];
    sc_vec3 at = sc_read(world, player, sc_transform)->position, way = {stop->x - at.x, stop->y - at.y, 0};
    float distance = sc_length(way), lift = sc_read(world, sc_find(world, "Lift"), sc_transform)->position.z;

    sc_character *body = sc_get(world, player, sc_character);
    body->ignores_commands = true;
    body->wish = sc_scaled(way, body->speed / sc_max(distance, 1));
    if (distance > 0.2f || !body->grounded) return;
    if (stop->then == WAIT_FOR_THE_LIFT && lift > 0.02f) return;
    if (stop->then == JUMP_AT_THE_TOP && lift < 2.5f) return;
    body->wants_jump = stop->then == JUMP || stop->then == JUMP_AT_THE_TOP;
    bot->stop++;
}

static const sc_game GAME = {.level = LEVEL, .types = SC_TYPES(&gem_type, &bot_type)};

TEST(every_gem_can_be_reached_without_a_fall) {
    sc_game game = GAME;
    game.systems = SC_SYSTEMS({.run = drive}, {.run = gather_gems});
    outcome result = run_well(&game, "sim --ticks 1800");
    assert_string_equal(result.err, "");
    assert_non_null(strstr(result.out, "\"type\": \"win\""));
    assert_null(strstr(result.out, "\"type\": \"fall\""));
}

TEST(standing_still_wins_nothing) {
    sc_game game = GAME;
    game.systems = SC_SYSTEMS({.run = gather_gems});
    outcome result = run_well(&game, "sim --ticks 300 --watch Gem*");
    assert_null(strstr(result.out, "\"type\": \"win\""));
    assert_int_equal(json_object_size(value_at(result, 300, "entities")), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_gem_can_be_reached_without_a_fall),
        cmocka_unit_test(standing_still_wins_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
