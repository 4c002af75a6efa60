// Loads TrueType fonts, and rasterises glyphs into a shelf-packed atlas.
#include "stage/draw/glyphs.h"

#include "base/bytes.h"
#include "stage/font/font.h"

#include <stb_truetype.h>

enum {
    ATLAS_SIDE = 1024,
    TALLEST_LINE = 128, // pixels. Taller text is enlarged from this
    MARGIN = 2, // of clear pixels round a glyph. The outer ones are not drawn, but filtering reaches them
};

struct sc_font {
    stbtt_fontinfo info;
    float ascent; // over the height of a line
};

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

// stb trusts a font's offsets. So each table must lie within the file, and match its checksum.
static bool is_whole(const sc_file *file) {
    sc_reader reader = {file->bytes, file->size, false};
    const uint8_t *header = sc_reader_take(&reader, 12);
    if (!header || stbtt_GetFontOffsetForIndex(header, 0) != 0) return false;
    for (uint32_t tables = big_endian(header + 4) >> 16; tables > 0; tables--) {
        const uint8_t *entry = sc_reader_take(&reader, 16);
        if (!entry) return false;
        uint32_t offset = big_endian(entry + 8), length = big_endian(entry + 12), sum = 0;
        if ((uint64_t)offset + length > file->size) return false;

        bool is_head = memcmp(entry, "head", 4) == 0; // whose third word is left out of its sum
        for (uint32_t i = 0; i < length; i++) {
            if (!is_head || i / 4 != 2) sum += (uint32_t)file->bytes[offset + i] << (24 - i % 4 * 8);
        }
        if (sum != big_endian(entry + 4)) return false;
    }
    return true;
}

const sc_font *sc_font_of(sc_gpu_assets *assets, sc_asset font) {
    sc_font *loaded = sc_gpu_assets_find(assets, font, SC_LOADED_FONT);
    if (loaded) return loaded;
    loaded = sc_gpu_assets_add(assets, font, SC_LOADED_FONT, sizeof *loaded);

    const sc_file *file = sc_library_file(assets->library, font);
    if (!file || !is_whole(file) || !stbtt_InitFont(&loaded->info, file->bytes, 0)) {
        const char *name = sc_gpu_assets_name(assets, font);
        const char *fault = file ? "is damaged, or is no TrueType file" : "is not among the game's assets";
        if (font.name.hash)
            sc_warn(assets->warnings, "font", name, "font \"%s\" %s; the built-in one is used", name, fault);
        stbtt_InitFont(&loaded->info, sc_default_font(), 0);
    }
    int ascent;
    stbtt_GetFontVMetrics(&loaded->info, &ascent, NULL, NULL);
    loaded->ascent = (float)ascent * stbtt_ScaleForPixelHeight(&loaded->info, 1);
    return loaded;
}

float sc_font_baseline(const sc_font *font, float height) { return font->ascent * height; }

float sc_font_advance(const sc_font *font, float height, uint32_t codepoint, uint32_t next_codepoint) {
    int advance;
    stbtt_GetCodepointHMetrics(&font->info, (int)codepoint, &advance, NULL);
    advance += stbtt_GetCodepointKernAdvance(&font->info, (int)codepoint, (int)next_codepoint);
    return (float)advance * stbtt_ScaleForPixelHeight(&font->info, height);
}

// Glyphs stand side by side on shelves.
static bool find_room(sc_glyphs *glyphs, sc_gfx_rect *rect) {
    if (glyphs->x + rect->width > ATLAS_SIDE) {
        glyphs->y += glyphs->shelf_height;
        glyphs->x = glyphs->shelf_height = 0;
    }
    glyphs->full |= glyphs->y + rect->height > ATLAS_SIDE;
    if (glyphs->full) return false;
    rect->x = glyphs->x;
    rect->y = glyphs->y;
    glyphs->x += rect->width;
    glyphs->shelf_height = SC_MAX(glyphs->shelf_height, rect->height);
    return true;
}

static sc_glyph draw_glyph(sc_glyphs *glyphs, sc_gfx *gfx, const sc_font *font, int height,
                           uint32_t codepoint) {
    float scale = stbtt_ScaleForPixelHeight(&font->info, (float)height);
    int left, top, right, bottom;
    stbtt_GetCodepointBitmapBox(&font->info, (int)codepoint, scale, scale, &left, &top, &right, &bottom);
    sc_gfx_rect rect = {.width = (uint32_t)(right - left + 2 * MARGIN),
                        .height = (uint32_t)(bottom - top + 2 * MARGIN)};
    bool fits = right > left && bottom > top && SC_MAX(rect.width, rect.height) <= ATLAS_SIDE / 2;
    if (!fits || !find_room(glyphs, &rect)) return (sc_glyph){0};

    uint8_t *coverage = SC_NEW(uint8_t, rect.width * rect.height);
    uint32_t *pixels = SC_NEW(uint32_t, rect.width * rect.height);
    stbtt_MakeCodepointBitmap(&font->info, coverage + MARGIN * (rect.width + 1), right - left, bottom - top,
                              (int)rect.width, scale, scale, (int)codepoint);
    for (uint32_t i = 0; i < rect.width * rect.height; i++)
        pixels[i] = (uint32_t)coverage[i] << 24 | 0xFFFFFF;
    if (!glyphs->atlas.id) {
        glyphs->atlas = sc_gfx_create_texture(
            gfx, &(sc_gfx_texture_desc){.format = SC_GFX_RGBA8, .width = ATLAS_SIDE, .height = ATLAS_SIDE});
    }
    sc_gfx_write_texture(gfx, glyphs->atlas, rect, pixels);
    free(coverage);
    free(pixels);

    const float texel = 1.0f / ATLAS_SIDE;
    const sc_gfx_rect drawn = {rect.x + 1, rect.y + 1, rect.width - 2, rect.height - 2};
    return (sc_glyph){
        .corner = {(float)(left - 1), (float)(top - 1)},
        .size = {(float)drawn.width, (float)drawn.height},
        .uvs = {(float)drawn.x * texel, (float)drawn.y * texel, (float)(drawn.x + drawn.width) * texel,
                (float)(drawn.y + drawn.height) * texel},
    };
}

sc_glyph sc_glyph_of(sc_glyphs *glyphs, sc_gfx *gfx, const sc_font *font, float height, uint32_t codepoint) {
    int drawn_height = sc_round(sc_clamp(height, 1, TALLEST_LINE));
    uint64_t key = sc_hash_word(sc_scramble((uintptr_t)font), (uint64_t)drawn_height << 32 | codepoint);
    uint32_t place = sc_map_get(&glyphs->places, key);
    if (place == SC_ABSENT) {
        place = glyphs->all.count;
        sc_map_set(&glyphs->places, key, place);
        SC_PUSH(glyphs->all, draw_glyph(glyphs, gfx, font, drawn_height, codepoint));
    }
    sc_glyph glyph = glyphs->all.items[place];
    float enlargement = sc_max(height / TALLEST_LINE, 1);
    glyph.corner = sc_vec2_scaled(glyph.corner, enlargement);
    glyph.size = sc_vec2_scaled(glyph.size, enlargement);
    return glyph;
}

void sc_glyphs_clear(sc_glyphs *glyphs) {
    sc_map_clear(&glyphs->places);
    glyphs->all.count = glyphs->x = glyphs->y = glyphs->shelf_height = 0;
    glyphs->full = false;
}

void sc_glyphs_release(sc_glyphs *glyphs) {
    sc_map_release(&glyphs->places);
    SC_RELEASE(glyphs->all);
}
