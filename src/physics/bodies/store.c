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

// ---- Records as bytes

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

static void write_records(const sc_body_page *page, uint64_t which, sc_bytes *out) {
    SC_BITS(bit, which) {
        sc_prefetch_contacts(&page->records[(bit + SC_PREFETCH_AHEAD) % SC_PAGE]);
        SC_WRITE(out, page->records[bit].memory);
        write_contacts(&page->records[bit].contacts, out);
    }
}

static void drop_records(sc_bodies *bodies, uint32_t number, uint64_t which) {
    if (!which) return;
    sc_body_page *page = &bodies->pages.items[number];
    SC_BITS(bit, which & ~page->awake)
        sc_aabb_tree_remove(bodies->sleepers, number * SC_PAGE + (uint32_t)bit);
    page->bodies &= ~which;
    page->awake &= ~which;
    page->was_restored = bodies->was_restored = bodies->links_are_stale = true;
    bodies->count -= (uint32_t)__builtin_popcountll(which);
}

// Returns the body's record, which counts as awake; or NULL if the bytes make no sense.
static sc_body_record *read_record(sc_bodies *bodies, sc_reader *in) {
    sc_body_memory memory;
    if (!SC_READ(in, memory)) return NULL;
    uint32_t index = memory.entity.index;
    if (index / SC_PAGE >= sc_page_count(bodies->world) || sc_body_record_at(bodies, index)) return NULL;

    sc_body_record *record = make_room(bodies, index);
    sc_body_page *page = &bodies->pages.items[index / SC_PAGE];
    sc_prefetch_contacts(&page->records[(index + SC_PREFETCH_AHEAD) % SC_PAGE]);
    page->was_restored = bodies->was_restored = true;
    record->memory = memory;
    bodies->has_joints |= memory.joints_hash != 0;
    if (read_contacts(&record->contacts, in)) return record;
    record->contacts.count = 0;
    return NULL;
}

// ---- Sleeping bodies are kept by page, since their records change only as they fall asleep and wake

static bool have_sleepers_changed(const void *data, uint32_t page, uint64_t mark) {
    const sc_bodies *bodies = data;
    return page < bodies->pages.count && bodies->pages.items[page].sleepers_changed > mark;
}

static void write_sleepers(const void *data, uint32_t number, sc_bytes *out) {
    const sc_bodies *bodies = data;
    const sc_body_page *page = number < bodies->pages.count ? &bodies->pages.items[number] : NULL;
    if (!page || page->bodies == page->awake) return;
    SC_WRITE(out, (uint64_t){page->bodies & ~page->awake});
    write_records(page, page->bodies & ~page->awake, out);
}

static bool read_sleepers(void *data, sc_world *world, uint32_t number, sc_reader *in) {
    sc_bodies *bodies = data;
    uint64_t sleepers = 0;
    if (in) SC_READ(in, sleepers);
    SC_EXTEND(bodies->pages, number + 1);
    sc_body_page *page = &bodies->pages.items[number];
    page->sleepers_changed = sc_change_time(world);
    drop_records(bodies, number, page->bodies & (~page->awake | sleepers));
    SC_BITS(bit, sleepers) {
        sc_body_record *record = read_record(bodies, in);
        if (!record || record->memory.entity.index != number * SC_PAGE + bit ||
            record->memory.next_asleep == SC_ABSENT)
            return false;
        sc_mark_asleep(bodies, record);
    }
    return true;
}

// ---- The rest

static void write(const void *data, sc_bytes *out) {
    const sc_bodies *bodies = data;
    SC_WRITE(out, bodies->gravity);
    SC_WRITE(out, bodies->level_stamp);
    SC_ITEMS(page, bodies->pages) write_records(page, page->awake, out);
}

static bool read(void *data, sc_world *world, sc_reader *in) {
    (void)world;
    sc_bodies *bodies = data;
    for (uint32_t page = 0; page < bodies->pages.count; page++)
        drop_records(bodies, page, bodies->pages.items[page].awake);
    bodies->gravity = 0;
    bodies->level_stamp = 0;
    if (!in) return true;
    SC_READ(in, bodies->gravity);
    SC_READ(in, bodies->level_stamp);
    while (in->left && !in->failed) {
        const sc_body_record *record = read_record(bodies, in);
        if (!record || record->memory.next_asleep != SC_ABSENT) return false;
    }
    return !in->failed;
}

static const sc_store_pages sleepers = {have_sleepers_changed, write_sleepers, read_sleepers};
const sc_store sc_bodies_store = {.name = "bodies",
                                  .create = create,
                                  .destroy = destroy,
                                  .write = write,
                                  .read = read,
                                  .keep = sc_keep_bodies,
                                  .resume = sc_resume_bodies,
                                  .pages = &sleepers};
