// Light files, which caches and packs hold. Inside its container, a file has the lattice, the causes of its
// light, and its bricks. The probes follow in the order in which the bricks first use them, range coded.
#include "base/container.h"
#include "stage/light/bounce.h"

static const sc_file_format LIGHT_FILE = {.name = "light file", .signature = "ScoriaLt", .version = 1};

// Light is kept as a logarithm in one byte, from 2^-12 to about 2^13 in steps of 7%. A byte of 0 is none.
static const float STEPS_PER_STOP = 10, DARKEST_STOP = -12;

// The writer takes the predicted value, which costs almost no bits, if it is within this share of the light
// that a surface would show: the probe's and the ambient light together. Probes are blurred before they are
// shown.
static const float TOLERANCE = 0.06f;

// ---- An adaptive binary range coder, which reads if it has a reader and otherwise writes

enum { ODDS_BITS = 12, ADAPTATION = 4, CONTEXTS = 512 };

typedef struct coder {
    sc_bytes *out;
    sc_reader *in;
    uint32_t low, high, value;
    uint16_t odds[CONTEXTS][256]; // of a 1, for each node of a byte's binary tree
} coder;

static uint32_t next_byte(coder *self) {
    uint8_t byte;
    SC_READ(self->in, byte);
    return byte;
}

static coder *start_coder(sc_bytes *out, sc_reader *in) {
    coder *self = SC_NEW(coder, 1);
    self->out = out;
    self->in = in;
    self->high = UINT32_MAX;
    for (int i = 0; i < CONTEXTS * 256; i++) self->odds[i / 256][i % 256] = 1 << (ODDS_BITS - 1);
    for (int i = 0; in && i < 4; i++) self->value = self->value << 8 | next_byte(self);
    return self;
}

static void finish_coder(coder *self) {
    for (int shift = 24; self->out && shift >= 0; shift -= 8)
        SC_PUSH(*self->out, (uint8_t)(self->low >> shift));
    free(self);
}

static bool code_bit(coder *self, uint16_t *odds, bool bit) {
    uint32_t middle = self->low + (uint32_t)((uint64_t)(self->high - self->low) * *odds >> ODDS_BITS);
    if (self->in) bit = self->value <= middle;
    if (bit) {
        self->high = middle;
        *odds += ((1 << ODDS_BITS) - *odds) >> ADAPTATION;
    } else {
        self->low = middle + 1;
        *odds -= *odds >> ADAPTATION;
    }
    while (self->low >> 24 == self->high >> 24) {
        if (self->out) SC_PUSH(*self->out, (uint8_t)(self->low >> 24));
        if (self->in) self->value = self->value << 8 | next_byte(self);
        self->low <<= 8;
        self->high = self->high << 8 | 0xFF;
    }
    return bit;
}

// Returns the byte that was written or read.
static uint8_t code_byte(coder *self, uint32_t context, uint32_t byte) {
    uint32_t node = 1;
    for (int shift = 7; shift >= 0; shift--)
        node = node << 1 | code_bit(self, &self->odds[context][node], byte >> shift & 1);
    return (uint8_t)node;
}

// ---- Probes

enum { KIND_CONTEXT, NEIGHBOUR_CONTEXT = 4, LIGHT_CONTEXT = 8, PLANE_CONTEXT = 32 };

// What the next probe is predicted from.
typedef struct history {
    uint8_t kind, light[SC_CUBE_FACES][3];
    uint32_t planes[SC_PROBE_PLANES];
    sc_vec3 ambient; // only for writing
} history;

static uint8_t encode_light(float light) {
    float steps = light > 0 ? (sc_log(light) * 1.442695f - DARKEST_STOP) * STEPS_PER_STOP : 0;
    return (uint8_t)sc_clamp(steps + 0.5f, 0, UINT8_MAX);
}

static float decode_light(uint8_t steps) {
    return steps ? sc_exp(((float)steps / STEPS_PER_STOP + DARKEST_STOP) * 0.6931472f) : 0;
}

