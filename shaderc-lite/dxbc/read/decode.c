/* Splits a program's tokens into instructions and operands, as the opcode table says. */
#include "base/limits.h"
#include "dxbc/diagnostics.h"
#include "dxbc/read/program.h"

enum {
    USUAL_TOKENS = 5 /* few programs have less for each instruction */
};

typedef struct decoder {
    arena *memory;
    uint32_t model;
    const uint32_t *next;
    const uint32_t *end; /* of the instruction */
    dxbc_fault fault;
} decoder;

static void fail(decoder *d, dxbc_fault fault)
{
    if (!d->fault)
        d->fault = fault;
}

static uint32_t take(decoder *d)
{
    if (d->next < d->end)
        return *d->next++;
    fail(d, FAULT_SHORT);
    return 0;
}

/* What the low byte of an operand's token says. A swizzle goes on into the next byte. */
typedef struct selection_row {
    uint8_t selection;
    uint8_t mask;
    uint8_t swizzle;
    uint8_t swizzle_bits; /* to take from the token */
} selection_row;

enum {
    SELECTS_WRONGLY = UINT8_MAX
};

/* One component, named by a mask, is read in every place. */
#define SWIZZLE_OF_MASK(mask) \
    ((mask) == 1   ? 0        \
     : (mask) == 2 ? 0x55     \
     : (mask) == 4 ? 0xaa     \
     : (mask) == 8 ? 0xff     \
                   : IDENTITY_SWIZZLE)
#define WRONG                    \
    {                            \
        SELECTS_WRONGLY, 1, 0, 0 \
    }
#define WITH_FOUR(...) \
    {SELECTS_NOTHING, 1, IDENTITY_SWIZZLE, 0}, {SELECTS_SCALAR, 1, 0, 0}, __VA_ARGS__, WRONG
#define ROWS(bits)                                             \
    WITH_FOUR({SELECTS_MASK, bits, SWIZZLE_OF_MASK(bits), 0}), \
        WITH_FOUR({SELECTS_SWIZZLE, FULL_MASK, 0, 0xff}),      \
        WITH_FOUR({SELECTS_ONE, 1 << (bits) % 4, (bits) % 4 * 0x55, 0}), WITH_FOUR(WRONG)

static const selection_row selections[256] = {
    ROWS(0), ROWS(1), ROWS(2),  ROWS(3),  ROWS(4),  ROWS(5),  ROWS(6),  ROWS(7),
    ROWS(8), ROWS(9), ROWS(10), ROWS(11), ROWS(12), ROWS(13), ROWS(14), ROWS(15)};

/* In place: a struct that is built field by field and then copied stalls the processor. */
static inline void begin_operand(dxbc_operand *operand, uint32_t token, uint32_t file,
                                 uint32_t index_count)
{
    selection_row row = selections[token & 0xff];
    memset(operand, 0, sizeof *operand);
    operand->file = (uint8_t)file;
    operand->index_count = (uint8_t)index_count;
    operand->selection = row.selection;
    operand->mask = row.mask;
    operand->swizzle =
        (uint8_t)(row.swizzle | (token >> OPERAND_COMPONENTS_SHIFT & row.swizzle_bits));
}

static void decode_modifiers(decoder *d, uint32_t token, dxbc_operand *operand)
{
    while (token & TOKEN_EXTENDED) {
        token = take(d);
        if ((token & EXTENSION_KIND_MASK) == OPERAND_MODIFIERS) {
            operand->modifiers = (uint8_t)token_field(token, EXTENSION_VALUE_SHIFT, 2);
            operand->precision = token >> OPERAND_PRECISION_SHIFT & 7;
            operand->non_uniform = token & OPERAND_NON_UNIFORM;
        }
    }
}

static void decode_literal(decoder *d, dxbc_operand *operand)
{
    const uint32_t *words = d->next;
    uint32_t last = operand->selection != SELECTS_SCALAR ? 3 : operand->file == FILE_DOUBLE_LITERAL;
    operand->swizzle = IDENTITY_SWIZZLE;
    if (operand->selection == SELECTS_NOTHING || operand->index_count) {
        fail(d, FAULT_OPERAND);
    } else if (last >= (size_t)(d->end - words)) {
        fail(d, FAULT_SHORT);
    } else {
        for (uint32_t i = 0; i < 4; i++)
            operand->values[i] = words[i & last];
        d->next += last + 1;
    }
}

