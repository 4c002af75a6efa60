// What all of a view's draws share: sc_view_uniforms in draw/uniforms.h.
// Positions in shaders are relative to the eye, so they stay precise far from the origin.
//
// No shader branches on uniforms alone. Where that would cut out much code, Mesa 22's software Vulkan
// compiles the shader anew for every call, and keeps the memory.
layout(binding = 0, std140) uniform View {
    mat4 to_clip;
    vec3 eye;      float seconds;
    vec3 right;    float spread_x;
    vec3 up;       float spread_y;
    vec3 forward;  float orthographic;

    vec3 to_sun;    float headlight;
    vec3 sun_light; float sun_shadows;
    vec4 ambient_above, ambient_below;
    vec4 zenith, horizon, ground;
    vec3 fog_color; float fog;

    vec4 cascades[3];      // the centre and radius of each of the sun's shadow maps
    mat4 to_shadow_map[7]; // the sun's, then the spots'
    vec4 shadow_texel;     // x: its side in the atlas; y: in a cascade, over that one's radius
} view;

// Tables are textures of this width, read as one long row.
const int TABLE_WIDTH = 1024;

vec4 table_at(sampler2D table, int index) {
    return texelFetch(table, ivec2(index & (TABLE_WIDTH - 1), index / TABLE_WIDTH), 0);
}
