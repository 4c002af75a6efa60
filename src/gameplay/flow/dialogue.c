// Dialogue: who is reading which line, and what their answers do.
#include "gameplay/flow/dialogue.h"

#include "gameplay/parts.h"

SC_TYPE(sc_dialogue, "A line that `say` shows. Its children are its choices. Sends `said` at its end", //
        SC_PROP(text, "What is said. A | starts a new page"), SC_PROP(speaker, "The name over it"),
        SC_PROP(everyone, "All players read it, and the first to answer does so for all"));
SC_TYPE(sc_choice,
        "An answer to its parent's line, offered in order of name while it is enabled. Sends `choose`", //
        SC_PROP(text, "What the player says, if not the object's name"));
SC_TYPE(sc_conversation, "The player is reading a line", //
        SC_FIELD(line, "Which"), SC_FIELD(page, "From 1"), SC_FIELD(shared, "Everyone is reading it"));
SC_TYPE(sc_answer, "A player turns a page of a line, or makes a choice", //
        SC_FIELD(player, "Who", .initial = {1}), SC_FIELD(choice, "None turns the page"),
        SC_FIELD(line, "What they were reading, if it matters"), SC_FIELD(page, "And its page, or 0"));
SC_TYPE(sc_choose, "A choice is picked", SC_FIELD(entity, "The choice"), SC_FIELD(other, "The player"));
SC_TYPE(sc_said, "A line is answered, or read to its end", //
        SC_FIELD(entity, "The line"), SC_FIELD(other, "The player"));

// ---- Pages and choices

sc_dialogue_page sc_read_dialogue_page(const sc_world *world, const sc_conversation *talk) {
    const sc_dialogue *line = sc_read(world, talk->line, sc_dialogue);
    const char *text = sc_text(world, line->text), *bar;
    for (uint32_t page = 1; page < talk->page && (bar = strchr(text, '|')); page++) text = bar + 1;
    text += strspn(text, " ");
    size_t length = strcspn(text, "|");
    return (sc_dialogue_page){sc_text(world, line->speaker), text, (uint32_t)length, !text[length]};
}

static bool is_on_offer(const sc_world *world, sc_entity line, sc_entity choice) {
    return sc_has(world, choice, sc_choice) && sc_is_enabled(world, choice) &&
           sc_same(sc_parent_of(world, choice), line);
}

static bool goes_before(const sc_world *world, sc_entity a, sc_entity b) {
    int order = strcmp(sc_name_of(world, a), sc_name_of(world, b));
    return order ? order < 0 : a.index < b.index;
}

sc_entity sc_next_choice(const sc_world *world, sc_entity line, sc_entity previous) {
    sc_entity next = SC_NO_ENTITY;
    SC_CHILDREN(world, child, line) {
        if (!is_on_offer(world, line, child) || (previous.generation && !goes_before(world, previous, child)))
            continue;
        if (!next.generation || goes_before(world, child, next)) next = child;
    }
    return next;
}

const char *sc_text_of_choice(const sc_world *world, sc_entity choice) {
    const char *text = sc_text(world, sc_read(world, choice, sc_choice)->text);
    return *text ? text : sc_name_of(world, choice);
}

// ---- Conversations

static bool can_be_said(const sc_world *world, sc_entity line) {
    return sc_has(world, line, sc_dialogue) && sc_is_enabled(world, line);
}

// A line that follows at once on one that everyone read is for everyone too.
void sc_say(sc_world *world, sc_entity line, sc_entity player) {
    if (!can_be_said(world, line)) return;
    const sc_conversation *before = sc_read(world, player, sc_conversation);
    bool shared = sc_read(world, line, sc_dialogue)->everyone || !sc_has(world, player, sc_player) ||
                  (before && before->shared);
    SC_EACH(world, listener, &sc_player_type) {
        if ((shared || sc_same(listener, player)) && sc_is_living_player(world, listener))
            *sc_add(world, listener, sc_conversation) = (sc_conversation){line, 1, shared};
    }
}

// Answers may come late, or from a peer that cannot be trusted.
static void take_answer(sc_world *world, const sc_answer *answer) {
    sc_entity player = sc_find_player(world, answer->player);
    const sc_conversation *reading = sc_read(world, player, sc_conversation);
    if (!reading || !can_be_said(world, reading->line)) return;
    const sc_conversation talk = *reading;
    if ((answer->line.generation && !sc_same(answer->line, talk.line)) ||
        (answer->page && answer->page != talk.page))
        return;

    bool is_last = sc_read_dialogue_page(world, &talk).is_last;
    bool has_choices = is_last && sc_next_choice(world, talk.line, SC_NO_ENTITY).generation;
    if (has_choices ? !is_on_offer(world, talk.line, answer->choice) : answer->choice.generation != 0) return;
    if (!is_last) {
        sc_get(world, player, sc_conversation)->page++; // each reads at their own pace
        return;
    }
    SC_EACH(world, listener, &sc_conversation_type) {
        sc_conversation *other = sc_get(world, listener, sc_conversation);
        if (sc_same(listener, player) || (talk.shared && other->shared && sc_same(other->line, talk.line)))
            other->line = SC_NO_ENTITY;
    }
    if (has_choices) sc_send(world, sc_choose, answer->choice, player);
    sc_send(world, sc_said, talk.line, player);
}

void sc_run_dialogue(sc_world *world) {
    SC_EACH(world, player, &sc_conversation_type) {
        if (!can_be_said(world, sc_read(world, player, sc_conversation)->line) ||
            !sc_is_living_player(world, player))
            sc_remove(world, player, sc_conversation);
    }
    SC_EVENTS(world, answer, sc_answer) take_answer(world, answer);
}
