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

// How one foot swings against another in a walk: the strongest harmonic of their separation.
typedef struct sc_stride {
    uint32_t cycles; // in the clip; 0 until it has been measured
    sc_vec3 cosine, sine;
} sc_stride;

typedef struct sc_rig_clip {
    const sc_clip *source;
    sc_name name;
    SC_ARRAY(sc_rig_channel) channels;
    sc_rig_channel root; // the position keys by which it travels over the ground; or with no keys
    sc_stride stride;
} sc_rig_clip;

enum { SC_MOST_LEGS = 8 };

// Slots. A leg of fewer than three bones has no knee or foot, and so takes no IK.
typedef struct sc_leg {
    uint32_t thigh, knee, foot;
    uint32_t tip; // the bone that touches the ground
    sc_vec3 sole; // where it does, in that bone's axes
    sc_vec3 toe;  // the front of the sole, likewise
} sc_leg;

// The parts of a skeleton, found from its shape at rest, since no two tools name bones alike.
typedef struct sc_anatomy {
    bool known;
    sc_vec3 forward, left;        // in model space
    float height;                 // of its meshes
    uint32_t pelvis, spine, head; // slots, or SC_ABSENT. Only a two-legged skeleton has a spine
    sc_leg legs[SC_MOST_LEGS];    // from left to right
    uint32_t leg_count;
} sc_anatomy;

typedef struct sc_rig {
    const sc_library *library;
    const sc_model *model;
    sc_name model_name;
    sc_name files;          // whose clips it has borrowed
    uint32_t missing_files; // how many of those the library lacked
    const char *misfit;     // the last of them whose skeleton is another, or NULL
    uint32_t top;           // the node that it was made for
    SC_ARRAY(sc_rig_node) nodes;
    sc_map slots; // from the index of a node in the model
    sc_map slots_by_name;
    SC_ARRAY(sc_rig_clip) clips;
    sc_map clips_by_name, usual_clips, masks_by_name; // answers that have been given
    struct sc_recent_clip {
        sc_name name;
        sc_rig_clip *clip;
    } recent_clips[64]; // a direct-mapped cache in front of `usual_clips`
    SC_ARRAY(const bool *) masks;
    sc_anatomy anatomy;
    struct sc_ragdoll_plan *ragdoll; // once it has been asked for
    sc_arena arena;                  // for that, masks and borrowed clips
    SC_ARRAY(float) rest_weights;
    bool has_markers;   // some clip has
    bool has_objects;   // it has rigid meshes or lamps
    bool moves_objects; // its clips move more than bare joints, which a level makes no entities for
} sc_rig;

// Rigs made so far from one library. Starts as {0}.
typedef struct sc_rigs {
    sc_map indices;
    SC_ARRAY(sc_rig *) rigs;
    sc_rig *latest; // a horde asks for one rig many times over
} sc_rigs;

// NULL if the library has no such model or node. `files` is as in sc_animation.
sc_rig *sc_rig_for(sc_rigs *rigs, const sc_world *world, const sc_rig_binding *binding, sc_name files);
void sc_rigs_release(sc_rigs *rigs);

// Adds a clip, if any of its channels reaches the rig.
void sc_rig_add_clip(sc_rig *rig, const sc_clip *source);

// Adds another model's clips, retargeted to the rig's bones of the same names (retarget.c).
void sc_rig_borrow_clips(sc_rig *rig, const sc_model *lender, const char *file);

static inline float sc_rig_clip_length(const sc_rig_clip *clip) {
    return clip->source->end - clip->source->start;
}

uint32_t sc_rig_find_node(const sc_rig *rig, sc_name name); // its slot, or SC_ABSENT

static inline const sc_node *sc_rig_node_at(const sc_rig *rig, uint32_t slot) {
    return rig->nodes.items[slot].node;
}

// Whether the node is `top` or one of its descendants.
bool sc_rig_is_within(const sc_rig *rig, uint32_t slot, uint32_t top);

// How far the clip's root has travelled over the ground by that time, in model space.
sc_vec3 sc_rig_travel(const sc_rig *rig, const sc_rig_clip *clip, float time);

// ---- Names (names.c)

