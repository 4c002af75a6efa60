// Making a world and running it. A game leaves that to sc_run; tests and tools do it themselves:
//
//     sc_world *world = sc_world_create(&(sc_world_desc){
//         .parts = SC_PARTS(&sc_level_part, &sc_physics_part),
//         .types = SC_TYPES(&pad_type),
//         .systems = SC_SYSTEMS({.run = launch_on_enter}, {.run = regrow, .interval = 60}),
//     });
//     sc_tick(world);
#pragma once

#include <scoria/world/entity.h>

// The rate is fixed.
#define SC_TICKS_PER_SECOND 60
#define SC_TICK (1.0f / SC_TICKS_PER_SECOND) // seconds

// The nearest whole number of ticks. Durations are clamped to between 0 and a million seconds.
uint32_t sc_ticks_in(float seconds);

// Phases run from the lowest number up. For one of your own, pick a number between two of these.
enum {
    SC_PHASE_INPUT = -1000,  // commands become intentions
    SC_PHASE_UPDATE = 0,     // a game's rules
    SC_PHASE_STEER = 1000,   // agents choose where to go
    SC_PHASE_PHYSICS = 2000, // things move
    SC_PHASE_REACT = 3000,   // wiring, damage and what else follows from the motion
    SC_PHASE_LATE = 4000,    // animation, and what must see how the tick ended
};

// A function that runs in each tick, and when. Only `run` is needed.
typedef struct sc_system {
    void (*run)(sc_world *world);
    const char *name;  // for the profiler
    int32_t phase;     // within one, systems run in the order listed, those of parts first
    uint32_t interval; // it runs in ticks that are a multiple of this; 0 is every tick
    bool while_paused; // it also runs while the world is paused

    // A system may list every component and event type that it reads, and that it changes or sends. It may
    // then run beside its neighbours, and must not spawn, destroy, add, remove, attach, intern, grow a list,
    // warn, or use sc_world_random. One that lists nothing runs alone and may do anything.
    const sc_type *const *reads;
    const sc_type *const *writes;
} sc_system;
#define SC_SYSTEMS(...) ((const sc_system[]){__VA_ARGS__, {0}})

// Types and systems that belong together, such as the physics. It must outlive the worlds that use it.
typedef struct sc_part {
    const char *name;
    const sc_type *const *types; // components
    const sc_type *const *events;
    const sc_system *systems;
    const struct sc_action *actions; // for wiring: see gameplay.h

    // Completes entities that a level has just made and given their properties, parents first.
    bool (*prepare)(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error);

    // Called by sc_destroy for each entity that is about to go, while its whole family is still there.
    // It must not spawn, destroy, attach or detach.
    void (*farewell)(sc_world *world, sc_entity entity);

    // Data of the part's own for each world, such as a table worked out from the library: see sc_cache_of.
    // It is no part of the state, so results must be the same whatever it holds.
    void *(*create_cache)(sc_world *world);
    void (*destroy_cache)(void *cache);

    // The engine's own.
    const struct sc_store *const *stores;
    const struct sc_part *const *includes; // parts that join the world right after this one
    bool unhashed;                         // its components are left out of the state hash
    const sc_type *farewell_needs;         // `farewell` does nothing for an entity without this component
} sc_part;
#define SC_PARTS(...) ((const sc_part *const[]){__VA_ARGS__, NULL})

// What a world is made of. Every field is optional. The lists are copied.
typedef struct sc_world_desc {
    const sc_part *const *parts;
    const sc_type *const *types;
    const sc_type *const *events;
    const sc_system *systems;
    const struct sc_library *library; // the assets, which must outlive the world
    uint64_t seed;
    uint32_t threads; // 0 is 1. Results never depend on it
} sc_world_desc;

// A new world holds only SC_WORLD_ENTITY.
sc_world *sc_world_create(const sc_world_desc *desc);
void sc_world_destroy(sc_world *world);

// Runs the systems once, with the commands as they are now.
void sc_tick(sc_world *world);

// The number of the tick that is running or last ran. The first is 1.
uint32_t sc_now(const sc_world *world);

// From the next tick on, only systems marked `while_paused` run. The others catch up on events afterwards.
// Ticks are still counted, so time things by counting down, not by comparing with sc_now.
// A press that none of the former reads counts as the pause ends, if it is still held or was just made.
void sc_set_paused(sc_world *world, bool paused);
bool sc_is_paused(const sc_world *world);

// Slow motion and hit-stop. Ticks keep their rate, but only this share of them run the systems, so a system
// still advances by SC_TICK. Presses and messages wait for the next that does. Each level starts at 1.
void sc_set_time_scale(sc_world *world, float scale);           // from 0.01 to 1, until it is set again
void sc_slow_time(sc_world *world, float scale, float seconds); // from 0 to 1, for that long in real time
float sc_time_scale(const sc_world *world);                     // the least of all that are in force

// Like sc_now, but it leaves out the ticks that the time scale has skipped. An `interval` goes by this.
uint32_t sc_scaled_now(const sc_world *world);

// A hash of the simulation's state. Worlds with the same hash go on alike. The components that only the stage
// reads, such as sc_camera and sc_sprite, are left out.
uint64_t sc_world_hash(const sc_world *world);

// The world's generator, which is part of its state.
sc_random *sc_world_random(sc_world *world);

// What the world was made with. The parts end with NULL.
const struct sc_library *sc_world_library(const sc_world *world);
const sc_part *const *sc_world_parts(const sc_world *world);

// What the part's `create_cache` made for this world, or NULL.
void *sc_cache_of(const sc_world *world, const sc_part *part);

// Every component or event type of the world, in order of tag, then NULL.
const sc_type *const *sc_world_types(const sc_world *world);
const sc_type *const *sc_world_events(const sc_world *world);

// The component or event type that levels call by this name, in any case, or NULL.
// A game's type hides a built-in one.
const sc_type *sc_find_type(const sc_world *world, const char *name);
const sc_type *sc_find_event(const sc_world *world, const char *name);

// Where systems and loaders say what is wrong. It is no part of the state; the program prints and clears it.
sc_warnings *sc_world_warnings(sc_world *world);

// Shares the numbers from 0 to `count` among the world's threads, `grain` at a time. The job may read the
// world and change components that no other number touches; all else is as for a system that lists types.
// The events that it sends are queued when the loop ends, in the order of the numbers.
void sc_parallel(sc_world *world, uint32_t count, uint32_t grain,
                 void (*job)(void *context, uint32_t begin, uint32_t end), void *context);
