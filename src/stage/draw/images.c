// Decodes images and makes textures of them.
#include "stage/draw/assets.h"
#include "stage/draw/decode.h"
#include "stage/draw/webp.h"

#include <stb_image.h>

enum { MOST_PIXELS = 1 << 28 }; // 16384 squared. A file's header can claim any size, and stb would believe it

// Returns RGBA pixels, or NULL with the reason in `fault`.
static uint8_t *decode(const sc_image *image, uint32_t *width, uint32_t *height, const char **fault) {
    int columns = 0, rows = 0, size = (int)SC_MIN(image->encoded_size, INT32_MAX);
    *fault = "is damaged, or is not a PNG, JPEG or WebP file";
    sc_image webp = *image;
    if (sc_webp_measure(&webp)) { // which cannot be over 16384 pixels either way
        *width = webp.width;
        *height = webp.height;
        return sc_webp_decode(&webp);
    }
    if (!image->encoded || !stbi_info_from_memory(image->encoded, size, &columns, &rows, NULL)) return NULL;
    if ((int64_t)columns * rows > MOST_PIXELS) {
        *fault = "is too large";
        return NULL;
    }
    uint8_t *pixels = stbi_load_from_memory(image->encoded, size, &columns, &rows, NULL, 4);
    *width = (uint32_t)columns;
    *height = (uint32_t)rows;
    return pixels;
}

sc_decoded_image sc_decode_image(const sc_image *image) {
    sc_decoded_image decoded = {.fault = "is not among the game's assets"};
    if (image && image->pixels && image->width && image->height) {
        decoded = (sc_decoded_image){.pixels = image->pixels, .width = image->width, .height = image->height};
    } else if (image) {
        decoded.pixels = decoded.memory = decode(image, &decoded.width, &decoded.height, &decoded.fault);
    }
    return decoded;
}

// Keeps every `step`th pixel of every `step`th row.
static uint32_t *downsampled(const uint8_t *pixels, sc_gfx_texture_desc *desc, uint32_t step) {
    uint32_t width = SC_MAX(desc->width / step, 1), height = SC_MAX(desc->height / step, 1);
    uint32_t *kept = SC_NEW(uint32_t, (size_t)width * height);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        memcpy(&kept[i], pixels + (i / width * desc->width + i % width) * step * sizeof *kept, sizeof *kept);
    }
    desc->width = width;
    desc->height = height;
    return kept;
}

static sc_gfx_texture create_texture(sc_gpu_assets *assets, sc_gfx_texture_desc desc, const uint8_t *pixels) {
    const uint32_t most_side = 8192; // larger images are not worth their memory
    uint32_t limit = SC_MIN(sc_gfx_info_of(assets->gfx).largest_texture, most_side);
    uint32_t step = (SC_MAX(desc.width, desc.height) + limit - 1) / limit;
    uint32_t *smaller = step > 1 ? downsampled(pixels, &desc, step) : NULL;

    sc_gfx_texture texture = sc_gfx_create_texture(assets->gfx, &desc);
    sc_gfx_rect whole = {0, 0, desc.width, desc.height};
    sc_gfx_write_texture(assets->gfx, texture, whole, smaller ? (const uint8_t *)smaller : pixels);
    SC_PUSH(assets->textures, texture);
    free(smaller);
    return texture;
}

static sc_gpu_image load(sc_gpu_assets *assets, sc_asset asset, bool holds_colors) {
    sc_decoded_image image = sc_decode_image(sc_library_image(assets->library, asset));
    if (!image.pixels) {
        const char *name = sc_gpu_assets_name(assets, asset);
        sc_warn(assets->warnings, "texture", name, "image \"%s\" %s; a stand-in is shown", name, image.fault);
        return (sc_gpu_image){assets->stand_in, 64, 64, .is_stand_in = true};
    }

    sc_gfx_texture_desc desc = {holds_colors ? SC_GFX_SRGBA8 : SC_GFX_RGBA8, image.width, image.height,
                                .mipmaps = true};
    sc_gpu_image loaded = {create_texture(assets, desc, image.pixels), desc.width, desc.height, false};
    free(image.memory);
    return loaded;
}

const sc_gpu_image *sc_gpu_image_of(sc_gpu_assets *assets, sc_asset image, bool holds_colors) {
    uint32_t variant = holds_colors ? SC_LOADED_COLORS : SC_LOADED_DATA;
    sc_gpu_image *loaded = sc_gpu_assets_find(assets, image, variant);
    if (loaded) return loaded;
    loaded = sc_gpu_assets_add(assets, image, variant, sizeof *loaded);
    *loaded =
        image.name.hash ? load(assets, image, holds_colors) : (sc_gpu_image){assets->white, 1, 1, false};
    return loaded;
}

void sc_provide_gpu_image(sc_gpu_assets *assets, sc_asset image, uint32_t width, uint32_t height,
                          const uint8_t *pixels) {
    sc_gfx_texture_desc desc = {.format = SC_GFX_SRGBA8, .width = width, .height = height, .mipmaps = true};
    sc_gpu_image *loaded = sc_gpu_assets_add(assets, image, SC_LOADED_COLORS, sizeof *loaded);
    *loaded = (sc_gpu_image){create_texture(assets, desc, pixels), width, height, false};
}
