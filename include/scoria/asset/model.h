// A model is a tree of named nodes, with their skins and clips. A level is a model too.
//
//     sc_node nodes[2] = {{.name = "Cart", .mesh = box}};
//     nodes[1] = (sc_node){.name = "Wheel", .parent = &nodes[0], .mesh = wheel, .position = {1, 0, 0}};
//     sc_library_add_model(library, "cart", &(sc_model){.nodes = nodes, .node_count = 2});
#pragma once

#include <scoria/base.h>

// A custom property, as text: {"body.velocity", "0, 0, 3"}. A list of them ends with a NULL key.
typedef struct sc_property {
    const char *key, *text;
} sc_property;
#define SC_PROPERTIES(...) ((const sc_property[]){__VA_ARGS__, {NULL, NULL}})

// A lamp shines all round, in a cone, or from far away.
// The last two are area lamps: flat shapes that glow on one side.
typedef enum sc_lamp_kind {
    SC_LAMP_POINT,
    SC_LAMP_SPOT,
    SC_LAMP_SUN,
    SC_LAMP_RECTANGLE,
    SC_LAMP_DISC
} sc_lamp_kind;

// All but point lamps shine along their own +Y. An area lamp's size is the property `light.size`.
typedef struct sc_lamp {
    sc_lamp_kind kind;
    sc_color color;
    float intensity;                // candela; lux for a sun
    float range;                    // metres; 0 is no limit
    float inner_angle, outer_angle; // a spot's, in degrees from its axis
} sc_lamp;

// A vertex at rest is carried into the model by its joint's placement × the inverse bind matrix.
// The transform of the node that holds the mesh plays no part.
typedef struct sc_skin {
    const uint32_t *joints; // indices of nodes
    const sc_affine *inverse_binds;
    uint32_t joint_count;
} sc_skin;

// An object or a joint.
typedef struct sc_node {
    const char *name;
    const struct sc_node *parent; // an earlier node of the same model, or NULL

    // In the parent's axes. A rotation or scale that is all zero is none.
    sc_vec3 position;
    sc_quat rotation;
    sc_vec3 scale;

    // All optional.
    const sc_mat3 *matrix; // for a sheared node, what its rotation and scale only approximate
    sc_asset mesh;
    const sc_skin *skin;        // one of the model's
    const float *morph_weights; // at rest, in place of the mesh's own
    const sc_lamp *lamp;
    sc_asset model; // another, which is placed below this node, at its pose
    const sc_property *properties;

    // The library works out the rest: where the node stands in the model.
    sc_affine placement;

    // The same as an entity can hold it. What a pose and a scale cannot express, which is shear and the rest
    // pose of a skin, is baked into a mesh of its own. Otherwise this is the node's mesh.
    struct {
        sc_pose pose;
        sc_vec3 scale;
        sc_asset mesh;
    } placed;
} sc_node;

// What a channel changes of its node.
typedef enum sc_channel_target {
    SC_CHANNEL_POSITION,
    SC_CHANNEL_ROTATION,
    SC_CHANNEL_SCALE,
    SC_CHANNEL_WEIGHTS, // of the mesh's morphs
} sc_channel_target;

// How it gets from one key to the next.
typedef enum sc_interpolation {
    SC_INTERPOLATION_LINEAR,
    SC_INTERPOLATION_STEP,
    SC_INTERPOLATION_CUBIC, // three values a key: the tangent in, the value, the tangent out
} sc_interpolation;

// The keys of one thing about one node, which goes by its index in the model.
typedef struct sc_channel {
    uint32_t node;
    sc_channel_target target;
    sc_interpolation interpolation;
    uint32_t key_count;
    uint32_t width;     // floats in a value
    const float *times; // seconds, never falling
    const float *values;
} sc_channel;

// A named moment in a clip, such as a footstep: a pose marker of a Blender action.
typedef struct sc_clip_marker {
    const char *name;
    float time; // seconds from the clip's first key
} sc_clip_marker;

// An animation: a Blender action.
typedef struct sc_clip {
    const char *name;
    const sc_channel *channels;
    uint32_t channel_count;
    float start, end; // the times of its first and last keys
    const sc_clip_marker *markers;
    uint32_t marker_count;
} sc_clip;

// Parents come before their children among the nodes.
typedef struct sc_model {
    const sc_node *nodes;
    uint32_t node_count;
    const sc_property *properties; // the Blender scene's; optional, like all below
    const sc_skin *skins;
    uint32_t skin_count;
    const sc_clip *clips;
    uint32_t clip_count;

    sc_bounds bounds; // around its placed meshes, not always tightly; the library works it out
} sc_model;
