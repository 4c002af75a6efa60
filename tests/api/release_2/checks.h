// What the files of this program share. Like a game, it sees only the public headers.
#pragma once

#include <scoria/scoria.h>

#include <string.h>

#define CHECK(condition) SC_ASSERT(condition, "this no longer holds: %s", #condition)

void use_animation(void);
void use_credit(void);
void use_sky(void);
void use_joints(void);
void use_feel(void);
void use_physics(void);
void use_moves(void);
void use_stage(void);
void use_identity(void);
void use_touch(void);
void use_seats(void);
void use_vehicles(void);
void use_widgets(void);
void use_sessions(void);
void use_world(void);
