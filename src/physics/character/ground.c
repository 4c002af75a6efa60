// Ground detection for characters: slopes, steps, ledges and gullies, and snapping down to the ground.
#include "physics/character/controller.h"

#define LONGEST_SLIP 0.02f // of a stride, in its direction

enum { MOST_PROBES = 6, MOST_SLIPS = 5 };

sc_step_limit sc_step_limit_of(const sc_surroundings *near, sc_vec3 feet,
                               const sc_ground_contact *ground_contact) {
    sc_vec3 touch = sc_along(feet, ground_contact->normal, -near->radius);
    return (sc_step_limit){
        .point = {touch.x, touch.y, ground_contact->tread + near->step},
        .gradient = sc_vec2_scaled(sc_xy(ground_contact->normal),
                                   ground_contact->stance == SC_ON_FACE ? -1 / ground_contact->normal.z : 0),
    };
}

// The capsule rises no more than it must, so that a step under a low lintel can be climbed.
void sc_hop_over(sc_surroundings *near, sc_vec3 feet, sc_vec2 offset, const sc_capsule_obstacle *obstacle,
                 sc_step_limit limit, sc_slide *slide) {
    const float upright = 0.1f; // with a normal that points up less, the obstacle does not tell its height
    float lift = sc_max(limit.point.z, obstacle->point.z) - feet.z;
    if (obstacle->normal.z > upright) {
        float along_plane = -sc_vec2_dot(sc_xy(obstacle->normal), offset) / obstacle->normal.z;
        lift = sc_min(along_plane, sc_max(obstacle->point.z - feet.z, sc_vec2_length(offset)));
    }
    sc_capsule_obstacle ceiling;
    sc_slide_vertically(near, &feet, sc_max(lift, 0) + SC_EDGE_SLOP, &ceiling);
    sc_slide_sideways(near, feet, offset, SC_UP, limit, slide);
}

// ---- Steps

// At a steep contact, probes ahead and up for a step's tread within the limit.
static bool find_tread_above(sc_surroundings *near, sc_vec3 feet, sc_capsule_obstacle contact,
                             sc_step_limit limit, float *tread) {
    float standing_offset = 0.9f * sc_sqrt(1 - sc_square(near->level)); // from an edge, in radii
    for (int probe = 0; probe < MOST_PROBES && sc_is_below(limit, contact.point); probe++) {
        float offset = sc_vec2_length(sc_xy(contact.normal));
        float length = near->radius * sc_max(offset - standing_offset, 1.0f / MOST_PROBES);
        sc_vec2 inward = sc_vec2_scaled(sc_xy(contact.normal), -1 / offset);
        sc_slide slide;
        sc_hop_over(near, feet, sc_vec2_scaled(inward, length), &contact, limit, &slide);
        if (sc_vec2_dot(sc_xy(sc_minus(slide.feet, feet)), inward) < length / 16) return false;

        float rise = feet.z - slide.feet.z - near->step;
        feet = slide.feet;
        if (!sc_slide_vertically(near, &feet, rise, &contact)) return false;
        if (sc_can_stand_on(near, contact.normal)) {
            *tread = contact.point.z;
            return sc_is_below(limit, contact.point);
        }
    }
    return false;
}

// At a steep contact, probes away and down for ground no lower than `lowest`.
static bool find_tread_below(sc_surroundings *near, sc_vec3 feet, sc_capsule_obstacle contact, float lowest) {
    for (int probe = 0; probe < MOST_PROBES && feet.z > lowest - near->radius; probe++) {
        float offset = sc_vec2_length(sc_xy(contact.normal));
        float length = near->radius * sc_max(1 - offset, 1.0f / MOST_PROBES) + SC_EDGE_SLOP;
        sc_slide slide;
        sc_slide_sideways(near, feet, sc_vec2_scaled(sc_xy(contact.normal), length / offset), SC_UP,
                          SC_NO_STEP_LIMIT, &slide);
        feet = slide.feet;
        if (!sc_slide_vertically(near, &feet, lowest - near->radius - feet.z, &contact)) return false;
        if (sc_can_stand_on(near, contact.normal)) return contact.point.z >= lowest;
    }
    return false;
}

static bool passes_alongside(sc_vec2 way, sc_vec3 normal) {
    const float glancing = 0.25f; // a sine: about 15°
    return -sc_vec2_dot(way, sc_xy(normal)) < glancing * sc_vec2_length(way) * sc_vec2_length(sc_xy(normal));
}

