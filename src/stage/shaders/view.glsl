// What all of a view's draws share: sc_view_uniforms in draw/uniforms.h.
// Positions in shaders are relative to the eye, so they stay precise far from the origin.
//
// No shader branches on uniforms alone. Where that would cut out much code, Mesa 22's software Vulkan
// compiles the shader anew for every call, and keeps the memory. Mesa 22 also runs both sides of every `if`, and
// a `for` loop once more than it should, so the loops over lamps and taps test at their ends.
layout(binding = 0, std140) uniform View {
    mat4 to_clip;
    vec3 eye;      float seconds;
    vec3 right;    float spread_x;
    vec3 up;       float spread_y;
    vec3 forward;  float orthographic;

    vec3 to_sun;    float headlight;
    vec3 sun_light; float sun_shadows;
    vec4 ambient_above, ambient_below; // which is everywhere
    vec4 sky_above, sky_below;         // which stands in where there are no probes
    vec4 zenith, horizon, ground;      // zenith.a: whether the sun is painted on them
    vec3 sky_tint;  float sky_peak;
    vec3 fog_color; float fog;

    vec4 cascades[3];      // the centre and radius of each of the sun's shadow maps
    mat4 to_shadow_map[3];
    vec4 shadow_texel;     // x: its side in the atlas; y: in a cascade, over its radius; zw: in the fixed atlas

    vec3 probe_origin; float probe_spacing;   // the corner of the box round all bricks
    vec3 bricks;       float brick_index_row; // that box's size
    vec3 reflection_center; float reflection_scale; // which is 0 without a map
    vec4 reflection_light[2];
    vec4 occlusion_texel; // xy: from a pixel to the map of ambient occlusion; z: see clear_of_walls
} view;

const float BRIGHTEST = 1000.0; // light that is well within a half float, also once bloom has added it up

// The line of sight through a point of the view, from 0 to 1 each way. It goes 1 m forward.
vec3 sight_through(vec2 uv) {
    vec2 offset = (uv * 2.0 - 1.0) * vec2(view.spread_x, -view.spread_y) * (1.0 - view.orthographic);
    return view.forward + view.right * offset.x + view.up * offset.y;
}

// Tables are textures of this width, read as one long row.
const int TABLE_WIDTH = 1024;

vec4 table_at(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & (TABLE_WIDTH - 1), index / TABLE_WIDTH), 0);
}
