// Instantiating a prefab: copying an entity with all that is below it.
#include "world/state.h"

static sc_entity copy_of(const sc_world *world, sc_entity original) {
    uint32_t index = sc_lives(world, original) ? sc_map_get(&world->copies, original.index) : SC_ABSENT;
    return index == SC_ABSENT ? original : sc_entity_at(world, index);
}

static void redirect(sc_world *world, const sc_layout *layout, char *value) {
    SC_ITEMS(offset, layout->entities) {
        sc_entity *entity = (sc_entity *)(value + *offset);
        *entity = copy_of(world, *entity);
    }
    SC_ITEMS(field, layout->lists) {
        const sc_list list = *(sc_list *)(value + field->offset);
        char *items = sc_list_items(world, list);
        for (size_t i = 0; i < list.count; i++) redirect(world, field->item, items + i * field->item->size);
    }
}

static void copy_components(sc_world *world, sc_entity original, sc_entity copy) {
    SC_ITEMS(storage, world->storages) {
        const sc_layout *layout = &storage->layout;
        const char *source = sc_value_at(storage, original.index);
        if (!source) continue;
        char *value = memcpy(sc_add_type(world, copy, layout->type), source, layout->size);
        sc_copy_lists(world, layout, value);
        redirect(world, layout, value);
    }
    sc_label *label = sc_get(world, copy, sc_label);
    if (label) label->path = (sc_name){0};
}

static void move_rigidly(sc_world *world, sc_entity entity, sc_pose from, sc_pose to) {
    sc_transform *transform = sc_get(world, entity, sc_transform);
    if (!transform) return;
    sc_pose pose = sc_pose_to_world(to, sc_pose_to_local(from, sc_transform_pose(transform)));
    transform->position = pose.position;
    transform->rotation = pose.rotation;
}

sc_entity sc_instantiate(sc_world *world, sc_entity prefab, sc_pose pose) {
    SC_ASSERT(sc_lives(world, prefab) && prefab.index,
              "cannot instantiate an entity that is gone, or the world");
    sc_map_clear(&world->copies);
    SC_FAMILY(world, member, prefab) sc_map_set(&world->copies, member.index, sc_spawn(world).index);
    SC_FAMILY(world, member, prefab) copy_components(world, member, copy_of(world, member));

    sc_entity root = copy_of(world, prefab);
    sc_remove(world, root, sc_prefab);
    sc_remove(world, root, sc_parent);
    sc_transform *transform = sc_add(world, root, sc_transform);
    transform->position = pose.position;
    transform->rotation = pose.rotation;
    SC_FAMILY(world, member, prefab) {
        if (sc_same(member, prefab)) continue;
        sc_entity copy = copy_of(world, member);
        move_rigidly(world, copy, sc_pose_of(world, prefab), pose);
        sc_link(world, copy.index, sc_read(world, copy, sc_parent)->entity.index);
    }
    sc_set_enabled(world, root, !sc_has(world, root, sc_disabled));
    sc_place_children(world, root);
    return root;
}
