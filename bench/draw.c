// draw: the CPU time of a frame in which 10,000 objects of 10 kinds have moved.
//
// The stage takes in the tick, interpolates, culls and draws. The baseline only draws: the same meshes with
// the same shaders through the same gfx, already sorted by kind, with one call for each object.
// Shadows are off, since they would multiply the baseline's calls by four.
#include "bench.h"

#ifdef BENCH_WITH_ENGINE
#include "stage/state.h"

#include <scoria/scoria.h>
#include <stdio.h>

enum { OBJECTS = 10000, KINDS = 10, COLUMNS = 100, SIDE = 64 };

static const sc_view VIEW = {.position = {50, 50, 120}, .pitch = -90};

typedef struct scene {
    sc_library *library;
    sc_world *world;
    sc_stage *stage;
    sc_asset meshes[KINDS];
    sc_entity entities[OBJECTS];
    int frames;
    uint64_t triangles[2]; // in the last frame: the stage's, and the baseline's
} scene;

static void show(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_add_view(stage, &VIEW);
}

static void *create(bool quick) {
    scene *self = SC_NEW(scene, 1);
    self->frames = quick ? 10 : 60;
    self->library = sc_library_create();
    for (int kind = 0; kind < KINDS; kind++) {
        char name[16];
        snprintf(name, sizeof name, "kind %d", kind);
        sc_material material = sc_plain_material((sc_color){(float)kind / KINDS, 0.5f, 0.5f, 1});
        self->meshes[kind] =
            sc_library_add_box(self->library, name, sc_library_add_material(self->library, name, &material));
    }
    self->world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_stage_part, &sc_gameplay_part),
        .library = self->library});
    for (int i = 0; i < OBJECTS; i++) {
        self->entities[i] = sc_spawn_at(self->world, sc_splat(0));
        sc_add(self->world, self->entities[i], sc_appearance)->mesh = self->meshes[i % KINDS];
    }

    sc_error error;
    self->stage = sc_stage_create(
        &(sc_stage_desc){.width = SIDE, .height = SIDE, .presenters = SC_PRESENTERS(show)}, &error);
    SC_ASSERT(self->stage, "%s", error.message);
    *sc_look_of(self->stage) = (sc_look){0};
    sc_stage_reset(self->stage, self->world);
    sc_stage_draw(self->stage, &(sc_frame){0});
    return self;
}

static void destroy(void *data) {
    scene *self = data;
    sc_stage_destroy(self->stage);
    sc_world_destroy(self->world);
    sc_library_destroy(self->library);
    free(self);
}

static void draw_with_the_stage(scene *self) {
    sc_stage_tick(self->stage);
    sc_stage_draw(self->stage, &(sc_frame){.fraction = 0.5f, .seconds = SC_TICK});
}

// A call that lacks only its instance.
static sc_gfx_draw_call call_for(sc_renderer *renderer, sc_asset kind, sc_gfx_slice view) {
    const sc_gpu_mesh *mesh = sc_gpu_mesh_of(&renderer->assets, kind);
    const sc_gpu_material *material = mesh->surfaces[0].material;
    return (sc_gfx_draw_call){
        .pipeline = material->solid->solid[SC_RIGID_MESH].by_sampling[0],
        .vertices[SC_VERTEX_SLOT] = mesh->vertices,
        .indices = mesh->surfaces[0].indices,
        .uniforms = {view, sc_gfx_stream(renderer->gfx, &material->uniforms, sizeof material->uniforms)},
        .textures = {[SC_COLOR_MAP] = material->maps[SC_COLOR_MAP],
                     [SC_SHADOW_ATLAS] = {.texture = renderer->shadows.atlas, .filter = SC_GFX_COMPARE},
                     [SC_LAMP_TABLE] = {.texture = renderer->lamps.table.texture, .filter = SC_GFX_NEAREST},
                     [SC_FIXED_SHADOW_ATLAS] = {.texture = renderer->shadows.atlas, .filter = SC_GFX_COMPARE},
                     [SC_PROBE_TABLE] = {.texture = renderer->assets.white, .filter = SC_GFX_NEAREST},
                     [SC_SCREEN_OCCLUSION] = {.texture = renderer->assets.white, .filter = SC_GFX_NEAREST},
                     [SC_REFLECTION_MAP] = {.texture = renderer->assets.white}},
        .count = 3 * mesh->source->triangle_count,
        .instances = 1,
        .cull_back = true,
    };
}

