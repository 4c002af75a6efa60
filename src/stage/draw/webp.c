// Decodes WebP images with libwebp.
#include "stage/draw/webp.h"

#include "asset/formats.h"
#include "base/memory.h"

#include <webp/decode.h>

static bool read_features(const sc_image *image, WebPBitstreamFeatures *features) {
    return sc_media_format_of((sc_file){image->encoded, image->encoded_size}).kind == SC_MEDIA_WEBP &&
           WebPGetFeatures(image->encoded, image->encoded_size, features) == VP8_STATUS_OK &&
           !features->has_animation;
}

bool sc_webp_measure(sc_image *image) {
    WebPBitstreamFeatures features;
    if (!read_features(image, &features)) return false;
    image->width = (uint32_t)features.width;
    image->height = (uint32_t)features.height;
    return true;
}

bool sc_webp_is_photo(const sc_image *image) {
    enum { LOSSY = 1 };
    WebPBitstreamFeatures features;
    return read_features(image, &features) && features.format == LOSSY && !features.has_alpha;
}

uint8_t *sc_webp_decode(const sc_image *image) {
    size_t stride = (size_t)image->width * 4, size = stride * image->height;
    uint8_t *pixels = SC_NEW(uint8_t, size);
    if (WebPDecodeRGBAInto(image->encoded, image->encoded_size, pixels, size, (int)stride)) return pixels;
    free(pixels);
    return NULL;
}
