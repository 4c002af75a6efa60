// Names, and the entities that bear them.
#include "asset/catalogue.h"
#include "world/state.h"

#include <scoria/asset.h>

SC_TYPE(sc_label, "What the entity is called", //
        SC_FIELD(name, "The Blender object's name"), SC_FIELD(path, "Where in the level it came from"));

SC_TYPE(sc_destroyed, "Something with a name was destroyed", //
        SC_FIELD(entity, "What is gone"), SC_FIELD(name, "What it was called"),
        SC_FIELD(position, "Where it was"));

sc_name sc_intern(sc_world *world, const char *text) {
    sc_assert_alone(world, "intern a name");
    return sc_names_add(&world->names, text);
}

const char *sc_text(const sc_world *world, sc_name name) {
    const char *text = sc_names_text(&world->names, name);
    if (!text && world->library) text = sc_library_text(world->library, name);
    return text ? text : "";
}

void sc_set_name(sc_world *world, sc_entity entity, const char *name) {
    sc_add(world, entity, sc_label)->name = sc_intern(world, name);
}

void sc_announce_destruction(sc_world *world, sc_entity entity) {
    sc_send(world, sc_destroyed, entity, sc_read(world, entity, sc_label)->name,
            sc_pose_of(world, entity).position);
}

const char *sc_name_of(const sc_world *world, sc_entity entity) {
    const sc_label *label = sc_read(world, entity, sc_label);
    if (label) return sc_text(world, label->name);
    if (!entity.generation || sc_lives(world, entity)) return "";

    const sc_queue *queue = sc_queue_for(world, &sc_destroyed_type);
    const sc_destroyed *departed = (const sc_destroyed *)queue->values.items;
    for (uint32_t i = queue->serials.count; i-- > 0;) {
        if (sc_same(departed[i].entity, entity)) return sc_text(world, departed[i].name);
    }
    return "";
}

sc_entity sc_find(const sc_world *world, const char *name) {
    sc_name wanted = sc_name_for(name);
    SC_EACH_EVEN_DISABLED(world, entity, &sc_label_type) {
        const sc_label *label = sc_storage_read(world->labels, entity);
        if (sc_same_name(label->name, wanted)) return entity;
    }
    return SC_NO_ENTITY;
}
