/* Assembly for a module that is newer than the installed SPIRV-Tools. That is shown a module in
 * which old words stand in for the new ones, and the true names are put back in its text. */
#include "newer.h"

#include "count.h"
#include "ir/newer_spirv.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEADER_WORDS = 5,
    MOST_WORDS = 24, /* of an instruction that has a stand-in */
    NAME_BYTES = 160,
};

typedef enum enumerant_kind {
    KIND_BuiltIn,
    KIND_Capability,
    KIND_Decoration,
    KIND_ExecutionMode,
    KIND_FPEncoding,
    KIND_StorageClass,
} enumerant_kind;

static const struct {
    uint32_t opcode;
    const char *name;
    const char *operands;
} instructions[] = {
#define INSTRUCTION(name, operands) {SpvOp##name, "Op" #name, operands},
#define ENUMERANT(kind, name)
#include "newer.def"
#undef INSTRUCTION
#undef ENUMERANT
};

static const struct {
    enumerant_kind kind;
    uint32_t value;
    const char *name;
} enumerants[] = {
#define INSTRUCTION(name, operands)
#define ENUMERANT(kind, name) {KIND_##kind, Spv##kind##name, #name},
#include "newer.def"
};

/* Where an old instruction may hold a new enumerant, and an old one with the same operands. */
static const struct {
    uint32_t opcode;
    uint32_t word;
    enumerant_kind kind;
    uint32_t stand_in;
} places[] = {
    {SpvOpCapability, 1, KIND_Capability, SpvCapabilityShader},
    {SpvOpExecutionMode, 2, KIND_ExecutionMode, SpvExecutionModeOriginUpperLeft},
    {SpvOpDecorate, 3, KIND_BuiltIn, SpvBuiltInBaryCoordPullModelAMD},
    {SpvOpDecorateId, 2, KIND_Decoration, SpvDecorationAlignmentId},
    {SpvOpTypePointer, 2, KIND_StorageClass, SpvStorageClassHitAttributeKHR},
    {SpvOpVariable, 3, KIND_StorageClass, SpvStorageClassHitAttributeKHR},
};

/* One instruction as SPIRV-Tools is shown it, and the true text of each word that differs. */
typedef struct disguise {
    uint32_t words[MOST_WORDS];
    uint32_t result; /* the result's place among the words, or 0 */
    char texts[MOST_WORDS][NAME_BYTES];
} disguise;

static const char *enumerant_name(enumerant_kind kind, uint32_t value)
{
    for (size_t i = 0; i < COUNT_OF(enumerants); i++)
        if (enumerants[i].kind == kind && enumerants[i].value == value)
            return enumerants[i].name;
    return NULL;
}

/* `names` has that of zero and then one for each bit, with spaces between. */
static void spell_mask(char *text, uint32_t mask, const char *names)
{
    int length = 0;
    for (mask = mask ? mask << 1 : 1; mask; mask >>= 1) {
        int name_length = (int)strcspn(names, " ");
        if (mask & 1)
            length += sprintf(text + length, "%s%.*s", length ? "|" : "", name_length, names);
        names += name_length + (names[name_length] == ' ');
    }
}

static void spell_operand(char *text, char letter, uint32_t word)
{
    if (letter == 's')
        snprintf(text, NAME_BYTES, "%s",
                 word == SpvStorageClassUniformConstant ? "UniformConstant"
                 : word == SpvStorageClassUniform       ? "Uniform"
                                                        : "StorageBuffer");
    else if (letter == 'm')
        spell_mask(text, word & 0x3F,
                   "None Volatile Aligned Nontemporal MakePointerAvailable MakePointerVisible "
                   "NonPrivatePointer");
    else if (letter == 'c')
        spell_mask(text, word & 0x1F,
                   "NoneKHR MatrixASignedComponentsKHR MatrixBSignedComponentsKHR "
                   "MatrixCSignedComponentsKHR MatrixResultSignedComponentsKHR "
                   "SaturatingAccumulationKHR");
    else
        snprintf(text, NAME_BYTES, "%u", word);
}

/* The stand-ins take any number of ids. */
static void disguise_instruction(disguise *made, uint32_t count, const char *name,
                                 const char *operands)
{
    made->result = operands[0] == 't' ? 2 : operands[0] == 'r';
    uint32_t opcode = made->result == 2   ? SpvOpCompositeConstruct
                      : made->result == 0 ? SpvOpGroupDecorate
                      : count > 2         ? SpvOpTypeFunction
                                          : SpvOpDecorationGroup;
    made->words[0] = count << SpvWordCountShift | opcode;
    snprintf(made->texts[0], NAME_BYTES, "%s", name);
    bool is_alignment = false;
    for (uint32_t i = 1; i < count; i++) {
        char letter = (char)(*operands ? *operands++ : 'i');
        if (!is_alignment && strchr("tri", letter))
            continue;
        spell_operand(made->texts[i], letter, made->words[i]);
        is_alignment = letter == 'm' && (made->words[i] & SpvMemoryAccessAlignedMask);
        made->words[i] = 1;
    }
}

