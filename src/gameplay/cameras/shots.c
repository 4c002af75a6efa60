// Camera shots: which one each player sees, for how long, and where its camera is. The stage blends the
// views.
#include "gameplay/cameras/cameras.h"
#include "gameplay/parts.h"

#include <scoria/internal/camera.h>

#define WIDEST_FOV 170 // degrees

SC_TYPE(sc_shot, "A view that wiring cuts or blends to. Every Blender camera has one", //
        SC_PROP(fov, "Degrees from the bottom of the picture to its top; by default the camera's",
                .range = {0, WIDEST_FOV}),
        SC_PROP(seconds, "Until it ends; 0 is until `return`, or another shot", .initial = {3},
                .range = {0, SC_MOST_SECONDS}),
        SC_PROP(path, "A curve that it travels along in that time"),
        SC_PROP(look_at, "An object that it keeps in the middle"),
        SC_PROP(control, "Those who see it move as before, stand still, or move relative to the picture",
                .choices = SC_CHOICES("free", "still", "screen")),
        SC_PROP(personal, "Only the player who set it off sees it"),
        SC_PROP(live, "It is being shown, as from the start of the level"),
        SC_FIELD(viewers, "Of a personal shot: a bit for each player"), SC_FIELD(ticks, "Since it began"),
        SC_FIELD(blend, "Seconds that a view takes to come to it, and to leave it"));
SC_TYPE(sc_shot_end, "A shot has run for its seconds", SC_FIELD(entity, "The shot"));

static const float CHORD = 1; // metres of path, each way, that give its direction: corners are rounded off

void sc_make_camera_a_shot(sc_world *world, sc_entity entity) {
    float fov;
    if (!sc_was_camera(world, entity, &fov)) return;
    sc_shot *shot = sc_add(world, entity, sc_shot);
    if (shot->fov == 0) shot->fov = sc_clamp(fov, 0, WIDEST_FOV);
}

static uint32_t bit_of(int32_t player) { return player >= 1 && player <= 32 ? 1u << (player - 1) : 0; }

// A shot for all comes before a personal one, which shows again afterwards.
sc_entity sc_shot_for(const sc_world *world, int32_t player) {
    sc_entity seen = SC_NO_ENTITY;
    SC_EACH(world, entity, &sc_shot_type, &sc_transform_type) {
        const sc_shot *shot = sc_read(world, entity, sc_shot);
        if (shot->live && !shot->personal) return entity;
        if (shot->live && shot->viewers & bit_of(player)) seen = entity;
    }
    return seen;
}

static sc_quat looking_along(sc_vec3 way) {
    return sc_quat_times(sc_quat_about(SC_UP, sc_yaw_of(way)),
                         sc_quat_about(sc_v3(1, 0, 0), sc_pitch_of(way)));
}

sc_pose sc_shot_pose(const sc_world *world, sc_entity shot, float ticks, sc_pose placed, sc_vec3 subject) {
    const sc_shot *settings = sc_read(world, shot, sc_shot);
    sc_entity path = settings->path.generation ? settings->path : shot;
    float length = sc_curve_length(world, path);
    sc_vec3 way = sc_splat(0);
    if (length > 0) {
        float t = settings->seconds > 0 ? sc_clamp(ticks * SC_TICK / settings->seconds, 0, 1) : 0;
        float distance = length * t * t * (3 - 2 * t); // it starts and stops gently
        placed.position = sc_curve_point(world, path, distance);
        way = sc_minus(sc_curve_point(world, path, distance + CHORD),
                       sc_curve_point(world, path, distance - CHORD));
    }
    if (sc_exists(world, settings->look_at)) way = sc_minus(subject, placed.position);
    if (sc_length_squared(way) > 0) placed.rotation = looking_along(way);
    return placed;
}

// ---- Actions

// The bit of the player who is a party to the call, or all bits if none is.
static uint32_t viewers_of(const sc_world *world, const sc_call *call) {
    const sc_entity parties[] = {call->other, call->instigator, call->sender};
    for (size_t i = 0; i < SC_COUNT(parties); i++) {
        const sc_player *player = sc_read(world, parties[i], sc_player);
        if (player) return bit_of(player->index);
    }
    return UINT32_MAX;
}

static void take_from(sc_shot *shot, uint32_t viewers) {
    shot->viewers &= shot->personal ? ~viewers : 0;
    shot->live = shot->viewers != 0;
}

