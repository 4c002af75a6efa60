// The `check` command: bots play the level, and report its faults.
#include "check/check.h"

#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "app/input/action_map.h"
#include "app/session/session.h"
#include "base/file.h"
#include "base/text.h"
#include "base/thread_pool.h"
#include "nav/nav.h"
#include "platform/system.h"

#include <scoria/level.h>
#include <scoria/physics.h>

#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

enum { USUAL_MOST_THREADS = 8 }; // each needs a world of its own

#define USUAL_SECONDS 50.0 // so that with loading and the report, a check takes under a minute
#define REDRAW_SECONDS 0.1 // between reports of progress on a terminal
#define LOG_SECONDS 5.0    // and anywhere else

static const char UNPLAYED[] =
    "Only properties and wires were checked. Player 1 is not a character, so no bot "
    "looked for leaks, traps, unreachable goals or a solution.";

// ---- Scripts

// Writes a line of an input script, leaving out what has not changed since the line `before`, if any.
static void write_line(sc_bytes *out, const sc_bot_buttons *buttons, const sc_bot_input *line,
                       const sc_bot_input *before) {
    sc_bytes_print(out, "{\"tick\": %u", line->tick);
    if (line->resumes)
        sc_json_raw(out, ", \"events\": [{\"type\": \"flow_request\", \"request\": \"resume\"}]");
    if (line->answers) {
        sc_json_raw(out, ", \"events\": [{\"type\": \"answer\", \"player\": 1");
        if (line->choice.generation) sc_bytes_print(out, ", \"choice\": \"#%u\"", line->choice.index);
        sc_json_raw(out, "}]");
    }
    if (!before || line->yaw != before->yaw) {
        sc_json_key(out, "yaw");
        sc_json_float(out, line->yaw);
    }
    if (!before || line->pitch != before->pitch) {
        sc_json_key(out, "pitch");
        sc_json_float(out, line->pitch);
    }
    if (!before || line->move.x != before->move.x || line->move.y != before->move.y) {
        sc_json_key(out, "move");
        sc_json_floats(out, (float[]){line->move.x, line->move.y}, 2);
    }
    SC_BITS(button, line->buttons ^ (before ? before->buttons : 0)) {
        sc_json_key(out, buttons->names[button]);
        sc_json_raw(out, line->buttons >> button & 1 ? "true" : "false");
    }
    sc_json_raw(out, "}");
}

static void write_script(sc_bytes *out, const sc_bot_buttons *buttons, const sc_bot_inputs *script,
                         const char *separator) {
    for (uint32_t i = 0; i < script->count; i++) {
        if (i > 0) sc_json_raw(out, separator);
        write_line(out, buttons, &script->items[i], i > 0 ? &script->items[i - 1] : NULL);
    }
}

static bool save_script(const sc_bot_buttons *buttons, const sc_bot_inputs *script, char *path,
                        sc_error *error) {
    sc_bytes text = {0};
    write_script(&text, buttons, script, "\n");
    sc_json_raw(&text, "\n");
    bool saved = !script->count || sc_file_write(path, text.items, text.count, error);
    SC_RELEASE(text);
    free(path);
    return saved;
}

static bool save_scripts(const sc_report *report, const char *folder, sc_error *error) {
    bool saved =
        sc_folder_create(folder, error) &&
        save_script(&report->buttons, &report->solution, sc_format("%s/solution.jsonl", folder), error);
    for (uint32_t i = 0; saved && i < report->findings.count; i++)
        saved = save_script(&report->buttons, &report->findings.items[i].script,
                            sc_format("%s/%u.jsonl", folder, i + 1), error);
    return saved;
}

// ---- The report

static void write_script_member(sc_bytes *out, const char *key, const sc_bot_buttons *buttons,
                                const sc_bot_inputs *script) {
    if (!script->count) return;
    sc_json_key(out, key);
    sc_json_raw(out, "[");
    write_script(out, buttons, script, ", ");
    sc_json_raw(out, "]");
}

