// Animation events: sends sc_mark as a clip passes a marker, whether from Blender or from code.
#include "animation/animation.h"

#define ROUNDING 1e-3f // s: sums of ticks are not exact, so a marker counts as passed this much early

typedef struct sc_added_marker {
    sc_name clip, name;
    float time;
} sc_added_marker;
SC_TYPE(sc_added_marker, "A marker that code has added", //
        SC_FIELD(clip, "A name or pattern"), SC_FIELD(name, "The marker's"),
        SC_FIELD(time, "Seconds from the clip's first key"));

typedef struct sc_clip_markers {
    sc_list items;
} sc_clip_markers;
SC_TYPE(sc_clip_markers, "The markers that code has added to an animation's clips", //
        SC_FIELD_LIST(items, sc_added_marker, "In the order added", .record = &sc_added_marker_type));

SC_TYPE(sc_mark, "A clip has passed one of its markers", //
        SC_FIELD(entity, "What is animated"), SC_FIELD(name, "The marker's"),
        SC_FIELD(clip, "The clip's name"));

void sc_add_clip_marker(sc_world *world, sc_entity entity, const char *clip, sc_clip_marker marker) {
    SC_ASSERT(clip && marker.name, "sc_add_clip_marker needs the names of a clip and of the marker");
    sc_added_marker added = {sc_intern(world, clip), sc_intern(world, marker.name), marker.time};
    sc_list *list = &sc_add(world, entity, sc_clip_markers)->items;
    for (uint32_t i = 0; i < list->count; i++) {
        const sc_added_marker *known = &sc_list_read(world, *list, sc_added_marker)[i];
        if (sc_same_name(known->clip, added.clip) && sc_same_name(known->name, added.name) &&
            known->time == added.time)
            return;
    }
    *sc_list_push(world, list, sc_added_marker) = added;
}

// The part of a clip that one step has played.
typedef struct interval {
    const sc_rig_clip *clip;
    float from, to;
    bool backward;
    bool whole_loop; // the step was longer than the loop
} interval;

// Each interval includes its start and not its end, so no marker is passed twice. A loop has gone round if
// the end lies behind the start.
static bool passes(const interval *played, float time) {
    float length = sc_rig_clip_length(played->clip), from = played->from, to = played->to;
    if (played->backward) {
        time = length - time;
        from = length - from;
        to = length - to;
    }
    time = sc_max(sc_min(time, length) - ROUNDING, 0);
    return played->whole_loop || (from <= to ? from <= time && time < to : from <= time || time < to);
}

static void send_mark(sc_world *world, sc_entity entity, const interval *played, const char *name) {
    sc_send(world, sc_mark, entity, sc_intern(world, name), sc_intern(world, played->clip->source->name));
}

// Of a blend, only the clip that shows most sends its markers, so that each footstep is sent once.
void sc_send_marks(sc_world *world, sc_entity entity, sc_rig *rig, const sc_playback *before,
                   const sc_playback *after) {
    const sc_clip_markers *added = sc_read(world, entity, sc_clip_markers);
    if (!added && !rig->has_markers) return;
    interval played = {sc_rig_clip_of(rig, world, after), before->time, after->time,
                       .backward = after->step < 0};
    if (!played.clip || after->step == 0) return;
    if (played.backward && sc_playback_is_fresh(before)) played.from = sc_rig_clip_length(played.clip);
    played.whole_loop = after->loop && sc_abs(after->step) >= sc_rig_clip_length(played.clip);

    const sc_gait_blend *blend = sc_gait_blend_of(world, entity, after);
    if (blend) {
        sc_gait_clip strongest = sc_strongest_gait(blend);
        sc_gait_in_step(rig, world, blend, strongest, &played.from);
        played.clip = sc_gait_in_step(rig, world, blend, strongest, &played.to);
        played.backward ^= strongest == SC_GAIT_RUN_REVERSED;
        if (!played.clip) return;
    }

    const sc_clip *source = played.clip->source;
    for (uint32_t i = 0; i < source->marker_count; i++) {
        if (passes(&played, source->markers[i].time))
            send_mark(world, entity, &played, source->markers[i].name);
    }
    for (uint32_t i = 0; added && i < added->items.count; i++) {
        const sc_added_marker *marker = &sc_list_read(world, added->items, sc_added_marker)[i];
        const sc_rig_clip *clip = sc_rig_usual_clip(rig, world, marker->clip);
        if (!clip) sc_warn_of_clip(world, entity, rig, sc_text(world, marker->clip), SC_NAME_NEEDED);
        if (clip == played.clip && passes(&played, marker->time))
            send_mark(world, entity, &played, sc_text(world, marker->name));
    }
}
