// Adds a vertex to a polytope: the faces that it can see are replaced by a fan from their horizon to it.
#include "collide/polytope.h"

#include "base/memory.h"

struct edge {
    uint8_t from, to;
};

// The edges around the faces that a new vertex can see.
struct horizon {
    struct edge edges[3 * SC_MOST_POLYTOPE_FACES];
    uint32_t count;
};

static sc_polytope_face face_of(const sc_polytope *polytope, uint8_t a, uint8_t b, uint8_t c) {
    const sc_dvec3 *vertices = polytope->vertices;
    sc_dvec3 normal = sc_dvec3_normalized(sc_dvec3_area(vertices[a], vertices[b], vertices[c]));
    return (sc_polytope_face){normal, sc_dvec3_dot(normal, vertices[a]), {a, b, c}};
}

void sc_polytope_start(sc_polytope *polytope, const sc_dvec3 corners[4]) {
    memcpy(polytope->vertices, corners, 4 * sizeof *corners);
    polytope->vertex_count = polytope->face_count = 4;
    sc_dvec3 base = sc_dvec3_area(corners[0], corners[1], corners[2]);
    bool faces_apex = sc_dvec3_dot(base, sc_dvec3_minus(corners[3], corners[0])) > 0;
    uint8_t left = faces_apex ? 2 : 1, right = faces_apex ? 1 : 2;
    polytope->faces[0] = face_of(polytope, 0, left, right);
    polytope->faces[1] = face_of(polytope, left, 0, 3);
    polytope->faces[2] = face_of(polytope, right, left, 3);
    polytope->faces[3] = face_of(polytope, 0, right, 3);
}

// An edge that the horizon already has, the other way round, lies between two visible faces.
static void extend_horizon(struct horizon *horizon, struct edge edge) {
    for (uint32_t i = 0; i < horizon->count; i++) {
        if (horizon->edges[i].from == edge.to && horizon->edges[i].to == edge.from) {
            horizon->edges[i] = horizon->edges[--horizon->count];
            return;
        }
    }
    horizon->edges[horizon->count++] = edge;
}

static bool is_one_loop(const struct horizon *horizon) {
    if (horizon->count == 0) return false;
    uint8_t next[SC_MOST_HULL_VERTICES] = {0};
    for (uint32_t i = 0; i < horizon->count; i++) next[horizon->edges[i].from] = horizon->edges[i].to;
    uint8_t start = horizon->edges[0].from, vertex = next[start];
    uint32_t length = 1;
    for (; vertex != start && length <= horizon->count; length++) vertex = next[vertex];
    return length == horizon->count;
}

bool sc_polytope_add(sc_polytope *polytope, sc_dvec3 point, double slack) {
    if (polytope->vertex_count == SC_MOST_HULL_VERTICES) return false;
    uint16_t seen[SC_MOST_POLYTOPE_FACES];
    uint32_t seen_count = 0;
    struct horizon horizon;
    horizon.count = 0;
    for (uint32_t i = 0; i < polytope->face_count; i++) {
        const sc_polytope_face *face = &polytope->faces[i];
        if (sc_height_above(face, point) <= slack) continue;
        seen[seen_count++] = (uint16_t)i;
        for (int j = 0; j < 3; j++)
            extend_horizon(&horizon, (struct edge){face->corners[j], face->corners[(j + 1) % 3]});
    }
    if (!is_one_loop(&horizon)) return false;

    uint8_t apex = (uint8_t)polytope->vertex_count++;
    polytope->vertices[apex] = point;
    for (uint32_t i = 0; i < horizon.count; i++) {
        uint32_t index = i < seen_count ? seen[i] : polytope->face_count++;
        polytope->faces[index] = face_of(polytope, horizon.edges[i].from, horizon.edges[i].to, apex);
    }
    // Where the new faces swallowed vertices, there are slots left over.
    while (seen_count > horizon.count) {
        polytope->faces[seen[--seen_count]] = polytope->faces[--polytope->face_count];
    }
    return true;
}
