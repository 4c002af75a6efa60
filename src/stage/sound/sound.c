// The sound subsystem. It gathers a frame's requests from presenters and `sound` components, and plays them
// at the frame's end, when the listener is known.
#include "stage/sound/sound.h"
#include "base/text.h"
#include "stage/sound/acoustics.h"
#include "stage/sound/mixer.h"
#include "world/time_scale.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>

static const float USUAL_RANGE = 40; // m
static const double RETRY_SECONDS =
    3; // between attempts to open a sound card, each of which may cost a frame

static const float LOWEST_PACE = 0.25f; // two octaves down; any lower, and most sounds are only a rumble
static const float PACE_FADE = 0.15f;   // s in which the pitch follows the time scale
static const float REVERB_FADE = 0.6f;  // s from the open air to a room
static const double ROOM_EVERY = 0.2;   // s between estimates of the room

typedef struct request {
    sc_voice_params params;
    float detune;
} request;

typedef struct sound_state {
    sc_audio_output output;
    sc_sound_cache cache;
    sc_voices voices;
    sc_music music;
    sc_map unusable; // the names that have had their warning
    sc_group_volumes groups;
    sc_random random;
    float attenuation; // 1 less the listener's gain, to set again on a new output
    bool lost_output;
    double next_attempt; // by the stage's clock

    float slowing;              // 1 less the listener's pace
    sc_reverb_mix room, reverb; // as last estimated, and as heard on the way there
    double next_estimate;       // by the stage's clock

    // Of this frame.
    SC_ARRAY(request) requests;
    sc_name wanted_music;
    sc_pose listener;
    bool has_listener, has_music;
} sound_state;

static sound_state *sound_of(const sc_stage *stage) { return sc_subsystem_data(stage, &sc_sound_subsystem); }

static void warn_unusable(sc_stage *stage, const char *name, const char *cause) {
    sc_map_set(&sound_of(stage)->unusable, sc_name_for(name).hash, 1);
    sc_warn(sc_stage_warnings(stage), "sound", name, "%s: this sound is left out: %s", name, cause);
}

// Looks the file up even without a sound card, so that the author is warned of a wrong name.
static const sc_file *find_file(sc_stage *stage, const char *name) {
    if (!*name || sc_map_get(&sound_of(stage)->unusable, sc_name_for(name).hash) != SC_ABSENT) return NULL;
    const sc_file *file = sc_library_file(sc_world_library(sc_stage_world(stage)), sc_asset_named(name));
    if (!file) warn_unusable(stage, name, "it is not among the game's .assets, or could not be read");
    return sound_of(stage)->output.device ? file : NULL;
}

static float or_else(float value, float usual) { return value > 0 && sc_is_finite(value) ? value : usual; }

static void request_sound(sc_stage *stage, const sc_sound_desc *desc, bool loop) {
    sound_state *self = sound_of(stage);
    const sc_file *file = find_file(stage, desc->file);
    bool follows = sc_has(sc_stage_world(stage), desc->entity, sc_transform);
    bool is_lost = !follows && !desc->position && desc->entity.index;
    if (!file || is_lost) return;

    sc_error error;
    sc_voice_params params = {
        .loop = loop,
        .placed = follows || desc->position,
        .entity = desc->entity,
        .position =
            desc->position ? *desc->position : sc_pose_of(sc_stage_world(stage), desc->entity).position,
        .volume = or_else(desc->volume, 1) * (1 - sc_clamp(desc->fade, 0, 1)),
        .pitch = or_else(desc->pitch, 1),
        .range = or_else(desc->range, USUAL_RANGE),
        .group = sc_name_for(desc->group && *desc->group ? desc->group : "effects"),
        .through_walls = desc->through_walls,
    };
    params.buffer = sc_sound_cache_buffer(&self->cache, sc_name_for(desc->file), file, params.placed, &error);
    if (!params.buffer) {
        warn_unusable(stage, desc->file, error.message);
        return;
    }
    SC_PUSH(self->requests,
            (request){params, 1 + or_else(desc->vary, 0) * sc_random_range(&self->random, -1, 1)});
}

void sc_play_sound(sc_stage *stage, const sc_sound_desc *desc) { request_sound(stage, desc, false); }
void sc_loop_sound(sc_stage *stage, const sc_sound_desc *desc) { request_sound(stage, desc, true); }

