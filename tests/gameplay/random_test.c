// Levels whose parts are thrown together and wired at random must run, and a save must carry them on.
#include "arena.h"

#include "base/bytes.h"

#include <scoria/world/save.h>

enum { THINGS = 14, TICKS = 90 };

static const char *const forms[] = {"",
                                    "trigger",
                                    "body",
                                    "body",
                                    "character",
                                    "character",
                                    "mover.offset = 0, 0, 2",
                                    "pickup",
                                    "exit",
                                    "checkpoint",
                                    "projectile.velocity = 0, 5, 0"};
static const char *const parts[] = {
    "health.max = 5",
    "health.max = 5",
    "counter",
    "timer.seconds = 0.1 | timer.loop",
    "explosive",
    "hazard.damage = 1 | hazard.rate = 9",
    "usable",
    "item",
    "socket",
    "weapon.target = T* | weapon.kind = projectile | weapon.projectile = T1",
    "weapon.target = *",
    "spawner.prefab = T2 | spawner.limit = 2",
    "waves.spawners = T* | waves.interval = 0.5 | waves.count = 2",
    "prefab",
    "encounter.foes = T*",
    "phase.after = 0.1",
    "lifetime.seconds = 1",
    "animator",
    "team.name = red",
    "enabled = false",
    "bone.name = Hand",
};
static const char *const events[] = {"timeout", "timeout", "enter", "leave", "death", "damage", "destroyed",
                                     "reach",   "use",     "take",  "emit",  "hit",   "begin",  "fire"};
static const char *const targets[] = {"self", "parent", "children", "other", "T*", "T3", "T4", "Player"};

#define PICK(random, list) (list)[sc_random_below(random, SC_COUNT(list))]

static void write_clause(sc_bytes *text, sc_random *random) {
    uint32_t count = 0;
    while (sc_gameplay_part.actions[count].name) count++;
    const sc_action *action = &sc_gameplay_part.actions[sc_random_below(random, count)];
    sc_bytes_print(text, "%s: %s ", PICK(random, targets), action->name);
    if (action->takes != SC_TAKES_NOTHING)
        sc_bytes_print(text, "%s", action->takes == SC_TAKES_NUMBER ? "3" : PICK(random, targets));
    sc_bytes_print(text, sc_random_chance(random, 0.3f) ? " after 0.2; " : "; ");
}

static const char *write_properties(sc_arena *memory, sc_random *random) {
    sc_bytes text = {0};
    sc_bytes_print(&text, "%s", PICK(random, forms));
    for (int i = 0; i < 3; i++) sc_bytes_print(&text, " | %s", PICK(random, parts));
    for (int i = 0; i < 3; i++) {
        sc_bytes_print(&text, " | on.%s = ", PICK(random, events));
        for (int k = 0; k < 2; k++) write_clause(&text, random);
    }
    const char *kept = sc_arena_text(memory, (const char *)text.items);
    SC_RELEASE(text);
    return kept;
}

static bool load_at_random(arena *level, uint64_t seed) {
    static const char *const names[THINGS] = {"T0", "T1", "T2", "T3", "T4", "T5", "T6",
                                              "T7", "T8", "T9", "TA", "TB", "TC", "TD"};
    sc_random random = sc_random_seeded(seed);
    sc_arena memory = {0};
    object objects[THINGS + 3] = {FLOOR, PLAYER("health | respawn.seconds = 0.1 | weapon | hands.nearest")};
    for (uint32_t i = 0; i < THINGS; i++) {
        object *thing = &objects[2 + i];
        *thing = (object){names[i], sc_random_within(&random, (sc_bounds){{-3, -3, 0}, {3, 3, 2}}),
                          .size = {1, 1, 1}};
        thing->properties = write_properties(&memory, &random);
        if (sc_random_chance(&random, 0.3f))
            thing->parent = objects[1 + sc_random_below(&random, i + 1)].name;
    }
    sc_bytes scene = {0};
    sc_bytes_print(&scene, "on.begin = ");
    for (int i = 0; i < 3; i++) write_clause(&scene, &random);
    *level = (arena){.scene = (const char *)scene.items};
    bool loaded = try_to_load(level, objects);
    SC_RELEASE(scene);
    sc_arena_release(&memory);
    if (loaded) sc_mark_start(level->world);
    return loaded;
}

static void play_until(arena *level, uint32_t last) {
    while (sc_now(level->world) < last) {
        uint32_t now = sc_now(level->world);
        walk(level, (float)now * 9);
        sc_set_control(level->world, 1, "use", now % 7 == 0);
        sc_set_control(level->world, 1, "drop", now % 31 == 0);
        sc_set_control(level->world, 1, "fire", 1);
        sc_tick(level->world);
    }
}

TEST(any_mix_of_parts_runs_and_goes_on_from_a_save) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        arena first, second;
        if (!load_at_random(&first, seed)) fail_msg("%s", first.error.message);
        play_until(&first, 1 + (uint32_t)seed % 40);
        assert_true(sc_save_write(first.world, &(sc_origin){0}, "random.save", &first.error));
        play_until(&first, TICKS);

        assert_true(load_at_random(&second, seed));
        sc_save *save = sc_save_open("random.save", &second.error);
        if (!save || !sc_save_restore(save, second.world, &second.error))
            fail_msg("%s", second.error.message);
        play_until(&second, TICKS);
        if (sc_world_hash(first.world) != sc_world_hash(second.world))
            fail_msg("seed %d goes on otherwise", (int)seed);
        sc_save_close(save);
        unload(&first);
        unload(&second);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_mix_of_parts_runs_and_goes_on_from_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
