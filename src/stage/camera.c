// First-person, third-person and top-down cameras, with lock-on, split screen and camera shake.
// Smoothing advances tick by tick and is interpolated like the player, so it is the same at every frame rate.
#include "gameplay/cameras/cameras.h"
#include "gameplay/flow/seats.h"
#include "scene/scene.h"
#include "stage/chase.h"
#include "stage/paint.h"
#include "stage/shots.h"
#include "stage/state.h"
#include "stage/ui/ui.h"
#include "stage/ui/widgets.h"
#include "world/time_scale.h"

#include <scoria/gameplay.h>
#include <scoria/physics.h>

static const float STEP_RATE = 14;    // per second, at which the eye catches up with a step
static const float TILT_RATE = 10;    // per second, at which the roll catches up with the tilt
static const float ARM_RATE = 4;      // per second, at which the spring arm extends again
static const float ARM_LENGTH = 4;    // metres
static const float ARM_RADIUS = 0.2f; // metres kept clear round the camera
static const float TOO_CLOSE = 0.7f;  // metres: any nearer, and the player's body would fill the picture
static const float TOP_DOWN_DISTANCE = 16, TOP_DOWN_FOV = 45;

static const float MOST_DUCK = 20; // degrees that the arm dips under a ceiling. More would lose the player
static const float SHOULDER_RATE = 10;   // per second, at which the camera gives way to a wall beside it
static const float SHOULDER_GAP = 0.05f; // metres more that it keeps from that wall, so as not to graze it
static const float LOCK_RATE = 6;        // per second, at which it rises for a lock-on
static const float LOCK_RISE = 14;       // degrees, so that the player's head does not hide the target
static const float MARKER_SIDE = 34, MARKER_RIM = 4; // points

static const float SHAKE_ANGLE = 5;      // degrees, at full trauma
static const float SHAKE_SHIFT = 0.035f; // from the top: of the camera's distance
static const float SHAKE_FREQUENCY = 18; // changes of direction a second

// A camera's smoothed state at the end of a tick that the time scale has not skipped.
typedef struct camera_state {
    float yaw, pitch, roll; // degrees
    float lag;              // metres by which the eye is above where it belongs
    float eye_height;       // metres above the feet, which a crouch lowers tick by tick
} camera_state;

typedef struct player_camera {
    int32_t player;
    sc_entity entity;
    camera_state before, now;
    sc_view_angles look_before, look_now; // the command's, after every tick: looking round is never slowed
    bool grounded;
    sc_entity target;          // of its lock-on
    float lock;                // from 0 to 1, as the camera rises for that
    float arm, shoulder, duck; // metres
    sc_shot_blend shots;
    float trauma;
    sc_chase chase;
    uint32_t view; // its index among this frame's views, or SC_ABSENT for a remote player
} player_camera;

// In order of the players' indices, like the views of the local ones.
typedef SC_ARRAY(player_camera) camera_list;

static player_camera *camera_for(const camera_list *cameras, int32_t player) {
    SC_ITEMS(each, *cameras) {
        if (each->player == player) return each;
    }
    return NULL;
}

static float eased(float value, float target, float rate, float seconds) {
    return sc_lerp(target, value, sc_exp(-rate * seconds));
}

// ---- Ticks

