// Every workload, in the order in which they run.
#include "bench.h"

extern const bench_workload bench_rays, bench_sweeps, bench_build;

extern const bench_workload bench_iterate, bench_spawn, bench_toggle, bench_lookup;

extern const bench_workload bench_draw;

const bench_workload *const bench_workloads[] = {
    &bench_rays,    //
    &bench_sweeps,  //
    &bench_build,   //
    &bench_iterate, //
    &bench_spawn,   //
    &bench_toggle,  //
    &bench_lookup,  //
#ifdef BENCH_WITH_ENGINE
    &bench_draw, //
#endif
    NULL,
};
