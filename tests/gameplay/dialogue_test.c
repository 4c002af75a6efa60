// Conversations that are made only of properties, and answered by messages.
#include "arena.h"
#include "gameplay/flow/dialogue.h"

#define CHILD(title, of, text) \
    { .name = title, .properties = text, .parent = of }
#define SECOND_PLAYER \
    { .name = "Friend", .position = {5, 0, 0}, .properties = "player.index = 2 | health" }

static const sc_conversation *talk_of(const arena *level, const char *player) {
    return sc_read(level->world, named(level, player), sc_conversation);
}

static const char *line_of(const arena *level, const char *player) {
    const sc_conversation *talk = talk_of(level, player);
    return talk && talk->line.generation ? sc_name_of(level->world, talk->line) : "";
}

static void answer(arena *level, int32_t player, const char *choice) {
    sc_send(level->world, sc_answer, player, .choice = choice ? named(level, choice) : SC_NO_ENTITY);
    run(level, 1);
}

static void load_smithy(arena *level) {
    load(level,
         OBJECTS(FLOOR, PLAYER("health"), SECOND_PLAYER,
                 BOX("Smith", 0, -2, 1.6f, "usable | dialogue.text = Hello | on.use = self: say"),
                 CHILD("C", "Smith", "choice | enabled = false"), CHILD("B", "Smith", "choice.text = No"),
                 CHILD("A", "Smith", "choice | on.choose = Till: add; Bye: say"),
                 EMPTY("Bye", "dialogue.text = Bye | on.said = Till: add 10"),
                 EMPTY("Till", "counter.target = 99")));
    look(level, 180, 0);
    run(level, 2);
}

TEST(a_choice_sets_off_its_wires_and_the_next_line_follows_in_the_same_tick) {
    arena level = {0};
    load_smithy(&level);
    press(&level, "use");
    assert_string_equal(line_of(&level, "Player"), "Smith");
    assert_null(talk_of(&level, "Friend"));

    sc_entity first = sc_next_choice(level.world, named(&level, "Smith"), SC_NO_ENTITY);
    sc_entity second = sc_next_choice(level.world, named(&level, "Smith"), first);
    assert_string_equal(sc_text_of_choice(level.world, first), "A");
    assert_string_equal(sc_text_of_choice(level.world, second), "No");
    assert_int_equal(sc_next_choice(level.world, named(&level, "Smith"), second).generation, 0);

    answer(&level, 1, "A");
    assert_string_equal(line_of(&level, "Player"), "Bye");
    press(&level, "use"); // does not start the conversation again
    answer(&level, 1, NULL);
    assert_near(count_of(&level, "Till"), 1 + 10, 0);
    run(&level, 1);
    assert_null(talk_of(&level, "Player"));
    assert_no_warnings(&level);
    unload(&level);
}

TEST(an_answer_that_is_not_on_offer_does_nothing) {
    arena level = {0};
    load_smithy(&level);
    press(&level, "use");
    answer(&level, 2, "A");
    answer(&level, 77, "A");
    answer(&level, 1, "C");
    answer(&level, 1, "Till");
    answer(&level, 1, NULL);
    sc_send(level.world, sc_answer, 1, named(&level, "A"), .line = named(&level, "Bye"));
    run(&level, 1);
    assert_string_equal(line_of(&level, "Player"), "Smith");
    assert_int_equal(times_sent(&level, "choose", "*") + times_sent(&level, "said", "*"), 0);
    unload(&level);
}

TEST(a_page_turns_once_however_often_its_answer_arrives) {
    arena level = {0};
    load_smithy(&level);
    sc_entity bye = named(&level, "Bye");
    sc_get(level.world, bye, sc_dialogue)->text = sc_intern(level.world, "One| Two|Three");
    sc_say(level.world, bye, named(&level, "Player"));
    for (int i = 0; i < 3; i++) sc_send(level.world, sc_answer, 1, .line = bye, .page = 1);
    run(&level, 1);
    sc_dialogue_page page = sc_read_dialogue_page(level.world, talk_of(&level, "Player"));
    assert_true(page.length == 3 && strncmp(page.text, "Two", 3) == 0 && !page.is_last);
    unload(&level);
}

TEST(a_line_for_everyone_is_answered_once_and_the_next_is_for_everyone_too) {
    arena level = {.scene = "on.begin = Smith: say"};
    load_smithy(&level);
    sc_send(level.world, sc_answer, 2, .choice = named(&level, "A"));
    answer(&level, 1, "B");
    assert_true(times_sent(&level, "choose", "A") == 1 && times_sent(&level, "choose", "B") == 0);
    assert_string_equal(line_of(&level, "Player"), "Bye");
    assert_string_equal(line_of(&level, "Friend"), "Bye");
    unload(&level);
}

TEST(a_conversation_ends_with_its_line_or_its_listener) {
    arena level = {.scene = "on.begin = Smith: say"};
    load_smithy(&level);
    sc_hurt(level.world, (sc_damage){.entity = named(&level, "Friend"), .amount = 1000});
    run(&level, 2);
    assert_true(talk_of(&level, "Player") && !talk_of(&level, "Friend"));
    sc_destroy(level.world, named(&level, "Smith"));
    run(&level, 1);
    assert_null(talk_of(&level, "Player"));
    unload(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_choice_sets_off_its_wires_and_the_next_line_follows_in_the_same_tick),
        cmocka_unit_test(an_answer_that_is_not_on_offer_does_nothing),
        cmocka_unit_test(a_page_turns_once_however_often_its_answer_arrives),
        cmocka_unit_test(a_line_for_everyone_is_answered_once_and_the_next_is_for_everyone_too),
        cmocka_unit_test(a_conversation_ends_with_its_line_or_its_listener),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
