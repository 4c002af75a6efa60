// Grids, cards, text fields, the ready screens, dialogue and save slots.
#include "checks.h"

static int frames, loads;

static void make_level(sc_library *library) {
    const sc_node nodes[] = {{"Line", .properties = SC_PROPERTIES({"dialogue.text", "Well?"})},
                             {"Yes", .parent = &nodes[0], .properties = SC_PROPERTIES({"choice", "true"})},
                             {"Player", .properties = SC_PROPERTIES({"player", "true"})}};
    sc_library_add_model(library, "studio", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

static void converse(sc_world *world) {
    sc_entity line = sc_find(world, "Line"), yes = sc_find(world, "Yes"), player = sc_find_player(world, 1);
    const sc_dialogue *dialogue = sc_read(world, line, sc_dialogue);
    CHECK(sc_name_is(dialogue->text, "Well?") && !dialogue->speaker.hash && !dialogue->everyone);
    CHECK(!sc_read(world, yes, sc_choice)->text.hash);
    if (sc_now(world) == 1) {
        sc_say(world, line, player);
        const sc_conversation *talk = sc_read(world, player, sc_conversation);
        CHECK(talk->page == 1 && !talk->shared);
        sc_send(world, sc_answer, .player = 1, .choice = yes, .line = talk->line, .page = 1);
    }
    SC_EVENTS(world, chosen, sc_choose)
        sc_save_game(world, SC_MOST_SLOTS - 1, sc_name_of(world, chosen->entity));
    SC_EVENTS(world, said, sc_said) CHECK(sc_same(said->entity, line) && sc_same(said->other, player));
    SC_EVENTS(world, request, sc_slot_request) {
        CHECK(request->load || sc_name_is(request->name, "Yes"));
        if (!request->load && loads++ == 0) sc_load_game(world, request->slot);
    }
}

static void show_widgets(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_show_pointer(stage);
    sc_theme *theme = sc_theme_of(stage);
    *theme = (sc_theme){.text = theme->text, .image = NULL, .border = 8};
    sc_draw_panel(stage, &(sc_panel){.image = sc_theme_of(stage)->image, .border = 8});
    CHECK(!sc_title_menu(stage, &(sc_menu){.modeless = true, .player = 1}, NULL));
    CHECK(!sc_ending_menu(
        stage,
        &(sc_ending){.won = "A", .praise = "B", .again = "C", .lost = "D", .retry = "E", .bare = true}));
    CHECK(!sc_menu_field(stage, "Name", "Wren", 8));
    sc_begin_grid(stage, 2, 1);
    CHECK(!sc_menu_card(stage, &(sc_card){.label = "Gem", .value = "Rare", .count = 2, .marked = true}));
    CHECK(!sc_menu_has_focus(stage));
    CHECK(!sc_menu_card(stage,
                        &(sc_card){.image = NULL, .columns = 1, .rows = 1, .frame = 0, .pixelated = true}));
    sc_end_grid(stage);
    CHECK(sc_name_is(sc_message_text(stage, "Wren"), "Wren"));
    sc_open_save_menu(stage); // neither opens unless a person plays
    sc_open_load_menu(stage);
    frames++;
}

void use_widgets(void) {
    const sc_game game = {.title = "API",
                          .level = "studio",
                          .make_assets = make_level,
                          .systems = SC_SYSTEMS({.run = converse}),
                          .presenters = SC_PRESENTERS(sc_show_screens, show_widgets),
                          .slots = 2};
    char *arguments[] = {"api", "play", "--headless", "--ticks", "4", "--size", "64x64", NULL};
    CHECK(sc_run(&game, (int)SC_COUNT(arguments) - 1, arguments) == 0 && frames == 4 && loads > 0);
}
