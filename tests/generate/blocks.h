/* Invents nested blocks, and a test that reads and copies every member of them. */
#ifndef TESTS_GENERATE_BLOCKS_H
#define TESTS_GENERATE_BLOCKS_H

#include <stdio.h>

#include "random.h"

void write_block_test(FILE *out, struct random *random);

#endif
