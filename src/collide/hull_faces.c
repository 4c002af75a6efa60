// Merges a polytope's coplanar triangles into the polygons, planes and edges of a convex hull.
#include "base/hash.h"
#include "base/memory.h"
#include "collide/polytope.h"

enum { NOT_ON_RIM = UINT8_MAX };

#define STRAIGHT 4 // tolerances: a vertex this near the line between its neighbours is no corner

// A face as it grows: for each vertex on its rim, the next one.
struct polygon {
    const sc_polytope_face *seed;
    uint8_t next[SC_MOST_HULL_VERTICES];
    bool taken[SC_MOST_POLYTOPE_FACES]; // the triangles in it, or in an earlier face
};

static const sc_polytope_face *largest_left(const sc_polytope *polytope, const bool *taken) {
    const sc_polytope_face *largest = NULL;
    double most = -1;
    for (uint32_t i = 0; i < polytope->face_count; i++) {
        if (taken[i]) continue;
        const uint8_t *corners = polytope->faces[i].corners;
        sc_dvec3 area = sc_dvec3_area(polytope->vertices[corners[0]], polytope->vertices[corners[1]],
                                      polytope->vertices[corners[2]]);
        if (sc_dvec3_dot(area, area) <= most) continue;
        most = sc_dvec3_dot(area, area);
        largest = &polytope->faces[i];
    }
    return largest;
}

static bool lies_in(const sc_polytope *polytope, const sc_polytope_face *face, const sc_polytope_face *plane,
                    double tolerance) {
    for (int i = 0; i < 3; i++) {
        if (sc_height_above(plane, polytope->vertices[face->corners[i]]) < -tolerance) return false;
    }
    return sc_dvec3_dot(face->normal, plane->normal) > 0;
}

// Takes in a triangle that borders on the rim, unless that would pinch the rim into two loops.
static bool absorb(struct polygon *polygon, const sc_polytope_face *face) {
    uint8_t *next = polygon->next;
    for (int i = 0; i < 3; i++) {
        uint8_t to = face->corners[i], from = face->corners[(i + 1) % 3], tip = face->corners[(i + 2) % 3];
        if (next[from] != to) continue;
        if (next[tip] == NOT_ON_RIM) {
            next[from] = tip;
            next[tip] = to;
            return true;
        }
        if (next[to] == tip && next[tip] != from) {
            next[from] = tip;
            next[to] = NOT_ON_RIM;
            return true;
        }
    }
    return false;
}

static void grow(struct polygon *polygon, const sc_polytope *polytope, double tolerance) {
    bool *taken = polygon->taken;
    const uint8_t *corners = polygon->seed->corners;
    memset(polygon->next, NOT_ON_RIM, sizeof polygon->next);
    for (int i = 0; i < 3; i++) polygon->next[corners[i]] = corners[(i + 1) % 3];
    taken[polygon->seed - polytope->faces] = true;
    for (bool growing = true; growing;) {
        growing = false;
        for (uint32_t i = 0; i < polytope->face_count; i++) {
            const sc_polytope_face *face = &polytope->faces[i];
            if (taken[i] || !lies_in(polytope, face, polygon->seed, tolerance)) continue;
            taken[i] = absorb(polygon, face);
            growing |= taken[i];
        }
    }
}

static bool is_convex(const struct polygon *polygon, const sc_polytope *polytope, double tolerance) {
    for (uint32_t from = 0; from < polytope->vertex_count; from++) {
        uint8_t middle = polygon->next[from];
        if (middle == NOT_ON_RIM) continue;
        sc_dvec3 a = polytope->vertices[from], c = polytope->vertices[polygon->next[middle]];
        double turn = sc_dvec3_dot(sc_dvec3_area(a, polytope->vertices[middle], c), polygon->seed->normal);
        if (turn < -tolerance * sc_dvec3_length(sc_dvec3_minus(c, a))) return false;
    }
    return true;
}

