#include "field.h"

#include "base/memory.h"

field open_field(uint64_t seed, uint32_t threads) {
    field level = {.pose = SC_NO_POSE};
    level.world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_gameplay_part),
        .seed = seed,
        .threads = threads,
    });
    if (seed == 0) return level;
    sc_random random = sc_random_seeded(seed);
    level.pose.position = sc_random_within(&random, (sc_bounds){{-50, -50, 0}, {50, 50, 20}});
    level.pose.rotation = sc_quat_about(SC_UP, sc_random_range(&random, 0, 2 * SC_PI));
    return level;
}

void close_field(field *level) { sc_world_destroy(level->world); }

sc_vec3 at(const field *level, float x, float y, float z) { return sc_to_world(level->pose, sc_v3(x, y, z)); }

sc_vec3 place_of(const field *level, sc_entity entity) {
    return sc_to_local(level->pose, sc_pose_of(level->world, entity).position);
}

sc_entity add_block(field *level, sc_vec3 low, sc_vec3 high) {
    sc_entity block = sc_spawn_at(level->world, sc_to_world(level->pose, sc_vec3_lerp(low, high, 0.5f)));
    sc_get(level->world, block, sc_transform)->rotation = level->pose.rotation;
    sc_add(level->world, block, sc_collider)->half_size = sc_bounds_half_size((sc_bounds){low, high});
    return block;
}

void add_floor(field *level, float half_x, float half_y) {
    add_block(level, sc_v3(-half_x, -half_y, -1), sc_v3(half_x, half_y, 0));
}

void add_room(field *level, float half_x, float half_y) {
    float x = half_x, y = half_y;
    add_floor(level, x + 0.5f, y + 0.5f);
    add_block(level, sc_v3(-x - 0.5f, -y, 0), sc_v3(-x, y, 4));
    add_block(level, sc_v3(x, -y, 0), sc_v3(x + 0.5f, y, 4));
    add_block(level, sc_v3(-x, -y - 0.5f, 0), sc_v3(x, -y, 4));
    add_block(level, sc_v3(-x, y, 0), sc_v3(x, y + 0.5f, 4));
}

void add_divided_room(field *level, float doorway) {
    add_room(level, 12, 20);
    add_block(level, sc_v3(-12, -0.25f, 0), sc_v3(-doorway / 2, 0.25f, 4));
    add_block(level, sc_v3(doorway / 2, -0.25f, 0), sc_v3(12, 0.25f, 4));
}

sc_entity add_marker(field *level, const char *name, float x, float y, float z) {
    sc_entity marker = sc_spawn_at(level->world, at(level, x, y, z));
    sc_set_name(level->world, marker, name);
    return marker;
}

sc_entity add_person(field *level, const char *name, float x, float y) {
    sc_entity person = add_marker(level, name, x, y, 0);
    sc_add(level->world, person, sc_character);
    return person;
}

sc_entity add_chaser(field *level, const char *pattern, float x, float y) {
    sc_entity agent = add_person(level, "Wolf", x, y);
    sc_add(level->world, agent, sc_agent)->chase = sc_intern(level->world, pattern);
    return agent;
}

void add_squad(field *level, const char *pattern, int columns, int rows, float y, sc_entity *agents) {
    for (int column = 0; column < columns; column++) {
        float x = 1.1f * ((float)column - (float)(columns - 1) / 2);
        for (int row = 0; row < rows; row++) *agents++ = add_chaser(level, pattern, x, y + 1.1f * (float)row);
    }
}

void run(field *level, float seconds) {
    for (int32_t tick = sc_round(seconds * SC_TICKS_PER_SECOND); tick > 0; tick--) sc_tick(level->world);
}

float time_to_reach(field *level, sc_entity entity, sc_vec3 place, float within, float limit) {
    for (int tick = 0; (float)tick * SC_TICK < limit; tick++) {
        if (sc_distance(sc_pose_of(level->world, entity).position, place) < within)
            return (float)tick * SC_TICK;
        sc_tick(level->world);
    }
    return SC_HUGE;
}

float closest_pair(const field *level, const sc_entity *entities, int count) {
    sc_vec3 *places = SC_NEW(sc_vec3, count);
    float least = SC_HUGE;
    for (int i = 0; i < count; i++) {
        places[i] = sc_pose_of(level->world, entities[i]).position;
        for (int j = 0; j < i; j++) least = sc_min(least, sc_distance(places[i], places[j]));
    }
    free(places);
    return least;
}

float most_motion(field *level, const sc_entity *entities, int count, float seconds) {
    sc_vec3 *starts = SC_NEW(sc_vec3, count);
    for (int i = 0; i < count; i++) starts[i] = place_of(level, entities[i]);
    float most = 0;
    for (int tick = 0; (float)tick * SC_TICK < seconds; tick++) {
        sc_tick(level->world);
        for (int i = 0; i < count; i++)
            most = sc_max(most, sc_distance(starts[i], place_of(level, entities[i])));
    }
    free(starts);
    return most;
}

sc_route route_between(field *level, sc_vec3 from, sc_vec3 to, float radius) {
    const sc_character character = {
        .radius = radius, .height = 1.8f, .step = 0.35f, .slope = 45, .layers = 1, .mask = SC_ALL_LAYERS};
    const sc_route_desc desc = {sc_to_world(level->pose, from), sc_to_world(level->pose, to), &character};
    return sc_find_route(level->world, &desc, NULL, 0);
}
