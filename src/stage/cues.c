// Cues: the events of the ticks since the last frame, each with the position where it happened.
//
// A rollback runs ticks again, and they send their events again. So the stage logs the cues of recent ticks.
// A cue's identity is its tick and its serial, which is its place in that tick's log. An event of a repeated
// tick is matched to a logged cue by its contents, since one new event shifts the order of all after it. Only
// an event that matches none gets a new serial, and is shown.
#include "stage/state.h"

// The event itself follows.
typedef struct cue_header {
    _Alignas(8) const sc_type *type;
    sc_vec3 position;
} cue_header;

typedef struct sc_cue_fingerprint {
    uint64_t subject; // hashes the event's type, entities and names, which say what happened to whom
    uint64_t whole;   // also hashes its numbers, which a corrected input may change a little
} sc_cue_fingerprint;

typedef struct sc_cue_candidate {
    sc_any_event event;
    sc_cue_fingerprint fingerprint;
    bool logged;
} sc_cue_candidate;

static size_t stride_of(const sc_type *type) { return sizeof(cue_header) + (type->size + 7) / 8 * 8; }

// ---- Matching a tick's events to its log

static sc_cue_fingerprint fingerprint_of(const sc_any_event *event) {
    const sc_type *type = event->type;
    uint64_t subject = sc_scramble((uintptr_t)type);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const sc_field *field = &type->fields[i];
        if (field->kind == SC_KIND_ENTITY || field->kind == SC_KIND_NAME || field->kind == SC_KIND_ASSET) {
            const char *value = (const char *)event->value + field->offset;
            subject = sc_hash_bytes(subject, value, (size_t)field->size * field->count);
        }
    }
    return (sc_cue_fingerprint){subject, sc_hash_bytes(sc_scramble(subject), event->value, type->size)};
}

static void add_candidate(void *context, const sc_any_event *event) {
    sc_cues *cues = context;
    SC_PUSH(cues->candidates, (sc_cue_candidate){*event, fingerprint_of(event), false});
}

static uint32_t count_of(const sc_map *counts, uint64_t key) {
    uint32_t count = sc_map_get(counts, key);
    return count == SC_ABSENT ? 0 : count;
}

static void count_up(sc_map *counts, uint64_t key) { sc_map_set(counts, key, count_of(counts, key) + 1); }

// Returns false if the count is 0 already.
static bool count_down(sc_map *counts, uint64_t key) {
    uint32_t count = count_of(counts, key);
    if (count) sc_map_set(counts, key, count - 1);
    return count > 0;
}

// Each logged cue accounts for one candidate: an equal one if there is any, and else one with its subject.
static void match_candidates(sc_cues *cues, const sc_cue_log *log) {
    sc_map wholes = {0}, subjects = {0};
    SC_ITEMS(logged, log->cues) {
        count_up(&wholes, logged->whole);
        count_up(&subjects, logged->subject);
    }
    SC_ITEMS(candidate, cues->candidates) {
        candidate->logged = count_down(&wholes, candidate->fingerprint.whole) &&
                            count_down(&subjects, candidate->fingerprint.subject);
    }
    SC_ITEMS(candidate, cues->candidates) {
        if (!candidate->logged) candidate->logged = count_down(&subjects, candidate->fingerprint.subject);
    }
    sc_map_release(&wholes);
    sc_map_release(&subjects);
}

// ---- The queue

static sc_vec3 last_position(const sc_stage *stage, sc_entity entity) {
    if (!entity.generation || sc_exists(stage->world, entity))
        return sc_pose_of(stage->world, entity).position;

    // The entity is gone. The renderer has yet to read this tick, so it still has the pose of the one before.
    const sc_tick_poses *poses = sc_interpolated_poses(&stage->renderer.interpolator, entity);
    if (poses) return poses->now.position;
    SC_EVENTS(stage->world, destroyed, sc_destroyed) {
        if (sc_same(destroyed->entity, entity)) return destroyed->position;
    }
    return sc_splat(0);
}

static void enqueue(sc_stage *stage, const sc_any_event *event) {
    cue_header *header = sc_bytes_extend(&stage->cues.queue, stride_of(event->type));
    *header = (cue_header){event->type, last_position(stage, event->entity)};
    if (event->type->size) memcpy(header + 1, event->value, event->type->size);
}

void sc_cues_gather(sc_stage *stage) {
    sc_cues *cues = &stage->cues;
    uint32_t tick = sc_now(stage->world);
    sc_cue_log *log = &cues->logs[tick % SC_CUE_LOG_TICKS];
    cues->tick_start = cues->queue.count;
    if (log->tick > tick) return; // a later tick has taken the log's place, so these cues are long overdue
    if (log->tick < tick) log->cues.count = 0;
    log->tick = tick;

    cues->candidates.count = 0;
    sc_visit_events(stage->world, add_candidate, cues);
    if (log->cues.count) match_candidates(cues, log);
    SC_ITEMS(candidate, cues->candidates) {
        if (candidate->logged) continue;
        SC_PUSH(log->cues, candidate->fingerprint);
        enqueue(stage, &candidate->event);
    }
}

void sc_cues_release(sc_cues *cues) {
    SC_RELEASE(cues->queue);
    SC_RELEASE(cues->candidates);
    for (uint32_t i = 0; i < SC_CUE_LOG_TICKS; i++) SC_RELEASE(cues->logs[i].cues);
    *cues = (sc_cues){0};
}

// Returns the first cue of the type after `previous`, or without that, from the byte `start` on.
static const void *find_cue(const sc_bytes *queue, const sc_type *type, const void *previous, size_t start) {
    size_t at = start;
    if (previous)
        at = (size_t)((const uint8_t *)previous - queue->items) - sizeof(cue_header) + stride_of(type);
    while (at < queue->count) {
        const cue_header *header = (const cue_header *)(queue->items + at);
        if (header->type == type) return header + 1;
        at += stride_of(header->type);
    }
    return NULL;
}

const void *sc_next_cue(const sc_stage *stage, const sc_type *type, const void *previous) {
    return find_cue(&stage->cues.queue, type, previous, 0);
}

const void *sc_next_cue_of_tick(const sc_stage *stage, const sc_type *type, const void *previous) {
    return find_cue(&stage->cues.queue, type, previous, stage->cues.tick_start);
}

sc_vec3 sc_cue_position(const void *cue) { return ((const cue_header *)cue - 1)->position; }
