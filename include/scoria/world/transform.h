// Where entities are, what they are attached to, whether they take part, and copies of them.
//
//     sc_entity torch = sc_instantiate(world, sc_find(world, "Torch"), pose);
//     sc_attach(world, torch, player);
#pragma once

#include <scoria/world/entity.h>

// Where an entity is: always in world space, also for what is attached.
typedef struct sc_transform {
    sc_vec3 position;
    sc_quat rotation;
    sc_vec3 scale;
    uint32_t teleports; // changes when it did not travel here: no trigger or frame sees the way
} sc_transform;
SC_DECLARE_TYPE(sc_transform);

// The transform without its scale.
static inline sc_pose sc_transform_pose(const sc_transform *transform) {
    return (sc_pose){transform->position, transform->rotation};
}

sc_entity sc_spawn_at(sc_world *world, sc_vec3 position);    // with a transform
sc_pose sc_pose_of(const sc_world *world, sc_entity entity); // SC_NO_POSE without a transform

// Moves it there by way of what lies between, as writing its transform does. If it is attached, it then
// follows its parent from there.
void sc_set_pose(sc_world *world, sc_entity entity, sc_pose pose);

// Puts it there, with what is attached to it, without passing what lies between.
void sc_teleport(sc_world *world, sc_entity entity, sc_pose pose);

// ---- Attachment. A child follows its parent's position and rotation, but not changes of its scale.
// It is enabled, disabled and destroyed with it. Children catch up before and after the physics phase and
// at the end of a tick, so move a child by sc_set_pose or the pose below, and not by its transform.

// What an entity is attached to, and where.
typedef struct sc_parent {
    sc_entity entity; // change it only by sc_attach and sc_detach
    sc_vec3 position; // in the parent's axes, in metres
    sc_quat rotation;
    bool loose; // it moves by itself, as a body does, and shares only the parent's fate
} sc_parent;
SC_DECLARE_TYPE(sc_parent);

// Attaching and detaching leave the child where it is.
void sc_attach(sc_world *world, sc_entity child, sc_entity parent);
void sc_detach(sc_world *world, sc_entity child);
sc_entity sc_parent_of(const sc_world *world, sc_entity child); // or none

// Makes what is attached to the entity catch up now.
void sc_place_children(sc_world *world, sc_entity parent);

// Its children, in order of index; and the entity with all below it, parents first.
// The body must not attach, detach or destroy any of them.
#define SC_CHILDREN(world, child, parent)                                   \
    for (sc_entity child = sc_first_child(world, parent); child.generation; \
         child = sc_next_sibling(world, child))
#define SC_FAMILY(world, member, root)                                                       \
    for (sc_entity member##_root = (root), member = member##_root; sc_exists(world, member); \
         member = sc_next_in_family(world, member, member##_root))

// The steps of those loops. Each gives none at the end.
sc_entity sc_first_child(const sc_world *world, sc_entity parent);
sc_entity sc_next_sibling(const sc_world *world, sc_entity child);
sc_entity sc_next_in_family(const sc_world *world, sc_entity member, sc_entity root);

// The entity itself if it has the component, or else its nearest ancestor that has; or none.
sc_entity sc_nearest_with(const sc_world *world, sc_entity entity, const sc_type *type);

// Whether the entity is `root` or one of its descendants.
bool sc_is_within(const sc_world *world, sc_entity entity, sc_entity root);

// ---- Taking part. A disabled entity keeps its components, but loops pass over it.

SC_DECLARE_TYPE(sc_disabled); // marks where sc_set_enabled was called; add it only that way

// It includes all below the entity.
void sc_set_enabled(sc_world *world, sc_entity entity, bool enabled);

// It exists, and neither it nor anything above it is disabled or a prefab.
bool sc_is_enabled(const sc_world *world, sc_entity entity);

// ---- Prefabs: families kept out of play, to be copied.

SC_DECLARE_TYPE(sc_prefab); // add it only by sc_make_prefab

// Takes the entity and all below it out of play, as the property `prefab` does.
void sc_make_prefab(sc_world *world, sc_entity entity);

// Whether the entity is a prefab or a descendant of one.
bool sc_in_prefab(const sc_world *world, sc_entity entity);

// Copies any entity and all below it to `pose`. Fields that point within the family point within the copy.
sc_entity sc_instantiate(sc_world *world, sc_entity prefab, sc_pose pose);
