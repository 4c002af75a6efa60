// Reads the light's scene from a world, and casts rays at it: through a tree of instances, and then through
// each mesh's BVH in its own space.
#include "stage/light/scene.h"

#include "collide/kernels.h"

#include <scoria/physics/character.h>
#include <scoria/physics/water.h>

static const float SMALLEST_OBJECT = 0.2f; // metres of radius: what is smaller hardly changes a room's light
static const float THINNEST_SCALE = 1e-4f; // so that a flattened mesh has an inverse

void sc_light_scene_release(sc_light_scene *scene) {
    sc_release_painted_meshes(scene);
    if (scene->tree) sc_aabb_tree_destroy(scene->tree);
    SC_RELEASE(scene->instances);
    SC_RELEASE(scene->lamps);
    sc_panorama_release(&scene->panorama);
    *scene = (sc_light_scene){0};
}

// ---- Reading a world

static bool takes_part(const sc_world *world, sc_entity entity, const sc_words *fixed) {
    bool is_fixed =
        fixed ? entity.index / 64 < fixed->count && fixed->items[entity.index / 64] & sc_bit_of(entity.index)
              : !sc_nearest_with(world, entity, &sc_character_type).generation;
    return is_fixed && sc_is_visible(world, entity);
}

static float not_flat(float scale) { return sc_abs(scale) < THINNEST_SCALE ? THINNEST_SCALE : scale; }

static void add_instance(sc_light_scene *scene, const sc_appearance *appearance,
                         const sc_transform *transform, bool is_water) {
    const sc_mesh *source = sc_library_mesh(scene->library, appearance->mesh);
    if (!source || !source->triangle_count || source->influences) return;
    sc_vec3 scale =
        sc_v3(not_flat(transform->scale.x), not_flat(transform->scale.y), not_flat(transform->scale.z));
    sc_pose pose = {sc_plus(transform->position, sc_rotate(transform->rotation, appearance->offset)),
                    transform->rotation};
    sc_light_instance instance = {
        .mesh = sc_painted_mesh_of(scene, source, appearance->mesh, appearance->material),
        .to_world = sc_affine_from(pose, scale),
    };
    instance.to_local = sc_mat3_inverse(instance.to_world.linear);
    instance.bounds = sc_bounds_grown(sc_bounds_placed(source->bounds, instance.to_world), 0.001f);
    instance.sphere = (sc_sphere){sc_bounds_center(instance.bounds),
                                  sc_length(sc_times(sc_bounds_half_size(source->bounds), scale))};
    sc_mat3 axes = instance.to_world.linear;
    instance.hash = sc_hash_roughly(instance.mesh->hash, instance.to_world.position);
    instance.hash = sc_hash_roughly(sc_hash_roughly(sc_hash_roughly(instance.hash, axes.x), axes.y), axes.z);
    bool matters = (instance.sphere.radius >= SMALLEST_OBJECT && !is_water) || instance.mesh->glows;
    if (!matters || !sc_vec3_is_finite(instance.sphere.center) || !sc_is_finite(instance.sphere.radius))
        return;
    sc_aabb_tree_set(scene->tree, scene->instances.count, instance.bounds, 1);
    SC_PUSH(scene->instances, instance);
}

void sc_light_scene_read_meshes(sc_light_scene *scene, const sc_world *world, const sc_words *fixed) {
    scene->library = sc_world_library(world);
    if (!scene->tree) scene->tree = sc_aabb_tree_create();
    sc_aabb_tree_clear(scene->tree);
    scene->instances.count = 0;
    SC_EACH(world, entity, &sc_appearance_type, &sc_transform_type) {
        const sc_appearance *appearance = sc_read(world, entity, sc_appearance);
        if (!appearance->hidden && takes_part(world, entity, fixed))
            add_instance(scene, appearance, sc_read(world, entity, sc_transform),
                         sc_has(world, entity, sc_water));
    }
    sc_aabb_tree_rebuild(scene->tree);
}

