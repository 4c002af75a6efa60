// The lamps that reach a point, and their shadows. draw/light_clusters.c lays out the table: a texel for each
// cluster, the maps of what moves, the lamps, the characters' feet, and then the clusters' lists.
layout(binding = 9) uniform sampler2D lamps;
layout(binding = 10) uniform sampler2DShadow fixed_shadow_atlas;

const ivec3 CLUSTERS = ivec3(16, 8, 16);
const float SLICES_PER_DOUBLING = 2.0;
const float LAMP_CLEARANCE = 0.1, MAP_BORDER = 2.0;
const int MOVING_MAPS_START = CLUSTERS.x * CLUSTERS.y * CLUSTERS.z;

struct Cluster {
    int lamps, feet, end; // where its lists start, and where they end.
    int moving_maps;      // this and the next are the same in all clusters
    float taps;           // of a shadow's filter
    vec3 point;           // at which shadows are looked up
};

Cluster cluster_at(vec3 position, vec3 face) {
    vec4 clip = view.to_clip * vec4(position, 1.0);
    float slice = log2(max(dot(position, view.forward), 1.0)) * SLICES_PER_DOUBLING;
    ivec3 cell = clamp(ivec3((clip.xy / clip.w * 0.5 + 0.5) * vec2(CLUSTERS.xy), slice), ivec3(0), CLUSTERS - 1);
    ivec4 numbers = ivec4(table_at(lamps, (cell.z * CLUSTERS.y + cell.y) * CLUSTERS.x + cell.x));
    return Cluster(numbers.x, numbers.y, numbers.z, numbers.w >> 3, float(numbers.w & 7), clear_of_walls(position, face));
}

// The texel at which an item of a list starts.
int listed(int i) { return int(dot(table_at(lamps, i >> 2), vec4(equal(ivec4(i & 3), ivec4(0, 1, 2, 3))))); }

// A soft shadow under each character, so that none seems to float where no lamp or sun gives it one.
float contact_shadows(Cluster cluster, vec3 position, vec3 face) {
    const float DARKEST = 0.55, DEEPEST = 1.5; // metres below the feet
    if (cluster.feet == cluster.end) return 1.0;
    float light = 1.0;
    int i = cluster.feet;
    do {
        vec4 feet = table_at(lamps, listed(i));
        vec3 offset = position - feet.xyz;
        float near = max(1.0 - dot(offset.xy, offset.xy) * feet.w, 0.0);
        float below = clamp(min(1.0 + offset.z / DEEPEST, 1.5 - 8.0 * offset.z), 0.0, 1.0);
        light *= 1.0 - DARKEST * near * near * below * max(face.z, 0.0);
    } while (++i < cluster.end);
    return light;
}

mat3 axes_about(vec3 aim) {
    float side = aim.z < 0.0 ? -1.0 : 1.0, a = -1.0 / (side + aim.z), b = aim.x * aim.y * a;
    return mat3(1.0 + side * aim.x * aim.x * a, side * b, -side * aim.x, b, side + aim.y * aim.y * a, -aim.y, aim);
}

// Where a point is in a lamp's map, in texels, and its depth there. `offset` is from the lamp, and `face` is
// the surface's normal. `map` has the corner, the side of a face, and the spread of a narrow spot's one face.
vec3 in_lamp_map(vec3 offset, vec3 face, vec3 aim, vec4 map) {
    bool is_narrow = map.w > 0.0;
    float usable = max(map.z - 2.0 * MAP_BORDER, 1.0), spread = is_narrow ? map.w : 1.0;
    float squared = max(dot(offset, offset), 1e-4), height = dot(face, offset);
    // The point is lifted off its face by as much as the filter reaches.
    offset += face * (1.8 * spread / usable) * (0.3 * sqrt(squared) + 1.4 * sqrt(max(squared - height * height, 0.0)));

    offset = offset * axes_about(aim);
    vec3 size = abs(offset);
    float axis = is_narrow || size.z >= max(size.x, size.y) ? 2.0 : size.y > size.x ? 1.0 : 0.0;
    offset = axis == 2.0 ? offset : axis == 1.0 ? offset.zxy : offset.yzx;
    float nearness = 1.0 / max(abs(offset.z), 1e-4);
    vec2 across = clamp(offset.xy * (nearness / spread), -1.0, 1.0);
    vec2 tile = is_narrow ? vec2(0.0) : vec2(axis, float(offset.z < 0.0));
    return vec3(map.xy + (tile + 0.5) * map.z + across * (0.5 * usable), min(LAMP_CLEARANCE * nearness, 1.0));
}

