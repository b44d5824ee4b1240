/* Tests that a built-in function of constants gives what the driver computes from the same values.
 */
#ifndef TESTS_GENERATE_FOLDING_H
#define TESTS_GENERATE_FOLDING_H

#include <stdio.h>

#include "random.h"

void write_folding_test(FILE *out, struct random *random);

#endif
