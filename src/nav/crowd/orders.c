// Orders for agents: sc_go_to, sc_alert and click to move.
#include "nav/crowd/crowd.h"

#include <scoria/level.h>

#define FARTHEST_CLICK 10000.0f // m
#define LEAST_MOVE 0.1f         // of a stick's full tilt

void sc_go_to(sc_world *world, sc_entity entity, sc_vec3 goal) {
    if (!sc_exists(world, entity)) return;
    sc_agent *agent = sc_add(world, entity, sc_agent);
    if (agent->memory.sent && sc_vec3_equal(agent->goal, goal)) return;
    agent->goal = goal;
    agent->status = SC_AGENT_ON_THE_WAY;
    agent->route.wanted = true;
    agent->memory.sent = true;
    agent->memory.resting = false;
}

void sc_stop_going(sc_world *world, sc_entity entity) {
    const sc_agent *seen = sc_read(world, entity, sc_agent);
    if (!seen || !seen->memory.sent) return;
    sc_agent *agent = sc_get(world, entity, sc_agent);
    agent->status = SC_AGENT_IDLE;
    agent->route = (sc_agent_route){0};
    agent->memory.sent = false;
    agent->memory.lands_at = 0;
}

static bool fits(const sc_world *world, sc_name pattern, sc_entity entity) {
    return pattern.hash && sc_matches(sc_text(world, pattern), sc_name_of(world, entity));
}

void sc_alert(sc_world *world, sc_entity entity, sc_entity other) {
    const sc_agent *seen = sc_read(world, entity, sc_agent);
    if (!seen || seen->target.generation || sc_same(entity, other) || !sc_is_enabled(world, other)) return;
    bool flees = fits(world, seen->flee, other);
    if (!flees && !fits(world, seen->chase, other)) return;

    sc_agent *agent = sc_get(world, entity, sc_agent);
    agent->target = other;
    agent->route.wanted = true;
    agent->memory.fleeing = flees;
    agent->memory.resting = false;
    agent->memory.seen_at = sc_scaled_now(world);
    sc_send(world, sc_notice, entity, other);
}

// A pointer that meets nothing means the place where it passes the height of the player's feet.
static bool find_clicked_place(const sc_world *world, sc_entity player, sc_command command, sc_vec3 *place) {
    sc_ray ray = {command.pointer_origin, sc_normalized(command.pointer_direction), FARTHEST_CLICK};
    if (sc_length_squared(ray.direction) == 0) return false;
    sc_query_hit hit;
    if (sc_raycast(world, ray, &(sc_query_filter){.roles = SC_ROLE_STATIC | SC_ROLE_MOVER}, &hit)) {
        *place = hit.point;
        return true;
    }
    float distance = (sc_pose_of(world, player).position.z - ray.origin.z) / ray.direction.z;
    *place = sc_along(ray.origin, ray.direction, distance);
    return distance > 0 && distance < FARTHEST_CLICK;
}

void sc_follow_clicks(sc_world *world) {
    SC_EACH(world, entity, &sc_click_to_move_type, &sc_player_type, &sc_character_type, &sc_transform_type) {
        const sc_player *player = sc_read(world, entity, sc_player);
        if (player->faces == SC_FACES_AUTO) sc_get(world, entity, sc_player)->faces = SC_FACES_MOTION;

        const char *button = sc_text(world, sc_read(world, entity, sc_click_to_move)->button);
        sc_command command = sc_command_of(world, player->index);
        sc_vec3 place;
        if (sc_vec2_length(command.move) > LEAST_MOVE ||
            sc_read(world, entity, sc_character)->ignores_commands) {
            sc_stop_going(world, entity);
        } else if (sc_held(world, player->index, button) &&
                   find_clicked_place(world, entity, command, &place)) {
            sc_go_to(world, entity, place);
        }
    }
}
