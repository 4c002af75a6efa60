// Sprites and flipbook animation: chooses the frame of a sprite sheet, and orients its billboard.
#include "scene/scene.h"
#include "stage/draw/projection.h"
#include "stage/driver.h"
#include "stage/effects/effects.h"
#include "stage/sprite_sheet.h"

// A sprite, as one frame shows it.
typedef struct shown_sprite {
    const sc_sprite *sprite;
    sc_extent extent;
    sc_quat rotation;
    double age; // seconds
} shown_sprite;

// ---- Frames

static double frames_played(const sc_sprite *sprite, double age) {
    const double slack = 1e-6; // seconds: a frame that is due on a tick must not be rounded into the next
    return floor((age + slack) * sc_abs(sc_given_or(sprite->fps, SC_DEFAULT_SPRITE_FPS)));
}

// The row of a directional sprite: 0 from the front, and growing as the camera goes round by the entity's
// left.
static uint32_t direction_seen(const shown_sprite *shown, const sc_view *view) {
    uint32_t count = SC_MAX(shown->sprite->directions, 1);
    float to_eye = view->height > 0 ? sc_radians(view->yaw) + SC_PI
                                    : sc_yaw_of(sc_minus(view->position, shown->extent.feet));
    float turns = sc_wrap((to_eye - sc_yaw_faced(shown->rotation)) / (2 * SC_PI), 1);
    return (uint32_t)sc_round(turns * (float)count) % count;
}

static uint32_t frame_of(const shown_sprite *shown, const sc_view *view) {
    const sc_sprite *sprite = shown->sprite;
    double played = frames_played(sprite, shown->age), count = SC_MAX(sprite->frames, 1);
    uint32_t step = (uint32_t)(sprite->once ? fmin(played, count - 1) : fmod(played, count));
    return sprite->frame + step + direction_seen(shown, view) * SC_MAX(sprite->columns, 1);
}

// ---- Quads

static void orient_quad(sc_stage *stage, sc_quad *quad, const shown_sprite *shown, const sc_view *view) {
    float half_height = quad->up.y, yaw;
    sc_vec3 upward = SC_UP;
    if (shown->sprite->facing == SC_SPRITE_BILLBOARD) {
        quad->alignment = SC_QUAD_FACES_CAMERA;
        half_height = shown->extent.height / 2;
    } else if (shown->sprite->facing == SC_SPRITE_UNTURNED) {
        upward = sc_rotate(shown->rotation, SC_UP);
        quad->alignment = SC_QUAD_FIXED;
        quad->right = sc_rotate(shown->rotation, quad->right);
        quad->up = sc_scaled(upward, half_height);
    } else if (sc_stage_steers_view(stage, sc_first_local_player(stage), &yaw)) {
        quad->alignment = SC_QUAD_UPRIGHT;
    } else {
        quad->alignment = SC_QUAD_FACES_CAMERA;
        upward = sc_projection_of_view(view, 1).up;
    }
    quad->center = sc_along(sc_plus(shown->extent.feet, shown->sprite->offset), upward, half_height);
}

static sc_quad quad_of(sc_stage *stage, const shown_sprite *shown, float usual_height, const sc_view *view) {
    static const sc_quad_blending blendings[] = {[SC_SPRITE_CUT_OUT] = SC_QUAD_CUT_OUT,
                                                 [SC_SPRITE_BLENDED] = SC_QUAD_BLEND,
                                                 [SC_SPRITE_ADDED] = SC_QUAD_ADD};
    const sc_sprite *sprite = shown->sprite;
    SC_ASSERT((uint32_t)sprite->blending < SC_COUNT(blendings), "%d is no way of blending", sprite->blending);

    sc_sprite_sheet sheet = {sc_image_size(stage, sprite->image), sprite->columns, sprite->rows,
                             sprite->pixelated};
    sc_vec2 cell = sc_sprite_sheet_cell_size(sheet),
            half = sc_vec2_scaled(cell, sc_given_or(sprite->height, usual_height) / 2 / cell.y);
    sc_quad quad = {
        .style = {sprite->image, blendings[sprite->blending],
                  !sprite->unlit && sprite->blending != SC_SPRITE_ADDED, sprite->pixelated},
        .right = {half.x, 0, 0},
        .up = {0, half.y, 0},
        .uvs = sc_sprite_sheet_cell(sheet, frame_of(shown, view)),
        .color = sc_color_or(sprite->color, SC_WHITE),
    };
    if (sprite->mirrored) SC_SWAP(quad.uvs.x, quad.uvs.z);
    orient_quad(stage, &quad, shown, view);
    return quad;
}

