// A navmesh tile and its polygons. A polygon is a rectangle, seen from above, of ground where the middle of a
// character can be. Polygons that touch are joined by portals.
#pragma once

#include "base/memory.h"

#include <scoria/collide.h>
#include <scoria/nav/route.h>

// The ground is sampled this often, in metres.
#define SC_NAV_SAMPLE 0.125f

enum { SC_NAV_TILE_SAMPLES = 64 }; // so that a row is one word of bits
#define SC_NAV_TILE_SIZE (SC_NAV_TILE_SAMPLES * SC_NAV_SAMPLE)

#define SC_NAV_HEIGHT_UNIT (1.0f / 256) // m
#define SC_NAV_NARROWEST_PLAY 0.04f     // m by which a passage must be wider than the agent

// The measures of a character that decide where it can go.
typedef struct sc_agent_size {
    float radius, height, step;
    float slope;  // degrees
    float pushes; // kg: the heaviest body that it pushes out of its way
    sc_layer_filter filter;
    uint32_t door_keys;         // a bit for each of the obstacle snapshot's door keys that its name matches
    float crouch;               // its height when crouching, or 0
    float jump, speed, gravity; // all 0 unless it finds jumps and drops by itself
    uint32_t barred;
} sc_agent_size;

enum { SC_NO_CLIMBING = 1, SC_NO_SWIMMING = 2 }; // the bits of `barred`

// Crossings beside those of sc_crossing. Saves hold these numbers.
#define SC_CROSSING_DOOR ((sc_crossing)(SC_CROSSING_TELEPORT + 1)) // it waits at the start until a door opens
#define SC_CROSSING_LADDER ((sc_crossing)(SC_CROSSING_TELEPORT + 2))
#define SC_CROSSING_LEAP ((sc_crossing)(SC_CROSSING_TELEPORT + 3)) // a jump within the character's own powers
#define SC_CROSSING_BANK ((sc_crossing)(SC_CROSSING_TELEPORT + 4)) // a jump out of water

typedef enum sc_nav_side { SC_EAST, SC_NORTH, SC_WEST, SC_SOUTH } sc_nav_side;

static inline int32_t sc_nav_side_x(sc_nav_side side) { return (side == SC_EAST) - (side == SC_WEST); }
static inline int32_t sc_nav_side_y(sc_nav_side side) { return (side == SC_NORTH) - (side == SC_SOUTH); }
static inline bool sc_faces_along_y(sc_nav_side side) { return side % 2; }

typedef struct sc_nav_tile sc_nav_tile;
typedef struct sc_nav_polygon sc_nav_polygon;

// A stretch of a polygon's side through which an agent walks into another polygon.
typedef struct sc_nav_portal {
    const sc_nav_polygon *to;
    sc_nav_side side;
    float across;    // where the side is: x for east and west, otherwise y
    float low, high; // the other coordinate
} sc_nav_portal;

struct sc_nav_polygon {
    sc_vec2 min, max;
    float height;            // of its lowest sample
    float cost;              // of a metre
    const uint16_t *heights; // of each sample above `height`, in rows; NULL if it is level
    sc_nav_tile *tile;
    uint32_t first_portal, portal_count; // valid once the tile is joined
    uint32_t region;                     // within its tile; the polygons of a region are connected
    bool enclosed;                       // it lies inside a closed mesh, or under a loose body
    bool alone;                          // no other polygon lies within two steps above or below it
    bool low;                            // an agent must crouch here
};

// A point on the navmesh. Without a polygon, it means that none was found.
typedef struct sc_nav_point {
    const sc_nav_polygon *polygon;
    sc_vec3 position;
} sc_nav_point;

// An off-mesh link with both ends located on the navmesh.
typedef struct sc_navmesh_link {
    sc_nav_point from, to;
    sc_crossing crossing;
    float cost;
} sc_navmesh_link;
typedef SC_ARRAY(sc_navmesh_link) sc_navmesh_links;

// A point on the rim of the ground, from which a jump or a drop may start.
typedef struct sc_nav_ledge {
    sc_nav_point place;
    sc_vec2 outward;
} sc_nav_ledge;

// A way from a region into another, which is named by one of its polygons.
typedef struct sc_nav_exit {
    uint32_t region;
    const sc_nav_polygon *to;
} sc_nav_exit;

