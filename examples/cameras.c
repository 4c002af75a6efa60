// A duel over the shoulder. The middle mouse button locks on, and a flick of the mouse switches targets. A
// hit stops time for a moment, and a kill slows it. Walk onto the plate for a shot that flies round the yard.
#include <scoria/scoria.h>

static void make_assets(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_property *dummy =
        SC_PROPERTIES({"character", "true"}, {"health.max", "30"}, {"on.damage", "self: freeze 0.08"},
                      {"on.death", "self: slow 1"});
    const sc_vec3 body = {0.6f, 0.4f, 1.8f};
    const sc_node nodes[] = {
        {"Floor", .mesh = box, .position = {0, 0, -0.5f}, .scale = {30, 30, 1}},
        {"Wall", .mesh = box, .position = {2, -4, 1.5f}, .scale = {0.4f, 12, 3}},
        {"Player", .mesh = box, .position = {0, -3, 0.9f}, .rotation = sc_facing(0), .scale = body,
         .properties = SC_PROPERTIES({"player", "true"}, {"weapon.kind", "melee"}, {"lock_on", "true"},
                                     {"camera.view", "third_person"}, {"camera.shoulder", "0.7"})},
        {"Dummy", .mesh = box, .position = {-2, 3, 0.9f}, .scale = body, .properties = dummy},
        {"Dummy.001", .mesh = box, .position = {-6, 4, 0.9f}, .scale = body, .properties = dummy},
        {"Plate", .mesh = box, .position = {-5, -3, 0}, .scale = {2, 2, 0.1f},
         .properties =
             SC_PROPERTIES({"trigger", "true"}, {"visible", "true"}, {"on.enter", "Tour: blend 1"})},
        // In Blender, this would be a camera and a curve.
        {"Tour", .properties = SC_PROPERTIES({"shot.path", "Rail"}, {"shot.look_at", "Player"},
                                             {"shot.seconds", "4"}, {"shot.control", "still"})},
        {"Rail", .properties = SC_PROPERTIES({"curve.points", "-10,-8,2, -12,0,4, -8,8,5, 0,9,6"})},
    };
    sc_library_add_model(library, "yard", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

static void show_hits(const sc_world *world, sc_stage *stage) {
    SC_CUES(stage, hit, sc_damage) {
        sc_flash(stage, hit->entity, SC_WHITE, 0.15f);
        const sc_player *attacker = sc_read(world, hit->other, sc_player);
        if (attacker) sc_rumble(stage, attacker->index, 0.6f, 0.15f);
    }
}

int main(int argc, char **argv) {
    const sc_game game = {.title = "Cameras",
                          .level = "yard",
                          .make_assets = make_assets,
                          .presenters = SC_PRESENTERS(show_hits)};
    return sc_run(&game, argc, argv);
}
