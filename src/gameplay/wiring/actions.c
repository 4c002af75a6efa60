// The built-in wiring actions.
#include "gameplay/parts.h"

// The scene can have wires too, but cannot be switched off, moved or destroyed.
static bool is_object(const sc_call *call) { return !sc_same(call->target, SC_WORLD_ENTITY); }

// ---- Objects

static void enable(sc_world *world, const sc_call *call) {
    if (is_object(call)) sc_set_enabled(world, call->target, true);
}

static void disable(sc_world *world, const sc_call *call) {
    if (is_object(call)) sc_set_enabled(world, call->target, false);
}

static void show(sc_world *world, const sc_call *call) {
    sc_add(world, call->target, sc_visible)->shown = true;
    sc_appearance *appearance = sc_get(world, call->target, sc_appearance);
    if (appearance) appearance->hidden = false;
}

static void hide(sc_world *world, const sc_call *call) {
    sc_add(world, call->target, sc_visible)->shown = false;
}

static void destroy(sc_world *world, const sc_call *call) {
    if (is_object(call)) sc_destroy(world, call->target);
}

static void teleport(sc_world *world, const sc_call *call) {
    if (!sc_exists(world, call->object)) return;
    sc_pose pose = {sc_pose_of(world, call->object).position, sc_pose_of(world, call->target).rotation};
    const sc_player *player = sc_read(world, call->target, sc_player);
    if (player) pose.position.z += player->lift;
    sc_teleport(world, call->target, pose);
}

static void launch(sc_world *world, const sc_call *call) {
    sc_vec3 up = sc_rotate(sc_pose_of(world, call->sender).rotation, SC_UP);
    sc_character *character = sc_get(world, call->target, sc_character);
    sc_body *body = sc_get(world, call->target, sc_body);
    if (character) {
        character->velocity.z = up.z * call->number;
        sc_push_character(world, call->target, sc_scaled(sc_flat(up), call->number));
    } else if (body) {
        body->velocity = sc_along(sc_on_plane(body->velocity, up), up, call->number);
    }
}

static void open(sc_world *world, const sc_call *call) { sc_open_mover(world, call->target); }
static void close(sc_world *world, const sc_call *call) { sc_close_mover(world, call->target); }

static void toggle(sc_world *world, const sc_call *call) {
    if (sc_has(world, call->target, sc_mover)) {
        sc_toggle_mover(world, call->target);
    } else if (is_object(call)) {
        sc_set_enabled(world, call->target, sc_has(world, call->target, sc_disabled));
    }
}

// ---- Joints

static void run(sc_world *world, const sc_call *call) {
    sc_joint *joint = sc_get(world, call->target, sc_joint);
    if (call->number != 0) joint->motor = call->number;
    joint->running = true;
}

static void reverse(sc_world *world, const sc_call *call) {
    sc_get(world, call->target, sc_joint)->motor *= -1;
}
static void snap(sc_world *world, const sc_call *call) { sc_break_joint(world, call->target); }

// ---- Health and attacks

static sc_entity credit_of(const sc_world *world, const sc_call *call) {
    return call->instigator.generation ? call->instigator : sc_credit_for(world, call->sender);
}

static void damage(sc_world *world, const sc_call *call) {
    sc_damage harm = {.entity = call->target,
                      .other = call->sender,
                      .amount = call->number,
                      .kind = sc_intern(world, "hazard")};
    sc_hurt_for(world, harm, credit_of(world, call));
}

static void heal(sc_world *world, const sc_call *call) {
    sc_give_health(world, (sc_heal){call->target, call->sender, call->number});
}

static void kill(sc_world *world, const sc_call *call) {
    sc_kill(world, call->target, credit_of(world, call));
}
static void attack(sc_world *world, const sc_call *call) { sc_attack(world, call->target, sc_splat(0)); }

// A mine that some part of the level sets off is still the work of whoever threw it.
static void explode(sc_world *world, const sc_call *call) {
    if (!sc_is_enabled(world, call->target)) return;
    sc_entity by = credit_of(world, call), thrower = sc_instigator_of(world, call->target);
    if (sc_same(by, call->sender) && thrower.generation) by = thrower;
    sc_detonate(world, call->target, by);
    if (sc_has(world, call->target, sc_health)) {
        sc_kill(world, call->target, by);
    } else {
        destroy(world, call);
    }
}

// ---- Counters, timers, waves and encounters

static void add(sc_world *world, const sc_call *call) {
    if (sc_is_enabled(world, call->target)) sc_counter_add(world, call->target, call->number, call->other);
}

static void set_running(sc_world *world, sc_entity entity, bool running) {
    sc_timer *timer = sc_get(world, entity, sc_timer);
    if (timer) timer->running = running;
    if (timer && running) timer->elapsed = 0;
    sc_waves *waves = sc_get(world, entity, sc_waves);
    if (waves) waves->running = running;
    sc_encounter *encounter = sc_get(world, entity, sc_encounter);
    if (encounter) encounter->running = running;
    sc_joint *joint = sc_get(world, entity, sc_joint);
    if (joint) joint->running = running;
}

