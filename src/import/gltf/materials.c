// Materials, with their textures and images.
#include "asset/formats.h"
#include "asset/library.h"
#include "import/gltf/parts.h"
#include "import/readers.h"
#include "level/notes.h"
#include "level/value.h"

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

// The stand-in for a missing image: magenta and black checks, which nobody takes for the real thing.
static sc_asset stand_in_image(sc_library *library) {
    static const char name[] = "missing image";
    enum { SIDE = 8 };
    if (sc_library_holds(library, SC_ASSET_IMAGE, name)) return sc_asset_named(name);
    uint8_t pixels[SIDE * SIDE][4] = {{0}};
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixels[i][0] = pixels[i][2] = (i + i / SIDE) % 2 ? 40 : 255;
        pixels[i][3] = 255;
    }
    return sc_library_add_image(library, name, &(sc_image){SIDE, SIDE, .pixels = (const uint8_t *)pixels});
}

static sc_asset add_image(sc_gltf *gltf, sc_gltf_bytes bytes) {
    sc_image image;
    sc_error cause;
    if (!sc_measure_image(bytes.start, bytes.size, &image)) {
        sc_fail_as_image((sc_file){bytes.start, (uint32_t)bytes.size}, &cause);
        sc_gltf_warn(gltf, "texture", "%s", cause.message);
        return (sc_asset){0};
    }
    if (!sc_check_image_size(&image, &cause)) sc_gltf_fail(gltf, "%s", cause.message);
    gltf->pixels += (uint64_t)image.width * image.height;
    if (gltf->pixels >> 20 > SC_MOST_MEGAPIXELS)
        sc_gltf_fail(gltf, "with it, the images are over the limit of %d megapixels", SC_MOST_MEGAPIXELS);
    if (!sc_gltf_spend(gltf, bytes.size, 1)) return (sc_asset){0};
    return sc_library_add_image(gltf->import->library, sc_gltf_asset_name(gltf, SC_ASSET_IMAGE), &image);
}

static sc_asset fetch_image(sc_gltf *gltf, const char *uri) {
    sc_bytes contents = {0};
    sc_error cause;
    sc_asset image = {0};
    if (sc_gltf_fetch(gltf, uri, &contents, &cause))
        image = add_image(gltf, (sc_gltf_bytes){contents.items, contents.count});
    else
        sc_gltf_warn(gltf, "texture", "%s", cause.message);
    SC_RELEASE(contents);
    return image;
}

static sc_asset read_image(sc_gltf *gltf, const json_t *json) {
    const char *uri = sc_gltf_text(gltf, json, "uri", NULL);
    if (uri) return fetch_image(gltf, uri);
    uint32_t view = sc_gltf_whole(gltf, json, "bufferView", SC_REQUIRED), stride;
    return add_image(gltf, sc_gltf_view(gltf, view, &stride));
}

void sc_gltf_read_sky(sc_gltf *gltf, sc_gltf_properties *properties) {
    SC_ITEMS(property, *properties) {
        if (strcmp(property->key, SC_NOTE_SKY) != 0) continue;
        const char *name = sc_library_text(gltf->import->library, fetch_image(gltf, property->text).name);
        *property = name ? (sc_property){"level.sky", name} : (sc_property){SC_NOTE_SKY, ""};
    }
}

// Returns no asset, after a warning, if the image cannot be read.
static sc_asset image_at(sc_gltf *gltf, uint32_t index) {
    const json_t *json = sc_gltf_enter(gltf, SC_GLTF_IMAGES, index);
    if (json && !gltf->images[index].done)
        gltf->images[index] = (sc_gltf_made){true, .asset = read_image(gltf, json)};
    sc_gltf_leave(gltf);
    return gltf->failed ? (sc_asset){0} : gltf->images[index].asset;
}

static sc_tiling read_tiling(sc_gltf *gltf, const json_t *sampler, const char *key) {
    uint32_t mode = sc_gltf_whole(gltf, sampler, key, 0);
    return mode == CLAMP_TO_EDGE     ? SC_TILING_CLAMP
           : mode == MIRRORED_REPEAT ? SC_TILING_MIRROR
                                     : SC_TILING_REPEAT;
}

static void read_sampler(sc_gltf *gltf, uint32_t index, sc_texture *texture) {
    const json_t *sampler = sc_gltf_enter(gltf, SC_GLTF_SAMPLERS, index);
    texture->tiling_u = read_tiling(gltf, sampler, "wrapS");
    texture->tiling_v = read_tiling(gltf, sampler, "wrapT");
    texture->unfiltered = sc_gltf_whole(gltf, sampler, "magFilter", 0) == NEAREST;
    sc_gltf_leave(gltf);
}

