// The snippets of the gameplay parts and of input.
#include "yard.h"

#include "docs/world.md.1"

SC_TAG(goblin, "Scores");
SC_TAG(boss, "Ends the level");
SC_TAG(dragon, "Flies");
struct wall {
    float shade;
};
SC_TYPE(wall, "Takes paint", SC_FIELD(shade, "Of grey"));
struct tank {
    float litres;
};
SC_TYPE(tank, "Holds water", SC_FIELD(litres, "So far"));

static const sc_type *const TYPES[] = {&pad_type,  &goblin_type, &boss_type, &dragon_type,
                                       &wall_type, &tank_type,   NULL};
static const sc_part GAME = {.types = TYPES};

TEST(a_barrel_opens_a_gate_a_second_after_it_bursts) {
    sc_world *world = open_yard(NULL, BOX("Gate", 20, 0, 1, "mover.offset = 0, 0, 3"));
    sc_vec3 position = {0, 10, 1};
    sc_error error;
#include "scoria/gameplay.h.1"
    sc_hurt(world, (sc_damage){.entity = barrel, .amount = 20});
    run(&yard, 55);
    assert_false(sc_read(world, named(&yard, "Gate"), sc_mover)->open);
    run(&yard, 10);
    assert_true(sc_read(world, named(&yard, "Gate"), sc_mover)->open);
}

TEST(a_lock_counts_to_two) {
    sc_world *world = open_yard(NULL, BOX("Gate", 20, 0, 1, "mover.offset = 0, 0, 3"), EMPTY("Lock", ""));
    sc_entity lock = named(&yard, "Lock");
    sc_error error;
#include "scoria/gameplay/logic.h.1"
    sc_counter_add(world, lock, 2, SC_NO_ENTITY);
    run(&yard, 2);
    assert_true(sc_read(world, named(&yard, "Gate"), sc_mover)->open);
}

TEST(a_choice_leads_to_a_farewell) {
    sc_world *world =
        open_yard(NULL, EMPTY("Smith", "dialogue"), {"Yes", .properties = "choice", .parent = "Smith"},
                  EMPTY("Farewell", "dialogue"));
    sc_say(world, named(&yard, "Smith"), named(&yard, "Player"));
    sc_send(world, sc_answer, 1, .choice = named(&yard, "Yes"));
    run(&yard, 1);
#include "scoria/gameplay/dialogue.h.1"
    assert_true(
        sc_same(sc_read(world, named(&yard, "Player"), sc_conversation)->line, named(&yard, "Farewell")));
}

TEST(a_sword_hurts) {
    sc_world *world = open_yard(NULL, PERSON("Orc", 0, 1.5f, "health.max = 50"));
    sc_entity knight = named(&yard, "Player");
    sc_vec3 direction = {0, 1, 0};
    run(&yard, 1);
#include "scoria/gameplay/attack.h.1"
    run(&yard, 60);
    assert_near(health_of(&yard, "Orc"), 30, 0);
}

TEST(deaths_score_and_lead_on) {
    sc_world *world = open_yard(&GAME, PERSON("Goblin", 0, 5, "health.max = 25 | goblin | boss"));
    sc_entity victim = named(&yard, "Goblin"), attacker = named(&yard, "Player");
    int score = 0;
    for (int tick = 0; tick < 2; tick++) {
#include "scoria/gameplay/flow.h.1"
#include "scoria/gameplay/health.h.1"
        run(&yard, 1);
    }
    assert_int_equal(score, 1);
    assert_near(sc_progress_of(world, "dash"), 1, 0);
    assert_true(sc_name_is(sc_read(world, SC_WORLD_ENTITY, sc_flow)->next_level, "swamp.glb"));
}

