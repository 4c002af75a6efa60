// The navmesh set: the store that holds a world's navmeshes and passes changes on to them, and the limit on
// the area that they cover.
#include "nav/mesh/navmesh_set.h"

#include "nav/nav.h"
#include "world/layout.h"

enum { TICKS_REMEMBERED = SC_TICKS_PER_SECOND / 2, MOST_CHANGES_A_TICK = 16 };

#define ROUTE_SLACK \
    4.0f // m: a change this far outside the reach of a route may still narrow or widen its way

// ---- The store

static void *create(sc_world *world) {
    sc_navmesh_set *navmeshes = SC_NEW(sc_navmesh_set, 1);
    sc_set_defaults(world, &sc_character_type, &navmeshes->default_character);
    return navmeshes;
}

static void destroy(void *data) {
    sc_navmesh_set *navmeshes = data;
    SC_ITEMS(navmesh, navmeshes->by_size) sc_navmesh_destroy(*navmesh);
    SC_RELEASE(navmeshes->by_size);
    SC_RELEASE(navmeshes->recent_changes);
    sc_obstacles_release(&navmeshes->obstacles);
    sc_tile_builder_release(&navmeshes->builder);
    sc_nav_search_release(&navmeshes->search);
    sc_nav_path_release(&navmeshes->path);
    free(navmeshes);
}

static void write_state(const void *data, sc_bytes *out) {
    const sc_navmesh_set *navmeshes = data;
    sc_obstacles_write(&navmeshes->obstacles, out);
    SC_WRITE_ARRAY(out, navmeshes->recent_changes);
    SC_WRITE(out, navmeshes->changed_at);
    uint32_t count = 0;
    SC_ITEMS(navmesh, navmeshes->by_size) count += (*navmesh)->ledger.count > 0;
    SC_WRITE(out, count);
    SC_ITEMS(navmesh, navmeshes->by_size) {
        if ((*navmesh)->ledger.count == 0) continue;
        SC_WRITE(out, (*navmesh)->agent_size);
        SC_WRITE_ARRAY(out, (*navmesh)->ledger);
    }
}

static bool read_ledgers(sc_navmesh_set *navmeshes, sc_reader *in) {
    for (uint32_t count = sc_reader_count(in, sizeof(sc_agent_size)); count > 0; count--) {
        sc_agent_size agent_size;
        if (!SC_READ(in, agent_size) || !sc_is_valid_agent_size(&agent_size)) return false;
        sc_navmesh *navmesh = sc_navmesh_for(navmeshes, &agent_size);
        SC_READ_ARRAY(in, navmesh->ledger);
    }
    return !in->failed;
}

static bool read_state(void *data, sc_world *world, sc_reader *in) {
    (void)world;
    sc_navmesh_set *navmeshes = data;
    navmeshes->recent_changes.count = navmeshes->changed_at = 0;
    SC_ITEMS(navmesh, navmeshes->by_size) (*navmesh)->ledger.count = 0;
    bool is_valid = sc_obstacles_read(&navmeshes->obstacles, in);
    if (in && is_valid) {
        SC_READ_ARRAY(in, navmeshes->recent_changes);
        SC_READ(in, navmeshes->changed_at);
        is_valid = read_ledgers(navmeshes, in);
    }
    SC_ITEMS(navmesh, navmeshes->by_size) sc_navmesh_forget_ledger(*navmesh);
    return is_valid;
}

const sc_store sc_navmesh_set_store = {
    .name = "walkable space", .create = create, .destroy = destroy, .write = write_state, .read = read_state};

static sc_navmesh_set *stored_set(const sc_world *world) {
    sc_navmesh_set *navmeshes = sc_store_of(world, &sc_navmesh_set_store);
    SC_ASSERT(navmeshes, "the world was made without sc_nav_part");
    return navmeshes;
}

void sc_nav_set_door_finder(sc_world *world, sc_door_finder *find_doors) {
    sc_navmesh_set *navmeshes = sc_store_of(world, &sc_navmesh_set_store);
    if (navmeshes) navmeshes->obstacles.find_doors = find_doors;
}

// ---- Changes

static void sync_navmeshes(sc_navmesh_set *navmeshes, const sc_world *world) {
    uint64_t link_stamp = navmeshes->obstacles.link_stamp;
    sc_obstacles_sync(&navmeshes->obstacles, world);
    SC_ITEMS(each, navmeshes->by_size) {
        sc_navmesh *navmesh = *each;
        navmesh->epoch += link_stamp != navmeshes->obstacles.link_stamp;
        SC_ITEMS(change, navmeshes->obstacles.changes) {
            if (!sc_is_overhead(change, &navmesh->agent_size)) sc_navmesh_invalidate(navmesh, change->bounds);
        }
    }
}

