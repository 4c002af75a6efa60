// Small files that ask for much are refused or reined in, with 1 GB of memory: see docs/limits.md.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "base/file.h"
#include "base/text.h"
#include "program.h"

#include <sys/resource.h>
#include <sys/stat.h>

static const sc_game game = {.title = "Limits"};

#define SIMULATE "sim limits.gltf --threads 1 --ticks "
#define PLAYER "{'name': 'Player', 'extras': {'player': 1}}"

// Text with ' for ", in which each <N*ITEM> stands for N items, with their number in place of any #.
static void write_gltf(const char *fields) {
    sc_bytes text = {0};
    sc_bytes_print(&text, "{'asset': {'version': '2.0'}, ");
    for (const char *next = fields; *next; next++) {
        if (*next != '<') {
            SC_PUSH(text, (uint8_t)*next);
            continue;
        }
        const char *item = strchr(next, '*') + 1, *end = strchr(next, '>');
        for (long i = 0, count = strtol(next + 1, NULL, 10); i < count; i++) {
            if (i > 0) SC_PUSH(text, ',');
            for (const char *letter = item; letter < end; letter++) {
                if (*letter == '#') sc_bytes_print(&text, "%ld", i);
                if (*letter != '#') SC_PUSH(text, (uint8_t)*letter);
            }
        }
        next = end;
    }
    sc_bytes_print(&text, "}");
    SC_ITEMS(letter, text) *letter = *letter == '\'' ? '"' : *letter;
    write_text("limits.gltf", (const char *)text.items);
    SC_RELEASE(text);
}

