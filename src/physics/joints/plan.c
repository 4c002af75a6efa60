// Plans how the joints are solved: finds the machines, orders each for a narrow skyline, decides which are
// solved directly, and colours the joints of the others.
#include "base/hash.h"
#include "physics/joints/solver.h"

// The multiplications that factoring a machine may take: so many, and so many more for each joint. That
// covers a chain or a bridge of any length, and a net of about 10 by 10.
enum { BASE_WORK = 300000, WORK_PER_JOINT = 2000 };

enum { MOST_EASY_JOINTS = 24 }; // iterating carries a load along this many

enum { UNSEEN, FOUND, ORDERED }; // a joint's mark

// ---- Machines

// Lists the joints at each slot: those of slot s are incident[starts[s]] up to incident[starts[s + 1]].
static void list_incident(sc_joint_plan *plan) {
    plan->starts.count = 0;
    SC_ITEMS(edge, plan->edges) {
        for (int end = 0; end < 2; end++) {
            if (edge->slots[end] == SC_ABSENT) continue;
            SC_EXTEND(plan->starts, edge->slots[end] + 3);
            plan->starts.items[edge->slots[end] + 2]++;
        }
    }
    for (uint32_t i = 1; i < plan->starts.count; i++) plan->starts.items[i] += plan->starts.items[i - 1];
    SC_RESIZE(plan->incident, SC_LAST(plan->starts));
    for (uint32_t joint = 0; joint < plan->edges.count; joint++) {
        for (int end = 0; end < 2; end++) {
            uint32_t slot = plan->edges.items[joint].slots[end];
            if (slot != SC_ABSENT) plan->incident.items[plan->starts.items[slot + 1]++] = joint;
        }
    }
}

// Appends a machine's joints to the order, breadth first from `start`. Its slots get `label` as their
// machine.
static void search(sc_joint_plan *plan, uint32_t start, uint32_t mark, uint32_t label) {
    plan->marks.items[start] = mark;
    SC_PUSH(plan->order, start);
    for (uint32_t next = plan->order.count - 1; next < plan->order.count; next++) {
        for (int end = 0; end < 2; end++) {
            uint32_t slot = plan->edges.items[plan->order.items[next]].slots[end];
            if (slot == SC_ABSENT || plan->machine_of.items[slot] == label) continue;
            plan->machine_of.items[slot] = label;
            for (uint32_t i = plan->starts.items[slot]; i < plan->starts.items[slot + 1]; i++) {
                uint32_t joint = plan->incident.items[i];
                if (plan->marks.items[joint] != mark) SC_PUSH(plan->order, joint);
                plan->marks.items[joint] = mark;
            }
        }
    }
}

// Reverse Cuthill-McKee: the first search finds a far end of the machine, and the second starts from there.
static sc_machine order_machine(sc_joint_plan *plan, uint32_t start) {
    uint32_t first = plan->order.count;
    search(plan, start, FOUND, SC_ABSENT - 1);
    start = SC_LAST(plan->order);
    plan->order.count = first;
    search(plan, start, ORDERED, plan->machines.count);
    for (uint32_t low = first, high = plan->order.count - 1; low < high; low++, high--)
        SC_SWAP(plan->order.items[low], plan->order.items[high]);
    return (sc_machine){first, plan->order.count - first, .first_row = plan->skyline.count};
}

static bool is_easy(const sc_joint_plan *plan, const sc_machine *machine) {
    for (uint32_t i = 0; i < machine->joint_count; i++) {
        if (!plan->edges.items[plan->order.items[machine->first_joint + i]].is_easy) return false;
    }
    return machine->joint_count <= MOST_EASY_JOINTS;
}

static uint32_t row_mask_of(const sc_joint_edge *edge, bool is_direct) {
    return edge->has_pin && !is_direct ? edge->row_mask & ~(uint32_t)SC_PIN_ROWS : edge->row_mask;
}

