// Cuts stone into blocks, and makes it glow where it stands in the lava. Metal has no joints.

const float LAVA_HEIGHT = -2.0;
const vec3 LAVA_LIGHT = vec3(3.4, 0.75, 0.12);
const float JOINT = 0.035; // metres

float block_shade(vec3 at, vec3 normal) {
    vec3 facing = abs(normal);
    bool is_floor = facing.z > 0.7;
    vec2 size = is_floor ? vec2(1.1) : vec2(2.0, 0.9);
    vec2 point = (is_floor ? at.xy : vec2(facing.x > facing.y + 0.01 ? at.y : at.x, at.z)) / size + 0.37;
    point.x += 0.5 * floor(point.y);

    vec2 from_joint = (0.5 - abs(fract(point) - 0.5)) * size;
    float blur = 0.002 * distance(at, view.eye);
    float face = smoothstep(-blur, JOINT + blur, min(from_joint.x, from_joint.y));
    float tone = fract(sin(dot(floor(point), vec2(1.73, 4.91))) * 91.7);
    return mix(0.3, 0.75 + 0.4 * tone, face);
}

void shade(inout Surface surface) {
    surface.color.rgb *= mix(block_shade(surface.position, surface.normal), 1.0, step(0.1, surface.metallic));
    float height = max(surface.position.z - LAVA_HEIGHT, 0.0);
    float glow = 0.7 * exp(-height * 1.2);
    surface.emissive += surface.color.rgb * LAVA_LIGHT * glow * (0.55 - 0.5 * surface.normal.z);
}