static void decode_operand(decoder *d, dxbc_operand *operand, uint32_t depth);

static void decode_indices(decoder *d, uint32_t token, dxbc_operand *operand, uint32_t depth)
{
    dxbc_operand *registers = NULL;
    for (uint32_t i = 0; i < operand->index_count; i++) {
        uint32_t form = token_field(token, OPERAND_INDEX_FORM_SHIFT + 3 * i, 3);
        if (form != INDEX_REGISTER)
            operand->indices[i] = take(d);
        if (form == INDEX_NUMBER)
            continue;
        /* The high half of a wide index comes first, and no file is that large. */
        if (form == INDEX_WIDE_NUMBER || form == INDEX_WIDE_SUM) {
            if (operand->indices[i])
                fail(d, FAULT_OPERAND);
            operand->indices[i] = take(d);
        }
        if (form > INDEX_WIDE_SUM || depth == MOST_INDEX_DEPTH) {
            fail(d, FAULT_OPERAND);
        } else if (form >= INDEX_REGISTER) {
            if (!registers)
                registers = ARENA_RAW_ARRAY(d->memory, dxbc_operand, operand->index_count);
            operand->relative |= (uint8_t)(1 << i);
            operand->registers = registers;
            decode_operand(d, &registers[i], depth + 1);
        }
    }
}

static void decode_operand(decoder *d, dxbc_operand *operand, uint32_t depth)
{
    uint32_t token = take(d);
    begin_operand(operand, token, token_field(token, OPERAND_FILE_SHIFT, 8),
                  token_field(token, OPERAND_INDEX_COUNT_SHIFT, 2));
    if (operand->file >= FILE_COUNT || operand->selection == SELECTS_WRONGLY)
        fail(d, FAULT_OPERAND);
    decode_modifiers(d, token, operand);
    if (is_literal(operand))
        decode_literal(d, operand);
    else
        decode_indices(d, token, operand, depth);
}

/* The high bits of the token of an operand whose indices are plain numbers. */
#define PLAIN(file, index_count) \
    ((file) | (index_count) << (OPERAND_INDEX_COUNT_SHIFT - OPERAND_FILE_SHIFT))

/* Takes the commonest operands: those with one number, a constant's vector and literals, negated or
 * not. Returns where the next starts, or NULL for any other. */
static inline const uint32_t *decode_common(const uint32_t *next, const uint32_t *end,
                                            dxbc_operand *operand)
{
    if (end - next < 2)
        return NULL;
    uint32_t token = *next++;
    uint32_t form = token >> OPERAND_FILE_SHIFT;
    uint32_t modifiers = 0;
    if (token & TOKEN_EXTENDED) {
        modifiers = *next >> EXTENSION_VALUE_SHIFT;
        if ((*next++ & EXTENSION_KIND_MASK) != OPERAND_MODIFIERS || modifiers > 3 || next == end)
            return NULL;
        form ^= TOKEN_EXTENDED >> OPERAND_FILE_SHIFT;
    }
    if (selections[token & 0xff].selection == SELECTS_WRONGLY)
        return NULL;
    if (form - PLAIN(FILE_TEMP, 1) < FILE_COUNT && !is_literal_file(form & 0xff)) {
        begin_operand(operand, token, form, 1);
        operand->indices[0] = *next++;
    } else if (form == PLAIN(FILE_CONSTANT_BUFFER, 2) && end - next >= 2) {
        begin_operand(operand, token, form, 2);
        memcpy(operand->indices, next, 2 * sizeof *next);
        next += 2;
    } else if (form == PLAIN(FILE_LITERAL, 0) && token & 1) {
        begin_operand(operand, token, form, 0);
        operand->swizzle = IDENTITY_SWIZZLE;
        operand->values[0] = operand->values[1] = operand->values[2] = operand->values[3] = *next++;
    } else if (form == PLAIN(FILE_LITERAL, 0) && token & 2 && end - next >= 4) {
        begin_operand(operand, token, form, 0);
        operand->swizzle = IDENTITY_SWIZZLE;
        memcpy(operand->values, next, sizeof operand->values);
        next += 4;
    } else if (form == PLAIN(FILE_CONSTANT_BUFFER, 3) && end - next >= 3) {
        begin_operand(operand, token, form, 3);
        memcpy(operand->indices, next, 3 * sizeof *next);
        next += 3;
    } else {
        return NULL;
    }
    operand->modifiers = (uint8_t)modifiers;
    return next;
}

