// Approximate convex decomposition: cuts a mesh by planes until the hull of each part holds no air.
//
// Points are sampled on those sides of the surface that face open air. A part's concavity is the farthest
// that its hull reaches out in front of any of them. The most concave part is cut next, by the best of a few
// planes. Those include the planes of its own faces, so that what is built of boxes comes apart exactly.
// The work is a fixed number of samples and cuts, and each cut takes time in proportion to the triangles.
#include "base/hash.h"
#include "base/memory.h"
#include "collide/compound.h"
#include "collide/mesh.h"

// These lengths are shares of the diagonal of the mesh's bounding box.
#define TOLERANCE 0.01f  // a dent or a slot that is smaller than this is filled in
#define ON_PLANE 2e-5f   // a point this near a cutting plane lies in it
#define LIFT 1e-4f       // a ray starts this far from the surface, to clear it
#define THICKNESS 0.005f // what a piece of a surface without thickness is given

enum {
    SURFACE_SAMPLES = 3000,
    JUDGES = 96,        // the samples of a part by which its cuts are compared
    FACES_TRIED = 8,    // for each cut
    PIECE_VERTICES = 64 // as in other hulls
};

typedef struct sample {
    sc_vec3 point, normal;
} sample;

typedef struct plane {
    sc_vec3 normal;
    float offset;
} plane;

typedef struct part {
    SC_ARRAY(sc_triangle) triangles;
    SC_ARRAY(sample) samples;
    sc_hull *hull;
    float concavity;
} part;

typedef struct decomposition {
    float size; // the diagonal
    part parts[SC_MOST_PIECES];
    uint32_t count;
    bool overlaps_itself;
} decomposition;

static float height_over(plane cut, sc_vec3 point) { return sc_dot(cut.normal, point) - cut.offset; }
static plane plane_through(sc_vec3 point, sc_vec3 normal) { return (plane){normal, sc_dot(normal, point)}; }

static float area_of(const sc_triangle *triangle) {
    const sc_vec3 *corners = triangle->corners;
    return sc_length(sc_cross(sc_minus(corners[1], corners[0]), sc_minus(corners[2], corners[0]))) / 2;
}

// ---- The solid that the mesh encloses

static sc_moments moments_within(const part *whole, sc_vec3 origin) {
    sc_moments solid = {0};
    SC_ITEMS(triangle, whole->triangles) {
        const sc_vec3 *corners = triangle->corners;
        sc_add_tetrahedron(&solid, sc_minus(corners[0], origin), sc_minus(corners[1], origin),
                           sc_minus(corners[2], origin));
    }
    return solid;
}

static uint64_t hash_of_edge(sc_vec3 from, sc_vec3 to) {
    const sc_vec3 ends[2] = {sc_plus(from, sc_splat(0)), sc_plus(to, sc_splat(0))}; // the sum turns -0 into 0
    return sc_hash_bytes(0, ends, sizeof ends);
}

// In a watertight mesh, every edge is run along equally often in both directions.
static bool is_watertight(const part *whole) {
    uint64_t balance = 0;
    SC_ITEMS(triangle, whole->triangles) {
        for (int i = 0; i < 3; i++) {
            sc_vec3 from = triangle->corners[i], to = triangle->corners[(i + 1) % 3];
            balance += hash_of_edge(from, to) - hash_of_edge(to, from);
        }
    }
    return balance == 0;
}

// ---- Sampling the surface

// A side faces air if a ray from it escapes. In a sealed cavity none does, but all meet the fronts of faces.
static bool faces_air(const sc_shape *mesh, sample side, float size) {
    static const sc_vec2 slants[] = {
        {0.03f, 0.02f}, {1.5f, 0.2f}, {-1.5f, -0.3f}, {0.3f, 1.5f}, {-0.2f, -1.5f}};
    sc_vec3 across = sc_perpendicular(side.normal), up = sc_cross(side.normal, across);
    bool sees_only_fronts = true;
    for (size_t i = 0; i < SC_COUNT(slants); i++) {
        sc_vec3 way = sc_normalized(sc_along(sc_along(side.normal, across, slants[i].x), up, slants[i].y));
        sc_shape_hit hit;
        if (!sc_shape_raycast(mesh, (sc_ray){sc_along(side.point, side.normal, LIFT * size), way, SC_HUGE},
                              &hit))
            return true;
        sc_triangle met = sc_triangle_mesh_get(mesh->mesh, hit.triangle);
        sees_only_fronts &= sc_dot(sc_triangle_normal(&met), way) < 0;
    }
    return sees_only_fronts;
}

