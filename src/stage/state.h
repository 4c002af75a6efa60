// The inside of the stage, for the files that stand between it and the renderer.
#pragma once

#include "base/bytes.h"
#include "stage/draw/renderer.h"
#include "stage/driver.h"
#include "stage/subsystem.h"

struct sc_stage {
    sc_renderer renderer;
    sc_world *world;
    uint32_t width, height;

    sc_frame frame;
    double seconds;
    sc_bytes cues;

    SC_ARRAY(sc_presenter) presenters;
    void **subsystem_data; // one for each subsystem
};

void sc_keep_cues(sc_stage *stage); // those of the tick that has just run
