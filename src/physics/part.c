// The physics as a part of a world, and the order of its systems.
#include "physics/character/character.h"
#include "physics/joints/joints.h"
#include "physics/kinematic.h"
#include "physics/limp.h"
#include "physics/scene/state.h"
#include "physics/systems.h"
#include "physics/vehicles/vehicles.h"
#include "physics/water.h"

#include <scoria/internal/corpse.h>
#include <scoria/level.h>

float sc_gravity(const sc_world *world) {
    const float earth = 9.81f, most = 1000;
    const sc_level *level = sc_read(world, SC_WORLD_ENTITY, sc_level);
    return level && sc_in_range(level->gravity, -most, most) ? level->gravity : earth;
}

// Triggers are tested at the start of SC_PHASE_REACT, when children have caught up with their parents.
static const sc_system systems[] = {
    {.run = sc_update_colliders, .name = "colliders", .phase = INT32_MIN, .while_paused = true},
    {.run = sc_command_players, .name = "players", .phase = SC_PHASE_INPUT},
    {.run = sc_command_vehicles, .name = "vehicles", .phase = SC_PHASE_INPUT},
    {.run = sc_update_glances, .name = "vehicles", .phase = SC_PHASE_INPUT},
    {.run = sc_make_volumes_triggers, .name = "triggers", .phase = SC_PHASE_STEER - 1},
    {.run = sc_publish_proxy_changes, .name = "colliders", .phase = SC_PHASE_STEER - 1},
    {.run = sc_update_colliders, .name = "colliders", .phase = SC_PHASE_PHYSICS},
    {.run = sc_note_departures, .name = "triggers", .phase = SC_PHASE_PHYSICS},
    {.run = sc_place_joints, .name = "joints", .phase = SC_PHASE_PHYSICS},
    {.run = sc_step_movers, .name = "movers", .phase = SC_PHASE_PHYSICS},
    {.run = sc_ready_vehicles, .name = "vehicles", .phase = SC_PHASE_PHYSICS},
    {.run = sc_step_characters, .name = "characters", .phase = SC_PHASE_PHYSICS},
    {.run = sc_stir_water, .name = "water", .phase = SC_PHASE_PHYSICS},
    {.run = sc_step_bodies, .name = "bodies", .phase = SC_PHASE_PHYSICS},
    {.run = sc_pose_wheels, .name = "vehicles", .phase = SC_PHASE_PHYSICS},
    {.run = sc_carry_riders, .name = "vehicles", .phase = SC_PHASE_PHYSICS},
    {.run = sc_update_colliders, .name = "colliders", .phase = SC_PHASE_REACT},
    {.run = sc_step_triggers, .name = "triggers", .phase = SC_PHASE_REACT},
    {.run = sc_notice_falls, .name = "falls", .phase = SC_PHASE_REACT},
    {.run = sc_remove_fallen, .name = "falls", .phase = SC_PHASE_LATE - 1},
    {.run = sc_update_colliders, .name = "colliders", .phase = INT32_MAX, .while_paused = true},
    {0},
};

const sc_part sc_physics_part = {
    .name = "physics",
    .types = SC_TYPES(&sc_collider_type, &sc_character_type, &sc_body_type, &sc_mover_type, &sc_trigger_type,
                      &sc_joint_type, &sc_ladder_type, &sc_water_type, &sc_corpse_type, &sc_limp_part_type,
                      &sc_keyframed_type, &sc_vehicle_type, &sc_wheel_type, &sc_vehicle_seat_type,
                      &sc_seated_type, &sc_glance_type),
    .events = SC_TYPES(&sc_jump_type, &sc_land_type, &sc_fall_type, &sc_hit_type, &sc_snap_type,
                       &sc_opened_type, &sc_closed_type, &sc_crush_type, &sc_enter_type, &sc_leave_type,
                       &sc_occupied_type, &sc_empty_type, &sc_board_type, &sc_alight_type),
    .systems = systems,
    .prepare = sc_prepare_physics,
    .stores = SC_STORES(&sc_scene_store, &sc_characters_store, &sc_kinematics_store, &sc_placement_store,
                        &sc_bodies_store, &sc_triggers_store, &sc_wheels_store, &sc_water_store),
};
