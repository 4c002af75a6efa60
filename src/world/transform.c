// Where entities are, and keeping children where their parents put them.
#include "world/state.h"

SC_TYPE(sc_transform, "Where the entity is, in world space", //
        SC_FIELD(position, "In metres"), SC_FIELD(rotation, "A quaternion: x, y, z, w"),
        SC_FIELD(scale, "Along its own axes", .initial = {1, 1, 1}),
        SC_FIELD(teleports, "Changes whenever it is put somewhere without travelling there"));

sc_entity sc_spawn_at(sc_world *world, sc_vec3 position) {
    sc_entity entity = sc_spawn(world);
    sc_add(world, entity, sc_transform)->position = position;
    return entity;
}

sc_pose sc_pose_of(const sc_world *world, sc_entity entity) {
    const sc_transform *transform = sc_read(world, entity, sc_transform);
    return transform ? sc_transform_pose(transform) : SC_NO_POSE;
}

static bool same_bits(sc_pose a, sc_pose b) { return memcmp(&a, &b, sizeof a) == 0; }

// Puts the child where its parent wants it, and returns whether it moved. The page stays unchanged when the
// child is in place already.
static bool follow_parent(sc_world *world, sc_entity child) {
    const sc_parent *parent = sc_read(world, child, sc_parent);
    const sc_transform *current = sc_read(world, child, sc_transform);
    if (!parent || parent->loose || !current) return false;
    sc_pose pose =
        sc_pose_to_world(sc_pose_of(world, parent->entity), (sc_pose){parent->position, parent->rotation});
    world->hierarchy.items[child.index].given_pose = pose;
    if (same_bits(pose, sc_transform_pose(current))) return false;
    sc_transform *transform = sc_get(world, child, sc_transform);
    transform->position = pose.position;
    transform->rotation = pose.rotation;
    return true;
}

// The next entity below `root` that moves with it: a loose child stays behind, and so does all below it.
static sc_entity next_carried(const sc_world *world, sc_entity member, sc_entity root) {
    member = sc_next_in_family(world, member, root);
    while (member.generation && sc_read(world, member, sc_parent)->loose)
        member = sc_next_outside(world, member, root);
    return member;
}

void sc_place_children(sc_world *world, sc_entity parent) {
    if (!sc_first_child(world, parent).generation) return;
    for (sc_entity member = parent; member.generation; member = next_carried(world, member, parent)) {
        if (!sc_same(member, parent)) follow_parent(world, member);
        world->hierarchy.items[member.index].pose = sc_pose_of(world, member);
    }
}

// A child that is where it was last put stays right until its attachment changes, or its parent moves.
static void place_page(sc_world *world, const sc_storage *transforms, uint32_t page,
                       bool attachments_changed) {
    for (uint32_t index = page * SC_PAGE; index < SC_MIN((page + 1) * SC_PAGE, world->hierarchy.count);
         index++) {
        const sc_hierarchy_node *hierarchy = &world->hierarchy.items[index];
        if (!hierarchy->parent && !hierarchy->first_child) continue;
        const sc_transform *transform = (const sc_transform *)sc_value_at(transforms, index);
        sc_pose pose = transform ? sc_transform_pose(transform) : SC_NO_POSE;
        bool is_doubtful =
            hierarchy->parent && (attachments_changed || !same_bits(hierarchy->given_pose, pose));
        bool has_moved = is_doubtful && follow_parent(world, sc_entity_at(world, index));
        if (hierarchy->first_child && (has_moved || !same_bits(hierarchy->pose, pose)))
            sc_place_children(world, sc_entity_at(world, index));
    }
}

// Afterwards every child is where its parent puts it, whichever pages happened to count as changed.
void sc_place_all_children(sc_world *world) {
    const sc_storage *transforms = sc_storage_for(world, &sc_transform_type);
    const sc_storage *parents = sc_storage_for(world, &sc_parent_type);
    uint64_t mark = world->children_placed;
    for (uint32_t page = 0; page * SC_PAGE < world->hierarchy.count; page++) {
        bool attachments_changed = sc_page_changed(parents, page, mark);
        if (attachments_changed || sc_page_changed(transforms, page, mark))
            place_page(world, transforms, page, attachments_changed);
    }
    world->children_placed = sc_take_change_mark(world);
}

void sc_set_pose(sc_world *world, sc_entity entity, sc_pose pose) {
    if (!sc_lives(world, entity)) return;
    sc_transform *transform = sc_add(world, entity, sc_transform);
    transform->position = pose.position;
    transform->rotation = pose.rotation;
    sc_parent *parent = sc_get(world, entity, sc_parent);
    if (parent) {
        sc_pose local = sc_pose_to_local(sc_pose_of(world, parent->entity), pose);
        parent->position = local.position;
        parent->rotation = local.rotation;
    }
}

void sc_teleport(sc_world *world, sc_entity entity, sc_pose pose) {
    if (!sc_lives(world, entity)) return;
    sc_set_pose(world, entity, pose);
    sc_place_children(world, entity);
    for (sc_entity member = entity; member.generation; member = next_carried(world, member, entity)) {
        sc_transform *transform = sc_get(world, member, sc_transform);
        if (transform) transform->teleports++;
    }
}
