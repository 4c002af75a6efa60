// Sprites: which frame of a sheet is due, and how its quad stands.
#include "scene/scene.h"
#include "stage/draw/lens.h"
#include "stage/driver.h"
#include "stage/effects/sheet.h"
#include "stage/effects/state.h"

// A sprite, as one frame shows it.
typedef struct showing {
    const sc_sprite *sprite;
    sc_extent extent;
    sc_quat rotation;
    double age; // seconds
} showing;

// ---- Frames

static double frames_played(const sc_sprite *sprite, double age) {
    const double slack = 1e-6; // seconds: a frame that is due on a tick must not be rounded into the next
    return floor((age + slack) * sc_abs(sc_given_or(sprite->fps, SC_DEFAULT_SPRITE_FPS)));
}

// 0 from the front, and growing as the camera goes round by the entity's left.
static uint32_t direction_seen(const showing *shown, const sc_view *view) {
    uint32_t count = SC_MAX(shown->sprite->directions, 1);
    float to_eye = view->height > 0 ? sc_radians(view->yaw) + SC_PI
                                    : sc_yaw_of(sc_minus(view->position, shown->extent.feet));
    float turns = sc_wrap((to_eye - sc_yaw_faced(shown->rotation)) / (2 * SC_PI), 1);
    return (uint32_t)sc_round(turns * (float)count) % count;
}

static uint32_t frame_of(const showing *shown, const sc_view *view) {
    const sc_sprite *sprite = shown->sprite;
    double played = frames_played(sprite, shown->age), count = SC_MAX(sprite->frames, 1);
    uint32_t step = (uint32_t)(sprite->once ? fmin(played, count - 1) : fmod(played, count));
    return sprite->frame + step + direction_seen(shown, view) * SC_MAX(sprite->columns, 1);
}

// ---- Quads

static void stand(sc_stage *stage, sc_quad *quad, const showing *shown, const sc_view *view) {
    float half_height = quad->up.y, yaw;
    sc_vec3 upward = SC_UP;
    if (shown->sprite->facing == SC_SPRITE_BILLBOARD) {
        quad->stance = SC_QUAD_FACES_CAMERA;
        half_height = shown->extent.height / 2;
    } else if (shown->sprite->facing == SC_SPRITE_UNTURNED) {
        upward = sc_rotate(shown->rotation, SC_UP);
        quad->stance = SC_QUAD_FIXED;
        quad->right = sc_rotate(shown->rotation, quad->right);
        quad->up = sc_scaled(upward, half_height);
    } else if (sc_stage_steers_view(stage, 1, &yaw)) {
        quad->stance = SC_QUAD_STANDS;
    } else {
        quad->stance = SC_QUAD_FACES_CAMERA;
        upward = sc_lens_of_view(view, 1).up;
    }
    quad->center = sc_along(sc_plus(shown->extent.feet, shown->sprite->offset), upward, half_height);
}

static sc_quad quad_of(sc_stage *stage, const showing *shown, float usual_height) {
    static const sc_quad_blending blendings[] = {[SC_SPRITE_CUT_OUT] = SC_QUAD_CUT_OUT,
                                                 [SC_SPRITE_BLENDED] = SC_QUAD_BLEND,
                                                 [SC_SPRITE_ADDED] = SC_QUAD_ADD};
    const sc_sprite *sprite = shown->sprite;
    SC_ASSERT((uint32_t)sprite->blending < SC_COUNT(blendings), "%d is no way of blending", sprite->blending);

    sc_view view = sc_main_view(stage);
    sc_sheet sheet = {sc_image_size(stage, sprite->image), sprite->columns, sprite->rows, sprite->pixelated};
    sc_vec2 cell = sc_sheet_cell_size(sheet),
            half = sc_vec2_scaled(cell, sc_given_or(sprite->height, usual_height) / 2 / cell.y);
    sc_quad quad = {
        .style = {sprite->image, blendings[sprite->blending],
                  !sprite->unlit && sprite->blending != SC_SPRITE_ADDED, sprite->pixelated},
        .right = {half.x, 0, 0},
        .up = {0, half.y, 0},
        .uvs = sc_sheet_cell(sheet, frame_of(shown, &view)),
        .color = sc_color_or(sprite->color, SC_WHITE),
    };
    if (sprite->mirrored) SC_SWAP(quad.uvs.x, quad.uvs.z);
    stand(stage, &quad, shown, &view);
    return quad;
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
    SC_PUSH(effects->worn_sprites,
            (sc_worn_sprite){*sprite, entity, age_of_flipbook(effects, entity, sprite)});
}

static void paint_worn(sc_stage *stage, const sc_worn_sprite *worn) {
    sc_placement placement = sc_shown_placement(stage, worn->entity);
    showing shown = {&worn->sprite, sc_shown_body(stage, worn->entity), placement.rotation, worn->age};
    sc_quad quad = quad_of(stage, &shown, sc_given_or(shown.extent.height, sc_abs(placement.scale.z)));

    sc_color tint;
    sc_shown_colors(stage, worn->entity, &tint, &quad.flash);
    quad.color = sc_tinted(quad.color, tint);
    if (quad.color.a < 1 && quad.style.blending == SC_QUAD_CUT_OUT) quad.style.blending = SC_QUAD_BLEND;
    quad.owner = worn->entity;
    sc_conceal(stage, worn->entity);
    sc_paint_quad(stage, &quad);
}

// ---- At places

void sc_play_sprite(sc_stage *stage, const sc_sprite *sprite, sc_vec3 position) {
    sc_effects *effects = sc_effects_of(stage);
    SC_PUSH(effects->loose_sprites, (sc_loose_sprite){*sprite, position, effects->now});
}

// Returns false once it has played.
static bool paint_loose(sc_stage *stage, const sc_loose_sprite *loose, double age) {
    if (!(frames_played(&loose->sprite, age) < SC_MAX(loose->sprite.frames, 1))) return false;
    sc_quad quad =
        quad_of(stage, &(showing){&loose->sprite, {.feet = loose->position}, SC_NO_ROTATION, age}, 1);
    sc_paint_quad(stage, &quad);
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
    SC_ITEMS(worn, effects->worn_sprites) paint_worn(stage, worn);
    effects->worn_sprites.count = 0;

    uint32_t kept = 0;
    SC_ITEMS(loose, effects->loose_sprites) {
        if (paint_loose(stage, loose, effects->now - loose->started))
            effects->loose_sprites.items[kept++] = *loose;
    }
    effects->loose_sprites.count = kept;
}
