// Traces the reflection map, and fades from one to the next. shaders/reflections.glsl reads it.
#include "stage/light/reflection.h"

enum { TEXELS = SC_REFLECTION_SIDE * SC_REFLECTION_SIDE };

static const float STRIDE = 1.5f; // metres that the camera moves before a new map is traced
static const float FADE_SECONDS = 0.3f;
static const float HEADROOM = 8;      // times the mean light that a texel can hold
static const float HALF_NEARNESS = 4; // metres at which the nearness is a half

typedef struct sc_reflection_texels {
    sc_vec4 traced[TEXELS]; // light and nearness
    uint8_t next[4 * TEXELS], shown[4 * TEXELS];
} sc_reflection_texels;

void sc_reflection_release(sc_reflection *reflection) {
    free(reflection->texels);
    *reflection = (sc_reflection){0};
}

// The sky is in the middle of the map, and the ground at its corners.
static sc_vec3 direction_of(uint32_t column, uint32_t row) {
    float x = (2 * (float)column + 1) / SC_REFLECTION_SIDE - 1,
          y = (2 * (float)row + 1) / SC_REFLECTION_SIDE - 1;
    float z = 1 - sc_abs(x) - sc_abs(y), fold = sc_max(-z, 0);
    return sc_normalized(sc_v3(x < 0 ? x + fold : x - fold, y < 0 ? y + fold : y - fold, z));
}

static uint8_t to_srgb(float light) {
    float root = sc_sqrt(sc_clamp(light, 0, 1)), fourth = sc_sqrt(root), eighth = sc_sqrt(fourth);
    float curve =
        0.662f * root + 0.6841f * fourth - 0.3236f * eighth - 0.0225f * root * root; // within half a step
    return (uint8_t)(255 * sc_clamp(light < 0.0031f ? 12.92f * light : curve, 0, 1) + 0.5f);
}

static void begin(sc_reflection *reflection, const sc_bounce *bounce, sc_vec3 center) {
    if (!reflection->texels) reflection->texels = SC_NEW(sc_reflection_texels, 1);
    float light[SC_CUBE_FACES];
    for (int face = 0; face < SC_CUBE_FACES; face++) {
        const sc_brick *brick;
        const sc_light_hit here = {.point = center, .normal = sc_face_normal(face)};
        light[face] =
            sc_peak_of(sc_indirect_light_at(&bounce->field, &bounce->scene, &here, here.normal, &brick));
    }
    reflection->traced = (sc_reflection_view){
        .center = center, .light = {{light[0], light[2], light[4]}, {light[1], light[3], light[5]}}};
    reflection->rows_left = SC_REFLECTION_SIDE;
    reflection->refresh = bounce->refresh;
}

static void finish(sc_reflection *reflection) {
    sc_reflection_texels *texels = reflection->texels;
    float total = 0;
    for (int i = 0; i < TEXELS; i++)
        total += sc_peak_of(sc_v3(texels->traced[i].x, texels->traced[i].y, texels->traced[i].z));
    reflection->traced.scale = sc_max(HEADROOM * total / TEXELS, 1);
    float gain = 1 / reflection->traced.scale;
    for (int i = 0; i < TEXELS; i++) {
        sc_vec4 texel = texels->traced[i];
        const uint8_t bytes[] = {to_srgb(gain * texel.x), to_srgb(gain * texel.y), to_srgb(gain * texel.z),
                                 (uint8_t)(255 * texel.w + 0.5f)};
        memcpy(&texels->next[4 * i], bytes, sizeof bytes);
    }
    reflection->fade_left = FADE_SECONDS;
}

bool sc_reflection_step(sc_reflection *reflection, const sc_bounce *bounce, sc_vec3 focus, bool is_hasty) {
    if (bounce->phase != SC_BOUNCE_IDLE || !bounce->has_world || !sc_vec3_is_finite(focus)) return false;
    bool is_old = !reflection->texels || reflection->refresh != bounce->refresh ||
                  sc_distance(focus, reflection->traced.center) > (is_hasty ? 0 : STRIDE);
    bool is_busy = reflection->rows_left > 0 || reflection->fade_left > 0;
    if (is_old && (is_hasty || !is_busy)) begin(reflection, bounce, focus);
    if (reflection->rows_left == 0) return false;

    uint32_t row = --reflection->rows_left;
    for (uint32_t column = 0; column < SC_REFLECTION_SIDE; column++) {
        float distance;
        sc_ray ray = {reflection->traced.center, direction_of(column, row), 1000};
        sc_vec3 light = sc_light_along(&bounce->field, &bounce->scene, ray, &distance);
        reflection->texels->traced[row * SC_REFLECTION_SIDE + column] =
            (sc_vec4){light.x, light.y, light.z, HALF_NEARNESS / (HALF_NEARNESS + distance)};
    }
    if (row == 0) finish(reflection);
    return true;
}

const uint8_t *sc_fade_reflection(sc_reflection *reflection, float seconds) {
    if (!(reflection->fade_left > 0) || reflection->rows_left > 0) return NULL;
    float share = reflection->is_shown ? sc_min(seconds / reflection->fade_left, 1) : 1;
    reflection->fade_left = share < 1 ? reflection->fade_left - seconds : 0;
    reflection->is_shown = true;

    const sc_reflection_view *to = &reflection->traced;
    sc_reflection_view *shown = &reflection->shown;
    shown->center = sc_vec3_lerp(shown->center, to->center, share);
    shown->scale = sc_lerp(shown->scale, to->scale, share);
    for (int side = 0; side < 2; side++)
        shown->light[side] = sc_vec3_lerp(shown->light[side], to->light[side], share);
    sc_reflection_texels *texels = reflection->texels;
    int weight = (int)(256 * share);
    for (int i = 0; i < 4 * TEXELS; i++)
        texels->shown[i] =
            (uint8_t)((texels->shown[i] * (256 - weight) + texels->next[i] * weight + 128) >> 8);
    return texels->shown;
}
