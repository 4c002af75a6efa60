// Skins and clips. What concerns nodes outside the default scene is left out.
#include "base/text.h"
#include "import/gltf/parts.h"

// Which node of the model one of the file's became, or SC_ABSENT.
static uint32_t number_of(sc_gltf *gltf, uint32_t index) {
    uint32_t number = sc_gltf_enter(gltf, SC_GLTF_NODES, index) ? gltf->node_numbers[index] : SC_ABSENT;
    sc_gltf_leave(gltf);
    return number;
}

static sc_skin read_skin(sc_gltf *gltf, const json_t *json) {
    const json_t *list = sc_gltf_array(gltf, json, "joints");
    uint32_t count = (uint32_t)json_array_size(list);
    sc_gltf_accessor matrices = sc_gltf_accessor_in(gltf, json, "inverseBindMatrices", 16, 16);
    if (matrices.index != SC_ABSENT && matrices.count < count)
        sc_gltf_fail(gltf, "it has %u joints, but only %u inverse bind matrices", count, matrices.count);

    uint32_t *joints = sc_gltf_allocate(gltf, count, sizeof(uint32_t));
    sc_affine *inverse_binds = sc_gltf_allocate(gltf, count, sizeof(sc_affine));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t joint = number_of(gltf, sc_gltf_whole_at(gltf, list, i, "joints"));
        if (joint == SC_ABSENT) return (sc_skin){0};
        float matrix[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
        sc_gltf_read_element(gltf, &matrices, i, matrix);
        joints[i] = joint;
        inverse_binds[i] = sc_gltf_matrix(matrix);
    }
    return (sc_skin){joints, inverse_binds, count};
}

void sc_gltf_read_skins(sc_gltf *gltf) {
    for (uint32_t i = 0; i < sc_gltf_count(gltf, SC_GLTF_SKINS) && !gltf->failed; i++) {
        gltf->skins[i] = read_skin(gltf, sc_gltf_enter(gltf, SC_GLTF_SKINS, i));
        sc_gltf_leave(gltf);
    }
}

static const float *read_times(sc_gltf *gltf, const sc_gltf_accessor *input) {
    float *times = sc_gltf_allocate(gltf, input->count, sizeof(float));
    for (uint32_t i = 0; times && i < input->count; i++) {
        sc_gltf_read_element(gltf, input, i, &times[i]);
        if (i > 0 && times[i] < times[i - 1]) sc_gltf_fail(gltf, "the times of its keys go backward");
    }
    return times;
}

static const float *read_values(sc_gltf *gltf, const sc_gltf_accessor *output, const sc_channel *channel) {
    const sc_channel_target target = channel->target;
    const float unit = gltf->nodes.items[channel->node].parent ? 1 : gltf->unit;
    float *values = sc_gltf_allocate(gltf, output->count, output->width * sizeof(float));
    for (uint32_t i = 0; values && i < output->count; i++) {
        float *value = values + (size_t)i * output->width;
        sc_gltf_read_element(gltf, output, i, value);
        if (target == SC_CHANNEL_POSITION) *(sc_vec3 *)value = sc_scaled(sc_gltf_vector(value), unit);
        if (target == SC_CHANNEL_ROTATION) *(sc_quat *)value = sc_gltf_rotation(value);
        if (target == SC_CHANNEL_SCALE) *(sc_vec3 *)value = sc_scaled(sc_gltf_scale(value), unit);
    }
    return values;
}

static uint32_t width_of(const sc_gltf *gltf, const sc_channel *channel) {
    if (channel->target != SC_CHANNEL_WEIGHTS) return channel->target == SC_CHANNEL_ROTATION ? 4 : 3;
    const sc_mesh *mesh = sc_library_mesh(gltf->import->library, gltf->nodes.items[channel->node].mesh);
    return mesh ? mesh->morph_count : 0;
}

