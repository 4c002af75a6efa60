// Sorts triangles into columns, finds the floors in each, and links those that are a step apart.
//
// A triangle is in every column that it touches, so no wall is too thin and no crack between planks
// makes a hole.
#include "nav/mesh/tile_builder.h"

#define COINCIDENT 0.02f // m: faces this near count as lying on each other

// ---- Columns

static inline void add_fragment(sc_bakery *bakery, int32_t column, float low, float high, uint32_t facet) {
    sc_fragment *fragments = bakery->fragments.items;
    uint32_t *link = &bakery->lowest_fragment.items[column];
    while (*link != SC_ABSENT && fragments[*link].low <= low) link = &fragments[*link].above;
    fragments[bakery->fragments.count] = (sc_fragment){low, high, facet, *link};
    *link = bakery->fragments.count++;
}

static sc_bounds bounds_of(const sc_polygon *polygon) {
    sc_bounds bounds = SC_NO_BOUNDS;
    for (uint32_t i = 0; i < polygon->count; i++) bounds = sc_bounds_with(bounds, polygon->corners[i]);
    return bounds;
}

// Ground counts as level within a column, at the height that it has in the middle.
static void add_row(sc_bakery *bakery, uint32_t index, int32_t y, const sc_polygon *row) {
    const sc_facet *facet = &bakery->facets.items[index];
    sc_bounds bounds = bounds_of(row);
    int32_t first = SC_MAX(sc_floor(bounds.min.x), 0),
            last = SC_MIN(sc_floor(bounds.max.x), bakery->side - 1);
    SC_RESERVE(bakery->fragments, bakery->fragments.count + (size_t)bakery->side);
    if (facet->facing) {
        sc_vec3 corner = facet->corners[0];
        sc_vec3 normal = sc_cross(sc_minus(facet->corners[1], corner), sc_minus(facet->corners[2], corner));
        float rise = -normal.x / normal.z;
        float start =
            corner.z - normal.y / normal.z * ((float)y + 0.5f - corner.y) + rise * (0.5f - corner.x);
        for (int32_t x = first; x <= last; x++) {
            float height = sc_clamp(start + rise * (float)x, bounds.min.z, bounds.max.z);
            add_fragment(bakery, y * bakery->side + x, height, height, index);
        }
        return;
    }
    for (int32_t x = first; x <= last; x++) {
        sc_polygon piece;
        sc_polygon_slice(row, 0, (float)x, (float)x + 1, &piece);
        sc_bounds extent = bounds_of(&piece);
        if (piece.count) add_fragment(bakery, y * bakery->side + x, extent.min.z, extent.max.z, index);
    }
}

static void add_facet(sc_bakery *bakery, uint32_t index) {
    const sc_vec3 *corners = bakery->facets.items[index].corners;
    const sc_polygon triangle = {{corners[0], corners[1], corners[2]}, 3};
    sc_bounds bounds = bounds_of(&triangle);
    int32_t first = SC_MAX(sc_floor(bounds.min.y), 0),
            last = SC_MIN(sc_floor(bounds.max.y), bakery->side - 1);
    for (int32_t y = first; y <= last; y++) {
        sc_polygon row;
        sc_polygon_slice(&triangle, 1, (float)y, (float)y + 1, &row);
        if (row.count) add_row(bakery, index, y, &row);
    }
}

// ---- Floors

// A mesh has no inside, but a floor is within a closed one if it sees the backs of that mesh's faces both
// above and below.
static bool is_enclosed(const sc_bakery *bakery, uint32_t lowest, uint32_t ceiling, float height) {
    const sc_fragment *fragments = bakery->fragments.items;
    const sc_facet *lid = &bakery->facets.items[fragments[ceiling].facet];
    if (lid->facing != 1) return false;
    int32_t depth = 0;
    for (uint32_t i = lowest; i != ceiling && fragments[i].low < height + COINCIDENT;
         i = fragments[i].above) {
        const sc_facet *facet = &bakery->facets.items[fragments[i].facet];
        if (facet->feature == lid->feature && facet->facing) depth = facet->facing;
    }
    return depth < 0;
}

// Going up the column, a floor is wherever headroom opens at most a step above some ground.
static void find_in_column(sc_bakery *bakery, int32_t x, int32_t y) {
    const sc_fragment *fragments = bakery->fragments.items;
    uint32_t lowest = bakery->lowest_fragment.items[y * bakery->side + x];
    float top = -SC_HUGE, ground = -SC_HUGE;
    for (uint32_t i = lowest; i != SC_ABSENT; i = fragments[i].above) {
        const sc_fragment *fragment = &fragments[i];
        top = sc_max(top, fragment->high);
        if (bakery->facets.items[fragment->facet].facing) ground = fragment->high;
        bool is_last = fragment->above == SC_ABSENT;
        float ceiling = is_last ? SC_HUGE : fragments[fragment->above].low;
        if (ceiling - top < bakery->walker.height || top - ground > bakery->climb) continue;
        bakery->floors.items[bakery->floors.count++] = (sc_floor_sample){
            .height = top,
            .ceiling = ceiling,
            .beside = {SC_ABSENT, SC_ABSENT, SC_ABSENT, SC_ABSENT},
            .x = (int16_t)x,
            .y = (int16_t)y,
            .enclosed = !is_last && is_enclosed(bakery, lowest, fragment->above, top),
            .squared = SC_HUGE,
        };
    }
}

// Links the newest floors to those of an earlier column.
static inline void link_back(sc_bakery *bakery, uint32_t first, int32_t column, sc_side side) {
    sc_floor_sample *floors = bakery->floors.items;
    for (uint32_t i = first; i < bakery->floors.count; i++) {
        for (uint32_t j = bakery->first_floor.items[column]; j < bakery->first_floor.items[column + 1]; j++) {
            float headroom =
                sc_min(floors[i].ceiling, floors[j].ceiling) - sc_max(floors[i].height, floors[j].height);
            if (sc_abs(floors[i].height - floors[j].height) > bakery->climb ||
                headroom < bakery->walker.height)
                continue;
            floors[i].beside[side] = j;
            floors[j].beside[side ^ 2] = i;
        }
    }
}

void sc_find_floors(sc_bakery *bakery) {
    int32_t side = bakery->side;
    size_t columns = (size_t)side * (size_t)side;
    SC_RESIZE(bakery->lowest_fragment, columns);
    memset(bakery->lowest_fragment.items, 0xFF, columns * sizeof(uint32_t));
    bakery->fragments.count = bakery->floors.count = 0;
    for (uint32_t i = 0; i < bakery->facets.count; i++) add_facet(bakery, i);

    SC_RESERVE(bakery->floors, bakery->fragments.count);
    SC_RESIZE(bakery->first_floor, columns + 1);
    for (int32_t y = 0, column = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++, column++) {
            uint32_t first = bakery->first_floor.items[column] = bakery->floors.count;
            find_in_column(bakery, x, y);
            if (x > 0) link_back(bakery, first, column - 1, SC_WEST);
            if (y > 0) link_back(bakery, first, column - side, SC_SOUTH);
        }
    }
    SC_LAST(bakery->first_floor) = bakery->floors.count;
}
