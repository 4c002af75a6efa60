// What a bot can do. Each move watches the world as it goes, as a player does, and may be followed by
// another.
#pragma once

#include "check/pilot.h"

// Walks straight on. Returns whether it got that far on the ground, with nothing in the way.
bool sc_walk(sc_pilot *pilot, sc_vec3 direction, float distance);

// Goes to a point, and gives up when it gets no nearer. With `leaps` it jumps at edges and walls.
void sc_head_for(sc_pilot *pilot, sc_vec3 point, bool leaps);

// Runs toward a point on `ground`, which may be moving or none. It jumps at an edge, at a wall or `takeoff`
// metres from the point, and steers until it lands.
void sc_leap(sc_pilot *pilot, sc_vec3 point, sc_entity ground, float takeoff);

typedef bool (*sc_alarm)(const sc_pilot *pilot);

// Follows the walkable space as near to the point as that leads, or until the alarm, if any, goes.
void sc_travel(sc_pilot *pilot, sc_vec3 point, sc_alarm alarm);

// Walks up to the thing while looking at `point`, and uses it.
void sc_go_and_use(sc_pilot *pilot, sc_entity thing, sc_vec3 point);

bool sc_is_at_edge_or_wall(const sc_pilot *pilot);

// The ground or mover under a point, within `depth`.
bool sc_ground_below(const sc_pilot *pilot, sc_vec3 point, float depth, sc_query_hit *hit);
