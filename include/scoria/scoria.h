// Scoria: all that a game needs. Start with app.h, then world.h.
//
// A program written for one release compiles and runs on later ones, unless CHANGELOG.md gives a step to
// upgrade. That holds for what these headers declare, apart from the folder `internal` and the fields of a
// struct that follow "The engine's own".
// Structs gain fields at their end and enums gain values, so fill in descriptors by name, and do not keep
// their bytes or numbers in files. All names that begin with sc_ or SC_ are the engine's.
//
// - Lengths are metres, with X right, Y forward and Z up. Durations are float seconds or whole ticks.
//   Angles in fields are degrees; only the maths takes radians. The screen is measured in points.
// - The world, stage or library comes first among the arguments, and results and the error last.
// - What you get from a `create` or `open` is yours to `destroy` or `close`, which do nothing with NULL.
//   Any other pointer that you are given is lent. What you pass is copied, unless it says otherwise.
// - A field left out of a descriptor has its default, which its comment gives in brackets or as "0 is ...".
//   A component starts from the defaults in docs/properties.md, and there zero mostly means zero.
// - A function with an sc_error fails by returning false, NULL or none. A programmer's mistake stops the
//   program with a message.
#pragma once

#include <scoria/animation.h>
#include <scoria/app.h>
#include <scoria/asset.h>
#include <scoria/base.h>
#include <scoria/collide.h>
#include <scoria/gameplay.h>
#include <scoria/level.h>
#include <scoria/nav.h>
#include <scoria/physics.h>
#include <scoria/scene.h>
#include <scoria/stage.h>
#include <scoria/world.h>
