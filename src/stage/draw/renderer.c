// The renderer's frame: the order of passes for each view.
#include "stage/draw/renderer.h"

#include "stage/draw/lighting.h"

void sc_renderer_start(sc_renderer *renderer, sc_gfx *gfx, const sc_shader *const *shaders) {
    *renderer = (sc_renderer){
        .gfx = gfx,
        .look =
            {.bloom = 1, .anti_aliasing = true, .shadows = true, .tone_mapping = true, .shadow_distance = 80},
        .objects.deformations.format = SC_GFX_RGBA32F,
        .lamps = {.table.format = SC_GFX_RGBA32F, .clusters.format = SC_GFX_R32F},
    };
    sc_pipelines_build(&renderer->pipelines, gfx, shaders);
    sc_gpu_assets_start(&renderer->assets, gfx, &renderer->pipelines);
}

void sc_renderer_release(sc_renderer *renderer) {
    sc_pipelines_release(&renderer->pipelines);
    sc_gpu_assets_release(&renderer->assets);
    sc_interpolator_release(&renderer->interpolator);
    sc_objects_release(&renderer->objects, renderer->gfx);
    sc_glyphs_release(&renderer->glyphs);
    sc_canvas_release(&renderer->canvas);
    sc_lamps_release(&renderer->lamps, renderer->gfx);
    sc_batches_release(&renderer->batches);
    SC_RELEASE(renderer->views);
    SC_RELEASE(renderer->viewmodels);
    SC_RELEASE(renderer->lights);
    SC_RELEASE(renderer->quads);
    SC_RELEASE(renderer->lines);
    SC_RELEASE(renderer->lines_on_top);
}

void sc_renderer_change_world(sc_renderer *renderer, sc_world *world) {
    renderer->world = world;
    renderer->daylight = sc_needs_daylight(world);
    sc_gpu_assets_change_library(&renderer->assets, world);
    sc_glyphs_clear(&renderer->glyphs);
    sc_renderer_rewind(renderer, world);
}

void sc_renderer_rewind(sc_renderer *renderer, sc_world *world) {
    sc_interpolator_release(&renderer->interpolator);
    sc_objects_release(&renderer->objects, renderer->gfx);
    renderer->change_mark = 0;
    sc_renderer_follow(renderer, world);
}

static void follow_objects(sc_renderer *renderer, sc_world *world) {
    sc_objects_follow(&renderer->objects, &renderer->interpolator, &renderer->assets, world,
                      renderer->change_mark);
    renderer->change_mark = sc_take_change_mark(world);
}

void sc_renderer_follow(sc_renderer *renderer, sc_world *world) {
    sc_interpolator_follow(&renderer->interpolator, world, renderer->change_mark);
    follow_objects(renderer, world);
}

void sc_renderer_correct(sc_renderer *renderer, sc_world *world) {
    sc_interpolator_correct(&renderer->interpolator, world, renderer->change_mark);
    follow_objects(renderer, world);
}

void sc_renderer_begin_frame(sc_renderer *renderer, float fraction) {
    renderer->frame++;
    renderer->views.count = renderer->viewmodels.count = renderer->lights.count = renderer->quads.count = 0;
    renderer->lines.count = renderer->lines_on_top.count = 0;
    sc_canvas_clear(&renderer->canvas);
    if (renderer->glyphs.full) sc_glyphs_clear(&renderer->glyphs);
    sc_interpolator_begin_frame(&renderer->interpolator, fraction);
    sc_objects_begin_frame(&renderer->objects, &renderer->interpolator, renderer->world);
}

static uint32_t edge_at(float share, uint32_t size) {
    return (uint32_t)sc_round(sc_clamp(share, 0, 1) * (float)size);
}

sc_gfx_rect sc_area_rect(sc_area area, uint32_t width, uint32_t height) {
    if (area.width == 0 && area.height == 0) return (sc_gfx_rect){0, 0, width, height};
    uint32_t left = edge_at(area.x, width), right = edge_at(area.x + area.width, width);
    uint32_t top = edge_at(area.y, height), bottom = edge_at(area.y + area.height, height);
    return (sc_gfx_rect){left, top, SC_MAX(left, right) - left, SC_MAX(top, bottom) - top};
}

static sc_view_uniforms describe_projection(const sc_projection *projection, float seconds) {
    return (sc_view_uniforms){
        .to_clip = sc_projection_matrix(projection, projection->eye),
        .eye = projection->eye,
        .seconds = seconds,
        .right = projection->right,
        .spread_x = projection->spread.x,
        .up = projection->up,
        .spread_y = projection->spread.y,
        .forward = projection->forward,
        .orthographic = projection->orthographic,
    };
}

static void draw_plain(const sc_draw_context *context, sc_scene_pipeline pipeline, sc_gfx_slice vertices,
                       uint32_t count) {
    sc_gfx_draw(context->gfx, &(sc_gfx_draw_call){.pipeline = pipeline.by_sampling[context->multisampled],
                                                  .vertices = {vertices},
                                                  .uniforms = {context->call.uniforms[SC_VIEW_UNIFORMS]},
                                                  .count = count,
                                                  .instances = 1});
}

