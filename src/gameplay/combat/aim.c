// Aiming and target selection: where a weapon attacks from, in which direction, and at which foe.
#include "gameplay/parts.h"

#include <scoria/nav.h>

#define MELEE_RANGE 2.0f  // metres: more than the 1.9 m at which the farthest attack slot lies
#define SHOT_RANGE 100.0f // metres

enum { TICKS_BETWEEN_SEARCHES = 10 };

typedef struct sc_foe_candidates {
    sc_list entities;
} sc_foe_candidates;
SC_TYPE(sc_foe_candidates, "Scratch memory for weapons that pick their own foes", //
        SC_FIELD_LIST(entities, sc_entity, "Those that fit one pattern"));

float sc_range_of(const sc_weapon *weapon) {
    if (weapon->range > 0) return weapon->range;
    return weapon->kind == SC_WEAPON_MELEE ? MELEE_RANGE : SHOT_RANGE;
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

// The distance from a point to a foe's surface, or to its centre if it has no shape.
static float distance_to(const sc_world *world, sc_vec3 from, sc_entity foe, float reach) {
    sc_shape point = sc_sphere_shape(from, 0), shape;
    sc_shape_hit closest;
    if (!sc_shape_of(world, foe, &shape)) return sc_distance(from, sc_middle_of(world, foe));
    return sc_shape_closest(&point, &shape, reach, &closest) ? closest.distance : SC_HUGE;
}

// How far away the foe is, if it can be struck and is within `reach`; otherwise SC_HUGE.
static float distance_if_open(const sc_world *world, sc_entity wielder, sc_vec3 origin, sc_entity foe,
                              float reach) {
    float distance = distance_to(world, origin, foe, reach);
    if (distance > reach || sc_same(foe, wielder) || !sc_is_alive(world, foe) ||
        sc_are_allies(world, wielder, foe)) {
        return SC_HUGE;
    }
    return sc_in_sight(world, origin, sc_middle_of(world, foe), wielder, foe) ? distance : SC_HUGE;
}

// Among agents that surround a target, only those with an attack slot may use melee weapons.
static bool waits_its_turn(const sc_world *world, sc_entity weapon) {
    const sc_surround *surround = sc_read(world, sc_wielder_of(world, weapon), sc_surround);
    return surround && surround->slot < 0 && sc_read(world, weapon, sc_weapon)->kind == SC_WEAPON_MELEE;
}

bool sc_can_reach(const sc_world *world, sc_entity weapon, sc_entity foe) {
    if (waits_its_turn(world, weapon)) return false;
    float range = sc_range_of(sc_read(world, weapon, sc_weapon));
    return distance_if_open(world, sc_wielder_of(world, weapon), sc_origin_of_attack(world, weapon), foe,
                            range) <= range;
}

static sc_entity nearest_foe(const sc_world *world, sc_entity weapon, sc_list candidates) {
    if (waits_its_turn(world, weapon)) return SC_NO_ENTITY;
    sc_entity wielder = sc_wielder_of(world, weapon), nearest = SC_NO_ENTITY;
    sc_vec3 origin = sc_origin_of_attack(world, weapon);
    float reach = sc_range_of(sc_read(world, weapon, sc_weapon));
    for (uint32_t i = 0; i < candidates.count; i++) {
        sc_entity candidate = sc_list_read(world, candidates, sc_entity)[i];
        float distance = distance_if_open(world, wielder, origin, candidate, reach);
        if (distance > reach) continue;
        nearest = candidate;
        reach = sc_max(distance, 0);
    }
    return nearest;
}

// The pattern with the lowest hash above this one's, or none.
static sc_name next_pattern(const sc_world *world, sc_name last) {
    sc_name next = {0};
    SC_EACH(world, entity, &sc_weapon_type) {
        sc_name pattern = sc_read(world, entity, sc_weapon)->target;
        if (pattern.hash > last.hash && (!next.hash || pattern.hash < next.hash)) next = pattern;
    }
    return next;
}

// Weapons are taken a pattern at a time, so that a horde with one target searches for it once. The system
// has no `interval`, because every event, and with it a collected pickup, would be kept for that long.
void sc_find_foes(sc_world *world) {
    if (sc_now(world) % TICKS_BETWEEN_SEARCHES != 0) return;
    for (sc_name pattern = next_pattern(world, (sc_name){0}); pattern.hash;
         pattern = next_pattern(world, pattern)) {
        sc_list *candidates = &sc_singleton(world, sc_foe_candidates)->entities;
        const char *text = sc_text(world, pattern);
        SC_EACH(world, entity, &sc_health_type) {
            if (sc_matches(text, sc_name_of(world, entity)))
                *sc_list_push(world, candidates, sc_entity) = entity;
        }
        SC_EACH(world, entity, &sc_weapon_type) {
            if (!sc_same_name(sc_read(world, entity, sc_weapon)->target, pattern)) continue;
            sc_get(world, entity, sc_weapon)->foe = nearest_foe(world, entity, *candidates);
        }
        candidates->count = 0;
    }
}
