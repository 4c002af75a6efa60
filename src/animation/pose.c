// Evaluates the pose of a rig: samples each clip as glTF 2.0 lays down in its appendix on interpolation,
// blends the clips and their layers, lays the stored pose over them, and converts local transforms to model
// space.
#include "animation/state.h"

#define UNSEEN 1e-3f // a clip that weighs less in a blend is not sampled

// ---- Sampling

// The last key that is not after the time, or else the first.
static uint32_t key_before(const sc_channel *channel, float time) {
    uint32_t key = 0;
    for (uint32_t span = channel->key_count; span > 1; span -= span / 2) {
        if (channel->times[key + span / 2] <= time) key += span / 2;
    }
    return key;
}

static sc_quat as_quat(const float *value) { return (sc_quat){value[0], value[1], value[2], value[3]}; }

static void put_quat(float *value, sc_quat rotation) { memcpy(value, &rotation, sizeof rotation); }

// A Hermite spline. `from` is a key's value, which its tangent out follows; then come the next key's
// tangent in and value.
static void sample_cubic(const float *from, size_t width, float seconds, float t, float *value) {
    const float *out = from + width, *in = out + width, *to = in + width;
    float ease = t * t * (3 - 2 * t);
    float leaving = seconds * t * (1 - t) * (1 - t), arriving = seconds * t * t * (t - 1);
    for (size_t i = 0; i < width; i++)
        value[i] = sc_lerp(from[i], to[i], ease) + leaving * out[i] + arriving * in[i];
}

void sc_sample_channel(const sc_channel *channel, float time, float *value) {
    bool cubic = channel->interpolation == SC_INTERPOLATION_CUBIC;
    bool rotation = channel->target == SC_CHANNEL_ROTATION;
    size_t width = channel->width, key = key_before(channel, time);
    const float *from = channel->values + (cubic ? 3 * key + 1 : key) * width;

    bool between_keys = key + 1 < channel->key_count && time > channel->times[key];
    if (!between_keys || channel->interpolation == SC_INTERPOLATION_STEP) {
        memcpy(value, from, width * sizeof *value);
    } else {
        float seconds = channel->times[key + 1] - channel->times[key];
        float t = (time - channel->times[key]) / seconds;
        if (cubic) {
            sample_cubic(from, width, seconds, t, value);
        } else if (rotation) {
            put_quat(value, sc_slerp(as_quat(from), as_quat(from + width), t));
        } else {
            for (size_t i = 0; i < width; i++) value[i] = sc_lerp(from[i], from[width + i], t);
        }
    }
    // A slerp gives a length of 1, but a spline does not, nor a quantised key.
    if (rotation && (!between_keys || channel->interpolation != SC_INTERPOLATION_LINEAR))
        put_quat(value, sc_quat_normalized(as_quat(value)));
}

// ---- Local poses

static void set_rest_pose(sc_local_pose *layer, const sc_rig *rig) {
    SC_RESIZE(layer->locals, rig->nodes.count);
    for (uint32_t i = 0; i < rig->nodes.count; i++) {
        const sc_node *node = rig->nodes.items[i].node;
        layer->locals.items[i] = (sc_node_transform){{node->position, node->rotation}, node->scale};
    }
    SC_RESIZE(layer->weights, rig->rest_weights.count);
    for (uint32_t i = 0; i < layer->weights.count; i++) layer->weights.items[i] = rig->rest_weights.items[i];
}

static void apply_channel(sc_local_pose *layer, const sc_rig *rig, sc_rig_channel channel, float time) {
    if (channel.keys->target == SC_CHANNEL_WEIGHTS) {
        sc_sample_channel(channel.keys, time,
                          layer->weights.items + rig->nodes.items[channel.slot].first_weight);
        return;
    }
    float value[4] = {0};
    sc_sample_channel(channel.keys, time, value);
    sc_node_transform *local = &layer->locals.items[channel.slot];
    if (channel.keys->target == SC_CHANNEL_POSITION)
        local->pose.position = sc_v3(value[0], value[1], value[2]);
    if (channel.keys->target == SC_CHANNEL_ROTATION) local->pose.rotation = as_quat(value);
    if (channel.keys->target == SC_CHANNEL_SCALE) local->scale = sc_v3(value[0], value[1], value[2]);
}

