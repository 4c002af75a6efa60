// The stages of a check: the bots fill the archive, and then it is read for each kind of finding.
#pragma once

#include "check/archive.h"

void sc_check_explore(sc_check_archive *archive, const sc_check_desc *desc);

// A visit returns to a node and makes a round of attempts from it. It only reads the archive, so many run at
// once.
typedef struct sc_check_visit {
    uint32_t node, segment;
    bool escaping; // the bot looks for ways to safe cells, not to new ones
    bool may_fight;
    const sc_check_desc *desc;
    sc_random random;

    // Results.
    SC_ARRAY(sc_bot_attempt) attempts;
    sc_snapshot *snapshot; // of the node, unless its segment had one
    uint64_t ticks, fighting_ticks;
    bool plain; // there is open, still ground all round: another visit would add nothing
} sc_check_visit;

void sc_check_run_visit(const sc_check_archive *archive, sc_world *world, sc_check_visit *visit);

enum { SC_ESCAPE_VISITS = 4 }; // visits that must fail in each cell of a trap

typedef struct sc_check_context {
    sc_check_archive *archive;
    sc_world *world;
    sc_report *report;
} sc_check_context;

// Each stage expects the world at its start, and leaves it so.
void sc_report_unreached(const sc_check_context *check);
void sc_report_leaks(const sc_check_context *check);
void sc_report_traps(const sc_check_context *check);

// Replays a script from the start, and returns the outcome at its end and five seconds later.
typedef struct sc_check_replay {
    sc_bot_outcome at_end, later;
} sc_check_replay;
sc_check_replay sc_check_replay_script(const sc_check_context *check, const sc_bot_inputs *script,
                                       sc_bot_trail *trail);
