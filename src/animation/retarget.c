// Retargeting: copies another model's clips onto a rig's bones of the same names. The two skeletons may
// differ in size, in proportions, in the axes of their bones and in their rest poses (a T against an A).
//
// Each of the rig's bones gets a fixed `offset`, such that its rotation in model space is always the lender's
// times that offset. A local key then becomes: inverse of the parent's offset × key × own offset.
#include "animation/rig.h"

#include "base/text.h"

typedef struct bone_pair {
    const sc_node *lent;         // the lender's node of the same name, or NULL
    uint32_t child_count, child; // among the paired bones
    sc_quat aim;                 // in model space: turns the rig's bone at rest to point as the lender's does
} bone_pair;

typedef struct retargeting {
    sc_rig *rig;
    const sc_model *lender;
    bone_pair *pairs; // by slot
    uint32_t *slots;  // by the lender's node; or SC_ABSENT
    float size_ratio;
} retargeting;

// ---- Pairing bones

// Without a namespace, as in "mixamorig:Hips" or "Armature|Hips". Some converters drop Mixamo's colon.
static const char *bare_name(const char *name) {
    const char *bare = name;
    for (const char *letter = name; *letter; letter++) {
        if (*letter == ':' || *letter == '|') bare = letter + 1;
    }
    if (strncmp(bare, "mixamorig", strlen("mixamorig")) != 0) return bare;
    bare += strlen("mixamorig");
    return bare + strspn(bare, "0123456789_");
}

static uint32_t find_namesake(const retargeting *job, const char *name) {
    for (uint32_t slot = 0; *name && slot < job->rig->nodes.count; slot++) {
        if (!job->pairs[slot].lent &&
            sc_equal_ignoring_case(name, bare_name(sc_rig_node_at(job->rig, slot)->name)))
            return slot;
    }
    return SC_ABSENT;
}

static void pair_bones(retargeting *job) {
    for (uint32_t i = 0; i < job->lender->node_count; i++) {
        uint32_t slot = job->slots[i] = find_namesake(job, bare_name(job->lender->nodes[i].name));
        if (slot == SC_ABSENT) continue;
        job->pairs[slot].lent = &job->lender->nodes[i];
        uint32_t parent = job->rig->nodes.items[slot].parent;
        if (parent == SC_ABSENT) continue;
        job->pairs[parent].child_count++;
        job->pairs[parent].child = slot;
    }
}

// Unrelated skeletons often share a name or two, such as "root".
static bool is_another_skeleton(const retargeting *job) {
    uint32_t paired = 0;
    for (uint32_t i = 0; i < job->lender->node_count; i++) paired += job->slots[i] != SC_ABSENT;
    return 4 * paired < SC_MIN(job->lender->node_count, job->rig->nodes.count);
}

static sc_vec3 way_between(const sc_node *from, const sc_node *to) {
    return sc_minus(to->placement.position, from->placement.position);
}

// A bone with one child points at it. The others, and those above the pelvis, turn with their parents.
static void aim_bones(retargeting *job) {
    const sc_rig *rig = job->rig;
    uint32_t pelvis = sc_rig_anatomy(job->rig)->pelvis;
    for (uint32_t slot = 0; slot < rig->nodes.count; slot++) {
        bone_pair *pair = &job->pairs[slot];
        uint32_t parent = rig->nodes.items[slot].parent;
        pair->aim = parent == SC_ABSENT ? SC_NO_ROTATION : job->pairs[parent].aim;
        if (!pair->lent || pair->child_count != 1 || sc_rig_is_within(rig, pelvis, slot)) continue;
        sc_vec3 own = sc_normalized(way_between(sc_rig_node_at(rig, slot), sc_rig_node_at(rig, pair->child)));
        sc_vec3 lent = sc_normalized(way_between(pair->lent, job->pairs[pair->child].lent));
        if (sc_length_squared(own) > 0 && sc_length_squared(lent) > 0)
            pair->aim = sc_quat_times(sc_quat_between(sc_rotate(pair->aim, own), lent), pair->aim);
    }
}

// Steps and crouches scale with the legs, if there are any; otherwise with all the bones.
static float find_size_ratio(const retargeting *job) {
    const sc_anatomy *anatomy = sc_rig_anatomy(job->rig);
    bool has_leg = anatomy->leg_count && anatomy->legs[0].knee != SC_ABSENT;
    float own = 0, lent = 0;
    for (uint32_t slot = 0; slot < job->rig->nodes.count; slot++) {
        uint32_t parent = job->rig->nodes.items[slot].parent;
        if (parent == SC_ABSENT || !job->pairs[slot].lent || !job->pairs[parent].lent) continue;
        if (has_leg && slot != anatomy->legs[0].knee && slot != anatomy->legs[0].foot) continue;
        own += sc_length(way_between(sc_rig_node_at(job->rig, parent), sc_rig_node_at(job->rig, slot)));
        lent += sc_length(way_between(job->pairs[parent].lent, job->pairs[slot].lent));
    }
    return own > 0 && lent > 0 ? own / lent : 1;
}

// ---- Keys

