// Validation of an asset that was read from a file: it has all its arrays, every index lies within them, and
// every number is finite.
#pragma once

#include <scoria/asset.h>

bool sc_mesh_is_valid(const sc_mesh *mesh);
bool sc_material_is_valid(const sc_material *material);
bool sc_image_is_valid(const sc_image *image);

// Validating a model also places `nodes`, which must be the model's own.
bool sc_model_is_valid(const sc_model *model, sc_node *nodes, const sc_library *library);

// Whether a node, with its mesh if it has one, stays within SC_FARTHEST. All of `nodes` must be placed.
bool sc_node_is_within_reach(const sc_node *nodes, const sc_node *node, const sc_mesh *mesh);
