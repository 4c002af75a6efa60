// The level loader: its components and part, loading a level into a world, and spawning a model in one.
#include "base/limits.h"
#include "base/text.h"
#include "level/intended.h"
#include "level/players.h"
#include "level/properties.h"
#include "scene/scene.h"
#include "world/store.h"

SC_TYPE(sc_source, "The node that the entity was made from", //
        SC_FIELD(model, "The model that holds it"), SC_FIELD(node, "Its number there"),
        SC_FIELD(root, "The entity that stands for a spawned model"));

SC_TAG(sc_instance, "A collection instance: its objects look for names within it first");
SC_TAG(sc_wrapper, "An instance that stands for the one object inside it");

SC_TYPE(sc_level, "Settings of the whole level. Put them on the Blender scene",
        SC_PROP(ambient, "Light from all around, as a grey level or a colour; unset, it is the sky's",
                .range = {0, 100}),
        SC_PROP(fog, "Density of fog, per metre", .range = {0, 10}),
        SC_PROP(fog_color, "Colour of the fog; unset, it is the horizon's", .range = {0, 100}),
        SC_PROP(gravity, "Downward acceleration in m/s²", .initial = {9.81}, .range = {0, 1000}),
        SC_PROP(music, "A sound file to play throughout"), SC_FIELD(model, "What it was loaded from"),
        SC_FIELD(lowest, "The lowest corner of its meshes"),
        SC_FIELD(highest, "The highest corner of its meshes"),
        SC_PROP(sky, "A panorama to show as the sky; the add-on takes it from the world"),
        SC_PROP(sky_color, "The colour of the sky, or what multiplies its panorama", .range = {0, 1e4}),
        SC_PROP(sky_peak, "How many times brighter the panorama's white is made", .initial = {1},
                .range = {1, 1e4}));

SC_TAG(sc_unplaced, "A player that has yet to be found a floor");

SC_TYPE(sc_on_text, "One on.EVENT property", SC_FIELD(event, "The event's name"),
        SC_FIELD(text, "What to do, as it was typed"));

SC_TYPE(sc_on, "Wiring, as it was typed",
        SC_FIELD_LIST(texts, sc_on_text, "One for each event", .record = &sc_on_text_type));

const sc_part sc_level_part = {
    .name = "level",
    .types = SC_TYPES(&sc_source_type, &sc_instance_type, &sc_wrapper_type, &sc_level_type, &sc_unplaced_type,
                      &sc_doorway_type, &sc_on_type),
    .includes = SC_PARTS(&sc_scene_part, &sc_stage_part, &sc_intended_part),
};

// Counts the objects of a model and of those inside it, and stops as soon as they are too many or too deep.
static bool is_within_limits(const sc_library *library, const sc_model *model, uint32_t depth,
                             uint64_t *objects) {
    *objects += model->node_count;
    if (*objects > SC_MOST_OBJECTS || depth > SC_DEEPEST_NESTING) return false;
    for (uint32_t i = 0; i < model->node_count; i++) {
        const sc_model *inner = sc_library_model(library, model->nodes[i].model);
        if (inner && !is_within_limits(library, inner, depth + 1, objects)) return false;
    }
    return true;
}

static const sc_model *model_of(const sc_world *world, sc_asset asset, sc_error *error) {
    const sc_library *library = sc_world_library(world);
    const sc_model *model = sc_library_model(library, asset);
    const char *name = sc_text(world, asset.name);
    if (!model) {
        sc_fail(error, "the library has no model \"%s\"", name);
    } else if (!is_within_limits(library, model, 0, &(uint64_t){0})) {
        sc_fail(error, "%s: with the models inside it, it is over the limit of %d objects, or of %d deep",
                name, SC_MOST_OBJECTS, SC_DEEPEST_NESTING);
        return NULL;
    }
    return model;
}

static void describe_level(sc_world *world, sc_asset asset, const sc_model *model) {
    sc_level *level = sc_singleton(world, sc_level);
    level->model = asset;
    if (!sc_bounds_are_empty(model->bounds)) {
        level->lowest = model->bounds.min;
        level->highest = model->bounds.max;
    }
    if (sc_property_text(model->properties, SC_NOTE_BARE)) {
        sc_warn(
            sc_world_warnings(world), "export", "",
            "%s: no custom properties or lamps were exported; if the level has any, use the add-on, or tick "
            "Include > Custom Properties and Punctual Lights in Blender's glTF export",
            sc_text(world, asset.name));
    }
}

bool sc_load_level(sc_world *world, const sc_level_desc *desc, sc_error *error) {
    const sc_model *model = model_of(world, desc->model, error);
    if (!model) return false;

    sc_entity_list made = {0};
    bool loaded = sc_make_objects(world, desc->model, SC_NO_ENTITY, &made, error);
    if (loaded) {
        describe_level(world, desc->model, model);
        sc_choose_players(world, desc, &made);
        loaded =
            sc_prepare_entities(world, made.items, made.count, error) && sc_start_players(world, desc, error);
    }
    SC_RELEASE(made);
    return loaded || sc_fail_in(error, "%s", sc_text(world, desc->model.name));
}

sc_entity sc_spawn_model(sc_world *world, sc_asset model, sc_pose pose, sc_error *error) {
    if (!model_of(world, model, error)) return SC_NO_ENTITY;
    sc_entity root = sc_spawn_at(world, pose.position);
    sc_get(world, root, sc_transform)->rotation = pose.rotation;
    sc_add_type(world, root, &sc_instance_type);

    sc_entity_list made = {0};
    SC_PUSH(made, root);
    bool spawned = sc_make_objects(world, model, root, &made, error) &&
                   sc_prepare_entities(world, made.items, made.count, error);
    SC_RELEASE(made);
    if (spawned) return root;
    sc_destroy(world, root);
    sc_fail_in(error, "%s", sc_text(world, model.name));
    return SC_NO_ENTITY;
}

void sc_warn_about(sc_world *world, sc_entity entity, const char *kind, const char *likely,
                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *problem = sc_format_list(format, arguments);
    va_end(arguments);

    const char *object = sc_same(entity, SC_WORLD_ENTITY) ? "Scene" : sc_name_of(world, entity);
    const sc_source *source = sc_read(world, entity, sc_source);
    const sc_level *level = sc_read(world, entity, sc_level);
    sc_bytes message = {0};
    if (source || level)
        sc_bytes_print(&message, "%s: ", sc_text(world, (source ? source->model : level->model).name));
    sc_bytes_print(&message, "object \"%s\": %s", object, problem);
    if (likely) sc_bytes_print(&message, "; did you mean \"%s\"?", likely);
    sc_warn(sc_world_warnings(world), kind, object, "%s", (const char *)message.items);
    SC_RELEASE(message);
    free(problem);
}
