// Saves the last frame as a PNG file.
#include "base/file.h"
#include "stage/state.h"

#include <stb_image_write.h>

static void append(void *bytes, void *data, int size) { sc_bytes_write(bytes, data, (size_t)size); }

bool sc_stage_save_screenshot(sc_stage *stage, const char *path, sc_error *error) {
    uint8_t *pixels = sc_stage_read_pixels(stage);
    if (!pixels) return sc_fail(error, "%s: there is no picture to save, since nothing is being drawn", path);
    sc_bytes file = {0};
    bool saved = stbi_write_png_to_func(append, &file, (int)stage->width, (int)stage->height, 4, pixels, 0)
                     ? sc_file_write(path, file.items, file.count, error)
                     : sc_fail(error, "%s: the picture is too large to save", path);
    SC_RELEASE(file);
    free(pixels);
    return saved;
}