// A texture transform scales, rotates, then translates. V points down, which gives the rotation its signs.
static void read_uv_transform(sc_gltf *gltf, const json_t *transform, sc_texture *texture) {
    float offset[2] = {0, 0}, scale[2] = {1, 1}, angle = sc_gltf_number(gltf, transform, "rotation", 0);
    sc_gltf_numbers(gltf, transform, "offset", offset, 2);
    sc_gltf_numbers(gltf, transform, "scale", scale, 2);
    texture->u_axis = sc_vec2_scaled(sc_v2(sc_cos(angle), -sc_sin(angle)), scale[0]);
    texture->v_axis = sc_vec2_scaled(sc_v2(sc_sin(angle), sc_cos(angle)), scale[1]);
    texture->origin = sc_v2(offset[0], offset[1]);
    texture->uv_set = sc_gltf_whole(gltf, transform, "texCoord", texture->uv_set);
}

static uint32_t source_in(sc_gltf *gltf, const json_t *texture, const char *extension) {
    return sc_gltf_whole(gltf, sc_gltf_extension(gltf, texture, extension), "source", SC_ABSENT);
}

// With no core image, that of an unsupported extension is tried, so that the warning names its format.
static uint32_t fallback_source(sc_gltf *gltf, const json_t *texture) {
    static const char *const extensions[] = {"KHR_texture_basisu", "EXT_texture_avif", "MSFT_texture_dds"};
    uint32_t source = sc_gltf_whole(gltf, texture, "source", SC_ABSENT);
    for (size_t i = 0; i < SC_COUNT(extensions) && source == SC_ABSENT; i++)
        source = source_in(gltf, texture, extensions[i]);
    return source;
}

// Returns whether the texture names an image that is missing.
static bool read_texture(sc_gltf *gltf, const json_t *use, sc_texture *texture) {
    if (!use) return false;
    texture->uv_set = sc_gltf_whole(gltf, use, "texCoord", 0);
    const json_t *transform = sc_gltf_extension(gltf, use, "KHR_texture_transform");
    if (transform) read_uv_transform(gltf, transform, texture);
    if (texture->uv_set > 1) {
        sc_gltf_warn(gltf, "texture", "only the first two UV maps are read, so a texture uses the first");
        texture->uv_set = 0;
    }

    const json_t *json =
        sc_gltf_enter(gltf, SC_GLTF_TEXTURES, sc_gltf_whole(gltf, use, "index", SC_REQUIRED));
    uint32_t sampler = sc_gltf_whole(gltf, json, "sampler", SC_ABSENT);
    uint32_t webp = source_in(gltf, json, "EXT_texture_webp"), source = fallback_source(gltf, json);
    if (webp == SC_ABSENT && source == SC_ABSENT) sc_gltf_warn(gltf, "texture", "it has no image");
    sc_gltf_leave(gltf);
    if (sampler != SC_ABSENT) read_sampler(gltf, sampler, texture);
    if (webp != SC_ABSENT) texture->image = image_at(gltf, webp);
    if (source != SC_ABSENT && !texture->image.name.hash) texture->image = image_at(gltf, source);
    return !texture->image.name.hash;
}

static void read_textures(sc_gltf *gltf, const json_t *json, const json_t *pbr, sc_material *material) {
    const json_t *normal = sc_gltf_object(gltf, json, "normalTexture");
    const json_t *occlusion = sc_gltf_object(gltf, json, "occlusionTexture");
    material->normal_scale = sc_gltf_number(gltf, normal, "scale", 1);
    material->occlusion_strength = sc_gltf_number(gltf, occlusion, "strength", 1);
    read_texture(gltf, normal, &material->normal_map);
    read_texture(gltf, occlusion, &material->occlusion_map);
    read_texture(gltf, sc_gltf_object(gltf, pbr, "metallicRoughnessTexture"),
                 &material->metallic_roughness_map);

    // Only colours get the stand-in, which would make nonsense of the other maps.
    if (read_texture(gltf, sc_gltf_object(gltf, json, "emissiveTexture"), &material->emissive_map))
        material->emissive_map.image = stand_in_image(gltf->import->library);
    if (read_texture(gltf, sc_gltf_object(gltf, pbr, "baseColorTexture"), &material->color_map)) {
        material->color_map.image = stand_in_image(gltf->import->library);
        material->color_map.unfiltered = true;
    }
}

