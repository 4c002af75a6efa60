// The components that any level can have, and questions about them.
#include "level/bounds.h"
#include "level/players.h"

SC_TYPE(sc_appearance, "The mesh that is drawn", //
        SC_FIELD(mesh, "Its shape"), SC_FIELD(material, "Replaces the mesh's own materials"),
        SC_FIELD(offset, "From the entity to the mesh's origin, in its own axes, in metres"),
        SC_FIELD(hidden, "This mesh alone is not drawn"));

SC_TYPE(sc_visible, "False hides the object and its children, which stay solid",
        SC_FIELD(shown, "Whether they are drawn", .initial = {true}));

SC_TYPE(sc_light, "A lamp. Blender's lamps have this already",
        SC_FIELD(kind, "How it shines", .choices = SC_CHOICES("point", "spot", "sun")),
        SC_PROP(color, "Its colour, in linear light", .initial = {1, 1, 1, 1}, .range = {0, 1}),
        SC_PROP(intensity, "Candela, or lux for a sun", .initial = {5000}, .range = {0, 1e9}),
        SC_PROP(range, "Metres at which it has faded out; 0 is no limit", .range = {0, 1e6}),
        SC_PROP(falloff, "Brightness falls with this power of the distance", .initial = {2}, .range = {0, 8}),
        SC_FIELD(inner_angle, "Degrees from a spot's axis at which it starts to fade"),
        SC_FIELD(outer_angle, "Degrees from a spot's axis at which it ends", .initial = {45}),
        SC_PROP(shadow, "A spot casts shadows"));

SC_TYPE(sc_source, "The node that the entity was made from", //
        SC_FIELD(model, "The model that holds it"), SC_FIELD(node, "Its number there"),
        SC_FIELD(root, "The entity that stands for a spawned model"));

SC_TAG(sc_instance, "A collection instance: its objects look for names within it first");
SC_TAG(sc_wrapper, "An instance that stands for the one object inside it");

SC_TYPE(sc_level, "Settings of the whole level. Put them on the Blender scene",
        SC_PROP(ambient, "Light from all around, as a grey level or a colour; unset, it is the sky's",
                .range = {0, 100}),
        SC_PROP(fog, "Density of fog, per metre", .range = {0, 10}),
        SC_PROP(fog_color, "Colour of the fog; unset, it is the horizon's", .range = {0, 100}),
        SC_PROP(gravity, "Downward acceleration in m/s²", .initial = {9.81}, .range = {0, 1000}),
        SC_PROP(music, "A sound file to play throughout"), SC_FIELD(model, "What it was loaded from"),
        SC_FIELD(lowest, "The lowest corner of its meshes"),
        SC_FIELD(highest, "The highest corner of its meshes"));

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

SC_TAG(sc_unplaced, "A player that has yet to be found a floor");

SC_TYPE(sc_curve, "A route. The add-on writes it for each Blender curve",
        SC_FIELD_LIST(points, sc_vec3, "X, Y and Z of each point in turn, in its own axes", .property = true,
                      .range = {-1e6, 1e6}),
        SC_PROP(closed, "The last point leads back to the first"));

SC_TYPE(sc_on_text, "One on.EVENT property", SC_FIELD(event, "The event's name"),
        SC_FIELD(text, "What to do, as it was typed"));

SC_TYPE(sc_on, "Wiring, as it was typed",
        SC_FIELD_LIST(texts, sc_on_text, "One for each event", .record = &sc_on_text_type));

static const sc_type *const types[] = {
    &sc_appearance_type,  &sc_visible_type,
    &sc_light_type,       &sc_source_type,
    &sc_instance_type,    &sc_wrapper_type,
    &sc_level_type,       &sc_player_type,
    &sc_spawn_point_type, &sc_unplaced_type,
    &sc_curve_type,       &sc_doorway_type,
    &sc_on_type,          NULL,
};

const sc_part sc_level_part = {.name = "level", .types = types};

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
