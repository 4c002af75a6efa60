// The `play` command. A frame takes in the devices' events, runs the ticks that are due, and draws.
#include "app/play/play.h"

#include "app/cli/commands.h"
#include "app/session/session.h"
#include "base/file.h"
#include "base/thread_pool.h"
#include "gameplay/flow/seats.h"
#include "physics/character/character.h"
#include "platform/system.h"
#include "stage/ui/host.h"

#include <scoria/level.h>

enum { MOST_USUAL_THREADS = 8 };

void sc_pause_play(sc_playing *play, bool paused) {
    play->paused = paused;
    play->menu.in_controls = play->menu.waiting = false;
    play->saved_games.page = SC_SLOT_PAGE_NONE;
    play->online_menu.page = SC_ONLINE_PAGE_NONE;
    sc_controls_release(play->controls);
}

void sc_report_problem(sc_playing *play, const sc_error *problem) {
    if (strcmp(play->problem.message, problem->message) != 0) sc_refuse(&play->options, problem);
    play->problem = *problem;
}

void sc_show_new_level(sc_playing *play) {
    play->problem.message[0] = '\0';
    play->requested_seats = 0;
    sc_stage_reset(play->screen.stage, play->run.session.world);
    sc_load_light(play);
    sc_print_warnings(play->run.session.world);
    sc_watch_level(play);
    if (play->debugger) sc_debugger_watch(play->debugger, play->run.session.world);
}

// ---- Devices

static bool is_under_way(const sc_playing *play) {
    return !play->paused && !sc_ui_has_menu(play->screen.stage) &&
           sc_state_of(play->run.session.world) == SC_STATE_PLAYING;
}

// A key that the game or the player has bound belongs to its action.
static bool handle_debug_key(sc_playing *play, sc_input input) {
    if (!play->has_debug_keys || play->run.net || sc_is_bound(&play->run.map, input)) return false;
    sc_debug_outcome outcome = play->debug_tools->press(play->debugger, input);
    if (outcome == SC_DEBUG_STEP) play->steps_wanted++;
    if (outcome == SC_DEBUG_REWOUND) {
        sc_stage_rewind(play->screen.stage);
        sc_playthrough_cut(&play->run);
    }
    return outcome != SC_NOT_A_DEBUG_KEY;
}

// Returns whether the press was the program's own, and so is not the game's.
static bool handle_press(sc_playing *play, sc_input input) {
    if (input == SC_KEY_ESCAPE || input == SC_PAD_START) {
        sc_pause_play(play, !play->paused);
    } else if (input == SC_KEY_F11) {
        play->settings.fullscreen = !play->settings.fullscreen;
        sc_change_settings(play);
    } else if (input != SC_KEY_TAB || !sc_watch_next_player(play)) {
        return handle_debug_key(play, input);
    }
    return true;
}

void sc_handle_event(sc_playing *play, const sc_device_event *event) {
    if (event->kind == SC_DEVICE_QUIT) play->quitting = true;
    if (event->kind == SC_DEVICE_CURSOR) {
        play->cursor = event->point;
        play->has_cursor = true;
    }
    if (sc_menu_takes_event(play, event)) return;
    bool pressed = event->kind == SC_DEVICE_INPUT && event->value == 1;
    if (pressed && handle_press(play, event->input)) return;
    if (!play->paused) sc_controls_handle(play->controls, event);
}

static int32_t mouse_player(const sc_playing *play) {
    return sc_player_at(play,
                        sc_controls_player_of(play->controls, &(sc_device_event){.kind = SC_DEVICE_CURSOR}));
}

static sc_pointing pointing_of(const sc_playing *play, int32_t player) {
    sc_pointing pointing = {0};
    pointing.fixed = !sc_stage_steers_view(play->screen.stage, player, &pointing.yaw);
    if (player == mouse_player(play) && play->has_cursor &&
        !sc_window_pointer_is_locked(play->screen.window)) {
        pointing.pointer = sc_ray_through_pixel(play->screen.stage, play->cursor);
    }
    return pointing;
}

void sc_take_device_input(sc_playing *play, sc_tick_input *inputs) {
    const int32_t count = sc_count_local_players(play);
    sc_controls_set_players(play->controls, count);
    for (int32_t local = 1; local <= count; local++) {
        const int32_t player = sc_player_at(play, local);
        const sc_pointing pointing = pointing_of(play, player);
        sc_player_input *input = sc_input_of(inputs, player);
        input->player = local;
        sc_controls_take_input(play->controls, &pointing, input);
        input->player = player;
    }
    sc_request_seats(play, count, inputs);
    sc_ui_take_input(play->screen.stage, inputs);
}

