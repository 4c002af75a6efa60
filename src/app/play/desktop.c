// What `play` does differently on the desktop, apart from live reload. web.c has the browser's versions.
#include "app/play/play.h"
#include "base/file.h"
#include "platform/system.h"
#include "stage/sound/sound.h"

static const float NOTICE_SECONDS = 15;   // to read two notices of two sentences each
static const double RELAPSE_SECONDS = 10; // a device that is lost again this soon is given up

const sc_debug_tools *sc_debug_tools_of(const sc_game *game) {
    (void)game;
    return &sc_debug_keys; // also in a packed game, for --show
}

bool sc_page_has_continue(void) { return false; }

// A notice goes under any that is still showing.
void sc_notify_player(void *context, const char *notice, const sc_error *cause) {
    sc_playing *play = context;
    if (!cause) return;
    fprintf(stderr, "warning: %s. %s\n", cause->message, notice);
    const sc_error shown = play->notice;
    bool joins = play->notice_seconds > 0;
    sc_fail(&play->notice, "%s%s%s", joins ? shown.message : "", joins ? "\n" : "", notice);
    play->notice_seconds = NOTICE_SECONDS;
}

// ---- A lost graphics device

// Returns the path of the save, to be freed, or NULL. An earlier one stays, since it may not have been used
// yet.
static char *write_rescue_save(const sc_playing *play) {
    sc_error error;
    char *usual = sc_user_file(play->game, play->options.file, "rescue", &error);
    char *path = usual ? sc_unused_path(usual, "save") : NULL;
    free(usual);
    if (path && sc_folder_create_for(path, &error) && sc_save_session(&play->run.session, path, &error))
        return path;
    fprintf(stderr, "warning: the game could not be saved: %s\n", error.message);
    free(path);
    return NULL;
}

static bool reopen_screen(sc_playing *play, sc_group_volumes *volumes, sc_error *error) {
    SC_SWAP(*volumes, *sc_stage_group_volumes(play->screen.stage));
    const sc_look look = *sc_look_of(play->screen.stage);
    sc_screen_close(&play->screen);
    if (play->recovered_at > 0 && sc_clock() - play->recovered_at < RELAPSE_SECONDS)
        return sc_fail(error, "it has failed twice in a row");
    if (!sc_screen_open(&play->screen, play->game, &play->options, error)) return false;
    play->recovered_at = sc_clock();
    *sc_look_of(play->screen.stage) = look;
    SC_SWAP(*volumes, *sc_stage_group_volumes(play->screen.stage));
    sc_host_ui(play);
    sc_stage_reset(play->screen.stage, play->run.session.world);
    sc_load_light(play);
    if (sc_is_interactive(play)) {
        sc_apply_settings(play);
        sc_pause_play(play, true);
    }
    return true;
}

// The save comes first, because a driver that has just failed may take the program down with it.
bool sc_recover_screen(sc_playing *play) {
    char *save = write_rescue_save(play);
    fprintf(stderr, "warning: the graphics device was lost%s%s\n", save ? ". The game is saved as " : "",
            save ? save : "");
    sc_error cause;
    sc_group_volumes volumes = {0};
    bool recovered = reopen_screen(play, &volumes, &cause);
    SC_RELEASE(volumes);
    if (!recovered) {
        sc_fail(&play->problem, "the graphics device was lost, and cannot be replaced: %s%s%s", cause.message,
                save ? ". To go on, play with --load " : "", save ? save : "");
    }
    free(save);
    return recovered;
}

void sc_copy_invitation(sc_playing *play, const char *code_or_address) {
    sc_window_copy_text(play->screen.window, code_or_address);
}
