// A data texture is a table of floats for shaders. It stands in for a storage buffer, which WebGL2 lacks.
#pragma once

#include "base/memory.h"
#include "gfx/gfx.h"

// Starts as {.format = SC_GFX_RGBA32F} or {.format = SC_GFX_R32F}.
typedef struct sc_data_texture {
    sc_gfx_format format;
    SC_ARRAY(float) values;
    sc_gfx_texture texture;
    uint32_t rows;
} sc_data_texture;

static inline void sc_data_texture_push(sc_data_texture *table, sc_vec3 xyz, float w) {
    SC_RESIZE(table->values, table->values.count + 4);
    memcpy(&table->values.items[table->values.count - 4], &(sc_vec4){xyz.x, xyz.y, xyz.z, w},
           sizeof(sc_vec4));
}

// How many texels a table can hold.
size_t sc_data_texture_limit(const sc_gfx *gfx);

// Uploads the values and empties the array. Call it between passes.
sc_gfx_binding sc_data_texture_send(sc_data_texture *table, sc_gfx *gfx);

void sc_data_texture_release(sc_data_texture *table, sc_gfx *gfx);