// The first row that shares a body with this joint, among those that have been numbered.
static uint32_t first_coupled_row(const sc_joint_plan *plan, const sc_joint_edge *edge) {
    uint32_t first = SC_ABSENT;
    for (int end = 0; end < 2; end++) {
        uint32_t slot = edge->slots[end];
        if (slot == SC_ABSENT) continue;
        for (uint32_t i = plan->starts.items[slot]; i < plan->starts.items[slot + 1]; i++)
            first = SC_MIN(first, plan->first_rows.items[plan->incident.items[i]]);
    }
    return first;
}

// Numbers a machine's rows, and lays out its matrix if it is direct. Returns false if that takes too much
// work.
static bool lay_out_rows(sc_joint_plan *plan, sc_machine *machine) {
    int64_t work_left = BASE_WORK + (int64_t)WORK_PER_JOINT * machine->joint_count;
    uint32_t entry_count = plan->entry_count;
    plan->skyline.count = machine->first_row;
    for (uint32_t i = 0; i < machine->joint_count; i++) {
        uint32_t joint = plan->order.items[machine->first_joint + i];
        const sc_joint_edge *edge = &plan->edges.items[joint];
        plan->first_rows.items[joint] = plan->skyline.count;
        uint32_t first = machine->is_direct ? first_coupled_row(plan, edge) : machine->first_row;
        for (int left = __builtin_popcount(row_mask_of(edge, machine->is_direct)); left > 0; left--) {
            uint32_t width = machine->is_direct ? plan->skyline.count - first + 1 : 0;
            SC_PUSH(plan->skyline, (sc_skyline_row){first - machine->first_row, entry_count});
            entry_count += width;
            work_left -= (int64_t)width * width / 2;
        }
        if (work_left < 0) return false;
    }
    plan->entry_count = entry_count;
    machine->row_count = plan->skyline.count - machine->first_row;
    return true;
}

static void find_machines(sc_joint_plan *plan) {
    plan->machines.count = plan->order.count = plan->skyline.count = plan->marks.count = plan->entry_count =
        0;
    SC_EXTEND(plan->marks, plan->edges.count);
    SC_RESIZE(plan->first_rows, plan->edges.count);
    SC_RESIZE(plan->machine_of, plan->starts.count - 2);
    SC_ITEMS(row, plan->first_rows) *row = SC_ABSENT;
    SC_ITEMS(machine, plan->machine_of) *machine = SC_ABSENT;
    for (uint32_t joint = 0; joint < plan->edges.count; joint++) {
        if (plan->marks.items[joint] != UNSEEN) continue;
        sc_machine machine = order_machine(plan, joint);
        machine.is_direct = !is_easy(plan, &machine);
        while (!lay_out_rows(plan, &machine)) machine.is_direct = false;
        SC_PUSH(plan->machines, machine);
    }
}

static sc_machine *machine_at(const sc_joint_plan *plan, const sc_joint_edge *edge) {
    return &plan->machines.items[plan->machine_of.items[SC_MIN(edge->slots[0], edge->slots[1])]];
}

// ---- Colours

// Leaves each joint's colour as its mark, or SC_ABSENT if it is solved directly.
static void color_joints(sc_joint_plan *plan, uint32_t counts[SC_COLORS + 1]) {
    plan->colors_taken.count = 0;
    SC_EXTEND(plan->colors_taken, plan->machine_of.count);
    for (uint32_t joint = 0; joint < plan->edges.count; joint++) {
        const sc_joint_edge *edge = &plan->edges.items[joint];
        plan->marks.items[joint] = SC_ABSENT;
        if (machine_at(plan, edge)->is_direct) continue;
        plan->marks.items[joint] =
            sc_take_color(plan->colors_taken.items, plan->colors_taken.count,
                          SC_MIN(edge->slots[0], edge->slots[1]), SC_MAX(edge->slots[0], edge->slots[1]));
        counts[plan->marks.items[joint]]++;
    }
}

