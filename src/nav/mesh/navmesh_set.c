// The store that holds a world's walkable space.
#include "nav/mesh/navmesh_set.h"

#include "world/layout.h"

static void *create(sc_world *world) {
    sc_atlas *atlas = SC_NEW(sc_atlas, 1);
    sc_set_defaults(world, &sc_character_type, &atlas->default_character);
    return atlas;
}

static void destroy(void *data) {
    sc_atlas *atlas = data;
    SC_ITEMS(space, atlas->spaces) sc_space_destroy(*space);
    SC_RELEASE(atlas->spaces);
    sc_survey_release(&atlas->survey);
    sc_bakery_release(&atlas->bakery);
    sc_search_release(&atlas->search);
    sc_path_release(&atlas->path);
    free(atlas);
}

static void write_state(const void *data, sc_bytes *out) {
    sc_survey_write(&((const sc_atlas *)data)->survey, out);
}

static bool read_state(void *data, sc_world *world, sc_reader *in) {
    (void)world;
    return sc_survey_read(&((sc_atlas *)data)->survey, in);
}

const sc_store sc_atlas_store = {"walkable space", create, destroy, write_state, read_state};

static sc_atlas *stored_atlas(const sc_world *world) {
    sc_atlas *atlas = sc_store_of(world, &sc_atlas_store);
    SC_ASSERT(atlas, "the world was made without sc_nav_part");
    return atlas;
}

sc_atlas *sc_atlas_of(const sc_world *world) {
    sc_atlas *atlas = stored_atlas(world);
    sc_survey_sync(&atlas->survey, world);
    return atlas;
}

sc_atlas *sc_surveyed_atlas(sc_world *world) {
    sc_update_colliders(world);
    sc_survey_look(&stored_atlas(world)->survey, world);
    return sc_atlas_of(world);
}

sc_space *sc_known_space(const sc_atlas *atlas, const sc_walker *walker) {
    SC_ITEMS(space, atlas->spaces) {
        if (!memcmp(&(*space)->walker, walker, sizeof *walker)) return *space;
    }
    return NULL;
}

sc_space *sc_space_for(sc_atlas *atlas, const sc_walker *walker) {
    sc_space *space = sc_known_space(atlas, walker);
    if (space) return space;
    SC_PUSH(atlas->spaces, sc_space_create(walker, &atlas->survey, &atlas->bakery));
    return SC_LAST(atlas->spaces);
}
