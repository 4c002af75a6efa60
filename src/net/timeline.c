#include "net/timeline.h"

#include "base/hash.h"

#include <scoria/gameplay.h>

enum {
    TICKS_PER_HASH = 20,
    MOST_UNOBSERVED = 8,    // final ticks that gather before they are run again only to be observed
    TICKS_PER_SNAPSHOT = 4, // while ticks are run again
    MOST_SHOWN = 60,        // ticks of a catch-up that are seen and heard: its last second
};

static sc_world *world_of(const sc_timeline *timeline) {
    return timeline->game->world(timeline->game->context);
}

static void tell(const sc_timeline *timeline, sc_net_event event) {
    timeline->game->notify(timeline->game->context, event);
}

static sc_timeline_frame *frame_of(sc_timeline *timeline, uint32_t tick) {
    return &timeline->frames[tick % SC_NET_FRAMES];
}

// ---- Inputs

static void store(sc_timed_input *input, uint32_t tick, const sc_bytes *packed) {
    input->tick = tick;
    input->packed.count = 0;
    sc_bytes_write(&input->packed, packed->items, packed->count);
    input->hash = packed->count ? sc_hash_bytes(packed->count, packed->items, packed->count) : 0;
}

static void put(sc_input_stream *stream, uint32_t tick, const sc_bytes *packed) {
    store(&stream->inputs[tick % SC_NET_HISTORY], tick, packed);
    sc_timed_input *prediction = &stream->prediction;
    if (tick < prediction->tick) return;
    sc_bytes *guess = &prediction->packed;
    sc_predict_input(guess, packed);
    prediction->tick = tick;
    prediction->hash = guess->count ? sc_hash_bytes(guess->count, guess->items, guess->count) : 0;
}

void sc_timeline_confirm(sc_timeline *timeline, uint32_t seat, const sc_bytes *packed) {
    sc_input_stream *stream = &timeline->seats[seat];
    put(stream, ++stream->confirmed, packed);
}

void sc_timeline_propose(sc_timeline *timeline, uint32_t seat, uint32_t tick, const sc_bytes *packed) {
    if (tick > timeline->seats[seat].confirmed) put(&timeline->seats[seat], tick, packed);
}

const sc_timed_input *sc_timeline_input(const sc_timeline *timeline, uint32_t seat, uint32_t tick) {
    const sc_input_stream *stream = &timeline->seats[seat];
    const sc_timed_input *input = &stream->inputs[tick % SC_NET_HISTORY];
    return input->tick == tick ? input : &stream->prediction;
}

uint32_t sc_timeline_final(const sc_timeline *timeline) {
    uint32_t final = timeline->final_limit;
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++)
        final = SC_MIN(final, timeline->seats[seat].confirmed);
    return final;
}

static uint64_t hash_of_inputs(const sc_timeline *timeline, uint32_t tick) {
    uint64_t hash = 0;
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++)
        hash = sc_hash_word(hash, sc_timeline_input(timeline, seat, tick)->hash);
    return hash;
}

// ---- Snapshots. They are reused, so there are only as many as the deepest prediction has needed

static void drop_snapshot(sc_timeline *timeline, uint32_t tick) {
    sc_timeline_frame *frame = frame_of(timeline, tick);
    if (frame->before) SC_PUSH(timeline->spare_snapshots, frame->before);
    frame->before = NULL;
}

static void take_snapshot(sc_timeline *timeline, uint32_t tick) {
    sc_timeline_frame *frame = frame_of(timeline, tick);
    if (frame->before) return;
    frame->before = timeline->spare_snapshots.count
                        ? timeline->spare_snapshots.items[--timeline->spare_snapshots.count]
                        : sc_snapshot_create();
    sc_snapshot_take(frame->before, world_of(timeline));
}

static void destroy_snapshots(sc_timeline *timeline) {
    for (uint32_t i = 0; i < SC_NET_FRAMES; i++) drop_snapshot(timeline, i);
    SC_ITEMS(snapshot, timeline->spare_snapshots) sc_snapshot_destroy(*snapshot);
    SC_RELEASE(timeline->spare_snapshots);
}

