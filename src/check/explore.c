// Exploration: chooses which nodes the bots visit, in rounds of a fixed size so that the number of threads
// changes nothing.
#include "base/thread_pool.h"
#include "check/stages.h"

enum {
    ROUND = 8,           // visits
    THOROUGH_VISITS = 2, // to a cell, once every goal has been reached
    STUBBORN_VISITS = 5, // to a node, until then
    FIGHTERS = 2,        // in a round
    FARTHEST = 4095,     // m: tasks beyond this distance rank alike
};

typedef struct explorer {
    sc_check_archive *archive;
    const sc_check_desc *desc;
    sc_pool *pool;
    sc_words queue;  // a binary heap of ranks
    uint32_t queued; // nodes below this index have been in the queue
    uint32_t best_progress;
    uint64_t fighting_ticks;
    SC_ARRAY(sc_check_visit) round;
    sc_random random;
} explorer;

// ---- The queue

// A node's priority, lowest first: the least visited, then the most advanced, then the nearest to an open
// task.
static uint64_t rank_of(const sc_check_archive *archive, uint32_t number) {
    const sc_check_node *node = &archive->nodes.items[number];
    const sc_check_state *state = &archive->states.items[node->state];
    float distance = FARTHEST;
    for (uint32_t i = 0; i < archive->objectives.count; i++) {
        if (!sc_is_open_task(&archive->objectives, &state->flags, i)) continue;
        sc_vec3 feet = archive->cells.items[node->cell].feet;
        distance = sc_min(distance, sc_distance(archive->objectives.items[i].position, feet));
    }
    return (uint64_t)node->visits << 56 | (uint64_t)(SC_MOST_OBJECTIVES - state->progress) << 44 |
           (uint64_t)sc_floor(distance) << 32 | number;
}

static void enqueue(explorer *bots, uint32_t node) {
    SC_PUSH(bots->queue, rank_of(bots->archive, node));
    uint64_t *ranks = bots->queue.items;
    for (uint32_t i = bots->queue.count - 1; i > 0 && ranks[i] < ranks[(i - 1) / 2]; i = (i - 1) / 2)
        SC_SWAP(ranks[i], ranks[(i - 1) / 2]);
}

static uint32_t dequeue(explorer *bots) {
    uint64_t *ranks = bots->queue.items, first = ranks[0];
    ranks[0] = ranks[--bots->queue.count];
    for (uint32_t i = 0, child = 1; child < bots->queue.count; i = child, child = 2 * i + 1) {
        if (child + 1 < bots->queue.count && ranks[child + 1] < ranks[child]) child++;
        if (ranks[i] < ranks[child]) break;
        SC_SWAP(ranks[i], ranks[child]);
    }
    return (uint32_t)first;
}

// Bots skip a cell that they have already reached with more objectives complete. That keeps n switches from
// costing 2^n visits.
static bool is_dominated(const sc_check_archive *archive, const sc_check_node *node) {
    const sc_check_state *states = archive->states.items;
    const sc_check_node *nodes = archive->nodes.items;
    for (uint32_t i = archive->cells.items[node->cell].first_node; i != SC_ABSENT; i = nodes[i].next_here) {
        if (sc_objective_flags_dominate(&states[nodes[i].state].flags, &states[node->state].flags))
            return true;
    }
    return false;
}

static bool deserves_a_visit(const explorer *bots, const sc_check_node *node) {
    const sc_check_archive *archive = bots->archive;
    if (node->visits == 0 && node->state == 0) return true; // later, a door may cover a fault
    if (is_dominated(archive, node)) return false;
    if (archive->coverage.goals_reached < archive->coverage.goals) return node->visits < STUBBORN_VISITS;
    bool is_foremost = archive->states.items[node->state].progress == bots->best_progress;
    return (is_foremost && node->visits == 0) || archive->cells.items[node->cell].visits < THOROUGH_VISITS;
}

// ---- Rounds

// Fights are long, so they get no more than half of the time, and a quarter once every goal has been reached.
static bool can_afford_a_fight(const explorer *bots) {
    const sc_coverage *coverage = &bots->archive->coverage;
    uint64_t allowance = coverage->ticks / (coverage->goals_reached < coverage->goals ? 2 : 4);
    return bots->round.count < FIGHTERS && bots->fighting_ticks <= allowance;
}

static void plan_visit(explorer *bots, uint32_t node, bool escaping) {
    sc_random random = sc_random_seeded(sc_random_bits(&bots->random));
    sc_check_visit visit = {node,       bots->archive->nodes.items[node].segment,
                            escaping,   can_afford_a_fight(bots),
                            bots->desc, .random = random};
    SC_PUSH(bots->round, visit);
}

static void plan_exploring(explorer *bots) {
    while (bots->queued < bots->archive->nodes.count) enqueue(bots, bots->queued++);
    while (bots->queue.count > 0 && bots->round.count < ROUND) {
        uint32_t node = dequeue(bots);
        if (deserves_a_visit(bots, &bots->archive->nodes.items[node])) plan_visit(bots, node, false);
    }
}

