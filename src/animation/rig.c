// Builds rigs (skeletons) from models, and finds the root motion in their clips.
#include "animation/rig.h"

#include "base/text.h"

#define LEAST_TRAVEL 0.02f // of the rig's height: a root that ends nearer than this to its start only sways

static void include_descendants(const sc_model *model, bool *included) {
    for (uint32_t i = 0; i < model->node_count; i++) {
        const sc_node *parent = model->nodes[i].parent;
        included[i] = included[i] || (parent && included[parent - model->nodes]);
    }
}

// Marks the top node's subtree and the joints of its skins: in Blender a mesh's bones are its siblings.
static bool *choose_nodes(const sc_model *model, uint32_t top) {
    bool *included = SC_NEW(bool, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) included[i] = top == SC_WHOLE_MODEL || i == top;
    include_descendants(model, included);
    for (uint32_t i = 0; i < model->node_count; i++) {
        const sc_skin *skin = included[i] ? model->nodes[i].skin : NULL;
        for (uint32_t k = 0; skin && k < skin->joint_count; k++) included[skin->joints[k]] = true;
    }
    include_descendants(model, included);
    return included;
}

static void add_node(sc_rig *rig, const sc_library *library, uint32_t index) {
    const sc_node *node = &rig->model->nodes[index];
    const sc_mesh *mesh = sc_library_mesh(library, node->mesh);
    sc_rig_node added = {
        .node = node,
        .parent =
            node->parent ? sc_map_get(&rig->slots, (uint64_t)(node->parent - rig->model->nodes)) : SC_ABSENT,
        .first_weight = rig->rest_weights.count,
        .weight_count = mesh ? mesh->morph_count : 0,
    };
    for (uint32_t i = 0; i < added.weight_count; i++) SC_PUSH(rig->rest_weights, mesh->morphs[i].weight);
    sc_map_set(&rig->slots, index, rig->nodes.count);
    sc_name name = sc_name_for(node->name);
    if (sc_rig_find_node(rig, name) == SC_ABSENT)
        sc_map_set(&rig->slots_by_name, name.hash, rig->nodes.count);
    rig->has_objects |= (mesh && !node->skin) || node->lamp;
    SC_PUSH(rig->nodes, added);
}

static bool fits(const sc_channel *channel, const sc_rig_node *node) {
    uint32_t width = channel->target == SC_CHANNEL_ROTATION ? 4 : 3;
    if (channel->target == SC_CHANNEL_WEIGHTS) width = node->weight_count;
    return channel->key_count > 0 && width > 0 && channel->width == width;
}

bool sc_rig_is_within(const sc_rig *rig, uint32_t slot, uint32_t top) {
    while (slot != SC_ABSENT && slot != top) slot = rig->nodes.items[slot].parent;
    return slot != SC_ABSENT;
}

sc_vec3 sc_rig_travel(const sc_rig *rig, const sc_rig_clip *clip, float time) {
    float from[4] = {0}, to[4] = {0};
    sc_sample_channel(clip->root.keys, clip->source->start, from);
    sc_sample_channel(clip->root.keys, clip->source->start + time, to);
    sc_vec3 moved = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    const sc_node *parent = sc_rig_node_at(rig, clip->root.slot)->parent;
    return sc_flat(parent ? sc_mat3_apply(parent->placement.linear, moved) : moved);
}

// The root is the highest of the pelvis and its ancestors that ends the clip somewhere else.
static void find_root(sc_rig *rig, sc_rig_clip *clip) {
    sc_rig_clip trial = *clip;
    SC_ITEMS(channel, clip->channels) {
        bool is_lower = clip->root.keys && clip->root.slot < channel->slot;
        if (channel->keys->target != SC_CHANNEL_POSITION || is_lower) continue;
        trial.root = *channel;
        float distance = sc_length(sc_rig_travel(rig, &trial, sc_rig_clip_length(clip)));
        const sc_anatomy *anatomy = distance > 0 ? sc_rig_anatomy(rig) : NULL;
        if (anatomy && distance > LEAST_TRAVEL * anatomy->height &&
            sc_rig_is_within(rig, anatomy->pelvis, channel->slot))
            clip->root = *channel;
    }
}

void sc_rig_add_clip(sc_rig *rig, const sc_clip *source) {
    sc_rig_clip clip = {.source = source, .name = sc_name_for(source->name)};
    for (uint32_t i = 0; i < source->channel_count; i++) {
        const sc_channel *channel = &source->channels[i];
        uint32_t slot = sc_map_get(&rig->slots, channel->node);
        if (slot == SC_ABSENT || !fits(channel, &rig->nodes.items[slot])) continue;
        rig->nodes.items[slot].moves |= channel->target != SC_CHANNEL_WEIGHTS;
        SC_PUSH(clip.channels, (sc_rig_channel){channel, slot});
    }
    find_root(rig, &clip);
    rig->has_markers |= source->marker_count > 0;
    if (clip.channels.count) SC_PUSH(rig->clips, clip);
}

