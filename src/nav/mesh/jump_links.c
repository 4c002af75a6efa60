// Off-mesh links that the navmesh finds by itself: into and out of water, and for agents that jump, across
// gaps, up onto ledges and down from them.
//
// The tile builder picks a ledge for each metre of the ground's rim. When tiles are joined, each ledge tries
// the nearest polygon ahead of it on each storey, and keeps those to which the agent's capsule has a clear
// way.
#include "nav/mesh/navmesh.h"
#include "physics/character/character.h"

#define CONE 0.8f          // the cosine of the widest angle between a jump and its ledge's outward direction
#define OVER_THE_EDGE 0.3f // m beyond two radii: from a ledge to the nearest place that a drop can end
#define SHORT_WAY 0.6f     // m beyond that, within which a drop or a way out of water ends
#define DEEPEST_DROP 4.0f  // m, onto ground or the surface of water
#define LEAST_ARC 0.3f     // m that a jump rises above its higher end, if the agent can jump so high
#define SPARE_HEIGHT 0.05f // m of its jump that an agent does not count on
#define SKIN 0.06f         // m by which the swept capsule is thinner than the agent, and off the ground
#define JUMP_COST 2.0f     // m, so that an agent walks where that is nearly as short

enum { LEDGE_SPACING = 8, MOST_LANDINGS = 4 }; // samples; storeys that are tried from one ledge

// ---- Ledges

static bool is_in_tile(const sc_tile_builder *builder, const sc_nav_floor *floor) {
    return (uint32_t)(floor->x - builder->border) < SC_NAV_TILE_SAMPLES &&
           (uint32_t)(floor->y - builder->border) < SC_NAV_TILE_SAMPLES;
}

// Keeps the first ledge of each square metre, storey and eighth of the compass.
static void offer_ledge(sc_tile_builder *builder, sc_nav_tile *tile, const sc_nav_floor *floor,
                        const sc_nav_floor *eroded) {
    sc_vec2 outward = sc_xy(sc_normalized(
        sc_v3(eroded->wall.x - (float)eroded->x - 0.5f, eroded->wall.y - (float)eroded->y - 0.5f, 0)));
    const int32_t place[] = {
        (floor->x - builder->border) / LEDGE_SPACING, (floor->y - builder->border) / LEDGE_SPACING,
        sc_floor(floor->height / builder->headroom), sc_round(1.3f * outward.x), sc_round(1.3f * outward.y)};
    uint64_t key = sc_hash_bytes(0, place, sizeof place);
    if (sc_map_get(&builder->ledge_keys, key) != SC_ABSENT) return;
    sc_map_set(&builder->ledge_keys, key, 0);
    SC_PUSH(
        tile->ledges,
        (sc_nav_ledge){{NULL, sc_tile_builder_point(builder, floor->x, floor->y, floor->height)}, outward});
}

void sc_pick_nav_ledges(sc_tile_builder *builder, sc_nav_tile *tile) {
    sc_map_clear(&builder->ledge_keys);
    SC_ITEMS(floor, builder->floors) {
        if (floor->taken || floor->enclosed || floor->squared == SC_HUGE || !is_in_tile(builder, floor))
            continue;
        for (sc_nav_side side = SC_EAST; side <= SC_SOUTH; side++) {
            const sc_nav_floor *next =
                floor->beside[side] == SC_ABSENT ? NULL : &builder->floors.items[floor->beside[side]];
            if (next && next->taken) offer_ledge(builder, tile, floor, next);
        }
    }
}

void sc_locate_nav_ledges(sc_nav_tile *tile) {
    SC_ITEMS(ledge, tile->ledges) {
        sc_vec3 feet = ledge->place.position;
        ledge->place.polygon = NULL;
        SC_ITEMS(polygon, tile->polygons) {
            if (sc_nav_polygon_holds(polygon, sc_xy(feet)) &&
                sc_abs(sc_nav_point_in(polygon, sc_xy(feet)).position.z - feet.z) < SC_NAV_SAMPLE)
                ledge->place.polygon = polygon;
        }
    }
}

// ---- Arcs

static float seconds_in_the_air(float upward, float rise, float gravity) {
    return (upward + sc_sqrt(sc_max(upward * upward - 2 * gravity * rise, 0))) / gravity;
}

sc_nav_arc sc_nav_arc_for(const sc_agent_size *agent_size, float distance, float rise) {
    float gravity = agent_size->gravity;
    if (gravity <= 0) return (sc_nav_arc){0};
    float most = sc_sqrt(2 * gravity * agent_size->jump), least_time = distance / agent_size->speed;
    float upward = sc_min(sc_sqrt(2 * gravity * (sc_max(rise, 0) + LEAST_ARC)), most);
    if (seconds_in_the_air(upward, rise, gravity) < least_time)
        upward = rise / least_time + gravity * least_time / 2;
    bool reaches = upward <= most && sc_max(rise, 0) + SPARE_HEIGHT <= agent_size->jump;
    upward = sc_min(upward, most);
    return (sc_nav_arc){upward, seconds_in_the_air(upward, rise, gravity), reaches};
}

