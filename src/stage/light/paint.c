// Prepares meshes for light rays: gives each triangle the mean colour and glow of its material, textures and
// vertices, and builds the BVHs.
#include "stage/colors.h"
#include "stage/draw/decode.h"
#include "stage/light/scene.h"

enum { THUMBNAIL_SIDE = 64, TAPS = 4 }; // each of a thumbnail's pixels is the mean of TAPS × TAPS

static const float WHITEST = 0.92f; // albedo, so that the bounces in a white room come to an end

typedef struct sc_thumbnail {
    sc_color pixels[THUMBNAIL_SIDE][THUMBNAIL_SIDE]; // linear
} sc_thumbnail;

void sc_release_painted_meshes(sc_light_scene *scene) {
    SC_ITEMS(mesh, scene->meshes) {
        SC_ITEMS(part, (*mesh)->parts) sc_triangle_mesh_destroy(*part);
        SC_RELEASE((*mesh)->parts);
        free((*mesh)->paints);
        free((*mesh)->glow);
        free(*mesh);
    }
    SC_ITEMS(thumbnail, scene->thumbnails) free(*thumbnail);
    SC_RELEASE(scene->meshes);
    SC_RELEASE(scene->thumbnails);
    sc_map_release(&scene->mesh_places);
    sc_map_release(&scene->thumbnail_places);
}

static sc_material material_of(const sc_light_scene *scene, const sc_painted_mesh *mesh, uint32_t surface) {
    sc_asset name = mesh->material.name.hash ? mesh->material : mesh->source->surfaces[surface].material;
    const sc_material *material = sc_library_material(scene->library, name);
    return material ? *material : sc_missing_material(false);
}

// Burley's diffuse term reflects about as much as Lambert's up to a roughness of 0.5, and 8% more at 1.
static float diffuse_gain(const sc_material *material) {
    if (!material->retroreflective || material->metallic_roughness_map.image.name.hash) return 1;
    return 1 + 0.16f * sc_clamp(material->roughness - 0.5f, 0, 0.5f);
}

static uint64_t hash_material(uint64_t hash, const sc_material *material) {
    const float numbers[] = {material->metallic,       material->alpha_cutoff, (float)material->alpha_mode,
                             (float)material->shading, material->transmission, diffuse_gain(material)};
    hash = sc_hash_bytes(hash, numbers, sizeof numbers);
    hash = sc_hash_bytes(hash, &material->color, sizeof material->color);
    hash = sc_hash_bytes(hash, &material->emissive, sizeof material->emissive);
    return sc_hash_word(sc_hash_word(hash, material->color_map.image.name.hash),
                        material->emissive_map.image.name.hash);
}

const sc_painted_mesh *sc_painted_mesh_of(sc_light_scene *scene, const sc_mesh *source, sc_asset name,
                                          sc_asset material) {
    uint64_t key = sc_hash_word(sc_scramble(name.name.hash), material.name.hash);
    uint32_t place = sc_map_get(&scene->mesh_places, key);
    if (place != SC_ABSENT) return scene->meshes.items[place];

    sc_painted_mesh *mesh = SC_NEW(sc_painted_mesh, 1);
    *mesh = (sc_painted_mesh){.source = source, .material = material};
    mesh->hash =
        sc_hash_bytes(source->triangle_count, source->positions, source->vertex_count * sizeof(sc_vec3));
    if (source->colors)
        mesh->hash = sc_hash_bytes(mesh->hash, source->colors, source->vertex_count * sizeof(sc_color));
    for (uint32_t i = 0; i < source->surface_count; i++) {
        sc_material used = material_of(scene, mesh, i);
        mesh->hash = sc_hash_word(hash_material(mesh->hash, &used), source->surfaces[i].triangle_count);
        mesh->glows |= sc_material_glows(&used);
    }
    sc_map_set(&scene->mesh_places, key, scene->meshes.count);
    SC_PUSH(scene->meshes, mesh);
    return mesh;
}

// ---- Textures