// In a split screen, each view gets its own copy of a directional sprite. `owner` may be none.
static void paint_sprite(sc_stage *stage, const shown_sprite *shown, float usual_height, sc_entity owner) {
    uint32_t count;
    const sc_view *views = sc_stage_views(stage, &count);
    if (shown->sprite->directions < 2) count = SC_MIN(count, 1);
    for (uint32_t i = 0; i < count; i++) {
        sc_quad quad = quad_of(stage, shown, usual_height, &views[i]);
        quad.view = count > 1 ? i + 1 : 0;
        quad.owner = owner;
        if (owner.generation) {
            sc_color tint;
            sc_shown_colors(stage, owner, &tint, &quad.flash);
            quad.color = sc_tinted(quad.color, tint);
            if (quad.color.a < 1 && quad.style.blending == SC_QUAD_CUT_OUT)
                quad.style.blending = SC_QUAD_BLEND;
        }
        sc_paint_quad(stage, &quad);
    }
}

// ---- On entities

static double age_of_flipbook(sc_effects *effects, sc_entity entity, const sc_sprite *sprite) {
    SC_EXTEND(effects->flipbooks, entity.index + 1);
    sc_flipbook *book = &effects->flipbooks.items[entity.index];
    bool goes_on = sc_same(book->entity, entity) && book->frame == sprite->frame &&
                   book->frames == sprite->frames && book->shown_in + 1 >= effects->frames;
    *book = (sc_flipbook){entity, sprite->frame, sprite->frames, goes_on ? book->started : effects->now,
                          effects->frames};
    return effects->now - book->started;
}

void sc_draw_sprite(sc_stage *stage, sc_entity entity, const sc_sprite *sprite) {
    if (!sc_is_shown(stage, entity)) return;
    sc_effects *effects = sc_effects_of(stage);
    SC_PUSH(effects->entity_sprites,
            (sc_entity_sprite){*sprite, entity, age_of_flipbook(effects, entity, sprite)});
}

static void paint_entity_sprite(sc_stage *stage, const sc_entity_sprite *attached) {
    sc_placement placement = sc_shown_placement(stage, attached->entity);
    shown_sprite shown = {&attached->sprite, sc_shown_body(stage, attached->entity), placement.rotation,
                          attached->age};
    paint_sprite(stage, &shown, sc_given_or(shown.extent.height, sc_abs(placement.scale.z)),
                 attached->entity);
    sc_conceal(stage, attached->entity);
}

// ---- At places

void sc_play_sprite(sc_stage *stage, const sc_sprite *sprite, sc_vec3 position) {
    sc_effects *effects = sc_effects_of(stage);
    SC_PUSH(effects->one_shot_sprites, (sc_one_shot_sprite){*sprite, position, effects->now});
}

// Returns false once the sprite has played all its frames.
static bool paint_one_shot(sc_stage *stage, const sc_one_shot_sprite *one_shot, double age) {
    if (!(frames_played(&one_shot->sprite, age) < SC_MAX(one_shot->sprite.frames, 1))) return false;
    paint_sprite(stage, &(shown_sprite){&one_shot->sprite, {.feet = one_shot->position}, SC_NO_ROTATION, age},
                 1, SC_NO_ENTITY);
    return true;
}

void sc_paint_sprites(sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    sc_effects *effects = sc_effects_of(stage);
    SC_EACH(world, entity, &sc_sprite_type) {
        bool replaced = entity.index < effects->flipbooks.count &&
                        effects->flipbooks.items[entity.index].shown_in == effects->frames;
        if (!replaced) sc_draw_sprite(stage, entity, sc_read(world, entity, sc_sprite));
    }
    SC_ITEMS(attached, effects->entity_sprites) paint_entity_sprite(stage, attached);
    effects->entity_sprites.count = 0;

    uint32_t kept = 0;
    SC_ITEMS(one_shot, effects->one_shot_sprites) {
        if (paint_one_shot(stage, one_shot, effects->now - one_shot->started))
            effects->one_shot_sprites.items[kept++] = *one_shot;
    }
    effects->one_shot_sprites.count = kept;
}
