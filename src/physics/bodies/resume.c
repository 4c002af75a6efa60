// What a save keeps of the bodies by name: their contacts, so that a stack does not sag after a patch, and
// how near each body is to sleep. A body stays calm or asleep only if the patch has left alone all that it
// touches.
#include "base/hash.h"
#include "physics/bodies/state.h"
#include "physics/validate.h"
#include "world/save/patch.h"

#define LARGEST_IMPULSE 1e15f // N·s: as sc_body.force is limited, far short of overflow

struct sc_body_rest {
    sc_entity body;
    uint32_t still_ticks;
    float scaled_mass;
    uint32_t calm_ticks;
    uint64_t surroundings, joints;
};
SC_TYPE(sc_body_rest, "What a body carries from tick to tick", SC_FIELD(body, "Which"),
        SC_FIELD(still_ticks, "For which it has been slow enough to sleep"),
        SC_FIELD(scaled_mass, "Its mass in the solver's last tick"),
        SC_FIELD(calm_ticks, "For which it has barely moved"),
        SC_FIELD(surroundings, "A hash of what it touches, if it is at rest"),
        SC_FIELD(joints, "A hash of its joints"));

struct sc_warm_start {
    sc_entity body, collider, other;
    sc_vec3 normal, friction;
    float twist;
    uint8_t count, piece, other_piece;
    sc_vec3 anchors[SC_MOST_POINTS];
    float impulses[SC_MOST_POINTS], gaps[SC_MOST_POINTS];
    sc_vec3 offset;
    float grip, restitution;
};
SC_TYPE(sc_warm_start, "The impulses of a contact", SC_FIELD(body, "Whose contact it is"),
        SC_FIELD(collider, "Of that body"), SC_FIELD(other, "The collider that it touches"),
        SC_FIELD(normal, "Toward the body"), SC_FIELD(friction, "The impulse across the normal"),
        SC_FIELD(twist, "The impulse about it"),
        SC_FIELD(count, "Of points", .initial = {1}, .range = {1, SC_MOST_POINTS}),
        SC_FIELD(piece, "Of the collider, if it is a compound"), SC_FIELD(other_piece, "Likewise"),
        SC_FIELD_ARRAY(anchors, "From the centre of mass"), SC_FIELD_ARRAY(impulses, "Along the normal"),
        SC_FIELD_ARRAY(gaps, "In metres"), SC_FIELD(offset, "From the other's centre of mass"),
        SC_FIELD(grip, "The coefficient of friction"), SC_FIELD(restitution, "Of the pair"));

struct sc_sleeper {
    sc_entity body, next;
    sc_vec3 min, max;
    float gravity;
    uint64_t settings;
};
SC_TYPE(sc_sleeper, "A sleeping body", SC_FIELD(body, "Which"), SC_FIELD(next, "In its island"),
        SC_FIELD(min, "Of its bounds"), SC_FIELD(max, "Of its bounds"),
        SC_FIELD(gravity, "The level's, in m/s²"), SC_FIELD(settings, "A hash of its sc_body"));

// ---- What a body touches

typedef struct surroundings {
    const sc_bodies *bodies;
    const sc_proxy *collider;
    uint64_t hash;
} surroundings;

// The hashes are added up, so that the broad phase's order does not matter.
static bool add_neighbour(void *context, const sc_proxy *other) {
    surroundings *around = context;
    const sc_body_record *owner =
        other->role == SC_ROLE_BODY ? sc_body_record_at(around->bodies, other->owner.index) : NULL;
    if (other->role == SC_ROLE_BODY && (!owner || owner->memory.next_asleep == SC_ABSENT)) return true;

    sc_shape_hit hit = {0};
    if (!sc_same(other->owner, around->collider->owner) &&
        !sc_shape_closest(&around->collider->shape, &other->shape, SC_CONTACT_MARGIN, &hit))
        return true;
    const struct {
        sc_bounds bounds;
        sc_layer_filter filter;
        sc_vec3 point, normal;
        float friction;
    } touch = {other->bounds, other->filter, hit.point, hit.normal, other->friction};
    around->hash += sc_hash_bytes(0, &touch, sizeof touch);
    return true;
}

