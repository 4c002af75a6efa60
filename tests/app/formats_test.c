// The samples of each format open. So that this holds in a release whose physics or hashes differ, each is
// also opened by a game that has changed, and only what play had settled is compared.
#include "app/session/session.h"
#include "app/user/user_files.h"
#include "base/file.h"
#include "base/hash.h"
#include "program.h"
#include "world/save/recording.h"

#define SAMPLES SOURCE_ROOT "/tests/formats/1/"
#define SAMPLES_2 SOURCE_ROOT "/tests/formats/2/"

SC_TAG(novelty, "A component that the samples do not know");

static void blow_wind(sc_world *world) {
    SC_EACH(world, entity, &sc_body_type) sc_get(world, entity, sc_body)->velocity.x += 0.001f;
}

static const sc_game same_game = {.title = "Scoria"};
static const sc_game later_game = {
    .title = "Scoria", .types = SC_TYPES(&novelty_type), .systems = SC_SYSTEMS({.run = blow_wind})};

#define READ(name, type) sc_read(world, sc_find(world, name), type)
#define PLACE_OF(name) sc_pose_of(world, sc_find(world, name)).position

// What walk.jsonl has done by tick 300.
static void assert_was_walked(const sc_world *world) {
    assert_near(READ("Player", sc_health)->current, 100 - 15, 0);
    assert_int_equal(READ("Bow", sc_weapon)->ammo, 5 + 7 - 1);
    assert_true(sc_same(READ("Player", sc_hands)->item, sc_find(world, "Key")));
    assert_near(READ("Tally", sc_counter)->count, 2 + 1, 0);
    assert_near(sc_progress_of(world, "plate"), 1, 0);
    assert_false(sc_exists(world, sc_find(world, "Quiver")) || sc_exists(world, sc_find(world, "Vase")));
    assert_near(PLACE_OF("Door").z, 1 + 2, 1e-3);
    assert_near(PLACE_OF("Crate.001").z, 0.8 + 0.3, 0.05);
    assert_true(sc_same(READ("Hound", sc_agent)->target, sc_find(world, "Player")));
    assert_between(sc_distance(PLACE_OF("Hound"), PLACE_OF("Player")), 0.8, 2.5);

    const sc_list copies = READ("Chute", sc_spawner)->alive;
    assert_int_equal(copies.count, 1);
    const sc_entity barrel = sc_list_read(world, copies, sc_entity)[0];
    assert_near(sc_read(world, barrel, sc_body)->mass, 30, 0);
    assert_vec3_near(sc_pose_of(world, barrel).position, sc_v3(3, -3, 0.3f), 0.1);
    assert_string_equal(sc_text(world, sc_read(world, sc_first_child(world, barrel), sc_caption)->text),
                        "Öl");
}

static sc_session session;

static sc_world *open_yard(void *game, const sc_origin *origin, sc_error *error) {
    sc_session_release(&session);
    return sc_session_init_stored(&session, game, 1, origin, SAMPLES, error) ? session.world : NULL;
}

static void play_on_from_the_save(const sc_game *game, const char *path) {
    sc_error error;
    sc_save *save = sc_save_open(path, &error);
    sc_world *world = save ? open_yard((void *)game, sc_save_origin(save), &error) : NULL;
    if (!world || !sc_save_restore(save, world, &error)) fail_msg("%s", error.message);
    sc_save_close(save);
    assert_int_equal(sc_now(world), 300);
    assert_int_equal(sc_world_warnings(world)->count, 0);
    assert_was_walked(world);

    // The plate was stepped on in tick 31, and lights the lamp six seconds later.
    while (sc_now(world) < 400) {
        if (sc_now(world) == 380) assert_false(sc_is_enabled(world, sc_find(world, "Lamp")));
        sc_tick(world);
    }
    assert_true(sc_is_enabled(world, sc_find(world, "Lamp")));
    assert_was_walked(world);

    // The copy has kept its wiring.
    sc_hurt(world, (sc_damage){.entity = sc_list_read(world, READ("Chute", sc_spawner)->alive, sc_entity)[0],
                               .amount = 99});
    for (int tick = 0; tick < 3; tick++) sc_tick(world);
    assert_near(READ("Tally", sc_counter)->count, 4, 0);
}

