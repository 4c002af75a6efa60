// Turns each player's command into its character's wish.
#include "physics/character/character.h"

#include <scoria/level.h>

static void turn_toward(sc_transform *transform, sc_vec3 way, float most) {
    float yaw = sc_yaw_faced(transform->rotation);
    float change = sc_wrap(sc_yaw_of(way) - yaw + SC_PI, 2 * SC_PI) - SC_PI;
    transform->rotation = sc_facing(yaw + sc_clamp(change, -most, most));
}

static void obey(sc_world *world, sc_entity entity, const sc_player *player, sc_character *character) {
    sc_command command = sc_command_of(world, player->index);
    float yaw = sc_radians(command.yaw);
    sc_vec3 forward = sc_heading(yaw, 0), right = sc_cross(forward, SC_UP);
    sc_vec3 way = sc_limited(sc_along(sc_scaled(right, command.move.x), forward, command.move.y), 1);

    character->wish = sc_scaled(way, character->speed);
    character->wants_jump |= sc_pressed(world, player->index, "jump");
    if (player->faces != SC_FACES_MOTION) {
        sc_get(world, entity, sc_transform)->rotation = sc_facing(yaw);
    } else if (player->turn > 0 && sc_length_squared(way) > 0) {
        turn_toward(sc_get(world, entity, sc_transform), way, sc_radians(player->turn) * SC_TICK);
    }
}

void sc_command_players(sc_world *world) {
    SC_EACH(world, entity, &sc_player_type, &sc_character_type, &sc_transform_type) {
        sc_character *character = sc_get(world, entity, sc_character);
        if (!character->ignores_commands)
            obey(world, entity, sc_read(world, entity, sc_player), character);
        else if (character->memory.was_commanded)
            character->wish = sc_splat(0);
        character->memory.was_commanded = !character->ignores_commands;
    }
}
