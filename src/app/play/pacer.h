// Turns the clock, read once a frame, into fixed ticks and a place between the last two to draw.
#pragma once

#include <scoria/world.h>

enum { SC_MOST_TICKS_A_FRAME = 5 }; // after a longer stall, the rest of the time is dropped

// Starts as {0}.
typedef struct sc_pacer {
    bool started;
    double clock;   // at the last frame
    double typical; // seconds a frame has lately taken
    double lag;     // seconds that have passed, but that no frame has been given yet
    double phase;   // ticks since the last tick
} sc_pacer;

typedef struct sc_pace {
    uint32_t ticks;          // to run now
    float fraction, seconds; // as in sc_frame
} sc_pace;

// `speed` is 1 for normal play, and 0 to stand still.
sc_pace sc_pace_frame(sc_pacer *pacer, double clock, double speed);