static void follow(player_camera *self, const sc_stage *stage, sc_entity entity) {
    const sc_world *world = stage->world;
    const sc_character *character = sc_read(world, entity, sc_character);
    const sc_tick_poses *poses = sc_interpolated_poses(&stage->renderer.interpolator, entity);
    sc_command command = sc_command_of(world, self->player);
    bool is_new = !sc_same(entity, self->entity);
    self->look_before = self->look_now;
    self->look_now = (sc_view_angles){self->player, command.yaw, command.pitch};
    if (is_new) self->look_before = self->look_now;
    if (!is_new && sc_tick_was_skipped(world)) return;

    const sc_lock_on *lock_on = sc_read(world, entity, sc_lock_on);
    self->target = lock_on ? lock_on->engaged : SC_NO_ENTITY;
    self->before = self->now;
    self->now = self->target.generation ? (camera_state){.yaw = lock_on->yaw, .pitch = lock_on->pitch}
                                        : (camera_state){.yaw = command.yaw, .pitch = command.pitch};
    self->now.eye_height = sc_eye_of(world, entity).z - sc_pose_of(world, entity).position.z;

    if (sc_stage_is_repeating(stage)) { // the smoothing has had this tick already
        self->now.lag = self->before.lag;
        self->now.roll = self->before.roll;
    } else if (character && poses) {
        // A rise that the ground itself made, as a lift's, is smooth already.
        float rise = poses->now.position.z - poses->before.position.z - character->memory.carried.z * SC_TICK;
        float lag = self->before.lag - (self->grounded && character->grounded ? rise : 0);
        self->now.lag =
            sc_clamp(eased(lag, 0, STEP_RATE, SC_TICK), -2 * character->step, 2 * character->step);

        sc_vec3 right = sc_heading(sc_radians(command.yaw - 90), 0);
        float sideways =
            sc_clamp(sc_dot(character->velocity, right) / sc_max(character->speed, 0.01f), -1, 1);
        self->now.roll =
            eased(self->before.roll, sideways * sc_camera_of(world, entity).tilt, TILT_RATE, SC_TICK);
    }
    if (is_new) self->before = self->now;
    self->entity = entity;
    self->grounded = character && character->grounded;
}

static void add_camera(camera_list *cameras, int32_t player) {
    SC_PUSH(*cameras,
            (player_camera){
                .player = player, .arm = SC_HUGE, .shoulder = SC_HUGE, .duck = SC_HUGE, .view = SC_ABSENT});
    for (uint32_t i = cameras->count - 1; i > 0 && cameras->items[i - 1].player > player; i--) {
        SC_SWAP(cameras->items[i - 1], cameras->items[i]);
    }
}

static void tick(void *data, sc_stage *stage) {
    camera_list *cameras = data;
    SC_EACH(stage->world, entity, &sc_player_type) {
        int32_t player = sc_read(stage->world, entity, sc_player)->index;
        if (!camera_for(cameras, player)) add_camera(cameras, player);
    }
    uint32_t kept = 0;
    SC_ITEMS(each, *cameras) {
        // A player who is only disabled keeps their view, unlike one who has left.
        sc_entity entity = sc_find_player(stage->world, each->player);
        if (!entity.generation &&
            (!sc_has(stage->world, each->entity, sc_player) || sc_has_left(stage->world, each->player)))
            continue;
        follow(each, stage, entity.generation ? entity : each->entity);
        cameras->items[kept++] = *each;
    }
    cameras->count = kept;
}

static void reset(void *data, sc_stage *stage, bool new_world) {
    (void)new_world;
    ((camera_list *)data)->count = 0;
    stage->renderer.views.count = 0;
    tick(data, stage);
}

// ---- Frames

static float yaw_between(float from, float to, float t) { return to - sc_yaw_change(from, to) * (1 - t); }

// A lock-on turns the view in step with the world. Otherwise the player does, in real time.
static camera_state state_in(const sc_stage *stage, const player_camera *self) {
    const sc_frame *frame = &stage->frame;
    camera_state a = self->before, b = self->now;
    float t = frame->fraction;
    camera_state shown = {yaw_between(a.yaw, b.yaw, t), sc_lerp(a.pitch, b.pitch, t),
                          sc_lerp(a.roll, b.roll, t), sc_lerp(a.lag, b.lag, t),
                          sc_lerp(a.eye_height, b.eye_height, t)};
    if (self->target.generation) return shown;

    shown.yaw = yaw_between(self->look_before.yaw, self->look_now.yaw, stage->tick_fraction);
    shown.pitch = sc_lerp(self->look_before.pitch, self->look_now.pitch, stage->tick_fraction);
    for (uint32_t i = 0; i < frame->view_angle_count; i++) {
        if (frame->view_angles[i].player != self->player) continue;
        shown.yaw = frame->view_angles[i].yaw;
        shown.pitch = frame->view_angles[i].pitch;
    }
    return shown;
}

