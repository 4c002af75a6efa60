// The `new` command: writes out the files of starter/, as a game named after its folder.
#include "app/cli/commands.h"

#include "base/file.h"
#include "base/text.h"
#include "platform/system.h"

#include <dirent.h>
#include <errno.h>

extern const uint8_t sc_starter_code_bytes[], sc_starter_cmake_bytes[], sc_starter_readme_bytes[],
    sc_starter_ignore_bytes[], sc_starter_blend_bytes[], sc_starter_level_bytes[];
extern const uint32_t sc_starter_code_size, sc_starter_cmake_size, sc_starter_readme_size,
    sc_starter_ignore_size, sc_starter_blend_size, sc_starter_level_size;

enum { LONGEST_NAME = 64 };

// ---- The name of the program, which CMake and a shell must take without quotes

// The plain letter for each of U+00C0 to U+00FF, which in UTF-8 are LATIN_LEAD and a byte from 0x80 on.
static const char UNACCENTED[] = "aaaaaaaceeeeiiiidnooooo-ouuuuytsaaaaaaaceeeeiiiidnooooo-ouuuuyty";
enum { LATIN_LEAD = 0xC3 };

// Targets, libraries and files that a build has already.
static const char *const TAKEN_NAMES[] = {
    "all",     "clean",      "depend", "desktop", "dl",   "help", "install",   "m",       "makefile",
    "package", "preinstall", "scoria", "serve",   "test", "web",  "web-build", "windows", "windows-build"};

// A lower-case letter, a digit, '-' for what separates words, or 0 for what is left out.
static char plain_letter(const uint8_t *at) {
    if (at[0] == LATIN_LEAD && (at[1] & 0xC0) == 0x80) return UNACCENTED[at[1] - 0x80];
    if (*at >= 'A' && *at <= 'Z') return (char)(*at - 'A' + 'a');
    if ((*at >= 'a' && *at <= 'z') || (*at >= '0' && *at <= '9')) return (char)*at;
    return *at >= 0x80 || *at == '\'' ? 0 : '-';
}

// "Zoë's Big Day!" gives zoes-big-day. The caller frees it.
static char *program_name(const char *title) {
    char name[LONGEST_NAME + 1] = "";
    size_t length = 0;
    for (const char *at = title; *at && length < LONGEST_NAME; at++) {
        char letter = plain_letter((const uint8_t *)at);
        bool after_word = length > 0 && name[length - 1] != '-';
        if (letter && (letter != '-' || after_word)) name[length++] = letter;
    }
    if (length == 0) return sc_format("game");
    if (name[length - 1] == '-') name[length - 1] = '\0';
    for (size_t i = 0; i < SC_COUNT(TAKEN_NAMES); i++) {
        if (strcmp(name, TAKEN_NAMES[i]) == 0) return sc_format("%s-game", name);
    }
    return sc_format("%s", name);
}

// ---- The files

typedef struct starter_file {
    const char *path;
    const uint8_t *bytes;
    uint32_t size;
    const char *special; // what needs a backslash in its language; NULL if it is copied as it is
} starter_file;

typedef struct new_game {
    const char *folder, *title, *name, *id;
} new_game;

static void write_escaped(sc_bytes *out, const char *text, const char *special) {
    for (const char *at = text; *at; at++) {
        bool is_control = (uint8_t)*at < ' ';
        sc_bytes_print(out, "%s%c", strchr(special, *at) ? "\\" : "", is_control ? ' ' : *at);
    }
}

static bool skip_word(sc_reader *reader, const char *word) {
    size_t length = strlen(word);
    return reader->left >= length && memcmp(reader->next, word, length) == 0 &&
           sc_reader_take(reader, length);
}

static sc_bytes filled_in(const starter_file *file, const new_game *game) {
    sc_bytes out = {0};
    for (sc_reader reader = {.next = file->bytes, .left = file->size}; reader.left > 0;) {
        if (file->special && skip_word(&reader, "@TITLE@")) {
            write_escaped(&out, game->title, file->special);
        } else if (file->special && skip_word(&reader, "@NAME@")) {
            sc_bytes_print(&out, "%s", game->name);
        } else if (file->special && skip_word(&reader, "@ID@")) {
            sc_bytes_print(&out, "%s", game->id);
        } else {
            sc_bytes_write(&out, sc_reader_take(&reader, 1), 1);
        }
    }
    return out;
}

