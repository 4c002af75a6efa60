// Cylinders and compounds.
#include "checks.h"

void use_physics(void) {
    sc_shape drum = sc_cylinder_shape(SC_NO_POSE, 1, 2);
    sc_shape_hit hit;
    CHECK(drum.kind == SC_SHAPE_CYLINDER);
    CHECK(sc_shape_raycast(&drum, (sc_ray){{0.6f, 5, 0}, {0, -1, 0}, 9}, &hit) &&
          sc_abs(hit.point.y - 0.8f) < 1e-4f);

    const sc_vec3 corners[] = {{0, 0, 0}, {0, 1, 0}, {1, 0, 1}, {-1, 0, 1}};
    const sc_mesh trough = {.positions = corners,
                            .vertex_count = 4,
                            .indices = (uint32_t[]){0, 1, 2, 1, 0, 3},
                            .triangle_count = 2};
    sc_library *library = sc_library_create();
    sc_world *world = sc_world_create(
        &(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part), .library = library});
    sc_entity body = sc_spawn_at(world, sc_splat(0));
    sc_add(world, body, sc_body);
    sc_add(world, body, sc_collider)->mesh = sc_library_add_mesh(library, "trough", &trough);

    sc_shape shape;
    sc_get(world, body, sc_collider)->shape = SC_COLLIDER_MESH;
    sc_update_colliders(world);
    CHECK(sc_shape_of(world, body, &shape) && shape.kind == SC_SHAPE_COMPOUND);
    const sc_compound *pieces = shape.compound;
    CHECK(pieces && sc_shape_overlaps(&shape, &drum));

    sc_get(world, body, sc_collider)->shape = SC_COLLIDER_CYLINDER;
    sc_update_colliders(world);
    CHECK(sc_shape_of(world, body, &shape) && shape.kind == SC_SHAPE_CYLINDER);
    const sc_animation animation = {.speed = 1};
    CHECK(!animation.blocked);
    sc_world_destroy(world);
    sc_library_destroy(library);
}
