// Runs a session with its input script, save file and recording, for `sim` and `play`.
#include "app/session/playthrough.h"

#include "app/cli/commands.h"
#include "app/session/game_files.h"
#include "app/session/online.h"
#include "base/file.h"
#include "base/limits.h"

// ---- Opening

static bool is_same_file(const char *a, const char *b) {
    if (!a || !b) return false;
    char *full_a = sc_full_path_in_folder(a), *full_b = sc_full_path_in_folder(b);
    bool is_same = strcmp(full_a, full_b) == 0 || (sc_file_stamp(a) && sc_file_stamp(a) == sc_file_stamp(b));
    free(full_a);
    free(full_b);
    return is_same;
}

// A text or a picture may be a level that play has yet to reach, unless it is an earlier save or recording.
static bool may_be_a_sketch(const char *path) {
    if (!sc_path_has_extension(path, ".txt") && !sc_path_has_extension(path, ".png")) return false;
    sc_bytes file = {0};
    bool is_foreign = sc_file_read(path, SC_LARGEST_FILE, &file, &(sc_error){0}) && file.count > 0 &&
                      strncmp((const char *)file.items, "ScoriaSv", 8) != 0 &&
                      strncmp((const char *)file.items, "ScoriaRc", 8) != 0;
    SC_RELEASE(file);
    return is_foreign;
}

// Refuses an output file that would overwrite a level or another file of the command line.
static bool check_outputs(const sc_options *options, sc_error *error) {
    const char *files[] = {options->save,  options->record, options->screenshot,
                           options->stats, options->file,   options->input};
    enum { OUTPUTS = 4 };
    for (size_t i = 0; i < OUTPUTS; i++) {
        if (!files[i]) continue;
        if (sc_path_has_extension(files[i], ".glb") || sc_path_has_extension(files[i], ".gltf") ||
            sc_path_has_extension(files[i], ".blend")) {
            return sc_fail(error, "%s is the name of a level, and would be overwritten", files[i]);
        }
        bool clashes = files[i] != options->save && is_same_file(files[i], options->load);
        for (size_t j = i + 1; j < SC_COUNT(files); j++) clashes |= is_same_file(files[i], files[j]);
        if (clashes) return sc_fail(error, "%s is named twice, and would be overwritten", files[i]);
        if ((files[i] == options->save || files[i] == options->record) && may_be_a_sketch(files[i]))
            return sc_fail(error, "%s may be a level, and would be overwritten", files[i]);
        if (!sc_file_check_writable(files[i], error)) return false;
    }
    return true;
}

// Refuses an output file that would overwrite anything that the session has read.
static bool check_sources(const sc_playthrough *run, sc_error *error) {
    const char *outputs[] = {run->options->save, run->options->record, run->options->screenshot,
                             run->options->stats};
    for (size_t i = 0; i < SC_COUNT(outputs); i++) {
        SC_ITEMS(source, run->session.import.paths) {
            if (is_same_file(outputs[i], *source))
                return sc_fail(error, "%s is one of the game's files, and would be overwritten", outputs[i]);
        }
    }
    return true;
}

static bool check_last_tick(const sc_world *world, const sc_options *options, sc_error *error) {
    if (!options->load || !options->ticks || options->ticks >= sc_now(world)) return true;
    return sc_fail(error, "%s was saved after tick %u, so --ticks, the number of the last tick, cannot be %u",
                   options->load, sc_now(world), options->ticks);
}

bool sc_playthrough_open(sc_playthrough *run, const sc_game *game, const sc_options *options,
                         sc_error *error) {
    *run = (sc_playthrough){.options = options, .map = sc_action_map_create(game->bindings)};
    bool opened = check_outputs(options, error) &&
                  sc_session_init_options(&run->session, game, options, error) && check_sources(run, error) &&
                  check_last_tick(run->session.world, options, error);
    if (opened && options->input) {
        run->script = sc_script_read(options->input, run->session.world, &run->map, error);
        opened = run->script != NULL;
    }
    if (!opened) sc_playthrough_close(run);
    return opened;
}

static void drop_recorder(sc_playthrough *run) {
    if (run->recorder) sc_recorder_destroy(run->recorder);
    run->recorder = NULL;
}

