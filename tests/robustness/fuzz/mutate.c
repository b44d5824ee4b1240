/* Changes to an input that often leave it well formed, so that it reaches the later stages. */
#include "mutate.h"

#include "base/spirv_module.h"
#include "samples.h"

#include <ctype.h>
#include <string.h>

enum {
    LONGEST_PIECE = 512,
    SEARCHES = 20,
};

typedef struct span {
    size_t start;
    size_t length;
} span;

static const char *const numbers[] = {
    "0",          "1",  "2",   "3",    "4",     "5",     "7",   "16",         "31",
    "32",         "33", "64",  "255",  "4096",  "65536", "-1",  "2147483647", "4294967295",
    "0x80000000", "1u", "0.0", "1e38", "1e-45", "1.0lf", "true"};

/* Words that can often stand for one another. */
static const char *const families[] = {
    " float int uint bool double vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec4 "
    "dvec2"
    " dvec4 mat2 mat3 mat4 mat2x3 mat4x2 dmat3 float16_t int64_t uint8_t i16vec2 void atomic_uint"
    " sampler2D sampler1D sampler3D samplerCube sampler2DArray sampler2DShadow sampler2DMS"
    " samplerBuffer isampler2D sampler2DRect image2D uimage2D iimage3D texture2D sampler ",
    " in out inout uniform buffer shared const flat centroid sample patch noperspective invariant"
    " precise readonly writeonly coherent volatile highp mediump ",
    " location binding set component index offset align constant_id xfb_offset xfb_buffer stream ",
    " std140 std430 scalar packed row_major column_major push_constant rgba8 r32ui r32f ",
    " vert frag comp geom tesc tese mesh task rgen rchit ",
    " break continue return discard ",
    " x y z w xy zw xx yx xyz xyzw wzyx xxxx xz ",
    " + - * / % & | ^ < > = , ",
    " ps_5_0 vs_5_0 gs_5_0 cs_5_0 ds_5_0 hs_5_0 ps_4_0 ps_5_1 cs_5_1 ",
    " r0 r1 r2 v0 v1 o0 o1 t0 t1 u0 u1 s0 g0 cb0 x0 null oDepth oMask vPrim vThreadID ",
    " add mul iadd and ishl min eq ilt dp3 mov ftoi utof movc mad dadd udiv sincos ",
    " buffer texture1d texture2d texture3d texturecube texture2darray texture2dms "
    "texturecubearray ",
};

static size_t below(mutant *subject, size_t bound)
{
    subject->random = subject->random * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(subject->random >> 33) % bound;
}

static void replace(mutant *subject, span old, const char *piece, size_t length)
{
    char copy[LONGEST_PIECE];
    if (length > sizeof copy || subject->size - old.length + length > subject->capacity)
        return;
    memcpy(copy, piece, length);
    char *at = subject->data + old.start;
    memmove(at + length, at + old.length, subject->size - old.start - old.length);
    memcpy(at, copy, length);
    subject->size += length - old.length;
}

static bool is_in_word(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static bool is_in_line(char character)
{
    return character != '\n';
}

/* The run of such characters around a random place, or the one other character there. */
static span pick_run(mutant *subject, const char *text, size_t size, bool (*belongs)(char))
{
    size_t start = below(subject, size);
    while (start + 1 < size && text[start] == ' ')
        start++;
    size_t end = start + 1;
    if (belongs(text[start])) {
        while (start > 0 && belongs(text[start - 1]))
            start--;
        while (end < size && belongs(text[end]))
            end++;
    }
    return (span){start, end - start};
}

/* A word with the brackets that follow it, or a bracket with what it holds. */
static span pick_term(mutant *subject, const char *text, size_t size)
{
    span term = pick_run(subject, text, size, is_in_word);
    size_t end = is_in_word(text[term.start]) ? term.start + term.length : term.start;
    for (int depth = 0; end < size; end++) {
        depth += text[end] == '(' || text[end] == '[' || text[end] == '{';
        if (depth == 0)
            break;
        depth -= text[end] == ')' || text[end] == ']' || text[end] == '}';
    }
    term.length = end > term.start ? end - term.start : 1;
    return term;
}

static bool swap_for_relative(mutant *subject, span word)
{
    const char *text = subject->data + word.start;
    if (isdigit((unsigned char)*text)) {
        const char *number = numbers[below(subject, COUNT_OF(numbers))];
        replace(subject, word, number, strlen(number));
        return true;
    }
    char sought[32] = " ";
    if (word.length + 3 > sizeof sought)
        return false;
    memcpy(sought + 1, text, word.length);
    sought[word.length + 1] = ' ';
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (strstr(families[i], sought)) {
            span other = pick_run(subject, families[i], strlen(families[i]), is_in_word);
            replace(subject, word, families[i] + other.start, other.length);
            return true;
        }
    }
    return false;
}

