// Events are values in a queue. Each system sees every event once, in the order sent: those sent since
// its own last run began.
//
//     struct alarm { sc_entity entity, other; };
//     SC_TYPE(alarm, "A guard saw someone", SC_FIELD(entity, "The guard"), SC_FIELD(other, "Who was seen"));
//
// One system sends it:
//
//     sc_send(world, alarm, .entity = guard, .other = thief);
//
// Others read it:
//
//     SC_EVENTS(world, heard, alarm) hunt(world, heard->other);
//
// Call the sender `entity` and the second party `other`: wiring and traces go by those names.
// Outside a tick, SC_EVENTS gives the events of the last tick. What is sent there belongs to the next.
#pragma once

#include <scoria/world/entity.h>

// Takes the fields as an initialiser would; those left out are zero.
#define sc_send(world, tag, ...) sc_send_type(world, &tag##_type, &(const struct tag){__VA_ARGS__})
void sc_send_type(sc_world *world, const sc_type *type, const void *event);

// Visits the events of one type. `event` points at a copy, so the body may send more.
#define SC_EVENTS(world, event, tag)                                                                     \
    for (sc_inbox event##_inbox = sc_inbox_of(world, &tag##_type, &(struct tag){0}); event##_inbox.copy; \
         event##_inbox.copy = NULL)                                                                      \
        for (const struct tag *event; (event = sc_inbox_next(&event##_inbox));)

// For what handles events of any type, as wiring does.
typedef struct sc_any_event {
    const sc_type *type;
    const void *value;       // good until the next event is sent
    sc_entity entity, other; // its fields of those names, or none
} sc_any_event;

// Calls `visit` for every event that SC_EVENTS would give, of all types, in the order sent.
void sc_visit_events(const sc_world *world, void (*visit)(void *context, const sc_any_event *event),
                     void *context);

// Sent as an entity with a name is destroyed.
typedef struct sc_destroyed {
    sc_entity entity;
    sc_name name;
    sc_vec3 position;
} sc_destroyed;
SC_DECLARE_TYPE(sc_destroyed);
