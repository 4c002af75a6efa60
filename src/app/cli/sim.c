// The `sim` command: runs a game with no window, as fast as it goes, and prints a trace.
#include "app/cli/commands.h"
#include "app/cli/trace.h"
#include "app/session/playthrough.h"
#include "app/session/session.h"

static bool simulate(sc_playthrough *run, sc_tracer *trace, sc_error *error) {
    sc_print_warnings(run->session.world);
    while (!sc_playthrough_is_over(run) && !ferror(stdout)) {
        if (sc_wants_next_level(run->session.world)) {
            if (!sc_playthrough_next_level(run, error)) return false;
            sc_tracer_forget_world(trace);
        }
        sc_playthrough_tick(run);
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
    if (!sc_playthrough_open(&run, game, options, &error)) return sc_refuse(options, &error);
    sc_tracer *trace = sc_tracer_create(options->watch);
    bool done = sc_playthrough_begin(&run, &error) && simulate(&run, trace, &error) &&
                sc_playthrough_finish(&run, &error);
    sc_tracer_destroy(trace);
    sc_playthrough_close(&run);
    return done ? SC_EXIT_YES : sc_refuse(options, &error);
}

const sc_subcommand sc_sim_subcommand = {
    .name = "sim",
    .summary = "Run with no window, and print a line of JSON after each tick",
    .syntax = {"[LEVEL]", SC_OPTIONS("ticks"),
               SC_OPTIONS("watch", "input", "spawn", "load", "save", "record", "threads")},
    .run = run_sim,
};
