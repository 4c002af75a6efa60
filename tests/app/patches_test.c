// A save that is loaded after its level was patched goes on as a straight run of the patched level does.
#include "base/file.h"
#include "base/text.h"
#include "program.h"

#define RELEASE_1_SAVE SOURCE_ROOT "/tests/app/samples/court.save" // of the old court, after SAVED ticks

enum { SAVED = 120, LAST = 300 };

SC_TAG(novelty, "A component that the patch adds");

static const sc_game old_game = {.title = "Scoria"};
static const sc_game new_game = {.title = "Scoria", .types = SC_TYPES(&novelty_type)};

#define AT(name, x, y, z, properties) \
    "{'name': '" name "', 'translation': [" #x ", " #y ", " #z "], 'extras': {" properties "}}"
#define DOOR "'collider.shape': 'box', 'mover.offset': [0, 0, 3]"
#define PLATE "'trigger': 1, 'on.occupied': 'Lock: add', 'on.empty': 'Lock: add -1'"
#define LOOP(seconds, wire) "'timer.seconds': " #seconds ", 'timer.loop': 1, 'on.timeout': '" wire "'"

// The boss dies in tick 120, by a wire, so the wiring hears of it in tick 121.
#define UNCHANGED                                                                                           \
    AT("Player", 0, 0, 0, "'player': 1, 'health.max': 100"),                                                \
        AT("Spikes", 0, 1, 0, "'trigger': 1, 'on.enter': 'other: damage 60'"), AT("Plate", 5, 0, 0, PLATE), \
        AT("Weight", 5, 1, 0, "'body': 1"),                                                                 \
        AT("Lock", 0, 9, 0, "'counter.target': 2, 'on.reach': 'Gate: open'"), AT("Gate", 10, 1, 0, DOOR),   \
        AT("Vault", 15, 1, 0, DOOR), AT("A", 20, 1, 0, DOOR), AT("B", 25, 1, 0, DOOR),                      \
        AT("Doom", 0, 9, 0, "'timer.seconds': 2, 'on.timeout': 'Boss: kill'"),                              \
        AT("Boss", 0, 1, 5, "'health.max': 10, 'on.death': 'Vault: open'"),                                 \
        AT("Opener", 0, 9, 0, "'timer.seconds': 0.1, 'on.timeout': 'Door: open'"),                          \
        AT("Tally", 0, 9, 0, "'counter.target': 99")

static void write_old_court(void) {
    write_level("court.gltf", UNCHANGED, AT("Clock", 0, 9, 0, LOOP(1.5, "A: open")),
                AT("Door", 0, 1, 10, DOOR), AT("Lift", 0, 1, 15, DOOR ", 'mover.loop': 1"),
                AT("Crate", 0, 1.5, 20, "'body': 1"),
                AT("Puck", 0, 1, 25, "'body': 1, 'body.velocity': [6, 0, 0]"),
                AT("Fan", 0, 1, 30, "'collider.shape': 'box', 'mover.spin': 90"));
}

static void write_patched_court(void) {
    write_level("court.gltf", AT("Pebble", 40, 1, 40, "'collider.shape': 'box'"), UNCHANGED,
                AT("Clock", 0, 9, 0, LOOP(1.5, "Tally: add; B: open")),
                AT("Door", 6, 1, 10, "'collider.shape': 'box', 'mover.offset': [0, 0, 4]"),
                AT("Lift", 6, 1, 15, DOOR ", 'mover.loop': 1"), AT("Crate", 6, 1, 20, "'body': 1"),
                AT("Puck", -9, 1, 25, "'body': 1"), AT("Fan", 0, 1, 30, "'collider.shape': 'box'"));
}

static outcome play(const sc_game *game, uint32_t ticks, const char *options) {
    char arguments[512];
    snprintf(arguments, sizeof arguments, "sim court.gltf --watch * --ticks %u %s", ticks, options);
    return run_well(game, arguments);
}

static double last(outcome result, const char *name, const char *path) {
    char whole[128];
    snprintf(whole, sizeof whole, "entities/%s/%s", name, path);
    return number_at(result, LAST, whole);
}