void sc_copy_local_pose(sc_local_pose *copy, const sc_local_pose *source) {
    SC_RESIZE(copy->locals, source->locals.count);
    for (uint32_t i = 0; i < copy->locals.count; i++) copy->locals.items[i] = source->locals.items[i];
    SC_RESIZE(copy->weights, source->weights.count);
    for (uint32_t i = 0; i < copy->weights.count; i++) copy->weights.items[i] = source->weights.items[i];
}

// What becomes of a root's travel over the ground.
typedef enum travel {
    TRAVEL_SHOWN,
    TRAVEL_REMOVED,  // the character makes it instead
    TRAVEL_IN_PLACE, // its steady part is removed, which leaves the sway
} travel;

static void apply_clip(sc_local_pose *layer, const sc_rig_pose *pose, const sc_rig *rig,
                       const sc_rig_clip *clip, float time, travel use) {
    SC_ITEMS(channel, clip->channels) {
        if (pose->selected.items[channel->slot])
            apply_channel(layer, rig, *channel, clip->source->start + time);
    }
    if (!clip->root.keys || use == TRAVEL_SHOWN) return;
    float length = sc_rig_clip_length(clip);
    sc_vec3 removed = use == TRAVEL_REMOVED ? sc_rig_travel(rig, clip, time)
                                            : sc_scaled(sc_rig_travel(rig, clip, length), time / length);
    const sc_node *parent = sc_rig_node_at(rig, clip->root.slot)->parent;
    if (parent) removed = sc_mat3_apply(sc_mat3_inverse(parent->placement.linear), removed);
    sc_vec3 *position = &layer->locals.items[clip->root.slot].pose.position;
    *position = sc_minus(*position, removed);
}

// Moves the nodes of a mask, or with NULL all, a share of the way to where `from` has them.
static void blend_into(sc_local_pose *layer, const sc_local_pose *from, const sc_rig_pose *pose,
                       const sc_rig *rig, const bool *mask, float t) {
    for (uint32_t i = 0; i < rig->nodes.count; i++) {
        if (!pose->selected.items[i] || (mask && !mask[i])) continue;
        sc_node_transform *local = &layer->locals.items[i];
        const sc_node_transform *next = &from->locals.items[i];
        local->pose.position = sc_vec3_lerp(local->pose.position, next->pose.position, t);
        local->pose.rotation = sc_slerp(local->pose.rotation, next->pose.rotation, t);
        local->scale = sc_vec3_lerp(local->scale, next->scale, t);
        const sc_rig_node *node = &rig->nodes.items[i];
        for (uint32_t k = node->first_weight; k < node->first_weight + node->weight_count; k++)
            layer->weights.items[k] = sc_lerp(layer->weights.items[k], from->weights.items[k], t);
    }
}

// A fade eases in and out, so that no joint changes its speed at once.
static float eased(float blend) { return blend * blend * (3 - 2 * blend); }

static float time_of(const sc_playback *playback, const sc_rig_clip *clip, float lag) {
    float time = playback->time - lag * playback->step, length = sc_rig_clip_length(clip);
    return playback->loop && length > 0 ? sc_wrap(time, length) : time;
}

// ---- Clips, blends and layers

typedef struct evaluation {
    sc_rig_pose *pose;
    sc_rig *rig;
    const sc_world *world;
    sc_entity entity;
    float lag;
} evaluation;

// Each clip is blended in by its share of the weight so far, which gives the weighted mean of them all.
static void apply_gaits(const evaluation *job, sc_local_pose *layer, const sc_gait_blend *blend,
                        float leaders_time) {
    float total = 0;
    for (sc_gait_clip which = SC_GAIT_RUN; which < SC_GAIT_CLIPS; which++) {
        float time = leaders_time, weight = blend->weights[which];
        const sc_rig_clip *clip =
            weight > UNSEEN ? sc_gait_in_step(job->rig, job->world, blend, which, &time) : NULL;
        if (!clip) continue;
        sc_local_pose *into = total > 0 ? &job->pose->mixed : layer;
        if (total > 0) set_rest_pose(into, job->rig);
        apply_clip(into, job->pose, job->rig, clip, time, TRAVEL_IN_PLACE);
        total += weight;
        if (into != layer) blend_into(layer, into, job->pose, job->rig, NULL, weight / total);
    }
}

