// A skinned figure 1.8 m tall, with a box on each bone and a few clips whose poses can be worked out by hand.
// Tests, the golden scene and the benchmarks share it, so it uses only the public API.
#pragma once

#include <scoria/asset.h>

#include <stdio.h>

enum {
    FIGURE_ROOT,
    FIGURE_HIPS,
    FIGURE_CHEST,
    FIGURE_HEAD,
    FIGURE_LEFT_ARM, // each limb has three bones
    FIGURE_RIGHT_ARM = FIGURE_LEFT_ARM + 3,
    FIGURE_LEFT_LEG = FIGURE_RIGHT_ARM + 3,
    FIGURE_RIGHT_LEG = FIGURE_LEFT_LEG + 3,
    FIGURE_BONES = FIGURE_RIGHT_LEG + 3
};

// It stands in a T, and faces -Y. The right limbs mirror the left.
static const struct figure_bone {
    const char *name;
    uint32_t parent;
    sc_vec3 joint, center, half_size;
} FIGURE[FIGURE_BONES] = {
    {"Root", 0, {0, 0, 0}, {0, 0, 1}, {0, 0, 0}},
    {"Hips", 0, {0, 0, 1}, {0, 0, 1}, {0.17f, 0.1f, 0.1f}},
    {"Chest", 1, {0, 0, 1.1f}, {0, 0, 1.3f}, {0.18f, 0.11f, 0.2f}},
    {"Head", 2, {0, 0, 1.55f}, {0, 0, 1.68f}, {0.1f, 0.1f, 0.12f}},
    {"Arm.L", 2, {0.2f, 0, 1.45f}, {0.35f, 0, 1.45f}, {0.15f, 0.05f, 0.05f}},
    {"Forearm.L", 4, {0.5f, 0, 1.45f}, {0.7f, 0, 1.45f}, {0.2f, 0.04f, 0.04f}},
    {"Hand.L", 5, {0.9f, 0, 1.45f}, {0.94f, 0, 1.45f}, {0.04f, 0.04f, 0.02f}},
    {"Arm.R", 2, {-0.2f, 0, 1.45f}, {-0.35f, 0, 1.45f}, {0.15f, 0.05f, 0.05f}},
    {"Forearm.R", 7, {-0.5f, 0, 1.45f}, {-0.7f, 0, 1.45f}, {0.2f, 0.04f, 0.04f}},
    {"Hand.R", 8, {-0.9f, 0, 1.45f}, {-0.94f, 0, 1.45f}, {0.04f, 0.04f, 0.02f}},
    {"Thigh.L", 1, {0.1f, 0, 0.9f}, {0.1f, 0, 0.7f}, {0.07f, 0.07f, 0.2f}},
    {"Shin.L", 10, {0.1f, 0, 0.5f}, {0.1f, 0, 0.3f}, {0.055f, 0.055f, 0.2f}},
    {"Foot.L", 11, {0.1f, 0, 0.1f}, {0.1f, -0.04f, 0.04f}, {0.05f, 0.1f, 0.04f}},
    {"Thigh.R", 1, {-0.1f, 0, 0.9f}, {-0.1f, 0, 0.7f}, {0.07f, 0.07f, 0.2f}},
    {"Shin.R", 13, {-0.1f, 0, 0.5f}, {-0.1f, 0, 0.3f}, {0.055f, 0.055f, 0.2f}},
    {"Foot.R", 14, {-0.1f, 0, 0.1f}, {-0.1f, -0.04f, 0.04f}, {0.05f, 0.1f, 0.04f}},
};

typedef struct figure_desc {
    const char *name;
    const char *prefix;   // of its bones' names; optional, like all below
    float size;           // 0 is 1
    float roll;           // degrees about X by which its bones' axes are turned
    const sc_clip *clips; // in place of the usual ones
    uint32_t clip_count;
} figure_desc;

// Keys that turn a bone about X, Y or Z through three angles, evenly spaced; and that move the root.
#define FIGURE_KEY(x, y, z, degrees)                                            \
    (x) * sc_sin(sc_radians(degrees) / 2), (y)*sc_sin(sc_radians(degrees) / 2), \
        (z)*sc_sin(sc_radians(degrees) / 2), sc_cos(sc_radians(degrees) / 2)
#define FIGURE_TURN(bone, seconds, x, y, z, a, b, c)                               \
    (sc_channel) {                                                                 \
        bone, SC_CHANNEL_ROTATION, SC_INTERPOLATION_LINEAR, 3, 4,                  \
            (const float[]){0, (seconds) / 2, seconds}, (const float[]) {          \
            FIGURE_KEY(x, y, z, a), FIGURE_KEY(x, y, z, b), FIGURE_KEY(x, y, z, c) \
        }                                                                          \
    }
#define FIGURE_TRAVEL(seconds, x, y)                                                                  \
    (sc_channel) {                                                                                    \
        FIGURE_ROOT, SC_CHANNEL_POSITION, SC_INTERPOLATION_LINEAR, 2, 3, (const float[]){0, seconds}, \
            (const float[]) {                                                                         \
            0, 0, 0, x, y, 0                                                                          \
        }                                                                                             \
    }
