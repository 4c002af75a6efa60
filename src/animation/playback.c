// Clip playback: which clips play, the time in each, and the cross-fades between them.
#include "animation/animation.h"

enum { MOST_PLAYBACKS = 4 }; // with more changes than this within one fade, the oldest clip is dropped

SC_TYPE(sc_playback, "A clip that is playing or fading out", //
        SC_FIELD(clip, "Its name"), SC_FIELD(time, "Seconds from its first key"),
        SC_FIELD(step, "How far the last tick took it"), SC_FIELD(blend, "How far it has faded in"),
        SC_FIELD(loop, "It goes round"), SC_FIELD(ended, "It has stopped at its end"));

SC_TYPE(sc_animation, "Plays a clip on this object and those below it, or on its costume", //
        SC_PROP(clip, "The name of a Blender action, or a pattern; empty is the first"),
        SC_PROP(loop, "It goes round; otherwise it holds its last frame", .initial = {true}),
        SC_PROP(speed, "1 is as drawn, 0 stands still, and less plays backward", .initial = {1},
                .range = {-1e3, 1e3}),
        SC_PROP(fade, "Seconds from one clip to the next", .initial = {0.15}, .range = {0, 1e3}),
        SC_FIELD_LIST(playbacks, sc_playback, "The last is the clip; the others are fading out",
                      .record = &sc_playback_type),
        SC_FIELD(staging, "Its rig binding", .record = &sc_rig_binding_type));

SC_TYPE(sc_played, "A clip has come to its end, or has gone round", //
        SC_FIELD(entity, "What is animated"), SC_FIELD(clip, "The clip"));

const sc_playback *sc_playback_of(const sc_world *world, const sc_animation *animation) {
    if (!animation || animation->playbacks.count == 0) return NULL;
    return &sc_list_read(world, animation->playbacks, sc_playback)[animation->playbacks.count - 1];
}

static void drop_oldest(sc_world *world, sc_list *playbacks, uint32_t count) {
    sc_playback *items = sc_list_get(world, *playbacks, sc_playback);
    playbacks->count -= count;
    memmove(items, items + count, playbacks->count * sizeof *items);
}

void sc_start_clip(sc_world *world, sc_animation *animation, sc_name clip, bool loop) {
    if (animation->playbacks.count == MOST_PLAYBACKS) drop_oldest(world, &animation->playbacks, 1);
    sc_playback playback = {.clip = clip, .blend = animation->playbacks.count == 0 ? 1 : 0, .loop = loop};
    *sc_list_push(world, &animation->playbacks, sc_playback) = playback;
    animation->clip = clip;
    animation->loop = loop;
}

static void request_clip(sc_world *world, sc_entity entity, const char *clip, bool once) {
    sc_animation *animation = sc_add(world, entity, sc_animation);
    animation->clip = sc_intern(world, clip);
    animation->loop = !once;
    if (once) sc_start_clip(world, animation, animation->clip, false);

    const sc_animation_hooks *hooks = &sc_animation_cache_of(world)->hooks;
    if (hooks->clip_requested) hooks->clip_requested(world, entity, once);
}

void sc_play_loop(sc_world *world, sc_entity entity, const char *clip) {
    request_clip(world, entity, clip, false);
}
void sc_play_once(sc_world *world, sc_entity entity, const char *clip) {
    request_clip(world, entity, clip, true);
}

float sc_clip_time(const sc_world *world, sc_entity entity) {
    const sc_playback *playback = sc_playback_of(world, sc_read(world, entity, sc_animation));
    return playback ? playback->time : 0;
}

float sc_clip_length(const sc_world *world, sc_entity entity, const char *clip) {
    sc_animation_cache *cache = sc_lock_animation_cache(world);
    const sc_rig *rig = sc_rig_of(world, entity);
    const sc_rig_clip *found = rig ? sc_rig_match_clip(rig, clip) : NULL;
    if (!found) sc_warn_of_clip(world, entity, rig, clip, SC_NAME_ASKED);
    sc_unlock_animation_cache(cache);
    return found ? sc_rig_clip_length(found) : 0;
}

// Moves a playback on by `step` seconds, and returns whether it reached the clip's end. Sums of ticks are not
// exact, so less than a tenth of a step from the end counts as the end.
static bool advance(sc_playback *playback, float length, float step) {
    bool fresh = playback->time == 0 && playback->step == 0 && !playback->ended;
    if (fresh && step < 0) playback->time = length;
    float time = playback->time + step, slack = sc_abs(step) / 10;
    bool arrives = (step > 0 && time >= length - slack) || (step < 0 && time <= slack);

    if (playback->loop && length > 0) {
        playback->time = time;
        if (arrives)
            playback->time = step > 0 ? sc_wrap(time + slack, length) - slack
                                      : length + slack - sc_wrap(slack - time, length);
        playback->step = step;
        playback->ended = false;
        return arrives;
    }
    if (arrives) time = step > 0 ? length : 0;
    playback->step = time - playback->time;
    playback->time = time;
    bool had_ended = playback->ended && playback->step == 0;
    if (step != 0) playback->ended = arrives;
    return arrives && !had_ended;
}

// Advances the present clip and those that are fading out, which keep the speed that they had.
static void advance_all(sc_world *world, sc_entity entity, sc_animation *animation, sc_rig *rig) {
    sc_playback *playbacks = sc_list_get(world, animation->playbacks, sc_playback);
    uint32_t last = animation->playbacks.count - 1, covered = 0;
    playbacks[last].loop = animation->loop;

    for (uint32_t i = 0; i <= last; i++) {
        sc_playback *playback = &playbacks[i];
        const sc_rig_clip *clip = sc_rig_find_clip(rig, world, playback->clip);
        if (!clip && i == last && playback->clip.hash)
            sc_warn_of_clip(world, entity, rig, sc_text(world, playback->clip), SC_NAME_NEEDED);
        float step = i == last ? animation->speed * SC_TICK : playback->step;
        bool arrives = advance(playback, clip ? sc_rig_clip_length(clip) : 0, step);
        if (arrives && i == last) sc_send(world, sc_played, entity, playback->clip);

        playback->blend = animation->fade > 0 ? sc_min(playback->blend + SC_TICK / animation->fade, 1) : 1;
        if (playback->blend == 1) covered = i;
    }
    if (covered) drop_oldest(world, &animation->playbacks, covered);
}

static bool has_any_bone(const sc_world *world) {
    SC_EACH_EVEN_DISABLED(world, entity, &sc_bone_type) return true;
    return false;
}

void sc_run_animations(sc_world *world) {
    bool any_bones = has_any_bone(world), paused = sc_is_paused(world);
    SC_EACH(world, entity, &sc_animation_type) {
        sc_rig *rig = sc_rig_of(world, entity);
        sc_name clip = sc_read(world, entity, sc_animation)->clip;
        if (!rig && clip.hash) sc_warn_of_clip(world, entity, NULL, sc_text(world, clip), SC_NAME_NEEDED);
        if (!rig || (paused && sc_animation_is_paused(world, entity))) continue;
        sc_animation *animation = sc_get(world, entity, sc_animation);
        const sc_playback *present = sc_playback_of(world, animation);
        if (!present || !sc_same_name(present->clip, animation->clip))
            sc_start_clip(world, animation, animation->clip, animation->loop);
        advance_all(world, entity, animation, rig);
        sc_follow_rig(world, entity, animation, rig, any_bones);
    }
}
