// The tag of a dead character. It and other characters pass through each other, and agents do not avoid it.
// No part of the API.
#pragma once

#include <scoria/world.h>

extern const sc_type sc_corpse_type;
