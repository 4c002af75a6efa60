// What the files of the animation share.
#pragma once

#include "animation/rig.h"
#include "gameplay/objects.h"

// An entity that goes where a node of a rig does.
typedef struct sc_follower {
    sc_entity entity;
    uint32_t place;
    const sc_bone *bone; // NULL if it was made from that node
} sc_follower;

// What is worked out from the library, and room to work in.
typedef struct sc_animation_cache {
    sc_rigs rigs;
    sc_posture posture;
    SC_ARRAY(sc_follower) followers;
} sc_animation_cache;

void *sc_create_animation_cache(sc_world *world);
void sc_destroy_animation_cache(void *data);

// What an animation on the entity drives, or NULL.
sc_rig *sc_rig_of(sc_world *world, sc_entity entity);

// The place in the rig of the node that an entity was made from, or SC_ABSENT.
uint32_t sc_place_in_rig(const sc_world *world, sc_entity entity, const sc_rig *rig,
                         const sc_staging *staging);

// Carries the model into the world, given where the anchor is.
static inline sc_affine sc_staging_affine(const sc_staging *staging, sc_pose anchor) {
    sc_pose pose = sc_pose_to_world(anchor, (sc_pose){staging->position, staging->rotation});
    return sc_affine_from(pose, sc_splat(staging->scale));
}

// Puts the entities that were made from the rig's nodes, and those on its bones, where the clips have them.
void sc_follow_rig(sc_world *world, sc_entity entity, sc_rig *rig);

// Fades to a clip from its beginning.
void sc_start_clip(sc_world *world, sc_animation *animation, sc_name clip, bool loop);

// The present clip, or NULL before the first has started.
const sc_playback *sc_playback_of(const sc_world *world, const sc_animation *animation);

// In a pause only what has not begun takes its first step, so that a title screen shows no rest poses.
static inline bool sc_animation_waits(const sc_world *world, sc_entity entity) {
    const sc_animation *animation = sc_read(world, entity, sc_animation);
    return sc_is_paused(world) && animation && animation->staging.model.name.hash;
}

// Warns of clips that a level names but the model lacks.
void sc_check_clips(sc_world *world, sc_entity entity);

void sc_run_costumes(sc_world *world);
void sc_run_animators(sc_world *world);
void sc_run_animations(sc_world *world);
