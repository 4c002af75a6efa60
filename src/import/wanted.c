// Loads the files that a level's properties name, such as level.music = "theme.ogg".
#include "asset/library.h"
#include "base/file.h"
#include "gameplay/links.h"
#include "import/import.h"

#include <scoria/gameplay.h>

typedef struct errand {
    sc_import *import;
    sc_world *world;
    const char *level;
    sc_map tried;
} errand;

// The property that names the file is GROUP.MEMBER.
static void fetch(errand *job, sc_entity entity, sc_name name, const char *group, const char *member) {
    if (sc_library_text(job->import->library, name) || sc_map_get(&job->tried, name.hash) != SC_ABSENT)
        return;
    sc_map_set(&job->tried, name.hash, 0);

    const char *file = sc_text(job->world, name), *object = sc_name_of(job->world, entity);
    char *path = sc_path_beside(job->level, file);
    sc_error error;
    if (!sc_import_asset(job->import, path, file, &error)) {
        sc_fail_in(&error, "%s.%s", group, member);
        if (*object) sc_fail_in(&error, "object \"%s\"", object);
        sc_warn(sc_world_warnings(job->world), "asset", object, "%s: %s", sc_path_name(job->level),
                error.message);
    }
    free(path);
}

static void fetch_for_wiring(errand *job, sc_entity entity) {
    const sc_list list = sc_read(job->world, entity, sc_wiring)->links;
    const sc_link *links = sc_list_read(job->world, list, sc_link);
    for (uint32_t i = 0; i < list.count; i++) {
        const sc_action *action = sc_find_action(job->world, sc_text(job->world, links[i].action));
        if (action && action->is_file)
            fetch(job, entity, links[i].text, "on", sc_text(job->world, links[i].event));
    }
}

void sc_import_wanted(sc_import *import, sc_world *world, const char *level) {
    errand job = {.import = import, .world = world, .level = level};
    for (const sc_type *const *type = sc_world_types(world); *type; type++) {
        for (uint32_t i = 0; i < (*type)->field_count; i++) {
            const sc_field *field = &(*type)->fields[i];
            if (field->kind != SC_KIND_ASSET || field->form != SC_FORM_SINGLE || !field->property) continue;
            SC_EACH_EVEN_DISABLED(world, entity, *type) {
                const char *component = sc_read_type(world, entity, *type);
                fetch(&job, entity, ((const sc_asset *)(component + field->offset))->name,
                      sc_type_name(*type), field->name);
            }
        }
        if (*type != &sc_wiring_type) continue;
        SC_EACH_EVEN_DISABLED(world, entity, *type) fetch_for_wiring(&job, entity);
    }
    sc_map_release(&job.tried);
}
