// Rigs and poses. A rig (a skeleton) is the part of a model's node tree that one animation drives, with the
// channels of each clip that reach those nodes. A pose is the transform of each node at one moment. A slot is
// a node's index in its rig.
#pragma once

#include "base/hash.h"
#include "base/memory.h"

#include <scoria/animation.h>
#include <scoria/asset.h>

#define SC_WHOLE_MODEL UINT32_MAX

typedef struct sc_rig_node {
    const sc_node *node;
    uint32_t parent;                     // an earlier slot, or SC_ABSENT
    uint32_t first_weight, weight_count; // of its mesh's morphs, among those of the rig
    bool moves;                          // some clip moves it, or a node above it
} sc_rig_node;

typedef struct sc_rig_channel {
    const sc_channel *keys;
    uint32_t slot;
} sc_rig_channel;

typedef struct sc_rig_clip {
    const sc_clip *source;
    SC_ARRAY(sc_rig_channel) channels;
} sc_rig_clip;

typedef struct sc_rig {
    const sc_model *model;
    sc_name model_name;
    uint32_t top; // the node that it was made for
    SC_ARRAY(sc_rig_node) nodes;
    sc_map slots; // from the index of a node in the model
    sc_map slots_by_name;
    SC_ARRAY(sc_rig_clip) clips;
    sc_map clips_by_name; // answers that sc_rig_find_clip has given
    SC_ARRAY(float) rest_weights;
    bool moves_objects; // its clips move more than bare joints, which a level makes no entities for
} sc_rig;

// Rigs made so far from one library. Starts as {0}.
typedef struct sc_rigs {
    sc_map indices;
    SC_ARRAY(sc_rig *) rigs;
    sc_rig *latest; // a horde asks for one rig many times over
} sc_rigs;

// NULL if the library has no such model or node.
sc_rig *sc_rig_for(sc_rigs *rigs, const sc_library *library, const sc_rig_binding *binding);
void sc_rigs_release(sc_rigs *rigs);

// The clip of exactly that name; else the shortest that matches it as a pattern, ignoring case; else NULL.
// The empty name means the first clip. The rig remembers each answer.
const sc_rig_clip *sc_rig_find_clip(sc_rig *rig, const sc_world *world, sc_name name);
const sc_rig_clip *sc_rig_match_clip(const sc_rig *rig, const char *name); // the same, searched afresh

static inline float sc_rig_clip_length(const sc_rig_clip *clip) {
    return clip->source->end - clip->source->start;
}

uint32_t sc_rig_find_node(const sc_rig *rig, sc_name name); // its slot, or SC_ABSENT

// ---- Poses

typedef struct sc_node_transform {
    sc_pose pose;
    sc_vec3 scale;
} sc_node_transform;

// Each node's transform relative to its parent, and the weights of the morph targets.
typedef struct sc_local_pose {
    SC_ARRAY(sc_node_transform) locals;
    SC_ARRAY(float) weights;
} sc_local_pose;

// Starts as {0}, and can be used for one rig after another.
typedef struct sc_rig_pose {
    SC_ARRAY(bool) selected;         // by slot: the nodes to evaluate
    SC_ARRAY(sc_affine) model_space; // by slot, for the selected nodes
    sc_local_pose blended, next;     // the result, and scratch for the clip that is fading in
} sc_rig_pose;

// Selects every node of the rig, or none; and one more node, with its ancestors.
void sc_select_pose_nodes(sc_rig_pose *pose, const sc_rig *rig, bool all);
void sc_select_pose_node(sc_rig_pose *pose, const sc_rig *rig, uint32_t slot);

// Evaluates the selected nodes of an entity's rig as they were `lag` of a tick ago, from 0 to 1. Without an
// sc_animation that is the rest pose. The simulation, sc_bone_pose and the stage all get their poses here, so
// whatever changes a pose (a layer, IK, a ragdoll) belongs in this function.
void sc_evaluate_pose(sc_rig_pose *pose, sc_rig *rig, const sc_world *world, sc_entity entity, float lag);

// Writes each joint's matrix from bind space to model space. All nodes must have been evaluated.
void sc_skinning_matrices(const sc_rig_pose *pose, const sc_rig *rig, const sc_skin *skin, sc_affine *joints);

void sc_rig_pose_release(sc_rig_pose *pose);

// Writes the channel's `width` floats at that time.
void sc_sample_channel(const sc_channel *channel, float time, float *value);
