// Keeps the list of joints that take part in step with their components and their ends, and validates what
// the game wrote. A body keeps a hash of its joints, and wakes when that changes: so a restored world, in
// which the list is always made anew, wakes the same bodies.
#include "physics/joints/state.h"
#include "physics/validate.h"

#define FASTEST_ANCHOR 200.0f // m/s: any faster, and the game has put it somewhere else
#define LARGEST_IMPULSE 1e20f // N·s

sc_joints *sc_joints_create(void) { return SC_NEW(sc_joints, 1); }

void sc_joints_destroy(sc_joints *joints) {
    SC_RELEASE(joints->links);
    SC_RELEASE(joints->displaced);
    SC_RELEASE(joints->riders);
    SC_RELEASE(joints->hashes);
    SC_RELEASE(joints->slots);
    SC_RELEASE(joints->motions);
    SC_RELEASE(joints->snaps);
    sc_map_release(&joints->joined);
    sc_joint_solver_release(&joints->solver);
    free(joints);
}

// ---- Which pairs do not collide

static uint64_t pair_key(uint32_t a, uint32_t b) { return (uint64_t)SC_MIN(a, b) << 32 | SC_MAX(a, b); }

// What is tethered to a floor or a lift must still stand on it.
static bool parts_its_ends(const sc_joint *joint) {
    return !joint->collide && joint->b.generation &&
           (!sc_is_tether(joint->kind) || joint->memory.bodies == (SC_END_A | SC_END_B));
}

bool sc_are_joined(const sc_bodies *bodies, uint32_t body, uint32_t other) {
    return sc_map_get(&bodies->joints->joined, pair_key(body, other)) != SC_ABSENT ||
           sc_limbs_overlap(bodies->world, sc_entity_at(bodies->world, body),
                            sc_entity_at(bodies->world, other));
}

bool sc_is_joined_to(const sc_bodies *bodies, uint32_t body, const sc_proxy *proxy) {
    return sc_are_joined(bodies, body, proxy->owner.index) ||
           (!sc_same(proxy->entity, proxy->owner) && sc_are_joined(bodies, body, proxy->entity.index));
}

bool sc_search_joined(const sc_world *world, sc_entity body, const sc_proxy *proxy) {
    SC_EACH(world, entity, &sc_joint_type) {
        const sc_joint *joint = sc_read(world, entity, sc_joint);
        if (!parts_its_ends(joint) || (!sc_same(joint->a, body) && !sc_same(joint->b, body))) continue;
        sc_entity other = sc_same(joint->a, body) ? joint->b : joint->a;
        if (sc_same(other, proxy->owner) || sc_same(other, proxy->entity)) return true;
    }
    return false;
}

// ---- Validation

static bool has_valid_memory(const sc_joint_memory *memory) {
    for (size_t i = 0; i < SC_COUNT(memory->impulses); i++) {
        if (!(sc_abs(memory->impulses[i]) < LARGEST_IMPULSE)) return false;
    }
    return sc_in_range(memory->span, 0, SC_HUGE) && sc_abs(memory->paid_out) <= 2 * SC_NO_LIMIT &&
           (!memory->anchor || sc_is_valid_pose(memory->anchor_pose));
}

static void validate_frame(sc_world *world, sc_entity entity, sc_pose *frame) {
    const float slack = 1e-4f; // how far from 1 the squared length of a rotation may be
    if (!sc_is_valid_pose(*frame)) {
        sc_warn_of_value(world, entity, "a frame of the joint", "it is now at its end's origin");
        *frame = SC_NO_POSE;
    }
    if (sc_abs(sc_quat_dot(frame->rotation, frame->rotation) - 1) > slack)
        frame->rotation = sc_quat_normalized(frame->rotation);
}

static void validate(sc_world *world, sc_entity entity, sc_joint *joint) {
    sc_repair_fields(world, entity, &sc_joint_type, joint);
    validate_frame(world, entity, &joint->frame_a);
    validate_frame(world, entity, &joint->frame_b);
    if ((uint32_t)joint->kind > SC_JOINT_SPRING) {
        sc_warn_of_value(world, entity, "joint.kind", "it is now a hinge");
        joint->kind = SC_JOINT_HINGE;
    }
    if (joint->min > joint->max) {
        const char *name = sc_name_of(world, entity);
        sc_warn(sc_world_warnings(world), "property", name,
                "\"%s\" (entity %u): joint.min is above joint.max, so the two have changed places", name,
                entity.index);
        SC_SWAP(joint->min, joint->max);
    }
    if (!has_valid_memory(&joint->memory)) joint->memory = (sc_joint_memory){.bodies = joint->memory.bodies};
}

