// Chooses which places to visit, in rounds of a fixed size so that the number of threads changes nothing.
#include "base/thread_pool.h"
#include "check/stages.h"
#include "check/visit.h"

enum {
    ROUND = 8,           // visits
    THOROUGH_VISITS = 2, // to a spot, once every goal has been reached
    STUBBORN_VISITS = 5, // to a place, until then
    FIGHTERS = 2,        // in a round
    FARTHEST = 4095,     // m: errands beyond it are all alike
};

typedef struct explorer {
    sc_archive *archive;
    const sc_check_desc *desc;
    sc_pool *pool;
    SC_ARRAY(uint64_t) queue; // a binary heap of ranks
    uint32_t queued;          // places below this number have been in it
    uint32_t best_progress;
    uint64_t fighting_ticks;
    SC_ARRAY(sc_visit) round;
    sc_random random;
} explorer;

// ---- The queue

// Lowest first: the least visited, then the most advanced, then the nearest to something left to do.
static uint64_t rank_of(const sc_archive *archive, uint32_t number) {
    const sc_place *place = &archive->places.items[number];
    const sc_situation *situation = &archive->situations.items[place->situation];
    float distance = FARTHEST;
    for (uint32_t i = 0; i < archive->things.count; i++) {
        if (!sc_is_open_errand(&archive->things, &situation->facts, i)) continue;
        sc_vec3 feet = archive->spots.items[place->spot].feet;
        distance = sc_min(distance, sc_distance(archive->things.items[i].position, feet));
    }
    return (uint64_t)place->visits << 56 | (uint64_t)(SC_MOST_THINGS - situation->progress) << 44 |
           (uint64_t)sc_floor(distance) << 32 | number;
}

