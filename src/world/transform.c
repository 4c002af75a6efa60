// Where entities are, and keeping children where their parents put them.
#include "base/wide.h"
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

// ---- Placing children

_Static_assert(offsetof(sc_transform, scale) == sizeof(sc_pose), "a transform starts with a pose");
_Static_assert(offsetof(sc_parent, rotation) - offsetof(sc_parent, position) == offsetof(sc_pose, rotation),
               "an attachment holds a pose");

typedef struct placing {
    sc_hierarchy_node *nodes;
    sc_storage *transforms;
    const sc_storage *parents;
} placing;

static placing begin_placing(sc_world *world) {
    return (placing){world->hierarchy.items, sc_storage_for(world, &sc_transform_type),
                     sc_storage_for(world, &sc_parent_type)};
}

// Whether the pose, or the transform, at `a` is exactly `b`.
static inline bool same_bits(const void *a, const sc_pose *b) { return memcmp(a, b, sizeof *b) == 0; }

// Poses go by address in this loop: a copy that is read straight back in other pieces stalls the processor.
static const sc_pose no_pose = {.rotation.w = 1};

static inline const sc_pose *pose_at(const placing *job, uint32_t index) {
    const sc_pose *pose = (const sc_pose *)sc_value_at(job->transforms, index);
    return pose ? pose : &no_pose;
}

// The child's attachment, or NULL if it is loose, and so stays behind with all below it.
static inline const sc_parent *firm_attachment(const placing *job, uint32_t child) {
    const sc_parent *attachment = (const sc_parent *)sc_value_at(job->parents, child);
    return attachment && !attachment->loose ? attachment : NULL;
}

// Puts the child where its parent wants it, and returns its pose, which may be in `scratch`. The page stays
// unchanged when the child is in place already.
SC_INLINE const sc_pose *follow_parent(const placing *job, uint32_t child, const sc_parent *attachment,
                                       const sc_pose *parent, sc_pose *scratch) {
    sc_transform *transform = (sc_transform *)sc_value_at(job->transforms, child);
    if (!transform) return &no_pose;
    const sc_pose *pose = parent;
    if (!same_bits((const char *)attachment + offsetof(sc_parent, position), &no_pose)) {
        *scratch = sc_pose_to_world(*parent, (sc_pose){attachment->position, attachment->rotation});
        pose = scratch;
    }
    sc_component_page *page = &job->transforms->pages.items[child / SC_PAGE];
    if (!sc_is_touched(job->transforms->world, page) && !same_bits(transform, pose))
        sc_touch(job->transforms, page);
    memcpy(transform, pose, sizeof *pose);
    return pose;
}

// Places all that moves with `root`, parents first. Each one's `settled` passes its pose on to its children.
static void place_below(const placing *job, uint32_t root, const sc_pose *pose) {
    sc_hierarchy_node *nodes = job->nodes;
    nodes[root].settled = *pose;
    for (uint32_t at = nodes[root].first_child; at;) {
        const sc_parent *attachment = firm_attachment(job, at);
        if (attachment) {
            pose = follow_parent(job, at, attachment, pose, &nodes[at].settled);
            nodes[at].settled = *pose;
        }
        if (attachment && nodes[at].first_child) {
            at = nodes[at].first_child;
            continue;
        }
        while (at != root && !nodes[at].next) at = nodes[at].parent;
        at = at == root ? 0 : nodes[at].next;
        pose = &nodes[nodes[at].parent].settled;
    }
}

void sc_place_children(sc_world *world, sc_entity parent) {
    if (!sc_first_child(world, parent).generation) return;
    placing job = begin_placing(world);
    place_below(&job, parent.index, pose_at(&job, parent.index));
    sc_unsettle(&job.nodes[parent.index]); // it may be out of place itself
}

// An entity that is where it was settled stays right until its attachment changes, or its parent moves.
static void place_page(const placing *job, uint32_t first, uint32_t end, bool attachments_changed) {
    const sc_pages_ *pages = &job->transforms->pages;
    const sc_component_page page =
        first / SC_PAGE < pages->count ? pages->items[first / SC_PAGE] : (sc_component_page){0};
    sc_hierarchy_node *node = &job->nodes[first];
    for (uint32_t index = first; index < end; index++, node++) {
        if (!node->parent && !node->first_child) continue;
        bool has_moved = !sc_is_member(&page, index) ||
                         !same_bits((const sc_transform *)page.values + index % SC_PAGE, &node->settled);
        if (!has_moved && !attachments_changed) continue;

        const sc_parent *attachment = node->parent ? firm_attachment(job, index) : NULL;
        sc_pose scratch;
        const sc_pose *pose =
            attachment ? follow_parent(job, index, attachment, pose_at(job, node->parent), &scratch)
                       : pose_at(job, index);
        if (has_moved || !same_bits(pose, &node->settled)) place_below(job, index, pose);
    }
}

// Afterwards every child is where its parent puts it, whichever pages happened to count as changed.
void sc_place_all_children(sc_world *world) {
    placing job = begin_placing(world);
    uint64_t mark = world->children_placed;
    if (!sc_any_changed(job.parents, mark) && !sc_any_changed(job.transforms, mark)) return;
    for (uint32_t page = 0, count = world->hierarchy.count; page * SC_PAGE < count; page++) {
        bool attachments_changed = sc_page_changed(job.parents, page, mark);
        if (attachments_changed || sc_page_changed(job.transforms, page, mark))
            place_page(&job, page * SC_PAGE, SC_MIN((page + 1) * SC_PAGE, count), attachments_changed);
    }
    world->children_placed = sc_take_change_mark(world);
}

// ---- Moving by hand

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

// The next entity below `root` that moves with it: a loose child stays behind, and so does all below it.
static sc_entity next_carried(const sc_world *world, sc_entity member, sc_entity root) {
    member = sc_next_in_family(world, member, root);
    while (member.generation && sc_read(world, member, sc_parent)->loose)
        member = sc_next_outside(world, member, root);
    return member;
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
