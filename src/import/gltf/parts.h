// The steps of reading a glTF file, by source file. All follow the rules of reader.h.
#pragma once

#include "import/gltf/reader.h"

// container.c: finds and parses the JSON, and checks the version and the extensions it needs.
void sc_gltf_open(sc_gltf *gltf, const sc_bytes *contents);

// buffers.c
void sc_gltf_load_buffers(sc_gltf *gltf);
sc_gltf_bytes sc_gltf_view(sc_gltf *gltf, uint32_t index, uint32_t *stride); // the stride is 0 if not stated

// meshopt.c. The stride is a multiple of 4: up to 256 for vertices, and up to 8 for colours.
bool sc_gltf_decode_vertices(uint8_t *out, uint32_t count, uint32_t stride, sc_gltf_bytes packed);
void sc_gltf_unfilter_colors(void *colors, size_t count, size_t stride);

// uri.c: embedded data, or a file beside this one. An error gives only the cause.
bool sc_gltf_fetch(sc_gltf *gltf, const char *uri, sc_bytes *contents, sc_error *error);

// accessors.c
typedef struct sc_gltf_accessor {
    const uint8_t *data; // NULL if all is zero
    uint32_t index;      // SC_ABSENT for none
    uint32_t count, stride, width, component_type;
    bool normalized;
} sc_gltf_accessor;

// The accessor that the field refers to, whose elements must have from `least` to `most` numbers.
// The accessor's count is 0 if the field is absent, and after a failure.
sc_gltf_accessor sc_gltf_accessor_in(sc_gltf *gltf, const json_t *json, const char *key, uint32_t least,
                                     uint32_t most);
void sc_gltf_read_element(sc_gltf *gltf, const sc_gltf_accessor *accessor, uint32_t i, float *numbers);
bool sc_gltf_holds_indices(const sc_gltf_accessor *accessor);
uint32_t sc_gltf_read_index(const sc_gltf_accessor *accessor, uint32_t i);

// materials.c and meshes.c add the asset the first time it is asked for.
sc_asset sc_gltf_material(sc_gltf *gltf, uint32_t index);
sc_asset sc_gltf_mesh(sc_gltf *gltf, uint32_t index); // none if it has no triangles

// extras.c: custom properties, as text.
typedef SC_ARRAY(sc_property) sc_gltf_properties;

// Adds the entry's properties whose names are not in the list yet.
void sc_gltf_gather_properties(sc_gltf *gltf, const json_t *json, sc_gltf_properties *list);

// Empties the list into one that ends with a NULL key; or gives NULL, if there are none.
const sc_property *sc_gltf_finish_properties(sc_gltf *gltf, sc_gltf_properties *list);

// materials.c: adds the panorama that the add-on wrote into the scene, and names it in `level.sky`.
void sc_gltf_read_sky(sc_gltf *gltf, sc_gltf_properties *properties);

// validate.c: checks that the file's nodes form trees. Returns the parent of each, or SC_ABSENT.
const uint32_t *sc_gltf_find_parents(sc_gltf *gltf);

// nodes.c: makes the nodes of the model, from the roots of a scene down.
void sc_gltf_read_scene(sc_gltf *gltf, const json_t *roots);

// validate.c: checks the size of the placed scene, once its skins are read.
void sc_gltf_check_extent(sc_gltf *gltf);

// animation.c. Each reads all that the file has, once its nodes are numbered.
void sc_gltf_read_skins(sc_gltf *gltf);
const sc_clip *sc_gltf_read_clips(sc_gltf *gltf);
