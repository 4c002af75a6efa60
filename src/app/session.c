#include "app/session.h"

#include "base/file.h"
#include "base/text.h"
#include "platform/system.h"

#include <scoria/level.h>

// clang-format off
static const sc_part *const built_in_parts[] = {
    &sc_level_part,
};
// clang-format on

sc_world *sc_create_game_world(const sc_game *game, const sc_library *library, uint32_t threads) {
    SC_ARRAY(const sc_part *) parts = {0};
    for (size_t i = 0; i < SC_COUNT(built_in_parts); i++) SC_PUSH(parts, built_in_parts[i]);
    for (const sc_part *const *part = game->parts; part && *part; part++) SC_PUSH(parts, *part);
    SC_PUSH(parts, NULL);
    sc_world *world = sc_world_create(&(sc_world_desc){
        .parts = parts.items,
        .types = game->types,
        .events = game->events,
        .systems = game->systems,
        .library = library,
        .seed = game->seed,
        .threads = threads,
    });
    SC_RELEASE(parts);
    return world;
}

// Where one of the game's own files is. The caller frees the path.
static char *locate(const char *file) {
    if (!sc_file_stamp(file)) {
        char *program = sc_program_path(), *beside = sc_path_beside(program, file);
        free(program);
        if (sc_file_stamp(beside)) return beside;
        free(beside);
    }
    return sc_format("%s", file);
}

static bool import_asset(sc_import *import, const char *file, sc_error *error) {
    char *path = locate(file);
    bool imported = sc_matches("*.glb", file) || sc_matches("*.gltf", file)
                        ? sc_import_model(import, path, error).name.hash != 0
                        : sc_import_file(import, path, sc_path_name(file), error);
    free(path);
    return imported;
}

static bool fill_library(sc_session *session, sc_error *error) {
    const sc_game *game = session->game;
    sc_import *import = &session->import;
    if (game->make_assets) game->make_assets(import->library);
    for (const char *const *file = game->assets; file && *file; file++) {
        sc_error missing; // the game goes on without it
        if (!import_asset(import, *file, &missing))
            sc_warn(import->warnings, "asset", "", "%s", missing.message);
    }
    session->model = sc_asset_named(session->level);
    if (!sc_library_model(import->library, session->model)) {
        session->model = sc_import_model(import, session->level, error);
    }
    return session->model.name.hash != 0;
}

static bool fill_world(sc_session *session, sc_level_desc desc, sc_error *error) {
    desc.model = session->model;
    if (!sc_load_level(session->world, &desc, error)) return false;
    if (session->game->start) session->game->start(session->world);
    return true;
}

// Needs the session's game, threads and level.
static bool load(sc_session *session, sc_level_desc desc, sc_error *error) {
    sc_warnings warnings = {0};
    session->import = (sc_import){.library = sc_library_create(), .warnings = &warnings};
    bool loaded = fill_library(session, error);
    session->import.warnings = NULL;
    if (loaded) {
        session->world = sc_create_game_world(session->game, session->import.library, session->threads);
        SC_SWAP(*sc_world_warnings(session->world), warnings);
        loaded = fill_world(session, desc, error);
    }
    sc_warnings_clear(&warnings);
    if (!loaded) sc_session_close(session);
    return loaded;
}

bool sc_session_open(sc_session *session, const sc_game *game, const sc_options *options, sc_error *error) {
    if (!options->file && !game->level)
        return sc_fail(error, "LEVEL is missing, and the game has none of its own");
    *session = (sc_session){
        .game = game,
        .threads = options->threads,
        .level = options->file ? sc_format("%s", options->file) : locate(game->level),
    };
    return load(session, (sc_level_desc){.spawn = options->spawn.given ? &options->spawn.value : NULL},
                error);
}

bool sc_session_open_next(sc_session *next, const sc_session *session, const char *level, const char *spawn,
                          sc_error *error) {
    *next = (sc_session){.game = session->game, .threads = session->threads, .level = sc_format("%s", level)};
    return load(next, (sc_level_desc){.spawn_name = spawn}, error);
}

void sc_session_close(sc_session *session) {
    if (session->world) sc_world_destroy(session->world);
    if (session->import.library) sc_library_destroy(session->import.library);
    sc_import_release(&session->import);
    free(session->level);
    *session = (sc_session){0};
}

void sc_print_warnings(sc_world *world) {
    sc_warnings *warnings = sc_world_warnings(world);
    SC_ITEMS(warning, *warnings) fprintf(stderr, "warning: %s\n", warning->message);
    sc_warnings_clear(warnings);
}
