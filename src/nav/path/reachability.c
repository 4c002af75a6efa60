// The reachability probe: finds the polygon nearest to a search's goal that can be reached from its start.
//
// A* alone learns that a goal is out of reach only by settling all the ground that is in reach. The probe
// floods the navmesh's regions from both ends by turns, so it ends as soon as the smaller side is used up:
// for a goal on a rock, after a few steps. It then rules out the islands around the goal in the same way,
// nearest first, until it comes to ground that the two floods share.
#include "nav/path/search.h"

// How a region is marked. A region that a finished flood from the goal's side has marked is out of reach.
enum { UNMARKED, FROM_START, FROM_GOAL };

static uint32_t *mark_of(sc_nav_search *search, const sc_nav_polygon *polygon) {
    return sc_nav_search_slots(search, polygon->tile) + polygon->tile->polygons.count + polygon->region;
}

static float gap_of(const sc_nav_search *search, const sc_nav_polygon *polygon) {
    return sc_distance(sc_nav_point_in(polygon, sc_xy(search->goal)).position, search->goal);
}

static void enqueue(sc_nav_probe *probe, sc_nav_heap *heap, float key, const sc_nav_polygon *polygon) {
    sc_nav_heap_push(heap, key, probe->polygons.count);
    SC_PUSH(probe->polygons, polygon);
}

// ---- The floods

// Spreads a flood into a polygon's region. Each flood heads for the other's end, so that they soon meet.
static void enter(sc_nav_search *search, uint32_t side, const sc_nav_polygon *polygon) {
    sc_nav_probe *probe = &search->probe;
    uint32_t *mark = mark_of(search, polygon);
    if (*mark != UNMARKED) {
        if (*mark != side && probe->candidate) probe->answer = probe->candidate;
        return;
    }
    *mark = side;
    sc_vec2 aim = sc_xy(side == FROM_START ? search->goal : search->origin.position);
    sc_vec2 middle = sc_vec2_scaled(sc_v2((float)polygon->tile->x + 0.5f, (float)polygon->tile->y + 0.5f),
                                    SC_NAV_TILE_SIZE);
    enqueue(probe, side == FROM_START ? &probe->from_start : &probe->from_goal, sc_nav_distance(middle, aim),
            polygon);
}

static void note_nearest_in(sc_nav_search *search, const sc_nav_tile *tile, uint32_t region) {
    sc_nav_probe *probe = &search->probe;
    int32_t tiles_off =
        SC_MAX(abs(tile->x - sc_nav_tile_of(search->goal.x)), abs(tile->y - sc_nav_tile_of(search->goal.y)));
    if ((float)(tiles_off - 1) * SC_NAV_TILE_SIZE >= probe->nearest_gap) return;
    SC_ITEMS(polygon, tile->polygons) {
        float gap = polygon->region == region ? gap_of(search, polygon) : SC_HUGE;
        if (gap >= probe->nearest_gap) continue;
        probe->nearest = polygon;
        probe->nearest_gap = gap;
    }
}

static void flood_links(sc_nav_search *search, uint32_t side, const sc_nav_polygon *polygon,
                        const sc_navmesh_links *links) {
    SC_ITEMS(link, *links) {
        const sc_nav_polygon *near = (side == FROM_START ? link->from : link->to).polygon;
        if (near->tile == polygon->tile && near->region == polygon->region)
            enter(search, side, (side == FROM_START ? link->to : link->from).polygon);
    }
}

// Takes the next region of a flood. Returns false if the view denies its tile.
static bool flood(sc_nav_search *search, sc_nav_view *view, uint32_t side) {
    sc_nav_probe *probe = &search->probe;
    sc_nav_heap *heap = side == FROM_START ? &probe->from_start : &probe->from_goal;
    const sc_nav_polygon *polygon = probe->polygons.items[sc_nav_heap_top(heap)];
    const sc_nav_tile *tile = polygon->tile;
    if (!sc_navmesh_ready_tile(view, polygon->tile)) return false;
    sc_nav_heap_pop(heap);
    if (side == FROM_START) note_nearest_in(search, tile, polygon->region);
    SC_ITEMS(exit, tile->exits) {
        if (exit->region == polygon->region) enter(search, side, exit->to);
    }
    if (tile->shortcut_in == search->epoch) flood_links(search, side, polygon, &search->navmesh->links);
    flood_links(search, side, polygon, &tile->jumps);
    return true;
}

