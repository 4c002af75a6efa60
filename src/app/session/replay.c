// The `replay` command: verifies a recording, or hands it to the viewer.
#include "app/session/replay.h"

#include "app/cli/commands.h"

static sc_world *open_world(void *context, const sc_origin *origin, sc_error *error) {
    sc_replay_run *playback = context;
    const sc_options *options = playback->options;
    sc_session next;
    if (!sc_session_init_stored(&next, playback->game, options->threads, origin, options->file, error))
        return NULL;
    sc_session_release(&playback->previous);
    playback->previous = playback->session;
    playback->session = next;
    playback->replaced = true;
    return next.world;
}

static bool verify(sc_replay_run *playback, sc_error *error) {
    sc_replay *replay = playback->replay;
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

static int give_verdict(const sc_replay_run *playback) {
    const sc_divergence *divergence = sc_replay_divergence(playback->replay);
    if (divergence) {
        print_divergence(playback->options->file, divergence);
    } else if (playback->options->verify) {
        printf("%s plays as recorded, for all %u ticks.\n", playback->options->file,
               sc_replay_length(playback->replay));
    }
    return divergence ? SC_EXIT_NO : SC_EXIT_YES;
}

static int run_replay(const sc_game *game, const sc_options *options) {
    sc_error error;
    sc_replay_run playback = {.game = game, .options = options};
    playback.replay = sc_replay_open(&(sc_replay_desc){options->file, open_world, &playback}, &error);
    bool played =
        playback.replay && (options->verify ? verify(&playback, &error) : sc_watch_replay(&playback, &error));
    int status = played ? give_verdict(&playback) : sc_refuse(options, &error);
    if (playback.replay) sc_replay_close(playback.replay);
    sc_session_release(&playback.session);
    sc_session_release(&playback.previous);
    return status;
}

const sc_subcommand sc_replay_subcommand = {
    .name = "replay",
    .summary = "Watch a recording, or check that it still plays as recorded",
    .syntax = {"RECORDING", .optional = SC_OPTIONS("verify", "size", "renderer", "ticks", "headless",
                                                   "screenshot", "threads")},
    .run = run_replay,
};
