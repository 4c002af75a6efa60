// The dependency search of `pack`: a breadth-first walk over levels, which collects the files that each
// reads.
#include "app/cli/dependencies.h"

#include "app/session/game_files.h"
#include "app/session/session.h"
#include "base/file.h"
#include "base/text.h"
#include "import/convert.h"
#include "import/find.h"
#include "import/gltf/gltf.h"
#include "import/pack.h"
#include "import/readers.h"
#include "platform/system.h"
#include "stage/light/bounce.h"

#include <scoria/internal/links.h>

typedef struct pending_level {
    const char *level;
    const char *referrer; // for messages; NULL for the first
} pending_level;

typedef struct search {
    sc_dependencies *found;
    const sc_game *game;
    bool is_for_web;
    const char *folders[2]; // the game's folders; each is empty or ends with a slash
    SC_ARRAY(pending_level) levels;
    sc_map seen;
} search;

static const char *keep(search *self, char *text) {
    const char *kept = sc_arena_text(&self->found->arena, text);
    free(text);
    return kept;
}

static bool is_new(search *self, const char *kind, const char *name) {
    uint64_t key = sc_hash_word(sc_scramble(sc_name_for(kind).hash), sc_name_for(name).hash);
    bool was_seen = sc_map_get(&self->seen, key) != SC_ABSENT;
    sc_map_set(&self->seen, key, 0);
    return !was_seen;
}

// ---- The game's folder

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// Symbolic links are followed, so that none can bring in a file from outside the folder.
static bool really_lies_in(search *self, const char *path, const char *folder) {
    return !sc_file_stamp(path) || sc_path_is_inside(keep(self, sc_full_path(path)),
                                                     keep(self, sc_full_path(*folder ? folder : ".")));
}

// Returns the path relative to the game's folder, or NULL if it lies outside.
static const char *name_of(search *self, const char *path) {
    for (size_t i = 0; i < SC_COUNT(self->folders); i++) {
        const char *folder = self->folders[i];
        if (!folder || !starts_with(path, folder) || (!*folder && sc_path_is_absolute(path))) continue;
        const char *relative = path + strlen(folder);
        char *normal = sc_path_normalize(relative + strspn(relative, SC_PATH_SEPARATORS));
        const char *name = normal ? keep(self, normal) : NULL;
        if (name && really_lies_in(self, path, folder)) return name;
    }
    return NULL;
}

// ---- Files

static bool add_file(search *self, const char *path, sc_error *error) {
    if (!sc_file_stamp(path))
        return sc_check_unambiguous(path, error) && sc_fail(error, "%s is missing", path);
    const char *name = name_of(self, path);
    if (!name) return sc_fail(error, "%s lies outside the game's folder; move it in", path);
    if (!is_new(self, "file", name)) return true;
    SC_ITEMS(other, self->found->files) {
        if (self->is_for_web || !sc_equal_ignoring_case(other->name, name)) continue;
        fprintf(stderr, "warning: %s and %s differ only in letter case, so Windows cannot hold both\n",
                other->name, name);
    }
    SC_PUSH(self->found->files, (sc_dependency){sc_arena_text(&self->found->arena, path), name});
    return true;
}

static bool cook(search *self, const sc_import_source *source, const char *name, const sc_bytes *contents,
                 sc_error *error) {
    sc_import import = {.library = sc_library_create()};
    bool read = sc_read_gltf(&import, source->path, source->name, contents, error);
    if (read) {
        sc_convert_images_for_web(import.library);
        sc_pack_cooked(&self->found->pack, name, source->name, import.library);
    }
    sc_library_destroy(import.library);
    sc_import_release(&import);
    return read;
}

static bool pack_source(search *self, sc_import *import, const sc_import_source *source, sc_error *error) {
    bool is_embedded =
        sc_library_file(import->library, sc_asset_named(source->path)) && !sc_file_stamp(source->path);
    const char *name = is_embedded ? source->path : name_of(self, source->path);
    if (!is_new(self, source->is_gltf ? source->name : "source", name)) return true;
    sc_bytes contents = {0};
    bool packed = sc_import_read(import, source->path, &contents, error);
    if (packed && source->is_gltf) {
        packed = cook(self, source, name, &contents, error);
    } else if (packed) {
        packed = sc_convert_file_for_web(&contents, error) || sc_fail_in(error, "%s", source->path);
        sc_pack_file(&self->found->pack, name, &contents);
    }
    SC_RELEASE(contents);
    return packed;
}

// ---- Levels

static void queue_level(search *self, const char *level, const char *referrer) {
    if (is_new(self, "level", keep(self, sc_full_path(level))))
        SC_PUSH(self->levels, (pending_level){sc_arena_text(&self->found->arena, level), referrer});
}

