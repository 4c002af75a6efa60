// The commands of the program. Each is a file, a declaration here and a row in run.c:
//
//     static int run(const sc_game *game, const sc_options *options) {
//         sc_error error;
//         sc_session session;
//         if (!sc_session_init_options(&session, game, options, &error)) return sc_refuse(options, &error);
//         ...
//         sc_session_release(&session);
//         return SC_EXIT_YES;
//     }
//
//     const sc_subcommand sc_info_subcommand = {
//         "info", "Say what a level holds", {"[LEVEL]", .optional = SC_OPTIONS("json")}, run};
#pragma once

#include "app/cli/options.h"

#include <scoria/app.h>

enum {
    SC_EXIT_YES,
    SC_EXIT_NO,       // a negative answer: no route, a replay that diverges
    SC_EXIT_UNUSABLE, // bad usage, or a file that cannot be used
};

typedef struct sc_subcommand {
    const char *name, *summary;
    sc_syntax syntax;
    int (*run)(const sc_game *game, const sc_options *options);
} sc_subcommand;

// sc_run, for a program with one more command.
int sc_run_with(const sc_game *game, const sc_subcommand *extra, int argc, char **argv);

// Prints the error. Returns SC_EXIT_UNUSABLE.
int sc_refuse(const sc_options *options, const sc_error *error);

extern const sc_subcommand sc_play_subcommand;
extern const sc_subcommand sc_replay_subcommand;
extern const sc_subcommand sc_sim_subcommand;
extern const sc_subcommand sc_info_subcommand;
extern const sc_subcommand sc_path_subcommand;
extern const sc_subcommand sc_check_subcommand;
extern const sc_subcommand sc_schema_subcommand;
extern const sc_subcommand sc_pack_subcommand;
extern const sc_subcommand sc_new_subcommand; // it embeds the starter game, so only `scoria` links it
