// The `new` command. It holds a whole game, so only `scoria` has it, and the games that it makes do not.
#pragma once

#include "app/cli/commands.h"

extern const sc_subcommand sc_new_subcommand;
