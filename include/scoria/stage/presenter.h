// Presenters, the cues that tell them what happened, and what they can ask about the frame.
//
//     static void celebrate(const sc_world *world, sc_stage *stage) {
//         SC_CUES(stage, death, sc_death) {
//             if (!sc_has(world, death->other, sc_player)) continue;
//             sc_play_at(stage, "cheer.ogg", sc_cue_position(death));
//         }
//     }
#pragma once

#include <scoria/scene.h>

// The stage is made by sc_run, and lent to presenters.
typedef struct sc_stage sc_stage;

// A function that runs once in each frame, after those listed before it.
typedef void (*sc_presenter)(const sc_world *world, sc_stage *stage);
#define SC_PRESENTERS(...) ((const sc_presenter[]){__VA_ARGS__, NULL})

// Visits the events of a type that were sent since the last frame, in order. Each is shown in one frame,
// even if a rollback runs its tick again.
#define SC_CUES(stage, cue, tag) \
    for (const struct tag *cue = NULL; (cue = sc_next_cue(stage, &tag##_type, cue));)
const void *sc_next_cue(const sc_stage *stage, const sc_type *type, const void *previous);

// Where the cue's `entity` was at the time, even if it is gone now.
sc_vec3 sc_cue_position(const void *cue);

// Whether the player sits at this machine, as all do in a game on one machine. Only local players have views,
// prompts and a HUD, so ask before playing a sound or showing a menu that is meant for one player.
bool sc_is_local_player(const sc_stage *stage, int32_t player);

// The lowest index of a local player, or 0 if there is none. That player has the pointer and the listener.
int32_t sc_first_local_player(const sc_stage *stage);

// The name that a player goes by in an online game, or else "Player 2" and so on. It is no part of the world,
// and is good until the frame ends.
const char *sc_player_name(sc_stage *stage, int32_t player);

// Where the entity is drawn in this frame: between its poses of the last two ticks.
sc_pose sc_shown_pose(const sc_stage *stage, sc_entity entity);

// The seconds since the last frame.
float sc_frame_seconds(const sc_stage *stage);

// The screen is measured in points, of which its shorter side has 720. Both are 0 while it is minimised.
// The size is that of the safe area: all of the screen, less what a notch or touch controls take.
sc_vec2 sc_screen_size(const sc_stage *stage);
float sc_point_size(const sc_stage *stage); // in pixels
