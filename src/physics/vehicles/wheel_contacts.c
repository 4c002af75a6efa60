// Turns each awake vehicle's wheels into constraints. A shape cast along the suspension finds a wheel's
// ground, the weight is shared among the springs so that the vehicle stands as it was placed, and the
// controls become steering angles and limits on the tyres' forces.
#include "base/hash.h"
#include "physics/bodies/state.h"
#include "physics/vehicles/wheel_solver.h"

#define STEEPEST_GROUND 0.4f // the cosine against the suspension's axis: a wheel rolls onto 60% of its radius
#define CAST_HEADROOM 0.5f   // of the radius: the cast starts this far above the bump stop
#define WALL_SLOP 0.03f      // of the radius: the overlap that keeps a contact with a wall from flickering

#define STEERING_RATE 5.0f        // full locks a second
#define CORNERING_SHARE 0.8f      // of the tyres' grip, which full steering asks for
#define CORNERING_STIFFNESS 30.0f // side force for each radian of slip angle, as a multiple of the load
#define REVERSE_SHARE 0.4f        // of the top speed
#define IDLE_BRAKING 0.5f         // of full braking, with no throttle
#define CRAWL 0.5f                // m/s: below this the brakes hold with all the grip that there is
#define ROLL_LEVER \
    0.3f               // of the height at which the tyres' grip would tip the vehicle: where their forces act
#define LEAN_RATE 8.0f // per second, at which a two-wheeler takes up its lean
#define LEAN_SHARE 0.6f // of the lean that would balance it in a turn

// A wheel in this tick. Places are from the centre of mass, along the vehicle's right and front.
typedef struct sc_wheel_contact {
    sc_entity entity;
    sc_wheel *wheel;
    float right, ahead;
    float share; // of the vehicle's weight
    bool steers;

    const sc_proxy *ground; // or NULL
    sc_query_hit hit;
    float lift;
    uint32_t ground_slot;
    float friction;
} wheel_contact;

// A vehicle in this tick.
typedef struct chassis {
    sc_bodies *bodies;
    sc_wheel_solver *wheels;
    sc_entity entity;
    sc_vehicle *vehicle;
    sc_awake_body *awake;
    uint32_t slot;
    sc_pose pose;
    sc_vec3 up, front;
    sc_layer_filter filter;
    float gravity;

    float pivot;        // how far ahead the line lies about which it turns
    float half_track;   // the wheels' mean distance to the side
    float driven_share; // of the weight, on driven wheels
    float curvature;    // of its path, in 1/m; positive to the right
} chassis;

// The awake bodies are in order of index.
static uint32_t slot_of(const sc_bodies *bodies, sc_entity body) {
    uint32_t low = 0, high = bodies->awake.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2, index = bodies->awake.items[middle].record->memory.entity.index;
        if (index == body.index) return middle;
        if (index < body.index)
            low = middle + 1;
        else
            high = middle;
    }
    return SC_ABSENT;
}

// ---- The layout of the wheels

static void list_wheels(const chassis *car) {
    sc_world *world = car->bodies->world;
    sc_vec3 center = car->awake->record->memory.mass_properties.center;
    car->wheels->contacts.count = 0;
    SC_WHEELS(world, entity, car->entity) {
        sc_wheel *wheel = sc_get(world, entity, sc_wheel);
        SC_PUSH(car->wheels->contacts, (wheel_contact){entity, wheel, .right = center.x - wheel->hub.x,
                                                       .ahead = center.y - wheel->hub.y});
    }
}

