// Crouching, a ladder and a pool, with no code but the level's properties. Hold C to crawl under the roof,
// swim across, jump onto the bank and climb the tower. The hound follows over all of it, and jumps where it
// can.
#include <scoria/scoria.h>

static void show_move(const sc_world *world, sc_stage *stage) {
    const sc_character *player = sc_read(world, sc_find_player(world, 1), sc_character);
    const char *move = player->climbing    ? "Climbing"
                       : player->swimming  ? "Swimming"
                       : player->crouching ? "Crouching"
                                           : "Walking";
    sc_draw_text(stage, &(sc_text_style){.position = {20, 20}}, "%s", move);
}

// In Blender, these would be objects with custom properties.
static void make_level(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_node nodes[] = {
        {"Player", .position = {0, -10, 0}, .rotation = sc_facing(0),
         .properties = SC_PROPERTIES({"player", "true"}, {"character.crouch", "1"})},
        {"Near bank", .mesh = box, .position = {0, -6, -2}, .scale = {8, 12, 4}},
        {"Roof", .mesh = box, .position = {0, -4, 1.7f}, .scale = {8, 2, 1}},
        {"Bed", .mesh = box, .position = {0, 3, -3.5f}, .scale = {8, 6, 1}},
        {"Pool", .mesh = box, .position = {0, 3, -1.65f}, .scale = {8, 6, 2.7f},
         .properties = SC_PROPERTIES({"water", "true"})},
        {"Far bank", .mesh = box, .position = {0, 11, -2}, .scale = {8, 10, 4}},
        {"Tower", .mesh = box, .position = {0, 13, 2}, .scale = {4, 4, 4}},
        {"Ladder", .mesh = box, .position = {0, 10.95f, 2}, .scale = {0.6f, 0.1f, 4},
         .properties = SC_PROPERTIES({"ladder", "true"})},
        {"Hound", .mesh = box, .position = {0, 13, 4.9f}, .scale = {0.6f, 0.6f, 1.8f},
         .properties = SC_PROPERTIES({"agent.chase", "Player"}, {"agent.jumps", "true"},
                                     {"character.crouch", "1"}, {"character.speed", "4"})},
    };
    sc_library_add_model(library, "course", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Moves",
        .level = "course",
        .make_assets = make_level,
        .presenters = SC_PRESENTERS(show_move),
    };
    return sc_run(&game, argc, argv);
}
