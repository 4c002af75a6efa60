// How far ahead the solid scene is, from the depth pass of draw/occlusion.c, which has half the picture's size.
layout(binding = 3) uniform sampler2D scene_depth;

// Metres along the view's axis. Depth is reversed: see draw/projection.c.
float distance_at_depth(float depth) {
    float at_eye = view.to_clip[3].z, per_metre = (view.to_clip * vec4(view.forward, 0.0)).z;
    return mix(at_eye / max(depth, 1e-7), (depth - at_eye) / min(per_metre, -1e-9), step(0.5, view.orthographic));
}

// The four texels round this pixel, and the share that each has in it.
vec4 scene_distances(out vec4 shares) {
    vec2 place = gl_FragCoord.xy * 0.5 - 0.5, within = fract(place);
    ivec2 last = textureSize(scene_depth, 0) - 1, low = max(ivec2(floor(place)), 0), high = min(ivec2(floor(place)) + 1, last);
    shares = vec2(1.0 - within.x, within.x).xyxy * vec2(1.0 - within.y, within.y).xxyy;
    return vec4(distance_at_depth(texelFetch(scene_depth, low, 0).r),
                distance_at_depth(texelFetch(scene_depth, ivec2(high.x, low.y), 0).r),
                distance_at_depth(texelFetch(scene_depth, ivec2(low.x, high.y), 0).r),
                distance_at_depth(texelFetch(scene_depth, high, 0).r));
}
