// A bot plays one attempt: it gives the player's commands, ticks the world, and records what happened.
#pragma once

#include "check/check.h"
#include "check/objectives.h"

#include <scoria/physics.h>

typedef enum sc_bot_ending {
    SC_BOT_UNDER_WAY,
    SC_BOT_AT_REST,
    SC_BOT_FELL,
    SC_BOT_DIED,
    SC_BOT_FINISHED,
    SC_BOT_ADRIFT
} sc_bot_ending;

typedef struct sc_bot_outcome {
    sc_bot_ending ending;
    uint32_t tick;
    sc_vec3 feet;
    float health;
    sc_objective_flags flags;
    sc_entity ground;   // the last entity that the bot stood on, climbed or swam in
    sc_entity platform; // the mover that `ground` belongs to, if any
    sc_vec3 ledge;      // where the bot last sank below that ground
    sc_entity killer;   // what killed the bot outright, if anything
    bool reversible;    // the attempt was a plain walk, which could be walked back
    bool intended;      // the bot met something marked `intended`
} sc_bot_outcome;

typedef struct sc_bot {
    sc_world *world;
    const sc_objectives *objectives;
    sc_entity player;
    sc_bot_input input;   // for the next tick
    sc_bot_inputs inputs; // each change so far
    sc_bot_outcome outcome;
    float ground_height;
    sc_bot_trail *trail;       // if set, it gets the feet after each tick
    const sc_check_desc *desc; // if set, the attempt ends when its `must_stop` says so
    uint32_t ducks_until;      // a tick
} sc_bot;

// A bot for one attempt from the world as it is. Release its `inputs` afterwards.
sc_bot sc_bot_for(sc_world *world, const sc_objectives *objectives, const sc_objective_flags *flags);

const sc_character *sc_bot_body(const sc_bot *bot);

// Whether the bot stands, hangs on a ladder or swims.
bool sc_bot_is_supported(const sc_bot *bot);

// These do nothing once the attempt has ended. sc_bot_tick returns whether it goes on.
bool sc_bot_tick(sc_bot *bot);
void sc_bot_wait(sc_bot *bot, uint32_t ticks);
void sc_bot_press(sc_bot *bot, sc_bot_button button); // for one tick
void sc_bot_settle(sc_bot *bot); // ends the attempt: gets out, and lets go until the bot is still

void sc_bot_face(sc_bot *bot, sc_vec3 direction);
void sc_bot_look_at(sc_bot *bot, sc_vec3 point);

// Steers toward the point, slowing as the bot nears it. Returns the horizontal distance.
float sc_bot_steer(sc_bot *bot, sc_vec3 point);

// Plays a script up to the tick of its last line.
void sc_bot_play_script(sc_bot *bot, const sc_bot_inputs *script);

// ---- Moves (moves.c). Each watches the world as it goes, as a player does, and another may follow it.

// In all of them the bot crouches where a wall has a gap under it, and climbs the ladders that it meets.

// Walks or swims straight on. Returns whether the bot got that far, with nothing in the way and no fall.
bool sc_bot_walk(sc_bot *bot, sc_vec3 direction, float distance);

// Goes to a point, and gives up when the bot gets no nearer. With `jumps`, it jumps at edges and walls.
void sc_bot_head_for(sc_bot *bot, sc_vec3 point, bool jumps);

// Runs toward a point on `ground`, which may be moving or none. The bot jumps at an edge, at a wall or
// `takeoff` metres from the point, and steers until it lands.
void sc_bot_jump_to(sc_bot *bot, sc_vec3 point, sc_entity ground, float takeoff);

// How a bot tries one of the game's own buttons, which may be a dash, a glide or a second jump.
typedef struct sc_bot_stunt {
    uint32_t button;
    bool jumps;
    uint32_t delay, hold; // ticks from the takeoff until the press, and for which the button is held
    uint32_t flight;      // ticks after the takeoff for which it steers on
} sc_bot_stunt;

// Runs on to an edge or a wall, and does the stunt there. A button that is held all through is held in the
// run too.
void sc_bot_do_stunt(sc_bot *bot, sc_vec3 direction, const sc_bot_stunt *stunt);

// Gets into a vehicle, and drives it toward a point for at most that long.
void sc_bot_drive(sc_bot *bot, sc_entity vehicle, sc_vec3 point, uint32_t ticks);

// Goes to the side of a ladder that it is nearest to, and then up it, or down from its top.
void sc_bot_take_ladder(sc_bot *bot, sc_entity ladder);

typedef bool (*sc_bot_interrupt)(const sc_bot *bot);

// Follows the navmesh as near to the point as it leads, or until `interrupt`, if given, returns true.
void sc_bot_follow_route(sc_bot *bot, sc_vec3 point, sc_bot_interrupt interrupt);

// Walks up to the object while looking at `point`, and uses it.
void sc_bot_go_and_use(sc_bot *bot, sc_entity objective, sc_vec3 point);

bool sc_bot_is_at_edge_or_wall(const sc_bot *bot);

// The ground or mover under a point, within `depth`.
bool sc_bot_ground_below(const sc_bot *bot, sc_vec3 point, float depth, sc_query_hit *hit);

// ---- Fighting (fight.c)

bool sc_bot_is_armed(const sc_bot *bot);

// Fights for as long as the bot's blows keep landing. Returns false, and does nothing, unless the level's
// wiring waits for a death here: of something in sight, or of an encounter's foes.
bool sc_bot_fight(sc_bot *bot, sc_random *random);

// Follows the navmesh toward the point, and stops to fight each enemy that the bot sees.
void sc_bot_fight_through(sc_bot *bot, sc_vec3 point, sc_random *random);
