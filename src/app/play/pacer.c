#include "app/play/pacer.h"

static const double JITTER = 0.3;         // of a frame: a greater change is a new frame rate, or a hitch
static const double SMOOTHING = 1.0 / 64; // how much of a difference one frame makes up

// Frames reach the screen evenly, but the moments at which the program reads the clock do not. So each frame
// is given the typical time, and the lag that builds up is paid back slowly.
static double even_out(sc_pacer *pacer, double measured) {
    pacer->lag += measured;
    double seconds;
    if (fabs(measured - pacer->typical) < JITTER * pacer->typical) {
        pacer->typical += (measured - pacer->typical) * SMOOTHING;
        seconds = pacer->typical + (pacer->lag - pacer->typical) * SMOOTHING;
    } else {
        pacer->typical = measured;
        seconds = fmax(pacer->lag, 0);
    }
    pacer->lag -= seconds;
    return seconds;
}

sc_pace sc_pace_frame(sc_pacer *pacer, double clock, double speed) {
    const double longest = (double)SC_MOST_TICKS_A_FRAME / SC_TICKS_PER_SECOND;
    double measured = pacer->started ? fmin(clock - pacer->clock, longest) : 0;
    pacer->started = true;
    pacer->clock = clock;

    double seconds = fmin(even_out(pacer, measured), longest);
    pacer->phase += seconds * speed * SC_TICKS_PER_SECOND;
    double ticks = floor(pacer->phase);
    pacer->phase -= ticks;
    return (sc_pace){(uint32_t)ticks, (float)pacer->phase, (float)seconds};
}