static void start(sc_world *world, const sc_call *call) { set_running(world, call->target, true); }
static void stop(sc_world *world, const sc_call *call) { set_running(world, call->target, false); }

static void reset(sc_world *world, const sc_call *call) {
    sc_entity entity = call->target;
    sc_counter *counter = sc_get(world, entity, sc_counter);
    if (counter) counter->count = counter->start;
    sc_timer *timer = sc_get(world, entity, sc_timer);
    if (timer) timer->elapsed = 0;
    sc_waves *waves = sc_get(world, entity, sc_waves);
    if (waves) waves->elapsed = waves->fired = 0;
    if (sc_has(world, entity, sc_encounter)) sc_enter_phase(world, entity, SC_NO_ENTITY);
}

static void advance(sc_world *world, const sc_call *call) { sc_advance_encounter(world, call->target); }
static void spawn(sc_world *world, const sc_call *call) { sc_spawner_emit(world, call->target); }

// ---- Interaction and flow

static void lock(sc_world *world, const sc_call *call) {
    sc_get(world, call->target, sc_usable)->locked = true;
}
static void unlock(sc_world *world, const sc_call *call) {
    sc_get(world, call->target, sc_usable)->locked = false;
}
static void drop(sc_world *world, const sc_call *call) { sc_put_down(world, call->target); }

static void say(sc_world *world, const sc_call *call) { sc_say(world, call->target, call->other); }
static void save(sc_world *world, const sc_call *call) { sc_save_game(world, 0, sc_text(world, call->text)); }

static void restore(sc_world *world, const sc_call *call) {
    (void)call;
    sc_load_game(world, 0);
}

static void win(sc_world *world, const sc_call *call) {
    (void)call;
    sc_end_game(world, SC_STATE_WON);
}

static void lose(sc_world *world, const sc_call *call) {
    (void)call;
    sc_end_game(world, SC_STATE_LOST);
}

static void load(sc_world *world, const sc_call *call) {
    sc_change_level(world, &(sc_level_change){.level = sc_text(world, call->text)});
}
static void remember(sc_world *world, const sc_call *call) {
    sc_set_progress(world, sc_text(world, call->text), 1);
}
static void forget(sc_world *world, const sc_call *call) {
    sc_set_progress(world, sc_text(world, call->text), 0);
}

// ---- Animation

// Starts an animation that a speed of 0 was holding still.
static void set_going(sc_world *world, sc_entity entity) {
    sc_animation *animation = sc_get(world, entity, sc_animation);
    if (animation->speed == 0) animation->speed = 1;
}

static void animate(sc_world *world, const sc_call *call) {
    sc_play_once(world, call->target, sc_text(world, call->text));
    set_going(world, call->target);
}

static void loop(sc_world *world, const sc_call *call) {
    sc_play_loop(world, call->target, sc_text(world, call->text));
    set_going(world, call->target);
}

static void overlay(sc_world *world, const sc_call *call) {
    sc_play_layer(world, call->target,
                  &(sc_layer_desc){.clip = sc_text(world, call->text), .mask = SC_UPPER_BODY});
}

static void perform(sc_world *world, const sc_call *call) {
    sc_get(world, call->target, sc_animator)->custom = call->text;
}

static void collapse(sc_world *world, const sc_call *call) {
    sc_get(world, call->target, sc_ragdoll)->limp = true;
}

static void recover(sc_world *world, const sc_call *call) {
    if (sc_is_alive(world, sc_victim_of(world, call->target)))
        sc_get(world, call->target, sc_ragdoll)->limp = false;
}

static void wear(sc_world *world, const sc_call *call) {
    sc_wear(world, call->target, (sc_asset){call->text});
}

// ---- Time

static void freeze(sc_world *world, const sc_call *call) { sc_slow_time(world, 0, call->number); }
static void slow(sc_world *world, const sc_call *call) { sc_slow_time(world, 0.25f, call->number); }

