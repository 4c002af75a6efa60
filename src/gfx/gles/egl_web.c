// A browser draws only to a canvas, so there is no context without a window.
#include "gfx/gles/gles.h"

struct sc_egl *sc_egl_open(void) {
    return NULL;
}
void sc_egl_close(struct sc_egl *egl) { (void)egl; }

void sc_gles_load_functions(void) {} // Emscripten links them
