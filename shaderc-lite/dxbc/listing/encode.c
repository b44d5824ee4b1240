/* Turns the text of one instruction into the tokens that fxc would write for it. */
#include "dxbc/listing/encode.h"

typedef struct encoder {
    arena *memory;
    scanner *s;
    uint32_t model;
    token_list *tokens;
    uint32_t start; /* of the instruction */
    dxbc_opcode opcode;
    uint32_t written; /* the components of the destinations so far */
} encoder;

static uint32_t push(const encoder *e, uint32_t token)
{
    VECTOR_PUSH(e->memory, e->tokens, token);
    return e->tokens->count - 1;
}

static void insert(const encoder *e, uint32_t position, uint32_t token)
{
    uint32_t last = push(e, 0);
    uint32_t *items = e->tokens->items;
    memmove(items + position + 1, items + position, (last - position) * sizeof *items);
    items[position] = token;
}

static void set_bits(const encoder *e, uint32_t position, uint32_t bits)
{
    e->tokens->items[position] |= bits;
}

static uint32_t scan_field(scanner *s, uint32_t bits)
{
    scan_peek(s);
    const char *start = s->next;
    uint32_t value = scan_integer(s);
    if (value >> bits) {
        s->next = start;
        scan_fail(s, "a smaller number");
    }
    return value;
}

/* ---- Operands ------------------------------------------------------------------------------- */

static void encode_literal(const encoder *e, uint32_t position, bool is_double, char letter)
{
    role_type type = (role_type)role_of(letter)->type;
    type = is_double ? AS_DOUBLE : type == AS_DOUBLE ? AS_BITS : type;
    uint32_t count = 0;
    do {
        uint64_t bits = scan_literal(e->s, type);
        push(e, (uint32_t)bits);
        if (is_double)
            push(e, (uint32_t)(bits >> 32));
    } while (++count < (is_double ? 2U : 4U) && scan_accept(e->s, ","));
    scan_expect(e->s, ")");
    while (count > 1 && e->tokens->count < position + 5)
        push(e, 0);
    uint32_t file = is_double ? FILE_DOUBLE_LITERAL : FILE_LITERAL;
    set_bits(e, position, file << OPERAND_FILE_SHIFT | (count > 1 ? 2 : 1));
}

static dxbc_file scan_file(scanner *s)
{
    scan_peek(s);
    dxbc_file best = FILE_TEMP;
    size_t best_length = 0;
    for (uint32_t file = 0; file < FILE_COUNT; file++) {
        size_t length = scan_match(s, dxbc_files[file].spelling);
        if (length > best_length && file != FILE_LITERAL && file != FILE_DOUBLE_LITERAL) {
            best = (dxbc_file)file;
            best_length = length;
        }
    }
    if (!best_length)
        scan_fail(s, "a register or a literal");
    s->next += best_length;
    return best;
}

static void encode_operand(const encoder *e, char letter, uint32_t depth);

static index_form encode_index(const encoder *e, uint32_t depth)
{
    char first = scan_peek(e->s);
    if (scan_is_digit(first) || first == '-' || depth == MOST_INDEX_DEPTH) {
        push(e, scan_integer(e->s));
        return INDEX_NUMBER;
    }
    uint32_t position = e->tokens->count;
    encode_operand(e, 'w', depth + 1);
    uint32_t number = scan_accept(e->s, "+") || scan_peek(e->s) == '-' ? scan_integer(e->s) : 0;
    if (!number)
        return INDEX_REGISTER;
    insert(e, position, number);
    return INDEX_SUM;
}

/* Returns the bits that describe them in the operand's token. */
static uint32_t encode_indices(const encoder *e, char letter, uint32_t depth)
{
    scanner *s = e->s;
    uint32_t count = 0;
    uint32_t forms = 0;
    if (s->next < s->end && scan_is_digit(*s->next)) {
        push(e, scan_integer(s));
        count++;
    }
    /* The last brackets of an fcall are no index. */
    while (count < (letter == 'p' ? 2U : 3U) && scan_accept(s, "[")) {
        forms |= (uint32_t)encode_index(e, depth) << 3 * count++;
        if (letter == '$' && count == 2 && scan_accept(s, ":")) {
            push(e, scan_accept(s, "*") ? UINT32_MAX : scan_integer(s));
            count++;
        }
        scan_expect(s, "]");
    }
    return count << OPERAND_INDEX_COUNT_SHIFT | forms << OPERAND_INDEX_FORM_SHIFT;
}

typedef struct component_list {
    uint32_t count;
    uint32_t mask;
    uint32_t swizzle; /* the last one fills the rest */
    bool is_ascending;
} component_list;

