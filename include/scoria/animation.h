// Plays the clips of a model: on its skeleton, its objects and its shape keys. The time in a clip is part of
// the world, so a game can go by it, and what a clip moves really moves.
//
//     sc_wear(world, player, sc_asset_named("knight.glb"));
//     sc_add(world, player, sc_animator);               // idle, run, jump... chosen by what it does
//     sc_play_once(world, player, "Cheer");
//     sc_attach_to_bone(world, torch, player, "hand.l");
//
// A clip or bone that the model lacks draws one warning, with the likely name. The queries change nothing, so
// presenters and parallel jobs may call them; they warn only of a name that is close to one of the model's.
#pragma once

#include <scoria/internal/animation.h>
#include <scoria/world.h>

// Drives the entity's costume, or else the entity itself and all below it.
typedef struct sc_animation {
    sc_name clip; // setting another fades to it. None is the first that there is
    bool loop;
    float speed;  // negative plays backward
    float fade;   // seconds
    bool blocked; // it is waiting, so that a solid which it moves does not crush something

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

    // The engine's own.
    sc_asset worn;    // the model that has been put on
    sc_entity root;   // of its objects
    float worn_scale; // the scale that they have been given
} sc_costume;
SC_DECLARE_TYPE(sc_costume);

// Swaps the model at once. Clips go on where they were.
void sc_wear(sc_world *world, sc_entity entity, sc_asset model);
