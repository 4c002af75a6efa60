// WebGL has no GPU timer that every browser offers, so the governor goes by the time between frames. That
// never shows how much time is to spare, and so the only way to find out is to try the step above.
#include "app/play/quality.h"

#include "base/memory.h"

static const sc_detail LADDER[] = {{1, true},     {0.85f, true}, {0.7f, true},   {0.7f, false},
                                   {0.6f, false}, {0.5f, false}, {0.42f, false}, {0.35f, false}};

static const double SLOW_FRAME = 1.0 / 54; // seconds: 60 Hz, less a tenth for uneven clocks
static const double STALL = 1;             // seconds: a longer frame is a hidden tab, or a level loading
static const double SAMPLE_SECONDS = 0.5;  // long enough to average over missed refreshes
static const double NOTICEABLE = 1.15;     // the least ratio of two frame times that is not noise
static const float HANDHELD_PIXELS = 1e6f; // about 720p, which takes 56 MB of multisampled targets

enum {
    SAMPLE_FRAMES = 5,      // at least
    SAMPLES_TO_CLIMB = 8,   // doubled by each climb that has failed
    MOST_FAILED_CLIMBS = 5, // so a climb is still tried every two minutes
};

static void judge_fast(sc_governor *governor) {
    governor->descent_frame = governor->excused_frame = 0;
    governor->fast_samples++;
    if (governor->has_climbed && governor->fast_samples == SAMPLES_TO_CLIMB) {
        governor->has_climbed = false;
        governor->failed_climbs = 0;
    }
    if (!governor->step || governor->fast_samples < (uint32_t)SAMPLES_TO_CLIMB << governor->failed_climbs)
        return;
    governor->step--;
    governor->fast_samples = 0;
    governor->has_climbed = true;
}

static void judge_slow(sc_governor *governor, double frame) {
    governor->fast_samples = 0;
    if (frame < governor->excused_frame * NOTICEABLE) return;
    if (governor->has_climbed)
        governor->failed_climbs = SC_MIN(governor->failed_climbs + 1, MOST_FAILED_CLIMBS);
    governor->has_climbed = false;
    if (governor->descent_frame == 0) {
        governor->descent_step = governor->step;
        governor->descent_frame = frame;
    }
    if (governor->step + 1 < SC_COUNT(LADDER)) {
        governor->step++;
        return;
    }
    // If even the last step is no faster, the processor or a 30 Hz display sets the pace, and detail is free.
    if (frame * NOTICEABLE > governor->descent_frame) governor->step = governor->descent_step;
    governor->excused_frame = frame;
    governor->descent_frame = 0;
}

void sc_governor_note_frame(sc_governor *governor, double seconds) {
    if (seconds > STALL) return;
    governor->frames++;
    governor->seconds += seconds;
    governor->longest = fmax(governor->longest, seconds);
    double steady = governor->seconds - governor->longest; // one hitch says nothing of the GPU
    if (steady < SAMPLE_SECONDS || governor->frames < SAMPLE_FRAMES) return;

    double frame = steady / (governor->frames - 1);
    governor->frames = 0;
    governor->seconds = governor->longest = 0;
    if (frame > SLOW_FRAME) {
        judge_slow(governor, frame);
    } else {
        judge_fast(governor);
    }
}

sc_detail sc_detail_for(sc_quality quality, const sc_governor *governor, float pixels, bool is_handheld) {
    static const sc_detail chosen[SC_QUALITIES] = {
        [SC_QUALITY_HIGH] = {1, true}, [SC_QUALITY_MEDIUM] = {0.7f, true}, [SC_QUALITY_LOW] = {0.5f, false}};
    sc_detail detail = quality == SC_QUALITY_AUTOMATIC ? LADDER[governor->step] : chosen[quality];
    if (is_handheld && quality != SC_QUALITY_HIGH && pixels > HANDHELD_PIXELS)
        detail.scale *= sqrtf(HANDHELD_PIXELS / pixels);
    return detail;
}
