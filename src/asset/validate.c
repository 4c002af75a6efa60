// Validates meshes, materials, images and models that were read from a file.
#include "asset/validate.h"

#include "asset/placement.h"
#include "base/limits.h"

#define UNIT_SLACK 1e-3f // how far from 1 the squared length of a rotation, or a sum of weights, may be

static bool are_all_below(const uint32_t *indices, size_t count, uint32_t limit) {
    for (size_t i = 0; i < count; i++) {
        if (!indices || indices[i] >= limit) return false;
    }
    return true;
}

// Checks that an array of floats, or of structs of floats, is finite. A NULL array passes.
static bool are_all_finite(const void *floats, size_t size) {
    for (size_t i = 0; floats && i < size / sizeof(float); i++) {
        if (!sc_is_finite(((const float *)floats)[i])) return false;
    }
    return true;
}
#define ARE_FINITE(items, count) are_all_finite(items, (count) * sizeof *(items))

// ---- Meshes, materials and images

static bool influence_is_valid(const sc_influence *influence) {
    float sum = 0;
    for (size_t i = 0; i < SC_COUNT(influence->weights); i++) sum += sc_abs(influence->weights[i]);
    return sc_abs(sum - 1) <= UNIT_SLACK;
}

bool sc_mesh_is_valid(const sc_mesh *mesh) {
    const uint32_t vertices = mesh->vertex_count;
    if (!mesh->triangle_count || !mesh->positions || !mesh->surfaces) return false;
    for (uint32_t i = 0; i < mesh->surface_count; i++) {
        const sc_surface *surface = &mesh->surfaces[i];
        if ((uint64_t)surface->first_triangle + surface->triangle_count > mesh->triangle_count) return false;
    }
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        if (!mesh->morphs[i].positions || !ARE_FINITE(mesh->morphs[i].positions, vertices)) return false;
    }
    for (uint32_t i = 0; mesh->influences && i < vertices; i++) {
        if (!influence_is_valid(&mesh->influences[i])) return false;
    }
    return ARE_FINITE(mesh->positions, vertices) &&
           are_all_below(mesh->indices, (size_t)mesh->triangle_count * 3, vertices);
}

bool sc_material_is_valid(const sc_material *material) {
    const sc_texture *maps[] = {&material->color_map, &material->metallic_roughness_map,
                                &material->normal_map, &material->occlusion_map, &material->emissive_map};
    for (size_t i = 0; i < SC_COUNT(maps); i++) {
        if (maps[i]->uv_set > 1 || maps[i]->tiling_u > SC_TILING_MIRROR ||
            maps[i]->tiling_v > SC_TILING_MIRROR)
            return false;
    }
    return material->shading <= SC_SHADING_UNLIT && material->alpha_mode <= SC_ALPHA_BLEND;
}

bool sc_image_is_valid(const sc_image *image) {
    return (image->pixels || image->encoded) && image->width <= SC_WIDEST_IMAGE &&
           image->height <= SC_WIDEST_IMAGE;
}

// ---- Distance from the origin. Each test fails for NaN.

static bool is_near(sc_vec3 point) {
    return sc_abs(point.x) <= SC_FARTHEST && sc_abs(point.y) <= SC_FARTHEST && sc_abs(point.z) <= SC_FARTHEST;
}

static bool stays_near(sc_bounds bounds, sc_affine placement) {
    sc_bounds placed = sc_bounds_placed(bounds, placement);
    return is_near(placed.min) && is_near(placed.max);
}

bool sc_node_is_within_reach(const sc_node *nodes, const sc_node *node, const sc_mesh *mesh) {
    if (!stays_near(sc_bounds_around(sc_splat(0), sc_splat(1)), node->placement)) return false;
    if (!mesh) return true;
    if (!node->skin || !mesh->influences) return stays_near(mesh->bounds, node->placement);
    for (uint32_t i = 0; i < node->skin->joint_count; i++) {
        sc_affine joint = nodes[node->skin->joints[i]].placement;
        if (!stays_near(mesh->bounds, sc_affine_times(joint, node->skin->inverse_binds[i]))) return false;
    }
    return true;
}

// ---- Models

static bool skin_fits(const sc_skin *skin, const sc_mesh *mesh) {
    for (uint32_t vertex = 0; mesh->influences && vertex < mesh->vertex_count; vertex++) {
        const sc_influence *influence = &mesh->influences[vertex];
        for (size_t i = 0; i < SC_COUNT(influence->joints); i++) {
            if (influence->weights[i] != 0 && influence->joints[i] >= skin->joint_count) return false;
        }
    }
    return skin->joint_count > 0;
}

static bool is_nested_too_deep(const sc_node *node) {
    for (uint32_t depth = 0; node && depth <= SC_DEEPEST_NESTING; depth++) node = node->parent;
    return node != NULL;
}

static bool node_is_valid(const sc_node *nodes, const sc_node *node, const sc_library *library) {
    const sc_mesh *mesh = sc_library_mesh(library, node->mesh);
    if (node->model.name.hash && !sc_library_model(library, node->model)) return false;
    if (mesh ? node->skin && !skin_fits(node->skin, mesh) : node->mesh.name.hash != 0) return false;
    if (node->lamp && node->lamp->kind > SC_LAMP_DISC) return false;
    return sc_abs(sc_quat_dot(node->rotation, node->rotation) - 1) <= UNIT_SLACK &&
           !is_nested_too_deep(node) && sc_node_is_within_reach(nodes, node, mesh);
}

static bool channel_is_valid(const sc_channel *channel, const sc_model *model, const sc_library *library) {
    if (channel->node >= model->node_count || channel->target > SC_CHANNEL_WEIGHTS ||
        channel->interpolation > SC_INTERPOLATION_CUBIC || !channel->times || !channel->values)
        return false;
    const sc_mesh *mesh = sc_library_mesh(library, model->nodes[channel->node].mesh);
    const uint32_t widths[] = {[SC_CHANNEL_POSITION] = 3,
                               [SC_CHANNEL_ROTATION] = 4,
                               [SC_CHANNEL_SCALE] = 3,
                               [SC_CHANNEL_WEIGHTS] = mesh ? mesh->morph_count : 0};
    return channel->key_count > 0 && channel->width == widths[channel->target] &&
           ARE_FINITE(channel->times, channel->key_count);
}

static bool clip_is_valid(const sc_clip *clip, const sc_model *model, const sc_library *library) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        if (!channel_is_valid(&clip->channels[i], model, library)) return false;
    }
    for (uint32_t i = 0; i < clip->marker_count; i++) {
        if (!sc_is_finite(clip->markers[i].time)) return false;
    }
    return sc_is_finite(clip->start) && sc_is_finite(clip->end);
}

bool sc_model_is_valid(const sc_model *model, sc_node *nodes, const sc_library *library) {
    for (uint32_t i = 0; i < model->skin_count; i++) {
        const sc_skin *skin = &model->skins[i];
        if (skin->joint_count && !skin->inverse_binds) return false;
        if (!are_all_below(skin->joints, skin->joint_count, model->node_count)) return false;
    }
    for (uint32_t i = 0; i < model->clip_count; i++) {
        if (!clip_is_valid(&model->clips[i], model, library)) return false;
    }
    for (uint32_t i = 0; i < model->node_count; i++) sc_place_node(&nodes[i]);
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (!node_is_valid(nodes, &nodes[i], library)) return false;
    }
    return true;
}
