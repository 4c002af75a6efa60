// The light that reaches a surface from other surfaces and the sky, from the eight probes round it.
// draw/probe_texture.c lays out the table, and light/field.c weighs probes in the same way.
layout(binding = 13) uniform sampler2D probes;

const int PROBE_TABLE_WIDTH = 640, PROBE_TEXELS = 5;
const float NORMAL_BIAS = 0.1, VIEW_BIAS = 0.04, PLANE_RAMP = 0.3; // cells
const float TAIL = 0.0003, TAIL_DEPTH = 0.1, ENOUGH = 0.02, RETREAT = 0.45;
const int TRIES = 3;

// How much a probe counts at a point `offset` cells from it: fully only well in front of all its planes.
float probe_sees(vec4 planes, vec3 offset) {
    ivec4 bits = floatBitsToInt(planes);
    offset *= 1.0 / 63.0;
    vec4 heights = vec4(bits & 127) * offset.x + vec4((bits >> 7) & 127) * offset.y +
                   vec4((bits >> 14) & 127) * offset.z + vec4((bits >> 21) & 255) * (1.0 / 64.0);
    float height = min(min(heights.x, heights.y), min(heights.z, heights.w)) - dot(offset, vec3(64.0)) - 2.0;
    float behind = min(height, 0.0) * view.probe_spacing * (1.0 / TAIL_DEPTH);
    float tail = 1.0 / (1.0 + behind * behind);
    tail *= tail;
    return clamp(height * (1.0 / PLANE_RAMP), 0.0, 1.0) + TAIL * tail * tail;
}

// Blends three faces, each a colour in one float.
vec3 probe_light(vec3 faces, vec3 shares) {
    ivec3 bits = floatBitsToInt(faces);
    shares *= intBitsToFloat(bits & 0x7F800000);
    return vec3(dot(vec3((bits >> 15) & 255), shares), dot(vec3((bits >> 7) & 255), shares), 2.0 * dot(vec3(bits & 127), shares));
}

// The weighted sum of the light of the probes round a point, and the sum of the weights.
vec4 probes_round(vec3 cells, vec3 normal, vec3 open) {
    vec3 brick = floor(cells * 0.25);
    if (any(lessThan(brick, vec3(0.0))) || any(greaterThanEqual(brick, view.bricks))) return vec4(open, 1.0);
    float place = brick.x + view.bricks.x * (brick.y + view.bricks.y * brick.z);
    float index_row = floor((place + 0.5) / float(PROBE_TABLE_WIDTH));
    vec2 entry = texelFetch(probes, ivec2(place - index_row * float(PROBE_TABLE_WIDTH), view.brick_index_row + index_row), 0).xy;
    if (entry.x == 0.0) return vec4(open, 1.0);

    vec3 local = min(cells - 4.0 * vec3(brick.xy, entry.y), 3.999), cell = floor(local), within = local - cell;
    int row = int(entry.x) - 1, first = PROBE_TEXELS * int(dot(cell, vec3(1.0, 5.0, 25.0)));
    int quadrant = 1 + int(normal.x < 0.0) + 2 * int(normal.y < 0.0);
    vec4 total = vec4(0.0);
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i & 1, (i >> 1) & 1, i >> 2);
        int at = first + PROBE_TEXELS * (corner.x + 5 * corner.y + 25 * corner.z);
        vec3 offset = within - vec3(corner), near = 1.001 - abs(offset);
        float weight = near.x * near.y * near.z * probe_sees(texelFetch(probes, ivec2(at, row), 0), offset);
        vec4 faces = texelFetch(probes, ivec2(at + quadrant, row), 0);
        total += vec4(probe_light(vec3(faces.xy, normal.z < 0.0 ? faces.w : faces.z), normal * normal * weight), weight);
    }
    return total;
}

// Returns `open` where there are no probes. A point that its probes hardly see, as in the corner of a room,
// makes up their weight from nearer to the eye.
vec3 bounced_light(vec3 position, vec3 face, vec3 normal, vec3 to_eye, vec3 open) {
    vec3 cells = (clear_of_walls(position, face) - view.probe_origin) / view.probe_spacing + face * NORMAL_BIAS + to_eye * VIEW_BIAS;
    vec3 retreat = to_eye * min(RETREAT, length(position) / view.probe_spacing / float(TRIES - 1));
    vec4 total = vec4(0.0);
    int tries = 0;
    do {
        vec4 found = probes_round(cells, normal, open);
        total += found * min((ENOUGH - total.a) / max(found.a, 1e-30), 1.0);
        cells += retreat;
    } while (++tries < TRIES && total.a < 0.99 * ENOUGH);
    return total.rgb / max(total.a, 1e-30);
}
