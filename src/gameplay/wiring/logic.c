// Counters, timers and lifetimes.
#include <scoria/gameplay/logic.h>

#include "gameplay/parts.h"

SC_TYPE(sc_counter, "Takes `add`, and sends `reach` when the count gets to the target", //
        SC_PROP(target, "The count to reach", .initial = {1}),
        SC_PROP(start, "What it counts from, up or down, and what `reset` puts it back to"),
        SC_FIELD(count, "The count now"));
SC_TYPE(sc_reach, "A counter has got to its target", //
        SC_FIELD(entity, "The counter"), SC_FIELD(other, "Who caused it"));
SC_TYPE(sc_short, "A counter has fallen short of its target again", //
        SC_FIELD(entity, "The counter"), SC_FIELD(other, "Who caused it"));

SC_TYPE(sc_timer, "Sends `timeout` after a while. Takes `start`, `stop` and `reset`", //
        SC_PROP(seconds, "How long it runs", .initial = {1}, .range = {0, SC_MOST_SECONDS}),
        SC_PROP(loop, "It starts over each time"),
        SC_PROP(running, "If not, it waits for `start`", .initial = {true}),
        SC_FIELD(elapsed, "Ticks since it started"));
SC_TYPE(sc_timeout, "A timer has run out", SC_FIELD(entity, "The timer"));

SC_TYPE(sc_lifetime, "It is destroyed after a while", //
        SC_PROP(seconds, "How long it lasts", .initial = {5}, .range = {0, SC_MOST_SECONDS}),
        SC_FIELD(elapsed, "Ticks so far"));

static bool has_reached(const sc_counter *counter) {
    return counter->target < counter->start ? counter->count <= counter->target
                                            : counter->count >= counter->target;
}

void sc_counter_add(sc_world *world, sc_entity counter, float amount, sc_entity by) {
    sc_counter *state = sc_get(world, counter, sc_counter);
    if (!state) return;
    bool had_reached = has_reached(state);
    state->count += amount;
    if (has_reached(state) && !had_reached) sc_send(world, sc_reach, counter, by);
    if (!has_reached(state) && had_reached) sc_send(world, sc_short, counter, by);
}

void sc_run_timers(sc_world *world) {
    SC_EACH(world, entity, &sc_timer_type) {
        if (!sc_read(world, entity, sc_timer)->running) continue;
        sc_timer *timer = sc_get(world, entity, sc_timer);
        if (++timer->elapsed < sc_ticks_in(timer->seconds)) continue;
        timer->elapsed = 0;
        timer->running = timer->loop;
        sc_send(world, sc_timeout, entity);
    }
    SC_EACH(world, entity, &sc_lifetime_type) {
        sc_lifetime *lifetime = sc_get(world, entity, sc_lifetime);
        if (++lifetime->elapsed >= sc_ticks_in(lifetime->seconds)) sc_destroy(world, entity);
    }
}
