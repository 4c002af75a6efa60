// After a save from another version of the level: what play left where it was follows the level, and movers
// are put on their new routes, with those who stand on them.
#include "physics/character/character.h"
#include "physics/joints/joints.h"
#include "physics/scene/state.h"
#include "physics/systems.h"
#include "world/save/patch.h"

#define STRAYED 0.5f      // m over the ground plane: settling, rocking and bobbing stay within this
#define RISEN 0.05f       // m: more than being pushed out of the floor
#define LONGEST_DROP 3.0f // m: a character that is any deeper below its start has walked there

static bool is_carried(const sc_world *world, sc_entity entity) {
    const sc_parent *parent = sc_read(world, entity, sc_parent);
    return parent && !parent->loose;
}

// The ground below the new place may be at another height, so what had dropped drops again.
static void follow_level(sc_world *world, sc_entity entity, const sc_patch *patch) {
    const sc_pose old = sc_pose_of(patch->old_level, entity), patched = sc_pose_of(patch->level, entity);
    sc_pose pose = sc_pose_of(world, entity);
    if (sc_same_pose(old, patched) || is_carried(world, entity) || sc_has(world, entity, sc_mover)) return;

    // A position that play never changed is the new level's already.
    sc_vec3 offset = sc_minus(pose.position, sc_vec3_equal(pose.position, patched.position) ? patched.position
                                                                                            : old.position);
    bool is_character = sc_has(world, entity, sc_character);
    if (sc_length(sc_flat(offset)) > STRAYED || (is_character && sc_abs(offset.z) > LONGEST_DROP)) return;

    sc_body *body = sc_get(world, entity, sc_body);
    const sc_body *placed_body = sc_read(patch->level, entity, sc_body);
    bool has_dropped = (body || is_character) && offset.z < RISEN;
    pose.position = has_dropped ? patched.position : sc_plus(patched.position, offset);
    if (body && placed_body && has_dropped) {
        pose.rotation = patched.rotation;
        body->velocity = placed_body->velocity;
        body->spin = placed_body->spin;
    }
    sc_teleport(world, entity, pose);
}

// The engine teleports a mover once, if it has a curve. Format 1 has no other sign of a move by the game.
static bool has_game_moved(const sc_world *world, sc_entity entity, const sc_patch *patch) {
    const sc_mover *mover = sc_read(world, entity, sc_mover);
    if (!sc_same(sc_parent_of(world, entity), sc_parent_of(patch->level, entity))) return true;
    if (patch->old_level) {
        sc_pose start = sc_mover_local_pose(patch->old_level, entity);
        return !sc_same_pose(mover->home, start);
    }
    if (is_carried(world, entity)) return false; // it counts its carrier's teleports too
    uint32_t teleports = sc_read(world, entity, sc_transform)->teleports;
    return teleports >
           sc_read(patch->level, entity, sc_transform)->teleports + (mover->curve.generation != 0);
}

static void reroute_movers(sc_world *world, const sc_patch *patch) {
    SC_EACH_EVEN_DISABLED(world, entity, &sc_mover_type, &sc_transform_type) {
        if (!sc_read(world, entity, sc_mover)->started || !sc_has(patch->level, entity, sc_transform))
            continue;
        if (!has_game_moved(world, entity, patch)) sc_reroute_mover(world, entity, patch->level);
    }
}

// Without this, the first tick would take a mover's jump for a ride at great speed.
static void move_riders(sc_world *world, const sc_patch *patch) {
    SC_EACH(world, entity, &sc_character_type, &sc_transform_type) {
        sc_character *character = sc_get(world, entity, sc_character);
        const sc_proxy *ground = sc_proxy_of(sc_physics_scene_of(world), character->ground.index);
        if (!character->grounded || !ground || ground->role != SC_ROLE_MOVER ||
            !sc_same(ground->entity, character->ground) || !sc_exists(patch->level, ground->entity) ||
            sc_is_newly_placed(character, sc_read(world, entity, sc_transform)))
            continue;
        const sc_pose before = character->memory.ground_pose, after = ground->shape.pose;
        if (sc_same_pose(before, after)) continue;
        sc_pose pose = sc_pose_of(world, entity);
        pose.position = sc_to_world(after, sc_to_local(before, pose.position));
        character->memory.ground_pose = after;
        sc_teleport(world, entity, pose);
    }
}

static void resume(void *data, sc_world *world, const sc_patch *patch) {
    (void)data;
    SC_EACH_EVEN_DISABLED(world, entity, &sc_transform_type) {
        if (patch->old_level && sc_has(patch->old_level, entity, sc_transform))
            follow_level(world, entity, patch);
    }
    reroute_movers(world, patch);
    sc_resume_joints(world, patch);
    sc_update_colliders(world);
    move_riders(world, patch);
    sc_publish_proxy_changes(world); // so that the first tick does not take the whole level for new
}

const sc_store sc_placement_store = {.name = "placement", .resume = resume};
