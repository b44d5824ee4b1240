/* Encoding instructions as words. */
#include "spirv/writer.h"

uint32_t *spirv_begin_instruction(writer *w, section *to, SpvOp opcode, uint32_t count)
{
    VECTOR_RESERVE(w->memory, to, count + 1);
    uint32_t *words = to->items + to->count;
    to->count += count + 1;
    words[0] = (count + 1) << SpvWordCountShift | opcode;
    return words + 1;
}

void spirv_put_words(writer *w, section *to, SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    uint32_t *words = spirv_begin_instruction(w, to, opcode, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = operands[i];
}

void spirv_put_with_text(writer *w, section *to, SpvOp opcode, const uint32_t *operands,
                         uint32_t count, const char *text, size_t length)
{
    uint32_t text_words = (uint32_t)length / 4 + 1;
    uint32_t *words = spirv_begin_instruction(w, to, opcode, count + text_words);
    for (uint32_t i = 0; i < count; i++)
        words[i] = operands[i];
    words[count + text_words - 1] = 0;
    memcpy(words + count, text, length);
}

void spirv_extend_instruction(writer *w, section *to, uint32_t start, uint32_t word)
{
    VECTOR_PUSH(w->memory, to, word);
    to->items[start] += 1U << SpvWordCountShift;
}