// ---- Clear ways

typedef struct jump_search {
    const sc_navmesh *navmesh;
    const sc_agent_size *agent_size;
    sc_nav_ledge ledge;
    float nearest, farthest; // m over the ground plane
    bool has_gathered;       // the builder's `sources` are those around the ledge
} jump_search;

static const sc_nav_shapes *shapes_around(jump_search *search) {
    sc_nav_shapes *shapes = &search->navmesh->builder->sources;
    if (search->has_gathered) return shapes;
    float reach = search->farthest + search->agent_size->radius;
    sc_obstacles_gather(search->navmesh->obstacles,
                        sc_bounds_around(search->ledge.place.position, sc_v3(reach, reach, SC_HUGE)),
                        search->agent_size, shapes);
    search->has_gathered = true;
    return shapes;
}

// The capsule's bottom is lifted by a step, since on a slope or a stair a character rides above the navmesh.
static bool is_clear(jump_search *search, sc_vec3 from, sc_vec3 to, float lift) {
    float radius = search->agent_size->radius - SKIN,
          top = sc_max(search->agent_size->height - radius - SKIN, radius + lift);
    sc_shape capsule =
        sc_capsule_shape(sc_along(from, SC_UP, radius + lift), sc_along(from, SC_UP, top), radius);
    sc_ray way = sc_ray_between(from, to);
    sc_bounds start = sc_shape_bounds(&capsule);
    sc_vec3 travel = sc_minus(to, from);
    sc_bounds swept =
        sc_bounds_union(start, (sc_bounds){sc_plus(start.min, travel), sc_plus(start.max, travel)});
    const sc_nav_shapes *shapes = shapes_around(search);
    SC_ITEMS(shape, *shapes) {
        sc_shape_hit hit;
        if (shape->cost == 0 && way.length > 0 && sc_bounds_overlap(swept, shape->extent.bounds) &&
            sc_shape_sweep(&capsule, way.direction, way.length, &shape->shape, &hit))
            return false;
    }
    return true;
}

// Whether the way is clear straight up to a height, across, and straight down. Near its ends it is only
// checked above the height of a step.
static bool is_clear_over(jump_search *search, sc_vec3 from, sc_vec3 to, float height) {
    sc_vec3 above_from = {from.x, from.y, height}, above_to = {to.x, to.y, height};
    float step = search->agent_size->step;
    return is_clear(search, above_from, above_to, height > from.z ? SKIN : step) &&
           is_clear(search, from, above_from, step) && is_clear(search, above_to, to, step);
}

// The arc lies under the way over its top, and above the two chords to its top. A short jump may rub up the
// wall that it starts at.
static bool can_leap(jump_search *search, sc_vec3 from, sc_vec3 to) {
    float distance = sc_nav_flat_distance(from, to), gravity = search->agent_size->gravity;
    sc_nav_arc arc = sc_nav_arc_for(search->agent_size, distance, to.z - from.z);
    if (!arc.reaches) return false;
    sc_vec3 top = sc_vec3_lerp(from, to, arc.upward / gravity / arc.seconds);
    top.z = from.z + arc.upward * arc.upward / (2 * gravity);
    float step = search->agent_size->step;
    return is_clear_over(search, from, to, top.z) && is_clear(search, top, to, step) &&
           (distance < search->nearest + SHORT_WAY || is_clear(search, from, top, step));
}

// How the agent gets from the ledge to a point; by walking, if it cannot.
static sc_crossing crossing_to(jump_search *search, sc_vec3 to) {
    const sc_agent_size *size = search->agent_size;
    sc_vec3 from = search->ledge.place.position;
    bool jumps = size->gravity > 0, is_short = sc_nav_flat_distance(from, to) < search->nearest + SHORT_WAY;
    float climb = search->navmesh->climb;
    if (is_short && to.z < from.z - climb) {
        float surface = sc_nav_water_surface(shapes_around(search), to, size->height);
        bool can_return = surface > to.z + climb && from.z <= surface + SC_HIGHEST_BANK + SC_NAV_HEIGHT_UNIT;
        bool is_safe = can_return || (jumps && from.z <= sc_max(surface, to.z) + DEEPEST_DROP);
        if (is_safe && is_clear_over(search, from, to, from.z)) return SC_CROSSING_DROP;
    }
    float surface = sc_nav_water_surface(shapes_around(search), from, size->height);
    if (surface > from.z + climb) {
        bool is_bank =
            is_short && to.z > from.z + climb && to.z <= surface + SC_HIGHEST_BANK + SC_NAV_HEIGHT_UNIT;
        return is_bank && is_clear_over(search, from, to, to.z + SPARE_HEIGHT) ? SC_CROSSING_BANK
                                                                               : SC_CROSSING_WALK;
    }
    return jumps && to.z >= from.z - DEEPEST_DROP && can_leap(search, from, to) ? SC_CROSSING_LEAP
                                                                                : SC_CROSSING_WALK;
}