static void apply_playback(const evaluation *job, sc_local_pose *layer, const sc_playback *playback) {
    const sc_rig_clip *clip = sc_rig_clip_of(job->rig, job->world, playback);
    if (!clip) return;
    float time = time_of(playback, clip, job->lag);
    const sc_gait_blend *blend = sc_gait_blend_of(job->world, job->entity, playback);
    if (blend) {
        apply_gaits(job, layer, blend, time);
        return;
    }
    travel use = playback->automatic && playback->loop ? TRAVEL_IN_PLACE : TRAVEL_SHOWN;
    if (clip->root.keys && sc_moves_by_root(job->world, job->entity, playback)) use = TRAVEL_REMOVED;
    apply_clip(layer, job->pose, job->rig, clip, time, use);
}

// The rotation of a node relative to the top of its rig.
static sc_quat chain_rotation(const sc_local_pose *layer, const sc_rig *rig, uint32_t slot) {
    sc_quat rotation = SC_NO_ROTATION;
    for (; slot != SC_ABSENT; slot = rig->nodes.items[slot].parent)
        rotation = sc_quat_times(layer->locals.items[slot].pose.rotation, rotation);
    return rotation;
}

// The top bone of a mask takes its rotation in model space, and not against its parent. So a sword swings
// where its clip swings it, however the hips below are turning in a run.
static void apply_override(const evaluation *job, const sc_rig_clip *clip, float time, const bool *mask,
                           float weight) {
    sc_rig_pose *pose = job->pose;
    const sc_rig *rig = job->rig;
    sc_copy_local_pose(&pose->next, &pose->blended);
    apply_clip(&pose->next, pose, rig, clip, time, TRAVEL_REMOVED);
    for (uint32_t slot = 0; mask && slot < rig->nodes.count; slot++) {
        uint32_t parent = rig->nodes.items[slot].parent;
        if (!pose->selected.items[slot] || !mask[slot] || parent == SC_ABSENT || mask[parent]) continue;
        pose->next.locals.items[slot].pose.rotation =
            sc_quat_times(sc_quat_inverse(chain_rotation(&pose->blended, rig, parent)),
                          chain_rotation(&pose->next, rig, slot));
    }
    blend_into(&pose->blended, &pose->next, pose, rig, mask, weight);
}

// A clip of one frame has no first frame to differ from, so it adds how it differs from the rest pose.
static void apply_additive(const evaluation *job, const sc_rig_clip *clip, float time, const bool *mask,
                           float weight) {
    sc_rig_pose *pose = job->pose;
    const sc_rig *rig = job->rig;
    sc_local_pose *sum = &pose->next, *first = &pose->mixed;
    set_rest_pose(first, rig);
    set_rest_pose(sum, rig);
    if (sc_rig_clip_length(clip) > 0) apply_clip(first, pose, rig, clip, 0, TRAVEL_SHOWN);
    apply_clip(sum, pose, rig, clip, time, TRAVEL_SHOWN);
    for (uint32_t i = 0; i < rig->nodes.count; i++) {
        sc_node_transform *local = &sum->locals.items[i];
        const sc_node_transform *base = &pose->blended.locals.items[i], *zero = &first->locals.items[i];
        local->pose.position =
            sc_plus(base->pose.position, sc_minus(local->pose.position, zero->pose.position));
        local->pose.rotation = sc_quat_times(
            base->pose.rotation, sc_quat_times(sc_quat_inverse(zero->pose.rotation), local->pose.rotation));
        local->scale = sc_plus(base->scale, sc_minus(local->scale, zero->scale));
    }
    for (uint32_t i = 0; i < sum->weights.count; i++)
        sum->weights.items[i] += pose->blended.weights.items[i] - first->weights.items[i];
    blend_into(&pose->blended, sum, pose, rig, mask, weight);
}

static void apply_layers(const evaluation *job, const sc_clip_layers *layers) {
    for (uint32_t i = 0; i < layers->items.count; i++) {
        const sc_clip_layer *layer = &sc_list_read(job->world, layers->items, sc_clip_layer)[i];
        const sc_rig_clip *clip = sc_rig_clip_of(job->rig, job->world, &layer->playback);
        if (!clip) continue;
        (layer->additive ? apply_additive : apply_override)(
            job, clip, time_of(&layer->playback, clip, job->lag),
            sc_rig_mask(job->rig, job->world, layer->mask), layer->weight * eased(layer->playback.blend));
    }
}

