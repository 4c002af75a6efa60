// scoria/level.h
#include "checks.h"

static bool refuse_traps(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        if (same_text(sc_name_of(world, entities[i]), "Trap")) return sc_fail(error, "no traps");
    }
    return true;
}
static const sc_part strict_part = {.name = "strict", .prepare = refuse_traps};

static void what_is_seen(sc_world *world) {
    sc_entity crate = sc_find(world, "Crate");
    const sc_appearance *look = sc_read(world, crate, sc_appearance);
    CHECK(sc_name_is(look->mesh.name, SC_BOX_MESH) && !look->material.name.hash &&
          at(look->offset, 0, 0, 0) && !look->hidden);
    CHECK(at(sc_family_bounds(world, crate).max, 3.5f, 0.5f, 0.5f) && !sc_is_visible(world, crate));
    sc_get(world, crate, sc_visible)->shown = true;
    CHECK(sc_is_visible(world, crate));

    const sc_light *light = sc_read(world, sc_find(world, "Lamp"), sc_light);
    CHECK(light->kind == SC_LAMP_SPOT && light->color.g == 1 && light->intensity == 900 && light->range == 8);
    CHECK(light->falloff == 2 && light->inner_angle == 10 && light->outer_angle == 20 && light->shadow);

    const sc_level *level = sc_read(world, SC_WORLD_ENTITY, sc_level);
    CHECK(level->gravity == 3 && level->fog == 0 && level->ambient.r == 0.5f && level->fog_color.a == 0);
    CHECK(sc_name_is(level->music.name, "tune.ogg") && sc_name_is(level->model.name, "hall"));
    CHECK(at(level->lowest, 2.5f, -0.5f, -0.5f) && at(level->highest, 3.5f, 0.5f, 0.5f));
}

static void what_is_said(sc_world *world) {
    const sc_player *player = sc_read(world, sc_find_player(world, 1), sc_player);
    const sc_faces ways[] = {SC_FACES_AUTO, SC_FACES_VIEW, SC_FACES_MOTION};
    CHECK(player->index == 1 && at(player->spawn, 0, 7, 0) && near(sc_abs(player->spawn_rotation.w), 1));
    CHECK(player->faces == ways[2] && player->turn == 90 && player->lift == 0);
    CHECK(sc_read(world, sc_find(world, "Back"), sc_spawn_point)->index == 1);
    CHECK(!sc_exists(world, sc_find_player(world, 2)));

    sc_entity rail = sc_find(world, "Rail");
    const sc_curve *curve = sc_read(world, rail, sc_curve);
    CHECK(curve->points.count == 3 && !curve->closed && near(sc_curve_length(world, rail), 7));
    CHECK(at(sc_curve_point(world, rail, 5), 3, 2, 0) && at(sc_curve_point(world, rail, 50), 3, 4, 0));

    const sc_on_text *wire = sc_list_read(world, sc_read(world, rail, sc_on)->texts, sc_on_text);
    CHECK(sc_name_is(wire->event, "destroyed") && sc_name_is(wire->text, "Crate: destroy"));
    double number;
    CHECK(sc_parse_number(" -1e3 ", &number) && number == -1000 && !sc_parse_number("many", &number));
}

static void spawned_models(sc_world *world, sc_asset hut, sc_asset trap) {
    sc_error error;
    sc_entity first = sc_spawn_model(world, hut, SC_NO_POSE, &error);
    sc_entity second = sc_spawn_model(world, hut, (sc_pose){{20, 0, 0}, SC_NO_ROTATION}, &error);
    CHECK(sc_has(world, first, sc_instance) && !sc_has(world, first, sc_wrapper));

    sc_finder *finder = sc_finder_create(world);
    CHECK(sc_finder_find(finder, SC_NO_ENTITY, "Do*").count == 2 &&
          same_text(sc_finder_guess(finder, "Dor"), "Door"));
    sc_found found = sc_finder_find(finder, sc_first_child(world, second), "Door");
    const sc_source *source = sc_read(world, found.items[0], sc_source);
    CHECK(found.count == 1 && at(position_of(world, found.items[0]), 21, 0, 0));
    CHECK(sc_same_name(source->model.name, hut.name) && source->node == 1 && sc_same(source->root, second));
    sc_finder_destroy(finder);

    CHECK(!sc_exists(world, sc_spawn_model(world, trap, SC_NO_POSE, &error)) &&
          strstr(error.message, "no traps"));
}

