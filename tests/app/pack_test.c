// The `pack` command. The test's own program stands in for the game: given arguments, it is one.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "asset/catalogue.h"
#include "base/file.h"
#include "import/pack.h"
#include "platform/licenses.h"
#include "program.h"

#include <stb_image.h>
#include <unistd.h>

static const sc_game game = {.title = "Packed \"caves\"", .level = "grotte é/first.gltf"};

#define PLAYER "{'name': 'Player', 'rotation': [0, 1, 0, 0], 'extras': {'player': 1}}"
#define EXIT_TO(level) "{'name': 'Way out', 'translation': [0, 1, -3], 'extras': {'exit.level': '" level "'}}"
#define RADIO(file) "{'name': 'Radio', 'extras': {'sound.file': '" file "'}}"
#define ASSETS "out é/app_pack_test.assets/"

static int shell(const char *command) { return system(command); } // NOLINT(cert-env33-c)

static int set_up(void **state) {
    (void)state;
    assert_int_equal(shell("rm -rf packing && mkdir -p 'packing/grotte é/deep'"), 0);
    assert_int_equal(chdir("packing"), 0);
    write_level("grotte é/first.gltf", PLAYER, EXIT_TO("deep/second.gltf"));
    write_level("grotte é/deep/second.gltf", PLAYER, EXIT_TO("../first.gltf"), RADIO("../song.ogg"));
    assert_int_equal(shell("cp '" SOURCE_ROOT "/tests/stage/tone-880.ogg' 'grotte é/song.ogg'"), 0);
    write_text("grotte é/unused.ogg", "hush");
    write_text("walk.jsonl", "{\"tick\": 1, \"move\": [0, 1]}");
    write_text("outside.ogg", "private");
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    return chdir("..");
}

#define WALK " sim --ticks 70 --input \"$here/walk.jsonl\" --watch Radio"

TEST(the_folder_plays_the_same_from_anywhere) {
    assert_contains(run_well(&game, "pack --out out").out, "levels 2, files 3");
    assert_int_equal(shell("here=$PWD; ../app_pack_test" WALK " >before && grep -q Radio before && "
                           "mv out 'out é' && mv 'grotte é' gone && cd / && "
                           "\"$here/out é/app_pack_test\"" WALK " 2>&1 | cmp - \"$here/before\""),
                     0);
    assert_true(sc_file_stamp(ASSETS "grotte é/song.ogg"));
    assert_false(sc_file_stamp(ASSETS "grotte é/unused.ogg"));
}

TEST(each_library_goes_out_with_its_licence) {
    if (!sc_file_stamp("/var/lib/dpkg/status")) skip();
    run_well(&game, "pack --out out");
    assert_int_equal(shell("cd out/scoria-libs && for library in *.so*; do "
                           "grep -qi copyright licenses/$library.txt || exit 1; done"),
                     0);
    assert_int_equal(shell("cd out/scoria-libs/licenses && "
                           "grep -q 'source package is openal-soft' libopenal.so.1.txt && "
                           "grep -Eq 'GNU (LIBRARY|LESSER) GENERAL PUBLIC LICENSE' libopenal.so.1.txt"),
                     0);
}

TEST(a_conda_library_has_its_licence_in_the_cache) {
    assert_int_equal(shell("mkdir -p 'env[1]/lib' 'env[1]/conda-meta' cache/info/licenses/more && "
                           "ln -s libtone.so.1.2 'env[1]/lib/libtone.so.1'"),
                     0);
    write_text("env[1]/lib/libtone.so.1.2", "");
    write_text("env[1]/lib/libstray.so.1", "");
    write_text("env[1]/conda-meta/tone.json", "{\"name\": \"tone\", \"version\": \"1.2\", "
                                              "\"extracted_package_dir\": \"cache\", "
                                              "\"files\": [\"lib/libtone.so.1.2\"]}");
    write_text("cache/info/licenses/COPYING", "Share alike.");
    write_text("cache/info/licenses/more/NOTICE", "By a friend.");
    sc_license_query queries[] = {{.library = "env[1]/lib/libtone.so.1"},
                                  {.library = "env[1]/lib/libstray.so.1"}};
    sc_find_licenses(queries, SC_COUNT(queries));
    SC_PUSH(queries[0].text, 0);
    const char *text = (const char *)queries[0].text.items;
    assert_contains(text, "libtone.so.1 comes from the conda package tone 1.2.");
    assert_contains(text, "Share alike.");
    assert_contains(text, "By a friend.");
    assert_int_equal(queries[1].text.count, 0);
    SC_RELEASE(queries[0].text);
}

TEST(a_level_that_is_given_becomes_the_first) {
    write_level("solo.gltf", PLAYER, "{'name': 'Landmark'}");
    run_well(&game, "pack solo.gltf --out out");
    assert_int_equal(shell("cd out && ./app_pack_test sim --ticks 1 --watch Landmark | grep -q Landmark"), 0);
}

TEST(an_id_that_an_editor_has_saved_again_stays_the_same) {
    write_level("solo.gltf", PLAYER);
    write_text("solo.gltf.id", "\xEF\xBB\xBF\r\n caves-1 \t\r\n");
    run_well(&(sc_game){0}, "pack solo.gltf --out out");
    assert_int_equal(shell("test \"$(cat out/*.assets/packed-game-id)\" = caves-1"), 0);
}

TEST(a_level_that_a_wire_loads_goes_along) {
    write_level("lobby.gltf", PLAYER,
                "{'name': 'Lift', 'extras': {'timer': 1, 'on.timeout': 'self: load roof.gltf'}}");
    write_level("roof.gltf", PLAYER);
    run_well(&game, "pack lobby.gltf --out out");
    assert_true(sc_file_stamp("out/app_pack_test.assets/roof.gltf"));
}

