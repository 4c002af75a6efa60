// Moving platforms: carries a character with its ground, and pushes it out of a mover's way.
#include "physics/character/controller.h"

#include "physics/character/character.h"
#include "physics/character/slide.h"

#define FASTEST_BODY_RIDE 10.0f // m/s: a body that is shot from under a character leaves it behind

enum { MOST_PUSHES = 6 };

const sc_proxy *sc_ground_of(const sc_physics_scene *scene, const sc_character *character) {
    const sc_proxy *ground = character->grounded ? sc_proxy_of(scene, character->ground.index) : NULL;
    return ground && sc_same(ground->entity, character->ground) ? ground : NULL;
}

float sc_turn_rate_of_ground(const sc_world *world, sc_entity entity) {
    const sc_character *character = sc_read(world, entity, sc_character);
    const sc_proxy *ground = character ? sc_ground_of(sc_physics_scene_of(world), character) : NULL;
    return ground && ground->role == SC_ROLE_MOVER ? sc_degrees(ground->spin.z) : 0;
}

// Over the ground plane a body counts by its centre, so that one which rolls cannot fling the character.
sc_vec3 sc_ground_velocity(const sc_world *world, const sc_proxy *ground, sc_vec3 point, sc_vec3 ridden) {
    if (ground->role == SC_ROLE_STATIC) return sc_scaled(ridden, 1 / SC_TICK);
    if (ground->role == SC_ROLE_MOVER)
        return sc_plus(ground->velocity,
                       sc_cross(ground->spin, sc_minus(point, ground->shape.pose.position)));
    if (ground->role != SC_ROLE_BODY) return sc_splat(0);
    sc_vec3 velocity = sc_read(world, ground->owner, sc_body)->velocity;
    velocity.z = sc_body_velocity_at(world, ground->owner, point).z;
    return sc_length(velocity) <= FASTEST_BODY_RIDE ? velocity : sc_splat(0);
}

// Other riders and the bodies aboard have yet to move, so only the level can be in the way.
static sc_obstacle_filter level_without(sc_entity owner) {
    return (sc_obstacle_filter){.roles = SC_ROLE_STATIC | SC_ROLE_MOVER, .ignored = owner};
}

static sc_quat turn_between(sc_pose before, sc_pose after) {
    return sc_quat_normalized(sc_quat_times(after.rotation, sc_quat_inverse(before.rotation)));
}

// Worked out from differences, which keep their precision far from the origin.
sc_vec3 sc_offset_of_rider(sc_pose before, sc_pose after, sc_vec3 point) {
    sc_vec3 arm = sc_minus(point, before.position);
    return sc_plus(sc_minus(after.position, before.position),
                   sc_minus(sc_rotate(turn_between(before, after), arm), arm));
}

sc_vec3 sc_ride_ground(sc_surroundings *near, const sc_physics_scene *scene, sc_entity entity,
                       sc_character *character, sc_transform *transform) {
    const sc_proxy *ground = sc_ground_of(scene, character);
    sc_pose before = character->memory.ground_pose;
    if (!ground || ground->role == SC_ROLE_CHARACTER || sc_same_pose(before, ground->shape.pose))
        return sc_splat(0);
    sc_pose after = character->memory.ground_pose = ground->shape.pose;

    sc_quat turn = turn_between(before, after);
    sc_vec3 offset = sc_offset_of_rider(before, after, transform->position);
    float fastest = ground->role == SC_ROLE_BODY ? FASTEST_BODY_RIDE : SC_FASTEST_STATIC_RIDE;
    if (ground->role != SC_ROLE_MOVER && sc_length(offset) > fastest * SC_TICK) return sc_splat(0);

    sc_surroundings_begin(near, scene, entity, character, transform->position, sc_length(offset));
    sc_set_obstacle_filter(near, level_without(ground->owner));
    transform->position = sc_plus(transform->position, sc_displace(near, sc_splat(0), offset));
    if (ground->role != SC_ROLE_BODY && turn.z != 0) {
        sc_quat about_up = sc_quat_normalized((sc_quat){0, 0, turn.z, turn.w});
        transform->rotation = sc_quat_normalized(sc_quat_times(about_up, transform->rotation));
    }
    return offset;
}

// Pushes the capsule out of the mover, by moves that the rest of the level allows. Returns the depth left.
static float push_out(sc_surroundings *near, sc_vec3 *feet, sc_entity mover, bool grounded) {
    for (int push = 0;; push++) {
        sc_set_obstacle_filter(near, (sc_obstacle_filter){.roles = SC_ROLE_MOVER, .only = mover});
        const sc_capsule_obstacle *deepest = sc_deepest_overlap(near, *feet, SC_ROLE_MOVER);
        if (!deepest) return 0;
        if (push == MOST_PUSHES) return -deepest->gap;

        // What is more wall than floor or ceiling pushes a standing character along the ground.
        sc_vec3 way = deepest->normal;
        if (grounded && sc_abs(way.z) < near->level)
            way = sc_scaled(sc_flat(way), 1 / (1 - sc_square(way.z)));
        sc_vec3 offset = sc_scaled(way, -deepest->gap);
        sc_set_obstacle_filter(near, level_without(mover));
        *feet = sc_displace(near, *feet, offset);
    }
}

// Finds the ground of a newly placed character, so that a mover does not leave it behind in its first tick.
static void board(sc_surroundings *near, const sc_physics_scene *scene, sc_entity entity,
                  sc_character *character, const sc_transform *transform) {
    const float within = 0.02f; // m below its feet
    sc_surroundings_begin(near, scene, entity, character, transform->position, 0);
    sc_vec3 feet = {0};
    sc_capsule_obstacle ground;
    if (!sc_slide_vertically(near, &feet, -within, &ground) || !sc_can_stand_on(near, ground.normal)) return;
    character->grounded = true;
    character->ground = ground.proxy->entity;
    character->ground_normal = ground.normal;
    character->memory = (sc_character_memory){.feet = transform->position,
                                              .teleports = transform->teleports,
                                              .ground_pose = ground.proxy->shape.pose,
                                              .has_moved = true,
                                              .was_commanded = character->memory.was_commanded};
}

bool sc_yield_to_mover(sc_surroundings *near, sc_world *world, sc_entity entity, sc_entity mover) {
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    sc_character *character = sc_get(world, entity, sc_character);
    sc_transform *transform = sc_get(world, entity, sc_transform);
    if (sc_is_newly_placed(character, transform)) board(near, scene, entity, character, transform);
    sc_vec3 start = transform->position;
    bool undisturbed = sc_vec3_equal(start, character->memory.feet);

    const sc_proxy *ground = sc_ground_of(scene, character);
    if (ground && sc_same(ground->owner, mover) && !sc_is_newly_placed(character, transform))
        sc_ride_ground(near, scene, entity, character, transform);

    sc_vec3 feet = {0};
    sc_surroundings_begin(near, scene, entity, character, transform->position, character->radius / 4);
    float depth = push_out(near, &feet, mover, character->grounded);
    transform->position = sc_plus(transform->position, feet);
    if (!character->grounded) character->memory.lifted += feet.z;
    if (!sc_vec3_equal(start, transform->position)) character->memory.has_clearing = false;
    if (undisturbed) character->memory.feet = transform->position;
    return depth == 0;
}