// Hashes a body's own colliders, and where they touch the level and other sleeping bodies.
static uint64_t hash_surroundings(const sc_bodies *bodies, const sc_body_record *record) {
    const sc_physics_scene *scene = sc_physics_scene_of(bodies->world);
    surroundings around = {.bodies = bodies};
    SC_FAMILY(bodies->world, member, record->memory.entity) {
        around.collider = sc_proxy_of(scene, member.index);
        if (!around.collider || around.collider->role != SC_ROLE_BODY) continue;
        sc_broad_phase_query(scene, sc_bounds_grown(around.collider->bounds, SC_CONTACT_MARGIN),
                             SC_ROLE_STATIC | SC_ROLE_MOVER | SC_ROLE_BODY, SC_ALL_LAYERS, add_neighbour,
                             &around);
    }
    return around.hash;
}

// ---- Keeping

static void keep_sleeper(const sc_bodies *bodies, const sc_body_record *record, const sc_keeper *out) {
    const sc_body_memory *memory = &record->memory;
    sc_keep(out, &sc_sleeper_type,
            &(struct sc_sleeper){memory->entity, sc_entity_at(bodies->world, memory->next_asleep),
                                 memory->bounds.min, memory->bounds.max, bodies->gravity,
                                 memory->settings_hash});
}

static void keep_contact(const sc_bodies *bodies, sc_entity body, const sc_contact *contact,
                         const sc_keeper *out) {
    struct sc_warm_start kept = {.body = body,
                                 .collider = sc_entity_at(bodies->world, sc_without_piece(contact->collider)),
                                 .other = sc_entity_at(bodies->world, sc_without_piece(contact->other)),
                                 .normal = contact->normal,
                                 .friction = contact->friction_impulse,
                                 .twist = contact->twist_impulse,
                                 .offset = contact->offset,
                                 .grip = contact->friction,
                                 .restitution = contact->restitution,
                                 .count = (uint8_t)contact->count,
                                 .piece = (uint8_t)(contact->collider >> SC_PIECE_SHIFT),
                                 .other_piece = (uint8_t)(contact->other >> SC_PIECE_SHIFT)};
    for (uint32_t i = 0; i < contact->count; i++) {
        kept.anchors[i] = contact->points[i].anchor;
        kept.impulses[i] = contact->impulses[i];
        kept.gaps[i] = contact->points[i].gap;
    }
    sc_keep(out, &sc_warm_start_type, &kept);
}

void sc_keep_bodies(const void *data, const sc_keeper *out) {
    const sc_bodies *bodies = data;
    if (out->is_brief) return;
    SC_ITEMS(page, bodies->pages) {
        SC_BITS(bit, page->bodies) {
            const sc_body_memory *memory = &page->records[bit].memory;
            bool is_at_rest = memory->calm_ticks > 0 || memory->still_ticks > 0;
            sc_keep(out, &sc_body_rest_type,
                    &(struct sc_body_rest){memory->entity, memory->still_ticks, memory->scaled_mass,
                                           memory->calm_ticks,
                                           is_at_rest ? hash_surroundings(bodies, &page->records[bit]) : 0,
                                           memory->joints_hash});
            if (memory->next_asleep != SC_ABSENT) keep_sleeper(bodies, &page->records[bit], out);
            SC_ITEMS(contact, page->records[bit].contacts) keep_contact(bodies, memory->entity, contact, out);
        }
    }
}

// ---- Resuming

