// The `pack` command. Nothing is written unless all that the game refers to is there.
#include "import/pack.h"

#include "app/cli/commands.h"
#include "app/cli/gather.h"
#include "app/cli/json.h"
#include "app/session/places.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "platform/system.h"

extern const uint8_t sc_notices_bytes[];
extern const uint32_t sc_notices_size;

// stb_image_write has it, but declares it only along with its implementation.
unsigned char *stbi_zlib_compress(unsigned char *data, int size, int *compressed_size, int quality);

enum {
    LARGEST_PACK = 512 << 20, // bytes; a page holds it several times over while it loads
    COMPRESSION_EFFORT = 32,  // how many earlier places are tried for each match
};

static bool write_file(const char *path, const void *bytes, size_t size, sc_error *error) {
    return sc_folder_create_for(path, error) && sc_file_write(path, bytes, size, error);
}

static bool copy_file(const char *from, const char *to, sc_error *error) {
    if (sc_file_stamp(from) == sc_file_stamp(to))
        return sc_fail(error, "%s would be copied onto itself; give another folder with --out", from);
    sc_bytes contents = {0};
    bool copied = sc_file_read(from, SC_LARGEST_FILE, &contents, error) &&
                  write_file(to, contents.items, contents.count, error);
    SC_RELEASE(contents);
    return copied;
}

// `first_level` is NULL for the game's own.
static bool write_for_desktop(sc_gathering *gathering, const char *first_level, const char *folder,
                              sc_error *error) {
    sc_arena *arena = &gathering->arena;
    char *program = sc_program_path();
    const char *copy = sc_arena_format(arena, "%s/%s", folder, sc_path_name(program));
    bool written = copy_file(program, copy, error) && sc_make_runnable(copy, error);
    free(program);
    SC_ITEMS(file, gathering->files) {
        written =
            written && copy_file(file->path, sc_arena_format(arena, "%s.assets/%s", copy, file->name), error);
    }
    if (!written) return false;
    const char *note = sc_arena_format(arena, "%s.assets/" SC_FIRST_LEVEL_FILE, copy);
    if (first_level) return write_file(note, first_level, strlen(first_level), error);
    remove(note); // of an earlier pack
    return true;
}

// Many hosts send a file as it is, so the pack is compressed here, as a zlib stream that the browser
// inflates.
static bool compress_file(const char *path, sc_error *error) {
    sc_bytes plain = {0};
    if (!sc_file_read(path, LARGEST_PACK, &plain, error)) return false;
    int size = 0;
    uint8_t *compressed = stbi_zlib_compress(plain.items, (int)plain.count, &size, COMPRESSION_EFFORT);
    bool written = sc_file_write(path, compressed, (size_t)size, error);
    free(compressed);
    SC_RELEASE(plain);
    return written;
}

// The page reads game.json first, so as to show the title while the rest is loading.
static bool write_for_web(sc_gathering *gathering, const char *first_level, const sc_game *game,
                          const char *folder, sc_error *error) {
    sc_bytes text = {0};
    if (first_level) {
        sc_bytes_print(&text, "%s", first_level);
        sc_pack_file(&gathering->pack, SC_FIRST_LEVEL_FILE, &text);
        text.count = 0;
    }
    sc_json_raw(&text, "{\"title\": ");
    sc_json_text(&text, game->title);
    sc_json_raw(&text, "}\n");
    sc_arena *arena = &gathering->arena;
    const char *pack = sc_arena_format(arena, "%s/game.pack", folder);
    bool written =
        write_file(sc_arena_format(arena, "%s/game.json", folder), text.items, text.count, error) &&
        sc_pack_write(&gathering->pack, pack, error) && compress_file(pack, error);
    SC_RELEASE(text);
    return written;
}

static int run_pack(const sc_game *game, const sc_options *options) {
    sc_error error;
    sc_gathering gathering;
    bool packed = sc_gather(&gathering, game, options, &error);
    const char *first_level = options->file ? gathering.first_level : NULL;
    const char *folder = options->out;
    if (!folder)
        folder =
            sc_arena_format(&gathering.arena, "%s-%s", options->program, options->web ? "web" : "desktop");
    packed = packed && (options->web ? write_for_web(&gathering, first_level, game, folder, &error)
                                     : write_for_desktop(&gathering, first_level, folder, &error));
    const char *notices = sc_arena_format(&gathering.arena, "%s/engine-licenses.txt", folder);
    packed = packed && write_file(notices, sc_notices_bytes, sc_notices_size, &error);
    if (packed)
        printf("Packed into %s: levels %u, files %u\n", folder, gathering.level_count, gathering.files.count);
    sc_gathering_release(&gathering);
    return packed ? SC_EXIT_YES : sc_refuse(options, &error);
}

const sc_subcommand sc_pack_subcommand = {
    .name = "pack",
    .summary = "Gather the game's levels and assets into a folder to hand out",
    .syntax = {"[LEVEL]", .optional = SC_OPTIONS("out", "web")},
    .run = run_pack,
};
