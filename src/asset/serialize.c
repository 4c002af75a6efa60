// Serialises an asset library. Each `pass` function lists the fields of one struct once, and serves both for
// writing and for reading.
#include "asset/serialize.h"

#include "asset/library.h"
#include "asset/validate.h"

typedef struct codec {
    sc_bytes *out; // set while writing
    sc_reader *in; // set while reading
    const sc_library *library;
    sc_arena scratch; // for the arrays of one asset
} codec;

// ---- Values, texts and arrays

static void pass_bytes(codec *self, void *bytes, size_t size) {
    if (self->out) sc_bytes_write(self->out, bytes, size);
    if (self->in) sc_reader_read(self->in, bytes, size);
}
#define PASS(self, value) pass_bytes(self, &(value), sizeof(value)) // it holds no pointer and no padding

static bool pass_flag(codec *self, bool flag) {
    uint8_t byte = flag;
    PASS(self, byte);
    return byte;
}

static const char *pass_text(codec *self, const char *text) {
    if (!pass_flag(self, text)) return NULL;
    if (self->in) return sc_read_text(self->in);
    sc_write_text(self->out, text);
    return text;
}

static const void *pass_array(codec *self, const void *items, uint64_t count, size_t size) {
    if (!pass_flag(self, items)) return NULL;
    if (self->out) {
        sc_bytes_write(self->out, items, count * size);
        return items;
    }
    self->in->failed |= count > self->in->left / size;
    if (self->in->failed) return NULL;
    return sc_arena_copy(&self->scratch, sc_reader_take(self->in, count * size), count, size);
}
#define PASS_ARRAY(self, items, count) ((items) = pass_array(self, items, count, sizeof *(items)))

// Passes the count, and returns items that may be changed, which the caller then passes one by one.
static void *begin_list(codec *self, const void *items, uint32_t *count, size_t size) {
    if (self->in) {
        *count = sc_reader_count(self->in, 1);
        return sc_arena_allocate(&self->scratch, *count, size);
    }
    PASS(self, *count);
    return sc_arena_copy(&self->scratch, items, *count, size);
}
#define BEGIN_LIST(self, items, count) begin_list(self, items, &(count), sizeof *(items))

// A pointer to one of `count` items, or NULL, as its number from 1.
static const void *pass_pointer(codec *self, const void *item, const void *items, uint32_t count,
                                size_t size) {
    uint32_t number = item ? (uint32_t)(((const char *)item - (const char *)items) / size) + 1 : 0;
    PASS(self, number);
    if (self->in) self->in->failed |= number > count;
    return number && number <= count ? (const char *)items + (number - 1) * size : NULL;
}

// ---- Meshes, materials, images and files

// Most meshes have few enough vertices for indices of half the size.
static void pass_indices(codec *self, sc_mesh *mesh) {
    const uint64_t count = (uint64_t)mesh->triangle_count * 3;
    if (mesh->vertex_count > UINT16_MAX) {
        PASS_ARRAY(self, mesh->indices, count);
        return;
    }
    uint16_t *written = self->out ? SC_ARENA_NEW(&self->scratch, uint16_t, count) : NULL;
    for (size_t i = 0; written && i < count; i++) written[i] = (uint16_t)mesh->indices[i];
    const uint16_t *narrow = pass_array(self, written, count, sizeof *narrow);
    uint32_t *wide = narrow ? SC_ARENA_NEW(&self->scratch, uint32_t, count) : NULL;
    for (size_t i = 0; wide && i < count; i++) wide[i] = narrow[i];
    mesh->indices = wide;
}

static void pass_mesh(codec *self, sc_mesh *mesh) {
    PASS(self, mesh->vertex_count);
    PASS(self, mesh->triangle_count);
    PASS(self, mesh->surface_count);
    pass_indices(self, mesh);
    PASS_ARRAY(self, mesh->positions, mesh->vertex_count);
    PASS_ARRAY(self, mesh->normals, mesh->vertex_count);
    PASS_ARRAY(self, mesh->tangents, mesh->vertex_count);
    PASS_ARRAY(self, mesh->uvs[0], mesh->vertex_count);
    PASS_ARRAY(self, mesh->uvs[1], mesh->vertex_count);
    PASS_ARRAY(self, mesh->colors, mesh->vertex_count);
    PASS_ARRAY(self, mesh->influences, mesh->vertex_count);
    PASS_ARRAY(self, mesh->surfaces, mesh->surface_count);
    sc_morph *morphs = BEGIN_LIST(self, mesh->morphs, mesh->morph_count);
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        PASS_ARRAY(self, morphs[i].positions, mesh->vertex_count);
        PASS_ARRAY(self, morphs[i].normals, mesh->vertex_count);
        PASS(self, morphs[i].weight);
    }
    mesh->morphs = mesh->morph_count ? morphs : NULL;
}