static void fill_batches(sc_joint_plan *plan) {
    uint32_t counts[SC_COLORS + 1] = {0}, next[SC_COLORS + 1];
    color_joints(plan, counts);
    for (uint32_t color = 0; color <= SC_COLORS; color++) {
        next[color] = plan->color_starts[color];
        plan->color_starts[color + 1] =
            next[color] + (counts[color] + sc_batch_capacity(color) - 1) / sc_batch_capacity(color);
    }
    plan->batches.count = 0;
    SC_EXTEND(plan->batches, plan->color_starts[SC_COLORS + 1]);
    for (uint32_t joint = 0; joint < plan->edges.count; joint++) {
        uint32_t color = plan->marks.items[joint];
        if (color == SC_ABSENT) continue;
        sc_joint_batch *batch = &plan->batches.items[next[color]];
        uint32_t row_count = (uint32_t)__builtin_popcount(row_mask_of(&plan->edges.items[joint], false));
        batch->joints[batch->count++] = joint;
        batch->row_count = SC_MAX(batch->row_count, row_count);
        if (batch->count == sc_batch_capacity(color)) next[color]++;
    }
}

// ---- Using the plan

static void make_plan(sc_joint_solver *joints) {
    sc_joint_plan *plan = &joints->plan;
    SC_RESIZE(plan->edges, joints->edges.count);
    memcpy(plan->edges.items, joints->edges.items, joints->edges.count * sizeof(sc_joint_edge));
    list_incident(plan);
    find_machines(plan);
    fill_batches(plan);

    SC_RESIZE(joints->rows, plan->skyline.count + 1);
    SC_RESIZE(joints->changes, plan->skyline.count);
    SC_RESIZE(joints->entries, plan->entry_count);
    if (plan->batches.count <= joints->pin_capacity) return;
    sc_free_aligned(joints->pins);
    joints->pin_capacity = plan->batches.capacity;
    joints->pins = sc_allocate_aligned(joints->pin_capacity, sizeof *joints->pins);
}

void sc_plan_joints(sc_joint_solver *joints, uint32_t idle_slot) {
    sc_joint_plan *plan = &joints->plan;
    if (plan->edges.count != joints->edges.count ||
        memcmp(plan->edges.items, joints->edges.items, joints->edges.count * sizeof(sc_joint_edge)) != 0)
        make_plan(joints);

    for (uint32_t i = 0; i < joints->joints.count; i++) {
        sc_solver_joint *joint = &joints->joints.items[i];
        const sc_joint_edge *edge = &plan->edges.items[i];
        joint->machine = machine_at(plan, edge);
        joint->is_pin = edge->has_pin && !joint->machine->is_direct;
        joint->row_mask = row_mask_of(edge, joint->machine->is_direct);
        joint->row_count = joint->row_mask ? (uint32_t)__builtin_popcount(joint->row_mask) : 0;
        joint->rows = joints->rows.items + plan->first_rows.items[i];
    }
    SC_ITEMS(batch, plan->batches) {
        for (uint32_t lane = 0; lane < SC_BATCH; lane++) {
            const sc_solver_joint *joint = &joints->joints.items[batch->joints[lane]];
            batch->slots[lane] = lane < batch->count ? joint->slot : idle_slot;
            batch->other_slots[lane] = lane < batch->count ? joint->other_slot : idle_slot;
        }
    }
}

void sc_joint_solver_release(sc_joint_solver *joints) {
    sc_joint_plan *plan = &joints->plan;
    void *const arrays[] = {plan->edges.items,      plan->machines.items,     plan->order.items,
                            plan->first_rows.items, plan->machine_of.items,   plan->skyline.items,
                            plan->batches.items,    plan->starts.items,       plan->incident.items,
                            plan->marks.items,      plan->colors_taken.items, joints->joints.items,
                            joints->edges.items,    joints->rows.items,       joints->entries.items,
                            joints->changes.items,  joints->strains.items};
    for (size_t i = 0; i < SC_COUNT(arrays); i++) free(arrays[i]);
    sc_free_aligned(joints->pins);
}