// The ticks after the save in which an entity sent an event, as text.
static const char *ticks_of(outcome result, const char *type, const char *sender) {
    static char text[256];
    size_t length = (size_t)(text[0] = 0), line_number, event_number;
    json_t *line, *event;
    json_array_foreach(result.trace, line_number, line) {
        int tick = (int)json_integer_value(json_object_get(line, "tick"));
        json_array_foreach(json_object_get(line, "events"), event_number, event) {
            const char *name = json_string_value(json_object_get(event, "entity"));
            if (tick > SAVED && name && !strcmp(name, sender) &&
                !strcmp(json_string_value(json_object_get(event, "type")), type))
                length += (size_t)snprintf(text + length, sizeof text - length, "%d ", tick);
        }
    }
    return text;
}

// What both formats must give.
static outcome load_the_court(const char *options) {
    write_patched_court();
    outcome result = play(&new_game, LAST, "");
    const double lift = last(result, "Lift", "transform/position/2");
    char vault_opens[32];
    snprintf(vault_opens, sizeof vault_opens, "%.31s", ticks_of(result, "opened", "Vault"));
    assert_string_equal(vault_opens, "181 ");

    result = play(&new_game, LAST, options);
    assert_string_equal(ticks_of(result, "enter", "Plate"), "");
    assert_near(last(result, "Lock", "counter/count"), 1, 0);
    assert_near(last(result, "Player", "health/current"), 100 - 60, 0);
    assert_string_equal(ticks_of(result, "opened", "Vault"), vault_opens);
    assert_string_equal(ticks_of(result, "death", "Boss"), "");
    assert_string_equal(ticks_of(result, "opened", "B"), "240 ");
    assert_near(last(result, "Tally", "counter/count"), 2, 0);
    assert_near(last(result, "Door", "transform/position/0"), 6, 1e-4);
    assert_near(last(result, "Door", "transform/position/2"), 1 + 4, 1e-4);
    assert_near(last(result, "Lift", "transform/position/0"), 6, 1e-4);
    assert_near(last(result, "Lift", "transform/position/2"), lift, 1e-4);
    assert_between(last(result, "Puck", "transform/position/0"), 2, 4); // where play sent it: v² / 2μg
    assert_null(value_at(result, LAST, "entities/Fan/mover"));
    return result;
}

TEST(triggers_events_wires_movers_and_bodies_go_on) {
    write_old_court();
    outcome result = play(&old_game, SAVED, "--save court.save");
    assert_string_equal(json_string_value(value_at(result, SAVED, "events/2/type")), "death");
    result = load_the_court("--load court.save");
    assert_near(last(result, "Crate", "transform/position/0"), 6, 0.01);
    assert_near(last(result, "Crate", "transform/position/2"), 1, 0.01);
}

TEST(a_save_of_release_1_gets_as_much_as_it_allows) { load_the_court("--load " RELEASE_1_SAVE); }

static outcome patch_to(const char *const *nodes, const sc_game *game) {
    play(game, SAVED, "--save court.save");
    write_nodes("court.gltf", nodes);
    return play(game, LAST, "--load court.save");
}
#define PATCH_TO(game, ...) patch_to((const char *const[]){__VA_ARGS__, NULL}, game)
#define PLAYER AT("Player", 0, 0, 0, "'player': 1")
#define TALLY AT("Tally", 0, 9, 0, "'counter.target': 99")

TEST(a_plate_whose_weight_the_patch_removes_is_left) {
    write_level("court.gltf", PLAYER, AT("Plate", 5, 0, 0, PLATE), AT("Weight", 5, 1, 0, "'body': 1"),
                AT("Lock", 0, 9, 0, "'counter.target': 2"));
    outcome result =
        PATCH_TO(&old_game, PLAYER, AT("Plate", 5, 0, 0, PLATE), AT("Lock", 0, 9, 0, "'counter.target': 2"));
    assert_string_equal(ticks_of(result, "empty", "Plate"), "121 ");
    assert_near(last(result, "Lock", "counter/count"), 0, 0);
}

TEST(the_copies_of_a_prefab_take_its_patch) {
#define NEST AT("Nest", 5, 0, 0, "'spawner.prefab': 'Bat', 'timer.seconds': 0.1, 'on.timeout': 'self: spawn'")
    write_level("court.gltf", PLAYER, TALLY, NEST,
                AT("Bat", 0, 9, 0, "'prefab': 1, 'health.max': 5, " LOOP(1, "Tally: add")));
    outcome result = PATCH_TO(&old_game, PLAYER, TALLY, NEST,
                              AT("Bat", 0, 19, 0, "'prefab': 1, 'health.max': 8, " LOOP(1, "Tally: add 10")));
    assert_near(last(result, "Bat", "health/current"), 8, 0);
    assert_near(last(result, "Bat", "transform/position/0"), 5, 0);
    assert_near(last(result, "Tally", "counter/count"), 1 + 3 * 10, 0);
}

