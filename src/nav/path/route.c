// The public navmesh queries: routes, the nearest and random walkable places, and the debug view.
#include "nav/mesh/navmesh_set.h"
#include "nav/nav.h"
#include "physics/validate.h"

#define PROFILE_STRIDE 0.5f    // m between the places where a route's height is looked at
#define PROFILE_TOLERANCE 0.3f // m that the ground may be above or below a route's line
#define FARTHEST_REACH 1000.0f // m

static sc_nav_view view_for(sc_navmesh_set *navmeshes, const sc_character *character) {
    sc_agent_size agent_size = sc_agent_size_of(character ? character : &navmeshes->default_character);
    return (sc_nav_view){.navmesh = sc_navmesh_for(navmeshes, &agent_size)};
}

// ---- Routes

typedef struct writer {
    sc_route route;
    sc_vec3 *points;
    uint32_t capacity;
    sc_vec3 last;
} writer;

static void write_point(writer *out, sc_vec3 point, bool travelled) {
    if (travelled) out->route.length += sc_distance(out->last, point);
    if (out->route.point_count < out->capacity) out->points[out->route.point_count] = point;
    out->route.point_count++;
    out->last = point;
}

// Writes points between two corners where the ground rises or falls away from the line between them. From the
// last point written, a range of slopes passes near all the ground since; when that range is empty, the next
// point is written.
static void write_profile(writer *out, sc_nav_view *view, sc_nav_point from, sc_vec3 to) {
    int32_t strides = sc_ceil(sc_nav_flat_distance(from.position, to) / PROFILE_STRIDE);
    float least = -SC_HUGE, most = SC_HUGE;
    sc_nav_point here = from;
    for (int32_t i = 1; i <= strides; i++) {
        sc_navmesh_hit hit =
            sc_navmesh_raycast(view, here, sc_xy(sc_vec3_lerp(from.position, to, (float)i / (float)strides)));
        if (!hit.arrived) return;
        sc_vec3 next = hit.end.position;
        float slope = (next.z - out->last.z) / sc_max(sc_nav_flat_distance(out->last, next), SC_NAV_SAMPLE);
        if (slope < least || slope > most) {
            write_point(out, here.position, true);
            least = -SC_HUGE;
            most = SC_HUGE;
        }
        float rise = next.z - out->last.z, run = sc_max(sc_nav_flat_distance(out->last, next), SC_NAV_SAMPLE);
        least = sc_max(least, (rise - PROFILE_TOLERANCE) / run);
        most = sc_min(most, (rise + PROFILE_TOLERANCE) / run);
        here = hit.end;
    }
}

sc_route sc_find_route(const sc_world *world, const sc_route_desc *desc, sc_vec3 *points, uint32_t capacity) {
    sc_navmesh_set *navmeshes = sc_navmesh_set_of(world);
    sc_nav_view view = view_for(navmeshes, desc->character);
    sc_nav_point start = sc_navmesh_locate_start(&view, desc->from);
    if (!start.polygon || !sc_is_bounded(desc->to, SC_FARTHEST)) return (sc_route){0};
    sc_navmesh_place_links(&view);
    sc_nav_search_start(
        &navmeshes->search, view.navmesh,
        &(sc_nav_search_desc){start, sc_navmesh_locate_goal(&view, desc->to), .goal = desc->to});
    sc_nav_search_run(&navmeshes->search, &view, UINT32_MAX);
    sc_nav_path_of_search(&navmeshes->path, &view, &navmeshes->search);

    writer out = {
        .route.reached = sc_nav_search_reached(&navmeshes->search), .points = points, .capacity = capacity};
    const sc_nav_corner *corners = navmeshes->path.corners.items;
    write_point(&out, corners[0].location.position, false);
    for (uint32_t i = 1; i < navmeshes->path.corners.count; i++) {
        if (corners[i].crossing == SC_CROSSING_WALK && !navmeshes->path.is_level) {
            write_profile(&out, &view, corners[i - 1].location, corners[i].location.position);
        }
        write_point(&out, corners[i].location.position, corners[i].crossing != SC_CROSSING_TELEPORT);
    }
    return out.route;
}

// ---- Places

// Is called with a polygon, and the part of it that lies within the box, seen from above.
typedef void polygon_visitor(void *context, const sc_nav_polygon *polygon, sc_vec2 min, sc_vec2 max);

static void visit_tile(const sc_nav_tile *tile, sc_bounds box, polygon_visitor *visit, void *context) {
    SC_ITEMS(polygon, tile->polygons) {
        sc_vec2 min = {sc_max(polygon->min.x, box.min.x), sc_max(polygon->min.y, box.min.y)};
        sc_vec2 max = {sc_min(polygon->max.x, box.max.x), sc_min(polygon->max.y, box.max.y)};
        if (!polygon->enclosed && min.x <= max.x && min.y <= max.y) visit(context, polygon, min, max);
    }
}

static bool note_solid(void *context, const sc_proxy *solid) {
    sc_bounds *bounds = context;
    *bounds = sc_bounds_union(*bounds, solid->bounds);
    return true;
}

// Cuts the box down to where there can be ground, however large it is.
static sc_bounds trimmed(const sc_obstacle_snapshot *obstacles, sc_bounds box) {
    sc_bounds solid = SC_NO_BOUNDS;
    sc_broad_phase_query(obstacles->scene, box, SC_ROLE_STATIC | SC_ROLE_MOVER | SC_ROLE_BODY, SC_ALL_LAYERS,
                         note_solid, &solid);
    solid = sc_bounds_grown(solid, SC_NAV_SAMPLE);
    return (sc_bounds){sc_vec3_max(box.min, solid.min), sc_vec3_min(box.max, solid.max)};
}

