// The stage's subsystems: cameras, sound, effects, UI and so on. Each has data of its own and callbacks, and
// is listed in stage.c.
#pragma once

#include <scoria/stage.h>

// Every callback is optional. Subsystems are called in the order of the list in stage.c.
typedef struct sc_stage_subsystem {
    size_t size; // of its data, which starts zeroed
    void (*start)(void *data, sc_stage *stage);
    void (*release)(void *data);

    // Drops what the subsystem keeps for entities. If `new_world`, the old library may be gone too.
    void (*reset)(void *data, sc_stage *stage, bool new_world);
    void (*tick)(void *data, sc_stage *stage); // after each tick, also one that is run again

    void (*before_presenters)(void *data, sc_stage *stage);
    void (*after_presenters)(void *data, sc_stage *stage);
    void (*after_overlay)(void *data, sc_stage *stage); // after sc_frame's `overlay`
} sc_stage_subsystem;

void *sc_subsystem_data(const sc_stage *stage, const sc_stage_subsystem *subsystem);

const sc_world *sc_stage_world(const sc_stage *stage);
sc_warnings *sc_stage_warnings(const sc_stage *stage);
const struct sc_frame *
sc_stage_frame(const sc_stage *stage);          // during a frame, that frame; later, only its times
double sc_stage_seconds(const sc_stage *stage); // the sum of all frames' seconds

// In a subsystem's `tick`: whether this tick has run before, and is being run again after a rollback.
bool sc_stage_is_repeating(const sc_stage *stage);

// In a subsystem's `tick`: visits the cues that this tick has added. Unlike SC_EVENTS, it leaves out those
// that an earlier run of the tick gave.
#define SC_CUES_OF_TICK(stage, cue, tag) \
    for (const struct tag *cue = NULL; (cue = sc_next_cue_of_tick(stage, &tag##_type, cue));)
const void *sc_next_cue_of_tick(const sc_stage *stage, const sc_type *type, const void *previous);

// This frame's views: the local players' in order of index, then those that were added.
const sc_view *sc_stage_views(const sc_stage *stage, uint32_t *count);

extern const sc_stage_subsystem sc_camera_subsystem, sc_flash_subsystem, sc_effects_subsystem,
    sc_ui_subsystem, sc_skin_subsystem, sc_rumble_subsystem;
