// Whether an asset that was read from a file has all its arrays, and every index within them.
#pragma once

#include <scoria/asset.h>

bool sc_mesh_is_sound(const sc_mesh *mesh);
bool sc_model_is_sound(const sc_model *model, const sc_library *library);
