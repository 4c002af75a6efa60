// Sound, from WAV, Ogg, MP3 and FLAC files in the library. Presenters play it:
//
//     SC_CUES(stage, jump, sc_jump) sc_play(stage, "jump.ogg", jump->entity);
//     if (boss_is_awake) sc_play_music(stage, "boss.ogg");
//
// Levels need no code: see `sound`, `level.music` and the action `play`. A sound that is missing or
// damaged is a warning. Without a sound card all of this does nothing.
#pragma once

#include <scoria/stage/presenter.h>

// Only `file` is needed. With neither an entity nor a position, it is heard from everywhere.
typedef struct sc_sound_desc {
    const char *file;
    sc_entity entity;        // which it follows
    const sc_vec3 *position; // where it is without an entity, or if that is gone
    float volume;            // a multiple of the file's; 0 is 1, so go to silence by `fade`
    float fade;              // the share of that volume which is taken away, from 0 to 1
    float pitch;             // a multiple of the file's; 0 is 1
    float vary;              // the pitch is changed at random by up to this share, such as 0.1
    float range;             // metres at which it has faded away; 0 is 40
    const char *group;       // for sc_set_volume; NULL is "effects"
    bool through_walls;      // walls do not muffle it
} sc_sound_desc;

// Each of these plays a sound once. For a cue whose entity may be gone, use sc_play_at with sc_cue_position.
void sc_play(sc_stage *stage, const char *file, sc_entity entity);
void sc_play_at(sc_stage *stage, const char *file, sc_vec3 position);
void sc_play_sound(sc_stage *stage, const sc_sound_desc *desc);

// Loops a sound for as long as this is called in every frame with the same file and entity, and then fades it
// out. The volume, fade, pitch and position may change meanwhile.
void sc_loop_sound(sc_stage *stage, const sc_sound_desc *desc);

// Plays this music in place of the level's, if called in every frame. "" is silence. Changes are cross-faded.
void sc_play_music(sc_stage *stage, const char *file);

// Scales a group, such as "effects" or "music", from now on. The player's own setting scales them all.
void sc_set_volume(sc_stage *stage, const char *group, float volume);

// Places the listener for this frame; it faces its own +Y. By default it stands at the first local player,
// and turns with their camera.
void sc_set_listener(sc_stage *stage, sc_pose pose);
