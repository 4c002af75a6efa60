// The light probes as shaders/probes.glsl reads them. Each brick has a row of the texture. The rows after
// those are an index, which has a texel for each place in the box round all bricks.
#include "stage/draw/indirect.h"

// A probe has its planes, and then a texel for each quadrant that a normal can point to: the light of that
// quadrant's X face and Y face, and of both Z faces.
enum { PROBE_TEXELS = 5, WIDTH = 640, ROW_FLOATS = 4 * WIDTH, BRICKS_PER_FRAME = 16 };
_Static_assert(SC_BRICK_PROBES *PROBE_TEXELS <= WIDTH, "a brick fits a row");

static const float FADE_SHARE = 0.4f; // of the way that is left, in each step of a fade

void sc_probe_texture_release(sc_probe_texture *probes, sc_gfx *gfx) {
    sc_gfx_destroy_texture(gfx, probes->texture);
    SC_RELEASE(probes->rows);
    *probes = (sc_probe_texture){0};
}

// ---- A colour in one float. The channels share its exponent, and have 8, 8 and 7 bits of its mantissa

static const uint32_t EXPONENT_BITS = 0x7F800000;

static float as_float(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint32_t as_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static float pack_color(sc_vec3 light) {
    light = sc_vec3_min(sc_vec3_max(light, sc_splat(0)), sc_splat(1e6f));
    uint32_t exponent = as_bits(sc_max(sc_peak_of(light), 1e-9f) * (2.02f / 256)) & EXPONENT_BITS;
    sc_vec3 steps = sc_scaled(light, 1 / as_float(exponent));
    return as_float(exponent | (uint32_t)(steps.x + 0.5f) << 15 | (uint32_t)(steps.y + 0.5f) << 7 |
                    (uint32_t)(steps.z / 2 + 0.5f));
}

static sc_vec3 unpack_color(float packed) {
    uint32_t bits = as_bits(packed);
    return sc_scaled(sc_v3((float)(bits >> 15 & 255), (float)(bits >> 7 & 255), (float)(2 * (bits & 127))),
                     as_float(bits & EXPONENT_BITS));
}

// ---- Bricks

// Where a face's light is among a probe's floats.
static const int FACE_PLACES[SC_CUBE_FACES] = {4, 8, 5, 13, 6, 7};

// Moves a probe's texels `share` of the way to its light. Until it has been traced, that is the open sky's.
static void write_probe(float *texels, const sc_probe_field *field, uint32_t index, const sc_sky *sky,
                        float share, bool is_new) {
    const sc_probe *probe = &field->probes.items[index];
    sc_ambient_cube cube = sc_filtered_light(field, index);
    bool is_buried = probe->kind == SC_PROBE_BEHIND_FACES && probe->is_lit && sc_cube_brightness(&cube) == 0;
    float faces[SC_CUBE_FACES];
    for (int face = 0; face < SC_CUBE_FACES; face++) {
        sc_vec3 open = sc_hemispheres_on(sky->light, sc_face_normal(face));
        sc_vec3 shown = is_new ? open : unpack_color(texels[FACE_PLACES[face]]);
        faces[face] = pack_color(sc_vec3_lerp(shown, probe->is_lit ? cube.faces[face] : open, share));
    }
    for (int i = 0; i < SC_PROBE_PLANES; i++) texels[i] = as_float(probe->planes[i]);
    if (is_buried) texels[SC_PROBE_PLANES - 1] = as_float(SC_PLANE_OF_THE_BURIED);
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        const float texel[] = {faces[quadrant & 1], faces[2 + quadrant / 2], faces[4], faces[5]};
        memcpy(&texels[4 + 4 * quadrant], texel, sizeof texel);
    }
}

static void write_brick(sc_probe_texture *probes, sc_gfx *gfx, sc_probe_field *field, uint32_t place,
                        const sc_sky *sky) {
    sc_brick *brick = &field->bricks.items[place];
    float *row = &probes->rows.items[(size_t)place * ROW_FLOATS],
          share = --brick->fade_steps ? FADE_SHARE : 1;
    for (int i = 0; i < SC_BRICK_PROBES; i++)
        write_probe(&row[4 * PROBE_TEXELS * i], field, brick->probes[i], sky, share, !brick->is_shown);
    brick->is_shown = true;
    if (gfx) sc_gfx_write_texture(gfx, probes->texture, (sc_gfx_rect){0, place, WIDTH, 1}, row);
}

