// Items: taking one, holding it in view, putting it down, and setting it in a socket.
#include "gameplay/parts.h"

#define HELD_AT \
    ((sc_vec3){-0.4f, -0.8f, -0.45f}) // metres from the eye, in a body's axes: ahead, right and below
#define FARTHEST_DROP 50.0f           // metres down to the floor that an item is put on
#define ABOVE_FLOOR 0.01f // metres, so that a ray from an item with no height starts clear of the floor

SC_TYPE(sc_item, "A player can take it with `use`, and carry one at a time", //
        SC_PROP(kind, "Which sockets it fits"), SC_FIELD(holder, "Its carrier or socket"));
SC_TYPE(sc_socket, "Takes one item for good, and sends `fill`", //
        SC_PROP(takes, "A kind of item, or a pattern", .initial_text = "*"), SC_FIELD(item, "What is in it"));

SC_TYPE(sc_take, "An item is taken", SC_FIELD(entity, "The item"), SC_FIELD(other, "Who took it"));
SC_TYPE(sc_drop, "An item is put down", //
        SC_FIELD(entity, "The item"), SC_FIELD(other, "Who carried it"));
SC_TYPE(sc_fill, "An item is put in a socket", //
        SC_FIELD(entity, "The socket"), SC_FIELD(other, "Who put it there"), SC_FIELD(item, "The item"));

typedef struct sc_stowed {
    uint32_t layers;
    bool had_body;
    sc_body body;
} sc_stowed;
SC_TYPE(sc_stowed, "What part of an item was like before it was taken", //
        SC_FIELD(layers, "Its collider's"), SC_FIELD(had_body, "It was a body"),
        SC_FIELD(body, "That body", .record = &sc_body_type));

// Makes an item unsolid and takes its bodies out of the physics, remembering both in sc_stowed.
static void stow(sc_world *world, sc_entity item) {
    SC_FAMILY(world, member, item) {
        sc_collider *collider = sc_get(world, member, sc_collider);
        const sc_body *body = sc_read(world, member, sc_body);
        if ((!collider && !body) || sc_has(world, member, sc_stowed)) continue;

        sc_stowed *stowed = sc_add(world, member, sc_stowed);
        if (collider) SC_SWAP(stowed->layers, collider->layers);
        if (!body) continue;
        stowed->had_body = true;
        stowed->body = *body;
        sc_remove(world, member, sc_body);
    }
}

// Gives an item its colliders and bodies back. Another item, in a socket on this one, stays unsolid.
static void unstow(sc_world *world, sc_entity item) {
    SC_FAMILY(world, member, item) {
        const sc_stowed *stowed = sc_read(world, member, sc_stowed);
        const sc_item *part_of = sc_read(world, sc_nearest_with(world, member, &sc_item_type), sc_item);
        if (!stowed || sc_exists(world, part_of->holder)) continue;

        sc_collider *collider = sc_get(world, member, sc_collider);
        if (collider) collider->layers = stowed->layers;
        if (stowed->had_body) {
            sc_body *body = sc_add(world, member, sc_body);
            *body = stowed->body;
            body->velocity = body->spin = sc_splat(0);
            body->asleep = false;
        }
        sc_remove(world, member, sc_stowed);
    }
}

static sc_bounds bounds_of(const sc_world *world, sc_entity entity) {
    sc_bounds bounds = sc_family_bounds(world, entity);
    return sc_bounds_are_empty(bounds) ? sc_bounds_around(sc_pose_of(world, entity).position, sc_splat(0))
                                       : bounds;
}

void sc_stand_item(sc_world *world, sc_entity item, sc_pose spot) {
    sc_teleport(world, item, spot);
    sc_bounds bounds = bounds_of(world, item);
    sc_vec3 underside = sc_bounds_center(bounds);
    underside.z = bounds.min.z;
    sc_teleport(world, item,
                (sc_pose){sc_plus(spot.position, sc_minus(spot.position, underside)), spot.rotation});
}

static sc_quat upright(const sc_world *world, sc_entity entity) {
    return sc_facing(sc_yaw_faced(sc_pose_of(world, entity).rotation));
}

// Where a carried item goes: in view for a player who faces its view, and otherwise in front of the carrier.
static sc_pose held_pose(const sc_world *world, sc_entity user, sc_entity item) {
    sc_pose hand = {sc_eye_of(world, user), upright(world, user)};
    if (sc_faces_its_view(world, user)) hand.rotation = sc_front_toward(sc_gaze_of(world, user).direction);
    sc_vec3 middle = sc_to_local(sc_pose_of(world, item), sc_middle_of(world, item));
    return (sc_pose){sc_to_world(hand, sc_minus(HELD_AT, middle)), hand.rotation};
}

