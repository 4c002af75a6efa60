// Clip playback: which clips play, the time in each, and the cross-fades between them.
#include "animation/animation.h"
#include "animation/ragdoll.h"
#include "physics/kinematic.h"
#include "world/store.h"

#include <scoria/physics.h>

enum { MOST_PLAYBACKS = 4 }; // with more changes than this within one fade, the oldest clip is dropped

SC_TYPE(sc_playback, "A clip that is playing or fading out", //
        SC_FIELD(clip, "Its name"), SC_FIELD(time, "Seconds from its first key"),
        SC_FIELD(step, "How far the last tick took it"), SC_FIELD(blend, "How far it has faded in"),
        SC_FIELD(loop, "It goes round"), SC_FIELD(ended, "It has stopped at its end"),
        SC_FIELD(automatic, "The animator chose it"));

SC_TYPE(sc_animation, "Plays a clip on this object and those below it, or on its costume", //
        SC_PROP(clip, "The name of a Blender action, or a pattern; empty is the first"),
        SC_PROP(loop, "It goes round; otherwise it holds its last frame", .initial = {true}),
        SC_PROP(speed, "1 is as drawn, 0 stands still, and less plays backward", .initial = {1},
                .range = {-1e3, 1e3}),
        SC_PROP(fade, "Seconds from one clip to the next", .initial = {0.15}, .range = {0, 1e3}),
        SC_FIELD(blocked, "It is waiting, so as not to crush something"),
        SC_PROP(files, "Files beside the level whose clips it can also play, such as run.glb, slash.glb"),
        SC_FIELD(playing, "The whole name of the clip that shows most"),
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

sc_playback *sc_start_clip(sc_world *world, sc_animation *animation, sc_name clip, bool loop) {
    if (animation->playbacks.count == MOST_PLAYBACKS) drop_oldest(world, &animation->playbacks, 1);
    sc_playback *playback = sc_list_push(world, &animation->playbacks, sc_playback);
    *playback = (sc_playback){.clip = clip, .blend = animation->playbacks.count == 1 ? 1 : 0, .loop = loop};
    animation->clip = clip;
    animation->loop = loop;
    return playback;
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
    const sc_clip_layer *layer = sc_automatic_layer(world, entity);
    const sc_playback *playback =
        layer ? &layer->playback : sc_playback_of(world, sc_read(world, entity, sc_animation));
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

// Sums of ticks are not exact, so less than a tenth of a step from the end counts as the end.
bool sc_advance_playback(sc_playback *playback, float length, float step) {
    if (step < 0 && sc_playback_is_fresh(playback)) playback->time = length;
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

// Advances the present clip, and those that are fading out at the speed that they had, by a share of a tick.
// Returns whether the present one reached its end.
static bool advance_all(sc_world *world, sc_entity entity, const sc_animation *animation, sc_rig *rig,
                        float share) {
    sc_playback *playbacks = sc_list_get(world, animation->playbacks, sc_playback);
    uint32_t last = animation->playbacks.count - 1;
    playbacks[last].loop = animation->loop;

    bool arrives = false;
    for (uint32_t i = 0; i <= last; i++) {
        sc_playback *playback = &playbacks[i];
        const sc_rig_clip *clip = sc_rig_clip_of(rig, world, playback);
        if (!clip && i == last && playback->clip.hash)
            sc_warn_of_clip(world, entity, rig, sc_text(world, playback->clip), SC_NAME_NEEDED);
        float step = i == last ? animation->speed * SC_TICK : playback->step;
        arrives = sc_advance_playback(playback, clip ? sc_rig_clip_length(clip) : 0, share * step);
        playback->blend =
            animation->fade > 0 ? sc_min(playback->blend + share * SC_TICK / animation->fade, 1) : 1;
    }
    return arrives;
}

sc_animation *sc_begin_step(sc_world *world, sc_entity entity) {
    sc_animation *animation = sc_get(world, entity, sc_animation);
    const sc_playback *present = sc_playback_of(world, animation);
    if (!present || !sc_same_name(present->clip, animation->clip))
        sc_start_clip(world, animation, animation->clip, animation->loop);
    return animation;
}

static void note_what_plays(sc_world *world, sc_entity entity, sc_animation *animation, sc_rig *rig,
                            const sc_clip_layer *layer) {
    const sc_playback *playback = layer ? &layer->playback : sc_playback_of(world, animation);
    const sc_gait_blend *blend = sc_gait_blend_of(world, entity, playback);
    const sc_rig_clip *clip = blend ? sc_rig_usual_clip(rig, world, blend->clips[sc_strongest_gait(blend)])
                                    : sc_rig_clip_of(rig, world, playback);
    if (!clip || !sc_same_name(animation->playing, clip->name))
        animation->playing = sc_intern(world, clip ? clip->source->name : "");
}

// Sends the step's events, advances the layers, and drops the clips that have faded out. `before` is the
// present clip's playback from before the step.
static void end_step(sc_world *world, sc_entity entity, sc_animation *animation, sc_rig *rig,
                     const sc_playback *before, bool arrives) {
    sc_send_marks(world, entity, rig, before, sc_playback_of(world, animation));
    if (arrives) sc_send(world, sc_played, entity, animation->clip);
    bool has_layers = sc_has(world, entity, sc_clip_layers);
    if (has_layers) sc_advance_layers(world, entity, rig);
    note_what_plays(world, entity, animation, rig, has_layers ? sc_automatic_layer(world, entity) : NULL);

    const sc_playback *playbacks = sc_list_read(world, animation->playbacks, sc_playback);
    uint32_t covered = animation->playbacks.count - 1;
    while (covered > 0 && playbacks[covered].blend < 1) covered--;
    if (covered) drop_oldest(world, &animation->playbacks, covered);
}

// ---- Animations that move solids, and so wait as movers do

typedef struct clip_path {
    sc_world *world;
    sc_entity entity;
    sc_animation *animation;
    sc_rig *rig;
    sc_playback start[MOST_PLAYBACKS];
    bool arrives;
} clip_path;

static void place_partway(void *context, float share) {
    clip_path *path = context;
    sc_list playbacks = path->animation->playbacks;
    memcpy(sc_list_get(path->world, playbacks, sc_playback), path->start,
           playbacks.count * sizeof *path->start);
    path->arrives = advance_all(path->world, path->entity, path->animation, path->rig, share);
    sc_follow_rig(path->world, path->entity, path->animation, path->rig, true);
    sc_place_children(path->world, path->entity);
}

static void step_kinematic(sc_world *world, sc_entity entity, sc_rig *rig) {
    sc_animation *animation = sc_begin_step(world, entity);
    if (animation->playbacks.count > MOST_PLAYBACKS) // only in a damaged save
        drop_oldest(world, &animation->playbacks, animation->playbacks.count - MOST_PLAYBACKS);
    clip_path path = {world, entity, animation, .rig = rig};
    memcpy(path.start, sc_list_read(world, animation->playbacks, sc_playback),
           animation->playbacks.count * sizeof *path.start);
    sc_kinematic_move move = sc_move_kinematic(
        world, &(sc_kinematic_path){entity, place_partway, &path, animation->blocked, .may_jump = true});
    if (move.crushed.generation && !animation->blocked) {
        sc_send(world, sc_crush, move.crusher, move.crushed);
        if (!sc_same(move.crusher, entity)) sc_send(world, sc_crush, entity, move.crushed);
    }
    animation->blocked = move.crushed.generation;
    end_step(world, entity, animation, rig, &path.start[animation->playbacks.count - 1], path.arrives);
}

static void step_kinematic_animations(sc_world *world) {
    SC_ITEMS(entity, sc_animation_cache_of(world)->kinematic) {
        sc_rig *rig = sc_has(world, *entity, sc_animation) ? sc_rig_of(world, *entity) : NULL;
        if (rig) step_kinematic(world, *entity, rig);
    }
}

void sc_list_kinematic_animations(sc_world *world) {
    sc_animation_cache *cache = sc_animation_cache_of(world);
    const sc_storage *animations = sc_storage_of(world, &sc_animation_type),
                     *characters = sc_storage_of(world, &sc_character_type);
    for (uint32_t page = 0, pages = sc_page_count(world); page < pages; page++) {
        uint64_t animated = sc_page_members(animations, page);
        SC_BITS(bit, animated ? animated & ~sc_page_members(characters, page) : 0) {
            sc_entity entity = sc_entity_at(world, page * SC_PAGE + (uint32_t)bit);
            if (sc_mark_keyframed(world, entity)) SC_PUSH(cache->kinematic, entity);
        }
    }
    if (cache->kinematic.count) sc_set_keyframe_driver(world, step_kinematic_animations);
}

// ---- All the others

static bool has_any_bone(const sc_world *world) {
    SC_EACH_EVEN_DISABLED(world, entity, &sc_bone_type) return true;
    return false;
}

void sc_run_animations(sc_world *world) {
    bool any_bones = has_any_bone(world), paused = sc_is_paused(world);
    sc_animation_cache *cache = sc_animation_cache_of(world);
    const sc_entity *stepped = cache->kinematic.items;
    uint32_t next = 0, count = cache->kinematic.count;
    cache->kinematic.count = 0;
    if (!paused) sc_run_ragdolls(world);
    const sc_storage *ragdolls = sc_storage_of(world, &sc_ragdoll_state_type);
    if (!paused) sc_prepare_stored_poses(world);
    const sc_storage *stored_poses = sc_storage_of(world, &sc_stored_pose_type);
    const sc_storage *animations = sc_storage_of(world, &sc_animation_type);
    SC_EACH(world, entity, &sc_animation_type) {
        while (next < count && stepped[next].index < entity.index) next++;
        if (next < count && sc_same(stepped[next], entity)) continue;
        if (sc_storage_read(ragdolls, entity) && sc_is_limp(world, entity)) continue;
        const sc_animation *seen = sc_storage_read(animations, entity);
        bool is_bound;
        sc_rig *rig = sc_rig_in(cache, entity, seen, &is_bound);
        sc_name clip = seen->clip;
        if (!rig && clip.hash) sc_warn_of_clip(world, entity, NULL, sc_text(world, clip), SC_NAME_NEEDED);
        if (!rig || (paused && sc_animation_is_paused(world, entity))) continue;
        sc_animation *animation = sc_begin_step(world, entity);
        sc_playback before = *sc_playback_of(world, animation);
        end_step(world, entity, animation, rig, &before, advance_all(world, entity, animation, rig, 1));
        bool is_posed = sc_storage_read(stored_poses, entity);
        if (is_posed) sc_store_pose(world, entity, rig);
        if (!is_bound || rig->moves_objects || any_bones || is_posed)
            sc_follow_rig(world, entity, animation, rig, any_bones);
    }
}
