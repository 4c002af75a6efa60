// The field tables of the loader's components.
#include "level/players.h"
#include "scene/scene.h"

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
        SC_FIELD(highest, "The highest corner of its meshes"));

SC_TAG(sc_unplaced, "A player that has yet to be found a floor");

SC_TYPE(sc_on_text, "One on.EVENT property", SC_FIELD(event, "The event's name"),
        SC_FIELD(text, "What to do, as it was typed"));

SC_TYPE(sc_on, "Wiring, as it was typed",
        SC_FIELD_LIST(texts, sc_on_text, "One for each event", .record = &sc_on_text_type));

const sc_part sc_level_part = {
    .name = "level",
    .types = SC_TYPES(&sc_source_type, &sc_instance_type, &sc_wrapper_type, &sc_level_type, &sc_unplaced_type,
                      &sc_doorway_type, &sc_on_type),
    .includes = SC_PARTS(&sc_scene_part, &sc_stage_part),
};
