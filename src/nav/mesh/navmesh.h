// Walkable space for one size of character, and the questions that need no search.
//
// It is a cache. Tiles are built when first needed, and after any change each compares its features with
// those it was built from when next needed. So an answer depends only on the survey, never on history.
#pragma once

#include "nav/mesh/tile_builder.h"

// A shortcut whose ends both lie in the space.
typedef struct sc_leap {
    sc_spot from, to;
    sc_crossing crossing;
    float cost;
} sc_leap;

typedef struct sc_space {
    sc_walker walker;
    float climb;
    const sc_survey *survey;
    sc_bakery *bakery;
    SC_ARRAY(sc_nav_tile *) tiles;
    sc_map tile_numbers; // by place
    SC_ARRAY(sc_leap) leaps;
    uint32_t leaps_in; // the epoch
} sc_space;

// One thread's use of a space. While threads share it, it is frozen: what is not built then seems empty,
// and sets `missed`, for the work to be thrown away and done again by one thread.
typedef struct sc_nav_view {
    sc_space *space;
    bool frozen, missed;
} sc_nav_view;

// Rounds a character's measures to the safe side, so that characters of nearly one size share a space.
sc_walker sc_walker_of(const sc_character *character);

// Whether it can have come from sc_walker_of.
bool sc_is_sound_walker(const sc_walker *walker);

sc_space *sc_space_create(const sc_walker *walker, const sc_survey *survey, sc_bakery *bakery);
void sc_space_destroy(sc_space *space);

static inline int32_t sc_tile_of(float coordinate) { return sc_floor(coordinate / SC_TILE_SIZE); }

// The tile with its patches, or NULL after a miss.
sc_nav_tile *sc_built_tile(sc_nav_view *view, int32_t x, int32_t y);

// Makes the tile's portals good. False after a miss.
bool sc_join_tile(sc_nav_view *view, sc_nav_tile *tile);
static inline bool sc_ready_tile(sc_nav_view *view, sc_nav_tile *tile) {
    return tile->ready_in == view->space->survey->epoch || sc_join_tile(view, tile);
}

static inline const sc_portal *sc_portals_of(const sc_patch *patch) {
    return patch->tile->portals.items + patch->first_portal;
}

// Makes `leaps` good. The space must not be frozen.
void sc_place_leaps(sc_space *space);

// ---- Questions (places.c)

// The ground that is nearest to some feet: at most `reach` to the side and `drop` below, and not overhead.
sc_spot sc_locate(sc_nav_view *view, sc_vec3 feet, float reach, float drop);

// The same without a drop. It is quicker if they are still over `former`, which is of this epoch or NULL.
sc_spot sc_relocate(sc_nav_view *view, const sc_patch *former, sc_vec3 feet, float reach);

// The ground that stands for a goal, which may be against a wall, on a crate or in mid-jump.
sc_spot sc_locate_goal(sc_nav_view *view, sc_vec3 goal);

typedef struct sc_trace {
    sc_spot end;
    bool arrived;
    bool costlier; // it met ground that costs more than that at its start
} sc_trace;

// Walks straight toward a point, as far as the ground goes.
sc_trace sc_walk_toward(sc_nav_view *view, sc_spot from, sc_vec2 to);

// Whether the straight way leads to this very place, not over or under it, and over no costlier ground.
bool sc_is_straight_walk(sc_nav_view *view, sc_spot from, sc_vec3 to);
