// Interaction: finds the usable, item, socket or vehicle that each player has in focus, and uses it on `use`.
#include "gameplay/parts.h"

SC_TYPE(sc_hands, "How a player uses things. Every player has this", //
        SC_PROP(reach, "Metres from the character's surface, at the height of its eye", .initial = {2.5},
                .range = {0, 1e4}),
        SC_PROP(nearest, "It uses the nearest thing, not the one looked at"),
        SC_FIELD(focus, "What it attends to"), SC_FIELD(can_use, "Whether `use` would do anything"),
        SC_FIELD(item, "What it carries"));

SC_TYPE(sc_usable, "Sends `use` when a player looks at it from close by and presses `use`", //
        SC_PROP(prompt, "What to tell the player, such as Open"),
        SC_PROP(once, "It locks itself after one use"),
        SC_PROP(cooldown, "Seconds before it can be used again", .range = {0, SC_MOST_SECONDS}),
        SC_PROP(locked, "It does nothing until `unlock`"),
        SC_FIELD(cooldown_left, "Ticks until it can be used"));
SC_TYPE(sc_use, "A usable thing is used", SC_FIELD(entity, "The thing"), SC_FIELD(other, "The user"));

static const sc_type *const interactive_types[] = {&sc_usable_type, &sc_item_type, &sc_socket_type,
                                                   &sc_vehicle_type};

// ---- Using

static bool can_take(const sc_world *world, sc_entity user, sc_entity thing) {
    const sc_item *item = sc_read(world, thing, sc_item);
    if (!item || sc_is_within(world, user, thing)) return false;
    return !sc_exists(world, item->holder) && !sc_item_of(world, user).generation;
}

static bool can_fill(const sc_world *world, sc_entity user, sc_entity thing) {
    const sc_socket *socket = sc_read(world, thing, sc_socket);
    const sc_item *item = sc_read(world, sc_item_of(world, user), sc_item);
    if (!socket || !item || sc_exists(world, socket->item)) return false;
    if (sc_is_within(world, thing, sc_item_of(world, user))) return false; // a socket on the item itself
    return sc_matches(sc_text(world, socket->takes), sc_text(world, item->kind));
}

static bool rides_in(const sc_world *world, sc_entity user, sc_entity thing) {
    const sc_seated *seated = sc_read(world, user, sc_seated);
    return seated && sc_same(seated->vehicle, thing);
}

bool sc_can_use(const sc_world *world, sc_entity user, sc_entity thing) {
    if (!sc_is_alive(world, user) || !sc_is_alive(world, thing)) return false;
    if (rides_in(world, user, thing)) return true;
    const sc_usable *usable = sc_read(world, thing, sc_usable);
    if (usable && (usable->locked || usable->cooldown_left > 0)) return false;

    if (sc_has(world, thing, sc_vehicle)) return sc_can_get_in(world, user, thing);
    bool is_button = usable && !sc_has(world, thing, sc_item) && !sc_has(world, thing, sc_socket);
    return is_button || can_take(world, user, thing) || can_fill(world, user, thing);
}

bool sc_interact(sc_world *world, sc_entity user, sc_entity thing) {
    if (!sc_can_use(world, user, thing)) return false;
    if (rides_in(world, user, thing)) return sc_get_out(world, user);

    sc_usable *usable = sc_get(world, thing, sc_usable);
    if (usable) {
        usable->locked = usable->once;
        usable->cooldown_left = sc_ticks_in(usable->cooldown);
        sc_send(world, sc_use, thing, user);
    }
    if (sc_has(world, thing, sc_vehicle)) {
        sc_get_in(world, user, thing);
    } else if (can_fill(world, user, thing)) {
        sc_fill_socket(world, user, thing);
    } else if (can_take(world, user, thing)) {
        sc_take_item(world, user, thing);
    }
    return true;
}

// ---- Focus

static bool is_interactive(const sc_world *world, sc_entity entity) {
    const sc_item *item = sc_read(world, entity, sc_item);
    if (item) return !sc_exists(world, item->holder);
    return sc_has(world, entity, sc_usable) || sc_has(world, entity, sc_socket) ||
           sc_has(world, entity, sc_vehicle);
}

static bool is_solid(const sc_world *world, sc_entity entity) {
    const sc_collider *collider = sc_read(world, entity, sc_collider);
    if (!collider) return sc_has(world, entity, sc_character);
    return collider->shape != SC_COLLIDER_NONE && collider->layers && !sc_has(world, entity, sc_trigger);
}