sc_navmesh_set *sc_navmesh_set_of(const sc_world *world) {
    // The physics scene is a cache too, and the next tick would begin by updating it.
    sc_update_colliders((sc_world *)world);
    sc_navmesh_set *navmeshes = stored_set(world);
    sync_navmeshes(navmeshes, world);
    return navmeshes;
}

// A tick's first changes are kept one by one, and the rest as one box around them.
static void remember_change(sc_navmesh_set *navmeshes, sc_bounds bounds, uint32_t now) {
    uint32_t count = navmeshes->recent_changes.count;
    if (count >= MOST_CHANGES_A_TICK &&
        navmeshes->recent_changes.items[count - MOST_CHANGES_A_TICK].tick == now) {
        const sc_recent_change *last = &navmeshes->recent_changes.items[--navmeshes->recent_changes.count];
        bounds = sc_bounds_union(bounds,
                                 (sc_bounds){{last->min.x, last->min.y, 0}, {last->max.x, last->max.y, 0}});
    }
    SC_PUSH(navmeshes->recent_changes, (sc_recent_change){sc_xy(bounds.min), sc_xy(bounds.max), now});
    navmeshes->changed_at = now;
}

static void forget_old_changes(sc_navmesh_set *navmeshes, uint32_t now) {
    uint32_t kept = 0;
    SC_ITEMS(change, navmeshes->recent_changes) {
        if (now - change->tick < TICKS_REMEMBERED) navmeshes->recent_changes.items[kept++] = *change;
    }
    navmeshes->recent_changes.count = kept;
}

sc_navmesh_set *sc_refresh_navmesh_set(sc_world *world, bool postpones) {
    sc_update_colliders(world);
    sc_navmesh_set *navmeshes = stored_set(world);
    sc_obstacles_refresh(&navmeshes->obstacles, world, postpones);
    forget_old_changes(navmeshes, sc_scaled_now(world));
    SC_ITEMS(change, navmeshes->obstacles.changes) {
        bool matters = false;
        SC_ITEMS(navmesh, navmeshes->by_size) {
            if ((*navmesh)->ledger.count == 0 || sc_is_overhead(change, &(*navmesh)->agent_size)) continue;
            sc_navmesh_charge_again(*navmesh, change->bounds);
            matters = true;
        }
        if (matters) remember_change(navmeshes, change->bounds, sc_scaled_now(world));
    }
    sync_navmeshes(navmeshes, world);
    return navmeshes;
}

static float distance_to(const sc_recent_change *change, sc_vec3 point) {
    return sc_nav_distance(sc_xy(point), sc_v2(sc_clamp(point.x, change->min.x, change->max.x),
                                               sc_clamp(point.y, change->min.y, change->max.y)));
}

bool sc_has_way_changed(const sc_navmesh_set *navmeshes, uint32_t since, sc_vec3 from, sc_vec3 to,
                        float length) {
    if (navmeshes->changed_at <= since) return false;
    SC_ITEMS(link, navmeshes->obstacles.links) {
        if (link->crossing == SC_CROSSING_TELEPORT) return true; // then any place may be on the way
    }
    SC_ITEMS(change, navmeshes->recent_changes) {
        if (change->tick > since &&
            distance_to(change, from) + distance_to(change, to) < length + ROUTE_SLACK)
            return true;
    }
    return false;
}

// ---- Navmeshes by size

// The place in `by_size` where the navmesh of this size is, or belongs.
static uint32_t place_of(const sc_navmesh_set *navmeshes, const sc_agent_size *agent_size) {
    uint32_t low = 0, high = navmeshes->by_size.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (memcmp(&navmeshes->by_size.items[middle]->agent_size, agent_size, sizeof *agent_size) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

sc_navmesh *sc_find_navmesh(const sc_navmesh_set *navmeshes, const sc_agent_size *agent_size) {
    uint32_t place = place_of(navmeshes, agent_size);
    sc_navmesh *navmesh = place < navmeshes->by_size.count ? navmeshes->by_size.items[place] : NULL;
    return navmesh && !memcmp(&navmesh->agent_size, agent_size, sizeof *agent_size) ? navmesh : NULL;
}

sc_navmesh *sc_navmesh_for(sc_navmesh_set *navmeshes, const sc_agent_size *agent_size) {
    sc_navmesh *navmesh = sc_find_navmesh(navmeshes, agent_size);
    if (navmesh) return navmesh;
    uint32_t place = place_of(navmeshes, agent_size);
    navmesh = sc_navmesh_create(agent_size, &navmeshes->obstacles, &navmeshes->builder);
    SC_PUSH(navmeshes->by_size, navmesh);
    for (uint32_t i = navmeshes->by_size.count - 1; i > place; i--)
        SC_SWAP(navmeshes->by_size.items[i], navmeshes->by_size.items[i - 1]);
    return navmesh;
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
