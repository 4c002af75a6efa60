// The vertex layouts and render states of all pipelines.
#include "stage/draw/pipelines.h"

#include "stage/draw/uniforms.h"

// From shaders/CMakeLists.txt.
extern const sc_shader sc_rigid_mesh_shader, sc_deformed_mesh_shader, sc_quad_shader;
extern const sc_shader sc_plain_surface_shader, sc_mapped_surface_shader, sc_cutout_surface_shader;
extern const sc_shader sc_solid_shadow_shader, sc_cutout_shadow_shader;
extern const sc_shader sc_screen_shader, sc_sky_shader, sc_bloom_shader, sc_post_process_shader;
extern const sc_shader sc_occlusion_shader, sc_occlusion_blur_shader;
extern const sc_shader sc_glass_filter_shader, sc_water_filter_shader, sc_water_surface_shader;
extern const sc_shader sc_panorama_shader, sc_underwater_filter_shader, sc_underwater_shader;
extern const sc_shader sc_line_vertex_shader, sc_line_fragment_shader;
extern const sc_shader sc_canvas_vertex_shader, sc_canvas_fragment_shader;

static const sc_gfx_pipeline_desc rigid_mesh = {
    .vertex = &sc_rigid_mesh_shader,
    .slots = {[SC_VERTEX_SLOT] = {sizeof(sc_vertex), false},
              [SC_INSTANCE_SLOT] = {sizeof(sc_mesh_instance), true}},
    .attributes = {{SC_GFX_FLOAT3, SC_VERTEX_SLOT, offsetof(sc_vertex, position)},
                   {SC_GFX_SNORM16X4, SC_VERTEX_SLOT, offsetof(sc_vertex, normal)},
                   {SC_GFX_SNORM16X4, SC_VERTEX_SLOT, offsetof(sc_vertex, tangent)},
                   {SC_GFX_FLOAT4, SC_VERTEX_SLOT, offsetof(sc_vertex, uvs)},
                   {SC_GFX_UNORM16X4, SC_VERTEX_SLOT, offsetof(sc_vertex, color)},
                   {SC_GFX_FLOAT3, SC_INSTANCE_SLOT, offsetof(sc_mesh_instance, placement.position)},
                   {SC_GFX_FLOAT4, SC_INSTANCE_SLOT, offsetof(sc_mesh_instance, placement.rotation)},
                   {SC_GFX_FLOAT4, SC_INSTANCE_SLOT, offsetof(sc_mesh_instance, placement.scale)},
                   {SC_GFX_UNORM16X4, SC_INSTANCE_SLOT, offsetof(sc_mesh_instance, tint)},
                   {SC_GFX_UNORM16X4, SC_INSTANCE_SLOT, offsetof(sc_mesh_instance, flash)}},
};

static const sc_gfx_pipeline_desc quads = {
    .vertex = &sc_quad_shader,
    .slots = {{sizeof(sc_quad_instance), true}},
    .attributes = {{SC_GFX_FLOAT4, 0, offsetof(sc_quad_instance, center)},
                   {SC_GFX_FLOAT3, 0, offsetof(sc_quad_instance, right)},
                   {SC_GFX_FLOAT3, 0, offsetof(sc_quad_instance, up)},
                   {SC_GFX_FLOAT4, 0, offsetof(sc_quad_instance, uvs)},
                   {SC_GFX_FLOAT4, 0, offsetof(sc_quad_instance, color)},
                   {SC_GFX_FLOAT4, 0, offsetof(sc_quad_instance, flash)}},
};

static const sc_gfx_pipeline_desc lines = {
    .vertex = &sc_line_vertex_shader,
    .fragment = &sc_line_fragment_shader,
    .slots = {{sizeof(sc_line_end), false}},
    .attributes = {{SC_GFX_FLOAT3, 0, offsetof(sc_line_end, position)},
                   {SC_GFX_FLOAT4, 0, offsetof(sc_line_end, color)}},
    .topology = SC_GFX_LINES,
    .blend = true,
};

