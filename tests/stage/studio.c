#include "studio.h"
#include "asset/catalogue.h"

#include <stdio.h>

struct studio studio;

static void present(const sc_world *world, sc_stage *stage) {
    if (!studio.through_players) sc_add_view(stage, &studio.view);
    if (studio.presenter) studio.presenter(world, stage);
}

int run_in_studio(sc_gfx_api api, const struct CMUnitTest *tests, size_t count) {
    sc_error error;
    sc_stage_desc desc = {{.api = api, .validate = true}, SIDE, SIDE, SC_PRESENTERS(present), studio.shaders};
    studio.api = api;
    studio.stage = sc_stage_create(&desc, &error);
    if (!studio.stage) {
        puts(error.message);
        return 1;
    }
    int failures =
        _cmocka_run_group_tests(api == SC_GFX_VULKAN ? "vulkan" : "gles", tests, count, NULL, NULL);
    sc_stage_destroy(studio.stage);
    return failures;
}

int begin_scene(void **state) {
    (void)state;
    studio.library = sc_library_create();
    studio.world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_stage_part, &sc_gameplay_part),
        .events = studio.events,
        .library = studio.library,
    });
    sc_level *level = sc_singleton(studio.world, sc_level);
    level->ambient = (sc_color){0, 0, 0, 1};

    studio.view = (sc_view){.position = {0, 0, 10}, .pitch = -90, .height = 8, .focus = 10};
    studio.through_players = false;
    studio.presenter = NULL;
    *sc_look_of(studio.stage) = (sc_look){.shadows = true, .shadow_distance = 80};
    sc_stage_resize(studio.stage, SIDE, SIDE);
    sc_stage_set_local_players(studio.stage, NULL, 0);
    sc_stage_reset(studio.stage, studio.world);
    return 0;
}

int end_scene(void **state) {
    (void)state;
    sc_world_destroy(studio.world);
    sc_library_destroy(studio.library);
    free(studio.pixels);
    studio.pixels = NULL;
    return (int)sc_gfx_info_of(sc_stage_gfx(studio.stage)).validation_errors;
}

// ---- Scenes

sc_material matt(float r, float g, float b) {
    sc_material material = sc_plain_material((sc_color){r, g, b, 1});
    material.roughness = 1;
    return material;
}

sc_material unlit(float r, float g, float b) {
    sc_material material = matt(r, g, b);
    material.shading = SC_SHADING_UNLIT;
    return material;
}

typedef struct asset_name {
    char text[32];
} asset_name;

static asset_name next_name(sc_asset_kind kind) {
    asset_name name;
    snprintf(name.text, sizeof name.text, "asset %u", sc_library_count(studio.library, kind));
    return name;
}

sc_asset add_material(sc_material material) {
    asset_name name = next_name(SC_ASSET_MATERIAL);
    return sc_library_add_material(studio.library, name.text, &material);
}

sc_asset add_image(uint32_t width, uint32_t height, const uint8_t *pixels) {
    asset_name name = next_name(SC_ASSET_IMAGE);
    return sc_library_add_image(studio.library, name.text,
                                &(sc_image){.width = width, .height = height, .pixels = pixels});
}

sc_asset add_square(sc_mesh extras) {
    static const sc_vec3 positions[] = {
        {-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}, {-0.5f, 0.5f, 0}};
    static const sc_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const sc_vec2 uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    sc_mesh mesh = extras;
    mesh.positions = positions;
    mesh.vertex_count = SC_COUNT(positions);
    mesh.indices = indices;
    mesh.triangle_count = 2;
    mesh.uvs[0] = uvs;
    if (!mesh.normals) mesh.normals = normals;
    asset_name name = next_name(SC_ASSET_MESH);
    return sc_library_add_mesh(studio.library, name.text, &mesh);
}

sc_entity place(sc_asset mesh, sc_asset material, sc_vec3 position, sc_vec3 scale) {
    sc_entity entity = sc_spawn_at(studio.world, position);
    sc_get(studio.world, entity, sc_transform)->scale = scale;
    *sc_add(studio.world, entity, sc_appearance) = (sc_appearance){.mesh = mesh, .material = material};
    return entity;
}

sc_entity place_square(sc_material material, sc_vec3 position, float side) {
    return place(add_square((sc_mesh){0}), add_material(material), position, sc_splat(side));
}

sc_entity place_box(sc_material material, sc_vec3 position, sc_vec3 size) {
    return place(sc_asset_named(SC_BOX_MESH), add_material(material), position, size);
}

sc_light *place_light(sc_lamp_kind kind, float intensity, sc_vec3 position, sc_vec3 direction) {
    sc_entity entity = sc_spawn_at(studio.world, position);
    sc_get(studio.world, entity, sc_transform)->rotation =
        sc_quat_between(sc_v3(0, 1, 0), sc_normalized(direction));
    sc_light *light = sc_add(studio.world, entity, sc_light);
    light->kind = kind;
    light->intensity = intensity;
    return light;
}

// ---- Pictures

void step(void) {
    sc_tick(studio.world);
    sc_stage_tick(studio.stage);
}

void draw(float fraction, float seconds) {
    sc_stage_draw(studio.stage, &(sc_frame){.fraction = fraction, .seconds = seconds});
}

void read_picture(void) {
    free(studio.pixels);
    studio.pixels = sc_stage_read_pixels(studio.stage);
    assert_non_null(studio.pixels);
}

void shoot(void) {
    step();
    draw(1, SC_TICK);
    read_picture();
}

static float linear(uint8_t value) {
    float share = (float)value / 255;
    return share <= 0.04045f ? share / 12.92f : powf((share + 0.055f) / 1.055f, 2.4f);
}

sc_vec3 light_at_pixel(int x, int y) {
    sc_vec2 size = sc_screen_pixels(studio.stage);
    assert_between(x, 0, size.x - 1);
    assert_between(y, 0, size.y - 1);
    const uint8_t *pixel = &studio.pixels[4 * (y * (int)size.x + x)];
    return sc_v3(linear(pixel[0]), linear(pixel[1]), linear(pixel[2]));
}

sc_vec3 light_at(float x, float y) {
    return light_at_pixel(sc_floor((x + 4) * SIDE / 8), sc_floor((4 - y) * SIDE / 8));
}

void save_picture(const char *path) {
    sc_error error;
    assert_true(sc_stage_save_screenshot(studio.stage, path, &error));
}
