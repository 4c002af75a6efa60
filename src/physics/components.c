// The field tables of the physics' components and events.
#include "physics/character/character.h"

// clang-format off
SC_TYPE(sc_collider, "Makes the object solid. Every mesh has one, unless its shape is none",
    SC_PROP(shape, "Auto is mesh; but hull on a body, and box on a trigger or an empty",
            .choices = SC_CHOICES("auto", "mesh", "box", "sphere", "capsule", "hull", "none", "cylinder")),
    SC_FIELD(mesh, "What to take the shape from, if not the mesh that is drawn"),
    SC_FIELD(center, "Of the box that a box, sphere, capsule or cylinder is fitted to"),
    SC_FIELD(half_size, "Of that box; zero is the mesh's own"),
    SC_PROP(friction, "Two surfaces combine by their geometric mean", .initial = {0.6}, .range = {0, 1000}),
    SC_PROP(bounce, "The share of speed kept in a rebound; the larger of two counts", .range = {0, 1}),
    SC_PROP(layers, "A bit for each layer that it is on", .initial = {1}),
    SC_PROP(mask, "A bit for each layer that it meets", .initial = {SC_ALL_LAYERS}),
    SC_PROP(conveyor, "Its surface runs like a belt: m/s in its own axes", .range = {-1000, 1000}));

SC_TYPE(sc_pose, "A place and a rotation",
    SC_FIELD(position, "In metres"),
    SC_FIELD(rotation, "A quaternion: x, y, z, w"));

SC_TYPE(sc_character_memory, "What the character controller keeps from one tick to the next",
    SC_FIELD(feet, "Where the last move ended"),
    SC_FIELD(teleports, "The transform's count, as last seen"),
    SC_FIELD(ground_pose, "Where its ground was", .record = &sc_pose_type),
    SC_FIELD(carried, "The velocity of its ground, which it keeps in the air"),
    SC_FIELD(tread, "How far what it stands on is above its feet"),
    SC_FIELD(lifted, "How far movers have pushed it up in this tick"),
    SC_FIELD(load, "The force with which it weighs on a body, in N"),
    SC_FIELD(sinking, "How fast that body was giving way under it"),
    SC_FIELD(jump_buffer_left, "Seconds for which it still wants to jump"),
    SC_FIELD(coyote_left, "Seconds for which it still may"),
    SC_FIELD(stoop, "How far its eye has sunk to a crouch", .range = {0, 1}),
    SC_FIELD(immersion, "How deep it is in water, as a share of the depth at which it swims", .range = {0, 1}),
    SC_FIELD(regrip_left, "Seconds before it can take hold of a ladder again"),
    SC_FIELD(clearing, "The middle of a disc of level floor with nothing on it"),
    SC_FIELD(clearing_radius, "The size of that disc"),
    SC_FIELD(clearing_key, "For which tick and capsule that holds"),
    SC_FIELD(stance, "It stands on an edge (0), on a face (1) or against a step (2)"),
    SC_FIELD(has_moved, "There has been a last move"),
    SC_FIELD(has_clearing, "Whether there is such a disc"),
    SC_FIELD(was_commanded, "Its wish came from a player's command"),
    SC_FIELD(shuns_ladders, "It is an agent whose route does not lead over a ladder now"));

#define ANY_SPEED .range = {-SC_FASTEST_CHARACTER, SC_FASTEST_CHARACTER}

SC_TYPE(sc_character, "An upright capsule that walks and jumps. Its position is its feet",
    SC_PROP(radius, "Of the capsule, in metres", .initial = {0.4},
            .range = {SC_THINNEST_CHARACTER, SC_LARGEST_CHARACTER}),
    SC_PROP(height, "Of the capsule, in metres", .initial = {1.8}, .range = {0, SC_LARGEST_CHARACTER}),
    SC_PROP(step, "The highest step that it walks up", .initial = {0.35}, .range = {0, SC_LARGEST_CHARACTER}),
    SC_PROP(slope, "The steepest slope that it stands on, in degrees", .initial = {45}, .range = {0, 90}),
    SC_PROP(speed, "Top speed over the ground plane, in m/s", .initial = {5}, .range = {0, SC_FASTEST_CHARACTER}),
    SC_PROP(jump, "How high it jumps, in metres", .initial = {1.1}, .range = {0, 1000}),
    SC_PROP(response, "Seconds from standing to top speed", .initial = {0.1}, .range = {0, 100}),
    SC_PROP(air_control, "The share of that acceleration in the air", .initial = {0.5}, .range = {0, 1}),
    SC_PROP(coyote_time, "Seconds after walking off an edge in which it can still jump", .initial = {0.1},
            .range = {0, 10}),
    SC_PROP(jump_buffer, "Seconds before landing from which a jump is remembered", .initial = {0.1},
            .range = {0, 10}),
    SC_PROP(gravity, "A multiple of the level's gravity", .initial = {1}, .range = {-100, 100}),
    SC_PROP(mass, "In kg, for the bodies that it stands on and pushes", .initial = {80}, .range = {0, 1e5}),
    SC_PROP(layers, "A bit for each layer that it is on", .initial = {1}),
    SC_PROP(mask, "A bit for each layer that it meets", .initial = {SC_ALL_LAYERS}),
    SC_FIELD(wish, "The velocity that it wants, over the ground plane", ANY_SPEED),
    SC_FIELD(wants_jump, "It is to jump"),
    SC_FIELD(steered, "It takes its wish at once, and does not block others that are steered"),
    SC_FIELD(ignores_commands, "A player's commands do not drive it"),
    SC_FIELD(velocity, "In m/s, not counting the ground that carries it", ANY_SPEED),
    SC_FIELD(push, "The part of its velocity that came from pushes", ANY_SPEED),
    SC_FIELD(grounded, "It stands on something"),
    SC_FIELD(landing_speed, "How fast it landed, in the tick that it does"),
    SC_FIELD(ground, "What it stands on"),
    SC_FIELD(wall, "What it ran into in this tick"),
    SC_FIELD(ceiling, "What stopped its rise in this tick"),
    SC_FIELD(ground_normal, "Out of the ground", .range = {-2, 2}),
    SC_FIELD(wall_normal, "Out of the wall, or of its ladder"),
    SC_PROP(crouch, "Its height while it crouches; 0 if it cannot", .range = {0, SC_LARGEST_CHARACTER}),
    SC_PROP(crouch_pace, "The share of its speed while it crouches", .initial = {0.4}, .range = {0, 10}),
    SC_PROP(swim_pace, "The share of its speed while it swims; with 0, an agent keeps out of deep water", .initial = {0.6},
            .range = {0, 10}),
    SC_PROP(climb_pace, "The share of a ladder's speed at which it climbs; 0 if it cannot", .initial = {1}, .range = {0, 10}),
    SC_FIELD(wants_crouch, "It is to crouch"),
    SC_FIELD(crouching, "It is at its crouching height"),
    SC_FIELD(climbing, "It is on a ladder"),
    SC_FIELD(swimming, "It is out of its depth in water"),
    SC_FIELD(ladder, "What it climbs"),
    SC_FIELD(water, "What it wades or swims in"),
    SC_FIELD(memory, "The controller's own", .record = &sc_character_memory_type));

