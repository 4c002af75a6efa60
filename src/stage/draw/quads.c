// Lists a frame's quads. A quad is shaded like any surface, by a material that is made from its style.
#include "stage/draw/quads.h"

static sc_gpu_material *material_of(sc_gpu_assets *assets, const sc_quad_style *style) {
    uint32_t variant = SC_LOADED_QUAD_MATERIAL + style->blending * 4 + style->lit * 2u + style->unfiltered;
    sc_gpu_material *loaded = sc_gpu_assets_find(assets, style->image, variant);
    if (loaded) return loaded;

    sc_material material = sc_plain_material((sc_color){1, 1, 1, 1});
    material.shading = style->lit ? SC_SHADING_PBR : SC_SHADING_UNLIT;
    material.roughness = 1;
    material.alpha_mode = style->blending == SC_QUAD_CUT_OUT ? SC_ALPHA_MASK : SC_ALPHA_BLEND;
    material.alpha_cutoff = 0.5f;
    material.double_sided = true;
    material.color_map.image = style->image;
    material.color_map.tiling_u = material.color_map.tiling_v = SC_TILING_CLAMP;
    material.color_map.unfiltered = style->unfiltered;

    loaded = sc_gpu_assets_add(assets, style->image, variant, sizeof *loaded);
    sc_fill_gpu_material(assets, loaded, &material);
    loaded->uniforms.adds = style->blending == SC_QUAD_ADD;
    loaded->blended = &assets->pipelines->plain;
    return loaded;
}

void sc_quads_add(sc_quads *quads, sc_gpu_assets *assets, const sc_quad *quad) {
    sc_quad_instance instance = {quad->center, (float)quad->alignment,     quad->right,
                                 quad->up,     sc_uvs_or_whole(quad->uvs), quad->color,
                                 quad->flash};
    if (quad->alignment == SC_QUAD_DECAL_TRIANGLE) instance.uvs = quad->uvs;
    SC_PUSH(*quads,
            (sc_listed_quad){instance, material_of(assets, &quad->style), quad->owner.index, quad->view});
}