static void enqueue(explorer *bots, uint32_t place) {
    SC_PUSH(bots->queue, rank_of(bots->archive, place));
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

// The same spot has been reached with more done. Passing over such places keeps n switches from costing 2^n.
static bool is_surpassed(const sc_archive *archive, const sc_place *place) {
    const sc_situation *situations = archive->situations.items;
    const sc_place *places = archive->places.items;
    for (uint32_t i = archive->spots.items[place->spot].first_place; i != SC_ABSENT;
         i = places[i].next_here) {
        if (sc_facts_surpass(&situations[places[i].situation].facts, &situations[place->situation].facts))
            return true;
    }
    return false;
}

static bool deserves_a_visit(const explorer *bots, const sc_place *place) {
    const sc_archive *archive = bots->archive;
    if (place->visits == 0 && place->situation == 0) return true; // later, a door may cover a fault
    if (is_surpassed(archive, place)) return false;
    if (archive->coverage.goals_reached < archive->coverage.goals) return place->visits < STUBBORN_VISITS;
    bool is_foremost = archive->situations.items[place->situation].progress == bots->best_progress;
    return (is_foremost && place->visits == 0) || archive->spots.items[place->spot].visits < THOROUGH_VISITS;
}

// ---- Rounds

// Fights are long, so they get no more than half of the time, and a quarter once every goal has been reached.
static bool can_afford_a_fight(const explorer *bots) {
    const sc_coverage *coverage = &bots->archive->coverage;
    uint64_t allowance = coverage->ticks / (coverage->goals_reached < coverage->goals ? 2 : 4);
    return bots->round.count < FIGHTERS && bots->fighting_ticks <= allowance;
}

static void plan_visit(explorer *bots, uint32_t place, bool escaping) {
    sc_random random = sc_random_seeded(sc_random_bits(&bots->random));
    sc_visit visit = {place, bots->archive->places.items[place].step, escaping, can_afford_a_fight(bots),
                      .random = random};
    SC_PUSH(bots->round, visit);
}

static void plan_exploring(explorer *bots) {
    while (bots->queued < bots->archive->places.count) enqueue(bots, bots->queued++);
    while (bots->queue.count > 0 && bots->round.count < ROUND) {
        uint32_t place = dequeue(bots);
        if (deserves_a_visit(bots, &bots->archive->places.items[place])) plan_visit(bots, place, false);
    }
}

// Before anything is called a trap, the bots try hard to get out of it, in each situation by turns.
static void plan_escaping(explorer *bots) {
    sc_archive *archive = bots->archive;
    sc_find_safe_spots(archive);
    for (uint32_t tried = 0; tried < SC_ESCAPE_VISITS && bots->round.count == 0; tried++) {
        SC_ITEMS(spot, archive->spots) {
            if (spot->safe || spot->escape_visits != tried || bots->round.count == 4 * ROUND) continue;
            uint32_t place = spot->first_place;
            for (uint32_t i = 0; i < tried; i++) {
                uint32_t next = archive->places.items[place].next_here;
                place = next == SC_ABSENT ? spot->first_place : next;
            }
            plan_visit(bots, place, true);
        }
    }
}

static void pay_visits(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    explorer *bots = context;
    for (uint32_t i = begin; i < end; i++)
        sc_pay_visit(bots->archive, bots->desc->worlds[worker], &bots->round.items[i]);
}

static void enter_results(explorer *bots, sc_visit *visit) {
    sc_archive *archive = bots->archive;
    sc_place *place = &archive->places.items[visit->place];
    uint32_t spot = place->spot;
    place->visits++;
    archive->coverage.spots_tried += archive->spots.items[spot].visits++ == 0;
    archive->spots.items[spot].escape_visits += visit->escaping;
    archive->coverage.ticks += visit->ticks;
    bots->fighting_ticks += visit->fighting_ticks;
    if (!visit->plain && !visit->escaping) enqueue(bots, visit->place);

    if (visit->snapshot) sc_keep_snapshot(archive, visit->step, visit->snapshot);
    SC_ITEMS(attempt, visit->tries) sc_archive_add(archive, visit->step, spot, attempt);
    SC_RELEASE(visit->tries);
}

static void take_stock(explorer *bots) {
    sc_archive *archive = bots->archive;
    sc_coverage *coverage = &archive->coverage;
    for (; coverage->situations < archive->situations.count; coverage->situations++)
        bots->best_progress =
            SC_MAX(bots->best_progress, archive->situations.items[coverage->situations].progress);
    coverage->spots = archive->spots.count;
    coverage->goals = coverage->goals_reached = 0;
    for (uint32_t i = 0; i < archive->things.count && sc_is_goal(&archive->things.items[i]); i++) {
        coverage->goals++;
        coverage->goals_reached += sc_has_fact(&archive->achieved, i);
    }
    if (bots->desc->progress) bots->desc->progress(coverage);
}

static void land_at_spawn(sc_archive *archive, sc_world *world) {
    sc_pilot pilot = sc_pilot_for(world, &archive->things, &(sc_facts){0});
    sc_pilot_wait(&pilot, SC_OPENING_TICKS);
    sc_pilot_settle(&pilot);
    sc_archive_add(archive, SC_ABSENT, SC_ABSENT, &(sc_try){pilot.outcome, pilot.inputs, NULL});
}

void sc_explore(sc_archive *archive, const sc_check_desc *desc) {
    explorer bots = {archive, desc, sc_pool_create(desc->world_count),
                     .random = sc_random_seeded(desc->seed)};
    sc_coverage *coverage = &archive->coverage;
    coverage->budget = desc->budget ? desc->budget : SC_USUAL_BUDGET;
    land_at_spawn(archive, desc->worlds[0]);
    for (;; bots.round.count = 0) {
        take_stock(&bots);
        plan_exploring(&bots);
        if (bots.round.count == 0) plan_escaping(&bots);
        coverage->out_of_budget = bots.round.count > 0 && coverage->ticks >= coverage->budget;
        if (bots.round.count == 0 || coverage->out_of_budget) break;
        sc_pool_run(bots.pool, bots.round.count, 1, pay_visits, &bots);
        SC_ITEMS(visit, bots.round) enter_results(&bots, visit);
    }
    SC_RELEASE(bots.queue);
    SC_RELEASE(bots.round);
    sc_pool_destroy(bots.pool);
}
