/* Spells one instruction as fxc does, but with literals that lose no bit. */
#include "dxbc/listing/print.h"

#include "base/number.h"

#include <inttypes.h>

typedef struct printer {
    text_buffer *out;
    const dxbc_program *program;
    const dxbc_instruction *instruction;
    dxbc_dialect dialect;
} printer;

enum {
    LARGEST_DECIMAL = 10000,
    LEAST_DECIMALS = 6,
};

static void put(const printer *p, const char *text)
{
    text_append_string(p->out, text);
}

static void print_keywords(const printer *p, keyword_group group, uint32_t bits,
                           const char *between)
{
    const char *before = "";
    for (const dxbc_keyword *word = NULL; (word = dxbc_next_keyword(group, word));) {
        if ((bits & word->mask) == word->value) {
            put(p, before);
            put(p, word->spelling);
            before = between;
        }
    }
}

/* ---- Literals ------------------------------------------------------------------------------- */

/* The shortest digits that read back the same, in fxc's form: no exponent, and six decimals or
 * more. */
static void print_real(const printer *p, double value, uint32_t bits)
{
    char text[NUMBER_TEXT_SIZE];
    number_format_float(text, value, bits);
    char digits[NUMBER_TEXT_SIZE];
    int count = 0;
    int point = -1;
    const char *next = text;
    for (; *next && *next != 'e'; next++) {
        if (*next == '-')
            put(p, "-");
        else if (*next == '.')
            point = count;
        else
            digits[count++] = *next;
    }
    int exponent = 0;
    for (const char *digit = next; *digit; digit++)
        exponent = *digit >= '0' && *digit <= '9' ? exponent * 10 + *digit - '0' : exponent;
    point = (point < 0 ? count : point) + (*next && next[1] == '-' ? -exponent : exponent);

    int end = count > point + LEAST_DECIMALS ? count : point + LEAST_DECIMALS;
    for (int i = point > 0 ? 0 : point - 1; i < end; i++) {
        if (i == point)
            put(p, ".");
        text_append(p->out, i >= 0 && i < count ? &digits[i] : "0", 1);
    }
}

static void print_number(const printer *p, uint32_t bits, role_type type)
{
    uint32_t exponent = token_field(bits, 23, 8);
    bool is_normal = exponent != 0 && exponent != 0xff;
    bool is_zero = !(bits << 1);
    if (type == AS_FLOAT ? is_normal || is_zero
                         : type != AS_INTEGER && (is_normal || (is_zero && bits)))
        print_real(p, float_from_bits(bits), 32);
    else if (type != AS_FLOAT && bits + LARGEST_DECIMAL <= 2 * LARGEST_DECIMAL)
        text_printf(p->out, "%d", (int32_t)bits);
    else
        text_printf(p->out, "0x%08x", bits);
}

static void print_double(const printer *p, const uint32_t words[2])
{
    uint64_t bits = (uint64_t)words[1] << 32 | words[0];
    uint32_t exponent = token_field(words[1], 20, 11);
    if (exponent == 0x7ff || (exponent == 0 && bits << 1)) {
        text_printf(p->out, "0x%016" PRIx64, bits);
    } else {
        print_real(p, double_from_bits(bits), 64);
        put(p, "l");
    }
}

static void print_literal(const printer *p, const dxbc_operand *operand, role_type type)
{
    bool is_double = operand->file == FILE_DOUBLE_LITERAL;
    uint32_t count = operand->selection == SELECTS_SCALAR ? 1 : 4;
    put(p, is_double ? "d(" : "l(");
    for (uint32_t i = 0; i < count; i += is_double ? 2 : 1) {
        if (i)
            put(p, type == AS_BITS || type == AS_TEST ? "," : ", ");
        if (is_double)
            print_double(p, &operand->values[i]);
        else
            print_number(p, operand->values[i], type);
    }
    put(p, ")");
}

/* ---- Operands ------------------------------------------------------------------------------- */

static void print_operand(const printer *p, const dxbc_operand *operand, role_type type,
                          uint32_t wanted_precision);