static component_list scan_components(scanner *s)
{
    static const char letters[] = "xyzwrgba";
    component_list list = {.is_ascending = true};
    for (const char *found = NULL; !s->expected && list.count < 4 && s->next < s->end &&
                                   (found = memchr(letters, *s->next, sizeof letters - 1));
         s->next++) {
        uint32_t component = (uint32_t)(found - letters) % 4;
        uint32_t later = 0xffU << 2 * list.count++ & 0xff;
        list.is_ascending &= !(list.mask >> component);
        list.mask |= 1U << component;
        list.swizzle = (list.swizzle & ~later) | (component * 0x55 & later);
    }
    if (!list.count)
        scan_fail(s, "components, such as xyzw");
    return list;
}

/* What fxc encodes where it prints no components. */
static uint32_t implied_selection(const encoder *e, dxbc_file file, char letter, bool is_masked)
{
    uint32_t components = dxbc_files[file].components;
    if (letter == '$' && file_has_ranges(file))
        return file == FILE_CONSTANT_BUFFER || e->model >= MODEL_5_1
                   ? four_components(SELECTS_SWIZZLE, IDENTITY_SWIZZLE)
                   : 0;
    if (components == 4)
        return is_masked ? four_components(SELECTS_MASK, FULL_MASK)
                         : four_components(SELECTS_SWIZZLE, IDENTITY_SWIZZLE);
    bool declared_as_scalar = file == FILE_DEPTH || file == FILE_DEPTH_GREATER ||
                              file == FILE_DEPTH_LESS || file == FILE_STENCIL ||
                              file == FILE_COVERAGE || file == FILE_INNER_COVERAGE;
    return letter == '$' ? declared_as_scalar : components;
}

static uint32_t encode_selection(const encoder *e, dxbc_file file, char letter)
{
    bool is_masked = role_of(letter)->kind == ROLE_DESTINATION || letter == 'U' || letter == 'M' ||
                     letter == '$';
    if (!scan_accept(e->s, "."))
        return implied_selection(e, file, letter, is_masked);
    component_list list = scan_components(e->s);
    if (is_masked)
        return four_components(SELECTS_MASK, list.mask);
    if (list.count == 1)
        return four_components(SELECTS_ONE, list.swizzle & 3);
    /* fxc writes all four, but in "mov r0.zw, r1.zw" a person means each component's own. */
    if (role_of(letter)->per_component && list.mask == e->written && list.is_ascending &&
        list.mask & (list.mask + 1))
        return four_components(SELECTS_SWIZZLE, IDENTITY_SWIZZLE);
    return four_components(SELECTS_SWIZZLE, list.swizzle);
}

/* "{min16f}", "{min16f as def32}" and "{nonuniform}", as bits of an extended operand token. */
static uint32_t scan_annotations(scanner *s)
{
    uint32_t bits = 0;
    while (scan_accept(s, "{")) {
        if (scan_accept(s, "nonuniform")) {
            bits |= OPERAND_NON_UNIFORM;
        } else {
            bits |= scan_required_keyword(s, WORDS_PRECISION, "a precision or nonuniform")
                    << OPERAND_PRECISION_SHIFT;
            if (scan_accept(s, "as"))
                scan_required_keyword(s, WORDS_PRECISION, "a precision");
        }
        scan_expect(s, "}");
    }
    return bits;
}

static void encode_operand(const encoder *e, char letter, uint32_t depth)
{
    scanner *s = e->s;
    uint32_t modifiers = scan_accept(s, "-") ? MODIFIER_NEGATE : 0;
    modifiers |= scan_accept(s, "|") ? MODIFIER_ABSOLUTE : 0;
    uint32_t position = push(e, 0);
    bool is_double = scan_accept(s, "d(");
    if (is_double || scan_accept(s, "l(")) {
        encode_literal(e, position, is_double, letter);
    } else {
        dxbc_file file = scan_file(s);
        set_bits(e, position,
                 (uint32_t)file << OPERAND_FILE_SHIFT | encode_indices(e, letter, depth));
        set_bits(e, position, encode_selection(e, file, letter));
    }
    uint32_t extension = modifiers << EXTENSION_VALUE_SHIFT | scan_annotations(s);
    if (modifiers & MODIFIER_ABSOLUTE)
        scan_expect(s, "|");
    extension |= scan_annotations(s);
    if (extension) {
        set_bits(e, position, TOKEN_EXTENDED);
        insert(e, position + 1, extension | OPERAND_MODIFIERS);
    }
}