static sc_thumbnail *shrink(const sc_decoded_image *image) {
    enum { STEPS = THUMBNAIL_SIDE * TAPS };
    float linear[256];
    for (int i = 0; i < 256; i++) linear[i] = sc_pow((float)i / 255, 2.2f) / (TAPS * TAPS);
    sc_thumbnail *thumbnail = SC_NEW(sc_thumbnail, 1);
    for (size_t y = 0; y < STEPS; y++) {
        size_t row = (2 * y + 1) * image->height / (2 * STEPS) * image->width;
        for (size_t x = 0; x < STEPS; x++) {
            const uint8_t *tap = &image->pixels[4 * (row + (2 * x + 1) * image->width / (2 * STEPS))];
            sc_color *sum = &thumbnail->pixels[y / TAPS][x / TAPS];
            *sum = (sc_color){sum->r + linear[tap[0]], sum->g + linear[tap[1]], sum->b + linear[tap[2]],
                              sum->a + (float)tap[3] / (255 * TAPS * TAPS)};
        }
    }
    return thumbnail;
}

// Returns NULL for no image, or a damaged one.
static const sc_thumbnail *thumbnail_of(sc_light_scene *scene, sc_asset image) {
    if (!image.name.hash) return NULL;
    if (sc_map_get(&scene->thumbnail_places, image.name.hash) == SC_ABSENT) {
        sc_decoded_image decoded = sc_decode_image(sc_library_image(scene->library, image));
        sc_map_set(&scene->thumbnail_places, image.name.hash, scene->thumbnails.count);
        SC_PUSH(scene->thumbnails, decoded.pixels ? shrink(&decoded) : NULL);
        free(decoded.memory);
    }
    return scene->thumbnails.items[sc_map_get(&scene->thumbnail_places, image.name.hash)];
}

static int tiled(float coordinate, sc_tiling tiling) {
    if (tiling == SC_TILING_REPEAT) coordinate = sc_wrap(coordinate, 1);
    if (tiling == SC_TILING_MIRROR) coordinate = 1 - sc_abs(sc_wrap(coordinate, 2) - 1);
    return SC_MIN(SC_MAX(sc_to_int(coordinate * THUMBNAIL_SIDE), 0), THUMBNAIL_SIDE - 1);
}

// The texture's mean over a triangle, from points of the R2 sequence.
static sc_color mean_of(const sc_thumbnail *thumbnail, const sc_texture *texture, const sc_mesh *mesh,
                        const uint32_t *corners) {
    enum { MOST_POINTS = 32 };
    if (!thumbnail) return (sc_color){1, 1, 1, 1};
    const sc_vec2 *uvs = mesh->uvs[texture->uv_set != 0];
    sc_vec2 at[3];
    for (int i = 0; i < 3; i++) {
        sc_vec2 uv = uvs ? uvs[corners[i]] : sc_v2(0, 0);
        at[i] = sc_vec2_plus(texture->origin, sc_vec2_plus(sc_vec2_scaled(texture->u_axis, uv.x),
                                                           sc_vec2_scaled(texture->v_axis, uv.y)));
    }
    sc_vec2 first = sc_vec2_minus(at[1], at[0]), second = sc_vec2_minus(at[2], at[0]);
    float pixels = sc_abs(sc_vec2_cross(first, second)) / 2 * THUMBNAIL_SIDE * THUMBNAIL_SIDE;
    int count = 1 + sc_to_int(sc_min(pixels, MOST_POINTS - 1));
    sc_color mean = {0};
    for (int i = 0; i < count; i++) {
        float a = sc_wrap(1 / 3.0f + 0.7548777f * (float)i, 1),
              b = sc_wrap(1 / 3.0f + 0.5698403f * (float)i, 1);
        if (a + b > 1) a = 1 - a, b = 1 - b;
        sc_vec2 uv = sc_vec2_plus(at[0], sc_vec2_plus(sc_vec2_scaled(first, a), sc_vec2_scaled(second, b)));
        sc_color tap = thumbnail->pixels[tiled(uv.y, texture->tiling_v)][tiled(uv.x, texture->tiling_u)];
        mean = sc_mixed(mean, tap, 1 / (float)(i + 1));
    }
    return mean;
}