// ---- The index

static uint32_t measure(sc_probe_texture *probes, const sc_probe_field *field) {
    enum { HEADROOM = 3 }; // places above the highest brick
    uint32_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        int32_t low = INT32_MAX, high = INT32_MIN;
        SC_ITEMS(brick, field->bricks) {
            if (brick->exists)
                low = SC_MIN(low, brick->point.at[axis]), high = SC_MAX(high, brick->point.at[axis]);
        }
        probes->first.at[axis] = low <= high ? low : 0;
        probes->size.at[axis] = low <= high ? high - low + 1 + (axis == 2 ? HEADROOM : 0) : 0;
        count *= (uint32_t)probes->size.at[axis];
    }
    return SC_MAX((count + WIDTH - 1) / WIDTH, 1);
}

// A texel has the row of a brick plus 1, or 0 for none, and the height of that brick in the box. A place with
// no brick names the nearest below it, so that what flies high in a hall still has the hall's light.
static void write_index(const sc_probe_texture *probes, sc_gfx *gfx, const sc_probe_field *field,
                        uint32_t rows) {
    sc_vec4 *texels = SC_NEW(sc_vec4, (size_t)rows * WIDTH);
    const int32_t *first = probes->first.at, *size = probes->size.at, layer = size[0] * size[1];
    SC_ITEMS(brick, field->bricks) {
        if (!brick->is_shown) continue;
        const int32_t *at = brick->point.at;
        texels[at[0] - first[0] + size[0] * (at[1] - first[1]) + layer * (at[2] - first[2])] =
            (sc_vec4){(float)(brick - field->bricks.items + 1), (float)(at[2] - first[2]), 0, 0};
    }
    for (int32_t i = layer; i < layer * size[2]; i++) {
        if (texels[i].x == 0) texels[i] = texels[i - layer];
    }
    sc_gfx_write_texture(gfx, probes->texture, (sc_gfx_rect){0, probes->brick_rows, WIDTH, rows}, texels);
    free(texels);
}

// Returns whether it made a new texture.
static bool make_room(sc_probe_texture *probes, sc_gfx *gfx, uint32_t brick_rows, uint32_t index_rows) {
    enum { SPARE = 16 };
    if (brick_rows <= probes->brick_rows && index_rows <= probes->index_rows) return false;
    probes->brick_rows = SC_MAX(probes->brick_rows, brick_rows + SPARE);
    probes->index_rows = SC_MAX(probes->index_rows, index_rows + SPARE);
    SC_EXTEND(probes->rows, (size_t)probes->brick_rows * ROW_FLOATS);
    sc_gfx_destroy_texture(gfx, probes->texture);
    probes->texture =
        sc_gfx_create_texture(gfx, &(sc_gfx_texture_desc){.format = SC_GFX_RGBA32F,
                                                          .width = WIDTH,
                                                          .height = probes->brick_rows + probes->index_rows});
    return true;
}

void sc_probe_texture_update(sc_probe_texture *probes, sc_gfx *gfx, sc_probe_field *field, const sc_sky *sky,
                             bool is_hasty) {
    bool index_is_old = probes->layouts != field->layouts;
    if (!index_is_old && !field->bricks.count) return;
    uint32_t index_rows = measure(probes, field), count = field->bricks.count;
    bool writes_all = make_room(probes, gfx, count, index_rows) || is_hasty;
    probes->layouts = field->layouts;

    uint32_t start = probes->next_brick;
    for (uint32_t i = 0, written = 0; i < count; i++) {
        sc_brick *brick = &field->bricks.items[(start + i) % count];
        bool is_from_file = brick->fade_steps == 1 && !brick->is_shown;
        if (!brick->fade_steps || (written == BRICKS_PER_FRAME && !is_hasty && !is_from_file)) continue;
        if (is_hasty) brick->fade_steps = 1;
        index_is_old |= !brick->is_shown;
        write_brick(probes, writes_all ? NULL : gfx, field, (start + i) % count, sky);
        written += written < BRICKS_PER_FRAME;
        probes->next_brick = (start + i + 1) % count;
    }
    if (writes_all && count)
        sc_gfx_write_texture(gfx, probes->texture, (sc_gfx_rect){0, 0, WIDTH, count}, probes->rows.items);
    if (index_is_old || writes_all) write_index(probes, gfx, field, index_rows);
}
