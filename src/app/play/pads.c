// What the play loop does for pads and their players: joining by a press, and rumble.
#include "app/play/play.h"

// Each seat is asked for once, though in a hit-stop its player may take some ticks to come.
void sc_request_seats(sc_playing *play, int32_t players, sc_tick_input *inputs) {
    sc_controls_allow_joining(play->controls, play->game->max_players);
    int32_t wanted = sc_controls_wanted_players(play->controls);
    int32_t first = SC_MAX(players, play->requested_seats) + 1;
    if (play->run.net && wanted >= first) sc_net_want_seats(play->run.net, (uint32_t)wanted);
    for (int32_t player = first; !play->run.net && player <= wanted; player++)
        sc_input_add_message(sc_input_of(inputs, 1), &sc_seat_request_type,
                             &(sc_seat_request){.player = player});
    play->requested_seats = wanted;
}

void sc_rumble_pads(sc_playing *play) {
    for (int32_t local = 1; local <= SC_MOST_PADS; local++) {
        float strength, seconds;
        if (!sc_stage_take_rumble(play->screen.stage, sc_player_at(play, local), &strength, &seconds))
            continue;
        uint32_t pad = sc_controls_pad_of(play->controls, local);
        if (pad != SC_ABSENT) sc_window_rumble(play->screen.window, pad, strength, seconds);
    }
}
