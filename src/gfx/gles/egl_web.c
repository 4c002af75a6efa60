// A browser draws only to a canvas, so there is no context without a window.
#include "gfx/gles/gles.h"

struct sc_egl *sc_egl_open(bool windowed) {
    (void)windowed;
    return NULL;
}
bool sc_egl_is_lost(const struct sc_egl *egl) { return (void)egl, false; } // the page hears of it first
void sc_egl_close(struct sc_egl *egl) { (void)egl; }

void sc_gles_load_functions(void) {} // Emscripten links them
