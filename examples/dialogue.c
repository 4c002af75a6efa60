// A conversation, made only of properties. In a game, these objects would be in the Blender file.
#include <scoria/scoria.h>

static void make_level(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_node nodes[] = {
        {"Floor", .mesh = box, .position = {0, 5, -0.5f}, .scale = {12, 30, 1}},
        {"Player", .rotation = sc_facing(0), .properties = SC_PROPERTIES({"player", "true"})},
        {"Guard", .mesh = box, .position = {0, 2.5f, 0.9f}, .scale = {0.7f, 0.4f, 1.8f},
         .properties =
             SC_PROPERTIES({"usable.prompt", "Talk"}, {"on.use", "self: say"}, {"dialogue.speaker", "Guard"},
                           {"dialogue.text", "Halt! Nobody has passed this gate in a hundred years, and my "
                                             "orders are to keep it that way. | What is the password?"})},
        {"1", .parent = &nodes[2],
         .properties =
             SC_PROPERTIES({"choice.text", "Swordfish"}, {"on.choose", "Gate: open; Welcome: say"})},
        {"2", .parent = &nodes[2],
         .properties = SC_PROPERTIES({"choice.text", "I have forgotten it"}, {"on.choose", "self: disable"})},
        {"Welcome",
         .properties = SC_PROPERTIES({"dialogue.speaker", "Guard"}, {"dialogue.text", "In you go."})},
        {"Gate", .mesh = box, .position = {0, 6, 1.5f}, .scale = {12, 0.3f, 3},
         .properties = SC_PROPERTIES({"mover.offset", "0, 0, 3"})},
    };
    sc_library_add_model(library, "gatehouse", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

int main(int argc, char **argv) {
    return sc_run(&(sc_game){.title = "Dialogue", .level = "gatehouse", .make_assets = make_level}, argc,
                  argv);
}
