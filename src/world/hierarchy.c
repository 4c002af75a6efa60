// The entity hierarchy: parents, children, and the enabled flag that children inherit.
#include "world/state.h"

SC_TYPE(sc_parent, "What the entity is attached to", //
        SC_FIELD(entity, "The parent"), SC_FIELD(position, "In the parent's axes, in metres"),
        SC_FIELD(rotation, "Relative to the parent's"),
        SC_FIELD(loose, "It moves by itself, and shares only the parent's fate"));
SC_TAG(sc_disabled, "It takes no part, nor does anything below it");
SC_TAG(sc_prefab, "It is kept out of play, to be copied");

static const sc_hierarchy_node *node_of(const sc_world *world, sc_entity entity) {
    static const sc_hierarchy_node alone = {0};
    return entity.index < world->hierarchy.count && sc_lives(world, entity)
               ? &world->hierarchy.items[entity.index]
               : &alone;
}

static sc_entity relative(const sc_world *world, uint32_t index) {
    return index ? (sc_entity){index, world->generations.items[index]} : SC_NO_ENTITY;
}

sc_entity sc_parent_of(const sc_world *world, sc_entity child) {
    return relative(world, node_of(world, child)->parent);
}
sc_entity sc_first_child(const sc_world *world, sc_entity parent) {
    return relative(world, node_of(world, parent)->first_child);
}
sc_entity sc_next_sibling(const sc_world *world, sc_entity child) {
    return relative(world, node_of(world, child)->next);
}

sc_entity sc_next_outside(const sc_world *world, sc_entity member, sc_entity root) {
    if (!node_of(world, member)->parent) return SC_NO_ENTITY;
    const sc_hierarchy_node *nodes = world->hierarchy.items;
    for (uint32_t at = member.index; at && at != root.index; at = nodes[at].parent) {
        if (nodes[at].next) return relative(world, nodes[at].next);
    }
    return SC_NO_ENTITY;
}

sc_entity sc_next_in_family(const sc_world *world, sc_entity member, sc_entity root) {
    uint32_t child = node_of(world, member)->first_child;
    return child ? relative(world, child) : sc_next_outside(world, member, root);
}

// Children are kept in order of index, which history cannot affect. A new one usually belongs last.
void sc_link(sc_world *world, uint32_t child, uint32_t parent) {
    SC_EXTEND(world->hierarchy, SC_MAX(child, parent) + 1);
    sc_hierarchy_node *hierarchy = world->hierarchy.items;
    uint32_t previous = hierarchy[parent].last_child, next = 0;
    while (previous > child) {
        next = previous;
        previous = hierarchy[previous].previous;
    }
    sc_unsettle(&hierarchy[parent]);
    hierarchy[child].parent = parent;
    hierarchy[child].previous = previous;
    hierarchy[child].next = next;
    *(previous ? &hierarchy[previous].next : &hierarchy[parent].first_child) = child;
    *(next ? &hierarchy[next].previous : &hierarchy[parent].last_child) = child;
}

void sc_unlink(sc_world *world, uint32_t index) {
    sc_hierarchy_node *hierarchy = world->hierarchy.items, *child = &hierarchy[index];
    if (!child->parent) return;
    *(child->previous ? &hierarchy[child->previous].next : &hierarchy[child->parent].first_child) =
        child->next;
    *(child->next ? &hierarchy[child->next].previous : &hierarchy[child->parent].last_child) =
        child->previous;
    child->parent = child->previous = child->next = 0;
}

bool sc_is_enabled(const sc_world *world, sc_entity entity) {
    return sc_lives(world, entity) && world->enabled.items[entity.index / SC_PAGE] & sc_bit_of(entity.index);
}

static bool should_be_enabled(const sc_world *world, sc_entity entity) {
    sc_entity parent = sc_parent_of(world, entity);
    return (!parent.generation || sc_is_enabled(world, parent)) && !sc_has(world, entity, sc_disabled) &&
           !sc_has(world, entity, sc_prefab);
}

// Works out anew which entities of a subtree are enabled. Returns the size of the subtree.
static uint32_t propagate_enabled(sc_world *world, sc_entity root) {
    uint32_t count = 0;
    SC_FAMILY(world, member, root) {
        count++;
        if (should_be_enabled(world, member) == sc_is_enabled(world, member)) continue;
        world->enabled.items[member.index / SC_PAGE] ^= sc_bit_of(member.index);
        sc_touch_entity(world, member.index);
    }
    return count;
}

void sc_set_enabled(sc_world *world, sc_entity entity, bool enabled) {
    if (!sc_lives(world, entity)) return;
    if (enabled) {
        sc_remove(world, entity, sc_disabled);
    } else {
        sc_add_type(world, entity, &sc_disabled_type);
    }
    propagate_enabled(world, entity);
}

void sc_make_prefab(sc_world *world, sc_entity entity) {
    sc_add_type(world, entity, &sc_prefab_type);
    propagate_enabled(world, entity);
}

