// webp.h for the web, where no image is a WebP.
#include "stage/draw/webp.h"

bool sc_webp_measure(sc_image *image) { return (void)image, false; }
bool sc_webp_is_photo(const sc_image *image) { return (void)image, false; }
uint8_t *sc_webp_decode(const sc_image *image) { return (void)image, NULL; }
