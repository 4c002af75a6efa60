// A kart with a rider that chases the player, and a conveyor for it to cross.
#include "traffic.h"

#include <scoria/asset.h>
#include <scoria/physics.h>
#include <scoria/scene.h>

static sc_entity add_box(sc_world *world, sc_vec3 position, sc_vec3 size) {
    sc_entity box = sc_spawn_at(world, position);
    sc_get(world, box, sc_transform)->scale = size;
    sc_add(world, box, sc_appearance)->mesh = sc_asset_named(SC_BOX_MESH);
    sc_add(world, box, sc_collider);
    return box;
}

void add_traffic(sc_world *world) {
    sc_get(world, add_box(world, sc_v3(8, 3, 0), sc_v3(4, 4, 0.5f)), sc_collider)->conveyor = sc_v3(-2, 1, 0);

    sc_vec3 place = {8, 6, 1.2f};
    sc_entity kart = add_box(world, place, sc_v3(1, 1.8f, 0.3f)), rider = sc_spawn_at(world, place);
    sc_add(world, kart, sc_body)->mass = 150;
    sc_add(world, kart, sc_vehicle)->speed = 6;
    for (int i = 0; i < 4; i++) {
        sc_vec3 hub = sc_plus(place, sc_v3(i & 1 ? 0.6f : -0.6f, i & 2 ? 0.7f : -0.7f, -0.2f));
        sc_entity wheel = add_box(world, hub, sc_v3(0.2f, 0.6f, 0.6f));
        sc_add(world, wheel, sc_wheel);
        sc_attach(world, wheel, kart);
    }
    sc_add(world, rider, sc_character);
    sc_get_in(world, rider, kart);
}

void drive_traffic(sc_world *world) {
    SC_EACH(world, kart, &sc_vehicle_type) {
        sc_get(world, kart, sc_vehicle)->throttle = sc_now(world) % 300 < 220 ? 1 : -1;
        sc_steer_toward(world, kart, sc_pose_of(world, sc_find_player(world, 1)).position);
    }
}