// Darkness is kept exactly, since it tells that a probe is buried.
static uint8_t choose_steps(float light, float ambient, uint8_t expected) {
    uint8_t steps = encode_light(light);
    bool is_close = sc_abs(decode_light(expected) - light) < TOLERANCE * (light + ambient);
    return steps && expected && is_close ? expected : steps;
}

// Each channel is expected to change from the last probe as the channel before it did.
static void code_light(coder *self, history *last, sc_ambient_cube *cube) {
    int busy = 0;
    for (int face = 0; face < SC_CUBE_FACES; face++) {
        float light[3] = {cube->faces[face].x, cube->faces[face].y, cube->faces[face].z};
        int trend = 0;
        for (int channel = 0; channel < 3; channel++) {
            uint8_t *before = &last->light[face][channel], expected = (uint8_t)(*before + trend);
            uint32_t context = LIGHT_CONTEXT + (uint32_t)(channel + 3 * busy + 9 * (*before == 0));
            uint8_t steps = choose_steps(light[channel], sc_axis(last->ambient, channel), expected);
            steps = expected + code_byte(self, context, (uint8_t)(steps - expected));
            trend = steps - *before;
            if (channel == 0) busy = (trend != 0) + (abs(trend) > 4);
            *before = steps;
            light[channel] = decode_light(steps);
        }
        cube->faces[face] = sc_v3(light[0], light[1], light[2]);
    }
}

// A plane is one of the last probe's, or none, or else is spelled out.
static void code_planes(coder *self, history *last, uint32_t *planes) {
    enum { NONE = SC_PROBE_PLANES, NEW };
    for (uint32_t slot = 0; slot < SC_PROBE_PLANES; slot++) {
        uint32_t plane = planes[slot], match = 0;
        while (match < SC_PROBE_PLANES && last->planes[match] != plane) match++;
        match = plane == SC_NO_PLANE ? NONE : match == SC_PROBE_PLANES ? NEW : match;
        match = code_byte(self, PLANE_CONTEXT + 2 * slot + (last->planes[slot] == SC_NO_PLANE), match);
        if (match == NONE) break;
        if (match < NONE) {
            planes[slot] = last->planes[match];
            continue;
        }
        int x = code_byte(self, PLANE_CONTEXT + 8, plane & 127) & 127;
        int y = code_byte(self, PLANE_CONTEXT + 16 + (uint32_t)x, plane >> 7 & 127) & 127;
        int z =
            code_byte(self, PLANE_CONTEXT + 144 + (uint32_t)(abs(x - 64) + abs(y - 64)), plane >> 14 & 127) &
            127;
        int height = code_byte(self, PLANE_CONTEXT + 280 + (uint32_t)z, plane >> 21 & 255);
        planes[slot] = SC_PLANE_OF(x - 64, y - 64, z - 64, height - 128);
    }
    memcpy(last->planes, planes, sizeof last->planes);
}

static void code_probe(coder *self, history *last, const sc_probe_field *field, sc_probe *probe,
                       sc_ambient_cube *light) {
    last->kind = code_byte(self, KIND_CONTEXT + last->kind, probe->kind) % 3;
    probe->kind = last->kind;
    uint32_t seen = 0;
    for (int face = 0; face < SC_CUBE_FACES; face++)
        seen |= (uint32_t)(probe->neighbours[face] != SC_ABSENT) << face;
    seen = code_byte(self, NEIGHBOUR_CONTEXT + last->kind, seen);
    for (int face = 0; face < SC_CUBE_FACES; face++)
        probe->neighbours[face] = seen >> face & 1 ? sc_neighbour_of(field, probe, face) : SC_ABSENT;
    probe->is_lit = true;
    if (probe->kind == SC_PROBE_BETWEEN) return;
    code_planes(self, last, probe->planes);
    code_light(self, last, light);
}

static void code_probes(coder *self, const sc_probe_field *field, sc_vec3 ambient) {
    history last = {.ambient = ambient};
    bool *is_done = SC_NEW(bool, field->probes.count);
    SC_ITEMS(brick, field->bricks) {
        for (int i = 0; brick->exists && i < SC_BRICK_PROBES; i++) {
            uint32_t index = brick->probes[i];
            if (is_done[index]) continue;
            is_done[index] = true;
            sc_probe probe = field->probes.items[index];
            sc_ambient_cube light = field->light.items[index];
            code_probe(self, &last, field, &probe, &light);
            if (self->in) field->probes.items[index] = probe, field->light.items[index] = light;
        }
    }
    free(is_done);
    finish_coder(self);
}

