// The stages of a check: the bots fill the archive, and then it is read for each kind of finding.
#pragma once

#include "check/archive.h"

void sc_explore(sc_archive *archive, const sc_check_desc *desc);

enum { SC_ESCAPE_VISITS = 4 }; // that must fail in each spot of a trap

typedef struct sc_inquiry {
    sc_archive *archive;
    sc_world *world;
    sc_report *report;
} sc_inquiry;

// Each finds the world at its start, and leaves it so.
void sc_report_unreached(const sc_inquiry *inquiry);
void sc_report_leaks(const sc_inquiry *inquiry);
void sc_report_traps(const sc_inquiry *inquiry);

// Plays a script from the start, and returns how things stand at its end and five seconds later.
typedef struct sc_proof {
    sc_outcome at_end, later;
} sc_proof;
sc_proof sc_prove(const sc_inquiry *inquiry, const sc_bot_inputs *script, sc_trail *trail);
