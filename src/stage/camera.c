// Each player's camera. What follows the player's motion is smoothed tick by tick and drawn between ticks,
// like the player, so it is the same at every frame rate.
#include "scene/scene.h"
#include "stage/state.h"

#include <scoria/level.h>
#include <scoria/physics.h>

static const float STEP_RATE = 14;    // per second, at which the eye catches up with a step
static const float TILT_RATE = 10;    // likewise, with the tilt
static const float ARM_RATE = 4;      // likewise, as a third-person camera backs away from the player again
static const float ARM_LENGTH = 4;    // metres
static const float ARM_RADIUS = 0.2f; // metres kept clear round the camera
static const float TOO_CLOSE = 0.7f;  // metres: any nearer, and the player's body would fill the picture
static const float TOP_DOWN_DISTANCE = 16, TOP_DOWN_FOV = 45;

static const float SHAKE_ANGLE = 5;      // degrees, at full trauma
static const float SHAKE_SHIFT = 0.035f; // from the top: of the camera's distance
static const float SHAKE_FREQUENCY = 18; // changes of direction a second

// As of a tick.
typedef struct stance {
    float yaw, pitch, roll; // degrees
    float lag;              // metres by which the eye is above where it belongs
} stance;

typedef struct rig {
    int32_t player;
    sc_entity entity;
    stance before, now;
    bool grounded;
    float arm; // metres
    float trauma;
} rig;

// In order of the players' indices, like their views.
typedef SC_ARRAY(rig) rig_list;

static rig *rig_of(const rig_list *rigs, int32_t player) {
    SC_ITEMS(each, *rigs) {
        if (each->player == player) return each;
    }
    return NULL;
}

static float eased(float value, float target, float rate, float seconds) {
    return sc_lerp(target, value, sc_exp(-rate * seconds));
}

// ---- Ticks

static void follow(rig *self, const sc_stage *stage, sc_entity entity) {
    const sc_world *world = stage->world;
    const sc_character *character = sc_read(world, entity, sc_character);
    const sc_track *track = sc_motion_track(&stage->renderer.motion, entity);
    sc_command command = sc_command_of(world, self->player);
    self->before = self->now;
    self->now = (stance){.yaw = command.yaw, .pitch = command.pitch};

    if (character && track) {
        // A rise that the ground itself made, as a lift's, is smooth already.
        float rise = track->now.position.z - track->before.position.z - character->memory.carried.z * SC_TICK;
        float lag = self->before.lag - (self->grounded && character->grounded ? rise : 0);
        self->now.lag =
            sc_clamp(eased(lag, 0, STEP_RATE, SC_TICK), -2 * character->step, 2 * character->step);

        sc_vec3 right = sc_heading(sc_radians(command.yaw - 90), 0);
        float sideways =
            sc_clamp(sc_dot(character->velocity, right) / sc_max(character->speed, 0.01f), -1, 1);
        self->now.roll =
            eased(self->before.roll, sideways * sc_camera_of(world, entity).tilt, TILT_RATE, SC_TICK);
    }
    if (!sc_same(entity, self->entity)) self->before = self->now;
    self->entity = entity;
    self->grounded = character && character->grounded;
}

static void add_rig(rig_list *rigs, int32_t player) {
    SC_PUSH(*rigs, (rig){.player = player, .arm = SC_HUGE});
    for (uint32_t i = rigs->count - 1; i > 0 && rigs->items[i - 1].player > player; i--) {
        SC_SWAP(rigs->items[i - 1], rigs->items[i]);
    }
}

static void tick(void *data, sc_stage *stage) {
    rig_list *rigs = data;
    SC_EACH(stage->world, entity, &sc_player_type) {
        int32_t player = sc_read(stage->world, entity, sc_player)->index;
        if (!rig_of(rigs, player)) add_rig(rigs, player);
    }
    uint32_t kept = 0;
    SC_ITEMS(each, *rigs) {
        // One who is only disabled for a while keeps their view.
        sc_entity entity = sc_find_player(stage->world, each->player);
        if (!entity.generation && !sc_has(stage->world, each->entity, sc_player)) continue;
        follow(each, stage, entity.generation ? entity : each->entity);
        rigs->items[kept++] = *each;
    }
    rigs->count = kept;
}

