/* Run by the build: writes the hash table of words.def, so that no compile has to make it. */
#include "glsl/preprocessor/name_hash.h"
#include "glsl/preprocessor/words.h"

#include <stdio.h>

enum {
    SPELLING_SIZE = 96,
    SLOT_COUNT = 1 << WORD_SLOT_BITS,
};

_Static_assert(WORD_COUNT * 2 < SLOT_COUNT, "the table must stay sparse");

static const struct {
    char spelling[SPELLING_SIZE];
    const char *rule;
    token_kind kind;
} words[WORD_COUNT] = {
    {"", "NEVER", TOKEN_IDENTIFIER},
#define ANY_WORD(word, rule, kind) {#word, #rule, kind},
#include "glsl/preprocessor/words.def"
};

static void write_words(FILE *out)
{
    fputs("static const char word_spellings[] =\n", out);
    for (size_t word = 0; word < WORD_COUNT; word++)
        fprintf(out, "    \"%s\"\n", words[word].spelling);
    fprintf(out, "    \"%*s\"", PIECE_BYTES, "");
    fputs(";\nstatic const word_row word_rows[] = {\n", out);
    size_t offset = 0;
    for (size_t word = 0; word < WORD_COUNT; word++) {
        size_t length = strlen(words[word].spelling);
        fprintf(out, "    {%zu, %zu, RULE_%s, %d},\n", offset, length, words[word].rule,
                (int)words[word].kind);
        offset += length;
    }
    fputs("};\n", out);
}

static void write_slots(FILE *out)
{
    uint16_t slots[SLOT_COUNT] = {0};
    for (size_t word = 1; word < WORD_COUNT; word++) {
        uint32_t slot =
            name_hash(words[word].spelling, strlen(words[word].spelling)) >> (32 - WORD_SLOT_BITS);
        while (slots[slot % SLOT_COUNT])
            slot++;
        slots[slot % SLOT_COUNT] = (uint16_t)word;
    }
    fputs("static const uint16_t word_slots[] = {\n", out);
    for (size_t slot = 0; slot < SLOT_COUNT; slot++)
        fprintf(out, "%u,%s", (unsigned)slots[slot], slot % 16 == 15 ? "\n" : " ");
    fputs("};\n", out);
}

int main(int argc, char **argv)
{
    FILE *out = argc == 2 ? fopen(argv[1], "w") : NULL;
    if (!out) {
        fputs("usage: make_word_table WRITABLE-FILE\n", stderr);
        return 2;
    }
    write_words(out);
    write_slots(out);
    return fclose(out) != 0;
}
