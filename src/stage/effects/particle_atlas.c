// Generates the particle atlas: a glow, a disc, a chip, a puff, and splashes made of metaballs.
#include "stage/effects/effects.h"

#include "stage/sprite_sheet.h"
#include "stage/state.h"

enum { SIDE = 128, COLUMNS = 4, ROWS = 2, WIDTH = SIDE * COLUMNS, HEIGHT = SIDE * ROWS, BLOB_COUNT = 18 };

static const float SHARPNESS = SIDE / 3.0f; // an edge is a pixel and a half wide

// Within a cell, points run from -1 to 1.
typedef struct blob {
    sc_vec2 center;
    float radius;
} blob;

// Scatters a splash's metaballs: large ones in the middle, and smaller ones further out.
static void scatter(blob *blobs, uint32_t seed) {
    sc_random random = sc_random_seeded(seed);
    for (uint32_t i = 0; i < BLOB_COUNT; i++) {
        float out = (float)i / BLOB_COUNT, angle = sc_random_range(&random, 0, 2 * SC_PI);
        float distance = sc_lerp(0.1f, 0.9f, out) * sc_random_range(&random, 0.85f, 1);
        blobs[i] = (blob){sc_v2(sc_cos(angle) * distance, sc_sin(angle) * distance),
                          0.03f + 0.36f * sc_pow(1 - out, 1.5f)};
    }
}

// The metaball field, after Jim Blinn. It is above 1 inside the blobs, which merge where they come close.
static float thickness_at(const blob *blobs, sc_vec2 point) {
    float sum = 0;
    for (uint32_t i = 0; i < BLOB_COUNT; i++) {
        sc_vec2 offset = sc_vec2_minus(point, blobs[i].center);
        sum += sc_square(sc_square(blobs[i].radius) / (sc_vec2_dot(offset, offset) + 1e-6f));
    }
    return sum;
}

static float smooth(float t) {
    t = sc_clamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}

static float opacity_at(uint32_t shape, const blob *blobs, sc_vec2 point) {
    float inside = 0.95f - sc_vec2_length(point);
    switch (shape) {
    case SC_PARTICLE_SHAPE_GLOW: return sc_square(smooth(inside * 1.3f));
    case SC_PARTICLE_SHAPE_DISC: return smooth(inside * SHARPNESS);
    case SC_PARTICLE_SHAPE_CHIP: {
        float beyond =
            sc_max(sc_abs(point.x + 0.3f * point.y), sc_max(sc_abs(point.y), point.y - point.x - 0.1f));
        return smooth((0.7f - beyond) * SHARPNESS);
    }
    case SC_PARTICLE_SHAPE_PUFF: {
        float billows =
            sc_sin(7 * point.x + 2 * sc_sin(5 * point.y)) * sc_sin(6 * point.y + 2 * sc_cos(4 * point.x));
        return smooth(inside * (1.3f + 0.35f * billows));
    }
    default: return smooth((thickness_at(blobs, point) - 0.85f) * 4);
    }
}

static void paint_cell(uint8_t *pixels, uint32_t shape) {
    blob blobs[BLOB_COUNT];
    scatter(blobs, shape);
    for (uint32_t y = 0; y < SIDE; y++) {
        uint8_t *row = pixels + 4 * ((shape / COLUMNS * SIDE + y) * WIDTH + shape % COLUMNS * SIDE);
        for (uint32_t x = 0; x < SIDE; x++) {
            sc_vec2 point = sc_v2((float)(2 * x + 1) / SIDE - 1, (float)(2 * y + 1) / SIDE - 1);
            row[4 * x + 3] = (uint8_t)sc_round(255 * opacity_at(shape, blobs, point));
        }
    }
}

sc_asset sc_particle_atlas(sc_stage *stage) {
    sc_gpu_assets *assets = &stage->renderer.assets;
    sc_asset image = sc_asset_named("#particle atlas");
    if (sc_gpu_assets_find(assets, image, SC_LOADED_COLORS)) return image;

    uint8_t *pixels = memset(sc_allocate(WIDTH * HEIGHT, 4), 255, WIDTH * HEIGHT * 4);
    for (uint32_t shape = 0; shape < COLUMNS * ROWS; shape++) paint_cell(pixels, shape);
    sc_provide_gpu_image(assets, image, WIDTH, HEIGHT, pixels);
    free(pixels);
    return image;
}

sc_vec4 sc_particle_atlas_uvs(uint32_t shape) {
    return sc_sprite_sheet_cell((sc_sprite_sheet){{WIDTH, HEIGHT}, COLUMNS, ROWS, false}, shape);
}
