/* The fuzz target for the page's requests. */
#ifndef TESTS_ROBUSTNESS_FUZZ_REQUESTS_H
#define TESTS_ROBUSTNESS_FUZZ_REQUESTS_H

#include <stddef.h>

const char *fuzz_page_requests(const char *data, size_t size);

#endif
