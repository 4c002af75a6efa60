// What `play` does differently on the desktop, apart from live reload. web.c has the browser's versions.
#include "app/play/play.h"

static const float NOTICE_SECONDS = 15; // to read two notices of two sentences each

const sc_debug_tools *sc_debug_tools_of(const sc_game *game) {
    (void)game;
    return &sc_debug_keys; // also in a packed game, for --show
}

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
