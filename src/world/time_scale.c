#include "world/time_scale.h"

SC_TYPE(sc_slowdown, "A spell of slow motion, or a hit-stop", //
        SC_FIELD(scale, "How fast time passes"), SC_FIELD(ticks_left, "Until it ends"));

SC_TYPE(sc_time_state, "How fast time passes", //
        SC_FIELD(scale, "Until it is changed", .initial = {1}),
        SC_FIELD_LIST(slowdowns, sc_slowdown, "Those that end by themselves", .record = &sc_slowdown_type),
        SC_FIELD(skipped_ticks, "How many ticks have run no system"),
        SC_FIELD(skipping, "The last tick was one of them"),
        SC_FIELD(lead_before, "Ticks by which the systems were ahead of scaled time, as the last tick began"),
        SC_FIELD(lead, "The same as it ended"));

static const float SLOWEST = 0.01f;  // of a lasting scale: at 0, no system would ever run to change it again
static const float ROUNDING = 1e-4f; // ticks: three thirds must make one tick, and not a little more

static const sc_time_state *time_of(const sc_world *world) {
    return sc_read(world, SC_WORLD_ENTITY, sc_time_state);
}

static float checked_scale(sc_world *world, const char *call, float scale, float least) {
    float kept = sc_is_finite(scale) ? sc_clamp(scale, least, 1) : 1;
    if (!(sc_abs(kept - scale) <= ROUNDING)) {
        sc_warn(sc_world_warnings(world), "time", "", "%s takes a scale from %g to 1, so %g counts as %g",
                call, least, scale, kept);
    }
    return kept;
}

void sc_set_time_scale(sc_world *world, float scale) {
    if (scale == 1 && !time_of(world)) return;
    sc_singleton(world, sc_time_state)->scale = checked_scale(world, "sc_set_time_scale", scale, SLOWEST);
}

void sc_slow_time(sc_world *world, float scale, float seconds) {
    const sc_slowdown added = {checked_scale(world, "sc_slow_time", scale, 0), sc_ticks_in(seconds)};
    if (added.ticks_left == 0) return;
    sc_list *list = &sc_singleton(world, sc_time_state)->slowdowns;
    sc_slowdown *slowdowns = sc_list_get(world, *list, sc_slowdown);
    for (uint32_t i = 0; i < list->count; i++) {
        if (slowdowns[i].scale != added.scale) continue;
        if (slowdowns[i].ticks_left < added.ticks_left) slowdowns[i] = added;
        return;
    }
    *sc_list_push(world, list, sc_slowdown) = added;
}

static float least_scale(const sc_world *world, bool with_hit_stops) {
    const sc_time_state *time = time_of(world);
    if (!time) return 1;
    float scale = sc_clamp(time->scale, SLOWEST, 1);
    const sc_slowdown *slowdowns = sc_list_read(world, time->slowdowns, sc_slowdown);
    for (uint32_t i = 0; i < time->slowdowns.count; i++) {
        if (with_hit_stops || slowdowns[i].scale > 0) scale = sc_clamp(slowdowns[i].scale, 0, scale);
    }
    return scale;
}

float sc_time_scale(const sc_world *world) { return least_scale(world, true); }
float sc_slow_motion_scale(const sc_world *world) { return least_scale(world, false); }

static void count_down_slowdowns(const sc_world *world, sc_list *list) {
    sc_slowdown *slowdowns = sc_list_get(world, *list, sc_slowdown);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (slowdowns[i].ticks_left-- > 1) slowdowns[kept++] = slowdowns[i];
    }
    list->count = kept;
}

bool sc_advance_time(sc_world *world, bool paused) {
    sc_time_state *time = sc_get(world, SC_WORLD_ENTITY, sc_time_state);
    if (!time) return true;
    float scale = paused ? 1 : sc_time_scale(world);
    if (!paused) count_down_slowdowns(world, &time->slowdowns);

    time->skipping = scale < 1 && time->lead - scale >= -ROUNDING * scale;
    time->skipped_ticks += time->skipping;
    time->lead_before = time->skipping ? time->lead : time->lead + 1;
    time->lead = scale < 1 ? sc_clamp(time->lead_before - scale, 0, 1) : 0;
    return !time->skipping;
}

bool sc_tick_was_skipped(const sc_world *world) {
    const sc_time_state *time = time_of(world);
    return time && time->skipping;
}

uint32_t sc_scaled_now(const sc_world *world) {
    const sc_time_state *time = time_of(world);
    return sc_now(world) - (time ? time->skipped_ticks : 0);
}

float sc_scaled_fraction(const sc_world *world, float fraction) {
    const sc_time_state *time = time_of(world);
    return time ? 1 - sc_lerp(time->lead_before, time->lead, fraction) : fraction;
}
