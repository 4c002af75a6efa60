// Turns a material into uniforms, textures and a choice of shader.
#include "base/text.h"
#include "stage/draw/assets.h"
#include "stage/draw/decode.h"

static const float SHINY_METAL = 0.6f, SHINY_PAINT = 0.3f; // roughnesses below which reflections show

static void fill_map(sc_gpu_assets *assets, sc_gpu_material *loaded, int map, const sc_texture *texture) {
    static const uint8_t wraps[] = {[SC_TILING_REPEAT] = SC_GFX_REPEAT,
                                    [SC_TILING_CLAMP] = SC_GFX_CLAMP,
                                    [SC_TILING_MIRROR] = SC_GFX_MIRROR};
    bool holds_colors = map == SC_COLOR_MAP || map == SC_EMISSIVE_MAP;
    const sc_gpu_image *image = sc_gpu_image_of(assets, texture->image, holds_colors);

    // The stand-in is a colour. Read as roughness or as normals, it would only confuse.
    bool present = texture->image.name.hash && (holds_colors || !image->is_stand_in);
    bool sharp = texture->unfiltered || image->is_stand_in || !present;
    loaded->maps[map] =
        (sc_gfx_binding){present ? image->texture : assets->white, sharp ? SC_GFX_NEAREST : SC_GFX_SMOOTH,
                         wraps[texture->tiling_u], wraps[texture->tiling_v]};
    loaded->uniforms.mappings[map].u_axis = texture->u_axis;
    loaded->uniforms.mappings[map].v_axis = texture->v_axis;
    loaded->uniforms.mappings[map].origin = texture->origin;
    loaded->uniforms.mappings[map].uv_set = (float)texture->uv_set;
    loaded->uniforms.mappings[map].present = present;
}

void sc_fill_gpu_material(sc_gpu_assets *assets, sc_gpu_material *loaded, const sc_material *material) {
    bool is_glass = sc_is_glass(material);
    loaded->blends = material->alpha_mode == SC_ALPHA_BLEND || is_glass;
    loaded->cut_out = material->alpha_mode == SC_ALPHA_MASK;
    loaded->double_sided = material->double_sided;
    loaded->glows = sc_material_glows(material);
    float roughness = material->metallic_roughness_map.image.name.hash ? 0 : material->roughness;
    assets->has_shiny_material |=
        material->shading != SC_SHADING_UNLIT &&
        roughness < (material->metallic > 0 || is_glass ? SHINY_METAL : SHINY_PAINT);
    loaded->uniforms = (sc_material_uniforms){
        .color = material->color,
        .emissive = sc_rgb(material->emissive),
        .alpha_cutoff = loaded->cut_out ? material->alpha_cutoff : 0,
        .metallic = material->metallic,
        .roughness = material->roughness,
        .normal_scale = material->normal_scale,
        .occlusion_strength = material->occlusion_strength,
        .shading = (float)material->shading,
        .blends = loaded->blends,
        .adds = is_glass,
        .transmission = is_glass ? sc_min(material->transmission, 1) : 0,
    };
    if (is_glass && material->alpha_mode == SC_ALPHA_OPAQUE) loaded->uniforms.color.a = 1;

    const sc_texture *textures[] = {&material->color_map, &material->metallic_roughness_map,
                                    &material->normal_map, &material->occlusion_map, &material->emissive_map};
    bool only_color = true;
    for (int map = 0; map < SC_MATERIAL_MAPS; map++) {
        fill_map(assets, loaded, map, textures[map]);
        if (map != SC_COLOR_MAP && textures[map]->image.name.hash) only_color = false;
    }

    const sc_pipelines *pipelines = assets->pipelines;
    loaded->solid = loaded->cut_out ? &pipelines->cutout
                    : only_color    ? &pipelines->plain
                                    : &pipelines->mapped;
    loaded->blended = &pipelines->cutout;
    loaded->filter = is_glass ? &pipelines->glass_filter : NULL;
}

// A material asks for a game's shader by its `shader` property, or else by its own name.
static void choose_game_shader(sc_gpu_assets *assets, sc_gpu_material *loaded, const char *name,
                               const char *property) {
    const char *mark = strrchr(name, '#');
    const char *wanted = property ? property : mark ? mark + 1 : name;
    SC_ITEMS(set, assets->pipelines->games) {
        if (!sc_equal_ignoring_case(set->shader->name, wanted)) continue;
        loaded->solid = loaded->blended = set;
        return;
    }
    if (!property) return;
    sc_warn(assets->warnings, "material", name, "material \"%s\": the game has no shader \"%s\"", name,
            property);
}

sc_gpu_material *sc_gpu_material_of(sc_gpu_assets *assets, sc_asset material) {
    sc_gpu_material *loaded = sc_gpu_assets_find(assets, material, SC_LOADED_MATERIAL);
    if (loaded) return loaded;
    loaded = sc_gpu_assets_add(assets, material, SC_LOADED_MATERIAL, sizeof *loaded);

    const sc_material *source = sc_library_material(assets->library, material);
    const char *name = sc_gpu_assets_name(assets, material);
    if (source) {
        sc_fill_gpu_material(assets, loaded, source);
        choose_game_shader(assets, loaded, name, source->shader);
        return loaded;
    }

    bool missing = material.name.hash != 0;
    if (missing)
        sc_warn(assets->warnings, "material", name, "material \"%s\" is not among the game's assets", name);
    sc_material plain = sc_missing_material(missing);
    sc_fill_gpu_material(assets, loaded, &plain);
    loaded->uniforms.squared = true;
    return loaded;
}
