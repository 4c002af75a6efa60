#include "net/sync_test.h"

#include "net/transfer.h"
#include "world/save/saved_state.h"

// Most rollbacks go one tick back. Each DEEP ticks, one goes that many, for faults that take time to show.
enum { DEEP = 8, FRAMES = DEEP + 1 };

typedef struct frame {
    sc_snapshot *before;
    sc_tick_input inputs;
    uint64_t hash; // after the tick
} frame;

struct sc_sync_test {
    frame frames[FRAMES]; // a ring, by tick
    uint32_t known;       // how many ticks in a row it holds
};

sc_sync_test *sc_sync_test_create(void) {
    sc_sync_test *test = SC_NEW(sc_sync_test, 1);
    for (int i = 0; i < FRAMES; i++) test->frames[i].before = sc_snapshot_create();
    return test;
}

static void release_inputs(sc_tick_input *inputs) {
    SC_ITEMS(input, *inputs) sc_player_input_release(input);
    SC_RELEASE(*inputs);
}

void sc_sync_test_destroy(sc_sync_test *test) {
    for (int i = 0; test && i < FRAMES; i++) {
        sc_snapshot_destroy(test->frames[i].before);
        release_inputs(&test->frames[i].inputs);
    }
    free(test);
}

void sc_sync_test_forget(sc_sync_test *test) { test->known = 0; }

void sc_sync_test_before(sc_sync_test *test, const sc_world *world, const sc_tick_input *inputs) {
    frame *next = &test->frames[(sc_now(world) + 1) % FRAMES];
    sc_snapshot_take(next->before, world);
    release_inputs(&next->inputs);
    SC_ITEMS(input, *inputs) {
        sc_player_input copy = *input;
        copy.controls = copy.messages = (sc_bytes){0};
        sc_bytes_write(&copy.controls, input->controls.items, input->controls.count);
        sc_bytes_write(&copy.messages, input->messages.items, input->messages.count);
        SC_PUSH(next->inputs, copy);
    }
}

// The world has just run the tick for the second time.
static bool fail(sc_sync_test *test, sc_world *world, uint32_t from, sc_error *error) {
    const uint32_t tick = sc_now(world);
    sc_bytes second = {0}, fields = {0};
    sc_write_keyframe(&second, world);
    sc_snapshot_restore(test->frames[(tick + 1) % FRAMES].before, world);
    sc_describe_divergence(&fields, &second, world);
    sc_fail(error,
            "the sync test fails: run again from tick %u, tick %u gives another result. Does a system keep "
            "something outside the world, such as in a `static`? These differ:%s",
            from, tick, (char *)fields.items);
    SC_RELEASE(second);
    SC_RELEASE(fields);
    return false;
}

bool sc_sync_test_after(sc_sync_test *test, sc_world *world, sc_error *error) {
    const uint32_t now = sc_now(world);
    sc_snapshot *first_run = test->frames[(now + 1) % FRAMES].before;
    sc_snapshot_take(first_run, world);
    test->frames[now % FRAMES].hash = sc_world_hash(world);
    test->known = SC_MIN(test->known + 1, DEEP);

    const uint32_t from = now + 1 - (now % DEEP == 0 ? test->known : 1);
    sc_snapshot_restore(test->frames[from % FRAMES].before, world);
    for (uint32_t tick = from; tick <= now; tick++) {
        const frame *again = &test->frames[tick % FRAMES];
        SC_ITEMS(input, again->inputs) sc_apply_input(world, input);
        sc_tick(world);
        if (sc_world_hash(world) == again->hash) continue;
        fail(test, world, from, error);
        sc_snapshot_restore(first_run, world);
        return false;
    }
    sc_warnings_clear(sc_world_warnings(world)); // they were given the first time
    return true;
}
