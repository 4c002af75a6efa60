// Saving and loading. The pause menu has three slots, wiring saves at the start, and a system adds a quick
// save.
#include <scoria/scoria.h>

enum { QUICK_SLOT = 4 };

static void save_quickly(sc_world *world) {
    if (sc_pressed(world, 1, "save")) sc_save_game(world, QUICK_SLOT, "Quick save");
    if (sc_pressed(world, 1, "load")) sc_load_game(world, QUICK_SLOT);
}

static void make_level(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_node nodes[] = {
        {"Floor", .mesh = box, .position = {0, 5, -0.5f}, .scale = {12, 30, 1}},
        {"Player", .rotation = sc_facing(0),
         .properties = SC_PROPERTIES({"player", "true"}, {"on.fall", "self: restore"})},
        {"Camp", .properties =
                     SC_PROPERTIES({"trigger", "true"}, {"on.enter", "self: save The camp; self: disable"})},
        {"Crate", .mesh = box, .position = {1, 4, 0.5f}, .properties = SC_PROPERTIES({"body.mass", "10"})},
    };
    sc_library_add_model(library, "camp", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Slots",
        .level = "camp",
        .make_assets = make_level,
        .systems = SC_SYSTEMS({.run = save_quickly}),
        .bindings = SC_BINDINGS({.action = "save", .inputs = "F5"}, {.action = "load", .inputs = "F9"}),
        .slots = 3,
    };
    return sc_run(&game, argc, argv);
}
