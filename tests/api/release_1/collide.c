// scoria/collide.h
#include "checks.h"

// A ray and a ball come down on the target from 5 m, and must find its top at this height.
static void check_top(const sc_shape *target, sc_shape_kind kind, float top) {
    CHECK(target->kind == kind && sc_shape_bounds(target).max.z >= top - 1e-3f);
    const sc_ray ray = {.origin = {0, 0, 5}, .direction = SC_DOWN, .length = SC_HUGE};
    sc_shape_hit hit;
    CHECK(sc_shape_raycast(target, ray, &hit) && near(hit.distance, 5 - top));
    CHECK(at(hit.point, 0, 0, top) && at(hit.normal, 0, 0, 1));
    CHECK(!sc_shape_raycast(target, sc_ray_between(ray.origin, sc_v3(0, 0, top + 0.1f)), &hit));

    sc_shape ball = sc_sphere_shape(ray.origin, 0.5f);
    CHECK(sc_shape_sweep(&ball, SC_DOWN, 10, target, &hit) && within(hit.distance, 4.5f - top, 0.01f));
    CHECK(sc_shape_closest(&ball, target, 10, &hit) && near(hit.distance, 4.5f - top));
    CHECK(!sc_shape_closest(&ball, target, 1, &hit) && !sc_shape_overlaps(&ball, target));

    ball.pose.position.z = top + 0.25f;
    CHECK(sc_shape_overlaps(&ball, target) && near(ball.radius, 0.5f));
    CHECK(within(sc_shape_minimum_translation(&ball, target).z, 0.25f, 0.01f));
}

static void plain_shapes(void) {
    const sc_shape sphere = sc_sphere_shape(SC_UP, 1);
    const sc_shape capsule = sc_capsule_shape(sc_v3(-2, 0, 0), sc_v3(2, 0, 0), 0.5f);
    const sc_shape box = sc_box_shape(SC_NO_POSE, sc_v3(2, 2, 1));
    const sc_shape flat =
        sc_triangle_shape(SC_NO_POSE, (sc_triangle){.corners = {{-2, -2, 1}, {2, -2, 1}, {0, 2, 1}}});
    CHECK(at(capsule.half_axis, 2, 0, 0) && at(box.half_size, 2, 2, 1) && flat.triangle.corners[2].y == 2);
    check_top(&sphere, SC_SHAPE_SPHERE, 2);
    check_top(&capsule, SC_SHAPE_CAPSULE, 0.5f);
    check_top(&box, SC_SHAPE_BOX, 1);
    check_top(&flat, SC_SHAPE_TRIANGLE, 1);
}

static void built_shapes(void) {
    const sc_vec3 points[] = {{-2, -2, 1}, {2, -2, 1}, {0, 2, 1}, {0, 0, -3}};
    sc_hull *hull = sc_hull_create(&(sc_hull_desc){.points = points, .point_count = 4, .most_vertices = 8});
    const sc_shape rock = sc_hull_shape(SC_NO_POSE, hull);
    CHECK(rock.hull == hull);
    check_top(&rock, SC_SHAPE_HULL, 1);
    sc_hull_destroy(hull);

    const uint32_t indices[] = {0, 1, 3, 0, 1, 2};
    sc_triangle_mesh *mesh = sc_triangle_mesh_create(&(sc_triangle_mesh_desc){
        .vertices = points, .vertex_count = 4, .indices = indices, .triangle_count = 2});
    const sc_shape ground = sc_mesh_shape((sc_pose){SC_UP, SC_NO_ROTATION}, mesh);
    sc_shape_hit hit;
    check_top(&ground, SC_SHAPE_MESH, 2);
    CHECK(ground.mesh == mesh && sc_shape_raycast(&ground, (sc_ray){{0, 0, 5}, SC_DOWN, 9}, &hit) &&
          hit.triangle == 1);
    sc_triangle_mesh_destroy(mesh);
}

void use_collide(void) {
    plain_shapes();
    built_shapes();
    const sc_layer_filter ghost = {.layers = 2, .mask = 2}, anything = {3, SC_ALL_LAYERS},
                          wall = {1, SC_ALL_LAYERS};
    CHECK(sc_layers_meet(ghost, anything) && !sc_layers_meet(ghost, wall));
    sc_hull_destroy(NULL);
    sc_triangle_mesh_destroy(NULL);
}
