// Foot placement. A clip is drawn for level ground at the character's position. Each foot is raised or
// lowered by as much as the real ground under it differs from that, and tilted to its slope. The pelvis sinks
// with the lowest foot, so that its leg can reach.
#include "animation/animation.h"
#include "physics/limp.h"

#include <scoria/internal/corpse.h>
#include <scoria/physics.h>

#define FOOT_SPEED 4.0f // m/s at which a foot follows the ground's height: a step takes about four ticks
#define TILT_SPEED 6.0f // per second, of the ground's normal
#define MOST_LIFT 0.8f  // of a leg's length: how far one foot may be above another
#define LEVEL 1e-3f     // m, or of a normal: ground nearer than this to level changes nothing

SC_TYPE(sc_planted_foot, "The ground under a foot", //
        SC_FIELD(height, "Metres above the character's position"), SC_FIELD(slant, "Its normal, less up"));

SC_TYPE(sc_foot_ik, "Plants a character's feet on stairs and slopes", //
        SC_PROP(weight, "How much it shows", .initial = {1}, .range = {0, 1}),
        SC_FIELD_LIST(feet, sc_planted_foot, "From left to right", .record = &sc_planted_foot_type));

bool sc_has_feet_to_plant(const sc_world *world, sc_entity entity, sc_rig *rig) {
    const sc_anatomy *anatomy = sc_rig_anatomy(rig);
    bool has_knees = anatomy->leg_count > 0 && anatomy->pelvis != SC_ABSENT;
    for (uint32_t i = 0; i < anatomy->leg_count; i++) has_knees &= anatomy->legs[i].knee != SC_ABSENT;
    return has_knees && sc_nearest_with(world, entity, &sc_character_type).generation;
}

typedef struct standing {
    const sc_world *world;
    sc_entity entity;
    const sc_character *character;
    float floor; // the height of its position
} standing;

// Finds the walkable ground within a step's height under a point, and where its plane passes under the ankle.
static bool probe(const standing *who, sc_vec3 point, sc_vec3 ankle, sc_planted_foot *ground) {
    float reach = sc_max(who->character->step, who->character->radius) + 0.1f;
    sc_ray ray = {sc_v3(point.x, point.y, who->floor + reach), SC_DOWN, 2 * reach};
    sc_query_filter filter = {.roles = SC_ROLE_STATIC | SC_ROLE_MOVER | SC_ROLE_BODY,
                              .mask = who->character->mask,
                              .ignore = who->entity,
                              .accept = sc_is_not_limp};
    sc_query_hit hit;
    if (!sc_raycast(who->world, ray, &filter, &hit) || hit.distance <= 0) return false;
    if (hit.normal.z < sc_max(sc_cos(sc_radians(who->character->slope + 1)), 0.1f)) return false;
    float rise = -sc_dot(sc_flat(sc_minus(ankle, hit.point)), hit.normal) / hit.normal.z;
    *ground = (sc_planted_foot){hit.point.z + rise - who->floor, sc_minus(hit.normal, SC_UP)};
    return true;
}

// A foot that lies across two treads rests on the higher. Over a drop it stays as the clip has it.
static sc_planted_foot ground_under(const sc_pose_edit *edit, const standing *who, const sc_leg *leg) {
    const sc_affine *model_space = edit->pose->model_space.items;
    sc_vec3 ankle = sc_affine_apply(edit->to_world, model_space[leg->foot].position);
    sc_vec3 toe = sc_affine_apply(edit->to_world, sc_affine_apply(model_space[leg->tip], leg->toe));
    sc_planted_foot ground = {0}, ahead;
    bool found = probe(who, ankle, ankle, &ground);
    if (probe(who, toe, ankle, &ahead) && (!found || ahead.height > ground.height + LEVEL)) ground = ahead;
    if (sc_abs(ground.height) < LEVEL) ground.height = 0;
    if (sc_length(ground.slant) < LEVEL) ground.slant = sc_splat(0);
    return ground;
}

