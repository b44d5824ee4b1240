/* Splits a program's tokens into instructions and operands, as the opcode table says. */
#include "dxbc/diagnostics.h"
#include "dxbc/program.h"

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

static void decode_selection(decoder *d, uint32_t token, dxbc_operand *operand)
{
    uint32_t bits = token_field(token, OPERAND_COMPONENTS_SHIFT, 8);
    uint32_t mask = FULL_MASK;
    uint32_t swizzle = bits;
    uint32_t selection = token_field(token, OPERAND_SELECTION_SHIFT, 2);
    if ((token & 3) < 2) {
        selection = token & 1 ? SELECTS_SCALAR : SELECTS_NOTHING;
        mask = 1;
        swizzle = token & 1 ? 0 : IDENTITY_SWIZZLE;
    } else if ((token & 3) == 3 || selection > SELECTS_ONE) {
        fail(d, FAULT_OPERAND);
    } else if (selection == SELECTS_MASK) {
        mask = bits & FULL_MASK;
        swizzle = count_components(mask) == 1 ? first_component(mask) * 0x55 : IDENTITY_SWIZZLE;
    } else if (selection == SELECTS_ONE) {
        mask = 1U << (bits & 3);
        swizzle = (bits & 3) * 0x55;
    }
    operand->selection = (uint8_t)selection;
    operand->mask = (uint8_t)mask;
    operand->swizzle = (uint8_t)swizzle;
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
    uint32_t count = 4;
    if (operand->selection == SELECTS_SCALAR)
        count = operand->file == FILE_DOUBLE_LITERAL ? 2 : 1;
    if (operand->selection == SELECTS_NOTHING || operand->index_count)
        fail(d, FAULT_OPERAND);
    for (uint32_t i = 0; i < 4; i++)
        operand->values[i] = i < count ? take(d) : operand->values[i - count];
    operand->swizzle = IDENTITY_SWIZZLE;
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
    *operand = (dxbc_operand){
        .file = (uint8_t)token_field(token, OPERAND_FILE_SHIFT, 8),
        .index_count = (uint8_t)token_field(token, OPERAND_INDEX_COUNT_SHIFT, 2),
    };
    if (operand->file >= FILE_COUNT)
        fail(d, FAULT_OPERAND);
    decode_selection(d, token, operand);
    decode_modifiers(d, token, operand);
    if (operand->file == FILE_LITERAL || operand->file == FILE_DOUBLE_LITERAL)
        decode_literal(d, operand);
    else
        decode_indices(d, token, operand, depth);
}

static void decode_operands(decoder *d, dxbc_instruction *instruction, uint32_t count)
{
    dxbc_operand *operands = ARENA_RAW_ARRAY(d->memory, dxbc_operand, count);
    for (uint32_t i = 0; i < count; i++)
        decode_operand(d, &operands[i], 0);
    instruction->operands = operands;
    instruction->operand_count = (uint8_t)count;
}

static void decode_declaration(decoder *d, dxbc_instruction *instruction)
{
    size_t needed = 0;
    for (const char *mark = info_of(instruction)->operands; *mark; mark++) {
        if (*mark == '$')
            decode_operands(d, instruction, 1);
        needed += *mark == '#' || *mark == '~' || *mark == '@' || *mark == '^' || *mark == '*' ||
                  *mark == '<';
        needed += (*mark == '?' || *mark == '&') && d->model >= MODEL_5_1;
    }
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

static void decode_instruction(decoder *d, dxbc_instruction *instruction)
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
    instruction->word_count = (uint32_t)(d->end - d->next);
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

void dxbc_decode(context *ctx, const uint32_t *tokens, uint32_t count, dxbc_program *program)
{
    *program = (dxbc_program){.tokens = tokens};
    decode_version(ctx, tokens[0], program);
    decoder d = {.memory = &ctx->memory, .model = program->model};
    for (uint32_t offset = PROGRAM_HEADER_TOKENS; offset < count; program->instruction_count++)
        offset += measure(tokens + offset, count - offset, &d.fault);
    program->instructions = ARENA_RAW_ARRAY(d.memory, dxbc_instruction, program->instruction_count);

    dxbc_instruction *instruction = program->instructions;
    for (uint32_t offset = PROGRAM_HEADER_TOKENS; offset < count; instruction++) {
        uint32_t length = measure(tokens + offset, count - offset, &d.fault);
        *instruction =
            (dxbc_instruction){.offset = offset, .length = length, .token = tokens[offset]};
        d.next = tokens + offset;
        d.end = d.next + length;
        if (!d.fault)
            decode_instruction(&d, instruction);
        if (d.fault) {
            instruction->fault = (uint8_t)d.fault;
            instruction->opcode = DXBC_NOP;
            instruction->operand_count = 0;
        }
        offset += length;
    }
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