// On a surface that bends by about the tolerance, the triangles near one plane need not form a convex
// polygon. Stricter tries then take fewer of them, and at last only the seed.
static void grow_convex(struct polygon *polygon, const sc_polytope *polytope, double tolerance) {
    static const double strictness[] = {1, 0.1, 0.001, -1};
    const struct polygon before = *polygon;
    for (size_t i = 0; i < SC_COUNT(strictness); i++) {
        *polygon = before;
        grow(polygon, polytope, tolerance * strictness[i]);
        if (is_convex(polygon, polytope, tolerance)) return;
    }
}

static void add_face(sc_hull_draft *draft, const struct polygon *polygon) {
    uint8_t start = 0;
    while (polygon->next[start] == NOT_ON_RIM) start++;
    uint32_t first = draft->corner_count;
    uint8_t vertex = start;
    do {
        draft->corners[draft->corner_count++] = vertex;
        vertex = polygon->next[vertex];
    } while (vertex != start);
    draft->face_sizes[draft->face_count++] = (uint16_t)(draft->corner_count - first);
}

static double distance_from_segment(sc_dvec3 point, sc_dvec3 from, sc_dvec3 to) {
    sc_dvec3 span = sc_dvec3_minus(to, from), offset = sc_dvec3_minus(point, from);
    double along = sc_dvec3_dot(offset, span) / sc_dvec3_dot(span, span);
    return sc_dvec3_length(sc_dvec3_along(offset, span, -SC_MIN(SC_MAX(along, 0), 1)));
}

// A corner has three faces or more, or else is a bend in the rim of a hull as thin as a lens.
static void find_corners(const sc_hull_draft *draft, const sc_polytope *polytope, double tolerance,
                         bool *is_corner) {
    uint16_t uses[SC_MOST_HULL_VERTICES] = {0};
    const uint16_t *corners = draft->corners;
    for (uint32_t face = 0; face < draft->face_count; corners += draft->face_sizes[face++]) {
        for (uint32_t i = 0, size = draft->face_sizes[face]; i < size; i++) {
            double bend = distance_from_segment(polytope->vertices[corners[i]],
                                                polytope->vertices[corners[(i + size - 1) % size]],
                                                polytope->vertices[corners[(i + 1) % size]]);
            is_corner[corners[i]] |= ++uses[corners[i]] >= 3 || bend > STRAIGHT * tolerance;
        }
    }
}

bool sc_hull_draft_faces(sc_hull_draft *draft, const sc_polytope *polytope, double tolerance) {
    draft->vertex_count = draft->corner_count = draft->face_count = 0;
    for (struct polygon polygon = {0}; (polygon.seed = largest_left(polytope, polygon.taken));) {
        grow_convex(&polygon, polytope, tolerance);
        add_face(draft, &polygon);
    }

    bool is_corner[SC_MOST_HULL_VERTICES] = {0}, all_are_corners = true;
    find_corners(draft, polytope, tolerance, is_corner);
    uint16_t renumbered[SC_MOST_HULL_VERTICES];
    for (uint32_t i = 0; i < polytope->vertex_count; i++) {
        renumbered[i] = (uint16_t)draft->vertex_count;
        if (is_corner[i]) draft->vertices[draft->vertex_count++] = polytope->vertices[i];
    }
    for (uint32_t i = 0; i < draft->corner_count; i++) {
        all_are_corners &= is_corner[draft->corners[i]];
        draft->corners[i] = renumbered[draft->corners[i]];
    }
    return all_are_corners;
}

