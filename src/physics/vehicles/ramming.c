// A moving vehicle knocks characters out of its way, which would otherwise stop it as they do other bodies.
#include "physics/scene/scene.h"
#include "physics/validate.h"
#include "physics/vehicles/vehicles.h"

#define KNOCKING_SPEED 1.0f // m/s: any slower, and a vehicle stops at a character as other bodies do
#define KNOCK_SHARE 1.3f    // of the vehicle's speed, so that the character keeps clear despite its own drag
#define ASIDE_SHARE 0.6f    // of that knock, added sideways to take the character out of the way

typedef struct ramming {
    sc_entity passed; // the last character dealt with, so that they are taken in order of index
    const sc_proxy *next;
} ramming;

static bool note_next_character(void *context, const sc_proxy *proxy) {
    ramming *search = context;
    bool is_sooner = !search->next || proxy->entity.index < search->next->entity.index;
    if (proxy->entity.index > search->passed.index && is_sooner) search->next = proxy;
    return true;
}

// The two share their momentum as in a collision, which a character otherwise wins against any body.
static void knock_aside(sc_world *world, sc_entity vehicle, const sc_proxy *part, const sc_proxy *victim) {
    const sc_character *character = sc_read(world, victim->entity, sc_character);
    if (sc_has(world, victim->entity, sc_seated) || sc_is_within(world, character->ground, vehicle) ||
        !sc_layers_meet(part->filter, victim->filter))
        return;
    sc_vec3 velocity = sc_read(world, vehicle, sc_body)->velocity;
    sc_shape_hit hit;
    if (!sc_shape_sweep(&part->shape, sc_normalized(velocity), KNOCK_SHARE * sc_length(velocity) * SC_TICK,
                        &victim->shape, &hit))
        return;
    sc_vec3 away = sc_normalized(sc_negated(sc_flat(hit.normal)));
    float closing = sc_dot(sc_minus(velocity, sc_plus(character->velocity, character->memory.carried)), away);
    float lacking = closing + (KNOCK_SHARE - 1) * sc_dot(velocity, away);
    if (lacking <= 0) return;

    sc_vec3 center = sc_body_center(world, vehicle), aside = sc_normalized(sc_cross(velocity, SC_UP));
    float mass = sc_body_mass(world, vehicle),
          side = sc_dot(sc_minus(victim->shape.pose.position, center), aside);
    sc_vec3 kick = sc_scaled(sc_along(away, aside, side < 0 ? -ASIDE_SHARE : ASIDE_SHARE),
                             lacking * mass / (mass + character->mass));
    sc_apply_impulse(world, vehicle, sc_scaled(kick, -character->mass), center);
    sc_push_character(world, victim->entity, kick);
    if (closing < KNOCKING_SPEED) return;
    sc_send(world, sc_hit, vehicle, victim->entity, hit.point, away, closing);
    sc_send(world, sc_hit, victim->entity, vehicle, hit.point, sc_negated(away), closing);
}

void sc_knock_characters_aside(sc_world *world, sc_entity vehicle) {
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    float speed = sc_length(sc_read(world, vehicle, sc_body)->velocity);
    if (!sc_in_range(speed, KNOCKING_SPEED, SC_FARTHEST)) return;
    SC_FAMILY(world, member, vehicle) {
        const sc_proxy *part = sc_proxy_of(scene, member.index);
        if (!part || part->role != SC_ROLE_BODY || !sc_same(part->owner, vehicle)) continue;
        sc_bounds reach = sc_bounds_grown(part->bounds, KNOCK_SHARE * speed * SC_TICK);
        for (ramming search = {0};; search.passed = search.next->entity, search.next = NULL) {
            sc_broad_phase_query(scene, reach, SC_ROLE_CHARACTER, part->filter.mask, note_next_character,
                                 &search);
            if (!search.next) break;
            knock_aside(world, vehicle, part, search.next);
        }
    }
}
