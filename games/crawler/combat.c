// The rules of a fight. The engine's `click_to_move` walks the hero to a click on the ground; a click on
// something with health makes that the target instead.
#include "crawler.h"

#define CLICK_MARGIN 0.9f // metres by which a click may miss
#define STRIKE_SIGHT 16   // metres within which `strike` finds a monster: about what the screen shows
#define STRIKE_REACH 0.7f // the share of the sword's range at which it swings, so that it cleaves several
#define HEALTH_PER_KILL 1

int32_t index_of(const sc_world *world, sc_entity player) {
    const sc_player *its = sc_read(world, player, sc_player);
    return its ? its->index : 0;
}

sc_entity whirlwind_of(const sc_world *world, sc_entity player) {
    SC_CHILDREN(world, child, player) {
        if (sc_has(world, child, sc_weapon)) return child;
    }
    return SC_NO_ENTITY;
}

static sc_vec3 way_to(const sc_world *world, sc_entity from, sc_entity to) {
    return sc_flat(sc_minus(sc_pose_of(world, to).position, sc_pose_of(world, from).position));
}

static float girth_of(const sc_world *world, sc_entity entity) {
    const sc_character *character = sc_read(world, entity, sc_character);
    return character ? character->radius : 0;
}

// The living thing with such a component that is nearest to a place, seen from above.
static sc_entity nearest_living(const sc_world *world, const sc_type *type, sc_vec3 place, float reach) {
    sc_entity nearest = SC_NO_ENTITY;
    SC_EACH(world, entity, type) {
        if (sc_has(world, entity, hero) || !sc_is_alive(world, entity)) continue;
        sc_vec3 offset = sc_flat(sc_minus(sc_pose_of(world, entity).position, place));
        float distance = sc_length(offset) - girth_of(world, entity);
        if (distance >= reach) continue;
        nearest = entity;
        reach = distance;
    }
    return nearest;
}

sc_entity pointed_target(const sc_world *world, sc_entity player) {
    sc_command command = sc_command_of(world, index_of(world, player));
    if (command.pointer_direction.z >= 0) return SC_NO_ENTITY;
    float chest = sc_pose_of(world, player).position.z + 1;
    float distance = (chest - command.pointer_origin.z) / command.pointer_direction.z;
    sc_vec3 place = sc_along(command.pointer_origin, command.pointer_direction, distance);
    return nearest_living(world, &sc_health_type, place, CLICK_MARGIN);
}

static bool is_steered_by_keys(const sc_world *world, sc_entity player) {
    return sc_vec2_length(sc_command_of(world, index_of(world, player)).move) > 0;
}

void choose_target(sc_world *world) {
    SC_EACH(world, player, &hero_type) {
        struct hero *hero = sc_get(world, player, hero);
        if (sc_held(world, index_of(world, player), "fire")) {
            hero->target = pointed_target(world, player);
        } else if (sc_held(world, index_of(world, player), "strike")) {
            hero->target =
                nearest_living(world, &sc_agent_type, sc_pose_of(world, player).position, STRIKE_SIGHT);
        } else if (is_steered_by_keys(world, player)) {
            hero->target = SC_NO_ENTITY;
        }
    }
}

void pursue_target(sc_world *world) {
    SC_EACH(world, player, &hero_type, &sc_weapon_type) {
        sc_entity target = sc_read(world, player, hero)->target;
        if (!sc_is_alive(world, player) || !sc_is_alive(world, target)) continue;
        sc_vec3 way = way_to(world, player, target);
        float reach = sc_read(world, player, sc_weapon)->range * STRIKE_REACH + girth_of(world, target);
        if (sc_length(way) < reach) {
            sc_stop_going(world, player);
            sc_attack(world, player, way);
        } else if (!is_steered_by_keys(world, player)) {
            sc_go_to(world, player, sc_pose_of(world, target).position);
        }
    }
    SC_EVENTS(world, fire, sc_fire) {
        if (sc_same(fire->entity, whirlwind_of(world, fire->other)))
            sc_play_once(world, fire->other, "Whirl");
    }
}

void reward_kills(sc_world *world) {
    SC_EVENTS(world, death, sc_death) {
        struct hero *hero = sc_get(world, death->other, hero);
        if (!hero || !sc_has(world, death->entity, sc_agent)) continue;
        hero->slain++;
        sc_give_health(world, (sc_heal){death->other, death->entity, HEALTH_PER_KILL});
    }
}
