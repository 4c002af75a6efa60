// The bodies' records, and their part in hashes, snapshots and saves.
#include "base/hash.h"
#include "physics/joints/joints.h"

enum { FIRST_CONTACTS = 6, FIRST_SCRATCH = 64 }; // room to begin with, so that growing is rare

_Static_assert(sizeof(sc_body_memory) == 4 * 8 + (7 + 15 + 6 + 3 + 1) * 4, "it must have no padding");

// Gives a body a record, whose `memory` is left unset. Records and their arrays are reused.
static sc_body_record *make_room(sc_bodies *bodies, uint32_t index) {
    SC_EXTEND(bodies->pages, index / SC_PAGE + 1);
    sc_body_page *page = &bodies->pages.items[index / SC_PAGE];
    if (!page->records) page->records = SC_NEW(sc_body_record, SC_PAGE);
    page->bodies |= sc_bit_of(index);
    page->awake |= sc_bit_of(index);
    bodies->count++;
    bodies->links_are_stale = true;

    sc_body_record *record = &page->records[index % SC_PAGE];
    SC_RESERVE(record->contacts, FIRST_CONTACTS);
    record->contacts.count = record->colliders.count = record->piece_count = 0;
    return record;
}

void sc_add_body_record(sc_bodies *bodies, sc_entity entity) {
    make_room(bodies, entity.index)->memory =
        (sc_body_memory){.entity = entity, .pose = SC_NO_POSE, .next_asleep = SC_ABSENT};
}

void sc_remove_body_record(sc_bodies *bodies, sc_body_record *record) {
    sc_wake_island(bodies, record);
    uint32_t index = record->memory.entity.index;
    bodies->pages.items[index / SC_PAGE].bodies &= ~sc_bit_of(index);
    bodies->pages.items[index / SC_PAGE].awake &= ~sc_bit_of(index);
    bodies->count--;
    bodies->links_are_stale = true;
    sc_note_displaced(bodies, &record->memory);
}

static void *create(sc_world *world) {
    sc_bodies *bodies = SC_NEW(sc_bodies, 1);
    bodies->world = world;
    bodies->sleepers = sc_aabb_tree_create();
    bodies->joints = sc_joints_create();
    bodies->scratches = sc_allocate_aligned(SC_MOST_THREADS, sizeof *bodies->scratches);
    for (uint32_t i = 0; i < sc_pool_size(sc_world_pool(world)); i++) {
        sc_body_scratch *scratch = &bodies->scratches[i];
        SC_RESERVE(scratch->previous, FIRST_SCRATCH);
        SC_RESERVE(scratch->found, FIRST_SCRATCH);
        SC_RESERVE(scratch->sorting, FIRST_SCRATCH);
        SC_RESERVE(scratch->candidates, FIRST_SCRATCH);
        SC_RESERVE(scratch->patches.batches, FIRST_SCRATCH / SC_BATCH);
        SC_RESERVE(scratch->patches.points, 2 * FIRST_SCRATCH);
        SC_RESERVE(scratch->patches.features, 2 * FIRST_SCRATCH);
        SC_RESERVE(scratch->woken, FIRST_SCRATCH);
    }
    return bodies;
}

static void destroy(void *data) {
    sc_bodies *bodies = data;
    SC_ITEMS(page, bodies->pages) {
        for (uint32_t i = 0; page->records && i < SC_PAGE; i++) {
            SC_RELEASE(page->records[i].contacts);
            SC_RELEASE(page->records[i].colliders);
        }
        free(page->records);
    }
    for (uint32_t i = 0; i < SC_MOST_THREADS; i++) {
        sc_body_scratch *scratch = &bodies->scratches[i];
        SC_RELEASE(scratch->previous);
        SC_RELEASE(scratch->found);
        SC_RELEASE(scratch->sorting);
        SC_RELEASE(scratch->candidates);
        SC_RELEASE(scratch->patches.batches);
        SC_RELEASE(scratch->patches.points);
        SC_RELEASE(scratch->patches.features);
        SC_RELEASE(scratch->woken);
    }
    sc_free_aligned(bodies->scratches);

    SC_RELEASE(bodies->pages);
    SC_RELEASE(bodies->owners);
    SC_RELEASE(bodies->awake);
    SC_RELEASE(bodies->proxies);
    SC_RELEASE(bodies->proxy_numbers);
    SC_RELEASE(bodies->shapes);
    SC_RELEASE(bodies->wheel_links);
    sc_aabb_tree_destroy(bodies->sleepers);
    sc_body_broad_phase_release(&bodies->broad_phase);
    sc_joints_destroy(bodies->joints);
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
    SC_WRITE(out, bodies->gravity);
    SC_WRITE(out, bodies->level_stamp);
    SC_WRITE(out, bodies->count);
    SC_ITEMS(page, bodies->pages) {
        SC_BITS(bit, page->bodies) {
            sc_prefetch_contacts(&page->records[(bit + SC_PREFETCH_AHEAD) % SC_PAGE]);
            SC_WRITE(out, page->records[bit].memory);
            write_contacts(&page->records[bit].contacts, out);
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
        sc_clear_unused_point(contact);
    }
    sc_reader_take(in, (size_t)(next - in->next));
    return !in->failed;
}

static void forget_all(sc_bodies *bodies) {
    SC_ITEMS(page, bodies->pages) *page = (sc_body_page){.records = page->records};
    bodies->count = 0;
    bodies->gravity = 0;
    bodies->level_stamp = 0;
    bodies->was_restored = true;
    bodies->links_are_stale = true;
    sc_aabb_tree_clear(bodies->sleepers);
}

static bool read_body(sc_bodies *bodies, sc_reader *in) {
    sc_body_memory memory;
    if (!SC_READ(in, memory)) return false;
    uint32_t index = memory.entity.index;
    if (index / SC_PAGE >= sc_page_count(bodies->world) || sc_body_record_at(bodies, index)) return false;

    sc_body_record *record = make_room(bodies, index);
    sc_prefetch_contacts(
        &bodies->pages.items[index / SC_PAGE].records[(index + SC_PREFETCH_AHEAD) % SC_PAGE]);
    record->memory = memory;
    bodies->has_joints |= memory.joints_hash != 0;
    if (memory.next_asleep != SC_ABSENT) {
        bodies->pages.items[index / SC_PAGE].awake &= ~sc_bit_of(index);
        sc_aabb_tree_set(bodies->sleepers, index, memory.bounds, SC_ALL_LAYERS);
    }
    if (read_contacts(&record->contacts, in)) return true;
    record->contacts.count = 0;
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

const sc_store sc_bodies_store = {.name = "bodies",
                                  .create = create,
                                  .destroy = destroy,
                                  .write = write,
                                  .read = read,
                                  .keep = sc_keep_bodies,
                                  .resume = sc_resume_bodies};
