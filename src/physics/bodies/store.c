// The bodies' records, and their part in hashes, snapshots and saves.
#include "base/hash.h"
#include "physics/bodies/state.h"

enum { FIRST_CONTACTS = 6, FIRST_SCRATCH = 64 }; // room to begin with, so that growing is rare

_Static_assert(sizeof(sc_body_memory) == 3 * 8 + (7 + 15 + 6 + 3 + 1) * 4, "it must have no padding");

sc_rigid *sc_admit_body(sc_bodies *bodies, sc_entity entity) {
    SC_EXTEND(bodies->rigids, entity.index + 1);
    SC_EXTEND(bodies->pages, entity.index / SC_PAGE + 1);
    sc_rigid *rigid = bodies->rigids.items[entity.index];
    if (!rigid) {
        rigid = bodies->rigids.items[entity.index] = SC_NEW(sc_rigid, 1);
        SC_RESERVE(rigid->contacts, FIRST_CONTACTS);
    }
    rigid->memory = (sc_body_memory){.entity = entity, .pose = SC_NO_POSE, .next_asleep = SC_ABSENT};
    rigid->contacts.count = rigid->colliders.count = 0;

    sc_body_page *page = &bodies->pages.items[entity.index / SC_PAGE];
    page->bodies |= sc_bit_of(entity.index);
    page->awake |= sc_bit_of(entity.index);
    return rigid;
}

void sc_dismiss_body(sc_bodies *bodies, sc_rigid *rigid) {
    sc_wake_island(bodies, rigid);
    uint32_t index = rigid->memory.entity.index;
    bodies->pages.items[index / SC_PAGE].bodies &= ~sc_bit_of(index);
    bodies->pages.items[index / SC_PAGE].awake &= ~sc_bit_of(index);
    rigid->memory.entity = SC_NO_ENTITY;
}

static void *create(sc_world *world) {
    sc_bodies *bodies = SC_NEW(sc_bodies, 1);
    bodies->world = world;
    bodies->sleepers = sc_tree_create();
    bodies->workbenches = sc_allocate_aligned(SC_MOST_THREADS, sizeof *bodies->workbenches);
    for (uint32_t i = 0; i < sc_pool_size(sc_world_pool(world)); i++) {
        sc_workbench *workbench = &bodies->workbenches[i];
        SC_RESERVE(workbench->previous, FIRST_SCRATCH);
        SC_RESERVE(workbench->found, FIRST_SCRATCH);
        SC_RESERVE(workbench->scratch, FIRST_SCRATCH);
        SC_RESERVE(workbench->touches, FIRST_SCRATCH);
        SC_RESERVE(workbench->woken, FIRST_SCRATCH);
    }
    return bodies;
}

static void destroy(void *data) {
    sc_bodies *bodies = data;
    SC_ITEMS(rigid, bodies->rigids) {
        if (!*rigid) continue;
        SC_RELEASE((*rigid)->contacts);
        SC_RELEASE((*rigid)->colliders);
        free(*rigid);
    }
    for (uint32_t i = 0; i < SC_MOST_THREADS; i++) {
        sc_workbench *workbench = &bodies->workbenches[i];
        SC_RELEASE(workbench->previous);
        SC_RELEASE(workbench->found);
        SC_RELEASE(workbench->scratch);
        SC_RELEASE(workbench->touches);
        SC_RELEASE(workbench->woken);
    }
    free(bodies->workbenches);
    SC_RELEASE(bodies->rigids);
    SC_RELEASE(bodies->pages);
    SC_RELEASE(bodies->owners);
    SC_RELEASE(bodies->awake);
    SC_RELEASE(bodies->pieces);

    SC_RELEASE(bodies->new_colliders);
    sc_tree_destroy(bodies->sleepers);
    sc_neighbours_release(&bodies->neighbours);
    sc_solver_release(&bodies->solver);
    free(bodies);
}

// A contact is kept up to its last point. Its first point is copied with its head, and the rest one by one,
// since a copy of fixed size is a few instructions and any other is a call.
enum { CONTACT_HEAD = offsetof(sc_contact, points) + sizeof(sc_contact_point) };

