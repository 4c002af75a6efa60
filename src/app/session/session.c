// Opens a session: imports the assets, creates the world, loads the level, and restores a save if given one.
#include "app/session/session.h"

#include "app/input/action_map.h"
#include "app/session/game_files.h"
#include "base/file.h"
#include "base/text.h"
#include "gameplay/flow/seats.h"
#include "import/find.h"
#include "import/readers.h"
#include "level/value.h"
#include "platform/system.h"
#include "world/input.h"
#include "world/save/origin.h"

#include <scoria/level.h>
#include <scoria/nav.h>
#include <scoria/physics.h>

static const sc_part *const built_in_parts[] = {&sc_level_part, &sc_physics_part, &sc_nav_part,
                                                &sc_gameplay_part, &sc_format_1_part};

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

    sc_action_map map = sc_action_map_create(game->bindings);
    for (uint32_t i = SC_FIRST_CONTROL; i < map.actions.count; i++)
        sc_declare_action(world, map.actions.items[i]);
    sc_action_map_release(&map);
    return world;
}

// ---- Loading a level

bool sc_session_is_generated_level(const sc_session *session, const char *name) {
    SC_ITEMS(path, session->import.paths) {
        if (strcmp(sc_path_name(*path), name) == 0) return false;
    }
    return sc_library_model(session->import.library, sc_asset_named(name));
}

char *sc_session_level_to_store(const sc_session *session, const char *file) {
    if (sc_session_is_generated_level(session, session->level)) return sc_format("%s", session->level);
    return sc_level_path_to_store(session->game, session->level, file);
}

static bool import_asset(sc_import *import, const char *file, sc_error *error) {
    char *path = sc_locate_file(file), *slashed = sc_path_with_slashes(file);
    const char *name = sc_path_name(slashed);
    bool imported = sc_import_asset(import, path, name, error);
    if (imported) sc_import_check_use(import, name, SC_USE_UNKNOWN, "the game's assets", "");
    free(slashed);
    free(path);
    return imported;
}

static bool fill_library(sc_session *session, sc_error *error) {
    const sc_game *game = session->game;
    sc_import *import = &session->import;
    for (const char *const *file = game->assets; file && *file; file++) {
        sc_error missing; // the game goes on without it
        if (!import_asset(import, *file, &missing))
            sc_warn(import->warnings, "asset", "", "%s", missing.message);
    }
    if (game->make_assets) game->make_assets(import->library);
    bool made = sc_session_is_generated_level(session, session->level);
    session->model = made ? sc_asset_named(session->level) : sc_import_model(import, session->level, error);
    session->stored_level = sc_session_level_to_store(session, NULL);
    return session->model.name.hash != 0;
}

bool sc_is_later_level(const char *entrance) { return strncmp(entrance, SC_VIA, strlen(SC_VIA)) == 0; }

static bool names_a_point(const char *entrance, sc_vec3 *point) {
    static const sc_field field = {.kind = SC_KIND_VEC3, .count = 1};
    return sc_matches("at *", entrance) &&
           sc_parse_field(NULL, &field, entrance + strlen("at "), point, &(sc_error){0});
}

static bool fill_world(sc_session *session, sc_error *error) {
    sc_level_desc desc = {.model = session->model};
    const char *entrance = session->entrance;
    sc_vec3 feet;
    if (names_a_point(entrance, &feet)) desc.spawn = &feet;
    if (sc_is_later_level(entrance) && entrance[strlen(SC_VIA)]) desc.spawn_name = entrance + strlen(SC_VIA);

    if (!sc_load_level(session->world, &desc, error)) return false;
    if (desc.spawn_name && !sc_has(session->world, sc_find(session->world, desc.spawn_name), sc_player))
        sc_gather_players(session->world);
    sc_import_references(&session->import, session->world, session->level);
    if (session->game->start) {
        sc_update_colliders(session->world); // so that queries in `start` see the level
        session->game->start(session->world);
    }
    sc_mark_start(session->world);
    return true;
}

sc_world *sc_session_new_world(sc_session *session) {
    sc_world *original = session->world;
    sc_world *second = session->world =
        sc_create_game_world(session->game, session->import.library, session->threads);
    session->import.warnings = sc_world_warnings(second);
    sc_error error;
    bool filled = fill_world(session, &error);
    SC_ASSERT(filled, "a level that loaded once does not load again: %s", error.message);
    session->world = original;
    session->import.warnings = sc_world_warnings(original);
    return second;
}

// ---- Opening

bool sc_session_init_at(sc_session *session, const sc_game *game, uint32_t threads, const sc_origin *origin,
                        sc_error *error) {
    sc_warnings warnings = {0};
    *session = (sc_session){
        .game = game,
        .threads = threads,
        .level = sc_format("%s", origin->level),
        .entrance = sc_format("%s", origin->options),
        .import = {.library = sc_library_create(), .warnings = &warnings},
    };
    bool loaded = fill_library(session, error);
    if (loaded) {
        session->world = sc_create_game_world(game, session->import.library, threads);
        SC_SWAP(*sc_world_warnings(session->world), warnings);
        session->import.warnings = sc_world_warnings(session->world);
        loaded = fill_world(session, error);
    }
    sc_warnings_clear(&warnings);
    if (!loaded) sc_session_release(session);
    return loaded;
}

