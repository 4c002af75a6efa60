// What EGL gives: the OpenGL ES functions, and a context that needs no window or display.
#include "gfx/gles/gles.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#define DEFINE(type, name) type name;
SC_GLES_FUNCTIONS(DEFINE)

// The pointers that EGL gives are the same for every context, also for one that a window has made through
// GLX.
void sc_gles_load_functions(void) {
#define LOAD(type, name) name = (type)eglGetProcAddress(#name);
    SC_GLES_FUNCTIONS(LOAD)
}

struct sc_egl {
    EGLDisplay display;
    EGLContext context;
};

struct sc_egl *sc_egl_open(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) return NULL;

    struct sc_egl *egl = SC_NEW(struct sc_egl, 1);
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    eglBindAPI(EGL_OPENGL_ES_API);
    egl->display = display;
    egl->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (egl->context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl->context)) return egl;
    sc_egl_close(egl);
    return NULL;
}

void sc_egl_close(struct sc_egl *egl) {
    if (!egl) return;
    eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (egl->context) eglDestroyContext(egl->display, egl->context);
    eglTerminate(egl->display);
    eglReleaseThread();
    free(egl);
}