static bool is_below(const sc_world *world, sc_entity entity, sc_entity ancestor) {
    if (!node_of(world, ancestor)->first_child) return false;
    while (entity.generation && !sc_same(entity, ancestor)) entity = sc_parent_of(world, entity);
    return entity.generation;
}

void sc_attach(sc_world *world, sc_entity child, sc_entity parent) {
    sc_assert_alone(world, "attach");
    SC_ASSERT(sc_lives(world, parent) && parent.index && child.index,
              "cannot attach: one of the two is gone, or is the world");
    SC_ASSERT(!sc_same(child, parent) && !is_below(world, parent, child),
              "cannot attach \"%s\" to itself or its own child", sc_name_of(world, child));

    sc_pose local = sc_pose_to_local(sc_pose_of(world, parent), sc_pose_of(world, child));
    sc_parent *attachment = sc_add(world, child, sc_parent);
    attachment->entity = parent;
    attachment->position = local.position;
    attachment->rotation = local.rotation;
    if (node_of(world, child)->parent) sc_unlink(world, child.index);
    sc_link(world, child.index, parent.index);
    propagate_enabled(world, child);
}

void sc_detach(sc_world *world, sc_entity child) {
    if (!node_of(world, child)->parent) return;
    sc_remove(world, child, sc_parent);
    sc_unlink(world, child.index);
    propagate_enabled(world, child);
}

bool sc_rebuild_hierarchy(sc_world *world) {
    world->hierarchy.count = 0;
    uint32_t children = 0;
    SC_EACH_EVEN_DISABLED(world, child, &sc_parent_type) {
        sc_entity parent = sc_read(world, child, sc_parent)->entity;
        if (!sc_lives(world, parent) || !parent.index || !child.index) return false;
        sc_link(world, child.index, parent.index);
        children++;
    }

    // An entity in a loop has no root above it, and so is never reached.
    memcpy(world->enabled.items, world->alive.items, world->alive.count * sizeof(uint64_t));
    for (uint32_t index = 1; index < world->hierarchy.count; index++) {
        const sc_hierarchy_node *hierarchy = &world->hierarchy.items[index];
        if (hierarchy->first_child && !hierarchy->parent)
            children -= propagate_enabled(world, sc_entity_at(world, index)) - 1;
    }
    if (children) return false;
    SC_EACH(world, entity, &sc_disabled_type) propagate_enabled(world, entity);
    SC_EACH(world, entity, &sc_prefab_type) propagate_enabled(world, entity);
    return true;
}

// ---- After some pages have been restored

static uint32_t restored_parent(const sc_world *world, uint32_t index) {
    const sc_parent *attachment =
        (const sc_parent *)sc_value_at(sc_storage_for(world, &sc_parent_type), index);
    return attachment ? attachment->entity.index : 0;
}

static uint32_t linked_parent(const sc_world *world, uint32_t index) {
    return index < world->hierarchy.count ? world->hierarchy.items[index].parent : 0;
}

static void unlink_if_stale(sc_world *world, uint32_t index) {
    uint32_t parent = linked_parent(world, index);
    if (parent && parent != restored_parent(world, index)) sc_unlink(world, index);
}

static void link_if_missing(sc_world *world, uint32_t index) {
    uint32_t parent = restored_parent(world, index);
    if (parent != linked_parent(world, index)) sc_link(world, index, parent);
}

static void enable_if_stale(sc_world *world, uint32_t index) {
    sc_entity entity = sc_entity_at(world, index);
    if (!entity.generation) {
        world->enabled.items[index / SC_PAGE] &= ~sc_bit_of(index);
    } else if (should_be_enabled(world, entity) != sc_is_enabled(world, entity)) {
        propagate_enabled(world, entity);
    }
}

// Each step is finished for all entities before the next begins, since old and new links could form a loop.
void sc_relink_pages(sc_world *world, const sc_words *pages) {
    static void (*const steps[])(sc_world *, uint32_t) = {unlink_if_stale, link_if_missing, enable_if_stale};
    for (size_t step = 0; step < SC_COUNT(steps); step++) {
        for (uint32_t word = 0; word < pages->count; word++) {
            SC_BITS(bit, pages->items[word]) {
                uint32_t first = (word * 64 + (uint32_t)bit) * SC_PAGE;
                for (uint32_t index = first; index < first + SC_PAGE; index++) steps[step](world, index);
            }
        }
    }
}

// ---- Looking upward

sc_entity sc_nearest_with(const sc_world *world, sc_entity entity, const sc_type *type) {
    const sc_storage *storage = sc_storage_for(world, type);
    while (entity.generation && !sc_storage_read(storage, entity)) entity = sc_parent_of(world, entity);
    return entity;
}

bool sc_is_within(const sc_world *world, sc_entity entity, sc_entity root) {
    while (entity.generation && !sc_same(entity, root)) entity = sc_parent_of(world, entity);
    return entity.generation != 0;
}

bool sc_in_prefab(const sc_world *world, sc_entity entity) {
    return !sc_is_enabled(world, entity) && sc_nearest_with(world, entity, &sc_prefab_type).generation;
}