// ---- Candidates

// Makes a candidate of each region of the next tile round the goal. Returns false if the view denies the
// tile.
static bool scan_next_tile(sc_nav_search *search, sc_nav_view *view) {
    sc_nav_probe *probe = &search->probe;
    int32_t ring = probe->ring, length = SC_MAX(2 * ring, 1), along = probe->place % length - ring;
    sc_nav_side side = (sc_nav_side)(probe->place / length), turned = (side + 1) % 4;
    const sc_nav_tile *tile = sc_navmesh_tile(
        view, sc_nav_tile_of(search->goal.x) + ring * sc_nav_side_x(side) + along * sc_nav_side_x(turned),
        sc_nav_tile_of(search->goal.y) + ring * sc_nav_side_y(side) + along * sc_nav_side_y(turned));
    if (!tile) return false;
    sc_nav_search_slots(search, tile);
    if (++probe->place >= 8 * ring) {
        probe->place = 0;
        probe->ring++;
    }
    for (uint32_t i = 0; i < tile->polygons.count;) {
        const sc_nav_polygon *best = &tile->polygons.items[i];
        float least = SC_HUGE;
        for (; i < tile->polygons.count && tile->polygons.items[i].region == best->region; i++) {
            float gap = gap_of(search, &tile->polygons.items[i]);
            if (gap >= least) continue;
            least = gap;
            best = &tile->polygons.items[i];
        }
        enqueue(probe, &probe->candidates, least, best);
    }
    return true;
}

static void try_candidate(sc_nav_search *search, const sc_nav_polygon *polygon) {
    search->probe.candidate = polygon;
    enter(search, FROM_GOAL, polygon);
}

// Takes a step toward the nearest region that is not ruled out. Returns false if the view denies a tile.
static bool seek_candidate(sc_nav_search *search, sc_nav_view *view) {
    sc_nav_probe *probe = &search->probe;
    probe->candidate = NULL;
    float unscanned = (float)SC_MAX(probe->ring - 1, 0) * SC_NAV_TILE_SIZE; // no such tile is nearer
    float least = probe->candidates.count ? sc_nav_heap_least_key(&probe->candidates) : SC_HUGE;
    if (probe->nearest_gap <= sc_min(least, unscanned)) {
        probe->answer = probe->nearest;
    } else if (least <= unscanned) {
        try_candidate(search, probe->polygons.items[sc_nav_heap_pop(&probe->candidates)]);
    } else {
        return scan_next_tile(search, view);
    }
    return true;
}

// ---- The probe

void sc_nav_probe_start(sc_nav_search *search) {
    sc_nav_probe *probe = &search->probe;
    probe->polygons.count = probe->from_start.count = probe->from_goal.count = probe->candidates.count = 0;
    probe->candidate = probe->answer = NULL;
    probe->nearest = search->origin.polygon;
    probe->nearest_gap = gap_of(search, probe->nearest);
    probe->ring = probe->place = 0;
    enter(search, FROM_START, search->origin.polygon);
    if (search->target.polygon) try_candidate(search, search->target.polygon);
}

bool sc_nav_probe_step(sc_nav_search *search, sc_nav_view *view) {
    sc_nav_probe *probe = &search->probe;
    if (probe->from_start.count == 0) {
        probe->answer = probe->nearest;
        return true;
    }
    if (search->settled % 2) return flood(search, view, FROM_START);
    return probe->from_goal.count ? flood(search, view, FROM_GOAL) : seek_candidate(search, view);
}

void sc_nav_probe_release(sc_nav_probe *probe) {
    SC_RELEASE(probe->polygons);
    SC_RELEASE(probe->from_start);
    SC_RELEASE(probe->from_goal);
    SC_RELEASE(probe->candidates);
}
