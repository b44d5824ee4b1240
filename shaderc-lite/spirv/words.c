/* Instructions whose length is not known ahead: those with text, and those that grow. */
#include "spirv/writer.h"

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
