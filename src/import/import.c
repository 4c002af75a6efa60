// The importer: reads a file, checks its images, and picks the reader for its format.
#include "asset/formats.h"
#include "asset/library.h"
#include "base/file.h"
#include "base/limits.h"
#include "import/find.h"
#include "import/gltf/gltf.h"
#include "import/readers.h"
#include "stage/draw/webp.h"
#include "stage/sound/decoder.h"

#include <scoria/level.h>
#include <stb_image.h>

// ---- What the readers share

char *sc_path_with_slashes(const char *path) {
    char *copy = sc_format("%s", path);
    for (char *at = copy; (at = strchr(at, '\\'));) *at = '/';
    return copy;
}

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
    if (!sc_file_stamp(path) && !sc_check_unambiguous(path, error)) return false;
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
    *image = (sc_image){.encoded = bytes, .encoded_size = (uint32_t)size};
    sc_media_kind kind = sc_media_format_of((sc_file){bytes, image->encoded_size}).kind;
    if (kind == SC_MEDIA_WEBP) return sc_webp_measure(image);
    // stb reads other formats too, but is not hardened, so it is shown only these two.
    bool known = kind == SC_MEDIA_PNG || kind == SC_MEDIA_JPEG;
    return known && (is_oversized_png(image) || stbi_info_from_memory(bytes, (int)size, (int *)&image->width,
                                                                      (int *)&image->height, NULL));
}

bool sc_check_image_size(const sc_image *image, sc_error *error) {
    if (image->width <= SC_WIDEST_IMAGE && image->height <= SC_WIDEST_IMAGE) return true;
    return sc_fail(error, "%u by %u pixels is over the limit of %d either way", image->width, image->height,
                   SC_WIDEST_IMAGE);
}

// ---- Files that will not show or play

static sc_import_use use_by_extension(const char *name) {
    static const char *const images[] = {".png", ".jpg", ".jpeg", ".webp", ".avif", ".heic", ".ktx", ".ktx2",
                                         ".dds", ".gif", ".bmp",  ".tga",  ".tif",  ".tiff", ".psd", ".exr"};
    static const char *const sounds[] = {".wav", ".ogg", ".oga", ".mp3",  ".flac", ".opus",
                                         ".aac", ".m4a", ".aif", ".aiff", ".wma",  ".mid"};
    for (size_t i = 0; i < SC_COUNT(images); i++) {
        if (sc_path_has_extension(name, images[i])) return SC_USE_IMAGE;
    }
    for (size_t i = 0; i < SC_COUNT(sounds); i++) {
        if (sc_path_has_extension(name, sounds[i])) return SC_USE_SOUND;
    }
    return SC_USE_UNKNOWN;
}

static bool is_usable(const sc_library *library, sc_asset asset, sc_import_use use, sc_error *error) {
    const sc_image *image = sc_library_image(library, asset);
    const sc_file *file = sc_library_file(library, asset);
    if (use == SC_USE_IMAGE) return image || sc_fail_as_image(file ? *file : (sc_file){0}, error);
    if (!file)
        return sc_fail_as_sound(image ? (sc_file){image->encoded, image->encoded_size} : (sc_file){0}, error);
    sc_audio_decoder decoder;
    bool opened = sc_audio_decoder_open(&decoder, file, error);
    sc_audio_decoder_close(&decoder);
    return opened;
}

void sc_import_check_use(sc_import *import, const char *name, sc_import_use use, const char *referrer,
                         const char *object) {
    if (use == SC_USE_UNKNOWN) use = use_by_extension(name);
    sc_error cause;
    if (use == SC_USE_UNKNOWN || is_usable(import->library, sc_asset_named(name), use, &cause)) return;
    sc_warn(import->warnings, use == SC_USE_SOUND ? "sound" : "texture", object, "%s: %s will not %s: %s",
            referrer, name, use == SC_USE_SOUND ? "play" : "show", cause.message);
}

// ---- Choosing a reader

