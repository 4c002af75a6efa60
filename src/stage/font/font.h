// The built-in font, a TrueType file that CMakeLists.txt makes.
#pragma once

#include <stdint.h>

const uint8_t *sc_default_font(void);