// The box around an entity's own mesh; else around its children's meshes; else an empty's display box.
static sc_shape box_around(const sc_world *world, sc_entity entity) {
    const sc_transform *transform = sc_read(world, entity, sc_transform);
    const sc_appearance *appearance = sc_read(world, entity, sc_appearance);
    const sc_mesh *mesh = appearance ? sc_library_mesh(sc_world_library(world), appearance->mesh) : NULL;
    sc_pose pose = sc_transform_pose(transform);
    if (mesh && !sc_bounds_are_empty(mesh->bounds)) {
        sc_vec3 center =
            sc_plus(sc_times(sc_bounds_center(mesh->bounds), transform->scale), appearance->offset);
        sc_vec3 half_size = sc_times(sc_bounds_half_size(mesh->bounds), sc_vec3_abs(transform->scale));
        return sc_box_shape((sc_pose){sc_to_world(pose, center), pose.rotation}, half_size);
    }
    sc_bounds bounds = sc_family_bounds(world, entity);
    if (sc_bounds_are_empty(bounds)) return sc_box_shape(pose, sc_vec3_abs(transform->scale));
    return sc_box_shape((sc_pose){sc_bounds_center(bounds), SC_NO_ROTATION}, sc_bounds_half_size(bounds));
}

// Whether picking must use the entity's box, because it has no collider for a ray to hit.
static bool needs_a_box(const sc_world *world, sc_entity entity) {
    if (sc_has(world, entity, sc_appearance)) return !is_solid(world, entity);
    SC_FAMILY(world, member, entity) {
        if (is_solid(world, member)) return false;
    }
    return true;
}

// The interactive thing that the ray meets before any other solid, or none. Shortens the ray to end there.
static sc_entity thing_along(const sc_world *world, sc_entity player, sc_ray *ray) {
    sc_entity thing = SC_NO_ENTITY;
    sc_query_hit solid;
    if (sc_raycast(world, *ray, &(sc_query_filter){.ignore = player}, &solid)) {
        ray->length = solid.distance;
        thing = solid.entity;
        while (thing.generation && !is_interactive(world, thing)) thing = sc_parent_of(world, thing);
    }
    for (size_t i = 0; i < SC_COUNT(interactive_types); i++) {
        SC_EACH(world, entity, interactive_types[i], &sc_transform_type) {
            if (!needs_a_box(world, entity) || !is_interactive(world, entity)) continue;
            sc_shape box = box_around(world, entity);
            sc_shape_hit hit;
            if (!sc_shape_raycast(&box, *ray, &hit)) continue;
            ray->length = hit.distance;
            thing = entity;
        }
    }
    return thing;
}

static sc_entity nearest_thing(const sc_world *world, sc_entity player, float reach) {
    sc_entity thing = SC_NO_ENTITY;
    sc_vec3 eye = sc_eye_of(world, player);
    sc_shape point = sc_sphere_shape(eye, 0);
    for (size_t i = 0; i < SC_COUNT(interactive_types); i++) {
        SC_EACH(world, entity, interactive_types[i], &sc_transform_type) {
            sc_shape box = box_around(world, entity);
            sc_shape_hit hit;
            if (!sc_shape_closest(&point, &box, reach, &hit) || sc_same(entity, player)) continue;
            if (!sc_can_use(world, player, entity) || !sc_in_sight(world, eye, hit.point, player, entity))
                continue;
            reach = sc_max(hit.distance, 0);
            thing = entity;
        }
    }
    return thing;
}

static sc_entity focus_of(const sc_world *world, sc_entity player, const sc_hands *hands) {
    if (!sc_is_alive(world, player) || sc_has(world, player, sc_conversation)) return SC_NO_ENTITY;
    if (sc_has(world, player, sc_seated)) return sc_vehicle_of(world, player);
    const sc_character *character = sc_read(world, player, sc_character);
    float reach = hands->reach + (character ? character->radius : 0);
    if (hands->nearest) return nearest_thing(world, player, reach);

    sc_ray gaze = sc_gaze_of(world, player), pointer;
    gaze.length = reach;
    if (!sc_pointer_of(world, player, &pointer)) return thing_along(world, player, &gaze);

    sc_entity thing = thing_along(world, player, &pointer);
    if (!thing.generation) return thing;
    sc_vec3 point = sc_along(pointer.origin, pointer.direction, pointer.length);
    bool near = sc_distance(gaze.origin, point) <= reach;
    return near && sc_in_sight(world, gaze.origin, point, player, thing) ? thing : SC_NO_ENTITY;
}

void sc_run_hands(sc_world *world) {
    SC_EACH(world, entity, &sc_usable_type) {
        if (sc_read(world, entity, sc_usable)->cooldown_left > 0)
            sc_get(world, entity, sc_usable)->cooldown_left--;
    }
    SC_EACH(world, player, &sc_player_type) {
        int32_t index = sc_read(world, player, sc_player)->index;
        sc_hands *hands = sc_add(world, player, sc_hands);
        hands->item = sc_item_of(world, player);
        hands->focus = focus_of(world, player, hands);
        if (sc_pressed(world, index, "use")) sc_interact(world, player, hands->focus);
        if (sc_pressed(world, index, "drop") && sc_is_alive(world, player)) sc_put_down(world, player);
        hands->can_use = sc_can_use(world, player, hands->focus);
    }
}