static bool read_source(sc_import *import, const char *path, const char *name, sc_bytes *contents,
                        sc_error *error) {
    if (!sc_import_read(import, path, contents, error)) return false;
    SC_PUSH(import->sources, (sc_import_source){sc_format("%s", path), sc_format("%s", name), false});
    return true;
}

// A PNG that is small enough to be a grid of tiles gets its pixels too, since the simulation has no decoder.
// So does a WebP that is a PNG in a web pack.
static bool add_image(sc_library *library, const char *name, sc_image image, sc_error *error) {
    if (!sc_check_image_size(&image, error)) return false;
    if (sc_library_holds(library, SC_ASSET_IMAGE, name)) return true;
    uint8_t *pixels = NULL;
    sc_media_kind kind = sc_media_format_of((sc_file){image.encoded, image.encoded_size}).kind;
    bool is_small = image.width <= SC_WIDEST_GRID && image.height <= SC_WIDEST_GRID;
    if (is_small && kind == SC_MEDIA_WEBP && !sc_webp_is_photo(&image)) pixels = sc_webp_decode(&image);
    if (is_small && kind == SC_MEDIA_PNG) {
        int width, height;
        pixels = stbi_load_from_memory(image.encoded, (int)image.encoded_size, &width, &height, NULL, 4);
    }
    image.pixels = pixels;
    sc_library_add_image(library, name, &image);
    free(pixels);
    return true;
}

static bool add_file(sc_library *library, const char *name, const sc_bytes *contents, sc_error *error) {
    sc_image image;
    if (sc_measure_image(contents->items, contents->count, &image))
        return add_image(library, name, image, error);
    if (!sc_library_holds(library, SC_ASSET_FILE, name))
        sc_library_add_file(library, name, &(sc_file){contents->items, contents->count});
    return true;
}

static bool read_model(sc_import *import, const char *path, const char *name, const sc_bytes *contents,
                       sc_error *error) {
    if (sc_path_has_extension(path, ".txt"))
        return sc_read_text_sketch(import->library, name, contents, error);
    sc_image image;
    if (!sc_measure_image(contents->items, contents->count, &image)) {
        if (sc_path_has_extension(path, ".png"))
            return sc_fail(error, "%s: not a PNG file, or damaged", path);
        SC_LAST(import->sources).is_gltf = true;
        return sc_read_gltf(import, path, name, contents, error);
    }
    if (!add_image(import->library, name, image, error)) return sc_fail_in(error, "%s", path);
    return sc_read_picture_sketch(import->library, name,
                                  sc_library_image(import->library, sc_asset_named(name)), error);
}

static sc_asset import_model(sc_import *import, const char *path, const char *name, sc_error *error) {
    if (sc_library_holds(import->library, SC_ASSET_MODEL, name)) return sc_asset_named(name);
    sc_bytes contents = {0};
    bool read =
        read_source(import, path, name, &contents, error) && read_model(import, path, name, &contents, error);
    SC_RELEASE(contents);
    return read ? sc_asset_named(name) : (sc_asset){0};
}

sc_asset sc_import_model(sc_import *import, const char *path, sc_error *error) {
    return import_model(import, path, sc_path_name(path), error);
}

bool sc_import_asset(sc_import *import, const char *path, const char *name, sc_error *error) {
    if (sc_path_has_extension(path, ".glb") || sc_path_has_extension(path, ".gltf"))
        return import_model(import, path, name, error).name.hash != 0;
    sc_bytes contents = {0};
    bool added = read_source(import, path, name, &contents, error) &&
                 (add_file(import->library, name, &contents, error) || sc_fail_in(error, "%s", path));
    SC_RELEASE(contents);
    return added;
}

void sc_import_release(sc_import *import) {
    SC_ITEMS(path, import->paths) free(*path);
    SC_RELEASE(import->paths);
    SC_ITEMS(source, import->sources) {
        free(source->path);
        free(source->name);
    }
    SC_RELEASE(import->sources);
}