static void print_index(const printer *p, const dxbc_operand *operand, uint32_t index)
{
    put(p, "[");
    if (is_relative(operand, index)) {
        print_operand(p, &operand->registers[index], AS_INTEGER,
                      operand->registers[index].precision);
        put(p, " + ");
    }
    text_printf(p->out, "%d]", (int32_t)operand->indices[index]);
}

static bool is_declaration(const printer *p)
{
    return info_of(p->instruction)->lifter == LIFT_DECLARATION &&
           p->instruction->opcode != DXBC_CUSTOM_DATA;
}

static void print_register(const printer *p, const dxbc_operand *operand)
{
    dxbc_file file = (dxbc_file)operand->file;
    bool is_range = file_has_ranges(file) && p->program->model >= MODEL_5_1;
    bool capitals = is_range || (p->dialect.capital_buffers &&
                                 p->instruction->opcode == DXBC_DCL_CONSTANT_BUFFER);
    for (const char *letter = dxbc_files[file].spelling; *letter; letter++)
        text_append_char(p->out, (char)(capitals ? *letter & ~0x20 : *letter));

    bool all_bracketed = file == FILE_IMMEDIATE_BUFFER || file == FILE_THIS ||
                         file == FILE_INPUT_POINT || file == FILE_OUTPUT_POINT ||
                         !dxbc_files[file].indices ||
                         (file == FILE_INPUT && operand->index_count > 1);
    uint32_t index = 0;
    if (operand->index_count && !all_bracketed && !is_relative(operand, 0))
        text_printf(p->out, "%u", operand->indices[index++]);
    if (is_range && is_declaration(p) && operand->index_count == 3 && !operand->relative) {
        text_printf(p->out, "[%u:", operand->indices[1]);
        if (operand->indices[2] == UINT32_MAX)
            put(p, "*]");
        else
            text_printf(p->out, "%u]", operand->indices[2]);
        return;
    }
    for (; index < operand->index_count; index++)
        print_index(p, operand, index);
}

static void print_mask(const printer *p, uint32_t mask)
{
    for (uint32_t i = 0; i < 4; i++)
        if (mask >> i & 1)
            text_append_char(p->out, "xyzw"[i]);
}

static void print_selection(const printer *p, const dxbc_operand *operand)
{
    if (operand->selection > SELECTS_ONE || !operand->mask ||
        (is_declaration(p) && file_has_ranges(operand->file)))
        return;
    put(p, ".");
    if (operand->selection != SELECTS_SWIZZLE)
        print_mask(p, operand->mask);
    else
        for (uint32_t i = 0; i < 4; i++)
            print_mask(p, 1U << swizzled(operand, i));
}

static void print_operand(const printer *p, const dxbc_operand *operand, role_type type,
                          uint32_t wanted_precision)
{
    const char *bar = operand->modifiers & MODIFIER_ABSOLUTE ? "|" : "";
    put(p, operand->modifiers & MODIFIER_NEGATE ? "-" : "");
    put(p, bar);
    if (is_literal(operand)) {
        print_literal(p, operand, type);
    } else {
        print_register(p, operand);
        print_selection(p, operand);
    }
    const char *precision = dxbc_spelling(WORDS_PRECISION, operand->precision);
    if (operand->precision != wanted_precision)
        text_printf(p->out, " {%s as %s}", precision,
                    dxbc_spelling(WORDS_PRECISION, wanted_precision));
    else if (operand->precision)
        text_printf(p->out, " {%s}", precision);
    put(p, bar);
    if (operand->non_uniform)
        put(p, " {nonuniform}");
}

/* ---- Instructions --------------------------------------------------------------------------- */

static void print_return_types(const printer *p, uint32_t types)
{
    for (uint32_t i = 0; i < 4; i++) {
        put(p, i ? "," : "(");
        put(p, dxbc_spelling(WORDS_RETURN_TYPE, types >> 4 * i));
    }
    put(p, ")");
}

static void print_precise(const printer *p)
{
    uint32_t mask = token_field(p->instruction->token, OPCODE_PRECISE_SHIFT, 4);
    if (mask == FULL_MASK) {
        put(p, " [precise]");
    } else if (mask) {
        put(p, " [precise(");
        print_mask(p, mask);
        put(p, ")]");
    }
}

