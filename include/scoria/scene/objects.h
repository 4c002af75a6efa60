// Meshes, lamps, players and curves: the components that every other module builds on.
#pragma once

#include <scoria/asset/model.h>
#include <scoria/world.h>

// ---- What is seen

// The mesh is scaled by the transform's scale, which may be negative, moved by `offset`, and then posed.
typedef struct sc_appearance {
    sc_asset mesh;
    sc_asset material; // if set, it replaces the mesh's own
    sc_vec3 offset;    // in the entity's axes, in metres
    bool hidden;       // this mesh alone, such as a trigger's; its children are still drawn
} sc_appearance;
SC_DECLARE_TYPE(sc_appearance);

// Present only where a level or the game has set `visible`. It includes the children.
typedef struct sc_visible {
    bool shown;
} sc_visible;
SC_DECLARE_TYPE(sc_visible);

// Nothing above it, nor the entity itself, has `visible` false.
bool sc_is_visible(const sc_world *world, sc_entity entity);

// The bounds, in the world, of the meshes of an entity and all below it; empty if there are none.
sc_bounds sc_family_bounds(const sc_world *world, sc_entity entity);

// Multiplies the scale of an entity and all below it, about the entity's origin.
void sc_scale_family(sc_world *world, sc_entity root, sc_vec3 scale);

// A lamp. All but point lamps shine along their own +Y.
typedef struct sc_light {
    sc_lamp_kind kind;
    sc_color color;
    float intensity;                // candela; lux for a sun
    float range;                    // metres; 0 is no limit
    float falloff;                  // brightness is intensity / distance ^ falloff
    float inner_angle, outer_angle; // a spot's, in degrees from its axis
    bool shadow;                    // whether it casts shadows, as a sun always does (true)
    sc_vec2 size; // an area lamp's, in metres along its X and Z (1, 1). Its intensity is that along its axis
} sc_light;
SC_DECLARE_TYPE(sc_light);

// ---- Players

// Which way a player is turned.
typedef enum sc_faces {
    SC_FACES_AUTO,   // its motion if it has a top-down camera or sc_click_to_move, and otherwise its view
    SC_FACES_VIEW,   // the yaw of its command
    SC_FACES_MOTION, // the way that it walks, or attacks
} sc_faces;

// Of several objects with one index, the first is the player, and the others become bare sc_spawn_points.
typedef struct sc_player {
    int32_t index;
    sc_faces faces; // if it is a character
    float turn;     // degrees/s at which it turns to face its motion; 0 leaves its rotation to the game
    float lift;     // metres from its underside up to its origin, if it is a body
    sc_vec3 spawn;  // its position once the level had loaded: where it is put back after a fall
    sc_quat spawn_rotation;
} sc_player;
SC_DECLARE_TYPE(sc_player);

// The enabled entity that this player controls, or none.
sc_entity sc_find_player(const sc_world *world, int32_t index);

// Another place where that player could start.
typedef struct sc_spawn_point {
    int32_t index;
} sc_spawn_point;
SC_DECLARE_TYPE(sc_spawn_point);

// ---- Curves

// A line through points, which movers and agents can follow.
typedef struct sc_curve {
    sc_list points; // of sc_vec3, in the entity's axes, before its scale
    bool closed;
} sc_curve;
SC_DECLARE_TYPE(sc_curve);

// In metres; 0 without a curve.
float sc_curve_length(const sc_world *world, sc_entity entity);

// The place in the world that far along it. A closed curve goes round again; an open one stops at its ends.
sc_vec3 sc_curve_point(const sc_world *world, sc_entity entity, float distance);
