// Fuzzes the files that hold a level: glTF, grids and packs.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "fuzz.h"
#include "import/pack.h"

#include <ftw.h>
#include <stb_image_write.h>

static sc_library *import_file(const char *name, const uint8_t *data, size_t size) {
    sc_warnings warnings = {0};
    sc_import import = {.library = sc_library_create(), .warnings = &warnings};
    write_whole(name, data, size);
    sc_import_model(&import, name, &(sc_error){0});
    sc_import_release(&import);
    sc_warnings_clear(&warnings);
    return import.library;
}

void play_file(const char *name, const uint8_t *data, size_t size) {
    sc_library *library = import_file(name, data, size);
    exercise_level(library, sc_asset_named(name));
    sc_library_destroy(library);
}

// ---- glTF. An input is a whole .glb, or the JSON of one whose binary chunk is this.

static const struct {
    float corners[4][3];
    uint16_t indices[6];
    float times[2], moves[2][3];
    uint8_t joints[4][4], weights[4][4];
} binary = {
    .corners = {{0, 0, 0}, {1, 0, 0}, {0, 0, 2}, {1, 0.5f, 3}},
    .indices = {0, 1, 2, 2, 1, 3},
    .times = {0.5f, 2},
    .moves = {{1, 2, 3}, {4, 5, 6}},
    .joints = {{1}, {1}, {0, 1}, {1}},
    .weights = {{255}, {255}, {128, 127}, {255}},
};

static sc_bytes glb_around(const uint8_t *json, size_t size) {
    const uint32_t lengths[] = {2, (uint32_t)(28 + size + sizeof binary), (uint32_t)size};
    sc_bytes glb = {0};
    sc_bytes_print(&glb, "glTF");
    SC_WRITE(&glb, lengths);
    sc_bytes_print(&glb, "JSON");
    sc_bytes_write(&glb, json, size);
    SC_WRITE(&glb, (uint32_t){sizeof binary});
    sc_write_text(&glb, "BIN");
    SC_WRITE(&glb, binary);
    return glb;
}

static bool is_glb(const uint8_t *data, size_t size) { return size > 0 && data[0] == 'g'; }

static const char *const models[] = {SEEDS "mesh.gltf", SEEDS "rig.gltf", SEEDS "instances.gltf"};

static sc_bytes glb_of(const char *path) {
    sc_bytes json = read_whole(path), glb = glb_around(json.items, json.count);
    SC_RELEASE(json);
    return glb;
}

static void sow_gltf(void) {
    for (size_t i = 0; i < SC_COUNT(models); i++) {
        sc_bytes glb = glb_of(models[i]);
        add_seed(glb.items, glb.count);
        add_seed_file(models[i]);
        SC_RELEASE(glb);
    }
    add_words(
        "SCALAR VEC2 VEC3 VEC4 MAT4 ATTRIBUTES TRIANGLES OCTAHEDRAL QUATERNION EXPONENTIAL LINEAR BLEND "
        "scale point directional data: %00 ../ //");
}

static void run_gltf(const uint8_t *data, size_t size) {
    sc_bytes glb = glb_around(data, size);
    if (is_glb(data, size))
        play_file("level.glb", data, size);
    else
        play_file("level.glb", glb.items, glb.count);
    SC_RELEASE(glb);
}

static size_t mutate_gltf(uint8_t *data, size_t size, size_t room, sc_random *random) {
    if (!is_glb(data, size) || size < sizeof binary) return mutate_json(data, size, room, random);
    if (sc_random_below(random, 4) == 0) return mutate_binary(data, size, room, random);
    mutate_binary(data + size - sizeof binary, sizeof binary, sizeof binary, random);
    return size;
}

const fuzzer gltf_fuzzer = {"gltf", sow_gltf, run_gltf, mutate_gltf};

// ---- Grids, as text or as a picture

enum { LONGEST_GRID = 200 }; // bytes: more only makes each run slower

static void add_png_seed(void *context, void *data, int size) {
    (void)context;
    add_seed(data, (size_t)size);
}

static void sow_grid(void) {
    static const char room[] = "####\n#PC#\r\n=.E \n\n", chase[] = "P.M", islands[] = "#M#";
    static const uint32_t pixels[] = {0xFF000000, 0xFFFF0000, 0xFFFFFFFF, 0xFF00FFFF, 0xFF808080, 0};
    add_seed(room, strlen(room));
    add_seed(chase, strlen(chase));
    add_seed(islands, strlen(islands)); // ground with no portals at all
    stbi_write_png_to_func(add_png_seed, NULL, 3, 2, 4, pixels, 0);
    add_words("# = . P C M E \n \r \t \xEF\xBB\xBF PLTE tRNS CgBI");
}

static void run_grid(const uint8_t *data, size_t size) {
    play_file(size > 0 && data[0] == 0x89 ? "level.png" : "level.txt", data, SC_MIN(size, LONGEST_GRID));
}

const fuzzer grid_fuzzer = {"grid", sow_grid, run_grid, mutate_text};

// ---- Packs. An input is what lies inside the container.

static void sow_pack(void) {
    for (size_t i = 0; i < SC_COUNT(models); i++) {
        sc_bytes glb = glb_of(models[i]), pack = {0};
        sc_library *imported = import_file("level.glb", glb.items, glb.count);
        sc_pack_cooked(&pack, "levels/level.glb", "level.glb", imported);
        add_seed(pack.items, pack.count);
        sc_library_destroy(imported);
        SC_RELEASE(glb);
        SC_RELEASE(pack);
    }
    add_words("/ . level.glb");
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

static void run_pack(const uint8_t *data, size_t size) {
    nftw("unpacked", remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    write_sealed("input", "ScoriaPk", data, size);
    sc_library *library = sc_library_create();
    sc_error error;
    if (sc_unpack("input", "unpacked", &error) &&
        sc_read_cooked(library, "unpacked/levels/level.glb", "level.glb", &error)) {
        exercise_level(library, sc_asset_named("level.glb"));
    }
    sc_library_destroy(library);
}

const fuzzer pack_fuzzer = {"pack", sow_pack, run_pack, mutate_binary};
