// Computes the world transforms of a model's nodes, as the pose and scale that an entity can hold.
#pragma once

#include <scoria/asset.h>

// Fills in `placement` and `placed`, leaving the mesh as it is. The parent must be placed already.
void sc_place_node(sc_node *node);

// Gives a node a scale if it has none, and a rotation of length 1. Call it before sc_place_node.
void sc_normalize_node(sc_node *node);

// Whether the placed node needs a mesh of its own, because of shear or a skin.
bool sc_node_needs_baking(const sc_library *library, const sc_node *node);

// Gives the node a mesh with its shear or skin applied. `nodes` are the model's, all placed.
void sc_bake_node(sc_library *library, const sc_node *nodes, sc_node *node);
