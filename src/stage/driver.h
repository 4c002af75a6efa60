// How the program drives the stage:
//
//     sc_stage_reset(stage, world);
//     while (playing) {
//         for each tick that is due: sc_tick(world), then sc_stage_tick(stage);
//         sc_stage_draw(stage, &frame);
//     }
#pragma once

#include "base/bytes.h"
#include "gfx/gfx.h"
#include "platform/device.h"
#include "stage/ui/rect.h"

#include <scoria/stage.h>

typedef struct sc_stage_desc {
    sc_gfx_desc gfx;
    uint32_t width, height;          // of the screen, in pixels
    const sc_presenter *presenters;  // ends with NULL; copied; optional
    const sc_shader *const *shaders; // likewise
} sc_stage_desc;

// NULL if the graphics API cannot be used; the error says what to do.
sc_stage *sc_stage_create(const sc_stage_desc *desc, sc_error *error);
void sc_stage_destroy(sc_stage *stage);

// Shows this world from now on, and loads its library to the GPU in place of the last. Call it at the
// start, and after a reload or a change of level. Damaged textures are reported to sc_world_warnings.
void sc_stage_reset(sc_stage *stage, sc_world *world);

// Call one of these after restoring the same world. A rewind goes back in time for the player too, as in the
// debugger: sounds and effects stop, and ticks that run again show their cues again.
void sc_stage_rewind(sc_stage *stage);

// A rollback is hidden from the player: sounds and effects go on, and ticks that run again show only the cues
// that they did not give before. Call sc_stage_tick after each of those ticks too. What then stands elsewhere
// than it was shown is eased there.
void sc_stage_roll_back(sc_stage *stage);

// Says which players sit at this machine, from the next frame on. Only they get views, the listener, prompts
// and a HUD. NULL, the default, is every player; a list of none suits a spectator. A reset keeps the list.
void sc_stage_set_local_players(sc_stage *stage, const int32_t *players, uint32_t count);

// After each tick: keeps the poses to draw between, and the events as cues.
void sc_stage_tick(sc_stage *stage);

// While the width or height is 0, as when minimised, a frame runs the presenters and draws nothing.
void sc_stage_resize(sc_stage *stage, uint32_t width, uint32_t height);

// Sets the safe area, and the scale of a touch screen. They hold until they are set again.
void sc_stage_fit(sc_stage *stage, sc_screen_fit fit);

// Draws the world with at most `scale` of the screen's pixels along each side, and never finer than the
// game's look asks for. The UI keeps every pixel, and so does pixel art. A stage starts at 1, with
// anti-aliasing.
void sc_stage_limit_quality(sc_stage *stage, float scale, bool anti_aliasing);

// Where a player is looking right now, in degrees: ahead of their last command by the mouse's motion.
typedef struct sc_view_angles {
    int32_t player;
    float yaw, pitch;
} sc_view_angles;

typedef struct sc_frame {
    float fraction; // of the way from the tick before the last to the last
    float seconds;  // since the last frame

    // A player who is not listed looks as their commands say, as in a script or a replay.
    const sc_view_angles *view_angles;
    uint32_t view_angle_count;

    // An optional callback that runs after the presenters, for what the program shows, such as an error.
    void (*overlay)(void *context, sc_stage *stage);
    void *context;

    // How long the frame may work on bounced light. SC_HUGE waits until all light is as it will stay, with
    // nothing still fading in, as for a screenshot.
    float light_seconds;
} sc_frame;

void sc_stage_draw(sc_stage *stage, const sc_frame *frame);

// Whether the player's camera turns with the mouse, so that the pointer should be captured. If not, the
// cursor is free, and `yaw` is set to the direction in degrees that is up on the screen.
bool sc_stage_steers_view(const sc_stage *stage, int32_t player, float *yaw);

// After a frame: whether the player's pad is to start a rumble. Each is given once.
bool sc_stage_take_rumble(sc_stage *stage, int32_t player, float *strength, float *seconds);

// The last frame: 8-bit sRGB with alpha, top row first. The caller frees it. NULL while the size is 0.
uint8_t *sc_stage_read_pixels(sc_stage *stage);
uint8_t *sc_stage_read_scene(sc_stage *stage);                                     // the same without the UI
bool sc_stage_save_screenshot(sc_stage *stage, const char *path, sc_error *error); // as PNG

// An image of such pixels that is no asset. Panels and cards find it by its name, until the next reset.
bool sc_stage_has_image(sc_stage *stage, const char *name);
void sc_stage_add_image(sc_stage *stage, const char *name, uint32_t width, uint32_t height,
                        const uint8_t *pixels);

// ---- Bounced light

// How much of a new level's light has been worked out, from 0 to 1.
float sc_stage_light_progress(const sc_stage *stage);

// Starts from a light file. Call it straight after sc_stage_reset. What is stale in it is worked out again.
bool sc_stage_load_light(sc_stage *stage, const sc_bytes *file, sc_error *error);

// The first returns true, once, after a new level's light has had to be worked out. It can then be saved.
bool sc_stage_has_new_light(sc_stage *stage);
bool sc_stage_save_light(const sc_stage *stage, sc_bytes *file, sc_error *error);

sc_gfx *sc_stage_gfx(const sc_stage *stage);

// ---- The screen in pixels from its top left. Games measure it in points

sc_vec2 sc_screen_pixels(const sc_stage *stage);
sc_ui_rect sc_safe_area(const sc_stage *stage);

// The unit of the least sizes on a touch screen: a dp, or less on a screen smaller than a phone's. It is 0
// unless the player plays by touch.
float sc_touch_unit(const sc_stage *stage);

// Like sc_project and sc_unproject, but in pixels.
bool sc_project_to_pixel(const sc_stage *stage, const sc_view *view, sc_vec3 point, sc_vec2 *pixel);
sc_ray sc_ray_through_pixel(const sc_stage *stage, sc_vec2 pixel);
