// Vehicles. Walk up to the red kart and press `use` to get in, then race the blue one, which a system drives
// along the track's curve. The course has a conveyor and a swinging hammer.
#include <scoria/scoria.h>

struct racer {
    sc_entity track;
    float distance;
};
SC_TYPE(racer, "A vehicle that drives itself round a curve", //
        SC_PROP(track, "The curve"), SC_FIELD(distance, "Metres along it, of the point that it aims at"));

struct lap {
    sc_entity entity;
};
SC_TYPE(lap, "A racer has been round", SC_FIELD(entity, "The racer"));

// A racer chases a point that keeps ahead of it on the track, and eases off in bends.
static void race(sc_world *world) {
    const float lead = 7; // metres
    SC_EACH(world, kart, &racer_type, &sc_vehicle_type) {
        struct racer *racer = sc_get(world, kart, racer);
        sc_vec3 aim = sc_curve_point(world, racer->track, racer->distance);
        racer->distance += sc_max(lead - sc_distance(sc_pose_of(world, kart).position, aim), 0);
        if (racer->distance > sc_curve_length(world, racer->track)) {
            racer->distance = 0;
            sc_send(world, lap, kart);
        }
        sc_steer_toward(world, kart, aim);
        sc_vehicle *vehicle = sc_get(world, kart, sc_vehicle);
        vehicle->throttle = 1 - 0.3f * sc_abs(vehicle->steering);
    }
}

static void show_speed(const sc_world *world, sc_stage *stage) {
    const sc_vehicle *vehicle = sc_read(world, sc_vehicle_of(world, sc_find_player(world, 1)), sc_vehicle);
    if (!vehicle) return;
    sc_draw_text(stage, &(sc_text_style){.position = {20, 20}}, "%.0f km/h",
                 3.6f * sc_abs(vehicle->forward_speed));
}

static sc_asset paint(sc_library *library, const char *name, uint32_t color) {
    sc_material material = {.color = sc_hex_color(color), .roughness = 0.6f};
    return sc_library_add_material(library, name, &material);
}

// A kart's front is its -Y. Its wheels and its seat are its children.
static uint32_t add_kart(sc_node *nodes, uint32_t count, sc_node kart, sc_asset body, sc_asset tyre) {
    static const sc_property wheel[] = {{"wheel", "true"}, {0}}, seat[] = {{"vehicle_seat", "true"}, {0}};
    const sc_node *parent = &nodes[count];
    nodes[count++] = kart;
    nodes[count++] =
        (sc_node){"Chassis", parent, .mesh = body, .position = {0, 0, 0.35f}, .scale = {1, 2, 0.3f}};
    nodes[count++] = (sc_node){"Seat", parent, .position = {0, 0.3f, 0.1f}, .properties = seat};
    for (int i = 0; i < 4; i++) {
        sc_vec3 hub = {i & 1 ? 0.65f : -0.65f, i & 2 ? 0.7f : -0.7f, 0.25f};
        nodes[count++] = (sc_node){"Wheel",
                                   parent,
                                   .mesh = tyre,
                                   .position = hub,
                                   .scale = {0.25f, 0.5f, 0.5f},
                                   .properties = wheel};
    }
    return count;
}

// In Blender, these would be objects with custom properties.
static void make_level(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    sc_asset grass = sc_library_add_box(library, "grass", paint(library, "green", 0x5B8C45));
    sc_asset red = sc_library_add_box(library, "red kart", paint(library, "red", 0xD83A2E));
    sc_asset blue = sc_library_add_box(library, "blue kart", paint(library, "blue", 0x2E6FD8));
    sc_asset tyre = sc_library_add_sphere(library, "tyre", paint(library, "rubber", 0x202020));
    sc_node nodes[24] = {
        {"Pendulum", .position = {0, 14, 5}, .rotation = sc_quat_about(sc_v3(0, 1, 0), SC_PI / 2),
         .properties = SC_PROPERTIES({"mover.swing", "60"}, {"mover.seconds", "2"})},
        {"Hammer", &nodes[0], .mesh = box, .position = {2.2f, 0, 0}, .scale = {4.4f, 0.5f, 0.5f}},
        {"Ground", .mesh = grass, .position = {0, 0, -0.5f}, .scale = {200, 200, 1}},
        {"Island", .mesh = box, .position = {0, 0, 0.5f}, .scale = {8, 8, 1}},
        {"Belt", .mesh = box, .position = {-10, 0, 0}, .scale = {6, 8, 0.04f},
         .properties = SC_PROPERTIES({"collider.conveyor", "0, -3, 0"})},
        {"Track", .properties = SC_PROPERTIES({"curve.closed", "true"},
                                              {"curve.points", "10,0,0, 7,7,0, 0,10,0, -7,7,0, -10,0,0, "
                                                               "-7,-7,0, 0,-10,0, 7,-7,0"})},
        {"Player", .position = {14, -5, 0}, .rotation = sc_facing(0),
         .properties = SC_PROPERTIES({"player", "true"}, {"hands.nearest", "true"})},
    };
    sc_node kart = {"Kart", .position = {14, -2, 0}, .rotation = sc_facing(0),
                    .properties = SC_PROPERTIES({"vehicle.speed", "14"}, {"body.mass", "150"})};
    sc_node rival = {
        "Rival", .position = {10, -2, 0}, .rotation = sc_facing(0),
        .properties = SC_PROPERTIES({"vehicle.speed", "10"}, {"body.mass", "150"}, {"racer.track", "Track"})};
    uint32_t count = add_kart(nodes, add_kart(nodes, 7, kart, red, tyre), rival, blue, tyre);
    sc_library_add_model(library, "circuit", &(sc_model){.nodes = nodes, .node_count = count});
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Vehicles",
        .level = "circuit",
        .make_assets = make_level,
        .types = SC_TYPES(&racer_type),
        .events = SC_TYPES(&lap_type),
        .systems = SC_SYSTEMS({.run = race}),
        .presenters = SC_PRESENTERS(show_speed),
    };
    return sc_run(&game, argc, argv);
}
