// The `pack` command. Nothing is written unless all that the game refers to is there.
#include "import/pack.h"

#include "app/cli/commands.h"
#include "app/cli/dependencies.h"
#include "app/cli/json.h"
#include "app/cli/words.h"
#include "app/session/game_files.h"
#include "app/session/online.h"
#include "app/user/user_files.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "platform/relay_link.h"
#include "platform/system.h"

#include <zlib.h>

extern const uint8_t sc_notices_bytes[];
extern const uint32_t sc_notices_size;

enum { LARGEST_PACK = 512 << 20 }; // bytes; a page holds the pack several times over while it loads
enum { LONGEST_ID = 200 };         // bytes; it becomes the name of a folder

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

// ---- The game's identity

// A level's id is kept in LEVEL.id, which the first `pack` makes. The file follows the project through edits
// and moves, as neither the level's path nor its contents would.
static char *identity_of_level(const char *level, sc_arena *arena, sc_error *error) {
    const char *path = sc_arena_format(arena, "%s.id", level);
    if (!sc_file_stamp(path)) {
        const char *line = sc_arena_format(arena, "scoria-%016llx\n", (unsigned long long)sc_system_random());
        if (!write_file(path, line, strlen(line), error)) {
            sc_fail_in(error, "the game needs a file for its id");
            return NULL;
        }
        printf("Made %s. Keep it with the level: players' saves are stored under the id in it\n", path);
    }
    sc_bytes text = {0};
    char *identity =
        sc_file_read(path, LONGEST_ID, &text, error) ? sc_copy_first_line((char *)text.items) : NULL;
    SC_RELEASE(text);
    if (!identity || *identity) return identity;
    free(identity);
    sc_fail(error, "%s: expected the game's id on the first line", path);
    return NULL;
}

// The titles that the engine gives do not tell one game from another, so such a game goes by its first level.
static char *choose_identity(const sc_game *game, const sc_options *options, sc_arena *arena,
                             sc_error *error) {
    bool is_anonymous =
        !game->id && (strcmp(game->title, "Scoria") == 0 || strcmp(game->title, "Untitled") == 0);
    if (!is_anonymous || (sc_is_packed() && !options->file)) return sc_game_identity(game);
    char *level = sc_locate_first_level(game, options->file, error);
    if (!level) return NULL;
    char *identity = sc_file_stamp(level) ? identity_of_level(level, arena, error) : sc_game_identity(game);
    free(level);
    return identity;
}

// ---- The folder

// What a packed game is told besides its files. Only the identity is always there.
typedef struct notes {
    const char *first_level;
    char *identity, *relay;
} notes;

// With no text, it removes the note of an earlier pack.
static bool write_note(sc_arena *arena, const char *program, const char *name, const char *text,
                       sc_error *error) {
    const char *path = sc_arena_format(arena, "%s.assets/%s", program, name);
    if (!text) remove(path);
    return !text || write_file(path, text, strlen(text), error);
}

static bool write_for_desktop(sc_dependencies *dependencies, const notes *told, const char *folder,
                              sc_error *error) {
    sc_arena *arena = &dependencies->arena;
    char *program = sc_program_path();
    const char *copy = sc_arena_format(arena, "%s/%s", folder, sc_path_name(program));
    bool written =
        copy_file(program, copy, error) && sc_make_runnable(copy, error) && sc_copy_libraries(folder, error);
    free(program);
    copy = sc_arena_format(arena, "%.*s", sc_length_without_exe(copy), copy);
    SC_ITEMS(file, dependencies->files) {
        written =
            written && copy_file(file->path, sc_arena_format(arena, "%s.assets/%s", copy, file->name), error);
    }
    SC_ITEMS(light, dependencies->lights) {
        written = written && write_file(sc_arena_format(arena, "%s.assets/%s", copy, light->name),
                                        light->contents.items, light->contents.count, error);
    }
    return written && write_note(arena, copy, SC_PACKED_ID_FILE, told->identity, error) &&
           write_note(arena, copy, SC_FIRST_LEVEL_FILE, told->first_level, error) &&
           write_note(arena, copy, SC_RELAY_FILE, told->relay, error);
}

// Many hosts send a file as it is, so the pack is compressed here, as a zlib stream that the browser
// inflates.
static bool compress_file(const char *path, sc_error *error) {
    sc_bytes plain = {0};
    if (!sc_file_read(path, LARGEST_PACK, &plain, error)) return false;
    uLongf size = compressBound(plain.count);
    uint8_t *compressed = SC_NEW(uint8_t, size);
    int status = compress2(compressed, &size, plain.items, plain.count, Z_BEST_COMPRESSION);
    bool written = status == Z_OK ? sc_file_write(path, compressed, size, error)
                                  : sc_fail(error, "%s: %s", path, zError(status));
    free(compressed);
    SC_RELEASE(plain);
    return written;
}

// The page reads game.json first, so as to show the title while the rest is loading.
static bool write_for_web(sc_dependencies *dependencies, const notes *told, const sc_game *game,
                          const char *folder, sc_error *error) {
    sc_bytes text = {0};
    if (told->first_level) {
        sc_bytes_print(&text, "%s", told->first_level);
        sc_pack_file(&dependencies->pack, SC_FIRST_LEVEL_FILE, &text);
        text.count = 0;
    }
    sc_json_raw(&text, "{\"title\": ");
    sc_json_text(&text, game->title);
    sc_json_raw(&text, ", \"id\": ");
    sc_json_text(&text, told->identity);
    if (told->relay) {
        sc_json_raw(&text, ", \"relay\": ");
        sc_json_text(&text, told->relay);
    }
    sc_json_raw(&text, "}\n");
    sc_arena *arena = &dependencies->arena;
    const char *pack = sc_arena_format(arena, "%s/game.pack", folder);
    bool written =
        write_file(sc_arena_format(arena, "%s/game.json", folder), text.items, text.count, error) &&
        sc_pack_write(&dependencies->pack, pack, error) && compress_file(pack, error);
    SC_RELEASE(text);
    return written;
}

static int run_pack(const sc_game *game, const sc_options *options) {
    sc_error error;
    sc_dependencies dependencies;
    bool packed = sc_find_dependencies(&dependencies, game, options, &error);
    notes told = {options->file ? dependencies.first_level : NULL, .relay = sc_find_relay(options)};
    if (packed && told.relay && !sc_check_relay_url(told.relay, &error))
        packed = sc_fail_in(&error, "the relay %s", told.relay);
    const char *folder = options->out;
    if (!folder)
        folder =
            sc_arena_format(&dependencies.arena, "%s-%s", options->program, options->web ? "web" : "desktop");
    told.identity = packed ? choose_identity(game, options, &dependencies.arena, &error) : NULL;
    packed = told.identity && (options->web ? write_for_web(&dependencies, &told, game, folder, &error)
                                            : write_for_desktop(&dependencies, &told, folder, &error));
    const char *notices = sc_arena_format(&dependencies.arena, "%s/engine-licenses.txt", folder);
    packed = packed && write_file(notices, sc_notices_bytes, sc_notices_size, &error);
    if (packed)
        printf("Packed into %s: levels %u, files %u\n", folder, dependencies.level_count,
               dependencies.files.count);
    free(told.identity);
    free(told.relay);
    sc_dependencies_release(&dependencies);
    return packed ? SC_EXIT_YES : sc_refuse(options, &error);
}

const sc_subcommand sc_pack_subcommand = {
    .name = "pack",
    .summary = "Gather the game's levels and assets into a folder to hand out",
    .syntax = {"[LEVEL]", .optional = SC_OPTIONS("out", "web", "relay")},
    .run = run_pack,
};