static sc_vec3 backward_of(const sc_view *view) {
    return sc_negated(sc_heading(sc_radians(view->yaw), sc_radians(view->pitch)));
}

// How far the camera can go that way before it meets a wall, up to `length`.
static float room_along(const player_camera *self, const sc_stage *stage, sc_vec3 from, sc_vec3 direction,
                        float length) {
    sc_shape ball = sc_sphere_shape(from, ARM_RADIUS);
    sc_query_filter walls = {.roles = SC_ROLE_STATIC | SC_ROLE_MOVER, .ignore = self->entity};
    sc_query_hit hit;
    return sc_sweep(stage->world, &ball, direction, length, &walls, &hit) ? hit.distance : length;
}

// Beside a wall the camera moves in behind the player, and so keeps its distance. Returns its offset.
static sc_vec3 shoulder_offset(player_camera *self, const sc_stage *stage, const sc_view *view,
                               float shoulder, float length) {
    sc_vec3 aside = sc_heading(sc_radians(view->yaw + (shoulder > 0 ? -90.0f : 90.0f)), 0);
    float room = sc_abs(shoulder);
    if (room > 0) {
        sc_vec3 backward = backward_of(view);
        float behind = sc_max(room_along(self, stage, view->position, backward, length) - ARM_RADIUS, 0);
        sc_vec3 end = sc_along(view->position, backward, behind);
        room = sc_max(room_along(self, stage, end, aside, room + SHOULDER_GAP) - SHOULDER_GAP, 0);
    }
    room = shoulder > 0 ? room : -room;
    self->shoulder = self->shoulder == SC_HUGE
                         ? room
                         : eased(self->shoulder, room, SHOULDER_RATE, sc_frame_seconds(stage));
    return sc_scaled(sc_heading(sc_radians(view->yaw - 90), 0), self->shoulder);
}

// Under a low ceiling, as in a crawl space, the camera comes down and so keeps its distance. Returns how far.
static float duck_for(player_camera *self, const sc_stage *stage, sc_vec3 eye, sc_vec3 arm) {
    float duck = 0;
    if (arm.z > 0) duck = arm.z + SHOULDER_GAP - room_along(self, stage, eye, SC_UP, arm.z + SHOULDER_GAP);
    duck = sc_min(duck, sc_length(arm) * sc_sin(sc_radians(MOST_DUCK)));
    self->duck =
        self->duck == SC_HUGE ? duck : eased(self->duck, duck, SHOULDER_RATE, sc_frame_seconds(stage));
    return self->duck;
}

// The camera comes in at once when a wall is in the way, and backs out gently.
static void place_third_person(player_camera *self, const sc_stage *stage, const sc_camera *camera,
                               sc_view *view) {
    float length = camera->distance > 0 ? camera->distance : ARM_LENGTH;
    self->lock = eased(self->lock, self->target.generation != 0, LOCK_RATE, sc_frame_seconds(stage));
    view->pitch = sc_max(view->pitch - LOCK_RISE * self->lock, -90);
    sc_vec3 arm =
        sc_along(shoulder_offset(self, stage, view, camera->shoulder, length), backward_of(view), length);
    arm.z -= duck_for(self, stage, view->position, arm);
    sc_vec3 backward = sc_normalized(arm);
    length = room_along(self, stage, view->position, backward, sc_length(arm));

    self->arm = self->arm < length ? eased(self->arm, length, ARM_RATE, sc_frame_seconds(stage)) : length;
    view->position = sc_along(view->position, backward, self->arm);
    view->focus = self->arm;
    if (self->arm > TOO_CLOSE) view->hidden = SC_NO_ENTITY;
}

