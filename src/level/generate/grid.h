// A grid of symbols, read from text, an array or a picture, and mirrored.
#pragma once

#include <scoria/level.h>

typedef struct sc_symbol_grid {
    char *symbols; // row after row, from the north-west; free it
    uint32_t width, height;
    uint32_t typed_width, typed_height; // what lies beyond these is a reflection
} sc_symbol_grid;

// Every symbol of the result is a space or is in the legend. After a failure there is nothing to free.
bool sc_grid_read(sc_symbol_grid *grid, const sc_tiles_desc *desc, sc_error *error);

// Whether this entry of the legend applies to the tile. None does outside the grid.
bool sc_grid_has(const sc_symbol_grid *grid, int32_t column, int32_t row, const sc_tile *tile);

// Adds the blocks of all the terrain as one mesh; or gives none, if there are none.
sc_asset sc_add_terrain(sc_library *library, const char *name, const sc_symbol_grid *grid,
                        const sc_tile *legend, float tile_size);
