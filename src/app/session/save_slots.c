// Saves a running game in a slot, and goes on from one.
#include "app/session/playthrough.h"

#include "world/input.h"
#include "world/save/origin.h"

bool sc_playthrough_save_slot(sc_playthrough *run, uint32_t slot, const char *name, sc_error *error) {
    const sc_origin origin = sc_session_origin(&run->session);
    sc_save *save = sc_save_capture(run->session.world, &origin, error);
    if (save) sc_slots_put(&run->slots, slot, name, save);
    return save != NULL;
}

// The saved game goes on as after a pause: the count of ticks does not go back, and held keys stay held. Each
// player looks the way that they did then. Progress outlasts a load, as it does a restart.
static void take_over(sc_world *next, const sc_world *old) {
    SC_ARRAY(sc_seat) saved = {0};
    const sc_list seats = sc_commands_in(next).seats;
    for (uint32_t i = 0; i < seats.count; i++) SC_PUSH(saved, sc_list_read(next, seats, sc_seat)[i]);
    sc_world_continue(next, old);
    SC_ITEMS(seat, saved) {
        seat->command.move = sc_command_of(old, seat->player).move;
        sc_set_command(next, seat->player, seat->command);
    }
    SC_RELEASE(saved);

    const sc_list buttons = sc_singleton(next, sc_commands)->buttons;
    for (uint32_t i = 0; i < buttons.count; i++) { // each world has a scaled clock of its own
        sc_control_state *button = &sc_list_get(next, buttons, sc_control_state)[i];
        button->presses.given_at = button->releases.given_at = 0;
    }

    const sc_progress *progress = sc_read(old, SC_WORLD_ENTITY, sc_progress);
    for (uint32_t i = 0; progress && i < progress->facts.count; i++) {
        const sc_fact *fact = &sc_list_read(old, progress->facts, sc_fact)[i];
        sc_set_progress(next, sc_text(old, fact->name), fact->value);
    }
}

// Whoever is playing now has a seat in the loaded game, and nobody else does.
static void seat_present_players(sc_world *next, const sc_world *old) {
    for (int32_t player = 2; player <= SC_MOST_PLAYERS; player++) {
        bool is_present = sc_find_player(old, player).generation,
             was_present = sc_find_player(next, player).generation;
        if (is_present != was_present) sc_send(next, sc_join_request, player, .leaves = was_present);
    }
}

bool sc_playthrough_load_slot(sc_playthrough *run, uint32_t slot, sc_error *error) {
    sc_save *save = sc_slots_open(&run->slots, slot, error);
    if (!save) return false;
    sc_session next = {0};
    bool loaded = sc_session_init_stored(&next, run->session.game, run->session.threads, sc_save_origin(save),
                                         sc_save_name(save), error) &&
                  sc_save_restore(save, next.world, error);
    sc_save_close(save);
    if (loaded) {
        take_over(next.world, run->session.world);
        if (next.game->max_players > 1) seat_present_players(next.world, run->session.world);
        SC_SWAP(run->session, next);
        sc_playthrough_cut(run);
    }
    sc_session_release(&next);
    return loaded;
}

// Saves come first, so a tick may both save the game and leave it for another slot.
bool sc_playthrough_serve_slots(sc_playthrough *run) {
    sc_world *world = run->session.world;
    uint32_t to_load = SC_MOST_SLOTS;
    sc_error error;
    SC_EVENTS(world, request, sc_slot_request) {
        if (request->slot >= SC_MOST_SLOTS) {
            sc_warn(sc_world_warnings(world), "save", "", "there is no save slot %u", request->slot);
        } else if (request->load) {
            to_load = request->slot;
        } else if (!sc_playthrough_save_slot(run, request->slot, sc_text(world, request->name), &error)) {
            sc_warn(sc_world_warnings(world), "save", "", "the game cannot be saved: %s", error.message);
        }
    }
    if (to_load == SC_MOST_SLOTS) return false;
    if (sc_playthrough_load_slot(run, to_load, &error)) return true;
    sc_warn(sc_world_warnings(world), "save", "", "the game cannot be loaded: %s", error.message);
    return false;
}
