#include "physics/character/footing.h"

#define LONGEST_SLIP 0.02f // of a stride, in its direction

enum { MOST_PACES = 6, MOST_SLIPS = 5 };

sc_step_limit sc_step_limit_of(const sc_surroundings *near, sc_vec3 feet, const sc_footing *footing) {
    sc_vec3 touch = sc_along(feet, footing->normal, -near->radius);
    return (sc_step_limit){
        .point = {touch.x, touch.y, footing->tread + near->step},
        .gradient = sc_vec2_scaled(sc_xy(footing->normal),
                                   footing->stance == SC_ON_FACE ? -1 / footing->normal.z : 0),
    };
}

// It lifts no more than it must, so that a step under a low lintel can be climbed.
void sc_hop_over(sc_surroundings *near, sc_vec3 feet, sc_vec2 offset, const sc_obstacle *obstacle,
                 sc_step_limit limit, sc_slide *slide) {
    const float upright = 0.1f; // with a normal that points up less, the obstacle does not tell its height
    float lift = sc_max(limit.point.z, obstacle->point.z) - feet.z;
    if (obstacle->normal.z > upright) {
        float along_plane = -sc_vec2_dot(sc_xy(obstacle->normal), offset) / obstacle->normal.z;
        lift = sc_min(along_plane, sc_max(obstacle->point.z - feet.z, sc_vec2_length(offset)));
    }
    sc_obstacle ceiling;
    sc_slide_upright(near, &feet, sc_max(lift, 0) + SC_SEAM, &ceiling);
    sc_slide_sideways(near, feet, offset, SC_UP, limit, slide);
}

// ---- Steps

// Walks on up from a steep contact, to find ground within the limit.
static bool find_tread_above(sc_surroundings *near, sc_vec3 feet, sc_obstacle contact, sc_step_limit limit,
                             float *tread) {
    float standing_offset = 0.9f * sc_sqrt(1 - sc_square(near->level)); // from an edge, in radii
    for (int pace = 0; pace < MOST_PACES && sc_is_below(limit, contact.point); pace++) {
        float offset = sc_vec2_length(sc_xy(contact.normal));
        float length = near->radius * sc_max(offset - standing_offset, 1.0f / MOST_PACES);
        sc_vec2 inward = sc_vec2_scaled(sc_xy(contact.normal), -1 / offset);
        sc_slide slide;
        sc_hop_over(near, feet, sc_vec2_scaled(inward, length), &contact, limit, &slide);
        if (sc_vec2_dot(sc_xy(sc_minus(slide.feet, feet)), inward) < length / 16) return false;

        float rise = feet.z - slide.feet.z - near->step;
        feet = slide.feet;
        if (!sc_slide_upright(near, &feet, rise, &contact)) return false;
        if (sc_can_stand_on(near, contact.normal)) {
            *tread = contact.point.z;
            return sc_is_below(limit, contact.point);
        }
    }
    return false;
}

// Walks on down from a steep contact, to find ground no lower than `lowest`.
static bool find_tread_below(sc_surroundings *near, sc_vec3 feet, sc_obstacle contact, float lowest) {
    for (int pace = 0; pace < MOST_PACES && feet.z > lowest - near->radius; pace++) {
        float offset = sc_vec2_length(sc_xy(contact.normal));
        float length = near->radius * sc_max(1 - offset, 1.0f / MOST_PACES) + SC_SEAM;
        sc_slide slide;
        sc_slide_sideways(near, feet, sc_vec2_scaled(sc_xy(contact.normal), length / offset), SC_UP,
                          SC_NO_STEP_LIMIT, &slide);
        feet = slide.feet;
        if (!sc_slide_upright(near, &feet, lowest - near->radius - feet.z, &contact)) return false;
        if (sc_can_stand_on(near, contact.normal)) return contact.point.z >= lowest;
    }
    return false;
}

static bool passes_alongside(sc_vec2 way, sc_vec3 normal) {
    const float glancing = 0.25f; // a sine: about 15°
    return -sc_vec2_dot(way, sc_xy(normal)) < glancing * sc_vec2_length(way) * sc_vec2_length(sc_xy(normal));
}