static void write_finding(sc_bytes *out, const sc_bot_buttons *buttons, const sc_finding *finding) {
    sc_bytes_print(out, "{\"kind\": \"%s\"", finding->kind);
    sc_json_key(out, "object");
    sc_json_text(out, finding->object);
    sc_json_key(out, "position");
    sc_json_vec3(out, finding->position);
    sc_json_key(out, "message");
    sc_json_text(out, finding->message);
    write_script_member(out, "input", buttons, &finding->script);
    sc_json_raw(out, "}");
}

static void print_json(const sc_report *report) {
    sc_bytes out = {0};
    sc_json_raw(&out, "{\"findings\": [");
    SC_ITEMS(finding, report->findings) {
        sc_json_item(&out);
        write_finding(&out, &report->buttons, finding);
    }
    sc_json_raw(&out, "]");
    write_script_member(&out, "solution", &report->buttons, &report->solution);
    if (report->is_unplayed) {
        sc_json_key(&out, "not_tried");
        sc_json_text(&out, UNPLAYED);
    }
    const sc_coverage *covered = &report->coverage;
    sc_bytes_print(&out,
                   ", \"coverage\": {\"ticks\": %" PRIu64
                   ", \"spots\": %u, \"spots_tried\": %u, \"situations\": %u, "
                   "\"goals\": %u, \"goals_reached\": %u, \"out_of_budget\": %s}}\n",
                   covered->ticks, covered->spots, covered->spots_tried, covered->situations, covered->goals,
                   covered->goals_reached, covered->out_of_budget ? "true" : "false");
    fwrite(out.items, 1, out.count, stdout);
    SC_RELEASE(out);
}

static void print_text(const sc_report *report, const sc_options *options) {
    bool has_scripts = report->solution.count > 0;
    for (uint32_t i = 0; i < report->findings.count; i++) {
        const sc_finding *finding = &report->findings.items[i];
        sc_vec3 at = finding->position;
        printf("%u. %s at %.1f, %.1f, %.1f: %s\n", i + 1, finding->kind, at.x, at.y, at.z, finding->message);
        has_scripts |= finding->script.count > 0;
    }
    if (report->is_unplayed) {
        printf("%s%s\n", report->findings.count ? "" : "No fault was found. ", UNPLAYED);
        return;
    }
    if (!report->findings.count) puts("The bots found no fault, which does not prove that there is none.");
    if (report->solution.count)
        printf("Solved, in %.1f s of play.\n", (float)SC_LAST(report->solution).tick * SC_TICK);

    const sc_coverage *covered = &report->coverage;
    printf("In %" PRIu64 " ticks they stood on about %u m², and went on from %u of those.\n", covered->ticks,
           covered->spots, covered->spots_tried);
    if (covered->goals)
        printf("They reached %u of %u items, sockets and exits.\n", covered->goals_reached, covered->goals);
    if (covered->out_of_budget)
        printf("They stopped with more to try. For a longer check, give --budget more than %" PRIu64
               " ticks.\n",
               covered->ticks);
    if (has_scripts && !options->out) puts("--out FOLDER writes the scripts, for `play --input`.");
}

// ---- Progress, and stopping early

typedef struct pacing {
    double start, shown_at; // by sc_clock
    bool is_timed, is_on_a_terminal;
} pacing;

static _Atomic bool is_interrupted;

// A second Ctrl+C ends the program at once.
static void note_interrupt(int number) {
    is_interrupted = true;
    signal(number, SIG_DFL);
}

static bool must_stop(void *context) {
    const pacing *pace = context;
    return is_interrupted || (pace->is_timed && sc_clock() - pace->start > USUAL_SECONDS);
}

