// Puppets at the top of a flight of stairs. Click to knock one down: a blow that it survives floors it for
// three seconds, and the second kills it. With a rigged model from Blender, name that file as the costume
// instead.
#include <scoria/scoria.h>

enum { STEPS = 10 };

// Six rigid parts, each a mesh that hangs from its joint. A skinned model needs no more set-up than this
// does.
static sc_asset add_part(sc_library *library, const char *name, sc_vec3 center, sc_vec3 size) {
    sc_mesh mesh = *sc_library_mesh(library, sc_asset_named(SC_BOX_MESH));
    sc_vec3 points[24];
    for (uint32_t i = 0; i < SC_COUNT(points); i++)
        points[i] = sc_plus(center, sc_times(mesh.positions[i], size));
    mesh.positions = points;
    return sc_library_add_mesh(library, name, &mesh);
}

static void make_puppet(sc_library *library) {
    sc_asset trunk = add_part(library, "trunk", sc_v3(0, 0, 0.3f), sc_v3(0.4f, 0.24f, 0.6f));
    sc_asset head = add_part(library, "head", sc_v3(0, 0, 0.15f), sc_v3(0.24f, 0.24f, 0.28f));
    sc_asset arm = add_part(library, "arm", sc_v3(0, 0, -0.3f), sc_v3(0.1f, 0.1f, 0.65f));
    sc_asset leg = add_part(library, "leg", sc_v3(0, 0, -0.45f), sc_v3(0.15f, 0.15f, 0.9f));
    sc_node nodes[] = {
        {"Trunk", .mesh = trunk, .position = {0, 0, 0.9f}},
        {"Head", &nodes[0], .mesh = head, .position = {0, 0, 0.62f}},
        {"Arm.L", &nodes[0], .mesh = arm, .position = {0.28f, 0, 0.55f}},
        {"Arm.R", &nodes[0], .mesh = arm, .position = {-0.28f, 0, 0.55f}},
        {"Leg.L", &nodes[0], .mesh = leg, .position = {0.12f, 0, 0}},
        {"Leg.R", &nodes[0], .mesh = leg, .position = {-0.12f, 0, 0}},
    };
    sc_library_add_model(library, "puppet", &(sc_model){nodes, .node_count = SC_COUNT(nodes)});
}

static void make_assets(sc_library *library) {
    make_puppet(library);
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_property *puppet =
        SC_PROPERTIES({"character", "true"}, {"costume.model", "puppet"}, {"ragdoll", "true"},
                      {"health.max", "20"}, {"on.damage", "self: collapse; self: recover after 3"});
    sc_node nodes[5 + STEPS] = {
        {"Floor", .mesh = box, .position = {0, 0, -0.5f}, .scale = {40, 40, 1}},
        {"Player", .position = {0, -3, 2},
         .properties =
             SC_PROPERTIES({"player", "true"}, {"weapon.kind", "hitscan"}, {"weapon.knockback", "4"})},
        {"Left", .position = {-2, -0.3f, 2}, .properties = puppet},
        {"Middle", .position = {0, -0.3f, 2}, .properties = puppet},
        {"Right", .position = {2, -0.3f, 2}, .properties = puppet},
    };
    for (int i = 0; i < STEPS; i++) {
        float height = 2 - 0.2f * (float)i;
        nodes[5 + i] = (sc_node){"Step", .mesh = box, .position = {0, 0.3f * (float)i - 3, height / 2},
                                 .scale = {8, 6, height}};
    }
    sc_library_add_model(library, "stairs", &(sc_model){nodes, .node_count = SC_COUNT(nodes)});
}

// The first puppet trips by itself.
static void trip(sc_world *world) {
    sc_entity puppet = sc_find(world, "Left");
    if (sc_now(world) == SC_TICKS_PER_SECOND)
        sc_push_ragdoll(world, puppet, sc_v3(0, 3, 0), sc_eye_of(world, puppet));
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Ragdoll",
        .level = "stairs",
        .make_assets = make_assets,
        .systems = SC_SYSTEMS({.run = trip}),
    };
    return sc_run(&game, argc, argv);
}