// `given` is a level from the command line, or NULL. It replaces the origin's only if that is its run's first
// level: the given file may be a newer version of that one. A save from a later level names its own.
static bool init_stored(sc_session *session, const sc_game *game, uint32_t threads, const sc_origin *origin,
                        const char *file, const char *given, sc_error *error) {
    if (strcmp(origin->game, game->title) != 0 && !(game->id && strcmp(origin->game, game->id) == 0)) {
        return sc_fail(error, "it belongs to the game \"%s\", and this is \"%s\"", origin->game, game->title);
    }
    char *level = given && !sc_is_later_level(origin->options)
                      ? sc_file_stamp(given) ? sc_format("%s", given) : sc_locate_file(given)
                      : sc_locate_stored_level(game, origin->level, file, given ? given : file);
    bool opened =
        sc_session_init_at(session, game, threads, &(sc_origin){NULL, level, origin->options}, error);
    free(level);
    return opened;
}

bool sc_session_init_stored(sc_session *session, const sc_game *game, uint32_t threads,
                            const sc_origin *origin, const char *file, sc_error *error) {
    return init_stored(session, game, threads, origin, file, NULL, error);
}

static bool init_at_start(sc_session *session, const sc_game *game, const sc_session_desc *desc,
                          sc_error *error) {
    const sc_vec3 *feet = desc->spawn;
    char entrance[64] = "";
    if (feet) snprintf(entrance, sizeof entrance, "at %.9g,%.9g,%.9g", feet->x, feet->y, feet->z);
    char *level = sc_locate_first_level(game, desc->level, error);
    if (!level) return false;
    bool loaded =
        sc_session_init_at(session, game, desc->threads, &(sc_origin){NULL, level, entrance}, error);
    free(level);
    return loaded;
}

static bool init_from_save(sc_session *session, const sc_game *game, const sc_session_desc *desc,
                           sc_error *error) {
    const char *name = sc_save_name(desc->save);
    if (!init_stored(session, game, desc->threads, sc_save_origin(desc->save), name, desc->level, error))
        return sc_fail_in(error, "%s", name);

    sc_world *world = session->world;
    if (!sc_save_restore(desc->save, world, error)) {
        sc_session_release(session);
        return false;
    }
    sc_entity player = sc_find_player(world, 1);
    if (desc->spawn && sc_exists(world, player))
        sc_teleport(world, player, (sc_pose){*desc->spawn, sc_pose_of(world, player).rotation});
    return true;
}

static bool init(sc_session *session, const sc_game *game, const sc_session_desc *desc, sc_error *error) {
    return desc->save ? init_from_save(session, game, desc, error)
                      : init_at_start(session, game, desc, error);
}

bool sc_session_init_options(sc_session *session, const sc_game *game, const sc_options *options,
                             sc_error *error) {
    sc_save *save = options->load ? sc_save_open(options->load, error) : NULL;
    if (options->load && !save) return false;
    const sc_session_desc desc = {
        .level = options->file,
        .spawn = options->spawn.given ? &options->spawn.value : NULL,
        .save = save,
        .threads = options->threads,
    };
    bool loaded = init(session, game, &desc, error);
    sc_save_close(save);
    return loaded;
}

sc_session *sc_session_open(const sc_game *game, const sc_session_desc *desc, sc_error *error) {
    sc_arena game_copy = {0};
    sc_session *session = SC_NEW(sc_session, 1);
    bool loaded = init(session, sc_copy_game(game, &game_copy), desc, error);
    session->game_copy = game_copy;
    if (loaded) return session;
    sc_session_close(session);
    return NULL;
}

// ---- Using and closing

sc_world *sc_session_world(const sc_session *session) { return session->world; }

sc_origin sc_session_origin(const sc_session *session) {
    const sc_game *game = session->game;
    return (sc_origin){game->id ? game->id : game->title, session->stored_level, session->entrance};
}

void sc_session_release(sc_session *session) {
    if (session->world) sc_world_destroy(session->world);
    if (session->import.library) sc_library_destroy(session->import.library);
    sc_import_release(&session->import);
    free(session->level);
    free(session->entrance);
    free(session->stored_level);
    sc_arena_release(&session->game_copy);
    *session = (sc_session){0};
}

void sc_session_close(sc_session *session) {
    if (session) sc_session_release(session);
    free(session);
}

void sc_print_warnings(sc_world *world) {
    sc_warnings *warnings = sc_world_warnings(world);
    SC_ITEMS(warning, *warnings) fprintf(stderr, "warning: %s\n", warning->message);
    sc_warnings_clear(warnings);
}