// The most even shares that balance about the centre of mass: a least-squares plane over the wheels.
static void share_weight(chassis *car) {
    const float least_share = 0.1f; // of an even one, for a wheel that would have to pull
    const float ridge = 1e-4f;      // keeps wheels that are all in one line solvable
    float count = (float)car->wheels->contacts.count, xx = 0, xy = 0, yy = 0, total = 0;
    sc_vec2 mean = {0};
    SC_ITEMS(one, car->wheels->contacts)
        mean = sc_vec2_plus(mean, sc_v2(one->right / count, one->ahead / count));
    SC_ITEMS(one, car->wheels->contacts) {
        float x = one->right - mean.x, y = one->ahead - mean.y, least = ridge * sc_square(one->wheel->radius);
        xx += x * x + least;
        xy += x * y;
        yy += y * y + least;
    }
    float determinant = sc_max(xx * yy - xy * xy, ridge * xx * yy);
    sc_vec2 tilt = {(xy * mean.y - yy * mean.x) / determinant, (xy * mean.x - xx * mean.y) / determinant};
    SC_ITEMS(one, car->wheels->contacts) {
        sc_vec2 from_mean = {one->right - mean.x, one->ahead - mean.y};
        one->share = sc_max(1 / count + sc_vec2_dot(tilt, from_mean), least_share / count);
        total += one->share;
    }
    SC_ITEMS(one, car->wheels->contacts) {
        one->share /= total;
        car->half_track += one->share * sc_abs(one->right - mean.x);
        car->driven_share += one->wheel->driven ? one->share : 0;
    }
}

// Decides which wheels steer, and returns how far the farthest of them is from the pivot line.
static float find_wheelbase(chassis *car) {
    float first = -SC_HUGE, last = SC_HUGE, fixed_count = 0, wheelbase = 0;
    SC_ITEMS(one, car->wheels->contacts) {
        first = sc_max(first, one->ahead);
        last = sc_min(last, one->ahead);
    }
    SC_ITEMS(one, car->wheels->contacts) {
        bool is_in_front = one->ahead > (first + last) / 2 + one->wheel->radius / 2;
        one->steers =
            one->wheel->steering == SC_WHEEL_AUTO ? is_in_front : one->wheel->steering == SC_WHEEL_STEERED;
        if (!one->steers) car->pivot += (one->ahead - car->pivot) / ++fixed_count;
    }
    SC_ITEMS(one, car->wheels->contacts) {
        if (one->steers) wheelbase = sc_max(wheelbase, sc_abs(one->ahead - car->pivot));
    }
    return wheelbase;
}

// ---- The ground

static bool meets_chassis(void *context, const sc_world *world, sc_entity collider) {
    (void)world;
    const chassis *car = context;
    return sc_layers_meet(car->filter, sc_proxy_of(car->bodies->scene, collider.index)->filter);
}

static sc_query_filter filter_for(chassis *car) {
    return (sc_query_filter){.roles = SC_ROLES_SOLID & ~SC_ROLE_CHARACTER,
                             .ignore = car->entity,
                             .accept = meets_chassis,
                             .context = car};
}

static sc_quat steered_rotation(const chassis *car, const sc_wheel *wheel) {
    return sc_quat_times(car->pose.rotation, sc_quat_about(SC_UP, sc_radians(wheel->angle)));
}

// A disc with a round rim, which touches flat ground in one point however it is tilted.
static sc_shape tyre_at(const chassis *car, const sc_wheel *wheel, float lift) {
    const sc_quat z_to_x = {0, 0.70710678f, 0, 0.70710678f};
    float rim = sc_clamp(wheel->width / 2, 0.1f * wheel->radius, 0.9f * wheel->radius);
    sc_pose pose = {sc_along(sc_to_world(car->pose, wheel->hub), car->up, lift),
                    sc_quat_times(steered_rotation(car, wheel), z_to_x)};
    sc_shape tyre = sc_cylinder_shape(pose, wheel->radius - rim, 0);
    tyre.radius = rim;
    return tyre;
}

static sc_vec3 velocity_at(const chassis *car, uint32_t slot, sc_vec3 point) {
    const sc_twist *velocity = &car->bodies->solver.bodies.items[slot].velocity;
    if (slot >= car->bodies->awake.count) return velocity->linear;
    return sc_plus(velocity->linear,
                   sc_cross(velocity->angular, sc_minus(point, car->bodies->awake.items[slot].center)));
}

