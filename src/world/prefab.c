// Instantiating a prefab: copying an entity with all that is below it.
#include "world/save/entity_keys.h"

#include <scoria/internal/seats.h>

static sc_entity copy_of(const sc_world *world, const sc_world *source, sc_entity original) {
    uint32_t index = sc_lives(source, original) ? sc_map_get(&world->copies, original.index) : SC_ABSENT;
    return index == SC_ABSENT ? original : sc_entity_at(world, index);
}

static void redirect(sc_world *world, const sc_world *source, const sc_layout *layout, char *value) {
    SC_ITEMS(offset, layout->entities) {
        sc_entity *entity = (sc_entity *)(value + *offset);
        *entity = copy_of(world, source, *entity);
    }
    SC_ITEMS(field, layout->lists) {
        const sc_list list = *(sc_list *)(value + field->offset);
        char *items = sc_list_items(world, list);
        for (size_t i = 0; i < list.count; i++)
            redirect(world, source, field->item, items + i * field->item->size);
    }
}

// Gives a value that was copied from another world its lists in this one.
static void fetch_lists(sc_world *world, const sc_world *source, const sc_layout *layout, char *value) {
    SC_ITEMS(field, layout->lists) {
        sc_list *list = (sc_list *)(value + field->offset), theirs = *list;
        *list = (sc_list){0};
        if (!theirs.count) continue;
        memcpy(sc_list_append(world, list, field->item->size, theirs.count), sc_list_items(source, theirs),
               (size_t)theirs.count * field->item->size);
    }
}

static void copy_components(sc_world *world, const sc_world *source, sc_entity original, sc_entity copy) {
    SC_ITEMS(storage, source->storages) {
        const sc_layout *layout = &storage->layout;
        const char *theirs = sc_value_at(storage, original.index);
        if (!theirs) continue;
        char *value = memcpy(sc_add_type(world, copy, layout->type), theirs, layout->size);
        if (source == world) sc_copy_lists(world, layout, value);
        if (source != world) fetch_lists(world, source, layout, value);
        redirect(world, source, layout, value);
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

sc_entity sc_instantiate_from(sc_world *world, const sc_world *source, sc_entity prefab, sc_pose pose) {
    SC_ASSERT(sc_lives(source, prefab) && prefab.index,
              "cannot instantiate an entity that is gone, or the world");
    sc_map_clear(&world->copies);
    SC_FAMILY(source, member, prefab) sc_map_set(&world->copies, member.index, sc_spawn(world).index);
    SC_FAMILY(source, member, prefab) copy_components(world, source, member, copy_of(world, source, member));

    sc_entity root = copy_of(world, source, prefab);
    sc_remove(world, root, sc_prefab);
    sc_remove(world, root, sc_parent);
    sc_transform *transform = sc_add(world, root, sc_transform);
    transform->position = pose.position;
    transform->rotation = pose.rotation;
    SC_FAMILY(source, member, prefab) {
        if (sc_same(member, prefab)) continue;
        sc_entity copy = copy_of(world, source, member);
        move_rigidly(world, copy, sc_pose_of(source, prefab), pose);
        sc_link(world, copy.index, sc_read(world, copy, sc_parent)->entity.index);
    }
    sc_set_enabled(world, root, !sc_has(world, root, sc_disabled));
    sc_place_children(world, root);
    return root;
}

sc_entity sc_instantiate(sc_world *world, sc_entity prefab, sc_pose pose) {
    return sc_instantiate_from(world, world, prefab, pose);
}

const sc_world *sc_world_at_start(const sc_world *world) {
    return world->start.count ? sc_baseline_of(world)->world : NULL;
}
