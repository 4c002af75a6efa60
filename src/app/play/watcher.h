// Notices when files change.
#pragma once

#include "base/memory.h"

typedef struct sc_watched_file {
    char *path;
    uint64_t reported, seen; // stamps: when a change was last reported, and at the last look
} sc_watched_file;

// Starts as {0}.
typedef struct sc_watcher {
    SC_ARRAY(sc_watched_file) files;
    double next_look; // by the clock
    bool stirring;    // the last look found a change that has yet to settle
} sc_watcher;

void sc_watch(sc_watcher *watcher, const char *path); // the file need not exist yet

// Releases the old watcher. A change that it had yet to report is still reported, if the file is watched.
void sc_watcher_take_over(sc_watcher *watcher, sc_watcher *old);
void sc_watcher_release(sc_watcher *watcher);

// Call it every frame; it looks twenty times a second. It returns true once for each change, as soon as two
// looks in a row find the same, so that a file that is still being written is left alone.
bool sc_watcher_poll(sc_watcher *watcher, double clock);
