// What the play loop does for pads and their players: joining by a press, and rumble.
#include "app/play/play.h"

void sc_rumble_pads(sc_playing *play) {
    for (int32_t player = 1; player <= SC_MOST_PADS; player++) {
        float strength, seconds;
        if (!sc_stage_take_rumble(play->screen.stage, player, &strength, &seconds)) continue;
        uint32_t pad = sc_controls_pad_of(play->controls, player);
        if (pad != SC_ABSENT) sc_window_rumble(play->screen.window, pad, strength, seconds);
    }
}
