#include "physics/character/move.h"

enum { MOST_PARTS = 256, MOST_HOPS = 3, MOST_CEILING_SLIPS = 4 };

static float distance_from(sc_vec2 goal, sc_vec3 feet) {
    return sc_vec2_length(sc_vec2_minus(goal, sc_xy(feet)));
}

static void note_contacts(sc_move *move, const sc_slide *slide) {
    for (const sc_obstacle *wall = slide->walls; wall < slide->walls + slide->wall_count; wall++) {
        uint32_t i = 0;
        while (i < move->wall_count && move->walls[i].solid->owner.index != wall->solid->owner.index) i++;
        if (i == SC_MOST_WALLS) continue;
        move->walls[i] = *wall;
        move->wall_count = SC_MAX(move->wall_count, i + 1);
    }
}

static void note_loss(sc_move *move, const sc_slide *slide, sc_vec2 goal) {
    if (!slide->wall_count) return;
    if (!move->wall.solid) move->bend = slide->feet;
    move->wall = slide->walls[0];
    move->lost = sc_vec2_plus(move->lost, sc_vec2_minus(goal, sc_xy(slide->feet)));
}

// ---- Walking

// The highest of the walls that may be a step, or NULL.
static const sc_obstacle *step_among(const sc_slide *slide, sc_step_limit limit) {
    const sc_obstacle *highest = NULL;
    for (const sc_obstacle *wall = slide->walls; wall < slide->walls + slide->wall_count; wall++) {
        bool may_be = wall->solid->role != SC_ROLE_CHARACTER && wall->normal.z > -0.1f &&
                      sc_is_below(limit, wall->point);
        if (may_be && (!highest || wall->point.z > highest->point.z)) highest = wall;
    }
    return highest;
}

// Tries the way over what stopped a slide, and takes it if it ends on the ground and clearly farther on.
static bool step_up(sc_surroundings *near, sc_move *move, sc_vec2 offset, const sc_slide *stopped,
                    sc_descent descent) {
    const sc_obstacle *step = step_among(stopped, descent.limit);
    if (!step) return false;
    sc_vec2 goal = sc_vec2_plus(sc_xy(move->feet), offset);
    float to_beat = 0.9f * distance_from(goal, stopped->feet);

    sc_slide hop = *stopped;
    for (int i = 0; i < MOST_HOPS && step; i++, step = step_among(&hop, descent.limit)) {
        sc_obstacle edge = *step;
        sc_hop_over(near, hop.feet, sc_vec2_minus(goal, sc_xy(hop.feet)), &edge, descent.limit, &hop);
    }
    if (distance_from(goal, hop.feet) >= to_beat) return false;

    sc_vec3 feet = hop.feet;
    descent.depth += feet.z - stopped->feet.z;
    sc_footing footing = sc_descend(near, &feet, descent);
    if (!footing.solid || distance_from(goal, feet) >= to_beat) return false;

    note_loss(move, &hop, goal);
    move->feet = feet;
    move->footing = footing;
    return true;
}

static void walk(sc_surroundings *near, sc_move *move, sc_vec2 offset) {
    float length = sc_vec2_length(offset);
    float steepest_fall = length * sc_steepest_gradient(near);
    sc_descent descent = {
        .depth = sc_max(near->step, steepest_fall) + 2 * SC_SEAM,
        .give = length / 2 + SC_SEAM,
        .way = offset,
        .limit = sc_step_limit_of(near, move->feet, &move->footing),
        .former_height = move->feet.z,
        .former = move->footing,
    };
    sc_slide slide;
    sc_slide_sideways(near, move->feet, offset, move->footing.normal, descent.limit, &slide);
    note_contacts(move, &slide);
    if (step_up(near, move, offset, &slide, descent)) return;
    note_loss(move, &slide, sc_vec2_plus(sc_xy(move->feet), offset));

    // Keep to the ground, down stairs and over crests. If there is none, go on from the height it had.
    descent.depth += sc_max(slide.feet.z - move->feet.z, 0);
    move->feet = slide.feet;
    move->footing = sc_descend(near, &move->feet, descent);
    if (!move->footing.solid) move->feet = slide.feet;
}

// ---- Flying

static void ascend(sc_surroundings *near, sc_move *move, float rise) {
    float top = move->feet.z + rise;
    sc_obstacle met;
    for (int slip = 0; slip < MOST_CEILING_SLIPS && move->feet.z < top; slip++) {
        if (!sc_slide_upright(near, &move->feet, top - move->feet.z, &met) || move->feet.z >= top) return;
        if (-met.normal.z >= near->level || !sc_slip_past(near, &move->feet, top - move->feet.z)) {
            move->ceiling = met.solid;
            return;
        }
    }
}

static void fly(sc_surroundings *near, sc_move *move, sc_vec3 offset) {
    if (offset.z > 0 && !move->ceiling) ascend(near, move, offset.z);

    sc_slide slide;
    sc_slide_sideways(near, move->feet, sc_xy(offset), SC_UP, SC_NO_STEP_LIMIT, &slide);
    note_contacts(move, &slide);
    note_loss(move, &slide, sc_xy(sc_plus(move->feet, offset)));
    float lifted = slide.feet.z - move->feet.z;
    move->feet = slide.feet;
    if (offset.z > 0) return;

    sc_descent descent = {
        .depth = lifted - offset.z,
        .give = SC_HUGE,
        .limit = {.point = sc_along(move->feet, SC_UP, near->step)},
        .former_height = SC_HUGE,
    };
    move->footing = sc_descend(near, &move->feet, descent);
}

// A long move is made in parts, each short enough to notice every stair.
void sc_move_character(sc_surroundings *near, sc_move *move, sc_vec3 offset) {
    float radii = sc_max(3 * sc_vec2_length(sc_xy(offset)), sc_abs(offset.z)) / near->radius;
    int32_t parts = sc_ceil(sc_clamp(radii, 1, MOST_PARTS));
    sc_vec3 part = sc_scaled(offset, 1 / (float)parts);
    for (int32_t i = 0; i < parts; i++) {
        if (move->footing.solid)
            walk(near, move, sc_xy(part));
        else
            fly(near, move, part);
    }
}
