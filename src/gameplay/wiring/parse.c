// Reads the text of a wire: clauses of `Target: action [value] [after SECONDS]`, separated by `;`.
#include "gameplay/wiring/wiring.h"

#include "base/text.h"
#include "gameplay/objects.h"

static const char SPACES[] = " \t\r\n";
static const double LARGEST_NUMBER = 1e30;

static bool is_space(char letter) { return letter && strchr(SPACES, letter); }

static char *trimmed(char *text) {
    text += strspn(text, SPACES);
    char *end = text + strlen(text);
    while (end > text && is_space(end[-1])) *--end = '\0';
    return text;
}

// Looks up the word that stands first in the text.
static const sc_action *action_at(const sc_world *world, char *text) {
    text += strspn(text, SPACES);
    char *end = text + strcspn(text, " \t\r\n:,");
    char letter = *end;
    *end = '\0';
    const sc_action *action = letter == ':' ? NULL : sc_find_action(world, text);
    *end = letter;
    return action;
}

// Names may hold colons too, so the one that ends the target is the first before a known action.
static char *end_of_target(const sc_world *world, char *text) {
    for (char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
        if (action_at(world, colon + 1)) return colon;
    }
    return strrchr(text, ':');
}

// The last place where `after` stands as a word of its own, or NULL.
static char *last_after(char *text) {
    char *found = NULL;
    for (char *word = text; *word; word += strspn(word, SPACES)) {
        size_t length = strcspn(word, SPACES);
        char letters[sizeof "after"] = {0};
        if (length == strlen("after")) memcpy(letters, word, length);
        if (sc_equal_ignoring_case(letters, "after")) found = word;
        word += length;
    }
    return found;
}

// Cuts a delay off the end of what follows the verb.
static bool read_delay(char *rest, sc_clause *clause, sc_error *error) {
    char *after = last_after(rest);
    if (!after) return true;

    double seconds;
    const char *written = trimmed(after + strlen("after"));
    if (!sc_parse_number(written, &seconds)) {
        bool may_be_a_name = !clause->action || clause->action->takes >= SC_TAKES_OBJECT;
        return may_be_a_name || sc_fail(error, "\"after\" needs a number of seconds, not \"%s\"", written);
    }
    if (!(seconds >= 0 && seconds <= SC_MOST_SECONDS)) {
        return sc_fail(error, "a delay must be from 0 to %.0f seconds, not %s", SC_MOST_SECONDS, written);
    }
    clause->delay = (float)seconds;
    *after = '\0';
    return true;
}

static bool read_number(sc_clause *clause, sc_error *error) {
    const sc_action *action = clause->action;
    double number;
    if (!sc_parse_number(clause->value, &number) || number < -LARGEST_NUMBER || number > LARGEST_NUMBER) {
        return sc_fail(error, "%s needs a number, not \"%s\"", action->name, clause->value);
    }
    clause->number = (float)number;

    float low = action->range[0], high = action->range[1];
    if (low == high) return true;
    if (clause->number < low) return sc_fail(error, "%s needs at least %g", action->name, (double)low);
    if (clause->number > high) return sc_fail(error, "%s takes at most %g", action->name, (double)high);
    return true;
}

static bool read_value(sc_clause *clause, sc_error *error) {
    static const char *const wanted[] = {[SC_TAKES_NUMBER] = "a number",
                                         [SC_TAKES_OBJECT] = "the name of an object",
                                         [SC_TAKES_TEXT] = "a name"};
    const sc_action *action = clause->action;
    if (!*clause->value) {
        clause->number = action->usual;
        if (action->takes == SC_TAKES_NOTHING || action->optional) return true;
        return sc_fail(error, "%s needs %s", action->name, wanted[action->takes]);
    }
    if (strchr(clause->value, ':') && action->takes < SC_TAKES_OBJECT) {
        return sc_fail(error, "a \";\" is missing somewhere in \"%s\"", clause->value);
    }
    if (action->takes == SC_TAKES_NOTHING) {
        return sc_fail(error, "%s takes no value, but is given \"%s\"; a delay is written \"after SECONDS\"",
                       action->name, clause->value);
    }
    return action->takes != SC_TAKES_NUMBER || read_number(clause, error);
}

// Cuts off the next piece of the text that is not blank. A new line separates them as `;` does.
static char *next_piece(char **text) {
    char *piece = *text + strspn(*text, "; \t\r\n");
    *text = piece + strcspn(piece, ";\n");
    if (**text) *(*text)++ = '\0';
    return trimmed(piece);
}

bool sc_read_clause(const sc_world *world, char **text, sc_clause *clause, sc_error *error) {
    *clause = (sc_clause){0};
    char *piece = next_piece(text);
    if (!*piece) return true;

    char *colon = end_of_target(world, piece);
    if (!colon || colon == piece || !colon[1]) {
        return sc_fail(error, "\"%s\" is not of the form \"Target: action\"", piece);
    }
    *colon = '\0';
    clause->target = trimmed(piece);

    char *verb = trimmed(colon + 1);
    char *rest = verb + strcspn(verb, " \t\r\n,");
    if (*rest == ',')
        return sc_fail(error, "a \";\" is missing: it separates clauses, where this has a comma");
    if (*rest) *rest++ = '\0';
    clause->verb = verb;
    clause->action = sc_find_action(world, verb);

    if (!read_delay(rest, clause, error)) return false;
    clause->value = trimmed(rest);
    return !clause->action || read_value(clause, error);
}
