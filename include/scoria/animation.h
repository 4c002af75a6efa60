// Plays the clips of a model: on its skeleton, its objects and its shape keys, with layers, root motion,
// IK and ragdolls. The time in a clip is part of the world, so a game can go by it, and what a clip moves
// really moves.
//
//     sc_wear(world, player, sc_asset_named("knight.glb"));
//     sc_add(world, player, sc_animator);               // idle, run, jump... chosen by what it does
//     sc_play_once(world, player, "Cheer");
//     sc_attach_to_bone(world, torch, player, "hand.l");
//
// A clip or bone that the model lacks draws one warning, with the likely name. The queries change nothing, so
// presenters and parallel jobs may call them; they warn only of a name that is close to one of the model's.
#pragma once

#include <scoria/asset/model.h>
#include <scoria/internal/animation.h>
#include <scoria/world.h>

// Drives the entity's costume, or else the entity itself and all below it.
typedef struct sc_animation {
    sc_name clip; // setting another fades to it. None is the first that there is
    bool loop;
    float speed;  // negative plays backward
    float fade;   // seconds
    bool blocked; // it is waiting, so that a solid which it moves does not crush something

    sc_name files;   // models whose clips it can also play, by their bones' names: "run.glb, slash.glb"
    sc_name playing; // the whole name of the clip that shows most

    // The engine's own.
    sc_list playbacks;      // of sc_playback: the last is the clip, and the others are fading out
    sc_rig_binding staging; // saves know the rig binding by this name
} sc_animation;
SC_DECLARE_TYPE(sc_animation);

// Both calls add sc_animation if need be. sc_play_once restarts the clip even if it is playing, holds its
// last frame, and suspends the entity's animator until the clip ends.
void sc_play_loop(sc_world *world, sc_entity entity, const char *clip);
void sc_play_once(sc_world *world, sc_entity entity, const char *clip);

// Seconds into the present clip, and in a whole clip at speed 1. Both are 0 where there is none.
float sc_clip_time(const sc_world *world, sc_entity entity);
float sc_clip_length(const sc_world *world, sc_entity entity, const char *clip);

// A clip has come to its end, or a looping one has gone round.
typedef struct sc_played {
    sc_entity entity;
    sc_name clip;
} sc_played;
SC_DECLARE_TYPE(sc_played);

// A clip has passed one of its markers.
typedef struct sc_mark {
    sc_entity entity;
    sc_name name, clip; // the marker's, and the clip's whole name
} sc_mark;
SC_DECLARE_TYPE(sc_mark);

// Gives a clip one more marker, for this entity alone. It is for clips that you do not edit in Blender.
void sc_add_clip_marker(sc_world *world, sc_entity entity, const char *clip, sc_clip_marker marker);

// On an animated character: a clip whose root bone travels over the ground moves the character itself,
// through collision and in place of its wish. The animator's walks and runs still follow the wish.
typedef struct sc_root_motion {
    float scale; // of the distance
} sc_root_motion;
SC_DECLARE_TYPE(sc_root_motion);

// ---- Layers

// As a mask: the spine of any two-legged skeleton, with the arms and the head.
#define SC_UPPER_BODY "upper body"

// A clip that plays over the animation's own. Only `clip` is needed.
typedef struct sc_layer_desc {
    const char *clip;
    const char *mask; // the bones that it moves, with all below them: names or patterns, between commas
    float weight;     // up to 1; 0 is 1
    float speed;      // 0 is 1
    bool loop;        // otherwise it sends sc_played at its end, and fades out
    bool additive;    // it adds how the clip differs from its first frame
} sc_layer_desc;

// Later layers lie over earlier ones, and all fade in and out over `animation.fade`. Playing a loop that is
// already playing only changes its settings, so a system may do that in every tick.
void sc_play_layer(sc_world *world, sc_entity entity, const sc_layer_desc *desc);
void sc_stop_layer(sc_world *world, sc_entity entity, const char *clip);

// ---- Inverse kinematics. Each fades to its `weight`, from 0 to 1, over `animation.fade`.

// On an animated character: plants its feet on stairs and slopes, and lowers its hips to suit.
// A level gives one to each player that has an animator.
typedef struct sc_foot_ik {
    float weight;

    // The engine's own.
    sc_list feet; // of sc_planted_foot
} sc_foot_ik;
SC_DECLARE_TYPE(sc_foot_ik);

// On what is animated: turns the head, or another bone, toward a target.
typedef struct sc_look_ik {
    sc_entity target; // its eye, if it is a character. With none, the clip has its way
    sc_name bone;     // none is the head
    float limit;      // degrees by which it may turn
    float range;      // metres; a farther target is ignored. 0 is no limit
    float weight;

    // The engine's own.
    sc_vec2 turn; // yaw and pitch, in degrees
} sc_look_ik;
SC_DECLARE_TYPE(sc_look_ik);

// On what is animated, or on any of its descendants: bends the two bones above a hand or a foot, so that it
// reaches a target.
typedef struct sc_limb_ik {
    sc_name bone;     // the hand or foot
    sc_entity target; // none is the entity that has this component
    sc_entity pole;   // the elbow or knee points toward it. With none, it points as in the clip
    float weight;

    // The engine's own.
    float blend;
} sc_limb_ik;
SC_DECLARE_TYPE(sc_limb_ik);

// ---- Ragdolls

// On a character with a skeleton, or on its animated child. While it is limp, it falls as capsules and
// limited joints that are made from its bones, starting from the pose and the speed that it had.
typedef struct sc_ragdoll {
    bool limp;      // set it to fall, and clear it to get up
    bool on_death;  // it goes limp as it dies, pushed by the killing blow
    float recovery; // seconds in which it blends back into its clips
} sc_ragdoll;
SC_DECLARE_TYPE(sc_ragdoll);

// Makes it limp at once, adding sc_ragdoll if need be, and adds so many m/s to the whole. The limbs nearest
// to the point take the most.
void sc_push_ragdoll(sc_world *world, sc_entity entity, sc_vec3 velocity, sc_vec3 point);

// The body that a bone is part of, for a force or a joint. None unless it is limp.
sc_entity sc_ragdoll_limb(const sc_world *world, sc_entity entity, const char *bone);

// ---- Bones

// Keeps the entity on a bone of the nearest animation above it.
typedef struct sc_bone {
    sc_name name;
    sc_vec3 offset; // in the bone's axes, in metres
    sc_vec3 turn;   // Euler angles, in degrees
} sc_bone;
SC_DECLARE_TYPE(sc_bone);

// Attaches the child to the animated entity, and gives it an sc_bone.
void sc_attach_to_bone(sc_world *world, sc_entity child, sc_entity animated, const char *bone);

// Where a bone, or any other node of an animation, is now. False if there is none of that name.
bool sc_bone_pose(const sc_world *world, sc_entity animated, const char *bone, sc_pose *pose);

// ---- Costumes

// A model that is drawn in place of the entity's own mesh. It is not solid. Set `model` to swap it.
// The costumes that a level names are put on as it loads.
typedef struct sc_costume {
    sc_asset model;
    float scale;
    sc_name hide; // parts that are not drawn: names or patterns, between commas

    // The engine's own.
    sc_asset worn;    // the model that has been put on
    sc_entity root;   // of its objects
    float worn_scale; // the scale that they have been given
    sc_name hidden;   // the `hide` that has been applied
} sc_costume;
SC_DECLARE_TYPE(sc_costume);

// Swaps the model at once. Clips go on where they were.
void sc_wear(sc_world *world, sc_entity entity, sc_asset model);
