// Small glTF files, written by the tests. Their JSON has ' in place of ".
#pragma once

#include "base/bytes.h"
#include "import/import.h"
#include "support/test.h"

// The binary chunk of every sample. Each member is a buffer view, and most are accessors, in this order.
typedef struct sample_data {
    float square[4][3];    // 0: (0, 0, 0), (1, 0, 0), (0, 2, 0), (1, 2, 3)
    uint16_t indices[6];   // 1: 0, 1, 2, 2, 1, 3
    float times[2];        // 2: 0.5, 2
    float moves[2][3];     // 3: (1, 2, 3), (4, 5, 6)
    uint8_t joints[4][4];  // 4: the first is 1
    uint8_t weights[4][4]; // 5: normalised; the first is 255
} sample_data;

extern const sample_data usual_data;

// A scene of one object, "Tile", with the square as its mesh.
#define ONE_TILE "'scenes': [{'nodes': [0]}], 'nodes': [{'name': 'Tile', 'mesh': 0}], "
#define SQUARE "{'attributes': {'POSITION': 0}, 'indices': 1}"

typedef struct sample {
    sc_import import;
    sc_warnings *warnings;
    sc_error error;
    const sc_model *model; // NULL if it was refused
} sample;

// A .glb with the data, its views and accessors, and these fields, which replace any of the same name.
sc_bytes make_glb(const sample_data *data, const char *fields);

sample import_bytes(const char *path, const void *bytes, size_t size);
sample import_glb(const char *fields); // as "sample.glb", with the usual data
const sc_mesh *mesh_of(const sample *file, uint32_t node);
void sample_release(sample *file);

void write_file(const char *path, const void *bytes, size_t size);
