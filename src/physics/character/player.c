// Turns each player's command into its character's wish.
#include "physics/character/character.h"

#include <scoria/level.h>

static void obey(sc_world *world, sc_entity entity, int32_t player, sc_character *character) {
    sc_command command = sc_command_of(world, player);
    float yaw = sc_radians(command.yaw);
    sc_vec3 forward = sc_heading(yaw, 0), right = sc_cross(forward, SC_UP);
    sc_vec3 way = sc_limited(sc_along(sc_scaled(right, command.move.x), forward, command.move.y), 1);

    character->wish = sc_scaled(way, character->speed);
    character->wants_jump |= sc_pressed(world, player, "jump");
    sc_get(world, entity, sc_transform)->rotation = sc_facing(yaw);
}

void sc_command_players(sc_world *world) {
    SC_EACH(world, entity, &sc_player_type, &sc_character_type, &sc_transform_type) {
        sc_character *character = sc_get(world, entity, sc_character);
        if (!character->ignores_commands)
            obey(world, entity, sc_read(world, entity, sc_player)->index, character);
        else if (character->memory.was_commanded)
            character->wish = sc_splat(0);
        character->memory.was_commanded = !character->ignores_commands;
    }
}
