// What the dialogue box reads of a conversation.
#pragma once

#include <scoria/gameplay.h>

typedef struct sc_dialogue_page {
    const char *speaker, *text;
    uint32_t length; // bytes of the text
    bool is_last;    // so the choices go with it
} sc_dialogue_page;

// The conversation's line must have its sc_dialogue.
sc_dialogue_page sc_read_dialogue_page(const sc_world *world, const sc_conversation *talk);

// The line's choice that is on offer after `previous`, or the first after none. None follows the last.
sc_entity sc_next_choice(const sc_world *world, sc_entity line, sc_entity previous);

const char *sc_text_of_choice(const sc_world *world, sc_entity choice);
