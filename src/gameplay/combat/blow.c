// Hit resolution for all attacks: which colliders they skip, whom an area attack reaches, and the damage
// dealt.
#include "gameplay/parts.h"

sc_entity sc_victim_of(const sc_world *world, sc_entity collider) {
    sc_entity victim = sc_nearest_with(world, collider, &sc_health_type);
    if (!victim.generation) victim = sc_nearest_with(world, collider, &sc_body_type);
    return victim.generation ? victim : collider;
}

static bool is_in_the_way(void *context, const sc_world *world, sc_entity collider) {
    const sc_blow *blow = context;
    if (sc_is_within(world, collider, blow->carrier) || sc_are_allies(world, collider, blow->carrier))
        return false;
    return sc_is_alive(world, sc_victim_of(world, collider));
}

sc_query_filter sc_filter_for(sc_blow *blow) {
    return (sc_query_filter){.accept = is_in_the_way, .context = blow};
}

void sc_land_blow(sc_world *world, const sc_blow *blow, const sc_query_hit *hit, sc_vec3 direction) {
    sc_entity victim = sc_victim_of(world, hit->entity);
    sc_send(world, sc_hit, .entity = victim, .other = blow->attacker, .point = hit->point,
            .normal = hit->normal);
    sc_hurt(world, (sc_damage){
                       .entity = victim,
                       .other = blow->attacker,
                       .amount = blow->damage,
                       .kind = sc_intern(world, blow->kind),
                       .friendly_fire = sc_are_allies(world, victim, blow->attacker),
                       .position = hit->point,
                       .knockback = sc_scaled(direction, blow->knockback),
                   });
}

static bool can_feel_it(void *context, const sc_world *world, sc_entity collider) {
    sc_entity victim = sc_victim_of(world, collider);
    bool feels = sc_has(world, victim, sc_health) || sc_has(world, victim, sc_body) ||
                 sc_has(world, victim, sc_character);
    return feels && is_in_the_way(context, world, collider);
}

// Behind a low wall the nearest point is hidden, but the head is not.
static bool is_exposed(const sc_world *world, const sc_blow *blow, sc_vec3 center, const sc_query_hit *hit) {
    if (hit->distance <= 0 || sc_in_sight(world, center, hit->point, blow->carrier, hit->entity)) return true;
    return sc_has(world, hit->entity, sc_character) &&
           sc_in_sight(world, center, sc_eye_of(world, hit->entity), blow->carrier, hit->entity);
}

// The victim's index among the kept hits, or `count`. Only a victim with children can be hit twice.
static uint32_t index_among(const sc_world *world, const sc_query_hit *kept, uint32_t count,
                            sc_entity victim) {
    uint32_t place = sc_first_child(world, victim).generation ? 0 : count;
    while (place < count && !sc_same(kept[place].entity, victim)) place++;
    return place;
}

void sc_find_victims(sc_touches *victims, const sc_world *world, sc_blow *blow, sc_vec3 center,
                     float radius) {
    sc_shape sphere = sc_sphere_shape(center, radius);
    sc_find_touches(victims, world, &sphere, &(sc_query_filter){.accept = can_feel_it, .context = blow});

    uint32_t count = 0;
    for (uint32_t i = 0; i < victims->count; i++) {
        sc_query_hit hit = victims->items[i];
        hit.entity = sc_victim_of(world, hit.entity);
        hit.distance = sc_max(radius + hit.distance, 0);
        if (!is_exposed(world, blow, center, &hit)) continue;

        uint32_t place = index_among(world, victims->items, count, hit.entity);
        if (place == count || hit.distance < victims->items[place].distance) victims->items[place] = hit;
        count += place == count;
    }
    victims->count = count;
}
