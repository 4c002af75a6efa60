// WebP images. A page has no decoder for them, since `pack --web` converts them.
#pragma once

#include <scoria/asset.h>

// Sets the size of an image from its encoded bytes. Returns false if they are no still WebP, or damaged.
bool sc_webp_measure(sc_image *image);

bool sc_webp_is_photo(const sc_image *image); // lossy and opaque, as a JPEG is

// Returns the RGBA pixels of an image that has been measured, or NULL. The caller frees them.
uint8_t *sc_webp_decode(const sc_image *image);
