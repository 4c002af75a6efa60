// For tests that open windows and press keys, which must not reach the desktop of whoever runs them.
// It needs _XOPEN_SOURCE.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Call it first in main. It starts the program again, on an X server of its own.
static inline void use_own_display(const char *program) {
    if (getenv("SCORIA_OWN_DISPLAY")) return;
    setenv("SCORIA_OWN_DISPLAY", "1", 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("ALSOFT_DRIVERS", "null", 1); // nor their loudspeakers
    execlp("xvfb-run", "xvfb-run", "--auto-servernum", "--server-args=-noreset -screen 0 1280x1024x24",
           program, (char *)NULL);
    perror("xvfb-run");
    exit(EXIT_FAILURE);
}
