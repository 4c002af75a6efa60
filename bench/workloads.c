// Every workload, in the order in which they run.
#include "bench.h"

extern const bench_workload bench_rays, bench_sweeps, bench_build;
extern const bench_workload bench_characters;

extern const bench_workload bench_iterate, bench_spawn, bench_toggle, bench_lookup;

extern const bench_workload bench_crowd, bench_many_targets, bench_small_crowd, bench_routes, bench_bake;

extern const bench_workload bench_draw;
extern const bench_workload bench_rubble, bench_pile, bench_pyramid, bench_net, bench_snapshot, bench_threads;
extern const bench_workload bench_ragdolls;
extern const bench_workload bench_scenery;

const bench_workload *const bench_workloads[] = {
    &bench_rays,         //
    &bench_sweeps,       //
    &bench_build,        //
    &bench_characters,   //
    &bench_iterate,      //
    &bench_spawn,        //
    &bench_toggle,       //
    &bench_lookup,       //
    &bench_rubble,       //
    &bench_pile,         //
    &bench_pyramid,      //
    &bench_net,          //
    &bench_ragdolls,     //
    &bench_snapshot,     //
    &bench_scenery,      //
    &bench_crowd,        //
    &bench_many_targets, //
    &bench_small_crowd,  //
    &bench_routes,       //
    &bench_bake,         //
    &bench_threads,      //
#ifdef BENCH_WITH_ENGINE
    &bench_draw, //
#endif
    NULL,
};