static void show_progress(void *context, const sc_coverage *covered) {
    pacing *pace = context;
    double now = sc_clock(), spent = (double)covered->ticks / (double)covered->budget;
    if (now - pace->shown_at < (pace->is_on_a_terminal ? REDRAW_SECONDS : LOG_SECONDS)) return;
    pace->shown_at = now;
    if (pace->is_timed) spent = SC_MAX(spent, (now - pace->start) / USUAL_SECONDS);
    fprintf(stderr, "%s%u of %u m² tried, %u of %u goals, %.0f%% of the budget%s",
            pace->is_on_a_terminal ? "\r" : "", covered->spots_tried, covered->spots, covered->goals_reached,
            covered->goals, 100 * SC_MIN(spent, 1), pace->is_on_a_terminal ? "\033[K" : "\n");
}

// ---- The command

static sc_report check(sc_session *session, const sc_action_map *map, const sc_options *options) {
    sc_world *worlds[SC_MOST_THREADS] = {session->world};
    pacing pace = {sc_clock(), sc_clock(), .is_timed = !options->budget,
                   .is_on_a_terminal = isatty(STDERR_FILENO)};
    const sc_check_desc desc = {
        .worlds = worlds,
        .world_count = options->threads ? options->threads : SC_MIN(sc_core_count(), USUAL_MOST_THREADS),
        .actions = (const char *const *)map->actions.items + SC_FIRST_CONTROL,
        .action_count = map->actions.count - SC_FIRST_CONTROL,
        .budget = options->budget,
        .seed = options->seed,
        .progress = show_progress,
        .must_stop = must_stop,
        .context = &pace,
    };
    for (uint32_t i = 1; i < desc.world_count; i++) worlds[i] = sc_session_new_world(session);
    is_interrupted = false;
    void (*former_handler)(int) = signal(SIGINT, note_interrupt);
    sc_report report = sc_check_level(&desc);
    signal(SIGINT, former_handler);
    for (uint32_t i = 1; i < desc.world_count; i++) sc_world_destroy(worlds[i]);
    if (pace.is_on_a_terminal) fputs("\r\033[K", stderr);
    if (is_interrupted) fputs("Interrupted: the report is of what the bots had found by then.\n", stderr);
    return report;
}

static int check_and_report(sc_session *session, const sc_options *options) {
    sc_error error;
    if (!sc_find_player(session->world, 1).generation) {
        sc_fail(&error, "%s: the bots need a first player that is enabled", session->level);
        return sc_refuse(options, &error);
    }
    if (!sc_check_navmesh_extent(session->world, &error)) {
        sc_fail_in(&error, "%s", session->level);
        return sc_refuse(options, &error);
    }
    SC_ITEMS(warning, *sc_world_warnings(session->world)) {
        bool is_finding = strcmp(warning->kind, "property") == 0 || strcmp(warning->kind, "wiring") == 0;
        if (!is_finding) fprintf(stderr, "warning: %s\n", warning->message);
    }
    sc_action_map map = sc_action_map_create(session->game->bindings);
    sc_report report = check(session, &map, options);
    if (options->json) {
        print_json(&report);
    } else {
        print_text(&report, options);
    }
    int status = report.findings.count ? SC_EXIT_NO : SC_EXIT_YES;
    if (options->out && !save_scripts(&report, options->out, &error)) status = sc_refuse(options, &error);
    if (options->map && !sc_save_map(session->world, &report, options->map, &error))
        status = sc_refuse(options, &error);
    sc_report_release(&report);
    sc_action_map_release(&map);
    return status;
}

static int run(const sc_game *game, const sc_options *options) {
    sc_options alone = *options; // the threads share out the bots, not the work of a tick
    alone.threads = 1;
    sc_error error;
    sc_session session;
    if (!sc_session_init_options(&session, game, &alone, &error)) return sc_refuse(options, &error);
    int status = check_and_report(&session, options);
    sc_session_release(&session);
    return status;
}

const sc_subcommand sc_check_subcommand = {
    "check",
    "Play a level with bots, and report its faults",
    {"[LEVEL]", .optional = SC_OPTIONS("json", "map", "out", "budget", "seed", "spawn", "threads")},
    run};
