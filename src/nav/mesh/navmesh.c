// The navmesh's tiles: builds them on demand, joins their polygons by portals, and places off-mesh links.
#include "nav/mesh/navmesh.h"

#include "physics/validate.h"

#define SIZE_GRAIN 0.025f // m: agent sizes are rounded to multiples of this
#define ROUNDING 0.01f    // of a grain: 0.4 must stay 0.4

static float rounded_up(float size) { return (float)sc_ceil(size / SIZE_GRAIN - ROUNDING) * SIZE_GRAIN; }
static float rounded_down(float size) { return (float)sc_floor(size / SIZE_GRAIN + ROUNDING) * SIZE_GRAIN; }

sc_agent_size sc_agent_size_of(const sc_character *character) {
    // An agent thinner than a sample and a half could slip between two samples.
    float radius = rounded_up(sc_clamp(character->radius, 1.5f * SC_NAV_SAMPLE, 2 * SC_NAV_TILE_SIZE));
    float height =
        rounded_up(sc_clamp(character->height, 2 * sc_clamp(character->radius, 0.05f, radius), 100));
    return (sc_agent_size){
        .radius = radius,
        .height = height,
        .step = rounded_down(sc_clamp(character->step, 0, height / 2)),
        .slope = (float)sc_floor(sc_clamp(character->slope, 0, 80)),
        .filter = {character->layers, character->mask},
    };
}

bool sc_is_valid_agent_size(const sc_agent_size *agent_size) {
    return sc_in_range(agent_size->radius, SC_NAV_SAMPLE, 3 * SC_NAV_TILE_SIZE) &&
           sc_in_range(agent_size->height, SC_NAV_SAMPLE / 2, 101) &&
           sc_in_range(agent_size->step, 0, agent_size->height) && sc_in_range(agent_size->slope, 0, 80);
}

sc_navmesh *sc_navmesh_create(const sc_agent_size *agent_size, const sc_obstacle_snapshot *obstacles,
                              sc_tile_builder *builder) {
    sc_navmesh *navmesh = SC_NEW(sc_navmesh, 1);
    *navmesh = (sc_navmesh){.agent_size = *agent_size,
                            .climb = sc_agent_size_climb(agent_size),
                            .obstacles = obstacles,
                            .builder = builder};
    return navmesh;
}

void sc_navmesh_destroy(sc_navmesh *navmesh) {
    SC_ITEMS(tile, navmesh->tiles) {
        SC_RELEASE((*tile)->polygons);
        SC_RELEASE((*tile)->heights);
        SC_RELEASE((*tile)->portals);
        free(*tile);
    }
    SC_RELEASE(navmesh->tiles);
    SC_RELEASE(navmesh->links);
    sc_map_release(&navmesh->tile_numbers);
    free(navmesh);
}

// ---- Building

static void build_if_changed(sc_navmesh *navmesh, sc_nav_tile *tile) {
    sc_tile_builder *builder = navmesh->builder;
    sc_obstacles_gather(navmesh->obstacles, sc_tile_builder_begin(builder, &navmesh->agent_size, tile),
                        navmesh->agent_size.filter, &builder->sources);
    uint64_t stamp = sc_nav_shapes_stamp(&builder->sources);
    if (stamp != tile->stamp || tile->builds == 0) {
        sc_build_nav_tile(builder, tile);
        tile->stamp = stamp;
        tile->builds++;
    }
    tile->built_in = navmesh->obstacles->epoch;
}

