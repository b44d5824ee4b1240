/* Text as people's editors save it gives the same SPIR-V as the clean text. */
#include "samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum unit {
    BYTES,
    UTF16_LITTLE,
    UTF16_BIG,
} unit;

typedef struct form {
    const char *name;
    const char *start; /* as bytes, whatever the unit */
    const char *line_end;
    unit unit;
    int trailing_nuls;
    bool drops_last_line_end;
    bool needs_glsl;
} form;

static const form forms[] = {
    {"CRLF", "", "\r\n", BYTES, 0, false, false},
    {"CR", "", "\r", BYTES, 0, false, false},
    {"no last line end", "", "\n", BYTES, 0, true, false},
    {"a final NUL", "", "\n", BYTES, 1, true, false},
    {"padding NULs", "", "\r\n", BYTES, 7, false, false},
    {"a UTF-8 mark", "\xEF\xBB\xBF", "\r\n", BYTES, 0, false, false},
    {"UTF-16 with a mark", "\xFF\xFE", "\r\n", UTF16_LITTLE, 1, false, false},
    {"big-endian UTF-16", "\xFE\xFF", "\n", UTF16_BIG, 0, true, false},
    {"UTF-16 with no mark", "", "\r\n", UTF16_LITTLE, 0, false, false},
    {"blank lines first", "\n \t\n\n", "\n", BYTES, 0, false, false},
    {"a comment in Latin-1", "// caf\xE9 \xA9\n", "\n", BYTES, 0, false, false},
    {"a comment in UTF-8", "// \xE6\xB0\xB4 \xF0\x9F\x8C\x8A\n", "\n", BYTES, 0, false, false},
    {"a comment in Shift JIS", "/* \x95\x5C\x8E\xA6 \x83\x5C */\n", "\n", BYTES, 0, false, true},
    {"a line comment that ends in Shift JIS", "// \x82\xCC\x95\x5C\r\n", "\n", BYTES, 0, false,
     false},
};

static void put(FILE *out, char character, unit size)
{
    if (size == UTF16_BIG)
        fputc(0, out);
    fputc(character, out);
    if (size == UTF16_LITTLE)
        fputc(0, out);
}

static sample save(const sample *clean, const form *as)
{
    sample saved = {0};
    FILE *out = checked(open_memstream(&saved.code, &saved.size));
    fputs(as->start, out);
    for (size_t i = 0; i < clean->size; i++) {
        if (clean->code[i] != '\n')
            put(out, clean->code[i], as->unit);
        else if (i + 1 < clean->size || !as->drops_last_line_end)
            for (const char *at = as->line_end; *at; at++)
                put(out, *at, as->unit);
    }
    for (int i = 0; i < as->trailing_nuls; i++)
        put(out, '\0', as->unit);
    fclose(out);
    return saved;
}

static bool is_sound(const sample *input)
{
    scl_result *result = scl_compile(input->code, input->size, "sample", NULL);
    bool succeeded = scl_result_status(result) == SCL_STATUS_SUCCESS;
    scl_result_free(result);
    return succeeded;
}

int main(void)
{
    sample_list samples = {0};
    samples_add(&samples, TESTS_DIR "/robustness/seeds/glsl");
    samples_add(&samples, TESTS_DIR "/robustness/seeds/assembler");
    scl_options *options = options_from("-w", NULL);
    int faults = 0;
    for (const sample *each = samples.items; each < samples.items + samples.count; each++) {
        if (!is_sound(each)) {
            faults++;
            printf("%s does not compile\n", each->name);
        }
        bool is_glsl = scl_detect_language(each->code, each->size) == SCL_LANGUAGE_GLSL;
        uint64_t digest = sample_digest(each, options);
        for (const form *as = forms; as < forms + COUNT_OF(forms); as++) {
            sample saved = save(each, as);
            if ((is_glsl || !as->needs_glsl) && sample_digest(&saved, options) != digest) {
                faults++;
                printf("%s differs with %s\n", each->name, as->name);
            }
            free(saved.code);
        }
    }
    scl_options_free(options);
    samples_free(&samples);
    return faults != 0;
}