void sc_play(sc_stage *stage, const char *file, sc_entity entity) {
    sc_play_sound(stage, &(sc_sound_desc){.file = file, .entity = entity});
}

void sc_play_at(sc_stage *stage, const char *file, sc_vec3 position) {
    sc_play_sound(stage, &(sc_sound_desc){.file = file, .position = &position});
}

void sc_play_music(sc_stage *stage, const char *file) {
    sound_state *self = sound_of(stage);
    self->wanted_music = sc_name_for(file);
    self->has_music = true;
    const sc_file *found = sc_music_has(&self->music, self->wanted_music) ? NULL : find_file(stage, file);
    sc_error error;
    if (found && !sc_music_load(&self->music, self->wanted_music, found, &error))
        warn_unusable(stage, file, error.message);
}

void sc_set_volume(sc_stage *stage, const char *group, float volume) {
    sound_state *self = sound_of(stage);
    const sc_group_volume setting = {sc_name_for(group), or_else(volume, 0)};
    SC_ITEMS(known, self->groups) {
        if (!sc_same_name(known->group, setting.group)) continue;
        *known = setting;
        return;
    }
    SC_PUSH(self->groups, setting);
}

sc_group_volumes *sc_stage_group_volumes(sc_stage *stage) { return &sound_of(stage)->groups; }

void sc_set_listener(sc_stage *stage, sc_pose pose) {
    sound_of(stage)->listener = pose;
    sound_of(stage)->has_listener = true;
}

// The listener stands at the first local player and turns with their camera. At a camera high above, all
// sounds would be equally far.
static sc_pose default_listener(const sc_stage *stage) {
    uint32_t count;
    const sc_view *view = sc_stage_views(stage, &count);
    if (count == 0) return SC_NO_POSE;
    sc_pose listener = {view->position, sc_quat_about(SC_UP, sc_radians(view->yaw))};
    sc_entity player = sc_find_player(sc_stage_world(stage), sc_first_local_player(stage));
    if (player.generation) listener.position = sc_plus(sc_shown_pose(stage, player).position, SC_UP);
    return listener;
}

static void follow_entity(const sc_stage *stage, sc_voice_params *params) {
    const sc_world *world = sc_stage_world(stage);
    if (sc_is_enabled(world, params->entity) && sc_has(world, params->entity, sc_transform)) {
        params->position = sc_shown_pose(stage, params->entity).position;
    }
}

static sc_sound_desc desc_of(const sc_world *world, sc_entity entity) {
    const sc_sound *sound = sc_read(world, entity, sc_sound);
    if (!sound) return (sc_sound_desc){.file = "", .entity = entity};
    return (sc_sound_desc){
        .file = sound->volume > 0 ? sc_text(world, sound->file.name) : "",
        .entity = entity,
        .volume = sound->volume,
        .pitch = sound->pitch,
        .vary = sound->vary,
        .range = sound->range,
        .group = sc_text(world, sound->group),
        .through_walls = sound->through_walls,
    };
}

// Plays what the level asks for: looping `sound` components and `play` actions.
static void play_emitters(sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    SC_CUES(stage, acted, sc_acted) {
        if (!sc_name_is(acted->action, "play")) continue;
        sc_sound_desc desc = desc_of(world, acted->entity);
        sc_vec3 position = sc_cue_position(acted);
        if (acted->entity.index) desc.position = &position;
        if (acted->text.hash) desc.file = sc_text(world, acted->text);
        sc_play_sound(stage, &desc);
    }
    if (sc_is_paused(world)) return;
    SC_EACH(world, entity, &sc_sound_type) {
        sc_sound_desc desc = desc_of(world, entity);
        if (sc_read(world, entity, sc_sound)->loop) sc_loop_sound(stage, &desc);
    }
}

static void close_output(sound_state *self) {
    sc_voices_stop(&self->voices);
    sc_sound_cache_clear(&self->cache);
    sc_voices_destroy(&self->voices);
    self->voices.count = 0;
    sc_music_stop(&self->music);
    sc_audio_output_close(&self->output);
}

// Moves to the system's default sound card when the one in use has gone. Loops and music start again, because
// they are asked for in every frame.
static void follow_sound_card(sound_state *self, sc_stage *stage) {
    if (self->output.device && sc_audio_output_is_stale(&self->output)) {
        close_output(self);
        self->lost_output = true;
    }
    if (!self->lost_output || sc_stage_seconds(stage) < self->next_attempt) return;
    self->next_attempt = sc_stage_seconds(stage) + RETRY_SECONDS;
    self->lost_output = !sc_stage_open_sound(stage, false);
    if (!self->lost_output) alListenerf(AL_GAIN, 1 - self->attenuation);
}