static void print_extensions(const printer *p)
{
    uint32_t offsets = dxbc_extension(p->program, p->instruction, EXTENSION_OFFSETS);
    uint32_t shape = dxbc_extension(p->program, p->instruction, EXTENSION_SHAPE);
    uint32_t types = dxbc_extension(p->program, p->instruction, EXTENSION_RETURN_TYPES);
    put(p, offsets && !p->dialect.bare_suffixes ? "_aoffimmi" : "");
    put(p, shape ? "_indexable" : "");
    print_precise(p);
    if (offsets)
        text_printf(p->out, "(%d,%d,%d)", texel_offset(offsets, 0), texel_offset(offsets, 1),
                    texel_offset(offsets, 2));
    if (shape) {
        text_printf(p->out, "(%s", dxbc_spelling(WORDS_SHAPE, shape >> EXTENSION_VALUE_SHIFT));
        if (token_field(shape, EXTENSION_VALUE_SHIFT, 5) == SHAPE_STRUCTURED)
            text_printf(p->out, ", stride=%u", token_field(shape, EXTENSION_STRIDE_SHIFT, 12));
        put(p, ")");
    }
    if (types)
        print_return_types(p, types >> EXTENSION_VALUE_SHIFT);
}

/* fxc shows where an operand's precision is not that at which the instruction works. */
static uint32_t working_precision(const printer *p, uint32_t index)
{
    const dxbc_instruction *instruction = p->instruction;
    const dxbc_opcode_info *info = info_of(instruction);
    const dxbc_role *first = role_of(info->operands[0]);
    const dxbc_role *role = role_of(info->operands[index]);
    bool follows_result = role->kind == ROLE_SOURCE && first->kind == ROLE_DESTINATION &&
                          role->type == first->type && instruction->operands[0].file != FILE_NULL;
    return instruction->operands[follows_result ? 0 : index].precision;
}

static void print_operation(const printer *p)
{
    const dxbc_instruction *instruction = p->instruction;
    const dxbc_opcode_info *info = info_of(instruction);
    bool is_extended = instruction->token & TOKEN_EXTENDED;
    if (is_extended)
        print_extensions(p);
    if (!p->dialect.bare_suffixes || instruction->opcode != DXBC_DISCARD ||
        !(instruction->token & OPCODE_TEST_NONZERO))
        print_keywords(p, (keyword_group)info->suffixes, instruction->token, "");
    if (!is_extended)
        print_precise(p);
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        put(p, i ? ", " : " ");
        print_operand(p, &instruction->operands[i], (role_type)role_of(info->operands[i])->type,
                      working_precision(p, i));
    }
    if (instruction->opcode == DXBC_FCALL)
        text_printf(p->out, "[%u]", dxbc_call_site(p->program, instruction));
}

static void print_declared_suffixes(const printer *p)
{
    uint32_t token = p->instruction->token;
    keyword_group group = (keyword_group)info_of(p->instruction)->suffixes;
    if (group == WORDS_SHAPE) {
        uint32_t shape = token_field(token, OPCODE_CONTROLS_SHIFT, 5);
        text_printf(p->out, "_%s", dxbc_spelling(WORDS_SHAPE, shape));
        if (shape_is_in(shape, SHAPES_MULTISAMPLED))
            text_printf(p->out, "(%u)", token_field(token, OPCODE_SAMPLES_SHIFT, 7));
        group = p->instruction->opcode == DXBC_DCL_UAV_TYPED ? WORDS_UAV : WORDS_NONE;
    }
    print_keywords(p, group, token, "");
}

static void print_list(const printer *p, const uint32_t *count_word)
{
    bool is_interface = p->instruction->opcode == DXBC_DCL_INTERFACE;
    uint32_t count = is_interface ? *count_word & 0xffff : *count_word;
    for (uint32_t i = 0; i < count; i++)
        text_printf(p->out, "%s%s%u", i ? ", " : "", is_interface ? "ft" : "fb", count_word[i + 1]);
}