TEST(a_rider_goes_with_a_lift_that_the_patch_moves) {
#define RIDER AT("Player", 0, 2.1, 0, "'player': 1")
    write_level("court.gltf", RIDER, AT("Lift", 0, 1, 0, DOOR ", 'mover.loop': 1, 'mover.seconds': 7"));
    outcome result =
        PATCH_TO(&old_game, RIDER, AT("Lift", 20, 1, 0, DOOR ", 'mover.loop': 1, 'mover.seconds': 7"));
    assert_near(last(result, "Player", "transform/position/0"), 20, 0.01);
    assert_near(last(result, "Player", "transform/position/2"), 2 + 3 * 5 / 7.0, 0.05);
}

static void meddle(sc_world *world) {
    if (sc_now(world) != 10) return;
    sc_teleport(world, sc_find(world, "Lift"), (sc_pose){{-7, 0, 1}, SC_NO_ROTATION});
    SC_ASSERT(sc_wire(world, sc_find(world, "Clock"), "timeout", "Tally: add 100", &(sc_error){0}),
              "no wire");
}

TEST(what_the_game_has_moved_or_wired_stays) {
    const sc_game meddler = {.systems = SC_SYSTEMS({.run = meddle})};
    write_level("court.gltf", PLAYER, TALLY, AT("Clock", 0, 9, 0, LOOP(1.5, "Tally: add")),
                AT("Lift", 5, 1, 0, DOOR ", 'mover.loop': 1"));
    outcome result = PATCH_TO(&meddler, PLAYER, TALLY, AT("Clock", 0, 9, 0, LOOP(1.5, "Tally: add 10")),
                              AT("Lift", 9, 1, 0, DOOR ", 'mover.loop': 1"));
    assert_near(last(result, "Lift", "transform/position/0"), -7, 1e-4);
    assert_near(last(result, "Tally", "counter/count"), 101 + 2 * 110, 0);
}

TEST(an_agent_goes_round_a_wall_that_the_patch_builds_across_its_route) {
#define HOUND AT("Hound", 16, 0, 0, "'agent.chase': 'Player'")
    write_level("court.gltf", PLAYER, HOUND);
    outcome result = PATCH_TO(&old_game, PLAYER, HOUND, AT("Wall", 4, 1, 0, "'collider.shape': 'box'"));
    assert_between(last(result, "Hound", "transform/position/0"), -2, 2);
}

TEST(a_sleeping_body_wakes_only_if_the_patch_takes_away_what_it_rests_on) {
#define SHELF(name, x) AT(name, x, 5, 0, "'collider.shape': 'box'")
#define CRATES AT("Kept", 10, 7, 0, "'body': 1"), AT("Dropped", 20, 7, 0, "'body': 1")
    write_level("court.gltf", PLAYER, CRATES, SHELF("Left", 10), SHELF("Right", 20));
    outcome result = PATCH_TO(&old_game, PLAYER, CRATES, SHELF("Left", 10), SHELF("Right", 30));
    assert_near(number_at(result, SAVED + 1, "entities/Kept/body/velocity/2"), 0, 0);
    assert_near(number_at(result, SAVED + 1, "entities/Dropped/body/velocity/2"), -9.81 / 60, 1e-3);
    assert_near(last(result, "Kept", "transform/position/2"), 7, 0.02);
    assert_near(last(result, "Dropped", "transform/position/2"), 1, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triggers_events_wires_movers_and_bodies_go_on),
        cmocka_unit_test(a_save_of_release_1_gets_as_much_as_it_allows),
        cmocka_unit_test(a_plate_whose_weight_the_patch_removes_is_left),
        cmocka_unit_test(the_copies_of_a_prefab_take_its_patch),
        cmocka_unit_test(a_rider_goes_with_a_lift_that_the_patch_moves),
        cmocka_unit_test(what_the_game_has_moved_or_wired_stays),
        cmocka_unit_test(an_agent_goes_round_a_wall_that_the_patch_builds_across_its_route),
        cmocka_unit_test(a_sleeping_body_wakes_only_if_the_patch_takes_away_what_it_rests_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
