// The navmesh's tiles: builds and pays for them on demand, joins their polygons by portals, and places
// off-mesh links.
#include "nav/mesh/navmesh.h"

#include "physics/validate.h"

#define SIZE_GRAIN 0.025f // m: agent sizes are rounded to multiples of this
#define ROUNDING 0.01f    // of a grain: 0.4 must stay 0.4

static float rounded_up(float size) { return (float)sc_ceil(size / SIZE_GRAIN - ROUNDING) * SIZE_GRAIN; }
static float rounded_down(float size) { return (float)sc_floor(size / SIZE_GRAIN + ROUNDING) * SIZE_GRAIN; }

// A character pushes harder than it weighs, so it can move its own mass. That is rounded down to a power of
// two.
static float pushed_mass(float mass) {
    float pushes = 1;
    while (2 * pushes <= sc_min(mass, 4096)) pushes *= 2;
    return mass >= 1 ? pushes : 0;
}

sc_agent_size sc_agent_size_of(const sc_character *character) {
    // An agent thinner than a sample and a half could slip between two samples.
    float radius = rounded_up(sc_clamp(character->radius, 1.5f * SC_NAV_SAMPLE, 2 * SC_NAV_TILE_SIZE));
    float height =
        rounded_up(sc_clamp(character->height, 2 * sc_clamp(character->radius, 0.05f, radius), 100));
    float crouch =
        rounded_up(sc_clamp(character->crouch, 2 * sc_clamp(character->radius, 0.05f, radius), 100));
    return (sc_agent_size){
        .radius = radius,
        .height = height,
        .step = rounded_down(sc_clamp(character->step, 0, height / 2)),
        .slope = (float)sc_floor(sc_clamp(character->slope, 0, 80)),
        .pushes = pushed_mass(character->mass),
        .filter = {character->layers, character->mask},
        .crouch = character->crouch > 0 && character->crouch_pace > 0 && crouch < height ? crouch : 0,
        .barred = (character->climb_pace > 0 ? 0 : SC_NO_CLIMBING) |
                  (character->swim_pace > 0 ? 0 : SC_NO_SWIMMING),
    };
}

// Speed is rounded coarsely, since games change it often and each value needs a navmesh.
void sc_add_jumps_to_size(sc_agent_size *agent_size, const sc_character *character, float gravity) {
    gravity *= character->gravity;
    if (!(gravity > 0 && character->speed > 0)) return;
    agent_size->jump = rounded_down(sc_clamp(character->jump, 0, SC_NAV_TILE_SIZE));
    agent_size->speed = sc_max((float)sc_floor(2 * sc_min(character->speed, 100)), 1) / 2;
    agent_size->gravity = rounded_up(sc_clamp(gravity, 0.1f, 1000));
}

bool sc_is_valid_agent_size(const sc_agent_size *agent_size) {
    return sc_in_range(agent_size->radius, SC_NAV_SAMPLE, 3 * SC_NAV_TILE_SIZE) &&
           sc_in_range(agent_size->height, SC_NAV_SAMPLE / 2, 101) &&
           sc_in_range(agent_size->step, 0, agent_size->height) && sc_in_range(agent_size->slope, 0, 80) &&
           sc_in_range(agent_size->crouch, 0, agent_size->height) &&
           sc_in_range(agent_size->jump, 0, 2 * SC_NAV_TILE_SIZE) &&
           sc_in_range(agent_size->gravity, 0, 1001) &&
           sc_in_range(agent_size->speed, agent_size->gravity > 0 ? 0.5f : 0, 100);
}

sc_navmesh *sc_navmesh_create(const sc_agent_size *agent_size, const sc_obstacle_snapshot *obstacles,
                              sc_tile_builder *builder) {
    sc_navmesh *navmesh = SC_NEW(sc_navmesh, 1);
    *navmesh = (sc_navmesh){.agent_size = *agent_size,
                            .climb = sc_agent_size_climb(agent_size),
                            .obstacles = obstacles,
                            .builder = builder,
                            .epoch = 1};
    return navmesh;
}

