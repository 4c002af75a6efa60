// Light probes: a sparse lattice of points, each of which holds the light that reaches it from surfaces and
// the sky. The light that comes straight from lamps is not in it.
//
// The lattice is cut into bricks of 4 × 4 × 4 cells, and only the bricks near surfaces exist. A point takes
// its light from the eight probes round its cell. Each probe has up to four planes that stand for the walls
// near it, and counts only in front of them, so no light leaks through a wall.
#pragma once

#include "stage/light/scene.h"

enum {
    SC_BRICK_CELLS = 4,                 // along a side
    SC_BRICK_SIDE = SC_BRICK_CELLS + 1, // probes. Neighbouring bricks share those on their faces
    SC_BRICK_PROBES = SC_BRICK_SIDE * SC_BRICK_SIDE * SC_BRICK_SIDE,
    SC_MOST_BRICKS = 1024,
    SC_PROBE_PLANES = 4,
    SC_CUBE_FACES = 6, // +X, -X, +Y, -Y, +Z, -Z
    SC_BRICK_LAMPS = 24,
    SC_FARTHEST_BRICK = 1 << 17, // from the origin
};

// How many bricks a field reaches from its middle along an axis. This bounds the GPU's index of them.
static inline int32_t sc_brick_reach(int axis) { return axis < 2 ? 31 : 15; }

// The light that a white matt surface shows when it faces along each axis: see McTaggart, "Half-Life 2
// Source Shading".
typedef struct sc_ambient_cube {
    sc_vec3 faces[SC_CUBE_FACES];
} sc_ambient_cube;

typedef struct sc_lattice_point {
    int32_t at[3];
} sc_lattice_point;

// A plane is packed into bits that also make an ordinary float, since the shaders' tables hold floats. From
// the lowest: 3 × 7 for its normal in 63rds, plus 64; and 8 for the height of the lattice point over it in
// 64ths of a cell, plus 128.
#define SC_PLANE_OF(x, y, z, height)                                                                        \
    (1u << 29 | (uint32_t)((height) + 128) << 21 | (uint32_t)((z) + 64) << 14 | (uint32_t)((y) + 64) << 7 | \
     (uint32_t)((x) + 64))
#define SC_NO_PLANE SC_PLANE_OF(0, 0, 0, 127)
#define SC_PLANE_OF_THE_BURIED SC_PLANE_OF(0, 0, 0, -8) // a probe with it counts only where no other does

typedef enum sc_probe_kind {
    SC_PROBE_TRACED,
    SC_PROBE_BEHIND_FACES, // traced too. If it gets no light, it is inside a solid
    SC_PROBE_BETWEEN,      // in open air, it takes the mean of the traced probes round it
} sc_probe_kind;

typedef struct sc_probe {
    uint32_t planes[SC_PROBE_PLANES];
    sc_lattice_point point;
    sc_vec3 position;                   // off its lattice point, if that is in or against a wall
    uint32_t neighbours[SC_CUBE_FACES]; // those that it sees, or SC_ABSENT
    sc_probe_kind kind;
    bool is_lit;                   // it has a value in `light`
    uint32_t placed_in, traced_in; // which refresh last did so; 0 for none
    uint32_t gathered_in;          // which sweep last did so
    float change;                  // in that sweep, as a share
    float brightness_before;       // of `light`, when this refresh began

    sc_ambient_cube direct; // from the sky and glowing surfaces, and from lamps after one bounce
    uint32_t *links;        // for each ray, whose light the surface that it met reflects; or NULL
} sc_probe;

typedef struct sc_brick {
    sc_lattice_point point;           // in bricks
    uint32_t probes[SC_BRICK_PROBES]; // X runs fastest
    uint16_t lamps[SC_BRICK_LAMPS];   // those that matter most here
    uint32_t lamp_count;

    bool exists;
    bool needs_placing, needs_tracing;
    bool is_placed; // which a brick from a file is not: it has its planes, but not its probes' positions
    uint32_t traced_in, spread_in; // which refresh last traced it, and last spread from it
    float unshown_change;          // in its light, as a share, since it last started a fade
    uint32_t fade_steps;           // that the GPU's copy has left to reach its light
    bool is_shown;                 // the GPU has a copy
} sc_brick;

// Starts as {0}.
typedef struct sc_probe_field {
    float spacing;     // of the lattice in metres; 0 until it is chosen
    uint32_t ray_sets; // of SC_RAYS_PER_SET, for each probe
    bool is_partial;   // the level is too large, so only the bricks round `center` exist
    sc_vec3 center;

    SC_ARRAY(sc_brick) bricks;
    SC_ARRAY(sc_probe) probes;
    SC_ARRAY(sc_ambient_cube) light; // of each probe, with all bounces
    sc_map brick_places, probe_places;
    uint32_t layouts; // counts the changes to the set of bricks
} sc_probe_field;

enum { SC_RAYS_PER_SET = 64, SC_MOST_RAY_SETS = 4 };

// ---- field.c

void sc_probe_field_clear(sc_probe_field *field); // and releases its memory

// Adds the bricks that the scene needs, as near to `focus` as there is room for, and drops the others.
void sc_lay_out_bricks(sc_probe_field *field, const sc_light_scene *scene, sc_vec3 focus);

sc_brick *sc_add_brick(sc_probe_field *field, sc_lattice_point point);
sc_brick *sc_brick_at(const sc_probe_field *field, sc_lattice_point point);             // or NULL
uint32_t sc_neighbour_of(const sc_probe_field *field, const sc_probe *probe, int face); // or SC_ABSENT
sc_vec3 sc_lattice_position(const sc_probe_field *field, sc_lattice_point point);
sc_bounds sc_brick_bounds(const sc_probe_field *field, sc_lattice_point brick);

// The cell that a surface takes its light from. shaders/probes.glsl has the same.
typedef struct sc_probe_cell {
    const sc_brick *brick;
    uint32_t probes[8];
    float weights[8]; // which add up to 1
} sc_probe_cell;

bool sc_find_probe_cell(const sc_probe_field *field, const sc_light_hit *hit, sc_vec3 to_eye,
                        sc_probe_cell *cell);

// A probe's light, averaged with that of the probes that it sees round it.
sc_ambient_cube sc_filtered_light(const sc_probe_field *field, uint32_t probe);

float sc_cube_brightness(const sc_ambient_cube *cube);
sc_vec3 sc_cube_on(const sc_ambient_cube *cube, sc_vec3 normal);

static inline void sc_cube_add(sc_ambient_cube *sum, const sc_ambient_cube *cube, float weight) {
    for (int i = 0; i < SC_CUBE_FACES; i++) sum->faces[i] = sc_along(sum->faces[i], cube->faces[i], weight);
}

static inline sc_vec3 sc_face_normal(int face) {
    float sign = face & 1 ? -1 : 1;
    return sc_v3(face / 2 == 0 ? sign : 0, face / 2 == 1 ? sign : 0, face / 2 == 2 ? sign : 0);
}

// One of `count` directions that are spread evenly over the top `height` of a unit sphere: 2 for all of it.
sc_vec3 sc_fibonacci_direction(uint32_t index, uint32_t count, float height);

// ---- placement.c

enum { SC_FEELERS = 58 };

typedef struct sc_feelers {
    sc_vec3 directions[SC_FEELERS];
} sc_feelers;

sc_feelers sc_make_feelers(void);

// Chooses a probe's kind and position, and fits its planes.
void sc_place_probe(const sc_probe_field *field, const sc_light_scene *scene, const sc_feelers *feelers,
                    sc_probe *probe);
