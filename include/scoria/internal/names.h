// Finding entities by a pattern of names, at a cost that follows the size of the answer and not that of the
// level. No part of the API.
#pragma once

#include <scoria/world.h>

// Starts as {0}. Release `items` with free().
typedef struct sc_named_entities {
    sc_entity *items;
    uint32_t count, capacity;
} sc_named_entities;

// Fills `found` with the labelled entities of `scope`'s family that match, disabled ones too, in order of
// index. With no scope, it searches the world.
void sc_find_named(const sc_world *world, sc_entity scope, const char *pattern, sc_named_entities *found);
