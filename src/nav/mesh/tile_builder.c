// Runs the steps that build a tile.
#include "nav/mesh/tile_builder.h"

#include "base/sort.h"

static sc_bounds reach_of(const sc_bakery *bakery) {
    float size = (float)bakery->side * SC_SAMPLE;
    sc_vec2 origin = bakery->origin;
    return (sc_bounds){{origin.x, origin.y, -SC_HUGE}, {origin.x + size, origin.y + size, SC_HUGE}};
}

sc_bounds sc_bakery_aim(sc_bakery *bakery, const sc_walker *walker, const sc_nav_tile *tile) {
    bakery->walker = *walker;
    bakery->border = sc_ceil(walker->radius / SC_SAMPLE) + 2;
    bakery->side = SC_TILE_SAMPLES + 2 * bakery->border;
    bakery->origin = sc_v2((float)(tile->x * SC_TILE_SAMPLES - bakery->border) * SC_SAMPLE,
                           (float)(tile->y * SC_TILE_SAMPLES - bakery->border) * SC_SAMPLE);
    return reach_of(bakery);
}

static bool has_lower_index(const void *a, const void *b) {
    return ((const sc_feature *)a)->index < ((const sc_feature *)b)->index;
}

void sc_bake_tile(sc_bakery *bakery, sc_nav_tile *tile) {
    tile->patches.count = tile->heights.count = 0;
    sc_features *features = &bakery->features;
    if (features->count == 0) return;
    SC_RESERVE(*features, 2 * (size_t)features->count);
    sc_sort(features->items, features->count, sizeof(sc_feature), features->items + features->count,
            has_lower_index);

    bakery->climb = sc_walker_climb(&bakery->walker);
    sc_collect_facets(bakery, reach_of(bakery));
    sc_find_floors(bakery);
    sc_keep_clear(bakery);
    sc_cut_patches(bakery, tile);
}

void sc_bakery_release(sc_bakery *bakery) {
    SC_RELEASE(bakery->features);
    SC_RELEASE(bakery->facets);
    SC_RELEASE(bakery->fragments);
    SC_RELEASE(bakery->lowest_fragment);
    SC_RELEASE(bakery->floors);
    SC_RELEASE(bakery->first_floor);
    SC_RELEASE(bakery->queue);
}
