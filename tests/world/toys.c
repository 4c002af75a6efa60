#include "world/toys.h"

SC_TYPE(score, "", SC_FIELD(points, "", .initial = {7}));
SC_TYPE(spark, "", SC_FIELD(hot, "", .initial = {true}), SC_FIELD(velocity, "", .initial = {1, 2, 3}),
        SC_FIELD(age, ""));
SC_TYPE(hunter, "", SC_FIELD(prey, ""), SC_FIELD(cry, "", .initial_text = "howl"),
        SC_FIELD_LIST(caught, sc_entity, ""));
SC_TYPE(ping, "", SC_FIELD(entity, ""), SC_FIELD(other, ""), SC_FIELD(number, ""));
SC_TYPE(pong, "", SC_FIELD(number, ""));

sc_world *toy_world(const sc_system *systems, uint32_t threads) {
    return sc_world_create(&(sc_world_desc){.types = SC_TYPES(&score_type, &spark_type, &hunter_type),
                                            .events = SC_TYPES(&ping_type, &pong_type),
                                            .systems = systems,
                                            .threads = threads});
}

sc_entity toy_object(sc_world *world, const char *name, sc_vec3 position) {
    sc_entity entity = sc_spawn_at(world, position);
    *sc_add(world, entity, sc_label) = (sc_label){sc_intern(world, name), sc_intern(world, name)};
    return entity;
}

static void hunt(sc_world *world) {
    sc_random *random = sc_world_random(world);
    SC_EACH(world, entity, &hunter_type) {
        struct hunter *self = sc_get(world, entity, hunter);
        if (!sc_exists(world, self->prey) || sc_pressed(world, 1, "fire")) {
            self->prey = sc_spawn_at(world, sc_random_direction(random));
            sc_add(world, self->prey, spark)->velocity =
                sc_heading(sc_radians(sc_command_of(world, 1).yaw), 0);
            if (sc_random_chance(random, 0.3f)) sc_attach(world, self->prey, entity);
        }
        if (sc_random_chance(random, 0.05f))
            sc_set_enabled(world, self->prey, !sc_is_enabled(world, self->prey));
        if (!sc_random_chance(random, 0.1f)) continue;
        if (self->caught.count > 20) self->caught.count = 0;
        *sc_list_push(world, &self->caught, sc_entity) = self->prey;
        self->cry = sc_intern(world, self->caught.count % 2 ? "yip" : "yap");
        sc_send(world, ping, entity, self->prey, 1);
    }
}

static void fly(sc_world *world) {
    SC_EACH(world, entity, &spark_type, &sc_transform_type) {
        struct spark *self = sc_get(world, entity, spark);
        sc_transform *transform = sc_get(world, entity, sc_transform);
        transform->position = sc_along(transform->position, self->velocity, SC_TICK);
        if (++self->age == 100) sc_destroy(world, entity);
    }
}

static void tally(sc_world *world) {
    SC_EVENTS(world, event, ping) sc_destroy(world, event->other);
    SC_EVENTS(world, event, pong) sc_singleton(world, score)->points += event->number;
}

static void drift(sc_world *world) {
    SC_EACH(world, entity, &hunter_type) sc_get(world, entity, sc_transform)->position.x += SC_TICK;
}

static void drift_sideways_later(sc_world *world) {
    drift(world);
    if (sc_now(world) == 700) sc_get(world, sc_find(world, "Wolf"), sc_transform)->position.y += 1;
}

sc_world *toy_game(bool altered) {
    sc_world *world = toy_world(SC_SYSTEMS({.run = tally, .interval = 7}, {.run = hunt}, {.run = fly},
                                           {.run = altered ? drift_sideways_later : drift}),
                                1);
    sc_add(world, toy_object(world, "Wolf", sc_v3(0, 0, 0)), hunter);
    sc_add(world, toy_object(world, "Fox", sc_v3(5, 0, 0)), hunter);
    sc_mark_start(world);
    return world;
}

void toy_input(sc_world *world) {
    uint32_t tick = sc_now(world) + 1;
    if (tick % 11 == 0) sc_set_command(world, 1, (sc_command){.yaw = (float)tick});
    if (tick % 13 == 0) sc_send(world, pong, (int32_t)tick);
    sc_set_control(world, 1, "fire", tick % 9 < 2 ? 1 : 0);
}
