// What presenters ask to hear, gathered through a frame and played at its end, when the camera is known.
#include "stage/sound/sound.h"

#include "base/text.h"
#include "stage/sound/bank.h"
#include "stage/sound/music.h"
#include "stage/sound/voices.h"

#include <scoria/gameplay/flow.h>
#include <scoria/level.h>

static const float USUAL_RANGE = 40; // m

typedef struct request {
    sc_tone tone;
    float detune;
} request;

typedef struct sound {
    sc_output output;
    sc_bank bank;
    sc_voices voices;
    sc_music music;
    sc_map unusable; // the names that have had their warning
    SC_ARRAY(sc_group_volume) groups;
    sc_random random;

    // Of this frame.
    SC_ARRAY(request) requests;
    sc_name wanted_music;
    sc_pose listener;
    bool has_listener, has_music;
} sound;

static sound *sound_of(const sc_stage *stage) { return sc_subsystem_data(stage, &sc_sound_subsystem); }

static void give_up_on(sc_stage *stage, const char *name, const char *cause) {
    sc_map_set(&sound_of(stage)->unusable, sc_name_for(name).hash, 1);
    sc_warn(sc_stage_warnings(stage), "sound", name, "%s: this sound is left out: %s", name, cause);
}

// It looks even without a sound card, so that the author hears of a wrong name.
static const sc_file *find_file(sc_stage *stage, const char *name) {
    if (!*name || sc_map_get(&sound_of(stage)->unusable, sc_name_for(name).hash) != SC_ABSENT) return NULL;
    const sc_file *file = sc_library_file(sc_world_library(sc_stage_world(stage)), sc_asset_named(name));
    if (!file) give_up_on(stage, name, "it is not among the game's .assets, or could not be read");
    return sound_of(stage)->output.device ? file : NULL;
}

static float or_else(float value, float usual) { return value > 0 && sc_is_finite(value) ? value : usual; }

static void ask_for(sc_stage *stage, const sc_sound_desc *desc, bool loop) {
    sound *self = sound_of(stage);
    const sc_file *file = find_file(stage, desc->file);
    bool follows = sc_has(sc_stage_world(stage), desc->entity, sc_transform);
    bool is_lost = !follows && !desc->position && desc->entity.index;
    if (!file || is_lost) return;

    sc_error error;
    sc_tone tone = {
        .loop = loop,
        .placed = follows || desc->position,
        .entity = desc->entity,
        .position =
            desc->position ? *desc->position : sc_pose_of(sc_stage_world(stage), desc->entity).position,
        .volume = or_else(desc->volume, 1) * (1 - sc_clamp(desc->fade, 0, 1)),
        .pitch = or_else(desc->pitch, 1),
        .range = or_else(desc->range, USUAL_RANGE),
        .group = sc_name_for(desc->group && *desc->group ? desc->group : "effects"),
    };
    tone.buffer = sc_bank_buffer(&self->bank, sc_name_for(desc->file), file, tone.placed, &error);
    if (!tone.buffer) {
        give_up_on(stage, desc->file, error.message);
        return;
    }
    SC_PUSH(self->requests,
            (request){tone, 1 + or_else(desc->vary, 0) * sc_random_range(&self->random, -1, 1)});
}

void sc_play_sound(sc_stage *stage, const sc_sound_desc *desc) { ask_for(stage, desc, false); }
void sc_loop_sound(sc_stage *stage, const sc_sound_desc *desc) { ask_for(stage, desc, true); }

void sc_play(sc_stage *stage, const char *file, sc_entity entity) {
    sc_play_sound(stage, &(sc_sound_desc){.file = file, .entity = entity});
}

void sc_play_at(sc_stage *stage, const char *file, sc_vec3 position) {
    sc_play_sound(stage, &(sc_sound_desc){.file = file, .position = &position});
}

void sc_play_music(sc_stage *stage, const char *file) {
    sound *self = sound_of(stage);
    self->wanted_music = sc_name_for(file);
    self->has_music = true;
    const sc_file *found = sc_music_has(&self->music, self->wanted_music) ? NULL : find_file(stage, file);
    sc_error error;
    if (found && !sc_music_load(&self->music, self->wanted_music, found, &error))
        give_up_on(stage, file, error.message);
}

