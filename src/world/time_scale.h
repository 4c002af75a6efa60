// The time scale, for slow motion and hit-stop. Ticks keep their rate and their length, so inputs, recordings
// and peers are not affected, and the physics gives the same result at any scale. Instead, some ticks are
// skipped: they take input and run no system. The stage spreads each tick that ran over those that follow.
#pragma once

#include <scoria/world.h>

// One call of sc_slow_time that is still in force.
typedef struct sc_slowdown {
    float scale;
    uint32_t ticks_left;
} sc_slowdown;

// A singleton, which only worlds that have used the time scale have.
typedef struct sc_time_state {
    float scale;       // from sc_set_time_scale
    sc_list slowdowns; // of sc_slowdown, each with another scale
    uint32_t skipped_ticks;
    bool skipping; // the last tick was skipped

    // By what share of a tick the systems are ahead of scaled time, as the last tick began and as it ended.
    float lead_before, lead;
} sc_time_state;
SC_DECLARE_TYPE(sc_time_state);

// Begins a tick. Returns whether its systems are to run. A pause suspends the time scale.
bool sc_advance_time(sc_world *world, bool paused);

bool sc_tick_was_skipped(const sc_world *world);

// Turns a frame's share of the last tick into its share of the last tick that ran. That is a little below 0
// when scaled time passes from one such tick to the next in mid-tick, and the stage then extrapolates.
float sc_scaled_fraction(const sc_world *world, float fraction);

// Like sc_time_scale, but it leaves out hit-stops, so it is never 0.
float sc_slow_motion_scale(const sc_world *world);
