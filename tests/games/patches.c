// A property of each game: saved at any tick of its winning script and loaded after a patch that changes
// nothing nearby, it sends the same events as a straight run of the patched game.
//
//     GAME_patches SCRIPT [SEED]
//
// This file is linked with the game's own objects, and takes the place of sc_run.
#include "app/input/script.h"
#include "base/text.h"

#include <scoria/scoria.h>
#include <stdio.h>

enum { LAST_TICK = 3600, MOST_TICKS_APART = 160, TICKS_COMPARED = 60 };

SC_TAG(novelty, "A component that the patch adds, and nothing uses");

static const sc_game *original;

// Agents and bodies spread their work over the ticks by entity index, so one more entity gives another fight
// from the first tick on. For the two versions to have one history, the old one has an empty in that place.
static void start_old(sc_world *world) {
    sc_add(world, sc_spawn(world), sc_label)->path = sc_intern(world, "Empty");
    if (original->start) original->start(world);
}

static void start_patched(sc_world *world) {
    sc_entity pebble = sc_spawn_at(world, sc_v3(400, 400, 0));
    sc_add(world, pebble, sc_label)->path = sc_intern(world, "Pebble");
    sc_add(world, pebble, sc_collider)->half_size = sc_splat(0.1f);
    if (original->start) original->start(world);
}

static sc_game patched_game(void) {
    static const sc_type *types[64] = {&novelty_type};
    for (size_t i = 0; original->types && original->types[i]; i++) types[i + 1] = original->types[i];
    sc_game game = *original;
    game.types = types;
    game.start = start_patched;
    return game;
}

typedef struct run {
    sc_session *session;
    sc_script *script;
    sc_bytes events; // of the last tick
} run;

static const char *script_path;

static run open_run(const sc_game *game, const sc_save *save) {
    sc_error error;
    run opened = {.session = sc_session_open(game, &(sc_session_desc){.save = save}, &error)};
    SC_ASSERT(opened.session, "%s", error.message);
    sc_action_map map = sc_action_map_create(game->bindings);
    opened.script = sc_script_read(script_path, sc_session_world(opened.session), &map, &error);
    SC_ASSERT(opened.script, "%s", error.message);
    sc_action_map_release(&map);
    return opened;
}

static void close_run(run *game) {
    sc_script_destroy(game->script);
    sc_session_close(game->session);
    SC_RELEASE(game->events);
}

static void note_event(void *context, const sc_any_event *event) {
    run *game = context;
    const sc_world *world = sc_session_world(game->session);
    sc_bytes_print(&game->events, "%s(%s, %s) ", event->type->tag, sc_name_of(world, event->entity),
                   sc_name_of(world, event->other));
}

static const char *tick(run *game) {
    sc_error error;
    SC_ASSERT(sc_session_change_level(game->session, &error), "%s", error.message);
    sc_world *world = sc_session_world(game->session);
    sc_tick_input inputs = {0};
    sc_script_take_input(game->script, world, &inputs);
    sc_spend_inputs(world, &inputs);
    sc_tick(world);
    game->events.count = 0;
    sc_bytes_print(&game->events, "%u: ", sc_now(world));
    sc_visit_events(world, note_event, game);
    return (const char *)game->events.items;
}

// Half of the saves wait for a tick with events, since those have the most to lose.
static void play_to_next_save(run *old, run *straight, sc_random *dice) {
    uint32_t wait = 1 + sc_random_below(dice, MOST_TICKS_APART - TICKS_COMPARED);
    bool wants_events = sc_random_below(dice, 2);
    for (uint32_t i = 0; i < wait; i++) {
        const char *events = tick(old);
        SC_ASSERT(strcmp(events, tick(straight)) == 0, "the patch itself has changed tick %s", events);
        if (wants_events && strchr(events, '(')) return;
    }
}

// Reading a level takes longer than all else, so the session stays while the level does.
static void load(run *loaded, const sc_game *game, const sc_save *save) {
    const char *level = loaded->session ? sc_session_origin(loaded->session).level : "";
    if (strcmp(level, sc_save_origin(save)->level) != 0 ||
        strcmp(sc_session_origin(loaded->session).options, sc_save_origin(save)->options) != 0) {
        if (loaded->session) close_run(loaded);
        *loaded = open_run(game, save);
        return;
    }
    sc_error error;
    SC_ASSERT(sc_save_restore(save, sc_session_world(loaded->session), &error), "%s", error.message);
}

// Returns how many of the ticks had events, or -1 if one differed.
static int compare_after_loading(const sc_game *patched, run *old, run *straight, run *loaded) {
    const sc_origin origin = sc_session_origin(old->session);
    const uint32_t saved_at = sc_now(sc_session_world(old->session));
    sc_error error;
    sc_save *save = sc_save_capture(sc_session_world(old->session), &origin, &error);
    load(loaded, patched, save);
    int eventful = 0;
    for (int i = 0; i < TICKS_COMPARED; i++) {
        tick(old);
        const char *expected = tick(straight), *seen = tick(loaded);
        if (eventful < 0) continue;
        eventful += strchr(expected, '(') != NULL;
        if (strcmp(expected, seen) == 0) continue;
        printf("saved after tick %u:\n  straight %s\n  loaded   %s\n", saved_at, expected, seen);
        eventful = -1;
    }
    sc_save_close(save);
    return eventful;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker chooses this name
int __wrap_sc_run(const sc_game *game, int argc, char **argv);
int __wrap_sc_run(const sc_game *game, int argc, char **argv) { // NOLINT(bugprone-reserved-identifier)
    original = game;
    script_path = argv[1];
    sc_random dice = sc_random_seeded(argc > 2 ? strtoull(argv[2], NULL, 10) : 1);
    sc_game before = *game, patched = patched_game();
    before.start = start_old;

    run old = open_run(&before, NULL), straight = open_run(&patched, NULL), loaded = {0};
    int saves = 0, eventful = 0, failures = 0;
    for (; sc_now(sc_session_world(old.session)) < LAST_TICK; saves++) {
        play_to_next_save(&old, &straight, &dice);
        int ticks = compare_after_loading(&patched, &old, &straight, &loaded);
        failures += ticks < 0;
        eventful += SC_MAX(ticks, 0);
    }
    close_run(&old);
    close_run(&straight);
    close_run(&loaded);
    printf("%d of %d saves went another way; %d of the ticks compared had events\n", failures, saves,
           eventful);
    return failures || eventful < saves / 2;
}