static ALWAYS_INLINE void decode_operands(decoder *d, dxbc_instruction *instruction, uint32_t count)
{
    dxbc_operand *operand = ARENA_RAW_ARRAY(d->memory, dxbc_operand, count);
    instruction->operands = operand;
    instruction->operand_count = (uint8_t)count;
    const uint32_t *next = d->next;
    const uint32_t *end = d->end;
    for (; count; count--, operand++) {
        const uint32_t *after = decode_common(next, end, operand);
        if (!after) {
            d->next = next;
            decode_operand(d, operand, 0);
            after = d->next;
        }
        next = after;
    }
    d->next = next;
}

static void decode_declaration(decoder *d, dxbc_instruction *instruction)
{
    /* The words that each mark of a template takes, before 5.1 and in it. */
    static const uint8_t words[128][2] = {
        ['#'] = {1, 1}, ['~'] = {1, 1}, ['@'] = {1, 1}, ['^'] = {1, 1},
        ['*'] = {1, 1}, ['<'] = {1, 1}, ['?'] = {0, 1}, ['&'] = {0, 1}};
    size_t needed = 0;
    bool has_operand = false;
    for (const char *mark = info_of(instruction)->operands; *mark; mark++) {
        has_operand |= *mark == '$';
        needed += words[(uint8_t)*mark][d->model >= MODEL_5_1];
    }
    if (has_operand)
        decode_operands(d, instruction, 1);
    size_t present = (size_t)(d->end - d->next);
    if (present >= needed && instruction->opcode == DXBC_DCL_FUNCTION_TABLE)
        present -= d->next[1] < present ? d->next[1] : present;
    if (present >= needed && instruction->opcode == DXBC_DCL_INTERFACE)
        needed += d->next[2] & 0xffff;
    if (present < needed)
        fail(d, FAULT_SHORT);
}

/* A message is only ever listed, so one that makes no sense stays as plain words. */
static void decode_message(decoder *d, dxbc_instruction *instruction)
{
    const uint32_t *words = d->next;
    if (d->end - words < MESSAGE_HEADER_WORDS || words[MESSAGE_OPERANDS] > UINT8_MAX)
        return;
    decoder message = *d;
    message.next += MESSAGE_HEADER_WORDS;
    if (words[MESSAGE_OPERANDS] > (size_t)(d->end - message.next))
        return;
    decode_operands(&message, instruction, words[MESSAGE_OPERANDS]);
    size_t operand_tokens = (size_t)(message.next - words) - MESSAGE_HEADER_WORDS;
    if (message.fault || operand_tokens != words[MESSAGE_OPERAND_TOKENS] ||
        words[MESSAGE_CHARACTERS] / 4 >= (size_t)(d->end - message.next)) {
        instruction->operands = NULL;
        instruction->operand_count = 0;
    }
}

/* These may be too long for the opcode token, and then keep their length in the next one. */
static bool has_length_token(uint32_t token)
{
    uint32_t opcode = token & OPCODE_MASK;
    return opcode == DXBC_CUSTOM_DATA ||
           (token & TOKEN_EXTENDED &&
            (opcode == DXBC_DCL_FUNCTION_BODY || opcode == DXBC_DCL_FUNCTION_TABLE ||
             opcode == DXBC_DCL_INTERFACE));
}

/* An instruction whose length is faulty takes the rest of the program. */
static uint32_t measure(const uint32_t *tokens, uint32_t left, dxbc_fault *fault)
{
    uint32_t length = token_field(tokens[0], OPCODE_LENGTH_SHIFT, 7);
    uint32_t least = 1;
    if (has_length_token(tokens[0])) {
        least = 2;
        length = left > 1 ? tokens[1] : least;
    }
    *fault = length > left ? FAULT_PAST_END : length < least ? FAULT_NO_LENGTH : FAULT_NONE;
    return *fault ? left : length;
}