sc_nav_tile *sc_navmesh_tile(sc_nav_view *view, int32_t x, int32_t y) {
    sc_navmesh *navmesh = view->navmesh;
    uint64_t place = (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
    uint32_t number = sc_map_get(&navmesh->tile_numbers, place);
    sc_nav_tile *tile = number == SC_ABSENT ? NULL : navmesh->tiles.items[number];
    if (tile && tile->built_in == navmesh->obstacles->epoch) return tile;
    if (view->frozen) {
        view->missed = true;
        return NULL;
    }
    if (!tile) {
        tile = SC_NEW(sc_nav_tile, 1);
        *tile = (sc_nav_tile){.x = x, .y = y, .number = navmesh->tiles.count};
        sc_map_set(&navmesh->tile_numbers, place, tile->number);
        SC_PUSH(navmesh->tiles, tile);
    }
    build_if_changed(navmesh, tile);
    return tile;
}

// ---- Joining

static float edge_of(const sc_nav_polygon *polygon, sc_nav_side side) {
    const float edges[] = {polygon->max.x, polygon->max.y, polygon->min.x, polygon->min.y};
    return edges[side];
}

// Adds a portal for each stretch of the common edge where the two polygons are within a step of each other.
static void join_polygons(const sc_navmesh *navmesh, const sc_nav_polygon *from, const sc_nav_polygon *to,
                          sc_nav_side side) {
    sc_nav_portal portal = {.to = to, .side = side, .across = edge_of(from, side)};
    bool along_x = sc_faces_along_y(side);
    float low = along_x ? sc_max(from->min.x, to->min.x) : sc_max(from->min.y, to->min.y);
    float high = along_x ? sc_min(from->max.x, to->max.x) : sc_min(from->max.y, to->max.y);
    float stride = from->heights || to->heights ? SC_NAV_SAMPLE : high - low;
    portal.low = portal.high = low;
    while (low < high) {
        sc_vec2 point = sc_portal_point(&portal, low + stride / 2);
        float rise = sc_nav_point_in(to, point).position.z - sc_nav_point_in(from, point).position.z;
        bool passable = sc_abs(rise) <= navmesh->climb + SC_NAV_HEIGHT_UNIT;
        low += stride;
        if (passable) portal.high = low;
        if (passable && low < high) continue;
        if (portal.high > portal.low) SC_PUSH(from->tile->portals, portal);
        portal.low = portal.high = low;
    }
}

static bool is_alone(const sc_nav_polygon *polygon) {
    SC_ITEMS(other, polygon->tile->polygons) {
        if (other != polygon && other->min.x < polygon->max.x && other->max.x > polygon->min.x &&
            other->min.y < polygon->max.y && other->max.y > polygon->min.y)
            return false;
    }
    return true;
}

bool sc_navmesh_join_tile(sc_nav_view *view, sc_nav_tile *tile) {
    if (view->frozen) {
        view->missed = true;
        return false;
    }
    const sc_nav_tile *neighbours[4];
    uint32_t builds = tile->builds;
    for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
        neighbours[side] =
            sc_navmesh_tile(view, tile->x + sc_nav_side_x(side), tile->y + sc_nav_side_y(side));
        builds += neighbours[side]->builds;
    }
    tile->ready_in = view->navmesh->obstacles->epoch;
    if (builds == tile->joined_with) return true;
    tile->joined_with = builds;

    tile->portals.count = 0;
    SC_RESERVE(tile->portals, 1); // so that sc_portals_of never counts from NULL
    SC_ITEMS(polygon, tile->polygons) {
        polygon->alone = is_alone(polygon);
        polygon->first_portal = tile->portals.count;
        for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
            float edge = edge_of(polygon, side);
            bool is_at_border = (float)sc_nav_tile_of(edge) * SC_NAV_TILE_SIZE == edge;
            SC_ITEMS(other, (is_at_border ? neighbours[side] : tile)->polygons) {
                if (edge_of(other, side ^ 2) == edge) join_polygons(view->navmesh, polygon, other, side);
            }
        }
        polygon->portal_count = tile->portals.count - polygon->first_portal;
    }
    return true;
}

void sc_navmesh_place_links(sc_navmesh *navmesh) {
    uint32_t epoch = navmesh->obstacles->epoch;
    if (navmesh->links_in == epoch) return;
    navmesh->links_in = epoch;
    navmesh->links.count = 0;
    sc_nav_view view = {.navmesh = navmesh};
    SC_ITEMS(ends, *navmesh->obstacles->links_in_use) {
        sc_navmesh_link link = {.crossing = ends->crossing, .cost = ends->cost};
        link.from = sc_navmesh_locate_goal(&view, ends->from);
        link.to = sc_navmesh_locate_goal(&view, ends->to);
        if (!link.from.polygon || !link.to.polygon) continue;
        link.from.polygon->tile->shortcut_in = link.to.polygon->tile->shortcut_in = epoch;
        SC_PUSH(navmesh->links, link);
    }
}