/* ---- Instructions --------------------------------------------------------------------------- */

/* After the opening bracket. */
static uint32_t scan_return_types(scanner *s)
{
    uint32_t types = 0;
    for (uint32_t i = 0; i < 4; i++) {
        types |= scan_required_keyword(s, WORDS_RETURN_TYPE, "a type, such as float") << 4 * i;
        scan_expect(s, i < 3 ? "," : ")");
    }
    return types;
}

/* After the opening bracket. */
static uint32_t scan_extension(scanner *s)
{
    const dxbc_keyword *shape = scan_keyword(s, WORDS_SHAPE);
    if (shape) {
        uint32_t token = EXTENSION_SHAPE | shape->value << EXTENSION_VALUE_SHIFT;
        if (scan_accept(s, ",")) {
            scan_expect(s, "stride");
            scan_expect(s, "=");
            token |= scan_field(s, 12) << EXTENSION_STRIDE_SHIFT;
        }
        scan_expect(s, ")");
        return token;
    }
    if (!scan_is_digit(scan_peek(s)) && scan_peek(s) != '-')
        return EXTENSION_RETURN_TYPES | scan_return_types(s) << EXTENSION_VALUE_SHIFT;
    uint32_t token = EXTENSION_OFFSETS;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t offset = scan_integer(s);
        if (offset + 8 > 15)
            scan_fail(s, "an offset from -8 to 7");
        token |= (offset & 15) << (EXTENSION_OFFSETS_SHIFT + 4 * axis);
        scan_expect(s, axis < 2 ? "," : ")");
    }
    return token;
}

static uint32_t scan_precise(scanner *s)
{
    uint32_t mask = FULL_MASK;
    if (scan_accept(s, "(")) {
        mask = scan_components(s).mask;
        scan_expect(s, ")");
    }
    scan_expect(s, "]");
    return mask << OPCODE_PRECISE_SHIFT;
}

static void encode_operation(const encoder *e, const dxbc_opcode_info *info)
{
    scanner *s = e->s;
    if (info->suffixes == WORDS_TEST && !scan_match(s, "_z"))
        set_bits(e, e->start, OPCODE_TEST_NONZERO);
    for (;;) {
        const dxbc_keyword *suffix = scan_keyword(s, (keyword_group)info->suffixes);
        if (suffix) {
            set_bits(e, e->start, suffix->value);
        } else if (scan_accept(s, "[precise")) {
            set_bits(e, e->start, scan_precise(s));
        } else if (scan_accept(s, "(")) {
            *VECTOR_LAST(e->tokens) |= TOKEN_EXTENDED;
            push(e, scan_extension(s));
        } else if (!scan_accept(s, "_aoffimmi") && !scan_accept(s, "_indexable")) {
            break;
        }
    }
    uint32_t first_operand = e->tokens->count;
    encoder next = *e;
    for (uint32_t i = 0; i < info->operand_count; i++) {
        uint32_t position = e->tokens->count;
        if (i)
            scan_expect(s, ",");
        encode_operand(&next, info->operands[i], 0);
        if (role_of(info->operands[i])->kind == ROLE_DESTINATION)
            next.written |= token_field(e->tokens->items[position], OPERAND_COMPONENTS_SHIFT, 4);
    }
    if (e->opcode == DXBC_FCALL) {
        scan_expect(s, "[");
        insert(e, first_operand, scan_integer(s));
        scan_expect(s, "]");
    }
    /* fxc leaves a spare token here. */
    if (e->opcode == DXBC_SAMPLE_POS)
        push(e, 0);
}

static void encode_declared_suffixes(const encoder *e, keyword_group group)
{
    scanner *s = e->s;
    if (group == WORDS_SHAPE) {
        scan_expect(s, "_");
        uint32_t shape = scan_required_keyword(s, WORDS_SHAPE, "a shape, such as texture2d");
        set_bits(e, e->start, shape << OPCODE_CONTROLS_SHIFT);
        if (s->end - s->next > 1 && *s->next == '(' && scan_is_digit(s->next[1])) {
            scan_expect(s, "(");
            set_bits(e, e->start, scan_field(s, 7) << OPCODE_SAMPLES_SHIFT);
            scan_expect(s, ")");
        }
        group = WORDS_UAV;
    }
    for (const dxbc_keyword *suffix = NULL; (suffix = scan_keyword(s, group));)
        set_bits(e, e->start, suffix->value);
}