#define FIGURE_STRIDE(seconds, x, y, degrees)                                     \
    FIGURE_TURN(FIGURE_LEFT_LEG, seconds, x, y, 0, degrees, -(degrees), degrees), \
        FIGURE_TURN(FIGURE_RIGHT_LEG, seconds, x, y, 0, -(degrees), degrees, -(degrees))
#define FIGURE_CLIP(title, seconds, ...)                                                     \
    (sc_clip) {                                                                              \
        title, (const sc_channel[]){__VA_ARGS__},                                            \
            sizeof((const sc_channel[]){__VA_ARGS__}) / sizeof(sc_channel), .end = (seconds) \
    }

static inline sc_asset add_figure_mesh(sc_library *library, const char *name, float size) {
    static const uint32_t corners[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    enum { BOXES = FIGURE_BONES - 1 };
    sc_vec3 points[8 * BOXES];
    sc_influence influences[8 * BOXES];
    uint32_t indices[36 * BOXES];
    for (uint32_t i = 0; i < 8 * BOXES; i++) {
        const struct figure_bone *bone = &FIGURE[1 + i / 8];
        sc_vec3 corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        points[i] = sc_scaled(sc_plus(bone->center, sc_times(corner, bone->half_size)), size);
        influences[i] = (sc_influence){{(uint16_t)(1 + i / 8)}, {1}};
    }
    for (uint32_t i = 0; i < 36 * BOXES; i++) indices[i] = i / 36 * 8 + corners[i % 36];
    return sc_library_add_mesh(library, name,
                               &(sc_mesh){points, 8 * BOXES, indices, 12 * BOXES, .influences = influences});
}

static inline sc_asset add_figure(sc_library *library, figure_desc desc) {
    // The walk starts with its left foot back, and the run with it forward. The run also travels.
    const sc_clip clips[] = {
        FIGURE_CLIP("Idle", 1, FIGURE_TURN(FIGURE_HEAD, 1.0f, 1, 0, 0, 0, 0, 0)),
        FIGURE_CLIP("Walk", 1, FIGURE_STRIDE(1.0f, 1, 0, 20)),
        FIGURE_CLIP("Run", 0.5f, FIGURE_STRIDE(0.5f, 1, 0, -40), FIGURE_TRAVEL(0.5f, 0, -2.5f),
                    FIGURE_TURN(FIGURE_HIPS, 0.5f, 0, 0, 1, 10, -10, 10)),
        FIGURE_CLIP("Strafe_Left", 0.5f, FIGURE_STRIDE(0.5f, 0, 1, 30)),
        FIGURE_CLIP("Attack", 1, FIGURE_TURN(FIGURE_RIGHT_ARM, 1.0f, 0, 0, 1, 0, 90, 0),
                    FIGURE_TURN(FIGURE_HIPS, 1.0f, 0, 0, 1, 0, 0, 0), FIGURE_STRIDE(1.0f, 1, 0, 0)),
        FIGURE_CLIP("Dodge", 0.5f, FIGURE_TRAVEL(0.5f, 0, -2)),
        FIGURE_CLIP("Flap", 1, FIGURE_TURN(FIGURE_RIGHT_ARM, 1.0f, 0, 0, 1, 10, 70, 10)),
    };

    float size = desc.size > 0 ? desc.size : 1;
    sc_quat roll = sc_quat_about(sc_v3(1, 0, 0), sc_radians(desc.roll));
    sc_node nodes[FIGURE_BONES + 1];
    char names[FIGURE_BONES][64];
    uint32_t joints[FIGURE_BONES];
    sc_affine inverse_binds[FIGURE_BONES];
    for (uint32_t i = 0; i < FIGURE_BONES; i++) {
        snprintf(names[i], sizeof names[i], "%s%s", desc.prefix ? desc.prefix : "", FIGURE[i].name);
        sc_vec3 offset = sc_scaled(sc_minus(FIGURE[i].joint, FIGURE[FIGURE[i].parent].joint), size);
        nodes[i] = (sc_node){names[i], i ? &nodes[FIGURE[i].parent] : NULL, sc_unrotate(roll, offset),
                             .rotation = i ? SC_NO_ROTATION : roll};
        joints[i] = i;
        inverse_binds[i] =
            sc_affine_inverse(sc_affine_from((sc_pose){sc_scaled(FIGURE[i].joint, size), roll}, sc_splat(1)));
    }
    const sc_skin skin = {joints, inverse_binds, FIGURE_BONES};
    nodes[FIGURE_BONES] = (sc_node){"Skin", .mesh = add_figure_mesh(library, desc.name, size), .skin = &skin};
    return sc_library_add_model(library, desc.name,
                                &(sc_model){nodes, FIGURE_BONES + 1, .skins = &skin, .skin_count = 1,
                                            .clips = desc.clips ? desc.clips : clips,
                                            .clip_count = desc.clips ? desc.clip_count : SC_COUNT(clips)});
}
