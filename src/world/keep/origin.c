#include "world/keep/origin.h"

void sc_write_origin(sc_bytes *out, const sc_origin *origin) {
    const char *texts[] = {origin->game, origin->level, origin->options};
    for (size_t i = 0; i < SC_COUNT(texts); i++) sc_write_text(out, texts[i] ? texts[i] : "");
}

sc_origin sc_read_origin(sc_reader *in) {
    sc_origin origin;
    origin.game = sc_read_text(in);
    origin.level = sc_read_text(in);
    origin.options = sc_read_text(in);
    return origin;
}