// Whether there is room for a small ball, as there is not in a groove or beside a rivet.
static bool has_room(const sc_shape *mesh, sample side, float size) {
    sc_shape ball =
        sc_sphere_shape(sc_along(side.point, side.normal, TOLERANCE * size), 0.7f * TOLERANCE * size);
    return !sc_shape_overlaps(&ball, mesh);
}

static sc_vec3 random_point_on(const sc_triangle *triangle, sc_random *random) {
    float out = sc_sqrt(sc_random_range(random, 0, 1)), across = sc_random_range(random, 0, 1);
    return sc_vec3_lerp(triangle->corners[0],
                        sc_vec3_lerp(triangle->corners[1], triangle->corners[2], across), out);
}

static void sample_surface(decomposition *all, part *whole) {
    sc_triangle_mesh *built = sc_triangle_mesh_create(&(sc_triangle_mesh_desc){
        whole->triangles.items->corners, 3 * whole->triangles.count, NULL, whole->triangles.count});
    const sc_shape mesh = sc_mesh_shape(SC_NO_POSE, built);
    double area = 0, due = 0;
    SC_ITEMS(triangle, whole->triangles) area += area_of(triangle);

    sc_random random = sc_random_seeded(1);
    for (uint32_t i = 0; i < whole->triangles.count && area > 0; i++) {
        const sc_triangle *triangle = &whole->triangles.items[i];
        due += area_of(triangle) / area * SURFACE_SAMPLES;
        while (due >= 1) {
            due--;
            sample front = {random_point_on(triangle, &random), sc_triangle_normal(triangle)};
            sample back = {front.point, sc_negated(front.normal)};
            bool is_buried = !faces_air(&mesh, front, all->size);
            all->overlaps_itself |= is_buried;
            if (!is_buried && has_room(&mesh, front, all->size)) SC_PUSH(whole->samples, front);
            if (faces_air(&mesh, back, all->size) && has_room(&mesh, back, all->size))
                SC_PUSH(whole->samples, back);
        }
    }
    sc_triangle_mesh_destroy(built);
}

// ---- Concavity

// How far the hull goes on in front of a sample.
static float depth_in(const sc_hull *hull, sample side) {
    const float glancing = 0.01f; // a cosine
    float depth = SC_HUGE;
    for (const sc_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        float facing = sc_dot(face->normal, side.normal);
        if (facing > glancing)
            depth = sc_min(depth, (face->offset - sc_dot(face->normal, side.point)) / facing);
    }
    return depth < SC_HUGE ? sc_max(depth, 0) : 0;
}

static void measure(part *piece) {
    piece->hull = sc_hull_create(
        &(sc_hull_desc){piece->triangles.items->corners, 3 * piece->triangles.count, PIECE_VERTICES});
    SC_ITEMS(side, piece->samples) piece->concavity = sc_max(piece->concavity, depth_in(piece->hull, *side));
}

// ---- Choosing a cut

// A few samples of a part, which stand for it, and how far each point of it lies in front of each.
typedef struct jury {
    sample judges[JUDGES];
    sc_vec3 points[JUDGES + PIECE_VERTICES]; // those of the judges, then the hull's vertices
    float ahead[JUDGES][JUDGES + PIECE_VERTICES];
    uint32_t judge_count, point_count;
    float on_plane;
} jury;

// The judges are spread evenly over the samples that lie deep in the hull.
static void pick_jury(jury *panel, const part *piece, float size) {
    uint32_t deep = 0, seen = 0;
    SC_ITEMS(side, piece->samples) deep += depth_in(piece->hull, *side) > TOLERANCE * size / 2;
    panel->judge_count = 0;
    SC_ITEMS(side, piece->samples) {
        if (depth_in(piece->hull, *side) <= TOLERANCE * size / 2) continue;
        if (seen++ * JUDGES < panel->judge_count * deep) continue;
        panel->points[panel->judge_count] = side->point;
        panel->judges[panel->judge_count++] = *side;
    }
    memcpy(panel->points + panel->judge_count, piece->hull->vertices,
           piece->hull->vertex_count * sizeof(sc_vec3));
    panel->point_count = panel->judge_count + piece->hull->vertex_count;
    panel->on_plane = ON_PLANE * size;
    for (uint32_t i = 0; i < panel->judge_count; i++) {
        plane face = plane_through(panel->judges[i].point, panel->judges[i].normal);
        for (uint32_t k = 0; k < panel->point_count; k++)
            panel->ahead[i][k] = height_over(face, panel->points[k]);
    }
}