static void loading(void) {
    sc_library *library = sc_library_create();
    const sc_lamp spot = {SC_LAMP_SPOT, SC_WHITE, 900, .range = 8, .inner_angle = 10, .outer_angle = 20};
    const sc_node hall[] = {
        {.name = "Crate", BOX, .position = {3, 0, 0}, WITH({"visible", "false"})},
        {.name = "Lamp", .lamp = &spot, WITH({"light.shadow", "true"})},
        {.name = "Hero", WITH({"player.faces", "motion"}, {"player.turn", "90"})},
        {.name = "Back", .position = {0, 7, 0}, WITH({"player", "true"})},
        {.name = "Rail",
         WITH({"curve.points", "0, 0, 0, 3, 0, 0, 3, 4, 0"}, {"on.destroyed", "Crate: destroy"})},
    };
    const sc_node hut[] = {{.name = "Bell"}, {.name = "Door", .position = {1, 0, 0}}},
                  trap = {.name = "Trap"};
    const sc_level_desc desc = {
        .model = sc_library_add_model(
            library, "hall",
            &(sc_model){hall, SC_COUNT(hall),
                        WITH({"level.gravity", "3"}, {"level.ambient", "0.5"}, {"level.music", "tune.ogg"})}),
        .spawn = NULL,
        .spawn_name = "Back",
    };
    sc_asset hut_model = sc_library_add_model(library, "hut", &(sc_model){.nodes = hut, .node_count = 2});
    sc_asset trap_model = sc_library_add_model(library, "trap", &(sc_model){.nodes = &trap, .node_count = 1});

    sc_world *world = sc_world_create(
        &(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &strict_part), .library = library});
    sc_error error;
    CHECK(sc_load_level(world, &desc, &error));
    what_is_seen(world);
    what_is_said(world);
    spawned_models(world, hut_model, trap_model);
    close_level(world);
}

// Each form of grid says the same: a post, then floor.
static void check_tiles(sc_tiles_desc desc, sc_mirror mirror, float far_post) {
    const sc_tile post = {.symbols = "P",
                          .name = "Post",
                          .bottom = 0,
                          .top = 3,
                          .material = {{0}},
                          .width = 0.5f,
                          .model = {{0}},
                          .properties = SC_PROPERTIES({"health.max", "5"}),
                          .turn = 90,
                          .offset = {0, 0.25f}};
    desc.legend = SC_LEGEND({"P.", .bottom = -1, .top = 0}, post);
    desc.tile_size = 2;
    desc.mirror_east = mirror;
    desc.mirror_south = SC_MIRROR_NONE;
    desc.properties = SC_PROPERTIES({"level.gravity", "4"});

    sc_library *library = sc_library_create();
    sc_error error;
    sc_world *world = open_model(library, sc_library_add_tiles(library, "cellar", &desc, &error));
    CHECK(at(position_of(world, sc_find(world, "Post")), 1, 1.25f, 1.5f) && sc_gravity(world) == 4);
    CHECK(near(position_of(world, sc_find(world, "Post.001")).x, far_post));
    close_level(world);
}

static void tiles(void) {
    const sc_image picture = {
        .width = 2, .height = 1, .pixels = (const uint8_t[]){255, 0, 0, 255, 0, 0, 255, 255}};
    check_tiles((sc_tiles_desc){.text = "P.\n"}, SC_MIRROR_EDGE, 7);
    check_tiles((sc_tiles_desc){.array = (const uint8_t[]){1, 0}, .width = 2, .height = 1, .symbols = ".P"},
                SC_MIRROR_MIDDLE, 5);
    check_tiles((sc_tiles_desc){.picture = &picture,
                                .symbols = "P.",
                                .colors = (const uint32_t[]){0xFF0000, 0x0000FF}},
                SC_MIRROR_EDGE, 7);
    CHECK(SC_WIDEST_GRID >= 512);
}

static sc_entity add_room(sc_world *world, int doorways) {
    sc_entity room = sc_spawn_at(world, sc_v3(0, 0, 50));
    sc_get(world, room, sc_transform)->scale = sc_v3(4, 4, 1);
    sc_add(world, room, sc_appearance)->mesh = sc_asset_named(SC_BOX_MESH);
    for (int i = 0; i < doorways; i++) {
        sc_entity door = sc_spawn(world);
        sc_teleport(world, door, (sc_pose){{0, i ? -2 : 2, 50}, sc_facing(i ? SC_PI : 0)});
        sc_add(world, door, sc_doorway)->kind = sc_intern(world, "arch");
        sc_attach(world, door, room);
    }
    return room;
}

static void rooms(void) {
    sc_world *world = LEVEL({.name = "Rubble", WITH({"prefab", "true"}, {"counter", "true"})});
    sc_entity start = add_room(world, 2), hall = add_room(world, 2), lair = add_room(world, 1);
    sc_make_prefab(world, hall);
    sc_make_prefab(world, lair);
    const sc_rooms_desc desc = {.start = start,
                                .rooms = &hall,
                                .room_count = 1,
                                .count = 3,
                                .seed = 7,
                                .last = lair,
                                .plug = sc_find(world, "Rubble"),
                                .branching = 0,
                                .overlap = 0.1f};
    sc_error error;
    CHECK(sc_place_rooms(world, &desc, &error));
    uint32_t joined = 0;
    SC_EACH(world, door, &sc_doorway_type)
        joined += sc_exists(world, sc_read(world, door, sc_doorway)->joined);
    CHECK(joined == 8 && sc_count(world, &sc_counter_type) == 1); // five rooms in a row, and one end plugged
    close_level(world);
}

void use_level(void) {
    loading();
    tiles();
    rooms();
}
