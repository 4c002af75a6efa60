// A pool of threads that share out a loop.
//
//     sc_pool_run(pool, body_count, 64, integrate, &step);
//
// Which thread gets which range is left to chance. For results that do not depend on it, write only to
// the items of the range, or to a buffer for the range (number begin / grain) that is merged in order.
#pragma once

#include <scoria/base.h>

enum { SC_MOST_THREADS = 64 };

typedef struct sc_pool sc_pool;

// `worker` is below sc_pool_size, and differs between the calls of a loop that run at once. Use it to
// pick scratch memory.
typedef void sc_pool_job(void *context, uint32_t begin, uint32_t end, uint32_t worker);

// `threads` counts the caller's. For one thread the pool is NULL, which works as any other.
sc_pool *sc_pool_create(uint32_t threads);
void sc_pool_destroy(sc_pool *pool);
uint32_t sc_pool_size(const sc_pool *pool);

// The number of the calling thread among the pool's. Any thread that the pool did not start is 0.
uint32_t sc_pool_thread(const sc_pool *pool);

// Calls the job on ranges of `grain` items that cover 0 to `count`, the same ranges for any pool, and
// returns when all are done. Called from within a job, it runs on the calling thread, as worker 0.
void sc_pool_run(sc_pool *pool, uint32_t count, uint32_t grain, sc_pool_job *job, void *context);

uint32_t sc_core_count(void);
