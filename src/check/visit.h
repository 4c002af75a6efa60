// A visit returns to a place and makes a round of tries from it. It only reads the archive, so many run at
// once.
#pragma once

#include "check/archive.h"

typedef struct sc_visit {
    uint32_t place, step;
    bool escaping; // it looks for ways to safe spots, not to new ones
    bool may_fight;
    sc_random random;

    // Results.
    SC_ARRAY(sc_try) tries;
    sc_snapshot *snapshot; // of the place, unless its step had one
    uint64_t ticks, fighting_ticks;
    bool plain; // there is open, still ground all round: another visit would add nothing
} sc_visit;

void sc_pay_visit(const sc_archive *archive, sc_world *world, sc_visit *visit);
