// Chooses the players of a new level, turns the other `player` objects into spawn points, and places them.
#include "level/players.h"

#include "base/hash.h"

// Removes every component but the entity's name, transform, parent and disabled mark.
static void strip(sc_world *world, sc_entity entity) {
    for (const sc_type *const *type = sc_world_types(world); *type; type++) {
        bool stays = *type == &sc_label_type || *type == &sc_transform_type || *type == &sc_parent_type ||
                     *type == &sc_disabled_type;
        if (!stays) sc_remove_type(world, entity, *type);
    }
}

static void make_spawn_point(sc_world *world, sc_entity entity, int32_t index) {
    sc_bounds bounds = sc_family_bounds(world, entity);
    SC_FAMILY(world, member, entity) strip(world, member);
    sc_add(world, entity, sc_spawn_point)->index = index;
    if (sc_bounds_are_empty(bounds)) return;

    sc_vec3 feet = sc_bounds_center(bounds);
    feet.z = bounds.min.z;
    sc_get(world, entity, sc_transform)->position = feet;
    sc_entity parent = sc_parent_of(world, entity);
    if (parent.generation) sc_attach(world, entity, parent); // to take up its new place
}

// Renames objects called "Player": wiring, chasers and traces must find the default player by that name.
static void free_the_name(sc_world *world, const sc_level_desc *desc) {
    bool was_taken = false;
    SC_EACH_EVEN_DISABLED(world, entity, &sc_label_type) {
        if (!sc_name_is(sc_read(world, entity, sc_label)->name, "Player")) continue;
        sc_set_name(world, entity, "Not the player");
        was_taken = true;
    }
    if (!was_taken) return;
    sc_warn(sc_world_warnings(world), "player", "Player",
            "%s: object \"Player\" lacks the property `player`, so a default player takes its name",
            sc_text(world, desc->model.name));
}

static sc_entity make_default_player(sc_world *world, const sc_level_desc *desc) {
    if (!desc->spawn_name || strcmp(desc->spawn_name, "Player") != 0) free_the_name(world, desc);
    sc_entity player = sc_spawn_at(world, desc->spawn ? *desc->spawn : sc_splat(0));
    sc_get(world, player, sc_transform)->rotation = sc_facing(0);
    sc_set_name(world, player, "Player");
    sc_name path = sc_intern(world, "/Player"); // apart from any object called Player
    sc_add(world, player, sc_label)->path = path;
    sc_add(world, player, sc_player);
    if (!desc->spawn && !desc->spawn_name) sc_add_type(world, player, &sc_unplaced_type);
    return player;
}

void sc_choose_players(sc_world *world, const sc_level_desc *desc, sc_entity_list *made) {
    sc_map chosen = {0};
    for (int pass = 0; pass < 2; pass++) { // enabled objects get the first choice
        SC_ITEMS(entity, *made) {
            const sc_player *player = sc_read(world, *entity, sc_player);
            if (!player || sc_is_enabled(world, *entity) != (pass == 0) || sc_in_prefab(world, *entity))
                continue;
            if (sc_map_get(&chosen, (uint64_t)player->index) == SC_ABSENT)
                sc_map_set(&chosen, (uint64_t)player->index, entity->index);
            else
                make_spawn_point(world, *entity, player->index);
        }
    }
    if (chosen.count == 0) SC_PUSH(*made, make_default_player(world, desc));
    sc_map_release(&chosen);
}

static sc_entity first_player(const sc_world *world) {
    sc_entity first = SC_NO_ENTITY;
    SC_EACH(world, entity, &sc_player_type) {
        int32_t index = sc_read(world, entity, sc_player)->index;
        if (!first.generation || index < sc_read(world, first, sc_player)->index) first = entity;
    }
    return first;
}

static bool move_to_spawn(sc_world *world, sc_entity player, const sc_level_desc *desc, sc_error *error) {
    sc_pose pose = sc_pose_of(world, player);
    if (desc->spawn_name) {
        sc_entity marker = sc_find(world, desc->spawn_name);
        if (!marker.generation)
            return sc_fail(error, "no object is named \"%s\" to start at", desc->spawn_name);
        if (sc_same(marker, player) && !desc->spawn) return true;
        pose = sc_pose_of(world, marker);
        pose.rotation = sc_facing(sc_yaw_faced(pose.rotation));
    }
    if (desc->spawn) pose.position = *desc->spawn;
    pose.position.z += sc_read(world, player, sc_player)->lift;
    sc_teleport(world, player, pose);
    return true;
}

bool sc_start_players(sc_world *world, const sc_level_desc *desc, sc_error *error) {
    sc_entity first = first_player(world);
    bool moves = first.generation && (desc->spawn || desc->spawn_name);
    if (moves && !move_to_spawn(world, first, desc, error)) return false;

    SC_EACH_EVEN_DISABLED(world, entity, &sc_player_type) {
        if (sc_in_prefab(world, entity)) continue;
        sc_player *player = sc_get(world, entity, sc_player);
        sc_pose pose = sc_pose_of(world, entity);
        player->spawn = pose.position;
        player->spawn_rotation = pose.rotation;
        sc_set_command(world, player->index, (sc_command){.yaw = sc_degrees(sc_yaw_faced(pose.rotation))});
    }
    return true;
}