SC_TYPE(sc_mover, "A door, lift, platform or turntable",
    SC_PROP(offset, "From closed to open, in its own axes, in metres", .range = {-1e5, 1e5}),
    SC_PROP(turn, "From closed to open, about its Z, in degrees", .range = {-1e5, 1e5}),
    SC_PROP(curve, "A curve for its origin to travel along"),
    SC_PROP(seconds, "From closed to open", .initial = {1}, .range = {0, 1e6}),
    SC_PROP(loop, "It goes to and fro from the start, or round and round a closed curve"),
    SC_PROP(spin, "It turns for ever about its Z, in degrees/s", .range = {-1e4, 1e4}),
    SC_PROP(waits_for_bodies, "Has no effect: every mover waits for a body that has nowhere to go"),
    SC_PROP(open, "It is open or opening"),
    SC_FIELD(progress, "From 0, closed, to 1", .range = {0, 1}),
    SC_FIELD(blocked, "It is waiting, so as not to crush something"),
    SC_PROP(ease, "It speeds up from each end, and slows toward the other"),
    SC_PROP(faces_along, "Its front, -Y, points along its curve"),
    SC_PROP(swing, "It swings like a pendulum about its Z: degrees to each side, with `seconds` between them",
            .range = {-180, 180}),
    SC_FIELD(started, "It has taken note of where it stands"),
    SC_FIELD(angle, "How far it has spun, in degrees"),
    SC_FIELD(curve_start, "How far along a closed curve it began"),
    SC_FIELD(home, "Where it is when closed", .record = &sc_pose_type),
    SC_FIELD(placed, "Where it last put itself", .record = &sc_pose_type),
    SC_FIELD(swing_phase, "In degrees, of a whole swing to and fro"));

SC_TYPE(sc_trigger, "Is not solid, and sends enter, leave, occupied and empty",
    SC_PROP(by, "It notices only characters and bodies whose name fits this pattern", .initial_text = "*"));

SC_TYPE(sc_ladder, "Is not solid, and characters climb it",
    SC_PROP(speed, "Of climbing, in m/s", .initial = {2.5}, .range = {0, 100}));

SC_TYPE(sc_water, "Is not solid. Bodies float in it, and characters swim",
    SC_PROP(density, "In kg/m³", .initial = {1000}, .range = {0, 1e5}),
    SC_PROP(drag, "On bodies, as a multiple of water's", .initial = {1}, .range = {0, 1000}),
    SC_PROP(current, "In m/s, along its own axes", .range = {-100, 100}));

SC_TYPE(sc_jump, "A character has jumped",
    SC_FIELD(entity, "The character"));
SC_TYPE(sc_land, "A character has landed",
    SC_FIELD(entity, "The character"), SC_FIELD(other, "Its ground"), SC_FIELD(speed, "Downward, in m/s"));
SC_TYPE(sc_fall, "Something has fallen out of the level",
    SC_FIELD(entity, "The character or body"));

SC_TYPE(sc_opened, "A mover has got to its open end",
    SC_FIELD(entity, "The mover"));
SC_TYPE(sc_closed, "A mover has got back to its closed end",
    SC_FIELD(entity, "The mover"));
SC_TYPE(sc_crush, "A mover has begun to wait, so as not to crush something",
    SC_FIELD(entity, "The mover"), SC_FIELD(other, "The character or body"));

SC_TYPE(sc_enter, "Something has entered a trigger",
    SC_FIELD(entity, "The trigger"), SC_FIELD(other, "The character or body"));
SC_TYPE(sc_leave, "Something has left a trigger",
    SC_FIELD(entity, "The trigger"), SC_FIELD(other, "The character or body"));
SC_TYPE(sc_occupied, "A trigger that was empty has been entered",
    SC_FIELD(entity, "The trigger"), SC_FIELD(other, "The first one in"));
SC_TYPE(sc_empty, "The last one in a trigger has left",
    SC_FIELD(entity, "The trigger"), SC_FIELD(other, "The last one out"));
// clang-format on
