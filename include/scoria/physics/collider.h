// A collider makes an entity solid. Levels give one to every mesh; in code, add it:
//
//     sc_entity ball = sc_spawn_at(world, position);
//     sc_get(world, ball, sc_transform)->scale = sc_splat(0.5f); // metres across
//     sc_add(world, ball, sc_appearance)->mesh = sc_asset_named(SC_SPHERE_MESH); // to see it, and fit it to
//     sc_add(world, ball, sc_collider)->shape = SC_COLLIDER_SPHERE;
//
// Move, scale, change, disable or destroy it at any time: the physics notices.
#pragma once

#include <scoria/collide.h>
#include <scoria/world.h>

// What a collider is made into.
typedef enum sc_collider_shape {
    SC_COLLIDER_AUTO, // a mesh; but a hull on a body, and a box on a trigger or where there is no mesh
    SC_COLLIDER_MESH, // its triangles, from both sides; on a body, convex pieces that keep its hollows
    SC_COLLIDER_BOX,
    SC_COLLIDER_SPHERE,  // its radius is the box's largest half size
    SC_COLLIDER_CAPSULE, // along the box's longest side, or Z if there is none
    SC_COLLIDER_HULL,
    SC_COLLIDER_NONE,
    SC_COLLIDER_CYLINDER, // along Z, unless the box is square only as seen along X or Y
} sc_collider_shape;

// A collider's shape and material. By default the shape is the entity's mesh, or without one a box. `bounce`
// is the restitution.
typedef struct sc_collider {
    sc_collider_shape shape;
    sc_asset mesh; // none is the mesh of its sc_appearance

    // The box that a box, sphere, capsule or cylinder is fitted to, before the transform's scale.
    // While `half_size` is zero it is the mesh's bounding box, or without a mesh ±1.
    sc_vec3 center, half_size;

    float friction, bounce;
    uint32_t layers, mask; // as in sc_layer_filter. With no layers, nothing meets it, not even a query

    sc_vec3 conveyor; // m/s in its own axes, at which its surface runs like a belt. Not for a body
} sc_collider;
SC_DECLARE_TYPE(sc_collider);

// The shape of a collider or a character as of the physics' last update, in world space. False if there is
// none. A hull, mesh or compound in the shape is valid until the next update.
bool sc_shape_of(const sc_world *world, sc_entity entity, sc_shape *shape);

// The physics updates its broad phase from the colliders at the start and end of a tick, after
// SC_PHASE_UPDATE, and before and after things move. This updates it now, for a query that must see what was
// just changed. A system that lists its types must not call it.
void sc_update_colliders(sc_world *world);
