// The entry point of the glTF reader: runs its steps in order.
#include "import/gltf/gltf.h"

#include "import/gltf/parts.h"
#include "level/notes.h"

static sc_gltf_made *table_of(sc_gltf *gltf, sc_gltf_table table) {
    return sc_gltf_allocate(gltf, sc_gltf_count(gltf, table), sizeof(sc_gltf_made));
}

// Returns the roots of the default scene, and gathers its properties.
static const json_t *open_scene(sc_gltf *gltf, sc_gltf_properties *properties) {
    uint32_t index = sc_gltf_whole(gltf, gltf->root, "scene", SC_ABSENT);
    if (index == SC_ABSENT && sc_gltf_count(gltf, SC_GLTF_SCENES) == 0) {
        sc_gltf_warn(gltf, "export", "it has no scene, so it is empty");
        return NULL;
    }
    const json_t *scene = sc_gltf_enter(gltf, SC_GLTF_SCENES, index == SC_ABSENT ? 0 : index);
    const json_t *roots = sc_gltf_array(gltf, scene, "nodes");
    gltf->unit = sc_gltf_number(gltf, json_object_get(scene, "extras"), SC_NOTE_UNIT, 1);
    if (gltf->unit <= 0) sc_gltf_fail(gltf, "its unit scale must be above zero");
    sc_gltf_gather_properties(gltf, scene, properties);
    sc_gltf_read_sky(gltf, properties);
    sc_gltf_leave(gltf);
    return roots;
}

// Blender's exporter leaves properties and lamps out unless it is told otherwise.
static bool is_bare_export(sc_gltf *gltf) {
    const char *generator = sc_gltf_text(gltf, sc_gltf_object(gltf, gltf->root, "asset"), "generator", "");
    return strstr(generator, "Blender") && !gltf->has_properties && !gltf->has_lamps;
}

static void read_model(sc_gltf *gltf) {
    gltf->buffers = table_of(gltf, SC_GLTF_BUFFERS);
    gltf->views = table_of(gltf, SC_GLTF_VIEWS);
    gltf->accessors = table_of(gltf, SC_GLTF_ACCESSORS);
    gltf->images = table_of(gltf, SC_GLTF_IMAGES);
    gltf->materials = table_of(gltf, SC_GLTF_MATERIALS);
    gltf->meshes = table_of(gltf, SC_GLTF_MESHES);
    gltf->skins = sc_gltf_allocate(gltf, sc_gltf_count(gltf, SC_GLTF_SKINS), sizeof(sc_skin));
    sc_gltf_load_buffers(gltf);

    sc_gltf_properties properties = {0};
    sc_gltf_read_scene(gltf, open_scene(gltf, &properties));
    sc_gltf_read_skins(gltf);
    sc_gltf_check_extent(gltf);
    if (is_bare_export(gltf)) SC_PUSH(properties, (sc_property){SC_NOTE_BARE, "true"});

    sc_model model = {.nodes = gltf->nodes.items, .node_count = gltf->nodes.count, .skins = gltf->skins};
    model.properties = sc_gltf_finish_properties(gltf, &properties);
    model.skin_count = sc_gltf_count(gltf, SC_GLTF_SKINS);
    model.clips = sc_gltf_read_clips(gltf);
    model.clip_count = sc_gltf_count(gltf, SC_GLTF_ANIMATIONS);
    if (!gltf->failed) sc_library_add_model(gltf->import->library, gltf->name, &model);
}

bool sc_read_gltf(sc_import *import, const char *path, const char *name, const sc_bytes *contents,
                  sc_error *error) {
    sc_gltf gltf = {
        .import = import, .path = path, .name = name, .error = error, .allowance = SC_FREELY_UNPACKED};
    sc_gltf_earn(&gltf, contents->count);
    sc_gltf_open(&gltf, contents);
    if (!gltf.failed) read_model(&gltf);

    json_decref(gltf.root);
    SC_ITEMS(file, gltf.buffer_files) free(*file);
    SC_RELEASE(gltf.buffer_files);
    sc_map_release(&gltf.files_read);
    SC_RELEASE(gltf.places);
    SC_RELEASE(gltf.renumbering);
    SC_RELEASE(gltf.nodes);
    sc_arena_release(&gltf.arena);
    return !gltf.failed;
}
