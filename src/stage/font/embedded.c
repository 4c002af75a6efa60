// On the desktop, the font is part of the program.
#include "stage/font/font.h"

extern const uint8_t sc_default_font_bytes[];

const uint8_t *sc_default_font(void) { return sc_default_font_bytes; }
