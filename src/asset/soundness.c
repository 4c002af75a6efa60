#include "asset/soundness.h"

static bool are_all_below(const uint32_t *indices, size_t count, uint32_t limit) {
    for (size_t i = 0; i < count; i++) {
        if (!indices || indices[i] >= limit) return false;
    }
    return true;
}

bool sc_mesh_is_sound(const sc_mesh *mesh) {
    if (!mesh->triangle_count || !mesh->positions || !mesh->surfaces) return false;
    for (uint32_t i = 0; i < mesh->surface_count; i++) {
        const sc_surface *surface = &mesh->surfaces[i];
        if ((uint64_t)surface->first_triangle + surface->triangle_count > mesh->triangle_count) return false;
    }
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        if (!mesh->morphs[i].positions) return false;
    }
    return are_all_below(mesh->indices, (size_t)mesh->triangle_count * 3, mesh->vertex_count);
}

static bool skin_fits(const sc_skin *skin, const sc_mesh *mesh) {
    for (uint32_t vertex = 0; mesh->influences && vertex < mesh->vertex_count; vertex++) {
        const sc_influence *influence = &mesh->influences[vertex];
        for (size_t i = 0; i < SC_COUNT(influence->joints); i++) {
            if (influence->weights[i] != 0 && influence->joints[i] >= skin->joint_count) return false;
        }
    }
    return skin->joint_count > 0;
}

static bool node_is_sound(const sc_node *node, const sc_library *library) {
    if (node->model.name.hash && !sc_library_model(library, node->model)) return false;
    const sc_mesh *mesh = sc_library_mesh(library, node->mesh);
    return mesh ? !node->skin || skin_fits(node->skin, mesh) : !node->mesh.name.hash;
}

static bool clip_is_sound(const sc_clip *clip, uint32_t node_count) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const sc_channel *channel = &clip->channels[i];
        if (channel->node >= node_count || !channel->times || !channel->values) return false;
    }
    return true;
}

bool sc_model_is_sound(const sc_model *model, const sc_library *library) {
    for (uint32_t i = 0; i < model->skin_count; i++) {
        const sc_skin *skin = &model->skins[i];
        if (!skin->inverse_binds || !are_all_below(skin->joints, skin->joint_count, model->node_count))
            return false;
    }
    for (uint32_t i = 0; i < model->clip_count; i++) {
        if (!clip_is_sound(&model->clips[i], model->node_count)) return false;
    }
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (!node_is_sound(&model->nodes[i], library)) return false;
    }
    return true;
}
