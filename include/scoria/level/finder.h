// Finds the objects that a name means to the object that uses it. Blender gives the copies in each instance
// of a collection the same names, so a name is looked for in the asker's own instance first, then in the one
// around that, and last in the whole world.
//
//     sc_finder *finder = sc_finder_create(world);
//     sc_found doors = sc_finder_find(finder, button, "Door*");
//     sc_finder_destroy(finder);
#pragma once

#include <scoria/world.h>

// An index of a world's names.
typedef struct sc_finder sc_finder;

// In order of index, enabled or not. Good until the finder's next search.
typedef struct sc_found {
    const sc_entity *items;
    uint32_t count;
} sc_found;

// Make one for a batch of searches, during which no names or parents change.
sc_finder *sc_finder_create(const sc_world *world);
void sc_finder_destroy(sc_finder *finder);

// `name` may be a pattern with *. An asker of none searches the whole world.
sc_found sc_finder_find(sc_finder *finder, sc_entity asker, const char *name);

// The name in the world that a misspelt one was likely meant to be, or NULL.
const char *sc_finder_guess(sc_finder *finder, const char *name);
