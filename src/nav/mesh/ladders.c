// Ladders as off-mesh links, one each way between the ground or water at a ladder's foot and its landing.
#include "nav/mesh/obstacle_snapshot.h"
#include "physics/ladder.h"
#include "physics/water.h"

#define HANGING 0.5f       // m from the back of a ladder to where a link starts
#define BEFORE 0.3f        // m from its front, for one whose back is deep in a wall
#define ABOVE_TOP 0.6f     // m from which a landing is looked for
#define ONTO_LANDING 0.3f  // m past the landing's first point
#define HIGHEST_RUNG 1.4f  // m above the ground that a character can take hold of
#define LEAST_RISE 0.35f   // m: less is a step
#define JOINT 0.2f         // m between two pieces of one ladder
#define CLIMBING_COST 2.0f // of a metre up or down

enum { MOST_PIECES = 64, MOST_MET = 8 };

// The bottom of a ladder, and of the pieces that it stands on.
static float lowest_rung(const sc_world *world, const sc_ladder_face *face) {
    float lowest = face->bottom;
    for (int piece = 0; piece < MOST_PIECES; piece++) {
        float before = lowest;
        sc_shape under = sc_sphere_shape(sc_ladder_middle(face, lowest - JOINT), JOINT / 2);
        sc_query_hit met[MOST_MET];
        uint32_t count =
            sc_overlap(world, &under, &(sc_query_filter){.roles = SC_ROLE_TRIGGER}, met, MOST_MET);
        for (const sc_query_hit *hit = met; hit < met + SC_MIN(count, MOST_MET); hit++) {
            if (sc_has(world, hit->entity, sc_ladder))
                lowest =
                    sc_min(lowest, sc_proxy_of(sc_physics_scene_of(world), hit->entity.index)->bounds.min.z);
        }
        if (lowest == before) break;
    }
    return lowest;
}

// Finds the two ends of the way up one face, for a climber who is `before` metres in front of its middle.
static bool find_ends(const sc_world *world, const sc_ladder_face *face, float before,
                      sc_off_mesh_link *link) {
    sc_vec3 top =
        sc_along(sc_along(sc_ladder_middle(face, face->top), face->toward, -before), SC_UP, ABOVE_TOP);
    const sc_query_filter filter = {.roles = SC_ROLE_STATIC | SC_ROLE_MOVER};
    sc_query_hit ground;
    if (!sc_find_ladder_landing(world, face, top, SC_HUGE, SC_ALL_LAYERS, &link->to) ||
        !sc_raycast(world, (sc_ray){top, SC_DOWN, SC_HUGE}, &filter, &ground) ||
        ground.point.z > link->to.z - LEAST_RISE)
        return false;
    sc_water_column water =
        sc_find_water(world, ground.point, JOINT, (sc_layer_filter){SC_ALL_LAYERS, SC_ALL_LAYERS});
    bool is_deep = water.entity.generation && water.surface - HIGHEST_RUNG > ground.point.z;
    float foot = is_deep ? water.surface - HIGHEST_RUNG + JOINT : ground.point.z;
    link->from = sc_along(sc_ladder_middle(face, foot), face->toward, -before);
    link->to = sc_along(link->to, face->toward, ONTO_LANDING);
    link->cost = sc_nav_flat_distance(link->from, link->to) + CLIMBING_COST * (link->to.z - foot);
    return foot + HIGHEST_RUNG > lowest_rung(world, face);
}

static void capture_face(sc_obstacle_snapshot *obstacles, const sc_world *world, const sc_ladder_face *face) {
    sc_off_mesh_link link = {.crossing = SC_CROSSING_LADDER};
    if (!find_ends(world, face, HANGING - face->half_depth, &link) &&
        !find_ends(world, face, face->half_depth + BEFORE, &link))
        return;
    SC_PUSH(obstacles->new_links, link);
    SC_SWAP(link.from, link.to);
    SC_PUSH(obstacles->new_links, link);
}

void sc_obstacles_capture_ladders(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    SC_EACH(world, entity, &sc_ladder_type) {
        const sc_proxy *ladder = sc_proxy_of(obstacles->scene, entity.index);
        if (!ladder) continue;
        sc_ladder_face face = sc_ladder_face_for(ladder, sc_v3(0, 1, 0));
        for (int side = 0; side < (face.is_flat ? 2 : 4); side++) {
            capture_face(obstacles, world, &face);
            face = sc_ladder_face_for(ladder, face.is_flat ? sc_negated(face.toward) : face.right);
        }
    }
}