static void place_top_down(const sc_camera *camera, sc_view *view) {
    *view = (sc_view){.position = view->position, .yaw = camera->yaw, .pitch = camera->pitch};
    view->fov = camera->fov > 0 ? camera->fov : TOP_DOWN_FOV;
    view->focus = camera->distance > 0 ? camera->distance : TOP_DOWN_DISTANCE;
    view->position = sc_along(view->position, backward_of(view), view->focus);
    if (camera->orthographic) view->height = 2 * view->focus * sc_tan(sc_radians(view->fov) / 2);
}

static sc_view view_of(player_camera *self, const sc_stage *stage) {
    sc_camera camera = sc_camera_of(stage->world, self->entity);
    camera_state shown = state_in(stage, self);
    sc_vec3 feet = sc_shown_pose(stage, self->entity).position;
    float eye_height = camera.view == SC_CAMERA_TOP_DOWN ? shown.eye_height / 2 : shown.eye_height;

    sc_view view = {.position = sc_along(feet, SC_UP, eye_height + shown.lag),
                    .yaw = shown.yaw,
                    .pitch = shown.pitch,
                    .roll = shown.roll,
                    .fov = camera.fov,
                    .hidden = self->entity};
    sc_chase_vehicle(&self->chase, stage, self->entity, &camera, &view);
    if (camera.view == SC_CAMERA_THIRD_PERSON) place_third_person(self, stage, &camera, &view);
    if (camera.view == SC_CAMERA_TOP_DOWN) place_top_down(&camera, &view);
    return view;
}

// Split screen: two views lie side by side, and more fill a grid. Views in the last row share its width.
// On an upright screen, two lie one above the other.
static sc_area area_of(const sc_stage *stage, uint32_t place, uint32_t count) {
    if (count == 2 && stage->height > stage->width) return (sc_area){0, (float)place / 2, 1, 0.5f};
    uint32_t columns = (uint32_t)sc_ceil(sc_sqrt((float)count)), rows = (count + columns - 1) / columns;
    uint32_t row = place / columns, in_row = SC_MIN(columns, count - row * columns);
    return (sc_area){(float)(place % columns) / (float)in_row, (float)row / (float)rows, 1 / (float)in_row,
                     1 / (float)rows};
}

static void place_views(void *data, sc_stage *stage) {
    camera_list *cameras = data;
    uint32_t local_count = 0;
    SC_ITEMS(self, *cameras) self->view = sc_is_local_player(stage, self->player) ? local_count++ : SC_ABSENT;
    SC_ITEMS(self, *cameras) {
        self->trauma = sc_max(self->trauma - sc_frame_seconds(stage), 0);
        if (self->view == SC_ABSENT) continue;
        const sc_view own = view_of(self, stage);
        sc_view view = sc_blend_shots(&self->shots, stage, self->player, &own);
        view.area = area_of(stage, self->view, local_count);
        sc_add_view(stage, &view);
    }
}

// ---- Shake, after Squirrel Eiserloh's "Juicing Your Cameras With Math"

// Value noise between -1 and 1, different for each channel.
static float noise(uint64_t channel, double seconds) {
    double place = seconds * SHAKE_FREQUENCY;
    uint64_t whole = (uint64_t)place;
    float t = (float)(place - (double)whole);
    sc_random from = sc_random_keyed(sc_random_seeded(channel), whole),
              to = sc_random_keyed(sc_random_seeded(channel), whole + 1);
    return sc_lerp(sc_random_range(&from, -1, 1), sc_random_range(&to, -1, 1), t * t * (3 - 2 * t));
}

