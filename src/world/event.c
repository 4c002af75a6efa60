// Each type of event has its own queue, so systems that run side by side never share one. A serial
// number on each event gives the order across queues, and tells which systems have yet to see it.
#include "world/state.h"

#include <scoria/internal/events.h>

sc_queue *sc_queue_for(const sc_world *world, const sc_type *type) {
    sc_queue *queue = sc_slot_for(world, type)->queue;
    SC_ASSERT(queue, "the event `%s` is not among the game's .events or .parts", type->tag);
    return queue;
}

void sc_send_type(sc_world *world, const sc_type *type, const void *event) {
    sc_queue *queue = sc_queue_for(world, type);
    sc_outbox *outbox = world->shared ? world->outboxes[sc_pool_thread(world->pool)] : NULL;
    if (outbox) {
        void *copy = memcpy(sc_allocate(1, type->size), event, type->size);
        SC_PUSH(outbox->events, (sc_deferred_event){outbox->range, type, copy});
        return;
    }
    SC_PUSH(queue->serials, world->clock.serial);
    sc_write_masked(&queue->values, &queue->layout, event, 1);
    if (!world->shared) world->clock.serial++; // a shared batch counts once, when it ends
}

// How many of the queue's events come before the serial.
static uint32_t count_before(const sc_queue *queue, uint64_t serial) {
    uint32_t low = 0, high = queue->serials.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (queue->serials.items[middle] < serial) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static const void *event_at(const sc_queue *queue, uint32_t number) {
    return queue->layout.size ? queue->values.items + (size_t)number * queue->layout.size
                              : (const void *)queue;
}

sc_inbox sc_inbox_of(const sc_world *world, const sc_type *type, void *copy) {
    const sc_queue *queue = sc_queue_for(world, type);
    return (sc_inbox){world, copy, (uint32_t)(queue - world->queues.items),
                      count_before(queue, world->inbox_begin), count_before(queue, world->inbox_end)};
}

const void *sc_inbox_next(sc_inbox *inbox) {
    if (inbox->next == inbox->end) return NULL;
    const sc_queue *queue = &inbox->world->queues.items[inbox->queue];
    return memcpy(inbox->copy, event_at(queue, inbox->next++), queue->layout.size);
}

static sc_entity party_to(const void *event, const sc_field *field) {
    return field ? *(const sc_entity *)((const char *)event + field->offset) : SC_NO_ENTITY;
}

bool sc_has_unseen_event(const sc_world *world, const sc_type *type, sc_entity sender) {
    uint64_t oldest_unseen = world->clock.serial;
    SC_ITEMS(batch, world->batches) oldest_unseen = SC_MIN(oldest_unseen, batch->events_seen);
    const sc_queue *queue = sc_queue_for(world, type);
    for (uint32_t at = count_before(queue, oldest_unseen); at < queue->serials.count; at++) {
        if (sc_same(party_to(event_at(queue, at), queue->entity), sender)) return true;
    }
    return false;
}

void sc_visit_events_between(const sc_world *world, uint64_t begin, uint64_t end,
                             void (*visit)(void *context, const sc_any_event *event), void *context) {
    for (uint64_t serial = begin, following = end; serial < end; serial = following, following = end) {
        SC_ITEMS(queue, world->queues) {
            uint32_t at = count_before(queue, serial);
            for (; at < queue->serials.count && queue->serials.items[at] == serial; at++) {
                const void *value = event_at(queue, at);
                visit(context, &(sc_any_event){queue->layout.type, value, party_to(value, queue->entity),
                                               party_to(value, queue->other)});
            }
            if (at < queue->serials.count) following = SC_MIN(following, queue->serials.items[at]);
        }
    }
}

void sc_visit_events(const sc_world *world, void (*visit)(void *context, const sc_any_event *event),
                     void *context) {
    sc_visit_events_between(world, world->inbox_begin, world->inbox_end, visit, context);
}

void sc_forget_events(sc_world *world, uint64_t before) {
    SC_ITEMS(queue, world->queues) {
        if (queue->serials.count == 0) continue;
        // A `leave` comes a tick after the destruction that caused it, and needs the name that long.
        bool holds_names = queue->layout.type == &sc_destroyed_type;
        uint32_t old = count_before(queue, holds_names ? world->clock.forgotten : before);
        queue->serials.count -= old;
        queue->values.count -= old * queue->layout.size;
        memmove(queue->serials.items, queue->serials.items + old, queue->serials.count * sizeof(uint64_t));
        if (queue->values.count) memmove(queue->values.items, event_at(queue, old), queue->values.count);
    }
    world->clock.forgotten = before;
}
