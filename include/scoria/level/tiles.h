// Levels without Blender: a grid of symbols, and a legend that says what each stands for.
//
//     sc_asset cellar = sc_library_add_tiles(library, "cellar", &(sc_tiles_desc){
//         .text = "#####\n"
//                 "#P..#\n"
//                 "#####\n",
//         .legend = SC_LEGEND({"#", .bottom = -1, .top = 3}, {".P", .bottom = -1, .top = 0},
//                             {"P", "Player", .properties = SC_PROPERTIES({"player", "true"})}),
//     }, &error);
//
// The first row is the northernmost, and the grid's south-west corner is at the origin.
#pragma once

#include <scoria/asset.h>

enum { SC_WIDEST_GRID = 512 }; // tiles either way, after mirroring

// A symbol may be in several entries, and its tiles get them all. A space is nothing, unless it is listed.
typedef struct sc_tile {
    const char *symbols;

    // With a name, each tile is an object: "Door", "Door.001" and so on, from the north-west.
    // Without, it is terrain: its block joins the others in one skin, with no faces between them.
    const char *name;

    // A block that fills the tile between these heights, if `top` is the higher. An object's origin is
    // the middle of its block, or without one lies at `bottom`.
    float bottom, top;
    sc_asset material;

    // For objects, and all optional.
    float width;    // of the block, in metres, if it is not to fill the tile
    sc_asset model; // one of the library's, placed below the object
    const sc_property *properties;
    float turn;     // degrees about Z; at 0 its front faces south
    sc_vec2 offset; // metres from the middle of the tile
} sc_tile;
#define SC_LEGEND(...) ((const sc_tile[]){__VA_ARGS__, {0}})

// Whether only half of the grid is given.
typedef enum sc_mirror {
    SC_MIRROR_NONE,
    SC_MIRROR_EDGE,   // the grid is followed by its reflection
    SC_MIRROR_MIDDLE, // likewise, but the two share the last column or row
} sc_mirror;

// A grid and what it means.
typedef struct sc_tiles_desc {
    const sc_tile *legend;

    // The grid, in one of three forms. In text, a row is a line; blank lines and spaces at the end of a line
    // do not count. An array's values are positions in `symbols`, and so are the positions in `colors` of a
    // picture's pixels. Clear pixels are nothing.
    const char *text;
    const uint8_t *array;
    const sc_image *picture; // with `pixels`, which a PNG no wider than a grid gets when it is loaded

    uint32_t width, height; // of the array
    const char *symbols;
    const uint32_t *colors; // 0xRRGGBB, one for each of the symbols

    // All optional.
    float tile_size; // metres; 0 is 1
    sc_mirror mirror_east, mirror_south;
    const sc_property *properties; // the scene's
} sc_tiles_desc;

// Adds a model, to be loaded as a level or spawned. A fault in the grid gives none, and names the line.
sc_asset sc_library_add_tiles(sc_library *library, const char *name, const sc_tiles_desc *desc,
                              sc_error *error);
