// The clock of the animation: which clips play, how far they are, and how they fade into each other.
#include "gameplay/animation.h"

#include "base/text.h"

enum { MOST_PLAYBACKS = 4 }; // with more changes than this within one fade, the oldest clip is dropped

SC_TYPE(sc_playback, "A clip on its way through", //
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
        SC_FIELD(staging, "What it drives", .record = &sc_staging_type));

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

void sc_play_loop(sc_world *world, sc_entity entity, const char *clip) {
    sc_animation *animation = sc_add(world, entity, sc_animation);
    animation->clip = sc_intern(world, clip);
    animation->loop = true;

    sc_animator *animator = sc_get(world, entity, sc_animator);
    if (animator) animator->activity = SC_ACTIVITY_ACTING;
}

void sc_play_once(sc_world *world, sc_entity entity, const char *clip) {
    sc_play_loop(world, entity, clip);
    sc_animation *animation = sc_get(world, entity, sc_animation);
    sc_start_clip(world, animation, animation->clip, false);
    if (sc_has(world, entity, sc_animator)) animation->speed = 1;
}

float sc_clip_time(const sc_world *world, sc_entity entity) {
    const sc_playback *playback = sc_playback_of(world, sc_read(world, entity, sc_animation));
    return playback ? playback->time : 0;
}

float sc_clip_length(sc_world *world, sc_entity entity, const char *clip) {
    sc_rig *rig = sc_rig_of(world, entity);
    const sc_rig_clip *found = rig ? sc_rig_clip_named(rig, world, sc_intern(world, clip)) : NULL;
    return found ? sc_rig_clip_length(found) : 0;
}

// Returns whether it came to its end. Sums of ticks are not exact, so it does when less than a tenth of a
// step is left.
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

// Those that are fading out keep the pace that they had.
static void advance_all(sc_world *world, sc_entity entity, sc_animation *animation, sc_rig *rig) {
    sc_playback *playbacks = sc_list_get(world, animation->playbacks, sc_playback);
    uint32_t last = animation->playbacks.count - 1, covered = 0;
    playbacks[last].loop = animation->loop;

    for (uint32_t i = 0; i <= last; i++) {
        sc_playback *playback = &playbacks[i];
        const sc_rig_clip *clip = sc_rig_clip_named(rig, world, playback->clip);
        float step = i == last ? animation->speed * SC_TICK : playback->step;
        bool arrives = advance(playback, clip ? sc_rig_clip_length(clip) : 0, step);
        if (arrives && i == last) sc_send(world, sc_played, entity, playback->clip);

        playback->blend = animation->fade > 0 ? sc_min(playback->blend + SC_TICK / animation->fade, 1) : 1;
        if (playback->blend == 1) covered = i;
    }
    drop_oldest(world, &animation->playbacks, covered);
}

void sc_run_animations(sc_world *world) {
    SC_EACH(world, entity, &sc_animation_type) {
        sc_rig *rig = sc_rig_of(world, entity);
        if (!rig || sc_animation_waits(world, entity)) continue;
        sc_animation *animation = sc_get(world, entity, sc_animation);
        const sc_playback *present = sc_playback_of(world, animation);
        if (!present || !sc_same_name(present->clip, animation->clip))
            sc_start_clip(world, animation, animation->clip, animation->loop);
        advance_all(world, entity, animation, rig);
        sc_follow_rig(world, entity, rig);
    }
}

static void check_clip(sc_world *world, sc_entity entity, sc_rig *rig, const char *property, sc_name clip) {
    if (sc_rig_clip_named(rig, world, clip)) return;
    sc_guess guess = {.typed = sc_text(world, clip)};
    SC_ITEMS(known, rig->clips) sc_guess_consider(&guess, known->source->name);
    sc_warn_about(world, entity, "property", guess.best, "%s = %s: no such clip moves it", property,
                  guess.typed);
}

// An animator's own patterns need not fit anything.
void sc_check_clips(sc_world *world, sc_entity entity) {
    sc_rig *rig = sc_rig_of(world, entity);
    if (!rig) return;
    check_clip(world, entity, rig, "animation.clip", sc_read(world, entity, sc_animation)->clip);

    const sc_animator *animator = sc_read(world, entity, sc_animator);
    if (!animator) return;
    const struct {
        const char *property;
        sc_name clip;
    } named[] = {
        {"animator.idle", animator->idle}, {"animator.run", animator->run},
        {"animator.air", animator->air},   {"animator.attack", animator->attack},
        {"animator.hurt", animator->hurt}, {"animator.death", animator->death},
    };
    for (size_t i = 0; i < SC_COUNT(named); i++) {
        bool is_plain = named[i].clip.hash && !strchr(sc_text(world, named[i].clip), '*');
        if (is_plain) check_clip(world, entity, rig, named[i].property, named[i].clip);
    }
}
