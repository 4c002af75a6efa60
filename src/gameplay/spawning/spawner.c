// Spawners, and the waves that set them off.
#include <scoria/gameplay/spawner.h>

#include "gameplay/parts.h"

SC_TYPE(sc_spawner, "Makes a copy of a prefab on `spawn`, or when waves choose it", //
        SC_PROP(prefab, "What it copies"), SC_PROP(force, "Launch speed along its own Z, in m/s"),
        SC_PROP(cone, "Degrees by which the direction may stray", .range = {0, 180}),
        SC_PROP(spin, "The most that a copy spins, in degrees/s", .range = {0, 1e5}),
        SC_PROP(vary_speed, "The fraction by which the speed may be more or less", .range = {0, 1}),
        SC_PROP(vary_mass, "The fraction by which the mass may be more or less", .range = {0, 0.99}),
        SC_PROP(lifetime, "Seconds until a copy is destroyed; 0 is never", .range = {0, SC_MOST_SECONDS}),
        SC_PROP(limit, "How many copies may live at once; 0 is any number", .range = {0, INT32_MAX}),
        SC_PROP(pass_scale, "Copies are scaled by the spawner's scale", .initial = {true}),
        SC_FIELD_LIST(alive, sc_entity, "Its copies"),
        SC_FIELD(made_in, "The tick in which it was itself spawned"));
SC_TYPE(sc_emit, "A spawner has made a copy", //
        SC_FIELD(entity, "The spawner"), SC_FIELD(other, "The copy"));

SC_TYPE(sc_waves,
        "Sets off a random few of a group of spawners at a time. Takes `start`, `stop` and `reset`", //
        SC_PROP(spawners, "A pattern for their names; if empty, all below this object"),
        SC_PROP(interval, "Seconds from one wave to the next", .initial = {2}, .range = {0, SC_MOST_SECONDS}),
        SC_PROP(least, "The fewest spawners in a wave", .initial = {1}, .range = {0, 1e6}),
        SC_PROP(most, "The most; 0 is all of them", .range = {0, 1e6}),
        SC_PROP(count, "How many waves; 0 is endless", .range = {0, INT32_MAX}),
        SC_PROP(running, "If not, it waits for `start`", .initial = {true}), SC_FIELD(fired, "Waves so far"),
        SC_FIELD(elapsed, "Ticks since the last"));
SC_TYPE(sc_wave, "A wave has been set off", //
        SC_FIELD(entity, "The waves"), SC_FIELD(number, "Which, from 1"));

// ---- Spawners

static uint32_t count_alive(sc_world *world, sc_spawner *spawner) {
    sc_entity *copies = sc_list_get(world, spawner->alive, sc_entity);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < spawner->alive.count; i++) {
        const sc_health *health = sc_read(world, copies[i], sc_health);
        if (sc_exists(world, copies[i]) && !(health && health->dead)) copies[kept++] = copies[i];
    }
    spawner->alive.count = kept;
    return kept;
}

static float varied(sc_random *random, float value, float fraction) {
    return value * (1 + sc_random_range(random, -fraction, fraction));
}

// A prefab made from a collection has its body or character somewhere below its root.
static void launch(sc_world *world, sc_entity copy, sc_entity owner, const sc_spawner *spawner,
                   sc_vec3 axis) {
    sc_random *random = sc_world_random(world);
    sc_vec3 direction = sc_random_in_cone(random, axis, spawner->cone);
    sc_vec3 velocity = sc_scaled(direction, varied(random, spawner->force, spawner->vary_speed));
    sc_entity instigator = sc_instigator_of(world, owner);
    sc_set_instigator(world, copy, instigator);
    SC_FAMILY(world, member, copy) {
        sc_projectile *projectile = sc_get(world, member, sc_projectile);
        sc_body *body = sc_get(world, member, sc_body);
        if (projectile) {
            projectile->velocity = velocity;
            projectile->owner = owner;
            sc_set_instigator(world, member, instigator);
        } else if (body) {
            sc_vec3 spin_axis = sc_random_direction(random);
            body->spin = sc_along(body->spin, spin_axis, sc_random_range(random, 0, spawner->spin));
            body->velocity = sc_plus(body->velocity, velocity);
            float heaviness = varied(random, 1, spawner->vary_mass);
            body->mass *= heaviness;
            body->density *= heaviness;
        } else if (sc_has(world, member, sc_character)) {
            sc_knock(world, member, velocity, sc_splat(0));
        }
    }
}

// Spawners inside a copy wait for the next tick, or one that copies itself could fill this one for ever.
static void hold_back_spawners(sc_world *world, sc_entity copy) {
    SC_FAMILY(world, member, copy) {
        sc_spawner *spawner = sc_get(world, member, sc_spawner);
        if (!spawner) continue;
        spawner->made_in = sc_now(world);
        spawner->alive.count = 0;
    }
}

