/* Last changes to a module that we made, and its words as C. */
#include "words.h"

#include <spirv/unified1/spirv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEADER_WORDS = 5,
    WORDS_BEFORE_NAME = 3, /* of OpEntryPoint */
    MOST_NAME_BYTES = 1024,
};

static void replace(blob *module, FILE *out, const blob *made)
{
    bool failed = !out || ferror(out);
    failed |= out && fclose(out) != 0;
    free(module->bytes);
    *module = *made;
    if (failed) {
        free(module->bytes);
        module->bytes = NULL;
    }
}

static void write_entry_point(FILE *out, const uint32_t *words, const char *name)
{
    static const char zeros[sizeof(uint32_t)];
    const char *old_name = (const char *)(words + WORDS_BEFORE_NAME);
    size_t before_interface = WORDS_BEFORE_NAME + strlen(old_name) / sizeof *words + 1;
    size_t interface_count = (words[0] >> SpvWordCountShift) - before_interface;
    size_t length = strnlen(name, MOST_NAME_BYTES);
    size_t count = WORDS_BEFORE_NAME + length / sizeof *words + 1 + interface_count;
    uint32_t head[] = {(uint32_t)count << SpvWordCountShift | SpvOpEntryPoint, words[1], words[2]};
    fwrite(head, sizeof head, 1, out);
    fwrite(name, 1, length, out);
    fwrite(zeros, 1, sizeof zeros - length % sizeof zeros, out);
    fwrite(words + before_interface, sizeof *words, interface_count, out);
}

void words_rename(blob *module, const char *entry_point, bool strips_names)
{
    blob made = {0};
    FILE *out = open_memstream(&made.bytes, &made.size);
    const uint32_t *words = (const uint32_t *)module->bytes;
    if (out)
        fwrite(words, sizeof *words, HEADER_WORDS, out);
    for (size_t at = HEADER_WORDS; out && at < module->size / sizeof *words;
         at += words[at] >> SpvWordCountShift) {
        SpvOp op = words[at] & SpvOpCodeMask;
        if (op == SpvOpEntryPoint && entry_point)
            write_entry_point(out, words + at, entry_point);
        else if (!strips_names || (op != SpvOpName && op != SpvOpMemberName))
            fwrite(words + at, sizeof *words, words[at] >> SpvWordCountShift, out);
    }
    replace(module, out, &made);
}

void words_print(blob *module, word_format format, const char *array_name)
{
    blob made = {0};
    FILE *out = open_memstream(&made.bytes, &made.size);
    const uint32_t *words = (const uint32_t *)module->bytes;
    const char *line_break = array_name ? ",\n    " : ",\n";
    size_t per_line = array_name ? 8 : 4;
    if (out && array_name)
        fprintf(out, "#pragma once\nconst uint32_t %s[] = {\n    ", array_name);
    else if (out && format == FORMAT_INITIALIZER)
        fputc('{', out);
    for (size_t at = 0; out && at < module->size / sizeof *words; at++)
        fprintf(out, "%s0x%08x", at == 0 ? "" : at % per_line ? "," : line_break, words[at]);
    if (out)
        fputs(array_name ? "\n};\n" : format == FORMAT_INITIALIZER ? "}\n" : "\n", out);
    replace(module, out, &made);
}