void sc_navmesh_destroy(sc_navmesh *navmesh) {
    SC_ITEMS(tile, navmesh->tiles) {
        SC_RELEASE((*tile)->polygons);
        SC_RELEASE((*tile)->heights);
        SC_RELEASE((*tile)->portals);
        SC_RELEASE((*tile)->exits);
        SC_RELEASE((*tile)->ledges);
        SC_RELEASE((*tile)->jumps);
        SC_RELEASE((*tile)->ground.layers);
        SC_RELEASE((*tile)->ground.heights);
        free(*tile);
    }
    SC_RELEASE(navmesh->tiles);
    SC_RELEASE(navmesh->links);
    SC_RELEASE(navmesh->ledger);
    sc_map_release(&navmesh->tile_numbers);
    free(navmesh);
}

// ---- Building

static void build_if_changed(sc_navmesh *navmesh, sc_nav_tile *tile) {
    sc_tile_builder *builder = navmesh->builder;
    sc_obstacles_gather(navmesh->obstacles, sc_tile_builder_begin(builder, &navmesh->agent_size, tile),
                        &navmesh->agent_size, &builder->sources);
    uint64_t stamp = sc_nav_shapes_stamp(&builder->sources);
    if (stamp != tile->stamp || tile->builds == 0) {
        sc_build_nav_tile(builder, tile);
        tile->stamp = stamp;
        tile->builds++;
    }
    tile->is_built = true;
}

static uint64_t key_of(int32_t x, int32_t y) { return (uint64_t)(uint32_t)x << 32 | (uint32_t)y; }

static sc_nav_tile *find_tile(const sc_navmesh *navmesh, int32_t x, int32_t y) {
    uint32_t number = sc_map_get(&navmesh->tile_numbers, key_of(x, y));
    return number == SC_ABSENT ? NULL : navmesh->tiles.items[number];
}

sc_nav_tile *sc_navmesh_tile(sc_nav_view *view, int32_t x, int32_t y) {
    sc_navmesh *navmesh = view->navmesh;
    sc_nav_tile *tile = find_tile(navmesh, x, y);
    if (tile && (view->budget ? tile->is_paid : tile->is_built)) return tile;
    if (view->frozen) {
        view->missed = true;
        return NULL;
    }
    bool must_pay = view->budget && !sc_tile_ledger_has(&navmesh->ledger, x, y);
    if (must_pay && *view->budget <= view->reserve) {
        view->denied = true;
        return NULL;
    }
    if (!tile) {
        tile = SC_NEW(sc_nav_tile, 1);
        *tile = (sc_nav_tile){.x = x, .y = y, .number = navmesh->tiles.count};
        sc_map_set(&navmesh->tile_numbers, key_of(x, y), tile->number);
        SC_PUSH(navmesh->tiles, tile);
    }
    if (!tile->is_built) build_if_changed(navmesh, tile);
    if (must_pay) {
        *view->budget -= tile->price;
        sc_tile_ledger_add(&navmesh->ledger, x, y);
    }
    tile->is_paid |= view->budget != NULL;
    return tile;
}

// ---- Changes

static sc_tile_range tiles_touched(const sc_navmesh *navmesh, sc_bounds obstacle) {
    const float farthest = 2 * SC_FARTHEST;
    sc_bounds box =
        sc_bounds_grown(obstacle, (float)(sc_nav_tile_border(&navmesh->agent_size) + 1) * SC_NAV_SAMPLE);
    return (sc_tile_range){sc_nav_tile_of(sc_clamp(box.min.x, -farthest, farthest)),
                           sc_nav_tile_of(sc_clamp(box.min.y, -farthest, farthest)),
                           sc_nav_tile_of(sc_clamp(box.max.x, -farthest, farthest)),
                           sc_nav_tile_of(sc_clamp(box.max.y, -farthest, farthest))};
}

