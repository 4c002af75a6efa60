// A rig is the part of a model that one animation drives, with the channels of each clip that reach it.
// A posture is a rig at one moment. The simulation works out the nodes that entities follow, and the stage
// all of them, for skins.
#pragma once

#include "base/hash.h"
#include "base/memory.h"

#include <scoria/animation.h>
#include <scoria/asset.h>

#define SC_WHOLE_MODEL UINT32_MAX

typedef struct sc_rig_node {
    const sc_node *node;
    uint32_t parent;                     // its place in the rig, which is an earlier one; or SC_ABSENT
    uint32_t first_weight, weight_count; // of its mesh's morphs, among those of the rig
    bool moves;                          // some clip moves it, or a node above it
} sc_rig_node;

typedef struct sc_rig_channel {
    const sc_channel *keys;
    uint32_t place;
} sc_rig_channel;

typedef struct sc_rig_clip {
    const sc_clip *source;
    SC_ARRAY(sc_rig_channel) channels;
} sc_rig_clip;

typedef struct sc_rig {
    const sc_model *model;
    SC_ARRAY(sc_rig_node) nodes;
    sc_map places; // from the index of a node in the model
    sc_map places_by_name;
    SC_ARRAY(sc_rig_clip) clips;
    sc_map clips_by_name; // answers that sc_rig_clip_named has given
    SC_ARRAY(float) rest_weights;
} sc_rig;

// Rigs made so far from one library. Starts as {0}.
typedef struct sc_rigs {
    sc_map indices;
    SC_ARRAY(sc_rig *) rigs;
} sc_rigs;

// NULL if the library has no such model or node.
sc_rig *sc_rig_for(sc_rigs *rigs, const sc_library *library, const sc_staging *staging);
void sc_rigs_release(sc_rigs *rigs);

// The clip of just that name; else the shortest that fits it as a pattern, ignoring case; else NULL.
const sc_rig_clip *sc_rig_clip_named(sc_rig *rig, const sc_world *world, sc_name name);

static inline float sc_rig_clip_length(const sc_rig_clip *clip) {
    return clip->source->end - clip->source->start;
}

uint32_t sc_rig_place_named(const sc_rig *rig, sc_name name); // or SC_ABSENT

// ---- Postures

typedef struct sc_local {
    sc_pose pose;
    sc_vec3 scale;
} sc_local;

typedef struct sc_layer {
    SC_ARRAY(sc_local) locals;
    SC_ARRAY(float) weights;
} sc_layer;

// Starts as {0}, and can be used for one rig after another.
typedef struct sc_posture {
    SC_ARRAY(bool) wanted;          // for each node; whoever wants one must want its parent too
    SC_ARRAY(sc_affine) placements; // for each that is wanted: where it stands in the model
    sc_layer blended, next;
} sc_posture;

// Sets every node to be wanted, or none.
void sc_posture_want(sc_posture *posture, const sc_rig *rig, bool all);

// Works out the animation as it was `lag` of a tick ago, from 0 to 1.
void sc_posture_strike(sc_posture *posture, sc_rig *rig, const sc_world *world, const sc_animation *animation,
                       float lag);

// For each joint of a skin in the rig: what carries a vertex at rest into the model. All nodes must be
// wanted.
void sc_posture_joints(const sc_posture *posture, const sc_rig *rig, const sc_skin *skin, sc_affine *joints);

void sc_posture_release(sc_posture *posture);

// Writes the channel's `width` floats at that time.
void sc_sample_channel(const sc_channel *channel, float time, float *value);
