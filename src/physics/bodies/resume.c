// What a save keeps of the bodies by name: the impulses that warm start the solver, so that a stack does not
// sag after a patch, and how near each body is to sleep. The contacts themselves are found again.
#include "physics/bodies/state.h"
#include "physics/validate.h"
#include "world/save/patch.h"

#define LARGEST_IMPULSE 1e15f // N·s: as sc_body.force is limited, far short of overflow

struct sc_body_rest {
    sc_entity body;
    uint32_t still_ticks;
    float scaled_mass;
};
SC_TYPE(sc_body_rest, "What a body carries from tick to tick", SC_FIELD(body, "Which"),
        SC_FIELD(still_ticks, "For which it has been slow enough to sleep"),
        SC_FIELD(scaled_mass, "Its mass in the solver's last tick"));

struct sc_warm_start {
    sc_entity body, collider, other;
    sc_vec3 normal, friction;
    float twist;
    uint8_t count, piece, other_piece;
    sc_vec3 anchors[SC_MOST_POINTS];
    float impulses[SC_MOST_POINTS];
};
SC_TYPE(sc_warm_start, "The impulses of a contact", SC_FIELD(body, "Whose contact it is"),
        SC_FIELD(collider, "Of that body"), SC_FIELD(other, "The collider that it touches"),
        SC_FIELD(normal, "Toward the body"), SC_FIELD(friction, "The impulse across the normal"),
        SC_FIELD(twist, "The impulse about it"),
        SC_FIELD(count, "Of points", .initial = {1}, .range = {1, SC_MOST_POINTS}),
        SC_FIELD(piece, "Of the collider, if it is a compound"), SC_FIELD(other_piece, "Likewise"),
        SC_FIELD_ARRAY(anchors, "From the centre of mass"), SC_FIELD_ARRAY(impulses, "Along the normal"));

static void keep_contact(const sc_bodies *bodies, sc_entity body, const sc_contact *contact,
                         const sc_keeper *out) {
    struct sc_warm_start kept = {.body = body,
                                 .collider = sc_entity_at(bodies->world, sc_without_piece(contact->collider)),
                                 .other = sc_entity_at(bodies->world, sc_without_piece(contact->other)),
                                 .normal = contact->normal,
                                 .friction = contact->friction_impulse,
                                 .twist = contact->twist_impulse,
                                 .count = (uint8_t)contact->count,
                                 .piece = (uint8_t)(contact->collider >> SC_PIECE_SHIFT),
                                 .other_piece = (uint8_t)(contact->other >> SC_PIECE_SHIFT)};
    for (uint32_t i = 0; i < contact->count; i++) {
        kept.anchors[i] = contact->points[i].anchor;
        kept.impulses[i] = contact->impulses[i];
    }
    sc_keep(out, &sc_warm_start_type, &kept);
}

void sc_keep_bodies(const void *data, const sc_keeper *out) {
    const sc_bodies *bodies = data;
    if (out->is_brief) return;
    SC_ITEMS(page, bodies->pages) {
        SC_BITS(bit, page->bodies) {
            const sc_body_memory *memory = &page->records[bit].memory;
            sc_keep(out, &sc_body_rest_type,
                    &(struct sc_body_rest){memory->entity, memory->still_ticks, memory->scaled_mass});
            SC_ITEMS(contact, page->records[bit].contacts) {
                if (sc_is_pressing(contact)) keep_contact(bodies, memory->entity, contact, out);
            }
        }
    }
}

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
                          .twist_impulse = kept->twist};
    for (uint32_t i = 0; i < contact.count; i++) {
        contact.points[i].anchor = kept->anchors[i];
        contact.impulses[i] = kept->impulses[i];
        is_usable &= sc_in_range(kept->impulses[i], 0, LARGEST_IMPULSE);
    }
    const sc_proxy *other =
        is_usable ? sc_proxy_of(sc_physics_scene_of(bodies->world), kept->other.index) : NULL;
    if (!other) return;
    contact.other_role = other->role;
    sc_clear_unused_point(&contact);
    SC_PUSH(record->contacts, contact);
}

// Every body is awake, since the patch may have taken away what it rested on.
void sc_resume_bodies(void *data, sc_world *world, const sc_patch *patch) {
    sc_bodies *bodies = data;
    SC_KEPT(patch, kept, sc_body_rest) {
        if (!sc_has(world, kept.body, sc_body) || sc_body_record_at(bodies, kept.body.index)) continue;
        sc_add_body_record(bodies, kept.body);
        sc_body_memory *memory = &sc_body_record_at(bodies, kept.body.index)->memory;
        memory->still_ticks = kept.still_ticks < SC_TICKS_TO_SLEEP ? kept.still_ticks : 0;
        memory->scaled_mass = sc_clamp(kept.scaled_mass, 0, LARGEST_IMPULSE);
    }
    SC_KEPT(patch, kept, sc_warm_start) resume_contact(bodies, &kept);
}
