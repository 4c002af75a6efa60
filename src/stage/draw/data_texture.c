// Uploads a data texture, and grows it as needed.
#include "stage/draw/data_texture.h"

enum { WIDTH = 1024 }; // TABLE_WIDTH in shaders/view.glsl

size_t sc_data_texture_limit(const sc_gfx *gfx) {
    return (size_t)WIDTH * sc_gfx_info_of(gfx).largest_texture;
}

sc_gfx_binding sc_data_texture_send(sc_data_texture *table, sc_gfx *gfx) {
    uint32_t row_length = table->format == SC_GFX_R32F ? WIDTH : 4 * WIDTH;
    uint32_t rows = (table->values.count + row_length - 1) / row_length;
    if (rows > table->rows || !table->rows) {
        uint32_t doubled = SC_MIN(2 * table->rows, sc_gfx_info_of(gfx).largest_texture);
        table->rows = SC_MAX(SC_MAX(rows, doubled), 1);
        sc_gfx_destroy_texture(gfx, table->texture);
        table->texture = sc_gfx_create_texture(
            gfx, &(sc_gfx_texture_desc){.format = table->format, .width = WIDTH, .height = table->rows});
    }
    SC_EXTEND(table->values, rows * row_length);
    if (rows)
        sc_gfx_write_texture(gfx, table->texture, (sc_gfx_rect){0, 0, WIDTH, rows}, table->values.items);
    table->values.count = 0;
    return (sc_gfx_binding){.texture = table->texture, .filter = SC_GFX_NEAREST};
}

void sc_data_texture_release(sc_data_texture *table, sc_gfx *gfx) {
    sc_gfx_destroy_texture(gfx, table->texture);
    SC_RELEASE(table->values);
    *table = (sc_data_texture){.format = table->format};
}
