// Builds convex hulls by Quickhull (Barber, Dobkin and Huhdanpaa, 1996), but always adds the point that
// sticks out most of all. Stopping at any count of vertices then leaves a good simplification.
#include "base/memory.h"
#include "collide/polytope.h"

enum { USUAL_VERTICES = 64, FEWEST_VERTICES = 4 };

// The tolerance is the sum of these two: it covers the rounding in a modelling program's flat faces.
#define TOLERANCE_BY_SIZE 4e-6
#define TOLERANCE_BY_POSITION 4e-7

#define FLAT 4        // tolerances: points this near one plane, line or point have no further dimension
#define COPLANAR 1e-9 // of the tolerance: just above the rounding of doubles

struct candidate {
    sc_dvec3 point;
    const sc_polytope_face *face; // a face that it is above, if any is known
    double height;                // above that face
};

struct cloud {
    SC_ARRAY(struct candidate) candidates;
    double tolerance;
    uint32_t most_vertices;
};

// Finds up to four points that span the cloud, each as far as can be from the span of those before.
static int find_simplex(const struct cloud *cloud, sc_dvec3 corners[4]) {
    corners[0] = cloud->candidates.items[0].point;
    SC_ITEMS(candidate, cloud->candidates) {
        if (candidate->point.x < corners[0].x) corners[0] = candidate->point;
    }
    sc_dvec3 axes[3];
    for (int count = 1; count < 4; count++) {
        double farthest = 0;
        SC_ITEMS(candidate, cloud->candidates) {
            sc_dvec3 offset = sc_dvec3_minus(candidate->point, corners[0]);
            for (int i = 0; i < count - 1; i++) {
                offset = sc_dvec3_along(offset, axes[i], -sc_dvec3_dot(offset, axes[i]));
            }
            if (sc_dvec3_dot(offset, offset) <= farthest) continue;
            farthest = sc_dvec3_dot(offset, offset);
            corners[count] = candidate->point;
            axes[count - 1] = offset;
        }
        if (sqrt(farthest) <= FLAT * cloud->tolerance) return count;
        axes[count - 1] = sc_dvec3_normalized(axes[count - 1]);
    }
    return 4;
}

// The point farthest in a direction, and by how much it is beyond `from`.
static struct candidate farthest_beyond(const struct cloud *cloud, sc_dvec3 from, sc_dvec3 direction) {
    struct candidate best = {.point = from};
    SC_ITEMS(candidate, cloud->candidates) {
        double height = sc_dvec3_dot(sc_dvec3_minus(candidate->point, from), direction);
        if (height > best.height) best = (struct candidate){.point = candidate->point, .height = height};
    }
    return best;
}

static void draft_line(sc_hull_draft *draft, const struct cloud *cloud, const sc_dvec3 ends[2]) {
    draft->vertices[0] = farthest_beyond(cloud, ends[0], sc_dvec3_minus(ends[0], ends[1])).point;
    draft->vertices[1] = farthest_beyond(cloud, ends[1], sc_dvec3_minus(ends[1], ends[0])).point;
    draft->vertex_count = 2;
}

// ---- Flat hulls

static sc_dvec3 outward_from(sc_dvec3 from, sc_dvec3 to, sc_dvec3 normal) {
    return sc_dvec3_normalized(sc_dvec3_cross(sc_dvec3_minus(to, from), normal));
}

static struct candidate beyond_edge(const sc_hull_draft *draft, const struct cloud *cloud, uint32_t edge,
                                    sc_dvec3 normal) {
    sc_dvec3 from = draft->vertices[edge], to = draft->vertices[(edge + 1) % draft->vertex_count];
    return farthest_beyond(cloud, from, outward_from(from, to, normal));
}

static void drop_straight_corners(sc_hull_draft *draft, sc_dvec3 normal, double tolerance) {
    sc_dvec3 *vertices = draft->vertices;
    for (uint32_t i = draft->vertex_count; i-- > 0 && draft->vertex_count > 3;) {
        uint32_t count = draft->vertex_count;
        sc_dvec3 from = vertices[(i + count - 1) % count], to = vertices[(i + 1) % count];
        if (sc_dvec3_dot(sc_dvec3_minus(vertices[i], from), outward_from(from, to, normal)) > tolerance)
            continue;
        memmove(vertices + i, vertices + i + 1, (--draft->vertex_count - i) * sizeof *vertices);
    }
}

static void draft_polygon(sc_hull_draft *draft, const struct cloud *cloud, sc_dvec3 normal) {
    struct candidate beyond[SC_MOST_HULL_VERTICES]; // each edge
    for (uint32_t i = 0; i < draft->vertex_count; i++) beyond[i] = beyond_edge(draft, cloud, i, normal);
    while (draft->vertex_count < cloud->most_vertices) {
        uint32_t edge = 0;
        for (uint32_t i = 1; i < draft->vertex_count; i++)
            edge = beyond[i].height > beyond[edge].height ? i : edge;
        if (beyond[edge].height <= cloud->tolerance) break;
        for (uint32_t i = draft->vertex_count++; i > edge + 1; i--) {
            draft->vertices[i] = draft->vertices[i - 1];
            beyond[i] = beyond[i - 1];
        }
        draft->vertices[edge + 1] = beyond[edge].point;
        for (uint32_t i = edge; i <= edge + 1; i++) beyond[i] = beyond_edge(draft, cloud, i, normal);
    }
    drop_straight_corners(draft, normal, cloud->tolerance);

    draft->face_count = 2;
    draft->face_sizes[0] = draft->face_sizes[1] = (uint16_t)draft->vertex_count;
    draft->corner_count = 2 * draft->vertex_count;
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        draft->corners[i] = draft->corners[draft->corner_count - 1 - i] = (uint16_t)i;
    }
}

