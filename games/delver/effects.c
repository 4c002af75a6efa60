// What moving and fighting look and sound like, where the level's wiring does not say.
#include "delver.h"

#include <string.h>

SC_TAG(boss, "Its fight has music of its own, and its blows are marked on the ground beforehand");

void show_moves(const sc_world *world, sc_stage *stage) {
    const sc_trail blade = {.base = {0, 0, -0.45f}, .tip = {0, 0, -1.25f}, 0.14f, {2, 1.4f, 0.7f, 0.35f}};
    SC_EACH(world, entity, &hero_type, &sc_animator_type) {
        if (sc_read(world, entity, sc_animator)->activity == SC_ACTIVITY_ATTACKING)
            sc_draw_trail(stage, entity, "hand.R", &blade);
        if (sc_read(world, entity, hero)->roll_left == 0) continue;
        sc_spray(stage, entity, &(sc_particles){.kind = SC_PARTICLES_DUST});
        sc_loop_sound(stage, &(sc_sound_desc){"roll.ogg", .entity = entity});
    }
    SC_EACH(world, cart, &sc_vehicle_type) {
        const sc_vehicle *vehicle = sc_read(world, cart, sc_vehicle);
        float pace = sc_min(sc_abs(vehicle->forward_speed) / vehicle->speed, 1);
        sc_loop_sound(stage, &(sc_sound_desc){"cart.ogg", cart, .fade = 1 - pace, .pitch = 0.6f + pace / 2});
    }
    SC_CUES(stage, enter, sc_enter) {
        if (!sc_has(world, enter->entity, sc_water) || !sc_has(world, enter->other, hero)) continue;
        const sc_particles spray = {
            .kind = SC_PARTICLES_DEBRIS, .count = 30, .color = sc_hex_color(0xB0F0FF)};
        sc_burst(stage, &spray, sc_shown_pose(stage, enter->other).position, SC_UP);
        sc_play(stage, "splash.ogg", enter->other);
    }
}

void show_blows(const sc_world *world, sc_stage *stage) {
    SC_CUES(stage, fire, sc_fire) {
        if (sc_has(world, fire->other, hero))
            sc_play_sound(stage, &(sc_sound_desc){"swing.ogg", fire->other, .vary = 0.15f});
    }
    SC_CUES(stage, damage, sc_damage) {
        if (sc_has(world, damage->entity, hero)) {
            sc_flash(stage, damage->entity, sc_hex_color(0xFF2020), 0.25f);
            sc_shake(stage, player_of(world, damage->entity), 0.5f);
            continue;
        }
        sc_flash(stage, damage->entity, SC_WHITE, 0.08f);
        sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_SPARKS}, damage->position, SC_UP);
        sc_play_sound(stage, &(sc_sound_desc){"hit.ogg", .position = &damage->position, .vary = 0.15f});
        if (sc_has(world, damage->other, hero)) sc_shake(stage, player_of(world, damage->other), 0.25f);
    }
    SC_CUES(stage, heal, sc_heal) {
        sc_flash(stage, heal->entity, sc_hex_color(0x80FF90), 0.5f);
        sc_play(stage, "drink.ogg", heal->entity);
    }
}

void show_boss(const sc_world *world, sc_stage *stage) {
    SC_EACH(world, boss, &boss_type, &sc_agent_type) {
        if (sc_is_alive(world, boss) && sc_is_alive(world, sc_read(world, boss, sc_agent)->target))
            sc_play_music(stage, "boss.ogg");
    }
    SC_CUES(stage, fire, sc_fire) {
        if (!sc_has(world, fire->entity, boss)) continue;
        const sc_weapon *hammer = sc_read(world, fire->entity, sc_weapon);
        sc_decal ring = {
            .image = sc_stage_asset(stage, "ring.png"), .color = {3, 0.3f, 0.2f, 1}, .unlit = true};
        ring.size = 2 * (hammer->range + sc_read(world, fire->entity, sc_character)->radius);
        ring.spreading = hammer->windup / 2;
        ring.seconds = 1.5f * hammer->windup;
        sc_stain(stage, &ring, sc_plus(sc_cue_position(fire), SC_UP), SC_DOWN);
    }
    SC_CUES(stage, acted, sc_acted) {
        if (strcmp(sc_text(world, acted->action), "quake") != 0) continue;
        for (int32_t player = 1; player <= MOST_HEROES; player++) sc_shake(stage, player, 0.7f);
    }
}
