// Checkpoints, coming back from death, and losing when nobody can.
#include <scoria/gameplay/flow.h>

#include "gameplay/parts.h"

SC_TAG(sc_checkpoint, "A trigger whose origin becomes the spawn of a player who enters it");
SC_TYPE(sc_respawn, "The player comes back from death, at the spawn or the last checkpoint", //
        SC_PROP(seconds, "How long it stays dead", .initial = {1}, .range = {0, SC_MOST_SECONDS}),
        SC_PROP(lives, "How many times; -1 is always", .initial = {-1}, .range = {-1, INT32_MAX}));
SC_TYPE(sc_revive, "A player is back from the dead", SC_FIELD(entity, "The player"));

static void pass_checkpoints(sc_world *world) {
    SC_EVENTS(world, enter, sc_enter) {
        if (!sc_has(world, enter->entity, sc_checkpoint) || !sc_is_living_player(world, enter->other))
            continue;
        sc_pose pose = sc_pose_of(world, enter->entity);
        sc_player *player = sc_get(world, enter->other, sc_player);
        player->spawn = sc_along(pose.position, SC_UP, player->lift);
        player->spawn_rotation = sc_facing(sc_yaw_faced(pose.rotation));
    }
}

static void revive(sc_world *world, sc_entity entity) {
    sc_respawn *respawn = sc_get(world, entity, sc_respawn);
    if (respawn->lives > 0) respawn->lives--;

    const sc_player *player = sc_read(world, entity, sc_player);
    sc_character *character = sc_get(world, entity, sc_character);
    if (character) character->velocity = character->push = sc_splat(0);
    sc_body *body = sc_get(world, entity, sc_body);
    if (body) body->velocity = body->spin = sc_splat(0);
    sc_teleport(world, entity, (sc_pose){player->spawn, player->spawn_rotation});
    sc_restore_health(world, entity);
    sc_send(world, sc_revive, entity);
}

void sc_run_checkpoints(sc_world *world) {
    pass_checkpoints(world);

    uint32_t players = 0, gone = 0;
    SC_EACH(world, entity, &sc_player_type) {
        players++;
        const sc_health *health = sc_read(world, entity, sc_health);
        if (!health || !health->dead) continue;

        const sc_respawn *respawn = sc_read(world, entity, sc_respawn);
        if (!respawn || respawn->lives == 0) {
            gone++;
        } else if (health->dead_for > sc_ticks_in(respawn->seconds)) {
            revive(world, entity);
        }
    }
    if (players > 0 && gone == players) sc_end_game(world, SC_STATE_LOST);
}
