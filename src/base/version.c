// The engine's version number, which the build supplies.
#include <scoria/base.h>

const char *sc_version(void) { return SC_VERSION; }