// ---- A frame

static void change_level(sc_playing *play) {
    sc_error error;
    if (sc_playthrough_next_level(&play->run, &error)) {
        sc_show_new_level(play);
    } else {
        sc_report_problem(play, &error);
    }
}

static void run_tick(sc_playing *play) {
    if (sc_wants_next_level(play->run.session.world)) change_level(play);
    sc_tick_input inputs = {0};
    if (sc_is_interactive(play)) sc_take_device_input(play, &inputs);
    sc_playthrough_tick(&play->run, &inputs);
    sc_stage_tick(play->screen.stage);
    if (play->debugger)
        play->debug_tools->tick(play->debugger, play->has_debug_keys && sc_is_interactive(play));
    if (sc_playthrough_serve_slots(&play->run)) sc_show_new_level(play);
}

// Lets the views follow the mouse and the sticks now, ahead of the next tick. A turntable turns a view as
// input too, so that it is smooth at any frame rate, and a script's yaw keeps its meaning.
static void look_round(sc_playing *play, float seconds) {
    sc_world *world = play->run.session.world;
    const float ridden = is_under_way(play) && !sc_is_paused(world) ? seconds * sc_time_scale(world) : 0;
    const int32_t count = sc_count_local_players(play);
    sc_controls_set_players(play->controls, SC_MAX(count, 1));
    play->view_angles.count = 0;
    for (int32_t local = 1; local <= count; local++) {
        const int32_t player = sc_player_at(play, local);
        if (pointing_of(play, player).fixed) continue;
        sc_controls_add_yaw(play->controls, local,
                            ridden * sc_turn_rate_of_ground(world, sc_find_player(world, player)));
        sc_command last =
            play->run.net ? sc_net_latest_command(play->run.net, player) : sc_command_of(world, player);
        sc_command next = sc_command_turned(last, sc_controls_pending_turn(play->controls, local));
        SC_PUSH(play->view_angles, (sc_view_angles){player, next.yaw, next.pitch});
    }
    bool mouse_turns_view =
        count > 0 && !pointing_of(play, mouse_player(play)).fixed && !sc_ui_frees_pointer(play->screen.stage);
    sc_window_lock_pointer(play->screen.window, is_under_way(play) && mouse_turns_view);
    if (sc_window_pointer_is_locked(play->screen.window)) sc_ui_hide_cursor(play->screen.stage);
}

// Returns false after the last frame.
static bool run_frame(void *context) {
    sc_playing *play = context;
    for (sc_device_event event; sc_screen_poll(&play->screen, &event);) {
        if (sc_is_finger_event(&event)) {
            sc_handle_finger(play, &event);
        } else {
            sc_handle_event(play, &event);
        }
    }
    sc_follow_changes(play);

    bool frozen = play->debugger && sc_debugger_is_frozen(play->debugger);
    play->screen.stays_awake = play->run.net != NULL;
    sc_pace pace = sc_screen_begin_frame(&play->screen, play->paused || frozen ? 0 : 1);
    if (frozen) pace = (sc_pace){.ticks = play->steps_wanted, .fraction = 1, .seconds = pace.seconds};
    play->steps_wanted = 0;
    if (is_under_way(play)) {
        play->age += pace.seconds;
        sc_controls_advance(play->controls, pace.seconds);
    }
    if (play->run.net) {
        pace.fraction = sc_run_online_frame(play);
    } else {
        for (uint32_t i = 0; i < pace.ticks && !sc_playthrough_is_over(&play->run); i++) run_tick(play);
        sc_keep_user_files(play);
    }
    if (sc_is_interactive(play)) look_round(play, pace.seconds);

    bool over = sc_playthrough_is_over(&play->run), had_menu = sc_ui_has_menu(play->screen.stage);
    sc_stage_draw(play->screen.stage,
                  &(sc_frame){
                      .fraction = over ? 1 : pace.fraction,
                      .seconds = pace.seconds,
                      .view_angles = play->view_angles.items,
                      .view_angle_count = play->view_angles.count,
                      .overlay = sc_draw_overlay,
                      .context = play,
                      .light_seconds = sc_screen_light_seconds(&play->screen, &play->options, pace.seconds,
                                                               over || play->quitting),
                  });
    if (sc_is_interactive(play)) sc_rumble_pads(play);
    sc_cache_light(play);
    if (!had_menu && sc_ui_has_menu(play->screen.stage)) sc_controls_release(play->controls);
    sc_print_warnings(play->run.session.world);
    if (sc_gfx_info_of(sc_stage_gfx(play->screen.stage)).lost && !sc_recover_screen(play)) return false;
    sc_tend_saved_games(play);
    sc_tend_online_menu(play);
    return !over && !play->quitting;
}