// The solver's slot for what a wheel touches. A sleeping body holds still until the next tick.
static uint32_t slot_for(const chassis *car, const sc_proxy *proxy, const sc_query_hit *hit) {
    sc_bodies *bodies = car->bodies;
    if (proxy->role == SC_ROLE_BODY) {
        uint32_t slot = slot_of(bodies, proxy->owner);
        if (slot != SC_ABSENT) return slot;
        sc_wake_island(bodies, sc_body_record_at(bodies, proxy->owner.index));
        car->awake->record->memory.still_ticks = 0;
    }
    if (!sc_is_moving(proxy) && !proxy->conveys) return bodies->solver.dynamic_count;
    sc_vec3 velocity = sc_along(sc_conveyor_velocity(bodies->scene, proxy, hit->normal),
                                sc_carried_by(proxy, hit->point), 1 / SC_TICK);
    car->awake->on_mover = true;
    SC_PUSH(bodies->solver.bodies, (sc_solver_body){.velocity.linear = velocity});
    return bodies->solver.bodies.count - 1;
}

// Beside a wall that leans away, the cast meets the wall first. A ray then finds the ground under the hub.
static bool cast_tyre(chassis *car, wheel_contact *one) {
    const sc_world *world = car->bodies->world;
    const sc_wheel *wheel = one->wheel;
    float top = sc_wheel_travel(wheel) + CAST_HEADROOM * wheel->radius;
    sc_shape tyre = tyre_at(car, wheel, top);
    sc_vec3 down = sc_negated(car->up);
    float falling = sc_max(sc_dot(velocity_at(car, car->slot, tyre.pose.position), down), 0);
    float length = top + sc_wheel_sag(wheel) + falling * SC_TICK + car->bodies->mover_travel;

    sc_query_filter filter = filter_for(car);
    if (!sc_sweep(world, &tyre, down, length, &filter, &one->hit)) return false;
    one->lift = top - one->hit.distance;
    if (sc_dot(one->hit.normal, car->up) >= STEEPEST_GROUND) return true;
    if (!sc_raycast(world, (sc_ray){tyre.pose.position, down, length + wheel->radius}, &filter, &one->hit))
        return false;
    one->lift = top - one->hit.distance + wheel->radius;
    return sc_dot(one->hit.normal, car->up) >= STEEPEST_GROUND;
}

static void find_ground(chassis *car, wheel_contact *one) {
    if (!cast_tyre(car, one)) return;
    one->ground = sc_proxy_of(car->bodies->scene, one->hit.entity.index);
    one->ground_slot = slot_for(car, one->ground, &one->hit);
    one->friction = sc_sqrt(one->wheel->grip * one->ground->friction);
    if (one->ground_slot >= car->bodies->awake.count) return;

    // See mass_ratio.c.
    sc_awake_body *bearer = &car->bodies->awake.items[one->ground_slot];
    bearer->scaled_mass = sc_max(bearer->scaled_mass, car->awake->mass / SC_HIGH_MASS_RATIO);
    bearer->has_high_ratio |= bearer->scaled_mass > bearer->mass;
}

// ---- Steering

// Full steering is the tightest turn that both the lock and the grip allow. The wheels then take their
// Ackermann angles, so that all roll round one centre.
static void steer(chassis *car) {
    sc_vehicle *vehicle = car->vehicle;
    float wheelbase = find_wheelbase(car), share = 0, friction = 0, ground_speed = 0;
    SC_ITEMS(one, car->wheels->contacts) {
        if (!one->ground) continue;
        share += one->share;
        friction += one->share * one->friction;
        ground_speed += one->share * sc_dot(velocity_at(car, one->ground_slot, one->hit.point), car->front);
    }
    vehicle->forward_speed = sc_dot(velocity_at(car, car->slot, car->awake->center), car->front);
    if (share > 0) {
        vehicle->forward_speed -= ground_speed / share;
        float by_lock = wheelbase > 0 ? sc_tan(sc_radians(vehicle->turn)) / wheelbase : 0;
        float by_grip = CORNERING_SHARE * friction / share * car->gravity /
                        sc_square(sc_max(sc_abs(vehicle->forward_speed), CRAWL));
        vehicle->most_curvature = sc_min(by_lock, by_grip);
    }
    vehicle->steered = sc_approach(vehicle->steered, vehicle->steering, STEERING_RATE * SC_TICK);
    car->curvature = vehicle->steered * vehicle->most_curvature;
    SC_ITEMS(one, car->wheels->contacts) {
        float angle = sc_atan2(car->curvature * (one->ahead - car->pivot), 1 - car->curvature * one->right);
        one->wheel->angle = one->steers ? -sc_degrees(angle) : 0;
    }
}

