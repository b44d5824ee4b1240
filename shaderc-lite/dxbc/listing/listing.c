/* Writes a container as a listing from which the assembler gets back the same program. */
#include "dxbc/listing/listing.h"

#include "base/limits.h"
#include "dxbc/dxbc.h"
#include "dxbc/listing/comments.h"
#include "dxbc/listing/encode.h"
#include "dxbc/listing/print.h"

enum {
    DEEPEST_INDENT = 32
};

typedef struct listing_writer {
    dxbc_listing *listing;
    dxbc_program program;
    text_buffer out;
    dxbc_dialect dialect;
    uint32_t counted; /* the bytes whose newlines are in `line` */
    uint32_t line;
    uint32_t depth;
    text_buffer spelling;
    token_list encoded;
} listing_writer;

static dxbc_dialect dialect_of(const dxbc_container *container)
{
    const char *creator = dxbc_creator(container);
    return (dxbc_dialect){
        .capital_buffers = strstr(creator, "Compiler 10.") != NULL,
        .bare_suffixes = strstr(creator, "Compiler 9.2") != NULL,
        .bare_generated = strstr(creator, "Compiler 9.") != NULL,
    };
}

static void begin_line(listing_writer *w, source_location location)
{
    for (; w->counted < w->out.bytes.count; w->counted++)
        w->line += w->out.bytes.items[w->counted] == '\n';
    uint32_t indent = 2 * (w->depth < DEEPEST_INDENT ? w->depth : DEEPEST_INDENT);
    text_printf(&w->out, "%*s", (int)indent, "");
    VECTOR_PUSH(w->out.memory, &w->listing->lines,
                (listing_line){location, w->line + 1, w->out.bytes.count, indent + 1});
}

/* A spelling can hide bits, such as those that Direct3D ignores. Assembling it shows whether it
 * does. */
static void write_instruction(listing_writer *w, const dxbc_instruction *instruction)
{
    const dxbc_program *program = &w->program;
    w->spelling.bytes.count = 0;
    w->encoded.count = 0;
    dxbc_print_instruction(&w->spelling, program, instruction, w->dialect);
    scanner s = {w->spelling.bytes.items, w->spelling.bytes.items + w->spelling.bytes.count, NULL};
    dxbc_encode_instruction(w->out.memory, &s, program->model, &w->encoded);

    if (!s.expected && (w->encoded.count != instruction->length ||
                        memcmp(w->encoded.items, program->tokens + instruction->offset,
                               instruction->length * sizeof(uint32_t)) != 0)) {
        text_append_string(&w->out, ENCODING_COMMENT " ");
        dxbc_print_tokens(&w->out, program, instruction);
        text_append_char(&w->out, '\n');
    }
    begin_line(w, location_of(instruction));
    if (s.expected) {
        text_append_string(&w->out, "tokens ");
        dxbc_print_tokens(&w->out, program, instruction);
    } else {
        text_append(&w->out, w->spelling.bytes.items, w->spelling.bytes.count);
    }
    uint32_t opcode = instruction->token & OPCODE_MASK;
    if ((s.expected || instruction->fault) && opcode < DXBC_OPCODE_COUNT &&
        dxbc_opcodes[opcode].mnemonic[0])
        text_printf(&w->out, " // %s", dxbc_opcodes[opcode].mnemonic);
    text_append_char(&w->out, '\n');
}

static void write_program(listing_writer *w, const dxbc_program *program)
{
    begin_line(w, VERSION_LOCATION);
    text_printf(&w->out, "%cs_%u_%u\n", DXBC_STAGE_LETTERS[program->stage], program->model >> 4,
                program->model & 15);
    for (uint32_t i = 0; i < program->instruction_count; i++) {
        dxbc_lifter kind = (dxbc_lifter)info_of(&program->instructions[i])->lifter;
        if (w->depth && (kind == LIFT_ELSE || kind == LIFT_END_IF || kind == LIFT_END_LOOP ||
                         kind == LIFT_END_SWITCH))
            w->depth--;
        write_instruction(w, &program->instructions[i]);
        if (kind == LIFT_IF || kind == LIFT_ELSE || kind == LIFT_LOOP || kind == LIFT_SWITCH)
            w->depth++;
    }
}

void dxbc_complete_listing(dxbc_listing *listing)
{
    if (listing->text)
        return;
    arena *memory = &listing->ctx->memory;
    listing_writer w = {
        .listing = listing,
        .out = {.memory = memory},
        .spelling = {.memory = memory},
        .dialect = dialect_of(listing->container),
    };
    dxbc_decode(listing->ctx, memory, listing->container->tokens, listing->container->token_count,
                &w.program);
    dxbc_write_comments(&w.out, listing->container, w.program.stage);
    byte_span flags = listing->container->flags;
    if (flags.size) {
        text_append_string(&w.out, OPTIONS_PRAGMA " ");
        for (uint32_t i = 0; i < flags.size; i++)
            text_append_char(&w.out, (char)(flags.bytes[i] < ' ' ? ' ' : flags.bytes[i]));
        text_append_char(&w.out, '\n');
    }
    write_program(&w, &w.program);
    listing->size = w.out.bytes.count;
    listing->text = text_string(&w.out);
}

static void locate(void *front_end, source_location location, source_place *place)
{
    dxbc_listing *listing = front_end;
    if (!listing->text && listing->container->token_count > LIMIT_LISTED_WORDS)
        return;
    dxbc_complete_listing(listing);
    uint32_t low = 0;
    for (uint32_t high = listing->lines.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (listing->lines.items[middle].location <= location)
            low = middle;
        else
            high = middle;
    }
    const listing_line *line = &listing->lines.items[low];
    uint32_t end = line->start;
    while (end < listing->size && listing->text[end] != '\n')
        end++;
    place->line = line->number;
    place->column = line->column;
    place->length = end - line->start;
    place->line_text = listing->text + line->start - (line->column - 1);
    place->line_length = place->length + line->column - 1;
}

dxbc_listing *dxbc_create_listing(context *ctx)
{
    dxbc_listing *listing = ARENA_NEW(&ctx->memory, dxbc_listing);
    listing->ctx = ctx;
    ctx->locate = locate;
    ctx->front_end = listing;
    return listing;
}

dxbc_listing *dxbc_current_listing(const context *ctx)
{
    return ctx->locate == locate ? ctx->front_end : NULL;
}

void dxbc_disassemble(context *ctx, const void *code, size_t size, text_buffer *out)
{
    dxbc_container container;
    dxbc_read_container(ctx, code, size, &container);
    if (ctx->options.verify_checksum)
        dxbc_verify_checksum(ctx, code);

    dxbc_listing listing = {.ctx = ctx, .container = &container};
    dxbc_complete_listing(&listing);
    text_append(out, listing.text, listing.size);
}
