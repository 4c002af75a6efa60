// Cameras. Each player looks through the `camera` on their entity, or else the one on the Blender scene,
// or else in first person. Several local players share the screen.
//
//     sc_add(world, player, sc_camera)->view = SC_CAMERA_TOP_DOWN;
#pragma once

#include <scoria/collide.h>
#include <scoria/stage/presenter.h>

// Adds trauma, up to a total of 1, which wears off in a second. The camera shakes by its square.
void sc_shake(sc_stage *stage, int32_t player, float trauma);

// A rectangle in shares of the screen, from its top left.
typedef struct sc_area {
    float x, y, width, height;
} sc_area;

// A picture of the world. On an upright screen, `fov` and `height` span its width instead.
typedef struct sc_view {
    sc_area area; // {0} is the whole screen
    sc_vec3 position;
    float yaw, pitch, roll; // degrees
    float fov;              // degrees from bottom to top; 0 is 70
    float height;           // if not 0, it is orthographic and shows this many metres from bottom to top
    float focus;            // metres ahead at which shadows are sharpest
    sc_entity hidden;       // left out, with what is attached to it
} sc_view;

// This frame's view of a player, which a presenter may change. NULL if they have none, or are not local.
sc_view *sc_player_view(sc_stage *stage, int32_t player);

// Draws one more view in this frame, such as a minimap, over those before it.
void sc_add_view(sc_stage *stage, const sc_view *view);

// Where a view shows a position, in points from the anchor {0, 0}. False if it is behind the camera.
bool sc_project(const sc_stage *stage, const sc_view *view, sc_vec3 position, sc_vec2 *place);

// The ray through such a place on the screen, in the topmost view there. Without a view it is all zero.
sc_ray sc_unproject(const sc_stage *stage, sc_vec2 place);