const sc_action sc_built_in_actions[] = {
    {"enable", "Lets it take part", .run = enable},
    {"disable", "Takes it out of play", .run = disable},
    {"show", "Draws it", .run = show},
    {"hide", "Stops drawing it", .run = hide},
    {"destroy", "Removes it for good", .run = destroy},
    {"teleport", "Puts it where another object is", .run = teleport, .takes = SC_TAKES_OBJECT,
     .needs = &sc_transform_type},
    {"launch", "Throws it along the sender's Z, at so many m/s", .run = launch, .takes = SC_TAKES_NUMBER,
     .range = {-1e4f, 1e4f}},
    {"open", "Sends a mover to its far end", .run = open, .needs = &sc_mover_type},
    {"close", "Sends a mover back", .run = close, .needs = &sc_mover_type},
    {"toggle", "Opens or closes a mover; enables or disables anything else", .run = toggle},
    {"run", "Runs a joint's motor, at that speed if one is given", .run = run, .takes = SC_TAKES_NUMBER,
     .optional = true, .range = {-1e5f, 1e5f}, .needs = &sc_joint_type},
    {"reverse", "Turns a joint's motor the other way", .run = reverse, .needs = &sc_joint_type},
    {"break", "Snaps a joint", .run = snap, .needs = &sc_joint_type},
    {"damage", "Takes health from it", .run = damage, .takes = SC_TAKES_NUMBER, .range = {0, SC_HUGE},
     .needs = &sc_health_type},
    {"heal", "Gives it health", .run = heal, .takes = SC_TAKES_NUMBER, .range = {0, SC_HUGE},
     .needs = &sc_health_type},
    {"kill", "Kills it, even if it is invulnerable", .run = kill, .needs = &sc_health_type},
    {"attack", "Fires a weapon the way it faces", .run = attack, .needs = &sc_weapon_type},
    {"explode", "Sets off an explosive, which ends it", .run = explode, .needs = &sc_explosive_type},
    {"add", "Adds to a counter", .run = add, .takes = SC_TAKES_NUMBER, .optional = true, .usual = 1,
     .needs = &sc_counter_type},
    {"start", "Starts a timer afresh, or lets waves, an encounter or a motor run", .run = start},
    {"stop", "Halts a timer, waves, an encounter or a motor", .run = stop},
    {"reset", "Puts a counter, timer, waves or an encounter back to the beginning", .run = reset},
    {"advance", "Takes an encounter to its next phase", .run = advance, .needs = &sc_encounter_type},
    {"spawn", "Has a spawner make one copy", .run = spawn, .needs = &sc_spawner_type},
    {"lock", "Stops a usable thing from being used", .run = lock, .needs = &sc_usable_type},
    {"unlock", "Lets it be used", .run = unlock, .needs = &sc_usable_type},
    {"drop", "Has a player put down its item", .run = drop},
    {"say", "Shows a line of dialogue to the event's player, or else to all", .run = say,
     .needs = &sc_dialogue_type},
    {"save", "Saves the game in the autosave slot, under that name", .run = save, .takes = SC_TAKES_TEXT,
     .optional = true},
    {"restore", "Goes back to the game in the autosave slot", .run = restore},
    {"win", "Ends the game, won", .run = win},
    {"lose", "Ends the game, lost", .run = lose},
    {"load", "Changes to the level in that file", .run = load, .takes = SC_TAKES_TEXT},
    {"remember", "Adds a name to the progress", .run = remember, .takes = SC_TAKES_TEXT},
    {"forget", "Takes a name out of the progress", .run = forget, .takes = SC_TAKES_TEXT},
    {"animate", "Plays a clip once", .run = animate, .takes = SC_TAKES_TEXT, .optional = true},
    {"loop", "Plays a clip over and over", .run = loop, .takes = SC_TAKES_TEXT, .optional = true},
    {"overlay", "Plays a clip once on the upper body", .run = overlay, .takes = SC_TAKES_TEXT},
    {"perform", "Has an animator loop a clip as a state of its own; with no name, ends that state",
     .run = perform, .takes = SC_TAKES_TEXT, .optional = true, .needs = &sc_animator_type},
    {"collapse", "Has a ragdoll go limp", .run = collapse, .needs = &sc_ragdoll_type},
    {"recover", "Has a ragdoll get up, unless it is dead", .run = recover, .needs = &sc_ragdoll_type},
    {"wear", "Swaps its costume for that model", .run = wear, .takes = SC_TAKES_TEXT,
     .needs = &sc_transform_type},
    {"freeze", "Stops the whole world for so many seconds: a hit-stop", .run = freeze,
     .takes = SC_TAKES_NUMBER, .optional = true, .usual = 0.08f, .range = {0, 10}},
    {"slow", "Runs the whole world at a quarter of its speed, for so many seconds", .run = slow,
     .takes = SC_TAKES_NUMBER, .optional = true, .usual = 1, .range = {0, SC_MOST_SECONDS}},
    // These change nothing: the stage shows them when it sees their `acted` events.
    {"play", "Plays the named file, or else the target's `sound`, once", .takes = SC_TAKES_TEXT,
     .optional = true, .is_file = true},
    {"burst", "Throws particles of the named kind, or else the target's own, from its middle",
     .takes = SC_TAKES_TEXT, .optional = true},
    {"stain", "Spreads a pool of blood, so many metres across, under the target", .takes = SC_TAKES_NUMBER,
     .optional = true, .usual = 1.5f},
    {"rumble", "Shakes a player's pad for so many seconds", .takes = SC_TAKES_NUMBER, .optional = true,
     .usual = 0.25f, .range = {0, 5}, .needs = &sc_player_type},
    {0},
};
