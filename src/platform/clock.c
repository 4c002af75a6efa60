// system.h for every desktop: the clock and the frame loop. These calls of SDL need no SDL_Init or display.
#include "platform/system.h"

#include <SDL.h>
#include <pthread.h>

// SDL chooses its clock at the first reading, with no lock. Another thread could meanwhile get the
// calendar's.
static void start_clock(void) { SDL_GetPerformanceCounter(); }

double sc_clock(void) {
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    pthread_once(&started, start_clock);
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void sc_sleep_until(double clock) {
    for (double left; (left = clock - sc_clock()) > 0;) SDL_Delay((Uint32)ceil(left * 1000));
}

void sc_run_frames(bool (*frame)(void *context), void *context) {
    while (frame(context)) continue;
}
