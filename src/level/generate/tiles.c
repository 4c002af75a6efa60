// Tile maps: makes a model of a grid, with one node for the terrain, and one for each object.
#include "base/text.h"
#include "level/generate/grid.h"

typedef struct tiler {
    sc_library *library;
    const char *name;
    sc_symbol_grid grid;
    float tile_size;
    SC_ARRAY(sc_node) nodes;
    sc_map name_uses;
    sc_arena arena;
} tiler;

static const char *numbered_name(tiler *tiles, const char *name) {
    uint64_t hash = sc_name_for(name).hash;
    uint32_t uses = sc_map_get(&tiles->name_uses, hash);
    sc_map_set(&tiles->name_uses, hash, uses == SC_ABSENT ? 1 : uses + 1);
    return uses == SC_ABSENT ? name : sc_arena_format(&tiles->arena, "%s.%03u", name, uses);
}

static void add_object(tiler *tiles, uint32_t column, uint32_t row, const sc_tile *tile, sc_asset box) {
    sc_vec2 offset = tile->offset;
    float turn = tile->turn;
    if (column >= tiles->grid.typed_width) offset.x = -offset.x, turn = -turn;
    if (row >= tiles->grid.typed_height) offset.y = -offset.y, turn = 180 - turn;

    sc_node node = {
        .name = numbered_name(tiles, tile->name),
        .position = {((float)column + 0.5f) * tiles->tile_size + offset.x,
                     ((float)(tiles->grid.height - row) - 0.5f) * tiles->tile_size + offset.y, tile->bottom},
        .rotation = sc_quat_about(SC_UP, sc_radians(turn)),
        .mesh = box,
        .model = tile->model,
        .properties = tile->properties,
    };
    if (box.name.hash) {
        float width = tile->width > 0 ? tile->width : tiles->tile_size;
        node.position.z = (tile->bottom + tile->top) / 2;
        node.scale = sc_v3(width, width, tile->top - tile->bottom);
    }
    SC_PUSH(tiles->nodes, node);
}

static void add_objects(tiler *tiles, const sc_tile *tile, uint32_t entry) {
    sc_asset box = {0};
    if (tile->top > tile->bottom) {
        const char *name = sc_arena_format(&tiles->arena, "%s#%s %u", tiles->name, tile->name, entry);
        box = sc_library_add_box(tiles->library, name, tile->material);
    }
    for (uint32_t row = 0; row < tiles->grid.height; row++) {
        for (uint32_t column = 0; column < tiles->grid.width; column++) {
            if (sc_grid_has(&tiles->grid, (int32_t)column, (int32_t)row, tile))
                add_object(tiles, column, row, tile, box);
        }
    }
}

sc_asset sc_library_add_tiles(sc_library *library, const char *name, const sc_tiles_desc *desc,
                              sc_error *error) {
    tiler tiles = {.library = library, .name = name, .tile_size = desc->tile_size > 0 ? desc->tile_size : 1};
    if (!sc_grid_read(&tiles.grid, desc, error)) {
        sc_fail_in(error, "%s", name);
        return (sc_asset){0};
    }

    const char *terrain_name = sc_arena_format(&tiles.arena, "%s#Terrain", name);
    sc_asset terrain = sc_add_terrain(library, terrain_name, &tiles.grid, desc->legend, tiles.tile_size);
    if (terrain.name.hash) SC_PUSH(tiles.nodes, (sc_node){.name = "Terrain", .mesh = terrain});
    for (uint32_t i = 0; desc->legend[i].symbols; i++) {
        const sc_tile *tile = &desc->legend[i];
        SC_ASSERT(tile->name || (!tile->properties && !tile->model.name.hash),
                  "the tile \"%s\" needs a name, since it has properties or a model", tile->symbols);
        if (tile->name) add_objects(&tiles, tile, i);
    }

    const sc_model model = {
        .nodes = tiles.nodes.items, .node_count = tiles.nodes.count, .properties = desc->properties};
    sc_asset added = sc_library_add_model(library, name, &model);
    free(tiles.grid.symbols);
    SC_RELEASE(tiles.nodes);
    sc_map_release(&tiles.name_uses);
    sc_arena_release(&tiles.arena);
    return added;
}
