// Checks that the nodes of a file form trees, so that walking down from a root always ends.
#include "import/gltf/parts.h"

static void claim_children(sc_gltf *gltf, uint32_t parent, uint32_t *parents) {
    const json_t *children = sc_gltf_array(gltf, sc_gltf_enter(gltf, SC_GLTF_NODES, parent), "children");
    for (size_t i = 0; i < json_array_size(children) && !gltf->failed; i++) {
        uint32_t child = sc_gltf_whole_at(gltf, children, i, "children");
        if (sc_gltf_enter(gltf, SC_GLTF_NODES, child)) {
            if (parents[child] != SC_ABSENT)
                sc_gltf_fail(gltf, "it is a child twice over, or part of a cycle");
            parents[child] = parent;
        }
        sc_gltf_leave(gltf);
    }
    sc_gltf_leave(gltf);
}

// Climbs from each node until it meets an earlier climb. To meet its own is to have gone round.
static void refuse_cycles(sc_gltf *gltf, const uint32_t *parents, uint32_t count) {
    uint32_t *climbs = SC_NEW(uint32_t, count); // one more than the node whose climb passed here
    for (uint32_t start = 0; start < count && !gltf->failed; start++) {
        uint32_t node = start;
        for (; node != SC_ABSENT && climbs[node] == 0; node = parents[node]) climbs[node] = start + 1;
        if (node == SC_ABSENT || climbs[node] != start + 1) continue;
        sc_gltf_enter(gltf, SC_GLTF_NODES, node);
        sc_gltf_fail(gltf, "it is its own ancestor: the objects form a cycle");
        sc_gltf_leave(gltf);
    }
    free(climbs);
}

const uint32_t *sc_gltf_find_parents(sc_gltf *gltf) {
    uint32_t count = sc_gltf_count(gltf, SC_GLTF_NODES);
    if (count > SC_MOST_OBJECTS) sc_gltf_fail(gltf, "it is over the limit of %d objects", SC_MOST_OBJECTS);
    uint32_t *parents = sc_gltf_allocate(gltf, count, sizeof(uint32_t));
    if (!parents) return NULL;
    for (uint32_t i = 0; i < count; i++) parents[i] = SC_ABSENT;
    for (uint32_t i = 0; i < count && !gltf->failed; i++) claim_children(gltf, i, parents);
    refuse_cycles(gltf, parents, count);
    return parents;
}