sc_entity sc_item_of(const sc_world *world, sc_entity user) {
    const sc_hands *hands = sc_read(world, user, sc_hands);
    return hands && sc_has(world, hands->item, sc_item) ? hands->item : SC_NO_ENTITY;
}

void sc_take_item(sc_world *world, sc_entity user, sc_entity item) {
    sc_add(world, user, sc_hands)->item = item;
    sc_get(world, item, sc_item)->holder = user;
    if (sc_instigator_of(world, item).generation) sc_set_instigator(world, item, user);
    stow(world, item);
    sc_detach(world, item);
    sc_teleport(world, item, held_pose(world, user, item));
    sc_attach(world, item, user);
    sc_send(world, sc_take, item, user);
}

static void let_go(sc_world *world, sc_entity user, sc_entity item, sc_entity holder) {
    sc_get(world, user, sc_hands)->item = SC_NO_ENTITY;
    sc_get(world, item, sc_item)->holder = holder;
    sc_detach(world, item);
}

void sc_release_item(sc_world *world, sc_entity item) {
    const sc_item *held = sc_read(world, item, sc_item);
    if (held && sc_same(sc_item_of(world, held->holder), item)) {
        let_go(world, held->holder, item, SC_NO_ENTITY);
        unstow(world, item);
    }
    sc_detach(world, item);
}

// An item in a socket stays unsolid, so that it can never shut a player in.
void sc_fill_socket(sc_world *world, sc_entity user, sc_entity socket) {
    sc_entity item = sc_item_of(world, user);
    let_go(world, user, item, socket);
    sc_get(world, socket, sc_socket)->item = item;

    sc_bounds bounds = bounds_of(world, socket);
    sc_vec3 top = sc_bounds_center(bounds);
    top.z = bounds.max.z;
    sc_stand_item(world, item, (sc_pose){top, upright(world, socket)});
    sc_attach(world, item, socket);
    sc_send(world, sc_fill, socket, user, item);
}

// The physics may not yet know that the item has been taken.
static bool is_not_carried(void *user, const sc_world *world, sc_entity collider) {
    return !sc_is_within(world, collider, *(const sc_entity *)user);
}

static bool meets(const sc_world *world, sc_entity user, sc_ray ray, sc_query_hit *hit) {
    return sc_raycast(world, ray, &(sc_query_filter){.accept = is_not_carried, .context = &user}, hit);
}

static bool find_floor(const sc_world *world, sc_entity user, sc_vec3 above, float depth,
                       sc_query_hit *floor) {
    return meets(world, user, (sc_ray){above, SC_DOWN, depth}, floor) &&
           !sc_nearest_with(world, floor->entity, &sc_hazard_type).generation;
}

// The ray starts at the top, since an item may be partly sunk in the floor.
bool sc_is_over_safe_floor(const sc_world *world, sc_entity item) {
    sc_bounds bounds = bounds_of(world, item);
    sc_vec3 top = sc_bounds_center(bounds);
    top.z = bounds.max.z + ABOVE_FLOOR;
    sc_query_hit floor;
    return find_floor(world, item, top, FARTHEST_DROP, &floor);
}

// The item goes in front of the user if there is room and safe floor, else underfoot, so that it is never
// lost.
void sc_put_down(sc_world *world, sc_entity user) {
    sc_entity item = sc_item_of(world, user);
    if (!item.generation) return;

    const sc_character *character = sc_read(world, user, sc_character);
    sc_vec3 middle = sc_middle_of(world, user);
    sc_quat facing = upright(world, item);
    sc_vec3 ahead = sc_rotate(facing, sc_v3(0, -1, 0));
    float size = sc_length(sc_flat(sc_bounds_half_size(bounds_of(world, item))));
    float clearance = (character ? character->radius : 0) + size;

    sc_query_hit floor;
    bool in_front = !meets(world, user, (sc_ray){middle, ahead, clearance + size}, NULL) &&
                    find_floor(world, user, sc_along(middle, ahead, clearance),
                               character ? character->height : 0, &floor);
    if (!in_front && !find_floor(world, user, middle, FARTHEST_DROP, &floor)) return;

    let_go(world, user, item, SC_NO_ENTITY);
    sc_stand_item(world, item, (sc_pose){floor.point, facing});
    unstow(world, item);
    if (sc_has(world, floor.owner, sc_mover) && !sc_has(world, item, sc_body))
        sc_attach(world, item, floor.owner);
    sc_make_item_home(world, item);
    sc_send(world, sc_drop, item, user);
}

void sc_hold_items(sc_world *world) {
    SC_EACH(world, user, &sc_hands_type) {
        sc_entity item = sc_item_of(world, user);
        if (item.generation && !sc_has(world, item, sc_bone))
            sc_set_pose(world, item, held_pose(world, user, item));
    }
}
