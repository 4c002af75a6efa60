// The `info` command: what a level holds.
#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "app/session/session.h"
#include "level/keys.h"

#include <inttypes.h>
#include <scoria/level.h>

typedef struct summary {
    const sc_model *model;
    uint64_t triangles;
    uint32_t lights;
    sc_bounds bounds; // tight around the vertices of meshes without a skin
} summary;

static summary summarise(const sc_library *library, sc_asset level) {
    summary sum = {.model = sc_library_model(library, level), .bounds = SC_NO_BOUNDS};
    for (uint32_t i = 0; i < sum.model->node_count; i++) {
        const sc_node *node = &sum.model->nodes[i];
        const sc_mesh *mesh = sc_library_mesh(library, node->mesh);
        sum.lights += node->lamp != NULL;
        if (!mesh) continue;
        sum.triangles += mesh->triangle_count;
        for (uint32_t k = 0; !node->skin && k < mesh->triangle_count * 3; k++) {
            sc_vec3 corner = sc_affine_apply(node->placement, mesh->positions[mesh->indices[k]]);
            sum.bounds = sc_bounds_with(sum.bounds, corner);
        }
    }
    if (sc_bounds_are_empty(sum.bounds)) sum.bounds = (sc_bounds){0};
    return sum;
}

static void print_json(const summary *sum, const sc_warnings *warnings) {
    sc_bytes out = {0};
    sc_bytes_print(&out, "{\"triangles\": %" PRIu64 ", \"bounds\": {\"min\": ", sum->triangles);
    sc_json_vec3(&out, sum->bounds.min);
    sc_json_raw(&out, ", \"max\": ");
    sc_json_vec3(&out, sum->bounds.max);
    sc_bytes_print(&out,
                   "}, \"lights\": %u, \"animations\": %u, \"skins\": %u, \"objects\": %u, \"warnings\": [",
                   sum->lights, sum->model->clip_count, sum->model->skin_count, sum->model->node_count);
    for (uint32_t i = 0; i < warnings->count; i++) {
        if (i > 0) sc_json_raw(&out, ", ");
        sc_json_text(&out, warnings->items[i].message);
    }
    sc_json_raw(&out, "]}\n");
    fwrite(out.items, 1, out.count, stdout);
    SC_RELEASE(out);
}

static void print_components(const sc_world *world) {
    const char *lead = "components ";
    for (const sc_type *const *type = sc_world_types(world); *type; type++) {
        uint32_t count = 0;
        SC_EACH_EVEN_DISABLED(world, entity, *type) count += !sc_same(entity, SC_WORLD_ENTITY);
        if (count == 0 || !sc_is_offered(world, *type)) continue;
        printf("%s %s %u", lead, sc_type_name(*type), count);
        lead = ",";
    }
    if (*lead == ',') putchar('\n');
}

static void print_text(const summary *sum, const sc_world *world) {
    sc_vec3 low = sum->bounds.min, high = sum->bounds.max, size = sc_minus(high, low);
    printf("objects     %u\n", sum->model->node_count);
    printf("triangles   %" PRIu64 "\n", sum->triangles);
    printf("size        %.2f x %.2f x %.2f m, from (%.2f, %.2f, %.2f) to (%.2f, %.2f, %.2f)\n", size.x,
           size.y, size.z, low.x, low.y, low.z, high.x, high.y, high.z);
    printf("lights      %u\n", sum->lights);
    printf("skins       %u\n", sum->model->skin_count);
    printf("animations  %u", sum->model->clip_count);
    for (uint32_t i = 0; i < sum->model->clip_count; i++)
        printf("%s %s", i ? "," : ":", sum->model->clips[i].name);
    putchar('\n');
    print_components(world);
    SC_EACH(world, entity, &sc_player_type) {
        const sc_player *player = sc_read(world, entity, sc_player);
        printf("player %-4d \"%s\" at (%.2f, %.2f, %.2f)\n", player->index, sc_name_of(world, entity),
               player->spawn.x, player->spawn.y, player->spawn.z);
    }
}

static int run(const sc_game *game, const sc_options *options) {
    sc_error error;
    sc_session session;
    if (!sc_session_init_options(&session, game, options, &error)) return sc_refuse(options, &error);
    summary sum = summarise(session.import.library, session.model);
    if (options->json)
        print_json(&sum, sc_world_warnings(session.world));
    else
        print_text(&sum, session.world);
    sc_print_warnings(session.world);
    sc_session_release(&session);
    return SC_EXIT_YES;
}

const sc_subcommand sc_info_subcommand = {
    "info", "Say what a level holds", {"[LEVEL]", .optional = SC_OPTIONS("json")}, run};