// ---- The links

static bool is_body(const sc_bodies *bodies, sc_entity entity) {
    const sc_body_record *record = sc_body_record_at(bodies, entity.index);
    return record && sc_same(record->memory.entity, entity);
}

static bool takes_part(const sc_world *world, sc_entity end) {
    return !end.generation || (sc_is_enabled(world, end) && sc_is_valid_pose(sc_pose_of(world, end)));
}

static bool has_lost_an_end(const sc_world *world, const sc_joint_link *link) {
    return !sc_exists(world, link->ends[0]) || (link->ends[1].generation && !sc_exists(world, link->ends[1]));
}

// An anchor that rides on the joint's own body would drag it along for ever.
static bool rides_on(const sc_world *world, sc_entity anchor, sc_entity body) {
    for (const sc_parent *parent = sc_read(world, anchor, sc_parent); parent && !parent->loose;
         parent = sc_read(world, parent->entity, sc_parent)) {
        if (sc_same(parent->entity, body)) return true;
    }
    return false;
}

static bool is_active(const sc_world *world, const sc_joint_link *link) {
    if (link->bodies == (SC_END_A | SC_END_B)) return !sc_same(link->ends[0], link->ends[1]);
    int anchor = link->bodies == SC_END_A;
    return link->bodies && takes_part(world, link->ends[anchor]) &&
           !rides_on(world, link->ends[anchor], link->ends[!anchor]);
}

bool sc_is_carried_end(const sc_world *world, const sc_joint_link *link, int end) {
    const sc_parent *parent = sc_read(world, link->ends[end], sc_parent);
    return parent && !(link->bodies >> end & 1) &&
           sc_read(world, link->entity, sc_joint)->memory.bodies >> end & 1;
}

static uint32_t teleports_of(const sc_world *world, sc_entity entity) {
    const sc_transform *transform = sc_read(world, entity, sc_transform);
    return transform ? transform->teleports : 0;
}

// A joint that rests forgets its load. One that has a new anchor starts to follow it from where it is.
static void update_memory(const sc_world *world, const sc_joint_link *link, sc_joint *joint) {
    sc_joint_memory *memory = &joint->memory;
    for (uint32_t row = 0; row < SC_COUNT(memory->impulses); row++) {
        if (!link->is_active || !(link->row_mask >> row & 1)) memory->impulses[row] = 0;
    }
    if (!link->is_active) joint->force = joint->torque = sc_splat(0);

    uint8_t anchor = link->is_active ? link->bodies ^ (SC_END_A | SC_END_B) : 0;
    if (anchor == memory->anchor) return;
    memory->anchor = anchor;
    memory->anchor_pose = anchor ? sc_pose_of(world, link->ends[anchor == SC_END_B]) : SC_NO_POSE;
    memory->anchor_teleports = anchor ? teleports_of(world, link->ends[anchor == SC_END_B]) : 0;
}

// It leaves out the handles, which a patched level may change.
static uint64_t hash_settings(const sc_joint_link *link, const sc_joint *joint) {
    const size_t first = offsetof(sc_joint, min), end = offsetof(sc_joint, placed);
    uint64_t hash =
        sc_hash_bytes((uint64_t)joint->kind << 8 | link->bodies, (const char *)joint + first, end - first);
    return sc_hash_bytes(hash, (const sc_pose[]){joint->frame_a, joint->frame_b}, 2 * sizeof(sc_pose));
}

static void add_link(sc_bodies *bodies, sc_entity entity) {
    sc_world *world = bodies->world;
    sc_joints *joints = bodies->joints;
    sc_joint joint;
    memcpy(&joint, sc_read(world, entity, sc_joint), sizeof joint);
    validate(world, entity, &joint);
    sc_joint_link link = {entity,
                          {joint.a, sc_joint_base(world, entity, &joint)},
                          .row_mask = (uint16_t)sc_joint_row_mask(&joint)};
    if (has_lost_an_end(world, &link)) {
        sc_end_joint(world, entity);
        return;
    }
    link.bodies = (uint8_t)((is_body(bodies, link.ends[0]) ? SC_END_A : 0) |
                            (is_body(bodies, link.ends[1]) ? SC_END_B : 0));
    link.is_active = is_active(world, &link);
    update_memory(world, &link, &joint);
    if (memcmp(&joint, sc_read(world, entity, sc_joint), sizeof joint) != 0)
        memcpy(sc_get(world, entity, sc_joint), &joint, sizeof joint);
    SC_PUSH(joints->links, link);
    if (!link.is_active) return;

    if (parts_its_ends(&joint)) sc_map_set(&joints->joined, pair_key(joint.a.index, joint.b.index), 0);
    uint64_t hash = hash_settings(&link, &joint) >> 16 | 1; // so that no sum is 0
    SC_BITS(end, link.bodies) {
        SC_EXTEND(joints->hashes, link.ends[end].index + 1);
        joints->hashes.items[link.ends[end].index] += hash;
    }
}

