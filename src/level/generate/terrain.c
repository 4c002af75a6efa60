// Meshes the blocks of a tile map as one outer surface. With no faces between neighbours, there is nothing
// inside a wall for a character to catch on. Every tile keeps its own corners, so that the picture has no
// cracks.
#include "base/memory.h"
#include "level/generate/grid.h"

typedef struct surface_mesh {
    const sc_symbol_grid *grid;
    const sc_tile *legend;
    float tile_size;
    SC_ARRAY(sc_vec3) positions, normals;
    SC_ARRAY(sc_vec2) uvs;
    SC_ARRAY(uint32_t) indices;
} surface_mesh;

static bool is_terrain(const sc_tile *tile) { return !tile->name && tile->top > tile->bottom; }

// The face of the box that looks along `normal`. An image covers a tile's width, and is upright on walls.
static void add_face(surface_mesh *out, sc_bounds box, sc_vec3 normal) {
    static const sc_vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const uint32_t quad[] = {0, 1, 2, 0, 2, 3};
    const sc_vec3 up = normal.z == 0 ? SC_UP : sc_v3(0, 1, 0), right = sc_cross(up, normal);

    for (size_t i = 0; i < SC_COUNT(quad); i++) SC_PUSH(out->indices, out->positions.count + quad[i]);
    for (size_t i = 0; i < SC_COUNT(corners); i++) {
        sc_vec3 side = sc_along(sc_along(normal, right, corners[i].x), up, corners[i].y);
        sc_vec3 point = sc_v3(side.x > 0 ? box.max.x : box.min.x, side.y > 0 ? box.max.y : box.min.y,
                              side.z > 0 ? box.max.z : box.min.z);
        SC_PUSH(out->positions, point);
        SC_PUSH(out->normals, normal);
        SC_PUSH(out->uvs, sc_v2(sc_dot(point, right) / out->tile_size, -sc_dot(point, up) / out->tile_size));
    }
}

// From this height, how far up the tile's blocks reach without a gap. It is that height if none is there.
static float covered_up_to(const surface_mesh *out, int32_t column, int32_t row, float height) {
    for (const sc_tile *tile = out->legend; tile->symbols; tile++) {
        if (is_terrain(tile) && tile->bottom <= height && tile->top > height &&
            sc_grid_has(out->grid, column, row, tile))
            return covered_up_to(out, column, row, tile->top);
    }
    return height;
}

// The bottom of the tile's next block above this height, or `limit` if that is lower.
static float open_up_to(const surface_mesh *out, int32_t column, int32_t row, float height, float limit) {
    for (const sc_tile *tile = out->legend; tile->symbols; tile++) {
        if (is_terrain(tile) && tile->bottom > height && sc_grid_has(out->grid, column, row, tile))
            limit = sc_min(limit, tile->bottom);
    }
    return limit;
}

// The parts of the block's side that the neighbour at this column and row leaves bare.
static void add_side(surface_mesh *out, sc_bounds block, int32_t column, int32_t row, sc_vec3 normal) {
    sc_bounds part = block;
    part.min.z = covered_up_to(out, column, row, block.min.z);
    while (part.min.z < block.max.z) {
        part.max.z = open_up_to(out, column, row, part.min.z, block.max.z);
        add_face(out, part, normal);
        part.min.z = covered_up_to(out, column, row, part.max.z);
    }
}

static bool rests_on_another(const surface_mesh *out, int32_t column, int32_t row, float bottom) {
    for (const sc_tile *tile = out->legend; tile->symbols; tile++) {
        if (is_terrain(tile) && tile->bottom < bottom && tile->top >= bottom &&
            sc_grid_has(out->grid, column, row, tile))
            return true;
    }
    return false;
}

static void add_block(surface_mesh *out, int32_t column, int32_t row, const sc_tile *tile) {
    float west = (float)column, north = (float)((int32_t)out->grid->height - row), size = out->tile_size;
    sc_bounds block = {{west * size, (north - 1) * size, tile->bottom},
                       {(west + 1) * size, north * size, tile->top}};
    add_side(out, block, column + 1, row, sc_v3(1, 0, 0));
    add_side(out, block, column - 1, row, sc_v3(-1, 0, 0));
    add_side(out, block, column, row - 1, sc_v3(0, 1, 0));
    add_side(out, block, column, row + 1, sc_v3(0, -1, 0));
    if (covered_up_to(out, column, row, tile->top) == tile->top) add_face(out, block, SC_UP);
    if (!rests_on_another(out, column, row, tile->bottom)) add_face(out, block, sc_v3(0, 0, -1));
}

sc_asset sc_add_terrain(sc_library *library, const char *name, const sc_symbol_grid *grid,
                        const sc_tile *legend, float tile_size) {
    surface_mesh out = {.grid = grid, .legend = legend, .tile_size = tile_size};
    SC_ARRAY(sc_surface) surfaces = {0};
    for (const sc_tile *tile = legend; tile->symbols; tile++) {
        uint32_t first = out.indices.count / 3;
        for (uint32_t i = 0; is_terrain(tile) && i < grid->width * grid->height; i++) {
            int32_t column = (int32_t)(i % grid->width), row = (int32_t)(i / grid->width);
            if (sc_grid_has(grid, column, row, tile)) add_block(&out, column, row, tile);
        }
        uint32_t count = out.indices.count / 3 - first;
        if (count > 0) SC_PUSH(surfaces, (sc_surface){first, count, tile->material});
    }

    const sc_mesh mesh = {
        .positions = out.positions.items,
        .vertex_count = out.positions.count,
        .indices = out.indices.items,
        .triangle_count = out.indices.count / 3,
        .normals = out.normals.items,
        .uvs = {out.uvs.items},
        .surfaces = surfaces.items,
        .surface_count = surfaces.count,
    };
    sc_asset terrain = surfaces.count ? sc_library_add_mesh(library, name, &mesh) : (sc_asset){0};
    SC_RELEASE(surfaces);
    SC_RELEASE(out.positions);
    SC_RELEASE(out.normals);
    SC_RELEASE(out.uvs);
    SC_RELEASE(out.indices);
    return terrain;
}