static const sc_gfx_pipeline_desc canvas_rects = {
    .vertex = &sc_canvas_vertex_shader,
    .fragment = &sc_canvas_fragment_shader,
    .slots = {{sizeof(sc_canvas_instance), true}},
    .attributes = {{SC_GFX_FLOAT4, 0, offsetof(sc_canvas_instance, corner)},
                   {SC_GFX_FLOAT4, 0, offsetof(sc_canvas_instance, uvs)},
                   {SC_GFX_FLOAT4, 0, offsetof(sc_canvas_instance, color)},
                   {SC_GFX_FLOAT3, 0, offsetof(sc_canvas_instance, angle)}},
    .blend = true,
    .color_format = SC_GFX_RGBA8,
};

static sc_gfx_pipeline_desc describe(sc_draw_geometry geometry, const sc_shader *fragment) {
    sc_gfx_pipeline_desc desc = geometry == SC_QUADS ? quads : rigid_mesh;
    desc.fragment = fragment;
    if (geometry == SC_DEFORMED_MESH) {
        desc.vertex = &sc_deformed_mesh_shader;
        desc.slots[SC_INFLUENCE_SLOT].stride = sizeof(sc_vertex_influence);
        desc.attributes[10] =
            (sc_gfx_attribute){SC_GFX_UNORM16X4, SC_INFLUENCE_SLOT, offsetof(sc_vertex_influence, joints)};
        desc.attributes[11] =
            (sc_gfx_attribute){SC_GFX_UNORM16X4, SC_INFLUENCE_SLOT, offsetof(sc_vertex_influence, weights)};
    }
    return desc;
}

static sc_scene_pipeline build_for_scene(sc_gfx *gfx, sc_gfx_pipeline_desc desc, sc_gfx_depth depth) {
    sc_scene_pipeline pipeline;
    desc.depth = depth;
    desc.has_depth = true;
    desc.color_format = SC_LIGHT_FORMAT;
    for (int multisampled = 0; multisampled < 2; multisampled++) {
        desc.multisampled = multisampled;
        pipeline.by_sampling[multisampled] = sc_gfx_create_pipeline(gfx, &desc);
    }
    return pipeline;
}

static void build_solid(sc_gfx *gfx, sc_pipeline_set *set, sc_draw_geometry geometry) {
    set->solid[geometry] = build_for_scene(gfx, describe(geometry, set->shader), SC_GFX_WRITE_DEPTH);
}

static void build_blended(sc_gfx *gfx, sc_pipeline_set *set, sc_draw_geometry geometry) {
    sc_gfx_pipeline_desc desc = describe(geometry, set->shader);
    desc.blend = true;
    set->blended[geometry] = build_for_scene(gfx, desc, SC_GFX_TEST_DEPTH);
}

static sc_pipeline_set build_for_meshes(sc_gfx *gfx, const sc_shader *shader, bool also_blended) {
    sc_pipeline_set set = {.shader = shader};
    for (sc_draw_geometry geometry = 0; geometry < SC_QUADS; geometry++) {
        build_solid(gfx, &set, geometry);
        if (also_blended) build_blended(gfx, &set, geometry);
    }
    return set;
}

static sc_gfx_pipeline build_shadow(sc_gfx *gfx, sc_draw_geometry geometry, const sc_shader *fragment) {
    sc_gfx_pipeline_desc desc = describe(geometry, fragment);
    desc.depth = SC_GFX_WRITE_DEPTH;
    desc.has_depth = true;
    return sc_gfx_create_pipeline(gfx, &desc);
}

static sc_gfx_pipeline build_filter(sc_gfx *gfx, const sc_shader *fragment, sc_gfx_format format,
                                    bool blend) {
    sc_gfx_pipeline_desc desc = {
        .vertex = &sc_screen_shader, .fragment = fragment, .blend = blend, .color_format = format};
    return sc_gfx_create_pipeline(gfx, &desc);
}

static sc_scene_pipeline build_multiplying(sc_gfx *gfx, sc_gfx_pipeline_desc desc, sc_gfx_depth depth) {
    desc.blend = desc.multiply = true;
    return build_for_scene(gfx, desc, depth);
}

