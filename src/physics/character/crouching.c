// Crouching: the capsule shrinks toward its feet at once, and grows again when there is room. The eye
// follows.
#include "physics/character/controller.h"

#include "physics/character/character.h"

#define STOOPING_SECONDS 0.125f // from standing to crouching: less than it takes to get a radius under a roof
#define BODY_DEPTH 0.03f        // m: as deep as a body may rest against the capsule

// Only what the standing capsule would overlap above the crouching one's shoulders is in the way.
static bool has_room_to_stand(const sc_move_context *shared, sc_surroundings *near, const sc_move_job *job) {
    sc_character standing = *job->character;
    float shoulders = sc_max(sc_character_height(&standing) - standing.radius, standing.radius);
    standing.crouching = false;
    sc_surroundings_begin(near, shared->scene, job->entity, &standing, job->transform->position, 0);
    sc_set_obstacle_filter(near, (sc_obstacle_filter){.roles = SC_ROLES_SOLID & ~SC_ROLE_CHARACTER});
    sc_capsule_obstacles obstacles = sc_nearby_obstacles(near, sc_splat(0), 0);
    SC_ITEMS(obstacle, obstacles) {
        bool is_leaning = obstacle->proxy->role == SC_ROLE_BODY && obstacle->normal.z > -near->level;
        if (obstacle->point.z > shoulders && -obstacle->gap > (is_leaning ? BODY_DEPTH : SC_HARMLESS_DEPTH))
            return false;
    }
    return true;
}

void sc_plan_crouching(const sc_move_context *shared, sc_surroundings *near, const sc_move_job *job) {
    sc_character *character = job->character;
    if (character->crouch > 0 && character->wants_crouch && !character->climbing && !character->swimming)
        character->crouching = true;
    else if (character->crouching)
        character->crouching = character->crouch > 0 && !has_room_to_stand(shared, near, job);
    character->memory.stoop =
        sc_approach(character->memory.stoop, character->crouching, SC_TICK / STOOPING_SECONDS);
}