// One item of a list such as "Helmet, *Shield", without the spaces around it.
typedef struct sc_listed {
    const char *rest;
    char text[256];
} sc_listed;
bool sc_next_listed(sc_listed *item);
#define SC_LISTED(item, list) for (sc_listed item = {.rest = (list)}; sc_next_listed(&item);)

// Whether the text fits any pattern of such a list, ignoring case.
bool sc_matches_any(const char *patterns, const char *text);

// The clip of exactly that name; else the shortest that matches it as a pattern, ignoring case; else NULL.
// The empty name means the first clip. The rig remembers each answer.
sc_rig_clip *sc_rig_find_clip(sc_rig *rig, const sc_world *world, sc_name name);
const sc_rig_clip *sc_rig_match_clip(const sc_rig *rig, const char *name); // the same, searched afresh

// The same for the animator: one of its default patterns finds the most suitable clip by the names that asset
// packs use, and the empty name finds none.
sc_rig_clip *sc_rig_look_up_usual_clip(sc_rig *rig, const sc_world *world, sc_name name);
static inline sc_rig_clip *sc_rig_usual_clip(sc_rig *rig, const sc_world *world, sc_name name) {
    struct sc_recent_clip *recent = &rig->recent_clips[name.hash % SC_COUNT(rig->recent_clips)];
    if (!sc_same_name(recent->name, name))
        *recent = (struct sc_recent_clip){name, sc_rig_look_up_usual_clip(rig, world, name)};
    return recent->clip;
}

static inline sc_rig_clip *sc_rig_clip_of(sc_rig *rig, const sc_world *world, const sc_playback *playback) {
    return (playback->automatic ? sc_rig_usual_clip : sc_rig_find_clip)(rig, world, playback->clip);
}

// For each slot, whether a layer with that mask moves it. NULL if the mask names no bone.
const bool *sc_rig_mask(sc_rig *rig, const sc_world *world, sc_name mask);

// ---- Anatomy (anatomy.c)

const sc_anatomy *sc_rig_anatomy(sc_rig *rig);

// A vertex at rest, in model space, with the node that moves it most.
typedef struct sc_rig_vertex {
    sc_vec3 position;
    uint32_t slot;
} sc_rig_vertex;
typedef SC_ARRAY(sc_rig_vertex) sc_rig_vertices;

// Those of the skinned meshes, which leaves out a sword in the hand; or with none, those of the rigid parts.
sc_rig_vertices sc_rig_body_vertices(const sc_rig *rig);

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
    sc_local_pose blended;           // the result
    sc_local_pose next, mixed;       // scratch
} sc_rig_pose;

// Selects every node of the rig, or none; and one more node, with its ancestors.
void sc_select_pose_nodes(sc_rig_pose *pose, const sc_rig *rig, bool all);
void sc_select_pose_node(sc_rig_pose *pose, const sc_rig *rig, uint32_t slot);

// Evaluates the selected nodes of an entity's rig as they were `lag` of a tick ago, from 0 to 1: its clips
// and layers, and over them its stored pose. Without an sc_animation that is the rest pose. The simulation,
// sc_bone_pose and the stage all get their poses here.
void sc_evaluate_pose(sc_rig_pose *pose, sc_rig *rig, const sc_world *world, sc_entity entity, float lag);

// The steps of that, for what makes the stored pose: the local transforms from the clips and layers alone, or
// from one clip; and then model space from the local transforms.
void sc_evaluate_clips(sc_rig_pose *pose, sc_rig *rig, const sc_world *world, sc_entity entity, float lag);
void sc_evaluate_clip(sc_rig_pose *pose, const sc_rig *rig, const sc_rig_clip *clip, float time);
void sc_update_model_space(sc_rig_pose *pose, const sc_rig *rig);

// The transform to model space from the axes of a node's parent.
sc_affine sc_parent_space(const sc_rig_pose *pose, const sc_rig *rig, uint32_t slot);

// Writes each joint's matrix from bind space to model space. All nodes must have been evaluated.
void sc_skinning_matrices(const sc_rig_pose *pose, const sc_rig *rig, const sc_skin *skin, sc_affine *joints);

void sc_copy_local_pose(sc_local_pose *copy, const sc_local_pose *source);
void sc_rig_pose_release(sc_rig_pose *pose);

// Writes the channel's `width` floats at that time.
void sc_sample_channel(const sc_channel *channel, float time, float *value);