static void reset(void *data, sc_stage *stage, bool new_world) {
    (void)new_world;
    ((rig_list *)data)->count = 0;
    stage->renderer.views.count = 0;
    tick(data, stage);
}

// ---- Frames

static stance stance_in(const sc_frame *frame, const rig *self) {
    stance a = self->before, b = self->now;
    float t = frame->fraction, turn = sc_wrap(b.yaw - a.yaw + 180, 360) - 180;
    stance shown = {b.yaw - turn * (1 - t), sc_lerp(a.pitch, b.pitch, t), sc_lerp(a.roll, b.roll, t),
                    sc_lerp(a.lag, b.lag, t)};
    for (uint32_t i = 0; i < frame->gaze_count; i++) {
        if (frame->gazes[i].player != self->player) continue;
        shown.yaw = frame->gazes[i].yaw;
        shown.pitch = frame->gazes[i].pitch;
    }
    return shown;
}

static sc_vec3 backward_of(const sc_view *view) {
    return sc_negated(sc_heading(sc_radians(view->yaw), sc_radians(view->pitch)));
}

// The camera comes in at once when a wall is in the way, and backs out gently.
static void stand_behind(rig *self, const sc_stage *stage, const sc_camera *camera, sc_view *view) {
    float length = camera->distance > 0 ? camera->distance : ARM_LENGTH;
    sc_vec3 backward = backward_of(view);
    sc_shape ball = sc_sphere_shape(view->position, ARM_RADIUS);
    sc_query_filter walls = {.roles = SC_ROLE_STATIC | SC_ROLE_MOVER, .ignore = self->entity};
    sc_query_hit hit;
    if (sc_sweep(stage->world, &ball, backward, length, &walls, &hit)) length = hit.distance;

    self->arm = self->arm < length ? eased(self->arm, length, ARM_RATE, sc_frame_seconds(stage)) : length;
    view->position = sc_along(view->position, backward, self->arm);
    view->focus = self->arm;
    if (self->arm > TOO_CLOSE) view->hidden = SC_NO_ENTITY;
}

static void stand_above(const sc_camera *camera, sc_view *view) {
    *view = (sc_view){.position = view->position, .yaw = camera->yaw, .pitch = camera->pitch};
    view->fov = camera->fov > 0 ? camera->fov : TOP_DOWN_FOV;
    view->focus = camera->distance > 0 ? camera->distance : TOP_DOWN_DISTANCE;
    view->position = sc_along(view->position, backward_of(view), view->focus);
    if (camera->orthographic) view->height = 2 * view->focus * sc_tan(sc_radians(view->fov) / 2);
}

static sc_view view_of(rig *self, const sc_stage *stage) {
    sc_camera camera = sc_camera_of(stage->world, self->entity);
    stance shown = stance_in(&stage->frame, self);
    sc_vec3 feet = sc_shown_pose(stage, self->entity).position;
    float eye_height =
        sc_eye_of(stage->world, self->entity).z - sc_pose_of(stage->world, self->entity).position.z;
    if (camera.view == SC_CAMERA_TOP_DOWN) eye_height /= 2;

    sc_view view = {.position = sc_along(feet, SC_UP, eye_height + shown.lag),
                    .yaw = shown.yaw,
                    .pitch = shown.pitch,
                    .roll = shown.roll,
                    .fov = camera.fov,
                    .hidden = self->entity};
    if (camera.view == SC_CAMERA_THIRD_PERSON) stand_behind(self, stage, &camera, &view);
    if (camera.view == SC_CAMERA_TOP_DOWN) stand_above(&camera, &view);
    return view;
}

