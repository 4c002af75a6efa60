// A sprite sheet: an image that holds a grid of frames, counted row by row.
#pragma once

#include "base/memory.h"

typedef struct sc_sprite_sheet {
    sc_vec2 size;           // in pixels
    uint32_t columns, rows; // 0 is 1
    bool pixelated;
} sc_sprite_sheet;

static inline sc_vec2 sc_sprite_sheet_cell_size(sc_sprite_sheet sheet) {
    return sc_v2(sheet.size.x / (float)SC_MAX(sheet.columns, 1), sheet.size.y / (float)SC_MAX(sheet.rows, 1));
}

// The left, top, right and bottom of a frame, drawn in by as much as keeps its neighbours from bleeding in.
// Beyond the last frame it goes round again.
static inline sc_vec4 sc_sprite_sheet_cell(sc_sprite_sheet sheet, uint32_t frame) {
    uint32_t columns = SC_MAX(sheet.columns, 1), rows = SC_MAX(sheet.rows, 1);
    uint32_t column = frame % columns, row = frame / columns % rows;
    float margin = sheet.pixelated ? 0.01f : 0.5f; // pixels
    float across = columns > 1 ? margin / sheet.size.x : 0, down = rows > 1 ? margin / sheet.size.y : 0;
    return (sc_vec4){(float)column / (float)columns + across, (float)row / (float)rows + down,
                     (float)(column + 1) / (float)columns - across, (float)(row + 1) / (float)rows - down};
}
