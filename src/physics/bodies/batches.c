// Colours the contacts, and packs each colour into batches with the same number of points.
#include "physics/bodies/solver.h"

enum { SIZES = 3 };

static const uint32_t points_of_size[SIZES] = {1, 2, SC_MOST_POINTS};

static uint32_t size_of(const sc_solver_contact *contact) { return SC_MIN(contact->point_count, SIZES) - 1u; }

// Greedy. The level takes the highest colours, so that it is solved last and has the last word.
static uint32_t take_color(sc_solver *solver, const sc_solver_contact *contact) {
    uint64_t *taken = solver->colors_taken.items + (contact->strikes ? solver->free_count : 0);
    bool both_free = contact->other_slot < solver->free_count;
    uint64_t available = ~(taken[contact->slot] | (both_free ? taken[contact->other_slot] : 0));
    if (!available) return SC_COLORS;

    int color = both_free ? __builtin_ctzll(available) : SC_COLORS - 1 - __builtin_clzll(available);
    taken[contact->slot] |= (uint64_t)1 << color;
    if (both_free) taken[contact->other_slot] |= (uint64_t)1 << color;
    return (uint32_t)color;
}

// Turns the number of contacts of each group and size into the lane where the first goes, counting through
// all batches.
static void lay_out(sc_solver *solver, uint32_t lanes[SC_GROUPS][SIZES]) {
    solver->batches.count = 0;
    for (uint32_t group = 0; group < SC_GROUPS; group++) {
        solver->group_starts[group] = solver->batches.count;
        uint32_t per_batch = sc_is_colorless(group) ? 1 : SC_BATCH;
        for (uint32_t size = 0; size < SIZES; size++) {
            uint32_t left = lanes[group][size];
            lanes[group][size] = solver->batches.count * SC_BATCH;
            while (left > 0) {
                SC_RESIZE(solver->batches, solver->batches.count + 1);
                sc_contact_batch *batch = &SC_LAST(solver->batches);
                batch->count = SC_MIN(left, per_batch);
                batch->point_count = points_of_size[size];
                for (uint32_t lane = batch->count; lane < SC_BATCH; lane++) {
                    batch->slots[lane] = batch->other_slots[lane] = solver->free_count;
                }
                left -= batch->count;
            }
        }
    }
    solver->group_starts[SC_GROUPS] = solver->batches.count;
}

void sc_arrange_batches(sc_solver *solver) {
    solver->colors_taken.count = 0;
    SC_EXTEND(solver->colors_taken, 2 * solver->free_count);
    uint32_t lanes[SC_GROUPS][SIZES] = {0};
    SC_ITEMS(contact, solver->contacts) {
        contact->group = (uint8_t)(take_color(solver, contact) + (contact->strikes ? 0 : SC_STRIKING_GROUPS));
        lanes[contact->group][size_of(contact)]++;
    }
    lay_out(solver, lanes);

    SC_ITEMS(contact, solver->contacts) {
        uint32_t *next = &lanes[contact->group][size_of(contact)];
        sc_contact_batch *batch = &solver->batches.items[*next / SC_BATCH];
        batch->slots[*next % SC_BATCH] = contact->slot;
        batch->other_slots[*next % SC_BATCH] = contact->other_slot;
        batch->contacts[*next % SC_BATCH] = contact->contact;
        *next += sc_is_colorless(contact->group) ? SC_BATCH : 1;
    }
}