// A hit-stop leaves the pitch alone, or the hit that caused it would not be heard.
static sc_listener follow_listener(sound_state *self, const sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    const sc_acoustics *acoustics = sc_read(world, SC_WORLD_ENTITY, sc_acoustics);
    float pace = sc_max(sc_slow_motion_scale(world), LOWEST_PACE);
    self->slowing = sc_approach(self->slowing, 1 - pace, sc_frame_seconds(stage) / PACE_FADE);
    return (sc_listener){self->has_listener ? self->listener : default_listener(stage),
                         self->groups.items,
                         self->groups.count,
                         world,
                         acoustics ? *acoustics : (sc_acoustics){.muffle = 1, .reverb = 1},
                         1 - self->slowing};
}

static void follow_room(sound_state *self, const sc_stage *stage, const sc_listener *listener) {
    if (sc_stage_seconds(stage) >= self->next_estimate) {
        self->next_estimate = sc_stage_seconds(stage) + ROOM_EVERY;
        self->room = sc_reverb_at(listener->world, listener->pose.position);
    }
    float amount = sc_clamp(listener->acoustics.reverb, 0, 1), step = sc_frame_seconds(stage) / REVERB_FADE;
    self->reverb.room = sc_approach(self->reverb.room, amount * self->room.room, step);
    self->reverb.hall = sc_approach(self->reverb.hall, amount * self->room.hall, step);
    sc_efx_set_reverb(&self->voices.efx, self->reverb.room, self->reverb.hall);
}

static void play_frame(void *data, sc_stage *stage) {
    sound_state *self = data;
    const sc_world *world = sc_stage_world(stage);
    const sc_level *level = sc_read(world, SC_WORLD_ENTITY, sc_level);
    bool is_over = sc_state_of(world) == SC_STATE_WON || sc_state_of(world) == SC_STATE_LOST;
    if (!self->has_music) sc_play_music(stage, level && !is_over ? sc_text(world, level->music.name) : "");
    play_emitters(stage);

    const sc_listener listener = follow_listener(self, stage);
    if (self->output.device) follow_room(self, stage, &listener);
    SC_ITEMS(asked, self->requests) sc_voices_play(&self->voices, &listener, &asked->params, asked->detune);
    SC_ITEMS(voice, self->voices) follow_entity(stage, &voice->params);
    sc_voices_update(&self->voices, &listener, sc_frame_seconds(stage));
    sc_music_update(&self->music, self->wanted_music, sc_volume_of_group(&listener, sc_name_for("music")),
                    sc_frame_seconds(stage));
    self->requests.count = 0;
    self->has_listener = self->has_music = false;
    follow_sound_card(self, stage);
}

static void reset(void *data, sc_stage *stage, bool new_world) {
    (void)stage;
    sound_state *self = data;
    self->requests.count = 0;
    sc_voices_stop(&self->voices);
    if (!new_world) return;
    sc_sound_cache_clear(&self->cache);
    sc_map_release(&self->unusable);
}

static void release(void *data) {
    sound_state *self = data;
    reset(self, NULL, true);
    close_output(self);
    SC_RELEASE(self->groups);
    SC_RELEASE(self->requests);
}

const sc_stage_subsystem sc_sound_subsystem = {
    .size = sizeof(sound_state), .release = release, .reset = reset, .after_presenters = play_frame};

bool sc_stage_open_sound(sc_stage *stage, bool loopback) {
    sound_state *self = sound_of(stage);
    if (!self->output.device && sc_audio_output_open(&self->output, loopback))
        sc_voices_create(&self->voices);
    return self->output.device;
}

void sc_stage_listen(sc_stage *stage, float *left_and_right, uint32_t frame_count) {
    sc_audio_output_render(&sound_of(stage)->output, left_and_right, frame_count);
}

void sc_stage_set_volume(sc_stage *stage, float volume) {
    float gain = volume * volume; // nearer to how loud it seems
    sound_of(stage)->attenuation = 1 - gain;
    if (sound_of(stage)->output.device) alListenerf(AL_GAIN, gain);
}