// ---- Triangles

// As much as shaders/lighting.glsl reflects of even light: a dielectric's gloss adds 4%.
static uint8_t encode_albedo(float color, const sc_material *material) {
    float albedo = sc_lerp(0.96f * diffuse_gain(material) * color + 0.04f, color, material->metallic);
    return (uint8_t)(sc_sqrt(sc_clamp(albedo, 0, WHITEST)) * UINT8_MAX + 0.5f);
}

static void paint_triangles(sc_light_scene *scene, sc_painted_mesh *mesh, const sc_material *material,
                            uint32_t first, uint32_t end) {
    const sc_mesh *source = mesh->source;
    bool glows = sc_material_glows(material);
    const sc_thumbnail *colors = thumbnail_of(scene, material->color_map.image);
    const sc_thumbnail *glow = glows ? thumbnail_of(scene, material->emissive_map.image) : NULL;
    for (uint32_t i = first; i < end; i++) {
        const uint32_t *corners = &source->indices[3 * i];
        sc_color color = sc_tinted(material->color, mean_of(colors, &material->color_map, source, corners));
        const sc_color *tints = source->colors;
        if (tints) {
            sc_color edge = sc_mixed(tints[corners[0]], tints[corners[1]], 0.5f);
            color = sc_tinted(color, sc_mixed(edge, tints[corners[2]], 1 / 3.0f));
        }
        bool is_opaque = material->alpha_mode == SC_ALPHA_OPAQUE ||
                         (material->alpha_mode == SC_ALPHA_MASK && color.a >= material->alpha_cutoff);
        is_opaque &= !sc_is_glass(material);
        mesh->paints[i] =
            (sc_triangle_paint){{encode_albedo(color.r, material), encode_albedo(color.g, material),
                                 encode_albedo(color.b, material)},
                                is_opaque,
                                material->double_sided};
        if (!glows || !is_opaque) continue;
        sc_color light =
            sc_tinted(material->emissive, mean_of(glow, &material->emissive_map, source, corners));
        mesh->glow[i] = sc_vec3_max(sc_v3(light.r, light.g, light.b), sc_splat(0));
    }
}

// A triangle that lets light through shrinks to a point, and so keeps its number.
static sc_triangle_mesh *build_part(const sc_painted_mesh *mesh, uint32_t first, uint32_t count) {
    const sc_mesh *source = mesh->source;
    uint32_t *indices = SC_NEW(uint32_t, 3 * (size_t)count);
    for (uint32_t i = 0; i < 3 * count; i++)
        indices[i] = source->indices[3 * first + (mesh->paints[first + i / 3].is_opaque ? i : i / 3 * 3)];
    sc_triangle_mesh *part = sc_triangle_mesh_create(
        &(sc_triangle_mesh_desc){source->positions, source->vertex_count, indices, count});
    free(indices);
    return part;
}

bool sc_light_scene_prepare(sc_light_scene *scene) {
    if (scene->meshes_ready == scene->meshes.count) return false;
    sc_painted_mesh *mesh = scene->meshes.items[scene->meshes_ready];
    const sc_mesh *source = mesh->source;
    uint32_t first = mesh->triangles_ready,
             end = SC_MIN(first + SC_TRIANGLES_PER_PART, source->triangle_count);
    if (first == 0) {
        mesh->paints = SC_NEW(sc_triangle_paint, source->triangle_count);
        mesh->glow = mesh->glows ? SC_NEW(sc_vec3, source->triangle_count) : NULL;
    }
    for (uint32_t i = 0; i < source->surface_count; i++) {
        const sc_surface *surface = &source->surfaces[i];
        sc_material material = material_of(scene, mesh, i);
        paint_triangles(scene, mesh, &material, SC_MAX(first, surface->first_triangle),
                        SC_MIN(end, surface->first_triangle + surface->triangle_count));
    }
    SC_PUSH(mesh->parts, build_part(mesh, first, end - first));
    mesh->triangles_ready = end;
    scene->meshes_ready += end == source->triangle_count;
    return true;
}
