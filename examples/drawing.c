// A causeway over lava that has a shader of its own, with a lantern, a minimap and a line of text.
// Landing shakes the camera and makes the pillar flash. Hold `use` for pixel art.
#include <scoria/scoria.h>

SC_DECLARE_SHADER(lava); // from scoria_add_shader(example_drawing lava.glsl)

static void make_assets(sc_library *library) {
    sc_material plain = sc_plain_material((sc_color){0.3f, 0.27f, 0.25f, 1});
    sc_asset stone = sc_library_add_box(library, "stone", sc_library_add_material(library, "stone", &plain));
    sc_asset lava = sc_library_add_box(library, "lava", sc_library_add_material(library, "lava", &plain));
    const sc_node nodes[] = {
        {"Lava", .mesh = lava, .position = {0, 0, -1.2f}, .scale = {60, 60, 1}},
        {"Causeway", .mesh = stone, .position = {0, 5, -0.5f}, .scale = {4, 20, 1}},
        {"Pillar", .mesh = stone, .position = {1, 6, 1.5f}, .scale = {1, 1, 3}},
        {"Player", .rotation = sc_facing(0),
         .properties = SC_PROPERTIES({"player", "true"}, {"camera.tilt", "2"})},
    };
    const sc_model cave = {nodes, SC_COUNT(nodes),
                           .properties = SC_PROPERTIES({"level.ambient", "0.1"}, {"level.fog", "0.03"})};
    sc_library_add_model(library, "cave", &cave);
}

static void light_and_map(const sc_world *world, sc_stage *stage) {
    sc_vec3 feet = sc_shown_pose(stage, sc_find_player(world, 1)).position;
    const sc_light lantern = {.color = {1, 0.9f, 0.7f, 1}, .intensity = 20000, .falloff = 2};
    sc_draw_light(stage, &lantern, (sc_pose){sc_along(feet, SC_UP, 2.5f), SC_NO_ROTATION});

    sc_add_view(stage, &(sc_view){.area = {0.78f, 0.03f, 0.2f, 0.3f},
                                  .position = sc_along(feet, SC_UP, 10),
                                  .pitch = -90,
                                  .height = 16});
    sc_draw_text(stage, &(sc_text_style){.anchor = {0.5f, 1}, .position = {0, -20}}, "%.0f m along", feet.y);
    sc_look_of(stage)->pixel_height = sc_held(world, 1, "use") ? 120 : 0;
}

static void show_landings(const sc_world *world, sc_stage *stage) {
    SC_CUES(stage, landing, sc_land) {
        sc_shake(stage, 1, landing->speed / 8);
        sc_flash(stage, sc_find(world, "Pillar"), SC_WHITE, 0.3f);
    }
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Drawing",
        .level = "cave",
        .make_assets = make_assets,
        .presenters = SC_PRESENTERS(light_and_map, show_landings),
        .shaders = SC_SHADERS(&lava_shader),
    };
    return sc_run(&game, argc, argv);
}
