// The navmesh set: the store that holds a world's navmeshes, and the limit on the area that they cover.
#include "nav/mesh/navmesh_set.h"

#include "nav/nav.h"
#include "world/layout.h"

static void *create(sc_world *world) {
    sc_navmesh_set *navmeshes = SC_NEW(sc_navmesh_set, 1);
    sc_set_defaults(world, &sc_character_type, &navmeshes->default_character);
    return navmeshes;
}

static void destroy(void *data) {
    sc_navmesh_set *navmeshes = data;
    SC_ITEMS(navmesh, navmeshes->by_size) sc_navmesh_destroy(*navmesh);
    SC_RELEASE(navmeshes->by_size);
    sc_obstacles_release(&navmeshes->obstacles);
    sc_tile_builder_release(&navmeshes->builder);
    sc_nav_search_release(&navmeshes->search);
    sc_nav_path_release(&navmeshes->path);
    free(navmeshes);
}

static void write_state(const void *data, sc_bytes *out) {
    sc_obstacles_write(&((const sc_navmesh_set *)data)->obstacles, out);
}

static bool read_state(void *data, sc_world *world, sc_reader *in) {
    (void)world;
    return sc_obstacles_read(&((sc_navmesh_set *)data)->obstacles, in);
}

const sc_store sc_navmesh_set_store = {
    .name = "walkable space", .create = create, .destroy = destroy, .write = write_state, .read = read_state};

static sc_navmesh_set *stored_set(const sc_world *world) {
    sc_navmesh_set *navmeshes = sc_store_of(world, &sc_navmesh_set_store);
    SC_ASSERT(navmeshes, "the world was made without sc_nav_part");
    return navmeshes;
}

sc_navmesh_set *sc_navmesh_set_of(const sc_world *world) {
    // The physics scene is a cache too, and the next tick would begin by updating it.
    sc_update_colliders((sc_world *)world);
    sc_navmesh_set *navmeshes = stored_set(world);
    sc_obstacles_sync(&navmeshes->obstacles, world);
    return navmeshes;
}

sc_navmesh_set *sc_refresh_navmesh_set(sc_world *world) {
    sc_update_colliders(world);
    sc_navmesh_set *navmeshes = stored_set(world);
    sc_obstacles_refresh(&navmeshes->obstacles, world);
    sc_obstacles_sync(&navmeshes->obstacles, world);
    return navmeshes;
}

sc_navmesh *sc_find_navmesh(const sc_navmesh_set *navmeshes, const sc_agent_size *agent_size) {
    SC_ITEMS(navmesh, navmeshes->by_size) {
        if (!memcmp(&(*navmesh)->agent_size, agent_size, sizeof *agent_size)) return *navmesh;
    }
    return NULL;
}

sc_navmesh *sc_navmesh_for(sc_navmesh_set *navmeshes, const sc_agent_size *agent_size) {
    sc_navmesh *navmesh = sc_find_navmesh(navmeshes, agent_size);
    if (navmesh) return navmesh;
    SC_PUSH(navmeshes->by_size, sc_navmesh_create(agent_size, &navmeshes->obstacles, &navmeshes->builder));
    return SC_LAST(navmeshes->by_size);
}

// ---- The limit on a level's area

enum { MOST_SQUARE_KILOMETRES = 25 };

typedef struct measure {
    float sum, largest; // m²
    sc_entity widest;
} measure;

// The area under an AABB, in m². However narrow a collider is, it takes whole tiles.
static float ground_under(sc_bounds bounds) {
    return sc_max(bounds.max.x - bounds.min.x, SC_NAV_TILE_SIZE) *
           sc_max(bounds.max.y - bounds.min.y, SC_NAV_TILE_SIZE);
}

static bool add_solid(void *context, const sc_proxy *solid) {
    measure *ground = context;
    float area = ground_under(solid->bounds);
    ground->sum += area;
    if (area > ground->largest) *ground = (measure){ground->sum, area, solid->entity};
    return true;
}

// Colliders may lie above each other, or far apart, so the area is the smaller of their sum and the AABB
// around them all.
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
