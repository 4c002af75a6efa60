// Meshes, and the materials and images that cover them. Meanings are those of glTF 2.0.
//
//     sc_material red = sc_plain_material((sc_color){1, 0, 0, 1});
//     sc_library_add_sphere(library, "ball", sc_library_add_material(library, "red", &red));
#pragma once

#include <scoria/base.h>

// It has `pixels`, or the bytes of a PNG, JPEG or WebP file to decode when it is first drawn, or both.
typedef struct sc_image {
    uint32_t width, height;
    const uint8_t *pixels; // red, green, blue and alpha, from the top row down
    const uint8_t *encoded;
    uint32_t encoded_size;
} sc_image;

// What a texture shows beyond the edge of its image.
typedef enum sc_tiling { SC_TILING_REPEAT, SC_TILING_CLAMP, SC_TILING_MIRROR } sc_tiling;

// An image as a material uses it.
typedef struct sc_texture {
    sc_asset image;  // or none
    uint32_t uv_set; // 0 or 1
    sc_tiling tiling_u, tiling_v;
    bool unfiltered;                // magnified as sharp squares
    sc_vec2 u_axis, v_axis, origin; // the image is read at origin + u × u_axis + v × v_axis
} sc_texture;

// Alpha is ignored, or cuts holes where it is below `alpha_cutoff`, or blends.
typedef enum sc_alpha_mode { SC_ALPHA_OPAQUE, SC_ALPHA_MASK, SC_ALPHA_BLEND } sc_alpha_mode;

// How a material answers to light.
typedef enum sc_shading { SC_SHADING_PBR, SC_SHADING_BLINN_PHONG, SC_SHADING_UNLIT } sc_shading;

// How a surface looks. Zero means zero here, so start from sc_plain_material.
typedef struct sc_material {
    sc_shading shading; // in Blender, the material's property `shading`: pbr, blinn_phong or unlit
    const char *shader; // its property `shader`: the name of one of the game's own; or NULL
    sc_color color;
    sc_color emissive; // with its strength multiplied in
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    sc_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided;
    sc_texture color_map, metallic_roughness_map, normal_map, occlusion_map, emissive_map;
    float transmission;   // 1 is glass, which tints what is behind it with its colour
    bool retroreflective; // when rough, it bounces a little more light, as in Blender before 4.0
} sc_material;

// Matt, not metal, and with no images: where to start a material of your own.
sc_material sc_plain_material(sc_color color);

// A run of a mesh's triangles that share a material.
typedef struct sc_surface {
    uint32_t first_triangle, triangle_count;
    sc_asset material; // none is plain light grey
} sc_surface;

// The four joints of a skin that move a vertex, and their weights, which add up to 1.
typedef struct sc_influence {
    uint16_t joints[4];
    float weights[4];
} sc_influence;

// A shape key: what to add to each vertex at weight 1.
typedef struct sc_morph {
    const sc_vec3 *positions;
    const sc_vec3 *normals; // or NULL
    float weight;           // at rest
} sc_morph;

// Triangles to draw and to collide with. Only the first four fields are needed.
typedef struct sc_mesh {
    const sc_vec3 *positions;
    uint32_t vertex_count;
    const uint32_t *indices; // three a triangle, counter-clockwise from the front
    uint32_t triangle_count;

    // One for each vertex, or NULL.
    const sc_vec3 *normals;  // where they are missing or zero, the triangle is shaded flat
    const sc_vec4 *tangents; // w is the handedness; zero where unknown
    const sc_vec2 *uvs[2];
    const sc_color *colors;
    const sc_influence *influences;

    const sc_surface *surfaces; // given none, the library makes one for the whole mesh
    uint32_t surface_count;
    const sc_morph *morphs;
    uint32_t morph_count;

    sc_bounds bounds; // of the triangles; the library works it out
} sc_mesh;
