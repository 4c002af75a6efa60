// Snapshots and the state hash, at a cost that follows what has changed.
//
// A snapshot holds each page of each column (see column.h) as a block of bytes that never changes, and
// snapshots share the blocks and columns in which they agree. The world keeps its latest snapshot. To take
// another, it writes only the pages that have been stamped since; to restore one, it reads only the pages
// whose blocks are not those of the latest; and the hash is a Merkle tree over the blocks.
#include "world/column.h"
#include "world/input.h"
#include "world/serialize.h"

// What blocks and columns start with. Threads may restore one snapshot into several worlds at once.
typedef struct shared {
    _Atomic uint32_t references;
    uint32_t size;         // of the state within, in bytes
    _Atomic uint64_t hash; // 0 until it is first needed
} shared;

typedef struct block {
    shared head;
    uint8_t bytes[];
} block;

typedef struct block_column {
    shared head;
    uint32_t count;
    block *blocks[]; // NULL for an empty page
} block_column;

struct sc_snapshot {
    SC_ARRAY(block_column *) columns; // NULL for one that has always been empty
    sc_bytes names, unpaged;
    uint64_t schema;
};

// ---- Sharing

static void *retain(void *object) {
    if (object) ((shared *)object)->references++;
    return object;
}

static bool release_is_last(void *object) { return object && --((shared *)object)->references == 0; }

static void release_block(block *page) {
    if (release_is_last(page)) free(page);
}

static void release_column(block_column *column) {
    if (!release_is_last(column)) return;
    for (uint32_t page = 0; page < column->count; page++) release_block(column->blocks[page]);
    free(column);
}

static block *block_at(const block_column *column, uint32_t page) {
    return column && page < column->count ? column->blocks[page] : NULL;
}

static uint32_t size_of(const void *object) { return object ? ((const shared *)object)->size : 0; }

static void share_columns(sc_snapshot *to, const sc_snapshot *from) {
    for (uint32_t i = from->columns.count; i < to->columns.count; i++) release_column(to->columns.items[i]);
    SC_EXTEND(to->columns, from->columns.count);
    to->columns.count = from->columns.count;
    for (uint32_t i = 0; i < from->columns.count; i++) {
        if (to->columns.items[i] == from->columns.items[i]) continue;
        release_column(to->columns.items[i]);
        to->columns.items[i] = retain(from->columns.items[i]);
    }
}

sc_snapshot *sc_snapshot_create(void) { return SC_NEW(sc_snapshot, 1); }

void sc_snapshot_destroy(sc_snapshot *snapshot) {
    if (!snapshot) return;
    SC_ITEMS(column, snapshot->columns) release_column(*column);
    SC_RELEASE(snapshot->columns);
    SC_RELEASE(snapshot->names);
    SC_RELEASE(snapshot->unpaged);
    free(snapshot);
}

size_t sc_snapshot_size(const sc_snapshot *snapshot) {
    size_t size = (size_t)snapshot->names.count + snapshot->unpaged.count;
    SC_ITEMS(column, snapshot->columns) size += size_of(*column);
    return size;
}

// ---- Keeping the latest snapshot up to date

static block *new_block(const sc_bytes *bytes) {
    if (bytes->count == 0) return NULL;
    block *page = sc_reallocate(NULL, 1, sizeof *page + bytes->count);
    page->head = (shared){1, bytes->count, 0};
    memcpy(page->bytes, bytes->items, bytes->count);
    return page;
}

// Makes the column one that nobody shares, with room for `count` pages.
static void make_writable(block_column **column, uint32_t count) {
    block_column *old = *column;
    if (old && old->head.references == 1 && old->count == count) return;
    *column = sc_reallocate(NULL, 1, sizeof **column + count * sizeof(block *));
    (*column)->head = (shared){1, size_of(old), 0};
    (*column)->count = count;
    for (uint32_t page = 0; page < count; page++) (*column)->blocks[page] = retain(block_at(old, page));
    release_column(old);
}

static void update_column(const sc_world *world, uint32_t number, block_column **column) {
    sc_bytes *bytes = &world->scratch->page;
    const uint64_t mark = world->scratch->latest_mark;
    for (uint32_t page = 0; (page = sc_next_changed_page(world, number, page, mark)) != SC_ABSENT; page++) {
        bytes->count = 0;
        sc_write_column_page(world, number, page, bytes);
        block *old = block_at(*column, page);
        if (bytes->count == size_of(old) && (!old || memcmp(old->bytes, bytes->items, bytes->count) == 0))
            continue;

        make_writable(column, sc_page_count(world));
        (*column)->head.size += bytes->count - size_of(old);
        (*column)->head.hash = 0;
        (*column)->blocks[page] = new_block(bytes);
        release_block(old);
    }
}

