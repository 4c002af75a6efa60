// The stored form of wiring, for the wiring itself and for the tools that draw or follow it. No part of the
// API.
#pragma once

#include <scoria/gameplay/wiring.h>

typedef enum sc_aim {
    SC_AIM_OBJECT,
    SC_AIM_PATTERN,
    SC_AIM_SELF,
    SC_AIM_PARENT,
    SC_AIM_CHILDREN,
    SC_AIM_OTHER,
} sc_aim;

typedef struct sc_target {
    sc_aim aim;
    sc_name name;     // as it was written
    sc_entity entity; // the object; for a pattern, the family to search, or none for the world
} sc_target;
SC_DECLARE_TYPE(sc_target);

typedef struct sc_link {
    sc_name event, action;
    sc_target target;
    float number;
    sc_target object;
    sc_name text;
    uint32_t delay;           // ticks
    uint32_t last_tick, load; // when it last fired, and how many actions it set off then
} sc_link;
SC_DECLARE_TYPE(sc_link);

typedef struct sc_wiring {
    sc_list links; // of sc_link
} sc_wiring;
SC_DECLARE_TYPE(sc_wiring);

// Visits what the target means just now, for an event between these parties.
void sc_visit_targets(const sc_world *world, sc_target target, sc_entity sender, sc_entity other,
                      void (*visit)(void *context, sc_entity entity), void *context);
