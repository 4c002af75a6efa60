// Pad rumble. The stage gathers what presenters and wiring ask for, and the program hands it to the pads.
#include "stage/effects/effects.h"

#include <scoria/gameplay.h>

static const float WIRED_STRENGTH = 0.7f;
static const float LONGEST_SECONDS = 5; // which is all that browsers allow

typedef struct player_rumble {
    float strength;
    double until; // by the stage's clock
    bool is_new;  // the program has yet to take it
} player_rumble;

typedef struct rumbles {
    player_rumble players[SC_MOST_PADS];
} rumbles;

static player_rumble *rumble_of(const sc_stage *stage, int32_t player) {
    rumbles *all = sc_subsystem_data(stage, &sc_rumble_subsystem);
    return player >= 1 && player <= SC_MOST_PADS ? &all->players[player - 1] : NULL;
}

void sc_rumble(sc_stage *stage, int32_t player, float strength, float seconds) {
    player_rumble *rumble = rumble_of(stage, player);
    if (!rumble || !sc_is_local_player(stage, player) || !(strength > 0 && seconds > 0)) return;
    double now = sc_stage_seconds(stage);
    if (now < rumble->until && strength < rumble->strength) return;
    *rumble = (player_rumble){sc_min(strength, 1), now + sc_min(seconds, LONGEST_SECONDS), true};
}

bool sc_stage_take_rumble(sc_stage *stage, int32_t player, float *strength, float *seconds) {
    player_rumble *rumble = rumble_of(stage, player);
    if (!rumble || !rumble->is_new) return false;
    rumble->is_new = false;
    *strength = rumble->strength;
    *seconds = (float)(rumble->until - sc_stage_seconds(stage));
    return *seconds > 0;
}

static void rumble_as_wired(void *data, sc_stage *stage) {
    (void)data;
    SC_CUES(stage, acted, sc_acted) {
        if (!sc_name_is(acted->action, "rumble")) continue;
        const sc_player *player = sc_read(sc_stage_world(stage), acted->entity, sc_player);
        if (player) sc_rumble(stage, player->index, WIRED_STRENGTH, acted->number);
    }
}

const sc_stage_subsystem sc_rumble_subsystem = {.size = sizeof(rumbles),
                                                .before_presenters = rumble_as_wired};
