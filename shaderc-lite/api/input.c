/* Telling from its bytes what a shader is. */
#include "api/input.h"

#include "base/encoding.h"
#include "base/stage.h"
#include "dxbc/dxbc.h"

#include <spirv/unified1/spirv.h>

enum {
    TEXT_HEADER_BYTES = 12,
    SNIFFED_BYTES = 64,
};

static uint32_t word_at(const char *bytes, size_t index)
{
    uint32_t word = 0;
    memcpy(&word, bytes + index * sizeof word, sizeof word);
    return word;
}

scl_stage scl_stage_from_bit(uint32_t bit)
{
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        if (bit == 1U << stage)
            return (scl_stage)stage;
    return SCL_STAGE_UNKNOWN;
}

size_t scl_detect_header(const void *code, size_t size, scl_stage *stage)
{
    bool found =
        size >= TEXT_HEADER_BYTES && word_at(code, 0) == SpvMagicNumber && word_at(code, 1) == 0;
    *stage = found ? scl_stage_from_bit(word_at(code, 2)) : SCL_STAGE_UNKNOWN;
    return found ? TEXT_HEADER_BYTES : 0;
}

static const char *foreign_binary(const char *bytes, size_t size)
{
    static const char old_models[][48] = {
        "Direct3D 9 bytecode of shader model 1",
        "Direct3D 9 bytecode of shader model 2",
        "Direct3D 9 bytecode of shader model 3",
    };
    static const struct {
        char magic[5];
        char what[64];
    } formats[] = {
        {"\x07\x23\x02\x03", "SPIR-V with its bytes in the wrong order"},
        {"BC\xc0\xde", "LLVM bitcode, such as DXIL (shader model 6)"},
        {"DXIL", "DXIL (shader model 6)"},
        {"\x01\x09\xff\xfe", "a Direct3D 9 effect"},
        {"MTLB", "a Metal library"},
        {"\177ELF", "an ELF binary"},
        {"PK\x03\x04", "a ZIP archive"},
        {"\x28\xb5\x2f\xfd", "compressed with Zstandard"},
        {"\x1f\x8b\x08", "compressed with gzip"},
        {"\x89PNG", "a PNG picture"},
    };
    if (size < 4)
        return memcmp(bytes, "DXBC", size) == 0 ? "DXBC that is cut off in its first word" : NULL;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (memcmp(bytes, formats[i].magic, strlen(formats[i].magic)) == 0)
            return formats[i].what;
    uint32_t version = word_at(bytes, 0);
    uint32_t major = version >> 8 & 0xff;
    if (version >> 17 != 0x7fff || major < 1 || major > 3)
        return NULL;
    return old_models[major - 1];
}

/* A comment may hold anything, so only what comes before the first one is judged. */
static bool is_binary(const char *text, size_t size)
{
    for (size_t i = 0; i < size && i < SNIFFED_BYTES && text[i] != '/'; i++)
        if ((unsigned char)text[i] < '\t' || (text[i] > '\r' && text[i] < ' '))
            return true;
    return false;
}

/* Leaves the language unknown, and `foreign` NULL, for what may be text. */
static input identify_binary(const void *code, size_t size)
{
    input in = {.bytes = size ? code : "", .size = size, .stage = SCL_STAGE_UNKNOWN};
    if (size >= 4 && memcmp(code, "DXBC", 4) == 0) {
        in.language = SCL_LANGUAGE_DXBC;
        return in;
    }
    size_t header_size = scl_detect_header(code, size, &in.stage);
    if (!header_size && size >= 4 && word_at(code, 0) == SpvMagicNumber) {
        in.language = SCL_LANGUAGE_SPIRV;
        in.foreign = "SPIR-V already";
        return in;
    }
    in.has_header = header_size != 0;
    in.bytes += header_size;
    in.size -= header_size;
    in.foreign = in.size ? foreign_binary(in.bytes, in.size) : NULL;
    return in;
}

static scl_language language_of_text(const char *text, size_t size)
{
    if (size == 0 || is_binary(text, size))
        return SCL_LANGUAGE_UNKNOWN;
    return dxbc_is_listing(text, size) ? SCL_LANGUAGE_DXBC_LISTING : SCL_LANGUAGE_GLSL;
}

input input_identify(arena *memory, const void *code, size_t size)
{
    input in = identify_binary(code, size);
    if (in.language != SCL_LANGUAGE_UNKNOWN || in.foreign)
        return in;
    source_decode(memory, &in.bytes, &in.size);
    in.language = language_of_text(in.bytes, in.size);
    if (in.size && in.language == SCL_LANGUAGE_UNKNOWN)
        in.foreign = "binary data of no format that we know";
    return in;
}

/* Whether a colon is followed by something that only HLSL has there. */
static bool has_hlsl_semantic(const char *text)
{
    static const char starts[][12] = {"SV_", "register(", "packoffset(", "POSITION", "TEXCOORD"};
    for (const char *at = strchr(text, ':'); at; at = strchr(at, ':')) {
        at += 1 + strspn(at + 1, " \t");
        for (size_t i = 0; i < COUNT_OF(starts); i++)
            if (strncmp(at, starts[i], strlen(starts[i])) == 0)
                return true;
    }
    return false;
}

const char *input_other_language(const char *text)
{
    static const char hlsl[] = "HLSL text; compile it to DXBC first, with fxc or D3DCompile";
    static const struct {
        char mark[16];
        const char *what;
    } marks[] = {
        {"cbuffer ", hlsl},
        {"[numthreads", hlsl},
        {"float4 main", hlsl},
        {"OpCapability ", "SPIR-V assembly; assemble it first, with spirv-as"},
        {"metal_stdlib", "text in Metal's shading language"},
        {"@vertex", "WGSL text"},
        {"@fragment", "WGSL text"},
        {"@compute", "WGSL text"},
        {"!!ARB", "an ARB assembly program"},
    };
    if (strstr(text, "#version"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(text, marks[i].mark))
            return marks[i].what;
    return has_hlsl_semantic(text) ? hlsl : NULL;
}

static scl_language identify_guarded(arena *memory, const void *code, size_t size)
{
    /* With no memory to decode text in, compiling it will say so. */
    if (setjmp(*memory->escape))
        return SCL_LANGUAGE_GLSL;
    return input_identify(memory, code, size).language;
}

scl_language scl_detect_language(const void *code, size_t size)
{
    input in = identify_binary(code, size);
    if (in.language != SCL_LANGUAGE_UNKNOWN || in.foreign)
        return in.language;
    if (source_view(&in.bytes, &in.size))
        return language_of_text(in.bytes, in.size);
    arena memory;
    jmp_buf escape;
    arena_init(&memory, NULL, 0);
    memory.escape = &escape;
    scl_language language = identify_guarded(&memory, code, size);
    arena_free(&memory);
    return language;
}
