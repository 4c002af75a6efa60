// An address at which a test can host.
#pragma once

#include "support/test.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <unistd.h>

// "127.0.0.1:PORT", with a port that was free a moment ago.
static inline const char *free_address(void) {
    static char address[32];
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int probe = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(bind(probe, (struct sockaddr *)&place, sizeof place), 0);
    getsockname(probe, (struct sockaddr *)&place, &(socklen_t){sizeof place});
    close(probe);
    snprintf(address, sizeof address, "127.0.0.1:%d", ntohs(place.sin_port));
    return address;
}