static bool write_files(const new_game *game, sc_error *error) {
    const starter_file files[] = {
        {"game.c", sc_starter_code_bytes, sc_starter_code_size, "\\\"?"}, // two ? may start a trigraph
        {"CMakeLists.txt", sc_starter_cmake_bytes, sc_starter_cmake_size, ""},
        {"README.md", sc_starter_readme_bytes, sc_starter_readme_size, "\\`*_[]<>&#~$"},
        {".gitignore", sc_starter_ignore_bytes, sc_starter_ignore_size, NULL},
        {"assets/level.blend", sc_starter_blend_bytes, sc_starter_blend_size, NULL},
        {"assets/level.glb", sc_starter_level_bytes, sc_starter_level_size, NULL},
    };
    sc_arena arena = {0};
    bool written = sc_folder_create(sc_arena_format(&arena, "%s/assets", game->folder), error);
    for (size_t i = 0; written && i < SC_COUNT(files); i++) {
        sc_bytes contents = filled_in(&files[i], game);
        const char *path = sc_arena_format(&arena, "%s/%s", game->folder, files[i].path);
        written = sc_file_write(path, contents.items, contents.count, error);
        SC_RELEASE(contents);
    }
    sc_arena_release(&arena);
    return written;
}

// ---- The command

static bool check_empty(const char *path, sc_error *error) {
    DIR *folder = opendir(path);
    if (!folder) return sc_fail(error, "%s: %s", path, strerror(errno));
    const struct dirent *entry = readdir(folder);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0))
        entry = readdir(folder);
    bool empty =
        !entry || sc_fail(error, "%s: the folder is not empty: it holds \"%s\"", path, entry->d_name);
    closedir(folder);
    return empty;
}

// Returns the full path, which has the folder's name also where the user typed ".". The caller frees it.
static char *make_empty_folder(const char *path, sc_error *error) {
    if (!sc_folder_create(path, error) || !check_empty(path, error)) return NULL;
    return sc_full_path(path);
}

static void print_next_steps(const new_game *game) {
#ifdef _WIN32
    printf("Made the game \"%s\" in %s\n", game->title, game->folder);
    puts(
        "`scoria play` plays its assets/level.glb. Its C is built on Linux, also for Windows: see its README.md.");
#else
    printf("Made the game \"%s\" in %s\nTo play it, run there:\n\n", game->title, game->folder);
    printf("    cmake -B build\n    cmake --build build\n    build/%s\n\n", game->name);
    puts("If CMake does not find Scoria, add -DCMAKE_PREFIX_PATH=FOLDER, the folder it is installed in.");
    puts("The game's README.md says how to build it where Scoria is not installed.");
#endif
}

// CMake and make write paths into scripts of their own, where these mean something else.
static void warn_if_unbuildable(const char *program, const char *folder) {
    const char *trouble = strpbrk(folder + sc_path_root_length(folder), "\";#<>|:\\\n");
    if (!trouble) return;
    fprintf(stderr, "%s: warning: CMake cannot build in a path that holds %c\n", program, *trouble);
    fputs("Rename or move the folder first. The game keeps its title.\n", stderr);
}

static int run(const sc_game *host, const sc_options *options) {
    (void)host;
    sc_error error;
    char *folder = make_empty_folder(options->file, &error);
    if (!folder) return sc_refuse(options, &error);

    char *name = program_name(sc_path_name(folder));
    char *id = sc_format("%s-%012llx", name, (unsigned long long)(sc_system_random() >> 16));
    const new_game game = {folder, sc_path_name(folder), name, id};
    bool made = write_files(&game, &error);
    if (made) {
        warn_if_unbuildable(options->program, folder);
        print_next_steps(&game);
    }
    free(id);
    free(name);
    free(folder);
    return made ? SC_EXIT_YES : sc_refuse(options, &error);
}

const sc_subcommand sc_new_subcommand = {
    "new", "Make a small game to start from, named after its folder", {.file = "DIR"}, run};
