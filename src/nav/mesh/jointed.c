// Jointed bodies in the navmesh. A hinged door is pushed through, like a loose body. If it is shut and opens
// only one way, it is an obstacle with an off-mesh link from the side that pushes it. What is welded or
// driven is an obstacle.
#include "base/limits.h"
#include "nav/mesh/obstacle_snapshot.h"
#include "physics/joints/joints.h"

#define LEAST_OPENING 45.0f  // degrees: nobody gets through a door that swings less
#define AJAR 10.0f           // degrees: a door that is open by less counts as shut
#define UPRIGHT 0.9f         // the cosine of the steepest tilt of a door's hinge
#define MOST_FRICTION 400.0f // N or N·m, that an agent overcomes
#define HEAVIEST_PUSH 64.0f  // kg, that a default agent pushes
#define DOORSTEP 0.75f       // m from a door to each end of its link
#define LINK_HEIGHT 0.5f     // m above the door's lower edge
#define PUSHING_COST 3.0f    // m, so that an open way is preferred
#define LINK_GRID 16.0f      // steps in a metre: a door's trembling must not change its link

uint32_t sc_obstacles_hold_on(const sc_obstacle_snapshot *obstacles, sc_entity body) {
    uint32_t hold = sc_map_get(&obstacles->holds, body.index);
    return hold == SC_ABSENT ? 0 : hold;
}

static float on_grid(float length) { return (float)sc_round(length * LINK_GRID) / LINK_GRID; }
static sc_vec3 place_on_grid(sc_vec3 a) { return sc_v3(on_grid(a.x), on_grid(a.y), on_grid(a.z)); }

// `way` is 1 for a door that opens counter-clockwise about its hinge, and otherwise -1.
static void add_link(sc_obstacle_snapshot *obstacles, const sc_world *world, sc_entity entity, float way) {
    sc_entity door = sc_read(world, entity, sc_joint)->a;
    sc_bounds bounds = SC_NO_BOUNDS;
    SC_FAMILY(world, part, door) {
        const sc_proxy *solid = sc_proxy_of(obstacles->scene, part.index);
        if (solid && solid->role == SC_ROLE_BODY) bounds = sc_bounds_union(bounds, solid->bounds);
    }
    if (sc_bounds_are_empty(bounds) || sc_body_mass(world, door) * SC_DOOR_MASS_SHARE > HEAVIEST_PUSH) return;

    sc_pose hinge = sc_joint_pivot(world, entity, 1);
    sc_vec3 middle =
        sc_to_world(hinge, sc_to_local(sc_joint_pivot(world, entity, 0), sc_bounds_center(bounds)));
    sc_vec3 swing = sc_cross(sc_rotate(hinge.rotation, SC_UP), sc_minus(middle, hinge.position));
    sc_vec3 across = sc_scaled(sc_normalized(sc_flat(swing)), way * DOORSTEP);
    float width = on_grid(4 * sc_length(swing)); // it may be one of two leaves
    middle.z = bounds.min.z + LINK_HEIGHT;
    SC_PUSH(obstacles->new_links,
            (sc_off_mesh_link){place_on_grid(sc_minus(middle, across)),
                               place_on_grid(sc_plus(middle, across)), SC_CROSSING_WALK,
                               .cost = 2 * DOORSTEP + PUSHING_COST, .width = width, .height = SC_FARTHEST});
}

static uint32_t capture_hinge(sc_obstacle_snapshot *obstacles, const sc_world *world, sc_entity entity) {
    const sc_joint *joint = sc_read(world, entity, sc_joint);
    float low = sc_min(joint->min, joint->max), high = sc_max(joint->min, joint->max);
    if (sc_abs(sc_rotate(sc_joint_pivot(world, entity, 1).rotation, SC_UP).z) <= UPRIGHT)
        return SC_HELD_BY_JOINT;
    if (high - low < LEAST_OPENING) return SC_HELD_FAST;

    bool opens_one_way = (high >= LEAST_OPENING) != (low <= -LEAST_OPENING);
    if (!opens_one_way || sc_abs(joint->position) > AJAR || !sc_has(world, joint->a, sc_body))
        return SC_HELD_AS_DOOR;
    add_link(obstacles, world, entity, high >= LEAST_OPENING ? 1 : -1);
    return SC_HELD_FAST;
}

static uint32_t capture_joint(sc_obstacle_snapshot *obstacles, const sc_world *world, sc_entity entity) {
    const sc_joint *joint = sc_read(world, entity, sc_joint);
    if (sc_has(world, joint->a, sc_body) && sc_has(world, joint->b, sc_body)) return SC_HELD_BY_JOINT;
    bool is_stiff = joint->motor != 0 || joint->strength > 0 || joint->friction > MOST_FRICTION;
    if (joint->kind == SC_JOINT_HINGE)
        return is_stiff ? SC_HELD_FAST : capture_hinge(obstacles, world, entity);
    return joint->kind == SC_JOINT_FIXED || (joint->kind == SC_JOINT_SLIDER && is_stiff) ? SC_HELD_FAST
                                                                                         : SC_HELD_BY_JOINT;
}

void sc_obstacles_capture_joints(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    sc_map_clear(&obstacles->holds);
    SC_EACH(world, entity, &sc_joint_type) {
        const sc_joint *joint = sc_read(world, entity, sc_joint);
        uint32_t hold = capture_joint(obstacles, world, entity);
        sc_map_set(&obstacles->holds, joint->a.index, sc_obstacles_hold_on(obstacles, joint->a) | hold);
        sc_map_set(&obstacles->holds, joint->b.index, sc_obstacles_hold_on(obstacles, joint->b) | hold);
    }
}