static void shake_views(const camera_list *cameras, sc_stage *stage) {
    SC_ITEMS(self, *cameras) {
        float strength = sc_square(self->trauma);
        if (strength == 0 || self->view == SC_ABSENT) continue;
        uint32_t i = self->view;
        sc_view *view = &stage->renderer.views.items[i];
        float across = strength * noise(3 * i, stage->seconds),
              upward = strength * noise(3 * i + 1, stage->seconds);
        if (sc_camera_of(stage->world, self->entity).view == SC_CAMERA_TOP_DOWN) {
            sc_projection projection = sc_projection_of_view(view, 1);
            sc_vec3 shift = sc_plus(sc_scaled(projection.right, across), sc_scaled(projection.up, upward));
            view->position = sc_along(view->position, shift, SHAKE_SHIFT * view->focus);
        } else { // turning cannot put the camera in a wall
            view->yaw += SHAKE_ANGLE * across;
            view->pitch += SHAKE_ANGLE * upward;
            view->roll += SHAKE_ANGLE * strength * noise(3 * i + 2, stage->seconds);
        }
    }
}

// ---- The lock-on's marker

static void paint_marker(const player_camera *self, sc_stage *stage) {
    const sc_lock_on *lock_on = sc_read(stage->world, self->entity, sc_lock_on);
    if (!lock_on || !lock_on->marker || !sc_is_shown(stage, self->target) || self->shots.shot.generation)
        return;
    const sc_view *view = &stage->renderer.views.items[self->view];
    sc_vec2 pixel;
    if (!sc_project_to_pixel(stage, view, sc_shown_middle(stage, self->target), &pixel) ||
        !sc_ui_rect_contains(sc_view_rect(stage, view), pixel))
        return;
    float point = sc_point_size(stage), side = MARKER_SIDE * point, edge = (float)sc_ceil(point);
    sc_ui_rect rect = sc_ui_rect_at(pixel, SC_CENTER, sc_v2(side, side));
    sc_paint_rim(stage, sc_ui_rect_inset(rect, -edge, -edge), 2 * side, MARKER_RIM * point + 2 * edge,
                 (sc_color){0, 0, 0, 0.6f});
    sc_paint_rim(stage, rect, side, MARKER_RIM * point, sc_theme_of(stage)->accent);
}

static void finish_views(void *data, sc_stage *stage) {
    const camera_list *cameras = data;
    shake_views(cameras, stage);
    SC_ITEMS(self, *cameras) {
        if (self->view != SC_ABSENT) paint_marker(self, stage);
    }
}

// A first-person view hides its player, but not an item that they carry.
static void list_viewmodels(void *data, sc_stage *stage) {
    (void)data;
    SC_ITEMS(view, stage->renderer.views) {
        SC_CHILDREN(stage->world, child, view->hidden) {
            if (sc_has(stage->world, child, sc_item))
                SC_PUSH(stage->renderer.viewmodels, (sc_viewmodel){child, view->hidden});
        }
    }
}

static void release(void *data) { SC_RELEASE(*(camera_list *)data); }

const sc_stage_subsystem sc_camera_subsystem = {
    .size = sizeof(camera_list),
    .release = release,
    .reset = reset,
    .tick = tick,
    .before_presenters = place_views,
    .after_presenters = finish_views,
    .after_overlay = list_viewmodels,
};

void sc_shake(sc_stage *stage, int32_t player, float trauma) {
    player_camera *self = camera_for(sc_subsystem_data(stage, &sc_camera_subsystem), player);
    if (self) self->trauma = sc_clamp(self->trauma + trauma, 0, 1);
}

sc_view *sc_player_view(sc_stage *stage, int32_t player) {
    const player_camera *self = camera_for(sc_subsystem_data(stage, &sc_camera_subsystem), player);
    return self && self->view < stage->renderer.views.count ? &stage->renderer.views.items[self->view] : NULL;
}

bool sc_stage_steers_view(const sc_stage *stage, int32_t player, float *yaw) {
    sc_camera camera = sc_camera_of(stage->world, sc_find_player(stage->world, player));
    if (camera.view != SC_CAMERA_TOP_DOWN) return true;
    *yaw = camera.yaw;
    return false;
}
