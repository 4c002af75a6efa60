#include "app/debug/debugger.h"

#include "base/bytes.h"
#include "platform/system.h"
#include "stage/debug/views.h"

enum { HELP, COLLIDERS, WIREFRAMES, CONTACTS, JOINTS, WIRING, ROUTES, TIMES, FIELDS, VIEW_COUNT };
enum { FREEZE_KEY = 8, REWIND_KEY = 9, STEP_KEY = 10 };

// Views that share a function key take turns.
static const struct view {
    const char *name;
    int key;
    const char *help;
    void (*draw)(sc_stage *stage);
} VIEWS[VIEW_COUNT] = {
    [HELP] = {"help", 1, "This list", NULL},
    [COLLIDERS] = {"colliders", 2, "Colliders", sc_debug_draw_colliders},
    [WIREFRAMES] = {"wireframes", 2, "Wireframes, on a second press", sc_debug_draw_wireframes},
    [CONTACTS] = {"contacts", 3, "Contacts, ground and rays", sc_debug_draw_contacts},
    [JOINTS] = {"joints", 3, "Joints, on a second press", sc_debug_draw_joints},
    [WIRING] = {"wiring", 4, "Triggers and wiring", sc_debug_draw_wiring},
    [ROUTES] = {"routes", 5, "Walkable space, routes and slots", sc_debug_draw_navmesh},
    [TIMES] = {"times", 6, "Time in each system", NULL},
    [FIELDS] = {"fields", 7, "Fields of what is pointed at", NULL},
};

// Ten seconds in steps of half a second, or for a large world, as much as fits.
enum { TICKS_PER_SNAPSHOT = 30, MOST_SNAPSHOTS = 20, MOST_HISTORY_BYTES = 64 << 20, TICKS_TO_AVERAGE = 30 };

typedef struct moment {
    sc_snapshot *snapshot;
    uint32_t tick;
} moment;

struct sc_debugger {
    sc_world *world;
    bool shown[VIEW_COUNT], frozen;
    moment history[MOST_SNAPSHOTS]; // oldest first; those past the count are spare
    uint32_t history_count;
    SC_ARRAY(sc_system_time) mean_times;
    uint32_t ticks_timed;
    sc_probe probe;
};

static void tune_probe(sc_debugger *debugger) {
    debugger->probe.wants_casts = debugger->shown[CONTACTS];
    debugger->probe.clock = debugger->shown[TIMES] ? sc_clock : NULL;
}

sc_debugger *sc_debugger_create(const char *views, sc_error *error) {
    sc_debugger *debugger = SC_NEW(sc_debugger, 1);
    for (const char *name = views ? views : ""; *(name += strspn(name, ", "));) {
        size_t length = strcspn(name, ", "), view = 0;
        while (view < VIEW_COUNT &&
               (strncmp(VIEWS[view].name, name, length) != 0 || VIEWS[view].name[length]))
            view++;
        if (view == VIEW_COUNT) {
            sc_fail(
                error,
                "--show: no view is called \"%.*s\": try colliders, wireframes, contacts, joints, wiring, routes, times, fields or help",
                (int)length, name);
            free(debugger);
            return NULL;
        }
        debugger->shown[view] = true;
        name += length;
    }
    tune_probe(debugger);
    return debugger;
}

void sc_debugger_destroy(sc_debugger *debugger) {
    if (!debugger) return;
    for (size_t i = 0; i < MOST_SNAPSHOTS; i++) sc_snapshot_destroy(debugger->history[i].snapshot);
    SC_RELEASE(debugger->probe.times);
    SC_RELEASE(debugger->mean_times);
    free(debugger);
}

void sc_debugger_watch(sc_debugger *debugger, sc_world *world) {
    debugger->world = world;
    debugger->history_count = debugger->ticks_timed = 0;
    sc_set_probe(world, &debugger->probe);
}

// ---- Time

static void remember(sc_debugger *debugger) {
    moment *history = debugger->history;
    uint32_t count = debugger->history_count;
    if (count == MOST_SNAPSHOTS ||
        (count && count * sc_snapshot_size(history[count - 1].snapshot) > MOST_HISTORY_BYTES)) {
        count--;
        for (uint32_t i = 0; i < count; i++) SC_SWAP(history[i], history[i + 1]);
    }
    if (!history[count].snapshot) history[count].snapshot = sc_snapshot_create();
    sc_snapshot_take(history[count].snapshot, debugger->world);
    history[count].tick = sc_now(debugger->world);
    debugger->history_count = count + 1;
}

