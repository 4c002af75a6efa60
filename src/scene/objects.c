// Meshes, lamps and players: their field tables, and queries about them.
#include "scene/scene.h"

#include <scoria/asset.h>

SC_TYPE(sc_appearance, "The mesh that is drawn", //
        SC_FIELD(mesh, "Its shape"), SC_FIELD(material, "Replaces the mesh's own materials"),
        SC_FIELD(offset, "From the entity to the mesh's origin, in its own axes, in metres"),
        SC_FIELD(hidden, "This mesh alone is not drawn"));

SC_TYPE(sc_visible, "False hides the object and its children, which stay solid",
        SC_FIELD(shown, "Whether they are drawn", .initial = {true}));

SC_TYPE(sc_light, "A lamp. Blender's lamps have this already",
        SC_PROP(kind, "How it shines", .choices = SC_CHOICES("point", "spot", "sun", "rectangle", "disc")),
        SC_PROP(color, "Its colour, in linear light", .initial = {1, 1, 1, 1}, .range = {0, 1}),
        SC_PROP(intensity, "Candela, or lux for a sun", .initial = {5000}, .range = {0, 1e9}),
        SC_PROP(range, "Metres at which it has faded out; 0 is no limit", .range = {0, 1e6}),
        SC_PROP(falloff, "Brightness falls with this power of the distance", .initial = {2}, .range = {0, 8}),
        SC_FIELD(inner_angle, "Degrees from a spot's axis at which it starts to fade"),
        SC_FIELD(outer_angle, "Degrees from a spot's axis at which it ends", .initial = {45}),
        SC_PROP(shadow, "It casts shadows. A sun always does", .initial = {true}),
        SC_PROP(size, "Of a rectangle or disc, in metres along its X and Z", .initial = {1, 1},
                .range = {0, 1e4}));

SC_TYPE(sc_player, "A player starts here. Several objects with one index are alternative spawns",
        SC_PROP(index, "Which player", .initial = {1}, .range = {1, 64}),
        SC_PROP(faces, "Which way it is turned. Auto is its motion when seen from the top, and else its view",
                .choices = SC_CHOICES("auto", "view", "motion")),
        SC_PROP(turn, "Degrees/s at which it turns to face its motion", .initial = {720}, .range = {0, 1e6}),
        SC_FIELD(lift, "Metres from a body's underside up to its origin"),
        SC_FIELD(spawn, "Where it is put back after a fall"),
        SC_FIELD(spawn_rotation, "How it is turned then"));

SC_TYPE(sc_spawn_point, "Another place where a player can start",
        SC_FIELD(index, "Which player", .initial = {1}));

// In a top-down view the command's yaw only says which way is up the screen, so the player faces its motion.
static bool choose_facings(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error) {
    (void)error;
    for (uint32_t i = 0; i < count; i++) {
        sc_player *player = sc_get(world, entities[i], sc_player);
        if (player && player->faces == SC_FACES_AUTO &&
            sc_camera_of(world, entities[i]).view == SC_CAMERA_TOP_DOWN)
            player->faces = SC_FACES_MOTION;
    }
    return true;
}

const sc_part sc_scene_part = {
    .name = "scene",
    .types = SC_TYPES(&sc_appearance_type, &sc_visible_type, &sc_light_type, &sc_player_type,
                      &sc_spawn_point_type, &sc_curve_type),
    .prepare = choose_facings,
};

sc_entity sc_find_player(const sc_world *world, int32_t index) {
    SC_EACH(world, entity, &sc_player_type) {
        if (sc_read(world, entity, sc_player)->index == index) return entity;
    }
    return SC_NO_ENTITY;
}

bool sc_is_visible(const sc_world *world, sc_entity entity) {
    for (; entity.generation; entity = sc_parent_of(world, entity)) {
        const sc_visible *visible = sc_read(world, entity, sc_visible);
        if (visible && !visible->shown) return false;
    }
    return true;
}

sc_bounds sc_family_bounds(const sc_world *world, sc_entity entity) {
    return sc_family_bounds_from(world, entity, SC_NO_POSE);
}

sc_bounds sc_family_bounds_from(const sc_world *world, sc_entity entity, sc_pose frame) {
    sc_bounds bounds = SC_NO_BOUNDS;
    SC_FAMILY(world, member, entity) {
        const sc_appearance *appearance = sc_read(world, member, sc_appearance);
        const sc_transform *transform = sc_read(world, member, sc_transform);
        if (!appearance || !transform) continue;
        const sc_mesh *mesh = sc_library_mesh(sc_world_library(world), appearance->mesh);
        if (!mesh) continue;
        sc_pose pose = sc_pose_to_local(frame, sc_transform_pose(transform));
        pose.position = sc_to_world(pose, appearance->offset);
        bounds =
            sc_bounds_union(bounds, sc_bounds_placed(mesh->bounds, sc_affine_from(pose, transform->scale)));
    }
    return bounds;
}

// Each member grows along its own axes, which is exact where the scale is the same on all three.
void sc_scale_family(sc_world *world, sc_entity root, sc_vec3 scale) {
    if (sc_vec3_equal(scale, sc_splat(1))) return;
    sc_pose pose = sc_pose_of(world, root);
    SC_FAMILY(world, member, root) {
        sc_transform *transform = sc_get(world, member, sc_transform);
        if (!transform) continue;
        transform->scale = sc_times(transform->scale, scale);
        transform->position = sc_to_world(pose, sc_times(sc_to_local(pose, transform->position), scale));

        sc_parent *parent = sc_get(world, member, sc_parent);
        if (parent) parent->position = sc_times(parent->position, scale);
        sc_appearance *appearance = sc_get(world, member, sc_appearance);
        if (appearance) appearance->offset = sc_times(appearance->offset, scale);
    }
}
