// A blend space for locomotion: weighs a walk, a run and the clips for going back and sideways by the
// velocity, and keeps them in step. A gait cycle begins when the left foot is farthest along the way that the
// clip goes. That moment is measured from each clip, so the clips need not be as long as each other, or start
// alike.
#include "animation/animation.h"

enum {
    SAMPLES = 32,   // over a clip
    MOST_CYCLES = 4 // in one clip
};

#define LEAST_STRIDE 0.01f // of the rig's height: feet that swing less than this are not walking

SC_TYPE(sc_gait_blend, "How an animator mixes its run, walk, back, left, right and reversed run", //
        SC_FIELD_ARRAY(clips, "Their names"), SC_FIELD_ARRAY(weights, "How much each shows"));

// ---- Keeping in step

// From the rightmost foot to the leftmost.
static sc_vec3 foot_separation(sc_rig_pose *pose, sc_rig *rig, const sc_rig_clip *clip, float time) {
    const sc_anatomy *anatomy = sc_rig_anatomy(rig);
    const sc_leg *left = &anatomy->legs[0], *right = &anatomy->legs[anatomy->leg_count - 1];
    sc_select_pose_nodes(pose, rig, false);
    sc_select_pose_node(pose, rig, left->tip);
    sc_select_pose_node(pose, rig, right->tip);
    sc_evaluate_clip(pose, rig, clip, time);
    sc_update_model_space(pose, rig);
    return sc_flat(sc_minus(sc_affine_apply(pose->model_space.items[left->tip], left->sole),
                            sc_affine_apply(pose->model_space.items[right->tip], right->sole)));
}

// A discrete Fourier transform of the separation, of which the strongest term is kept.
static sc_stride measure_stride(sc_rig *rig, const sc_rig_clip *clip) {
    sc_stride best = {.cycles = 1};
    if (sc_rig_anatomy(rig)->leg_count == 0) return best;
    sc_vec3 samples[SAMPLES];
    sc_rig_pose pose = {0};
    for (int i = 0; i < SAMPLES; i++)
        samples[i] = foot_separation(&pose, rig, clip, sc_rig_clip_length(clip) * (float)i / SAMPLES);
    sc_rig_pose_release(&pose);

    float most = sc_square(LEAST_STRIDE * sc_rig_anatomy(rig)->height);
    for (uint32_t cycles = 1; cycles <= MOST_CYCLES; cycles++) {
        sc_stride term = {.cycles = cycles};
        for (uint32_t i = 0; i < SAMPLES; i++) {
            float angle = 2 * SC_PI * (float)(cycles * i) / SAMPLES;
            term.cosine = sc_along(term.cosine, samples[i], sc_cos(angle) * 2 / SAMPLES);
            term.sine = sc_along(term.sine, samples[i], sc_sin(angle) * 2 / SAMPLES);
        }
        float power = sc_length_squared(term.cosine) + sc_length_squared(term.sine);
        if (power <= most) continue;
        most = power;
        best = term;
    }
    return best;
}

static float cycle_length(sc_rig *rig, sc_rig_clip *clip) {
    if (!clip->stride.cycles) clip->stride = measure_stride(rig, clip);
    return sc_rig_clip_length(clip) / (float)clip->stride.cycles;
}

// The share of a cycle, from the clip's start, at which its gait cycle begins. The stride must be known.
static float first_footfall(sc_rig *rig, const sc_rig_clip *clip, sc_gait_clip which) {
    const sc_anatomy *anatomy = sc_rig_anatomy(rig);
    sc_vec3 way = which == SC_GAIT_LEFT || which == SC_GAIT_RIGHT ? anatomy->left : anatomy->forward;
    if (which == SC_GAIT_BACK || which == SC_GAIT_RIGHT || which == SC_GAIT_RUN_REVERSED)
        way = sc_negated(way);
    float sine = sc_dot(clip->stride.sine, way), cosine = sc_dot(clip->stride.cosine, way);
    return sine != 0 || cosine != 0 ? sc_atan2(sine, cosine) / (2 * SC_PI) : 0;
}

const sc_rig_clip *sc_gait_in_step(sc_rig *rig, const sc_world *world, const sc_gait_blend *blend,
                                   sc_gait_clip which, float *time) {
    sc_rig_clip *leader = sc_rig_usual_clip(rig, world, blend->clips[SC_GAIT_RUN]);
    sc_rig_clip *clip = sc_rig_usual_clip(rig, world, blend->clips[which]);
    if (!leader || !clip || which == SC_GAIT_RUN) return clip;
    float leaders_cycle = cycle_length(rig, leader), cycle = cycle_length(rig, clip);
    float phase = leaders_cycle > 0 ? *time / leaders_cycle - first_footfall(rig, leader, SC_GAIT_RUN) : 0;
    if (which == SC_GAIT_RUN_REVERSED) phase = -phase;
    *time = sc_wrap(phase + first_footfall(rig, clip, which), 1) * cycle;
    return clip;
}