void sc_set_volume(sc_stage *stage, const char *group, float volume) {
    sound *self = sound_of(stage);
    const sc_group_volume setting = {sc_name_for(group), or_else(volume, 0)};
    SC_ITEMS(known, self->groups) {
        if (!sc_same_name(known->group, setting.group)) continue;
        *known = setting;
        return;
    }
    SC_PUSH(self->groups, setting);
}

void sc_set_listener(sc_stage *stage, sc_pose pose) {
    sound_of(stage)->listener = pose;
    sound_of(stage)->has_listener = true;
}

// A camera high above would make all equally far, so the ears stay with the player.
static sc_pose usual_listener(const sc_stage *stage) {
    uint32_t count;
    const sc_view *view = sc_stage_views(stage, &count);
    if (count == 0) return SC_NO_POSE;
    sc_pose listener = {view->position, sc_quat_about(SC_UP, sc_radians(view->yaw))};
    sc_entity player = sc_find_player(sc_stage_world(stage), 1);
    if (player.generation) listener.position = sc_plus(sc_shown_pose(stage, player).position, SC_UP);
    return listener;
}

static void follow_entity(const sc_stage *stage, sc_tone *tone) {
    const sc_world *world = sc_stage_world(stage);
    if (sc_is_enabled(world, tone->entity) && sc_has(world, tone->entity, sc_transform)) {
        tone->position = sc_shown_pose(stage, tone->entity).position;
    }
}

static void play_frame(void *data, sc_stage *stage) {
    sound *self = data;
    const sc_world *world = sc_stage_world(stage);
    const sc_level *level = sc_read(world, SC_WORLD_ENTITY, sc_level);
    bool is_over = sc_state_of(world) == SC_STATE_WON || sc_state_of(world) == SC_STATE_LOST;
    if (!self->has_music) sc_play_music(stage, level && !is_over ? sc_text(world, level->music.name) : "");
    sc_play_emitters(stage);

    const sc_hearing hearing = {self->has_listener ? self->listener : usual_listener(stage),
                                self->groups.items, self->groups.count};
    SC_ITEMS(asked, self->requests) sc_voices_play(&self->voices, &hearing, &asked->tone, asked->detune);
    SC_ITEMS(voice, self->voices) follow_entity(stage, &voice->tone);
    sc_voices_update(&self->voices, &hearing, sc_frame_seconds(stage));
    sc_music_update(&self->music, self->wanted_music, sc_volume_of_group(&hearing, sc_name_for("music")),
                    sc_frame_seconds(stage));
    self->requests.count = 0;
    self->has_listener = self->has_music = false;
}

static void reset(void *data, sc_stage *stage, bool new_world) {
    (void)stage;
    sound *self = data;
    self->requests.count = 0;
    sc_voices_stop(&self->voices);
    if (!new_world) return;
    sc_bank_clear(&self->bank);
    sc_map_release(&self->unusable);
}

static void release(void *data) {
    sound *self = data;
    reset(self, NULL, true);
    sc_voices_destroy(&self->voices);
    sc_music_stop(&self->music);
    sc_output_close(&self->output);
    SC_RELEASE(self->groups);
    SC_RELEASE(self->requests);
}

const sc_stage_subsystem sc_sound_subsystem = {
    .size = sizeof(sound), .release = release, .reset = reset, .after_presenters = play_frame};

bool sc_stage_open_sound(sc_stage *stage, bool loopback) {
    sound *self = sound_of(stage);
    if (!self->output.device && sc_output_open(&self->output, loopback)) sc_voices_create(&self->voices);
    return self->output.device;
}

void sc_stage_listen(sc_stage *stage, float *left_and_right, uint32_t frame_count) {
    sc_output_render(&sound_of(stage)->output, left_and_right, frame_count);
}

void sc_stage_set_volume(sc_stage *stage, float volume) {
    if (sound_of(stage)->output.device) alListenerf(AL_GAIN, volume * volume); // nearer to how loud it seems
}
