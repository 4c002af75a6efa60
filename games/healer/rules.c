// The keeper's three bars: who hurts which, and how they are healed. Also the dash, and the bosses' habits.
#include "healer.h"

#define HEALING 35.0f
#define DASH_SPEED 20.0f // m/s, which carries about 4 m
#define DASH_SECONDS 1.5f
#define SMASH_REACH 2.2f // metres from the middle of a boss

const char *const HEAL_ACTIONS[BAR_COUNT] = {"heal_rose", "heal_gold", "heal_azure"};

SC_TYPE(flames, "Several bars of health. The player dies when all are empty", //
        SC_FIELD_ARRAY(bars, "What is left in each"), SC_FIELD(heal_wait, "Seconds until it can heal"),
        SC_FIELD(dash_wait, "Seconds until it can dash"));
SC_TYPE(attuned, "It has the colour of one bar, and hurts only that", //
        SC_PROP(bar, "From 0; a foe at -1 picks one", .initial = {-1}, .range = {-1, BAR_COUNT - 1}));
SC_TYPE(boss, "Its blows are shared among all the bars", //
        SC_PROP(smashes, "It breaks the walls that hide the player"));
SC_TYPE(healed, "A bar has been healed", SC_FIELD(entity, "The player"), SC_FIELD(bar, "Which"));
SC_TYPE(dashed, "The player has dashed", SC_FIELD(entity, "The player"));

static void light_flames(sc_world *world) {
    struct flames *flames = sc_get(world, sc_find_player(world, 1), flames);
    SC_EVENTS(world, begin, sc_begin) {
        if (!flames || !sc_same(begin->entity, SC_WORLD_ENTITY)) continue;
        for (int32_t bar = 0; bar < BAR_COUNT; bar++) flames->bars[bar] = FULL_BAR;
    }
}

// Any bar that is not empty, or -1.
static int32_t pick_bar(sc_world *world, const struct flames *flames) {
    int32_t lit[BAR_COUNT];
    uint32_t count = 0;
    for (int32_t bar = 0; bar < BAR_COUNT; bar++) {
        if (flames->bars[bar] > 0) lit[count++] = bar;
    }
    return count ? lit[sc_random_below(sc_world_random(world), count)] : -1;
}

// A foe keeps to its bar until that is empty.
static void choose_bars(sc_world *world) {
    const struct flames *flames = sc_read(world, sc_find_player(world, 1), flames);
    if (!flames || sc_state_of(world) != SC_STATE_PLAYING) return;
    SC_EACH(world, foe, &attuned_type, &sc_agent_type) {
        struct attuned *attuned = sc_get(world, foe, attuned);
        if (attuned->bar < 0 || flames->bars[attuned->bar] <= 0) attuned->bar = pick_bar(world, flames);
    }
}

// The engine's health only catches the blows: each is moved to the bars, and the health filled again.
static void share_damage(sc_world *world) {
    SC_EVENTS(world, damage, sc_damage) {
        struct flames *flames = sc_get(world, damage->entity, flames);
        if (!flames || sc_state_of(world) != SC_STATE_PLAYING) continue;
        const struct attuned *attuned = sc_read(world, damage->other, attuned);
        float left = 0;
        for (int32_t bar = 0; bar < BAR_COUNT; bar++) {
            float share = attuned ? (float)(attuned->bar == bar) : 1.0f / BAR_COUNT;
            flames->bars[bar] = sc_max(flames->bars[bar] - share * damage->amount, 0);
            left += flames->bars[bar];
        }
        sc_health *health = sc_get(world, damage->entity, sc_health);
        health->current = left > 0 ? health->max : 0;
    }
}

static void heal(sc_world *world) {
    SC_EACH(world, player, &flames_type) {
        struct flames *flames = sc_get(world, player, flames);
        flames->heal_wait = sc_max(flames->heal_wait - SC_TICK, 0);
        for (int32_t bar = 0; bar < BAR_COUNT; bar++) {
            bool can_heal =
                flames->heal_wait == 0 && flames->bars[bar] < FULL_BAR && sc_is_alive(world, player);
            if (!can_heal || !sc_held(world, 1, HEAL_ACTIONS[bar])) continue;
            flames->bars[bar] = sc_min(flames->bars[bar] + HEALING, FULL_BAR);
            flames->heal_wait = HEAL_SECONDS;
            sc_send(world, healed, player, bar);
        }
    }
}

bool has_dash(const sc_world *world) { return sc_progress_of(world, "dash") != 0; }

static void dash(sc_world *world) {
    if (!has_dash(world)) return;
    SC_EACH(world, player, &flames_type, &sc_character_type) {
        struct flames *flames = sc_get(world, player, flames);
        flames->dash_wait = sc_max(flames->dash_wait - SC_TICK, 0);
        if (flames->dash_wait > 0 || !sc_pressed(world, 1, "dash") || !sc_is_alive(world, player)) continue;
        sc_vec3 way = sc_flat(sc_read(world, player, sc_character)->velocity);
        if (sc_length(way) < 1) way = sc_heading(sc_yaw_faced(sc_pose_of(world, player).rotation), 0);
        sc_push_character(world, player, sc_scaled(sc_normalized(way), DASH_SPEED));
        flames->dash_wait = DASH_SECONDS;
        sc_send(world, dashed, player);
    }
}

// Left to itself, a boss would walk round a wall.
static void smash_walls(sc_world *world) {
    sc_vec3 prey = sc_plus(sc_pose_of(world, sc_find_player(world, 1)).position, SC_UP);
    SC_EACH(world, boss, &boss_type) {
        if (!sc_read(world, boss, boss)->smashes || !sc_is_alive(world, boss)) continue;
        sc_ray sight = sc_ray_between(sc_plus(sc_pose_of(world, boss).position, SC_UP), prey);
        sc_query_hit cover;
        if (!sc_raycast(world, sight, &(sc_query_filter){.roles = SC_ROLE_STATIC}, &cover) ||
            !sc_has(world, cover.entity, sc_explosive)) {
            sc_stop_going(world, boss);
        } else if (cover.distance > SMASH_REACH) {
            sc_go_to(world, boss, sc_flat(sc_along(cover.point, sight.direction, -SMASH_REACH / 2)));
        } else {
            sc_act(world, "kill", (sc_call){.target = cover.entity, .sender = boss}, 0);
        }
    }
}

static void set_pace(sc_world *world, const sc_call *call) {
    sc_get(world, call->target, sc_character)->speed = call->number;
}

const sc_part rules_part = {
    .name = "rules",
    .types = SC_TYPES(&flames_type, &attuned_type, &boss_type),
    .events = SC_TYPES(&healed_type, &dashed_type),
    .systems = SC_SYSTEMS({.run = heal}, {.run = dash}, {.run = smash_walls, .interval = 10},
                          {.run = light_flames, .phase = SC_PHASE_LATE},
                          {.run = share_damage, .phase = SC_PHASE_LATE},
                          {.run = choose_bars, .phase = SC_PHASE_LATE}),
    .actions = SC_ACTIONS({.name = "pace",
                           .help = "Sets a character's speed, in m/s",
                           .run = set_pace,
                           .takes = SC_TAKES_NUMBER,
                           .range = {0, 100},
                           .needs = &sc_character_type}),
};
