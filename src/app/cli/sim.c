// The `sim` command: runs a game with no window, as fast as it goes, and prints a trace.
#include "app/cli/commands.h"
#include "app/cli/trace.h"
#include "app/session/playthrough.h"
#include "app/session/session.h"
#include "base/file.h"

#include <time.h>

// What `--stats` writes. Times are processor time, summed over all threads.
typedef struct sim_stats {
    double load_ms; // of every level of the run
    double total_ms, worst_ms;
    uint32_t ticks, worst_tick, rollbacks;
} sim_stats;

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
                   "\"rollbacks\": %u}\n",
                   stats->load_ms, stats->total_ms / SC_MAX(stats->ticks, 1u), stats->worst_ms,
                   stats->worst_tick, stats->rollbacks);
    bool written = sc_file_write(path, out.items, out.count, error);
    SC_RELEASE(out);
    return written;
}

static bool simulate(sc_playthrough *run, sc_tracer *trace, sim_stats *stats, sc_error *error) {
    sc_print_warnings(run->session.world);
    while (!sc_playthrough_is_over(run) && !ferror(stdout)) {
        if (sc_wants_next_level(run->session.world)) {
            double load_start = processor_ms();
            if (!sc_playthrough_next_level(run, error)) return false;
            stats->load_ms += processor_ms() - load_start;
            sc_tracer_forget_world(trace);
        }
        double start = processor_ms();
        sc_playthrough_tick(run);
        count_tick(stats, sc_now(run->session.world), processor_ms() - start);
        const sc_bytes *line = sc_tracer_tick(trace, run->session.world);
        fwrite(line->items, 1, line->count, stdout);
    }
    sc_tracer_warn_of_unmatched(trace, run->session.world);
    sc_print_warnings(run->session.world);
    return true;
}

static int run_sim(const sc_game *game, const sc_options *options) {
    sc_error error;
    sc_playthrough run;
    double start = processor_ms();
    if (!sc_playthrough_open(&run, game, options, &error)) return sc_refuse(options, &error);
    sim_stats stats = {.load_ms = processor_ms() - start};
    sc_tracer *trace = sc_tracer_create(options->watch);
    bool done = sc_playthrough_begin(&run, &error) && simulate(&run, trace, &stats, &error) &&
                sc_playthrough_finish(&run, &error) && write_stats(&stats, options->stats, &error);
    sc_tracer_destroy(trace);
    sc_playthrough_close(&run);
    return done ? SC_EXIT_YES : sc_refuse(options, &error);
}

const sc_subcommand sc_sim_subcommand = {
    .name = "sim",
    .summary = "Run with no window, and print a line of JSON after each tick",
    .syntax = {"[LEVEL]", SC_OPTIONS("ticks"),
               SC_OPTIONS("watch", "input", "spawn", "load", "save", "record", "stats", "threads")},
    .run = run_sim,
};
