// The state of reading one glTF file, and checked access to its JSON.
//
// The first failure is recorded with the place where it happened, and sets `failed` for good. Later calls do
// no harm and return defaults, so read several fields and then check once, before relying on any of them.
#pragma once

#include "asset/catalogue.h"
#include "base/bytes.h"
#include "base/hash.h"
#include "base/limits.h"
#include "import/import.h"

#include <jansson.h>

typedef struct sc_gltf_bytes {
    const uint8_t *start;
    size_t size;
} sc_gltf_bytes;

// An entry of one of the file's arrays that is being read.
typedef struct sc_gltf_place {
    const char *noun;
    uint32_t index;
    const json_t *json;
} sc_gltf_place;

// The cached result of reading an entry, filled in when something first refers to it.
typedef struct sc_gltf_made {
    bool done;
    sc_asset asset;       // of a mesh, material or image; none if it came to nothing
    sc_gltf_bytes bytes;  // of a buffer, a compressed view or a sparse accessor
    uint32_t joint_count; // that a mesh's vertices refer to
} sc_gltf_made;

typedef struct sc_gltf {
    sc_import *import;
    const char *path, *name;
    sc_error *error;
    bool failed;

    json_t *root;
    sc_gltf_bytes binary_chunk;
    SC_ARRAY(sc_gltf_place) places;
    sc_arena arena;               // all that lasts until the file is read
    uint64_t unpacked, allowance; // bytes: so far, and the most that the files read so far can explain
    uint64_t pixels;              // of its images so far
    sc_map files_read;            // by their stamps
    SC_ARRAY(void *) buffer_files;
    sc_gltf_made *buffers, *views, *accessors, *images, *materials, *meshes;
    SC_ARRAY(uint32_t) renumbering; // scratch for meshes: all zero between uses

    // The model so far, and which of its nodes each of the file's became; SC_ABSENT if outside the scene.
    SC_ARRAY(sc_node) nodes;
    uint32_t *node_numbers;
    sc_skin *skins;
    float unit; // metres in one of the file's
    bool has_properties, has_lamps;
} sc_gltf;

bool sc_gltf_fail(sc_gltf *gltf, const char *format, ...) SC_PRINTF(2); // returns false
void sc_gltf_warn(sc_gltf *gltf, const char *kind, const char *format, ...) SC_PRINTF(3);

// Counts memory or work that a small file could make huge. Returns false past the allowance, which grows
// with the bytes that have been read.
bool sc_gltf_spend(sc_gltf *gltf, uint64_t count, uint64_t size);
void sc_gltf_earn(sc_gltf *gltf, uint64_t bytes_read);

// Allocates zeroed memory that counts against the allowance and lasts until the file is read. NULL after a
// failure.
void *sc_gltf_allocate(sc_gltf *gltf, uint64_t count, size_t size);

// ---- Error locations. Each sc_gltf_enter is matched by an sc_gltf_leave, whether or not it found the entry.

typedef enum sc_gltf_table {
    SC_GLTF_ACCESSORS,
    SC_GLTF_ANIMATIONS,
    SC_GLTF_BUFFERS,
    SC_GLTF_CAMERAS,
    SC_GLTF_IMAGES,
    SC_GLTF_LIGHTS,
    SC_GLTF_MATERIALS,
    SC_GLTF_MESHES,
    SC_GLTF_NODES,
    SC_GLTF_SAMPLERS,
    SC_GLTF_SCENES,
    SC_GLTF_SKINS,
    SC_GLTF_TEXTURES,
    SC_GLTF_VIEWS,
} sc_gltf_table;

uint32_t sc_gltf_count(sc_gltf *gltf, sc_gltf_table table);
const json_t *sc_gltf_enter(sc_gltf *gltf, sc_gltf_table table, uint32_t index); // NULL after a failure
void sc_gltf_leave(sc_gltf *gltf);

// The name for the asset made of the entry that was entered last: "level.glb#Door".
const char *sc_gltf_asset_name(sc_gltf *gltf, sc_asset_kind kind);

// ---- Fields. One that is absent gives the fallback, or NULL; one of the wrong type is a failure.

#define SC_REQUIRED (SC_ABSENT - 1) // as a fallback: absence is a failure

const json_t *sc_gltf_object(sc_gltf *gltf, const json_t *json, const char *key);
const json_t *sc_gltf_array(sc_gltf *gltf, const json_t *json, const char *key);
const json_t *sc_gltf_extension(sc_gltf *gltf, const json_t *json, const char *name);
const char *sc_gltf_text(sc_gltf *gltf, const json_t *json, const char *key, const char *fallback);
bool sc_gltf_flag(sc_gltf *gltf, const json_t *json, const char *key);
uint32_t sc_gltf_whole(sc_gltf *gltf, const json_t *json, const char *key, uint32_t fallback);
uint32_t sc_gltf_whole_at(sc_gltf *gltf, const json_t *array, size_t i, const char *what);
float sc_gltf_number(sc_gltf *gltf, const json_t *json, const char *key, float fallback);

// Fills `numbers`, which hold their fallbacks. Returns whether the field was there.
bool sc_gltf_numbers(sc_gltf *gltf, const json_t *json, const char *key, float *numbers, size_t count);

// Returns the index of the word that the field holds. The words end with NULL, and the first is the fallback.
uint32_t sc_gltf_choice(sc_gltf *gltf, const json_t *json, const char *key, const char *const *words);
#define SC_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// ---- From glTF's axes, with Y up, to Blender's

static inline sc_vec3 sc_gltf_vector(const float *v) { return sc_v3(v[0], 0 - v[2], v[1]); }
static inline sc_vec3 sc_gltf_scale(const float *v) { return sc_v3(v[0], v[2], v[1]); }
static inline sc_quat sc_gltf_rotation(const float *v) { return (sc_quat){v[0], 0 - v[2], v[1], v[3]}; }

static inline sc_affine sc_gltf_matrix(const float *m) {
    return (sc_affine){{sc_gltf_vector(m), sc_negated(sc_gltf_vector(m + 8)), sc_gltf_vector(m + 4)},
                       sc_gltf_vector(m + 12)};
}
