// Makes the materials of water, finds the water that a view sees or is in, and draws the tint of the latter.
#include "stage/draw/water.h"

#include "physics/water.h"
#include "stage/light/sources.h"

static const sc_vec3 USUAL_COLOR = {0.04f, 0.33f, 0.42f}; // for water with no material, or a grey one
static const float GREY = 0.9f; // a colour's least channel over its greatest, above which it is grey
static const float SCATTERED_SHARE = 0.4f; // of its colour, which deep water shows

// Extinction per metre: of black water and of the brightest, and what is added in a channel that its colour
// lacks.
static const float MURKIEST = 0.6f, CLEAREST = 0.08f, ABSORBED = 0.5f;

static bool has_own_look(const sc_gpu_assets *assets, const sc_gpu_material *material) {
    return material->glows || material->uniforms.mappings[SC_COLOR_MAP].present != 0 ||
           material->uniforms.shading == SC_SHADING_UNLIT || material->blended != &assets->pipelines->cutout;
}

sc_gpu_material *sc_water_material_of(sc_gpu_assets *assets, sc_asset material) {
    const sc_gpu_material *own = sc_gpu_material_of(assets, material);
    if (has_own_look(assets, own)) return NULL;
    sc_gpu_material *water = sc_gpu_assets_find(assets, material, SC_LOADED_WATER);
    if (water) return water;

    sc_vec3 color = sc_vec3_max(sc_rgb(own->uniforms.color), sc_splat(1e-3f));
    if (sc_min(color.x, sc_min(color.y, color.z)) > GREY * sc_peak_of(color)) color = USUAL_COLOR;
    float peak = sc_peak_of(color), murk = sc_lerp(MURKIEST, CLEAREST, sc_sqrt(sc_min(peak, 1)));
    sc_vec3 deep = sc_scaled(color, SCATTERED_SHARE);
    sc_material surface = sc_plain_material((sc_color){deep.x, deep.y, deep.z, 1});
    surface.roughness = 0;
    surface.transmission = 1;
    surface.double_sided = true;

    water = sc_gpu_assets_add(assets, material, SC_LOADED_WATER, sizeof *water);
    sc_fill_gpu_material(assets, water, &surface);
    water->uniforms.extinction = sc_along(sc_splat(murk + ABSORBED), color, -ABSORBED / peak);
    water->blended = &assets->pipelines->water;
    water->filter = &assets->pipelines->water_filter;
    water->is_water = true;
    return water;
}

// NULL unless the entity is drawn as water in this frame.
static const sc_gpu_material *water_of(const sc_objects *objects, sc_entity entity) {
    if (entity.index >= sc_entity_objects(objects) || !sc_object_is_drawn(objects, entity.index)) return NULL;
    const sc_gpu_material *material = objects->kinds.items[objects->all.items[entity.index].kind].material;
    return material && material->is_water ? material : NULL;
}

sc_water_view sc_look_for_water(const sc_world *world, const sc_objects *objects,
                                const sc_projection *projection) {
    sc_water_view view = {0};
    if (sc_count(world, &sc_water_type) == 0) return view;
    sc_frustum frustum = sc_projection_frustum(projection);
    SC_EACH(world, entity, &sc_water_type) {
        view.sees_water |= water_of(objects, entity) &&
                           sc_frustum_touches(&frustum, objects->all.items[entity.index].bounds);
    }
    if (projection->orthographic || !sc_vec3_is_finite(projection->eye)) return view;
    sc_water_column column =
        sc_find_water(world, projection->eye, 0, (sc_layer_filter){SC_ALL_LAYERS, SC_ALL_LAYERS});
    view.around = column.entity.generation ? water_of(objects, column.entity) : NULL;
    view.depth = column.surface - projection->eye.z;
    view.sees_water |= view.around != NULL;
    return view;
}

void sc_draw_underwater(const sc_water_view *view, const sc_draw_context *context, sc_vec3 light) {
    const sc_material_uniforms *water = &view->around->uniforms;
    const struct { // shaders/underwater.frag
        sc_vec3 extinction;
        float depth;
        sc_vec3 scattered;
        float unused;
    } uniforms = {water->extinction, view->depth, sc_times(sc_rgb(water->color), light), 0};
    sc_gfx_draw_call call = {
        .pipeline = context->pipelines->underwater_filter.by_sampling[context->multisampled],
        .uniforms = {context->call.uniforms[SC_VIEW_UNIFORMS],
                     sc_gfx_stream(context->gfx, &uniforms, sizeof uniforms)},
        .textures = {context->scene_depth},
        .count = 3,
        .instances = 1,
    };
    sc_gfx_draw(context->gfx, &call);
    call.pipeline = context->pipelines->underwater.by_sampling[context->multisampled];
    sc_gfx_draw(context->gfx, &call);
}