// ---- Constraints

static sc_wheel_row row_at(const chassis *car, sc_vec3 anchor, uint32_t other_slot, sc_vec3 point,
                           sc_vec3 direction, float last_force) {
    const sc_bodies *bodies = car->bodies;
    sc_vec3 other_center = other_slot < bodies->awake.count ? bodies->awake.items[other_slot].center : point;
    return (sc_wheel_row){car->slot,
                          other_slot,
                          direction,
                          sc_cross(sc_minus(anchor, car->awake->center), direction),
                          sc_cross(sc_minus(point, other_center), direction),
                          .impulse = last_force * SC_SUBSTEP};
}

// The ground's forces act on the vehicle at its roll centre, so near the height of its centre of mass that
// the tyres slide before they can tip it.
static sc_vec3 anchor_of(const chassis *car, const wheel_contact *one, sc_vec3 point) {
    float height = sc_dot(sc_minus(car->awake->center, point), car->up);
    float lever = ROLL_LEVER * car->half_track / sc_max(one->friction, 1);
    return sc_along(point, car->up, sc_max(height - lever, 0));
}

// The engine and the brakes make up for a slope, so their settings hold on any hill that the tyres grip.
static void set_drive(const chassis *car, const wheel_contact *one, sc_wheel_constraint *out) {
    const sc_vehicle *vehicle = car->vehicle;
    float throttle = vehicle->brake > 0 ? 0 : vehicle->throttle, speed = vehicle->forward_speed;
    float mass = one->share * car->awake->mass, climb = car->gravity * car->front.z;
    bool is_opposed = throttle * speed < 0;
    float pedal = is_opposed ? 1 : sc_lerp(IDLE_BRAKING, 1, vehicle->brake);
    float braking = mass * (pedal * vehicle->braking + sc_max(speed > 0 ? -climb : climb, 0));
    if (vehicle->braking == 0) braking = 0; // it rolls freely, as a trailer does
    float driving = vehicle->acceleration + sc_max(throttle > 0 ? climb : -climb, 0);
    driving *= one->wheel->driven && throttle != 0 ? mass / car->driven_share : 0;

    out->most_push = speed < 0 ? braking : throttle > 0 ? driving : 0;
    out->most_pull = speed > 0 ? braking : throttle < 0 ? driving : 0;
    if (sc_abs(speed) < CRAWL) {
        float holding = throttle == 0 && vehicle->braking > 0 ? SC_HUGE : 0;
        out->most_push = sc_max(out->most_push, throttle > 0 ? driving : holding);
        out->most_pull = sc_max(out->most_pull, throttle < 0 ? driving : holding);
    }

    // Like a differential, it lets the wheels that are farther from the turn's centre roll faster.
    float across = one->steers ? car->curvature * (one->ahead - car->pivot) : 0;
    float ratio = sc_vec2_length(sc_v2(1 - car->curvature * one->right, across));
    out->target_speed = vehicle->speed * throttle * (throttle < 0 ? REVERSE_SHARE : 1) * ratio;
}

// A two-wheeler's rider keeps it up, and leans it into turns.
static void set_balance(const chassis *car, sc_wheel_constraint *out) {
    float lean = sc_asin(-sc_cross(car->front, car->up).z);
    float wanted =
        LEAN_SHARE * sc_atan2(car->curvature * sc_square(car->vehicle->forward_speed), car->gravity);
    out->balance = (sc_wheel_row){car->slot, car->bodies->solver.dynamic_count, .arm = car->front};
    out->lean_rate = LEAN_RATE * (wanted - lean);
}