// ---- Files

bool sc_bounce_save(const sc_bounce *bounce, bool final, sc_bytes *file, sc_error *error) {
    SC_ASSERT(bounce->phase == SC_BOUNCE_IDLE, "light cannot be saved during a refresh");
    const sc_probe_field *field = &bounce->field;
    sc_bytes out = {0};
    uint64_t images = final ? 0 : bounce->images;
    SC_WRITE(&out, images);
    SC_WRITE(&out, field->spacing);
    SC_WRITE(&out, field->ray_sets);
    SC_WRITE_ARRAY(&out, bounce->causes);
    SC_WRITE(&out, field->brick_places.count);
    SC_ITEMS(brick, field->bricks) {
        if (brick->exists) SC_WRITE(&out, brick->point);
    }
    code_probes(start_coder(&out, NULL), field, bounce->scene.sky.ambient.above);
    bool built = sc_build_container(&LIGHT_FILE, &out, file, error);
    SC_RELEASE(out);
    return built;
}

// The bricks must be distinct, and close enough together for the GPU's index of them.
static bool read_bricks(sc_probe_field *field, sc_reader *in) {
    uint32_t count = sc_reader_count(in, sizeof(sc_lattice_point));
    if (count > SC_MOST_BRICKS) return false;
    for (uint32_t i = 0; i < count; i++) {
        sc_lattice_point point;
        SC_READ(in, point);
        for (int axis = 0; axis < 3; axis++) {
            if (point.at[axis] < -SC_FARTHEST_BRICK || point.at[axis] > SC_FARTHEST_BRICK) return false;
            SC_ITEMS(other, field->bricks) {
                if (abs(point.at[axis] - other->point.at[axis]) > 2 * sc_brick_reach(axis)) return false;
            }
        }
        if (sc_brick_at(field, point)) return false;
        sc_brick *brick = sc_add_brick(field, point);
        brick->needs_placing = brick->needs_tracing = false;
        brick->fade_steps = 1;
    }
    return count == 0 || (field->spacing >= 0.1f && field->spacing <= 10 && field->ray_sets > 0);
}

bool sc_bounce_load(sc_bounce *bounce, const sc_bytes *file, sc_error *error) {
    SC_ASSERT(!bounce->has_world, "light must be loaded before its world is read");
    sc_reader in;
    if (!sc_parse_container(&LIGHT_FILE, file, &in, error)) return false;
    sc_probe_field *field = &bounce->field;
    sc_probe_field_clear(field);
    SC_READ(&in, bounce->images);
    SC_READ(&in, field->spacing);
    SC_READ(&in, field->ray_sets);
    SC_READ_ARRAY(&in, bounce->causes);
    bool is_valid = field->ray_sets <= SC_MOST_RAY_SETS && read_bricks(field, &in);
    if (is_valid) code_probes(start_coder(NULL, &in), field, sc_splat(0));
    if (!is_valid || in.failed || !field->bricks.count) sc_probe_field_clear(field);
    SC_ITEMS(brick, field->bricks) sc_fill_between_probes(field, brick);
    return (is_valid && !in.failed) || sc_fail(error, "the light file is damaged");
}

bool sc_bake_light(const sc_world *world, sc_bytes *file, sc_error *error) {
    sc_vec3 start = sc_splat(0);
    SC_EACH(world, player, &sc_player_type) start = sc_pose_of(world, player).position;
    sc_bounce bounce = {.pool = sc_pool_create(SC_MIN(sc_core_count(), SC_MOST_LIGHT_THREADS))};
    sc_bounce_read_world(&bounce, &(sc_bounce_input){.world = world, .daylight = sc_needs_daylight(world)});
    while (sc_bounce_step(&bounce, start)) continue;
    bool saved = sc_bounce_save(&bounce, true, file, error);
    sc_bounce_release(&bounce);
    return saved;
}
