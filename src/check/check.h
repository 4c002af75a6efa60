// The level checker: bots play a level, and report its faults with scripts that show them.
//
//     sc_report report = sc_check_level(&(sc_check_desc){.worlds = &world, .world_count = 1});
//     SC_ITEMS(finding, report.findings) puts(finding->message);
//     sc_report_release(&report);
//
// docs/internals/checker.md describes the method.
#pragma once

#include "base/memory.h"

#include <scoria/world.h>

// What the first player does from `tick` on.
typedef struct sc_bot_input {
    uint32_t tick;
    float yaw, pitch; // degrees
    sc_vec2 move;     // as in a command
    uint32_t buttons; // a bit for each of the sc_bot_buttons
    bool resumes;     // the bot first leaves the title screen
    bool answers;     // it answers the line of dialogue that it is reading,
    sc_entity choice; // with this choice, if any
} sc_bot_input;
typedef SC_ARRAY(sc_bot_input) sc_bot_inputs;

typedef enum sc_bot_button { SC_BOT_JUMP, SC_BOT_USE, SC_BOT_DROP, SC_BOT_CROUCH, SC_BOT_FIRE } sc_bot_button;

// The action names of the sc_bot_button values, and then of the game's own buttons.
typedef struct sc_bot_buttons {
    const char *names[32];
    uint32_t count;
} sc_bot_buttons;

// Sets the commands for the next tick, as a script's line does.
void sc_bot_apply_input(sc_world *world, const sc_bot_buttons *buttons, const sc_bot_input *input);

typedef struct sc_finding {
    const char *kind; // "property", "wiring", "unreachable", "leak" or "trap"
    const char *object, *message;
    sc_vec3 position;
    sc_bot_inputs script; // for a leak or a trap
} sc_finding;

typedef SC_ARRAY(sc_vec3) sc_bot_trail;

typedef struct sc_coverage {
    uint64_t ticks, budget;
    uint32_t spots, spots_tried;   // cells, each about a square metre to stand on
    uint32_t situations;           // sets of completed objectives
    uint32_t goals, goals_reached; // items, sockets and exits
    bool out_of_budget;            // or stopped; a budget of `ticks` gives the same report
} sc_coverage;

typedef struct sc_report {
    SC_ARRAY(sc_finding) findings; // causes before consequences
    sc_bot_inputs solution;        // empty if none was found
    sc_bot_trail solution_trail;   // the feet, tick by tick
    sc_bot_trail stood;            // a point in each cell, the start first
    sc_bot_buttons buttons;        // of the scripts
    sc_coverage coverage;
    bool is_unplayed; // the first player is no character, so only properties and wires were checked
    sc_arena texts;
} sc_report;

enum { SC_OPENING_TICKS = 2 };               // one to leave a title, and one for the level's opening wires
enum { SC_USUAL_BUDGET = 10 * 1000 * 1000 }; // ticks: two days of play

typedef struct sc_check_desc {
    // Copies of one level that have not ticked yet, one for each thread. The first holds the warnings of the
    // load; the check clears those, and otherwise leaves it as it was. The report does not depend on the
    // number of copies.
    sc_world *const *worlds;
    uint32_t world_count;

    // All optional.
    const char *const *actions; // the game's buttons, which must outlive the report
    uint32_t action_count;
    uint64_t budget; // ticks
    uint64_t seed;
    void (*progress)(void *context, const sc_coverage *coverage); // after each round of visits
    bool (*must_stop)(void *context); // asked often, on any thread. Once true, it must stay so
    void *context;
} sc_check_desc;

// The level must have a first player.
sc_report sc_check_level(const sc_check_desc *desc);
void sc_report_release(sc_report *report);

// Draws the level from above, with the report on it, as a PNG. It first plays the opening ticks, in
// which a game may build the level.
bool sc_save_map(sc_world *world, const sc_report *report, const char *path, sc_error *error);
