// Limits on input files. A file that exceeds any is refused at once. docs/limits.md lists them too.
#pragma once

#define SC_FARTHEST 1e6f // metres from the origin along any axis: out there, floats are 6 cm apart

enum {
    SC_LARGEST_FILE = 1 << 30,   // bytes
    SC_LARGEST_JSON = 256 << 20, // bytes

    // The memory budget of an unpacked model: a base amount, plus an amount for each byte of its files, up to
    // a maximum. Compression gains a factor of 20 or so.
    SC_FREELY_UNPACKED = 32 << 20, // bytes
    SC_UNPACKED_FOR_A_BYTE = 256,
    SC_MOST_UNPACKED = 2000 << 20,

    SC_MOST_OBJECTS = 4000000,     // in a level, each instance counted
    SC_DEEPEST_NESTING = 256,      // of objects
    SC_MOST_VERTICES = 1 << 24,    // in a mesh
    SC_MOST_TRIANGLES = 100000000, // in a model, each instance counted
    SC_MOST_PROPERTIES = 4096,     // on an object
    SC_LONGEST_NAME = 1024,        // bytes
    SC_WIDEST_IMAGE = 8192,        // pixels, either way
    SC_MOST_MEGAPIXELS = 2048,     // in the images of a model
};
