/* Writes and reads the comments in which a listing keeps signatures and required features. */
#include "dxbc/listing/comments.h"

static const char headings[SIGNATURE_KIND_COUNT][28] = {
    "Input signature:",
    "Output signature:",
    "Patch Constant signature:",
};

enum {
    VALUE_TARGET = 64,
    PRECISION_INT = 4,
    PRECISION_UINT = 5,
};

/* A signature gives these no system value, and all but the first no register: fxc goes by name. */
static const struct named_value {
    char semantic[22];
    char register_name[16];
    uint8_t value;
} named_values[] = {
    {"SV_Target", "", VALUE_TARGET},       {"SV_Depth", "oDepth", 65},
    {"SV_Coverage", "oMask", 66},          {"SV_DepthGreaterEqual", "oDepthGE", 67},
    {"SV_DepthLessEqual", "oDepthLE", 68}, {"SV_StencilRef", "oStencilRef", 69},
    {"SV_InnerCoverage", "special", 70},   {"SV_PrimitiveID", "primID", 7},
};

/* ---- Writing -------------------------------------------------------------------------------- */

static const struct named_value *find_named_value(const dxbc_element *element)
{
    size_t length = strlen(element->semantic);
    const scanner name = {element->semantic, element->semantic + length, NULL};
    for (size_t i = 0; length && i < COUNT_OF(named_values); i++)
        if (scan_match(&name, named_values[i].semantic) == length)
            return &named_values[i];
    return NULL;
}

static void write_mask(text_buffer *out, uint32_t mask)
{
    text_append_string(out, "   ");
    for (uint32_t i = 0; i < 4; i++)
        text_append(out, mask >> i & 1 ? &"xyzw"[i] : " ", 1);
}

/* A name stays one word of plain text, whatever its bytes. */
static void write_name(text_buffer *out, const char *name)
{
    for (const char *next = *name ? name : "?"; *next; next++)
        text_append(out, *next > ' ' && *next <= '~' ? next : "?", 1);
}

/* Whether, at the start of a row, it could be taken for a stream, a rule or a comment. */
static bool is_ambiguous(const char *name)
{
    return strchr(name, ':') || *name == '-' || *name == '/';
}

static void write_element(text_buffer *out, const dxbc_element *element, bool is_output,
                          bool has_streams)
{
    text_append_string(out, "// ");
    uint32_t start = out->bytes.count;
    if (has_streams || is_ambiguous(element->semantic))
        text_printf(out, "m%u:", element->stream);
    write_name(out, element->semantic);
    while (out->bytes.count < start + 20)
        text_append_char(out, ' ');
    text_printf(out, " %5u", element->semantic_index);

    const struct named_value *named = find_named_value(element);
    uint32_t used = is_output ? element->mask & ~(uint32_t)element->usage : element->usage;
    if (element->number == NO_REGISTER) {
        text_printf(out, "    N/A %8s",
                    named && *named->register_name ? named->register_name : "special");
    } else {
        write_mask(out, element->mask);
        text_printf(out, " %8u", element->number);
    }
    bool goes_by_name = named && named->value >= VALUE_TARGET && !element->system_value;
    const char *value =
        dxbc_spelling(WORDS_SIGNATURE_VALUE, goes_by_name ? named->value : element->system_value);
    const char *type = element->precision
                           ? dxbc_spelling(WORDS_PRECISION, element->precision)
                           : dxbc_spelling(WORDS_COMPONENT_TYPE, element->component_type);
    text_printf(out, " %8s %7s", *value ? value : "NONE", *type ? type : "unknown");
    if (element->number == NO_REGISTER)
        text_append_string(out, used ? "    YES" : "     NO");
    else
        write_mask(out, used);
    while (*VECTOR_LAST(&out->bytes) == ' ')
        out->bytes.count--;
    text_append_char(out, '\n');
}

static void write_signature(text_buffer *out, const dxbc_container *container, signature_kind kind,
                            bool is_output)
{
    const dxbc_signature *signature = &container->signatures[kind];
    if (!signature->count)
        return;
    bool has_streams = false;
    FOR_EACH(element, signature)
        has_streams |= element->stream != 0;
    text_printf(out,
                "// %s\n//\n"
                "// Name                 Index   Mask Register SysValue  Format   Used\n"
                "// -------------------- ----- ------ -------- -------- ------- ------\n",
                headings[kind]);
    FOR_EACH(element, signature)
        write_element(out, element, is_output, has_streams);
    text_append_string(out, "//\n");
}

static void write_resource_names(text_buffer *out, const dxbc_container *container)
{
    dxbc_resource_name resource;
    uint32_t count = 0;
    for (; dxbc_resource_name_at(container, count, &resource); count++) {
        text_printf(out, "%s//   %c%u, space%u: ", count ? "" : "// Resources:\n//\n",
                    "tsbu"[resource.register_class], resource.number, resource.space);
        write_name(out, resource.name);
        text_append_char(out, '\n');
    }
    text_append_string(out, count ? "//\n" : "");
}

