// The kill plane: a character or body that falls far below the level is respawned or destroyed.
#include "physics/scene/state.h"
#include "physics/systems.h"
#include "world/store.h"

#include <scoria/internal/falls.h>
#include <scoria/level.h>

#define FALL_DEPTH 30.0f // m below the level's lowest point

typedef struct kill_plane {
    const sc_physics_scene *scene;
    float safe_height; // anything at or above it has certainly not fallen
} kill_plane;

// A world with no level and nothing solid has nothing to fall out of.
static kill_plane kill_plane_of(const sc_world *world) {
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    const sc_level *level = sc_read(world, SC_WORLD_ENTITY, sc_level);
    if (level && level->model.name.hash) return (kill_plane){scene, level->lowest.z - FALL_DEPTH};
    bool is_void =
        !sc_aabb_tree_count(scene->trees[SC_STATIC_TREE]) && !sc_aabb_tree_count(scene->trees[SC_MOVER_TREE]);
    return (kill_plane){scene, is_void ? -SC_HUGE : SC_HUGE};
}

static bool take_first(void *found, const sc_proxy *proxy) {
    *(const sc_proxy **)found = proxy;
    return false;
}

// The level may have grown downward, by a lift or by what the game has built. Any collider that is low enough
// means no fall, and spares the query for everything higher.
static bool has_fallen(kill_plane *below, float height) {
    if (!(height < below->safe_height)) return false;
    const sc_proxy *found = NULL;
    sc_bounds deep = {sc_splat(-SC_HUGE), {SC_HUGE, SC_HUGE, height + FALL_DEPTH}};
    sc_broad_phase_query(below->scene, deep, SC_ROLE_STATIC | SC_ROLE_MOVER, SC_ALL_LAYERS, take_first,
                         &found);
    if (found) below->safe_height = height;
    return !found;
}

static void notice_falls_of(sc_world *world, kill_plane *below, const sc_type *type) {
    const sc_storage *fallers = sc_storage_of(world, type),
                     *transforms = sc_storage_of(world, &sc_transform_type);
    for (uint32_t page = 0, pages = sc_page_count(world); page < pages; page++) {
        uint64_t members = sc_page_members(fallers, page);
        SC_BITS(bit, members ? members & sc_page_members(transforms, page) : 0) {
            if (has_fallen(below, ((const sc_transform *)sc_page_values(transforms, page))[bit].position.z))
                sc_send(world, sc_fall, sc_entity_at(world, page * SC_PAGE + (uint32_t)bit));
        }
    }
}

void sc_notice_falls(sc_world *world) {
    kill_plane below = kill_plane_of(world);
    notice_falls_of(world, &below, &sc_character_type);
    notice_falls_of(world, &below, &sc_body_type);
}

static void return_to_spawn(sc_world *world, sc_entity entity) {
    sc_character *character = sc_get(world, entity, sc_character);
    if (character) character->velocity = character->push = sc_splat(0);
    sc_body *body = sc_get(world, entity, sc_body);
    if (body) body->velocity = body->spin = sc_splat(0);

    const sc_player player = *sc_read(world, entity, sc_player);
    sc_teleport(world, entity, (sc_pose){player.spawn, player.spawn_rotation});
    sc_command command = sc_command_of(world, player.index);
    command.yaw = sc_degrees(sc_yaw_faced(player.spawn_rotation));
    command.pitch = 0;
    sc_set_command(world, player.index, command);
}

bool sc_has_fallen_out(const sc_world *world, sc_entity entity) {
    kill_plane below = kill_plane_of(world);
    return sc_is_enabled(world, entity) && has_fallen(&below, sc_pose_of(world, entity).position.z);
}

void sc_remove_fallen(sc_world *world) {
    SC_EVENTS(world, fall, sc_fall) {
        if (!sc_has_fallen_out(world, fall->entity)) continue;
        if (sc_has(world, fall->entity, sc_player))
            return_to_spawn(world, fall->entity);
        else
            sc_destroy(world, fall->entity);
    }
}
