// Keeps the save slots of a game that a person plays: takes their pictures, writes them, loads the one that a
// menu has chosen, and on the desktop keeps the last game for Continue.
#include "app/play/play.h"
#include "platform/system.h"

// In seconds.
static const double KEEP_PERIOD = 60; // of the last game, which is also kept on pausing and quitting
static const double RETRY_PERIOD = 2;
static const double SAVED_SIGN = 2.5; // for which "Saved" shows

static const char *const UNSTORED =
    "Your saved game could not be stored. The game will keep trying until you quit.";

static bool needs_picture(const sc_save_slots *slots) {
    for (uint32_t i = 0; i < SC_SLOT_COUNT; i++) {
        if (slots->items[i].unwritten && !slots->items[i].picture) return true;
    }
    return false;
}

// The caller frees it. NULL if nothing is being drawn.
static sc_thumbnail *take_picture(sc_stage *stage) {
    uint8_t *pixels = stage ? sc_stage_read_scene(stage) : NULL;
    if (!pixels) return NULL;
    sc_thumbnail *picture = SC_NEW(sc_thumbnail, 1);
    sc_vec2 size = sc_screen_pixels(stage);
    sc_make_thumbnail(picture, pixels, (uint32_t)size.x, (uint32_t)size.y);
    free(pixels);
    return picture;
}

// A save is written after the frame that follows it, so that one made as a level begins shows that level.
static void write_slots(sc_playing *play) {
    sc_saved_games *games = &play->saved_games;
    sc_save_slots *slots = &play->run.slots;
    bool is_new = needs_picture(slots), is_asked_for = false;
    if (!sc_slots_are_unwritten(slots) || (games->is_failing && sc_clock() < games->retry_at)) return;
    for (uint32_t i = 0; i < SC_MOST_SLOTS; i++) is_asked_for |= slots->items[i].unwritten != NULL;

    sc_thumbnail *picture = is_new ? take_picture(play->screen.stage) : NULL;
    sc_error error;
    bool written = sc_slots_write(slots, picture, &error);
    free(picture);
    games->retry_at = sc_clock() + RETRY_PERIOD;
    if (written && is_asked_for) games->saved_until = sc_clock() + SAVED_SIGN;
    if (games->is_failing == written) sc_notify_player(play, UNSTORED, written ? NULL : &error);
    games->is_failing = !written;
}

// A title or an ending is not worth the game that was kept before it.
static void keep_last_game(sc_playing *play) {
    sc_state state = sc_state_of(play->run.session.world);
    play->saved_games.keep_at = sc_clock() + KEEP_PERIOD;
    if (!play->saved_games.keeps_last_game || sc_is_borrowed(&play->run) ||
        play->saved_games.page == SC_SLOT_PAGE_CONTINUE ||
        (state != SC_STATE_PLAYING && state != SC_STATE_PAUSED))
        return;
    if (play->run.net) sc_net_settle(play->run.net);
    sc_error error;
    if (!sc_playthrough_save_slot(&play->run, SC_LAST_GAME_SLOT, "", &error)) sc_report_problem(play, &error);
}

// A ready title has had its frame by now, and has Continue itself.
static void offer_last_game(sc_playing *play) {
    sc_saved_games *games = &play->saved_games;
    games->has_begun = true;
    games->keep_at = sc_clock() + KEEP_PERIOD;
    if (games->keeps_last_game || sc_page_has_continue() || !sc_is_packed()) return;
    games->keeps_last_game = true;
    sc_slots_refresh(&play->run.slots);
    if (play->options.load || play->run.net || !play->run.slots.items[SC_LAST_GAME_SLOT].name) return;
    sc_pause_play(play, true);
    games->page = SC_SLOT_PAGE_CONTINUE;
}

static void load_chosen_slot(sc_playing *play) {
    sc_error error;
    if (!sc_playthrough_load_slot(&play->run, play->saved_games.slot_to_load, &error)) {
        sc_notify_player(play, "That saved game could not be loaded.", &error);
        return;
    }
    sc_show_new_level(play);
    sc_pause_play(play, false);
}

void sc_tend_saved_games(sc_playing *play) {
    sc_saved_games *games = &play->saved_games;
    if (!sc_is_interactive(play)) return;
    if (!games->has_begun) offer_last_game(play);
    if ((play->paused && !games->was_paused) || (!play->paused && sc_clock() >= games->keep_at))
        keep_last_game(play);
    games->was_paused = play->paused;
    write_slots(play);
    if (games->wants_load && !play->run.net) load_chosen_slot(play);
    games->wants_load = false;
}

void sc_flush_saved_games(sc_playing *play) {
    if (!play->paused) keep_last_game(play);
    play->saved_games.retry_at = 0;
    write_slots(play);
}