// ---- Solid hulls

static void find_face_below(struct candidate *candidate, const sc_polytope *polytope) {
    candidate->height = 0;
    for (const sc_polytope_face *face = polytope->faces; face < polytope->faces + polytope->face_count;
         face++) {
        double height = sc_height_above(face, candidate->point);
        if (height <= candidate->height) continue;
        candidate->height = height;
        candidate->face = face;
    }
}

// Drops the candidates that are now inside, and returns the one that is farthest out.
static struct candidate *review(struct cloud *cloud, const sc_polytope *polytope, double least_height) {
    struct candidate *farthest = NULL, *kept = cloud->candidates.items;
    SC_ITEMS(candidate, cloud->candidates) {
        const sc_polytope_face *face = candidate->face;
        bool face_remains = face && face < polytope->faces + polytope->face_count &&
                            sc_height_above(face, candidate->point) == candidate->height;
        if (!face_remains) find_face_below(candidate, polytope);
        if (candidate->height <= least_height) continue;
        *kept = *candidate;
        if (!farthest || kept->height > farthest->height) farthest = kept;
        kept++;
    }
    cloud->candidates.count = (uint32_t)(kept - cloud->candidates.items);
    return farthest;
}

static bool draft_solid(sc_hull_draft *draft, struct cloud *cloud, const sc_dvec3 corners[4]) {
    sc_polytope polytope;
    sc_polytope_start(&polytope, corners);
    // Past the sharp rim of a thin hull, a point can be far out and yet hardly above any face.
    double thickness = -sc_height_above(&polytope.faces[0], corners[3]);
    double least_height =
        cloud->tolerance * thickness / sc_dvec3_length(sc_dvec3_minus(corners[1], corners[0]));

    // By Euler's formula, a solid of triangles has half as many vertices as faces, and two more.
    while (polytope.face_count / 2 + 2 < cloud->most_vertices &&
           polytope.vertex_count < SC_MOST_HULL_VERTICES) {
        struct candidate *farthest = review(cloud, &polytope, least_height);
        if (!farthest) break;
        sc_polytope_add(&polytope, farthest->point, COPLANAR * cloud->tolerance);
        *farthest = cloud->candidates.items[--cloud->candidates.count];
    }
    return sc_hull_draft_faces(draft, &polytope, cloud->tolerance);
}

// Returns false if the hull must be built again, from the vertices left in the draft.
static bool draft_hull(sc_hull_draft *draft, struct cloud *cloud) {
    sc_dvec3 corners[4];
    int count = find_simplex(cloud, corners);
    if (count == 4) return draft_solid(draft, cloud, corners);

    draft->face_count = draft->corner_count = 0;
    draft->vertex_count = (uint32_t)count;
    memcpy(draft->vertices, corners, (size_t)count * sizeof *corners);
    if (count == 2) draft_line(draft, cloud, corners);
    if (count == 3) draft_polygon(draft, cloud, sc_dvec3_area(corners[0], corners[1], corners[2]));
    return true;
}

static struct cloud cloud_from(const sc_hull_desc *desc) {
    uint32_t most = desc->most_vertices ? desc->most_vertices : USUAL_VERTICES;
    struct cloud cloud = {.most_vertices = SC_MIN(SC_MAX(most, FEWEST_VERTICES), SC_MOST_HULL_VERTICES)};
    sc_bounds bounds = SC_NO_BOUNDS;
    for (uint32_t i = 0; i < desc->point_count; i++) {
        SC_ASSERT(sc_vec3_is_finite(desc->points[i]), "point %u of a hull is not finite", i);
        bounds = sc_bounds_with(bounds, desc->points[i]);
        SC_PUSH(cloud.candidates, (struct candidate){.point = sc_dvec3_from(desc->points[i])});
    }
    cloud.tolerance = TOLERANCE_BY_SIZE * sc_dvec3_length(sc_dvec3_between(bounds.min, bounds.max)) +
                      TOLERANCE_BY_POSITION * sc_dvec3_length(sc_dvec3_from(sc_bounds_center(bounds)));
    return cloud;
}

sc_hull *sc_hull_create(const sc_hull_desc *desc) {
    SC_ASSERT(desc->point_count > 0, "a hull needs at least one point");
    struct cloud cloud = cloud_from(desc);
    sc_hull_draft draft;
    while (!draft_hull(&draft, &cloud)) {
        cloud.candidates.count = 0;
        for (uint32_t i = 0; i < draft.vertex_count; i++) {
            SC_PUSH(cloud.candidates, (struct candidate){.point = draft.vertices[i]});
        }
    }
    SC_RELEASE(cloud.candidates);
    return sc_hull_draft_finish(&draft);
}

void sc_hull_destroy(sc_hull *hull) { free(hull); }