TEST(the_save_goes_on) {
    play_on_from_the_save(&same_game, SAMPLES "yard.save");
    play_on_from_the_save(&later_game, SAMPLES "yard.save");
    play_on_from_the_save(&same_game, SAMPLES_2 "yard.save");
    play_on_from_the_save(&later_game, SAMPLES_2 "yard.save");
}

static sc_replay *play_whole(const char *path, uint32_t length) {
    sc_error error;
    sc_replay *replay = sc_replay_open(&(sc_replay_desc){path, open_yard, (void *)&later_game}, &error);
    if (!replay) fail_msg("%s", error.message);
    assert_int_equal(sc_replay_length(replay), length);
    while (sc_replay_position(replay) < length) assert_true(sc_replay_step(replay, &error));
    assert_non_null(sc_replay_divergence(replay));
    return replay;
}

static void play_the_recording(const char *path) {
    sc_replay *replay = play_whole(path, 660);
    assert_was_walked(sc_replay_world(replay));
    assert_contains(sc_replay_divergence(replay)->fields, "Ball: transform.position");

    // Here no save is picked up from: these are the recorded commands and messages themselves.
    assert_true(sc_replay_seek(replay, 82, &(sc_error){0}));
    assert_near(sc_command_of(sc_replay_world(replay), 1).pitch, 60, 0);
    assert_int_equal(sc_state_of(sc_replay_world(replay)), SC_STATE_PAUSED);
    assert_true(sc_replay_seek(replay, 101, &(sc_error){0}));
    assert_true(sc_held(sc_replay_world(replay), 1, "fire"));
    sc_replay_close(replay);
}

TEST(the_recording_plays_to_its_end) {
    play_the_recording(SAMPLES "yard.replay");
    play_the_recording(SAMPLES_2 "yard.replay");
}

TEST(the_unfinished_recording_plays_as_far_as_it_goes) {
    sc_replay_close(play_whole(SAMPLES "yard-unfinished.replay", 120));
}

TEST(a_recording_of_another_release_says_so) {
    sc_error error;
    sc_bytes file = {0};
    assert_true(sc_file_read(SAMPLES "yard.replay", 1 << 20, &file, &error));
    char *text = (char *)file.items + 16 + 1 + 4 + 4; // the origin of the first entry
    for (int before = 0; before < 3; before++) text += strlen(text) + 1;
    text[0] = 'X';
    uint64_t checksum = sc_hash_bytes(0, file.items, file.count - sizeof checksum);
    memcpy(file.items + file.count - sizeof checksum, &checksum, sizeof checksum);
    assert_true(sc_file_write("other.replay", file.items, file.count, &error));
    assert_true(sc_file_read(SAMPLES "yard.gltf", 1 << 20, &file, &error));
    assert_true(sc_file_write("yard.gltf", file.items, file.count, &error));
    SC_RELEASE(file);

    outcome result = run(&later_game, "replay other.replay --verify");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "other.replay was recorded with Scoria X");
    assert_contains(result.out, "other.replay diverges between ticks 0 and 60");
}

TEST(the_progress_is_read) {
    sc_world *world = sc_create_game_world(&later_game, NULL, 1);
    sc_progress_table stored = {0};
    assert_true(sc_read_progress(&stored, SAMPLES "progress.json", &(sc_error){0}));
    sc_apply_progress(&stored, world);
    sc_progress_table_release(&stored);
    assert_near(sc_progress_of(world, "plate"), 1, 0);
    assert_near(sc_progress_of(world, "best time"), 41.25, 0);
    assert_near(sc_progress_of(world, "Öl \"x\""), -3, 0);
    sc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_save_goes_on),
        cmocka_unit_test(the_recording_plays_to_its_end),
        cmocka_unit_test(the_unfinished_recording_plays_as_far_as_it_goes),
        cmocka_unit_test(a_recording_of_another_release_says_so),
        cmocka_unit_test(the_progress_is_read),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    sc_session_release(&session);
    return failures;
}
