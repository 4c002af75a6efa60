// Ribbon trails. A trail keeps the pose of its entity or bone at each tick, and a frame draws the surface
// that a segment in those axes has swept. Rotations are interpolated, so a fast swing leaves an arc and no
// polygon.
#include "stage/effects/effects.h"

#include <scoria/animation.h>

static const float USUAL_SECONDS = 0.25f;
static const float LONGEST_SECONDS = 10; // bounds the work for one trail

enum { PIECES_A_TICK = 4 };

// ---- Sampling

// The trail that the same call fed in the last frame, or else a new one.
static sc_live_trail *continued_trail(sc_effects *effects, sc_entity entity, sc_name bone,
                                      uint32_t teleports) {
    SC_ITEMS(trail, effects->trails) {
        if (trail->fed_in + 1 == effects->frames && sc_same(trail->entity, entity) &&
            sc_same_name(trail->bone, bone) && trail->teleports == teleports)
            return trail;
    }
    SC_PUSH(effects->trails, (sc_live_trail){.entity = entity, .bone = bone, .teleports = teleports});
    return &SC_LAST(effects->trails);
}

void sc_draw_trail(sc_stage *stage, sc_entity entity, const char *bone, const sc_trail *style) {
    const sc_world *world = sc_stage_world(stage);
    const sc_transform *transform = sc_read(world, entity, sc_transform);
    if (!transform || !sc_is_shown(stage, entity)) return;
    sc_pose pose = sc_transform_pose(transform);
    if (bone && !sc_bone_pose(world, entity, bone, &pose)) return;

    sc_effects *effects = sc_effects_of(stage);
    sc_live_trail *trail =
        continued_trail(effects, entity, sc_name_for(bone ? bone : ""), transform->teleports);
    trail->fed_in = effects->frames;
    trail->style = style ? *style : (sc_trail){0};
    trail->style.seconds =
        sc_clamp(sc_given_or(trail->style.seconds, USUAL_SECONDS), SC_TICK, LONGEST_SECONDS);
    if (sc_vec3_equal(trail->style.base, trail->style.tip)) trail->style.tip.z += 1;

    double time = (double)effects->ticks / SC_TICKS_PER_SECOND;
    if (trail->samples.count && SC_LAST(trail->samples).time == time) trail->samples.count--;
    SC_PUSH(trail->samples, (sc_trail_sample){pose, time});
}

// ---- Painting

// A line across the ribbon.
typedef struct rung {
    sc_vec3 base, tip;
    float age; // from 0, new, to 1, gone
} rung;

// With age, the ribbon narrows toward its tip.
static rung rung_at(const sc_trail *style, const sc_trail_sample *pair, double time, double now) {
    float t = (float)((time - pair[0].time) / (pair[1].time - pair[0].time));
    float age = sc_clamp((float)(now - time) / style->seconds, 0, 1);
    sc_pose pose = {sc_vec3_lerp(pair[0].pose.position, pair[1].pose.position, t),
                    sc_slerp(pair[0].pose.rotation, pair[1].pose.rotation, t)};
    return (rung){sc_to_world(pose, sc_vec3_lerp(style->base, style->tip, age)),
                  sc_to_world(pose, style->tip), age};
}

static void paint_piece(sc_stage *stage, const sc_trail *style, rung older, rung newer) {
    sc_vec3 left = sc_vec3_lerp(older.base, older.tip, 0.5f),
            right = sc_vec3_lerp(newer.base, newer.tip, 0.5f);
    sc_vec3 left_up = sc_minus(older.tip, left), right_up = sc_minus(newer.tip, right);
    sc_vec3 twist = sc_scaled(sc_minus(right_up, left_up), 0.5f);
    sc_color color = sc_color_or(style->color, SC_WHITE);
    sc_paint_quad(stage, &(sc_quad){
                             .style = {.image = style->image, .blending = SC_QUAD_BLEND},
                             .alignment = SC_QUAD_RIBBON,
                             .center = sc_vec3_lerp(left, right, 0.5f),
                             .right = sc_scaled(sc_minus(right, left), 0.5f),
                             .up = sc_vec3_lerp(left_up, right_up, 0.5f),
                             .uvs = {1 - older.age, 0, 1 - newer.age, 1},
                             .color = sc_faded(color, 1 - older.age),
                             .flash = {twist.x, twist.y, twist.z, color.a * (1 - newer.age)},
                         });
}

static void paint_trail(sc_stage *stage, const sc_live_trail *trail, double now) {
    for (uint32_t i = 0; i + 1 < trail->samples.count; i++) {
        const sc_trail_sample *pair = &trail->samples.items[i];
        double start = fmax(pair[0].time, now - trail->style.seconds), end = fmin(pair[1].time, now);
        if (end <= start) continue;
        int32_t pieces = SC_MAX(sc_round((float)(end - start) * SC_TICKS_PER_SECOND * PIECES_A_TICK), 1);
        rung older = rung_at(&trail->style, pair, start, now);
        for (int32_t piece = 1; piece <= pieces; piece++) {
            rung newer = rung_at(&trail->style, pair, start + (end - start) * piece / pieces, now);
            paint_piece(stage, &trail->style, older, newer);
            older = newer;
        }
    }
}

// Returns false once nothing is left of the trail.
static bool drop_old_samples(sc_live_trail *trail, double now) {
    double oldest = now - trail->style.seconds;
    uint32_t old = 0;
    while (old + 1 < trail->samples.count && trail->samples.items[old + 1].time <= oldest) old++;
    trail->samples.count -= old;
    memmove(trail->samples.items, trail->samples.items + old, trail->samples.count * sizeof(sc_trail_sample));
    return SC_LAST(trail->samples).time > oldest;
}

void sc_paint_trails(sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    sc_effects *effects = sc_effects_of(stage);
    SC_EACH(world, entity, &sc_trail_type)
        sc_draw_trail(stage, entity, NULL, sc_read(world, entity, sc_trail));

    uint32_t kept = 0;
    SC_ITEMS(trail, effects->trails) {
        if (drop_old_samples(trail, effects->now)) {
            paint_trail(stage, trail, effects->now);
            effects->trails.items[kept++] = *trail;
        } else {
            SC_RELEASE(trail->samples);
        }
    }
    effects->trails.count = kept;
}
