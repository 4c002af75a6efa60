// Builds a tile level from a sketch: a text grid or a small PNG, with a fixed legend.
#include "import/readers.h"

#include "asset/library.h"

#include <scoria/level.h>

#define TILE_SIZE 2.0f // metres: a corridor one tile wide has room to pass in

static sc_asset paint(sc_library *library, const char *name, float red, float green, float blue) {
    if (sc_library_holds(library, SC_ASSET_MATERIAL, name)) return sc_asset_named(name);
    sc_material material = sc_plain_material((sc_color){red, green, blue, 1});
    return sc_library_add_material(library, name, &material);
}

// Every tile gets a darker line round it, without which a plain floor gives no sense of motion.
static sc_asset paint_tiled(sc_library *library, const char *name, float red, float green, float blue) {
    enum { SIDE = 64 };
    static const char lines[] = "sketch lines";
    if (sc_library_holds(library, SC_ASSET_MATERIAL, name)) return sc_asset_named(name);
    if (!sc_library_holds(library, SC_ASSET_IMAGE, lines)) {
        uint8_t pixels[SIDE * SIDE][4];
        memset(pixels, 255, sizeof pixels);
        for (int i = 0; i < SIDE * SIDE; i++) {
            if (i % SIDE == 0 || i / SIDE == 0) memset(pixels[i], 190, 3);
        }
        sc_library_add_image(library, lines, &(sc_image){SIDE, SIDE, .pixels = (const uint8_t *)pixels});
    }
    sc_material material = sc_plain_material((sc_color){red, green, blue, 1});
    material.color_map.image = sc_asset_named(lines);
    return sc_library_add_material(library, name, &material);
}

static bool add_sketch(sc_library *library, const char *name, sc_tiles_desc desc, sc_error *error) {
    const sc_asset floor = paint_tiled(library, "sketch floor", 0.30f, 0.33f, 0.36f);
    const sc_asset wall = paint_tiled(library, "sketch wall", 0.62f, 0.50f, 0.36f);
    desc.tile_size = TILE_SIZE;
    desc.legend = SC_LEGEND(
        {"#", .bottom = -1, .top = 3, .material = wall},      //
        {"=", .bottom = -1, .top = 0.8f, .material = wall},   //
        {".PCME", .bottom = -1, .top = 0, .material = floor}, //
        {"P", "Player", .turn = 180, .properties = SC_PROPERTIES({"player", "true"})},
        {"C", "Crate", .top = 1, .width = 1, .material = paint(library, "sketch crate", 0.55f, 0.25f, 0.06f),
         .properties = SC_PROPERTIES({"body.mass", "20"}, {"collider.shape", "box"})},
        {"M", "Monster", .top = 1.6f, .width = 0.6f,
         .material = paint(library, "sketch monster", 0.6f, 0.04f, 0.04f),
         .properties = SC_PROPERTIES({"agent.chase", "Player"}, {"character.speed", "3"})},
        {"E", "Exit", .top = 2.5f, .width = 1, .material = paint(library, "sketch exit", 0.05f, 0.6f, 0.15f),
         .properties = SC_PROPERTIES({"exit", "true"}, {"visible", "true"})});
    return sc_library_add_tiles(library, name, &desc, error).name.hash != 0;
}

bool sc_read_text_sketch(sc_library *library, const char *name, const sc_bytes *contents, sc_error *error) {
    const char *text = (const char *)contents->items;
    if (strlen(text) != contents->count)
        return sc_fail(error, "%s: line 1: not plain text; save it as UTF-8", name);
    return add_sketch(library, name, (sc_tiles_desc){.text = text}, error);
}

bool sc_read_picture_sketch(sc_library *library, const char *name, const sc_image *picture, sc_error *error) {
    static const uint32_t colors[] = {0x000000, 0x808080, 0xFFFFFF, 0x0000FF, 0xFFFF00, 0xFF0000, 0x00FF00};
    return add_sketch(library, name,
                      (sc_tiles_desc){.picture = picture, .symbols = "#=.PCME", .colors = colors}, error);
}
