// The `sim` command: runs a game with no window, as fast as it goes unless it is online, and prints a
// trace.
#include "app/cli/commands.h"
#include "app/cli/trace.h"
#include "app/session/playthrough.h"
#include "app/session/session.h"
#include "base/file.h"
#include "platform/system.h"

#include <time.h>

// What `--stats` writes. Times are processor time, summed over all threads.
typedef struct sim_stats {
    double load_ms; // of every level of the run
    double total_ms, worst_ms;
    uint32_t ticks, worst_tick;
    sc_net_statistics online;
} sim_stats;

typedef struct simulation {
    sc_playthrough run;
    sc_tracer *trace;
    sim_stats stats;

    // For an online game.
    double counted_ms; // the processor time up to which ticks have been charged
    sc_error fault;    // of a level that could not be loaded
} simulation;

static const double POLL_SECONDS = 0.004; // between updates of an online game: a fraction of a tick

static double processor_ms(void) { return 1e3 * (double)clock() / CLOCKS_PER_SEC; }

static void count_tick(sim_stats *stats, uint32_t tick, double ms) {
    stats->ticks++;
    stats->total_ms += ms;
    if (ms <= stats->worst_ms) return;
    stats->worst_ms = ms;
    stats->worst_tick = tick;
}

static bool write_stats(const sim_stats *stats, const char *path, sc_error *error) {
    if (!path) return true;
    sc_bytes out = {0};
    sc_bytes_print(&out,
                   "{\"load_ms\": %.3f, \"mean_ms\": %.4f, \"worst_ms\": %.4f, \"worst_tick\": %u, "
                   "\"rollbacks\": %u",
                   stats->load_ms, stats->total_ms / SC_MAX(stats->ticks, 1u), stats->worst_ms,
                   stats->worst_tick, stats->online.rollbacks);
    const sc_net_statistics *online = &stats->online;
    if (online->bytes_sent) {
        sc_bytes_print(&out,
                       ", \"mean_depth\": %.2f, \"worst_depth\": %u, \"repairs\": %u, \"bytes_sent\": %.0f, "
                       "\"bytes_received\": %.0f",
                       (double)online->ticks_rolled_back / SC_MAX(online->rollbacks, 1u),
                       online->deepest_rollback, online->repairs, (double)online->bytes_sent,
                       (double)online->bytes_received);
    }
    sc_bytes_print(&out, "}\n");
    bool written = sc_file_write(path, out.items, out.count, error);
    SC_RELEASE(out);
    return written;
}

static void print_tick(simulation *sim) {
    const sc_bytes *line = sc_tracer_tick(sim->trace, sim->run.session.world);
    fwrite(line->items, 1, line->count, stdout);
}

static bool simulate_alone(simulation *sim, sc_error *error) {
    sc_playthrough *run = &sim->run;
    while (!sc_playthrough_is_over(run) && !ferror(stdout)) {
        if (sc_wants_next_level(run->session.world)) {
            double load_start = processor_ms();
            if (!sc_playthrough_next_level(run, error)) return false;
            sim->stats.load_ms += processor_ms() - load_start;
            sc_tracer_forget_world(sim->trace);
        }
        double start = processor_ms();
        sc_playthrough_tick(run, &(sc_tick_input){0});
        count_tick(&sim->stats, sc_now(run->session.world), processor_ms() - start);
        print_tick(sim);
        if (sc_playthrough_serve_slots(run)) sc_tracer_forget_world(sim->trace);
    }
    return true;
}

// ---- Online, where ticks come in real time

// A final tick is charged with all the predictions since the one before.
static void observe(void *context) {
    simulation *sim = context;
    count_tick(&sim->stats, sc_now(sim->run.session.world), processor_ms() - sim->counted_ms);
    print_tick(sim);
    sim->counted_ms = processor_ms();
}

static void show_level(void *context, const sc_error *problem) {
    simulation *sim = context;
    if (problem) sim->fault = *problem;
    sc_tracer_forget_world(sim->trace);
    sim->stats.load_ms += processor_ms() - sim->counted_ms;
    sim->counted_ms = processor_ms();
}

static bool simulate_online(simulation *sim, sc_error *error) {
    const sc_net_status *status = sc_net_status_of(sim->run.net);
    sim->counted_ms = processor_ms();
    while (!sc_playthrough_is_over(&sim->run) && !ferror(stdout)) {
        if (status->phase == SC_NET_ENDED) return sc_fail(error, "%s", status->reason.message);
        sc_sleep_until(sc_clock() + POLL_SECONDS);
        sc_net_update(sim->run.net, sc_clock());
        sc_print_warnings(sim->run.session.world);
        if (*sim->fault.message) return sc_fail(error, "%s", sim->fault.message);
    }
    sim->stats.online = status->statistics;
    return true;
}

// ---- The command

static bool simulate(simulation *sim, sc_error *error) {
    sc_print_warnings(sim->run.session.world);
    if (!(sim->run.net ? simulate_online : simulate_alone)(sim, error)) return false;
    if (sim->run.sync_test) sim->stats.online.rollbacks = sim->stats.ticks;
    sc_tracer_warn_of_unmatched(sim->trace, sim->run.session.world);
    sc_print_warnings(sim->run.session.world);
    return true;
}

static int run_sim(const sc_game *game, const sc_options *options) {
    sc_error error;
    simulation sim = {0};
    sc_playthrough *run = &sim.run;
    double start = processor_ms();
    if (!sc_playthrough_open(run, game, options, &error)) return sc_refuse(options, &error);
    sim.stats.load_ms = processor_ms() - start;
    sim.trace = sc_tracer_create(options->watch);
    run->hooks = (sc_online_hooks){.context = &sim, .show_level = show_level, .observe = observe};
    bool done = sc_playthrough_begin(run, &error) && simulate(&sim, &error) &&
                sc_playthrough_finish(run, &error) && write_stats(&sim.stats, options->stats, &error);
    int status = done ? sc_playthrough_verdict(run) : sc_refuse(options, &error);
    sc_tracer_destroy(sim.trace);
    sc_playthrough_close(run);
    return status;
}

const sc_subcommand sc_sim_subcommand = {
    .name = "sim",
    .summary = "Run with no window, and print a line of JSON after each tick",
    .syntax = {"[LEVEL]", SC_OPTIONS("ticks"),
               SC_OPTIONS("watch", "input", "spawn", "load", "save", "record", "stats", "threads",
                          SC_ONLINE_OPTIONS)},
    .run = run_sim,
};
