// The screen in pixels from its top left, as the engine measures it. Games measure it in points.
#pragma once

#include <scoria/stage.h>

sc_vec2 sc_screen_pixels(const sc_stage *stage);

// As sc_project and sc_unproject.
bool sc_project_to_pixel(const sc_stage *stage, const sc_view *view, sc_vec3 point, sc_vec2 *pixel);
sc_ray sc_ray_through_pixel(const sc_stage *stage, sc_vec2 pixel);