// Visits the polygons that are not inside a closed mesh. With no visitor, it builds and joins the tiles.
static void visit_polygons(sc_nav_view *view, sc_bounds box, polygon_visitor *visit, void *context) {
    box = trimmed(view->navmesh->obstacles, box);
    if (!(box.min.x <= box.max.x && box.min.y <= box.max.y)) return;
    for (int32_t y = sc_nav_tile_of(box.min.y); y <= sc_nav_tile_of(box.max.y); y++) {
        for (int32_t x = sc_nav_tile_of(box.min.x); x <= sc_nav_tile_of(box.max.x); x++) {
            sc_nav_tile *tile = sc_navmesh_tile(view, x, y);
            if (!tile) return;
            if (visit) {
                visit_tile(tile, box, visit, context);
            } else if (tile->polygons.count) {
                sc_navmesh_ready_tile(view, tile);
            }
        }
    }
}

void sc_navmesh_prepare(sc_nav_view *view, sc_bounds box) { visit_polygons(view, box, NULL, NULL); }

void sc_prepare_walkable(const sc_world *world, const sc_character *character, sc_bounds box) {
    sc_nav_view view = view_for(sc_navmesh_set_of(world), character);
    sc_navmesh_prepare(&view, box);
}

typedef struct nearest {
    sc_vec3 point, place;
    float distance;
    bool found;
} nearest;

static void keep_nearest(void *context, const sc_nav_polygon *polygon, sc_vec2 min, sc_vec2 max) {
    (void)min, (void)max;
    nearest *best = context;
    sc_vec3 place = sc_nav_point_in(polygon, sc_xy(best->point)).position;
    float distance = sc_distance(place, best->point);
    if (distance <= best->distance) *best = (nearest){best->point, place, distance, true};
}

bool sc_nearest_walkable(const sc_world *world, const sc_character *character, sc_vec3 point, float reach,
                         sc_vec3 *place) {
    sc_nav_view view = view_for(sc_navmesh_set_of(world), character);
    nearest best = {.point = point, .distance = reach};
    // Looking near first keeps a long reach from building ground that cannot matter.
    for (float within = 0; !best.found && within < sc_min(reach, FARTHEST_REACH);) {
        best.distance = within = sc_min(reach, 2 * within + SC_NAV_TILE_SIZE / 2);
        visit_polygons(&view, sc_bounds_around(point, sc_splat(within)), keep_nearest, &best);
    }
    if (best.found) *place = best.place;
    return best.found;
}

typedef struct draw {
    sc_random *random;
    sc_bounds box;
    float area; // of all the polygons so far
    sc_vec3 place;
} draw;

// Each polygon replaces the choice so far with a chance of its share of the area: reservoir sampling.
static void draw_from(void *context, const sc_nav_polygon *polygon, sc_vec2 min, sc_vec2 max) {
    draw *drawn = context;
    sc_vec3 point = sc_random_within(drawn->random, (sc_bounds){{min.x, min.y, 0}, {max.x, max.y, 0}});
    sc_vec3 place = sc_nav_point_in(polygon, sc_xy(point)).position;
    float area = (max.x - min.x) * (max.y - min.y);
    if (place.z < drawn->box.min.z || place.z > drawn->box.max.z || area == 0) return;
    drawn->area += area;
    if (area == drawn->area || sc_random_chance(drawn->random, area / drawn->area)) drawn->place = place;
}

bool sc_random_walkable(const sc_world *world, const sc_character *character, sc_bounds box,
                        sc_random *random, sc_vec3 *place) {
    sc_nav_view view = view_for(sc_navmesh_set_of(world), character);
    draw drawn = {.random = random, .box = box};
    visit_polygons(&view, box, draw_from, &drawn);
    if (drawn.area > 0) *place = drawn.place;
    return drawn.area > 0;
}

// ---- Drawing

typedef struct drawing {
    sc_bounds box;
    void (*visit)(void *context, const sc_walkable *piece);
    void *context;
} drawing;

static void draw_piece(const drawing *pen, const sc_nav_polygon *polygon, sc_vec2 min, sc_vec2 max) {
    const sc_vec2 corners[4] = {min, {max.x, min.y}, max, {min.x, max.y}};
    sc_walkable piece = {.cost = polygon->cost};
    for (int i = 0; i < 4; i++) piece.corners[i] = sc_nav_point_in(polygon, corners[i]).position;
    if (piece.corners[0].z >= pen->box.min.z && piece.corners[0].z <= pen->box.max.z)
        pen->visit(pen->context, &piece);
}

// Uneven ground comes in pieces of a metre, which follow it.
static void draw_polygon(void *context, const sc_nav_polygon *polygon, sc_vec2 min, sc_vec2 max) {
    float size = polygon->heights ? 1 : SC_NAV_TILE_SIZE;
    for (int32_t row = 0; row < sc_ceil((max.y - min.y) / size); row++) {
        for (int32_t column = 0; column < sc_ceil((max.x - min.x) / size); column++) {
            sc_vec2 low = {min.x + size * (float)column, min.y + size * (float)row};
            draw_piece(context, polygon, low,
                       sc_v2(sc_min(low.x + size, max.x), sc_min(low.y + size, max.y)));
        }
    }
}

void sc_visit_navmesh(const sc_world *world, const sc_character *character, sc_bounds box,
                      void (*visit)(void *context, const sc_walkable *piece), void *context) {
    sc_nav_view view = view_for(sc_navmesh_set_of(world), character);
    visit_polygons(&view, box, draw_polygon, &(drawing){box, visit, context});
}
