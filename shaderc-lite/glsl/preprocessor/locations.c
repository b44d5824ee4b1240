/* The files being read, and what a source_location means. Nothing counts lines until it must. */
#include "glsl/preprocessor/locations.h"

#include "base/encoding.h"
#include "glsl/preprocessor/language.h"
#include "glsl/preprocessor/lexer.h"

/* Joining continued lines first spares the lexer a test at every character. */
static void join_lines(preprocessor *pp, source_file *file)
{
    const char *end = file->written + file->written_size;
    const char *copied = file->written;
    char *joined = NULL;
    uint32_t size = 0;
    for (const char *at = copied; (at = memchr(at, '\\', (size_t)(end - at))); at++) {
        if (at[1] != '\n')
            continue;
        if (!joined)
            joined = arena_allocate(pp->memory, (size_t)file->written_size + SOURCE_PADDING);
        memcpy(joined + size, copied, (size_t)(at - copied));
        size += (uint32_t)(at - copied);
        VECTOR_PUSH(pp->memory, &file->joins, size);
        copied = at + 2;
    }
    if (joined) {
        memcpy(joined + size, copied, (size_t)(end - copied) + SOURCE_PADDING);
        file->text = file->joined = joined;
        file->size = size + (uint32_t)(end - copied);
    }
}

source_file *file_create(preprocessor *pp, const char *text, size_t size, const char *name)
{
    source_file *file = ARENA_NEW(pp->memory, source_file);
    file->written = file->text = text;
    file->written_size = file->size = (uint32_t)size;
    file->name = name;
    join_lines(pp, file);
    VECTOR_PUSH(pp->memory, &pp->ctx->sources, (source_text){name, text, size});
    return file;
}

void file_enter(preprocessor *pp, source_file *file, source_location directive)
{
    if (pp->inclusions.count)
        VECTOR_PUSH(pp->memory, &pp->suspended, pp->input);
    pp->input = (reader){
        .cursor = file->text,
        .start = file->text,
        .end = file->text + file->size,
        .base = pp->next_file_location,
        .inclusion = pp->inclusions.count,
        .outer_conditionals = pp->conditionals.count,
        .earlier_macro_changes = pp->macro_changes,
        .earlier_diagnostics = pp->ctx->diagnostics.count,
        .at_line_start = true,
    };
    inclusion entered = {.base = pp->input.base, .directive = directive, .file = file};
    VECTOR_PUSH(pp->memory, &pp->inclusions, entered);
    pp->next_file_location += file->size + 1;
}

