// Traps: spots from which no try led back to the spawn or on to an exit. Those that adjoin are one trap.
#include "base/text.h"
#include "check/stages.h"

typedef struct region {
    uint32_t leader; // of a union-find forest; the rest is kept in the roots
    uint32_t size;
    bool excused; // it is intended, reported already, or not tried well enough to tell
} region;

static region *region_of(region *regions, uint32_t spot) {
    while (regions[spot].leader != spot) spot = regions[spot].leader = regions[regions[spot].leader].leader;
    return &regions[spot];
}

static region *find_regions(const sc_archive *archive) {
    const sc_spot *spots = archive->spots.items;
    region *regions = SC_NEW(region, archive->spots.count);
    for (uint32_t i = 0; i < archive->spots.count; i++) regions[i].leader = i;
    SC_ITEMS(passage, archive->passages) {
        if (spots[passage->from].safe || spots[passage->to].safe) continue;
        uint32_t leader = region_of(regions, passage->from)->leader;
        region_of(regions, passage->to)->leader = leader;
    }
    for (uint32_t i = 0; i < archive->spots.count; i++) {
        region *whole = region_of(regions, i);
        whole->size++;
        whole->excused |= spots[i].safe || spots[i].intended || spots[i].escape_visits < SC_ESCAPE_VISITS;
    }
    return regions;
}

// A player who is dying there, or is carried off, is not trapped.
static bool stays_trapped(const sc_inquiry *inquiry, const sc_bot_inputs *script) {
    sc_proof proof = sc_prove(inquiry, script, NULL);
    if (proof.later.ending != SC_AT_REST || proof.later.health < proof.at_end.health) return false;
    uint32_t spot = sc_spot_at(inquiry->archive, proof.later.feet, proof.later.vehicle);
    return spot != SC_ABSENT && !inquiry->archive->spots.items[spot].safe;
}

void sc_report_traps(const sc_inquiry *inquiry) {
    sc_archive *archive = inquiry->archive;
    sc_arena *texts = &inquiry->report->texts;
    sc_find_safe_spots(archive);
    region *regions = find_regions(archive);
    SC_ITEMS(place, archive->places) {
        region *whole = region_of(regions, place->spot);
        if (whole->excused) continue;
        sc_bot_inputs script = sc_script_to(archive, place->step);
        if (!stays_trapped(inquiry, &script)) {
            SC_RELEASE(script);
            continue;
        }
        whole->excused = true;
        const sc_spot *spot = &archive->spots.items[place->spot];
        const char *ground = sc_arena_text(texts, sc_name_of(inquiry->world, spot->ground));
        const char *message = sc_arena_format(
            texts, "from about %u m² here, the bots found no way back to the spawn or on to an exit",
            whole->size);
        SC_PUSH(inquiry->report->findings, (sc_finding){"trap", ground, message, spot->feet, script});
    }
    free(regions);
}
