// Joints, from a level and from code. Push the door open and cross the bridge. Beyond it, a plate reverses
// the windmill, and a timer snaps the rope that holds a crate. Press F3 twice to see the joints.
#include <scoria/scoria.h>

enum { PLANKS = 12 };

// Each plank is hinged to the last, about X. The two ends are hinged to the level.
static void build_bridge(sc_world *world) {
    sc_entity last = SC_NO_ENTITY;
    sc_pose pivot = {{0, 0, -0.05f}, sc_quat_between(SC_UP, sc_v3(1, 0, 0))};
    for (int i = 0; i < PLANKS; i++) {
        sc_entity plank = sc_spawn_at(world, sc_plus(pivot.position, sc_v3(0, 0.25f, 0)));
        sc_get(world, plank, sc_transform)->scale = sc_v3(2, 0.44f, 0.1f);
        sc_add(world, plank, sc_appearance)->mesh = sc_asset_named(SC_BOX_MESH);
        sc_add(world, plank, sc_collider);
        sc_add(world, plank, sc_body)->mass = 8;
        sc_spawn_joint(world, SC_JOINT_HINGE, plank, last, pivot);
        pivot.position.y += 0.5f;
        last = plank;
    }
    sc_set_name(world, sc_spawn_joint(world, SC_JOINT_HINGE, last, SC_NO_ENTITY, pivot), "Post");
}

static void show_load(const sc_world *world, sc_stage *stage) {
    const sc_joint *post = sc_read(world, sc_find(world, "Post"), sc_joint);
    if (post)
        sc_draw_text(stage, &(sc_text_style){.position = {20, 20}}, "The far post holds %.0f N",
                     sc_length(post->force));
}

// In Blender, these would be objects with custom properties.
static void make_level(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_node nodes[] = {
        {"Near bank", .mesh = box, .position = {0, -5, -1}, .scale = {14, 10, 2}},
        {"Far bank", .mesh = box, .position = {0, 11, -1}, .scale = {14, 10, 2}},
        {"Player", .position = {2, -7, 0}, .rotation = sc_facing(0),
         .properties = SC_PROPERTIES({"player", "true"})},
        {"Door", .mesh = box, .position = {0, -2, 0.6f}, .scale = {1.4f, 0.06f, 1},
         .properties = SC_PROPERTIES({"body.mass", "25"})},
        {"Hinge", .position = {-0.7f, -2, 0.6f},
         .properties = SC_PROPERTIES({"joint.a", "Door"}, {"joint.min", "-100"}, {"joint.max", "100"},
                                     {"joint.stiffness", "20"}, {"joint.damping", "15"})},
        {"Sails", .mesh = box, .position = {-4, 9, 3}, .scale = {5, 0.1f, 0.5f},
         .properties = SC_PROPERTIES({"body", "true"})},
        {"Axle", .position = {-4, 9, 3}, .rotation = sc_quat_between(SC_UP, sc_v3(0, 1, 0)),
         .properties = SC_PROPERTIES({"joint.a", "Sails"}, {"joint.motor", "60"})},
        {"Plate", .mesh = box, .position = {0, 8, 0}, .scale = {2, 2, 0.1f},
         .properties =
             SC_PROPERTIES({"trigger", "true"}, {"visible", "true"}, {"on.enter", "Axle: reverse"})},
        {"Crate", .mesh = box, .position = {5.5f, 9, 3}, .properties = SC_PROPERTIES({"body", "true"})},
        {"Rope", .position = {4, 9, 6},
         .properties = SC_PROPERTIES({"joint.kind", "rope"}, {"joint.a", "Crate"}, {"timer.seconds", "8"},
                                     {"on.timeout", "self: break"})},
    };
    sc_library_add_model(library, "gorge", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Joints",
        .level = "gorge",
        .make_assets = make_level,
        .start = build_bridge,
        .presenters = SC_PRESENTERS(show_load),
    };
    return sc_run(&game, argc, argv);
}
