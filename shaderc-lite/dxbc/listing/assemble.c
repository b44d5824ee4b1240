/* Turns a listing, ours or fxc's, into a container. */
#include "base/limits.h"
#include "dxbc/diagnostics.h"
#include "dxbc/dxbc.h"
#include "dxbc/listing/comments.h"
#include "dxbc/listing/encode.h"
#include "dxbc/listing/listing.h"
#include "dxbc/listing/print.h"

typedef struct assembler {
    context *ctx;
    dxbc_listing *listing;
    scanner s;
    const char *counted; /* up to here, newlines are in `line` */
    const char *line_start;
    uint32_t line;

    dxbc_container container;
    comment_reader comments;
    text_buffer flags;
    token_list tokens;
    token_list exact; /* what a comment gave for the next instruction */
    text_buffer spelling;
} assembler;

/* The version token of a line such as "ps_5_0", or 0. */
static uint32_t scan_profile(scanner s)
{
    static const char letters[] = DXBC_STAGE_LETTERS;
    const char *stage = memchr(letters, scan_peek(&s), DXBC_STAGE_COUNT);
    if (!stage)
        return 0;
    s.next++;
    scan_expect(&s, "s_");
    uint32_t major = scan_integer(&s);
    scan_expect(&s, "_");
    uint32_t minor = scan_integer(&s);
    if (scan_peek(&s) != '\n' || s.expected || major < 4 || major > 5 || minor > 1)
        return 0;
    return (uint32_t)(stage - letters) << 16 | major << 4 | minor;
}

/* For feature level 9, fxc lists a program of shader model 2 before the real one. */
static bool starts_old_program(scanner s)
{
    return scan_accept(&s, "vs_2_") || scan_accept(&s, "ps_2_");
}

bool dxbc_is_listing(const char *text, size_t size)
{
    bool in_old_program = false;
    for (scanner s = {text, text + size, NULL}; s.next < s.end; scan_next_line(&s)) {
        if (scan_peek(&s) == '\n' || scan_accept(&s, OPTIONS_PRAGMA))
            continue;
        if (scan_profile(s))
            return true;
        in_old_program |= starts_old_program(s);
        if (!in_old_program)
            break;
    }
    return false;
}

static listing_line line_at(assembler *a, const char *place, source_location location)
{
    for (; a->counted < place; a->counted++) {
        if (*a->counted == '\n') {
            a->line++;
            a->line_start = a->counted + 1;
        }
    }
    return (listing_line){location, a->line + 1, (uint32_t)(place - a->listing->text),
                          (uint32_t)(place - a->line_start) + 1};
}

/* The tokens are of no more use after a fault, so its place may borrow any later location. */
static void report(assembler *a, const char *start)
{
    scanner *s = &a->s;
    VECTOR_PUSH(&a->ctx->memory, &a->listing->lines, line_at(a, s->next, UINT32_MAX));
    int length = 0;
    while (start + length < s->end && start[length] > ' ' && start[length] != '(' && length < 80)
        length++;
    const char *quote = strchr(s->expected, ' ') ? "" : "'";
    const char *odd = NULL;
    if (s->next < s->end && !strchr("\t\n", *s->next))
        odd = text_name_odd_character(&a->ctx->memory, s->next, (size_t)(s->end - s->next));
    if (odd)
        diag_error(a->ctx, DIAG_DXBC_SYNTAX, UINT32_MAX, "expected %s%s%s, not %s", quote,
                   s->expected, quote, odd);
    else if (s->next == start)
        diag_error(a->ctx, DIAG_DXBC_MNEMONIC, UINT32_MAX, "'%.*s' is not an instruction", length,
                   start);
    else
        diag_error(a->ctx, DIAG_DXBC_SYNTAX, UINT32_MAX, "expected %s%s%s", quote, s->expected,
                   quote);
    a->listing->lines.count--;
}

/* Whether the comment's tokens still spell the instruction, which may have been edited since. */
static bool exact_tokens_apply(assembler *a, uint32_t start)
{
    arena *memory = &a->ctx->memory;
    dxbc_program program;
    dxbc_decode(a->ctx, memory, a->exact.items, a->exact.count, &program);
    if (program.instruction_count != 1)
        return false;
    a->spelling.bytes.count = 0;
    dxbc_print_instruction(&a->spelling, &program, program.instructions, (dxbc_dialect){0});
    scanner s = {a->spelling.bytes.items, a->spelling.bytes.items + a->spelling.bytes.count, NULL};
    uint32_t end = a->tokens.count;
    dxbc_encode_instruction(memory, &s, program.model, &a->tokens);
    bool same = !s.expected && a->tokens.count - end == end - start &&
                memcmp(a->tokens.items + start, a->tokens.items + end,
                       (end - start) * sizeof(uint32_t)) == 0;
    a->tokens.count = end;
    return same;
}

