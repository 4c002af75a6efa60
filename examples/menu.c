// A title screen and an ending. The menu changes the game only by messages, so a recording keeps the choices.
#include <scoria/scoria.h>

// Both a singleton and the message that replaces it.
struct options {
    float speed;
    bool springy;
};
SC_TYPE(options, "What the player chose at the title", //
        SC_FIELD(speed, "In m/s", .initial = {5}), SC_FIELD(springy, "Jumps are higher"));

static void start(sc_world *world) {
    sc_singleton(world, options);
    sc_set_state(world, SC_STATE_TITLE);
}

static void take_options(sc_world *world) {
    SC_EVENTS(world, chosen, options) {
        *sc_singleton(world, options) = *chosen;
        sc_character *runner = sc_get(world, sc_find_player(world, 1), sc_character);
        runner->speed = chosen->speed;
        runner->jump = chosen->springy ? 3 : 1.1f;
    }
}

static void show_title(const sc_world *world, sc_stage *stage) {
    if (sc_state_of(world) != SC_STATE_TITLE) return;
    struct options options = *sc_read(world, SC_WORLD_ENTITY, options);
    if (sc_title_menu(stage, &(sc_menu){.title = "The Dash", .bare = true}, "Play"))
        sc_post(stage, sc_flow_request, SC_REQUEST_RESUME);
    sc_menu_text(stage, "Run to the block. %s jumps.", sc_key_for(stage, 1, "jump"));

    bool changed = sc_menu_slider(stage, "Speed", &options.speed, 2, 12, 1);
    changed |= sc_menu_toggle(stage, "Springy legs", &options.springy);
    if (changed) sc_post(stage, options, options.speed, options.springy);
}

static void show_ending(const sc_world *world, sc_stage *stage) {
    (void)world;
    if (sc_ending_menu(stage, &(sc_ending){.won = "You made it"}))
        sc_post(stage, sc_flow_request, SC_REQUEST_RESTART);
}

static void make_level(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_node nodes[] = {
        {"Floor", .mesh = box, .position = {0, 5, -0.5f}, .scale = {12, 30, 1}},
        {"Player", .rotation = sc_facing(0), .properties = SC_PROPERTIES({"player", "true"})},
        {"Goal", .mesh = box, .position = {0, 15, 1}, .scale = {2, 2, 2},
         .properties = SC_PROPERTIES({"exit", "true"}, {"visible", "true"})},
    };
    sc_library_add_model(library, "track", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Menu",
        .level = "track",
        .make_assets = make_level,
        .types = SC_TYPES(&options_type),
        .events = SC_TYPES(&options_type),
        .start = start,
        .systems = SC_SYSTEMS({.run = take_options, .while_paused = true}),
        .presenters = SC_PRESENTERS(show_title, show_ending),
    };
    return sc_run(&game, argc, argv);
}
