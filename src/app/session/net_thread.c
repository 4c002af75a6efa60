#include "app/session/net_thread.h"

#include "base/memory.h"
#include "platform/system.h"

#include <pthread.h>
#include <stdatomic.h>

static const double PERIOD = SC_TICK / 2; // seconds

struct sc_net_thread {
    pthread_t thread;
    sc_net *net;
    atomic_bool stops;
};

static void *serve(void *context) {
    sc_net_thread *self = context;
    while (!atomic_load(&self->stops)) {
        sc_net_serve(self->net, sc_clock());
        sc_sleep_until(sc_clock() + PERIOD);
    }
    return NULL;
}

sc_net_thread *sc_net_thread_start(sc_net *net) {
    sc_net_thread *self = SC_NEW(sc_net_thread, 1);
    self->net = net;
    const int failure = pthread_create(&self->thread, NULL, serve, self);
    SC_ASSERT(!failure, "a thread cannot be started: %s", strerror(failure));
    return self;
}

void sc_net_thread_stop(sc_net_thread *thread) {
    if (!thread) return;
    atomic_store(&thread->stops, true);
    pthread_join(thread->thread, NULL);
    free(thread);
}
