// Writes and unpacks the asset pack of a web build. Inside its container, a pack is the engine's version and
// then a path and a section for each file.
#include "import/pack.h"

#include "asset/serialize.h"
#include "base/container.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

static const sc_file_format PACK = {.name = "pack", .signature = "ScoriaPk", .version = 1};

// The parts of a model are named after it, so a file that goes by two names is cooked twice.
static char *cooked_path(const char *path, const char *name) {
    return sc_format("%s.%08x", path, (uint32_t)sc_name_for(name).hash);
}

// ---- Writing

void sc_pack_file(sc_bytes *pack, const char *path, const sc_bytes *contents) {
    if (pack->count == 0) sc_write_text(pack, sc_version());
    sc_write_text(pack, path);
    SC_WRITE_ARRAY(pack, *contents);
}

void sc_pack_cooked(sc_bytes *pack, const char *path, const char *name, const sc_library *library) {
    sc_bytes contents = {0};
    sc_pack_file(pack, path, &contents);
    sc_write_library(&contents, library);
    char *cooked = cooked_path(path, name);
    sc_pack_file(pack, cooked, &contents);
    free(cooked);
    SC_RELEASE(contents);
}

bool sc_pack_write(const sc_bytes *pack, const char *path, sc_error *error) {
    return sc_write_container(&PACK, path, pack, error);
}

// ---- Reading

static bool unpack_file(sc_reader *in, const char *folder, sc_error *error) {
    const char *name = sc_read_text(in);
    sc_reader contents = sc_read_section(in);
    char *path = sc_format("%s/%s", folder, name);
    bool is_valid = !in->failed && !strstr(path + strlen(folder), "/../");
    bool written = is_valid ? sc_folder_create_for(path, error) &&
                                  sc_file_write(path, contents.next, contents.left, error)
                            : sc_fail(error, "the pack is damaged");
    free(path);
    return written;
}

static bool unpack_files(sc_reader *in, const char *folder, sc_error *error) {
    const char *version = in->left ? sc_read_text(in) : sc_version(); // a game may need no file at all
    if (strcmp(version, sc_version()) != 0)
        return sc_fail(error, "Scoria %s made the pack, and this is %s", version, sc_version());
    while (in->left) {
        if (!unpack_file(in, folder, error)) return false;
    }
    return true;
}

bool sc_unpack(const char *path, const char *folder, sc_error *error) {
    sc_bytes file = {0};
    sc_reader in;
    bool unpacked = sc_read_container(&PACK, path, &file, &in, error) &&
                    (unpack_files(&in, folder, error) || sc_fail_in(error, "%s", path));
    SC_RELEASE(file);
    return unpacked;
}

bool sc_read_cooked(sc_library *library, const char *path, const char *name, sc_error *error) {
    char *cooked = cooked_path(path, name);
    sc_bytes contents = {0};
    bool read = sc_file_read(cooked, SC_LARGEST_FILE, &contents, error) &&
                sc_read_library(&(sc_reader){.next = contents.items, .left = contents.count}, library);
    SC_RELEASE(contents);
    free(cooked);
    return read || sc_fail(error, "%s: the game's pack does not hold this model", path);
}
