// The `path` command: the route that a default character would walk.
#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "app/session/session.h"
#include "nav/nav.h"

#include <scoria/nav.h>

static void print_json(sc_route route, const sc_vec3 *points) {
    sc_bytes out = {0};
    sc_bytes_print(&out, "{\"reached\": %s, \"length\": ", route.reached ? "true" : "false");
    sc_json_float(&out, route.length);
    sc_json_raw(&out, ", \"points\": [");
    for (uint32_t i = 0; i < route.point_count; i++) {
        sc_json_item(&out);
        sc_json_vec3(&out, points[i]);
    }
    sc_json_raw(&out, "]}\n");
    fwrite(out.items, 1, out.count, stdout);
    SC_RELEASE(out);
}

static void print_text(sc_route route, const sc_vec3 *points, sc_vec3 goal) {
    for (uint32_t i = 0; i < route.point_count; i++)
        printf("%.2f, %.2f, %.2f\n", points[i].x, points[i].y, points[i].z);
    if (route.reached) {
        printf("reached, in %.2f m\n", route.length);
    } else if (route.point_count) {
        printf("out of reach: after %.2f m, the route ends %.2f m from the goal\n", route.length,
               sc_distance(points[route.point_count - 1], goal));
    }
}

static int run(const sc_game *game, const sc_options *options) {
    sc_error error;
    sc_session session;
    if (!sc_session_init_options(&session, game, options, &error)) return sc_refuse(options, &error);
    sc_print_warnings(session.world);
    if (!sc_check_navmesh_extent(session.world, &error)) {
        sc_fail_in(&error, "%s", session.level);
        sc_session_release(&session);
        return sc_refuse(options, &error);
    }

    const sc_route_desc desc = {.from = options->from.value, .to = options->to.value};
    uint32_t count = sc_find_route(session.world, &desc, NULL, 0).point_count;
    sc_vec3 *points = SC_NEW(sc_vec3, count);
    sc_route route = sc_find_route(session.world, &desc, points, count);
    if (count == 0) fprintf(stderr, "%s: there is no ground to stand on near --from\n", session.level);
    if (options->json) {
        print_json(route, points);
    } else {
        print_text(route, points, desc.to);
    }
    free(points);
    sc_session_release(&session);
    return route.reached ? SC_EXIT_YES : SC_EXIT_NO;
}

const sc_subcommand sc_path_subcommand = {
    "path",
    "Print the route that a default character would walk",
    {"[LEVEL]", .required = SC_OPTIONS("from", "to"), .optional = SC_OPTIONS("json")},
    run};
