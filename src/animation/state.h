// The components that hold what an animation does beyond one clip. Only an entity that needs one has it, so a
// plain skeleton pays for none of them.
#pragma once

#include "animation/rig.h"

// ---- Layers (layers.c)

typedef struct sc_clip_layer {
    sc_playback playback; // its `blend` rises as it fades in, and falls once it is stopping
    sc_name mask;
    float weight, speed;
    bool additive, stopping;
} sc_clip_layer;

typedef struct sc_clip_layers {
    sc_list items; // of sc_clip_layer, from the bottom up
} sc_clip_layers;
SC_DECLARE_TYPE(sc_clip_layers);

void sc_push_layer(sc_world *world, sc_entity entity, sc_clip_layer layer);
void sc_advance_layers(sc_world *world, sc_entity entity, sc_rig *rig);

// The layer in which the animator attacks or flinches, or NULL; and stopping that one, or all.
const sc_clip_layer *sc_automatic_layer(const sc_world *world, sc_entity entity);
void sc_stop_layers(sc_world *world, sc_entity entity, bool only_automatic);

// ---- Blending by speed and direction (gait.c)

typedef enum sc_gait_clip {
    SC_GAIT_RUN, // the leader: its playback is the clock of all the others
    SC_GAIT_WALK,
    SC_GAIT_BACK,
    SC_GAIT_LEFT,
    SC_GAIT_RIGHT,
    SC_GAIT_RUN_REVERSED, // for going back fast when there is only a walk for that
    SC_GAIT_CLIPS
} sc_gait_clip;

// A blend space. An automatic playback of the leader stands for the whole blend.
typedef struct sc_gait_blend {
    sc_name clips[SC_GAIT_CLIPS];
    float weights[SC_GAIT_CLIPS]; // they add up to 1
} sc_gait_blend;
SC_DECLARE_TYPE(sc_gait_blend);

typedef struct sc_gait_desc {
    sc_name clips[SC_GAIT_CLIPS];
    float walk_speed, run_speed; // as in sc_animator
    sc_vec2 velocity;            // m/s to the left, and forward
    bool is_starting;            // the weights are taken at once
} sc_gait_desc;

// Moves the entity's weights toward those for the velocity. The rig must have a gait besides the run.
// Returns the leader's playback speed.
float sc_blend_gaits(sc_world *world, sc_entity entity, sc_rig *rig, const sc_gait_desc *desc);

// The blend that the playback leads, or NULL.
const sc_gait_blend *sc_gait_blend_of(const sc_world *world, sc_entity entity, const sc_playback *playback);
sc_gait_clip sc_strongest_gait(const sc_gait_blend *blend);

// One of the blend's clips, and its time in step with the leader's. NULL if the rig lacks it.
const sc_rig_clip *sc_gait_in_step(sc_rig *rig, const sc_world *world, const sc_gait_blend *blend,
                                   sc_gait_clip which, float *time);

// ---- Markers (markers.c)

SC_DECLARE_TYPE(sc_clip_markers);

// Sends sc_mark for each marker that a playback has passed in one step.
void sc_send_marks(sc_world *world, sc_entity entity, sc_rig *rig, const sc_playback *before,
                   const sc_playback *after);

// ---- Root motion (root_motion.c)

// Whether the entity's character travels as the playback's root does.
bool sc_moves_by_root(const sc_world *world, sc_entity entity, const sc_playback *playback);

// These run just before and after the physics.
void sc_begin_root_motion(sc_world *world);
void sc_end_root_motion(sc_world *world);

// ---- The stored pose (stored_pose.c)

typedef struct sc_posed_node {
    uint32_t slot;
    sc_vec3 position_before; // relative to its parent, a tick ago
    sc_quat rotation_before;
    sc_vec3 position; // and now
    sc_quat rotation;
} sc_posed_node;

// The nodes that IK or a ragdoll has taken away from where the clips have them.
typedef struct sc_stored_pose {
    sc_asset model; // whose slots they are
    sc_list nodes;  // of sc_posed_node, in order of slot
} sc_stored_pose;
SC_DECLARE_TYPE(sc_stored_pose);

// A pose that is being changed. All nodes are selected, and model space is kept up to date.
typedef struct sc_pose_edit {
    sc_world *world;
    sc_entity entity;
    sc_rig *rig;
    sc_rig_pose *pose;
    sc_affine to_world, to_model;
    float fade_step; // how much of a fade passes in one tick
} sc_pose_edit;

// Gives an sc_stored_pose to each animation that needs one in this tick.
void sc_prepare_stored_poses(sc_world *world);

// Evaluates the clips, lets IK and a rising ragdoll change the result, and stores the nodes that it changed.
void sc_store_pose(sc_world *world, sc_entity entity, sc_rig *rig);

// The first and last steps of that. The first evaluates nothing. The last fills in the nodes' earlier poses.
sc_pose_edit sc_begin_pose_edit(sc_world *world, sc_entity entity, sc_rig *rig);
void sc_replace_stored_pose(sc_world *world, sc_entity entity, const sc_rig *rig, sc_posed_node *nodes,
                            uint32_t count);

// Turns a node about its own origin, or moves it, in model space.
void sc_turn_node(const sc_pose_edit *edit, uint32_t slot, sc_quat turn);
void sc_move_node(const sc_pose_edit *edit, uint32_t slot, sc_vec3 offset);

// ---- Inverse kinematics (ik.c, foot_ik.c)

// Brings a node to a point in model space by turning its parent and its grandparent, with the joint between
// those bent toward `pole`. Out of reach, the limb points at the target. The node keeps its rotation.
void sc_solve_two_bones(const sc_pose_edit *edit, uint32_t end, sc_vec3 target, sc_vec3 pole);

// The pole that keeps a limb bending as it does. A straight one bends toward `otherwise`, a direction.
sc_vec3 sc_present_pole(const sc_pose_edit *edit, uint32_t end, sc_vec3 otherwise);

void sc_apply_look_ik(const sc_pose_edit *edit);
void sc_apply_limb_ik(const sc_pose_edit *edit);

// Whether the entity is part of a character, and has legs with knees; and planting its feet.
bool sc_has_feet_to_plant(const sc_world *world, sc_entity entity, sc_rig *rig);
void sc_apply_foot_ik(const sc_pose_edit *edit);