// Connected ground with at most one floor in each column of a tile, before cost areas divide it.
typedef struct sc_nav_layer {
    uint64_t rows[SC_NAV_TILE_SAMPLES];
    float cost;
    bool enclosed, low, is_open_ground;
} sc_nav_layer;

// What a tile's solids and water make of it. A crowd shoves loose bodies about, which changes only cost
// areas, so a tile with such areas keeps its layers and is cut from them again.
typedef struct sc_nav_ground {
    SC_ARRAY(sc_nav_layer) layers;
    SC_ARRAY(float) heights; // of each floor of each layer, in rows; of open ground, only one
    uint64_t stamp;          // of the shapes that it was built from; 0 if the layers are not kept
    uint64_t work;           // of building it, in nanoseconds
} sc_nav_ground;

struct sc_nav_tile {
    int32_t x, y;
    bool is_built, is_joined;     // its polygons are up to date; so are its portals and exits
    bool is_paid, is_paid_around; // it is known to be in the ledger; so are its four neighbours
    uint32_t changed_in;          // the navmesh's epoch when any of those four last became false
    uint32_t shortcut_in;         // the last epoch in which an off-mesh link ended in it

    SC_ARRAY(sc_nav_polygon) polygons; // by region
    SC_ARRAY(sc_nav_portal) portals;
    SC_ARRAY(sc_nav_exit) exits;
    SC_ARRAY(uint16_t) heights;
    SC_ARRAY(sc_nav_ledge) ledges;
    sc_navmesh_links jumps; // those that start or end in it; made with its portals
    sc_nav_ground ground;
    uint32_t region_count;
    int32_t price; // the work of building it, in units of about a microsecond

    uint32_t number;      // in the order in which tiles were first needed: nothing may depend on it
    uint64_t stamp;       // of the shapes that it was built from
    uint32_t builds;      // how often it has been built
    uint32_t joined_with; // the sum of its own and its neighbours' `builds` when its portals were made
};

static inline bool sc_nav_polygon_holds(const sc_nav_polygon *polygon, sc_vec2 point) {
    return point.x >= polygon->min.x && point.x <= polygon->max.x && point.y >= polygon->min.y &&
           point.y <= polygon->max.y;
}

// The point of the polygon that is nearest to `point`, seen from above.
static inline sc_nav_point sc_nav_point_in(const sc_nav_polygon *polygon, sc_vec2 point) {
    sc_vec3 at = {sc_clamp(point.x, polygon->min.x, polygon->max.x),
                  sc_clamp(point.y, polygon->min.y, polygon->max.y), polygon->height};
    if (polygon->heights) {
        int32_t columns = sc_to_int((polygon->max.x - polygon->min.x) / SC_NAV_SAMPLE);
        int32_t rows = sc_to_int((polygon->max.y - polygon->min.y) / SC_NAV_SAMPLE);
        int32_t column = sc_to_int((at.x - polygon->min.x) / SC_NAV_SAMPLE);
        int32_t row = sc_to_int((at.y - polygon->min.y) / SC_NAV_SAMPLE);
        at.z += SC_NAV_HEIGHT_UNIT *
                polygon->heights[SC_MIN(row, rows - 1) * columns + SC_MIN(column, columns - 1)];
    }
    return (sc_nav_point){polygon, at};
}

static inline sc_vec2 sc_portal_point(const sc_nav_portal *portal, float along) {
    return sc_faces_along_y(portal->side) ? sc_v2(along, portal->across) : sc_v2(portal->across, along);
}

static inline float sc_nav_distance(sc_vec2 a, sc_vec2 b) { return sc_vec2_length(sc_vec2_minus(a, b)); }
static inline float sc_nav_flat_distance(sc_vec3 a, sc_vec3 b) { return sc_nav_distance(sc_xy(a), sc_xy(b)); }

// The least headroom that the agent gets through.
static inline float sc_agent_size_headroom(const sc_agent_size *agent_size) {
    return agent_size->crouch > 0 ? agent_size->crouch : agent_size->height;
}

// How much the ground may rise from one sample to the next.
static inline float sc_agent_size_climb(const sc_agent_size *agent_size) {
    return sc_max(agent_size->step, SC_NAV_SAMPLE * sc_tan(sc_radians(agent_size->slope))) + 0.005f;
}