static void encode_keywords(const encoder *e, keyword_group group)
{
    if (group != WORDS_GLOBAL_FLAGS && group != WORDS_INTERPOLATION) {
        set_bits(e, e->start, scan_required_keyword(e->s, group, "a keyword of this declaration"));
        return;
    }
    const dxbc_keyword *word = scan_keyword(e->s, group);
    if (!word && e->opcode == DXBC_DCL_INPUT_PS_SGV)
        word = dxbc_next_keyword(group, NULL);
    set_bits(e, e->start, word ? word->value : 0);
    while (group == WORDS_GLOBAL_FLAGS && scan_accept(e->s, "|"))
        set_bits(e, e->start, scan_required_keyword(e->s, group, "a global flag"));
}

static uint32_t scan_bracketed(scanner *s, uint32_t bits)
{
    scan_expect(s, "[");
    uint32_t value = scan_field(s, bits);
    scan_expect(s, "]");
    return value;
}

static void encode_list(const encoder *e)
{
    bool is_interface = e->opcode == DXBC_DCL_INTERFACE;
    uint32_t position = is_interface ? e->tokens->count - 1 : push(e, 0);
    if (scan_peek(e->s) == '}')
        return;
    do {
        scan_expect(e->s, is_interface ? "ft" : "fb");
        push(e, scan_integer(e->s));
    } while (++e->tokens->items[position] & 0xffff && scan_accept(e->s, ","));
}

static void encode_mark(const encoder *e, char mark, const dxbc_opcode_info *info)
{
    static const char punctuation[][2] = {",", "[", "]", "{", "}", "(", ")",
                                          "=", "x", "f", "b", "t", "p", "l"};
    scanner *s = e->s;
    bool has_ranges = e->model >= MODEL_5_1;
    if (mark == '%') {
        encode_keywords(e, (keyword_group)info->argument);
    } else if (mark == '!') {
        set_bits(e, e->start, scan_field(s, 6) << OPCODE_CONTROLS_SHIFT);
    } else if (mark == '#') {
        push(e, scan_integer(s));
    } else if (mark == '~') {
        push(e, (uint32_t)scan_literal(s, AS_FLOAT));
    } else if (mark == '@') {
        push(e, scan_required_keyword(s, WORDS_SYSTEM_VALUE, "a system value, such as position"));
    } else if (mark == '?' && has_ranges) {
        push(e, scan_bracketed(s, 31));
    } else if (mark == '&' && has_ranges) {
        scan_expect(s, ",");
        scan_expect(s, "space");
        scan_expect(s, "=");
        push(e, scan_integer(s));
    } else if (mark == '<') {
        uint32_t length = scan_bracketed(s, 16);
        push(e, scan_bracketed(s, 31));
        push(e, length << 16);
    } else if (mark == '*') {
        encode_list(e);
    }
    for (size_t i = 0; i < COUNT_OF(punctuation); i++)
        if (mark == punctuation[i][0])
            scan_expect(s, punctuation[i]);
}

static void encode_declaration(const encoder *e, const dxbc_opcode_info *info)
{
    encode_declared_suffixes(e, (keyword_group)info->suffixes);
    /* Return types are printed before the operand, but encoded after it. */
    uint32_t types = 0;
    for (const char *mark = info->operands; *mark; mark++) {
        if (*mark == '^') {
            scan_expect(e->s, "(");
            types = scan_return_types(e->s);
        } else if (*mark == '$') {
            encode_operand(e, '$', 0);
            if (types)
                push(e, types);
        } else {
            encode_mark(e, *mark, info);
        }
    }
}

static void encode_immediate_buffer(const encoder *e)
{
    scanner *s = e->s;
    scan_skip_lines(s);
    scan_expect(s, "{");
    for (scan_skip_lines(s); scan_accept(s, "{"); scan_skip_lines(s)) {
        for (uint32_t i = 0; i < 4; i++) {
            push(e, (uint32_t)scan_literal(s, AS_BITS));
            scan_expect(s, i < 3 ? "," : "}");
        }
        scan_accept(s, ",");
    }
    scan_expect(s, "}");
}

static void scan_string(scanner *s, text_buffer *text)
{
    scan_expect(s, "\"");
    while (!s->expected && s->next < s->end && *s->next != '"' && *s->next != '\n') {
        bool is_escape = scan_match(s, "\\x") && s->end - s->next >= 4;
        uint32_t code = is_escape ? scan_digit_value(s->next[2]) << 4 | scan_digit_value(s->next[3])
                                  : (uint8_t)*s->next;
        text_append_char(text, (char)code);
        s->next += is_escape ? 4 : 1;
    }
    scan_expect(s, "\"");
}

