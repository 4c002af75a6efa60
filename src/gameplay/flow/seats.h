// What sessions need of seats (scoria/gameplay/seats.h).
#pragma once

#include <scoria/gameplay/seats.h>

SC_DECLARE_TYPE(sc_seats);

void sc_run_join_requests(sc_world *world);

bool sc_has_left(const sc_world *world, int32_t player);

// Gives a player who has never had a command the view of one who joins now. Joining does so too, but by then
// the input of that tick has been applied.
void sc_give_first_view(sc_world *world, int32_t player);

// Between ticks: leaves every seat but the first, with no event. The seats stay empty in later levels too.
void sc_vacate_seats(sc_world *world);

// Once a new level has loaded: moves the other players beside the first.
void sc_gather_players(sc_world *world);

// At a change of level: takes and leaves the seats in `to` that were taken and left in `from`. With `all`,
// the players whom the old level itself had placed keep their seats too.
void sc_carry_over_seats(sc_world *to, const sc_world *from, bool all);
