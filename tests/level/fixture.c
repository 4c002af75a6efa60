#include "fixture.h"

SC_TYPE(jar, "Has a field of every kind", //
        SC_PROP(volume, "", .initial = {2}, .range = {0.1, 100}), SC_PROP(count, ""), SC_PROP(open, ""),
        SC_PROP(glaze, "", .choices = SC_CHOICES("matt", "gloss")), SC_PROP(drift, ""), SC_PROP(tint, ""),
        SC_PROP(tilt, ""), SC_PROP(label, ""), SC_PROP(lid, ""), SC_FIELD(level, ""));
SC_TAG(fragile, "Has no fields");

fixture fixture_create(void) {
    fixture level = {.library = sc_library_create()};
    level.world = sc_world_create(&(sc_world_desc){.parts = SC_PARTS(&sc_level_part),
                                                   .types = SC_TYPES(&jar_type, &fragile_type),
                                                   .library = level.library});
    return level;
}

void fixture_load(fixture *level, const sc_model *model, sc_level_desc desc) {
    desc.model = sc_library_add_model(level->library, "level.glb", model);
    level->loaded = sc_load_level(level->world, &desc, &level->error);
}

fixture fixture_of(const sc_node *nodes, uint32_t count) {
    fixture level = fixture_create();
    fixture_load(&level, &(sc_model){.nodes = nodes, .node_count = count}, (sc_level_desc){0});
    return level;
}

void fixture_destroy(fixture *level) {
    sc_world_destroy(level->world);
    sc_library_destroy(level->library);
}

const char *only_warning(const fixture *level) {
    const sc_warnings *warnings = sc_world_warnings(level->world);
    assert_in_range(warnings->count, 0, 1);
    return warnings->count ? warnings->items[0].message : "";
}
