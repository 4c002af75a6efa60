#include "nav/mesh/extent.h"

#include "nav/mesh/tile.h"
#include "physics/scene/scene.h"

enum { MOST_SQUARE_KILOMETRES = 25 };

typedef struct measure {
    float sum, largest; // m²
    sc_entity widest;
} measure;

// In m². However narrow it is, it takes whole tiles.
static float ground_under(sc_bounds bounds) {
    return sc_max(bounds.max.x - bounds.min.x, SC_TILE_SIZE) *
           sc_max(bounds.max.y - bounds.min.y, SC_TILE_SIZE);
}

static bool add_solid(void *context, const sc_proxy *solid) {
    measure *ground = context;
    float area = ground_under(solid->bounds);
    ground->sum += area;
    if (area > ground->largest) *ground = (measure){ground->sum, area, solid->entity};
    return true;
}

// Solids may lie above each other, or far apart: so it is the less of their sum and the box around them all.
bool sc_check_navmesh_extent(sc_world *world, sc_error *error) {
    const float most = MOST_SQUARE_KILOMETRES * 1e6f;
    sc_update_colliders(world);
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    const sc_bounds all = sc_physics_scene_bounds(scene, SC_ROLE_STATIC | SC_ROLE_MOVER);
    if (sc_bounds_are_empty(all) || ground_under(all) <= most) return true;

    measure ground = {0};
    sc_broad_phase_query(scene, all, SC_ROLE_STATIC | SC_ROLE_MOVER, SC_ALL_LAYERS, add_solid, &ground);
    return ground.sum <= most ||
           sc_fail(
               error,
               "object \"%s\": with it, the ground is over the limit of %d km² for finding routes; make it "
               "smaller or, if it is only scenery, set collider.shape = none",
               sc_name_of(world, ground.widest), MOST_SQUARE_KILOMETRES);
}
