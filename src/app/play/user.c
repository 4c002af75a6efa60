// The user's settings and progress. A file that cannot be read is never written over.
#include "app/play/play.h"
#include "app/user/user_files.h"
#include "stage/sound/sound.h"

static void warn(sc_playing *play, const sc_error *error, const char *consequence) {
    sc_warn(sc_world_warnings(play->run.session.world), "file", "", "%s; %s", error->message, consequence);
}

static void give_up(sc_playing *play, char **path, const sc_error *error, const char *consequence) {
    warn(play, error, consequence);
    free(*path);
    *path = NULL;
}

static void apply_settings(sc_playing *play) {
    const sc_settings *settings = &play->settings;
    sc_vec2 sensitivity = sc_vec2_scaled(sc_v2(1, settings->invert_y ? -1 : 1), settings->sensitivity);
    sc_controls_set_sensitivity(play->controls, sensitivity);
    sc_stage_set_volume(play->screen.stage, settings->volume);
    sc_window_set_fullscreen(play->screen.window, settings->fullscreen);
}

void sc_change_settings(sc_playing *play) {
    apply_settings(play);
    sc_error error;
    if (play->settings_path &&
        !sc_write_settings(play->settings_path, &play->settings, &play->run.map, play->game, &error)) {
        give_up(play, &play->settings_path, &error, "settings will not be kept");
    }
}

static void read_settings(sc_playing *play) {
    sc_error error;
    sc_warnings *warnings = sc_world_warnings(play->run.session.world);
    play->settings_path = sc_user_file(play->game, NULL, "settings.json", &error);
    if (!play->settings_path ||
        !sc_read_settings(play->settings_path, &play->settings, &play->run.map, warnings, &error)) {
        give_up(play, &play->settings_path, &error, "settings will not be kept");
    }
    apply_settings(play);
}

static void read_progress(sc_playing *play) {
    sc_error error;
    sc_world *world = play->run.session.world;
    play->progress_path = sc_user_file(play->game, play->options.file, "progress.json", &error);
    if (!play->progress_path || !sc_read_progress(world, play->progress_path, &error)) {
        give_up(play, &play->progress_path, &error, "progress will not be kept");
    }
    play->written_progress = sc_progress_hash(world);
}

void sc_read_user_files(sc_playing *play) {
    if (!sc_is_interactive(play)) return; // a script must give the same on any machine
    read_settings(play);
    read_progress(play);
}

void sc_keep_progress(sc_playing *play) {
    const sc_world *world = play->run.session.world;
    if (!play->progress_path || sc_progress_hash(world) == play->written_progress) return;
    play->written_progress = sc_progress_hash(world);
    sc_error error;
    if (!sc_write_progress(world, play->progress_path, &error))
        warn(play, &error, "the progress is not saved");
}
