// Graph colouring: gives contacts that share a body different colours, and packs each colour into SIMD
// batches of contacts with the same number of points.
#include "physics/bodies/solver.h"

enum {
    SIZES = 3,
    SPARE_BATCHES = 32, // their number swings with a tick's impacts, which should not allocate
};

static const uint32_t points_of_size[SIZES] = {1, 2, SC_MOST_POINTS};

static uint32_t size_of(const sc_solver_contact *contact) { return SC_MIN(contact->point_count, SIZES) - 1u; }

// Sets where each group's batches start, from the number of its contacts of each size.
static void lay_out(sc_solver *solver, uint32_t counts[SC_GROUPS][SIZES]) {
    uint32_t total = 0;
    for (uint32_t group = 0; group < SC_GROUPS; group++) {
        solver->group_starts[group] = total;
        for (uint32_t size = 0; size < SIZES; size++) {
            if (counts[group][size] > 0) total += (counts[group][size] - 1) / sc_batch_capacity(group) + 1;
        }
    }
    solver->group_starts[SC_GROUPS] = total;
    if (total > solver->batches.capacity) SC_RESERVE(solver->batches, total + SPARE_BATCHES);
    solver->batches.count = total;
}

static void open_batch(sc_contact_batch *batch, uint32_t point_count, uint32_t idle_slot) {
    batch->count = 0;
    batch->point_count = point_count;
    for (uint32_t lane = 0; lane < SC_BATCH; lane++)
        batch->slots[lane] = batch->other_slots[lane] = idle_slot;
}

// Batches are opened as they are needed, which keeps each group in the order of the bodies. So a thread that
// takes one end of every group mostly meets the same bodies, and finds them in its own cache.
static void fill_batches(sc_solver *solver) {
    uint32_t next[SC_GROUPS];
    memcpy(next, solver->group_starts, sizeof next);
    sc_contact_batch *open[SC_GROUPS][SIZES] = {0};
    SC_ITEMS(contact, solver->contacts) {
        sc_contact_batch **current = &open[contact->group][size_of(contact)], *batch = *current;
        if (!batch) {
            batch = &solver->batches.items[next[contact->group]++];
            open_batch(batch, points_of_size[size_of(contact)], solver->dynamic_count);
        }
        uint32_t lane = batch->count++;
        batch->slots[lane] = contact->slot;
        batch->other_slots[lane] = contact->other_slot;
        batch->contacts[lane] = contact->contact;
        *current = batch->count < sc_batch_capacity(contact->group) ? batch : NULL;
    }
}

void sc_color_contacts(sc_solver *solver) {
    solver->colors_taken.count = 0;
    SC_EXTEND(solver->colors_taken, 2 * solver->dynamic_count);
    uint32_t counts[SC_GROUPS][SIZES] = {0};
    SC_ITEMS(contact, solver->contacts) {
        uint64_t *taken = solver->colors_taken.items + (contact->is_impact ? solver->dynamic_count : 0);
        uint32_t color = sc_take_color(taken, solver->dynamic_count, contact->slot, contact->other_slot);
        contact->group = (uint8_t)(color + (contact->is_impact ? 0 : SC_IMPACT_GROUPS));
        counts[contact->group][size_of(contact)]++;
    }
    lay_out(solver, counts);
    fill_batches(solver);
}