static void resume_contact(sc_bodies *bodies, const struct sc_warm_start *kept) {
    sc_body_record *record = sc_body_record_at(bodies, kept->body.index);
    bool is_usable = record && sc_exists(bodies->world, kept->collider) &&
                     sc_exists(bodies->world, kept->other) &&
                     sc_is_bounded(kept->friction, LARGEST_IMPULSE) && sc_abs(kept->twist) < LARGEST_IMPULSE;
    sc_contact contact = {.collider = kept->collider.index | (uint32_t)kept->piece << SC_PIECE_SHIFT,
                          .other = kept->other.index | (uint32_t)kept->other_piece << SC_PIECE_SHIFT,
                          .count = kept->count,
                          .normal = kept->normal,
                          .friction_impulse = kept->friction,
                          .twist_impulse = kept->twist,
                          .offset = kept->offset,
                          .friction = kept->grip,
                          .restitution = kept->restitution};
    is_usable &= sc_is_bounded(kept->offset, SC_FARTHEST) && sc_is_bounded(kept->normal, 2) &&
                 sc_in_range(kept->grip, 0, SC_FARTHEST) && sc_in_range(kept->restitution, 0, SC_FARTHEST);
    for (uint32_t i = 0; i < contact.count; i++) {
        contact.points[i].anchor = kept->anchors[i];
        contact.impulses[i] = kept->impulses[i];
        contact.points[i].gap = kept->gaps[i];
        is_usable &= sc_in_range(kept->impulses[i], 0, LARGEST_IMPULSE) &&
                     sc_is_bounded(kept->anchors[i], SC_FARTHEST) && sc_abs(kept->gaps[i]) <= SC_NO_GAP;
    }
    const sc_proxy *other =
        is_usable ? sc_proxy_of(sc_physics_scene_of(bodies->world), kept->other.index) : NULL;
    if (!other) return;
    contact.other_role = other->role;
    sc_clear_unused_point(&contact);
    SC_PUSH(record->contacts, contact);
}

static sc_body_record *record_of(const sc_bodies *bodies, sc_entity entity) {
    return sc_exists(bodies->world, entity) ? sc_body_record_at(bodies, entity.index) : NULL;
}

static void put_back_to_sleep(sc_bodies *bodies, const struct sc_sleeper *kept) {
    sc_body_record *record = record_of(bodies, kept->body);
    const sc_bounds bounds = {kept->min, kept->max};
    if (!record || !sc_is_bounded(kept->min, SC_FARTHEST) || !sc_is_bounded(kept->max, SC_FARTHEST) ||
        sc_bounds_are_empty(bounds))
        return;
    const uint32_t index = kept->body.index;
    record->memory.next_asleep = record_of(bodies, kept->next) ? kept->next.index : index;
    record->memory.settings_hash = kept->settings;
    record->memory.bounds = bounds;
    sc_mark_asleep(bodies, record);
    bodies->gravity = kept->gravity;
}

// A body stays calm, or sleeps on, unless the patch has changed it or what it touches. The first tick
// compares its settings and the gravity.
static void resume_rest(sc_bodies *bodies, const sc_patch *patch) {
    bodies->scene = sc_physics_scene_of(bodies->world);
    sc_update_colliders(bodies->world);
    sc_sync_bodies(bodies);
    SC_KEPT(patch, kept, sc_sleeper) put_back_to_sleep(bodies, &kept);

    sc_entity_indices disturbed = {0};
    SC_KEPT(patch, kept, sc_body_rest) {
        sc_body_record *record = record_of(bodies, kept.body);
        if (!record) continue;
        record->memory.joints_hash = kept.joints;
        bodies->has_joints |= kept.joints != 0;
        if (kept.surroundings && hash_surroundings(bodies, record) == kept.surroundings) {
            record->memory.still_ticks = SC_MIN(kept.still_ticks, SC_TICKS_TO_SLEEP);
            record->memory.calm_ticks = SC_MIN(kept.calm_ticks, SC_CALM_TICKS);
        } else {
            SC_PUSH(disturbed, kept.body.index);
        }
    }
    SC_ITEMS(index, disturbed) sc_wake_island(bodies, sc_body_record_at(bodies, *index));
    SC_RELEASE(disturbed);
    bodies->level_stamp = sc_static_proxy_stamp(bodies->scene);
}

void sc_resume_bodies(void *data, sc_world *world, const sc_patch *patch) {
    sc_bodies *bodies = data;
    SC_KEPT(patch, kept, sc_body_rest) {
        if (!sc_has(world, kept.body, sc_body) || sc_body_record_at(bodies, kept.body.index)) continue;
        sc_add_body_record(bodies, kept.body);
        sc_body_memory *memory = &sc_body_record_at(bodies, kept.body.index)->memory;
        memory->scaled_mass = sc_clamp(kept.scaled_mass, 0, LARGEST_IMPULSE);
    }
    SC_KEPT(patch, kept, sc_warm_start) resume_contact(bodies, &kept);
    resume_rest(bodies, patch);
}
