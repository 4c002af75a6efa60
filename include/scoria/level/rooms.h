// Builds a level out of prefab rooms, by joining their doorways. The same seed gives the same level.
//
//     const sc_entity rooms[] = {sc_find(world, "Hall"), sc_find(world, "Bend"), sc_find(world, "Cross")};
//     sc_place_rooms(world, &(sc_rooms_desc){
//         .start = sc_find(world, "Entrance"),
//         .rooms = rooms, .room_count = 3, .count = 10,
//         .last = sc_find(world, "Lair"), .plug = sc_find(world, "Rubble"),
//         .seed = 7,
//     }, &error);
#pragma once

#include <scoria/world.h>

// Put it on an empty at the outer edge of a room, upright, with its front (-Y) facing out.
typedef struct sc_doorway {
    sc_name kind;     // it joins only one of the same kind
    sc_entity joined; // the doorway on its other side, once placed
} sc_doorway;
SC_DECLARE_TYPE(sc_doorway);

// Which rooms to join, and how many.
typedef struct sc_rooms_desc {
    sc_entity start;        // a room that is in the level already, and stays where it is
    const sc_entity *rooms; // to copy from; one that is listed twice comes up twice as often
    uint32_t room_count;
    uint32_t count; // how many copies to place, at most 1,000
    uint64_t seed;

    // All optional.
    sc_entity last;  // one more room, placed as many rooms from the start as it can be
    sc_entity plug;  // copied to each doorway that leads nowhere
    float branching; // from 0, for one long chain, to 1, for rooms that spread on all sides
    float overlap;   // metres by which the boxes around two rooms may overlap, as for door frames
} sc_rooms_desc;

// Fails, and places nothing, if the rooms cannot be made to fit.
bool sc_place_rooms(sc_world *world, const sc_rooms_desc *desc, sc_error *error);