// Accessor 0 is a triangle, and accessor 1 is as given.
#define WITH_ACCESSOR(fields)                                                                                  \
    "'buffers': [{'byteLength': 36, 'uri': 'data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/'}]," \
    "'bufferViews': [{'buffer': 0, 'byteLength': 36}, {'buffer': 0, 'byteLength': 36, 'extensions':"           \
    " {'EXT_meshopt_compression': {'buffer': 0, 'byteLength': 36, 'count': 100000000, 'byteStride': 12}}}],"   \
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3}, {" fields "}],"
#define VECTORS(count) "'componentType': 5126, 'type': 'VEC3', 'count': " #count
#define INDICES(count) "'componentType': 5125, 'type': 'SCALAR', 'count': " #count
#define MESH(primitives) "'meshes': [{'primitives': [" primitives "]}],"
#define TRIANGLE "{'attributes': {'POSITION': 0}}"
#define INDEXED "{'attributes': {'POSITION': 0}, 'indices': 1}"
#define ONE_NODE(fields) "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0" fields "}]"
#define INSTANCED ", 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 1}}}"
#define TEXTURED(count, png)                                                                 \
    WITH_ACCESSOR(VECTORS(1))                                                                \
    MESH("<" #count "*{'attributes': {'POSITION': 0}, 'material': #}>")                      \
    ONE_NODE("")                                                                             \
    ", 'materials': [<" #count "*{'emissiveTexture': {'index': #}}>], 'textures': [<" #count \
    "*{'source': #}>], 'images': [<" #count "*{'uri': 'data:;base64,iVBORw0KGgoAAAANSUhEUg" png "'}>]"
#define UNPACKED "unpacked, it is over the limit of 3"

TEST(a_small_file_cannot_unpack_to_much) {
    const char *cases[][2] = {
        {WITH_ACCESSOR(INDICES(300000000)) MESH(INDEXED) ONE_NODE(""), UNPACKED},
        {WITH_ACCESSOR(INDICES(300000)) MESH("<50*" INDEXED ">") ONE_NODE(""), UNPACKED},
        {WITH_ACCESSOR(INDICES(300000))
             MESH(INDEXED) "'scenes': [{'nodes': [<200*#>]}], 'nodes': [<200*{'mesh': 0}>]",
         UNPACKED},
        {WITH_ACCESSOR(VECTORS(100000000) ", 'sparse': {'count': 1, 'values': {'bufferView': 0}, 'indices':"
                                          " {'bufferView': 0, 'componentType': 5121}}")
             MESH("{'attributes': {'POSITION': 1}}") ONE_NODE(""),
         UNPACKED},
        {WITH_ACCESSOR(VECTORS(3) ", 'bufferView': 1") MESH("{'attributes': {'POSITION': 1}}") ONE_NODE(""),
         UNPACKED},
        {WITH_ACCESSOR(VECTORS(999999)) MESH(TRIANGLE) ONE_NODE(INSTANCED), UNPACKED},
        {WITH_ACCESSOR(VECTORS(4000000000)) MESH(TRIANGLE) ONE_NODE(INSTANCED), "limit of 4000000 objects"},
        {"'buffers': [<2000*{'byteLength': 1, 'uri': 'limits.gltf'}>]", "unpacked, it is over the limit"},
        {TEXTURED(1, "AAdTAAAHUwCAYAAAAAAAAAAAAAAElEQVQ="), "30000 by 30000 pixels is over the limit"},
        {TEXTURED(40, "AAIAAAACAACAYAAAAAAAAAAAAAAElEQVQ="), "over the limit of 2048 megapixels"},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        write_gltf(cases[i][0]);
        assert_refused(&game, SIMULATE "1", cases[i][1]);
    }
}

#define PLAIN \
    "{'name': 'Plain', 'translation': [0, -2, 0], 'scale': [9e5, 1, 9e5], 'extras': {'collider': 1}}"

TEST(routes_are_not_looked_for_over_enormous_ground) {
    const char *cause = "object \"Plain\": with it, the ground is over the limit of 25 km²";
    write_level("limits.gltf", PLAYER, PLAIN);
    run_well(&game, SIMULATE "2");
    assert_refused(&game, "path limits.gltf --from 0,0,0 --to 500000,0,99", cause);
    assert_refused(&game, "check limits.gltf", cause);
    write_level("limits.gltf", PLAYER, PLAIN, "{'extras': {'agent.chase': 'Player'}}");
    assert_refused(&game, SIMULATE "2", cause);

    write_level("limits.gltf", PLAYER, "{'translation': [9e5, 0, 9e5], 'extras': {'collider': 1}}");
    run_well(&game, "path limits.gltf --from 0,0,0 --to 5,0,0"); // the gap between two islands is no ground
}

TEST(what_multiplies_itself_is_stopped) {
    write_gltf(
        "'scenes': [{'nodes': [400]}], 'nodes': [<400*{'name': 'Nest', 'extras': {'spawner.prefab': 'Swarm'}}>,"
        "{'children': [401], 'name': 'First', 'extras': {'spawner.prefab': 'Swarm', 'waves.spawners': '*',"
        " 'waves.interval': 0}}, {'name': 'Swarm', 'children': [<400*#>], 'extras': {'prefab': 1}}]");
    assert_contains(run_well(&game, SIMULATE "4").err, "so all waves are stopped");
}

TEST(wiring_that_multiplies_is_cut) {
    write_gltf(
        "'scenes': [{'nodes': [<600*#>], 'extras': {'on.begin': 'Echo: add'}}],"
        "'nodes': [<600*{'name': 'Echo', 'extras': {'counter': 1, 'on.reach': 'Echo: reset; Echo: add'}}>]");
    assert_contains(run_well(&game, SIMULATE "3").err, "over 250000 actions at once, and was cut");
}

static void nest_models(sc_library *library) {
    sc_asset inner = {0};
    for (int depth = 40; depth >= 0; depth--) {
        const sc_node pair[] = {{.name = "Left", .model = inner}, {.name = "Right", .model = inner}};
        char *name = sc_format("nest %d", depth);
        inner = sc_library_add_model(library, name, &(sc_model){.nodes = pair, .node_count = 2});
        free(name);
    }
}

TEST(models_inside_models_are_counted_first) {
    const sc_game nested = {.level = "nest 0", .make_assets = nest_models};
    assert_refused(&nested, "sim --threads 1 --ticks 1",
                   "nest 0: with the models inside it, it is over the limit");
}

TEST(one_file_is_not_loaded_under_ever_more_names) {
    sc_bytes nodes = {0};
    for (int slashes = 1; slashes <= 9; slashes++)
        sc_bytes_print(&nodes, "%s{'extras': {'sound.file': '.%.*shum.ogg'}}", slashes > 1 ? "," : "",
                       slashes, "/////////");
    char *fields = sc_format("'scenes': [{'nodes': [<9*#>]}], 'nodes': [%s]", (const char *)nodes.items);
    write_gltf(fields);
    assert_int_equal(system("cp '" SOURCE_ROOT "/tests/stage/tone-880.ogg' hum.ogg"),
                     0); // NOLINT(cert-env33-c)
    const char *warning =
        "warning: limits.gltf: object \"Node 8\": sound.file: ./////////hum.ogg: this file already goes by";
    assert_memory_equal(run_well(&game, SIMULATE "1").err, warning, strlen(warning));
    free(fields);
    SC_RELEASE(nodes);
}

static void miscount(sc_world *world) { sc_get(world, sc_find(world, "Lava"), sc_hazard)->known = 99; }

TEST(a_count_in_a_save_does_not_reach_past_its_list) {
    const sc_game miscounted = {.title = game.title, .start = miscount};
    write_level("limits.gltf", PLAYER, "{'name': 'Lava', 'extras': {'trigger': 1, 'hazard.rate': 1}}");
    run_well(&miscounted, SIMULATE "2");
}

// To open the pipe would be to wait for ever.
TEST(only_regular_files_are_read) {
    remove("pipe");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_refused(&game, "sim pipe --ticks 1", "pipe: not a regular file");
    write_gltf("'buffers': [{'byteLength': 1, 'uri': 'pipe'}]");
    assert_refused(&game, SIMULATE "1", "buffer 0: pipe: not a regular file");

    write_level("limits.gltf", PLAYER, "{'extras': {'sound.file': 'pipe', 'sprite.image': '.'}}");
    const char *warnings = run_well(&game, SIMULATE "1").err;
    assert_contains(warnings, "sound.file: pipe: not a regular file");
    assert_contains(warnings, "sprite.image: .: not a regular file");
    const char *uses[] = {SIMULATE "1 --input pipe", SIMULATE "1 --load pipe",
                          SIMULATE "1 --save pipe",  SIMULATE "1 --record pipe",
                          "replay pipe --verify",    "pack limits.gltf --out limits"};
    for (size_t i = 0; i < SC_COUNT(uses); i++) assert_refused(&game, uses[i], "pipe: not a regular file");

    write_level("limits.gltf", PLAYER, "{'extras': {'exit.level': 'pipe'}}");
    assert_refused(&game, SIMULATE "5", "pipe: not a regular file");
}

// A sanitizer reserves terabytes.
static void cap_memory(void) {
#if !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
    setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30});
#endif
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_file_cannot_unpack_to_much),
        cmocka_unit_test(routes_are_not_looked_for_over_enormous_ground),
        cmocka_unit_test(what_multiplies_itself_is_stopped),
        cmocka_unit_test(wiring_that_multiplies_is_cut),
        cmocka_unit_test(models_inside_models_are_counted_first),
        cmocka_unit_test(one_file_is_not_loaded_under_ever_more_names),
        cmocka_unit_test(a_count_in_a_save_does_not_reach_past_its_list),
        cmocka_unit_test(only_regular_files_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