static void draw_one_by_one(scene *self) {
    sc_renderer *renderer = &self->stage->renderer;
    sc_gfx *gfx = renderer->gfx;
    sc_projection lens = sc_projection_of_view(&VIEW, 1);
    sc_view_uniforms uniforms = {
        .to_clip = sc_projection_matrix(&lens, lens.eye), .eye = lens.eye, .probe_spacing = 1};
    sc_gfx_slice view = sc_gfx_stream(gfx, &uniforms, sizeof uniforms);
    sc_gfx_pass pass = sc_render_targets_pass(&renderer->targets, true, true);
    sc_gfx_begin_pass(gfx, &pass);
    for (int kind = 0; kind < KINDS; kind++) {
        sc_gfx_draw_call call = call_for(renderer, self->meshes[kind], view);
        for (int i = kind; i < OBJECTS; i += KINDS) {
            const sc_transform *transform = sc_read(self->world, self->entities[i], sc_transform);
            sc_mesh_instance instance = {
                .placement = {transform->position, transform->rotation, transform->scale}};
            memset(instance.tint, 0xFF, sizeof instance.tint);
            call.vertices[SC_INSTANCE_SLOT] = sc_gfx_stream(gfx, &instance, sizeof instance);
            sc_gfx_draw(gfx, &call);
        }
    }
    sc_gfx_end_pass(gfx);
    sc_gfx_end_frame(gfx, (sc_gfx_texture){0});
}

static double time_frames(scene *self, void (*draw)(scene *self), uint64_t *triangles) {
    double seconds = 0;
    for (int frame = 0; frame < self->frames; frame++) {
        for (int i = 0; i < OBJECTS; i++) {
            sc_transform *transform = sc_get(self->world, self->entities[i], sc_transform);
            int column = i % COLUMNS, row = i / COLUMNS;
            float angle = 0.05f * (float)(frame + i);
            transform->position = sc_v3((float)column, (float)row, sc_sin(angle));
            transform->rotation = sc_quat_about(SC_UP, angle);
        }
        sc_tick(self->world);

        uint64_t before = sc_gfx_info_of(sc_stage_gfx(self->stage)).triangles;
        double start = bench_thread_time();
        draw(self);
        seconds += bench_thread_time() - start;
        *triangles = sc_gfx_info_of(sc_stage_gfx(self->stage)).triangles - before;
    }
    return seconds / self->frames * 1e3;
}

static double scoria(void *self) {
    return time_frames(self, draw_with_the_stage, &((scene *)self)->triangles[0]);
}
static double baseline(void *self) {
    return time_frames(self, draw_one_by_one, &((scene *)self)->triangles[1]);
}

static double triangles_drawn(const void *self, bench_side side) {
    return (double)((const scene *)self)->triangles[side];
}

static bool check(void *data, bool peer_ran, sc_error *error) {
    const scene *self = data;
    const uint64_t boxes = 12 * OBJECTS, whole_screen = 2; // the sky, and developing the picture
    if (self->triangles[0] != boxes + whole_screen)
        return sc_fail(error, "the stage did not draw every object once");
    return !peer_ran || self->triangles[1] == boxes ||
           sc_fail(error, "the baseline did not draw every object once");
}

const bench_workload bench_draw = {
    .name = "draw",
    .unit = "ms",
    .peer = "one call each",
    .goal = 10,
    .create = create,
    .destroy = destroy,
    .scoria = scoria,
    .baseline = baseline,
    .check = check,
    .quality = {"triangles", triangles_drawn},
};
#endif