/* Returns how many words the mark took. */
static uint32_t print_mark(const printer *p, char mark, const uint32_t *word)
{
    const dxbc_instruction *instruction = p->instruction;
    bool has_ranges = p->program->model >= MODEL_5_1;
    switch (mark) {
    case '$':
        print_operand(p, instruction->operands, AS_BITS, instruction->operands->precision);
        return 0;
    case '%':
        if (!p->dialect.bare_generated || instruction->opcode != DXBC_DCL_INPUT_PS_SGV)
            print_keywords(p, (keyword_group)info_of(instruction)->argument, instruction->token,
                           " | ");
        return 0;
    case '!':
        text_printf(p->out, "%u", token_field(instruction->token, OPCODE_CONTROLS_SHIFT, 6));
        return 0;
    case '#':
        text_printf(p->out, "%u", *word);
        return 1;
    case '~':
        print_number(p, *word, AS_FLOAT);
        return 1;
    case '@':
        put(p, dxbc_spelling(WORDS_SYSTEM_VALUE, *word));
        return 1;
    case '^':
        print_return_types(p, *word);
        return 1;
    case '?':
    case '&':
        if (has_ranges)
            text_printf(p->out, mark == '?' ? "[%u]" : ", space=%u", *word);
        return has_ranges;
    case '<':
        text_printf(p->out, "[%u][%u]", word[1] >> 16, word[0]);
        return 1;
    case '*':
        print_list(p, word);
        return 0;
    default:
        if (mark != ' ' || *VECTOR_LAST(&p->out->bytes) != ' ')
            text_append_char(p->out, mark);
        return 0;
    }
}

static void print_declaration(const printer *p)
{
    print_declared_suffixes(p);
    put(p, " ");
    const uint32_t *word = words_of(p->program, p->instruction);
    for (const char *mark = info_of(p->instruction)->operands; *mark; mark++)
        word += print_mark(p, *mark, word);
}

static void print_immediate_buffer(const printer *p)
{
    const uint32_t *words = words_of(p->program, p->instruction);
    put(p, "dcl_immediateConstantBuffer {");
    for (uint32_t i = 0; i < p->instruction->word_count; i++) {
        put(p, i % 4 ? ", " : i ? ",\n                              { " : " { ");
        print_number(p, words[i], AS_BITS);
        put(p, i % 4 == 3 ? "}" : "");
    }
    put(p, " }");
}

static void print_message(const printer *p)
{
    const uint32_t *words = words_of(p->program, p->instruction);
    const uint8_t *text =
        (const uint8_t *)(words + MESSAGE_HEADER_WORDS + words[MESSAGE_OPERAND_TOKENS]);
    put(p, words[MESSAGE_KIND] == MESSAGE_ERRORF ? "errorf \"" : "printf \"");
    for (uint32_t i = 0; i < words[MESSAGE_CHARACTERS]; i++) {
        bool is_plain = text[i] >= ' ' && text[i] <= '~' && text[i] != '"' && text[i] != '\\';
        text_printf(p->out, is_plain ? "%c" : "\\x%02x", text[i]);
    }
    put(p, "\"");
    for (uint32_t i = 0; i < p->instruction->operand_count; i++) {
        put(p, ", ");
        print_operand(p, &p->instruction->operands[i], AS_BITS,
                      p->instruction->operands[i].precision);
    }
}

void dxbc_print_tokens(text_buffer *out, const dxbc_program *program,
                       const dxbc_instruction *instruction)
{
    for (uint32_t i = 0; i < instruction->length; i++)
        text_printf(out, "%s0x%08x", i ? ", " : "", program->tokens[instruction->offset + i]);
}

void dxbc_print_instruction(text_buffer *out, const dxbc_program *program,
                            const dxbc_instruction *instruction, dxbc_dialect dialect)
{
    const printer p = {out, program, instruction, dialect};
    if (!instruction->fault && instruction->opcode != DXBC_CUSTOM_DATA) {
        put(&p, info_of(instruction)->mnemonic);
        if (is_declaration(&p))
            print_declaration(&p);
        else
            print_operation(&p);
    } else if (!instruction->fault && instruction->operands) {
        print_message(&p);
    } else if (!instruction->fault && instruction->word_count % 4 == 0 &&
               instruction->token >> OPCODE_CONTROLS_SHIFT == CUSTOM_IMMEDIATE_BUFFER) {
        print_immediate_buffer(&p);
    } else {
        put(&p, "tokens ");
        dxbc_print_tokens(out, program, instruction);
    }
}
