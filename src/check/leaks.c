// Finds leaks: gaps through which a bot fell out of the world. Falls from adjoining ledges are one leak.
#include "base/sort.h"
#include "base/text.h"
#include "check/stages.h"

enum { GAP_SQUARES = 2 }; // grid squares by which two ledges of one gap can be apart

// Marks every fall that is joined to `first`, and returns the AABB of their ledges.
static sc_bounds gather_gap(const sc_check_archive *archive, uint32_t first, bool *gathered) {
    sc_bounds gap = SC_NO_BOUNDS;
    SC_ARRAY(uint32_t) open = {0};
    SC_PUSH(open, first);
    while (open.count > 0) {
        sc_vec3 ledge = archive->falls.items[open.items[--open.count]].ledge;
        gap = sc_bounds_with(gap, ledge);
        for (int32_t north = -GAP_SQUARES; north <= GAP_SQUARES; north++) {
            for (int32_t east = -GAP_SQUARES; east <= GAP_SQUARES; east++) {
                uint32_t next = sc_archive_fall_near(archive, ledge, east, north);
                if (next == SC_ABSENT || gathered[next]) continue;
                gathered[next] = true;
                SC_PUSH(open, next);
            }
        }
    }
    SC_RELEASE(open);
    return gap;
}

static void report_leak(const sc_check_context *check, uint32_t number, bool *gathered) {
    const sc_check_fall *fall = &check->archive->falls.items[number];
    sc_bot_inputs script = sc_archive_script_to(check->archive, fall->segment);
    if (sc_check_replay_script(check, &script, NULL).later.ending != SC_BOT_FELL) {
        SC_RELEASE(script);
        return;
    }
    sc_vec3 size = sc_scaled(sc_bounds_half_size(gather_gap(check->archive, number, gathered)), 2);
    sc_arena *texts = &check->report->texts;
    const char *ground = sc_arena_text(texts, sc_name_of(check->world, fall->ground));
    const char *message =
        *ground ? sc_arena_format(texts, "the player can fall out of the world from \"%s\"", ground)
                : "the player can fall out of the world";
    if (check->archive->cells.count == 0) message = "the player falls out of the world from its spawn";
    if (sc_max(size.x, size.y) > 4 * SC_CHECK_CELL_WIDTH)
        message = sc_arena_format(texts, "%s, here and along an edge that spans %.0f by %.0f m", message,
                                  size.x, size.y);
    SC_PUSH(check->report->findings, (sc_finding){"leak", ground, message, fall->ledge, script});
}

// The quickest way through each gap stands for it.
void sc_report_leaks(const sc_check_context *check) {
    const sc_check_archive *archive = check->archive;
    uint32_t count = archive->falls.count;
    uint64_t *order = SC_NEW(uint64_t, 2 * (size_t)count);
    bool *gathered = SC_NEW(bool, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (uint64_t)archive->segments.items[archive->falls.items[i].segment].tick << 32 | i;
    sc_sort_words(order, count, order + count);
    for (uint32_t i = 0; i < count; i++) {
        if (!gathered[(uint32_t)order[i]]) report_leak(check, (uint32_t)order[i], gathered);
    }
    free(order);
    free(gathered);
}
