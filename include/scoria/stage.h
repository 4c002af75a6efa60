// The stage is what players see. It draws the world by itself; a game adds to that with presenters,
// which run once a frame and can only read the world.
//
//     static void show_hits(const sc_world *world, sc_stage *stage) {
//         SC_CUES(stage, hit, sc_damage) sc_flash(stage, hit->entity, SC_WHITE, 0.1f);
//         sc_draw_text(stage, &(sc_text_style){.position = {20, 20}}, "Tick %u", sc_now(world));
//     }
//
// Nothing on the stage is part of the game's state, so a replay or a rewind never shows anything twice.
#pragma once

#include <scoria/stage/camera.h>
#include <scoria/stage/effects.h>
#include <scoria/stage/look.h>
#include <scoria/stage/presenter.h>
#include <scoria/stage/sound.h>
#include <scoria/stage/text.h>
#include <scoria/stage/ui.h>
