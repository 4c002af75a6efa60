// A table is an array of floats for shaders. WebGL2 has no storage buffers, so it is kept in a texture.
#pragma once

#include "base/memory.h"
#include "gfx/gfx.h"

// Starts as {.format = SC_GFX_RGBA32F} or {.format = SC_GFX_R32F}.
typedef struct sc_table {
    sc_gfx_format format;
    SC_ARRAY(float) values;
    sc_gfx_texture texture;
    uint32_t rows;
} sc_table;

static inline void sc_table_push(sc_table *table, sc_vec3 xyz, float w) {
    SC_RESIZE(table->values, table->values.count + 4);
    memcpy(&table->values.items[table->values.count - 4], &(sc_vec4){xyz.x, xyz.y, xyz.z, w},
           sizeof(sc_vec4));
}

// How many texels a table can hold.
size_t sc_table_limit(const sc_gfx *gfx);

// Sends the values to the GPU and empties them. Between passes.
sc_gfx_binding sc_table_send(sc_table *table, sc_gfx *gfx);

void sc_table_release(sc_table *table, sc_gfx *gfx);
