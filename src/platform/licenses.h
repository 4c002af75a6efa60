// The licences of installed shared libraries, on Linux.
#pragma once

#include "base/bytes.h"

typedef struct sc_license_query {
    const char *library; // its path
    sc_bytes text;       // the answer: its package, version and licence texts. Stays empty if none is found
} sc_license_query;

void sc_find_licenses(sc_license_query *queries, uint32_t count);
