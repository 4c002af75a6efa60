// Projectiles. Each is moved by a sphere cast, so that it cannot tunnel through a thin wall.
#include "animation/animation.h"
#include "gameplay/parts.h"

#define SURFACE_GAP 0.01f // metres left before a wall, so that an explosion there starts outside it

SC_TYPE(sc_projectile, "Flies until it meets something solid, which it hurts. It is not solid itself", //
        SC_PROP(radius, "In metres", .initial = {0.1}, .range = {0, 1e3}),
        SC_PROP(gravity, "A multiple of the level's"),
        SC_PROP(damage, "A weapon that throws it gives its own instead", .initial = {10}, .range = {0, 1e30}),
        SC_PROP(knockback, "In m/s. A weapon gives its own instead"),
        SC_PROP(velocity, "In m/s, in world axes"),
        SC_PROP(range, "Metres left to fly. A weapon gives its own instead", .initial = {100},
                .range = {0, 1e5}),
        SC_FIELD(owner, "Who is to blame for it"),
        SC_FIELD_LIST(passed, sc_entity, "The triggers that it has set off"));

// A weapon with no prefab throws a small cube, so that there is something to see.
static sc_entity make_missile(sc_world *world, sc_entity prefab, sc_pose pose) {
    if (sc_exists(world, prefab)) return sc_instantiate(world, prefab, pose);
    sc_entity missile = sc_spawn_at(world, pose.position);
    sc_set_name(world, missile, "Projectile");
    sc_add(world, missile, sc_appearance)->mesh = sc_asset_named(SC_BOX_MESH);
    sc_get(world, missile, sc_transform)->scale = sc_splat(2 * sc_add(world, missile, sc_projectile)->radius);
    return missile;
}

// A body, such as a grenade, is left to the physics. It starts clear of the thrower, unless a wall is nearer.
static void throw_body(sc_world *world, sc_entity missile, sc_entity wielder, sc_ray way, float speed) {
    const sc_character *character = sc_read(world, wielder, sc_character);
    sc_bounds bounds = sc_family_bounds(world, missile);
    float size = sc_bounds_are_empty(bounds) ? 0 : sc_length(sc_bounds_half_size(bounds));
    way.length = (character ? character->radius : 0) + 2 * size;

    sc_query_hit hit = {.distance = way.length};
    sc_raycast(world, way, &(sc_query_filter){.ignore = wielder}, &hit);
    sc_vec3 start = sc_along(way.origin, way.direction, sc_max(hit.distance - size, 0));
    sc_teleport(world, missile, (sc_pose){start, sc_pose_of(world, missile).rotation});
    sc_get(world, missile, sc_body)->velocity = sc_scaled(way.direction, speed);
}

void sc_throw_projectile(sc_world *world, sc_entity weapon, sc_vec3 origin, sc_vec3 direction) {
    const sc_weapon *settings = sc_read(world, weapon, sc_weapon);
    sc_entity wielder = sc_wielder_of(world, weapon);
    sc_entity missile =
        make_missile(world, settings->projectile, (sc_pose){origin, sc_front_toward(direction)});

    // A copy of something in mid-fight must not attack in this tick, or it could throw copies without end.
    SC_FAMILY(world, member, missile) {
        sc_weapon *inner = sc_get(world, member, sc_weapon);
        if (!inner) continue;
        inner->foe = SC_NO_ENTITY;
        inner->windup_left = 0;
    }

    sc_set_instigator(world, missile, sc_credit_for(world, wielder));

    // The projectile gets its own team, because it may outlive the thrower.
    sc_name team = sc_team_of(world, weapon);
    if (team.hash) sc_add(world, missile, sc_team)->name = team;
    if (sc_has(world, missile, sc_body)) {
        throw_body(world, missile, wielder, (sc_ray){origin, direction, 0}, settings->speed);
        return;
    }
    sc_remove(world, missile, sc_collider);
    sc_make_children_unsolid(world, missile);
    sc_projectile *projectile = sc_add(world, missile, sc_projectile);
    projectile->damage = settings->damage;
    projectile->knockback = settings->knockback;
    projectile->velocity = sc_scaled(direction, settings->speed);
    projectile->range = sc_range_of(world, weapon);
    projectile->owner = wielder;
}