static bool disguise_enumerant(disguise *made, uint32_t opcode, uint32_t count)
{
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        uint32_t at = places[i].word;
        if (places[i].opcode != opcode || at >= count ||
            (places[i].kind == KIND_BuiltIn && made->words[at - 1] != SpvDecorationBuiltIn))
            continue;
        const char *name = enumerant_name(places[i].kind, made->words[at]);
        if (!name)
            return false;
        made->result = places[i].kind == KIND_StorageClass ? at - 1 : 0;
        made->words[at] = places[i].stand_in;
        snprintf(made->texts[at], NAME_BYTES, "%s", name);
        return true;
    }
    return false;
}

/* A bfloat16 is shown as an unsigned short. `type` remembers its id. */
static bool disguise_bfloat(disguise *made, uint32_t opcode, uint32_t count, uint32_t *type)
{
    if (opcode == SpvOpTypeFloat && count == 4 && made->words[3] == SpvFPEncodingBFloat16KHR) {
        *type = made->words[made->result = 1];
        made->words[0] = count << SpvWordCountShift | SpvOpTypeInt;
        snprintf(made->texts[0], NAME_BYTES, "OpTypeFloat");
        snprintf(made->texts[3], NAME_BYTES, "%s", enumerant_name(KIND_FPEncoding, made->words[3]));
        return true;
    }
    if ((opcode != SpvOpConstant && opcode != SpvOpSpecConstant) || count != 4 ||
        made->words[1] != *type)
        return false;
    union {
        uint32_t bits;
        float value;
    } number = {made->words[3] << 16};
    made->result = 2;
    if (isfinite(number.value))
        snprintf(made->texts[3], NAME_BYTES, "%a", (double)number.value);
    else
        snprintf(made->texts[3], NAME_BYTES, "%s0x1.%02xp+128", signbit(number.value) ? "-" : "",
                 (made->words[3] & 0x7F) << 1);
    return true;
}

/* False if it needs none. */
static bool make_disguise(disguise *made, const uint32_t *words, uint32_t *bfloat)
{
    uint32_t opcode = words[0] & SpvOpCodeMask;
    uint32_t count = words[0] >> SpvWordCountShift;
    if (count > MOST_WORDS)
        return false;
    memcpy(made->words, words, count * sizeof *words);
    for (uint32_t i = 0; i < MOST_WORDS; i++)
        made->texts[i][0] = '\0';
    for (size_t i = 0; i < COUNT_OF(instructions); i++) {
        if (instructions[i].opcode == opcode) {
            disguise_instruction(made, count, instructions[i].name, instructions[i].operands);
            return true;
        }
    }
    return disguise_enumerant(made, opcode, count) || disguise_bfloat(made, opcode, count, bfloat);
}

/* A string may hold line feeds. */
static const char *instruction_end(const char *text)
{
    for (bool is_quoted = false; *text && (is_quoted || *text != '\n'); text++) {
        if (*text == '\\' && text[1])
            text++;
        else
            is_quoted ^= *text == '"';
    }
    return text + (*text == '\n');
}

/* The line is "%result = Opcode operand ...", with an operand for each other word. */
static void print_true_line(FILE *out, const char *line, const disguise *shown)
{
    const char *at = shown->result ? strchr(line, '=') + 2 : line + strspn(line, " ");
    fwrite(line, 1, (size_t)(at - line), out);
    for (uint32_t i = 0; i < shown->words[0] >> SpvWordCountShift; i++) {
        if (i != 0 && i == shown->result)
            continue;
        size_t length = strcspn(at, " \n");
        if (shown->texts[i][0])
            fputs(shown->texts[i], out);
        else
            fwrite(at, 1, length, out);
        fputc(at[length], out);
        at += length + 1;
    }
}

static blob restore_names(const char *text, const uint32_t *words, const uint32_t *end)
{
    blob made = {0};
    FILE *out = open_memstream(&made.bytes, &made.size);
    if (!out)
        return made;
    disguise shown;
    uint32_t bfloat = 0;
    for (const char *next = text; *text; text = next) {
        next = instruction_end(text);
        bool is_instruction = *text != ';' && words < end;
        if (is_instruction && make_disguise(&shown, words, &bfloat))
            print_true_line(out, text, &shown);
        else
            fwrite(text, 1, (size_t)(next - text), out);
        words += is_instruction ? *words >> SpvWordCountShift : 0;
    }
    if (ferror(out) | fclose(out)) {
        free(made.bytes);
        return (blob){0};
    }
    return made;
}

blob disassemble_newer(companion_function run, blob module)
{
    size_t total = module.size / sizeof(uint32_t);
    blob copy = total > HEADER_WORDS ? blob_copy(module.bytes, module.size) : (blob){0};
    if (!copy.bytes)
        return copy;
    uint32_t *words = (uint32_t *)copy.bytes;
    disguise shown;
    uint32_t bfloat = 0;
    for (size_t at = HEADER_WORDS, count = 0; at < total; at += count) {
        count = words[at] >> SpvWordCountShift;
        if (count == 0 || count > total - at)
            break;
        if (make_disguise(&shown, words + at, &bfloat))
            memcpy(words + at, shown.words, count * sizeof *words);
    }
    companion_output text = {0};
    blob made = {0};
    const uint32_t *true_words = (const uint32_t *)module.bytes;
    if (run(COMPANION_DISASSEMBLE, words, module.size, &text))
        made = restore_names(text.bytes, true_words + HEADER_WORDS, true_words + total);
    free(text.bytes);
    free(copy.bytes);
    return made;
}
