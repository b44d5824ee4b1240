/* Compares two of the player's results. Two words agree if they are equal, both NaN, or floats that
 * are close: compilers may fuse and reorder arithmetic. Prints the first pair that does not.
 * usage: fit-compare FIRST SECOND */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef union word {
    uint32_t bits;
    float number;
} word;

/* A small integer looks like a denormal, and must be exact. */
static bool agree(word a, word b)
{
    if (a.bits == b.bits || (isnan(a.number) && isnan(b.number) &&
                             !(a.bits >> 12 == 0xfffff || b.bits >> 12 == 0xfffff)))
        return true;
    if (fpclassify(a.number) == FP_SUBNORMAL || fpclassify(b.number) == FP_SUBNORMAL ||
        isinf(a.number) || isinf(b.number))
        return false;
    return fabsf(a.number - b.number) <= 1e-3F * fmaxf(0.1F, fabsf(a.number));
}

int main(int argc, char **argv)
{
    FILE *first = argc == 3 ? fopen(argv[1], "rb") : NULL;
    FILE *second = first ? fopen(argv[2], "rb") : NULL;
    if (!second) {
        printf("a result is missing\n");
        return 2;
    }
    size_t count = 0;
    size_t differences = 0;
    word a;
    word b;
    for (; fread(&a, sizeof a, 1, first) && fread(&b, sizeof b, 1, second); count++)
        if (!agree(a, b) && differences++ == 0)
            printf("word %zu is %g (%08x), then %g (%08x); ", count, a.number, a.bits, b.number,
                   b.bits);
    bool ends_together = feof(first) && fgetc(second) == EOF;
    if (differences || !ends_together)
        printf("%zu of %zu words differ%s\n", differences, count,
               ends_together ? "" : ", and so do the sizes");
    fclose(first);
    fclose(second);
    return differences || !ends_together;
}
