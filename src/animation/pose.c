// Evaluates the pose of a rig: samples each clip as glTF 2.0 lays down in its appendix on
// interpolation, cross-fades the clips, and converts local transforms to model space.
#include "animation/rig.h"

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

static void apply_clip(sc_local_pose *layer, const sc_rig_pose *pose, const sc_rig *rig,
                       const sc_rig_clip *clip, const sc_playback *playback, float lag) {
    float time = playback->time - lag * playback->step, length = sc_rig_clip_length(clip);
    if (playback->loop && length > 0) time = sc_wrap(time, length);
    SC_ITEMS(channel, clip->channels) {
        if (pose->selected.items[channel->slot])
            apply_channel(layer, rig, *channel, clip->source->start + time);
    }
}

// The fade eases in and out, so that no joint changes its speed at once.
static void blend_in_next(sc_rig_pose *pose, float blend) {
    float t = blend * blend * (3 - 2 * blend);
    for (uint32_t i = 0; i < pose->selected.count; i++) {
        if (!pose->selected.items[i]) continue;
        sc_node_transform *local = &pose->blended.locals.items[i];
        const sc_node_transform *next = &pose->next.locals.items[i];
        local->pose.position = sc_vec3_lerp(local->pose.position, next->pose.position, t);
        local->pose.rotation = sc_slerp(local->pose.rotation, next->pose.rotation, t);
        local->scale = sc_vec3_lerp(local->scale, next->scale, t);
    }
    float *weights = pose->blended.weights.items;
    for (uint32_t i = 0; i < pose->blended.weights.count; i++) {
        weights[i] = sc_lerp(weights[i], pose->next.weights.items[i], t);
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

static void to_model_space(sc_rig_pose *pose, const sc_rig *rig) {
    SC_RESIZE(pose->model_space, rig->nodes.count);
    for (uint32_t i = 0; i < rig->nodes.count; i++) {
        if (!pose->selected.items[i]) continue;
        const sc_rig_node *node = &rig->nodes.items[i];
        const sc_node_transform *local = &pose->blended.locals.items[i];
        sc_affine placement = sc_affine_from(local->pose, local->scale);
        if (node->parent != SC_ABSENT) {
            placement = sc_affine_times(pose->model_space.items[node->parent], placement);
        } else if (node->node->parent) {
            placement = sc_affine_times(node->node->parent->placement, placement);
        }
        pose->model_space.items[i] = placement;
    }
}

static void blend_clips(sc_rig_pose *pose, sc_rig *rig, const sc_world *world, const sc_animation *animation,
                        float lag) {
    const sc_playback *playbacks = sc_list_read(world, animation->playbacks, sc_playback);
    for (uint32_t i = 0; i < animation->playbacks.count; i++) {
        sc_local_pose *layer = i == 0 ? &pose->blended : &pose->next;
        if (i > 0) set_rest_pose(layer, rig);
        const sc_rig_clip *clip = sc_rig_find_clip(rig, world, playbacks[i].clip);
        if (clip) apply_clip(layer, pose, rig, clip, &playbacks[i], lag);
        if (i > 0) blend_in_next(pose, playbacks[i].blend);
    }
}

void sc_evaluate_pose(sc_rig_pose *pose, sc_rig *rig, const sc_world *world, sc_entity entity, float lag) {
    const sc_animation *animation = sc_read(world, entity, sc_animation);
    set_rest_pose(&pose->blended, rig);
    if (animation) blend_clips(pose, rig, world, animation, lag);
    to_model_space(pose, rig);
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
}
