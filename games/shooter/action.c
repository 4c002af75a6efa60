// How the fight looks and sounds: the foes' frames, flashes, shakes and blood.
#include "shooter.h"

enum { WALKING = 0, AIMING = 4, FIRING = 5, FALLING = 6 }; // where each begins in a foe's sheet
enum { WALKING_FRAMES = 4, FALLING_FRAMES = 3 };
enum { FLASH_TICKS = 5 };

// Whether the weapon has just struck.
static bool is_flashing(const sc_weapon *weapon) {
    float since_start = weapon->cooldown - (float)weapon->cooldown_left * SC_TICK;
    return weapon->windup_left == 0 && since_start < weapon->windup + FLASH_TICKS * SC_TICK;
}

static void animate_foes(const sc_world *world, sc_stage *stage) {
    SC_EACH(world, foe, &sc_sprite_type, &sc_weapon_type) {
        sc_sprite sprite = *sc_read(world, foe, sc_sprite);
        const sc_weapon *weapon = sc_read(world, foe, sc_weapon);
        const sc_character *character = sc_read(world, foe, sc_character);
        if (!sc_is_alive(world, foe)) {
            sprite.frame = FALLING;
            sprite.frames = FALLING_FRAMES;
            sprite.once = true;
        } else if (weapon->windup_left > 0) {
            sprite.frame = AIMING;
        } else if (is_flashing(weapon)) {
            sprite.frame = FIRING;
            sprite.unlit = true;
        } else if (character && sc_length(character->velocity) > 0.3f) {
            sprite.frame = WALKING;
            sprite.frames = WALKING_FRAMES;
        }
        sprite.fps = 7;
        sc_draw_sprite(stage, foe, &sprite);
    }
}

static void show_shots(const sc_world *world, sc_stage *stage, sc_entity player) {
    SC_CUES(stage, fire, sc_fire) {
        if (!sc_same(fire->other, player)) {
            sc_play(stage, "bolt.ogg", fire->other);
            continue;
        }
        bool is_heavy = is_shotgun(world, fire->entity);
        sc_play_sound(stage,
                      &(sc_sound_desc){.file = is_heavy ? "shotgun.ogg" : "pistol.ogg", .vary = 0.06f});
        sc_shake(stage, 1, is_heavy ? 0.6f : 0.3f);
    }

    const sc_weapon *gun = sc_read(world, find_gun(world, true), sc_weapon);
    if (gun && is_flashing(gun)) {
        sc_light flash = {.color = {1, 0.7f, 0.35f, 1}, .intensity = 6000, .range = 11, .falloff = 1.5f};
        sc_draw_light(stage, &flash, (sc_pose){sc_eye_of(world, player), sc_facing(0)});
    }

    SC_CUES(stage, hit, sc_hit) {
        if (sc_has(world, hit->entity, sc_health)) continue;
        sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_SPARKS, .count = 5, .scale = 0.6f}, hit->point,
                 hit->normal);
    }
    SC_CUES(stage, blast, sc_explode) {
        sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_FIREBALL, .scale = 1.4f}, blast->position,
                 sc_splat(0));
        sc_stain(stage, &(sc_decal){.color = {0, 0, 0, 0.8f}, .size = 3}, blast->position, SC_DOWN);
        sc_play_at(stage, "blast.ogg", blast->position);
        sc_shake(stage, 1, 0.6f);
    }
}

static void show_wounds(const sc_world *world, sc_stage *stage, sc_entity player) {
    SC_CUES(stage, damage, sc_damage) {
        if (damage->gradual) {
            if (sc_same(damage->entity, player)) sc_shake(stage, 1, 0.02f);
        } else if (sc_same(damage->entity, player)) {
            sc_shake(stage, 1, 0.65f);
            sc_play(stage, "hurt.ogg", SC_NO_ENTITY);
        } else if (sc_has(world, damage->entity, sc_weapon)) {
            sc_flash(stage, damage->entity, (sc_color){1, 0.1f, 0.05f, 0.3f}, 0.07f);
            sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_BLOOD, .count = 8}, damage->position, SC_UP);
        }
    }
    SC_CUES(stage, death, sc_death) {
        const sc_sprite *sprite = sc_read(world, death->entity, sc_sprite);
        if (!sprite || !sc_has(world, death->entity, sc_weapon)) continue;
        sc_vec3 chest = sc_plus(sc_cue_position(death), SC_UP);
        sc_decal pool = {.image = sc_stage_asset(stage, "pool.png"), .pixelated = true, .spreading = 1.2f};
        pool.size = 1.4f * sprite->height;
        sc_stain(stage, &pool, chest, SC_DOWN);
        sc_burst(stage, &(sc_particles){.kind = SC_PARTICLES_BLOOD, .count = 30}, chest, SC_UP);
        sc_play_at(stage, "death.ogg", chest);
    }
}

// A dead player's view sinks to the floor.
static void show_collapse(const sc_world *world, sc_stage *stage, sc_entity player) {
    const sc_health *health = sc_read(world, player, sc_health);
    sc_view *view = sc_player_view(stage, 1);
    if (!view || !health || !health->dead) return;
    float fallen = sc_min((float)health->dead_for * SC_TICK * 2, 1);
    view->position.z -= 1.2f * fallen;
    view->roll += 25 * fallen;
}

void show_action(const sc_world *world, sc_stage *stage) {
    sc_entity player = sc_find_player(world, 1);
    sc_look_of(stage)->pixel_height = 240;
    animate_foes(world, stage);
    show_shots(world, stage, player);
    show_wounds(world, stage, player);
    show_collapse(world, stage, player);
}
