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
    if (strcmp(argv[1], "verify") == 0)
        return sc_replay_subcommand.run(game, &(sc_options){.file = argv[2], .verify = true});

    sc_arena arena = {0};
    const sc_options options = {.renderer = "gles", .save = argv[2], .load = argv[3]};
    int status = sc_play_subcommand.run(sc_copy_game(game, &arena), &options);
    sc_arena_release(&arena);
    return status;
}
