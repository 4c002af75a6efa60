// Leaks: tries that fell out of the world. Those whose brinks adjoin went through the same gap.
#include "base/sort.h"
#include "base/text.h"
#include "check/stages.h"

enum { GAP_SQUARES = 2 }; // how far apart two brinks of one gap can be

// Marks all that are joined to the first, and returns the box around them.
static sc_bounds gather_gap(const sc_archive *archive, uint32_t first, bool *gathered) {
    sc_bounds gap = SC_NO_BOUNDS;
    SC_ARRAY(uint32_t) open = {0};
    SC_PUSH(open, first);
    while (open.count > 0) {
        sc_vec3 brink = archive->tumbles.items[open.items[--open.count]].brink;
        gap = sc_bounds_with(gap, brink);
        for (int32_t north = -GAP_SQUARES; north <= GAP_SQUARES; north++) {
            for (int32_t east = -GAP_SQUARES; east <= GAP_SQUARES; east++) {
                uint32_t next = sc_tumble_near(archive, brink, east, north);
                if (next == SC_ABSENT || gathered[next]) continue;
                gathered[next] = true;
                SC_PUSH(open, next);
            }
        }
    }
    SC_RELEASE(open);
    return gap;
}

static void report_leak(const sc_inquiry *inquiry, uint32_t number, bool *gathered) {
    const sc_tumble *tumble = &inquiry->archive->tumbles.items[number];
    sc_bot_inputs script = sc_script_to(inquiry->archive, tumble->step);
    if (sc_prove(inquiry, &script, NULL).later.ending != SC_FELL) {
        SC_RELEASE(script);
        return;
    }
    sc_vec3 size = sc_scaled(sc_bounds_half_size(gather_gap(inquiry->archive, number, gathered)), 2);
    sc_arena *texts = &inquiry->report->texts;
    const char *ground = sc_arena_text(texts, sc_name_of(inquiry->world, tumble->ground));
    const char *message =
        *ground ? sc_arena_format(texts, "the player can fall out of the world from \"%s\"", ground)
                : "the player can fall out of the world";
    if (inquiry->archive->spots.count == 0) message = "the player falls out of the world from its spawn";
    if (sc_max(size.x, size.y) > 4 * SC_SPOT_WIDTH)
        message = sc_arena_format(texts, "%s, here and along an edge that spans %.0f by %.0f m", message,
                                  size.x, size.y);
    SC_PUSH(inquiry->report->findings, (sc_finding){"leak", ground, message, tumble->brink, script});
}

// The quickest way through each gap stands for it.
void sc_report_leaks(const sc_inquiry *inquiry) {
    const sc_archive *archive = inquiry->archive;
    uint32_t count = archive->tumbles.count;
    uint64_t *order = SC_NEW(uint64_t, 2 * (size_t)count);
    bool *gathered = SC_NEW(bool, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (uint64_t)archive->steps.items[archive->tumbles.items[i].step].tick << 32 | i;
    sc_sort_words(order, count, order + count);
    for (uint32_t i = 0; i < count; i++) {
        if (!gathered[(uint32_t)order[i]]) report_leak(inquiry, (uint32_t)order[i], gathered);
    }
    free(order);
    free(gathered);
}
