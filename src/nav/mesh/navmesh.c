// Keeps the tiles of a space: builds them when needed, and joins their patches by portals.
#include "nav/mesh/navmesh.h"

#include "physics/validate.h"

#define SIZE_GRAIN 0.025f // m
#define ROUNDING 0.01f    // of a grain: 0.4 must stay 0.4

static float rounded_up(float size) { return (float)sc_ceil(size / SIZE_GRAIN - ROUNDING) * SIZE_GRAIN; }
static float rounded_down(float size) { return (float)sc_floor(size / SIZE_GRAIN + ROUNDING) * SIZE_GRAIN; }

sc_walker sc_walker_of(const sc_character *character) {
    // Anything thinner than a sample and a half could slip between two of them.
    float radius = rounded_up(sc_clamp(character->radius, 1.5f * SC_SAMPLE, 2 * SC_TILE_SIZE));
    float height =
        rounded_up(sc_clamp(character->height, 2 * sc_clamp(character->radius, 0.05f, radius), 100));
    return (sc_walker){
        .radius = radius,
        .height = height,
        .step = rounded_down(sc_clamp(character->step, 0, height / 2)),
        .slope = (float)sc_floor(sc_clamp(character->slope, 0, 80)),
        .filter = {character->layers, character->mask},
    };
}

bool sc_is_sound_walker(const sc_walker *walker) {
    return sc_in_range(walker->radius, SC_SAMPLE, 3 * SC_TILE_SIZE) &&
           sc_in_range(walker->height, SC_SAMPLE / 2, 101) && sc_in_range(walker->step, 0, walker->height) &&
           sc_in_range(walker->slope, 0, 80);
}

sc_space *sc_space_create(const sc_walker *walker, const sc_survey *survey, sc_bakery *bakery) {
    sc_space *space = SC_NEW(sc_space, 1);
    *space =
        (sc_space){.walker = *walker, .climb = sc_walker_climb(walker), .survey = survey, .bakery = bakery};
    return space;
}

void sc_space_destroy(sc_space *space) {
    SC_ITEMS(tile, space->tiles) {
        SC_RELEASE((*tile)->patches);
        SC_RELEASE((*tile)->heights);
        SC_RELEASE((*tile)->portals);
        free(*tile);
    }
    SC_RELEASE(space->tiles);
    SC_RELEASE(space->leaps);
    sc_map_release(&space->tile_numbers);
    free(space);
}

// ---- Building

static void build_if_changed(sc_space *space, sc_nav_tile *tile) {
    sc_bakery *bakery = space->bakery;
    sc_survey_gather(space->survey, sc_bakery_aim(bakery, &space->walker, tile), space->walker.filter,
                     &bakery->features);
    uint64_t stamp = sc_features_stamp(&bakery->features);
    if (stamp != tile->stamp || tile->builds == 0) {
        sc_bake_tile(bakery, tile);
        tile->stamp = stamp;
        tile->builds++;
    }
    tile->built_in = space->survey->epoch;
}

sc_nav_tile *sc_built_tile(sc_nav_view *view, int32_t x, int32_t y) {
    sc_space *space = view->space;
    uint64_t place = (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
    uint32_t number = sc_map_get(&space->tile_numbers, place);
    sc_nav_tile *tile = number == SC_ABSENT ? NULL : space->tiles.items[number];
    if (tile && tile->built_in == space->survey->epoch) return tile;
    if (view->frozen) {
        view->missed = true;
        return NULL;
    }
    if (!tile) {
        tile = SC_NEW(sc_nav_tile, 1);
        *tile = (sc_nav_tile){.x = x, .y = y, .number = space->tiles.count};
        sc_map_set(&space->tile_numbers, place, tile->number);
        SC_PUSH(space->tiles, tile);
    }
    build_if_changed(space, tile);
    return tile;
}

// ---- Joining

static float edge_of(const sc_patch *patch, sc_side side) {
    const float edges[] = {patch->max.x, patch->max.y, patch->min.x, patch->min.y};
    return edges[side];
}

// Adds a portal for each stretch of the common edge where the two are within a step of each other.
static void join_patches(const sc_space *space, const sc_patch *from, const sc_patch *to, sc_side side) {
    sc_portal portal = {.to = to, .side = side, .across = edge_of(from, side)};
    bool along_x = sc_faces_along_y(side);
    float low = along_x ? sc_max(from->min.x, to->min.x) : sc_max(from->min.y, to->min.y);
    float high = along_x ? sc_min(from->max.x, to->max.x) : sc_min(from->max.y, to->max.y);
    float stride = from->heights || to->heights ? SC_SAMPLE : high - low;
    portal.low = portal.high = low;
    while (low < high) {
        sc_vec2 point = sc_portal_point(&portal, low + stride / 2);
        float rise = sc_spot_in(to, point).position.z - sc_spot_in(from, point).position.z;
        bool passable = sc_abs(rise) <= space->climb + SC_HEIGHT_UNIT;
        low += stride;
        if (passable) portal.high = low;
        if (passable && low < high) continue;
        if (portal.high > portal.low) SC_PUSH(from->tile->portals, portal);
        portal.low = portal.high = low;
    }
}

static bool is_alone(const sc_patch *patch) {
    SC_ITEMS(other, patch->tile->patches) {
        if (other != patch && other->min.x < patch->max.x && other->max.x > patch->min.x &&
            other->min.y < patch->max.y && other->max.y > patch->min.y)
            return false;
    }
    return true;
}

bool sc_join_tile(sc_nav_view *view, sc_nav_tile *tile) {
    if (view->frozen) {
        view->missed = true;
        return false;
    }
    const sc_nav_tile *neighbours[4];
    uint32_t builds = tile->builds;
    for (sc_side side = SC_EAST; side <= SC_SOUTH; side++) {
        neighbours[side] = sc_built_tile(view, tile->x + sc_side_x(side), tile->y + sc_side_y(side));
        builds += neighbours[side]->builds;
    }
    tile->ready_in = view->space->survey->epoch;
    if (builds == tile->joined_with) return true;
    tile->joined_with = builds;

    tile->portals.count = 0;
    SC_RESERVE(tile->portals, 1); // so that sc_portals_of never counts from NULL
    SC_ITEMS(patch, tile->patches) {
        patch->alone = is_alone(patch);
        patch->first_portal = tile->portals.count;
        for (sc_side side = SC_EAST; side <= SC_SOUTH; side++) {
            float edge = edge_of(patch, side);
            bool is_at_border = (float)sc_tile_of(edge) * SC_TILE_SIZE == edge;
            SC_ITEMS(other, (is_at_border ? neighbours[side] : tile)->patches) {
                if (edge_of(other, side ^ 2) == edge) join_patches(view->space, patch, other, side);
            }
        }
        patch->portal_count = tile->portals.count - patch->first_portal;
    }
    return true;
}

void sc_place_leaps(sc_space *space) {
    uint32_t epoch = space->survey->epoch;
    if (space->leaps_in == epoch) return;
    space->leaps_in = epoch;
    space->leaps.count = 0;
    sc_nav_view view = {.space = space};
    SC_ITEMS(way, space->survey->ways) {
        sc_leap leap = {.crossing = way->crossing, .cost = way->cost};
        leap.from = sc_locate_goal(&view, way->from);
        leap.to = sc_locate_goal(&view, way->to);
        if (!leap.from.patch || !leap.to.patch) continue;
        leap.from.patch->tile->shortcut_in = leap.to.patch->tile->shortcut_in = epoch;
        SC_PUSH(space->leaps, leap);
    }
}