static bool has_player(const sc_model *model) {
    for (uint32_t i = 0; model && i < model->node_count; i++) {
        for (const sc_property *it = model->nodes[i].properties; it && it->key; it++) {
            if (sc_equal_ignoring_case(it->key, "player") || starts_with(it->key, "player.")) return true;
        }
    }
    return false;
}

static void follow_wires(search *self, const sc_session *session, sc_entity sender) {
    const sc_world *world = session->world;
    sc_list links = sc_read(world, sender, sc_wiring)->links;
    for (uint32_t i = 0; i < links.count; i++) {
        const sc_link *link = &sc_list_read(world, links, sc_link)[i];
        if (!sc_name_is(link->action, "load")) continue;
        queue_level(self, keep(self, sc_session_level_path(session, sc_text(world, link->text))),
                    sc_arena_format(&self->found->arena, "%s: object \"%s\": on.%s",
                                    sc_path_name(session->level), sc_name_of(world, sender),
                                    sc_text(world, link->event)));
    }
}

// A model among the game's assets that has a player is taken for a level that its code leads to.
static void follow_exits(search *self, const sc_session *session) {
    const sc_world *world = session->world;
    SC_EACH_EVEN_DISABLED(world, exit, &sc_exit_type) {
        const char *level = sc_text(world, sc_read(world, exit, sc_exit)->level);
        queue_level(self, keep(self, sc_session_level_path(session, level)),
                    sc_arena_format(&self->found->arena, "%s: object \"%s\": exit.level",
                                    sc_path_name(session->level), sc_name_of(world, exit)));
    }
    SC_EACH_EVEN_DISABLED(world, sender, &sc_wiring_type) follow_wires(self, session, sender);
    SC_ITEMS(source, session->import.sources) {
        if (has_player(sc_library_model(session->import.library, sc_asset_named(source->name))))
            queue_level(self, source->path, "the game's assets");
    }
}

static bool add_light(search *self, const sc_session *session, sc_error *error) {
    const char *level =
        sc_file_stamp(session->level) ? name_of(self, session->level) : sc_path_name(session->level);
    sc_made_file light = {.name = sc_arena_format(&self->found->arena, "%s" SC_LIGHT_SUFFIX, level)};
    bool baked = sc_bake_light(session->world, &light.contents, error);
    SC_PUSH(self->found->lights, light);
    if (baked && self->is_for_web) sc_pack_file(&self->found->pack, light.name, &light.contents);
    return baked;
}

static bool collect(search *self, sc_session *session, sc_error *error) {
    bool all_usable = true;
    SC_ITEMS(warning, *sc_world_warnings(session->world)) {
        if (all_usable && strcmp(warning->kind, "asset") == 0)
            all_usable = sc_fail(error, "%s", warning->message);
    }
    sc_print_warnings(session->world);
    if (!all_usable) return false;
    SC_ITEMS(path, session->import.paths) {
        if (!add_file(self, *path, error)) return sc_fail_in(error, "%s", sc_path_name(session->level));
    }
    SC_ITEMS(source, session->import.sources) {
        if (self->is_for_web && !pack_source(self, &session->import, source, error)) return false;
    }
    follow_exits(self, session);
    return add_light(self, session, error);
}

static bool visit(search *self, pending_level next, sc_error *error) {
    sc_session session;
    bool taken = sc_session_init_at(&session, self->game, 1, &(sc_origin){NULL, next.level, ""}, error) &&
                 collect(self, &session, error);
    sc_session_release(&session);
    return taken || (next.referrer && sc_fail_in(error, "%s", next.referrer));
}

bool sc_find_dependencies(sc_dependencies *dependencies, const sc_game *game, const sc_options *options,
                          sc_error *error) {
    *dependencies = (sc_dependencies){0};
    char *level = sc_locate_first_level(game, options->file, error);
    if (!level) return false;
    search self = {.found = dependencies, .game = game, .is_for_web = options->web};
    const char *first = keep(&self, level);
    const char *assets = keep(&self, sc_assets_folder());
    if (sc_file_stamp(assets)) self.folders[0] = assets;
    if (options->file || !self.folders[0])
        self.folders[1] = options->file ? keep(&self, sc_path_beside(first, "")) : "";
    dependencies->first_level = name_of(&self, first);

    queue_level(&self, first, NULL);
    bool complete = true;
    while (complete && dependencies->level_count < self.levels.count)
        complete = visit(&self, self.levels.items[dependencies->level_count++], error);
    SC_RELEASE(self.levels);
    sc_map_release(&self.seen);
    return complete;
}

void sc_dependencies_release(sc_dependencies *dependencies) {
    SC_ITEMS(light, dependencies->lights) SC_RELEASE(light->contents);
    SC_RELEASE(dependencies->lights);
    SC_RELEASE(dependencies->files);
    SC_RELEASE(dependencies->pack);
    sc_arena_release(&dependencies->arena);
}