static void disturb(sc_bodies *bodies, sc_body_record *record) {
    sc_wake_island(bodies, record);
    record->memory.calm_ticks = record->memory.still_ticks = 0;
}

static void list_links(sc_bodies *bodies) {
    sc_joints *joints = bodies->joints;
    joints->links.count = joints->hashes.count = 0;
    sc_map_clear(&joints->joined);
    SC_EACH(bodies->world, entity, &sc_joint_type) add_link(bodies, entity);
    bodies->has_joints = joints->links.count > 0;

    SC_ITEMS(page, bodies->pages) {
        SC_BITS(bit, page->bodies) {
            sc_body_record *record = &page->records[bit];
            uint32_t index = record->memory.entity.index;
            uint64_t hash = index < joints->hashes.count ? joints->hashes.items[index] : 0;
            if (hash != record->memory.joints_hash) disturb(bodies, record);
            record->memory.joints_hash = hash;
        }
    }
}

// No change mark tells when an end that is no body is disabled or destroyed.
static bool have_anchors_changed(const sc_bodies *bodies) {
    SC_ITEMS(link, bodies->joints->links) {
        if (link->bodies == (SC_END_A | SC_END_B)) continue;
        if (has_lost_an_end(bodies->world, link) || link->is_active != is_active(bodies->world, link))
            return true;
    }
    return false;
}

// ---- Ends that the game moves

void sc_note_displaced(sc_bodies *bodies, const sc_body_memory *memory) {
    if (memory->joints_hash && memory->colliders_hash)
        SC_PUSH(bodies->joints->displaced, (sc_displaced){memory->entity, memory->pose});
}

// Wakes a body whose anchor has moved. An anchor that was teleported gets no velocity from that.
static void watch_anchor(sc_bodies *bodies, const sc_joint_link *link) {
    sc_world *world = bodies->world;
    int end = link->bodies == SC_END_A;
    const sc_joint_memory *memory = &sc_read(world, link->entity, sc_joint)->memory;
    sc_pose pose = sc_pose_of(world, link->ends[end]);
    uint32_t teleports = teleports_of(world, link->ends[end]);
    if (sc_same_pose(pose, memory->anchor_pose) && teleports == memory->anchor_teleports) return;
    disturb(bodies, sc_body_record_at(bodies, link->ends[!end].index));
    if (teleports == memory->anchor_teleports &&
        sc_distance(pose.position, memory->anchor_pose.position) < FASTEST_ANCHOR * SC_TICK)
        return;
    SC_PUSH(bodies->joints->displaced, (sc_displaced){link->ends[end], memory->anchor_pose});
    sc_joint_memory *changed = &sc_get(world, link->entity, sc_joint)->memory;
    changed->anchor_pose = pose;
    changed->anchor_teleports = teleports;
}

void sc_sync_joints(sc_bodies *bodies) {
    sc_joints *joints = bodies->joints;
    bool has_changed = sc_any_changed(sc_storage_of(bodies->world, &sc_joint_type), bodies->change_mark);
    if (has_changed) sc_place_joints(bodies->world);
    bool is_stale = bodies->links_are_stale && bodies->has_joints;
    if (has_changed || is_stale || have_anchors_changed(bodies)) list_links(bodies);
    bodies->links_are_stale = false;

    SC_ITEMS(link, joints->links) {
        if (link->is_active && link->bodies != (SC_END_A | SC_END_B)) watch_anchor(bodies, link);
    }
    if (joints->displaced.count > 0 && sc_mend_joints(bodies)) {
        sc_update_colliders(bodies->world);
        sc_sync_bodies(bodies);
        list_links(bodies);
    }
    joints->displaced.count = 0;
}
