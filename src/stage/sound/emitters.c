// Sound that a level asks for with no code.
#include "stage/sound/sound.h"

#include <scoria/gameplay.h>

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
    };
}

void sc_play_emitters(sc_stage *stage) {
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