// Forgets that a tile is paid for and, if `is_stale`, that it is built. Its neighbours' portals lead into it,
// so they count as changed too.
static void touch_tile(sc_navmesh *navmesh, sc_nav_tile *tile, bool is_stale) {
    if (!tile || !(is_stale ? tile->is_built : tile->is_paid)) return;
    tile->is_built &= !is_stale;
    tile->is_paid = false;
    navmesh->epoch++;
    for (int side = 0; side <= 4; side++) {
        sc_nav_tile *near =
            side == 4 ? tile
                      : find_tile(navmesh, tile->x + sc_nav_side_x(side), tile->y + sc_nav_side_y(side));
        if (!near) continue;
        near->is_joined &= !is_stale;
        near->is_paid_around = false;
        near->changed_in = navmesh->epoch;
    }
}

static void touch_tiles(sc_navmesh *navmesh, sc_tile_range range, bool is_stale) {
    int64_t area = (int64_t)(range.max_x - range.min_x + 1) * (range.max_y - range.min_y + 1);
    if (area > navmesh->tiles.count) {
        SC_ITEMS(each, navmesh->tiles) {
            sc_nav_tile *tile = *each;
            if (tile->x >= range.min_x && tile->x <= range.max_x && tile->y >= range.min_y &&
                tile->y <= range.max_y)
                touch_tile(navmesh, tile, is_stale);
        }
        return;
    }
    for (int32_t y = range.min_y; y <= range.max_y && area > 0; y++) {
        for (int32_t x = range.min_x; x <= range.max_x; x++)
            touch_tile(navmesh, find_tile(navmesh, x, y), is_stale);
    }
}

void sc_navmesh_invalidate(sc_navmesh *navmesh, sc_bounds obstacle) {
    touch_tiles(navmesh, tiles_touched(navmesh, obstacle), true);
}

void sc_navmesh_charge_again(sc_navmesh *navmesh, sc_bounds obstacle) {
    sc_tile_range range = tiles_touched(navmesh, obstacle);
    sc_tile_ledger_remove(&navmesh->ledger, range);
    touch_tiles(navmesh, range, false);
}

void sc_navmesh_forget_ledger(sc_navmesh *navmesh) {
    SC_ITEMS(each, navmesh->tiles) {
        sc_nav_tile *tile = *each;
        if (tile->is_paid && !sc_tile_ledger_has(&navmesh->ledger, tile->x, tile->y))
            touch_tile(navmesh, tile, false);
    }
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

// Whether no feet can be within a step of both: the lower is level, and the other is well above it.
static bool is_storey_under(const sc_navmesh *navmesh, const sc_nav_polygon *low,
                            const sc_nav_polygon *high) {
    return !low->heights && high->height - low->height > 2 * navmesh->climb + SC_NAV_HEIGHT_UNIT;
}

// Joins a polygon to those of its own tile that touch it, and notes whether any lies just above or below it.
static void join_within_tile(const sc_navmesh *navmesh, sc_nav_polygon *polygon) {
    const sc_vec2 min = polygon->min, max = polygon->max;
    polygon->alone = true;
    SC_ITEMS(other, polygon->tile->polygons) {
        bool is_apart =
            (other->min.x > max.x) | (other->max.x < min.x) | (other->min.y > max.y) | (other->max.y < min.y);
        if (is_apart || other == polygon) continue;
        bool only_touches = false;
        for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
            if (edge_of(other, side ^ 2) != edge_of(polygon, side)) continue;
            join_polygons(navmesh, polygon, other, side);
            only_touches = true;
        }
        polygon->alone &= only_touches || is_storey_under(navmesh, polygon, other) ||
                          is_storey_under(navmesh, other, polygon);
    }
}

// Adds an exit for each region that a polygon's portals lead to, unless the polygon's region has that exit.
static void add_exits(sc_nav_tile *tile, const sc_nav_polygon *polygon) {
    for (uint32_t i = 0; i < polygon->portal_count; i++) {
        const sc_nav_polygon *to = sc_portals_of(polygon)[i].to;
        bool is_known = to->tile == tile && to->region == polygon->region;
        for (uint32_t j = tile->exits.count;
             !is_known && j-- > 0 && tile->exits.items[j].region == polygon->region;)
            is_known =
                tile->exits.items[j].to->tile == to->tile && tile->exits.items[j].to->region == to->region;
        if (!is_known) SC_PUSH(tile->exits, (sc_nav_exit){polygon->region, to});
    }
}

