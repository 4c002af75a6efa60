// One tick of a character's motion: walking, with step-up and ground snapping, or moving through the air.
#include "physics/character/controller.h"

enum { MOST_SUBSTEPS = 256, MOST_HOPS = 3, MOST_CEILING_SLIPS = 4 };

static float distance_from(sc_vec2 goal, sc_vec3 feet) {
    return sc_vec2_length(sc_vec2_minus(goal, sc_xy(feet)));
}

static void note_contacts(sc_character_move *move, const sc_slide *slide) {
    for (const sc_capsule_obstacle *wall = slide->walls; wall < slide->walls + slide->wall_count; wall++) {
        uint32_t i = 0;
        while (i < move->wall_count && move->walls[i].proxy->owner.index != wall->proxy->owner.index) i++;
        if (i == SC_MOST_WALLS) continue;
        move->walls[i] = *wall;
        move->wall_count = SC_MAX(move->wall_count, i + 1);
    }
}

static void note_loss(sc_character_move *move, const sc_slide *slide, sc_vec2 goal) {
    if (!slide->wall_count) return;
    if (!move->wall.proxy) move->bend = slide->feet;
    move->wall = slide->walls[0];
    move->lost = sc_vec2_plus(move->lost, sc_vec2_minus(goal, sc_xy(slide->feet)));
}

// ---- Walking

// The highest of the walls that may be a step, or NULL.
static const sc_capsule_obstacle *step_among(const sc_slide *slide, sc_step_limit limit) {
    const sc_capsule_obstacle *highest = NULL;
    for (const sc_capsule_obstacle *wall = slide->walls; wall < slide->walls + slide->wall_count; wall++) {
        bool may_be = wall->proxy->role != SC_ROLE_CHARACTER && wall->normal.z > -0.1f &&
                      sc_is_below(limit, wall->point);
        if (may_be && (!highest || wall->point.z > highest->point.z)) highest = wall;
    }
    return highest;
}

// Tries to step over what stopped a slide, and does so if that ends on the ground and clearly farther on.
static bool step_up(sc_surroundings *near, sc_character_move *move, sc_vec2 offset, const sc_slide *stopped,
                    sc_ground_snap snap) {
    const sc_capsule_obstacle *step = step_among(stopped, snap.limit);
    if (!step) return false;
    sc_vec2 goal = sc_vec2_plus(sc_xy(move->feet), offset);
    float to_beat = 0.9f * distance_from(goal, stopped->feet);

    sc_slide hop = *stopped;
    for (int i = 0; i < MOST_HOPS && step; i++, step = step_among(&hop, snap.limit)) {
        sc_capsule_obstacle edge = *step;
        sc_hop_over(near, hop.feet, sc_vec2_minus(goal, sc_xy(hop.feet)), &edge, snap.limit, &hop);
    }
    if (distance_from(goal, hop.feet) >= to_beat) return false;

    sc_vec3 feet = hop.feet;
    snap.depth += feet.z - stopped->feet.z;
    sc_ground_contact ground_contact = sc_snap_to_ground(near, &feet, snap);
    if (!ground_contact.proxy || distance_from(goal, feet) >= to_beat) return false;

    note_loss(move, &hop, goal);
    move->feet = feet;
    move->ground_contact = ground_contact;
    return true;
}

static void walk(sc_surroundings *near, sc_character_move *move, sc_vec2 offset) {
    float length = sc_vec2_length(offset);
    float steepest_fall = length * sc_steepest_gradient(near);
    sc_ground_snap snap = {
        .depth = sc_max(near->step, steepest_fall) + 2 * SC_EDGE_SLOP,
        .give = length / 2 + SC_EDGE_SLOP,
        .way = offset,
        .limit = sc_step_limit_of(near, move->feet, &move->ground_contact),
        .former_height = move->feet.z,
        .former = move->ground_contact,
    };
    sc_slide slide;
    sc_slide_sideways(near, move->feet, offset, move->ground_contact.normal, snap.limit, &slide);
    note_contacts(move, &slide);
    if (step_up(near, move, offset, &slide, snap)) return;
    note_loss(move, &slide, sc_vec2_plus(sc_xy(move->feet), offset));

    // Snap to the ground, down stairs and over crests. If there is no ground, keep the height of the slide.
    snap.depth += sc_max(slide.feet.z - move->feet.z, 0);
    move->feet = slide.feet;
    move->ground_contact = sc_snap_to_ground(near, &move->feet, snap);
    if (!move->ground_contact.proxy) move->feet = slide.feet;
}

// ---- In the air

static void ascend(sc_surroundings *near, sc_character_move *move, float rise) {
    float top = move->feet.z + rise;
    sc_capsule_obstacle met;
    for (int slip = 0; slip < MOST_CEILING_SLIPS && move->feet.z < top; slip++) {
        if (!sc_slide_vertically(near, &move->feet, top - move->feet.z, &met) || move->feet.z >= top) return;
        if (-met.normal.z >= near->level || !sc_slip_past(near, &move->feet, top - move->feet.z)) {
            move->ceiling = met.proxy;
            return;
        }
    }
}

static void fly(sc_surroundings *near, sc_character_move *move, sc_vec3 offset) {
    if (offset.z > 0 && !move->ceiling) ascend(near, move, offset.z);

    sc_slide slide;
    sc_slide_sideways(near, move->feet, sc_xy(offset), SC_UP, SC_NO_STEP_LIMIT, &slide);
    note_contacts(move, &slide);
    note_loss(move, &slide, sc_xy(sc_plus(move->feet, offset)));
    float lifted = slide.feet.z - move->feet.z;
    move->feet = slide.feet;
    if (offset.z > 0) return;

    sc_ground_snap snap = {
        .depth = lifted - offset.z,
        .give = SC_HUGE,
        .limit = {.point = sc_along(move->feet, SC_UP, near->step)},
        .former_height = SC_HUGE,
    };
    move->ground_contact = sc_snap_to_ground(near, &move->feet, snap);
}

// A long move is made in sub-steps, each short enough to notice every stair.
void sc_move_character(sc_surroundings *near, sc_character_move *move, sc_vec3 offset) {
    float radii = sc_max(3 * sc_vec2_length(sc_xy(offset)), sc_abs(offset.z)) / near->radius;
    int32_t parts = sc_ceil(sc_clamp(radii, 1, MOST_SUBSTEPS));
    sc_vec3 part = sc_scaled(offset, 1 / (float)parts);
    for (int32_t i = 0; i < parts; i++) {
        if (move->ground_contact.proxy)
            walk(near, move, sc_xy(part));
        else
            fly(near, move, part);
    }
}
