// What EGL gives: the OpenGL ES functions, and a context that reports when the driver has lost it.
#include "gfx/gles/gles.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2ext.h>

#define DEFINE(type, name) type name;
SC_GLES_FUNCTIONS(DEFINE)
DEFINE(PFNGLGETGRAPHICSRESETSTATUSEXTPROC, glGetGraphicsResetStatusEXT)

// The pointers that EGL gives are the same for every context, also for one that a window has made through
// GLX.
void sc_gles_load_functions(void) {
#define LOAD(type, name) name = (type)eglGetProcAddress(#name);
    SC_GLES_FUNCTIONS(LOAD)
    LOAD(PFNGLGETGRAPHICSRESETSTATUSEXTPROC, glGetGraphicsResetStatusEXT)
}

struct sc_egl {
    EGLDisplay display;
    EGLContext context;
    EGLContext window_context; // the one that this stands in for; or none
    bool reports_resets;
};

static EGLConfig config_of(EGLDisplay display, EGLContext context) {
    EGLint wanted[] = {EGL_CONFIG_ID, 0, EGL_NONE}, count;
    EGLConfig config = EGL_NO_CONFIG_KHR;
    if (context && eglQueryContext(display, context, EGL_CONFIG_ID, &wanted[1]))
        eglChooseConfig(display, wanted, &config, 1, &count);
    return config;
}

// SDL 2 cannot ask EGL for reset notification, so a window's context is replaced with one that has it.
struct sc_egl *sc_egl_open(bool windowed) {
    EGLDisplay display =
        windowed ? eglGetCurrentDisplay()
                 : eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) return NULL;

    struct sc_egl *egl = SC_NEW(struct sc_egl, 1);
    eglBindAPI(EGL_OPENGL_ES_API);
    egl->display = display;
    egl->window_context = windowed ? eglGetCurrentContext() : EGL_NO_CONTEXT;
    egl->reports_resets =
        strstr(eglQueryString(display, EGL_EXTENSIONS), "EGL_EXT_create_context_robustness");
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3,
                                 egl->reports_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT
                                                     : EGL_NONE,
                                 EGL_LOSE_CONTEXT_ON_RESET_EXT, EGL_NONE};
    egl->context =
        eglCreateContext(display, config_of(display, egl->window_context), EGL_NO_CONTEXT, attributes);
    EGLSurface surface = windowed ? eglGetCurrentSurface(EGL_DRAW) : EGL_NO_SURFACE;
    if (egl->context && eglMakeCurrent(display, surface, surface, egl->context)) return egl;
    sc_egl_close(egl);
    return NULL;
}

bool sc_egl_is_lost(const struct sc_egl *egl) {
    return egl && egl->reports_resets && glGetGraphicsResetStatusEXT() != GL_NO_ERROR;
}

void sc_egl_close(struct sc_egl *egl) {
    if (!egl) return;
    EGLSurface surface = egl->window_context ? eglGetCurrentSurface(EGL_DRAW) : EGL_NO_SURFACE;
    eglMakeCurrent(egl->display, surface, surface, egl->window_context);
    if (egl->context) eglDestroyContext(egl->display, egl->context);
    if (!egl->window_context) {
        eglTerminate(egl->display);
        eglReleaseThread();
    }
    free(egl);
}