/* Counts the items whose key is at most `key`. Each item starts with its key, and they ascend. */
static uint32_t count_up_to(const void *items, uint32_t count, size_t item_size, uint32_t key)
{
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (*(const uint32_t *)((const char *)items + middle * item_size) <= key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

#define COUNT_UP_TO(vector, key) \
    count_up_to((vector)->items, (vector)->count, sizeof *(vector)->items, key)
#define LAST_UP_TO(vector, key) (&(vector)->items[COUNT_UP_TO(vector, key) - 1])

/* `rest` is the text after a comment, which may come before the #version. */
static bool continues_comments(preprocessor *pp, const char *rest)
{
    if (pp->source.version == 0) {
        charge_tokens(pp, (size_t)(pp->input.end - rest) / 256, location_of(pp, rest));
        return strstr(rest, "#version") != NULL;
    }
    return pp->in_directive || pp->source.version >= (is_es(pp) ? 300 : 420) ||
           language_has_enabled(pp, "GL_ARB_shading_language_420pack");
}

const char *file_end_line_comment(preprocessor *pp, const char *start, const char *line_end)
{
    source_file *file = pp->inclusions.items[pp->input.inclusion].file;
    uint32_t next = COUNT_UP_TO(&file->joins, (uint32_t)(start + 1 - file->text));
    if (next == file->joins.count || file->text + file->joins.items[next] >= line_end)
        return line_end;
    char *joined = file->joined + file->joins.items[next];
    const char *words = joined + strspn(joined, " \t");
    if (words == line_end || (words[0] == '/' && words[1] == '/'))
        return line_end;
    if (continues_comments(pp, line_end)) {
        diag_warning(pp->ctx, DIAG_CONTINUED_COMMENT, location_of(pp, words),
                     "this line is part of a comment, since the one before ends in a backslash");
        return line_end;
    }
    /* The comment gives up its last character to part the lines again. */
    file->joined[start - file->text] = joined - start == 2 ? ' ' : '/';
    joined[-1] = '\n';
    return joined - 1;
}

const extension_state *glsl_extensions_at(const glsl_source *source, const token *at)
{
    return LAST_UP_TO(&source->extension_states, (uint32_t)(at - source->tokens.items));
}

source_location location_add_expansion(preprocessor *pp, uint32_t index, source_location use)
{
    expansion added = {pp->next_macro_location, use, location_in_file(pp, use), index};
    VECTOR_PUSH(pp->memory, &pp->expansions, added);
    pp->next_macro_location += pp->macros.items[index].length;
    return added.base;
}

/* While macros are being expanded, it is nearly always one of the last few. */
static const expansion *find_expansion(const preprocessor *pp, source_location location)
{
    enum {
        FEW = 6
    };
    const expansion *used = VECTOR_LAST(&pp->expansions);
    for (uint32_t i = 0; i < FEW; i++, used--)
        if (used->base <= location)
            return used;
    return LAST_UP_TO(&pp->expansions, location);
}

source_location location_in_file(const preprocessor *pp, source_location location)
{
    return location < FIRST_MACRO_LOCATION ? location : find_expansion(pp, location)->outermost_use;
}

static source_location location_in_body(const preprocessor *pp, const expansion *used,
                                        source_location location)
{
    const macro *defined = &pp->macros.items[used->macro];
    uint32_t body = defined->first + defined->parameter_count;
    return pp->bodies.items[body + (location - used->base)].location;
}

bool location_follows_space(const preprocessor *pp, source_location location)
{
    /* The first token of an expansion is spaced as the macro's name was. */
    for (uint32_t depth = 0; location >= FIRST_MACRO_LOCATION; depth++) {
        const expansion *used = find_expansion(pp, location);
        bool is_first = location == used->base && depth < LIMIT_MACRO_DEPTH;
        location = is_first ? used->use : location_in_body(pp, used, location);
    }
    const inclusion *in = LAST_UP_TO(&pp->inclusions, location);
    const char *at = in->file->text + (location - in->base);
    return location > in->base &&
           ((uint8_t)at[-1] <= ' ' || (location > in->base + 1 && at[-2] == '*' && at[-1] == '/'));
}

static uint32_t written_offset(const source_file *file, uint32_t offset)
{
    return offset + 2 * COUNT_UP_TO(&file->joins, offset);
}

/* From 1. */
static uint32_t written_line(preprocessor *pp, source_file *file, uint32_t offset)
{
    if (file->line_starts.count == 0) {
        const char *end = file->written + file->written_size;
        VECTOR_PUSH(pp->memory, &file->line_starts, 0);
        for (const char *at = file->written; (at = memchr(at, '\n', (size_t)(end - at))); at++)
            VECTOR_PUSH(pp->memory, &file->line_starts, (uint32_t)(at + 1 - file->written));
    }
    return COUNT_UP_TO(&file->line_starts, written_offset(file, offset));
}

static const line_directive *line_directive_before(const inclusion *in, uint32_t offset)
{
    uint32_t count = offset ? COUNT_UP_TO(&in->lines, offset - 1) : 0;
    return count ? &in->lines.items[count - 1] : NULL;
}

uint32_t location_line(preprocessor *pp, source_location location)
{
    location = location_in_file(pp, location);
    const inclusion *in = LAST_UP_TO(&pp->inclusions, location);
    uint32_t line = written_line(pp, in->file, location - in->base);
    const line_directive *directive = line_directive_before(in, location - in->base);
    if (directive)
        line += directive->next_line - 1 - written_line(pp, in->file, directive->offset);
    return line;
}

uint32_t location_file_number(preprocessor *pp, source_location location)
{
    location = location_in_file(pp, location);
    const inclusion *in = LAST_UP_TO(&pp->inclusions, location);
    const line_directive *directive = line_directive_before(in, location - in->base);
    return directive ? directive->file_number : 0;
}

static void find_in_file(preprocessor *pp, source_location location, source_place *place)
{
    const inclusion *in = LAST_UP_TO(&pp->inclusions, location);
    source_file *file = in->file;
    uint32_t offset = location - in->base;
    /* The end of a file is shown after its last words, not on an empty line. */
    while (location - in->base == file->size && offset && (uint8_t)file->text[offset - 1] <= ' ')
        offset--;
    uint32_t line = written_line(pp, file, offset);
    uint32_t start = file->line_starts.items[line - 1];
    uint32_t end =
        line < file->line_starts.count ? file->line_starts.items[line] - 1 : file->written_size;
    const line_directive *directive = line_directive_before(in, offset);

    place->name = directive ? directive->name : file->name;
    place->line = directive ? location_line(pp, in->base + offset) : line;
    place->column = written_offset(file, offset) - start + 1;
    place->length = (uint32_t)lex_token_length(file->text + offset);
    place->line_text = file->written + start;
    place->line_length = end - start;
    place->parent = in->directive;
    place->parent_note = "included from here";
}

void location_find(void *front_end, source_location location, source_place *place)
{
    preprocessor *pp = front_end;
    if (location < FIRST_MACRO_LOCATION) {
        find_in_file(pp, location, place);
        return;
    }
    const expansion *used = find_expansion(pp, location);
    macro *defined = &pp->macros.items[used->macro];
    if (!defined->note)
        defined->note = arena_printf(pp->memory, "in the macro '%s', used here",
                                     pp->source.names.items[defined->name].text);
    find_in_file(pp, location_in_body(pp, used, location), place);
    place->parent = used->use;
    place->parent_note = defined->note;
}