// The concavity that a cut would leave. Square roots favour a cut that frees some faces wholly over one that
// helps all a little.
static float cost_of(const jury *panel, plane cut) {
    bool in_front[SC_COUNT(panel->points)];
    uint32_t front_count = 0;
    for (uint32_t k = 0; k < panel->point_count; k++) {
        in_front[k] = height_over(cut, panel->points[k]) > panel->on_plane;
        front_count += in_front[k];
    }
    if (front_count == 0 || front_count == panel->point_count) return SC_HUGE;

    float cost = 0;
    for (uint32_t i = 0; i < panel->judge_count; i++) {
        float farthest = 0;
        for (uint32_t k = 0; k < panel->point_count; k++)
            farthest = sc_max(farthest, in_front[k] == in_front[i] ? panel->ahead[i][k] : 0);
        cost += sc_sqrt(farthest);
    }
    return cost;
}

typedef struct choice {
    plane cut;
    float cost;
} choice;

static void consider(choice *best, const jury *panel, plane cut) {
    float cost = cost_of(panel, cut);
    if (cost < best->cost) *best = (choice){cut, cost};
}

// Tries the planes of some faces, and planes through the part's middle: square to the axes, and between
// pairs of those faces, which halves what is curved.
static choice choose_cut(const jury *panel, const part *piece) {
    static const sc_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    sc_vec3 middle = sc_bounds_center(piece->hull->bounds);
    choice best = {.cost = SC_HUGE};
    uint32_t faces = SC_MIN(panel->judge_count, FACES_TRIED);
    for (uint32_t i = 0; i < faces; i++) {
        sample face = panel->judges[i * panel->judge_count / faces], opposite = face;
        consider(&best, panel, plane_through(face.point, face.normal));
        for (const sample *other = panel->judges; other < panel->judges + panel->judge_count; other++) {
            if (sc_dot(other->normal, face.normal) < sc_dot(opposite.normal, face.normal)) opposite = *other;
        }
        sc_vec3 apart = sc_normalized(sc_minus(opposite.normal, face.normal));
        consider(&best, panel, plane_through(middle, apart));
    }
    for (int i = 0; i < 3; i++) consider(&best, panel, plane_through(middle, axes[i]));
    return best;
}

// ---- Cutting

// Adds the part of a triangle whose heights have this sign.
static void add_clipped(part *side, const sc_triangle *triangle, const float heights[3], float sign) {
    sc_vec3 corners[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        if (heights[i] * sign >= 0) corners[count++] = triangle->corners[i];
        if ((heights[i] < 0 && heights[next] > 0) || (heights[i] > 0 && heights[next] < 0))
            corners[count++] = sc_vec3_lerp(triangle->corners[i], triangle->corners[next],
                                            heights[i] / (heights[i] - heights[next]));
    }
    for (int i = 2; i < count; i++)
        SC_PUSH(side->triangles, (sc_triangle){{corners[0], corners[i - 1], corners[i]}});
}

// What lies in the plane goes behind it.
static void split(const part *piece, plane cut, float on_plane, part *behind, part *front) {
    SC_ITEMS(triangle, piece->triangles) {
        float heights[3], lowest = 0, highest = 0;
        for (int i = 0; i < 3; i++) {
            heights[i] = height_over(cut, triangle->corners[i]);
            if (sc_abs(heights[i]) <= on_plane) heights[i] = 0;
            lowest = sc_min(lowest, heights[i]);
            highest = sc_max(highest, heights[i]);
        }
        if (highest > 0) add_clipped(front, triangle, heights, 1);
        if (lowest < 0 || highest == 0) add_clipped(behind, triangle, heights, -1);
    }
    SC_ITEMS(side, piece->samples) {
        part *owner = height_over(cut, side->point) > on_plane ? front : behind;
        SC_PUSH(owner->samples, *side);
    }
}

static void release(part *piece) {
    SC_RELEASE(piece->triangles);
    SC_RELEASE(piece->samples);
    sc_hull_destroy(piece->hull);
}

