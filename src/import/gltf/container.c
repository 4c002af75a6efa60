// Finds the JSON in a .glb or .gltf file, and says what a file is that is neither.
#include "import/gltf/parts.h"

static bool starts_with(sc_gltf_bytes bytes, const char *text) {
    return bytes.size >= strlen(text) && memcmp(bytes.start, text, strlen(text)) == 0;
}

static void refuse_other_formats(sc_gltf *gltf, sc_gltf_bytes file) {
    static const struct {
        const char *start, *advice;
    } formats[] = {
        {"version https://git-lfs", "this is a Git LFS pointer, not the file itself; run `git lfs pull`"},
        {"BLENDER", "this is a .blend file; export it as glTF (.glb), which the add-on does on every save"},
        {"\x28\xB5\x2F\xFD", "this is compressed, as a .blend file may be; export it as glTF (.glb)"},
        {"\x1F\x8B", "this is compressed, as a .blend file may be; export it as glTF (.glb)"},
        {"Kaydara FBX", "this is an FBX file; export it as glTF (.glb)"},
        {"\xFF\xFE", "this is UTF-16 text, and glTF must be UTF-8"},
        {"\xFE\xFF", "this is UTF-16 text, and glTF must be UTF-8"},
    };
    if (file.size == 0) sc_gltf_fail(gltf, "the file is empty");
    for (size_t i = 0; i < SC_COUNT(formats); i++) {
        if (starts_with(file, formats[i].start)) sc_gltf_fail(gltf, "%s", formats[i].advice);
    }
}

// Returns the JSON chunk, and notes the binary one.
static sc_gltf_bytes split_chunks(sc_gltf *gltf, sc_gltf_bytes file) {
    sc_reader in = {file.start, file.size, false};
    struct {
        uint32_t magic, version, length;
    } header;
    if (!SC_READ(&in, header) || header.length > file.size)
        sc_gltf_fail(gltf, "the file is cut short, after %zu bytes", file.size);
    if (header.version != 2)
        sc_gltf_fail(gltf, "this is version %u of .glb; only 2 can be read", header.version);
    if (header.length < sizeof header) sc_gltf_fail(gltf, "its header gives a wrong length");
    in.left = gltf->failed ? 0 : header.length - sizeof header;

    sc_gltf_bytes json = {0};
    while (in.left > 0 && !gltf->failed) {
        struct {
            uint32_t length;
            char type[4];
        } chunk;
        SC_READ(&in, chunk);
        sc_gltf_bytes data = {sc_reader_take(&in, chunk.length), chunk.length};
        if (in.failed) sc_gltf_fail(gltf, "a chunk runs past the end of the file");
        if (memcmp(chunk.type, "JSON", 4) == 0 && !json.start) json = data;
        if (memcmp(chunk.type, "BIN", 4) == 0 && !gltf->binary_chunk.start) gltf->binary_chunk = data;
    }
    if (!json.start) sc_gltf_fail(gltf, "it has no JSON chunk");
    return json;
}

static void parse_json(sc_gltf *gltf, sc_gltf_bytes text) {
    if (starts_with(text, "\xEF\xBB\xBF")) text.start += 3, text.size -= 3;
    while (text.size > 0 && text.start[text.size - 1] == '\0') text.size--; // some exporters pad with zeros
    if (text.size > SC_LARGEST_JSON) {
        sc_gltf_fail(gltf, "its JSON is over the limit of %d MB", SC_LARGEST_JSON >> 20);
        return;
    }
    json_error_t fault;
    gltf->root = json_loadb((const char *)text.start, text.size, JSON_DECODE_INT_AS_REAL, &fault);
    if (!gltf->root)
        sc_gltf_fail(gltf, "not valid glTF: line %d, column %d of its JSON: %s", fault.line, fault.column,
                     fault.text);
}

static void check_extension(sc_gltf *gltf, const char *name) {
    static const char *const supported[] = {
        "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
        "KHR_lights_punctual",     "KHR_materials_emissive_strength",
        "KHR_materials_unlit",     "KHR_mesh_quantization",
        "KHR_texture_transform",   "KHR_materials_transmission",
        "KHR_meshopt_compression", "EXT_texture_webp",
    };
    for (size_t i = 0; i < SC_COUNT(supported); i++) {
        if (strcmp(name, supported[i]) == 0) return;
    }
    if (strcmp(name, "KHR_draco_mesh_compression") == 0)
        sc_gltf_fail(gltf,
                     "Draco compression cannot be read; in Blender's glTF export, turn off Compression");
    else if (strstr(name, "_materials_") || strstr(name, "_texture_"))
        sc_gltf_warn(gltf, "texture", "%.100s is not supported, so surfaces may look different", name);
    else
        sc_gltf_fail(gltf, "it needs the extension %.100s, which is not supported", name);
}

void sc_gltf_open(sc_gltf *gltf, const sc_bytes *contents) {
    sc_gltf_bytes text = {contents->items, contents->count};
    refuse_other_formats(gltf, text);
    if (starts_with(text, "glTF")) text = split_chunks(gltf, text);
    if (!gltf->failed) parse_json(gltf, text);

    const char *version = sc_gltf_text(gltf, sc_gltf_object(gltf, gltf->root, "asset"), "version", NULL);
    if (!version)
        sc_gltf_fail(gltf, "not a glTF file: its JSON has no asset.version");
    else if (strncmp(version, "2.", 2) != 0)
        sc_gltf_fail(gltf, "this is glTF %.20s; only 2.0 can be read", version);

    const json_t *required = sc_gltf_array(gltf, gltf->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        check_extension(gltf, name ? name : "with no name");
    }
}