// Two players are side by side, and more fill a grid. The last row's share its width.
static sc_area area_of(uint32_t place, uint32_t count) {
    uint32_t columns = (uint32_t)sc_ceil(sc_sqrt((float)count)), rows = (count + columns - 1) / columns;
    uint32_t row = place / columns, in_row = SC_MIN(columns, count - row * columns);
    return (sc_area){(float)(place % columns) / (float)in_row, (float)row / (float)rows, 1 / (float)in_row,
                     1 / (float)rows};
}

static void place_views(void *data, sc_stage *stage) {
    rig_list *rigs = data;
    for (uint32_t i = 0; i < rigs->count; i++) {
        rig *self = &rigs->items[i];
        self->trauma = sc_max(self->trauma - sc_frame_seconds(stage), 0);
        sc_view view = view_of(self, stage);
        view.area = area_of(i, rigs->count);
        sc_add_view(stage, &view);
    }
}

// ---- Shake, after Squirrel Eiserloh's "Juicing Your Cameras With Math"

// Wanders smoothly between -1 and 1, differently for each channel.
static float noise(uint64_t channel, double seconds) {
    double place = seconds * SHAKE_FREQUENCY;
    uint64_t whole = (uint64_t)place;
    float t = (float)(place - (double)whole);
    sc_random from = sc_random_keyed(sc_random_seeded(channel), whole),
              to = sc_random_keyed(sc_random_seeded(channel), whole + 1);
    return sc_lerp(sc_random_range(&from, -1, 1), sc_random_range(&to, -1, 1), t * t * (3 - 2 * t));
}

static void shake_views(void *data, sc_stage *stage) {
    const rig_list *rigs = data;
    for (uint32_t i = 0; i < rigs->count; i++) {
        float strength = sc_square(rigs->items[i].trauma);
        if (strength == 0) continue;
        sc_view *view = &stage->renderer.views.items[i];
        float across = strength * noise(3 * i, stage->seconds),
              upward = strength * noise(3 * i + 1, stage->seconds);
        if (sc_camera_of(stage->world, rigs->items[i].entity).view == SC_CAMERA_TOP_DOWN) {
            sc_lens lens = sc_lens_of_view(view, 1);
            sc_vec3 shift = sc_plus(sc_scaled(lens.right, across), sc_scaled(lens.up, upward));
            view->position = sc_along(view->position, shift, SHAKE_SHIFT * view->focus);
        } else { // turning cannot put the camera in a wall
            view->yaw += SHAKE_ANGLE * across;
            view->pitch += SHAKE_ANGLE * upward;
            view->roll += SHAKE_ANGLE * strength * noise(3 * i + 2, stage->seconds);
        }
    }
}

static void release(void *data) { SC_RELEASE(*(rig_list *)data); }

const sc_stage_subsystem sc_camera_subsystem = {
    .size = sizeof(rig_list),
    .release = release,
    .reset = reset,
    .tick = tick,
    .before_presenters = place_views,
    .after_presenters = shake_views,
};

void sc_shake(sc_stage *stage, int32_t player, float trauma) {
    rig *self = rig_of(sc_subsystem_data(stage, &sc_camera_subsystem), player);
    if (self) self->trauma = sc_clamp(self->trauma + trauma, 0, 1);
}

sc_view *sc_player_view(sc_stage *stage, int32_t player) {
    const rig_list *rigs = sc_subsystem_data(stage, &sc_camera_subsystem);
    const rig *self = rig_of(rigs, player);
    return self && (size_t)(self - rigs->items) < stage->renderer.views.count
               ? &stage->renderer.views.items[self - rigs->items]
               : NULL;
}

bool sc_stage_steers_view(const sc_stage *stage, int32_t player, float *yaw) {
    sc_camera camera = sc_camera_of(stage->world, sc_find_player(stage->world, player));
    if (camera.view != SC_CAMERA_TOP_DOWN) return true;
    *yaw = camera.yaw;
    return false;
}
