// What a workload is. Scoria and its peer take turns on one scene, three times each, and the best time of
// each counts. To add one, define it in a file of its family and list it in workloads.c.
//
// A peer's side lives in peers/PEER_TOPIC.cpp, behind a C header that passes only plain numbers.
#pragma once

#include <scoria/base.h>

typedef enum bench_side { BENCH_SCORIA, BENCH_PEER } bench_side;

// How good an outcome is, as one number. It is printed beside each side's time.
typedef struct bench_quality {
    const char *unit; // follows the number, such as "m mean height"
    double (*of)(const void *scene, bench_side side);
} bench_quality;

typedef struct bench_workload {
    const char *name;
    const char *unit; // of the times that the turns return, such as "ns" for each ray
    const char *peer;
    double goal;      // the least ratio of the peer's time to ours
    const char *note; // printed beside the figures; may be NULL

    // Makes the input that both sides share. A quick scene takes at most 15 s for a turn of each.
    void *(*create)(bool quick);
    void (*destroy)(void *scene);

    // A turn starts from the beginning, times only the work itself, and leaves its outcome in the scene.
    double (*scoria)(void *scene);
    double (*baseline)(void *scene); // NULL if the peer is not installed

    // After the first turns: whether Scoria's outcome is good, and the same as the peer's if that ran.
    bool (*check)(void *scene, bool peer_ran, sc_error *error);
    bench_quality quality;
} bench_workload;

// In the order in which they run; the last is NULL.
extern const bench_workload *const bench_workloads[];

// Prints how costs grow with the size of a scene. Returns false if one could not be played.
bool bench_growth(bool json);

// Seconds since some fixed moment. Turns use the first, unless they time several threads.
double bench_thread_time(void);
double bench_wall_time(void);

// `.baseline = BENCH_JOLT(turn)` is the turn if Jolt is installed, and NULL if not.
#ifdef BENCH_WITH_EMBREE
#define BENCH_EMBREE(turn) turn
#else
#define BENCH_EMBREE(turn) NULL
#endif

#ifdef BENCH_WITH_ENTT
#define BENCH_ENTT(turn) turn
#else
#define BENCH_ENTT(turn) NULL
#endif

#ifdef BENCH_WITH_JOLT
#define BENCH_JOLT(turn) turn
#else
#define BENCH_JOLT(turn) NULL
#endif

#ifdef BENCH_WITH_RECAST
#define BENCH_RECAST(turn) turn
#else
#define BENCH_RECAST(turn) NULL
#endif
