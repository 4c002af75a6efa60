#include "world/save/origin.h"

void sc_write_origin(sc_bytes *out, const sc_origin *origin) {
    const char *texts[] = {origin->game, origin->level, origin->options, sc_version()};
    uint32_t section = sc_begin_section(out);
    for (size_t i = 0; i < SC_COUNT(texts); i++) sc_write_text(out, texts[i] ? texts[i] : "");
    sc_end_section(out, section);
}

sc_origin sc_read_origin(sc_reader *in, const char **release) {
    sc_reader texts = sc_read_section(in);
    sc_origin origin;
    origin.game = sc_read_text(&texts);
    origin.level = sc_read_text(&texts);
    origin.options = sc_read_text(&texts);
    *release = sc_read_text(&texts);
    in->failed |= texts.failed;
    return origin;
}