// A step needs a tread above the contact and ground below it. A character that climbs has come from that
// ground; otherwise the ground is probed for. Without this test, the edge of a cliff would drag the character
// down round it, and the side of a stair would carry it up.
static bool has_treads(sc_surroundings *near, sc_vec3 feet, const sc_capsule_obstacle *contact,
                       const sc_ground_snap *snap, float *tread) {
    if (!find_tread_above(near, feet, *contact, snap->limit, tread)) return false;
    float falling_away = near->radius / 4; // ground that slopes is lower by the time that it is reached
    bool climbs =
        feet.z > snap->former_height - SC_EDGE_SLOP / 4 && !passes_alongside(snap->way, contact->normal);
    return climbs || find_tread_below(near, feet, *contact, *tread - near->step - falling_away);
}

// Whether a steep contact is a step. One that was a step in the last move still is: judged afresh from each
// new place, a doubtful step would have the character step up and slip off by turns.
static bool is_step(sc_surroundings *near, sc_vec3 feet, const sc_capsule_obstacle *contact,
                    const sc_ground_snap *snap, float *tread) {
    if (contact->proxy->role == SC_ROLE_CHARACTER) return false;
    float below_former = snap->former.stance == SC_ON_STEP ? snap->former.tread - contact->point.z : -1;
    if (sc_abs(below_former) > SC_EDGE_SLOP && has_treads(near, feet, contact, snap, tread)) return true;
    *tread = snap->former.tread;
    return below_former >= -SC_EDGE_SLOP && below_former <= near->step;
}

// ---- Snapping to the ground

// The ground contact on a walkable normal. To a wide capsule, an edge too high for a step can look like a
// gentle slope, so the capsule gains no height on such an edge.
static sc_ground_contact ground_contact_on(const sc_capsule_obstacle *contact, sc_vec3 *feet,
                                           float start_height, const sc_ground_snap *snap) {
    if (sc_is_face(contact))
        return (sc_ground_contact){contact->proxy, contact->normal, contact->point.z, SC_ON_FACE};
    if (!snap->former.proxy || sc_is_below(snap->limit, contact->point))
        return (sc_ground_contact){contact->proxy, contact->normal, contact->point.z, SC_ON_EDGE};

    feet->z = sc_min(feet->z, start_height);
    return (sc_ground_contact){contact->proxy, SC_UP, sc_min(snap->former.tread, feet->z), SC_ON_EDGE};
}

// Where the capsule first came down on something.
typedef struct perch {
    sc_vec3 feet;
    sc_ground_contact ground_contact;
} perch;

static sc_ground_contact slip_down(sc_surroundings *near, sc_vec3 *feet, const sc_ground_snap *snap,
                                   perch *first) {
    sc_vec3 start = *feet;
    float lowest = start.z - snap->depth, tread;
    for (int slip = 0; slip < MOST_SLIPS; slip++) {
        sc_capsule_obstacle contact;
        if (!sc_slide_vertically(near, feet, sc_min(lowest - feet->z, 0), &contact)) break;
        if (sc_can_stand_on(near, contact.normal)) return ground_contact_on(&contact, feet, start.z, snap);
        if (is_step(near, *feet, &contact, snap, &tread))
            return (sc_ground_contact){contact.proxy, SC_UP, tread, SC_ON_STEP};
        if (feet->z <= lowest) break;
        if (slip == 0) *first = (perch){*feet, {contact.proxy, SC_UP, contact.point.z, SC_ON_STEP}};

        // A character wedged between steep faces counts as grounded, or it could never jump out.
        bool is_stuck = slip == MOST_SLIPS - 1 && start.z - feet->z < SC_EDGE_SLOP / 4;
        if (is_stuck || !sc_slip_past(near, feet, lowest - feet->z))
            return (sc_ground_contact){contact.proxy, SC_UP, contact.point.z, SC_ON_EDGE};
        if (sc_length(sc_flat(sc_minus(*feet, start))) > snap->give) break;
    }
    return (sc_ground_contact){0};
}

// If slipping off an edge would lengthen the stride, the character stays on the edge until its next move.
sc_ground_contact sc_snap_to_ground(sc_surroundings *near, sc_vec3 *feet, sc_ground_snap snap) {
    perch first = {.feet = *feet};
    sc_ground_contact ground_contact = slip_down(near, feet, &snap, &first);
    float gained = sc_vec2_dot(sc_xy(sc_minus(*feet, first.feet)), snap.way);
    if (!ground_contact.proxy || gained <= LONGEST_SLIP * sc_vec2_dot(snap.way, snap.way))
        return ground_contact;
    *feet = first.feet;
    return first.ground_contact;
}
