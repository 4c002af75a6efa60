// On the web, the font is a file that the page downloads along with the pack.
#include "base/file.h"
#include "stage/font/font.h"

enum { LARGEST_FONT = 16 << 20 }; // bytes

const uint8_t *sc_default_font(void) {
    static sc_bytes font;
    sc_error error;
    SC_ASSERT(font.items || sc_file_read("/font.ttf", LARGEST_FONT, &font, &error), "%s", error.message);
    return font.items;
}
