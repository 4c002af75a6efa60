#include "import/files.h"

#include "base/file.h"
#include "base/text.h"
#include "import/capacity.h"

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

bool sc_measure_image(const uint8_t *bytes, size_t size, sc_image *image) {
    // stb reads other formats too, but is not hardened, so it is shown only these two.
    bool known = size > 4 && (memcmp(bytes, "\x89PNG", 4) == 0 || memcmp(bytes, "\xFF\xD8\xFF", 3) == 0);
    int width, height;
    if (!known || !stbi_info_from_memory(bytes, (int)size, &width, &height, NULL)) return false;
    *image = (sc_image){width, height, .encoded = bytes, .encoded_size = (uint32_t)size};
    return true;
}

bool sc_check_image_size(const sc_image *image, sc_error *error) {
    if (image->width <= SC_WIDEST_IMAGE && image->height <= SC_WIDEST_IMAGE) return true;
    return sc_fail(error, "%u by %u pixels is over the limit of %d either way", image->width, image->height,
                   SC_WIDEST_IMAGE);
}