// ---- The command

static bool start_debugger(sc_playing *play, sc_error *error) {
    play->has_debug_keys = play->game->debug_keys || !sc_is_packed();
    play->debug_tools = sc_debug_tools_of(play->game);
    if (!play->debug_tools) return true;
    play->debugger = play->debug_tools->create(play->options.show, error);
    return play->debugger != NULL;
}

// In a game that others can join, a level's further players are the places for those, and a person starts
// alone. `scoria` itself shows a level as it is.
static bool starts_alone(const sc_playing *play) {
    return play->game->max_players > 1 && sc_is_interactive(play) && sc_now(play->run.session.world) == 0 &&
           strcmp(play->game->title, "Scoria") != 0;
}

static bool start(sc_playing *play, sc_error *error) {
    sc_options *options = &play->options;
    if (options->headless && !options->ticks)
        return sc_fail(error, "--headless needs --ticks N, to know when to stop");
    if (!options->threads) options->threads = SC_MIN(sc_core_count() / 2, MOST_USUAL_THREADS);
    if (!start_debugger(play, error)) return false;
    if (options->save) play->save_stamp = sc_file_stamp(options->save);
    if (!sc_open_or_resume(play, error) || !sc_screen_open(&play->screen, play->game, options, error))
        return false;
    if (starts_alone(play)) sc_vacate_seats(play->run.session.world);
    play->controls = sc_controls_create(&play->run.map);
    sc_host_ui(play);
    sc_hook_into_online(play);
    sc_read_user_files(play);
    options->name = sc_online_name(play);
    sc_show_new_level(play);
    return sc_playthrough_begin(&play->run, error);
}

// If another copy of the game has written the file of --save since this one started, that save stays, and
// this one goes beside it. So does a guest's save of its host's game. Returns the new path or NULL, to be
// freed.
static char *spare_newer_save(sc_playing *play) {
    const char *path = play->options.save;
    const bool is_borrowed = sc_is_borrowed(&play->run);
    if (!path || !sc_file_stamp(path) || (sc_file_stamp(path) == play->save_stamp && !is_borrowed))
        return NULL;
    char *beside = sc_unused_path(path, "other");
    fprintf(stderr, "warning: %s %s, so this game is saved as %s\n", path,
            is_borrowed ? "is not of the host's game" : "was written while this game ran", beside);
    play->options.save = beside;
    return beside;
}

static bool finish(sc_playing *play, sc_error *error) {
    if (play->run.net) sc_net_settle(play->run.net);
    sc_flush_saved_games(play);
    sc_user_store_flush(&play->store, sc_own_session(&play->run)->world);
    if (play->has_failed_online) return sc_fail(error, "%s", play->online_fault.message);
    if (play->resume_path) remove(play->resume_path);
    char *other_save = spare_newer_save(play);
    bool written = sc_playthrough_finish(&play->run, error);
    free(other_save);
    if (!play->screen.stage) return written && sc_fail(error, "%s", play->problem.message);
    return sc_screen_finish(&play->screen, &play->options, error) && written;
}

static void destroy(sc_playing *play) {
    sc_screen_close(&play->screen);
    sc_controls_destroy(play->controls);
    sc_playthrough_close(&play->run);
    sc_debugger_destroy(play->debugger);
    sc_watcher_release(&play->level_watcher);
    sc_watcher_release(&play->program_watcher);
    SC_RELEASE(play->view_angles);
    SC_RELEASE(play->fingers);
    sc_user_store_release(&play->store);
    free(play->program);
    free(play->resume_path);
    free(play);
}

static int run_play(const sc_game *game, const sc_options *options) {
    sc_playing *play = SC_NEW(sc_playing, 1);
    *play = (sc_playing){.game = game, .options = *options, .settings = sc_default_settings()};
    sc_error error;
    bool started = start(play, &error);
    if (started) sc_run_frames(run_frame, play);
    bool finished = started && finish(play, &error);
    int status = finished ? sc_playthrough_verdict(&play->run) : sc_refuse(options, &error);
    destroy(play);
    return status;
}

const sc_subcommand sc_play_subcommand = {
    .name = "play",
    .summary = "Open a window and play, reloading the level whenever it changes",
    .syntax = {"[LEVEL]", .optional = SC_OPTIONS("spawn", "size", "renderer", "input", "ticks", "headless",
                                                 "screenshot", "load", "save", "record", "resume", "show",
                                                 "threads", SC_ONLINE_OPTIONS)},
    .run = run_play,
};
