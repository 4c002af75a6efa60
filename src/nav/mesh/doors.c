// Automatic doors as off-mesh links. A shut door is an obstacle, but where a trigger beside it would open it,
// a link leads from inside the trigger to the door's far side. An agent that takes the link walks into the
// trigger, and waits there until the navmesh shows the doorway open.
#include "collide/mesh.h"
#include "nav/mesh/obstacle_snapshot.h"

#include <scoria/level.h>

#define DOORSTEP 0.5f // m from a door's face to where an agent waits, and above its sill
#define FARTHEST_SENSOR \
    3.0f                  // m from the doorstep: a trigger farther off is a switch, which agents do not seek
#define INTO_SENSOR 0.15f // m inside a trigger's edge at which an agent waits
#define LEAST_PROTRUSION 0.1f // m by which a trigger must stand out from a door's face to be touched
#define LARGEST_DOORWAY 50.0f // m that are measured each way
#define UPRIGHT 0.5f          // the most z in the normal of a door; anything flatter is a lift or a hatch
#define WAITING_COST 2.0f     // m, so that an open way is preferred
#define COST_A_SECOND 5.0f    // m for each second of a wire's delay

typedef struct doorway {
    sc_vec3 sill;   // on the ground, under the door's middle
    sc_vec3 across; // level, and of length 1
    float half_depth, width, height;
} doorway;

typedef struct door_capture {
    sc_obstacle_snapshot *obstacles;
    const sc_world *world;
} door_capture;

static bool is_outside(void *door, const sc_world *world, sc_entity collider) {
    return !sc_is_within(world, collider, *(const sc_entity *)door);
}

// The distance to the nearest static collider, other than the door's own.
static float room_toward(const sc_world *world, sc_entity door, sc_vec3 from, sc_vec3 direction, float most) {
    const sc_query_filter filter = {.roles = SC_ROLE_STATIC, .accept = is_outside, .context = &door};
    sc_query_hit hit;
    return sc_raycast(world, (sc_ray){from, direction, most}, &filter, &hit) ? hit.distance : most;
}

// A door is passed along its thinnest axis. The doorway is measured between the walls, since it may have
// several leaves. Returns false if the door is not solid, or not upright.
static bool measure(const door_capture *capturing, sc_entity door, doorway *way) {
    const sc_world *world = capturing->world;
    sc_pose frame = sc_pose_of(world, door);
    sc_bounds local = SC_NO_BOUNDS;
    float bottom = SC_HUGE;
    SC_FAMILY(world, part, door) {
        const sc_proxy *solid = sc_proxy_of(capturing->obstacles->scene, part.index);
        if (!solid || !(solid->role & (SC_ROLE_STATIC | SC_ROLE_MOVER))) continue;
        local = sc_bounds_union(local, sc_shape_bounds_from(&solid->shape, frame));
        bottom = sc_min(bottom, solid->bounds.min.z);
    }
    if (sc_bounds_are_empty(local)) return false;
    sc_vec3 half = sc_bounds_half_size(local), middle = sc_to_world(frame, sc_bounds_center(local));
    way->half_depth = sc_min(half.x, sc_min(half.y, half.z));
    sc_vec3 axis = half.x == way->half_depth   ? sc_v3(1, 0, 0)
                   : half.y == way->half_depth ? sc_v3(0, 1, 0)
                                               : SC_UP;
    axis = sc_rotate(frame.rotation, axis);
    if (sc_abs(axis.z) > UPRIGHT) return false;

    way->across = sc_normalized(sc_flat(axis));
    way->sill = sc_along(middle, SC_UP,
                         -room_toward(world, door, middle, sc_negated(SC_UP), middle.z - bottom + DOORSTEP));
    sc_vec3 knee = sc_along(way->sill, SC_UP, DOORSTEP), side = sc_cross(way->across, SC_UP);
    way->width = room_toward(world, door, knee, side, LARGEST_DOORWAY) +
                 room_toward(world, door, knee, sc_negated(side), LARGEST_DOORWAY);
    way->height = DOORSTEP + room_toward(world, door, knee, SC_UP, LARGEST_DOORWAY);
    return true;
}

// Finds where an agent waits on the side of the door that `outward` points to, if the trigger is on that
// side.
static bool find_waiting_place(const doorway *way, sc_vec3 outward, const sc_shape *sensor, sc_vec3 *place) {
    *place = sc_along(sc_along(way->sill, SC_UP, DOORSTEP), outward, way->half_depth + DOORSTEP);
    const sc_shape doorstep = sc_sphere_shape(*place, 0);
    sc_shape_hit nearest;
    if (!sc_shape_closest(&doorstep, sensor, FARTHEST_SENSOR, &nearest)) return false;
    if (nearest.distance <= 0) return true;
    if (sc_dot(sc_minus(nearest.point, way->sill), outward) < way->half_depth + LEAST_PROTRUSION)
        return false;
    bool is_behind = sc_dot(nearest.normal, outward) > UPRIGHT; // the trigger hugs the door
    *place = sc_along(nearest.point, sc_flat(nearest.normal), is_behind ? 0 : -INTO_SENSOR);
    return true;
}

// A door that is on its way keeps the links that it had when it was shut.
static void keep_links(sc_obstacle_snapshot *obstacles, sc_entity door) {
    SC_ITEMS(link, obstacles->new_links) {
        if (sc_same(link->door, door)) return;
    }
    SC_ITEMS(link, obstacles->links) {
        if (sc_same(link->door, door)) SC_PUSH(obstacles->new_links, *link);
    }
}

static void capture_door(void *context, const sc_automatic_door *wired) {
    const door_capture *capturing = context;
    const sc_world *world = capturing->world;
    const sc_mover *mover = sc_read(world, wired->door, sc_mover);
    if (mover && mover->progress > 0) {
        if (mover->progress < 1) keep_links(capturing->obstacles, wired->door);
        return;
    }
    const sc_proxy *sensor = sc_proxy_of(capturing->obstacles->scene, wired->trigger.index);
    doorway way;
    if (!sensor || !measure(capturing, wired->door, &way)) return;

    sc_name by = sc_read(world, wired->trigger, sc_trigger)->by;
    if (strcmp(sc_text(world, by), "*") == 0) by = (sc_name){0};
    for (int side = -1; side <= 1; side += 2) {
        sc_vec3 outward = sc_scaled(way.across, (float)side);
        sc_off_mesh_link link = {.crossing = SC_CROSSING_DOOR,
                                 .door = wired->door,
                                 .by = by,
                                 .width = way.width,
                                 .height = way.height};
        if (!find_waiting_place(&way, outward, &sensor->shape, &link.from)) continue;
        link.to = sc_along(sc_along(way.sill, SC_UP, DOORSTEP), outward, -(way.half_depth + DOORSTEP));
        link.cost = sc_distance(link.from, link.to) + WAITING_COST + COST_A_SECOND * wired->delay;
        SC_PUSH(capturing->obstacles->new_links, link);
    }
}

void sc_obstacles_capture_doors(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    if (obstacles->find_doors) obstacles->find_doors(world, capture_door, &(door_capture){obstacles, world});
}
