// Shrinks a level's equirectangular sky to what rays need of it. shaders/sky.frag reads the image likewise.
#include "base/hash.h"
#include "base/memory.h"
#include "stage/draw/decode.h"
#include "stage/light/sources.h"

enum { MOST_TAPS = 8 }; // pixels along each side of a fine cell that are read

void sc_panorama_release(sc_panorama *panorama) {
    free(panorama->fine);
    *panorama = (sc_panorama){0};
}

static sc_vec3 *shrink(const sc_decoded_image *image, float peak) {
    size_t taps = SC_MIN((image->height + SC_FINE_SKY_ROWS - 1) / SC_FINE_SKY_ROWS, MOST_TAPS);
    size_t rows = taps * SC_FINE_SKY_ROWS;
    float radiance[256];
    for (int i = 0; i < 256; i++) {
        float stored = (float)i / 255;
        float linear = stored <= 0.04045f ? stored / 12.92f : sc_pow((stored + 0.055f) / 1.055f, 2.4f);
        radiance[i] = linear * sc_pow(peak, linear) / (float)(taps * taps);
    }
    sc_vec3 *cells = SC_NEW(sc_vec3, (size_t)2 * SC_FINE_SKY_ROWS * SC_FINE_SKY_ROWS);
    for (size_t y = 0; y < rows; y++) {
        size_t row = (2 * y + 1) * image->height / (2 * rows) * image->width;
        for (size_t x = 0; x < 2 * rows; x++) {
            const uint8_t *tap = &image->pixels[4 * (row + (2 * x + 1) * image->width / (4 * rows))];
            sc_vec3 *cell = &cells[y / taps * 2 * SC_FINE_SKY_ROWS + x / taps];
            *cell = sc_plus(*cell, sc_v3(radiance[tap[0]], radiance[tap[1]], radiance[tap[2]]));
        }
    }
    return cells;
}

static float height_of(int row, int rows) { return sc_cos(SC_PI * (float)row / (float)rows); }

// Each fine cell counts by its solid angle.
static void average(sc_panorama *panorama) {
    enum { COLUMNS = 2 * SC_FINE_SKY_ROWS, RATIO = SC_FINE_SKY_ROWS / SC_COARSE_SKY_ROWS, HORIZON_ROWS = 4 };
    for (int y = 0; y < SC_FINE_SKY_ROWS; y++) {
        float top = height_of(y, SC_FINE_SKY_ROWS), bottom = height_of(y + 1, SC_FINE_SKY_ROWS);
        float band = height_of(y / RATIO, SC_COARSE_SKY_ROWS) - height_of(y / RATIO + 1, SC_COARSE_SKY_ROWS);
        sc_vec3 mean = sc_splat(0);
        for (int x = 0; x < COLUMNS; x++) {
            sc_vec3 cell = panorama->fine[y * COLUMNS + x];
            sc_vec3 *coarse = &panorama->coarse[y / RATIO * 2 * SC_COARSE_SKY_ROWS + x / RATIO];
            *coarse = sc_along(*coarse, cell, (top - bottom) / (band * RATIO));
            mean = sc_along(mean, cell, 1.0f / COLUMNS);
        }
        int above_horizon = SC_FINE_SKY_ROWS / 2 - y;
        sc_vec3 *half = above_horizon > 0 ? &panorama->light.above : &panorama->light.below;
        *half = sc_along(*half, mean, sc_abs(top * top - bottom * bottom));
        if (above_horizon > 0 && above_horizon <= HORIZON_ROWS)
            panorama->horizon = sc_along(panorama->horizon, mean, 1.0f / HORIZON_ROWS);
    }
    panorama->hash = sc_hash_bytes(0, panorama->coarse, sizeof panorama->coarse);
}

void sc_panorama_read(sc_panorama *panorama, const sc_library *library, sc_asset image, float peak) {
    if (panorama->image.name.hash == image.name.hash && panorama->peak == peak) return;
    sc_panorama_release(panorama);
    panorama->image = image;
    panorama->peak = peak;
    sc_decoded_image decoded = sc_decode_image(sc_library_image(library, image));
    if (!decoded.pixels) return;
    panorama->fine = shrink(&decoded, peak);
    free(decoded.memory);
    average(panorama);
}

sc_vec3 sc_panorama_in(const sc_vec3 *cells, int rows, sc_vec3 direction) {
    float across = 1 - sc_atan2(direction.y, direction.x) / SC_PI;
    float down = sc_atan2(sc_length(sc_v3(direction.x, direction.y, 0)), direction.z) / SC_PI;
    int column = SC_MIN(SC_MAX(sc_to_int(across * (float)rows), 0), 2 * rows - 1);
    return cells[SC_MIN(SC_MAX(sc_to_int(down * (float)rows), 0), rows - 1) * 2 * rows + column];
}
