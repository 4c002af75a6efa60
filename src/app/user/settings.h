// What the player has chosen, kept from one run to the next. To add a setting, add a field and its row.
#pragma once

#include "app/input/action_map.h"

typedef struct sc_settings {
    float volume, sensitivity;
    bool invert_y, fullscreen;
} sc_settings;
SC_DECLARE_TYPE(sc_settings);

sc_settings sc_default_settings(void);
bool sc_check_settings(const sc_settings *settings, sc_error *error); // that each is within its range

// Changes the settings and rebinds the map as the file says, if there is one. An entry that cannot be used
// is passed over with a warning. It fails for a file that is damaged or has a newer format.
bool sc_read_settings(const char *path, sc_settings *settings, sc_action_map *map, sc_warnings *warnings,
                      sc_error *error);

// Of the map it writes what differs from the game's bindings, so that a later version can change the rest.
bool sc_write_settings(const char *path, const sc_settings *settings, const sc_action_map *map,
                       const sc_game *game, sc_error *error);
