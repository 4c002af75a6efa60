// The thread pool: a parallel for loop, whose workers claim ranges with atomic operations.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "base/thread_pool.h"

#include "base/cpu.h"
#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

// A solver starts a new loop every few microseconds, far sooner than a sleeping thread wakes. So an idle
// thread spins, then offers its core to others, and sleeps only after about a millisecond.
enum { SPINS_BEFORE_YIELDING = 500, SPINS_BEFORE_SLEEPING = 3000 };

typedef struct loop {
    sc_pool_job *job;
    void *context;
    uint32_t count, grain;
} loop;

typedef struct worker {
    sc_pool *pool;
    pthread_t thread;
    uint32_t number;
} worker;

struct sc_pool {
    // The ranges not yet taken: the first in the low half, one past the last in the high half.
    // A thread reads `loop` only while it holds a range, and so never while it changes.
    _Atomic uint64_t waiting;
    _Atomic uint32_t unfinished, sleepers;
    _Atomic bool busy, closing;
    loop loop;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    uint32_t size;
    worker workers[SC_MOST_THREADS];
};

static bool any_in(uint64_t waiting) { return (uint32_t)waiting < waiting >> 32; }

static void run_range(const loop *work, uint32_t range, uint32_t number) {
    uint32_t begin = range * work->grain;
    work->job(work->context, begin, begin + SC_MIN(work->grain, work->count - begin), number);
}

// Even workers take from the front and odd ones from the back, so that in loop after loop over the same
// data each finds its own part still in its cache.
static bool help(sc_pool *pool, uint32_t number) {
    uint32_t done = 0;
    uint64_t waiting = atomic_load(&pool->waiting);
    while (any_in(waiting)) {
        uint64_t rest = number % 2 ? waiting - ((uint64_t)1 << 32) : waiting + 1;
        if (!atomic_compare_exchange_weak(&pool->waiting, &waiting, rest)) continue;
        run_range(&pool->loop, (uint32_t)(number % 2 ? rest >> 32 : waiting), number);
        done++;
        waiting = atomic_load(&pool->waiting);
    }
    if (done) atomic_fetch_sub(&pool->unfinished, done);
    return done > 0;
}

static void idle(uint32_t spins) {
    if (spins < SPINS_BEFORE_YIELDING) {
        sc_cpu_relax();
    } else {
        sched_yield();
    }
}

static void sleep_until_needed(sc_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->sleepers++;
    while (!any_in(pool->waiting) && !pool->closing) pthread_cond_wait(&pool->wake, &pool->lock);
    pool->sleepers--;
    pthread_mutex_unlock(&pool->lock);
}

static void wake_sleepers(sc_pool *pool) {
    if (pool->sleepers == 0) return;
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
}

static void *work_until_closed(void *argument) {
    const worker *self = argument;
    sc_use_standard_floats();
    for (uint32_t spins = 0; !self->pool->closing; spins++) {
        if (help(self->pool, self->number)) spins = 0;
        idle(spins);
        if (spins < SPINS_BEFORE_SLEEPING) continue;
        sleep_until_needed(self->pool);
        spins = 0;
    }
    return NULL;
}

sc_pool *sc_pool_create(uint32_t threads) {
    if (threads <= 1) return NULL;
    sc_pool *pool = sc_allocate_aligned(1, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    for (pool->size = 1; pool->size < SC_MIN(threads, SC_MOST_THREADS); pool->size++) {
        worker *next = &pool->workers[pool->size];
        *next = (worker){.pool = pool, .number = pool->size};
        if (pthread_create(&next->thread, NULL, work_until_closed, next) != 0) break; // fewer will do
    }
    return pool;
}

void sc_pool_destroy(sc_pool *pool) {
    if (!pool) return;
    pool->closing = true;
    wake_sleepers(pool);
    for (uint32_t i = 1; i < pool->size; i++) pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->lock);
    sc_free_aligned(pool);
}

uint32_t sc_pool_size(const sc_pool *pool) { return pool ? pool->size : 1; }

uint32_t sc_pool_thread(const sc_pool *pool) {
    for (uint32_t i = 1; i < sc_pool_size(pool); i++) {
        if (pthread_equal(pool->workers[i].thread, pthread_self())) return i;
    }
    return 0;
}

void sc_pool_run(sc_pool *pool, uint32_t count, uint32_t grain, sc_pool_job *job, void *context) {
    const loop work = {job, context, count, grain};
    uint32_t ranges = count / grain + (count % grain != 0);
    if (!pool || ranges <= 1 || atomic_exchange(&pool->busy, true)) {
        for (uint32_t range = 0; range < ranges; range++) run_range(&work, range, 0);
        return;
    }
    pool->loop = work;
    pool->unfinished = ranges;
    pool->waiting = (uint64_t)ranges << 32;
    wake_sleepers(pool);
    help(pool, 0);
    for (uint32_t spins = 0; pool->unfinished; spins++) idle(spins);
    pool->busy = false;
}
