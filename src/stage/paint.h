// What subsystems can add to a frame, before or after the presenters. All of it lasts for that frame alone.
#pragma once

#include "stage/colors.h"
#include "stage/draw/canvas.h"
#include "stage/draw/objects.h"
#include "stage/driver.h"

#include <scoria/stage.h>

// ---- Entities. These do nothing to one that is disabled, gone or without a transform.

sc_placement sc_shown_placement(const sc_stage *stage, sc_entity entity);

// Leaves out the entity's own mesh, so that another can be painted in its place.
void sc_conceal(sc_stage *stage, sc_entity entity);

// Whether the entity is enabled, and no ancestor has `visible` false. Quicker than sc_is_visible.
bool sc_is_shown(const sc_stage *stage, sc_entity entity);

// The colours that sc_tint and sc_flash have given the entity so far in this frame.
void sc_shown_colors(const sc_stage *stage, sc_entity entity, sc_color *tint, sc_color *flash);

// ---- In the world

void sc_paint_mesh(sc_stage *stage, const sc_loose_mesh *mesh); // instanced, also when skinned or morphed
void sc_paint_quad(sc_stage *stage, const sc_quad *quad);
void sc_paint_line(sc_stage *stage, sc_vec3 from, sc_vec3 to, sc_color color, bool on_top);

// ---- On the screen, in pixels from the top left

void sc_paint_rect(sc_stage *stage, const sc_canvas_rect *rect);
sc_vec2 sc_image_size(sc_stage *stage, sc_asset image);

typedef struct sc_text_layout_desc {
    sc_asset font;
    float height; // of a line
    float width;  // lines are broken to fit; 0 for no limit
    float align;  // of each line within the whole: 0 is left, 0.5 centred, 1 right
    sc_color color;
    bool shadow; // a dark outline sets the text off from any picture
} sc_text_layout_desc;

sc_vec2 sc_measure_text(sc_stage *stage, const sc_text_layout_desc *layout, const char *text);
void sc_paint_text(sc_stage *stage, const sc_text_layout_desc *layout, sc_vec2 corner, const char *text);

// ---- An entity's extent: where it stands in this frame, and how tall it is

typedef struct sc_extent {
    sc_vec3 feet;
    float height, radius; // 0 for an empty
} sc_extent;

// The extent of the entity's character, or else of its meshes and its descendants'.
sc_extent sc_shown_body(const sc_stage *stage, sc_entity entity);

// Like sc_shown_body, but as high as the entity's sprite if it has one.
sc_extent sc_shown_extent(const sc_stage *stage, sc_entity entity);

// The point half-way up that extent.
sc_vec3 sc_shown_middle(const sc_stage *stage, sc_entity entity);