// Returns whether the channel has anything to animate.
static bool read_channel(sc_gltf *gltf, const json_t *json, const json_t *samplers, sc_channel *channel) {
    const json_t *target = sc_gltf_object(gltf, json, "target");
    uint32_t node = sc_gltf_whole(gltf, target, "node", SC_ABSENT);
    channel->node = node == SC_ABSENT ? SC_ABSENT : number_of(gltf, node);
    if (channel->node == SC_ABSENT) return false;
    channel->target =
        sc_gltf_choice(gltf, target, "path", SC_WORDS("translation", "rotation", "scale", "weights"));
    channel->width = width_of(gltf, channel);
    if (channel->width == 0) return false;

    const json_t *sampler = json_array_get(samplers, sc_gltf_whole(gltf, json, "sampler", SC_REQUIRED));
    uint32_t element = channel->target == SC_CHANNEL_WEIGHTS ? 1 : channel->width;
    sc_gltf_accessor input = sc_gltf_accessor_in(gltf, sampler, "input", 1, 1);
    sc_gltf_accessor output = sc_gltf_accessor_in(gltf, sampler, "output", element, element);
    channel->interpolation =
        sc_gltf_choice(gltf, sampler, "interpolation", SC_WORDS("LINEAR", "STEP", "CUBICSPLINE"));
    if (input.count == 0) return sc_gltf_fail(gltf, "a channel has no sampler, or no keys");
    uint64_t values_a_key = channel->interpolation == SC_INTERPOLATION_CUBIC ? 3 : 1;
    if ((uint64_t)output.count * element != input.count * values_a_key * channel->width)
        return sc_gltf_fail(gltf, "a channel has %u times, but %u values", input.count, output.count);

    channel->key_count = input.count;
    channel->times = read_times(gltf, &input);
    channel->values = read_values(gltf, &output, channel);
    return !gltf->failed;
}

// The add-on writes an action's pose markers into the extras, which glTF lets be of any type.
static void read_markers(sc_gltf *gltf, const json_t *json, sc_clip *clip) {
    const json_t *extras = json_object_get(json, "extras");
    const json_t *list = json_is_object(extras) ? sc_gltf_array(gltf, extras, "scoria.markers") : NULL;
    sc_clip_marker *markers = sc_gltf_allocate(gltf, json_array_size(list), sizeof(sc_clip_marker));
    for (size_t i = 0; i < json_array_size(list) && !gltf->failed; i++) {
        const json_t *marker = json_array_get(list, i);
        markers[clip->marker_count++] =
            (sc_clip_marker){sc_gltf_text(gltf, marker, "name", ""), sc_gltf_number(gltf, marker, "time", 0)};
    }
    clip->markers = markers;
}

static sc_clip read_clip(sc_gltf *gltf, const json_t *json, uint32_t index) {
    const json_t *list = sc_gltf_array(gltf, json, "channels"),
                 *samplers = sc_gltf_array(gltf, json, "samplers");
    sc_channel *channels = sc_gltf_allocate(gltf, json_array_size(list), sizeof(sc_channel));
    const char *numbered = sc_arena_format(&gltf->arena, "Animation %u", index);
    sc_clip clip = {.name = sc_gltf_text(gltf, json, "name", numbered), .channels = channels};

    for (size_t i = 0; i < json_array_size(list) && !gltf->failed; i++) {
        sc_channel *channel = &channels[clip.channel_count];
        if (!read_channel(gltf, json_array_get(list, i), samplers, channel)) continue;
        float start = channel->times[0], end = channel->times[channel->key_count - 1];
        clip.start = clip.channel_count ? sc_min(clip.start, start) : start;
        clip.end = clip.channel_count ? sc_max(clip.end, end) : end;
        clip.channel_count++;
    }
    read_markers(gltf, json, &clip);
    return clip;
}

const sc_clip *sc_gltf_read_clips(sc_gltf *gltf) {
    uint32_t count = sc_gltf_count(gltf, SC_GLTF_ANIMATIONS);
    sc_clip *clips = sc_gltf_allocate(gltf, count, sizeof(sc_clip));
    for (uint32_t i = 0; i < count && !gltf->failed; i++) {
        clips[i] = read_clip(gltf, sc_gltf_enter(gltf, SC_GLTF_ANIMATIONS, i), i);
        sc_gltf_leave(gltf);
    }
    return clips;
}
