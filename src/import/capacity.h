// What a file may hold. Past any of these it is refused at once. docs/importing.md lists them too.
#pragma once

enum {
    SC_LARGEST_FILE = 1 << 30,     // bytes
    SC_LARGEST_JSON = 256 << 20,   // bytes
    SC_MOST_DECODED = 1536 << 20,  // bytes of buffers, vertices, keys and properties, once unpacked
    SC_MOST_NODES = 1000000,       // each GPU instance counts as one
    SC_DEEPEST_NESTING = 256,      // of nodes
    SC_MOST_VERTICES = 1 << 24,    // in a mesh
    SC_MOST_TRIANGLES = 100000000, // in the scene, each instance counted
    SC_MOST_PROPERTIES = 4096,     // on an object
    SC_LONGEST_NAME = 1024,        // bytes
    SC_WIDEST_IMAGE = 8192,        // pixels, either way
    SC_FARTHEST = 1000000,         // metres from the origin along any axis, where floats step by 6 cm
};
