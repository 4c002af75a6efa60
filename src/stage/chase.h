// The chase camera: the view of a player who drives. It follows the vehicle's heading, not the command's yaw.
#pragma once

#include <scoria/stage/camera.h>

// One player's, from frame to frame. Starts as {0}.
typedef struct sc_chase {
    sc_entity vehicle;
    uint32_t teleports;
    float heading; // degrees, lagging behind the vehicle's
} sc_chase;

// Takes the view from the player's eye and its camera. If the player drives, this turns them into the view
// from the driver's seat, or into the pivot and the settings of a third-person camera behind the vehicle.
void sc_chase_vehicle(sc_chase *chase, const sc_stage *stage, sc_entity player, sc_camera *camera,
                      sc_view *view);
