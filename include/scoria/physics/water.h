// Water: a volume that is drawn and not solid. Bodies float in it by their density, and characters wade and
// swim. It is also a trigger, so a splash is an sc_enter:
//
//     SC_EVENTS(world, enter, sc_enter) {
//         if (sc_has(world, enter->entity, sc_water)) splash(world, enter->other);
//     }
#pragma once

#include <scoria/world.h>

// Its shape is a trigger's, and its surface is the top of that shape. Move or change it at any time.
typedef struct sc_water {
    float density;   // kg/m³
    float drag;      // on bodies, as a multiple of water's
    sc_vec3 current; // m/s, in its own axes
} sc_water;
SC_DECLARE_TYPE(sc_water);

// How far a point is below the surface of the water that it is in, in metres; 0 if it is in none.
float sc_water_depth(const sc_world *world, sc_vec3 point);