static void draw_lines(const sc_draw_context *context, sc_scene_pipeline pipeline, const sc_lines *lines) {
    if (!lines->count) return;
    draw_plain(context, pipeline,
               sc_gfx_stream(context->gfx, lines->items, lines->count * sizeof(sc_line_end)), lines->count);
}

static void draw_view(sc_renderer *renderer, sc_draw_context context, const sc_view *view, bool is_first,
                      float seconds) {
    sc_gfx *gfx = renderer->gfx;
    sc_batches *batches = &renderer->batches;
    const sc_objects *objects = &renderer->objects;
    sc_gfx_rect rect = sc_area_rect(view->area, renderer->targets.width, renderer->targets.height);
    sc_projection projection =
        sc_projection_on_screen(view, (float)rect.width / (float)rect.height,
                                (float)renderer->targets.width / (float)renderer->targets.height);

    sc_view_uniforms uniforms = describe_projection(&projection, seconds);
    sc_describe_sky(&uniforms, renderer->world, &renderer->lamps.sun, renderer->daylight);
    sc_lamps_cull(&renderer->lamps, &projection);
    if (renderer->look.shadows) {
        sc_shadows_plan(&renderer->shadows, &uniforms, &renderer->lamps, view->focus,
                        renderer->look.shadow_distance);
        sc_batches_hide(batches, objects, renderer->world, SC_NO_ENTITY); // a player sees their own shadow
        sc_shadows_draw(&renderer->shadows, context, batches, objects);
    } else {
        uniforms.sun_shadows = 0;
    }
    sc_lamps_bind(&renderer->lamps, &projection, &context);
    context.call.uniforms[SC_VIEW_UNIFORMS] = sc_gfx_stream(gfx, &uniforms, sizeof uniforms);
    context.call.textures[SC_SHADOW_ATLAS] =
        (sc_gfx_binding){.texture = renderer->shadows.atlas, .filter = SC_GFX_COMPARE};

    bool is_last = view == &renderer->views.items[renderer->views.count - 1];
    sc_gfx_pass pass = sc_render_targets_pass(&renderer->targets, is_first, is_last);
    sc_gfx_begin_pass(gfx, &pass);
    sc_gfx_set_viewport(gfx, rect);
    sc_batches_hide(batches, objects, renderer->world, view->hidden);
    SC_ITEMS(viewmodel, renderer->viewmodels) {
        if (sc_same(viewmodel->holder, view->hidden))
            sc_batches_show(batches, objects, renderer->world, viewmodel->entity);
    }
    sc_draw_solid_objects(batches, &context, objects, &projection);
    draw_plain(&context, renderer->pipelines.sky, (sc_gfx_slice){0}, 3);
    sc_draw_ordered(batches, &context, objects, &renderer->quads, &projection);
    draw_lines(&context, renderer->pipelines.lines, &renderer->lines);
    draw_lines(&context, renderer->pipelines.lines_on_top, &renderer->lines_on_top);
    sc_gfx_end_pass(gfx);
}

static void draw_views(sc_renderer *renderer, float seconds) {
    sc_render_targets *targets = &renderer->targets;
    sc_draw_context context = {
        .gfx = renderer->gfx,
        .pipelines = &renderer->pipelines,
        .frame = renderer->frame,
        .multisampled = targets->format.multisampled,
        .unfiltered = renderer->look.pixel_height != 0,
    };
    context.call.textures[SC_DEFORMATION_TABLE] = sc_objects_finish_frame(&renderer->objects, renderer->gfx);
    sc_lamps_gather(&renderer->lamps, renderer->world, &renderer->interpolator, &renderer->objects);
    SC_ITEMS(loose, renderer->lights) sc_lamps_add(&renderer->lamps, &loose->light, loose->pose);

    uint32_t drawn = 0;
    SC_ITEMS(view, renderer->views) {
        sc_gfx_rect rect = sc_area_rect(view->area, targets->width, targets->height);
        if (rect.width && rect.height) draw_view(renderer, context, view, drawn++ == 0, seconds);
    }
    if (drawn) return;
    sc_gfx_begin_pass(renderer->gfx, &(sc_gfx_pass){.color = targets->picture});
    sc_gfx_end_pass(renderer->gfx);
}

void sc_renderer_draw(sc_renderer *renderer, uint32_t width, uint32_t height, float seconds) {
    sc_gfx *gfx = renderer->gfx;
    if (!width || !height) {
        sc_gfx_end_frame(gfx, (sc_gfx_texture){0});
        return;
    }
    sc_render_targets_fit(&renderer->targets, gfx, width, height, &renderer->look);
    sc_shadows_fit(&renderer->shadows, gfx, renderer->look.shadows ? renderer->targets.height : 0);
    draw_views(renderer, seconds);

    sc_post_process(&renderer->targets, gfx, &renderer->pipelines, &renderer->look);
    sc_canvas_draw(&renderer->canvas, gfx, &renderer->pipelines, sc_v2((float)width, (float)height));
    sc_gfx_end_pass(gfx);
    sc_gfx_end_frame(gfx, renderer->targets.screen);
}
