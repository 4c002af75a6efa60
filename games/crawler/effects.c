// What a fight looks and sounds like.
#include "crawler.h"

static void draw_ring(sc_stage *stage, sc_vec3 position, float radius, sc_color color, float seconds) {
    sc_decal ring = {.image = sc_stage_asset(stage, "ring.png"), .color = color, .size = 2 * radius};
    ring.unlit = true;
    ring.spreading = seconds / 2;
    ring.seconds = seconds;
    sc_stain(stage, &ring, sc_plus(position, SC_UP), SC_DOWN);
}

// Sparks fly outward all along the edge of a blow.
static void draw_sweep(sc_stage *stage, const sc_fire *fire, const sc_weapon *weapon) {
    sc_particles streak = {
        .kind = SC_PARTICLES_DOTS, .count = 2, .spread = 4, .speed = weapon->range * 4, .drag = 6};
    streak.seconds = 0.35f;
    streak.size = 0.3f;
    streak.end_size = 0.04f;
    streak.color = sc_brightened(sc_hex_color(GOLD), 4);
    int32_t steps = sc_round(weapon->arc / 6);
    for (int32_t step = -steps; step <= steps; step++) {
        sc_vec3 way = sc_heading(sc_yaw_of(fire->direction) + sc_radians(3 * (float)step), 0);
        sc_burst(stage, &streak, sc_along(fire->origin, way, weapon->range / 2), way);
    }
}

void show_attacks(const sc_world *world, sc_stage *stage) {
    SC_CUES(stage, fire, sc_fire) {
        const sc_weapon *weapon = sc_read(world, fire->entity, sc_weapon);
        if (!weapon || weapon->kind != SC_WEAPON_MELEE) continue;
        if (sc_has(world, fire->other, boss)) { // a warning, while it winds up
            draw_ring(stage, sc_cue_position(fire), weapon->range, sc_brightened(sc_hex_color(BLOOD), 3),
                      2 * weapon->windup);
        } else if (sc_has(world, fire->other, hero)) {
            bool is_whirl = weapon->arc >= 360;
            draw_sweep(stage, fire, weapon);
            sc_play_sound(stage,
                          &(sc_sound_desc){.file = is_whirl ? "whirl.ogg" : "swing.ogg", .vary = 0.12f});
            if (is_whirl) sc_shake(stage, index_of(world, fire->other), 0.5f);
        }
    }
}

void show_wounds(const sc_world *world, sc_stage *stage) {
    SC_CUES(stage, damage, sc_damage) {
        if (!sc_has(world, damage->entity, hero)) {
            sc_flash(stage, damage->entity, SC_WHITE, 0.1f);
            continue;
        }
        sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_BLOOD, .count = 8}, damage->position, SC_UP);
        if (!sc_is_local_player(stage, index_of(world, damage->entity))) continue;
        sc_play_sound(stage, &(sc_sound_desc){.file = "hurt.ogg", .vary = 0.15f});
        sc_shake(stage, index_of(world, damage->entity), damage->amount / 40);
    }

    bool any_fell = false;
    SC_CUES(stage, death, sc_death) {
        if (!sc_has(world, death->entity, sc_agent) || sc_has(world, death->entity, hero)) continue;
        sc_vec3 chest = sc_plus(sc_cue_position(death), SC_UP);
        sc_particles splinters = {.kind = SC_PARTICLES_DEBRIS, .count = 8, .color = sc_hex_color(0xE8DDBE)};
        sc_burst(stage, &splinters, chest, SC_UP);
        sc_stain(stage, &(sc_decal){.image = sc_stage_asset(stage, "bones.png"), .seconds = 25}, chest,
                 SC_DOWN);
        any_fell = true;
    }
    if (any_fell) sc_play_sound(stage, &(sc_sound_desc){.file = "crack.ogg", .vary = 0.2f});
}

void play_boss_music(const sc_world *world, sc_stage *stage) {
    SC_EACH(world, boss, &boss_type, &sc_agent_type) {
        if (sc_is_alive(world, boss) && sc_is_alive(world, sc_read(world, boss, sc_agent)->target))
            sc_play_music(stage, "boss.ogg");
    }
}

// Lights up what a click would attack, and marks where one has sent the hero.
void show_pointer(const sc_world *world, sc_stage *stage) {
    SC_EACH(world, player, &hero_type) {
        if (!sc_is_local_player(stage, index_of(world, player))) continue;
        sc_entity pointed = pointed_target(world, player);
        const sc_agent *agent = sc_read(world, player, sc_agent);
        if (sc_exists(world, pointed)) {
            sc_tint(stage, pointed, (sc_color){2.2f, 0.9f, 0.7f, 1});
        } else if (agent && sc_released(world, index_of(world, player), "fire")) {
            draw_ring(stage, agent->goal, 0.5f, sc_brightened(sc_hex_color(GOLD), 2), 0.5f);
        }
    }
}
