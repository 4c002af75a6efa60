// Hollow bodies: meshes that are cut into convex pieces.
#include "yard.h"

#include "base/memory.h"
#include "collide/compound.h"

typedef SC_ARRAY(sc_vec3) soup; // three corners for each triangle

static void add_quad(soup *mesh, sc_vec3 a, sc_vec3 b, sc_vec3 c, sc_vec3 d) {
    const sc_vec3 corners[] = {a, b, c, a, c, d};
    for (size_t i = 0; i < SC_COUNT(corners); i++) SC_PUSH(*mesh, corners[i]);
}

static void add_slab(soup *mesh, sc_vec3 low, sc_vec3 high) {
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    sc_vec3 at[8];
    for (int i = 0; i < 8; i++)
        at[i] = sc_v3(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
    for (int i = 0; i < 6; i++)
        add_quad(mesh, at[faces[i][0]], at[faces[i][1]], at[faces[i][2]], at[faces[i][3]]);
}

enum { SECTORS = 24 };

// Turns a profile of (radius, height) about Z. It faces outward where it rises.
static soup lathe(const sc_vec2 *profile, uint32_t count) {
    soup mesh = {0};
    for (const sc_vec2 *from = profile, *to = from + 1; to < profile + count; from++, to++) {
        for (int i = 0; i < SECTORS; i++) {
            sc_vec3 left = sc_heading(2 * SC_PI * (float)i / SECTORS, 0);
            sc_vec3 right = sc_heading(2 * SC_PI * (float)((i + 1) % SECTORS) / SECTORS, 0);
            sc_vec3 low = {0, 0, from->y}, high = {0, 0, to->y};
            add_quad(&mesh, sc_along(low, left, from->x), sc_along(low, right, from->x),
                     sc_along(high, right, to->x), sc_along(high, left, to->x));
        }
    }
    return mesh;
}
#define LATHE(...) lathe((sc_vec2[]){__VA_ARGS__}, SC_COUNT(((sc_vec2[]){__VA_ARGS__})))

static soup cup(void) { return LATHE({0, 0}, {0.5f, 0}, {0.5f, 1}, {0.45f, 1}, {0.45f, 0.1f}, {0, 0.1f}); }
static soup ring(void) { return LATHE({0.4f, 0}, {0.5f, 0}, {0.5f, 0.1f}, {0.4f, 0.1f}, {0.4f, 0}); }
static soup thin_bowl(void) { return LATHE({0, 0}, {0.25f, 0}, {0.42f, 0.15f}, {0.5f, 0.4f}); }

static soup table(void) {
    soup mesh = {0};
    add_slab(&mesh, sc_v3(-1, -0.5f, 0.7f), sc_v3(1, 0.5f, 0.8f));
    for (int i = 0; i < 4; i++) {
        sc_vec3 foot = {i & 1 ? 0.8f : -0.9f, i & 2 ? 0.3f : -0.4f, 0};
        add_slab(&mesh, foot, sc_plus(foot, sc_v3(0.1f, 0.1f, 0.7f)));
    }
    return mesh;
}

static soup inside_out(soup mesh) {
    for (uint32_t i = 0; i < mesh.count; i += 3) SC_SWAP(mesh.items[i], mesh.items[i + 1]);
    return mesh;
}

static sc_entity add_hollow(sc_world *world, soup mesh) {
    sc_entity entity = add_mesh(world, mesh.items, mesh.count / 3);
    collider_of(world, entity)->shape = SC_COLLIDER_MESH;
    sc_add(world, entity, sc_body);
    SC_RELEASE(mesh);
    return entity;
}

// The pieces must cover the surface, and hold no point that is far from it, since these meshes are thin.
TEST(the_pieces_keep_close_to_the_mesh) {
    soup meshes[] = {cup(), inside_out(cup()), ring(), thin_bowl(), table()};
    sc_random random = sc_random_seeded(7);
    for (soup *mesh = meshes; mesh < meshes + SC_COUNT(meshes); mesh++) {
        sc_triangle_mesh_desc desc = {mesh->items, mesh->count, NULL, mesh->count / 3};
        sc_compound *compound = sc_decompose(&desc);
        sc_triangle_mesh *triangles = sc_triangle_mesh_create(&desc);
        sc_shape pieces = sc_compound_shape(SC_NO_POSE, compound),
                 surface = sc_mesh_shape(SC_NO_POSE, triangles);
        SC_ITEMS(corner, *mesh) {
            sc_shape dot = sc_sphere_shape(*corner, 0.005f);
            assert_true(sc_shape_overlaps(&dot, &pieces));
        }
        for (int i = 0; i < 500; i++) {
            sc_shape dot = sc_sphere_shape(sc_random_within(&random, compound->bounds), 0);
            sc_shape_hit nearest;
            if (sc_shape_overlaps(&dot, &pieces))
                assert_true(sc_shape_closest(&dot, &surface, 0.0501f, &nearest));
        }
        sc_compound_destroy(compound);
        sc_triangle_mesh_destroy(triangles);
        SC_RELEASE(*mesh);
    }
}

TEST(what_is_convex_stays_whole_and_a_table_has_five_pieces) {
    soup cone = LATHE({0, 0}, {1, 0}, {0, 2}), legged = table();
    assert_null(sc_decompose(&(sc_triangle_mesh_desc){cone.items, cone.count, NULL, cone.count / 3}));
    sc_compound *compound =
        sc_decompose(&(sc_triangle_mesh_desc){legged.items, legged.count, NULL, legged.count / 3});
    assert_int_equal(compound->count, 5);
    sc_compound_destroy(compound);
    SC_RELEASE(cone);
    SC_RELEASE(legged);
}

TEST(a_cup_weighs_and_turns_as_its_walls_do) {
    sc_world *world = yard_create(1);
    sc_entity body = add_hollow(world, cup());
    sc_get(world, body, sc_transform)->scale = sc_v3(-2, 2, 3);
    const float angle = 2 * SC_PI / SECTORS, area = SECTORS * sc_sin(angle) / 2; // for a radius of 1
    float outer = 100 * area * 3, inner = 100 * area * 0.81f * 2.7f;
    assert_near(sc_body_mass(world, body), outer - inner, 0.05);
    sc_vec3 center = {0, 0, (outer * 1.5f - inner * 1.65f) / (outer - inner)};
    assert_vec3_near(sc_body_center(world, body), center, 1e-3);

    float inertia = (outer - inner * 0.81f) * (2 + sc_cos(angle)) / 6; // of a regular prism
    sc_apply_impulse(world, body, sc_v3(0, 10, 0), sc_plus(center, sc_v3(1, 0, 0)));
    assert_near(spin_of(world, body).z, 10 / inertia, 1e-3);
    yard_destroy(world);
}

TEST(things_come_to_rest_inside_and_rays_go_in) {
    soup meshes[] = {cup(), thin_bowl(), ring()};
    const float bottoms[] = {0.1f, 0, 0};
    for (size_t i = 0; i < SC_COUNT(meshes); i++) {
        sc_world *world = yard_create(1);
        add_floor(world, MESH);
        sc_entity before =
            add_body(world, BOX, sc_v3(0.1f, 0, 3), sc_splat(0.1f)); // so that each owns contacts
        sc_entity vessel = add_hollow(world, meshes[i]);
        sc_entity after = add_body(world, BOX, sc_v3(-0.1f, 0, 4), sc_splat(0.1f));
        run(world, 3);
        assert_true(is_asleep(world, vessel));
        assert_vec3_near(position_of(world, vessel), sc_splat(0), 0.01);
        assert_near(position_of(world, before).z, bottoms[i] + 0.05f, 0.02);
        assert_near(position_of(world, after).z, bottoms[i] + 0.05f, 0.02);
        sc_query_hit hit;
        assert_true(sc_raycast(world, (sc_ray){{0, 0.2f, 5}, SC_DOWN, 9}, NULL, &hit));
        assert_near(hit.point.z, bottoms[i], 0.02);
        yard_destroy(world);
    }
}

TEST(a_ball_rolls_under_a_table_that_a_character_stands_on) {
    sc_world *world = yard_create(1);
    add_floor(world, BOX);
    sc_entity furniture = add_hollow(world, table());
    sc_entity walker = sc_spawn_at(world, sc_v3(0, 0, 1));
    sc_add(world, walker, sc_character);
    sc_entity zone = add_fixture(world, BOX, sc_v3(0, 0, 0.3f), sc_splat(0.5f));
    sc_add(world, zone, sc_trigger);
    sc_entity ball = add_body(world, BALL, sc_v3(0, -2, 0.2f), sc_splat(0.4f));
    body_of(world, ball)->velocity.y = 4;
    run(world, 2);
    assert_between(position_of(world, ball).y, 3, 6);
    assert_vec3_near(position_of(world, furniture), sc_splat(0), 0.005);
    assert_near(position_of(world, walker).z, 0.8, 0.005);
    assert_int_equal(sc_trigger_occupants(world, zone, NULL, 0), 0);
    yard_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pieces_keep_close_to_the_mesh),
        cmocka_unit_test(what_is_convex_stays_whole_and_a_table_has_five_pieces),
        cmocka_unit_test(a_cup_weighs_and_turns_as_its_walls_do),
        cmocka_unit_test(things_come_to_rest_inside_and_rays_go_in),
        cmocka_unit_test(a_ball_rolls_under_a_table_that_a_character_stands_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