TEST(a_dragon_takes_off_in_its_second_phase) {
    sc_world *world =
        open_yard(&GAME, EMPTY("Dragon", "dragon | health.max = 9 | encounter"),
                  {.name = "Ground", .properties = "phase.number = 1", .parent = "Dragon"},
                  {.name = "Air", .properties = "phase.number = 2 | phase.after = 1", .parent = "Dragon"});
    void (*take_off)(sc_world *, sc_entity) = note;
    while (!noted.generation && sc_now(world) < 120) {
        run(&yard, 1);
#include "scoria/gameplay/encounter.h.1"
    }
    assert_between(sc_now(world), 60, 63);
}

static void show_prompt(const char *name) { noted = named(&yard, name); }

TEST(a_key_in_sight_is_prompted) {
    sc_world *world = open_yard(NULL, BOX("Key", 0, 1.5f, 1.5f, "item.kind = key"));
    sc_entity player = named(&yard, "Player");
    run(&yard, 2);
#include "scoria/gameplay/interaction.h.1"
    assert_noted("Key");
    const sc_item *item = sc_read(world, noted, sc_item);
#include "scoria/base/name.h.1"
    assert_true(opens_doors);
}

TEST(a_vent_throws_a_rock) {
    sc_world *world = open_yard(NULL, BOX("Rock", 9, 0, 1, "prefab | body"), BOX("Vent", 0, 9, 2, ""));
    sc_entity vent = named(&yard, "Vent");
#include "scoria/gameplay/spawner.h.1"
    assert_vec3_near(sc_pose_of(world, rock).position, sc_v3(0, 9, 2), 1e-5);
}

#include "docs/wiring.md.1"
#include "scoria/gameplay/wiring.h.1"

TEST(a_games_actions_are_wired) {
    const sc_part painting = {
        .types = TYPES,
#include "scoria/gameplay/wiring.h.2"
    };
    sc_world *world = open_yard(&painting, ZONE("Wall", 0, "wall | pad | on.enter = self: paint 0.5"));
    run(&yard, 2);
    assert_near(sc_read(world, named(&yard, "Wall"), wall)->shade, 0.5, 0);
    assert_near(sc_read(world, named(&yard, "Wall"), pad)->launch, 12, 0);
    unload(&yard);

    const sc_part filling = {
        .types = TYPES,
#include "docs/wiring.md.2"
    };
    world = open_yard(&filling, ZONE("Tank", 0, "tank | on.enter = self: fill 2; self: fill 3"));
    run(&yard, 2);
    assert_near(sc_read(world, named(&yard, "Tank"), tank)->litres, 5, 0);
    unload(&yard);
}

#include "docs/input.md.1"

TEST(a_bound_action_dashes) {
    const sc_game game = {
#include "docs/input.md.2"
    };
    const sc_part dashing = {.systems = SC_SYSTEMS({.run = dash})};
    open_bare_yard(&dashing);
    run(&yard, 2);
    press(&yard, game.bindings[0].action);
    run(&yard, 120);
    assert_near(position_of(&yard, "Player").y, 12 * 0.2, 0.3);
    unload(&yard);
}

TEST(a_knight_cheers_with_a_torch_in_hand) {
    const float times[] = {0, 1}, heights[] = {0, 0, 1, 0, 0, 3};
    const sc_channel raise = {.key_count = 2, .width = 3, .times = times, .values = heights};
    const sc_clip clips[] = {{"Cheer", &raise, 1, .end = 1}, {"Shiver", &raise, 1, .end = 1}};
    yard.library = sc_library_create();
    sc_library_add_model(
        yard.library, "knight.glb",
        &(sc_model){&(sc_node){.name = "hand.l"}, .node_count = 1, .clips = clips, .clip_count = 2});
    sc_world *world = open_yard(NULL, EMPTY("Torch", ""));
    sc_entity player = named(&yard, "Player"), torch = named(&yard, "Torch");
#include "scoria/animation.h.1"
    run(&yard, 30);
    assert_near(position_of(&yard, "Torch").z, 2, 0.1);

    sc_remove(world, player, sc_animator);
    sc_play_loop(world, player, "Cheer");
    sc_get(world, player, sc_animation)->speed = 0;
#include "docs/animation.md.1"
    run(&yard, 45);
    assert_near(position_of(&yard, "Torch").z, 2.5, 0.1);
}

