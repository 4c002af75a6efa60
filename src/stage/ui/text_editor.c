// Edits a line of text. The text is always valid UTF-8, whatever is typed or pasted.
#include "stage/ui/text_editor.h"

#include <stdio.h>
#include <string.h>

static bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

uint32_t sc_step_letter(const char *text, uint32_t offset, int32_t step) {
    if (step < 0 ? offset == 0 : !text[offset]) return offset;
    do {
        offset += (uint32_t)step;
    } while (offset > 0 && is_continuation(text[offset]));
    return offset;
}

// Whether the bytes are the shortest encoding of one code point, which is no control character or surrogate.
static bool is_printable(const char *letter, uint32_t size) {
    static const uint32_t least[] = {0, ' ', 0xA0, 0x800, 0x10000}; // by size
    uint32_t code = (uint8_t)letter[0];
    if (size == 1) return code >= least[1] && code < 0x7F;
    if (size > 4 || code >> (7 - size) != (0xFEu & ((2u << size) - 1))) return false;
    code &= 0x7Fu >> size;
    for (uint32_t i = 1; i < size; i++) code = code << 6 | (letter[i] & 0x3Fu);
    return code >= least[size] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

void sc_text_editor_insert(sc_text_editor *editor, const char *text) {
    uint32_t letters = 0;
    for (const char *byte = editor->text; *byte; byte++) letters += !is_continuation(*byte);
    for (uint32_t size; *text && letters < editor->most_letters; text += size) {
        size = sc_step_letter(text, 0, 1);
        if (!is_printable(text, size)) continue;
        char *at = editor->text + editor->caret;
        memmove(at + size, at, strlen(at) + 1);
        memcpy(at, text, size);
        editor->caret += size;
        letters++;
    }
}

void sc_text_editor_handle(sc_text_editor *editor, const sc_device_event *event) {
    bool composes = event->kind == SC_DEVICE_COMPOSITION;
    snprintf(editor->composition, sizeof editor->composition, "%s", composes ? event->text : "");
    if (event->kind == SC_DEVICE_WHOLE_TEXT) editor->text[editor->caret = 0] = '\0';
    if (!composes) sc_text_editor_insert(editor, event->text);
}

static void erase(sc_text_editor *editor, uint32_t begin, uint32_t end) {
    memmove(editor->text + begin, editor->text + end, strlen(editor->text + end) + 1);
    editor->caret = begin;
}

bool sc_text_editor_press(sc_text_editor *editor, sc_input key) {
    uint32_t before = sc_step_letter(editor->text, editor->caret, -1);
    uint32_t after = sc_step_letter(editor->text, editor->caret, 1);
    switch (key) {
    case SC_KEY_LEFT: editor->caret = before; break;
    case SC_KEY_RIGHT: editor->caret = after; break;
    case SC_KEY_HOME: editor->caret = 0; break;
    case SC_KEY_END: editor->caret = (uint32_t)strlen(editor->text); break;
    case SC_KEY_BACKSPACE: erase(editor, before, editor->caret); break;
    case SC_KEY_DELETE: erase(editor, editor->caret, after); break;
    default: return false;
    }
    return true;
}
