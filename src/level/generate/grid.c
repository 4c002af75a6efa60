// Reads a tile map's grid of symbols from text, an array or a picture, and mirrors it.
#include "level/generate/grid.h"

#include "base/memory.h"

enum { OPAQUE = 128 }; // the alpha from which a pixel counts

static bool is_known(const sc_tile *legend, char symbol) {
    for (const sc_tile *tile = legend; tile->symbols; tile++) {
        if (strchr(tile->symbols, symbol)) return true;
    }
    return symbol == ' ';
}

static uint32_t mirrored(uint32_t size, sc_mirror mirror) {
    return mirror == SC_MIRROR_NONE ? size : 2 * size - (mirror == SC_MIRROR_MIDDLE);
}

// Makes a grid of spaces, with room for the reflections.
static bool begin(sc_symbol_grid *grid, const sc_tiles_desc *desc, size_t width, size_t height,
                  sc_error *error) {
    if (width == 0 || height == 0) return sc_fail(error, "the grid is empty");
    *grid = (sc_symbol_grid){.typed_width = SC_MIN(width, SC_WIDEST_GRID + 1),
                             .typed_height = SC_MIN(height, SC_WIDEST_GRID + 1)};
    grid->width = mirrored(grid->typed_width, desc->mirror_east);
    grid->height = mirrored(grid->typed_height, desc->mirror_south);
    if (grid->width > SC_WIDEST_GRID || grid->height > SC_WIDEST_GRID)
        return sc_fail(error, "the grid is over the limit of %d tiles either way", SC_WIDEST_GRID);
    grid->symbols = SC_NEW(char, grid->width * grid->height);
    memset(grid->symbols, ' ', grid->width * grid->height);
    return true;
}

// ---- Text

typedef struct line {
    const char *start, *next;
    size_t length; // without the spaces at its end
    uint32_t number;
} line;

// Moves to the next line that is not blank. Lines may end in LF, CR LF or CR.
static bool next_row(line *row) {
    while (*row->next) {
        row->start = row->next;
        row->length = strcspn(row->start, "\r\n");
        row->next += row->length;
        row->next += strncmp(row->next, "\r\n", 2) == 0 ? 2 : *row->next != '\0';
        row->number++;
        while (row->length > 0 && strchr(" \t", row->start[row->length - 1])) row->length--;
        if (row->length > 0) return true;
    }
    return false;
}

static bool refuse_symbol(const line *row, size_t column, sc_error *error) {
    char symbol = row->start[column];
    if (symbol == '\t')
        sc_fail(error, "a tab has no certain width; use spaces");
    else if (symbol > ' ' && symbol <= '~')
        sc_fail(error, "\"%c\" is not in the legend", symbol);
    else
        sc_fail(error, "a grid takes only ASCII letters, digits and signs, saved as UTF-8");
    return sc_fail_in(error, "line %u, column %zu", row->number, column + 1);
}

static bool read_text(sc_symbol_grid *grid, const sc_tiles_desc *desc, sc_error *error) {
    const char *text = desc->text + (strncmp(desc->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    size_t width = 0, height = 0;
    for (line row = {.next = text}; next_row(&row); height++) {
        width = SC_MAX(width, row.length);
        for (size_t column = 0; column < row.length; column++) {
            if (!is_known(desc->legend, row.start[column])) return refuse_symbol(&row, column, error);
        }
    }
    if (!begin(grid, desc, width, height, error)) return false;
    char *into = grid->symbols;
    for (line row = {.next = text}; next_row(&row); into += grid->width) memcpy(into, row.start, row.length);
    return true;
}

// ---- Arrays and pictures

static bool symbol_of_value(const sc_tiles_desc *desc, size_t i, char *symbol, sc_error *error) {
    if (desc->array[i] >= strlen(desc->symbols))
        return sc_fail(error, "there is no symbol for %u", desc->array[i]);
    *symbol = desc->symbols[desc->array[i]];
    return true;
}

static bool symbol_of_pixel(const sc_tiles_desc *desc, size_t i, char *symbol, sc_error *error) {
    const uint8_t *pixel = desc->picture->pixels + 4 * i;
    if (pixel[3] < OPAQUE) return true;
    uint32_t color = (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
    for (size_t k = 0; desc->symbols[k]; k++) {
        *symbol = desc->symbols[k];
        if (desc->colors[k] == color) return true;
    }
    return sc_fail(error, "the colour #%06X is not in the legend", color);
}

static bool read_cells(sc_symbol_grid *grid, const sc_tiles_desc *desc, sc_error *error) {
    const sc_image *picture = desc->picture;
    SC_ASSERT(desc->symbols && (!picture || desc->colors),
              "an array needs symbols, and a picture colours too");
    for (const char *symbol = desc->symbols; *symbol; symbol++)
        SC_ASSERT(is_known(desc->legend, *symbol), "the symbol \"%c\" is not in the legend", *symbol);

    uint32_t width = picture ? picture->width : desc->width,
             height = picture ? picture->height : desc->height;
    if (!begin(grid, desc, width, height, error)) return false;
    if (picture && !picture->pixels) return sc_fail(error, "the picture must be a PNG, and undamaged");
    for (uint32_t i = 0; i < width * height; i++) {
        char *symbol = &grid->symbols[i / width * grid->width + i % width];
        if (!(picture ? symbol_of_pixel : symbol_of_value)(desc, i, symbol, error))
            return sc_fail_in(error, "row %u, column %u", i / width + 1, i % width + 1);
    }
    return true;
}

bool sc_grid_read(sc_symbol_grid *grid, const sc_tiles_desc *desc, sc_error *error) {
    SC_ASSERT(desc->legend, "tiles need a legend");
    SC_ASSERT(!!desc->text + !!desc->array + !!desc->picture == 1, "give one of text, array and picture");
    *grid = (sc_symbol_grid){0};
    if (!(desc->text ? read_text(grid, desc, error) : read_cells(grid, desc, error))) {
        free(grid->symbols);
        return false;
    }
    for (uint32_t row = 0; row < grid->height; row++) {
        uint32_t from_row = row < grid->typed_height ? row : grid->height - 1 - row;
        for (uint32_t column = 0; column < grid->width; column++) {
            uint32_t from_column = column < grid->typed_width ? column : grid->width - 1 - column;
            grid->symbols[row * grid->width + column] = grid->symbols[from_row * grid->width + from_column];
        }
    }
    return true;
}

bool sc_grid_has(const sc_symbol_grid *grid, int32_t column, int32_t row, const sc_tile *tile) {
    if (column < 0 || row < 0 || column >= (int32_t)grid->width || row >= (int32_t)grid->height) return false;
    return strchr(tile->symbols, grid->symbols[row * grid->width + column]) != NULL;
}