static void write_contacts(const sc_contacts *contacts, sc_bytes *out) {
    size_t size = sizeof contacts->count;
    SC_ITEMS(contact, *contacts) size += CONTACT_HEAD + (contact->count - 1) * sizeof(sc_contact_point);
    uint8_t *next = sc_bytes_extend(out, size);
    memcpy(next, &contacts->count, sizeof contacts->count);
    next += sizeof contacts->count;
    SC_ITEMS(contact, *contacts) {
        memcpy(next, contact, CONTACT_HEAD);
        next += CONTACT_HEAD;
        for (uint32_t i = 1; i < contact->count; i++, next += sizeof(sc_contact_point)) {
            memcpy(next, &contact->points[i], sizeof(sc_contact_point));
        }
    }
}

static void write(const void *data, sc_bytes *out) {
    const sc_bodies *bodies = data;
    uint32_t count = 0;
    SC_ITEMS(page, bodies->pages) count += (uint32_t)__builtin_popcountll(page->bodies);
    SC_WRITE(out, bodies->gravity);
    SC_WRITE(out, bodies->level_stamp);
    SC_WRITE(out, count);
    for (uint32_t page = 0; page < bodies->pages.count; page++) {
        SC_BITS(bit, bodies->pages.items[page].bodies) {
            const sc_rigid *rigid = bodies->rigids.items[page * SC_PAGE + bit];
            SC_WRITE(out, rigid->memory);
            write_contacts(&rigid->contacts, out);
        }
    }
}

static bool read_contacts(sc_contacts *contacts, sc_reader *in) {
    uint32_t count = sc_reader_count(in, CONTACT_HEAD);
    SC_RESIZE(*contacts, count);
    const uint8_t *next = in->next, *end = next + in->left;
    SC_ITEMS(contact, *contacts) {
        if (end - next < CONTACT_HEAD) return false;
        memcpy(contact, next, CONTACT_HEAD);
        next += CONTACT_HEAD;
        if (contact->count < 1 || contact->count > SC_MOST_POINTS) return false;
        if ((size_t)(end - next) < (contact->count - 1) * sizeof(sc_contact_point)) return false;
        for (uint32_t i = 1; i < contact->count; i++, next += sizeof(sc_contact_point)) {
            memcpy(&contact->points[i], next, sizeof(sc_contact_point));
        }
        sc_clear_unused_points(contact);
    }
    sc_reader_take(in, (size_t)(next - in->next));
    return !in->failed;
}

static void forget_all(sc_bodies *bodies) {
    for (uint32_t page = 0; page < bodies->pages.count; page++) {
        SC_BITS(bit, bodies->pages.items[page].bodies) {
            bodies->rigids.items[page * SC_PAGE + bit]->memory.entity = SC_NO_ENTITY;
        }
    }
    bodies->pages.count = 0;
    bodies->gravity = 0;
    bodies->level_stamp = 0;
    bodies->change_mark = 0;
    sc_tree_clear(bodies->sleepers);
}

static bool read_body(sc_bodies *bodies, sc_reader *in) {
    sc_body_memory memory;
    if (!SC_READ(in, memory)) return false;
    uint32_t index = memory.entity.index;
    if (index / SC_PAGE >= sc_page_count(bodies->world) || !memory.entity.generation) return false;

    sc_rigid *rigid = sc_admit_body(bodies, memory.entity);
    rigid->memory = memory;
    if (memory.next_asleep != SC_ABSENT) {
        bodies->pages.items[index / SC_PAGE].awake &= ~sc_bit_of(index);
        sc_tree_set(bodies->sleepers, index, memory.bounds, SC_ALL_LAYERS);
    }
    if (read_contacts(&rigid->contacts, in)) return true;
    rigid->contacts.count = 0;
    return false;
}

static bool read(void *data, sc_world *world, sc_reader *in) {
    (void)world;
    sc_bodies *bodies = data;
    forget_all(bodies);
    if (!in) return true;
    SC_READ(in, bodies->gravity);
    SC_READ(in, bodies->level_stamp);
    for (uint32_t left = sc_reader_count(in, sizeof(sc_body_memory)); left > 0; left--) {
        if (!read_body(bodies, in)) return false;
    }
    return !in->failed;
}

const sc_store sc_bodies_store = {"bodies", create, destroy, write, read};