sc_entity sc_spawner_emit(sc_world *world, sc_entity spawner) {
    sc_spawner *settings = sc_get(world, spawner, sc_spawner);
    if (!settings || !sc_is_enabled(world, spawner) || !sc_exists(world, settings->prefab))
        return SC_NO_ENTITY;
    if (settings->made_in && settings->made_in == sc_now(world)) return SC_NO_ENTITY;
    uint32_t alive = count_alive(world, settings);
    if (settings->limit > 0 && alive >= (uint32_t)settings->limit) return SC_NO_ENTITY;

    sc_pose pose = sc_pose_of(world, spawner);
    sc_vec3 axis = sc_rotate(pose.rotation, SC_UP);
    if (sc_has(world, settings->prefab, sc_character)) pose.rotation = sc_facing(sc_yaw_faced(pose.rotation));
    sc_entity copy = sc_instantiate(world, settings->prefab, pose);

    const sc_transform *transform = sc_read(world, spawner, sc_transform);
    if (settings->pass_scale && transform) sc_scale_family(world, copy, sc_vec3_abs(transform->scale));
    hold_back_spawners(world, copy);
    launch(world, copy, spawner, settings, axis);
    if (settings->lifetime > 0) sc_add(world, copy, sc_lifetime)->seconds = settings->lifetime;

    *sc_list_push(world, &settings->alive, sc_entity) = copy;
    sc_send(world, sc_emit, spawner, copy);
    return copy;
}

// ---- Waves

static bool is_in_group(const sc_world *world, sc_entity spawner, sc_entity group, const sc_waves *waves) {
    if (!waves->spawners.hash) return sc_is_within(world, spawner, group);
    return sc_matches(sc_text(world, waves->spawners), sc_name_of(world, spawner));
}

// A prefab that holds its own spawners multiplies with each wave. These limits for one tick detect that.
enum { MOST_WAVES_AT_ONCE = 2000, MOST_OBJECTS_AT_ONCE = 100000 };

// Chooses by selection sampling (Knuth's Algorithm S), which makes every set of that size equally likely.
static void fire_wave(sc_world *world, sc_entity group, const sc_waves *waves, uint32_t *objects_made) {
    uint32_t left = 0;
    SC_EACH(world, spawner, &sc_spawner_type) left += is_in_group(world, spawner, group, waves);

    uint32_t most = waves->most > 0 ? SC_MIN((uint32_t)SC_MAX(waves->most, waves->least), left) : left;
    uint32_t least = SC_MIN((uint32_t)SC_MAX(waves->least, 0), most);
    uint32_t wanted = least + sc_random_below(sc_world_random(world), most - least + 1);

    SC_EACH(world, spawner, &sc_spawner_type) {
        if (wanted == 0 || *objects_made > MOST_OBJECTS_AT_ONCE) return;
        if (!is_in_group(world, spawner, group, waves)) continue;
        if (sc_random_below(sc_world_random(world), left--) >= wanted) continue;
        SC_FAMILY(world, member, sc_spawner_emit(world, spawner)) ++*objects_made;
        wanted--;
    }
}

static bool any_copy_lives(sc_world *world, sc_entity group, const sc_waves *waves) {
    SC_EACH(world, spawner, &sc_spawner_type) {
        if (is_in_group(world, spawner, group, waves) &&
            count_alive(world, sc_get(world, spawner, sc_spawner)))
            return true;
    }
    return false;
}

void sc_run_waves(sc_world *world) {
    SC_EACH(world, group, &sc_waves_type) {
        if (!sc_read(world, group, sc_waves)->running) continue;
        sc_waves *waves = sc_get(world, group, sc_waves);
        if (waves->count > 0 && waves->fired >= waves->count) {
            waves->running = any_copy_lives(world, group, waves);
            if (!waves->running) sc_send(world, sc_clear, group);
        } else if (++waves->elapsed >= sc_ticks_in(waves->interval)) {
            waves->elapsed = 0;
            sc_send(world, sc_wave, group, ++waves->fired);
        }
    }
}

static void stop_all_waves(sc_world *world, sc_entity last) {
    sc_warn_about(
        world, last, "property", NULL,
        "waves: over %d waves or %d objects came in one tick, so all waves are stopped; does a prefab "
        "hold a spawner of itself?",
        MOST_WAVES_AT_ONCE, MOST_OBJECTS_AT_ONCE);
    SC_EACH(world, group, &sc_waves_type) sc_get(world, group, sc_waves)->running = false;
}

// Firing is a separate system from the timing, so that waves inside the copies wait for the next tick.
void sc_fire_waves(sc_world *world) {
    uint32_t waves_fired = 0, objects_made = 0;
    SC_EVENTS(world, wave, sc_wave) {
        const sc_waves *waves = sc_read(world, wave->entity, sc_waves);
        if (waves) fire_wave(world, wave->entity, waves, &objects_made);
        if (++waves_fired <= MOST_WAVES_AT_ONCE && objects_made <= MOST_OBJECTS_AT_ONCE) continue;
        stop_all_waves(world, wave->entity);
        return;
    }
}
