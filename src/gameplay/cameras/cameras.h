// The simulation's side of the cameras: lock-on and shots. Both affect play, so they are world state.
#pragma once

#include <scoria/gameplay.h>

extern const sc_part sc_lock_on_part, sc_shot_part;

// The turn in degrees from one yaw to another, the short way round.
static inline float sc_yaw_change(float from, float to) { return sc_wrap(to - from + 180, 360) - 180; }

// Gives an entity that was a camera in its model a shot, with that camera's field of view unless it has one.
void sc_make_camera_a_shot(sc_world *world, sc_entity entity);

// The shot that the player sees, or none.
sc_entity sc_shot_for(const sc_world *world, int32_t player);

// Where a shot's camera is, `ticks` after it began. `placed` is the pose of its entity, and `subject` the
// middle of what it looks at: the stage passes both as a frame shows them.
sc_pose sc_shot_pose(const sc_world *world, sc_entity shot, float ticks, sc_pose placed, sc_vec3 subject);