static void blend_to(sc_world *world, const sc_call *call) {
    sc_shot *shot = sc_get(world, call->target, sc_shot);
    uint32_t viewers = viewers_of(world, call);
    SC_EACH(world, entity, &sc_shot_type) {
        const sc_shot *other = sc_read(world, entity, sc_shot);
        if (other != shot && other->live && other->personal == shot->personal)
            take_from(sc_get(world, entity, sc_shot), viewers);
    }
    if (shot->personal) shot->viewers |= viewers;
    shot->live = true;
    shot->ticks = 0;
    shot->blend = call->number;
}

static void cut_to(sc_world *world, const sc_call *call) {
    sc_call at_once = *call;
    at_once.number = 0;
    blend_to(world, &at_once);
}

static void return_from(sc_world *world, const sc_call *call) {
    take_from(sc_get(world, call->target, sc_shot), viewers_of(world, call));
}

// ---- Systems

static bool is_seen_with(const sc_world *world, int32_t player, sc_entity shot, sc_shot_control control) {
    return sc_read(world, shot, sc_shot)->control == control && sc_same(sc_shot_for(world, player), shot);
}

static void face_as_the_shot(sc_world *world, int32_t player, sc_entity entity) {
    const sc_shot *shot = sc_read(world, entity, sc_shot);
    sc_pose pose = sc_shot_pose(world, entity, (float)shot->ticks, sc_pose_of(world, entity),
                                sc_middle_of(world, shot->look_at));
    sc_vec3 right = sc_rotate(pose.rotation, sc_v3(1, 0, 0)); // which also serves a shot from straight above
    sc_command command = sc_command_of(world, player);
    command.yaw = sc_degrees(sc_yaw_of(sc_cross(SC_UP, right)));
    sc_set_command(world, player, command);
}

// Before the players obey their commands.
static void run_shots(sc_world *world) {
    SC_EACH(world, entity, &sc_shot_type) {
        if (!sc_read(world, entity, sc_shot)->live) continue;
        sc_shot *shot = sc_get(world, entity, sc_shot);
        if (++shot->ticks >= sc_ticks_in(shot->seconds) && shot->seconds > 0) {
            take_from(shot, UINT32_MAX);
            sc_send(world, sc_shot_end, entity);
        }
        SC_EACH(world, player, &sc_player_type) {
            int32_t index = sc_read(world, player, sc_player)->index;
            if (is_seen_with(world, index, entity, SC_SHOT_SCREEN)) face_as_the_shot(world, index, entity);
        }
    }
}

static void hold_still(sc_world *world, sc_entity player) {
    sc_character *character = sc_get(world, player, sc_character);
    if (character && character->ignores_commands) return;
    if (character) {
        character->wish = sc_splat(0);
        character->wants_jump = false;
    }
    sc_entity ridden = sc_vehicle_of(world, player);
    sc_vehicle *vehicle = sc_get(world, ridden, sc_vehicle);
    if (vehicle && (sc_same(ridden, player) || sc_same(vehicle->driver, player)))
        vehicle->throttle = vehicle->steering = 0;
}

// After they have.
static void hold_players(sc_world *world) {
    SC_EACH(world, entity, &sc_shot_type) {
        if (!sc_read(world, entity, sc_shot)->live) continue;
        SC_EACH(world, player, &sc_player_type) {
            if (is_seen_with(world, sc_read(world, player, sc_player)->index, entity, SC_SHOT_STILL))
                hold_still(world, player);
        }
    }
}

const sc_part sc_shot_part = {
    .name = "shots",
    .types = SC_TYPES(&sc_shot_type),
    .events = SC_TYPES(&sc_shot_end_type),
    .systems = SC_SYSTEMS({.run = run_shots, .name = "shots", .phase = SC_PHASE_INPUT - 1},
                          {.run = hold_players, .name = "shots", .phase = SC_PHASE_INPUT}),
    .actions = SC_ACTIONS({"cut", "Shows a shot at once", .run = cut_to, .needs = &sc_shot_type},
                          {"blend", "Moves the view to a shot, and later back, in so many seconds",
                           .run = blend_to, .takes = SC_TAKES_NUMBER, .optional = true, .usual = 1,
                           .range = {0, 60}, .needs = &sc_shot_type},
                          {"return", "Ends a shot", .run = return_from, .needs = &sc_shot_type}),
};
