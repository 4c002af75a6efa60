// Lays out UTF-8 text in lines, and paints its glyphs.
#include "stage/paint.h"
#include "stage/state.h"

enum { REPLACEMENT = 0xFFFD };

// Decodes one code point. Invalid UTF-8 reads as the replacement character.
static uint32_t take_codepoint(const char **text) {
    uint32_t first = (uint8_t) * (*text)++;
    if (first < 0x80) return first == '\t' || first == '\r' ? ' ' : first;
    if (first < 0xC2 || first > 0xF4) return REPLACEMENT;
    int following = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
    uint32_t codepoint = first & 0x3Fu >> following;
    for (; following > 0; following--) {
        if ((**text & 0xC0) != 0x80) return REPLACEMENT;
        codepoint = codepoint << 6 | (*(*text)++ & 0x3Fu);
    }
    return codepoint;
}

// Decodes one code point, and returns its advance with kerning.
static float advance(const sc_font *font, float height, const char **text, uint32_t *codepoint) {
    *codepoint = take_codepoint(text);
    const char *ahead = *text;
    return sc_font_advance(font, height, *codepoint, take_codepoint(&ahead));
}

typedef struct line {
    const char *end;
    const char *next; // where the next line starts, or NULL
    float width;
} line;

// A line that grows too wide ends at its last space, or else before the letter that does not fit.
static line measure_line(const sc_font *font, const sc_text_layout_desc *layout, const char *start) {
    line at_space = {0};
    float width = 0;
    const char *text = start;
    while (*text && *text != '\n') {
        const char *before = text;
        uint32_t codepoint;
        float wider = width + advance(font, layout->height, &text, &codepoint);
        if (codepoint == ' ') at_space = (line){before, text, width};
        if (layout->width > 0 && wider > layout->width && before > start) {
            return at_space.end ? at_space : (line){before, before, width};
        }
        width = wider;
    }
    return (line){text, *text ? text + 1 : NULL, width};
}

sc_vec2 sc_measure_text(sc_stage *stage, const sc_text_layout_desc *layout, const char *text) {
    const sc_font *font = sc_font_of(&stage->renderer.assets, layout->font);
    sc_vec2 size = {0};
    while (text) {
        line measured = measure_line(font, layout, text);
        size = sc_v2(sc_max(size.x, measured.width), size.y + layout->height);
        text = measured.next;
    }
    return size;
}

static void paint_lines(sc_stage *stage, const sc_text_layout_desc *layout, sc_vec2 corner, const char *text,
                        sc_color color) {
    sc_renderer *renderer = &stage->renderer;
    const sc_font *font = sc_font_of(&renderer->assets, layout->font);
    float width = layout->align != 0 ? sc_measure_text(stage, layout, text).x : 0;
    sc_vec2 pen = {0, corner.y + sc_font_baseline(font, layout->height)};
    while (text && pen.y < (float)stage->height + layout->height) {
        line measured = measure_line(font, layout, text);
        pen.x = corner.x + (width - measured.width) * layout->align;
        while (text < measured.end) {
            sc_vec2 pixel = {(float)sc_round(pen.x),
                             (float)sc_round(pen.y)}; // whole pixels keep a glyph sharp
            uint32_t codepoint;
            pen.x += advance(font, layout->height, &text, &codepoint);
            sc_glyph glyph = sc_glyph_of(&renderer->glyphs, renderer->gfx, font, layout->height, codepoint);
            sc_canvas_rect rect = {.corner = sc_vec2_plus(pixel, glyph.corner),
                                   .size = glyph.size,
                                   .color = color,
                                   .uvs = glyph.uvs};
            if (glyph.size.x > 0) sc_canvas_add(&renderer->canvas, &rect, renderer->glyphs.atlas);
        }
        text = measured.next;
        pen.y += layout->height;
    }
}

void sc_paint_text(sc_stage *stage, const sc_text_layout_desc *layout, sc_vec2 corner, const char *text) {
    if (layout->shadow) {
        static const sc_vec2 sides[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, 1}};
        float reach = (float)sc_ceil(layout->height / 40);
        sc_color dark = {0, 0, 0, 0.6f * sc_square(layout->color.a)}; // the copies add up
        for (size_t i = 0; i < SC_COUNT(sides); i++)
            paint_lines(stage, layout, sc_vec2_plus(corner, sc_vec2_scaled(sides[i], reach)), text, dark);
    }
    paint_lines(stage, layout, corner, text, layout->color);
}