static void set_ground_rows(const chassis *car, const wheel_contact *one, sc_wheel_constraint *out) {
    const float least_gravity = 1; // m/s², for the springs of a weightless vehicle
    const sc_wheel *wheel = one->wheel;
    sc_vec3 normal = one->hit.normal, axle = sc_rotate(steered_rotation(car, wheel), sc_v3(1, 0, 0));
    sc_vec3 heading = sc_normalized(sc_cross(axle, normal)), side = sc_cross(normal, heading);
    sc_vec3 hub = sc_along(sc_to_world(car->pose, wheel->hub), car->up, one->lift);
    sc_vec3 point = sc_along(hub, sc_cross(heading, axle), -wheel->radius),
            anchor = anchor_of(car, one, point);

    out->spring = row_at(car, anchor, one->ground_slot, point, normal, wheel->load - wheel->stop_force);
    out->stop = row_at(car, anchor, one->ground_slot, point, normal, wheel->stop_force);
    out->side = row_at(car, anchor, one->ground_slot, point, side, wheel->side_force);
    out->drive = row_at(car, anchor, one->ground_slot, point, heading, wheel->drive_force);

    // A mover is already where the tick will leave it.
    out->upright = sc_dot(normal, car->up);
    out->gap = sc_dot(sc_carried_by(one->ground, point), normal) - one->lift * out->upright;
    out->travel = sc_wheel_travel(wheel) * out->upright;

    float mass = one->share * car->awake->mass, weight = mass * sc_max(car->gravity, least_gravity);
    out->rest_load = mass * car->gravity;
    out->stiffness = weight / sc_wheel_sag(wheel);
    out->damping = 2 * wheel->damping * sc_sqrt(out->stiffness * mass);
    out->friction = one->friction;
    out->side_softness =
        sc_max(sc_abs(car->vehicle->forward_speed) - CRAWL, 0) / (CORNERING_STIFFNESS * weight * SC_SUBSTEP);
    set_drive(car, one, out);
    if (car->half_track < wheel->width / 2) set_balance(car, out);
}

// Keeps the tyre out of what it cannot roll onto.
static void set_wall_row(chassis *car, const wheel_contact *one, sc_wheel_constraint *out) {
    const sc_wheel *wheel = one->wheel;
    float slop = WALL_SLOP * wheel->radius;
    sc_shape tyre = tyre_at(car, wheel, (one->ground ? one->lift : wheel->lift) + slop);
    sc_query_filter filter = filter_for(car);
    sc_query_hit hits[4], *deepest = NULL;
    uint32_t count = sc_overlap(car->bodies->world, &tyre, &filter, hits, SC_COUNT(hits));
    for (sc_query_hit *hit = hits; hit < hits + SC_MIN(count, SC_COUNT(hits)); hit++) {
        bool is_wall = sc_abs(sc_dot(hit->normal, car->up)) < STEEPEST_GROUND;
        if (is_wall && (!deepest || hit->distance < deepest->distance)) deepest = hit;
    }
    if (!deepest) return;
    uint32_t slot = slot_for(car, sc_proxy_of(car->bodies->scene, deepest->entity.index), deepest);
    out->wall = row_at(car, deepest->point, slot, deepest->point, deepest->normal, wheel->wall_force);
    out->wall_gap = deepest->distance + slop;
}

static void add_constraint(chassis *car, const wheel_contact *one) {
    sc_bodies *bodies = car->bodies;
    sc_wheel_constraint constraint = {.entity = one->entity};
    if (one->ground) set_ground_rows(car, one, &constraint);
    set_wall_row(car, one, &constraint);
    SC_PUSH(car->wheels->constraints, constraint);

    one->wheel->ground = one->ground ? one->ground->entity : SC_NO_ENTITY;
    one->wheel->ground_stamp = one->ground ? sc_proxy_stamp(bodies->scene, one->ground->entity.index) : 0;
    if (one->ground) SC_PUSH(bodies->wheel_links, (sc_island_link){car->slot, one->ground_slot});
}