void sc_timeline_adopt_world(sc_timeline *timeline) {
    destroy_snapshots(timeline);
    timeline->settled = sc_now(world_of(timeline));
    timeline->final_limit = UINT32_MAX;
    timeline->held = timeline->rerun_to = 0;
}

static void release_inputs(sc_timeline *timeline) {
    for (sc_input_stream *stream = timeline->seats; stream < timeline->seats + SC_MOST_PLAYERS; stream++) {
        for (uint32_t i = 0; i < SC_NET_HISTORY; i++) SC_RELEASE(stream->inputs[i].packed);
        SC_RELEASE(stream->prediction.packed);
    }
    memset(timeline->seats, 0, sizeof timeline->seats);
}

void sc_timeline_restart(sc_timeline *timeline) {
    sc_timeline_adopt_world(timeline);
    release_inputs(timeline);
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++)
        timeline->seats[seat].confirmed = timeline->settled;
}

void sc_timeline_release(sc_timeline *timeline) {
    destroy_snapshots(timeline);
    release_inputs(timeline);
    sc_player_input_release(&timeline->scratch);
}

// ---- Running

static bool is_compared(const sc_timeline *timeline, uint32_t tick) {
    return timeline->scripted || tick % TICKS_PER_HASH == 0;
}

static void settle_next(sc_timeline *timeline) {
    const uint32_t tick = ++timeline->settled;
    drop_snapshot(timeline, tick);
    if (is_compared(timeline, tick))
        timeline->note_hash(timeline->context, tick, frame_of(timeline, tick)->hash);
}

static bool wants_next_level(const sc_world *world) {
    const sc_flow *flow = sc_read(world, SC_WORLD_ENTITY, sc_flow);
    return flow && flow->changing;
}

static bool has_ended(const sc_world *world) {
    return sc_state_of(world) == SC_STATE_WON || sc_state_of(world) == SC_STATE_LOST;
}

static bool asks_for_slot(const sc_world *world, bool only_to_load) {
    bool asks = false;
    SC_EVENTS(world, request, sc_slot_request) asks |= request->load || !only_to_load;
    return asks;
}

static void run_tick(sc_timeline *timeline, uint32_t tick, bool is_final) {
    sc_world *world = world_of(timeline);
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++)
        sc_apply_seat_change(world, (int32_t)seat + 1, &sc_timeline_input(timeline, seat, tick)->packed);
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++) {
        sc_apply_packed_input(world, (int32_t)seat + 1, &sc_timeline_input(timeline, seat, tick)->packed,
                              timeline->scripted, &timeline->scratch);
    }
    sc_timeline_frame *frame = frame_of(timeline, tick);
    frame->inputs = hash_of_inputs(timeline, tick);
    pthread_mutex_unlock(timeline->lock);
    timeline->game->tick(timeline->game->context, is_final && timeline->observed);
    pthread_mutex_lock(timeline->lock);
    drop_snapshot(timeline, tick + 1);
    if (is_compared(timeline, tick) && (is_final || !timeline->observed)) frame->hash = sc_world_hash(world);
}

// Takes the world back to the latest snapshot from which `tick` can be run.
static void go_back_before(sc_timeline *timeline, uint32_t tick) {
    const uint32_t now = sc_now(world_of(timeline));
    while (!frame_of(timeline, tick)->before) tick--;
    sc_snapshot_restore(frame_of(timeline, tick)->before, world_of(timeline));
    for (uint32_t later = tick + 1; later <= now + 1; later++) drop_snapshot(timeline, later);
    tell(timeline, SC_NET_ROLLED_BACK);
}

// Rollbacks come in runs, while a stick or a mouse moves, and the next one then goes to some seat's first
// guess. So few of the other ticks that are run again need a snapshot.
static bool needs_snapshot(const sc_timeline *timeline, uint32_t tick) {
    bool needs = tick > timeline->rerun_to || tick == timeline->settled + 1 || tick % TICKS_PER_SNAPSHOT == 0;
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++)
        needs |= tick == timeline->seats[seat].confirmed + 1;
    return needs;
}

