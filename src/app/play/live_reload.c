// Live reload: of the level and its assets, and with --resume of the program itself.
#include "app/play/play.h"
#include "app/user/user_files.h"
#include "base/file.h"
#include "platform/system.h"

// ---- The level

void sc_watch_level(sc_playing *play) {
    sc_watcher *watcher = &play->level_watcher, fresh = {0};
    SC_ITEMS(path, play->run.session.import.paths) sc_watch(&fresh, *path);
    sc_watcher_take_over(&fresh, watcher);
    *watcher = fresh;
}

static void reload(sc_playing *play) {
    sc_error error;
    if (sc_playthrough_reload(&play->run, &error)) {
        fprintf(stderr, "Reloaded %s\n", play->run.session.level);
        sc_show_new_level(play);
        return;
    }
    sc_report_problem(play, &error);
    char *folder =
        sc_path_beside(play->run.session.level, "."); // a file that is still missing may mend the level
    sc_watch(&play->level_watcher, folder);
    free(folder);
}

// ---- The program

static bool resume(sc_playing *play) {
    sc_options given = play->options;
    play->options.load = play->resume_path;
    play->options.spawn.given = false;
    sc_error error;
    if (sc_playthrough_open(&play->run, play->game, &play->options, &error)) return true;
    fprintf(stderr, "warning: starting afresh, because: %s\n", error.message);
    play->options = given;
    return false;
}

bool sc_open_or_resume(sc_playing *play, sc_error *error) {
    if (play->options.resume) {
        play->program = sc_program_path();
        if (!sc_make_replaceable(play->program, error)) return false;
        sc_watch(&play->program_watcher, play->program);
        play->resume_path = sc_user_file(play->game, play->options.file, "resume.save", error);
        if (!play->resume_path) return false;
        if (sc_file_stamp(play->resume_path) && resume(play)) return true;
    }
    return sc_playthrough_open(&play->run, play->game, &play->options, error);
}

static void become_new_program(sc_playing *play) {
    if (!sc_file_stamp(play->program)) return; // a link has begun, or has failed
    sc_error error;
    if (sc_folder_create_for(play->resume_path, &error) &&
        sc_save_session(&play->run.session, play->resume_path, &error)) {
        fflush(NULL);
        sc_exec(play->program, play->options.arguments, &error);
    }
    sc_report_problem(play, &error);
}

// The second look is taken in the same frame, so that slow frames do not put the reload off.
static bool has_changed(sc_watcher *watcher) {
    if (sc_watcher_poll(watcher, sc_clock())) return true;
    if (!watcher->stirring) return false;
    sc_sleep_until(watcher->next_look);
    return sc_watcher_poll(watcher, sc_clock());
}

void sc_follow_changes(sc_playing *play) {
    if (play->run.net) return; // the others would not have the new level
    if (has_changed(&play->level_watcher)) reload(play);
    if (sc_watcher_poll(&play->program_watcher, sc_clock())) become_new_program(play);
}
