// A river. Boxes of three densities drop in, float or sink, and drift with the current. Each splash is
// counted.
#include <scoria/scoria.h>

struct splashes {
    int32_t count;
};
SC_TYPE(splashes, "Counts what falls into this water", SC_FIELD(count, "So far"));

static void count_splashes(sc_world *world) {
    SC_EVENTS(world, enter, sc_enter) {
        if (sc_has(world, enter->entity, sc_water)) sc_add(world, enter->entity, splashes)->count++;
    }
}

static void show_splashes(const sc_world *world, sc_stage *stage) {
    SC_EACH(world, river, &splashes_type) {
        sc_draw_text(stage, &(sc_text_style){.position = {20, 20}}, "%d splashes",
                     sc_read(world, river, splashes)->count);
    }
}

// In Blender, these would be objects with custom properties.
static void make_level(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_node nodes[] = {
        {"Player", .position = {0, -7, 0.3f}, .rotation = sc_facing(0),
         .properties = SC_PROPERTIES({"player", "true"})},
        {"Bank", .mesh = box, .position = {0, -8, -1.35f}, .scale = {40, 8, 3.3f}},
        {"Bed", .mesh = box, .position = {0, 0, -3.5f}, .scale = {40, 8, 1}},
        {"Weir", .mesh = box, .position = {20.5f, 0, -1}, .scale = {1, 8, 4}},
        {"River", .mesh = box, .position = {0, 0, -1.5f}, .scale = {40, 8, 3},
         .properties = SC_PROPERTIES({"water.current", "0.5, 0, 0"})},
        {"Raft", .mesh = box, .position = {-6, -2, 1}, .scale = {3, 3, 0.4f},
         .properties = SC_PROPERTIES({"body.density", "250"})},
        {"Log", .mesh = box, .position = {-2, 1, 3}, .scale = {3, 0.5f, 0.5f},
         .properties = SC_PROPERTIES({"body.density", "750"})},
        {"Stone", .mesh = box, .position = {2, 0, 5}, .properties = SC_PROPERTIES({"body.density", "2500"})},
    };
    sc_library_add_model(library, "river", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Water",
        .level = "river",
        .make_assets = make_level,
        .types = SC_TYPES(&splashes_type),
        .systems = SC_SYSTEMS({.run = count_splashes}),
        .presenters = SC_PRESENTERS(show_splashes),
    };
    return sc_run(&game, argc, argv);
}
