// A library as bytes. What is read back is the same to the bit, on every platform, so it has the same
// fingerprint. The bytes are a build product: only the release that wrote them can read them.
#pragma once

#include "base/bytes.h"

#include <scoria/asset.h>

void sc_write_library(sc_bytes *out, const sc_library *library);

// Adds the assets whose names the library does not hold yet. False if the bytes make no sense; the library
// may then hold some of them.
bool sc_read_library(sc_reader *in, sc_library *library);
