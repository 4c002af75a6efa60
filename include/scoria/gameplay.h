// The parts that action games are made of. Each is a component, which a level sets by properties and
// code by sc_add, and each speaks through events, which systems read and wiring acts on.
//
//     sc_entity barrel = sc_spawn_at(world, position);
//     sc_add(world, barrel, sc_health)->max = 20;
//     sc_add(world, barrel, sc_explosive)->radius = 4;
//     sc_wire(world, barrel, "death", "Gate: open after 1", &error);
#pragma once

#include <scoria/gameplay/animation.h>
#include <scoria/gameplay/attack.h>
#include <scoria/gameplay/dialogue.h>
#include <scoria/gameplay/encounter.h>
#include <scoria/gameplay/flow.h>
#include <scoria/gameplay/health.h>
#include <scoria/gameplay/interaction.h>
#include <scoria/gameplay/lock_on.h>
#include <scoria/gameplay/logic.h>
#include <scoria/gameplay/seats.h>
#include <scoria/gameplay/shot.h>
#include <scoria/gameplay/spawner.h>
#include <scoria/gameplay/wiring.h>

// List it after the level, physics and nav parts, which it needs.
extern const sc_part sc_gameplay_part;
