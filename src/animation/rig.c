// Builds rigs (skeletons) from models, and finds their clips and nodes by name.
#include "animation/rig.h"

#include "base/text.h"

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
    SC_PUSH(rig->nodes, added);
}

static bool fits(const sc_channel *channel, const sc_rig_node *node) {
    uint32_t width = channel->target == SC_CHANNEL_ROTATION ? 4 : 3;
    if (channel->target == SC_CHANNEL_WEIGHTS) width = node->weight_count;
    return channel->key_count > 0 && width > 0 && channel->width == width;
}

static void add_clip(sc_rig *rig, const sc_clip *source) {
    sc_rig_clip clip = {.source = source};
    for (uint32_t i = 0; i < source->channel_count; i++) {
        const sc_channel *channel = &source->channels[i];
        uint32_t slot = sc_map_get(&rig->slots, channel->node);
        if (slot == SC_ABSENT || !fits(channel, &rig->nodes.items[slot])) continue;
        rig->nodes.items[slot].moves |= channel->target != SC_CHANNEL_WEIGHTS;
        SC_PUSH(clip.channels, (sc_rig_channel){channel, slot});
    }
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

static sc_rig *make_rig(const sc_library *library, const sc_model *model, uint32_t top) {
    sc_rig *rig = SC_NEW(sc_rig, 1);
    rig->model = model;
    rig->top = top;
    bool *included = choose_nodes(model, top);
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (included[i]) add_node(rig, library, i);
    }
    free(included);

    for (uint32_t i = 0; i < model->clip_count; i++) add_clip(rig, &model->clips[i]);
    SC_ITEMS(node, rig->nodes)
        node->moves |= node->parent != SC_ABSENT && rig->nodes.items[node->parent].moves;
    rig->moves_objects = moves_objects(rig);
    return rig;
}

sc_rig *sc_rig_for(sc_rigs *rigs, const sc_library *library, const sc_rig_binding *binding) {
    sc_rig *latest = rigs->latest;
    if (latest && latest->top == binding->node && sc_same_name(latest->model_name, binding->model.name))
        return latest;
    uint64_t key = sc_hash_word(binding->model.name.hash, binding->node);
    uint32_t index = sc_map_get(&rigs->indices, key);
    if (index != SC_ABSENT) return rigs->latest = rigs->rigs.items[index];

    const sc_model *model = sc_library_model(library, binding->model);
    if (!model || (binding->node != SC_WHOLE_MODEL && binding->node >= model->node_count)) return NULL;
    sc_map_set(&rigs->indices, key, rigs->rigs.count);
    SC_PUSH(rigs->rigs, make_rig(library, model, binding->node));
    SC_LAST(rigs->rigs)->model_name = binding->model.name;
    return SC_LAST(rigs->rigs);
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
        free(rig);
    }
    SC_RELEASE(rigs->rigs);
    rigs->latest = NULL;
    sc_map_release(&rigs->indices);
}

static char *in_lower_case(const char *text) {
    char *copy = sc_format("%s", text);
    for (char *letter = copy; *letter; letter++) {
        if (*letter >= 'A' && *letter <= 'Z') *letter += 'a' - 'A';
    }
    return copy;
}

// The shortest clip name that matches a pattern is the plainest: "*idle*" means Idle, not 2H_Melee_Idle.
static uint32_t search_clips(const sc_rig *rig, const char *name) {
    if (!*name) return 0;
    char *pattern = in_lower_case(name);
    uint32_t best = rig->clips.count;
    size_t best_length = SIZE_MAX;
    for (uint32_t i = 0; i < rig->clips.count; i++) {
        const char *own = rig->clips.items[i].source->name;
        char *lower = in_lower_case(own);
        size_t length = strcmp(own, name) ? strlen(own) : 0;
        if (length < best_length && sc_matches(pattern, lower)) {
            best = i;
            best_length = length;
        }
        free(lower);
    }
    free(pattern);
    return best;
}

const sc_rig_clip *sc_rig_match_clip(const sc_rig *rig, const char *name) {
    uint32_t index = search_clips(rig, name);
    return index < rig->clips.count ? &rig->clips.items[index] : NULL;
}

const sc_rig_clip *sc_rig_find_clip(sc_rig *rig, const sc_world *world, sc_name name) {
    uint32_t index = sc_map_get(&rig->clips_by_name, name.hash);
    if (index == SC_ABSENT) {
        index = search_clips(rig, sc_text(world, name));
        sc_map_set(&rig->clips_by_name, name.hash, index);
    }
    return index < rig->clips.count ? &rig->clips.items[index] : NULL;
}

uint32_t sc_rig_find_node(const sc_rig *rig, sc_name name) {
    return sc_map_get(&rig->slots_by_name, name.hash);
}
