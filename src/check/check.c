// Runs the stages of a check, and proves what they claim.
#include "check/marks.h"
#include "check/stages.h"

enum { AFTERMATH = 5 * SC_TICKS_PER_SECOND };

sc_proof sc_prove(const sc_inquiry *inquiry, const sc_bot_inputs *script, sc_trail *trail) {
    sc_pilot pilot = sc_pilot_for(inquiry->world, &inquiry->archive->things, &(sc_facts){0});
    pilot.trail = trail;
    sc_pilot_follow(&pilot, script);
    sc_pilot_settle(&pilot);
    sc_proof proof = {.at_end = pilot.outcome};

    if (pilot.outcome.ending == SC_AT_REST) pilot.outcome.ending = SC_UNDER_WAY;
    sc_pilot_wait(&pilot, AFTERMATH);
    sc_pilot_settle(&pilot);
    proof.later = pilot.outcome;
    SC_RELEASE(pilot.inputs);
    sc_snapshot_restore(inquiry->archive->start, inquiry->world);
    return proof;
}

static void report_warnings(sc_report *report, sc_world *world, const char *kind) {
    SC_ITEMS(warning, *sc_world_warnings(world)) {
        if (strcmp(warning->kind, kind) != 0) continue;
        sc_finding finding = {
            .kind = kind,
            .object = sc_arena_text(&report->texts, warning->object),
            .message = sc_arena_text(&report->texts, warning->message),
        };
        if (*finding.object) finding.position = sc_center_of(world, sc_find(world, finding.object));
        SC_PUSH(report->findings, finding);
    }
}

static void report_solution(const sc_inquiry *inquiry) {
    sc_report *report = inquiry->report;
    if (inquiry->archive->solution == SC_ABSENT) return;
    report->solution = sc_script_to(inquiry->archive, inquiry->archive->solution);
    if (sc_prove(inquiry, &report->solution, &report->solution_trail).at_end.ending != SC_FINISHED)
        report->solution.count = report->solution_trail.count = 0;
}

sc_report sc_check_level(const sc_check_desc *desc) {
    sc_world *world = desc->worlds[0];
    sc_report report = {0};
    report_warnings(&report, world, "property");
    report_warnings(&report, world, "wiring");

    sc_archive archive = sc_archive_for(desc);
    sc_explore(&archive, desc);
    sc_snapshot_restore(archive.start, world);
    report.buttons = archive.things.buttons;
    report.coverage = archive.coverage;
    SC_ITEMS(spot, archive.spots) SC_PUSH(report.stood, spot->feet);

    const sc_inquiry inquiry = {&archive, world, &report};
    report_solution(&inquiry);
    sc_report_unreached(&inquiry);
    if (!sc_is_intended(world, SC_WORLD_ENTITY)) {
        sc_report_leaks(&inquiry);
        sc_report_traps(&inquiry);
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