void sc_light_scene_read_lamps(sc_light_scene *scene, const sc_world *world, const sc_words *fixed,
                               bool daylight) {
    sc_placed_lamp lamp, sun = {0};
    scene->lamps.count = 0;
    SC_EACH(world, entity, &sc_light_type, &sc_transform_type) {
        const sc_light *light = sc_read(world, entity, sc_light);
        bool is_sun = light->kind == SC_LAMP_SUN;
        if (!(is_sun ? sc_is_visible(world, entity) : takes_part(world, entity, fixed))) continue;
        if (!sc_place_lamp(&lamp, light, sc_pose_of(world, entity))) continue;
        if (is_sun && sc_peak_of(lamp.light) > sc_peak_of(sun.light)) sun = lamp;
        SC_PUSH(scene->lamps, lamp);
    }
    scene->sky = sc_sky_of(world, &sun, daylight, &scene->panorama);
    if (sc_peak_of(sun.light) > 0 || scene->sky.sun_shadows == 0) return;
    lamp = scene->sky.sun; // only the share that casts shadows bounces
    lamp.light = sc_scaled(lamp.light, scene->sky.sun_shadows);
    SC_PUSH(scene->lamps, lamp);
}

// ---- Rays

typedef struct cast {
    const sc_light_scene *scene;
    sc_ray ray;
    const sc_placed_lamp *lamp; // whose housing is passed through, or NULL
    bool any_will_do, found;
    sc_light_hit hit; // with its normal in the mesh's space
} cast;

static float meet_instance(void *context, uint32_t id, float length) {
    cast *self = context;
    const sc_light_instance *instance = &self->scene->instances.items[id];
    const sc_painted_mesh *mesh = instance->mesh;
    if (self->lamp && mesh->glows && sc_is_lamp_housing(instance->sphere, self->lamp->reach.center))
        return length;

    sc_vec3 direction = sc_mat3_apply(instance->to_local, self->ray.direction);
    float stretch = sc_length(direction), shrink = 1 / stretch;
    sc_ray local = {
        sc_mat3_apply(instance->to_local, sc_minus(self->ray.origin, instance->to_world.position)),
        sc_scaled(direction, shrink), length * stretch};
    for (uint32_t part = 0; part < mesh->parts.count; part++) {
        sc_shape_hit hit;
        if (!SC_KERNEL(sc_mesh_raycast)(mesh->parts.items[part], &local, &hit)) continue;
        self->found = true;
        if (self->any_will_do) return -1;
        local.length = hit.distance;
        length = sc_min(length, hit.distance * shrink);
        self->hit = (sc_light_hit){length, .normal = hit.normal, .instance = id,
                                   .triangle = part * SC_TRIANGLES_PER_PART + hit.triangle};
    }
    return length;
}

// With no `hit` to fill in, the search ends at the first triangle that it meets.
static bool cast_ray(const sc_light_scene *scene, sc_ray ray, const sc_placed_lamp *lamp, sc_light_hit *hit) {
    cast self = {.scene = scene, .ray = ray, .lamp = lamp, .any_will_do = !hit};
    if (ray.length > 0) sc_aabb_tree_cast(scene->tree, ray, sc_splat(0), 1, meet_instance, &self);
    if (!self.found || !hit) return self.found;
    sc_mat3 to_local = scene->instances.items[self.hit.instance].to_local;
    *hit = self.hit;
    hit->point = sc_along(ray.origin, ray.direction, hit->distance);
    hit->normal = sc_normalized(sc_mat3_apply(sc_mat3_transposed(to_local), hit->normal));
    return true;
}

bool sc_light_raycast(const sc_light_scene *scene, sc_ray ray, sc_light_hit *hit) {
    return cast_ray(scene, ray, NULL, hit);
}

bool sc_light_is_blocked(const sc_light_scene *scene, sc_vec3 from, sc_vec3 to) {
    return cast_ray(scene, sc_ray_between(from, to), NULL, NULL);
}

bool sc_lamp_raycast(const sc_light_scene *scene, const sc_placed_lamp *lamp, sc_vec3 direction,
                     sc_light_hit *hit) {
    sc_ray ray = {sc_along(lamp->reach.center, direction, SC_LAMP_CLEARANCE), direction, lamp->reach.radius};
    return cast_ray(scene, ray, lamp, hit);
}