// A pointer to a component that is taken between ticks may be written through until the next tick. So the
// mark is that of the last tick's end, and not of this moment.
static sc_snapshot *update_latest(const sc_world *world) {
    sc_world_scratch *scratch = world->scratch;
    if (!scratch->latest) {
        scratch->latest = sc_snapshot_create();
        SC_EXTEND(scratch->latest->columns, sc_column_count(world));
    }
    for (uint32_t column = 0; column < scratch->latest->columns.count; column++) {
        update_column(world, column, &scratch->latest->columns.items[column]);
    }
    scratch->latest_mark = world->tick_ended;
    return scratch->latest;
}

// ---- Taking and restoring

void sc_snapshot_take(sc_snapshot *snapshot, const sc_world *world) {
    SC_ASSERT(!world->ticking, "a snapshot can be taken only between ticks");
    snapshot->schema = world->schema;
    share_columns(snapshot, update_latest(world));
    snapshot->names.count = snapshot->unpaged.count = 0;
    sc_serialize_names(world, &snapshot->names);
    sc_serialize_unpaged(world, &snapshot->unpaged);
}

// Reads the pages in which `wanted` differs from `present`, and notes in `relinked` those that the hierarchy
// depends on.
static void restore_column(sc_world *world, uint32_t number, const block_column *wanted,
                           const block_column *present, sc_words *relinked) {
    if (wanted) sc_extend_pages(world, wanted->count);
    for (uint32_t page = 0; page < sc_page_count(world); page++) {
        const block *bytes = block_at(wanted, page);
        if (bytes == block_at(present, page)) continue;
        sc_reader in = {.next = bytes ? bytes->bytes : NULL, .left = size_of(bytes)};
        bool restored = sc_read_column_page(world, number, page, bytes ? &in : NULL);
        SC_ASSERT(restored, "a store cannot read a page that it wrote");
        if (!sc_column_decides_hierarchy(world, number)) continue;
        SC_EXTEND(*relinked, page / 64 + 1);
        relinked->items[page / 64] |= sc_bit_of(page);
    }
}

void sc_snapshot_restore(const sc_snapshot *snapshot, sc_world *world) {
    SC_ASSERT(!world->ticking, "a world can be restored only between ticks");
    SC_ASSERT(snapshot->schema == world->schema,
              "the snapshot is empty, or of a world with other types or systems");
    sc_deserialize_names(world, &(sc_reader){.next = snapshot->names.items, .left = snapshot->names.count});

    sc_snapshot *latest = update_latest(world);
    sc_words relinked = {0};
    for (uint32_t i = 0; i < snapshot->columns.count; i++) {
        if (snapshot->columns.items[i] != latest->columns.items[i])
            restore_column(world, i, snapshot->columns.items[i], latest->columns.items[i], &relinked);
    }
    share_columns(latest, snapshot);
    sc_relink_pages(world, &relinked);
    SC_RELEASE(relinked);

    sc_reader unpaged = {.next = snapshot->unpaged.items, .left = snapshot->unpaged.count};
    bool restored = sc_deserialize_unpaged(world, &unpaged);
    SC_ASSERT(restored, "a store cannot read what it wrote");
}

// ---- Hashing

static uint64_t hash_of_block(block *page) {
    if (!page->head.hash) page->head.hash = sc_hash_bytes(0, page->bytes, page->head.size);
    return page->head.hash;
}

// Empty pages do not count, since a world never gives pages back.
static uint64_t hash_of_column(block_column *column) {
    if (size_of(column) == 0) return 0;
    if (column->head.hash) return column->head.hash;
    uint64_t hash = 0;
    for (uint32_t page = 0; page < column->count; page++) {
        if (column->blocks[page]) hash = sc_hash_word(hash + page, hash_of_block(column->blocks[page]));
    }
    column->head.hash = hash;
    return hash;
}

uint64_t sc_world_hash(const sc_world *world) {
    sc_snapshot *latest = update_latest(world);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < latest->columns.count; i++) {
        if (sc_column_is_hashed(world, i))
            hash = sc_hash_word(hash, hash_of_column(latest->columns.items[i]));
    }
    latest->unpaged.count = 0;
    sc_serialize_unpaged(world, &latest->unpaged);
    return sc_hash_bytes(hash, latest->unpaged.items, latest->unpaged.count);
}

// ---- The start

// The clock and the commands are no part of a start: they may have come from the level before.
void sc_mark_start(sc_world *world) {
    sc_commands *commands = sc_singleton(world, sc_commands), carried_commands = *commands;
    __typeof__(world->clock) carried_clock = world->clock;
    commands->seats.count = commands->buttons.count = 0;
    memset(&world->clock, 0, sizeof world->clock);
    sc_forget_baseline(world);
    world->start.count = 0;
    sc_serialize_ecs(world, &world->start);
    *commands = carried_commands;
    world->clock = carried_clock;
    world->names_at_start = world->names.texts.count;
}
