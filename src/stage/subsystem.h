// For the stage's own parts, such as the cameras. Each is a subsystem with data of its own, listed in
// stage.c.
#pragma once

#include <scoria/stage.h>

// Every function is optional. They run in the order of the list.
typedef struct sc_stage_subsystem {
    size_t size; // of its data, which starts zeroed
    void (*start)(void *data, sc_stage *stage);
    void (*release)(void *data);

    // Forget what is kept for entities. If `new_world`, the library may be another too, and the old one gone.
    void (*reset)(void *data, sc_stage *stage, bool new_world);
    void (*tick)(void *data, sc_stage *stage); // after each, when SC_EVENTS gives that tick's events

    void (*before_presenters)(void *data, sc_stage *stage);
    void (*after_presenters)(void *data, sc_stage *stage);
    void (*after_overlay)(void *data, sc_stage *stage); // the program's: see sc_frame
} sc_stage_subsystem;

void *sc_subsystem_data(const sc_stage *stage, const sc_stage_subsystem *subsystem);

const sc_world *sc_stage_world(const sc_stage *stage);
sc_warnings *sc_stage_warnings(const sc_stage *stage);
const struct sc_frame *sc_stage_frame(const sc_stage *stage); // the one being drawn, or the last one's times
double sc_stage_seconds(const sc_stage *stage);               // the sum of all frames' seconds

// This frame's views: the players' in order of index, then those that were added.
const sc_view *sc_stage_views(const sc_stage *stage, uint32_t *count);

extern const sc_stage_subsystem sc_camera_subsystem, sc_flash_subsystem, sc_effects_subsystem,
    sc_ui_subsystem, sc_skin_subsystem;
