// What an animation keeps from one tick to the next. No part of the API.
#pragma once

#include <scoria/world.h>

// One clip that is playing or fading out.
typedef struct sc_playback {
    sc_name clip;
    float time, step; // seconds from its first key, and how far the last tick took it
    float blend;      // from 0 to 1: how far it has faded in over those before it
    bool loop, ended;
    bool automatic; // the animator chose it: see sc_rig_clip_of
} sc_playback;
SC_DECLARE_TYPE(sc_playback);

// The ground under one foot, smoothed over time.
typedef struct sc_planted_foot {
    float height;  // metres above the character's position
    sc_vec3 slant; // the ground's normal, less SC_UP
} sc_planted_foot;
SC_DECLARE_TYPE(sc_planted_foot);

// Binds a rig to the world: which nodes an animation drives, and where their model stands.
typedef struct sc_rig_binding {
    sc_asset model;
    uint32_t node;    // the top one; UINT32_MAX for the whole model
    sc_entity root;   // the `root` of their sc_source
    sc_entity anchor; // the pose below is in the axes of this, or with none the world's
    sc_vec3 position;
    sc_quat rotation;
    float scale;
} sc_rig_binding;
SC_DECLARE_TYPE(sc_rig_binding);
