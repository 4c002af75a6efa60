// One shader stage in each language, as cmake/EmbedShader.cmake writes it. It includes nothing of the
// engine's, because a game's own shaders are compiled against it too.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct sc_shader {
    const char *name;
    const uint32_t *spirv;
    size_t spirv_size;
    const char *essl; // this and the next are NULL on a system that has no use for them
    const char *hlsl;
    // The names of its uniform blocks and samplers by binding, since ESSL 300 cannot bind by number.
    const char *bindings[16];
} sc_shader;
