// A thread that serves an online game's guests while the host's own frame is late: see sc_net_serve.
#pragma once

#include "net/net.h"

typedef struct sc_net_thread sc_net_thread;

// The session must be updated by sc_clock, and outlive the thread. A web page has no threads, and gets NULL.
sc_net_thread *sc_net_thread_start(sc_net *net);
void sc_net_thread_stop(sc_net_thread *thread); // and frees it; it may be NULL
