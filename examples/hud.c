// A head-up display: a bar, a picture, a button, and words and bars over things. Beating the drum wears out
// both it and the player. Resting, by the key or by the button in the corner, mends them.
#include <scoria/scoria.h>

static void rest(sc_world *world) {
    if (!sc_pressed(world, 1, "rest")) return;
    SC_EACH(world, entity, &sc_health_type) sc_give_health(world, (sc_heal){entity, .amount = 20});
}

static void show_hud(const sc_world *world, sc_stage *stage) {
    sc_entity player = sc_find_player(world, 1);
    const sc_health *health = sc_read(world, player, sc_health);
    sc_draw_panel(stage,
                  &(sc_panel){.position = {24, 24}, .size.x = 35, .image = "heart", .pixelated = true});
    sc_draw_bar(stage, &(sc_panel){.position = {70, 28}}, health->current / health->max);
    sc_draw_text(stage, &(sc_text_style){.anchor = {1, 0}, .position = {-24, 24}}, "%u s",
                 sc_now(world) / 60);
    sc_draw_button(stage, &(sc_panel){.anchor = {1, 1}, .position = {-24, -24}, .action = "rest"}, "Rest");
    sc_draw_caption(stage, player, &(sc_caption){.color = sc_hex_color(0x9BE8FF)}, "Zoë");
}

// A game would list "heart.png" among its assets.
static void make_heart(sc_library *library) {
    static const char art[] = " ## ## "
                              "#######"
                              "#######"
                              " ##### "
                              "  ###  "
                              "   #   ";
    uint8_t pixels[sizeof art][4] = {0};
    for (size_t i = 0; art[i]; i++) {
        pixels[i][0] = 235;
        pixels[i][1] = pixels[i][2] = 60;
        pixels[i][3] = art[i] == '#' ? 255 : 0;
    }
    sc_library_add_image(library, "heart", &(sc_image){.width = 7, .height = 6, .pixels = pixels[0]});
}

// In Blender, these would be objects with custom properties.
static void make_assets(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_node nodes[] = {
        {"Floor", .mesh = box, .position = {0, 0, -0.5f}, .scale = {40, 40, 1}},
        {"Player", .mesh = box, .position = {0, 0, 0.9f}, .scale = {0.6f, 0.6f, 1.8f},
         .properties = SC_PROPERTIES({"player", "true"}, {"camera.view", "top_down"},
                                     {"hands.nearest", "true"}, {"health.max", "100"})},
        {"Drum", .mesh = box, .position = {2.2f, 0, 0.5f},
         .properties =
             SC_PROPERTIES({"usable.prompt", "Beat"}, {"health.max", "100"}, {"gauge.always", "true"},
                           {"on.use", "self: damage 15; other: damage 5"})},
        {"Post", .mesh = box, .position = {-4, 2, 1}, .scale = {0.3f, 0.3f, 2},
         .properties = SC_PROPERTIES({"caption.text", "← To the caves"})},
    };
    sc_library_add_model(library, "camp", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
    make_heart(library);
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "HUD",
        .level = "camp",
        .make_assets = make_assets,
        .systems = SC_SYSTEMS({.run = rest}),
        .bindings = SC_BINDINGS({"rest", .inputs = "R, Pad North"}),
        .presenters = SC_PRESENTERS(show_hud),
    };
    return sc_run(&game, argc, argv);
}
