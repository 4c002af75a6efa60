// Puts back an item that falls out of the level, which the kill plane would destroy. A key that is a pickup
// on a body counts as an item here.
#include "gameplay/parts.h"

#include <scoria/internal/falls.h>

typedef struct sc_item_home {
    sc_vec3 position;
    sc_quat rotation;
    bool unsettled;
} sc_item_home;
SC_TYPE(sc_item_home, "Where an item is put back if it falls out of the level", //
        SC_FIELD(position, "Where it started, or was last put down"), SC_FIELD(rotation, "As it stood there"),
        SC_FIELD(unsettled, "It has been put back, and has not yet come to rest"));

void sc_make_item_home(sc_world *world, sc_entity item) {
    sc_pose pose = sc_pose_of(world, item);
    *sc_add(world, item, sc_item_home) = (sc_item_home){pose.position, pose.rotation, false};
}

static void note_home(sc_world *world, sc_entity item) {
    const sc_item_home *home = sc_read(world, item, sc_item_home);
    if (!home) {
        sc_make_item_home(world, item);
    } else if (home->unsettled) {
        const sc_body *body = sc_read(world, item, sc_body);
        if (!body || body->asleep) sc_get(world, item, sc_item_home)->unsettled = false;
    }
}

void sc_note_item_homes(sc_world *world) {
    SC_EACH(world, item, &sc_item_type) note_home(world, item);
    SC_EACH(world, entity, &sc_pickup_type) {
        const sc_pickup *pickup = sc_read(world, entity, sc_pickup);
        if (pickup->health > 0 || pickup->ammo > 0) continue;
        sc_entity body = sc_nearest_with(world, entity, &sc_body_type);
        if (body.generation) note_home(world, body);
    }
}

static void stop(sc_world *world, sc_entity item) {
    SC_FAMILY(world, member, item) {
        sc_body *body = sc_get(world, member, sc_body);
        sc_character *character = sc_get(world, member, sc_character);
        if (body) body->velocity = body->spin = sc_splat(0);
        if (character) character->velocity = character->push = sc_splat(0);
    }
}

// An item that cannot stay at its home, because the floor there is gone or it rolls off again, goes to where
// the player starts.
static void put_back(sc_world *world, sc_entity item) {
    sc_item_home *home = sc_get(world, item, sc_item_home);
    sc_release_item(world, item);
    sc_teleport(world, item, (sc_pose){home->position, home->rotation});
    if (home->unsettled || !sc_is_over_safe_floor(world, item)) {
        SC_EACH(world, player, &sc_player_type) {
            sc_stand_item(world, item, (sc_pose){sc_read(world, player, sc_player)->spawn, home->rotation});
            break;
        }
    }
    home->unsettled = true;
    stop(world, item);
}

// An item in a socket is there for good, and shares the socket's fate.
static bool is_worth_saving(const sc_world *world, sc_entity entity) {
    const sc_item *item = sc_read(world, entity, sc_item);
    if (!sc_has(world, entity, sc_item_home)) return false;
    if (item) return !sc_has(world, item->holder, sc_socket);
    SC_FAMILY(world, member, entity) {
        if (sc_has(world, member, sc_pickup) && !sc_has(world, member, sc_collected)) return true;
    }
    return false;
}

// What has fallen may be the item, or a crate or monster that carries it. A player takes its item along.
void sc_recover_items(sc_world *world) {
    SC_EVENTS(world, fall, sc_fall) {
        if (sc_has(world, fall->entity, sc_player) || !sc_has_fallen_out(world, fall->entity)) continue;
        SC_ARRAY(sc_entity) lost = {0};
        SC_FAMILY(world, member, fall->entity) {
            bool goes_along = lost.count && sc_is_within(world, member, SC_LAST(lost));
            if (!goes_along && is_worth_saving(world, member)) SC_PUSH(lost, member);
        }
        SC_ITEMS(item, lost) put_back(world, *item);
        SC_RELEASE(lost);
    }
}