static bool moves_objects(const sc_rig *rig) {
    bool *is_joint = SC_NEW(bool, rig->nodes.count), moves = false;
    SC_ITEMS(member, rig->nodes) {
        const sc_skin *skin = member->node->skin;
        for (uint32_t i = 0; skin && i < skin->joint_count; i++) {
            uint32_t slot = sc_map_get(&rig->slots, skin->joints[i]);
            if (slot != SC_ABSENT) is_joint[slot] = true;
        }
    }
    for (uint32_t slot = 0; slot < rig->nodes.count; slot++) {
        const sc_node *node = rig->nodes.items[slot].node;
        bool is_bare = is_joint[slot] && !node->mesh.name.hash && !node->model.name.hash && !node->lamp &&
                       !node->properties;
        moves |= rig->nodes.items[slot].moves && !is_bare;
    }
    free(is_joint);
    return moves;
}

static uint32_t count_missing(const sc_library *library, const char *files) {
    uint32_t missing = 0;
    SC_LISTED(file, files) missing += !sc_library_model(library, sc_asset_named(file.text));
    return missing;
}

static sc_rig *make_rig(const sc_world *world, const sc_rig_binding *binding, sc_name files) {
    const sc_library *library = sc_world_library(world);
    const sc_model *model = sc_library_model(library, binding->model);
    if (!model || (binding->node != SC_WHOLE_MODEL && binding->node >= model->node_count)) return NULL;

    sc_rig *rig = SC_NEW(sc_rig, 1);
    *rig = (sc_rig){library, model, binding->model.name, files, .top = binding->node};
    rig->missing_files = count_missing(library, sc_text(world, files));
    bool *included = choose_nodes(model, rig->top);
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (included[i]) add_node(rig, library, i);
    }
    free(included);

    for (uint32_t i = 0; i < model->clip_count; i++) sc_rig_add_clip(rig, &model->clips[i]);
    SC_LISTED(file, sc_text(world, files)) {
        const sc_model *lender = sc_library_model(library, sc_asset_named(file.text));
        if (lender) sc_rig_borrow_clips(rig, lender, file.text);
    }
    SC_ITEMS(node, rig->nodes)
        node->moves |= node->parent != SC_ABSENT && rig->nodes.items[node->parent].moves;
    rig->moves_objects = moves_objects(rig);
    return rig;
}

// A level is prepared before the files that it names are loaded, so a rig may be made too early.
static bool is_up_to_date(const sc_rig *rig, const sc_world *world) {
    return !rig->missing_files ||
           rig->missing_files == count_missing(rig->library, sc_text(world, rig->files));
}

sc_rig *sc_rig_for(sc_rigs *rigs, const sc_world *world, const sc_rig_binding *binding, sc_name files) {
    sc_rig *rig = rigs->latest;
    if (!rig || rig->top != binding->node || !sc_same_name(rig->model_name, binding->model.name) ||
        !sc_same_name(rig->files, files) || rig->missing_files) {
        uint64_t key = sc_hash_word(sc_hash_word(binding->model.name.hash, binding->node), files.hash);
        uint32_t index = sc_map_get(&rigs->indices, key);
        if (index != SC_ABSENT && is_up_to_date(rigs->rigs.items[index], world))
            return rigs->latest = rigs->rigs.items[index];
        rig = make_rig(world, binding, files);
        if (!rig) return NULL;
        sc_map_set(&rigs->indices, key, rigs->rigs.count);
        SC_PUSH(rigs->rigs, rig);
    }
    return rig;
}

void sc_rigs_release(sc_rigs *rigs) {
    SC_ITEMS(item, rigs->rigs) {
        sc_rig *rig = *item;
        SC_ITEMS(clip, rig->clips) SC_RELEASE(clip->channels);
        SC_RELEASE(rig->clips);
        SC_RELEASE(rig->nodes);
        SC_RELEASE(rig->rest_weights);
        sc_map_release(&rig->slots);
        sc_map_release(&rig->slots_by_name);
        sc_map_release(&rig->clips_by_name);
        sc_map_release(&rig->usual_clips);
        sc_map_release(&rig->masks_by_name);
        SC_RELEASE(rig->masks);
        sc_arena_release(&rig->arena);
        free(rig);
    }
    SC_RELEASE(rigs->rigs);
    rigs->latest = NULL;
    sc_map_release(&rigs->indices);
}

uint32_t sc_rig_find_node(const sc_rig *rig, sc_name name) {
    return sc_map_get(&rig->slots_by_name, name.hash);
}
