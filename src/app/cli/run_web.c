// sc_run for a web page, which calls `main` in one of these ways:
//
//     game play SAVE [LOAD]
//     game verify RECORDING
#include "app/cli/commands.h"
#include "app/session/session.h"

int sc_refuse(const sc_options *options, const sc_error *error) {
    (void)options;
    fprintf(stderr, "%s\n", error->message);
    return SC_EXIT_UNUSABLE;
}

int sc_run(const sc_game *game, int argc, char **argv) {
    SC_ASSERT(argc >= 3, "sc_run needs the arguments of main");
    sc_arena arena = {0};
    game = sc_copy_game(game, &arena);
    const sc_options verifying = {.file = argv[2], .verify = true};
    const sc_options playing = {.renderer = "gles", .save = argv[2], .load = argv[3]};
    int status = strcmp(argv[1], "verify") == 0 ? sc_replay_subcommand.run(game, &verifying)
                                                : sc_play_subcommand.run(game, &playing);
    sc_arena_release(&arena);
    return status;
}