// Cuts the most concave part in two. Returns false once all are convex enough.
static bool cut_once(decomposition *all, jury *panel) {
    part *worst = all->parts, behind = {0}, front = {0};
    for (part *piece = all->parts; piece < all->parts + all->count; piece++) {
        if (piece->concavity > worst->concavity) worst = piece;
    }
    if (worst->concavity <= TOLERANCE * all->size) return false;

    pick_jury(panel, worst, all->size);
    choice best = choose_cut(panel, worst);
    if (best.cost < SC_HUGE) split(worst, best.cut, panel->on_plane, &behind, &front);
    if (behind.triangles.count == 0 || front.triangles.count == 0) {
        release(&behind);
        release(&front);
        worst->concavity = 0; // no cut helps it
        return true;
    }
    measure(&behind);
    measure(&front);
    release(worst);
    *worst = behind;
    all->parts[all->count++] = front;
    return true;
}

// ---- The pieces

// A flat piece grows toward the middle of the mesh, so that it has an inside for contacts to push out of.
static sc_hull *solid_hull_of(const sc_hull *hull, sc_bounds bounds, float size) {
    sc_vec3 points[2 * PIECE_VERTICES];
    uint32_t count = hull->vertex_count;
    memcpy(points, hull->vertices, count * sizeof *points);
    if (hull->face_count == 2) {
        sc_vec3 normal = hull->faces[0].normal;
        float sign = sc_dot(normal, sc_minus(sc_bounds_center(bounds), hull->center)) < 0 ? -1 : 1;
        for (uint32_t i = 0; i < hull->vertex_count; i++) {
            sc_vec3 inward = sc_along(points[i], normal, sign * THICKNESS * size);
            points[count++] = sc_vec3_min(sc_vec3_max(inward, bounds.min), bounds.max);
        }
    }
    return sc_hull_create(&(sc_hull_desc){points, count, PIECE_VERTICES});
}

static sc_compound *assemble(const decomposition *all, sc_bounds bounds, sc_moments enclosed) {
    sc_compound *compound = SC_NEW(sc_compound, 1);
    *compound = (sc_compound){
        .count = all->count, .bounds = bounds, .enclosed = enclosed, .overlaps_itself = all->overlaps_itself};
    sc_hull **pieces = compound->pieces;
    for (uint32_t i = 0; i < all->count; i++) {
        pieces[i] = solid_hull_of(all->parts[i].hull, bounds, all->size);
        if (pieces[i]->inner_radius <= pieces[0]->inner_radius) continue;
        sc_hull *thickest = pieces[i];
        pieces[i] = pieces[0];
        pieces[0] = thickest;
    }
    return compound;
}

// Copies the triangles, and returns their bounds.
static sc_bounds load(part *whole, const sc_triangle_mesh_desc *mesh) {
    sc_bounds bounds = SC_NO_BOUNDS;
    SC_RESIZE(whole->triangles, mesh->triangle_count);
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        sc_vec3 corner = mesh->vertices[mesh->indices ? mesh->indices[i] : i];
        whole->triangles.items[i / 3].corners[i % 3] = corner;
        bounds = sc_bounds_with(bounds, corner);
    }
    return bounds;
}

sc_compound *sc_decompose(const sc_triangle_mesh_desc *mesh) {
    SC_ASSERT(mesh->triangle_count > 0, "only a mesh with triangles can be decomposed");
    decomposition all = {.count = 1};
    part *whole = all.parts;
    sc_bounds bounds = load(whole, mesh);
    all.size = sc_distance(bounds.min, bounds.max);
    if (moments_within(whole, sc_bounds_center(bounds)).volume < 0) { // it is inside out
        SC_ITEMS(triangle, whole->triangles) SC_SWAP(triangle->corners[0], triangle->corners[1]);
    }
    sc_moments enclosed =
        is_watertight(whole) ? moments_within(whole, sc_bounds_center(bounds)) : (sc_moments){0};
    sample_surface(&all, whole);
    measure(whole);

    jury *panel = SC_NEW(jury, 1);
    while (all.count < SC_MOST_PIECES && cut_once(&all, panel)) continue;
    free(panel);

    sc_compound *compound = all.count > 1 ? assemble(&all, bounds, enclosed) : NULL;
    for (uint32_t i = 0; i < all.count; i++) release(&all.parts[i]);
    return compound;
}