const sc_gait_blend *sc_gait_blend_of(const sc_world *world, sc_entity entity, const sc_playback *playback) {
    const sc_gait_blend *blend =
        playback->automatic && playback->loop ? sc_read(world, entity, sc_gait_blend) : NULL;
    return blend && sc_same_name(blend->clips[SC_GAIT_RUN], playback->clip) ? blend : NULL;
}

sc_gait_clip sc_strongest_gait(const sc_gait_blend *blend) {
    sc_gait_clip strongest = SC_GAIT_RUN;
    for (sc_gait_clip which = SC_GAIT_RUN; which < SC_GAIT_CLIPS; which++) {
        if (blend->weights[which] > blend->weights[strongest]) strongest = which;
    }
    return strongest;
}

// ---- Weights

static bool is_a_walk(const sc_rig_clip *clip) {
    const char *name = clip->source->name;
    return strstr(name, "walk") || strstr(name, "Walk") || strstr(name, "WALK");
}

// A direction without a clip of its own is left to those for going ahead.
static void weigh(float *weights, sc_rig_clip *const *clips, sc_vec2 velocity, float running) {
    float angle = sc_abs(sc_atan2(velocity.x, velocity.y)) / (SC_PI / 2); // 0 is ahead, and 2 back
    sc_gait_clip side = velocity.x > 0 ? SC_GAIT_LEFT : SC_GAIT_RIGHT;
    float sideways = clips[side] ? sc_max(1 - sc_abs(angle - 1), 0) : 0;
    float back = clips[SC_GAIT_BACK] && angle > (clips[side] ? 1 : 1.2f) ? 1 - sideways : 0;
    float ahead = 1 - sideways - back;

    weights[side] = sideways;
    weights[SC_GAIT_WALK] = clips[SC_GAIT_WALK] ? ahead * (1 - running) : 0;
    weights[SC_GAIT_RUN] = ahead - weights[SC_GAIT_WALK];
    weights[SC_GAIT_RUN_REVERSED] = back > 0 && is_a_walk(clips[SC_GAIT_BACK]) ? back * running : 0;
    weights[SC_GAIT_BACK] = back - weights[SC_GAIT_RUN_REVERSED];
}

// All the weights move along one line, so that they still add up to 1.
static void approach_weights(float *weights, const float *wanted, float step) {
    float farthest = 0;
    for (int i = 0; i < SC_GAIT_CLIPS; i++) farthest = sc_max(farthest, sc_abs(wanted[i] - weights[i]));
    for (int i = 0; i < SC_GAIT_CLIPS; i++)
        weights[i] = farthest <= step ? wanted[i] : sc_lerp(weights[i], wanted[i], step / farthest);
}

float sc_blend_gaits(sc_world *world, sc_entity entity, sc_rig *rig, const sc_gait_desc *desc) {
    sc_rig_clip *clips[SC_GAIT_CLIPS];
    for (int i = 0; i < SC_GAIT_CLIPS; i++) clips[i] = sc_rig_usual_clip(rig, world, desc->clips[i]);
    float speed = sc_vec2_length(desc->velocity), run_speed = desc->run_speed > 0 ? desc->run_speed : speed;

    float walk_speed = sc_max(desc->walk_speed, 0.01f);
    float runs_from = desc->run_speed > walk_speed ? desc->run_speed : 2 * walk_speed;
    float wanted[SC_GAIT_CLIPS] = {0};
    weigh(wanted, clips, desc->velocity, sc_clamp((speed - walk_speed) / (runs_from - walk_speed), 0, 1));
    bool is_starting = desc->is_starting || !sc_has(world, entity, sc_gait_blend);
    sc_gait_blend *blend = sc_add(world, entity, sc_gait_blend);
    memcpy(blend->clips, desc->clips, sizeof blend->clips);
    approach_weights(blend->weights, wanted,
                     is_starting ? 1 : sc_fade_step(sc_read(world, entity, sc_animation)));

    // The feet do not slide if one cycle takes as long as the character takes to cover the blended stride.
    float stride = 0;
    for (int i = 0; i < SC_GAIT_CLIPS; i++) {
        if (!clips[i] || blend->weights[i] <= 0) continue;
        bool walks =
            i == SC_GAIT_WALK || (i != SC_GAIT_RUN && i != SC_GAIT_RUN_REVERSED && is_a_walk(clips[i]));
        stride += blend->weights[i] * cycle_length(rig, clips[i]) * (walks ? walk_speed : run_speed);
    }
    return stride > 0 ? speed / stride * cycle_length(rig, clips[SC_GAIT_RUN]) : 1;
}
