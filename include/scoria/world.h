// The world is the whole state of a game: entities, their components, events and the players' commands.
// Systems change it, 60 ticks a second, and the same commands always give the same bits.
//
//     static void burn(sc_world *world) {
//         SC_EACH(world, entity, &fire_type, &sc_health_type) {
//             sc_get(world, entity, sc_health)->current -= sc_read(world, entity, fire)->heat * SC_TICK;
//         }
//     }
#pragma once

#include <scoria/world/command.h>
#include <scoria/world/debug.h>
#include <scoria/world/entity.h>
#include <scoria/world/event.h>
#include <scoria/world/save.h>
#include <scoria/world/schedule.h>
#include <scoria/world/snapshot.h>
#include <scoria/world/storage.h>
#include <scoria/world/transform.h>
#include <scoria/world/type.h>
