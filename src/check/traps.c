// Finds traps: cells from which no attempt led back to the spawn or on to an exit. Adjoining cells are one
// trap.
#include "base/text.h"
#include "check/stages.h"

typedef struct region {
    uint32_t leader; // of a union-find forest; the rest is kept in the roots
    uint32_t size;
    bool excused; // the region is intended, reported already, or not tried well enough to tell
} region;

static region *region_of(region *regions, uint32_t cell) {
    while (regions[cell].leader != cell) cell = regions[cell].leader = regions[regions[cell].leader].leader;
    return &regions[cell];
}

static region *find_regions(const sc_check_archive *archive) {
    const sc_check_cell *cells = archive->cells.items;
    region *regions = SC_NEW(region, archive->cells.count);
    for (uint32_t i = 0; i < archive->cells.count; i++) regions[i].leader = i;
    SC_ITEMS(edge, archive->edges) {
        if (cells[edge->from].safe || cells[edge->to].safe) continue;
        uint32_t leader = region_of(regions, edge->from)->leader;
        region_of(regions, edge->to)->leader = leader;
    }
    for (uint32_t i = 0; i < archive->cells.count; i++) {
        region *whole = region_of(regions, i);
        whole->size++;
        whole->excused |= cells[i].safe || cells[i].intended || cells[i].escape_visits < SC_ESCAPE_VISITS;
    }
    return regions;
}

// A player who is dying there, or is carried off, is not trapped.
static bool stays_trapped(const sc_check_context *check, const sc_bot_inputs *script) {
    sc_check_replay replay = sc_check_replay_script(check, script, NULL);
    if (replay.later.ending != SC_BOT_AT_REST || replay.later.health < replay.at_end.health) return false;
    uint32_t cell = sc_archive_cell_at(check->archive, replay.later.feet, replay.later.platform);
    return cell != SC_ABSENT && !check->archive->cells.items[cell].safe;
}

void sc_report_traps(const sc_check_context *check) {
    sc_check_archive *archive = check->archive;
    sc_arena *texts = &check->report->texts;
    sc_archive_find_safe_cells(archive);
    region *regions = find_regions(archive);
    SC_ITEMS(node, archive->nodes) {
        region *whole = region_of(regions, node->cell);
        if (whole->excused) continue;
        sc_bot_inputs script = sc_archive_script_to(archive, node->segment);
        if (!stays_trapped(check, &script)) {
            SC_RELEASE(script);
            continue;
        }
        whole->excused = true;
        const sc_check_cell *cell = &archive->cells.items[node->cell];
        const char *ground = sc_arena_text(texts, sc_name_of(check->world, cell->ground));
        const char *message = sc_arena_format(
            texts, "from about %u m² here, the bots found no way back to the spawn or on to an exit",
            whole->size);
        SC_PUSH(check->report->findings, (sc_finding){"trap", ground, message, cell->feet, script});
    }
    free(regions);
}
