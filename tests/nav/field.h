// A level built in code for the navigation tests. It is described in its own axes, which a seed turns and
// moves, so that nothing depends on how walls lie in the grid of samples.
#pragma once

#include "support/test.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>
#include <scoria/nav.h>

typedef struct field {
    sc_world *world;
    sc_pose pose;
} field;

// Seed 0 leaves it on the axes. A second field with the same seed is placed alike.
field open_field(uint64_t seed, uint32_t threads);
void close_field(field *level);

sc_vec3 at(const field *level, float x, float y, float z);
sc_vec3 place_of(const field *level, sc_entity entity); // in the level's own axes

sc_entity add_block(field *level, sc_vec3 low, sc_vec3 high);
void add_floor(field *level, float half_x, float half_y);
void add_room(field *level, float half_x, float half_y);

// A room 24 m by 40, with a wall across it at y = 0 that has a doorway in the middle.
void add_divided_room(field *level, float doorway);

sc_entity add_marker(field *level, const char *name, float x, float y, float z);
sc_entity add_person(field *level, const char *name, float x, float y); // a character that stands
sc_entity add_chaser(field *level, const char *pattern, float x, float y);

// Rows of chasers 1.1 m apart, from `y` on.
void add_squad(field *level, const char *pattern, int columns, int rows, float y, sc_entity *agents);

void run(field *level, float seconds);

// Seconds until the entity is that near a place in the world; SC_HUGE if it is not within `limit`.
float time_to_reach(field *level, sc_entity entity, sc_vec3 place, float within, float limit);

// The least distance between the feet of any two.
float closest_pair(const field *level, const sc_entity *entities, int count);

// Runs on, and returns the farthest that any of them gets from where it was.
float most_motion(field *level, const sc_entity *entities, int count, float seconds);

sc_route route_between(field *level, sc_vec3 from, sc_vec3 to, float radius);
