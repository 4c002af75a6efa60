// Aiming: where a weapon attacks from, in which direction, and whether it can reach a foe.
#include "gameplay/parts.h"

#include <scoria/nav.h>

#define MELEE_RANGE 2.0f  // metres: more than the 1.9 m at which the farthest attack slot lies
#define SHOT_RANGE 100.0f // metres

float sc_range_of(const sc_world *world, sc_entity weapon) {
    const float arm_length = 1; // metres below its middle that any wielder strikes without bending
    const sc_weapon *settings = sc_read(world, weapon, sc_weapon);
    float usual = settings->kind == SC_WEAPON_MELEE ? MELEE_RANGE : SHOT_RANGE;
    float range = settings->range > 0 ? settings->range : usual;
    sc_entity wielder = sc_wielder_of(world, weapon);
    const sc_character *character = sc_read(world, wielder, sc_character);
    if (character) {
        float bend = sc_max(character->height / 2 - character->radius - arm_length, 0);
        return sc_vec2_length(sc_v2(range + character->radius, bend));
    }
    sc_shape shape;
    if (!sc_shape_of(world, weapon, &shape)) return range;
    shape.pose = SC_NO_POSE;
    sc_vec3 half_size = sc_bounds_half_size(sc_shape_bounds(&shape));
    return range + sc_min(half_size.x, half_size.y);
}

sc_entity sc_wielder_of(const sc_world *world, sc_entity weapon) {
    sc_entity character = sc_nearest_with(world, weapon, &sc_character_type);
    return character.generation ? character : sc_victim_of(world, weapon);
}

// A character attacks from within its capsule, so that it cannot poke a gun through a wall.
sc_vec3 sc_origin_of_attack(const sc_world *world, sc_entity weapon) {
    sc_entity wielder = sc_wielder_of(world, weapon);
    if (!sc_has(world, wielder, sc_character)) return sc_middle_of(world, weapon);

    sc_ray pointer;
    bool aims_by_eye = sc_faces_its_view(world, wielder) && !sc_pointer_of(world, wielder, &pointer) &&
                       !sc_read(world, weapon, sc_weapon)->target.hash;
    return aims_by_eye ? sc_eye_of(world, wielder) : sc_middle_of(world, wielder);
}

// Aims at the entity with health under the pointer; else level, where the pointer crosses the origin's
// height.
static sc_vec3 aim_by_pointer(const sc_world *world, sc_entity player, sc_ray pointer, sc_vec3 origin) {
    sc_blow blow = {.carrier = player};
    sc_query_filter filter = sc_filter_for(&blow);
    sc_query_hit hit;
    if (sc_raycast(world, pointer, &filter, &hit) &&
        sc_has(world, sc_victim_of(world, hit.entity), sc_health)) {
        return sc_minus(sc_middle_of(world, sc_victim_of(world, hit.entity)), origin);
    }
    float drop = origin.z - pointer.origin.z;
    if (drop * pointer.direction.z <= 0) return pointer.direction;
    return sc_flat(sc_minus(sc_along(pointer.origin, pointer.direction, drop / pointer.direction.z), origin));
}

sc_vec3 sc_aim_of(const sc_world *world, sc_entity weapon) {
    sc_entity wielder = sc_wielder_of(world, weapon);
    const sc_lock_on *lock = sc_read(world, wielder, sc_lock_on);
    if (lock && sc_exists(world, lock->target)) {
        sc_vec3 aim =
            sc_normalized(sc_minus(sc_middle_of(world, lock->target), sc_origin_of_attack(world, weapon)));
        if (sc_length_squared(aim) > 0) return aim;
    }
    sc_ray pointer;
    if (sc_has(world, wielder, sc_player) && sc_pointer_of(world, wielder, &pointer)) {
        sc_vec3 aim =
            sc_normalized(aim_by_pointer(world, wielder, pointer, sc_origin_of_attack(world, weapon)));
        if (sc_length_squared(aim) > 0) return aim;
    }
    if (sc_faces_its_view(world, wielder)) return sc_gaze_of(world, wielder).direction;
    sc_entity facing = sc_has(world, wielder, sc_character) ? wielder : weapon;
    return sc_rotate(sc_pose_of(world, facing).rotation, sc_v3(0, -1, 0));
}

float sc_distance_to_foe(const sc_world *world, sc_vec3 from, sc_entity foe, float reach) {
    sc_shape point = sc_sphere_shape(from, 0), shape;
    sc_shape_hit closest;
    if (!sc_shape_of(world, foe, &shape)) return sc_distance(from, sc_middle_of(world, foe));
    return sc_shape_closest(&point, &shape, reach, &closest) ? closest.distance : SC_HUGE;
}

bool sc_is_foe_of(const sc_world *world, sc_entity wielder, sc_entity other) {
    return !sc_same(other, wielder) && sc_is_alive(world, other) && !sc_are_allies(world, wielder, other);
}

bool sc_waits_its_turn(const sc_world *world, sc_entity weapon) {
    const sc_surround *surround = sc_read(world, sc_wielder_of(world, weapon), sc_surround);
    return surround && surround->slot < 0 && sc_read(world, weapon, sc_weapon)->kind == SC_WEAPON_MELEE;
}

bool sc_can_reach(const sc_world *world, sc_entity weapon, sc_entity foe) {
    if (sc_waits_its_turn(world, weapon)) return false;
    sc_entity wielder = sc_wielder_of(world, weapon);
    sc_vec3 origin = sc_origin_of_attack(world, weapon);
    float range = sc_range_of(world, weapon);
    return sc_distance_to_foe(world, origin, foe, range) <= range && sc_is_foe_of(world, wielder, foe) &&
           sc_in_sight(world, origin, sc_middle_of(world, foe), wielder, foe);
}
