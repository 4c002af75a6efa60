// Sprites, particles and decals. Each is a component, which a level can give to an object, and also
// something that a presenter can show. The simulation never sees them.
//
//     SC_CUES(stage, death, sc_death) {
//         sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_BLOOD}, sc_cue_position(death), SC_UP);
//         sc_stain(stage, &(sc_decal){.size = 1.5f}, sc_cue_position(death), sc_v3(0, 0, -1));
//     }
//
// In all of these, a field left at 0 has its default.
#pragma once

#include <scoria/stage/presenter.h>

// Like sc_asset_named, and the stage can then say its name if it is missing.
sc_asset sc_stage_asset(sc_stage *stage, const char *name);

// ---- Sprites

// Shows the entity as this sprite in this frame, in place of its own. sc_tint and sc_flash apply.
void sc_draw_sprite(sc_stage *stage, sc_entity entity, const sc_sprite *sprite);

// Plays a sprite's frames once at a place, such as an explosion's.
void sc_play_sprite(sc_stage *stage, const sc_sprite *sprite, sc_vec3 position);

// ---- Particles

// Emits one burst of particles. With a zero direction they fly every way.
void sc_burst(sc_stage *stage, const sc_particles *particles, sc_vec3 position, sc_vec3 direction);

// Emits this frame's part of a stream of particles from the entity, such as a trail, beside any from its
// component.
void sc_spray(sc_stage *stage, sc_entity entity, const sc_particles *particles);

// ---- Decals

// Marks the first floor, wall or mover within 3 m along the direction, and goes with that from then on.
// It shrinks so as not to hang over an edge. Returns false if there is nothing to mark.
bool sc_stain(sc_stage *stage, const sc_decal *decal, sc_vec3 position, sc_vec3 direction);
