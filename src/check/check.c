// The level checker's driver: runs the stages of a check, and verifies findings by replaying their scripts.
#include "check/stages.h"
#include "level/intended.h"

#include <scoria/level.h>
#include <scoria/physics.h>

enum { AFTERMATH = 5 * SC_TICKS_PER_SECOND };

sc_check_replay sc_check_replay_script(const sc_check_context *check, const sc_bot_inputs *script,
                                       sc_bot_trail *trail) {
    sc_bot bot = sc_bot_for(check->world, &check->archive->objectives, &(sc_objective_flags){0});
    bot.trail = trail;
    sc_bot_play_script(&bot, script);
    sc_bot_settle(&bot);
    sc_check_replay replay = {.at_end = bot.outcome};

    if (bot.outcome.ending == SC_BOT_AT_REST) bot.outcome.ending = SC_BOT_UNDER_WAY;
    sc_bot_wait(&bot, AFTERMATH);
    sc_bot_settle(&bot);
    replay.later = bot.outcome;
    SC_RELEASE(bot.inputs);
    sc_snapshot_restore(check->archive->start, check->world);
    return replay;
}

static void report_warnings(sc_report *report, sc_world *world, const char *kind) {
    SC_ITEMS(warning, *sc_world_warnings(world)) {
        if (strcmp(warning->kind, kind) != 0) continue;
        sc_finding finding = {
            .kind = kind,
            .object = sc_arena_text(&report->texts, warning->object),
            .message = sc_arena_text(&report->texts, warning->message),
        };
        if (*finding.object) finding.position = sc_objective_center(world, sc_find(world, finding.object));
        SC_PUSH(report->findings, finding);
    }
}

static void report_solution(const sc_check_context *check) {
    sc_report *report = check->report;
    if (check->archive->solution == SC_ABSENT) return;
    report->solution = sc_archive_script_to(check->archive, check->archive->solution);
    if (sc_check_replay_script(check, &report->solution, &report->solution_trail).at_end.ending !=
        SC_BOT_FINISHED)
        report->solution.count = report->solution_trail.count = 0;
}

sc_report sc_check_level(const sc_check_desc *desc) {
    sc_world *world = desc->worlds[0];
    sc_report report = {0};
    report_warnings(&report, world, "property");
    report_warnings(&report, world, "wiring");
    const sc_entity player = sc_find_player(world, 1);
    report.is_unplayed = !sc_has(world, player, sc_character);
    if (report.is_unplayed) {
        SC_PUSH(report.stood, sc_pose_of(world, player).position);
        return report;
    }

    sc_check_archive archive = sc_archive_for(desc);
    sc_check_explore(&archive, desc);
    sc_snapshot_restore(archive.start, world);
    report.buttons = archive.objectives.buttons;
    report.coverage = archive.coverage;
    SC_ITEMS(cell, archive.cells) SC_PUSH(report.stood, cell->feet);

    const sc_check_context check = {&archive, world, &report};
    report_solution(&check);
    sc_report_unreached(&check);
    if (!sc_is_intended(world, SC_WORLD_ENTITY)) {
        sc_report_leaks(&check);
        sc_report_traps(&check);
    }
    sc_archive_release(&archive);
    return report;
}

void sc_report_release(sc_report *report) {
    SC_ITEMS(finding, report->findings) SC_RELEASE(finding->script);
    SC_RELEASE(report->findings);
    SC_RELEASE(report->solution);
    SC_RELEASE(report->solution_trail);
    SC_RELEASE(report->stood);
    sc_arena_release(&report->texts);
}
