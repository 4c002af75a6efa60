// How navigation learns of automatic doors from the wiring. No part of the API.
#pragma once

#include <scoria/world.h>

// A trigger that opens a mover, or removes a collider, when a character enters it.
typedef struct sc_automatic_door {
    sc_entity trigger, door;
    float delay; // s
} sc_automatic_door;

typedef void sc_door_visitor(void *context, const sc_automatic_door *door);
typedef void sc_door_finder(const sc_world *world, sc_door_visitor *visit, void *context);

// Wiring belongs to a later module, which calls this when a world is made. Routes then lead through such
// doors.
void sc_nav_set_door_finder(sc_world *world, sc_door_finder *find_doors);
