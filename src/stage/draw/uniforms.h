// What the shaders read, laid out as they declare it (std140), and the slots that it is bound to.
#pragma once

#include "stage/draw/projection.h"

enum { SC_VIEW_UNIFORMS, SC_MATERIAL_UNIFORMS };

enum {
    SC_COLOR_MAP,
    SC_METALLIC_ROUGHNESS_MAP,
    SC_NORMAL_MAP,
    SC_OCCLUSION_MAP,
    SC_EMISSIVE_MAP,
    SC_MATERIAL_MAPS,

    SC_SHADOW_ATLAS = SC_MATERIAL_MAPS,
    SC_LAMP_TABLE,
    SC_FIXED_SHADOW_ATLAS,
    SC_DEFORMATION_TABLE,
    SC_MORPH_TABLE,
    SC_PROBE_TABLE,
    SC_SCREEN_OCCLUSION,
    SC_REFLECTION_MAP,
};

enum { SC_CASCADES = 3 };

// shaders/view.glsl. Positions are relative to the eye.
typedef struct sc_view_uniforms {
    sc_mat4 to_clip;
    sc_vec3 eye;
    float seconds;
    sc_vec3 right;
    float spread_x;
    sc_vec3 up;
    float spread_y;
    sc_vec3 forward;
    float orthographic;

    sc_vec3 to_sun;
    float headlight;
    sc_vec3 sun_light;
    float sun_shadows; // the share of the sun's light that shadows take away
    sc_color ambient_above, ambient_below;
    sc_color sky_above, sky_below;
    sc_color zenith, horizon, ground;
    sc_vec3 sky_tint;
    float sky_peak;
    sc_vec3 fog_color;
    float fog;

    sc_sphere cascades[SC_CASCADES];
    sc_mat4 to_shadow_map[SC_CASCADES];
    sc_vec4 shadow_texel;

    sc_vec3 probe_origin;
    float probe_spacing;
    sc_vec3 bricks;
    float brick_index_row;
    sc_vec3 reflection_center;
    float reflection_scale;
    sc_vec4 reflection_light[2];
    sc_vec4 occlusion_texel;
} sc_view_uniforms;

// shaders/material.glsl
typedef struct sc_material_uniforms {
    sc_color color;
    sc_vec3 emissive;
    float alpha_cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    float shading, blends, adds, squared;
    sc_vec3 extinction;
    float transmission;
    struct {
        sc_vec2 u_axis, v_axis, origin;
        float uv_set, present;
    } mappings[SC_MATERIAL_MAPS];
} sc_material_uniforms;

// shaders/mesh.vert
typedef struct sc_vertex {
    sc_vec3 position;
    int16_t normal[4], tangent[4];
    sc_vec2 uvs[2];
    uint16_t color[4];
} sc_vertex;

typedef struct sc_vertex_influence {
    uint16_t joints[4], weights[4];
} sc_vertex_influence;

typedef struct sc_placement {
    sc_vec3 position;
    sc_quat rotation;
    sc_vec3 scale;
} sc_placement;

// A tint's colour is kept as a share of this, which divides UINT16_MAX, so that 1 stays exactly 1.
enum { SC_BRIGHTEST_TINT = 5 };

typedef struct sc_mesh_instance {
    sc_placement placement;
    float deformation; // the instance's first texel in the deformation table
    uint16_t tint[4], flash[4];
} sc_mesh_instance;

enum { SC_VERTEX_SLOT, SC_INSTANCE_SLOT, SC_INFLUENCE_SLOT };

// shaders/quad.vert
typedef struct sc_quad_instance {
    sc_vec3 center;
    float alignment;
    sc_vec3 right, up;
    sc_vec4 uvs;
    sc_color color, flash;
} sc_quad_instance;

// shaders/line.vert
typedef struct sc_line_end {
    sc_vec3 position;
    sc_color color;
} sc_line_end;

// shaders/canvas.vert
typedef struct sc_canvas_instance {
    sc_vec2 corner, size;
    sc_vec4 uvs;
    sc_color color;
    float angle, radius, outline;
} sc_canvas_instance;

static inline uint16_t sc_unorm16(float value) {
    return (uint16_t)(sc_clamp(value, 0, 1) * UINT16_MAX + 0.5f);
}

static inline void sc_pack_color(uint16_t packed[4], sc_color color) {
    packed[0] = sc_unorm16(color.r);
    packed[1] = sc_unorm16(color.g);
    packed[2] = sc_unorm16(color.b);
    packed[3] = sc_unorm16(color.a);
}

static inline sc_color sc_unpack_color(const uint16_t packed[4]) {
    const float most = UINT16_MAX;
    return (sc_color){packed[0] / most, packed[1] / most, packed[2] / most, packed[3] / most};
}

static inline sc_vec3 sc_rgb(sc_color color) { return sc_v3(color.r, color.g, color.b); }
