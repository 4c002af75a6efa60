// Scoria: all that a game needs. Start with app.h, then world.h.
#pragma once

#include <scoria/app.h>
#include <scoria/asset.h>
#include <scoria/base.h>
#include <scoria/collide.h>
#include <scoria/gameplay.h>
#include <scoria/level.h>
#include <scoria/nav.h>
#include <scoria/physics.h>
#include <scoria/stage.h>
#include <scoria/world.h>