static sc_hull_face face_from(const sc_hull_draft *draft, uint16_t first, uint16_t count) {
    const uint16_t *corners = draft->corners + first;
    sc_dvec3 area = {0};
    for (uint32_t i = 2; i < count; i++) {
        area = sc_dvec3_plus(area, sc_dvec3_area(draft->vertices[corners[0]], draft->vertices[corners[i - 1]],
                                                 draft->vertices[corners[i]]));
    }
    sc_hull_face face = {sc_dvec3_rounded(sc_dvec3_normalized(area)), -SC_HUGE, first, count};
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        face.offset = sc_max(face.offset, sc_dot(face.normal, sc_dvec3_rounded(draft->vertices[i])));
    }
    return face;
}

static void find_edges(const sc_hull *hull, sc_hull_edge *edges) {
    sc_map known = {0};
    for (uint32_t index = 0; index < hull->face_count; index++) {
        const sc_hull_face *face = &hull->faces[index];
        for (uint32_t i = 0; i < face->count; i++) {
            uint16_t from = hull->corners[face->first + i],
                     to = hull->corners[face->first + (i + 1) % face->count];
            uint32_t twin = sc_map_get(&known, (uint64_t)to << 16 | from);
            if (twin != SC_ABSENT) {
                edges[twin].faces[1] = (uint16_t)index;
                continue;
            }
            edges[known.count] = (sc_hull_edge){{from, to}, {(uint16_t)index}};
            sc_map_set(&known, (uint64_t)from << 16 | to, known.count);
        }
    }
    sc_map_release(&known);
}

static void measure(sc_hull *hull) {
    sc_dvec3 sum = {0};
    hull->bounds = SC_NO_BOUNDS;
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        sum = sc_dvec3_plus(sum, sc_dvec3_from(hull->vertices[i]));
        hull->bounds = sc_bounds_with(hull->bounds, hull->vertices[i]);
    }
    hull->center = sc_dvec3_rounded(sc_dvec3_scaled(sum, 1.0 / hull->vertex_count));
    hull->inner_radius = hull->face_count > 2 ? SC_HUGE : 0;
    for (const sc_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        hull->inner_radius =
            sc_clamp(face->offset - sc_dot(face->normal, hull->center), 0, hull->inner_radius);
    }
}

sc_hull *sc_hull_draft_finish(const sc_hull_draft *draft) {
    uint32_t edge_count = draft->corner_count / 2;
    uint32_t batch_count = (draft->vertex_count + SC_VEC3_BATCH - 1) / SC_VEC3_BATCH;
    sc_hull *hull =
        sc_allocate(1, sizeof(sc_hull) + batch_count * sizeof(sc_vec3_batch) +
                           draft->vertex_count * sizeof(sc_vec3) + draft->face_count * sizeof(sc_hull_face) +
                           edge_count * sizeof(sc_hull_edge) + draft->corner_count * sizeof(uint16_t));
    sc_vec3_batch *batches = (sc_vec3_batch *)(hull + 1);
    sc_vec3 *vertices = (sc_vec3 *)(batches + batch_count);
    sc_hull_face *faces = (sc_hull_face *)(vertices + draft->vertex_count);
    sc_hull_edge *edges = (sc_hull_edge *)(faces + draft->face_count);
    uint16_t *corners = (uint16_t *)(edges + edge_count);
    *hull = (sc_hull){
        .vertices = vertices,
        .vertex_batches = batches,
        .faces = faces,
        .edges = edges,
        .corners = corners,
        .vertex_count = draft->vertex_count,
        .face_count = draft->face_count,
        .edge_count = edge_count,
    };

    for (uint32_t i = 0; i < draft->vertex_count; i++) vertices[i] = sc_dvec3_rounded(draft->vertices[i]);
    sc_fill_vertex_batches(vertices, draft->vertex_count, batches);
    memcpy(corners, draft->corners, draft->corner_count * sizeof *corners);
    uint16_t first = 0;
    for (uint32_t i = 0; i < draft->face_count; first += draft->face_sizes[i++]) {
        faces[i] = face_from(draft, first, draft->face_sizes[i]);
    }
    find_edges(hull, edges);
    measure(hull);
    return hull;
}
