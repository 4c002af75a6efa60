#include "physics/crossing.h"

#include "collide/mesh.h"

#include <string.h>

#define TOUCHING 0.001f // m: this near is in, so that a flat trigger on a floor notices feet
#define CLEAR 0.005f    // m: this far is out again

// A mesh is only a surface, but as a trigger it has an inside: from there, the nearest face is seen from
// behind.
static bool encloses(const sc_shape *mesh, sc_vec3 point) {
    const sc_vec3 direction = {0.28f, 0.576f, 0.768f}; // askew, to miss the edges of tidy models
    sc_shape_hit ahead, behind;
    if (!sc_shape_raycast(mesh, (sc_ray){point, direction, SC_HUGE}, &ahead) ||
        !sc_shape_raycast(mesh, (sc_ray){point, sc_negated(direction), SC_HUGE}, &behind))
        return false;
    sc_triangle triangle = sc_triangle_mesh_get(mesh->mesh, ahead.triangle);
    return sc_dot(sc_rotate(mesh->pose.rotation, sc_triangle_normal(&triangle)), direction) > 0;
}

static bool is_inside(const sc_shape *shape, const sc_shape *trigger, float margin) {
    sc_shape_hit closest;
    if (sc_shape_closest(shape, trigger, margin, &closest)) return true;
    return trigger->kind == SC_SHAPE_MESH && encloses(trigger, sc_bounds_center(sc_shape_bounds(shape)));
}

// The share of a straight way from `from` to `to` after which the shape meets the trigger, or -1.
static float share_until_met(sc_shape shape, sc_vec3 from, sc_vec3 to, const sc_shape *trigger) {
    sc_ray way = sc_ray_between(from, to);
    shape.pose.position = from;
    sc_shape_hit hit;
    bool meets = way.length > TOUCHING && sc_shape_sweep(&shape, way.direction, way.length, trigger, &hit);
    return meets ? hit.distance / way.length : -1;
}

// Along the way through three points, whose middle is reached at `middle_time`; or -1.
static float time_until_met(const sc_shape *shape, const sc_vec3 points[3], float middle_time,
                            const sc_shape *trigger) {
    float share = share_until_met(*shape, points[0], points[1], trigger);
    if (share >= 0) return share * middle_time;
    share = share_until_met(*shape, points[1], points[2], trigger);
    return share >= 0 ? sc_lerp(middle_time, 1, share) : -1;
}

// The way is followed as the trigger sees it, so that it does not matter which of the two moved.
sc_crossing sc_cross_trigger(const sc_journey *visitor, const sc_journey *trigger, bool was_inside) {
    float margin = was_inside ? CLEAR : TOUCHING;
    bool ends_inside = is_inside(visitor->shape, trigger->shape, margin);
    if (was_inside && ends_inside) return (sc_crossing){true, true, 0, 1};

    sc_vec3 end = visitor->shape->pose.position;
    sc_shape at_start = *visitor->shape;
    at_start.pose = sc_pose_to_world(trigger->shape->pose, sc_pose_to_local(trigger->start, visitor->start));
    if (memcmp(&trigger->start, &trigger->shape->pose, sizeof trigger->start) == 0)
        at_start.pose = visitor->start;
    sc_vec3 start = at_start.pose.position, middle = visitor->bent ? visitor->bend : start;
    float first_leg = sc_distance(start, middle);
    float middle_time = first_leg / sc_max(first_leg + sc_distance(middle, end), TOUCHING);

    sc_crossing crossing = {.ends_inside = ends_inside, .last = 1};
    if (!is_inside(&at_start, trigger->shape, margin))
        crossing.first =
            time_until_met(&at_start, (sc_vec3[]){start, middle, end}, middle_time, trigger->shape);
    crossing.touched = ends_inside || crossing.first >= 0;
    if (crossing.first < 0) crossing.first = 1;
    if (ends_inside || !crossing.touched) return crossing;

    float since =
        time_until_met(visitor->shape, (sc_vec3[]){end, middle, start}, 1 - middle_time, trigger->shape);
    crossing.last = since < 0 ? crossing.first : sc_max(1 - since, crossing.first);
    return crossing;
}

sc_crossing sc_merge_crossings(sc_crossing a, sc_crossing b) {
    if (!a.touched || !b.touched) return a.touched ? a : b;
    return (sc_crossing){true, a.ends_inside || b.ends_inside, sc_min(a.first, b.first),
                         sc_max(a.last, b.last)};
}