static sc_debug_outcome go_back(sc_debugger *debugger) {
    uint32_t count = debugger->history_count;
    if (count > 1 && debugger->history[count - 1].tick == sc_now(debugger->world)) count--;
    if (count == 0) return SC_DEBUG_DONE;
    sc_snapshot_restore(debugger->history[count - 1].snapshot, debugger->world);
    debugger->history_count = count;
    debugger->probe.line_count = 0;
    return SC_DEBUG_REWOUND;
}

static void average_times(sc_debugger *debugger) {
    if (++debugger->ticks_timed < TICKS_TO_AVERAGE && debugger->mean_times.count) return;
    debugger->mean_times.count = 0;
    SC_ITEMS(time, debugger->probe.times) {
        SC_PUSH(debugger->mean_times,
                (sc_system_time){time->name, time->phase, time->seconds / debugger->ticks_timed});
        time->seconds = 0;
    }
    debugger->ticks_timed = 0;
}

void sc_debugger_tick(sc_debugger *debugger, bool keep_history) {
    if (debugger->shown[TIMES]) average_times(debugger);
    if (keep_history && sc_now(debugger->world) % TICKS_PER_SNAPSHOT == 0) remember(debugger);
}

bool sc_debugger_is_frozen(const sc_debugger *debugger) { return debugger->frozen; }

// ---- Keys and drawing

// Shows the key's first view, then its next in place of that, and in the end none.
static void turn_views(sc_debugger *debugger, int key) {
    bool its_turn = true;
    for (size_t i = 0; i < VIEW_COUNT; i++) its_turn &= VIEWS[i].key != key || !debugger->shown[i];
    for (size_t i = 0; i < VIEW_COUNT; i++) {
        if (VIEWS[i].key == key) SC_SWAP(debugger->shown[i], its_turn);
    }
    tune_probe(debugger);
}

sc_debug_outcome sc_debugger_press(sc_debugger *debugger, sc_input key) {
    int number = (int)key - SC_KEY_F1 + 1;
    if (number < 1 || number > STEP_KEY) return SC_NOT_A_DEBUG_KEY;
    if (number < FREEZE_KEY) {
        turn_views(debugger, number);
        return SC_DEBUG_DONE;
    }
    debugger->frozen = number != FREEZE_KEY || !debugger->frozen;
    if (number == REWIND_KEY) return go_back(debugger);
    return number == STEP_KEY ? SC_DEBUG_STEP : SC_DEBUG_DONE;
}

static void draw_help(const sc_debugger *debugger, sc_stage *stage) {
    sc_bytes what = {0}, keys = {0};
    for (size_t i = 0; i < VIEW_COUNT; i++) {
        sc_bytes_print(&what, "%s%s\n", VIEWS[i].help, debugger->shown[i] && i != HELP ? " (on)" : "");
        sc_bytes_print(&keys, "F%d\n", VIEWS[i].key);
    }
    sc_bytes_print(&what, "Freeze, or go on\nBack half a second\nOne tick");
    sc_bytes_print(&keys, "F%d\nF%d\nF%d", FREEZE_KEY, REWIND_KEY, STEP_KEY);
    sc_draw_debug_panel(stage, sc_v2(0, 1), (char *)what.items, (char *)keys.items);
    SC_RELEASE(what);
    SC_RELEASE(keys);
}

void sc_debugger_draw(sc_debugger *debugger, sc_stage *stage, sc_vec2 pointer) {
    sc_debug_draw_lines(stage);
    for (size_t i = 0; i < VIEW_COUNT; i++) {
        if (debugger->shown[i] && VIEWS[i].draw) VIEWS[i].draw(stage);
    }
    if (debugger->shown[HELP]) draw_help(debugger, stage);
    if (debugger->shown[TIMES])
        sc_draw_system_times(stage, debugger->mean_times.items, debugger->mean_times.count);
    if (debugger->shown[FIELDS]) sc_draw_fields_at(stage, pointer);
    if (!debugger->frozen) return;
    sc_draw_text(stage, &(sc_text_style){.anchor = {0.5f, 0}, .position = {0, 16}},
                 "Frozen at tick %u      F%d: go on      F%d: back      F%d: step", sc_now(debugger->world),
                 FREEZE_KEY, REWIND_KEY, STEP_KEY);
}

const sc_debug_tools sc_debug_keys = {sc_debugger_create, sc_debugger_press, sc_debugger_tick,
                                      sc_debugger_draw};
