// All the walkable space of a world: a space for each size of character that has asked for one.
#pragma once

#include "nav/path/search.h"
#include "world/store.h"

typedef struct sc_atlas {
    sc_survey survey;
    sc_bakery bakery;
    SC_ARRAY(sc_space *) spaces;
    sc_character default_character;

    // For the questions of route.h.
    sc_search search;
    sc_path path;
} sc_atlas;

extern const sc_store sc_atlas_store;

// The world's atlas, in step with its scene.
sc_atlas *sc_atlas_of(const sc_world *world);

// The same, after a look at what moves if one is due. That changes the world's state.
sc_atlas *sc_surveyed_atlas(sc_world *world);

// The walker's space if it has one yet; and that space, made if need be.
sc_space *sc_known_space(const sc_atlas *atlas, const sc_walker *walker);
sc_space *sc_space_for(sc_atlas *atlas, const sc_walker *walker);

// Where a route starts from feet that may be in the air, or some way into a wall.
static inline sc_spot sc_locate_start(sc_nav_view *view, sc_vec3 feet) {
    const float reach = 2, drop = 30; // m
    return sc_locate(view, feet, view->space->walker.radius + reach, drop);
}