static void encode_message(const encoder *e, uint32_t kind)
{
    text_buffer text = {.memory = e->memory};
    scan_string(e->s, &text);
    uint32_t header = push(e, kind);
    push(e, 1);
    push(e, text.bytes.count);
    push(e, 0);
    push(e, 0);
    for (; scan_accept(e->s, ","); e->tokens->items[header + MESSAGE_OPERANDS]++)
        encode_operand(e, 'y', 0);
    set_bits(e, header + MESSAGE_OPERAND_TOKENS, e->tokens->count - header - MESSAGE_HEADER_WORDS);
    uint32_t word_count = text.bytes.count / 4 + 1;
    text_append(&text, "\0\0\0", 4);
    for (uint32_t i = 0; i < word_count; i++) {
        uint32_t position = push(e, 0);
        memcpy(&e->tokens->items[position], text.bytes.items + 4 * i, 4);
    }
}

static bool encode_custom_data(const encoder *e)
{
    bool is_buffer = scan_accept(e->s, "dcl_immediateConstantBuffer");
    bool is_error = !is_buffer && scan_accept(e->s, "errorf");
    if (!is_buffer && !is_error && !scan_accept(e->s, "printf"))
        return false;
    push(e, DXBC_CUSTOM_DATA | (uint32_t)(is_buffer ? CUSTOM_IMMEDIATE_BUFFER : CUSTOM_MESSAGE)
                                   << OPCODE_CONTROLS_SHIFT);
    push(e, 0);
    if (is_buffer)
        encode_immediate_buffer(e);
    else
        encode_message(e, is_error ? MESSAGE_ERRORF : MESSAGE_PRINTF);
    set_bits(e, e->start + 1, e->tokens->count - e->start);
    return true;
}

/* Whether what follows a mnemonic is not the rest of some longer word. */
static bool ends_mnemonic(scanner rest, const dxbc_opcode_info *info)
{
    if (rest.next == rest.end || *rest.next != '_')
        return rest.next == rest.end || *rest.next < '0' || *rest.next == '[' || *rest.next == ';';
    return info->suffixes == WORDS_SHAPE || scan_keyword(&rest, (keyword_group)info->suffixes) ||
           scan_match(&rest, "_aoffimmi") || scan_match(&rest, "_indexable");
}

static dxbc_opcode scan_mnemonic(scanner *s)
{
    dxbc_opcode best = DXBC_OPCODE_COUNT;
    size_t best_length = 0;
    int first = scan_peek(s) | 0x20;
    for (uint32_t opcode = 0; opcode < DXBC_OPCODE_COUNT; opcode++) {
        const dxbc_opcode_info *info = &dxbc_opcodes[opcode];
        size_t length = info->mnemonic[0] == first ? scan_match(s, info->mnemonic) : 0;
        if (length > best_length &&
            ends_mnemonic((scanner){s->next + length, s->end, NULL}, info)) {
            best = (dxbc_opcode)opcode;
            best_length = length;
        }
    }
    s->next += best_length;
    return best;
}

static void encode_length(const encoder *e)
{
    uint32_t length = e->tokens->count - e->start;
    if (length <= OPCODE_MOST_TOKENS) {
        set_bits(e, e->start, length << OPCODE_LENGTH_SHIFT);
    } else if (e->opcode == DXBC_DCL_FUNCTION_TABLE || e->opcode == DXBC_DCL_INTERFACE) {
        set_bits(e, e->start, TOKEN_EXTENDED);
        insert(e, e->start + 1, length + 1);
    } else {
        scan_fail(e->s, "an instruction of at most 127 tokens");
    }
}

void dxbc_encode_tokens(arena *memory, scanner *s, token_list *tokens)
{
    do
        VECTOR_PUSH(memory, tokens, scan_integer(s));
    while (scan_accept(s, ","));
}

void dxbc_encode_instruction(arena *memory, scanner *s, uint32_t model, token_list *tokens)
{
    const encoder e = {memory, s, model, tokens, tokens->count, scan_mnemonic(s), 0};
    if (e.opcode != DXBC_OPCODE_COUNT) {
        const dxbc_opcode_info *info = &dxbc_opcodes[e.opcode];
        push(&e, e.opcode);
        if (info->lifter == LIFT_DECLARATION)
            encode_declaration(&e, info);
        else
            encode_operation(&e, info);
        encode_length(&e);
    } else if (scan_accept(s, "tokens")) {
        dxbc_encode_tokens(memory, s, tokens);
    } else if (!encode_custom_data(&e)) {
        scan_fail(s, "an instruction");
    }
    while (scan_accept(s, ";"))
        continue;
    if (scan_peek(s) != '\n')
        scan_fail(s, "the end of the line");
}