static void add_vehicle(sc_bodies *bodies, sc_wheel_solver *wheels, sc_entity entity, uint32_t slot) {
    sc_awake_body *awake = &bodies->awake.items[slot];
    sc_pose pose = awake->record->memory.pose;
    chassis car = {
        bodies,
        wheels,
        entity,
        sc_get(bodies->world, entity, sc_vehicle),
        awake,
        slot,
        pose,
        .up = sc_rotate(pose.rotation, SC_UP),
        .front = sc_rotate(pose.rotation, sc_v3(0, -1, 0)),
        .filter = awake->proxy_count ? bodies->proxies.items[awake->first_proxy].filter
                                     : (sc_layer_filter){1, SC_ALL_LAYERS},
        .gravity = sc_abs(bodies->gravity * sc_read(bodies->world, entity, sc_body)->gravity),
    };
    list_wheels(&car);
    if (wheels->contacts.count == 0) return;
    share_weight(&car);
    SC_ITEMS(one, wheels->contacts) find_ground(&car, one);
    steer(&car);
    SC_ITEMS(one, wheels->contacts) add_constraint(&car, one);
    if (car.vehicle->throttle != 0 && car.vehicle->brake == 0) awake->record->memory.still_ticks = 0;
}

void sc_find_wheel_contacts(sc_bodies *bodies) {
    sc_wheel_solver *wheels = sc_store_of(bodies->world, &sc_wheels_store);
    wheels->constraints.count = bodies->wheel_links.count = 0;
    SC_EACH(bodies->world, entity, &sc_vehicle_type) {
        uint32_t slot = slot_of(bodies, entity);
        if (slot != SC_ABSENT) add_vehicle(bodies, wheels, entity, slot);
    }
    bodies->solver.solve_extra = wheels->constraints.count ? sc_solve_wheels : NULL;
    bodies->solver.extra = wheels;
}

// ---- After solving

static void store_wheel(const sc_solver *solver, const sc_wheel_constraint *solved, sc_wheel *wheel) {
    const float drop_rate = 10;  // sags a second, at which a wheel in the air extends
    const float air_drag = 0.5f; // per second, of its rolling
    float sag = sc_wheel_sag(wheel);
    wheel->load = (solved->spring.impulse + solved->stop.impulse) / SC_SUBSTEP;
    wheel->stop_force = solved->stop.impulse / SC_SUBSTEP;
    wheel->side_force = solved->side.impulse / SC_SUBSTEP;
    wheel->drive_force = solved->drive.impulse / SC_SUBSTEP;
    wheel->wall_force = solved->wall.impulse / SC_SUBSTEP;

    bool has_ground = solved->upright > 0;
    float lift = has_ground ? -(solved->gap + sc_wheel_row_shift(solver, &solved->spring)) / solved->upright
                            : wheel->lift - drop_rate * sag * SC_TICK;
    wheel->lift = sc_clamp(lift, -sag, sc_wheel_travel(wheel) + CAST_HEADROOM * wheel->radius);
    if (lift <= -sag) wheel->ground = SC_NO_ENTITY;

    bool rolls = wheel->ground.generation;
    wheel->slip = rolls ? sc_abs(sc_wheel_row_speed(solver, &solved->side)) : 0;
    wheel->rolling_speed =
        rolls ? sc_wheel_row_speed(solver, &solved->drive) : wheel->rolling_speed * (1 - air_drag * SC_TICK);
    wheel->roll = sc_wrap(wheel->roll + sc_degrees(wheel->rolling_speed * SC_TICK / wheel->radius), 360);
}

void sc_store_wheel_forces(sc_bodies *bodies) {
    const sc_wheel_solver *wheels = bodies->solver.extra;
    SC_ITEMS(solved, wheels->constraints)
        store_wheel(&bodies->solver, solved, sc_get(bodies->world, solved->entity, sc_wheel));
}

// ---- The store

static void *create(sc_world *world) {
    (void)world;
    return SC_NEW(sc_wheel_solver, 1);
}

static void destroy(void *data) {
    sc_wheel_solver *wheels = data;
    SC_RELEASE(wheels->constraints);
    SC_RELEASE(wheels->contacts);
    free(wheels);
}

const sc_store sc_wheels_store = {.name = "wheels", .create = create, .destroy = destroy};
