// The renderer's frame: the order of passes for each view.
#include "stage/draw/renderer.h"

#include "stage/draw/water.h"

// What the lowest qualities, which have no anti-aliasing, and the others spend on lamps' shadows.
enum { FEW_MOVING_MAPS = 1, MOVING_MAPS = 4, FEW_SHADOW_TAPS = 1, SHADOW_TAPS = 4 };

void sc_renderer_start(sc_renderer *renderer, sc_gfx *gfx, const sc_shader *const *shaders) {
    *renderer = (sc_renderer){
        .gfx = gfx,
        .look = {.bloom = 1,
                 .anti_aliasing = true,
                 .shadows = true,
                 .tone_mapping = true,
                 .shadow_distance = 80,
                 .bounced_light = true,
                 .ambient_occlusion = true},
        .objects.deformations.format = SC_GFX_RGBA32F,
        .lamps = {.table.format = SC_GFX_RGBA32F},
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
    sc_fixtures_release(&renderer->fixtures);
    sc_lamp_shadows_release(&renderer->lamp_shadows, renderer->gfx);
    sc_indirect_release(&renderer->indirect, renderer->gfx);
    sc_panorama_release(&renderer->panorama);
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
    sc_fixtures_release(&renderer->fixtures);
    sc_indirect_change_world(&renderer->indirect);
    sc_panorama_release(&renderer->panorama);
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
    renderer->interpolator.fraction = fraction;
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

static sc_color opaque(sc_vec3 light) { return (sc_color){light.x, light.y, light.z, 1}; }

static void describe_sky(sc_view_uniforms *view, const sc_sky *sky) {
    view->to_sun = sc_negated(sky->sun.direction);
    view->sun_light = sky->sun.light;
    view->headlight = sky->headlight;
    view->ambient_above = opaque(sky->ambient.above);
    view->ambient_below = opaque(sky->ambient.below);
    view->sky_above = opaque(sky->light.above);
    view->sky_below = opaque(sky->light.below);
    view->zenith = opaque(sky->zenith);
    view->zenith.a = !sky->is_own;
    view->sky_tint = sky->tint;
    view->sky_peak = sky->panorama ? sky->panorama->peak : 1;
    view->horizon = opaque(sky->horizon);
    view->ground = opaque(sky->ground);
    view->fog_color = sky->fog_color;
    view->fog = sky->fog;
}

static void draw_plain(const sc_draw_context *context, sc_scene_pipeline pipeline, sc_gfx_slice vertices,
                       uint32_t count) {
    sc_gfx_draw(context->gfx, &(sc_gfx_draw_call){.pipeline = pipeline.by_sampling[context->multisampled],
                                                  .vertices = {vertices},
                                                  .uniforms = {context->call.uniforms[SC_VIEW_UNIFORMS]},
                                                  .count = count,
                                                  .instances = 1});
}

static void draw_sky(sc_renderer *renderer, const sc_draw_context *context) {
    const sc_panorama *panorama = renderer->sky.panorama;
    if (!panorama) {
        draw_plain(context, renderer->pipelines.sky, (sc_gfx_slice){0}, 3);
        return;
    }
    sc_gfx_texture texture = sc_gpu_image_of(&renderer->assets, panorama->image, true)->texture;
    sc_gfx_draw(context->gfx, &(sc_gfx_draw_call){
                                  .pipeline = renderer->pipelines.panorama.by_sampling[context->multisampled],
                                  .uniforms = {context->call.uniforms[SC_VIEW_UNIFORMS]},
                                  .textures = {{.texture = texture, .wrap_u = SC_GFX_REPEAT}},
                                  .count = 3,
                                  .instances = 1});
}

static void draw_lines(const sc_draw_context *context, sc_scene_pipeline pipeline, const sc_lines *lines) {
    if (!lines->count) return;
    draw_plain(context, pipeline,
               sc_gfx_stream(context->gfx, lines->items, lines->count * sizeof(sc_line_end)), lines->count);
}

// ---- Light

static bool is_frugal(const sc_renderer *renderer) { return renderer->targets.forbids_multisampling; }
static bool is_hasty(sc_frame_times times) { return times.light_seconds >= SC_HUGE; }

static bool has_reflections(const sc_renderer *renderer) {
    return renderer->look.bounced_light && renderer->assets.has_shiny_material && !is_frugal(renderer);
}

static sc_projection projection_in(const sc_renderer *renderer, const sc_view *view, sc_gfx_rect rect) {
    return sc_projection_on_screen(view, (float)rect.width / (float)rect.height,
                                   (float)renderer->targets.width / (float)renderer->targets.height);
}

static sc_shadow_casters casters_of(sc_renderer *renderer, sc_draw_context context) {
    context.pass = SC_SHADOW_PASS;
    return (sc_shadow_casters){context, &renderer->batches, &renderer->objects, &renderer->fixtures,
                               renderer->world};
}

// Chooses the lamps that shadow what moves, for all views together.
static void prepare_lamp_shadows(sc_renderer *renderer, sc_draw_context context, sc_frame_times times) {
    sc_shadow_casters casters = casters_of(renderer, context);
    bool is_new = !renderer->lamp_shadows.atlas.id;
    sc_lamp_shadows_begin_frame(&renderer->lamp_shadows, &casters, &renderer->lamps);
    uint32_t count = is_frugal(renderer) ? FEW_MOVING_MAPS : MOVING_MAPS;
    SC_ITEMS(view, renderer->views) {
        sc_gfx_rect rect = sc_area_rect(view->area, renderer->targets.width, renderer->targets.height);
        if (!rect.width || !rect.height) continue;
        sc_projection projection = projection_in(renderer, view, rect);
        sc_lamps_cull(&renderer->lamps, &projection);
        sc_choose_moving_maps(&renderer->lamp_shadows, &casters, &renderer->lamps, &projection, view->focus,
                              SC_MAX(count / renderer->views.count, 1));
    }
    sc_fade_moving_maps(&renderer->lamp_shadows, renderer->frame,
                        is_new || is_hasty(times) ? SC_HUGE : times.seconds);
}

static void prepare_light(sc_renderer *renderer, sc_draw_context context, sc_frame_times times) {
    const sc_look *look = &renderer->look;
    sc_lamps *lamps = &renderer->lamps;
    sc_lamps_gather(lamps, renderer->world, &renderer->interpolator, &renderer->objects, look->shadows);
    for (uint32_t i = 0; i < renderer->lights.count; i++) {
        const struct sc_frame_light *loose = &renderer->lights.items[i];
        sc_lamps_add(lamps, &loose->light, loose->pose, SC_LOOSE_LAMP + i, SC_NO_ENTITY);
    }
    renderer->sky = sc_sky_of(renderer->world, &lamps->sun, renderer->daylight, &renderer->panorama);
    sc_gpu_image_of(&renderer->assets, renderer->panorama.image, true); // loaded between passes
    if (!look->shadows || !(look->shadow_distance > 0)) renderer->sky.sun_shadows = 0;
    uint32_t rows = look->shadows ? renderer->targets.height / (is_frugal(renderer) ? 2 : 1) : 0;
    sc_shadows_fit(&renderer->shadows, renderer->gfx, rows, renderer->sky.sun_shadows > 0);

    if (!renderer->fixtures.has_started) {
        sc_lamp_shadows_release(&renderer->lamp_shadows, renderer->gfx);
        renderer->indirect.meshes_changed = true;
    }
    if (look->shadows || look->bounced_light) {
        sc_fixtures_update(&renderer->fixtures, renderer->world, &renderer->interpolator, &renderer->objects,
                           times.seconds, is_hasty(times));
    } else {
        sc_fixtures_release(&renderer->fixtures);
    }
    if (look->shadows) {
        prepare_lamp_shadows(renderer, context, times);
    } else {
        sc_lamp_shadows_release(&renderer->lamp_shadows, renderer->gfx);
    }
    if (!look->bounced_light) sc_indirect_change_world(&renderer->indirect);
    if (!look->bounced_light) return;

    sc_vec3 focus = sc_splat(0);
    if (renderer->views.count) {
        const sc_view *view = renderer->views.items;
        sc_vec3 forward = sc_projection_of_view(view, 1).forward;
        focus = sc_along(view->position, forward, sc_max(view->focus - 1, 0)); // short of what is watched
    }
    sc_indirect_update(&renderer->indirect, renderer->gfx,
                       &(sc_indirect_frame){renderer->world, &renderer->fixtures, renderer->daylight,
                                            has_reflections(renderer), focus, times.seconds,
                                            times.light_seconds});
}

static void draw_shadows(sc_renderer *renderer, sc_draw_context *context, const sc_view *view,
                         sc_view_uniforms *uniforms, sc_frame_times times) {
    const sc_shadows *shadows = &renderer->shadows;
    sc_lamp_shadows *of_lamps = &renderer->lamp_shadows;
    context->call.textures[SC_SHADOW_ATLAS] =
        (sc_gfx_binding){.texture = shadows->atlas, .filter = SC_GFX_COMPARE};
    context->call.textures[SC_FIXED_SHADOW_ATLAS] = (sc_gfx_binding){
        .texture = renderer->look.shadows ? of_lamps->atlas : shadows->atlas, .filter = SC_GFX_COMPARE};
    if (!renderer->look.shadows) return;

    uniforms->sun_shadows = renderer->sky.sun_shadows;
    uniforms->shadow_texel = (sc_vec4){(shadows->has_cascades ? 0.5f : 1) / (float)shadows->side, 0,
                                       1 / (float)of_lamps->width, 1 / (float)of_lamps->height};
    sc_shadow_casters casters = casters_of(renderer, *context);
    sc_draw_fixed_maps(of_lamps, &casters, &renderer->lamps, is_hasty(times));
    if (!shadows->has_cascades && !sc_has_moving_maps(of_lamps)) return;
    sc_gfx_begin_pass(renderer->gfx, &(sc_gfx_pass){.depth = shadows->atlas});
    if (shadows->has_cascades)
        sc_draw_cascades(shadows, &casters, uniforms, view->focus, renderer->look.shadow_distance);
    sc_draw_moving_maps(of_lamps, &casters, &renderer->lamps, shadows->side);
    sc_gfx_end_pass(renderer->gfx);
}

static void draw_occlusion(sc_renderer *renderer, sc_draw_context *context, const sc_projection *projection,
                           sc_gfx_rect rect, bool needs_depth, sc_view_uniforms *uniforms) {
    sc_occlusion *occlusion = &renderer->occlusion;
    context->call.textures[SC_SCREEN_OCCLUSION] =
        (sc_gfx_binding){.texture = renderer->assets.white, .filter = SC_GFX_NEAREST};
    bool occludes = renderer->look.ambient_occlusion && !is_frugal(renderer);
    if (!occludes && !needs_depth) return;
    sc_occlusion_fit(occlusion, renderer->gfx, renderer->targets.width, renderer->targets.height);
    sc_occlusion_draw_depth(occlusion, *context, &renderer->batches, &renderer->objects, projection, rect);
    context->scene_depth = (sc_gfx_binding){.texture = occlusion->depth, .filter = SC_GFX_NEAREST};
    if (!occludes) return;
    sc_occlusion_draw(occlusion, *context, projection, rect);
    context->call.textures[SC_SCREEN_OCCLUSION] = (sc_gfx_binding){.texture = occlusion->smooth};
    uniforms->occlusion_texel =
        (sc_vec4){0.5f / (float)occlusion->width, 0.5f / (float)occlusion->height, 0, 0};
}

// The probes cannot be read while they are refreshed, so the last answer stands until then.
static sc_vec3 underwater_light(sc_renderer *renderer, sc_vec3 eye) {
    const sc_bounce *bounce = &renderer->indirect.bounce;
    if (!bounce->has_world) return sc_plus(renderer->sky.ambient.above, renderer->sky.light.above);
    if (bounce->phase != SC_BOUNCE_IDLE) return renderer->underwater_light;
    const sc_brick *brick;
    const sc_light_hit here = {.point = eye, .normal = SC_UP};
    sc_vec3 light = sc_indirect_light_at(&bounce->field, &bounce->scene, &here, SC_UP, &brick);
    return renderer->underwater_light = sc_scaled(light, 2); // about as much again comes straight from lamps
}

// ---- Views

static void draw_view(sc_renderer *renderer, sc_draw_context context, const sc_view *view, bool is_first,
                      sc_frame_times times) {
    sc_gfx *gfx = renderer->gfx;
    sc_batches *batches = &renderer->batches;
    const sc_objects *objects = &renderer->objects;
    sc_gfx_rect rect = sc_area_rect(view->area, renderer->targets.width, renderer->targets.height);
    sc_projection projection = projection_in(renderer, view, rect);

    sc_view_uniforms uniforms = describe_projection(&projection, times.clock);
    describe_sky(&uniforms, &renderer->sky);
    sc_lamps_cull(&renderer->lamps, &projection);
    draw_shadows(renderer, &context, view, &uniforms, times);
    sc_lamps_bind(&renderer->lamps, &projection, is_frugal(renderer) ? FEW_SHADOW_TAPS : SHADOW_TAPS,
                  &context);
    sc_indirect_bind(&renderer->indirect, has_reflections(renderer), renderer->assets.white, &uniforms,
                     &context);

    sc_batches_hide(batches, objects, renderer->world, view->hidden);
    SC_ITEMS(viewmodel, renderer->viewmodels) {
        if (sc_same(viewmodel->holder, view->hidden))
            sc_batches_show(batches, objects, renderer->world, viewmodel->entity);
    }
    sc_water_view water = sc_look_for_water(renderer->world, objects, &projection);
    draw_occlusion(renderer, &context, &projection, rect, water.sees_water, &uniforms);
    if (context.multisampled && !projection.orthographic) // half a pixel, as an angle
        uniforms.occlusion_texel.z = projection.spread.y / (float)rect.height;
    context.call.uniforms[SC_VIEW_UNIFORMS] = sc_gfx_stream(gfx, &uniforms, sizeof uniforms);

    bool is_last = view == &renderer->views.items[renderer->views.count - 1];
    sc_gfx_pass pass = sc_render_targets_pass(&renderer->targets, is_first, is_last);
    sc_gfx_begin_pass(gfx, &pass);
    sc_gfx_set_viewport(gfx, rect);
    sc_draw_solid_objects(batches, &context, objects, &projection);
    draw_sky(renderer, &context);
    context.view = (uint32_t)(view - renderer->views.items) + 1;
    sc_draw_ordered(batches, &context, objects, &renderer->quads, &projection);
    if (water.around) sc_draw_underwater(&water, &context, underwater_light(renderer, projection.eye));
    draw_lines(&context, renderer->pipelines.lines, &renderer->lines);
    draw_lines(&context, renderer->pipelines.lines_on_top, &renderer->lines_on_top);
    sc_gfx_end_pass(gfx);
}

static void draw_views(sc_renderer *renderer, sc_frame_times times) {
    sc_render_targets *targets = &renderer->targets;
    sc_draw_context context = {
        .gfx = renderer->gfx,
        .pipelines = &renderer->pipelines,
        .frame = renderer->frame,
        .multisampled = targets->format.multisampled,
        .unfiltered = renderer->look.pixel_height != 0,
    };
    context.call.textures[SC_DEFORMATION_TABLE] = sc_objects_finish_frame(&renderer->objects, renderer->gfx);
    prepare_light(renderer, context, times);

    uint32_t drawn = 0;
    SC_ITEMS(view, renderer->views) {
        sc_gfx_rect rect = sc_area_rect(view->area, targets->width, targets->height);
        if (rect.width && rect.height) draw_view(renderer, context, view, drawn++ == 0, times);
    }
    if (drawn) return;
    sc_gfx_begin_pass(renderer->gfx, &(sc_gfx_pass){.color = targets->picture});
    sc_gfx_end_pass(renderer->gfx);
}

void sc_renderer_draw(sc_renderer *renderer, uint32_t width, uint32_t height, sc_frame_times times) {
    sc_gfx *gfx = renderer->gfx;
    if (!width || !height) {
        sc_fixtures_release(&renderer->fixtures); // it misses this frame's changes, so it starts again
        sc_gfx_end_frame(gfx, (sc_gfx_texture){0});
        return;
    }
    sc_render_targets_fit(&renderer->targets, gfx, width, height, &renderer->look);
    draw_views(renderer, times);

    sc_post_process(&renderer->targets, gfx, &renderer->pipelines, &renderer->look);
    sc_canvas_draw(&renderer->canvas, gfx, &renderer->pipelines, sc_v2((float)width, (float)height));
    sc_gfx_end_pass(gfx);
    sc_gfx_end_frame(gfx, renderer->targets.screen);
}
