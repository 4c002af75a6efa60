// Puts what a reader has accepted to use.
#include "app/cli/trace.h"
#include "fuzz.h"
#include "world/save/saved_state.h"

#include <scoria/level.h>
#include <scoria/physics.h>

enum { TICKS = 4 };
enum { USES_OF_A_YARD = 200 }; // a new one must work out its walkable space; an old one has gathered names

const sc_game plain_game = {.title = "Scoria"};

sc_world *yard(void) {
    static sc_session session;
    static sc_snapshot *start;
    static uint32_t uses;
    if (uses++ % USES_OF_A_YARD == 0) {
        sc_error error;
        sc_session_release(&session);
        const sc_origin origin = {.level = FORMATS "yard.gltf", .options = ""};
        SC_ASSERT(sc_session_init_at(&session, &plain_game, 1, &origin, &error), "%s", error.message);
        if (!start) start = sc_snapshot_create();
        sc_snapshot_take(start, session.world);
    }
    sc_snapshot_restore(start, session.world);
    sc_warnings_clear(sc_world_warnings(session.world));
    return session.world;
}

// Wakes what sleeps, and has agents find their way anew.
static void stir(sc_world *world) {
    SC_EACH(world, body, &sc_body_type) sc_get(world, body, sc_body)->velocity.z += 1;
    SC_EACH(world, mover, &sc_mover_type) sc_get(world, mover, sc_mover)->open ^= true;
    sc_entity player = sc_find_player(world, 1);
    if (sc_exists(world, player)) sc_teleport(world, player, (sc_pose){{-4, -4, 0}, SC_NO_ROTATION});
}

void exercise(sc_world *world) {
    static const char *const buttons[TICKS] = {"use", "fire", "jump", "drop"};
    sc_tracer *trace = sc_tracer_create("*");
    for (int tick = 0; tick < TICKS; tick++) {
        sc_tick(world);
        if (tick == 0) sc_tracer_tick(trace, world);
        if (tick == 1) stir(world);
        sc_set_command(world, 1, (sc_command){.move = {0, 1}});
        sc_set_control(world, 1, buttons[tick], 1);
    }
    sc_tracer_destroy(trace);

    sc_bytes state = {0};
    sc_write_saved_state(&state, world);
    SC_ASSERT(sc_restore_saved_state((sc_reader){.next = state.items, .left = state.count}, world),
              "the world cannot load its own save");
    SC_RELEASE(state);
}

void exercise_level(const sc_library *library, sc_asset model) {
    if (!sc_library_model(library, model)) return;
    sc_world *world = sc_create_game_world(&plain_game, library, 1);
    sc_error error;
    if (sc_load_level(world, &(sc_level_desc){.model = model}, &error)) {
        sc_mark_start(world);
        exercise(world);
    }
    sc_world_destroy(world);
}