void sc_playthrough_close(sc_playthrough *run) {
    sc_net_thread_stop(run->net_thread);
    sc_net_destroy(run->net);
    sc_session_release(&run->own_session);
    sc_arena_release(&run->level_texts);
    sc_sync_test_destroy(run->sync_test);
    drop_recorder(run);
    sc_slots_release(&run->slots);
    sc_script_destroy(run->script);
    sc_action_map_release(&run->map);
    sc_session_release(&run->session);
    *run = (sc_playthrough){0};
}

// ---- Playing

void sc_playthrough_cut(sc_playthrough *run) {
    if (run->sync_test) sc_sync_test_forget(run->sync_test);
    if (!run->recorder) return;
    sc_origin origin = sc_session_origin(&run->session);
    origin.level = sc_session_level_to_store(&run->session, run->options->record);
    sc_recorder_cut(run->recorder, run->session.world, &origin);
    free((char *)origin.level);
}

static bool write_recording(sc_playthrough *run, sc_error *error) {
    return !run->recorder ||
           sc_recorder_write(run->recorder, run->session.world, run->options->record, error);
}

bool sc_playthrough_begin(sc_playthrough *run, sc_error *error) {
    if (run->options->record) run->recorder = sc_recorder_create();
    if (run->options->sync_test) run->sync_test = sc_sync_test_create();
    sc_playthrough_cut(run);
    // The recording is written now, so that an unwritable file does not fail after an hour.
    return write_recording(run, error) && sc_follow_online_options(run, error);
}

// The game goes on whatever becomes of its recording.
static void keep_recording_up(sc_playthrough *run) {
    if (sc_recorder_keep_up(run->recorder, run->options->record, &run->recording_fault)) return;
    sc_warn(sc_world_warnings(run->session.world), "recording", "", "%s; the recording ends here",
            run->recording_fault.message);
    drop_recorder(run);
}

void sc_playthrough_record_tick(sc_playthrough *run) {
    if (run->recorder) {
        sc_recorder_tick(run->recorder, run->session.world);
        keep_recording_up(run);
    } else {
        sc_tick(run->session.world);
    }
}

void sc_playthrough_tick(sc_playthrough *run, sc_tick_input *inputs) {
    sc_world *world = run->session.world;
    if (run->script) sc_script_take_input(run->script, world, inputs);
    if (run->sync_test) sc_sync_test_before(run->sync_test, world, inputs);
    sc_spend_inputs(world, inputs);
    sc_playthrough_record_tick(run);
    sc_print_warnings(world);
    if (run->sync_test) sc_sync_test_after(run->sync_test, world, &run->sync_fault);
}

bool sc_playthrough_is_over(const sc_playthrough *run) {
    if (run->net) return sc_net_is_finished(run->net);
    return *run->sync_fault.message ||
           (run->options->ticks && sc_now(run->session.world) >= run->options->ticks);
}

bool sc_playthrough_next_level(sc_playthrough *run, sc_error *error) {
    bool changed = sc_session_change_level(&run->session, error);
    sc_playthrough_cut(run);
    return changed;
}

bool sc_playthrough_reload(sc_playthrough *run, sc_error *error) {
    sc_session next;
    if (!sc_session_init_again(&next, &run->session, error)) return false;
    if (run->recorder) {
        sc_error unwritten;
        sc_warn(sc_world_warnings(next.world), "recording", "", "the reload has ended the recording: %s",
                write_recording(run, &unwritten) ? run->options->record : unwritten.message);
        drop_recorder(run);
    }
    sc_carry_over_reload(next.world, run->session.world);
    sc_session_release(&run->session);
    run->session = next;
    sc_playthrough_cut(run);
    return true;
}

// ---- Ending

bool sc_save_session(const sc_session *session, const char *path, sc_error *error) {
    sc_origin origin = sc_session_origin(session);
    origin.level = sc_session_level_to_store(session, path);
    bool written = sc_save_write(session->world, &origin, path, error);
    free((char *)origin.level);
    return written;
}

bool sc_playthrough_finish(sc_playthrough *run, sc_error *error) {
    if (run->net) sc_net_settle(run->net);
    *error = run->recording_fault;
    bool recorded = !*error->message && write_recording(run, error);
    return (!run->options->save || sc_save_session(&run->session, run->options->save, error)) && recorded;
}

int sc_playthrough_verdict(const sc_playthrough *run) {
    if (!*run->sync_fault.message) return SC_EXIT_YES;
    sc_refuse(run->options, &run->sync_fault);
    return SC_EXIT_NO;
}