static void pass_texture(codec *self, sc_texture *texture) {
    PASS(self, texture->image);
    PASS(self, texture->uv_set);
    PASS(self, texture->tiling_u);
    PASS(self, texture->tiling_v);
    texture->unfiltered = pass_flag(self, texture->unfiltered);
    PASS(self, texture->u_axis);
    PASS(self, texture->v_axis);
    PASS(self, texture->origin);
}

static void pass_material(codec *self, sc_material *material) {
    PASS(self, material->shading);
    material->shader = pass_text(self, material->shader);
    PASS(self, material->color);
    PASS(self, material->emissive);
    PASS(self, material->metallic);
    PASS(self, material->roughness);
    PASS(self, material->normal_scale);
    PASS(self, material->occlusion_strength);
    PASS(self, material->transmission);
    PASS(self, material->alpha_mode);
    PASS(self, material->alpha_cutoff);
    material->double_sided = pass_flag(self, material->double_sided);
    material->retroreflective = pass_flag(self, material->retroreflective);
    pass_texture(self, &material->color_map);
    pass_texture(self, &material->metallic_roughness_map);
    pass_texture(self, &material->normal_map);
    pass_texture(self, &material->occlusion_map);
    pass_texture(self, &material->emissive_map);
}

static void pass_image(codec *self, sc_image *image) {
    PASS(self, image->width);
    PASS(self, image->height);
    PASS(self, image->encoded_size);
    image->pixels = pass_array(self, image->pixels, (uint64_t)image->width * image->height, 4);
    PASS_ARRAY(self, image->encoded, image->encoded_size);
}

static void pass_file(codec *self, sc_file *file) {
    PASS(self, file->size);
    PASS_ARRAY(self, file->bytes, file->size);
}

// ---- Models

static const sc_property *pass_properties(codec *self, const sc_property *properties) {
    uint32_t count = 0;
    while (properties && properties[count].key) count++;
    const sc_property *given = BEGIN_LIST(self, properties, count);
    sc_property *passed = SC_ARENA_NEW(&self->scratch, sc_property, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        passed[i].key = pass_text(self, given[i].key);
        passed[i].text = pass_text(self, given[i].text);
    }
    return passed;
}

static void pass_clip(codec *self, sc_clip *clip) {
    clip->name = pass_text(self, clip->name);
    PASS(self, clip->start);
    PASS(self, clip->end);
    sc_channel *channels = BEGIN_LIST(self, clip->channels, clip->channel_count);
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        sc_channel *channel = &channels[i];
        PASS(self, channel->node);
        PASS(self, channel->target);
        PASS(self, channel->interpolation);
        PASS(self, channel->key_count);
        PASS(self, channel->width);
        uint64_t values_a_key = channel->interpolation == SC_INTERPOLATION_CUBIC ? 3 : 1;
        PASS_ARRAY(self, channel->times, channel->key_count);
        PASS_ARRAY(self, channel->values, channel->key_count * values_a_key * channel->width);
    }
    clip->channels = channels;

    sc_clip_marker *markers = BEGIN_LIST(self, clip->markers, clip->marker_count);
    for (uint32_t i = 0; i < clip->marker_count; i++) {
        markers[i].name = pass_text(self, markers[i].name);
        PASS(self, markers[i].time);
    }
    clip->markers = markers;
}

// The node points into the nodes and the skins of `model`.
static void pass_node(codec *self, sc_node *node, uint32_t index, const sc_model *model) {
    node->name = pass_text(self, node->name);
    node->parent = pass_pointer(self, node->parent, model->nodes, index, sizeof(sc_node));
    node->skin = pass_pointer(self, node->skin, model->skins, model->skin_count, sizeof(sc_skin));
    PASS(self, node->position);
    PASS(self, node->rotation);
    PASS(self, node->scale);
    PASS(self, node->mesh);
    PASS(self, node->model);
    const sc_mesh *mesh = sc_library_mesh(self->library, node->mesh);
    PASS_ARRAY(self, node->morph_weights, mesh ? mesh->morph_count : 0);
    PASS_ARRAY(self, node->matrix, 1);
    PASS_ARRAY(self, node->lamp, 1);
    node->properties = pass_properties(self, node->properties);
}