TEST(a_player_locks_on_from_afar_and_a_shot_shows_the_boss) {
    sc_world *world = open_yard(NULL, PERSON("Boss", 0, 18, "health"), EMPTY("Boss Shot", "shot"));
    sc_entity player = named(&yard, "Player");
#include "scoria/gameplay/lock_on.h.1"
#include "scoria/gameplay/shot.h.1"
    press(&yard, "lock_on");
    assert_true(sc_same(sc_read(world, player, sc_lock_on)->target, named(&yard, "Boss")));
    assert_true(sc_read(world, named(&yard, "Boss Shot"), sc_shot)->live);
}

// ---- Recipes

#include "docs/recipes.md.1"
#include "docs/recipes.md.2"
#include "docs/recipes.md.3"

TEST(a_hero_lunges_at_the_foe_that_is_locked_on) {
    const sc_part game = {.systems = SC_SYSTEMS({.run = lunge})};
    load_yard(&game, OBJECTS(FLOOR, PLAYER("lock_on"), PERSON("Orc", 5, 5, "health.max = 50")));
    look(&yard, 0, 0);
    press(&yard, "fire");
    run(&yard, 10);
    assert_near(sc_length(position_of(&yard, "Player")), 0, 0.01);
    press(&yard, "lock_on");
    press(&yard, "fire");
    run(&yard, 30);
    assert_between(position_of(&yard, "Player").x, 0.3, 5);
    assert_near(position_of(&yard, "Player").x, position_of(&yard, "Player").y, 0.01);
}

TEST(a_players_blow_stops_time_for_five_ticks) {
    const sc_part game = {.systems = SC_SYSTEMS({.run = stop_on_hits})};
    sc_world *world = open_yard(&game, PERSON("Orc", 0, 5, "health.max = 50"));
    sc_hurt(world, (sc_damage){.entity = named(&yard, "Orc"), .amount = 1});
    run(&yard, 20);
    assert_int_equal(sc_now(world) - sc_scaled_now(world), 0);
    sc_hurt(world, (sc_damage){.entity = named(&yard, "Orc"), .other = named(&yard, "Player"), .amount = 1});
    run(&yard, 20);
    assert_int_equal(sc_now(world) - sc_scaled_now(world), 5);
}

TEST(a_ladder_that_is_put_up_in_play_leads_onto_a_wall) {
    sc_world *world = open_yard(NULL, {"Wall", .position = {0, 22, 2}, .size = {10, 40, 4}});
    run(&yard, 1);
    put_up_ladder(world, sc_v3(0, 1.95f, 0), 4);
    walk(&yard, 0);
    run(&yard, 240);
    assert_near(position_of(&yard, "Player").z, 4, 0.05);
    assert_between(position_of(&yard, "Player").y, 3, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_barrel_opens_a_gate_a_second_after_it_bursts),
        YARD_TEST(a_lock_counts_to_two),
        YARD_TEST(a_choice_leads_to_a_farewell),
        YARD_TEST(a_sword_hurts),
        YARD_TEST(deaths_score_and_lead_on),
        YARD_TEST(a_dragon_takes_off_in_its_second_phase),
        YARD_TEST(a_key_in_sight_is_prompted),
        YARD_TEST(a_vent_throws_a_rock),
        cmocka_unit_test(a_games_actions_are_wired),
        cmocka_unit_test(a_bound_action_dashes),
        YARD_TEST(a_knight_cheers_with_a_torch_in_hand),
        YARD_TEST(a_player_locks_on_from_afar_and_a_shot_shows_the_boss),
        YARD_TEST(a_hero_lunges_at_the_foe_that_is_locked_on),
        YARD_TEST(a_players_blow_stops_time_for_five_ticks),
        YARD_TEST(a_ladder_that_is_put_up_in_play_leads_onto_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
