// Applies the user's settings, and connects the running game to the store that keeps them and the progress.
#include "app/play/play.h"
#include "platform/system.h"
#include "stage/sound/sound.h"

void sc_apply_settings(sc_playing *play) {
    const sc_settings *settings = &play->settings;
    sc_vec2 sensitivity = sc_vec2_scaled(sc_v2(1, settings->invert_y ? -1 : 1), settings->sensitivity);
    sc_controls_set_sensitivity(play->controls, sensitivity);
    sc_stage_set_volume(play->screen.stage, settings->volume);
    sc_window_set_fullscreen(play->screen.window, settings->fullscreen);
    if (!play->options.screenshot) play->screen.quality = settings->quality;
}

void sc_change_settings(sc_playing *play) {
    sc_apply_settings(play);
    sc_user_store_touch_settings(&play->store);
}

void sc_read_user_files(sc_playing *play) {
    if (!sc_is_interactive(play)) return; // a script must give the same on any machine
    const sc_user_store_desc desc = {
        .game = play->game,
        .level = play->options.file,
        .settings = &play->settings,
        .map = &play->run.map,
        .notify = sc_notify_player,
        .context = play,
    };
    sc_user_store_open(&play->store, &desc, play->run.session.world);
    sc_apply_settings(play);
    play->run.slots = (sc_save_slots){.game = play->game, .level = play->options.file};
}

void sc_keep_user_files(sc_playing *play) {
    if (!sc_is_interactive(play)) return;
    // A browser or a window manager has its own ways into and out of fullscreen.
    if (play->settings.fullscreen != sc_window_is_fullscreen(play->screen.window)) {
        play->settings.fullscreen = !play->settings.fullscreen;
        sc_user_store_touch_settings(&play->store);
    }
    // Progress that is only predicted must not be stored, and a guest stores none.
    const sc_world *world = sc_own_session(&play->run)->world;
    if (play->run.net && sc_progress_hash(world) != play->store.progress_hash) sc_net_settle(play->run.net);
    sc_user_store_update(&play->store, sc_own_session(&play->run)->world, sc_clock());
}
