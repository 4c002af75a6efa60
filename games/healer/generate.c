// Makes the places: a run of rooms from a seed, and an arena from a picture of one quarter of it.
#include "healer.h"

#include <stdio.h>

#define TILE 1.6f // metres for each pixel of an arena

enum { MOST_CHOICES = 16 };

struct lot {
    sc_name among;
};
SC_TYPE(lot, "A place for one prefab, drawn by lot", SC_PROP(among, "A pattern for the prefabs' names"));
SC_TYPE(chapter, "What to make of this level. It goes on the scene", //
        SC_PROP(name, "As the player is told it"),
        SC_PROP(rooms, "How many lie between the Entrance and the Sanctum", .range = {0, 50}),
        SC_PROP(arena, "The arena to build, if any"));
SC_TYPE(new_run, "A choice from a menu", //
        SC_FIELD(seed, "The same one gives the same rooms"),
        SC_FIELD(skips_garden, "It starts in the forge"));

static uint32_t find_prefabs(const sc_world *world, const char *pattern, sc_entity found[MOST_CHOICES]) {
    uint32_t count = 0;
    SC_EACH_EVEN_DISABLED(world, prefab, &sc_prefab_type) {
        if (count < MOST_CHOICES && sc_matches(pattern, sc_name_of(world, prefab))) found[count++] = prefab;
    }
    return count;
}

static void draw_lots(sc_world *world) {
    SC_EACH(world, lot, &lot_type) {
        sc_entity choices[MOST_CHOICES];
        uint32_t count = find_prefabs(world, sc_text(world, sc_read(world, lot, lot)->among), choices);
        if (count == 0) continue;
        sc_instantiate(world, choices[sc_random_below(sc_world_random(world), count)],
                       sc_pose_of(world, lot));
    }
}

// ---- Rooms

static void place_rooms(sc_world *world, uint32_t count) {
    sc_random seeded = sc_random_seeded((uint64_t)sc_to_int(sc_progress_of(world, "seed")));
    *sc_world_random(world) = sc_random_keyed(seeded, count); // so that the two worlds differ
    sc_entity rooms[MOST_CHOICES];
    const sc_rooms_desc run = {
        .start = sc_find(world, "Entrance"),
        .rooms = rooms,
        .room_count = find_prefabs(world, "Room*", rooms),
        .count = count,
        .last = sc_find(world, "Sanctum"),
        .plug = sc_find(world, "Plug"),
        .seed = sc_random_bits(sc_world_random(world)),
    };
    sc_error error;
    if (!sc_place_rooms(world, &run, &error))
        sc_warn(sc_world_warnings(world), "rooms", "", "%s", error.message);
    draw_lots(world);
    sc_open_mover(world, sc_find(world, "Gate"));
}

// The seed is kept in the progress, which a new level has by the time that it begins.
static void run_rooms(sc_world *world) {
    const struct chapter *chapter = sc_read(world, SC_WORLD_ENTITY, chapter);
    SC_EVENTS(world, begin, sc_begin) {
        if (sc_same(begin->entity, SC_WORLD_ENTITY) && chapter && chapter->rooms)
            place_rooms(world, chapter->rooms);
    }
}

static void start_new_run(sc_world *world) {
    if (sc_state_of(world) == SC_STATE_PLAYING) return;
    SC_EVENTS(world, run, new_run) {
        sc_set_progress(world, "seed", (float)run->seed);
        sc_change_level(
            world,
            &(sc_level_change){.level = run->skips_garden && has_dash(world) ? "forge.glb" : "garden.glb"});
    }
}

// ---- Arenas

static void make_arena(sc_library *library, const char *name, const char *picture, const uint32_t floors[3]) {
    sc_asset paints[3];
    for (int i = 0; i < 3; i++) {
        char paint_name[64];
        snprintf(paint_name, sizeof paint_name, "%s floor %d", name, i);
        sc_material paint = sc_plain_material(sc_hex_color(floors[i]));
        paints[i] = sc_library_add_material(library, paint_name, &paint);
    }
    const sc_tiles_desc arena = {
        .picture = sc_library_image(library, sc_asset_named(picture)),
        .symbols = "#/.,oWB",
        .colors = (const uint32_t[]){0x000000, 0x404040, 0xFFFFFF, 0xC0C0C0, 0xFFFF00, 0x0000FF, 0xFF0000},
        .legend = SC_LEGEND({"#/.W", .bottom = -0.5f, .material = paints[0]},
                            {",", .bottom = -0.5f, .material = paints[1]},
                            {"oB", .bottom = -0.5f, .material = paints[2]},
                            {"#", "Lot", .properties = SC_PROPERTIES({"lot.among", "Rim"})},
                            {"/", "Lot", .properties = SC_PROPERTIES({"lot.among", "Slant"})},
                            {"W", "Lot", .properties = SC_PROPERTIES({"lot.among", "Wall"})},
                            {"B", "Nest",
                             .properties = SC_PROPERTIES({"spawner.prefab", "Bomb"}, {"spawner.limit", "1"},
                                                         {"timer.seconds", "12"}, {"timer.loop", "true"},
                                                         {"on.timeout", "self: spawn"})}),
        .tile_size = TILE,
        .mirror_east = SC_MIRROR_MIDDLE,
        .mirror_south = SC_MIRROR_MIDDLE,
    };
    sc_error error;
    if (arena.picture && !sc_library_add_tiles(library, name, &arena, &error).name.hash)
        fprintf(stderr, "%s\n", error.message);
}

void make_arenas(sc_library *library) {
    make_arena(library, "garden_arena", "garden_arena.png", (const uint32_t[]){0x47997C, 0x3C8772, 0x7DB89C});
    make_arena(library, "forge_arena", "forge_arena.png", (const uint32_t[]){0x624B6C, 0x54405F, 0x94686A});
}

void build_arena(sc_world *world) {
    const struct chapter *chapter = sc_read(world, SC_WORLD_ENTITY, chapter);
    if (!chapter || !chapter->arena.hash) return;
    sc_error error;
    if (!sc_exists(world, sc_spawn_model(world, (sc_asset){chapter->arena}, SC_NO_POSE, &error)))
        sc_warn(sc_world_warnings(world), "arena", "", "%s", error.message);
    draw_lots(world);
    SC_EACH(world, nest, &sc_spawner_type) sc_act(world, "spawn", (sc_call){.target = nest}, 0);
}

const sc_part generate_part = {
    .name = "generate",
    .types = SC_TYPES(&chapter_type, &lot_type),
    .events = SC_TYPES(&new_run_type),
    .systems = SC_SYSTEMS({.run = start_new_run, .while_paused = true}, {.run = run_rooms}),
};