// For each map of what moves, the share of its lamp's light that it takes from a point.
mat2x3 moving_shadows(Cluster cluster, vec3 face) {
    mat2x3 hidden = mat2x3(0.0);
    int i = 0;
    do {
        int first = MOVING_MAPS_START + 3 * i;
        vec4 place = table_at(lamps, first); // w: how far it has faded in
        vec3 at = in_lamp_map(cluster.point - place.xyz, face, table_at(lamps, first + 1).xyz, table_at(lamps, first + 2));
        float share = place.w * (1.0 - filtered_shadow(shadow_atlas, at, view.shadow_texel.xx, cluster.taps));
        hidden[0] += share * vec3(equal(ivec3(i), ivec3(0, 1, 2)));
        hidden[1] += share * vec3(equal(ivec3(i), ivec3(3, 4, 5)));
    } while (++i < cluster.moving_maps);
    return hidden;
}

// The light of an area lamp as a vector, by Lambert's formula, as in light/lamp.c. `offset` is from the point to
// the lamp, and `shape` is as draw/light_clusters.c writes it.
vec3 area_light_vector(vec3 offset, vec3 aim, vec3 shape, bool is_disc) {
    mat3 axes = axes_about(aim);
    float half_width = max(length(shape.xy), 1e-6);
    mat2x3 sides = mat2x3(axes * vec3(shape.xy, 0.0), axes * vec3(-shape.y, shape.x, 0.0) * (shape.z / half_width));
    vec2 corner = is_disc ? vec2(1.0539074, 0.0) : vec2(1.0), turn = is_disc ? vec2(0.70710678) : vec2(0.0, 1.0);
    vec3 total = vec3(0.0), from = offset + sides * corner;
    int left = is_disc ? 8 : 4;
    do {
        corner = corner.x * turn + corner.y * vec2(-turn.y, turn.x);
        vec3 to = offset + sides * corner, normal = cross(from, to - from);
        // The edge's angle over its sine, from the tangent of a quarter of it.
        float lengths = sqrt(dot(from, from) * dot(to, to)), sum = max(lengths + dot(from, to), 1e-4 * lengths);
        float scale = 1.0 / (sum + sqrt(2.0 * lengths * sum)), t2 = dot(normal, normal) * scale * scale;
        total += normal * (scale * (15.0 + 4.0 * t2) / (15.0 + 9.0 * t2));
        from = to;
    } while (--left > 0);
    return total * (-2.0 / ((is_disc ? 3.14159265 : 4.0) * half_width * shape.z));
}

// What arrives at a point from a lamp, as KHR_lights_punctual has it, and from where. Its fourth texel has the
// corner of its map as one number, the side of a face with the number of its moving map, and the spread.
// `breadth` is about the angle from the lamp's middle to its edge.
vec3 lamp_light(int lamp, Cluster cluster, mat2x3 hidden, vec3 position, vec3 face, out vec3 to_light, out float breadth) {
    vec4 place = table_at(lamps, lamp), color = table_at(lamps, lamp + 1);
    vec4 aim = table_at(lamps, lamp + 2), more = table_at(lamps, lamp + 3);
    float squared = max(dot(place.xyz - position, place.xyz - position), 1e-4);
    to_light = (place.xyz - position) * inversesqrt(squared);
    float used = squared * place.w;
    float within = clamp(dot(aim.xyz, -to_light) * aim.w + more.w, 0.0, 1.0);
    float share = within * within;
    breadth = 0.0;
    if (more.z < 0.0) {
        vec3 vector = area_light_vector(place.xyz - position, aim.xyz, vec3(aim.w, more.wz), color.w < 0.0);
        float size = max(length(vector), 1e-20);
        share = dot(aim.xyz, to_light) < 0.0 ? size * squared : 0.0;
        breadth = sqrt(size * length(vec2(aim.w, more.w)) * -more.z);
        to_light = vector / size;
    }
    share *= max(1.0 - used * used, 0.0) * pow(squared, -0.5 * abs(color.w));

    ivec2 packed_numbers = ivec2(more.xy);
    vec4 map = vec4(packed_numbers.x & 4095, packed_numbers.x >> 12, packed_numbers.y >> 3, more.z);
    if (map.z > 0.0 && share > 0.0) {
        vec3 at = in_lamp_map(cluster.point - place.xyz, face, aim.xyz, map);
        ivec3 moving = ivec3(packed_numbers.y & 7);
        share *= filtered_shadow(fixed_shadow_atlas, at, view.shadow_texel.zw, cluster.taps);
        share *= 1.0 - dot(hidden[0], vec3(equal(moving, ivec3(0, 1, 2)))) - dot(hidden[1], vec3(equal(moving, ivec3(3, 4, 5))));
    }
    return color.rgb * share;
}