static sc_quat rest_rotation(const sc_node *node) {
    return node ? node->placed.pose.rotation : SC_NO_ROTATION;
}
static sc_mat3 rest_axes(const sc_node *node) { return (node ? node->placement : SC_NO_AFFINE).linear; }

static sc_quat offset_of(const sc_node *own, const sc_node *lent, sc_quat aim) {
    return sc_quat_times(sc_quat_inverse(rest_rotation(lent)), sc_quat_times(aim, rest_rotation(own)));
}

static float ratio_of(float own, float lent) { return lent != 0 ? own / lent : 1; }

// Each conversion is linear but for a position's origin, so a spline's tangents convert as its values do.
static void convert_keys(const retargeting *job, uint32_t slot, const sc_channel *channel, float *values) {
    const sc_node *own = sc_rig_node_at(job->rig, slot), *lent = job->pairs[slot].lent;
    uint32_t parent = job->rig->nodes.items[slot].parent;
    sc_quat parent_aim = parent == SC_ABSENT ? SC_NO_ROTATION : job->pairs[parent].aim;
    sc_quat before = sc_quat_inverse(offset_of(own->parent, lent->parent, parent_aim));
    sc_quat after = offset_of(own, lent, job->pairs[slot].aim);
    sc_mat3 to_own = sc_mat3_times(sc_mat3_inverse(rest_axes(own->parent)), rest_axes(lent->parent));
    sc_vec3 scale = {ratio_of(own->scale.x, lent->scale.x), ratio_of(own->scale.y, lent->scale.y),
                     ratio_of(own->scale.z, lent->scale.z)};

    size_t values_a_key = channel->interpolation == SC_INTERPOLATION_CUBIC ? 3 : 1;
    for (size_t i = 0; i < channel->key_count * values_a_key; i++) {
        float *value = values + i * channel->width;
        if (channel->target == SC_CHANNEL_ROTATION) {
            sc_quat key = sc_quat_times(
                before, sc_quat_times((sc_quat){value[0], value[1], value[2], value[3]}, after));
            memcpy(value, &key, sizeof key);
            continue;
        }
        sc_vec3 key = {value[0], value[1], value[2]};
        float origin = i % values_a_key == values_a_key / 2 ? 1 : 0;
        key = channel->target == SC_CHANNEL_SCALE
                  ? sc_times(key, scale)
                  : sc_along(sc_scaled(own->position, origin),
                             sc_mat3_apply(to_own, sc_along(key, lent->position, -origin)), job->size_ratio);
        memcpy(value, &key, sizeof key);
    }
}

static void borrow_clip(const retargeting *job, const sc_clip *lent, const char *name) {
    sc_arena *arena = &job->rig->arena;
    sc_clip *clip = sc_arena_copy(arena, lent, 1, sizeof *clip);
    sc_channel *channels = SC_ARENA_NEW(arena, sc_channel, lent->channel_count);
    clip->name = name;
    clip->channels = channels;
    clip->channel_count = 0;
    for (uint32_t i = 0; i < lent->channel_count; i++) {
        sc_channel channel = lent->channels[i];
        uint32_t slot = channel.node < job->lender->node_count ? job->slots[channel.node] : SC_ABSENT;
        if (slot == SC_ABSENT) continue;
        channel.node = (uint32_t)(sc_rig_node_at(job->rig, slot) - job->rig->model->nodes);
        if (channel.target != SC_CHANNEL_WEIGHTS) {
            if (channel.width != (channel.target == SC_CHANNEL_ROTATION ? 4 : 3)) continue;
            size_t values_a_key = channel.interpolation == SC_INTERPOLATION_CUBIC ? 3 : 1;
            float *values = sc_arena_copy(arena, channel.values, channel.key_count * values_a_key,
                                          channel.width * sizeof(float));
            convert_keys(job, slot, &channel, values);
            channel.values = values;
        }
        channels[clip->channel_count++] = channel;
    }
    sc_rig_add_clip(job->rig, clip);
}

// Mixamo gives a file for each clip, and the same name to all of them. Such a clip takes its file's name.
static const char *name_for(sc_rig *rig, const sc_model *lender, const sc_clip *clip, const char *file) {
    bool is_nameless =
        strstr(clip->name, "mixamo.com") ||
        (lender->clip_count == 1 && sc_matches_any("animation*, take 0*, *action", clip->name));
    if (!is_nameless) return clip->name;
    const char *slash = strrchr(file, '/');
    char *stem = sc_arena_text(&rig->arena, slash ? slash + 1 : file), *dot = strrchr(stem, '.');
    if (dot) *dot = '\0';
    return stem;
}

void sc_rig_borrow_clips(sc_rig *rig, const sc_model *lender, const char *file) {
    retargeting job = {rig, lender, SC_NEW(bone_pair, rig->nodes.count), SC_NEW(uint32_t, lender->node_count),
                       1};
    pair_bones(&job);
    if (is_another_skeleton(&job)) rig->misfit = sc_arena_text(&rig->arena, file);
    aim_bones(&job);
    job.size_ratio = find_size_ratio(&job);
    for (uint32_t i = 0; i < lender->clip_count; i++)
        borrow_clip(&job, &lender->clips[i], name_for(rig, lender, &lender->clips[i], file));
    free(job.pairs);
    free(job.slots);
}
