// Adds models to a library.
#include "asset/library.h"
#include "asset/placement.h"

static const char *keep_text(sc_library *library, const char *text) {
    return sc_arena_text(&library->arena, text ? text : "");
}

static const sc_property *keep_properties(sc_library *library, const sc_property *properties) {
    size_t count = 0;
    while (properties && properties[count].key) count++;
    if (count == 0) return NULL;
    sc_property *kept = SC_KEEP(library, properties, count + 1);
    for (size_t i = 0; i < count; i++)
        kept[i] = (sc_property){keep_text(library, kept[i].key), keep_text(library, kept[i].text)};
    return kept;
}

static const sc_skin *keep_skins(sc_library *library, const sc_model *model) {
    sc_skin *skins = SC_KEEP(library, model->skins, model->skin_count);
    for (uint32_t i = 0; skins && i < model->skin_count; i++) {
        skins[i].joints = SC_KEEP(library, skins[i].joints, skins[i].joint_count);
        skins[i].inverse_binds = SC_KEEP(library, skins[i].inverse_binds, skins[i].joint_count);
    }
    return skins;
}

static void keep_clip(sc_library *library, sc_clip *clip) {
    sc_channel *channels = SC_KEEP(library, clip->channels, clip->channel_count);
    for (uint32_t i = 0; channels && i < clip->channel_count; i++) {
        sc_channel *channel = &channels[i];
        size_t values_a_key = channel->interpolation == SC_INTERPOLATION_CUBIC ? 3 : 1;
        channel->times = SC_KEEP(library, channel->times, channel->key_count);
        channel->values =
            SC_KEEP(library, channel->values, channel->key_count * values_a_key * channel->width);
    }
    sc_clip_marker *markers = SC_KEEP(library, clip->markers, clip->marker_count);
    for (uint32_t i = 0; markers && i < clip->marker_count; i++)
        markers[i].name = keep_text(library, markers[i].name);
    clip->markers = markers;
    clip->name = keep_text(library, clip->name);
    clip->channels = channels;
}

static sc_node *keep_nodes(sc_library *library, const sc_model *model, const sc_skin *kept_skins,
                           bool is_tidy) {
    sc_node *nodes = sc_arena_copy(&library->arena, model->nodes, model->node_count, sizeof(sc_node));
    for (uint32_t i = 0; i < model->node_count; i++) {
        sc_node *node = &nodes[i];
        node->name = keep_text(library, node->name);
        SC_ASSERT(!node->parent || (node->parent >= model->nodes && node->parent < model->nodes + i),
                  "the parent of node \"%s\" must come before it", node->name);
        SC_ASSERT(!node->mesh.name.hash || sc_library_mesh(library, node->mesh),
                  "the mesh of node \"%s\" is not in the library", node->name);
        SC_ASSERT(!node->model.name.hash || sc_library_model(library, node->model),
                  "the model of node \"%s\" is not in the library", node->name);
        if (node->parent) node->parent = nodes + (node->parent - model->nodes);
        if (node->skin) node->skin = kept_skins + (node->skin - model->skins);
        const sc_mesh *mesh = sc_library_mesh(library, node->mesh);
        node->morph_weights = SC_KEEP(library, node->morph_weights, mesh ? mesh->morph_count : 0);
        node->matrix = SC_KEEP(library, node->matrix, 1);
        node->lamp = SC_KEEP(library, node->lamp, 1);
        node->properties = keep_properties(library, node->properties);
        if (!is_tidy) sc_normalize_node(node);
        sc_place_node(node);
    }
    return nodes;
}

static uint64_t hash_properties(uint64_t hash, const sc_property *property) {
    for (; property && property->key; property++)
        hash = sc_hash_word(sc_hash_word(hash, sc_name_for(property->key).hash),
                            sc_name_for(property->text).hash);
    return hash;
}

static uint64_t hash_model(uint64_t hash, const sc_model *model) {
    for (const sc_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        const uint64_t words[] = {sc_name_for(node->name).hash, node->placed.mesh.name.hash,
                                  node->model.name.hash, node->parent ? node - node->parent : 0};
        hash = sc_hash_bytes(hash, words, sizeof words);
        hash = sc_hash_bytes(hash, &node->placement, sizeof node->placement);
        hash = hash_properties(hash, node->properties);
    }
    return hash_properties(hash, model->properties);
}

static sc_bounds bounds_of_node(const sc_library *library, const sc_node *node) {
    const sc_mesh *mesh = sc_library_mesh(library, node->placed.mesh);
    const sc_model *inner = sc_library_model(library, node->model);
    sc_bounds bounds = SC_NO_BOUNDS;
    if (mesh) bounds = sc_bounds_placed(mesh->bounds, sc_affine_from(node->placed.pose, node->placed.scale));
    if (!inner || sc_bounds_are_empty(inner->bounds)) return bounds;
    return sc_bounds_union(bounds,
                           sc_bounds_placed(inner->bounds, sc_affine_from(node->placed.pose, sc_splat(1))));
}

static sc_asset add_model(sc_library *library, const char *name, const sc_model *model, bool is_tidy) {
    sc_model *kept = SC_KEEP(library, model, 1);
    kept->properties = keep_properties(library, model->properties);
    kept->skins = keep_skins(library, model);

    sc_clip *clips = SC_KEEP(library, model->clips, model->clip_count);
    for (uint32_t i = 0; clips && i < model->clip_count; i++) keep_clip(library, &clips[i]);
    kept->clips = clips;

    sc_node *nodes = keep_nodes(library, model, kept->skins, is_tidy);
    kept->nodes = nodes;
    kept->bounds = SC_NO_BOUNDS;
    for (sc_node *node = nodes; node < nodes + model->node_count; node++) {
        if (sc_node_needs_baking(library, node)) sc_bake_node(library, nodes, node);
        kept->bounds = sc_bounds_union(kept->bounds, bounds_of_node(library, node));
    }

    library->fingerprint += hash_model(sc_name_for(name).hash, kept);
    return sc_library_insert(library, SC_ASSET_MODEL, name, kept);
}

sc_asset sc_library_add_model(sc_library *library, const char *name, const sc_model *model) {
    return add_model(library, name, model, false);
}

sc_asset sc_library_add_model_again(sc_library *library, const char *name, const sc_model *model) {
    return add_model(library, name, model, true);
}
