// The `replay` command.
#include "app/session/replay.h"

#include "app/cli/commands.h"

static sc_world *open_world(void *context, const sc_origin *origin, sc_error *error) {
    sc_showing *showing = context;
    const sc_options *options = showing->options;
    sc_session next;
    if (!sc_session_open_kept(&next, showing->game, options->threads, origin, options->file, error))
        return NULL;
    sc_session_close(&showing->previous);
    showing->previous = showing->session;
    showing->session = next;
    showing->replaced = true;
    return next.world;
}

static bool verify(sc_showing *showing, sc_error *error) {
    sc_replay *replay = showing->replay;
    sc_print_warnings(sc_replay_world(replay));
    while (sc_replay_position(replay) < sc_replay_length(replay)) {
        const sc_divergence *divergence = sc_replay_divergence(replay);
        if (divergence && divergence->fields) break;
        if (!sc_replay_step(replay, error)) return false;
        sc_print_warnings(sc_replay_world(replay));
    }
    return true;
}

static void print_divergence(const char *file, const sc_divergence *divergence) {
    if (divergence->by == 0) {
        printf("%s diverges from the start: the level or the game has changed.\n", file);
    } else {
        printf("%s diverges between ticks %u and %u.\n", file, divergence->after, divergence->by);
    }
    const char *fields = divergence->fields;
    if (fields && !*fields) puts("No field differs at its saves: only the engine's inner state does.");
    if (!fields || !*fields) return;
    printf("At tick %u, these differ:\n%s", divergence->compared, fields);
    if (fields[strlen(fields) - 1] != '\n') putchar('\n');
}

static int give_verdict(const sc_showing *showing) {
    const sc_divergence *divergence = sc_replay_divergence(showing->replay);
    if (divergence) {
        print_divergence(showing->options->file, divergence);
    } else if (showing->options->verify) {
        printf("%s plays as recorded, for all %u ticks.\n", showing->options->file,
               sc_replay_length(showing->replay));
    }
    return divergence ? SC_EXIT_NO : SC_EXIT_YES;
}

static int run_replay(const sc_game *game, const sc_options *options) {
    sc_error error;
    sc_showing showing = {.game = game, .options = options};
    showing.replay = sc_replay_open(&(sc_replay_desc){options->file, open_world, &showing}, &error);
    bool played =
        showing.replay && (options->verify ? verify(&showing, &error) : sc_watch_replay(&showing, &error));
    int status = played ? give_verdict(&showing) : sc_refuse(options, &error);
    if (showing.replay) sc_replay_close(showing.replay);
    sc_session_close(&showing.session);
    sc_session_close(&showing.previous);
    return status;
}

const sc_subcommand sc_replay_subcommand = {
    .name = "replay",
    .summary = "Watch a recording, or check that it still plays as recorded",
    .syntax = {"RECORDING", .optional = SC_OPTIONS("verify", "size", "renderer", "ticks", "headless",
                                                   "screenshot", "threads")},
    .run = run_replay,
};