TEST(what_is_missing_is_named_and_nothing_is_written) {
    remove("grotte é/song.ogg");
    assert_refused(&game, "pack --out out", "object \"Radio\": sound.file: grotte é/deep/../song.ogg");
    remove("grotte é/deep/second.gltf");
    assert_refused(&game, "pack --out out", "object \"Way out\": exit.level: grotte é/deep/second.gltf");
    sc_game with_asset = game;
    with_asset.assets = SC_ASSETS("sword.glb");
    assert_refused(&with_asset, "pack --web --out out", "sword.glb");
    assert_false(sc_file_stamp("out"));
}

TEST(nothing_comes_from_outside_the_folder) {
    assert_int_equal(shell("mkdir game && ln -s ../outside.ogg game/link.ogg"), 0);
    write_level("game/up.gltf", PLAYER, RADIO("../outside.ogg"));
    write_level("game/linked.gltf", PLAYER, RADIO("link.ogg"));
    assert_refused(&game, "pack game/up.gltf --out out", "outside.ogg lies outside the game's folder");
    assert_refused(&game, "pack game/linked.gltf --out out", "link.ogg lies outside the game's folder");

    assert_int_equal(shell("mkdir other && cp outside.ogg other && ln -s ../other game/door"), 0);
    write_level("other/next.gltf", PLAYER);
    write_level("game/through.gltf", PLAYER, RADIO("door/outside.ogg"));
    write_level("game/round.gltf", PLAYER, RADIO("door/../outside.ogg"));
    write_level("game/onward.gltf", PLAYER, EXIT_TO("door/next.gltf"));
    write_level("game/whole.gltf", PLAYER, RADIO(SOURCE_ROOT "/tests/stage/tone-880.ogg"));
    write_text(
        "game/buffer.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{\"byteLength\": 1, \"uri\": \"%2E%2E/outside.ogg\"}]}");
    const char *commands[] = {"pack game/through.gltf --out out", "pack game/round.gltf --web --out out",
                              "pack game/onward.gltf --out out", "pack game/whole.gltf --out out",
                              "pack game/buffer.gltf --web --out out"};
    for (size_t i = 0; i < SC_COUNT(commands); i++)
        assert_refused(&game, commands[i], "lies outside the game's folder");
    assert_false(sc_file_stamp("out"));
}

// Does what the page does with its pack.
static void unpack_site(void) {
    sc_error error;
    sc_bytes compressed = {0};
    assert_true(sc_file_read("site/game.pack", INT32_MAX, &compressed, &error));
    int size;
    char *pack = stbi_zlib_decode_malloc((const char *)compressed.items, (int)compressed.count, &size);
    assert_non_null(pack);
    assert_true(sc_file_write("plain.pack", pack, (size_t)size, &error));
    assert_true(sc_unpack("plain.pack", "unpacked", &error));
    free(pack);
    SC_RELEASE(compressed);
}

TEST(a_web_pack_gives_the_library_that_the_files_do) {
    sc_error error;
    assert_int_equal(shell("cp '" SOURCE_ROOT "/src/app/program/courtyard.glb' ."), 0);
    run_well(&game, "pack courtyard.glb --web --out site");
    unpack_site();

    sc_import import = {.library = sc_library_create()};
    sc_library *cooked = sc_library_create();
    assert_true(sc_import_model(&import, "courtyard.glb", &error).name.hash);
    assert_true(sc_read_cooked(cooked, "unpacked/courtyard.glb", "courtyard.glb", &error));
    assert_int_equal(sc_library_fingerprint(cooked), sc_library_fingerprint(import.library));
    sc_library_destroy(cooked);
    sc_library_destroy(import.library);
    sc_import_release(&import);

    json_t *description = json_load_file("site/game.json", 0, NULL);
    assert_string_equal(json_string_value(json_object_get(description, "title")), game.title);
    json_decref(description);
}

TEST(a_web_pack_holds_every_level) {
    sc_error error;
    write_level("one.gltf", PLAYER, EXIT_TO("two.gltf"));
    write_level("two.gltf", PLAYER);
    run_well(&game, "pack one.gltf --web --out site");
    unpack_site();
    sc_library *library = sc_library_create();
    assert_true(sc_read_cooked(library, "unpacked/one.gltf", "one.gltf", &error));
    assert_true(sc_read_cooked(library, "unpacked/two.gltf", "two.gltf", &error));
    sc_library_destroy(library);
}

#define IN_A_NEW_FOLDER(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(int argc, char **argv) {
    if (argc > 1) return sc_run(&game, argc, argv);
    const struct CMUnitTest tests[] = {
        IN_A_NEW_FOLDER(the_folder_plays_the_same_from_anywhere),
        IN_A_NEW_FOLDER(each_library_goes_out_with_its_licence),
        IN_A_NEW_FOLDER(a_conda_library_has_its_licence_in_the_cache),
        IN_A_NEW_FOLDER(a_level_that_is_given_becomes_the_first),
        IN_A_NEW_FOLDER(an_id_that_an_editor_has_saved_again_stays_the_same),
        IN_A_NEW_FOLDER(a_level_that_a_wire_loads_goes_along),
        IN_A_NEW_FOLDER(what_is_missing_is_named_and_nothing_is_written),
        IN_A_NEW_FOLDER(nothing_comes_from_outside_the_folder),
        IN_A_NEW_FOLDER(a_web_pack_gives_the_library_that_the_files_do),
        IN_A_NEW_FOLDER(a_web_pack_holds_every_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