bool sc_lamp_sees(const sc_light_scene *scene, const sc_placed_lamp *lamp, const sc_light_hit *hit) {
    sc_ray ray = sc_ray_between(sc_above_hit(hit), lamp->reach.center);
    ray.length -= SC_LAMP_CLEARANCE;
    return !lamp->casts_shadow || !cast_ray(scene, ray, lamp, NULL);
}

// ---- Boxes

typedef struct box_query {
    const sc_light_scene *scene;
    sc_bounds box;
    const sc_light_instance *instance;
    uint32_t first_triangle; // of the part that is being searched
    bool touches;
} box_query;

static sc_vec3 area_normal(const sc_triangle *triangle) {
    const sc_vec3 *corners = triangle->corners;
    return sc_cross(sc_minus(corners[1], corners[0]), sc_minus(corners[2], corners[0]));
}

// Tests the box against the triangle's bounds and its plane.
static bool test_triangle(void *context, const sc_triangle *local, uint32_t index) {
    (void)local;
    box_query *self = context;
    index += self->first_triangle;
    if (!self->instance->mesh->paints[index].is_opaque) return true;
    sc_triangle triangle = sc_light_triangle(self->instance, index);
    sc_vec3 normal = area_normal(&triangle);
    float height = sc_dot(normal, sc_minus(sc_bounds_center(self->box), triangle.corners[0]));
    self->touches = sc_abs(height) <= sc_dot(sc_vec3_abs(normal), sc_bounds_half_size(self->box)) &&
                    sc_bounds_overlap(sc_triangle_bounds(&triangle), self->box);
    return !self->touches;
}

static bool test_instance(void *context, uint32_t id) {
    box_query *self = context;
    const sc_light_instance *instance = self->instance = &self->scene->instances.items[id];
    sc_vec3 center = sc_minus(sc_bounds_center(self->box), instance->to_world.position);
    sc_bounds local = sc_bounds_placed(sc_bounds_around(center, sc_bounds_half_size(self->box)),
                                       (sc_affine){.linear = instance->to_local});
    for (uint32_t part = 0; part < instance->mesh->parts.count && !self->touches; part++) {
        self->first_triangle = part * SC_TRIANGLES_PER_PART;
        sc_triangle_mesh_visit(instance->mesh->parts.items[part], local, test_triangle, self);
    }
    return !self->touches;
}

bool sc_light_scene_touches(const sc_light_scene *scene, sc_bounds box) {
    box_query query = {.scene = scene, .box = box};
    sc_aabb_tree_query(scene->tree, box, 1, test_instance, &query);
    return query.touches;
}

// ---- Surfaces

sc_triangle sc_light_triangle(const sc_light_instance *instance, uint32_t index) {
    const sc_mesh *source = instance->mesh->source;
    sc_triangle triangle;
    for (uint32_t i = 0; i < 3; i++)
        triangle.corners[i] =
            sc_affine_apply(instance->to_world, source->positions[source->indices[3 * index + i]]);
    return triangle;
}

sc_triangle_paint sc_paint_at(const sc_light_scene *scene, const sc_light_hit *hit) {
    return scene->instances.items[hit->instance].mesh->paints[hit->triangle];
}

sc_vec3 sc_albedo_at(const sc_light_scene *scene, const sc_light_hit *hit) {
    sc_triangle_paint paint = sc_paint_at(scene, hit);
    sc_vec3 root = sc_scaled(sc_v3(paint.albedo[0], paint.albedo[1], paint.albedo[2]), 1.0f / UINT8_MAX);
    return sc_times(root, root);
}

sc_vec3 sc_glow_at(const sc_light_scene *scene, const sc_light_hit *hit) {
    const sc_painted_mesh *mesh = scene->instances.items[hit->instance].mesh;
    return mesh->glows ? mesh->glow[hit->triangle] : sc_splat(0);
}

bool sc_hit_is_from_behind(const sc_light_scene *scene, const sc_light_hit *hit) {
    const sc_light_instance *instance = &scene->instances.items[hit->instance];
    sc_triangle triangle = sc_light_triangle(instance, hit->triangle);
    return sc_dot(area_normal(&triangle), hit->normal) * sc_mat3_determinant(instance->to_world.linear) < 0;
}
