// A player in a costume whose clips follow what it does. It waves as the level begins, and on `use` even
// while it runs. It holds a lantern on a bone, and looks at a post. With a rigged model from Blender, name
// that file as the costume instead.
#include <scoria/scoria.h>

enum { BODY, HEAD, SHOULDER, ARM, LEFT_HIP, LEFT_LEG, RIGHT_HIP, RIGHT_LEG };

// Swings a node about its X, to one angle and back. The keys are quaternions, so they hold half the angle.
#define KEY(degrees) sc_sin(sc_radians(degrees) / 2), 0, 0, sc_cos(sc_radians(degrees) / 2)
#define SWING(joint, seconds, from, to)                                   \
    (sc_channel) {                                                        \
        joint, SC_CHANNEL_ROTATION, SC_INTERPOLATION_LINEAR, 3, 4,        \
            (const float[]){0, (seconds) / 2, seconds}, (const float[]) { \
            KEY(from), KEY(to), KEY(from)                                 \
        }                                                                 \
    }

static void make_robot(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    sc_vec3 thigh = {0, 0, -0.375f}, leg = {0.2f, 0.2f, 0.75f};
    sc_node nodes[] = {
        [BODY] = {"Body", .mesh = box, .position = {0, 0, 1.1f}, .scale = {0.6f, 0.35f, 0.7f}},
        [HEAD] = {"Head", .mesh = box, .position = {0, 0, 1.65f}, .scale = {0.3f, 0.3f, 0.3f}},
        [SHOULDER] = {"Shoulder", .position = {-0.4f, 0, 1.4f}},
        [ARM] = {"Arm", &nodes[SHOULDER], .mesh = box, .position = {0, 0, -0.3f},
                 .scale = {0.15f, 0.15f, 0.6f}},
        [LEFT_HIP] = {"Hip.L", .position = {0.17f, 0, 0.75f}},
        [LEFT_LEG] = {"Leg.L", &nodes[LEFT_HIP], .mesh = box, .position = thigh, .scale = leg},
        [RIGHT_HIP] = {"Hip.R", .position = {-0.17f, 0, 0.75f}},
        [RIGHT_LEG] = {"Leg.R", &nodes[RIGHT_HIP], .mesh = box, .position = thigh, .scale = leg},
    };
    const sc_channel idle[] = {SWING(SHOULDER, 2.0f, -20, -30)};
    const sc_channel run[] = {SWING(LEFT_HIP, 0.5f, -40, 40), SWING(RIGHT_HIP, 0.5f, 40, -40)};
    const sc_channel wave[] = {SWING(SHOULDER, 1.0f, -20, -170)};
    const sc_clip_marker steps[] = {{"step", 0}, {"step", 0.25f}};
    const sc_clip clips[] = {{"Idle", idle, SC_COUNT(idle), .end = 2},
                             {"Run", run, SC_COUNT(run), .end = 0.5f, steps, SC_COUNT(steps)},
                             {"Wave", wave, SC_COUNT(wave), .end = 1}};
    sc_model robot = {nodes, SC_COUNT(nodes), .clips = clips, .clip_count = SC_COUNT(clips)};
    sc_library_add_model(library, "robot", &robot);
}

static void make_assets(sc_library *library) {
    make_robot(library);
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    sc_node nodes[] = {
        {"Floor", .mesh = box, .position = {0, 0, -0.5f}, .scale = {30, 30, 1}},
        {"Player", .properties = SC_PROPERTIES({"player", "true"}, {"camera.view", "third_person"},
                                               {"costume.model", "robot"}, {"animator.run_speed", "5"},
                                               {"look_ik.target", "Post"})},
        {"Lantern", &nodes[1], .mesh = box, .scale = {0.2f, 0.2f, 0.2f},
         .properties = SC_PROPERTIES({"bone.name", "Shoulder"}, {"bone.offset", "0, 0, -0.7"})},
        {"Post", .mesh = box, .position = {3, 3, 1}, .scale = {0.3f, 0.3f, 2}},
    };
    sc_model field = {nodes, SC_COUNT(nodes),
                      .properties = SC_PROPERTIES({"on.begin", "Player: animate Wave"})};
    sc_library_add_model(library, "field", &field);
}

static void wave_on_use(sc_world *world) {
    if (sc_pressed(world, 1, "use"))
        sc_play_layer(world, sc_find_player(world, 1), &(sc_layer_desc){"Wave", .mask = "Shoulder"});
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Animation",
        .level = "field",
        .make_assets = make_assets,
        .systems = SC_SYSTEMS({.run = wave_on_use}),
    };
    return sc_run(&game, argc, argv);
}
