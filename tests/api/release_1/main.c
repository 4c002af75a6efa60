// Uses all of the first release's API, and checks what it promises. Every later release must compile and run
// this folder unchanged, so it asks only for what is documented: no hashes, and no exact physics.
#include "checks.h"

enum { MOST_OBJECTS = 16, PATIENCE = 10 * SC_TICKS_PER_SECOND };

bool within(float value, float expected, float tolerance) { return sc_abs(value - expected) <= tolerance; }
bool near(float value, float expected) { return within(value, expected, 1e-3f); }
bool at(sc_vec3 value, float x, float y, float z) { return sc_distance(value, sc_v3(x, y, z)) <= 1e-3f; }
bool about(sc_vec3 value, float x, float y, float z) { return sc_distance(value, sc_v3(x, y, z)) <= 0.1f; }
bool same_text(const char *a, const char *b) { return strcmp(a, b) == 0; }

sc_world *open_model(sc_library *library, sc_asset model) {
    sc_world *world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_gameplay_part),
        .library = library,
    });
    sc_error error;
    SC_ASSERT(sc_load_level(world, &(sc_level_desc){.model = model}, &error), "%s", error.message);
    return world;
}

sc_world *open_level(const sc_node *objects) {
    sc_node nodes[MOST_OBJECTS] = {{.name = "Floor", BOX, .position = {0, 0, -0.5f}, .scale = {40, 40, 1}}};
    uint32_t count = 1;
    while (objects->name) nodes[count++] = *objects++;
    sc_library *library = sc_library_create();
    return open_model(
        library, sc_library_add_model(library, "level", &(sc_model){.nodes = nodes, .node_count = count}));
}

void close_level(sc_world *world) {
    sc_library *library = (sc_library *)sc_world_library(world);
    sc_world_destroy(world);
    sc_library_destroy(library);
}

void run(sc_world *world, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) sc_tick(world);
}

sc_vec3 position_of(const sc_world *world, sc_entity entity) { return sc_pose_of(world, entity).position; }

static void keep_first(void *context, const sc_any_event *event) {
    sc_any_event *wanted = context;
    if (event->type == wanted->type && !wanted->value) wanted->value = event->value;
}

static const void *find_event(const sc_world *world, const sc_type *type) {
    sc_any_event wanted = {.type = type};
    sc_visit_events(world, keep_first, &wanted);
    return wanted.value;
}

const void *sent_event(const sc_world *world, const sc_type *type) {
    SC_ASSERT(find_event(world, type), "no `%s` was sent by tick %u", sc_type_name(type), sc_now(world));
    return find_event(world, type);
}

const void *await_event(sc_world *world, const sc_type *type) {
    sc_tick(world);
    for (uint32_t i = 0; i < PATIENCE && !find_event(world, type); i++) sc_tick(world);
    return sent_event(world, type);
}

int run_command(const sc_game *game, char **words) {
    int count = 0;
    while (words[count]) count++;
    return sc_run(game, count, words);
}

int main(void) {
    use_base();
    use_collide();
    use_asset();
    use_world();
    use_level();
    use_physics();
    use_nav();
    use_gameplay();
    use_animation();
    use_stage();
    use_app();
    return 0;
}
