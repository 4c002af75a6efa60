// Two teams fight on the steps, with swords and guns, until they fall as ragdolls. They blend their gaits,
// attack in layers, dodge by root motion and use each kind of IK, and each carries something on a bone.
#include "brawl.h"

#include "../support/figure.h"

#include <scoria/gameplay.h>
#include <scoria/nav.h>
#include <scoria/physics.h>
#include <scoria/scene.h>

enum { FIGHTERS = 6 };

void add_brawlers_model(sc_library *library) { add_figure(library, (figure_desc){.name = "figure"}); }

static sc_entity add_fighter(sc_world *world, int number) {
    const char *team = number % 2 ? "Red" : "Blue", *foes = number % 2 ? "Blue" : "Red";
    sc_entity fighter = sc_spawn_at(world, sc_v3(5 + 0.8f * (float)number, number % 2 ? -3.5f : -9, 2.5f));
    sc_set_name(world, fighter, team);
    sc_add(world, fighter, sc_character)->speed = 2 + 0.5f * (float)number;
    sc_add(world, fighter, sc_agent)->chase = sc_intern(world, foes);
    sc_add(world, fighter, sc_team)->name = sc_intern(world, team);
    sc_add(world, fighter, sc_health)->max = 60 + 20 * (float)number;

    sc_weapon *weapon = sc_add(world, fighter, sc_weapon);
    weapon->kind = number < 4 ? SC_WEAPON_MELEE : SC_WEAPON_HITSCAN;
    weapon->target = sc_intern(world, foes);
    weapon->knockback = 2;
    weapon->spread = 3;
    weapon->cooldown = 1.2f;

    sc_wear(world, fighter, sc_asset_named("figure"));
    sc_add(world, fighter, sc_animator)->run_speed = 5;
    sc_add(world, fighter, sc_root_motion);
    sc_add(world, fighter, sc_foot_ik);
    sc_add(world, fighter, sc_ragdoll);
    sc_add_clip_marker(world, fighter, "Run", (sc_clip_marker){"step", 0.1f});
    sc_attach_to_bone(world, sc_spawn_at(world, SC_UP), fighter, "Hand.R");
    return fighter;
}

void add_brawl(sc_world *world) {
    for (int i = 0; i < FIGHTERS; i++) {
        sc_entity fighter = add_fighter(world, i), player = sc_find_player(world, 1);
        sc_add(world, fighter, sc_look_ik)->target = player;
        sc_limb_ik *arm = sc_add(world, fighter, sc_limb_ik);
        arm->bone = sc_intern(world, "Hand.L");
        arm->target = player;
    }
}

void stir_brawl(sc_world *world) {
    SC_EACH(world, fighter, &sc_ragdoll_type) {
        uint32_t moment = (sc_now(world) + 70 * fighter.index) % 420;
        if (!sc_is_alive(world, fighter)) continue;
        if (moment == 0) sc_play_once(world, fighter, "Dodge");
        if (moment == 60) sc_play_layer(world, fighter, &(sc_layer_desc){"Flap", .additive = true});
        if (moment == 300) sc_push_ragdoll(world, fighter, sc_v3(0, -2, 1), sc_eye_of(world, fighter));
        if (moment == 380) sc_get(world, fighter, sc_ragdoll)->limp = false;
    }
}
