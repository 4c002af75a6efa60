#include "playground.h"

#include "asset/catalogue.h"
#include "base/text.h"

playground open_playground_with(int placement, uint32_t threads) {
    const sc_vec3 origins[PLACEMENTS] = {{0, 0, 0}, {31.7f, -12.3f, 8.9f}, {5000, -5000, 700}};
    playground ground = {
        .library = sc_library_create(),
        .frame = {origins[placement], sc_quat_about(SC_UP, 2.1f * (float)placement)},
        .rounding = placement == 2 ? 0.003f : 0.0005f,
    };
    ground.world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part), .library = ground.library, .threads = threads});
    return ground;
}

playground open_playground(int placement) { return open_playground_with(placement, 1); }

void close_playground(playground *ground) {
    sc_world_destroy(ground->world);
    sc_library_destroy(ground->library);
    ground->world = NULL;
}

static sc_entity spawn(playground *ground, sc_vec3 position) {
    sc_entity entity = sc_spawn_at(ground->world, sc_to_world(ground->frame, position));
    sc_get(ground->world, entity, sc_transform)->rotation = ground->frame.rotation;
    return entity;
}

sc_entity add_block(playground *ground, sc_vec3 low, sc_vec3 high) {
    sc_entity block = spawn(ground, sc_vec3_lerp(low, high, 0.5f));
    sc_get(ground->world, block, sc_transform)->scale = sc_minus(high, low);
    sc_add(ground->world, block, sc_collider)->mesh = sc_asset_named(SC_BOX_MESH);
    return block;
}

sc_entity add_floor(playground *ground) {
    return add_block(ground, sc_v3(-100, -100, -1), sc_v3(100, 100, 0));
}

sc_entity add_zone(playground *ground, const char *name, sc_vec3 low, sc_vec3 high) {
    sc_entity zone = add_block(ground, low, high);
    sc_add(ground->world, zone, sc_trigger);
    sc_set_name(ground->world, zone, name);
    return zone;
}

sc_entity add_triangles(playground *ground, const sc_vec3 *corners, uint32_t triangle_count) {
    uint32_t *indices = SC_NEW(uint32_t, 3 * triangle_count);
    for (uint32_t i = 0; i < 3 * triangle_count; i++) indices[i] = i;
    char *name = sc_format("mesh %u", sc_library_count(ground->library, SC_ASSET_MESH));
    sc_mesh mesh = {.positions = corners,
                    .vertex_count = 3 * triangle_count,
                    .indices = indices,
                    .triangle_count = triangle_count};
    sc_entity entity = spawn(ground, sc_splat(0));
    sc_add(ground->world, entity, sc_collider)->mesh = sc_library_add_mesh(ground->library, name, &mesh);
    free(name);
    free(indices);
    return entity;
}

sc_entity add_sheet(playground *ground, const sc_vec2 *profile) {
    SC_ARRAY(sc_vec3) corners = {0};
    for (; profile[1].x != SC_HUGE; profile++) {
        const int quad[6][2] = {{-4, 0}, {4, 0}, {4, 1}, {-4, 0}, {4, 1}, {-4, 1}};
        for (int i = 0; i < 6; i++)
            SC_PUSH(corners, sc_v3((float)quad[i][0], profile[quad[i][1]].x, profile[quad[i][1]].y));
    }
    sc_entity sheet = add_triangles(ground, corners.items, corners.count / 3);
    SC_RELEASE(corners);
    return sheet;
}

sc_entity add_walker(playground *ground, sc_vec3 feet) {
    sc_entity walker = spawn(ground, feet);
    sc_add(ground->world, walker, sc_character);
    return walker;
}

sc_character *character_of(playground *ground, sc_entity entity) {
    return sc_get(ground->world, entity, sc_character);
}

sc_vec3 place_of(const playground *ground, sc_entity entity) {
    assert_true(sc_exists(ground->world, entity));
    return sc_to_local(ground->frame, sc_pose_of(ground->world, entity).position);
}

void head_for(playground *ground, sc_entity walker, sc_vec3 velocity) {
    character_of(ground, walker)->wish = sc_rotate(ground->frame.rotation, velocity);
}

void run(playground *ground, int ticks) {
    for (int i = 0; i < ticks; i++) sc_tick(ground->world);
}

trip follow(playground *ground, sc_entity walker, int ticks) {
    trip way = {.end = place_of(ground, walker), .slowest = SC_HUGE};
    way.bounds = (sc_bounds){way.end, way.end};
    for (int i = 0; i < ticks; i++) {
        sc_tick(ground->world);
        sc_vec3 feet = place_of(ground, walker);
        float speed = sc_length(sc_flat(sc_minus(feet, way.end))) / SC_TICK;
        way.slowest = sc_min(way.slowest, speed);
        way.fastest = sc_max(way.fastest, speed);
        way.airborne += !sc_read(ground->world, walker, sc_character)->grounded;
        way.bounds = sc_bounds_with(way.bounds, feet);
        way.end = feet;
    }
    return way;
}