static NOT_INLINED void decode_instruction(decoder *d, dxbc_instruction *instruction)
{
    uint32_t token = take(d);
    uint32_t opcode = token & OPCODE_MASK;
    if (opcode >= DXBC_OPCODE_COUNT ||
        (!dxbc_opcodes[opcode].mnemonic[0] && opcode != DXBC_CUSTOM_DATA)) {
        fail(d, FAULT_OPCODE);
        return;
    }
    instruction->opcode = (uint16_t)opcode;
    if (has_length_token(token))
        take(d);
    else
        while (token & TOKEN_EXTENDED)
            token = take(d);

    if (opcode == DXBC_FCALL)
        take(d);
    if (info_of(instruction)->lifter != LIFT_DECLARATION)
        decode_operands(d, instruction, info_of(instruction)->operand_count);
    else if (opcode != DXBC_CUSTOM_DATA)
        decode_declaration(d, instruction);
    else if (token >> OPCODE_CONTROLS_SHIFT == CUSTOM_MESSAGE)
        decode_message(d, instruction);
}

/* Whether only operands follow the opcode token. */
static bool is_ordinary(uint32_t token)
{
    uint32_t opcode = token & (OPCODE_MASK | TOKEN_EXTENDED);
    return opcode < DXBC_OPCODE_COUNT && dxbc_opcodes[opcode].part > PART_FLOW;
}

static void decode_version(context *ctx, uint32_t token, dxbc_program *program)
{
    uint32_t stage = token >> 16;
    uint32_t model = token & 0xffff;
    if (stage >= DXBC_STAGE_COUNT)
        diag_fatal(ctx, DIAG_DXBC_VERSION, 0,
                   "the program is of type %#x, which is none of the six shader stages", stage);
    if (model != 0x40 && model != 0x41 && model != MODEL_5_0 && model != MODEL_5_1)
        diag_fatal(ctx, DIAG_DXBC_VERSION, 0,
                   "the program is of shader model %u.%u, but DXBC has only 4.0 to 5.1", model >> 4,
                   model & 15);
    program->stage = (dxbc_stage)stage;
    program->model = model;
}

void dxbc_decode(context *ctx, arena *memory, const uint32_t *tokens, uint32_t count,
                 dxbc_program *program)
{
    *program = (dxbc_program){.tokens = tokens};
    decode_version(ctx, tokens[0], program);
    decoder d = {.memory = memory, .model = program->model};
    VECTOR(dxbc_instruction) instructions = {0};
    VECTOR_RESERVE(memory, &instructions,
                   count < LIMIT_INSTRUCTIONS ? count / USUAL_TOKENS + 8 : 1);
    for (uint32_t offset = PROGRAM_HEADER_TOKENS; offset < count;) {
        if (instructions.count == LIMIT_INSTRUCTIONS)
            diag_limit(ctx, 0, "instructions", LIMIT_INSTRUCTIONS);
        dxbc_instruction *instruction = VECTOR_ADD(memory, &instructions);
        uint32_t token = tokens[offset];
        uint32_t length = token_field(token, OPCODE_LENGTH_SHIFT, 7);
        *instruction = (dxbc_instruction){.offset = offset, .token = token};
        d.next = tokens + offset;
        if (is_ordinary(token) && length - 1 < count - offset) {
            d.end = d.next++ + length;
            instruction->opcode = token & OPCODE_MASK;
            decode_operands(&d, instruction, info_of(instruction)->operand_count);
        } else {
            length = measure(d.next, count - offset, &d.fault);
            d.end = d.next + length;
            if (!d.fault)
                decode_instruction(&d, instruction);
        }
        instruction->length = length;
        instruction->word_count = (uint32_t)(d.end - d.next);
        if (d.fault) {
            program->has_faults = true;
            instruction->fault = (uint8_t)d.fault;
            instruction->opcode = DXBC_NOP;
            instruction->operand_count = 0;
            d.fault = FAULT_NONE;
        }
        offset += length;
    }
    program->instructions = instructions.items;
    program->instruction_count = instructions.count;
}

uint32_t dxbc_extension(const dxbc_program *program, const dxbc_instruction *instruction,
                        uint32_t kind)
{
    for (const uint32_t *token = program->tokens + instruction->offset; *token & TOKEN_EXTENDED;)
        if ((*++token & EXTENSION_KIND_MASK) == kind)
            return *token;
    return 0;
}

uint32_t dxbc_call_site(const dxbc_program *program, const dxbc_instruction *instruction)
{
    const uint32_t *token = program->tokens + instruction->offset;
    while (*token & TOKEN_EXTENDED)
        token++;
    return token[1];
}
