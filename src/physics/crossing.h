// When, within a tick, a shape on the move is inside a trigger. Times run from 0 to 1.
#pragma once

#include <scoria/collide.h>

// A shape at the end of a tick, and how it got there.
typedef struct sc_journey {
    const sc_shape *shape;
    sc_pose start;
    bool bent; // it went by way of `bend`, and not straight
    sc_vec3 bend;
} sc_journey;

typedef struct sc_crossing {
    bool touched; // at any time; if not, the rest means nothing
    bool ends_inside;
    float first, last;
} sc_crossing;

// What `was_inside` has to get a few millimetres clear in order to be out, so that it cannot flicker.
sc_crossing sc_cross_trigger(const sc_journey *visitor, const sc_journey *trigger, bool was_inside);

// Takes two crossings as one, such as those of two parts of a body.
sc_crossing sc_merge_crossings(sc_crossing a, sc_crossing b);
