// Dynamic resolution: chooses how finely the world is drawn, from the player's setting and the frame rate.
//
//     sc_governor_note_frame(&governor, seconds);
//     sc_detail detail = sc_detail_for(quality, &governor, pixels, is_handheld);
#pragma once

#include <scoria/base.h>

typedef enum sc_quality {
    SC_QUALITY_AUTOMATIC,
    SC_QUALITY_HIGH,
    SC_QUALITY_MEDIUM,
    SC_QUALITY_LOW,
    SC_QUALITIES
} sc_quality;

// The arguments of sc_stage_limit_quality.
typedef struct sc_detail {
    float scale;
    bool anti_aliasing;
} sc_detail;

// Steps down a ladder of detail while frames are slow, and now and then tries a step back up. Starts as {0}.
typedef struct sc_governor {
    uint32_t step; // 0 is full detail

    // The sample that is being taken.
    uint32_t frames;
    double seconds, longest;

    uint32_t fast_samples; // in a row, at this step
    uint32_t failed_climbs;
    bool has_climbed; // the last change was a step up

    uint32_t descent_step; // where the present run of steps down began
    double descent_frame;  // the seconds that a frame took there; 0 if there is no such run
    double excused_frame;  // a frame time that less detail did not shorten, or 0
} sc_governor;

void sc_governor_note_frame(sc_governor *governor, double seconds);

// `pixels` is the screen's area. A handheld's screen has far more than its GPU and its memory are good for.
sc_detail sc_detail_for(sc_quality quality, const sc_governor *governor, float pixels, bool is_handheld);
