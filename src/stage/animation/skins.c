// GPU skinning: evaluates the simulation's rigs at the moment that the frame shows, and draws their skinned
// and morphed meshes with joint matrices and morph weights. The simulation itself moves the rigid parts.
#include "animation/animation.h"
#include "stage/driver.h"
#include "stage/paint.h"
#include "stage/subsystem.h"

typedef struct skins {
    sc_rig_pose pose;

    // The meshes of one animation mostly share a skin, so the last one's joints are kept.
    const sc_skin *skin;
    SC_ARRAY(sc_affine) joints;
} skins;

// The node that an entity is drawn from, if its mesh is skinned or morphed. The game may have given it
// another mesh.
static const sc_rig_node *deformed_node(const sc_stage *stage, sc_entity entity, const sc_rig *rig,
                                        const sc_rig_binding *binding) {
    const sc_world *world = sc_stage_world(stage);
    const sc_appearance *appearance = sc_read(world, entity, sc_appearance);
    if (!appearance || appearance->hidden || !sc_is_shown(stage, entity)) return NULL;
    uint32_t slot = sc_rig_node_of(world, entity, rig, binding);
    if (slot == SC_ABSENT) return NULL;

    const sc_rig_node *part = &rig->nodes.items[slot];
    const sc_node *node = part->node;
    bool bends = node->skin || (part->weight_count && sc_same_name(node->mesh.name, node->placed.mesh.name));
    return bends && sc_same_name(appearance->mesh.name, node->placed.mesh.name) ? part : NULL;
}

static void paint(skins *all, sc_stage *stage, sc_entity entity, const sc_rig *rig, const sc_rig_node *part,
                  sc_placement model) {
    const sc_appearance *appearance = sc_read(sc_stage_world(stage), entity, sc_appearance);
    sc_loose_mesh mesh = {.mesh = part->node->mesh, .material = appearance->material, .owner = entity};
    if (part->weight_count) mesh.weights = all->pose.blended.weights.items + part->first_weight;

    const sc_skin *skin = part->node->skin;
    if (skin && sc_library_mesh(sc_world_library(sc_stage_world(stage)), mesh.mesh)->influences) {
        if (skin != all->skin) {
            SC_RESIZE(all->joints, skin->joint_count);
            sc_skinning_matrices(&all->pose, rig, skin, all->joints.items);
            all->skin = skin;
        }
        mesh.joints = all->joints.items;
        mesh.joint_count = skin->joint_count;
        mesh.placement = model;
    } else {
        mesh.placement = sc_shown_placement(stage, entity);
        mesh.placement.position =
            sc_plus(mesh.placement.position, sc_rotate(mesh.placement.rotation, appearance->offset));
    }
    sc_conceal(stage, entity);
    sc_paint_mesh(stage, &mesh);
}

static void paint_animation(skins *all, sc_stage *stage, sc_entity entity, float lag) {
    const sc_world *world = sc_stage_world(stage);
    const sc_animation *animation = sc_read(world, entity, sc_animation);
    const sc_rig_binding *binding = &animation->staging;
    sc_rig *rig = sc_bound_rig(world, animation);
    if (!rig) return;

    sc_pose anchor = binding->anchor.generation ? sc_shown_pose(stage, binding->anchor) : SC_NO_POSE;
    sc_pose origin = sc_pose_to_world(anchor, (sc_pose){binding->position, binding->rotation});
    sc_placement model = {origin.position, origin.rotation, sc_splat(binding->scale)};

    bool evaluated = false;
    all->skin = NULL;
    SC_FAMILY(world, member, entity) {
        const sc_rig_node *part = deformed_node(stage, member, rig, binding);
        if (!part || !sc_same(sc_nearest_with(world, member, &sc_animation_type), entity)) continue;
        if (!evaluated) {
            sc_select_pose_nodes(&all->pose, rig, true);
            sc_evaluate_pose(&all->pose, rig, world, entity, lag);
            evaluated = true;
        }
        paint(all, stage, member, rig, part, model);
    }
}

static void paint_all(void *data, sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    float lag = sc_is_paused(world) ? 0 : 1 - sc_stage_frame(stage)->fraction;
    SC_EACH(world, entity, &sc_animation_type) paint_animation(data, stage, entity, lag);
}

static void release(void *data) {
    skins *all = data;
    sc_rig_pose_release(&all->pose);
    SC_RELEASE(all->joints);
}

const sc_stage_subsystem sc_skin_subsystem = {
    .size = sizeof(skins), .release = release, .after_presenters = paint_all};