// Going up and over, the character has come from the ground below the step. Otherwise there must be some,
// or the edge of a cliff would drag the character down round it, and the side of a stair would carry it up.
static bool has_treads(sc_surroundings *near, sc_vec3 feet, const sc_obstacle *contact,
                       const sc_descent *descent, float *tread) {
    if (!find_tread_above(near, feet, *contact, descent->limit, tread)) return false;
    float falling_away = near->radius / 4; // ground that slopes is lower by the time that it is reached
    bool climbs =
        feet.z > descent->former_height - SC_SEAM / 4 && !passes_alongside(descent->way, contact->normal);
    return climbs || find_tread_below(near, feet, *contact, *tread - near->step - falling_away);
}

// What was a step a moment ago still is. Judged afresh from each new place, a doubtful one would have the
// character step up and slip off by turns.
static bool is_step(sc_surroundings *near, sc_vec3 feet, const sc_obstacle *contact,
                    const sc_descent *descent, float *tread) {
    if (contact->solid->role == SC_ROLE_CHARACTER) return false;
    float below_former = descent->former.stance == SC_ON_STEP ? descent->former.tread - contact->point.z : -1;
    if (sc_abs(below_former) > SC_SEAM && has_treads(near, feet, contact, descent, tread)) return true;
    *tread = descent->former.tread;
    return below_former >= -SC_SEAM && below_former <= near->step;
}

// ---- Coming down

// To a wide capsule, an edge too high for a step can look like a gentle slope. Leaning on one is no gain.
static sc_footing footing_on(const sc_obstacle *contact, sc_vec3 *feet, float start_height,
                             const sc_descent *descent) {
    if (sc_is_face(contact))
        return (sc_footing){contact->solid, contact->normal, contact->point.z, SC_ON_FACE};
    if (!descent->former.solid || sc_is_below(descent->limit, contact->point))
        return (sc_footing){contact->solid, contact->normal, contact->point.z, SC_ON_EDGE};

    feet->z = sc_min(feet->z, start_height);
    return (sc_footing){contact->solid, SC_UP, sc_min(descent->former.tread, feet->z), SC_ON_EDGE};
}

// Where the capsule first came down on something.
typedef struct perch {
    sc_vec3 feet;
    sc_footing footing;
} perch;

static sc_footing slip_down(sc_surroundings *near, sc_vec3 *feet, const sc_descent *descent, perch *first) {
    sc_vec3 start = *feet;
    float lowest = start.z - descent->depth, tread;
    for (int slip = 0; slip < MOST_SLIPS; slip++) {
        sc_obstacle contact;
        if (!sc_slide_upright(near, feet, sc_min(lowest - feet->z, 0), &contact)) break;
        if (sc_can_stand_on(near, contact.normal)) return footing_on(&contact, feet, start.z, descent);
        if (is_step(near, *feet, &contact, descent, &tread))
            return (sc_footing){contact.solid, SC_UP, tread, SC_ON_STEP};
        if (feet->z <= lowest) break;
        if (slip == 0) *first = (perch){*feet, {contact.solid, SC_UP, contact.point.z, SC_ON_STEP}};

        // Wedged between steep faces, it stands: or it could never jump out.
        bool is_stuck = slip == MOST_SLIPS - 1 && start.z - feet->z < SC_SEAM / 4;
        if (is_stuck || !sc_slip_past(near, feet, lowest - feet->z))
            return (sc_footing){contact.solid, SC_UP, contact.point.z, SC_ON_EDGE};
        if (sc_length(sc_flat(sc_minus(*feet, start))) > descent->give) break;
    }
    return (sc_footing){0};
}

// Where slipping on to the ground would lengthen its stride, it stays on the edge, which the next one leaves.
sc_footing sc_descend(sc_surroundings *near, sc_vec3 *feet, sc_descent descent) {
    perch first = {.feet = *feet};
    sc_footing footing = slip_down(near, feet, &descent, &first);
    float gained = sc_vec2_dot(sc_xy(sc_minus(*feet, first.feet)), descent.way);
    if (!footing.solid || gained <= LONGEST_SLIP * sc_vec2_dot(descent.way, descent.way)) return footing;
    *feet = first.feet;
    return first.footing;
}