static void build_glass_and_water(sc_pipelines *pipelines, sc_gfx *gfx) {
    for (sc_draw_geometry geometry = 0; geometry < SC_QUADS; geometry++) {
        pipelines->glass_filter.blended[geometry] =
            build_multiplying(gfx, describe(geometry, &sc_glass_filter_shader), SC_GFX_TEST_DEPTH);
    }
    pipelines->water_filter.blended[SC_RIGID_MESH] =
        build_multiplying(gfx, describe(SC_RIGID_MESH, &sc_water_filter_shader), SC_GFX_TEST_DEPTH);
    pipelines->water.shader = &sc_water_surface_shader;
    build_blended(gfx, &pipelines->water, SC_RIGID_MESH);

    sc_gfx_pipeline_desc screen = {&sc_screen_shader, &sc_underwater_shader, .blend = true};
    pipelines->underwater = build_for_scene(gfx, screen, SC_GFX_IGNORE_DEPTH);
    screen.fragment = &sc_underwater_filter_shader;
    pipelines->underwater_filter = build_multiplying(gfx, screen, SC_GFX_IGNORE_DEPTH);
}

void sc_pipelines_build(sc_pipelines *pipelines, sc_gfx *gfx, const sc_shader *const *shaders) {
    pipelines->plain = build_for_meshes(gfx, &sc_plain_surface_shader, false);
    pipelines->mapped = build_for_meshes(gfx, &sc_mapped_surface_shader, false);
    pipelines->cutout = build_for_meshes(gfx, &sc_cutout_surface_shader, true);
    build_blended(gfx, &pipelines->plain, SC_QUADS);
    build_solid(gfx, &pipelines->cutout, SC_QUADS);
    build_glass_and_water(pipelines, gfx);
    for (; shaders && *shaders; shaders++) SC_PUSH(pipelines->games, build_for_meshes(gfx, *shaders, true));

    for (sc_draw_geometry geometry = 0; geometry < SC_QUADS; geometry++) {
        pipelines->solid_shadow[geometry] = build_shadow(gfx, geometry, &sc_solid_shadow_shader);
        pipelines->cutout_shadow[geometry] = build_shadow(gfx, geometry, &sc_cutout_shadow_shader);
    }

    pipelines->clear_depth = sc_gfx_create_pipeline(
        gfx, &(sc_gfx_pipeline_desc){&sc_screen_shader, &sc_solid_shadow_shader,
                                     .depth = SC_GFX_REPLACE_DEPTH, .has_depth = true});
    pipelines->occlusion = build_filter(gfx, &sc_occlusion_shader, SC_GFX_RGBA8, false);
    pipelines->occlusion_blur = build_filter(gfx, &sc_occlusion_blur_shader, SC_GFX_RGBA8, false);

    sc_gfx_pipeline_desc sky = {.vertex = &sc_screen_shader, .fragment = &sc_sky_shader};
    pipelines->sky = build_for_scene(gfx, sky, SC_GFX_TEST_DEPTH);
    sky.fragment = &sc_panorama_shader;
    pipelines->panorama = build_for_scene(gfx, sky, SC_GFX_TEST_DEPTH);
    pipelines->lines = build_for_scene(gfx, lines, SC_GFX_TEST_DEPTH);
    pipelines->lines_on_top = build_for_scene(gfx, lines, SC_GFX_IGNORE_DEPTH);

    pipelines->bloom_downsample = build_filter(gfx, &sc_bloom_shader, SC_LIGHT_FORMAT, false);
    pipelines->bloom_upsample = build_filter(gfx, &sc_bloom_shader, SC_LIGHT_FORMAT, true);
    pipelines->post_process = build_filter(gfx, &sc_post_process_shader, SC_GFX_RGBA8, false);
    pipelines->canvas_rects = sc_gfx_create_pipeline(gfx, &canvas_rects);
}

void sc_pipelines_release(sc_pipelines *pipelines) { SC_RELEASE(pipelines->games); }
