// What is seen and heard in the world: the colours of the flames, blows, blasts and healing.
#include "healer.h"

#define BOSS_COLOR 0xFF4A3A

sc_color color_of_bar(int32_t bar) {
    static const uint32_t colors[BAR_COUNT] = {0xFF5C8A, 0xFFCC40, 0x4CC4FF};
    return sc_hex_color(bar < 0 ? BOSS_COLOR : colors[bar]);
}

static sc_color color_of(const sc_world *world, sc_entity entity) {
    const struct attuned *attuned = sc_read(world, entity, attuned);
    return color_of_bar(attuned ? attuned->bar : -1);
}

static void show_colors(const sc_world *world, sc_stage *stage) {
    SC_EACH(world, entity, &attuned_type) {
        sc_color color = color_of(world, entity);
        const sc_health *health = sc_read(world, entity, sc_health);
        if (health && !health->dead && health->current < health->max)
            sc_draw_gauge(stage, entity, &(sc_gauge){.color = color}, health->current / health->max);

        // The wisps that circle the keeper burn as brightly as their bars are full.
        const struct flames *flames = sc_read(world, sc_find_player(world, 1), flames);
        int32_t bar = sc_read(world, entity, attuned)->bar;
        bool is_wisp = !health && flames && bar >= 0 && sc_state_of(world) != SC_STATE_TITLE;
        sc_tint(stage, entity, sc_brightened(color, is_wisp ? 3 * flames->bars[bar] / FULL_BAR : 1.5f));
    }
    SC_EACH(world, shot, &sc_projectile_type) {
        sc_entity owner = sc_read(world, shot, sc_projectile)->owner;
        bool is_ours = sc_has(world, owner, flames);
        sc_color color = sc_brightened(is_ours ? sc_hex_color(0xFFF0C0) : color_of(world, owner), 3);
        if (!is_ours) sc_tint(stage, shot, color);
        sc_spray(stage, shot,
                 &(sc_particles){
                     .kind = SC_PARTICLES_DOTS, .rate = 60, .seconds = 0.25f, .size = 0.25f, .color = color});
    }
}

static void show_blows(const sc_world *world, sc_stage *stage) {
    SC_CUES(stage, fire, sc_fire) {
        const sc_weapon *weapon = sc_read(world, fire->entity, sc_weapon);
        if (!weapon || weapon->kind != SC_WEAPON_PROJECTILE) continue;
        const char *file = sc_has(world, fire->other, flames) ? "shoot.ogg" : "spit.ogg";
        sc_play_sound(stage, &(sc_sound_desc){.file = file, .entity = fire->other, .vary = 0.1f});
    }
    SC_CUES(stage, hit, sc_hit) {
        if (sc_has(world, hit->entity, boss))
            sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_SPARKS, .count = 8}, hit->point,
                     hit->normal);
    }
    SC_CUES(stage, damage, sc_damage) {
        bool is_keeper = sc_has(world, damage->entity, flames);
        sc_flash(stage, damage->entity, is_keeper ? color_of(world, damage->other) : SC_WHITE, 0.15f);
        if (!is_keeper) continue;
        sc_shake(stage, 1, 0.25f + damage->amount / 300);
        sc_play(stage, "hurt.ogg", damage->entity);
    }
    SC_CUES(stage, death, sc_death) {
        sc_vec3 place = sc_plus(sc_cue_position(death), SC_UP);
        float scale = sc_has(world, death->entity, boss) ? 4 : 1.5f;
        sc_particles glitter = {.kind = SC_PARTICLES_GLITTER,
                                .scale = scale,
                                .color = sc_brightened(color_of(world, death->entity), 3)};
        sc_burst(stage, &glitter, place, SC_UP);
        sc_play_at(stage, "pop.ogg", place);
    }
    SC_CUES(stage, blast, sc_explode) {
        sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_FIREBALL, .scale = 1.6f}, blast->position,
                 sc_splat(0));
        sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_DEBRIS, .scale = 1.6f}, blast->position, SC_UP);
        sc_decal soot = {.color = {0.02f, 0.01f, 0.03f, 0.6f}, .size = 3, .seconds = 10};
        sc_stain(stage, &soot, blast->position, SC_DOWN);
        sc_shake(stage, 1, 0.6f);
        sc_play_at(stage, "boom.ogg", blast->position);
    }
}

static void show_deeds(const sc_world *world, sc_stage *stage) {
    SC_CUES(stage, healing, healed) {
        sc_particles glitter = {.kind = SC_PARTICLES_GLITTER,
                                .radius = 0.8f,
                                .color = sc_brightened(color_of_bar(healing->bar), 3)};
        sc_burst(stage, &glitter, sc_plus(sc_cue_position(healing), SC_UP), SC_UP);
        sc_play_sound(stage, &(sc_sound_desc){.file = "heal.ogg", .pitch = 1 + 0.25f * (float)healing->bar});
    }
    SC_CUES(stage, dash, dashed) {
        sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_DUST}, sc_cue_position(dash), SC_UP);
        sc_play(stage, "dash.ogg", dash->entity);
    }
    SC_CUES(stage, phase, sc_begin) {
        if (!sc_has(world, phase->other, boss)) continue;
        sc_flash(stage, phase->other, sc_hex_color(BOSS_COLOR), 1);
        sc_shake(stage, 1, 0.7f);
        sc_play(stage, "roar.ogg", phase->other);
    }
}

void show_effects(const sc_world *world, sc_stage *stage) {
    show_colors(world, stage);
    show_blows(world, stage);
    show_deeds(world, stage);
}