static void mutate_text(mutant *subject, const char *donor, size_t donor_size)
{
    size_t choice = below(subject, 10);
    if (choice < 4) {
        for (int i = 0; i < SEARCHES; i++)
            if (swap_for_relative(subject,
                                  pick_run(subject, subject->data, subject->size, is_in_word)))
                return;
    } else if (choice < 7) {
        span term = pick_term(subject, donor, donor_size);
        span old = pick_term(subject, subject->data, subject->size);
        if (below(subject, 8) == 0)
            old.length = 0;
        replace(subject, old, donor + term.start, term.length);
    } else if (choice < 9) {
        span line = pick_run(subject, donor, donor_size, is_in_line);
        span place = pick_run(subject, subject->data, subject->size, is_in_line);
        line.length += line.start + line.length < donor_size;
        replace(subject, (span){place.start, 0}, donor + line.start, line.length);
    } else {
        bool (*belongs)(char) = below(subject, 2) ? is_in_line : is_in_word;
        replace(subject, pick_run(subject, subject->data, subject->size, belongs), "", 0);
    }
}

/* Most of a real container is chunks that a translator passes over, so this favours the others. */
static size_t pick_word(mutant *subject, const char *container, size_t size)
{
    static const char tags[][5] = {"SHDR", "SHEX", "SHDR", "SHEX", "SHDR", "SHEX",
                                   "ISGN", "OSGN", "OSG5", "PCSG", "DXBC"};
    for (int i = 0; i < SEARCHES; i++) {
        const char *chunk = memmem(container, size, tags[below(subject, COUNT_OF(tags))], 4);
        if (!chunk || chunk + 8 > container + size)
            continue;
        uint32_t length = 0;
        memcpy(&length, chunk + 4, sizeof length);
        size_t first = (size_t)(chunk - container) / 4;
        size_t rest = size / 4 - first;
        return first + below(subject, length / 4 + 2 < rest ? length / 4 + 2 : rest);
    }
    return below(subject, size / 4);
}

/* The size stays, so that the offsets of the chunks remain right. */
static void mutate_container(mutant *subject, const char *donor, size_t donor_size)
{
    if (subject->size < 4 || donor_size < 4)
        return;
    size_t index = pick_word(subject, subject->data, subject->size);
    uint32_t word = 0;
    memcpy(&word, subject->data + 4 * index, 4);
    switch (below(subject, 4)) {
    case 0:
        word ^= 1U << below(subject, 32);
        break;
    case 1: /* an opcode, or the type of a register */
        word ^=
            below(subject, 2) ? (uint32_t)below(subject, 256) : (uint32_t)below(subject, 64) << 12;
        break;
    case 2:
        word = (uint32_t)below(subject, 40) - 4;
        break;
    default:
        memcpy(&word, donor + 4 * pick_word(subject, donor, donor_size), 4);
    }
    memcpy(subject->data + 4 * index, &word, 4);
}

static uint32_t word_in(const char *bytes, size_t offset)
{
    uint32_t word = 0;
    memcpy(&word, bytes + offset, sizeof word);
    return word;
}

/* Empty if the module has none. */
static span pick_instruction(mutant *subject, const char *module, size_t size)
{
    size_t sought = below(subject, size);
    span found = {5 * sizeof(uint32_t), 0};
    do {
        found.start += found.length;
        found.length = found.start + 4 <= size ? word_in(module, found.start) >> 16 << 2 : 0;
    } while (found.length && found.start + found.length <= sought);
    return found.start + found.length <= size ? found : (span){0};
}

/* Each change leaves the instructions whole, so that the reader gets past it. */
static void mutate_module(mutant *subject, const char *donor, size_t donor_size)
{
    span old = pick_instruction(subject, subject->data, subject->size);
    span other = pick_instruction(subject, donor, donor_size);
    if (!old.length || !other.length)
        return;
    size_t choice = below(subject, 10);
    if (choice < 3) {
        replace(subject, (span){old.start, choice ? 0 : old.length}, donor + other.start,
                choice ? other.length : 0);
        return;
    }
    size_t at = old.start + 4 * below(subject, old.length / 4);
    uint32_t own = word_in(subject->data, at);
    uint32_t words[] = {own + 1, own - 1, UINT32_MAX, 0, 0, 0, 0};
    words[4] = word_in(donor, other.start + 4 * below(subject, other.length / 4));
    words[5] = (uint32_t)below(subject, 80);
    words[6] = word_in(subject->data, old.start + 4 * below(subject, old.length / 4));
    uint32_t word = words[choice - 3];
    if (at == old.start)
        word = (own & ~SpvOpCodeMask) | (word & SpvOpCodeMask);
    memcpy(subject->data + at, &word, sizeof word);
}

void mutate(mutant *subject, input_form form, const char *donor, size_t donor_size)
{
    static void (*const ways[])(mutant *, const char *, size_t) = {
        [FORM_TEXT] = mutate_text,
        [FORM_CONTAINER] = mutate_container,
        [FORM_MODULE] = mutate_module,
    };
    if (subject->size && donor_size)
        ways[form](subject, donor, donor_size);
}
