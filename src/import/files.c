#include "import/files.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

#include <stb_image.h>

bool sc_import_read(sc_import *import, const char *path, sc_bytes *contents, sc_error *error) {
    const sc_file *embedded = sc_library_file(import->library, sc_asset_named(path));
    if (embedded) {
        SC_RESERVE(*contents, (size_t)embedded->size + 1);
        contents->count = 0;
        sc_bytes_write(contents, embedded->bytes, embedded->size);
        contents->items[contents->count] = '\0';
        return true;
    }
    SC_PUSH(import->paths, sc_format("%s", path));
    return sc_file_read(path, SC_LARGEST_FILE, contents, error);
}

// To stb, a PNG that claims a gigabyte of pixels is only damaged, so this reads the header's size itself.
static bool is_oversized_png(sc_image *image) {
    struct {
        char signature[8], length[4], name[4];
        uint32_t width, height; // with the highest byte first
    } header;
    sc_reader in = {.next = image->encoded, .left = image->encoded_size};
    if (!SC_READ(&in, header) || memcmp(header.name, "IHDR", sizeof header.name) != 0) return false;
    image->width = __builtin_bswap32(header.width);
    image->height = __builtin_bswap32(header.height);
    return !sc_check_image_size(image, &(sc_error){0});
}

bool sc_measure_image(const uint8_t *bytes, size_t size, sc_image *image) {
    // stb reads other formats too, but is not hardened, so it is shown only these two.
    bool known = size > 4 && (memcmp(bytes, "\x89PNG", 4) == 0 || memcmp(bytes, "\xFF\xD8\xFF", 3) == 0);
    *image = (sc_image){.encoded = bytes, .encoded_size = (uint32_t)size};
    return known && (is_oversized_png(image) || stbi_info_from_memory(bytes, (int)size, (int *)&image->width,
                                                                      (int *)&image->height, NULL));
}

bool sc_check_image_size(const sc_image *image, sc_error *error) {
    if (image->width <= SC_WIDEST_IMAGE && image->height <= SC_WIDEST_IMAGE) return true;
    return sc_fail(error, "%u by %u pixels is over the limit of %d either way", image->width, image->height,
                   SC_WIDEST_IMAGE);
}
