// A sentry sweeps the yard with a ray, and shows it with a debug line. Press F1 for the other debug views:
// there is something here for each.
#include <scoria/scoria.h>

struct sentry {
    float yaw;
};
SC_TYPE(sentry, "Looks round and round", SC_PROP(yaw, "Where it looks, in degrees"));

static void keep_watch(sc_world *world) {
    SC_EACH(world, entity, &sentry_type) {
        float yaw = sc_get(world, entity, sentry)->yaw += 30 * SC_TICK;
        sc_ray gaze = {sc_pose_of(world, entity).position, sc_heading(sc_radians(yaw), 0), 6};
        sc_query_hit hit;
        if (sc_raycast(world, gaze, &(sc_query_filter){.ignore = entity}, &hit)) gaze.length = hit.distance;
        sc_debug_line(world, gaze.origin, sc_along(gaze.origin, gaze.direction, gaze.length),
                      (sc_color){1, 0.6f, 0, 1});
    }
}

static void make_level(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_property *wolf =
        SC_PROPERTIES({"agent.chase", "Player"}, {"surround", "true"}, {"character.speed", "2"});
    const sc_node nodes[] = {
        {"Floor", .mesh = box, .position = {0, 0, -0.5f}, .scale = {20, 20, 1}},
        {"Player", .position = {0, -4, 0}, .rotation = sc_facing(0),
         .properties = SC_PROPERTIES({"player", "true"}, {"camera.view", "third_person"})},
        {"Sentry", .mesh = box, .position = {3, 0, 0.5f}, .properties = SC_PROPERTIES({"sentry", "true"})},
        {"Crate", .mesh = box, .position = {-2, -1, 2}, .properties = SC_PROPERTIES({"body", "true"})},
        {"Plate", .position = {2, -3, 0.5f}, .scale = {1, 1, 0.5f},
         .properties = SC_PROPERTIES({"trigger", "true"}, {"on.enter", "Gate: open"})},
        {"Gate", .mesh = box, .position = {0, 3, 1}, .scale = {6, 0.3f, 2},
         .properties = SC_PROPERTIES({"mover.offset", "0, 0, 2.5"})},
        {"Wolf", .mesh = box, .position = {-2, 6, 0.6f}, .scale = {0.5f, 0.8f, 1.2f}, .properties = wolf},
        {"Wolf.001", .mesh = box, .position = {2, 7, 0.6f}, .scale = {0.5f, 0.8f, 1.2f}, .properties = wolf},
    };
    sc_library_add_model(library, "yard", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Debugging",
        .level = "yard",
        .make_assets = make_level,
        .types = SC_TYPES(&sentry_type),
        .systems = SC_SYSTEMS({.run = keep_watch, .name = "keep watch"}),
    };
    return sc_run(&game, argc, argv);
}
