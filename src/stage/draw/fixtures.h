// Tells what stands still from what moves. Lamps' shadow maps and the light probes are made from what stands
// still, the *fixtures*, and are kept until one of those changes.
#pragma once

#include "stage/draw/objects.h"

// Starts as {0}.
typedef struct sc_fixtures {
    sc_words still;  // a bit for each entity that has not moved for a moment, and is no part of a character
    sc_words meshes; // those of them whose mesh is drawn
    SC_ARRAY(struct sc_fixture) records; // by entity index
    sc_words waiting, present;
    bool has_started;

    SC_ARRAY(sc_sphere) changes; // the bounds of the meshes that have come or gone in this frame
} sc_fixtures;

void sc_fixtures_release(sc_fixtures *fixtures);

// Call once a frame, after the presenters. With `is_hasty`, whatever does not move now counts at once.
void sc_fixtures_update(sc_fixtures *fixtures, const sc_world *world, const sc_interpolator *interpolator,
                        const sc_objects *objects, float seconds, bool is_hasty);