// Before a cell is called a trap, the bots try hard to get out of it, in each state by turns.
static void plan_escaping(explorer *bots) {
    sc_check_archive *archive = bots->archive;
    sc_archive_find_safe_cells(archive);
    for (uint32_t tried = 0; tried < SC_ESCAPE_VISITS && bots->round.count == 0; tried++) {
        SC_ITEMS(cell, archive->cells) {
            if (cell->safe || cell->escape_visits != tried || bots->round.count == 4 * ROUND) continue;
            uint32_t node = cell->first_node;
            for (uint32_t i = 0; i < tried; i++) {
                uint32_t next = archive->nodes.items[node].next_here;
                node = next == SC_ABSENT ? cell->first_node : next;
            }
            plan_visit(bots, node, true);
        }
    }
}

static void run_visits(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    explorer *bots = context;
    for (uint32_t i = begin; i < end; i++)
        sc_check_run_visit(bots->archive, bots->desc->worlds[worker], &bots->round.items[i]);
}

static void enter_results(explorer *bots, sc_check_visit *visit) {
    sc_check_archive *archive = bots->archive;
    sc_check_node *node = &archive->nodes.items[visit->node];
    uint32_t cell = node->cell;
    node->visits++;
    archive->coverage.spots_tried += archive->cells.items[cell].visits++ == 0;
    archive->cells.items[cell].escape_visits += visit->escaping;
    archive->coverage.ticks += visit->ticks;
    bots->fighting_ticks += visit->fighting_ticks;
    if (!visit->plain && !visit->escaping) enqueue(bots, visit->node);

    if (visit->snapshot) sc_archive_keep_snapshot(archive, visit->segment, visit->snapshot);
    SC_ITEMS(attempt, visit->attempts) sc_archive_add(archive, visit->segment, cell, attempt);
    SC_RELEASE(visit->attempts);
}

// A round that was cut short counts for nothing, so that the report is one that a budget of ticks also gives.
static void discard_results(sc_check_visit *visit) {
    SC_ITEMS(attempt, visit->attempts) {
        SC_RELEASE(attempt->inputs);
        sc_snapshot_destroy(attempt->snapshot);
    }
    SC_RELEASE(visit->attempts);
    sc_snapshot_destroy(visit->snapshot);
}

static void update_coverage(explorer *bots) {
    sc_check_archive *archive = bots->archive;
    sc_coverage *coverage = &archive->coverage;
    for (; coverage->situations < archive->states.count; coverage->situations++)
        bots->best_progress =
            SC_MAX(bots->best_progress, archive->states.items[coverage->situations].progress);
    coverage->spots = archive->cells.count;
    coverage->goals = coverage->goals_reached = 0;
    for (uint32_t i = 0; i < archive->objectives.count && sc_objective_is_goal(&archive->objectives.items[i]);
         i++) {
        coverage->goals++;
        coverage->goals_reached += sc_objective_is_done(&archive->achieved, i);
    }
    if (bots->desc->progress) bots->desc->progress(bots->desc->context, coverage);
}

static void land_at_spawn(sc_check_archive *archive, sc_world *world) {
    sc_bot bot = sc_bot_for(world, &archive->objectives, &(sc_objective_flags){0});
    sc_bot_wait(&bot, SC_OPENING_TICKS);
    sc_bot_settle(&bot);
    sc_archive_add(archive, SC_ABSENT, SC_ABSENT, &(sc_bot_attempt){bot.outcome, bot.inputs, NULL});
}

void sc_check_explore(sc_check_archive *archive, const sc_check_desc *desc) {
    explorer bots = {archive, desc, sc_pool_create(desc->world_count),
                     .random = sc_random_seeded(desc->seed)};
    sc_coverage *coverage = &archive->coverage;
    coverage->budget = desc->budget ? desc->budget : SC_USUAL_BUDGET;
    land_at_spawn(archive, desc->worlds[0]);
    for (;; bots.round.count = 0) {
        update_coverage(&bots);
        plan_exploring(&bots);
        if (bots.round.count == 0) plan_escaping(&bots);
        coverage->out_of_budget = bots.round.count > 0 && coverage->ticks >= coverage->budget;
        if (bots.round.count == 0 || coverage->out_of_budget) break;
        sc_pool_run(bots.pool, bots.round.count, 1, run_visits, &bots);
        coverage->out_of_budget = desc->must_stop && desc->must_stop(desc->context);
        if (coverage->out_of_budget) {
            SC_ITEMS(visit, bots.round) discard_results(visit);
            break;
        }
        SC_ITEMS(visit, bots.round) enter_results(&bots, visit);
    }
    SC_RELEASE(bots.queue);
    SC_RELEASE(bots.round);
    sc_pool_destroy(bots.pool);
}