static void apply_stored_pose(const evaluation *job, const sc_stored_pose *stored) {
    const sc_posed_node *nodes = sc_list_read(job->world, stored->nodes, sc_posed_node);
    for (uint32_t i = 0; i < stored->nodes.count; i++) {
        const sc_posed_node *node = &nodes[i];
        if (node->slot >= job->rig->nodes.count || !job->pose->selected.items[node->slot]) continue;
        job->pose->blended.locals.items[node->slot].pose =
            (sc_pose){sc_vec3_lerp(node->position, node->position_before, job->lag),
                      sc_slerp(node->rotation, node->rotation_before, job->lag)};
    }
}

// ---- Evaluation

void sc_select_pose_nodes(sc_rig_pose *pose, const sc_rig *rig, bool all) {
    SC_RESIZE(pose->selected, rig->nodes.count);
    SC_ITEMS(selected, pose->selected) *selected = all;
}

void sc_select_pose_node(sc_rig_pose *pose, const sc_rig *rig, uint32_t slot) {
    for (; slot != SC_ABSENT && !pose->selected.items[slot]; slot = rig->nodes.items[slot].parent)
        pose->selected.items[slot] = true;
}

sc_affine sc_parent_space(const sc_rig_pose *pose, const sc_rig *rig, uint32_t slot) {
    const sc_rig_node *node = &rig->nodes.items[slot];
    if (node->parent != SC_ABSENT) return pose->model_space.items[node->parent];
    return node->node->parent ? node->node->parent->placement : SC_NO_AFFINE;
}

void sc_update_model_space(sc_rig_pose *pose, const sc_rig *rig) {
    SC_RESIZE(pose->model_space, rig->nodes.count);
    for (uint32_t i = 0; i < rig->nodes.count; i++) {
        if (!pose->selected.items[i]) continue;
        const sc_node_transform *local = &pose->blended.locals.items[i];
        pose->model_space.items[i] =
            sc_affine_times(sc_parent_space(pose, rig, i), sc_affine_from(local->pose, local->scale));
    }
}

void sc_evaluate_clip(sc_rig_pose *pose, const sc_rig *rig, const sc_rig_clip *clip, float time) {
    set_rest_pose(&pose->blended, rig);
    apply_clip(&pose->blended, pose, rig, clip, time, TRAVEL_SHOWN);
}

void sc_evaluate_clips(sc_rig_pose *pose, sc_rig *rig, const sc_world *world, sc_entity entity, float lag) {
    const evaluation job = {pose, rig, world, entity, lag};
    set_rest_pose(&pose->blended, rig);
    const sc_animation *animation = sc_read(world, entity, sc_animation);
    for (uint32_t i = 0; animation && i < animation->playbacks.count; i++) {
        const sc_playback *playback = &sc_list_read(world, animation->playbacks, sc_playback)[i];
        if (i > 0) set_rest_pose(&pose->next, rig);
        apply_playback(&job, i > 0 ? &pose->next : &pose->blended, playback);
        if (i > 0) blend_into(&pose->blended, &pose->next, pose, rig, NULL, eased(playback->blend));
    }
    const sc_clip_layers *layers = sc_read(world, entity, sc_clip_layers);
    if (layers) apply_layers(&job, layers);
}

void sc_evaluate_pose(sc_rig_pose *pose, sc_rig *rig, const sc_world *world, sc_entity entity, float lag) {
    sc_evaluate_clips(pose, rig, world, entity, lag);
    const sc_stored_pose *stored = sc_read(world, entity, sc_stored_pose);
    if (stored && sc_same_name(stored->model.name, rig->model_name))
        apply_stored_pose(&(evaluation){pose, rig, world, entity, lag}, stored);
    sc_update_model_space(pose, rig);
}

void sc_skinning_matrices(const sc_rig_pose *pose, const sc_rig *rig, const sc_skin *skin,
                          sc_affine *joints) {
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        uint32_t slot = sc_map_get(&rig->slots, skin->joints[i]);
        sc_affine joint =
            slot == SC_ABSENT ? rig->model->nodes[skin->joints[i]].placement : pose->model_space.items[slot];
        joints[i] = sc_affine_times(joint, skin->inverse_binds[i]);
    }
}

void sc_rig_pose_release(sc_rig_pose *pose) {
    SC_RELEASE(pose->selected);
    SC_RELEASE(pose->model_space);
    SC_RELEASE(pose->blended.locals);
    SC_RELEASE(pose->blended.weights);
    SC_RELEASE(pose->next.locals);
    SC_RELEASE(pose->next.weights);
    SC_RELEASE(pose->mixed.locals);
    SC_RELEASE(pose->mixed.weights);
}