static void read_shading(sc_gltf *gltf, const char *text, sc_material *material) {
    static const char *const words[] = {"pbr", "blinn_phong", "unlit"};
    for (size_t i = 0; i < SC_COUNT(words); i++) {
        material->shading = (sc_shading)i;
        if (sc_equal_ignoring_case(text, words[i])) return;
    }
    sc_gltf_fail(gltf, "shading = %.100s: must be one of: pbr, blinn_phong, unlit", text);
}

static void read_custom_properties(sc_gltf *gltf, const json_t *json, sc_material *material) {
    sc_gltf_properties properties = {0};
    sc_gltf_gather_properties(gltf, json, &properties);
    SC_ITEMS(property, properties) {
        const char *key = sc_trimmed(&gltf->arena, property->key),
                   *text = sc_trimmed(&gltf->arena, property->text);
        if (sc_equal_ignoring_case(key, "shader") && *text) material->shader = text;
        if (sc_equal_ignoring_case(key, "shading")) read_shading(gltf, text, material);
    }
    SC_RELEASE(properties);
}

static void read_transmission(sc_gltf *gltf, const json_t *json, sc_material *material) {
    const json_t *transmission = sc_gltf_extension(gltf, json, "KHR_materials_transmission");
    float factor = sc_clamp(sc_gltf_number(gltf, transmission, "transmissionFactor", 0), 0, 1);
    bool is_metal = material->metallic >= 1 && !material->metallic_roughness_map.image.name.hash;
    if (factor > 0 && sc_gltf_object(gltf, transmission, "transmissionTexture"))
        sc_gltf_warn(gltf, "texture", "a transmission texture is not supported, so it is opaque; use alpha");
    else if (!is_metal)
        material->transmission = factor;
}

// Before Blender 4.0, the Principled BSDF had Burley's diffuse term. The exporter's version follows
// Blender's.
static bool is_from_blender_before_4(sc_gltf *gltf) {
    static const char exporter[] = "Blender I/O v";
    const char *generator = sc_gltf_text(gltf, sc_gltf_object(gltf, gltf->root, "asset"), "generator", "");
    const char *found = strstr(generator, exporter);
    return found && strtol(found + strlen(exporter), NULL, 10) < 4;
}

static sc_asset read_material(sc_gltf *gltf, const json_t *json) {
    const json_t *pbr = sc_gltf_object(gltf, json, "pbrMetallicRoughness");
    float color[4] = {1, 1, 1, 1}, glow[3] = {0, 0, 0};
    sc_gltf_numbers(gltf, pbr, "baseColorFactor", color, 4);
    sc_gltf_numbers(gltf, json, "emissiveFactor", glow, 3);
    const json_t *boost = sc_gltf_extension(gltf, json, "KHR_materials_emissive_strength");
    float strength = sc_gltf_number(gltf, boost, "emissiveStrength", 1);

    sc_material material = sc_plain_material((sc_color){color[0], color[1], color[2], color[3]});
    material.emissive = (sc_color){glow[0] * strength, glow[1] * strength, glow[2] * strength, 1};
    material.metallic = sc_gltf_number(gltf, pbr, "metallicFactor", 1);
    material.roughness = sc_gltf_number(gltf, pbr, "roughnessFactor", 1);
    material.alpha_mode = sc_gltf_choice(gltf, json, "alphaMode", SC_WORDS("OPAQUE", "MASK", "BLEND"));
    material.alpha_cutoff = sc_gltf_number(gltf, json, "alphaCutoff", 0.5f);
    material.double_sided = sc_gltf_flag(gltf, json, "doubleSided");
    material.retroreflective = is_from_blender_before_4(gltf);
    if (sc_gltf_extension(gltf, json, "KHR_materials_unlit")) material.shading = SC_SHADING_UNLIT;
    read_textures(gltf, json, pbr, &material);
    read_transmission(gltf, json, &material);
    read_custom_properties(gltf, json, &material);
    return sc_library_add_material(gltf->import->library, sc_gltf_asset_name(gltf, SC_ASSET_MATERIAL),
                                   &material);
}

sc_asset sc_gltf_material(sc_gltf *gltf, uint32_t index) {
    const json_t *json = sc_gltf_enter(gltf, SC_GLTF_MATERIALS, index);
    if (json && !gltf->materials[index].done)
        gltf->materials[index] = (sc_gltf_made){true, .asset = read_material(gltf, json)};
    sc_gltf_leave(gltf);
    return gltf->failed ? (sc_asset){0} : gltf->materials[index].asset;
}
