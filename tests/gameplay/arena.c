#include "arena.h"

static char *without_spaces(char *text) {
    text += strspn(text, " ");
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' '; length--)
        text[length - 1] = '\0';
    return text;
}

static const sc_property *read_properties(sc_arena *memory, const char *written) {
    if (!written) return NULL;
    sc_property *properties = SC_ARENA_NEW(memory, sc_property, strlen(written) + 1), *next = properties;
    for (char *key = strtok(sc_arena_text(memory, written), "|"); key; key = strtok(NULL, "|")) {
        char *value = strchr(key, '=');
        if (value) *value++ = '\0';
        key = without_spaces(key);
        if (*key) *next++ = (sc_property){key, value ? without_spaces(value) : "true"};
    }
    return properties;
}

static sc_asset add_model(arena *level, const object *objects) {
    uint32_t count = 0;
    while (objects[count].name) count++;

    sc_arena memory = {0};
    sc_node *nodes = SC_ARENA_NEW(&memory, sc_node, count);
    for (uint32_t i = 0; i < count; i++) {
        nodes[i] = (sc_node){.name = objects[i].name,
                             .position = objects[i].position,
                             .scale = objects[i].size,
                             .properties = read_properties(&memory, objects[i].properties)};
        if (objects[i].size.x != 0) nodes[i].mesh = sc_asset_named(SC_BOX_MESH);
        for (uint32_t k = 0; objects[i].parent && k < i; k++) {
            if (!strcmp(objects[k].name, objects[i].parent)) nodes[i].parent = &nodes[k];
        }
    }
    sc_model model = {
        .nodes = nodes, .node_count = count, .properties = read_properties(&memory, level->scene)};
    sc_asset asset = sc_library_add_model(level->library, "arena.glb", &model);
    sc_arena_release(&memory);
    return asset;
}

bool try_to_load(arena *level, const object *objects) {
    if (!level->library) level->library = sc_library_create();
    sc_level_desc desc = {.model = add_model(level, objects)};
    level->world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_gameplay_part, level->game),
        .library = level->library,
        .seed = level->seed,
    });
    if (!sc_load_level(level->world, &desc, &level->error)) return false;
    look(level, 0, 0);
    return true;
}

void load(arena *level, const object *objects) {
    if (!try_to_load(level, objects)) fail_msg("%s", level->error.message);
}

void unload(arena *level) {
    sc_world_destroy(level->world);
    sc_library_destroy(level->library);
    SC_RELEASE(level->log);
    *level = (arena){0};
}

static void note(void *context, const sc_any_event *event) {
    arena *level = context;
    SC_PUSH(level->log,
            (logged){sc_now(level->world), sc_type_name(event->type), sc_name_of(level->world, event->entity),
                     sc_name_of(level->world, event->other)});
}

void run(arena *level, int ticks) {
    for (int i = 0; i < ticks; i++) {
        sc_tick(level->world);
        sc_visit_events(level->world, note, level);
    }
}

void look(arena *level, float yaw, float pitch) {
    sc_set_command(level->world, 1, (sc_command){.yaw = yaw, .pitch = pitch});
}
void walk(arena *level, float yaw) {
    sc_set_command(level->world, 1, (sc_command){.move = {0, 1}, .yaw = yaw});
}

void press(arena *level, const char *button) {
    sc_set_control(level->world, 1, button, 1);
    run(level, 1);
    sc_set_control(level->world, 1, button, 0);
    run(level, 1);
}

static bool fits(const logged *entry, const char *event, const char *pattern) {
    return !strcmp(entry->type, event) && sc_matches(pattern, entry->entity);
}

uint32_t times_sent(const arena *level, const char *event, const char *pattern) {
    uint32_t count = 0;
    SC_ITEMS(entry, level->log) count += fits(entry, event, pattern);
    return count;
}

uint32_t tick_sent(const arena *level, const char *event, const char *pattern, uint32_t nth) {
    SC_ITEMS(entry, level->log) {
        if (fits(entry, event, pattern) && --nth == 0) return entry->tick;
    }
    return 0;
}

sc_entity named(const arena *level, const char *name) {
    if (is_gone(level, name)) fail_msg("there is no %s", name);
    return sc_find(level->world, name);
}

bool is_gone(const arena *level, const char *name) { return !sc_find(level->world, name).generation; }
sc_vec3 position_of(const arena *level, const char *name) {
    return sc_pose_of(level->world, named(level, name)).position;
}
float health_of(const arena *level, const char *name) {
    return sc_read(level->world, named(level, name), sc_health)->current;
}
float count_of(const arena *level, const char *name) {
    return sc_read(level->world, named(level, name), sc_counter)->count;
}

const char *only_warning(const arena *level, const char *about) {
    const sc_warnings *warnings = sc_world_warnings(level->world);
    if (warnings->count > 1)
        fail_msg("%s; and also %s", warnings->items[0].message, warnings->items[1].message);
    assert_int_equal(warnings->count, 1);
    assert_string_equal(warnings->items[0].object, about);
    assert_contains(warnings->items[0].message, about);
    return warnings->items[0].message;
}

void assert_no_warnings(const arena *level) {
    SC_ITEMS(warning, *sc_world_warnings(level->world)) fail_msg("%s", warning->message);
}
