// A trail, a line and meshes. A blade whirls and leaves a ribbon, and a laser runs from it to the player,
// round whom three cubes circle that are no part of the world.
#include <scoria/scoria.h>

static void make_assets(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_node nodes[] = {
        {"Floor", .mesh = box, .position = {0, 0, -0.5f}, .scale = {30, 30, 1}},
        {"Player", .mesh = box, .position = {3, -1, 0.9f}, .rotation = sc_facing(0),
         .scale = {0.6f, 0.4f, 1.8f},
         .properties =
             SC_PROPERTIES({"player", "true"}, {"camera.view", "top_down"}, {"camera.distance", "10"})},
        {"Blade", .mesh = box, .position = {0, 0, 1}, .scale = {4, 0.1f, 0.05f},
         .properties = SC_PROPERTIES({"mover.spin", "720"}, {"trail.base", "0.5, 0, 0"},
                                     {"trail.tip", "2, 0, 0"}, {"trail.color", "3, 1, 0.2"})},
    };
    sc_library_add_model(library, "forge", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

static void decorate(const sc_world *world, sc_stage *stage) {
    static float angle;
    angle += 2 * sc_frame_seconds(stage) * sc_time_scale(world);
    sc_vec3 chest = sc_plus(sc_shown_pose(stage, sc_find_player(world, 1)).position, SC_UP);
    sc_draw_line(stage, &(sc_line_style){.width = 0.05f, .color = {4, 0.1f, 0.1f, 1}}, SC_UP, chest);
    for (int i = 0; i < 3; i++) {
        float yaw = angle + (float)i * 2 * SC_PI / 3;
        sc_draw_mesh(stage, &(sc_mesh_style){.scale = sc_splat(0.25f), .color = sc_hex_color(0x40A0FF)},
                     (sc_pose){sc_plus(chest, sc_heading(yaw, 0)), sc_facing(yaw)});
    }
}

int main(int argc, char **argv) {
    const sc_game game = {.title = "Trails",
                          .level = "forge",
                          .make_assets = make_assets,
                          .presenters = SC_PRESENTERS(decorate)};
    return sc_run(&game, argc, argv);
}