// A projectile spares its owner's whole family, unless its team is not the owner's.
static sc_blow blow_of(const sc_world *world, sc_entity entity, const sc_projectile *projectile) {
    sc_entity owner = projectile->owner;
    bool alike = sc_exists(world, owner) && sc_same_name(sc_team_of(world, entity), sc_team_of(world, owner));
    return (sc_blow){sc_instigator_of(world, entity), alike ? owner : entity, "shot", projectile->damage,
                     projectile->knockback};
}

// Whether a trigger's filter asks for this projectile. A trigger with no filter ignores shots.
static bool asks_for(void *projectile, const sc_world *world, sc_entity trigger) {
    const sc_trigger *zone = sc_read(world, trigger, sc_trigger);
    const char *by = zone ? sc_text(world, zone->by) : "";
    return by[strspn(by, "*")] && sc_matches(by, sc_name_of(world, *(const sc_entity *)projectile));
}

static bool has_passed(const sc_world *world, const sc_projectile *projectile, sc_entity trigger) {
    for (uint32_t i = 0; i < projectile->passed.count; i++) {
        if (sc_same(sc_list_read(world, projectile->passed, sc_entity)[i], trigger)) return true;
    }
    return false;
}

static void set_off_triggers(sc_world *world, sc_entity entity, sc_projectile *projectile, sc_vec3 start) {
    sc_shape way = sc_capsule_shape(start, sc_pose_of(world, entity).position, projectile->radius);
    sc_query_filter filter = {.roles = SC_ROLE_TRIGGER, .accept = asks_for, .context = &entity};
    sc_touches triggers;
    sc_find_touches(&triggers, world, &way, &filter);
    SC_ITEMS(trigger, triggers) {
        if (has_passed(world, projectile, trigger->entity)) continue;
        *sc_list_push(world, &projectile->passed, sc_entity) = trigger->entity;
        sc_send(world, sc_enter, trigger->entity, entity);
        sc_send(world, sc_leave, trigger->entity, entity);
    }
    sc_release_touches(&triggers);
}

static void fly(sc_world *world, sc_entity entity, sc_projectile *projectile) {
    // Taking the mean of the velocities before and after keeps the projectile on the true parabola.
    sc_vec3 gain = sc_v3(0, 0, -projectile->gravity * sc_gravity(world) * SC_TICK);
    sc_vec3 move = sc_scaled(sc_along(projectile->velocity, gain, 0.5f), SC_TICK);
    projectile->velocity = sc_plus(projectile->velocity, gain);
    float length = sc_min(sc_length(move), projectile->range);
    if (length <= 0 && projectile->range > 0) return;

    sc_vec3 start = sc_pose_of(world, entity).position, direction = sc_normalized(move);
    sc_shape ball = sc_sphere_shape(start, projectile->radius);
    sc_blow blow = blow_of(world, entity, projectile);
    sc_query_filter filter = sc_filter_for(&blow);
    filter.ignore = projectile->owner;
    sc_query_hit hit;
    bool lands = length > 0 && sc_sweep(world, &ball, direction, length, &filter, &hit);

    if (lands) length = sc_max(hit.distance - SURFACE_GAP, 0);
    sc_set_pose(world, entity, (sc_pose){sc_along(start, direction, length), sc_front_toward(direction)});
    set_off_triggers(world, entity, projectile, start);
    projectile->range -= length;
    if (!lands && projectile->range > 0) return;

    if (lands) {
        sc_land_blow(world, &blow, &hit, direction);
        sc_send(world, sc_hit, entity, sc_victim_of(world, hit.entity), hit.point, sc_negated(hit.normal),
                sc_length(projectile->velocity));
    }
    sc_place_children(world, entity);
    sc_detonate(world, entity, blow.attacker);
    sc_destroy(world, entity);
}

void sc_run_projectiles(sc_world *world) {
    SC_EACH(world, entity, &sc_projectile_type) fly(world, entity, sc_get(world, entity, sc_projectile));
}