static bool step(sc_timeline *timeline);

// A guess must not end the level or the game, or save or load it. Such a tick is taken back, and held until
// it is final.
static bool predict(sc_timeline *timeline, uint32_t tick) {
    if (tick - timeline->settled > SC_NET_MOST_PREDICTED) return false;
    sc_timeline_frame *frame = frame_of(timeline, tick);
    if (tick == timeline->held && frame->inputs == hash_of_inputs(timeline, tick)) return false;

    sc_world *world = world_of(timeline);
    const bool had_ended = has_ended(world);
    if (needs_snapshot(timeline, tick)) take_snapshot(timeline, tick);
    run_tick(timeline, tick, false);
    const bool must_be_final =
        wants_next_level(world) || has_ended(world) > had_ended || asks_for_slot(world, false);
    if (must_be_final && !frame->before) {
        timeline->rerun_to = 0;
        go_back_before(timeline, tick);
        return step(timeline);
    }
    timeline->held = must_be_final ? tick : 0;
    if (timeline->held) sc_snapshot_restore(frame->before, world);
    return !timeline->held;
}

static bool step(sc_timeline *timeline) {
    const uint32_t tick = sc_now(world_of(timeline)) + 1;
    if (tick != timeline->settled + 1) return predict(timeline, tick);
    if (wants_next_level(world_of(timeline))) {
        destroy_snapshots(timeline);
        pthread_mutex_unlock(timeline->lock);
        timeline->game->change_level(timeline->game->context);
        pthread_mutex_lock(timeline->lock);
    }
    if (tick > sc_timeline_final(timeline)) return predict(timeline, tick);
    run_tick(timeline, tick, true);
    settle_next(timeline);
    return true;
}

// The last tick up to which the world has run with the inputs as they are now known.
static uint32_t last_right_tick(sc_timeline *timeline, uint32_t now) {
    uint32_t tick = timeline->settled;
    while (tick < now && frame_of(timeline, tick + 1)->inputs == hash_of_inputs(timeline, tick + 1)) tick++;
    return tick;
}

static void count_rollback(sc_net_statistics *statistics, uint32_t depth) {
    statistics->rollbacks++;
    statistics->ticks_rolled_back += depth;
    statistics->deepest_rollback = SC_MAX(statistics->deepest_rollback, depth);
}

void sc_timeline_run_to(sc_timeline *timeline, uint32_t tick) {
    const uint32_t now = sc_now(world_of(timeline)), final = sc_timeline_final(timeline);
    const uint32_t right = last_right_tick(timeline, now), target = SC_MAX(tick, timeline->settled);
    uint32_t back_to = SC_MIN(right, target);
    if (right < now) {
        count_rollback(timeline->statistics, now - right);
        timeline->held = 0;
    }
    if (!timeline->observed) {
        uint32_t last = SC_MIN(final, back_to); // a rollback must still be able to start right after it
        while (last > timeline->settled && last < now && !frame_of(timeline, last + 1)->before) last--;
        while (timeline->settled < last) settle_next(timeline);
    } else if (final > timeline->settled &&
               (back_to < now || final >= now || final - timeline->settled >= MOST_UNOBSERVED)) {
        back_to = timeline->settled;
    }

    if (back_to < now) {
        go_back_before(timeline, back_to + 1);
        timeline->rerun_to = now;
    }
    while (sc_now(world_of(timeline)) < target && step(timeline)) {
        const sc_world *world = world_of(timeline);
        if (target - sc_now(world) < MOST_SHOWN) tell(timeline, SC_NET_TICKED);
        if (asks_for_slot(world, false)) timeline->serve_slots(timeline->context, asks_for_slot(world, true));
    }
}

void sc_timeline_settle(sc_timeline *timeline) {
    sc_timeline_run_to(timeline, SC_MIN(sc_timeline_final(timeline), sc_now(world_of(timeline))));
}
