// The chase camera. A driver can look round, and the view swings back behind the vehicle as it moves on.
#include "stage/chase.h"

#include "gameplay/cameras/cameras.h"
#include "physics/vehicles/vehicles.h"
#include "scene/scene.h"
#include "stage/state.h"

#include <scoria/physics.h>

static const float HEADING_RATE = 6;      // per second, at which the view catches up with a turn
static const float CHASE_PITCH = -12;     // degrees from where the driver looks
static const float CHASE_DISTANCE = 2.2f; // times the vehicle's radius, and a little more for a small one
static const float CHASE_RISE = 0.3f;     // likewise, above its top, so that the road ahead shows

static void follow_heading(sc_chase *chase, const sc_stage *stage, sc_entity vehicle) {
    float heading = sc_degrees(sc_yaw_faced(sc_shown_pose(stage, vehicle).rotation));
    uint32_t teleports = sc_read(stage->world, vehicle, sc_transform)->teleports;
    if (!sc_same(vehicle, chase->vehicle) || teleports != chase->teleports)
        *chase = (sc_chase){vehicle, teleports, heading};
    chase->heading =
        heading - sc_yaw_change(chase->heading, heading) * sc_exp(-HEADING_RATE * sc_frame_seconds(stage));
}

void sc_chase_vehicle(sc_chase *chase, const sc_stage *stage, sc_entity player, sc_camera *camera,
                      sc_view *view) {
    const sc_world *world = stage->world;
    sc_entity vehicle = sc_driven_by(world, player);
    if (!vehicle.generation || camera->view == SC_CAMERA_TOP_DOWN) {
        chase->vehicle = SC_NO_ENTITY;
        return;
    }
    follow_heading(chase, stage, vehicle);
    view->yaw = chase->heading + sc_glance_of(world, player, view->yaw, stage->frame.fraction);
    bool was_chosen = sc_has(world, player, sc_camera) || sc_has(world, SC_WORLD_ENTITY, sc_camera);
    if (was_chosen && camera->view == SC_CAMERA_FIRST_PERSON) return;

    sc_pose pose = sc_shown_pose(stage, vehicle);
    sc_bounds outline = sc_family_bounds_from(world, vehicle, sc_pose_of(world, vehicle));
    outline = sc_bounds_with(outline, sc_to_local(sc_pose_of(world, vehicle), sc_eye_of(world, player)));
    sc_vec3 half_size = sc_bounds_half_size(outline);
    float radius = sc_length(half_size);
    view->position =
        sc_along(sc_to_world(pose, sc_bounds_center(outline)), SC_UP, half_size.z + CHASE_RISE * radius);
    view->pitch = sc_max(view->pitch + CHASE_PITCH, -90);

    // The distance of a character's camera is meant for walking.
    bool has_distance = sc_same(vehicle, player) && camera->distance > 0;
    *camera = (sc_camera){.view = SC_CAMERA_THIRD_PERSON,
                          .fov = camera->fov,
                          .distance = has_distance ? camera->distance : CHASE_DISTANCE * radius + 1};
}
