// Keeps the events of the ticks since the last frame, each with the place where it happened.
#include "stage/state.h"

// The event itself follows.
typedef struct cue_header {
    _Alignas(8) const sc_type *type;
    sc_vec3 position;
} cue_header;

static size_t stride_of(const sc_type *type) { return sizeof(cue_header) + (type->size + 7) / 8 * 8; }

static sc_vec3 last_position(const sc_stage *stage, sc_entity entity) {
    if (!entity.generation || sc_exists(stage->world, entity))
        return sc_pose_of(stage->world, entity).position;

    // It is gone. The renderer has yet to take in this tick, so it still knows the one before.
    const sc_track *track = sc_motion_track(&stage->renderer.motion, entity);
    if (track) return track->now.position;
    SC_EVENTS(stage->world, destroyed, sc_destroyed) {
        if (sc_same(destroyed->entity, entity)) return destroyed->position;
    }
    return sc_splat(0);
}

static void keep(void *context, const sc_any_event *event) {
    sc_stage *stage = context;
    cue_header *header = sc_bytes_extend(&stage->cues, stride_of(event->type));
    *header = (cue_header){event->type, last_position(stage, event->entity)};
    if (event->type->size) memcpy(header + 1, event->value, event->type->size);
}

void sc_keep_cues(sc_stage *stage) { sc_visit_events(stage->world, keep, stage); }

const void *sc_next_cue(const sc_stage *stage, const sc_type *type, const void *previous) {
    const uint8_t *cues = stage->cues.items;
    size_t at =
        previous ? (size_t)((const uint8_t *)previous - cues) - sizeof(cue_header) + stride_of(type) : 0;
    while (at < stage->cues.count) {
        const cue_header *header = (const cue_header *)(cues + at);
        if (header->type == type) return header + 1;
        at += stride_of(header->type);
    }
    return NULL;
}

sc_vec3 sc_cue_position(const void *cue) { return ((const cue_header *)cue - 1)->position; }
