// Sprites, particles and decals. Shoot the slimes: they flash, and burst into a puddle.
#include <scoria/scoria.h>

static void show_hits(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_color slime = sc_hex_color(0x58B83C);
    SC_CUES(stage, hit, sc_hit)
        sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_SPARKS}, hit->point, hit->normal);
    SC_CUES(stage, hurt, sc_damage) sc_flash(stage, hurt->entity, SC_WHITE, 0.15f);
    SC_CUES(stage, death, sc_death) {
        sc_vec3 feet = sc_cue_position(death);
        sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_BLOOD, .color = slime, .count = 60}, feet,
                 SC_UP);
        sc_stain(stage, &(sc_decal){.color = slime, .size = 2, .spreading = 0.5f}, feet, sc_v3(0, 0, -1));
    }
}

// Two frames side by side. A level would name a file beside it, such as "slime.png".
static void make_sheet(sc_library *library) {
    static const char art[] = "  ####          "
                              " ######   ####  "
                              " #o##o#  ###### "
                              " #o##o# ##o##o##"
                              "##########o##o##"
                              "################";
    uint8_t pixels[sizeof art][4] = {0};
    for (size_t i = 0; art[i]; i++) {
        bool is_eye = art[i] == 'o';
        pixels[i][0] = is_eye ? 20 : 90;
        pixels[i][1] = is_eye ? 30 : 200;
        pixels[i][2] = is_eye ? 20 : 60;
        pixels[i][3] = art[i] == ' ' ? 0 : 255;
    }
    sc_library_add_image(library, "slime", &(sc_image){.width = 16, .height = 6, .pixels = pixels[0]});
}

// In Blender, these would be objects with custom properties.
static void make_assets(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_property *slime = SC_PROPERTIES(
        {"sprite.image", "slime"}, {"sprite.columns", "2"}, {"sprite.frames", "2"}, {"sprite.fps", "3"},
        {"sprite.pixelated", "true"}, {"character.height", "1"}, {"health.max", "30"});
    const sc_node nodes[] = {
        {"Floor", .mesh = box, .position = {0, 0, -0.5f}, .scale = {30, 30, 1}},
        {"Player", .position = {0, -4, 0}, .rotation = sc_facing(0),
         .properties =
             SC_PROPERTIES({"player", "true"}, {"weapon.kind", "hitscan"}, {"weapon.damage", "10"})},
        {"Slime", .position = {-1.5f, 0, 0}, .properties = slime},
        {"Slime.001", .position = {0, 1, 0}, .properties = slime},
        {"Fire", .position = {2, 0, 0.1f}, .properties = SC_PROPERTIES({"particles.kind", "fire"})},
        {"Smoke", .position = {2, 0, 1}, .properties = SC_PROPERTIES({"particles.kind", "smoke"})},
        {"Soot", .position = {2, 0, 0},
         .properties = SC_PROPERTIES({"decal.color", "0.02"}, {"decal.size", "2"})},
        {"Crate", .mesh = box, .position = {-3.5f, 2, 0.5f},
         .properties = SC_PROPERTIES({"usable.prompt", "Smash"},
                                     {"on.use", "self: burst debris; self: burst dust; self: destroy"})},
    };
    make_sheet(library);
    sc_library_add_model(library, "bog", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Effects",
        .level = "bog",
        .make_assets = make_assets,
        .presenters = SC_PRESENTERS(show_hits),
    };
    return sc_run(&game, argc, argv);
}