static void make_portals(const sc_navmesh *navmesh, sc_nav_tile *tile, const sc_nav_tile *const *neighbours) {
    tile->portals.count = tile->exits.count = 0;
    SC_RESERVE(tile->portals, 1); // so that sc_portals_of never counts from NULL
    SC_ITEMS(polygon, tile->polygons) {
        polygon->first_portal = tile->portals.count;
        join_within_tile(navmesh, polygon);
        for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
            float edge = edge_of(polygon, side);
            if ((float)sc_nav_tile_of(edge) * SC_NAV_TILE_SIZE != edge) continue;
            SC_ITEMS(other, neighbours[side]->polygons) {
                if (edge_of(other, side ^ 2) == edge) join_polygons(navmesh, polygon, other, side);
            }
        }
        polygon->portal_count = tile->portals.count - polygon->first_portal;
        add_exits(tile, polygon);
    }
}

static void make_jumps(const sc_navmesh *navmesh, sc_nav_tile *tile, const sc_nav_tile *const *neighbours) {
    tile->jumps.count = 0;
    sc_find_nav_jumps(navmesh, tile, tile, &tile->jumps);
    for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
        sc_find_nav_jumps(navmesh, tile, neighbours[side], &tile->jumps);
        sc_find_nav_jumps(navmesh, neighbours[side], tile, &tile->jumps);
    }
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
        if (!neighbours[side]) return false;
        builds += neighbours[side]->builds;
    }
    if (builds != tile->joined_with) {
        make_portals(view->navmesh, tile, neighbours);
        make_jumps(view->navmesh, tile, neighbours);
    }
    tile->joined_with = builds;
    tile->is_joined = true;
    tile->is_paid_around |= view->budget != NULL;
    return true;
}

// ---- Off-mesh links

static bool may_use(const sc_navmesh *navmesh, const sc_off_mesh_link *link) {
    const sc_agent_size *agent_size = &navmesh->agent_size;
    if (link->crossing == SC_CROSSING_LADDER) return !(agent_size->barred & SC_NO_CLIMBING);
    if (link->crossing != SC_CROSSING_DOOR && link->width == 0) return true;
    bool has_key = !link->by.hash;
    for (uint32_t i = 0; i < navmesh->obstacles->door_keys.count; i++)
        has_key |=
            agent_size->door_keys >> i & 1 && sc_same_name(navmesh->obstacles->door_keys.items[i], link->by);
    return has_key && link->width > 2 * agent_size->radius + SC_NAV_NARROWEST_PLAY &&
           link->height >= sc_agent_size_headroom(agent_size);
}

static bool pay_for_links(sc_nav_view *view) {
    sc_navmesh *navmesh = view->navmesh;
    if (!view->budget || navmesh->links_paid_in == navmesh->epoch) return true;
    view->denied = false;
    SC_ITEMS(ends, *navmesh->obstacles->links_in_use) {
        if (!may_use(navmesh, ends)) continue;
        sc_navmesh_locate_goal(view, ends->from);
        sc_navmesh_locate_goal(view, ends->to);
        if (view->denied) return false;
    }
    navmesh->links_paid_in = navmesh->epoch;
    return true;
}

bool sc_navmesh_place_links(sc_nav_view *view) {
    sc_navmesh *navmesh = view->navmesh;
    if (!pay_for_links(view)) return false;
    if (navmesh->links_in == navmesh->epoch) return true;
    navmesh->links_in = navmesh->epoch;
    navmesh->links.count = 0;
    SC_ITEMS(ends, *navmesh->obstacles->links_in_use) {
        if (!may_use(navmesh, ends)) continue;
        sc_navmesh_link link = {.crossing = ends->crossing, .cost = ends->cost};
        link.from = sc_navmesh_locate_goal(view, ends->from);
        link.to = sc_navmesh_locate_goal(view, ends->to);
        if (!link.from.polygon || !link.to.polygon) continue;
        link.from.polygon->tile->shortcut_in = link.to.polygon->tile->shortcut_in = navmesh->epoch;
        SC_PUSH(navmesh->links, link);
    }
    return true;
}