// ---- Landings

typedef struct landing {
    sc_nav_point place;
    float distance;
} landing;

// The polygon's point nearest to where a drop from the ledge would end, if a jump could get there.
static bool find_landing(const jump_search *search, const sc_nav_polygon *polygon, landing *found) {
    sc_vec3 from = search->ledge.place.position;
    sc_vec2 aim = sc_vec2_plus(sc_xy(from), sc_vec2_scaled(search->ledge.outward, search->nearest));
    const float inset = SC_NAV_SAMPLE / 2;
    aim = sc_v2(sc_clamp(aim.x, polygon->min.x + inset, polygon->max.x - inset),
                sc_clamp(aim.y, polygon->min.y + inset, polygon->max.y - inset));
    sc_vec2 way = sc_vec2_minus(aim, sc_xy(from));
    float ahead = sc_vec2_dot(way, search->ledge.outward), distance = sc_vec2_length(way);
    if (polygon->enclosed || ahead < search->nearest - SC_NAV_SAMPLE || distance > search->farthest ||
        ahead < CONE * distance)
        return false;
    *found = (landing){sc_nav_point_in(polygon, aim), distance};
    float rise = found->place.position.z - from.z, height = search->agent_size->height;
    return rise > -DEEPEST_DROP - height && rise < sc_max(search->agent_size->jump, height + SC_HIGHEST_BANK);
}

// Keeps the nearest landing on each storey, and of too many storeys the nearest.
static uint32_t offer_landing(landing *landings, uint32_t count, landing offered, float climb) {
    uint32_t rival = 0, farthest = 0;
    for (; rival < count && sc_abs(landings[rival].place.position.z - offered.place.position.z) > climb;
         rival++)
        farthest = landings[rival].distance > landings[farthest].distance ? rival : farthest;
    if (rival == MOST_LANDINGS) rival = farthest;
    if (rival == count || offered.distance < landings[rival].distance) landings[rival] = offered;
    return SC_MAX(count, rival + 1);
}

static void find_from_ledge(jump_search *search, const sc_nav_tile *tile, sc_navmesh_links *jumps) {
    landing landings[MOST_LANDINGS], found;
    uint32_t count = 0;
    SC_ITEMS(polygon, tile->polygons) {
        if (find_landing(search, polygon, &found))
            count = offer_landing(landings, count, found, search->navmesh->climb);
    }
    for (const landing *end = landings; end < landings + count; end++) {
        sc_crossing crossing = crossing_to(search, end->place.position);
        float cost = sc_distance(search->ledge.place.position, end->place.position) + JUMP_COST;
        if (crossing != SC_CROSSING_WALK)
            SC_PUSH(*jumps, (sc_navmesh_link){search->ledge.place, end->place, crossing, cost});
    }
}

void sc_find_nav_jumps(const sc_navmesh *navmesh, const sc_nav_tile *from, const sc_nav_tile *to,
                       sc_navmesh_links *jumps) {
    if (from->ledges.count == 0) return;
    const sc_agent_size *size = &navmesh->agent_size;
    float nearest = 2 * size->radius + OVER_THE_EDGE, farthest = nearest + SHORT_WAY;
    if (size->gravity > 0) {
        float seconds =
            seconds_in_the_air(sc_sqrt(2 * size->gravity * size->jump), -DEEPEST_DROP, size->gravity);
        farthest = sc_max(farthest, sc_min(size->speed * seconds, SC_NAV_TILE_SIZE));
    }
    sc_vec3 corner = sc_scaled(sc_v3((float)to->x, (float)to->y, 0), SC_NAV_TILE_SIZE);
    sc_bounds in_reach =
        sc_bounds_grown((sc_bounds){corner, sc_plus(corner, sc_splat(SC_NAV_TILE_SIZE))}, farthest);
    SC_ITEMS(ledge, from->ledges) {
        sc_vec3 place = sc_flat(ledge->place.position);
        if (ledge->place.polygon && sc_bounds_contain(in_reach, (sc_bounds){place, place}))
            find_from_ledge(&(jump_search){navmesh, size, *ledge, nearest, farthest, false}, to, jumps);
    }
}