static void pass_model(codec *self, sc_model *model) {
    model->properties = pass_properties(self, model->properties);
    sc_clip *clips = BEGIN_LIST(self, model->clips, model->clip_count);
    for (uint32_t i = 0; i < model->clip_count; i++) pass_clip(self, &clips[i]);
    model->clips = clips;

    sc_skin *skins = BEGIN_LIST(self, model->skins, model->skin_count);
    for (uint32_t i = 0; i < model->skin_count; i++) {
        PASS(self, skins[i].joint_count);
        PASS_ARRAY(self, skins[i].joints, skins[i].joint_count);
        PASS_ARRAY(self, skins[i].inverse_binds, skins[i].joint_count);
    }
    sc_node *nodes = BEGIN_LIST(self, model->nodes, model->node_count);
    if (self->in) {
        model->skins = skins;
        model->nodes = nodes;
    }
    for (uint32_t i = 0; i < model->node_count; i++) pass_node(self, &nodes[i], i, model);
}

// ---- The library

typedef union any_asset {
    sc_model model;
    sc_mesh mesh;
    sc_material material;
    sc_image image;
    sc_file file;
} any_asset;

static void pass_asset(codec *self, sc_asset_kind kind, any_asset *asset) {
    switch (kind) {
    case SC_ASSET_MESH: pass_mesh(self, &asset->mesh); break;
    case SC_ASSET_MATERIAL: pass_material(self, &asset->material); break;
    case SC_ASSET_IMAGE: pass_image(self, &asset->image); break;
    case SC_ASSET_MODEL: pass_model(self, &asset->model); break;
    case SC_ASSET_FILE: pass_file(self, &asset->file); break;
    }
}

void sc_write_library(sc_bytes *out, const sc_library *library) {
    static const size_t sizes[] = {sizeof(sc_mesh), sizeof(sc_material), sizeof(sc_image), sizeof(sc_model),
                                   sizeof(sc_file)};
    for (sc_asset_kind kind = 0; kind <= SC_ASSET_FILE; kind++) {
        uint32_t first = kind == SC_ASSET_MESH ? SC_BUILT_IN_MESHES : 0;
        uint32_t count = library->tables[kind].assets.count - first;
        SC_WRITE(out, count);
        for (uint32_t i = 0; i < count; i++) {
            const sc_library_entry *entry = &library->tables[kind].assets.items[first + i];
            codec writer = {.out = out, .library = library};
            any_asset asset;
            memcpy(&asset, entry->value, sizes[kind]);
            sc_write_text(out, sc_library_text(library, entry->asset.name));
            pass_asset(&writer, kind, &asset);
            sc_arena_release(&writer.scratch);
        }
    }
}

static bool add(sc_library *library, sc_asset_kind kind, const char *name, const any_asset *asset) {
    if (sc_library_holds(library, kind, name)) return true;
    sc_asset added = {0};
    if (kind == SC_ASSET_MESH && sc_mesh_is_valid(&asset->mesh)) {
        added = sc_library_add_mesh(library, name, &asset->mesh);
    } else if (kind == SC_ASSET_MATERIAL && sc_material_is_valid(&asset->material)) {
        added = sc_library_add_material(library, name, &asset->material);
    } else if (kind == SC_ASSET_IMAGE && sc_image_is_valid(&asset->image)) {
        added = sc_library_add_image(library, name, &asset->image);
    } else if (kind == SC_ASSET_MODEL &&
               sc_model_is_valid(&asset->model, (sc_node *)asset->model.nodes, library)) {
        added = sc_library_add_model_again(library, name, &asset->model);
    } else if (kind == SC_ASSET_FILE) {
        added = sc_library_add_file(library, name, &asset->file);
    }
    return added.name.hash != 0;
}

bool sc_read_library(sc_reader *in, sc_library *library) {
    for (sc_asset_kind kind = 0; kind <= SC_ASSET_FILE; kind++) {
        for (uint32_t left = sc_reader_count(in, 1); left > 0 && !in->failed; left--) {
            codec reader = {.in = in, .library = library};
            any_asset asset;
            memset(&asset, 0, sizeof asset);
            const char *name = sc_read_text(in);
            pass_asset(&reader, kind, &asset);
            in->failed = in->failed || !*name || !add(library, kind, name, &asset);
            sc_arena_release(&reader.scratch);
        }
    }
    return !in->failed;
}