// Returns whether any foot is off level ground.
static bool follow_ground(const sc_pose_edit *edit, float weight, sc_planted_foot *feet) {
    const sc_anatomy *anatomy = sc_rig_anatomy(edit->rig);
    sc_entity owner = sc_nearest_with(edit->world, edit->entity, &sc_character_type);
    const standing who = {edit->world, owner, sc_read(edit->world, owner, sc_character),
                          sc_pose_of(edit->world, owner).position.z};
    bool stands = weight > 0 && who.character->grounded && who.character->ground.generation &&
                  !sc_has(edit->world, owner, sc_corpse) && !sc_has(edit->world, owner, sc_seated);
    bool any = false;
    for (uint32_t i = 0; i < anatomy->leg_count; i++) {
        sc_planted_foot wanted = stands ? ground_under(edit, &who, &anatomy->legs[i]) : (sc_planted_foot){0};
        sc_planted_foot *foot = &feet[i];
        foot->height = sc_approach(foot->height, weight * wanted.height, FOOT_SPEED * SC_TICK);
        sc_vec3 change = sc_minus(sc_scaled(wanted.slant, weight), foot->slant);
        foot->slant = sc_plus(foot->slant, sc_limited(change, TILT_SPEED * SC_TICK));
        any |= foot->height != 0 || sc_length_squared(foot->slant) > 0;
    }
    return any;
}

static void plant(const sc_pose_edit *edit, const sc_planted_foot *feet) {
    const sc_anatomy *anatomy = sc_rig_anatomy(edit->rig);
    const sc_affine *model_space = edit->pose->model_space.items;
    sc_vec3 up = sc_mat3_apply(edit->to_model.linear, SC_UP), targets[SC_MOST_LEGS]; // `up` is a metre long
    float lowest = SC_HUGE, least_sinking = -SC_HUGE;
    for (uint32_t i = 0; i < anatomy->leg_count; i++) {
        const sc_leg *leg = &anatomy->legs[i];
        sc_vec3 knee = model_space[leg->knee].position, ankle = model_space[leg->foot].position;
        float length =
            (sc_distance(model_space[leg->thigh].position, knee) + sc_distance(knee, ankle)) / sc_length(up);
        targets[i] = sc_along(ankle, up, feet[i].height);
        lowest = sc_min(lowest, feet[i].height);
        least_sinking = sc_max(least_sinking, feet[i].height - MOST_LIFT * length);
    }
    sc_move_node(edit, anatomy->pelvis, sc_scaled(up, sc_max(lowest, least_sinking)));

    for (uint32_t i = 0; i < anatomy->leg_count; i++) {
        uint32_t foot = anatomy->legs[i].foot;
        sc_solve_two_bones(edit, foot, targets[i], sc_present_pole(edit, foot, anatomy->forward));
        sc_vec3 normal = sc_mat3_apply(edit->to_model.linear, sc_plus(SC_UP, feet[i].slant));
        sc_turn_node(edit, foot, sc_quat_between(sc_normalized(up), sc_normalized(normal)));
    }
}

void sc_apply_foot_ik(const sc_pose_edit *edit) {
    sc_foot_ik *ik = sc_get(edit->world, edit->entity, sc_foot_ik);
    if (!ik || !sc_has_feet_to_plant(edit->world, edit->entity, edit->rig)) return;
    uint32_t count = sc_rig_anatomy(edit->rig)->leg_count;
    if (ik->feet.count != count) {
        ik->feet.count = 0;
        sc_list_append(edit->world, &ik->feet, sizeof(sc_planted_foot), count);
    }
    sc_planted_foot *feet = sc_list_get(edit->world, ik->feet, sc_planted_foot);
    if (follow_ground(edit, sc_clamp(ik->weight, 0, 1), feet)) plant(edit, feet);
}
