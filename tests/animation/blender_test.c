// Plays the rig of make_rig.py, and compares its vertices with where Blender has them in every frame.
#include "animation/animation.h"
#include "import/import.h"
#include "support/test.h"

#include <scoria/gameplay.h>
#include <scoria/nav.h>
#include <scoria/physics.h>
#include <stdio.h>

#define TOLERANCE 0.001 // metres

enum { FRAMES = 25, TICKS_A_FRAME = 2 };

typedef SC_ARRAY(sc_vec3) points;

static points blenders_vertices(const char *object, int frame) {
    FILE *file = fopen("rig.txt", "r");
    assert_non_null(file);
    points found = {0};
    char name[16];
    int number;
    for (sc_vec3 p; fscanf(file, "%15s %d %f %f %f", name, &number, &p.x, &p.y, &p.z) == 5;) {
        if (number == frame && !strcmp(name, object)) SC_PUSH(found, p);
    }
    fclose(file);
    return found;
}

// Does what the vertex shader does with what the stage gives it.
static points skinned_vertices(sc_world *world, const char *object) {
    sc_entity root = sc_find(world, "Root");
    const sc_animation *animation = sc_read(world, root, sc_animation);
    sc_rig *rig = sc_rig_of(world, root);
    const sc_rig_node *part =
        &rig->nodes.items[sc_rig_node_of(world, sc_find(world, object), rig, &animation->staging)];
    const sc_mesh *mesh = sc_library_mesh(sc_world_library(world), part->node->mesh);
    assert_int_equal(part->node->skin->joint_count, 3);
    assert_int_equal(mesh->morph_count, 1);

    sc_rig_pose pose = {0};
    sc_affine joints[3];
    sc_select_pose_nodes(&pose, rig, true);
    sc_evaluate_pose(&pose, rig, world, root, 0);
    sc_skinning_matrices(&pose, rig, part->node->skin, joints);
    sc_affine to_world =
        sc_binding_to_world(&animation->staging, sc_pose_of(world, animation->staging.anchor));

    points found = {0};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        float weight = pose.blended.weights.items[part->first_weight];
        sc_vec3 morphed = sc_along(mesh->positions[i], mesh->morphs[0].positions[i], weight), skinned = {0};
        const sc_influence *influence = &mesh->influences[i];
        for (int k = 0; k < 4; k++) {
            skinned = sc_along(skinned, sc_affine_apply(joints[influence->joints[k]], morphed),
                               influence->weights[k]);
        }
        SC_PUSH(found, sc_affine_apply(to_world, skinned));
    }
    sc_rig_pose_release(&pose);
    return found;
}

static points rigid_vertices(const sc_world *world, const char *object) {
    sc_entity entity = sc_find(world, object);
    const sc_transform *transform = sc_read(world, entity, sc_transform);
    const sc_mesh *mesh =
        sc_library_mesh(sc_world_library(world), sc_read(world, entity, sc_appearance)->mesh);
    sc_affine to_world = sc_affine_from(sc_transform_pose(transform), transform->scale);
    points found = {0};
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        SC_PUSH(found, sc_affine_apply(to_world, mesh->positions[i]));
    return found;
}

static float farthest_stray(points from, points to) {
    float farthest = 0;
    SC_ITEMS(point, from) {
        float nearest = SC_HUGE;
        SC_ITEMS(other, to) nearest = sc_min(nearest, sc_distance(*point, *other));
        farthest = sc_max(farthest, nearest);
    }
    return farthest;
}

// The exporter splits and reorders vertices, so the two are compared as sets.
static void assert_same_points(points ours, points blenders) {
    assert_true(ours.count >= 3);
    assert_near(farthest_stray(ours, blenders), 0, TOLERANCE);
    assert_near(farthest_stray(blenders, ours), 0, TOLERANCE);
    SC_RELEASE(ours);
    SC_RELEASE(blenders);
}

TEST(skin_shape_key_and_bone_child_are_where_blender_has_them) {
    sc_error error;
    sc_import import = {.library = sc_library_create()};
    sc_level_desc desc = {.model = sc_import_model(&import, "rig.glb", &error),
                          .spawn = &(sc_vec3){50, 0, 0}};
    sc_world *world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_gameplay_part),
        .library = import.library,
    });
    if (!desc.model.name.hash || !sc_load_level(world, &desc, &error)) fail_msg("%s", error.message);

    for (int frame = 1; frame < FRAMES; frame++) {
        for (int tick = 0; tick < TICKS_A_FRAME; tick++) sc_tick(world);
        assert_same_points(skinned_vertices(world, "Tube"), blenders_vertices("Tube", frame));
        assert_same_points(rigid_vertices(world, "Blade"), blenders_vertices("Blade", frame));
    }
    sc_world_destroy(world);
    sc_library_destroy(import.library);
    sc_import_release(&import);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skin_shape_key_and_bone_child_are_where_blender_has_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
