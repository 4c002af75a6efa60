// Gets what a URI refers to: data in the URI itself, or a file. Nothing is fetched from a network.
#include "base/file.h"
#include "import/find.h"
#include "import/gltf/parts.h"
#include "import/readers.h"

#include <ctype.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

static bool decode_data(const char *uri, sc_bytes *contents, sc_error *error) {
    static const char digits[] = LETTERS "0123456789+/";
    const char *data = strstr(uri, ";base64,");
    if (!data) return sc_fail(error, "its embedded data is not base64");
    data += strlen(";base64,");

    uint32_t bits = 0, bit_count = 0;
    for (; *data && *data != '='; data++) {
        const char *digit = strchr(digits, *data);
        if (!digit) return sc_fail(error, "its embedded data is damaged");
        bits = bits << 6 | (uint32_t)(digit - digits);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        SC_PUSH(*contents, (uint8_t)(bits >> bit_count));
    }
    return true;
}

// "a%20b" is "a b". A percent sign that starts no such code stands for itself.
static void decode_path(char *path) {
    char *out = path;
    for (const char *in = path; *in; in++) {
        bool coded = in[0] == '%' && isxdigit((uint8_t)in[1]) && isxdigit((uint8_t)in[2]);
        long code = coded ? strtol((const char[]){in[1], in[2], '\0'}, NULL, 16) : 0;
        *out++ = (char)(code ? code : *in);
        if (code) in += 2;
    }
    *out = '\0';
}

// A file adds to the allowance once, by however many paths it is reached, and costs each time it is read.
static void count_file(sc_gltf *gltf, const char *path, uint32_t size) {
    uint64_t stamp = sc_file_stamp(path), identity = stamp ? stamp : sc_asset_named(path).name.hash;
    if (sc_map_get(&gltf->files_read, identity) == SC_ABSENT) sc_gltf_earn(gltf, size);
    sc_map_set(&gltf->files_read, identity, 0);
    sc_gltf_spend(gltf, size, 1);
}

bool sc_gltf_fetch(sc_gltf *gltf, const char *uri, sc_bytes *contents, sc_error *error) {
    if (strncmp(uri, "data:", 5) == 0) return decode_data(uri, contents, error);
    if (uri[strspn(uri, LETTERS)] == ':' || strncmp(uri, "//", 2) == 0)
        return sc_fail(error, "%.200s is a URL; only files beside this one are read", uri);

    char *relative = sc_arena_text(&gltf->arena, uri);
    decode_path(relative);
    char *path = sc_find_beside(gltf->path, relative);
    bool read = sc_import_read(gltf->import, path, contents, error);
    if (read) count_file(gltf, path, contents->count);
    free(path);
    return read;
}