static void read_instruction(assembler *a)
{
    arena *memory = &a->ctx->memory;
    uint32_t start = a->tokens.count;
    VECTOR_PUSH(memory, &a->listing->lines, line_at(a, a->s.next, start + 1));
    /* The first line is the profile's. */
    if (a->listing->lines.count - 1 > LIMIT_INSTRUCTIONS)
        diag_limit(a->ctx, start + 1, "instructions", LIMIT_INSTRUCTIONS);
    dxbc_encode_instruction(memory, &a->s, a->tokens.items[0] & 0xff, &a->tokens);
    if (a->exact.count && !a->s.expected && exact_tokens_apply(a, start)) {
        a->tokens.count = start;
        for (uint32_t i = PROGRAM_HEADER_TOKENS; i < a->exact.count; i++)
            VECTOR_PUSH(memory, &a->tokens, a->exact.items[i]);
    }
    a->exact.count = 0;
}

static void begin_program(assembler *a, token_list *tokens, uint32_t version)
{
    tokens->count = 0;
    VECTOR_PUSH(&a->ctx->memory, tokens, version);
    VECTOR_PUSH(&a->ctx->memory, tokens, 0);
}

static void read_pragma(assembler *a)
{
    scanner *s = &a->s;
    scan_peek(s);
    if (a->flags.bytes.count)
        text_append_char(&a->flags, ' ');
    /* As when they are listed, a control character is a space. */
    for (; s->next < s->end && *s->next != '\n'; s->next++) {
        if ((uint8_t)*s->next > ' ')
            text_append_char(&a->flags, *s->next);
        else if (a->flags.bytes.count)
            text_append_char(&a->flags, ' ');
    }
}

/* Microsoft's disassembler prints the last of these for a block of data that it cannot spell. */
static bool holds_no_instruction(scanner *s)
{
    return scan_peek(s) == '\n' || scan_accept(s, "#line") ||
           scan_accept(s, "undecipherable custom data");
}

static void read_line(assembler *a)
{
    scanner *s = &a->s;
    bool in_program = a->tokens.count != 0;
    if (scan_accept(s, OPTIONS_PRAGMA)) {
        read_pragma(a);
    } else if (in_program && scan_accept(s, ENCODING_COMMENT " 0x")) {
        s->next -= 2;
        begin_program(a, &a->exact, a->tokens.items[0]);
        dxbc_encode_tokens(&a->ctx->memory, s, &a->exact);
    } else if (!in_program && scan_accept(s, "//")) {
        dxbc_read_comment(&a->comments, s);
    } else if (!in_program && scan_profile(*s)) {
        VECTOR_PUSH(&a->ctx->memory, &a->listing->lines, line_at(a, s->next, VERSION_LOCATION));
        begin_program(a, &a->tokens, scan_profile(*s));
    } else if (in_program && !holds_no_instruction(s)) {
        /* With /Ni, fxc numbers the instructions. */
        if (scan_is_digit(scan_peek(s))) {
            scan_integer(s);
            scan_expect(s, ":");
            scan_peek(s);
        }
        read_instruction(a);
    }
}

static void mark_unwritten(dxbc_signature *signature)
{
    FOR_EACH(element, signature)
        element->usage = (element->usage & element->mask) ^ FULL_MASK;
}

void dxbc_assemble(context *ctx, const char *text, size_t size, text_buffer *out)
{
    assembler a = {
        .ctx = ctx,
        .listing = dxbc_create_listing(ctx),
        .s = {text, text + size, NULL},
        .counted = text,
        .line_start = text,
        .comments = {.memory = &ctx->memory, .container = &a.container},
        .flags = {.memory = &ctx->memory},
        .spelling = {.memory = &ctx->memory},
    };
    a.listing->text = text;
    a.listing->size = (uint32_t)size;
    for (; a.s.next < a.s.end; scan_next_line(&a.s)) {
        scan_peek(&a.s);
        const char *start = a.s.next;
        read_line(&a);
        if (a.s.expected)
            report(&a, start);
    }
    if (!a.tokens.count)
        diag_fatal(ctx, DIAG_DXBC_SYNTAX, 0,
                   "the listing has no line that names its profile, such as ps_5_0");
    if (ctx->error_count)
        diag_stop(ctx);

    a.tokens.items[1] = a.tokens.count;
    a.container.tokens = a.tokens.items;
    a.container.token_count = a.tokens.count;
    a.container.flags = (byte_span){(const uint8_t *)a.flags.bytes.items, a.flags.bytes.count};
    mark_unwritten(&a.container.signatures[SIGNATURE_OUTPUT]);
    if (a.tokens.items[0] >> 16 == DXBC_HULL)
        mark_unwritten(&a.container.signatures[SIGNATURE_PATCH]);
    dxbc_write_container(&a.container, out);
}