void dxbc_write_comments(text_buffer *out, const dxbc_container *container, dxbc_stage stage)
{
    if (*dxbc_spelling(WORDS_REQUIREMENT, container->requirements)) {
        text_append_string(out, "// Note: shader requires additional functionality:\n");
        for (const dxbc_keyword *word = NULL; (word = dxbc_next_keyword(WORDS_REQUIREMENT, word));)
            if (container->requirements & word->mask)
                text_printf(out, "//       %s\n", word->spelling);
        text_append_string(out, "//\n");
    }
    write_resource_names(out, container);
    write_signature(out, container, SIGNATURE_PATCH, stage == DXBC_HULL);
    write_signature(out, container, SIGNATURE_INPUT, false);
    write_signature(out, container, SIGNATURE_OUTPUT, true);
}

/* ---- Reading -------------------------------------------------------------------------------- */

static uint8_t read_mask(scanner *s)
{
    static const char letters[4][2] = {"x", "y", "z", "w"};
    uint8_t mask = 0;
    for (uint32_t i = 0; i < 4; i++)
        if (scan_accept(s, letters[i]))
            mask |= (uint8_t)(1 << i);
    return mask;
}

static scanner read_word(scanner *s)
{
    scan_peek(s);
    scanner word = *s;
    while (!s->expected && s->next < s->end && (uint8_t)*s->next > ' ')
        s->next++;
    word.end = s->next;
    return word;
}

static void read_name(const comment_reader *reader, scanner *s, dxbc_element *element)
{
    scanner name = read_word(s);
    scanner rest = name;
    if (scan_accept(&rest, "m")) {
        uint32_t stream = scan_integer(&rest);
        if (scan_accept(&rest, ":")) {
            element->stream = stream;
            name = rest;
        }
    }
    text_buffer plain = {.memory = reader->memory};
    write_name(&plain, arena_string(reader->memory, name.next, (size_t)(name.end - name.next)));
    element->semantic = text_string(&plain);
}

static void read_type(scanner *s, dxbc_element *element)
{
    const dxbc_keyword *precision = scan_keyword(s, WORDS_PRECISION);
    if (!precision) {
        element->component_type =
            scan_required_keyword(s, WORDS_COMPONENT_TYPE, "a format, such as float");
        return;
    }
    element->precision = precision->value;
    element->component_type = precision->value == PRECISION_INT    ? COMPONENT_INT
                              : precision->value == PRECISION_UINT ? COMPONENT_UINT
                                                                   : COMPONENT_FLOAT;
}

/* `usage` holds what is used, until the assembler knows which signatures are outputs. */
static void read_element(const comment_reader *reader, scanner *s)
{
    dxbc_element element = {.number = NO_REGISTER};
    read_name(reader, s, &element);
    element.semantic_index = scan_integer(s);
    if (scan_accept(s, "N/A")) {
        read_word(s);
    } else {
        element.mask = read_mask(s);
        element.number = scan_integer(s);
    }
    uint32_t value = scan_required_keyword(s, WORDS_SIGNATURE_VALUE, "a system value, or NONE");
    element.system_value = value < VALUE_TARGET ? value : 0;
    read_type(s, &element);
    element.usage = scan_accept(s, "YES") ? 1 : read_mask(s);
    if (element.number == NO_REGISTER) {
        element.mask = 1;
        element.usage = element.usage != 0;
    }
    VECTOR_PUSH(reader->memory, reader->signature, element);
}

/* A semantic may be called Name or No too, but then its index follows. */
static bool starts_remark(scanner s, const char *word)
{
    scanner first = read_word(&s);
    return scan_accept(&first, word) && first.next == first.end && !scan_is_digit(scan_peek(&s));
}

void dxbc_read_comment(comment_reader *reader, scanner *s)
{
    for (uint32_t kind = 0; kind < SIGNATURE_KIND_COUNT; kind++) {
        if (scan_accept(s, headings[kind])) {
            reader->signature = &reader->container->signatures[kind];
            reader->in_rows = false;
            return;
        }
    }
    if (!reader->signature) {
        const dxbc_keyword *requirement = scan_keyword(s, WORDS_REQUIREMENT);
        if (requirement && scan_peek(s) == '\n')
            reader->container->requirements |= requirement->value;
    } else if (scan_peek(s) == '\n' || starts_remark(*s, "no")) {
        if (reader->in_rows)
            reader->signature = NULL;
    } else if (scan_accept(s, "---")) {
        reader->in_rows = true;
    } else if (!starts_remark(*s, "Name")) {
        reader->in_rows = true;
        read_element(reader, s);
    }
}
