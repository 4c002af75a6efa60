// Loads the files that a level's properties name, such as level.music = "theme.ogg".
#include "animation/animation.h"
#include "asset/library.h"
#include "base/file.h"
#include "import/find.h"
#include "import/readers.h"

#include <scoria/gameplay.h>
#include <scoria/internal/links.h>

enum { MOST_NAMES_OF_A_FILE = 8 };

typedef struct loader {
    sc_import *import;
    sc_world *world;
    const char *level;
    sc_map tried;
    sc_map names_of_files; // how many each has gone by, by its stamp
} loader;

// Each spelling of a path, such as "./a.png", is an asset of its own, so many could fill the memory from one
// file.
static bool may_be_read_again(loader *job, const char *path, sc_error *error) {
    uint64_t stamp = sc_file_stamp(path);
    uint32_t before = sc_map_get(&job->names_of_files, stamp), names = before == SC_ABSENT ? 1 : before + 1;
    sc_map_set(&job->names_of_files, stamp, names);
    return !stamp || names <= MOST_NAMES_OF_A_FILE ||
           sc_fail(error, "%s: this file already goes by %d other names", path, MOST_NAMES_OF_A_FILE);
}

// The property that names the file is GROUP.MEMBER.
static void fetch(loader *job, sc_entity entity, sc_name name, sc_import_use use, const char *group,
                  const char *member) {
    if (sc_library_text(job->import->library, name) || sc_map_get(&job->tried, name.hash) != SC_ABSENT)
        return;
    sc_map_set(&job->tried, name.hash, 0);

    const char *file = sc_text(job->world, name), *object = sc_name_of(job->world, entity);
    char *path = sc_find_beside(job->level, file);
    const char *level = sc_path_name(job->level);
    char *referrer = *object ? sc_format("%s: object \"%s\": %s.%s", level, object, group, member)
                             : sc_format("%s: %s.%s", level, group, member);
    sc_error error;
    if (may_be_read_again(job, path, &error) && sc_import_asset(job->import, path, file, &error))
        sc_import_check_use(job->import, file, use, referrer, object);
    else
        sc_warn(sc_world_warnings(job->world), "asset", object, "%s: %s", referrer, error.message);
    free(referrer);
    free(path);
}

// A game's own component may want a file for anything.
static sc_import_use use_of(const sc_type *type, const sc_field *field) {
    if (type == &sc_sound_type || (type == &sc_level_type && strcmp(field->name, "music") == 0))
        return SC_USE_SOUND;
    bool is_sky = type == &sc_level_type && strcmp(field->name, "sky") == 0;
    return type == &sc_sprite_type || is_sky ? SC_USE_IMAGE : SC_USE_UNKNOWN;
}

static void fetch_for_wiring(loader *job, sc_entity entity) {
    const sc_list list = sc_read(job->world, entity, sc_wiring)->links;
    const sc_link *links = sc_list_read(job->world, list, sc_link);
    for (uint32_t i = 0; i < list.count; i++) {
        const sc_action *action = sc_find_action(job->world, sc_text(job->world, links[i].action));
        sc_import_use use = sc_name_is(links[i].action, "play") ? SC_USE_SOUND : SC_USE_UNKNOWN;
        if (action && action->is_file)
            fetch(job, entity, links[i].text, use, "on", sc_text(job->world, links[i].event));
    }
}

static void fetch_clip_files(loader *job, sc_entity entity) {
    SC_LISTED(file, sc_text(job->world, sc_read(job->world, entity, sc_animation)->files))
    fetch(job, entity, sc_intern(job->world, file.text), SC_USE_UNKNOWN, "animation", "files");
}

void sc_import_references(sc_import *import, sc_world *world, const char *level) {
    loader job = {.import = import, .world = world, .level = level};
    for (const sc_type *const *type = sc_world_types(world); *type; type++) {
        for (uint32_t i = 0; i < (*type)->field_count; i++) {
            const sc_field *field = &(*type)->fields[i];
            if (field->kind != SC_KIND_ASSET || field->form != SC_FORM_SINGLE || !field->property) continue;
            SC_EACH_EVEN_DISABLED(world, entity, *type) {
                const char *component = sc_read_type(world, entity, *type);
                fetch(&job, entity, ((const sc_asset *)(component + field->offset))->name,
                      use_of(*type, field), sc_type_name(*type), field->name);
            }
        }
        if (*type == &sc_animation_type) {
            SC_EACH_EVEN_DISABLED(world, entity, *type) fetch_clip_files(&job, entity);
        }
        if (*type != &sc_wiring_type) continue;
        SC_EACH_EVEN_DISABLED(world, entity, *type) fetch_for_wiring(&job, entity);
    }
    if (sc_cache_of(world, &sc_animation_part)) sc_dress_level(world);
    sc_map_release(&job.tried);
    sc_map_release(&job.names_of_files);
}
