// Sprites, particles, decals and trails. Each is a component, which a level can give to an object, and also
// something that a presenter can show, as are meshes, lines and rumble. The simulation never sees them.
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
// Returns false if there is nothing to mark.
bool sc_stain(sc_stage *stage, const sc_decal *decal, sc_vec3 position, sc_vec3 direction);

// ---- Meshes, lines and trails

// How sc_draw_mesh draws.
typedef struct sc_mesh_style {
    sc_asset mesh;     // or a whole model, at rest; the default is a box of 1 m
    sc_asset material; // in place of the mesh's own
    sc_vec3 scale;     // (1, 1, 1)
    sc_color color;    // multiplies its colours, as sc_tint does
} sc_mesh_style;

// Draws a mesh in this frame, lit and with a shadow like any other. Many of one kind are drawn as instances.
void sc_draw_mesh(sc_stage *stage, const sc_mesh_style *style, sc_pose pose);

// How sc_draw_line draws.
typedef struct sc_line_style {
    float width;    // metres (0.03)
    sc_color color; // above 1 it glows (white)
    sc_asset image; // stretched from its left edge, at the start, to its right
} sc_line_style;

// Draws an unlit line in this frame, such as a laser or a rope. The style may be NULL.
void sc_draw_line(sc_stage *stage, const sc_line_style *style, sc_vec3 from, sc_vec3 to);

// Leaves a trail behind one of the entity's bones, or with NULL behind the entity, for as long as this is
// called in every frame. The trail then fades by itself. The style may be NULL.
void sc_draw_trail(sc_stage *stage, sc_entity entity, const char *bone, const sc_trail *style);

// ---- Rumble

// Shakes the pad that a local player is using, with a strength up to 1, for up to 5 s. It takes the place of
// a rumble that is still going, unless that one is stronger.
void sc_rumble(sc_stage *stage, int32_t player, float strength, float seconds);
