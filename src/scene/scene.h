// What the engine needs of the scene's components, beyond the public API.
#pragma once

#include <scoria/scene.h>

// The components of scoria/scene/objects.h.
extern const sc_part sc_scene_part;

// Like sc_family_bounds, but the AABB is along the axes of `frame`, and measured from its position.
sc_bounds sc_family_bounds_from(const sc_world *world, sc_entity entity, sc_pose frame);

// The camera on the player's entity, or else the one on the Blender scene, or else first person.
sc_camera sc_camera_of(const sc_world *world, sc_entity player);

// Defaults that the field tables and the stage share.
enum {
    SC_DEFAULT_SPRITE_FPS = 10,
    SC_DEFAULT_CAPTION_SIZE = 20, // points
    SC_DEFAULT_GAUGE_WIDTH = 56,  // points
    SC_DEFAULT_MARKER_RANGE = 25, // metres
};
